//! The sound device.

use super::Window;
use crate::report::say;
use crate::sound::{SAMPLE_RATE, Sound, Synth};
use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};

/// About 11 ms: short enough for a beep to land with its hit.
const BUFFER_SAMPLES: u16 = 512;

#[derive(Default)]
pub struct Audio {
    device: Option<AudioDevice<Synth>>,
    /// Kept even with no device: shutting it down takes 100 ms, which would be a visible hitch.
    system: Option<AudioSubsystem>,
    has_complained: bool,
}

impl Audio {
    /// Opens a device unless one is working. With none to open, says so once and stays silent.
    pub fn connect(&mut self, window: &Window) {
        if self.device.as_ref().is_some_and(|device| device.status() == AudioStatus::Playing) {
            return;
        }
        self.device = None;
        let system = window.sdl.audio();
        self.system = system.clone().ok();
        match system.and_then(open_device) {
            Ok(device) => self.device.insert(device).resume(),
            Err(_) if self.has_complained => {}
            Err(error) => {
                say(format_args!("no audio device, so playing without sound ({error})"));
                self.has_complained = true;
            }
        }
    }

    pub fn play(&mut self, sound: Sound, volume: u32) {
        if let Some(device) = &mut self.device {
            device.lock().play(sound, volume);
        }
    }
}

fn open_device(system: AudioSubsystem) -> Result<AudioDevice<Synth>, String> {
    // On Windows, SDL would freeze the game for 8 s in the hope that a device appears.
    if system.current_audio_driver() == "wasapi" && system.num_audio_playback_devices() == Some(0) {
        return Err("Windows lists none".into());
    }
    let (freq, samples) = (Some(SAMPLE_RATE as i32), Some(BUFFER_SAMPLES));
    let wanted = AudioSpecDesired { freq, channels: Some(1), samples };
    system.open_playback(None, &wanted, |_| Synth::default())
}

impl AudioCallback for Synth {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.fill(samples);
    }
}
