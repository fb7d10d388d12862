//! How a capture's frames reached the screen, and whether a person would call them smooth.

use super::animation_error::AnimationError;
use super::capture::{Capture, Shown};
use super::gaps::{Gap, Gaps, MAX_SMOOTH_GAP_MS, MIN_SMOOTH_FPS};
use super::{MAX_LISTED, Quality};
use crate::game::clock::to_millis;
use std::io::{self, Write};

const MAX_SMOOTH_ANIMATION_ERROR_MS: f64 = 2.0;
/// Hitches that lose no more than this share of the time leave the rest smooth.
const MAX_SMOOTH_SHARE_LOST: f64 = 0.02;

pub enum Verdict {
    /// The reasons why no loop could make the frames smooth.
    Rough(Vec<String>),
    Smooth {
        /// Such as "a slight hitch of 18 ms".
        hitches: Option<String>,
        /// The frames were presented unevenly, but shown evenly.
        has_bursts: bool,
    },
}

pub struct Screen<'a> {
    capture: &'a Capture,
    /// The times between the game's frames, whether or not they were shown.
    presented: &'a Quality,
    gaps: Gaps,
    /// How long each picture stayed, generated ones too. `None` if there are no display times.
    on_screen: Option<Quality>,
    /// `None` if the capture does not say.
    never_shown: Option<usize>,
    animation_error_ms: Option<f64>,
}

impl<'a> Screen<'a> {
    pub fn of(capture: &'a Capture, presented: &'a Quality) -> Self {
        let mut animation_error = AnimationError::default();
        capture.shown.iter().for_each(|shown| animation_error.add(*shown, 0.0));
        let says_what_was_shown = capture.shown.iter().any(|it| *it != Shown::Unknown);
        let never_shown = capture.shown.iter().filter(|it| **it == Shown::Never).count();
        Self {
            capture,
            presented,
            gaps: Gaps::of(capture),
            on_screen: times_on_screen(capture),
            never_shown: says_what_was_shown.then_some(never_shown),
            animation_error_ms: animation_error.rms_ms(),
        }
    }

    /// What was shown, in a sentence or two. `None` if the capture tells only of the presents.
    pub fn summary(&self) -> Option<String> {
        let differs_from_presents = self.on_screen.is_some() || self.never_shown > Some(0);
        if !differs_from_presents || self.presented.total_ms == 0.0 {
            return None;
        }
        let (frames, fps) = (self.shown_frames(), self.shown_fps());
        let (seconds, plural) =
            (self.presented.total_ms / 1000.0, if frames == 1 { "" } else { "s" });
        let mut summary =
            format!("{frames} frame{plural} shown in {seconds:.2} s, a mean of {fps:.1} fps.");
        if let Some(on_screen) = &self.on_screen {
            summary += &format!(" The longest stayed for {:.1} ms.", on_screen.worst_ms());
        }
        Some(summary)
    }

    /// What was shown comes first, and the presents' figures then have a heading of their own.
    pub fn write_figures(&self, mut out: impl Write) -> io::Result<()> {
        let Some(on_screen) = &self.on_screen else {
            self.write_frame_times(&mut out)?;
            return self.write_what_was_shown(&mut out);
        };
        write_spread(&mut out, "time on screen", on_screen)?;
        self.write_what_was_shown(&mut out)?;
        writeln!(out, "\nHow were they presented, whether or not they were shown?")?;
        self.write_frame_times(&mut out)
    }

    pub fn verdict(&self) -> Verdict {
        let median_gap_ms = self.gaps.quality.percentile_ms(50);
        let usual_fps = (1.0 + self.generated_for_each()) * 1000.0 / median_gap_ms;
        let fps = self.shown_fps().min(usual_fps);
        let hitches = self.describe_hitches();
        let is_too_much = |error_ms: &f64| *error_ms > MAX_SMOOTH_ANIMATION_ERROR_MS;
        let animation_error_ms = self.animation_error_ms.filter(is_too_much);
        // Generated frames are presented in bursts, but their pictures advance at an even pace.
        let is_shown_evenly =
            self.gaps.error_at_an_even_pace_ms().is_some_and(|error_ms| !is_too_much(&error_ms));

        let mut faults = Vec::new();
        if fps < MIN_SMOOTH_FPS {
            // Rounding 28.9 up would name a rate that counts as smooth.
            let whole_fps = fps.round().min(MIN_SMOOTH_FPS - 1.0);
            faults.push(format!("they are shown at only {whole_fps} fps"));
        }
        if self.gaps.share_lost_to_hitches() > MAX_SMOOTH_SHARE_LOST {
            let verb = if self.gaps.hitches().count() == 1 { "is" } else { "are" };
            faults.extend(hitches.iter().map(|it| format!("there {verb} {it}")));
        }
        if let Some(error_ms) = animation_error_ms.filter(|_| !is_shown_evenly) {
            faults.push(format!("they reach the screen unevenly, by {error_ms:.1} ms"));
        }
        if faults.is_empty() {
            Verdict::Smooth { hitches, has_bursts: animation_error_ms.is_some() }
        } else {
            Verdict::Rough(faults)
        }
    }

    /// Two presents at one instant have no frame time between them, and would make the median 0.
    fn write_frame_times(&self, mut out: impl Write) -> io::Result<()> {
        if !self.capture.is_of_presents() || self.presented.percentile_ms(0) > 0.0 {
            return write_spread(out, "frame time", self.presented);
        }
        let intervals = self.capture.frames().filter_map(|frame| frame.interval);
        let above_0 = Quality::of(intervals.filter(|it| !it.is_zero()).map(to_millis));
        write_spread(&mut out, "frame time", &above_0)?;
        let (all, zeros) = (self.presented.frames(), self.presented.frames() - above_0.frames());
        write_line(out, "left out", format!("{zeros} of {all}, whose interval is 0"))
    }

    fn write_what_was_shown(&self, mut out: impl Write) -> io::Result<()> {
        self.write_hitches(&mut out)?;
        if let Some(never_shown) = self.never_shown {
            let text = format!("{never_shown} of {}", self.presented.frames());
            write_line(&mut out, "never shown", text)?;
        }
        if self.capture.generated > 0 {
            let (each, fps) = (self.generated_for_each(), self.shown_fps());
            let text =
                format!("{each:.1} for each of the game's frames, so {fps:.1} fps are shown");
            write_line(&mut out, "generated", text)?;
        }
        if let Some(error_ms) = self.animation_error_ms {
            let meaning = "RMS of (time between frames - time between their appearances)";
            write_line(&mut out, "animation error", format!("{error_ms:.2} ms, {meaning}"))?;
        }
        Ok(())
    }

    fn write_hitches(&self, mut out: impl Write) -> io::Result<()> {
        let mut hitches: Vec<&Gap> = self.gaps.hitches().collect();
        let threshold_ms = self.gaps.quality.hitch_threshold_ms();
        let mut text = format!("{} over {threshold_ms:.1} ms", hitches.len());
        if self.on_screen.is_some() {
            text += " on the screen";
        }
        if self.capture.generated > 0 {
            text += ", between the game's own frames";
        }
        if hitches.len() > MAX_LISTED {
            text += ", of which these are the longest";
        }
        write_line(&mut out, "hitches", text)?;

        hitches.sort_by(|a, b| b.millis.total_cmp(&a.millis));
        hitches.truncate(MAX_LISTED);
        hitches.sort_by(|a, b| a.ended_ms.total_cmp(&b.ended_ms));
        for Gap { ended_ms, millis, .. } in hitches {
            write_line(&mut out, "", format!("{millis:.1} ms at {:.2} s", ended_ms / 1000.0))?;
        }
        Ok(())
    }

    fn generated_for_each(&self) -> f64 {
        self.capture.generated as f64 / self.presented.frames() as f64
    }

    /// The game's own frames that were shown, and the generated ones.
    fn shown_frames(&self) -> u64 {
        let own = self.presented.frames().saturating_sub(self.never_shown.unwrap_or(0));
        own as u64 + self.capture.generated
    }

    fn shown_fps(&self) -> f64 {
        1000.0 * self.shown_frames() as f64 / self.presented.total_ms
    }

    /// `None` if there is no hitch.
    fn describe_hitches(&self) -> Option<String> {
        let worst_ms = self.gaps.hitches().map(|gap| gap.millis).reduce(f64::max)?;
        let slight = if worst_ms <= MAX_SMOOTH_GAP_MS { "slight " } else { "" };
        Some(match self.gaps.hitches().count() {
            1 => format!("a {slight}hitch of {worst_ms:.0} ms"),
            many => format!("{many} {slight}hitches of up to {worst_ms:.0} ms"),
        })
    }
}

/// `None` unless the capture has at least two different display times.
fn times_on_screen(capture: &Capture) -> Option<Quality> {
    let own_ms = capture.appearances().map(|(_, at_ms)| at_ms);
    let mut all_ms: Vec<f64> = own_ms.chain(capture.generated_at_ms.iter().copied()).collect();
    all_ms.sort_by(f64::total_cmp);
    all_ms.dedup();
    (all_ms.len() >= 2).then(|| Quality::of(all_ms.windows(2).map(|pair| pair[1] - pair[0])))
}

fn write_spread(mut out: impl Write, name: &str, quality: &Quality) -> io::Result<()> {
    let [median, high, worst] = [50, 99, 100].map(|percent| quality.percentile_ms(percent));
    let text = format!("median {median:.2} ms, 99th percentile {high:.2} ms, worst {worst:.2} ms");
    write_line(&mut out, name, text)?;
    let low = quality.one_percent_low();
    write_line(out, "1% low", format!("{low:.1} fps, the mean rate of the slowest 1% of frames"))
}

fn write_line(mut out: impl Write, name: &str, text: String) -> io::Result<()> {
    writeln!(out, "{name:16} {text}")
}
