//! The sound device.

use super::Window;
use crate::output::report;
use crate::sound::{SAMPLE_RATE, Sound, Synth};
use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};

/// About 11 ms: short enough for a beep to land with its hit.
const BUFFER_SAMPLES: u16 = 512;

#[derive(Default)]
pub struct Audio {
    device: Option<AudioDevice<Synth>>,
    /// Kept even when there is no device, since shutting the subsystem down stalls the game for 100
    /// ms.
    system: Option<AudioSubsystem>,
    has_reported_failure: bool,
}

impl Audio {
    /// Opens a device, unless one is already playing. If there is none, it says so once and the
    /// game stays silent.
    pub fn connect(&mut self, window: &Window) {
        if self.device.as_ref().is_some_and(|device| device.status() == AudioStatus::Playing) {
            return;
        }
        self.device = None;
        let system = window.sdl.audio();
        self.system = system.clone().ok();
        match system.and_then(open_device) {
            Ok(device) => self.device.insert(device).resume(),
            Err(_) if self.has_reported_failure => {}
            Err(error) => {
                report(format_args!("no audio device, so playing without sound ({error})"));
                self.has_reported_failure = true;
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
