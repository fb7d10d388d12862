//! A whole scene in one draw call.

use super::objects::{Object, Program, Texture};
use crate::game::math::{Rect, Size, vec2};
use crate::game::render::font::{ATLAS_HEIGHT, ATLAS_WIDTH, FONT};
use crate::game::render::{Quad, Scene};
use anyhow::Result;
use gl::types::{GLint, GLsizeiptr};
use std::mem::offset_of;

#[repr(C)]
struct Vertex {
    position: [f32; 2],
    texel: [f32; 2],
    color: [u8; 4],
}

/// Two triangles, as fractions of a quad's width and height.
const CORNERS: [(f32, f32); 6] =
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)];

pub struct Batch {
    program: Program,
    atlas: Texture,
    vertices: Vec<Vertex>,
    _array: Object,
    _buffer: Object,
}

impl Batch {
    /// The vertex array and buffer are bound once and stay bound, since the game has no others.
    pub fn new() -> Result<Self> {
        let program = Program::link(shader!("scene.vert"), shader!("scene.frag"))?;
        let atlas = Texture::new();
        atlas.allocate(Size::new(ATLAS_WIDTH as u32, ATLAS_HEIGHT as u32), Some(&FONT.atlas));
        let array = Object::new(gl::GenVertexArrays, gl::DeleteVertexArrays);
        let buffer = Object::new(gl::GenBuffers, gl::DeleteBuffers);
        let attributes = [
            (2, gl::FLOAT, gl::FALSE, offset_of!(Vertex, position)),
            (2, gl::FLOAT, gl::FALSE, offset_of!(Vertex, texel)),
            (4, gl::UNSIGNED_BYTE, gl::TRUE, offset_of!(Vertex, color)),
        ];
        // SAFETY: with a buffer bound, the "pointers" are offsets into it, and match `Vertex`.
        unsafe {
            gl::BindVertexArray(array.id);
            gl::BindBuffer(gl::ARRAY_BUFFER, buffer.id);
            for (index, (count, kind, normalise, offset)) in (0..).zip(attributes) {
                let stride = size_of::<Vertex>() as GLint;
                gl::VertexAttribPointer(index, count, kind, normalise, stride, offset as *const _);
                gl::EnableVertexAttribArray(index);
            }
            gl::BlendFuncSeparate(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA, gl::ZERO, gl::ONE);
        }
        let vertices = Vec::with_capacity(Scene::USUAL_QUADS * CORNERS.len());
        Ok(Self { program, atlas, vertices, _array: array, _buffer: buffer })
    }

    /// Draws into the bound framebuffer, of size `canvas`, with the top row first. That is upside
    /// down for OpenGL, but it is how Mesa stores a window, so the blit is a plain copy.
    pub fn draw(&mut self, scene: &Scene, canvas: Size) {
        let bounds = scene.bounds;
        let half_pixel =
            vec2(bounds.width / canvas.width as f32, bounds.height / canvas.height as f32) * 0.5;
        self.vertices.clear();
        for &Quad { mut area, mut source, color } in &scene.quads {
            if area.width == 0.0 || area.height == 0.0 {
                continue;
            }
            if scene.smooth {
                // The quad grows by half a pixel to reach every pixel that it touches. The shader
                // works out the coverage.
                let stretch = vec2(source.width / area.width, source.height / area.height);
                source = source.grown(vec2(half_pixel.x * stretch.x, half_pixel.y * stretch.y));
                area = area.grown(half_pixel);
            } else {
                area = Rect { x: area.x.round(), y: area.y.round(), ..area };
            }
            self.vertices.extend(CORNERS.map(|(across, down)| Vertex {
                position: [
                    2.0 * (area.x + across * area.width - bounds.x) / bounds.width - 1.0,
                    2.0 * (area.y + down * area.height - bounds.y) / bounds.height - 1.0,
                ],
                texel: [source.x + across * source.width, source.y + down * source.height],
                color: color.0,
            }));
        }

        self.program.bind();
        self.atlas.bind(gl::LINEAR);
        let bytes = size_of_val(self.vertices.as_slice()) as GLsizeiptr;
        // SAFETY: `bytes` is the vertices' size, and no more of them are drawn than are given.
        unsafe {
            // New storage each frame, so that the driver need not wait for the last frame's draw.
            gl::BufferData(gl::ARRAY_BUFFER, bytes, self.vertices.as_ptr().cast(), gl::STREAM_DRAW);
            gl::Enable(gl::BLEND);
            gl::DrawArrays(gl::TRIANGLES, 0, self.vertices.len() as GLint);
            gl::Disable(gl::BLEND);
        }
    }
}
