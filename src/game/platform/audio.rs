//! The sound device.

use super::Window;
use crate::game::sound::{SAMPLE_RATE, Sound, Synth};
use crate::game::terminal::report;
use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use std::time::{Duration, Instant};

/// About 11 ms: short enough for a beep to land with its hit.
const BUFFER_SAMPLES: u16 = 512;
/// A sound server that restarts does not say when it is back. So after losing a device, the game
/// tries again this often, and this many times.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
const RETRIES: u32 = 60;

#[derive(Default)]
pub struct Audio {
    device: Option<AudioDevice<Synth>>,
    /// Kept even when there is no device, since shutting it down can stall the game for 100 ms.
    system: Option<AudioSubsystem>,
    has_reported_failure: bool,
    retries_left: u32,
    last_try: Option<Instant>,
}

impl Audio {
    /// Opens a device, unless one is already playing. If there is none, it says so once and the
    /// game stays silent.
    pub fn connect(&mut self, window: &Window) {
        if self.device.is_some() {
            return;
        }
        let system = window.sdl.audio();
        self.system = system.clone().ok();
        self.last_try = Some(Instant::now());
        match system.and_then(open_device) {
            Ok(device) => {
                self.device.insert(device).resume();
                self.retries_left = 0;
            }
            Err(_) if self.has_reported_failure => {}
            Err(error) => {
                report(format_args!("no audio device, so playing without sound ({error})"));
                self.has_reported_failure = true;
            }
        }
    }

    /// Tries to get a lost device back. Newer SDLs reach a restarted server only if their sound
    /// system starts afresh, and a retry does that only when the game `may_stall`.
    pub fn reconnect(&mut self, window: &Window, may_stall: bool) {
        if self.retries_left > 0 && self.last_try.is_none_or(|it| it.elapsed() >= RETRY_INTERVAL) {
            self.retries_left -= 1;
            self.system.take_if(|_| may_stall);
            self.connect(window);
        }
    }

    /// Call this when SDL says that a device has gone.
    pub fn drop_lost_device(&mut self) {
        let Some(device) = self.device.take() else { return };
        // sdl2-compat hides the loss behind a device that plays nothing. It would give another
        // such device for each retry, so its sound system must start afresh even in a rally.
        if device.status() == AudioStatus::Playing {
            self.system = None;
        }
        self.retries_left = RETRIES;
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
