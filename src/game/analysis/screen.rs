//! How a capture's frames reached the screen, and whether a person would call them smooth.

use super::animation_error::AnimationError;
use super::capture::{Capture, Shown};
use super::{MAX_LISTED, Quality};
use crate::game::clock::to_millis;
use crate::game::math::rms;
use std::io::{self, Write};

/// Smooth frames come at 30 a second or more, with a little room for a rate such as 29.97.
const MIN_SMOOTH_FPS: f64 = 29.0;
const MAX_SMOOTH_ANIMATION_ERROR_MS: f64 = 2.0;
/// Hitches that lose no more than this share of the time leave the rest smooth.
const MAX_SMOOTH_SHARE_LOST: f64 = 0.02;
/// A hitch is slight if it is no longer than a frame at the lowest smooth rate.
const MAX_SLIGHT_HITCH_MS: f64 = 1000.0 / MIN_SMOOTH_FPS;

/// The time from one picture to the next: on the screen, if the capture has that, or else as drawn.
struct Gap {
    ended_ms: f64,
    millis: f64,
    /// The game's frames by which the picture moved on. All but one were never shown.
    frames: f64,
}

pub struct Screen<'a> {
    capture: &'a Capture,
    /// Of the game's frames, and of the gaps between pictures.
    drawn: &'a Quality,
    seen: Quality,
    /// `None` if the capture does not say.
    never_shown: Option<usize>,
    animation_error_ms: Option<f64>,
}

impl<'a> Screen<'a> {
    pub fn of(capture: &'a Capture, drawn: &'a Quality) -> Self {
        let mut animation_error = AnimationError::default();
        capture.shown.iter().for_each(|shown| animation_error.add(*shown, 0.0));
        let says = capture.shown.iter().any(|it| *it != Shown::Unknown);
        let never_shown =
            says.then(|| capture.shown.iter().filter(|it| **it == Shown::Never).count());
        let seen = Quality::of(gaps(capture).map(|gap| gap.millis));
        Self { capture, drawn, seen, never_shown, animation_error_ms: animation_error.rms_ms() }
    }

    pub fn write_figures(&self, mut out: impl Write) -> io::Result<()> {
        let mut line = |name: &str, text: String| writeln!(out, "{name:16} {text}");
        let [median, high, worst] = [50, 99, 100].map(|percent| self.drawn.percentile_ms(percent));
        line(
            "frame time",
            format!("median {median:.2} ms, 99th percentile {high:.2} ms, worst {worst:.2} ms"),
        )?;
        let low = self.drawn.one_percent_low();
        line("1% low", format!("{low:.1} fps, the mean rate of the slowest 1% of frames"))?;

        let (hitches, threshold) = (self.seen.hitches_ms(), self.seen.hitch_threshold_ms());
        let place = if self.animation_error_ms.is_some() { " on the screen" } else { "" };
        let remark =
            if hitches.len() > MAX_LISTED { ", of which these are the longest" } else { "" };
        line("hitches", format!("{} over {threshold:.1} ms{place}{remark}", hitches.len()))?;
        let mut longest: Vec<Gap> =
            gaps(self.capture).filter(|gap| gap.millis > threshold).collect();
        longest.sort_by(|a, b| b.millis.total_cmp(&a.millis));
        longest.truncate(MAX_LISTED);
        longest.sort_by(|a, b| a.ended_ms.total_cmp(&b.ended_ms));
        for Gap { ended_ms, millis, .. } in longest {
            line("", format!("{millis:.1} ms at {:.2} s", ended_ms / 1000.0))?;
        }

        if let Some(never_shown) = self.never_shown {
            line("never shown", format!("{never_shown} of {}", self.drawn.frames()))?;
        }
        if self.capture.generated > 0 {
            let (each, fps) = (self.generated_for_each(), self.shown_fps());
            line("generated", format!("{each:.1} for each of these, so {fps:.1} fps are shown"))?;
        }
        if let Some(error) = self.animation_error_ms {
            let meaning = "RMS of (time between frames - time between their appearances)";
            line("animation error", format!("{error:.2} ms, {meaning}"))?;
        }
        Ok(())
    }

    /// The verdict on the frames, and whether it has no reservation.
    pub fn verdict(&self) -> (String, bool) {
        let usual_fps = (1.0 + self.generated_for_each()) * 1000.0 / self.seen.percentile_ms(50);
        let fps = self.shown_fps().min(usual_fps);
        let hitches = self.describe_hitches();
        let animation_error =
            self.animation_error_ms.filter(|it| *it > MAX_SMOOTH_ANIMATION_ERROR_MS);
        let even_gap_ms = self.even_gap_ms();

        let mut faults = Vec::new();
        if fps < MIN_SMOOTH_FPS {
            faults.push(format!("they are shown at only {fps:.0} fps"));
        }
        if self.seen.share_lost_to_hitches() > MAX_SMOOTH_SHARE_LOST {
            let verb = if self.seen.hitches_ms().len() == 1 { "is" } else { "are" };
            faults.extend(hitches.iter().map(|it| format!("there {verb} {it}")));
        }
        if let Some(error) = animation_error.filter(|_| even_gap_ms.is_none()) {
            faults.push(format!("they reach the screen unevenly, by {error:.1} ms"));
        }
        if !faults.is_empty() {
            return (
                format!("No loop can make these frames smooth: {}.", faults.join("; ")),
                false,
            );
        }
        let but = hitches.map(|it| format!(", but for {it}")).unwrap_or_default();
        let bursts = animation_error.and(even_gap_ms).map(|gap_ms| {
            format!(
                " They are presented in bursts, but reach the screen evenly, every {gap_ms:.1} ms."
            )
        });
        let is_plain = but.is_empty() && bursts.is_none();
        (format!("These frames can look smooth{but}.{}", bursts.unwrap_or_default()), is_plain)
    }

    /// The time from frame to frame, if a game that moved by just that in each would look smooth.
    fn even_gap_ms(&self) -> Option<f64> {
        let threshold = self.seen.hitch_threshold_ms();
        let usual = || gaps(self.capture).filter(|gap| gap.millis <= threshold);
        let step_ms =
            usual().map(|gap| gap.millis).sum::<f64>() / usual().map(|gap| gap.frames).sum::<f64>();
        let error_ms = rms(usual().map(|gap| gap.frames * step_ms - gap.millis))?;
        (error_ms <= MAX_SMOOTH_ANIMATION_ERROR_MS).then_some(step_ms)
    }

    fn generated_for_each(&self) -> f64 {
        self.capture.generated as f64 / self.drawn.frames() as f64
    }

    /// Generated frames count too.
    fn shown_fps(&self) -> f64 {
        let own = self.drawn.frames().saturating_sub(self.never_shown.unwrap_or(0));
        1000.0 * (own as u64 + self.capture.generated) as f64 / self.drawn.total_ms
    }

    /// Such as "a slight hitch of 18 ms". `None` if there is no hitch.
    fn describe_hitches(&self) -> Option<String> {
        let worst = self.seen.worst_ms();
        let slight = if worst <= MAX_SLIGHT_HITCH_MS { "slight " } else { "" };
        match self.seen.hitches_ms().len() {
            0 => None,
            1 => Some(format!("a {slight}hitch of {worst:.0} ms")),
            many => Some(format!("{many} {slight}hitches of up to {worst:.0} ms")),
        }
    }
}

fn gaps(capture: &Capture) -> impl Iterator<Item = Gap> {
    let has_display_times = capture.shown.iter().any(|it| matches!(it, Shown::At { .. }));
    let mut last: Option<(usize, f64)> = None;
    capture.frames().enumerate().filter_map(move |(index, frame)| {
        let now_ms = to_millis(frame.now);
        if !has_display_times {
            return Some(Gap { ended_ms: now_ms, millis: to_millis(frame.interval?), frames: 1.0 });
        }
        let Shown::At { delay_ms, .. } = frame.shown else { return None };
        let ended_ms = now_ms + f64::from(delay_ms);
        let (last_index, last_ms) = last.replace((index, ended_ms))?;
        Some(Gap { ended_ms, millis: ended_ms - last_ms, frames: (index - last_index) as f64 })
    })
}
