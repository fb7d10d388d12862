//! Draws the canvas into the window. The canvas is stored top row first, so both methods flip it.

use super::Area;
use super::objects::{Canvas, Program};
use crate::game::math::Size;
use anyhow::Result;
use gl::types::GLint;

/// Copies a canvas onto an area of its own size.
pub fn copy(canvas: &Canvas, to: Area) {
    let [x, y, width, height] = to.map(|it| it as GLint);
    let (color, filter) = (gl::COLOR_BUFFER_BIT, gl::NEAREST);
    // SAFETY: no pointers are passed.
    unsafe {
        gl::BindFramebuffer(gl::READ_FRAMEBUFFER, canvas.framebuffer.id);
        gl::BlitFramebuffer(0, height, width, 0, x, y, x + width, y + height, color, filter);
    }
}

/// Scales a canvas, as one textured quad.
pub struct Scaler {
    whole: Program,
    fractional: Program,
    scale: GLint,
}

impl Scaler {
    pub fn new() -> Result<Self> {
        let link = |fragment: &str| Program::link(shader!("blit.vert"), fragment);
        let whole = link(shader!("blit_whole.frag"))?;
        let fractional = link(shader!("blit_fractional.frag"))?;
        Ok(Self { whole, scale: fractional.uniform(c"scale"), fractional })
    }

    /// Stretches the canvas over the viewport, of size `to`.
    pub fn draw(&self, canvas: &Canvas, to: Size) {
        let from = canvas.size;
        // A whole-number scale needs no filtering, and the simpler shader costs a software renderer
        // half as much.
        if to.width.is_multiple_of(from.width) && to.height.is_multiple_of(from.height) {
            self.whole.bind();
            canvas.texture.bind(gl::NEAREST);
        } else {
            self.fractional.bind();
            canvas.texture.bind(gl::LINEAR);
            let scale = (to.width as f32 / from.width as f32).max(1.0);
            // SAFETY: no pointers are passed.
            unsafe { gl::Uniform1f(self.scale, scale) }
        }
        // SAFETY: the shader makes its four corners itself, and reads no buffer.
        unsafe { gl::DrawArrays(gl::TRIANGLE_STRIP, 0, 4) }
    }
}
