//! OpenGL objects. Each is freed when it is dropped, so it must not outlive its context.

use crate::game::math::Size;
use anyhow::{Result, bail};
use gl::types::{GLchar, GLenum, GLint, GLsizei, GLuint};
use std::ffi::CStr;

const TARGET: GLenum = gl::TEXTURE_RECTANGLE;

/// A texture, buffer, framebuffer or vertex array.
pub struct Object {
    pub id: GLuint,
    delete: unsafe fn(GLsizei, *const GLuint),
}

impl Object {
    /// Takes a matching pair of functions, such as `gl::GenTextures` and `gl::DeleteTextures`.
    pub fn new(
        generate: unsafe fn(GLsizei, *mut GLuint),
        delete: unsafe fn(GLsizei, *const GLuint),
    ) -> Self {
        let mut id = 0;
        // SAFETY: there is room for the one name asked for.
        unsafe { generate(1, &mut id) };
        Self { id, delete }
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: one name is read, and it is this object's own.
        unsafe { (self.delete)(1, &self.id) }
    }
}

/// A rectangle texture. It is addressed in texels, which saves the shader a division for each
/// pixel.
pub struct Texture(Object);

impl Texture {
    pub fn new() -> Self {
        Self(Object::new(gl::GenTextures, gl::DeleteTextures))
    }

    /// Allocates the texture: one byte a texel if `coverage` is given, or else an RGBA picture to
    /// draw into.
    pub fn allocate(&self, size: Size, coverage: Option<&[u8]>) {
        assert!(coverage.is_none_or(|bytes| bytes.len() == (size.width * size.height) as usize));
        // With unsized `RGBA` and `BGRA` data, Mesa picks the window's own format, so its software
        // renderer blits with a plain copy.
        let (stored, format) = if coverage.is_some() {
            (gl::R8 as GLint, gl::RED)
        } else {
            (gl::RGBA as GLint, gl::BGRA)
        };
        let (width, height) = (size.width as GLint, size.height as GLint);
        let data = coverage.map_or(std::ptr::null(), |bytes| bytes.as_ptr().cast());
        // SAFETY: `data` is null, or holds one byte for each texel, in rows with no padding.
        unsafe {
            gl::BindTexture(TARGET, self.0.id);
            gl::PixelStorei(gl::UNPACK_ALIGNMENT, 1);
            gl::TexImage2D(TARGET, 0, stored, width, height, 0, format, gl::UNSIGNED_BYTE, data);
        }
    }

    pub fn bind(&self, filter: GLenum) {
        // SAFETY: no pointers are passed.
        unsafe {
            gl::BindTexture(TARGET, self.0.id);
            for which in [gl::TEXTURE_MIN_FILTER, gl::TEXTURE_MAG_FILTER] {
                gl::TexParameteri(TARGET, which, filter as GLint);
            }
        }
    }
}

/// A framebuffer object, and the texture that it draws into.
pub struct Canvas {
    pub framebuffer: Object,
    pub texture: Texture,
    pub size: Size,
}

impl Canvas {
    pub fn new() -> Self {
        let framebuffer = Object::new(gl::GenFramebuffers, gl::DeleteFramebuffers);
        Self { framebuffer, texture: Texture::new(), size: Size::new(0, 0) }
    }

    pub fn resize(&mut self, size: Size) {
        if size != self.size {
            self.size = size;
            self.texture.allocate(size, None);
            let texture = self.texture.0.id;
            // SAFETY: no pointers are passed.
            unsafe {
                gl::BindFramebuffer(gl::FRAMEBUFFER, self.framebuffer.id);
                gl::FramebufferTexture(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, texture, 0);
            }
        }
    }
}

pub struct Program(GLuint);

impl Program {
    pub fn link(vertex: &str, fragment: &str) -> Result<Self> {
        // SAFETY: each source is passed with its length, and outlives the call.
        unsafe {
            let program = Self(gl::CreateProgram());
            for (kind, source) in [(gl::VERTEX_SHADER, vertex), (gl::FRAGMENT_SHADER, fragment)] {
                let shader = gl::CreateShader(kind);
                gl::ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as GLint));
                gl::CompileShader(shader);
                gl::AttachShader(program.0, shader);
                // OpenGL keeps an attached shader until its program is deleted.
                gl::DeleteShader(shader);
                if let Some(log) =
                    failure(shader, gl::COMPILE_STATUS, gl::GetShaderiv, gl::GetShaderInfoLog)
                {
                    bail!("the graphics driver could not compile a shader: {log}");
                }
            }
            gl::LinkProgram(program.0);
            if let Some(log) =
                failure(program.0, gl::LINK_STATUS, gl::GetProgramiv, gl::GetProgramInfoLog)
            {
                bail!("the graphics driver could not link the shaders: {log}");
            }
            Ok(program)
        }
    }

    pub fn bind(&self) {
        // SAFETY: no pointers are passed.
        unsafe { gl::UseProgram(self.0) }
    }

    pub fn uniform(&self, name: &CStr) -> GLint {
        // SAFETY: the name ends with a nul.
        unsafe { gl::GetUniformLocation(self.0, name.as_ptr()) }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: no pointers are passed.
        unsafe { gl::DeleteProgram(self.0) }
    }
}

/// A shader's or a program's log, if its `status` is false.
fn failure(
    object: GLuint,
    status: GLenum,
    get: unsafe fn(GLuint, GLenum, *mut GLint),
    get_log: unsafe fn(GLuint, GLsizei, *mut GLsizei, *mut GLchar),
) -> Option<String> {
    let (mut succeeded, mut length, mut log) = (0, 0, [0_u8; 1024]);
    // SAFETY: a status is one integer, and the log is passed with its length.
    unsafe {
        get(object, status, &mut succeeded);
        get_log(object, log.len() as GLsizei, &mut length, log.as_mut_ptr().cast());
    }
    (succeeded == 0).then(|| String::from_utf8_lossy(&log[..length as usize]).trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Mutex;

    /// What a stand-in for the driver has been asked to delete.
    static DELETED: Mutex<Vec<(&str, GLuint)>> = Mutex::new(Vec::new());

    extern "system" fn generate<const ID: GLuint>(_count: GLsizei, id: &mut GLuint) {
        *id = ID;
    }

    extern "system" fn delete_framebuffer(_count: GLsizei, id: &GLuint) {
        DELETED.lock().unwrap().push(("framebuffer", *id));
    }

    extern "system" fn delete_texture(_count: GLsizei, id: &GLuint) {
        DELETED.lock().unwrap().push(("texture", *id));
    }

    extern "system" fn delete_program(id: GLuint) {
        DELETED.lock().unwrap().push(("program", id));
    }

    #[test]
    fn a_dropped_object_is_deleted() {
        gl::GenFramebuffers::load_with(|_| generate::<1> as *const _);
        gl::GenTextures::load_with(|_| generate::<2> as *const _);
        gl::DeleteFramebuffers::load_with(|_| delete_framebuffer as *const _);
        gl::DeleteTextures::load_with(|_| delete_texture as *const _);
        gl::DeleteProgram::load_with(|_| delete_program as *const _);
        drop((Canvas::new(), Program(3)));
        assert_eq!(*DELETED.lock().unwrap(), [("framebuffer", 1), ("texture", 2), ("program", 3)]);
    }
}
