//! How a capture's frames reached the screen, and whether a person would call them smooth.

use super::animation_error::AnimationError;
use super::capture::{Capture, Shown};
use super::gaps::{GAPS_IN_A_GROUP, Gap, Gaps, come_in_bursts};
use super::{MAX_LISTED, Quality};
use crate::game::clock::to_millis;
use crate::game::math::rms;
use std::io::{self, Write};
use std::ops::Range;

/// Smooth frames come at 30 a second or more, with a little room for a rate such as 29.97.
const MIN_SMOOTH_FPS: f64 = 29.0;
const MAX_SMOOTH_GAP_MS: f64 = 1000.0 / MIN_SMOOTH_FPS;
const MAX_SMOOTH_ANIMATION_ERROR_MS: f64 = 2.0;
/// Hitches or slow spells that lose no more than this share of the time leave the rest smooth.
const MAX_SMOOTH_SHARE_LOST: f64 = 0.02;
/// Frames that waver around 30 fps lose less than this in a slow spell, which nobody would see.
const MIN_LOST_IN_A_SLOW_SPELL_MS: f64 = 100.0;

pub enum Verdict {
    /// The reasons why no loop could make the frames smooth.
    Rough(Vec<String>),
    Smooth {
        /// Such as "a slight hitch of 18 ms".
        flaws: Vec<String>,
        /// The frames were presented in bursts, but shown evenly.
        has_bursts: bool,
    },
    /// The frames were presented in bursts, and nothing says when they were shown.
    Unseen,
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
        if self.gaps.are_between_bursts {
            return Verdict::Unseen;
        }
        let pictures_a_gap = 1.0 + self.generated_for_each();
        let usual_fps = pictures_a_gap * 1000.0 / self.gaps.quality.percentile_ms(50);
        let fps = self.shown_fps().min(usual_fps);
        let is_much = |lost_ms: f64| lost_ms > MAX_SMOOTH_SHARE_LOST * self.gaps.quality.total_ms;
        let (slow_ms, lost_ms) = self.gaps.slow_and_lost_ms(pictures_a_gap * MAX_SMOOTH_GAP_MS);
        let slow_spell = format!("{:.1} s at under {MIN_SMOOTH_FPS} fps", slow_ms / 1000.0);

        let (mut faults, mut flaws) = (Vec::new(), Vec::new());
        if fps < MIN_SMOOTH_FPS {
            // Rounding 28.9 up would name a rate that counts as smooth.
            let whole_fps = fps.round().min(MIN_SMOOTH_FPS - 1.0);
            faults.push(format!("they are shown at only {whole_fps} fps"));
        } else if is_much(lost_ms) {
            faults.push(format!("they are shown for {slow_spell}"));
        } else if lost_ms > MIN_LOST_IN_A_SLOW_SPELL_MS {
            flaws.push(slow_spell);
        }
        if is_much(self.gaps.lost_to_hitches_ms()) {
            let verb = if self.gaps.hitches().count() == 1 { "is" } else { "are" };
            faults.extend(self.describe_hitches().map(|it| format!("there {verb} {it}")));
        } else {
            flaws.extend(self.describe_hitches());
        }

        let is_too_much = |error_ms: &f64| *error_ms > MAX_SMOOTH_ANIMATION_ERROR_MS;
        let error_ms = self.animation_error_ms.filter(is_too_much);
        if let Some(error_ms) = error_ms
            && self.error_but_for_bursts_ms().is_none_or(|it| is_too_much(&it))
        {
            faults.push(format!("they reach the screen unevenly, by {error_ms:.1} ms"));
        }
        if faults.is_empty() {
            Verdict::Smooth { flaws, has_bursts: error_ms.is_some() }
        } else {
            Verdict::Rough(faults)
        }
    }

    /// Generated frames are presented in bursts, but their pictures advance at an even pace. So
    /// where there are bursts, this takes each frame to move equally far. `None` if there are none.
    fn error_but_for_bursts_ms(&self) -> Option<f64> {
        let latency_ms = |frame: usize| match self.capture.shown[frame] {
            Shown::At { latency_ms, .. } => f64::from(latency_ms),
            _ => 0.0,
        };
        let (mut gaps, mut errors_ms, mut has_bursts) =
            (self.gaps.with_frames().peekable(), Vec::new(), false);
        while gaps.peek().is_some() {
            let group: Vec<(Range<usize>, &Gap)> = gaps.by_ref().take(GAPS_IN_A_GROUP).collect();
            let times_ms = &self.capture.times_ms[group[0].0.start..=group[group.len() - 1].0.end];
            let is_in_bursts = come_in_bursts(times_ms.windows(2).map(|pair| pair[1] - pair[0]));
            has_bursts |= is_in_bursts;

            let judged = group.iter().filter(|(_, gap)| !(is_in_bursts && gap.is_a_hitch));
            let total_ms: f64 = judged.clone().map(|(_, gap)| gap.millis).sum();
            let frames: u32 = judged.clone().map(|(_, gap)| gap.frames).sum();
            for (span, gap) in judged {
                errors_ms.push(if is_in_bursts {
                    f64::from(gap.frames) * total_ms / f64::from(frames) - gap.millis
                } else {
                    latency_ms(span.end) - latency_ms(span.start)
                });
            }
        }
        rms(errors_ms).filter(|_| has_bursts)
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
        let mut text = hitches.len().to_string();
        if self.on_screen.is_some() {
            text += " on the screen";
        }
        if self.gaps.are_between_bursts {
            text += " between one burst of presents and the next";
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
