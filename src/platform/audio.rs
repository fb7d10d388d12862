//! The sound device.

use super::Window;
use crate::pong::Event;
use crate::report::say;
use crate::sound::{SAMPLE_RATE, Synth};
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

/// About 11 ms: short enough for a beep to land with its hit.
const BUFFER_SAMPLES: u16 = 512;

/// Silent, if there is no device.
pub struct Audio(Option<AudioDevice<Synth>>);

impl Audio {
    pub fn open(window: &Window) -> Self {
        let (freq, samples) = (Some(SAMPLE_RATE as i32), Some(BUFFER_SAMPLES));
        let wanted = AudioSpecDesired { freq, channels: Some(1), samples };
        let device =
            window.sdl.audio().and_then(|it| it.open_playback(None, &wanted, |_| Synth::default()));
        match &device {
            Ok(device) => device.resume(),
            Err(error) => say(format_args!("no audio device, so playing without sound ({error})")),
        }
        Self(device.ok())
    }

    pub fn play(&mut self, event: Event, volume: u32) {
        if let Some(device) = &mut self.0 {
            device.lock().play(event, volume);
        }
    }
}

impl AudioCallback for Synth {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.fill(samples);
    }
}
