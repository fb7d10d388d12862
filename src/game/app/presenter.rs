//! Runs the [`Pacer`] on the real window: waits for each frame's start, swaps, and reports back.

use crate::game::clock::{
    DisplayInfo, FrameCap, FrameDelta, Latency, USUAL_REFRESH_RATE, to_millis,
};
use crate::game::math::LiveMean;
use crate::game::platform::Window;
use crate::game::platform::native::{Displayed, Shown};
use crate::game::render::Renderer;
use crate::pacing::{Pace, Pacer};
use std::time::{Duration, Instant};

pub struct Presenter {
    pub display: DisplayInfo,
    pacer: Pacer,
    start: Instant,
    /// `--raw-clock`: the game gets real time, not the pacer's frame clock.
    raw_clock: bool,
    uses_vsync: bool,
    wants_late_start: bool,
    /// When the latest frame began.
    began: Duration,
    measured_latency: LiveMean,
    estimated_latency: LiveMean,
}

impl Presenter {
    pub fn new(raw_clock: bool, driver: &'static str, reported_rate: Option<u32>) -> Self {
        Self {
            display: DisplayInfo { driver, reported_rate, ..DisplayInfo::default() },
            pacer: Pacer::new(Pace::Unlimited),
            start: Instant::now(),
            raw_clock,
            uses_vsync: false,
            began: Duration::ZERO,
            wants_late_start: false,
            measured_latency: LiveMean::default(),
            estimated_latency: LiveMean::default(),
        }
    }

    /// Makes now the zero of every time. Call it before the first `wait`.
    pub fn restart_clock(&mut self) {
        self.start = Instant::now();
    }

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn set_cap(&mut self, cap: FrameCap, late_start: bool, window: &mut Window) {
        self.uses_vsync = window.set_vsync(cap == FrameCap::Vsync);
        self.wants_late_start = late_start;
        let period =
            Duration::from_secs(1) / self.display.reported_rate.unwrap_or(USUAL_REFRESH_RATE);
        self.pacer.set_pace(match cap {
            FrameCap::Vsync if self.uses_vsync && late_start => Pace::LowLatency(period),
            FrameCap::Vsync if self.uses_vsync => Pace::Vsync(period),
            FrameCap::Vsync => Pace::Limited(period),
            _ => cap.interval().map_or(Pace::Unlimited, Pace::Limited),
        });
    }

    /// Waits until the next frame should start. Returns how long the limiter held it back.
    pub fn wait(&mut self, window: &mut Window) -> Duration {
        self.take_feedback(|| window.native.next_feedback());
        let wait = self.pacer.next_start().saturating_sub(self.now());
        self.pacer.wait(|| self.start.elapsed());
        if self.pacer.stats().margin.is_some() { Duration::ZERO } else { wait }
    }

    pub fn begin_frame(&mut self, window: &mut Window) -> FrameDelta {
        self.take_feedback(|| window.native.next_feedback());
        // Whole microseconds, so that the log holds every time exactly.
        let now = Duration::from_micros(self.now().as_micros() as u64);
        let smoothed = self.pacer.begin(now).delta;
        let raw = now - std::mem::replace(&mut self.began, now);

        let stats = self.pacer.stats();
        self.display.pacing = stats;
        self.display.clock_is_locked = stats.refresh_period.is_some() && !self.raw_clock;
        self.display.measured_period = stats.refresh_period.or(self.display.measured_period);
        FrameDelta { raw, smoothed: if self.raw_clock { raw } else { smoothed } }
    }

    /// Swaps. With vsync it then makes the driver do all its waiting for the screen, so that none
    /// of that wait comes after the next frame has read its input.
    pub fn present(&mut self, window: &mut Window, renderer: &Renderer) {
        // Only a late start needs to know how long the frame's work took.
        if self.wants_late_start && self.uses_vsync {
            renderer.wait_for_gpu();
            self.pacer.drawn(self.now());
        }
        window.swap(self.start + self.began);
        let mut has_buffer = self.now();
        if self.uses_vsync {
            renderer.take_back_buffer();
            has_buffer = self.now();
            renderer.wait_for_gpu();
        }
        let ready = self.now();
        self.pacer.presented(ready);
        self.estimate_latency(has_buffer, ready);
    }

    fn take_feedback(&mut self, mut next: impl FnMut() -> Option<Displayed>) {
        while let Some(frame) = next() {
            let Shown { at, refresh } = frame.shown;
            self.pacer.displayed_with_refresh(frame.frames_ago, at - self.start, refresh);
            let latency = to_millis(at - frame.began);
            self.measured_latency.add(latency, 1.0, self.display.period());
        }
    }

    /// Estimates the time from input to screen. A driver that waits in `glFinish` has shown this
    /// frame by `ready`. The others wait for the frame before, so they show this one a refresh
    /// later.
    fn estimate_latency(&mut self, has_buffer: Duration, ready: Duration) {
        let busy = ready - self.began;
        let waited_in_finish = ready - has_buffer > busy / 2;
        let queued = self.display.pacing.refresh_period.filter(|_| !waited_in_finish);
        let estimate = to_millis(busy + queued.unwrap_or_default());
        self.estimated_latency.add(estimate, 1.0, self.display.period());

        let measured = self.measured_latency.get();
        let millis = measured.or(self.estimated_latency.get());
        self.display.latency =
            millis.map(|millis| Latency { millis, is_measured: measured.is_some() });
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::game::platform::native::linux::swapped_frames::SwappedFrames;
    use std::collections::VecDeque;

    const PERIOD: Duration = Duration::from_millis(20);

    #[test]
    fn a_compositors_reports_start_each_frame_just_before_its_own_refresh() {
        // Reports come at once, or only after the next frame has been swapped.
        for delay in [Duration::ZERO, PERIOD] {
            let mut presenter = Presenter::new(false, "wayland", Some(50));
            presenter.pacer.set_pace(Pace::LowLatency(PERIOD));
            let (start, mut swapped, mut unreported) =
                (presenter.start, SwappedFrames::default(), VecDeque::new());
            let mut ages = Vec::new();
            for refresh in (1..=800).map(|number| PERIOD * number) {
                let began = presenter.pacer.next_start().max(refresh - PERIOD);
                presenter.pacer.begin(began);
                let drawn = began + Duration::from_millis(1);
                presenter.pacer.drawn(drawn);
                unreported.push_back((swapped.add(start + began), refresh));
                presenter.pacer.presented(drawn);
                ages.push(to_millis(refresh) - to_millis(began));

                if let Some(&(frame, shown)) =
                    unreported.front().filter(|it| it.1 + delay <= refresh)
                {
                    swapped.report(frame, Shown { at: start + shown, refresh: PERIOD });
                    unreported.pop_front();
                }
                presenter.take_feedback(|| swapped.next_report());
            }
            let latency = presenter.measured_latency.get().unwrap();
            assert!(ages[600..].iter().all(|age| (age - latency).abs() < 0.001), "{delay:?}");
            assert!(latency < 0.75 * to_millis(PERIOD), "{latency}");
        }
    }
}
