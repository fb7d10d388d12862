//! A bouncing box on a fixed step and the pacer. W and S move the first bar, and every key press
//! adds to the second.
#![allow(unsafe_code, reason = "OpenGL is a C library")]
use sdl2::{event::Event, keyboard::Scancode};
use std::collections::HashSet;
use std::time::{Duration, Instant};
use tickpong::{loops::accumulator::State, pacing::Pace, pacing::Pacer};

const MAX_FRAME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default)]
struct World {
    distance: f64,
    bar: f64,
    presses: i32,
}

/// What the player has done since the latest tick.
#[derive(Clone, Copy, Default)]
struct Input {
    presses: i32,
    /// How long W has been held, minus how long S has.
    held_seconds: f64,
}

fn update(world: World, input: Input) -> World {
    World {
        distance: world.distance + 4.0,
        bar: (world.bar + 480.0 * input.held_seconds).clamp(0.0, 120.0),
        presses: world.presses + input.presses,
    }
}

fn draw(previous: World, latest: World, input: Input, interpolation: f64) {
    let distance = previous.distance + (latest.distance - previous.distance) * interpolation;
    let x = (distance % 800.0 - 400.0).abs();
    fill(0, 480, 120, 0.0);
    // The two edge columns are only partly lit, so the box moves by fractions of a pixel.
    fill(x as i32, 1, 40, 1.0 - x.fract() as f32);
    fill(x as i32 + 1, 39, 40, 1.0);
    fill(x as i32 + 40, 1, 40, x.fract() as f32);
    // The first bar is drawn with the input so far, so that a key shows at once.
    fill(450, 10, update(latest, input).bar as i32, 1.0);
    fill(470, 10, latest.presses % 120, 1.0);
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

fn wait_for_gpu() {
    // SAFETY: `main` has made a context current.
    unsafe { gl::Finish() }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let video = sdl2::init()?.video()?;
    let window = video.window("Bouncing box", 480, 120).opengl().build()?;
    let _context = window.gl_create_context()?;
    gl::load_with(|name| video.gl_get_proc_address(name).cast());
    let _ = video.gl_set_swap_interval(1); // Without vsync, the pacer limits the rate.
    let mut events = video.sdl().event_pump()?;
    let hertz = video.current_display_mode(window.display_index()?)?.refresh_rate as u32;
    let refresh_period = Duration::from_secs(1) / if hertz > 0 { hertz } else { 60 };

    let (mut pacer, start) = (Pacer::new(Pace::LowLatency(refresh_period)), Instant::now());
    let mut clock = State::with_step(Duration::from_secs(1) / 60);
    let (mut previous, mut latest) = (World::default(), World::default());
    let (mut input, mut keys_down) = (Input::default(), HashSet::new());
    loop {
        pacer.wait(|| start.elapsed());
        for event in events.poll_iter() {
            match event {
                Event::Quit { .. } => return Ok(()),
                Event::KeyDown { scancode, repeat: false, .. } => {
                    keys_down.insert(scancode);
                    input.presses += 1;
                }
                Event::KeyUp { scancode, .. } => _ = keys_down.remove(&scancode),
                _ => {}
            }
        }
        let delta = pacer.begin(start.elapsed()).delta.min(MAX_FRAME);
        let is_down = |key: Scancode| f64::from(keys_down.contains(&Some(key)));
        input.held_seconds += (is_down(Scancode::W) - is_down(Scancode::S)) * delta.as_secs_f64();

        for _ in 0..clock.advance(delta) {
            (previous, latest) = (latest, update(latest, std::mem::take(&mut input)));
        }
        draw(previous, latest, input, clock.interpolation().into());
        wait_for_gpu();
        pacer.drawn(start.elapsed());

        window.gl_swap_window();
        fill(0, 1, 1, 0.0); // This and the wait make the driver do its waiting for the screen now.
        wait_for_gpu();
        pacer.presented(start.elapsed());
    }
}
