//! A bouncing box on the accumulator and the pacer. Hold any key to stretch it.
#![allow(unsafe_code, reason = "OpenGL is a C library")]
use sdl2::event::Event;
use std::time::{Duration, Instant};
use tickpong::{loops::Host, loops::accumulator, pacing::Pace, pacing::Pacer};

#[derive(Clone, Copy, Default)]
struct Game {
    frame_time: Duration,
    key_is_down: bool,
    distance: f64,
    stretch: f64,
}

impl Host for Game {
    fn elapsed(&mut self) -> Duration {
        self.frame_time
    }

    fn update(&mut self) {
        self.distance += 4.0;
        self.stretch = (self.stretch + if self.key_is_down { 8.0 } else { -8.0 }).clamp(0.0, 80.0);
    }

    fn draw(&mut self, interpolation: f32) {
        // Blend towards the coming tick, run on a copy, so that a key shows at once.
        let mut next = *self;
        next.update();
        let blend = |from: f64, to: f64| from + (to - from) * f64::from(interpolation);
        let x = (blend(self.distance, next.distance) % 880.0 - 440.0).abs();
        let height = 40 + blend(self.stretch, next.stretch) as i32;
        fill(0, 480, 120, 0.0);
        // The two edge columns are only partly lit, so the box moves by fractions of a pixel.
        fill(x as i32, 1, height, 1.0 - x.fract() as f32);
        fill(x as i32 + 1, 39, height, 1.0);
        fill(x as i32 + 40, 1, height, x.fract() as f32);
    }
}

fn fill(x: i32, width: i32, height: i32, grey: f32) {
    // SAFETY: `main` has made a context current, and no pointers are passed.
    unsafe {
        gl::Enable(gl::SCISSOR_TEST);
        gl::Scissor(x, 0, width, height);
        gl::ClearColor(grey, grey, grey, 1.0);
        gl::Clear(gl::COLOR_BUFFER_BIT);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let video = sdl2::init()?.video()?;
    let window = video.window("Bouncing box", 480, 120).opengl().build()?;
    let _context = window.gl_create_context()?;
    gl::load_with(|name| video.gl_get_proc_address(name).cast());
    let _ = video.gl_set_swap_interval(1); // Without vsync, the pacer limits the rate.
    let mut events = video.sdl().event_pump()?;

    let step = Duration::from_secs(1) / 60;
    let (mut game, mut state) = (Game::default(), accumulator::State::with_step(step));
    let (mut pacer, start) = (Pacer::new(Pace::LowLatency(step)), Instant::now());
    loop {
        pacer.wait(|| start.elapsed());
        for event in events.poll_iter() {
            match event {
                Event::Quit { .. } => return Ok(()),
                Event::KeyDown { .. } => game.key_is_down = true,
                Event::KeyUp { .. } => game.key_is_down = false,
                _ => {}
            }
        }
        game.frame_time = pacer.begin(start.elapsed());
        accumulator::game_loop(&mut state, &mut game);
        window.gl_swap_window();
        let swapped = start.elapsed();
        fill(0, 1, 1, 0.0); // This and `Finish` make the driver wait for the screen now.
        // SAFETY: the context is current.
        unsafe { gl::Finish() };
        pacer.presented(swapped, start.elapsed());
    }
}
