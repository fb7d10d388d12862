//! Finds the monitor's refreshes in the times at which the driver stops waiting for them.
//!
//! The rate that a display reports is rounded, stale or missing, so it has to be measured. With
//! vsync, a thread wakes a little after each refresh: never before it, and late by a random amount.
//! Plotted against their numbers, the refreshes are the straight line just under those times.

use std::collections::VecDeque;

/// The fewest frames that a line is fitted to, and the most.
pub const MIN_FRAMES: usize = 40;
const MAX_FRAMES: usize = 128;
/// After a gap this long the line may have drifted, so the search starts again.
pub const MAX_GAP_MS: f64 = 1000.0;

/// The refresh is steady while no more than this many of the latest `MIN_FRAMES` frames are early,
/// late or follow a missed refresh.
pub const MAX_IRREGULAR_FRAMES: usize = 12;

/// Two periods count as the same, and a frame as not early, within this fraction of a period.
pub const TOLERANCE: f64 = 1.0 / 8.0;
/// The line may be a little late, so a time this close before a refresh counts as that refresh.
const LINE_ERROR_MS: f64 = 0.25;

/// Times that scatter by less than this fraction of a period are periodic.
const NEGLIGIBLE_SCATTER: f64 = 0.01;
/// Otherwise the Durbin-Watson statistic decides. It is near 2 if each frame's lateness is
/// independent, as with vsync, and near 0 if delays add up, as they do without.
const MIN_INDEPENDENCE_TO_FIND: f64 = 1.4;
const MIN_INDEPENDENCE_TO_KEEP: f64 = 1.0;

pub fn is_same_period(a_ms: f64, b_ms: f64) -> bool {
    (a_ms - b_ms).abs() < TOLERANCE * b_ms
}

#[derive(Clone, Copy, Debug)]
pub struct Refresh {
    pub time_ms: f64,
    pub period_ms: f64,
}

/// The time at which the driver stopped waiting after one frame.
#[derive(Clone, Copy, Debug)]
struct WakeUp {
    /// The number of the refresh that it followed.
    refresh: f64,
    time_ms: f64,
    /// The frames after it that came early, and so are not in the list.
    early_frames: usize,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    /// The time of refresh 0.
    origin_ms: f64,
    period_ms: f64,
}

#[derive(Clone, Debug)]
pub struct RefreshEstimator {
    wake_ups: VecDeque<WakeUp>,
    /// `None` while frames follow no steady refresh.
    line: Option<Line>,
    is_periodic: bool,
}

impl RefreshEstimator {
    pub fn new() -> Self {
        Self { wake_ups: VecDeque::with_capacity(MAX_FRAMES + 1), line: None, is_periodic: false }
    }

    pub fn reset(&mut self) {
        self.wake_ups.clear();
        (self.line, self.is_periodic) = (None, false);
    }

    pub fn period_ms(&self) -> Option<f64> {
        self.line.map(|line| line.period_ms)
    }

    /// The mean time between the latest frames, missed refreshes included. `None` with no line.
    pub fn recent_interval_ms(&self) -> Option<f64> {
        let first = self.line.and(self.wake_ups.iter().nth_back(MIN_FRAMES - 1))?;
        Some((self.wake_ups.back()?.time_ms - first.time_ms) / (MIN_FRAMES - 1) as f64)
    }

    /// Whether something outside the program sets the frames' times. This can hold even where they
    /// scatter too widely to give a line.
    pub fn is_periodic(&self) -> bool {
        self.is_periodic
    }

    /// The refresh at which a frame that starts at `now_ms` will appear.
    pub fn upcoming(&self, now_ms: f64) -> Option<Refresh> {
        let (line, last) = (self.line?, self.wake_ups.back()?);
        let next_free = last.refresh + 1.0;
        let refresh = next_free.max(line.refresh_before(now_ms) + 1.0);
        Some(Refresh { time_ms: line.time_of(refresh), period_ms: line.period_ms })
    }

    /// Adds the time at which a frame was presented. Returns how many refreshes before it showed no
    /// new frame, which is 0 while the refreshes are not known.
    pub fn add(&mut self, time_ms: f64) -> u32 {
        if self.wake_ups.back().is_some_and(|last| time_ms - last.time_ms > MAX_GAP_MS) {
            self.reset();
        }
        let expected = self.wake_ups.back().map_or(0.0, |last| last.refresh + 1.0);
        let Some(line) = self.line else {
            self.push(expected, time_ms);
            self.refit();
            return 0;
        };

        let refresh = line.refresh_before(time_ms).max(expected);
        let lateness_ms = time_ms - line.time_of(refresh);
        let is_early = -lateness_ms > TOLERANCE * line.period_ms;
        match self.wake_ups.back_mut() {
            Some(last) if is_early => last.early_frames += 1,
            _ => self.push(refresh, time_ms),
        }
        self.refit();
        (refresh - expected) as u32
    }

    fn push(&mut self, refresh: f64, time_ms: f64) {
        self.wake_ups.push_back(WakeUp { refresh, time_ms, early_frames: 0 });
        let most = if self.line.is_some() { MAX_FRAMES } else { MIN_FRAMES };
        if self.wake_ups.len() > most {
            self.wake_ups.pop_front();
        }
    }

    fn refit(&mut self) {
        if self.wake_ups.len() < MIN_FRAMES {
            return;
        }
        let line = self.fit();
        self.is_periodic = line.period_ms > 0.0 && self.lateness_is_random(line);
        if self.is_periodic && self.irregular_frames(line) <= MAX_IRREGULAR_FRAMES {
            self.line = Some(line);
        } else if self.line.is_some() {
            self.reset();
        }
    }

    /// The least-squares line, lowered until no frame is before it.
    fn fit(&self) -> Line {
        let (mean_refresh, mean_time) = (self.mean(|it| it.refresh), self.mean(|it| it.time_ms));
        let covariance = self.mean(|it| (it.refresh - mean_refresh) * (it.time_ms - mean_time));
        let period_ms = covariance / self.mean(|it| (it.refresh - mean_refresh).powi(2));
        let origins = self.wake_ups.iter().map(|it| it.time_ms - it.refresh * period_ms);
        Line { origin_ms: origins.fold(f64::INFINITY, f64::min), period_ms }
    }

    fn lateness_is_random(&self, line: Line) -> bool {
        let mean_lateness = self.mean(|it| line.lateness_ms(it));
        let variance = self.mean(|it| (line.lateness_ms(it) - mean_lateness).powi(2));
        if variance.sqrt() < NEGLIGIBLE_SCATTER * line.period_ms {
            return true;
        }
        let change =
            |(a, b): (&WakeUp, &WakeUp)| (line.lateness_ms(b) - line.lateness_ms(a)).powi(2);
        let mean_change = self.pairs().map(change).sum::<f64>() / self.wake_ups.len() as f64;
        let independence = mean_change / variance;
        let needed =
            if self.line.is_some() { MIN_INDEPENDENCE_TO_KEEP } else { MIN_INDEPENDENCE_TO_FIND };
        independence > needed
    }

    fn irregular_frames(&self, line: Line) -> usize {
        let irregular = |(before, frame): (&WakeUp, &WakeUp)| {
            let has_missed = frame.refresh - before.refresh > 1.0;
            let is_late = line.lateness_ms(frame) > line.period_ms / 2.0;
            usize::from(has_missed || is_late) + frame.early_frames
        };
        self.pairs().rev().take(MIN_FRAMES).map(irregular).sum()
    }

    /// Each wake-up, and the next one.
    fn pairs(&self) -> impl DoubleEndedIterator<Item = (&WakeUp, &WakeUp)> {
        self.wake_ups.iter().zip(self.wake_ups.iter().skip(1))
    }

    fn mean(&self, of: impl Fn(&WakeUp) -> f64) -> f64 {
        self.wake_ups.iter().map(of).sum::<f64>() / self.wake_ups.len() as f64
    }
}

impl Line {
    fn time_of(self, refresh: f64) -> f64 {
        self.origin_ms + refresh * self.period_ms
    }

    /// The number of the last refresh at or before `time_ms`.
    fn refresh_before(self, time_ms: f64) -> f64 {
        ((time_ms + LINE_ERROR_MS - self.origin_ms) / self.period_ms).floor()
    }

    fn lateness_ms(self, wake_up: &WakeUp) -> f64 {
        wake_up.time_ms - self.time_of(wake_up.refresh)
    }
}
