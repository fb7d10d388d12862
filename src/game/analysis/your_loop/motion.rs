//! The one judge of motion, for `x` and for `ticks` plus `alpha`.

use super::coarse_clock::CoarseClock;
use super::frame::{Frame, total};
use super::hitches::{Hitches, Outcome};
use super::jerks::{Changes, JERK_MS};
use super::log::Log;
use super::shares::SEVERAL;
use super::spans::{Kind, Span};
use super::{beat, steps};
use crate::game::analysis::{MIN_FRAMES, MIN_LENGTH_MS};
use std::collections::BTreeSet;

/// The shortest standstill that counts as a pause: two frames at 60 a second.
const MIN_HIT_STOP_MS: f64 = 30.0;
/// What to log when the frames were too alike to show anything.
pub const VARY_THE_FRAMES: &str = "Log it again with another frame cap, such as 45 fps, and a \
                                   sleep of 40 ms in every 30th frame";
pub const TOO_COARSE: &str =
    "it moves too little in a frame for its digits to show how evenly. Log more decimals";
const FIXED_OR_SMOOTHED: &str = "It may have a fixed step or a cap, or only a smoothed clock. To \
    tell which, log many long frames while it keeps one speed, and do not round it";
const TOO_SHORT: &str = "it moves for under a second, or in under ten frames. Log more motion";

pub struct Motion<'a> {
    pub log: &'a Log<'a>,
    pub changes: Changes,
    pub hitches: Hitches,
    pub spans: Vec<Span<'a>>,
    pub coarse_clock: Option<CoarseClock>,
    pub has_equal_steps: bool,
    /// The frames that truly were longer or shorter than usual.
    off_the_beat: Vec<usize>,
    /// The limit on a frame's time, if one predicts the log.
    pub cap_ms: Option<f64>,
    /// Whether long frames move too little, and the time is never made up.
    pub loses_time: bool,
}

impl<'a> Motion<'a> {
    pub fn of(log: &'a Log<'a>) -> Self {
        let off_the_beat = beat::frames_off_it(log);
        let (changes, hitches) = (Changes::of(log), Hitches::of(log, &off_the_beat));
        let has_equal_steps = steps::are_equal(log, &off_the_beat);
        let cap_ms = steps::cap_ms(log).filter(|_| !hitches.may_be_paid_back());
        let loses_time = cap_ms.is_some() || hitches.lose_time(log);
        // One hitch can seem lost by chance, so the verdict on them all decides.
        let is_cut_short = |outcome: Outcome| match outcome {
            Outcome::Dropped => true,
            Outcome::Lost | Outcome::Unclear => loses_time,
            Outcome::Kept | Outcome::PaidBack => false,
        };
        let cut_short = hitches.0.iter().filter(|hitch| is_cut_short(hitch.outcome));
        let cut_short: Vec<usize> = cut_short.map(|hitch| hitch.index).collect();
        // A payback stays in one span with its hitch, so that the span has the true speed.
        let cuts = changes.lasting.iter().copied().filter(|it| !hitches.are_being_paid_back(*it));
        // In judder, a short standstill is part of the fault.
        let min_pause_ms = if changes.judder(log).is_some() { JERK_MS } else { MIN_HIT_STOP_MS };
        Self {
            spans: Span::all(log, &cuts.collect::<Vec<usize>>(), &cut_short, min_pause_ms),
            coarse_clock: CoarseClock::of(log),
            off_the_beat,
            log,
            changes,
            hitches,
            has_equal_steps,
            cap_ms,
            loses_time,
        }
    }

    pub fn spans_of(&self, kind: Kind) -> impl Iterator<Item = &Span<'a>> + Clone {
        self.spans.iter().filter(move |span| span.kind == kind)
    }

    pub fn moving_frames(&self) -> impl Iterator<Item = &'a Frame<'a>> + Clone {
        self.spans_of(Kind::Moving).flat_map(|span| span.frames)
    }

    pub fn judders(&self) -> bool {
        self.changes.judder(self.log).is_some()
    }

    /// Whether it takes equal steps in unequal frames.
    pub fn ignores_the_clock(&self) -> bool {
        // Rounding can make a smoothed clock's steps look equal. So coarse steps must be identical,
        // and so must any steps whose frames differ only slightly.
        let are_identical = || steps::are_identical(self.log);
        let is_off_the_beat = self.off_the_beat.len() >= SEVERAL;
        self.has_equal_steps
            && (is_off_the_beat && (self.log.is_precise() || are_identical())
                || beat::drifts(self.log) && are_identical())
    }

    pub fn is_uneven(&self) -> bool {
        self.judders() || self.loses_time || self.ignores_the_clock()
    }

    /// Why this log can show neither a fault nor the lack of one.
    pub fn why_it_shows_nothing(&self) -> Option<String> {
        let running = self.spans.iter().filter(|it| !matches!(it.kind, Kind::Pause | Kind::Stall));
        let frames = running.flat_map(|span| span.frames);
        if frames.clone().count() < MIN_FRAMES || total(frames, Frame::took_ms) < MIN_LENGTH_MS {
            Some(TOO_SHORT.into())
        } else if let Some(clock) = self.coarse_clock.as_ref().filter(|it| !it.moves_the_picture) {
            Some(format!(
                "`now_ms` {}. If the game reads that clock too, that is a fault. Use a finer one",
                clock.describe()
            ))
        } else if self.log.distance(50) <= self.log.rounding {
            Some(TOO_COARSE.into())
        } else {
            None
        }
    }

    /// Why motion that is not uneven is still not shown to be even.
    pub fn doubt(&self) -> Option<String> {
        if self.judders() {
            // Judder is left unnamed only where rounding may have caused it.
            Some(TOO_COARSE.into())
        } else if let Some(jerks) = self.changes.several_jerks(self.log) {
            Some(format!(
                "it jerks {}, which is too seldom to be judder. If the game does not mean \
                 to, log a longer run",
                self.at_lines(jerks)
            ))
        } else if self.hitches.are_in_doubt() {
            let lines = self.at_lines(&self.short_hitches());
            Some(format!("a long frame moved too little, as {lines}. {FIXED_OR_SMOOTHED}"))
        } else if self.has_equal_steps {
            Some(format!(
                "it takes equal steps in much the same time, which shows nothing of its clock. \
                 {VARY_THE_FRAMES}"
            ))
        } else {
            None
        }
    }

    /// The frames that best show what is wrong or in doubt, worst kind first.
    pub fn worst_frames(&self) -> Vec<usize> {
        let crowd = self.changes.judder(self.log).or(self.changes.several_jerks(self.log));
        let off_the_beat = if self.is_uneven() { self.off_the_beat.clone() } else { Vec::new() };
        let kinds = [
            crowd.unwrap_or_default().to_vec(),
            self.short_hitches(),
            off_the_beat,
            self.changes.jerks.clone(),
            self.spans_of(Kind::Stall).map(|stall| stall.start).collect(),
            self.changes.lasting.clone(),
        ];
        kinds.into_iter().find(|frames| !frames.is_empty()).unwrap_or_default()
    }

    fn short_hitches(&self) -> Vec<usize> {
        let kinds = [Outcome::Lost, Outcome::Unclear, Outcome::Dropped].into_iter();
        kinds.flat_map(|it| self.hitches.with(it)).map(|hitch| hitch.index).collect()
    }

    /// Such as "at lines 12, 40 and 41". Only the first few frames are given.
    pub fn at_lines(&self, frames: &[usize]) -> String {
        let line = |index: &usize| self.log.frames[*index].to.line;
        let lines: BTreeSet<u32> = frames.iter().take(SEVERAL).map(line).collect();
        let lines: Vec<String> = lines.iter().map(u32::to_string).collect();
        match lines.as_slice() {
            [] => "throughout".into(),
            [only] => format!("at line {only}"),
            [first @ .., last] => format!("at lines {} and {last}", first.join(", ")),
        }
    }
}
