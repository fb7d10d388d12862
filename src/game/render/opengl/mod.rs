//! OpenGL: the scene into a framebuffer object, and that into the window's letterbox.
#![allow(unsafe_code)]

/// The source of a shader in the folder `shaders`.
macro_rules! shader {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name))
    };
}

mod batch;
mod blit;
mod objects;

use crate::game::math::Size;
use crate::game::render::palette::{BACKGROUND, BARS};
use crate::game::render::{Color, Letterbox, Scene};
use crate::game::terminal::report;
use anyhow::Result;
use batch::Batch;
use blit::Scaler;
use gl::types::{GLenum, GLint, GLuint};
use objects::Canvas;
use std::ffi::c_void;

/// The window's own framebuffer.
const WINDOW: GLuint = 0;

pub struct Renderer {
    batch: Batch,
    /// Built when first needed, since shaders take memory and the canvas is usually copied without
    /// scaling.
    scaler: Option<Scaler>,
    canvas: Canvas,
    /// Stands in for the window when a picture is saved.
    off_screen: Option<Canvas>,
    max_side: u32,
    /// A driver's control panel can force this, and a plain copy into such a window is an error.
    window_is_multisampled: bool,
}

impl Renderer {
    /// A 3.3 context must be current, and stay so until the renderer is dropped.
    pub fn new(find_function: impl FnMut(&'static str) -> *const c_void) -> Result<Self> {
        gl::load_with(find_function);
        let window_is_multisampled = query(gl::SAMPLE_BUFFERS) > 0;
        let batch = Batch::new()?;
        if (query(gl::MAJOR_VERSION), query(gl::MINOR_VERSION)) >= (4, 1) {
            // This frees 2 MB in Mesa. The driver loads its compiler again if it is needed.
            // SAFETY: OpenGL has this function from 4.1 on.
            unsafe { gl::ReleaseShaderCompiler() };
        }
        let max_side = query(gl::MAX_RECTANGLE_TEXTURE_SIZE);
        Ok(Self {
            batch,
            scaler: None,
            canvas: Canvas::new(),
            off_screen: None,
            max_side,
            window_is_multisampled,
        })
    }

    /// Draws into the window's back buffer.
    pub fn draw(&mut self, scene: &Scene, letterbox: &Letterbox) -> Result<()> {
        self.draw_to(WINDOW, scene, letterbox)
    }

    /// Draws what a window of the letterbox's size would show, and returns it as RGB with the top
    /// row first. This waits for the GPU.
    pub fn picture(&mut self, scene: &Scene, letterbox: &Letterbox) -> Result<Vec<u8>> {
        let off_screen = self.off_screen.get_or_insert_with(Canvas::new);
        off_screen.resize(letterbox.window);
        let framebuffer = off_screen.framebuffer.id;
        self.draw_to(framebuffer, scene, letterbox)?;
        Ok(read_pixels(framebuffer, letterbox.window))
    }

    fn draw_to(&mut self, framebuffer: GLuint, scene: &Scene, letterbox: &Letterbox) -> Result<()> {
        let Letterbox { window, x, y, size } = *letterbox;
        let side = |units: f32, pixels: u32| {
            if scene.smooth { pixels.max(units as u32).min(self.max_side) } else { units as u32 }
        };
        let canvas_size =
            Size::new(side(scene.bounds.width, size.width), side(scene.bounds.height, size.height));
        self.canvas.resize(canvas_size);

        let whole_canvas = [0, 0, canvas_size.width, canvas_size.height];
        draw_into(self.canvas.framebuffer.id, whole_canvas);
        clear(whole_canvas, BACKGROUND);
        self.batch.draw(scene, canvas_size);

        let (right, top) = (x + size.width, window.height - y);
        let bottom = top - size.height;
        let picture = [x, bottom, size.width, size.height];
        draw_into(framebuffer, picture);
        // Only the bars are cleared. Clearing it all would cost a software renderer 10% more time.
        clear([0, 0, x, window.height], BARS);
        clear([right, 0, window.width - right, window.height], BARS);
        clear([0, 0, window.width, bottom], BARS);
        clear([0, top, window.width, y], BARS);
        let is_multisampled = framebuffer == WINDOW && self.window_is_multisampled;
        if canvas_size == size && !is_multisampled {
            blit::copy(&self.canvas, picture);
        } else {
            let scaler = match &self.scaler {
                Some(scaler) => scaler,
                None => self.scaler.insert(Scaler::new()?),
            };
            scaler.draw(&self.canvas, size);
        }
        Ok(())
    }

    /// Touches the window's back buffer. If none is free yet, Mesa waits for the screen here.
    pub fn take_back_buffer(&self) {
        draw_into(WINDOW, [0, 0, 1, 1]);
        clear([0, 0, 1, 1], BARS);
    }

    /// Waits until the GPU is idle. NVIDIA's Linux driver waits here until the frame is on screen.
    pub fn wait_for_gpu(&self) {
        // SAFETY: no pointers are passed.
        unsafe { gl::Finish() }
    }

    /// Warns of any OpenGL error in the run. OpenGL keeps errors until asked, and asking can stall
    /// it, so this is called once. The error may be a driver's or an overlay's, so it does not fail
    /// the run.
    pub fn warn_of_errors(&self) {
        // SAFETY: no pointers are passed.
        let error = unsafe { gl::GetError() };
        if error != gl::NO_ERROR {
            report(format_args!("warning: OpenGL reported error {error:#x} during this run"));
        }
    }
}

fn read_pixels(framebuffer: GLuint, size: Size) -> Vec<u8> {
    let row = 3 * size.width as usize;
    let mut pixels = vec![0_u8; row * size.height as usize];
    let (width, height) = (size.width as GLint, size.height as GLint);
    let destination = pixels.as_mut_ptr().cast();
    // SAFETY: with no padding between rows, `pixels` is exactly large enough.
    unsafe {
        gl::BindFramebuffer(gl::READ_FRAMEBUFFER, framebuffer);
        gl::PixelStorei(gl::PACK_ALIGNMENT, 1);
        gl::ReadPixels(0, 0, width, height, gl::RGB, gl::UNSIGNED_BYTE, destination);
    }
    let rows_from_the_top: Vec<&[u8]> = pixels.rchunks(row).collect();
    rows_from_the_top.concat()
}

fn query(name: GLenum) -> u32 {
    let mut value: GLint = 0;
    // SAFETY: each name asked for has one integer as its answer.
    unsafe { gl::GetIntegerv(name, &mut value) };
    value as u32
}

/// A part of a framebuffer: its left, bottom, width and height. OpenGL counts rows from the bottom.
type Area = [u32; 4];

fn draw_into(framebuffer: GLuint, area: Area) {
    let [x, y, width, height] = area.map(|it| it as GLint);
    // SAFETY: no pointers are passed.
    unsafe {
        gl::BindFramebuffer(gl::FRAMEBUFFER, framebuffer);
        gl::Viewport(x, y, width, height);
    }
}

fn clear(area: Area, color: Color) {
    let [x, y, width, height] = area.map(|it| it as GLint);
    let [red, green, blue, alpha] = color.0.map(|byte| f32::from(byte) / 255.0);
    if width > 0 && height > 0 {
        // SAFETY: no pointers are passed.
        unsafe {
            gl::Enable(gl::SCISSOR_TEST);
            gl::Scissor(x, y, width, height);
            gl::ClearColor(red, green, blue, alpha);
            gl::Clear(gl::COLOR_BUFFER_BIT);
            gl::Disable(gl::SCISSOR_TEST);
        }
    }
}
