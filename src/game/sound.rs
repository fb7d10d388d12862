//! Synthesises the game's beeps, in the style of the 1972 arcade machine.

use crate::game::pong::{Event, Match, Side, speed};
use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 48_000;
/// The seconds over which a beep fades in and out. A sudden start or stop would click.
const ATTACK: f32 = 0.004;
const RELEASE: f32 = 0.015;
/// How many beeps can play at once. Each gets this fraction of the volume, so the sum never clips.
const VOICES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Serve,
    /// The return with this number in its rally.
    Hit(u32),
    Wall,
    WinPoint,
    LosePoint,
    Win,
    Lose,
    Countdown,
    Menu,
    Choose,
}

/// A pitch in hertz, and a length in seconds.
type Note = (f32, f32);

impl Sound {
    /// Only a person can lose a point, and only to the computer.
    pub fn of(event: Event, pong: &Match) -> Self {
        match (event, pong.rules.computers) {
            (Event::Serve, _) => Self::Serve,
            (Event::Hit(_), _) => Self::Hit(pong.rally()),
            (Event::Wall, _) => Self::Wall,
            (Event::Point(Side::Right), [None, Some(_)]) => Self::LosePoint,
            (Event::Point(_), _) => Self::WinPoint,
        }
    }

    /// What its notes are multiplied by. A return rises with the ball's speed, by an octave in all.
    fn pitch(self) -> f32 {
        let Self::Hit(returns) = self else { return 1.0 };
        ((speed(returns) - speed(1)) / (speed(u32::MAX) - speed(1))).exp2()
    }

    fn notes(self) -> &'static [Note] {
        match self {
            Self::Serve => &[(369.0, 0.04)],
            Self::Hit(_) => &[(492.0, 0.06)],
            Self::Wall => &[(246.0, 0.06)],
            Self::WinPoint => &[(369.0, 0.08), (615.0, 0.17)],
            Self::LosePoint => &[(205.0, 0.08), (123.0, 0.25)],
            Self::Countdown => &[(410.0, 0.05)],
            Self::Choose => &[(328.0, 0.03), (492.0, 0.05)],
            Self::Win => &[(246.0, 0.1), (307.5, 0.1), (369.0, 0.1), (492.0, 0.35)],
            Self::Lose => &[(246.0, 0.16), (205.0, 0.16), (164.0, 0.4)],
            Self::Menu => &[(328.0, 0.025)],
        }
    }
}

#[derive(Clone, Copy)]
struct Voice {
    /// The note that is playing, and those to come.
    notes: &'static [Note],
    pitch: f32,
    gain: f32,
    samples_played: u32,
}

impl Voice {
    fn next_sample(&mut self) -> Option<f32> {
        let (&(hertz, seconds), rest) = self.notes.split_first()?;
        let time = self.samples_played as f32 / SAMPLE_RATE as f32;
        self.samples_played += 1;
        if time >= seconds {
            self.notes = rest;
            self.samples_played = 0;
        }
        let envelope = (time / ATTACK).min((seconds - time) / RELEASE).clamp(0.0, 1.0);
        // Three harmonics sound like a square wave, but less harsh.
        let harmonic = |n: f32| (TAU * hertz * self.pitch * n * time).sin() / n;
        let wave = harmonic(1.0) + harmonic(3.0) + harmonic(5.0);
        Some(wave * envelope * self.gain)
    }
}

#[derive(Default)]
pub struct Synth {
    voices: [Option<Voice>; VOICES],
}

impl Synth {
    /// `volume` is in percent. A beep is never cut short: with no voice free, the new one is lost.
    pub fn play(&mut self, sound: Sound, volume: u32) {
        // The volume is squared, so that equal steps of the setting sound about equal.
        let gain = (volume as f32 / 100.0).powi(2) / VOICES as f32;
        if let Some(voice) = self.voices.iter_mut().find(|voice| voice.is_none()) {
            *voice =
                Some(Voice { notes: sound.notes(), pitch: sound.pitch(), gain, samples_played: 0 });
        }
    }

    pub fn fill(&mut self, samples: &mut [f32]) {
        samples.fill(0.0);
        for voice in &mut self.voices {
            for sample in samples.iter_mut() {
                let Some(value) = voice.as_mut().and_then(Voice::next_sample) else {
                    *voice = None;
                    break;
                };
                *sample += value;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_beeps_neither_click_nor_clip() {
        let (mut synth, mut rng) = (Synth::default(), fastrand::Rng::with_seed(1));
        let mut sound = vec![0.0; 220_000];
        for (index, chunk) in sound.chunks_mut(333).enumerate() {
            if index < 500 && rng.u8(..4) == 0 {
                let sounds = [Sound::Hit(1), Sound::Win, Sound::LosePoint, Sound::Choose];
                synth.play(sounds[rng.usize(..4)], 100);
            }
            synth.fill(chunk);
        }
        // A step or a corner is a spike in the second difference, which the waves keep small.
        let bend = |s: &[f32]| (s[0] - 2.0 * s[1] + s[2]).abs();
        assert!(sound.windows(3).map(bend).fold(0.0, f32::max) < 0.03);
        assert!((0.3..1.0).contains(&sound.iter().map(|s| s.abs()).fold(0.0, f32::max)));
        assert_eq!(sound.last(), Some(&0.0));
    }
}
