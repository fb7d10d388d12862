//! Finding the monitor's refreshes in the times at which frames begin.
//!
//! Under vsync a frame begins a little after a refresh: never before, and late by an amount that
//! has nothing to do with the last frame's. So the refreshes are the straight line that runs just
//! under those times. Times here are in milliseconds.

use std::collections::VecDeque;

/// The frames that it takes to find the grid, and the most that it is fitted to.
const MIN_FRAMES: usize = 40;
const MAX_FRAMES: usize = 128;
/// A frame that begins this close before a refresh cannot be drawn in time for it.
const TOO_CLOSE: f64 = 0.25;
/// A frame this small a part of a refresh after the last cannot have waited for one.
const TOO_SOON: f64 = 0.7;
/// Give up the estimate when the recent frames' penalty passes this: 1 for a late frame, 3 for an
/// early one.
const MAX_PENALTY: u32 = 12;
/// A scatter this small is a grid whatever its pattern.
const NEGLIGIBLE_SCATTER_MS: f64 = 0.1;
/// The Durbin-Watson statistic is near 2 where each frame's lateness is its own, and near 0 where
/// delays add up, as they do with no grid. It takes more to find a grid than to keep one.
const INDEPENDENCE_TO_FIND: f64 = 1.4;
const INDEPENDENCE_TO_KEEP: f64 = 1.0;

#[derive(Clone, Copy)]
struct Frame {
    /// The number of the refresh after which it began.
    refresh: f64,
    time: f64,
}

#[derive(Clone, Copy)]
struct Line {
    /// The time of refresh 0.
    origin: f64,
    period: f64,
}

pub struct RefreshEstimator {
    frames: VecDeque<Frame>,
    /// `None` while frames do not fall on a grid.
    line: Option<Line>,
}

impl RefreshEstimator {
    pub fn new() -> Self {
        Self { frames: VecDeque::with_capacity(MAX_FRAMES + 1), line: None }
    }

    pub fn period(&self) -> Option<f64> {
        self.line.map(|line| line.period)
    }

    pub fn forget(&mut self) {
        self.frames.clear();
        self.line = None;
    }

    /// Notes a frame, and says how long after the last one it will be seen, if that is known.
    pub fn add(&mut self, time: f64) -> Option<f64> {
        let last = self.frames.back().map_or(0.0, |frame| frame.refresh);
        let refreshes = self.line.map_or(1.0, |line| line.refreshes_since(last, time));
        self.frames.push_back(Frame { refresh: last + refreshes, time });
        if self.frames.len() > if self.line.is_some() { MAX_FRAMES } else { MIN_FRAMES } {
            self.frames.pop_front();
        }
        if self.frames.len() < MIN_FRAMES {
            return None;
        }

        let fit = self.fit();
        if self.is_on(fit) {
            self.line = Some(fit);
        } else if self.line.is_some() {
            self.forget();
        }
        self.period().filter(|_| refreshes > 0.0).map(|period| refreshes * period)
    }

    /// The line of least squares, lowered until no frame is before it.
    fn fit(&self) -> Line {
        let (mean_refresh, mean_time) = (self.mean(|it| it.refresh), self.mean(|it| it.time));
        let together = self.mean(|it| (it.refresh - mean_refresh) * (it.time - mean_time));
        let period = together / self.mean(|it| (it.refresh - mean_refresh).powi(2));
        let origins = self.frames.iter().map(|it| it.time - it.refresh * period);
        Line { origin: origins.fold(f64::INFINITY, f64::min), period }
    }

    fn is_on(&self, line: Line) -> bool {
        let pairs = || self.frames.iter().zip(self.frames.iter().skip(1));
        let penalty: u32 = pairs().rev().take(MIN_FRAMES).map(|(a, b)| line.penalty(a, b)).sum();

        let usual = self.mean(|it| line.lateness(it));
        let variance = self.mean(|it| (line.lateness(it) - usual).powi(2));
        let changes: f64 =
            pairs().map(|(a, b)| (line.lateness(b) - line.lateness(a)).powi(2)).sum();
        let independence = changes / self.frames.len() as f64 / variance;
        let least = if self.line.is_some() { INDEPENDENCE_TO_KEEP } else { INDEPENDENCE_TO_FIND };

        let is_steady = variance.sqrt() < NEGLIGIBLE_SCATTER_MS || independence > least;
        line.period > 0.0 && penalty <= MAX_PENALTY && is_steady
    }

    fn mean(&self, of: impl Fn(&Frame) -> f64) -> f64 {
        self.frames.iter().map(of).sum::<f64>() / self.frames.len() as f64
    }
}

impl Line {
    fn lateness(self, frame: &Frame) -> f64 {
        frame.time - (self.origin + frame.refresh * self.period)
    }

    /// Rounds down, since a frame is late and never early. A missed refresh makes it two.
    fn refreshes_since(self, refresh: f64, time: f64) -> f64 {
        let passed = self.lateness(&Frame { refresh, time });
        if passed < TOO_SOON * self.period {
            return 0.0;
        }
        ((passed + TOO_CLOSE) / self.period).floor().max(1.0)
    }

    fn penalty(self, before: &Frame, frame: &Frame) -> u32 {
        let refreshes = frame.refresh - before.refresh;
        if refreshes == 0.0 {
            return 3;
        }
        u32::from(refreshes > 1.0 || self.lateness(frame) > self.period / 2.0)
    }
}
