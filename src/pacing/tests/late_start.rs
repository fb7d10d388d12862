//! The late start, with each place in which a driver can wait for the screen.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Driver {
    /// Waits in `glFinish` until the frame is on screen.
    Finish,
    /// The same wait, but inside the swap, where it hides how long drawing took.
    BlockingSwap,
    /// Waits in the swap for the previous frame, before it submits the new one.
    SwapStart,
    SwapEnd,
    /// Waits for the previous frame when the next back buffer is taken.
    BackBuffer,
    /// Needs a frame this many milliseconds before the refresh, and reports when it was shown.
    Compositor(f64),
}

const DRIVERS: [Driver; 5] =
    [Driver::Finish, Driver::BlockingSwap, Driver::SwapStart, Driver::SwapEnd, Driver::BackBuffer];

#[derive(Clone, Copy)]
struct Frame {
    began: f64,
    clock: f64,
    shown: f64,
    margin: Option<f64>,
}

/// Waits end up to 2 ms late, and sleeps up to 0.3 ms. `drawing` is given a frame's number.
fn simulate(
    pace: Pace,
    driver: Driver,
    hertz: f64,
    mut drawing: impl FnMut(usize) -> f64,
) -> Vec<Frame> {
    let (mut pacer, mut random) = (Pacer::new(pace), Random(1));
    let mut frames: Vec<Frame> = Vec::new();
    let (mut now, mut reported) = (0.0, 0);
    for index in 0..10_000 {
        while let Some(frame) = frames
            .get(reported)
            .filter(|it| it.shown <= now && matches!(driver, Driver::Compositor(_)))
        {
            pacer.displayed((index - 1 - reported) as u32, from_millis(frame.shown));
            reported += 1;
        }
        let began = f64::max(now, to_millis(pacer.next_start()) + 0.3 * random.next());
        let clock = to_millis(pacer.begin(from_millis(began)));
        let previous = frames.last().map_or(0.0, |it| it.shown);
        let mut wait =
            |now: f64, until: f64| if until > now { until + 2.0 * random.next() } else { now };

        let drawn = began + drawing(index);
        let (submitted, notice) = match driver {
            Driver::SwapStart => (wait(drawn, previous), 0.0),
            Driver::Compositor(notice) => (wait(drawn, previous - notice), notice),
            _ => (drawn, 0.0),
        };
        let shown = next_refresh(f64::max(submitted + notice, previous), hertz);
        let swapped = match driver {
            Driver::BlockingSwap => wait(submitted, shown),
            Driver::SwapEnd => wait(submitted, previous),
            _ => submitted,
        };
        now = match driver {
            Driver::Finish => wait(swapped, shown),
            Driver::BackBuffer => wait(swapped, previous),
            _ => swapped,
        };
        pacer.presented(from_millis(swapped), from_millis(now));
        frames.push(Frame { began, clock, shown, margin: pacer.stats().margin.map(to_millis) });
    }
    frames.split_off(100)
}

fn low_latency(driver: Driver, hertz: f64, drawing: impl FnMut(usize) -> f64) -> Vec<Frame> {
    simulate(Pace::LowLatency(period(hertz as u32)), driver, hertz, drawing)
}

fn repeats(frames: &[Frame], hertz: f64) -> usize {
    let refreshes = (frames[frames.len() - 1].shown - frames[0].shown) * hertz / 1000.0;
    refreshes.round() as usize - (frames.len() - 1)
}

fn mean_delay(frames: &[Frame]) -> f64 {
    frames.iter().map(|it| it.shown - it.began).sum::<f64>() / frames.len() as f64
}

/// The RMS of (time that the clock advanced - time between the frames' appearances).
fn unevenness(frames: &[Frame]) -> f64 {
    let error = |pair: &[Frame]| (pair[1].clock - pair[0].clock) - (pair[1].shown - pair[0].shown);
    (frames.windows(2).map(|pair| error(pair).powi(2)).sum::<f64>() / frames.len() as f64).sqrt()
}

#[test]
fn a_quick_frame_starts_3_5_ms_before_its_refresh_and_none_is_repeated() {
    for driver in DRIVERS {
        for hertz in [50.0, 59.94, 74.97, 120.0, 165.0] {
            let frames = low_latency(driver, hertz, |_| 0.5);
            let is_queued = !matches!(driver, Driver::Finish | Driver::BlockingSwap);
            let margin = mean_delay(&frames) - if is_queued { 1000.0 / hertz } else { 0.0 };
            assert!((3.0..=3.6).contains(&margin), "{driver:?} at {hertz}: {margin}");
            assert!(
                repeats(&frames, hertz) == 0 && unevenness(&frames) < 0.02,
                "{driver:?} at {hertz}"
            );
        }
    }
}

#[test]
fn slow_frames_steady_or_in_bursts_repeat_at_most_one_refresh_in_500() {
    let mut random = Random(2);
    for driver in DRIVERS.into_iter().chain([Driver::Compositor(5.0)]) {
        for slow in [4.0, 8.0] {
            // A burst's length, and the frames from one burst to the next. Length 0 is random
            // times.
            for (length, every) in [(1, 1), (1, 7), (10, 200), (3, 700), (5, 3000), (0, 1)] {
                let drawing = |i: usize| match length {
                    0 => 0.5 + (slow - 0.5) * random.next(),
                    _ if (i + 300) % every < length => slow,
                    _ => 0.5,
                };
                let frames = low_latency(driver, 59.94, drawing);
                let repeats = repeats(&frames, 59.94);
                assert!(
                    repeats <= frames.len() / 500,
                    "{driver:?}, {slow} ms, {length} in {every}: {repeats}"
                );
            }
        }
    }
}

#[test]
fn a_missed_refresh_widens_the_margin_at_once_and_it_narrows_slowly() {
    for driver in [Driver::Finish, Driver::BlockingSwap] {
        let frames = low_latency(driver, 60.0, |i| if i == 1000 { 8.0 } else { 0.5 });
        let margins: Vec<f64> = frames.iter().map(|it| it.margin.unwrap()).collect();
        assert!(
            margins[899] == 3.5 && margins[900] > 5.0 && margins[1400] == margins[900],
            "{driver:?}"
        );
        assert!(margins.windows(2).all(|pair| pair[0] - pair[1] < 0.011) && margins[9000] == 3.5);
    }
}

#[test]
fn a_frame_that_needs_most_of_a_refresh_starts_as_it_would_without_a_late_start() {
    for driver in DRIVERS {
        let [late, plain] = [Pace::LowLatency, Pace::Vsync]
            .map(|pace| simulate(pace(period(60)), driver, 60.0, |_| 14.0));
        assert!(repeats(&late, 60.0) <= late.len() / 500, "{driver:?}: {}", repeats(&late, 60.0));
        assert!((mean_delay(&plain) - mean_delay(&late)).abs() < 1.5, "{driver:?}");
    }
}

#[test]
fn a_compositors_deadline_is_learned_even_if_it_is_more_than_a_refresh_ahead() {
    for notice in [2.0, 7.0, 14.0, 16.0, 20.0] {
        let frames = low_latency(Driver::Compositor(notice), 60.0, |_| 0.5);
        let (delay, repeats) = (mean_delay(&frames), repeats(&frames, 60.0));
        assert!(
            delay < f64::max(10.2, 1.5 * (notice + 1.0)) && repeats <= 5,
            "{notice}: {delay}, {repeats}"
        );
    }
}

#[test]
fn a_500_hz_monitor_that_reports_60_is_not_taken_for_broken_vsync() {
    for driver in [Driver::SwapEnd, Driver::BackBuffer] {
        let frames = simulate(Pace::LowLatency(period(60)), driver, 500.0, |_| 0.5);
        assert!(
            repeats(&frames, 500.0) < frames.len() / 10,
            "{driver:?}: {}",
            repeats(&frames, 500.0)
        );
    }
}
