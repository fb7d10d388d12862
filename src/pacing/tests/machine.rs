//! A made-up computer for the pacer to run on. It is the model of `tests/reference/monitor.c`, with
//! two more kinds of driver.

use super::*;
use std::cell::{Cell, RefCell};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    /// Waits in `glFinish` until the frame is on screen.
    Finish,
    /// The same wait, but inside the swap.
    BlockingSwap,
    /// Waits in the swap for the previous frame, before it submits the new one.
    SwapStart,
    SwapEnd,
    /// Waits in the swap for the next refresh, even with nothing queued.
    NextRefresh,
    /// Waits for the previous frame when the next back buffer is taken.
    BackBuffer,
    /// Needs a frame this many milliseconds before the refresh, and reports when it was shown.
    Compositor(f64, Tells),
}

/// What a compositor's reports carry, beside the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tells {
    Nothing,
    Period,
}

/// From `at` on, frames are shown at `hertz`.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub at: f64,
    pub hertz: f64,
    /// The monitor's own rate. It is the higher one while a power saver holds frames back.
    pub monitor_hertz: f64,
    /// Whether the program hears of that rate from its window system.
    pub is_reported: bool,
}

pub const DRIVERS: [Driver; 6] = [
    Driver::Finish,
    Driver::BlockingSwap,
    Driver::SwapStart,
    Driver::SwapEnd,
    Driver::NextRefresh,
    Driver::BackBuffer,
];

/// Each of `lateness` and `gpu` is the most that it takes, and the least is a third of that.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub driver: Driver,
    pub hertz: f64,
    pub has_variable_refresh: bool,
    pub pace: Pace,
    /// How late a wait or a sleep ends.
    pub lateness: f64,
    pub gpu: f64,
    /// The least that any wait for the GPU takes.
    pub round_trip: f64,
    /// Whether the program calls `Pacer::drawn`.
    pub reports_work: bool,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub struct Shown {
    pub began: f64,
    pub clock: f64,
    pub shown: f64,
    pub stats: Stats,
    /// What a compositor would report as `refresh`.
    refresh: Duration,
}

/// What holds up one frame: its work on the CPU, and then something outside the program.
#[derive(Clone, Copy)]
pub struct Load {
    pub drawing: f64,
    pub after_drawing: f64,
}

impl From<f64> for Load {
    fn from(drawing: f64) -> Self {
        Self { drawing, after_drawing: 0.0 }
    }
}

impl Machine {
    pub fn new(driver: Driver, hertz: f64) -> Self {
        Self {
            driver,
            hertz,
            has_variable_refresh: false,
            pace: Pace::LowLatency(period(hertz.round() as u32)),
            lateness: 1.0,
            gpu: 0.6,
            round_trip: 0.25,
            reports_work: true,
            seed: 1,
        }
    }

    pub fn period(self) -> f64 {
        1000.0 / self.hertz
    }

    /// The time that a frame spends in the driver's queue.
    pub fn queued(self) -> f64 {
        use Driver::{BackBuffer, NextRefresh, SwapEnd, SwapStart};
        if matches!(self.driver, SwapStart | SwapEnd | NextRefresh | BackBuffer) {
            self.period()
        } else {
            0.0
        }
    }

    /// Runs `count` frames. `load` is given each one's number and the time.
    pub fn run<L: Into<Load>>(self, count: usize, load: impl FnMut(usize, f64) -> L) -> Vec<Shown> {
        self.run_through(&[], count, load)
    }

    pub fn run_through<L: Into<Load>>(
        mut self,
        mut changes: &[Change],
        count: usize,
        mut load: impl FnMut(usize, f64) -> L,
    ) -> Vec<Shown> {
        let (driver, most_lateness) = (self.driver, self.lateness);
        let (mut first_refresh, mut monitor_period) = (0.0, self.period());
        let (mut pacer, random) = (Pacer::new(self.pace), RefCell::new(Random::new(self.seed)));
        let now = Cell::new(0.0);
        let up_to = |most: f64| random.borrow_mut().between(most / 3.0, most);
        let pass = |millis: f64| now.set(now.get() + millis);
        let block_until = |time: f64| {
            if time > now.get() {
                now.set(time + up_to(most_lateness));
            }
        };
        let clock = || from_millis(now.get());

        let mut frames: Vec<Shown> = Vec::with_capacity(count);
        let mut reported = 0;
        let mut report = |pacer: &mut Pacer, frames: &[Shown]| {
            while let Driver::Compositor(_, tells) = driver
                && let Some(frame) = frames.get(reported).filter(|it| it.shown <= now.get())
            {
                reported += 1;
                let (ago, at) = ((frames.len() - reported) as u32, from_millis(frame.shown));
                match tells {
                    Tells::Nothing => pacer.displayed(ago, at),
                    Tells::Period => pacer.displayed_with_refresh(ago, at, frame.refresh),
                }
            }
        };
        for index in 0..count {
            report(&mut pacer, &frames);
            let start = pacer.next_start();
            let spin = || (pass(0.02), clock()).1;
            pacer
                .sleeper
                .wait_until(start, spin, |sleep| block_until(now.get() + to_millis(sleep)));
            report(&mut pacer, &frames);
            let (began, frame_clock) = (now.get(), to_millis(pacer.begin(clock()).time));

            let Load { drawing, after_drawing } = load(index, began).into();
            pass(drawing);
            let gpu_done = now.get() + up_to(self.gpu);
            if self.reports_work {
                now.set(gpu_done.max(now.get() + self.round_trip));
                pacer.drawn(clock());
            }
            pass(after_drawing);

            let previous = frames.last().map_or(0.0, |it| it.shown);
            if let [change, later @ ..] = changes
                && change.at <= now.get()
            {
                (first_refresh, self.hertz, changes) = (previous, change.hertz, later);
                monitor_period = 1000.0 / change.monitor_hertz;
                if change.is_reported {
                    pacer.set_pace(Pace::LowLatency(from_millis(monitor_period)));
                }
            }
            let refresh_after =
                |time: f64| first_refresh + next_refresh(time - first_refresh, self.hertz).max(0.0);
            if self.driver == Driver::NextRefresh {
                // A faster rate can wake the thread before the queued frame has been shown.
                block_until(first_refresh + next_refresh(now.get() - first_refresh, self.hertz));
            }
            let notice = if let Driver::Compositor(notice, _) = self.driver { notice } else { 0.0 };
            if matches!(self.driver, Driver::SwapStart | Driver::Compositor(..)) {
                block_until(previous - notice);
            }
            let done = gpu_done.max(now.get()) + notice;
            let refresh = if self.has_variable_refresh { done } else { refresh_after(done) };
            let shown = refresh.max(previous + self.period());
            match self.driver {
                Driver::BlockingSwap => block_until(shown),
                Driver::SwapEnd => block_until(previous),
                _ => {}
            }

            if self.driver == Driver::BackBuffer {
                block_until(previous);
            }
            now.set(gpu_done.max(now.get() + self.round_trip));
            if self.driver == Driver::Finish {
                block_until(shown);
            }
            pacer.presented(clock());
            let (stats, refresh) = (pacer.stats(), from_millis(monitor_period));
            frames.push(Shown { began, clock: frame_clock, shown, stats, refresh });
        }
        frames
    }

    /// The refreshes that showed no new frame.
    pub fn repeats(self, frames: &[Shown]) -> usize {
        let refreshes = (frames[frames.len() - 1].shown - frames[0].shown) / self.period();
        refreshes.round() as usize - (frames.len() - 1)
    }
}

/// The mean time from reading input until that frame is on screen.
pub fn input_age(frames: &[Shown]) -> f64 {
    frames.iter().map(|it| it.shown - it.began).sum::<f64>() / frames.len() as f64
}

/// The RMS of (time that the clock advanced - time between the frames' appearances).
pub fn unevenness(frames: &[Shown]) -> f64 {
    let error = |pair: &[Shown]| (pair[1].clock - pair[0].clock) - (pair[1].shown - pair[0].shown);
    (frames.windows(2).map(|pair| error(pair).powi(2)).sum::<f64>() / frames.len() as f64).sqrt()
}

/// The frames that began between two times, given in seconds.
pub fn between(frames: &[Shown], from: f64, to: f64) -> &[Shown] {
    let index = |seconds: f64| frames.partition_point(|it| it.began < 1000.0 * seconds);
    &frames[index(from)..index(to)]
}
