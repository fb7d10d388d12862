//! A sliding box on winit and OpenGL, where winit does the pacer's waiting.
//!
//! `cargo run --example winit --features winit-example` runs it until the window is closed, or with
//! `-- 60` for 60 ticks. In a program of your own it needs `gl`, `glutin`, `glutin-winit` and `winit`.

#![allow(unsafe_code, reason = "OpenGL is a C library")]

use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use std::error::Error;
use std::ffi::CString;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};
use tickpong::loops::accumulator::State;
use tickpong::pacing::{Pace, Pacer};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowId};

type Screen = (Surface<WindowSurface>, PossiblyCurrentContext, Window);

struct App {
    screen: Option<Screen>,
    start: Instant,
    pacer: Pacer,
    clock: State,
    /// Whether a frame has been swapped, and the screen has yet to ask for the next.
    is_presenting: bool,
    ticks: u32,
    last_tick: u32,
}

impl App {
    fn frame(&mut self) {
        let Some((surface, context, window)) = &self.screen else { return };
        let frame = self.pacer.begin(self.start.elapsed());
        self.ticks += self.clock.advance(frame.delta);

        let x = 4.0 * ((self.ticks % 110) as f32 + self.clock.interpolation());
        fill(0, 480, 0.0);
        fill(x as i32, 40, 1.0);
        wait_for_gpu();
        self.pacer.drawn(self.start.elapsed());

        window.pre_present_notify();
        surface.swap_buffers(context).expect("cannot swap");
        fill(0, 1, 0.0); // This and the wait make the driver do its waiting for the screen now.
        wait_for_gpu();
        // On Wayland it is winit that waits: it holds this request until the compositor is ready.
        window.request_redraw();
        self.is_presenting = true;
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let screen = open_window(event_loop).expect("cannot open a window");
        let monitor = screen.2.current_monitor();
        let millihertz = monitor.and_then(|it| it.refresh_rate_millihertz()).filter(|it| *it > 0);
        let period = Duration::from_secs(1000) / millihertz.unwrap_or(60_000);
        self.pacer.set_pace(Pace::LowLatency(period));
        self.screen = Some(screen);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // Note key presses here. They keep arriving until the moment that the frame starts.
        let now = self.start.elapsed();
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested if self.is_presenting => {
                self.pacer.presented(now);
                self.is_presenting = false;
            }
            WindowEvent::RedrawRequested if self.ticks >= self.last_tick => event_loop.exit(),
            WindowEvent::RedrawRequested if now >= self.pacer.next_start() => self.frame(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some((_, _, window)) = &self.screen else { return };
        let next_start = self.start + self.pacer.next_start();
        event_loop.set_control_flow(ControlFlow::Wait);
        if Instant::now() < next_start {
            event_loop.set_control_flow(ControlFlow::WaitUntil(next_start));
        } else if !self.is_presenting {
            window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        println!(
            "{} ticks in {:.1?}, {:.1?}",
            self.ticks,
            self.start.elapsed(),
            self.pacer.stats()
        );
        self.screen = None; // On Wayland, the surface must go before the event loop does.
    }
}

fn open_window(event_loop: &ActiveEventLoop) -> Result<Screen, Box<dyn Error>> {
    let size = PhysicalSize::new(480, 120);
    let attributes = Window::default_attributes().with_inner_size(size).with_resizable(false);
    let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
    let (window, config) =
        builder.build(event_loop, Default::default(), |mut configs| configs.next().unwrap())?;
    let (window, display) = (window.ok_or("no window")?, config.display());
    let surface_attributes = window.build_surface_attributes(Default::default())?;
    // On Windows, a context must be made for the window that it will draw to.
    let handle = window.window_handle()?.as_raw();
    let context_attributes = ContextAttributesBuilder::new().build(Some(handle));
    // SAFETY: `Screen` drops the window last.
    let (surface, context) = unsafe {
        let context = display.create_context(&config, &context_attributes)?;
        (display.create_window_surface(&config, &surface_attributes)?, context)
    };
    let context = context.make_current(&surface)?;
    // On Wayland, a swap that waits would block for as long as the window is hidden.
    let interval = match handle {
        RawWindowHandle::Wayland(_) => SwapInterval::DontWait,
        _ => SwapInterval::Wait(NonZeroU32::MIN),
    };
    let _ = surface.set_swap_interval(&context, interval); // Without vsync, the pacer limits the rate.
    gl::load_with(|name| display.get_proc_address(&CString::new(name).unwrap()));
    Ok((surface, context, window))
}

fn fill(x: i32, width: i32, grey: f32) {
    // SAFETY: a context is current, and no pointers are passed.
    unsafe {
        gl::Enable(gl::SCISSOR_TEST);
        gl::Scissor(x, 0, width, 120);
        gl::ClearColor(grey, grey, grey, 1.0);
        gl::Clear(gl::COLOR_BUFFER_BIT);
    }
}

fn wait_for_gpu() {
    // SAFETY: a context is current.
    unsafe { gl::Finish() }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut app = App {
        screen: None,
        start: Instant::now(),
        pacer: Pacer::new(Pace::Unlimited),
        clock: State::with_step(Duration::from_secs(1) / 60),
        is_presenting: false,
        ticks: 0,
        last_tick: std::env::args().nth(1).map_or(Ok(u32::MAX), |count| count.parse())?,
    };
    Ok(EventLoop::new()?.run_app(&mut app)?)
}
