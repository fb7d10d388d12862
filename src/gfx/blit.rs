//! The finished picture onto the window, as one textured quad.

use super::objects::{Program, Texture};
use crate::display::Size;
use anyhow::Result;
use gl::types::GLint;

pub struct Blit {
    whole: Program,
    fractional: Program,
    scale: GLint,
}

impl Blit {
    pub fn new() -> Result<Self> {
        let link = |fragment| Program::link(include_str!("../../shaders/blit.vert"), fragment);
        let fractional = link(include_str!("../../shaders/blit_fractional.frag"))?;
        Ok(Self {
            whole: link(include_str!("../../shaders/blit_whole.frag"))?,
            scale: fractional.uniform(c"scale"),
            fractional,
        })
    }

    /// Stretches a texture of size `from` over the viewport, of size `to`.
    pub fn draw(&self, canvas: &Texture, from: Size, to: Size) {
        // The plain shader costs a software renderer half as much.
        if to.width.is_multiple_of(from.width) && to.height.is_multiple_of(from.height) {
            self.whole.bind();
            canvas.bind(gl::NEAREST);
        } else {
            self.fractional.bind();
            canvas.bind(gl::LINEAR);
            let scale = (to.width as f32 / from.width as f32).max(1.0);
            // SAFETY: no pointers are passed.
            unsafe { gl::Uniform1f(self.scale, scale) }
        }
        // SAFETY: the shader makes its four corners itself, and reads no buffer.
        unsafe { gl::DrawArrays(gl::TRIANGLE_STRIP, 0, 4) }
    }
}
