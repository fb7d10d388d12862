//! The sound device, on a thread of its own.
//!
//! Starting, opening and closing SDL's sound all wait for the sound server, for 30 s if it does not
//! answer. So the game's thread does none of them. It only puts beeps into the synthesiser.
//!
//! The sdl2 crate ties its sound to the main thread, which is why this calls SDL directly.

use super::Window;
use crate::game::sound::{SAMPLE_RATE, Sound, Synth};
use crate::game::terminal::report;
use sdl2::{Sdl, sys};
use std::ffi::{c_int, c_void};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// About 11 ms: short enough for a beep to land with its hit.
const BUFFER_SAMPLES: u16 = 512;
/// A sound server that restarts does not say when it is back. So after losing a device, the game
/// tries again this often, and this many times.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
const RETRIES: u32 = 60;
/// Long enough to close a device that works. The exit leaves any other to the operating system.
const TIME_TO_CLOSE: Duration = Duration::from_millis(200);

enum Command {
    Connect,
    Reconnect,
    Close,
}

pub struct Audio {
    synth: Arc<Mutex<Synth>>,
    commands: Sender<Command>,
    closed: Receiver<()>,
    sdl: Sdl,
}

impl Audio {
    /// Silent until `connect` is called.
    pub fn new(window: &Window) -> Self {
        let synth = Arc::default();
        let (commands, inbox) = mpsc::channel();
        let (say_closed, closed) = mpsc::channel();
        let output = Output { synth: Arc::clone(&synth), is_started: false, device: None };
        std::thread::spawn(move || {
            output.serve(&inbox);
            let _ = say_closed.send(());
        });
        Self { synth, commands, closed, sdl: window.sdl.clone() }
    }

    /// Asks for a device, unless one is already playing. If there is none, the game says so once
    /// and stays silent.
    ///
    /// Two threads may not start parts of SDL at once, so call this only after the pads have started.
    pub fn connect(&self) {
        let _ = self.commands.send(Command::Connect);
    }

    /// Call this when SDL says that a device has gone.
    pub fn reconnect(&self) {
        let _ = self.commands.send(Command::Reconnect);
    }

    pub fn play(&self, sound: Sound, volume: u32) {
        if let Ok(mut synth) = self.synth.lock() {
            synth.play(sound, volume);
        }
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        let _ = self.commands.send(Command::Close);
        if self.closed.recv_timeout(TIME_TO_CLOSE).is_err() {
            // Dropping the last handle would shut down SDL while the thread is still inside it.
            std::mem::forget(self.sdl.clone());
        }
    }
}

/// SDL's sound system and its device. Windows needs one thread to start, open and close them.
struct Output {
    synth: Arc<Mutex<Synth>>,
    /// The system stays started even with no device, so that SDL announces a new one.
    is_started: bool,
    device: Option<sys::SDL_AudioDeviceID>,
}

impl Output {
    fn serve(mut self, commands: &Receiver<Command>) {
        let (mut retries_left, mut has_reported_failure) = (0, false);
        loop {
            let patience = if retries_left > 0 { RETRY_INTERVAL } else { Duration::MAX };
            // Newer SDLs reach a restarted server only if their sound system starts afresh.
            match commands.recv_timeout(patience) {
                Ok(Command::Connect) => {}
                Ok(Command::Reconnect) => {
                    retries_left = RETRIES;
                    self.close();
                }
                Err(RecvTimeoutError::Timeout) => {
                    retries_left -= 1;
                    self.close();
                }
                Ok(Command::Close) | Err(RecvTimeoutError::Disconnected) => return self.close(),
            }
            match self.open() {
                Ok(()) => retries_left = 0,
                Err(_) if has_reported_failure => {}
                Err(error) => {
                    report(format_args!("no audio device, so playing without sound ({error})"));
                    has_reported_failure = true;
                }
            }
        }
    }

    fn open(&mut self) -> Result<(), String> {
        // SAFETY: `Audio` keeps SDL alive for as long as this thread may use it.
        if !self.is_started && unsafe { sys::SDL_InitSubSystem(sys::SDL_INIT_AUDIO) } != 0 {
            return Err(sdl2::get_error());
        }
        self.is_started = true;
        if self.device.is_none() {
            self.device = Some(self.open_device()?);
        }
        Ok(())
    }

    fn open_device(&self) -> Result<sys::SDL_AudioDeviceID, String> {
        // SAFETY: all zeros is a valid description. With no changes allowed, SDL calls `fill` in
        // this format, and only until `close`, which comes before `synth` is dropped.
        unsafe {
            let wanted = sys::SDL_AudioSpec {
                freq: SAMPLE_RATE as c_int,
                format: sys::AUDIO_F32SYS as sys::SDL_AudioFormat,
                channels: 1,
                samples: BUFFER_SAMPLES,
                callback: Some(fill),
                userdata: Arc::as_ptr(&self.synth).cast_mut().cast(),
                ..std::mem::zeroed()
            };
            let mut obtained = std::mem::zeroed();
            let device = sys::SDL_OpenAudioDevice(std::ptr::null(), 0, &wanted, &mut obtained, 0);
            if device == 0 {
                return Err(sdl2::get_error());
            }
            // The beeps that were asked for while there was no device would now be late.
            if let Ok(mut synth) = self.synth.lock() {
                *synth = Synth::default();
            }
            sys::SDL_PauseAudioDevice(device, 0);
            Ok(device)
        }
    }

    fn close(&mut self) {
        // SAFETY: each call undoes one that `open` made.
        unsafe {
            if let Some(device) = self.device.take() {
                sys::SDL_CloseAudioDevice(device);
            }
            if std::mem::take(&mut self.is_started) {
                sys::SDL_QuitSubSystem(sys::SDL_INIT_AUDIO);
            }
        }
    }
}

/// # Safety
///
/// `synth` must point to a `Mutex<Synth>`, and `buffer` to that many `bytes` of `f32` samples.
unsafe extern "C" fn fill(synth: *mut c_void, buffer: *mut u8, bytes: c_int) {
    let count = bytes as usize / size_of::<f32>();
    // SAFETY: the caller vouches for both pointers.
    let (synth, samples) = unsafe {
        (&*synth.cast::<Mutex<Synth>>(), std::slice::from_raw_parts_mut(buffer.cast(), count))
    };
    if let Ok(mut synth) = synth.lock() {
        synth.fill(samples);
    }
}
