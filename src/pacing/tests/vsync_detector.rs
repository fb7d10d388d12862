//! Noticing that vsync does not work, and trying it again. The display reports a period of 16 ms.

use super::*;

fn observe(detector: &mut VsyncDetector, interval: f64, work: f64) {
    detector.observe(interval, work, 16.0, false);
}

/// How many frames pass before `works` changes, up to 10,000.
fn frames_until_change(detector: &mut VsyncDetector, frame: impl Fn(u32) -> (f64, f64)) -> u32 {
    let worked = detector.works();
    let has_changed = |index: &u32| {
        let (interval, work) = frame(*index);
        observe(detector, interval, work);
        detector.works() != worked
    };
    (1..10_000).find(has_changed).unwrap_or(10_000)
}

#[test]
fn vsync_fails_after_6_instant_frames_or_80_fast_ones_and_is_tried_again_60_times_later() {
    for (interval, frames) in [(0.8, 6), (0.9, 80), (13.9, 80)] {
        let mut detector = VsyncDetector::new();
        assert_eq!(frames_until_change(&mut detector, |_| (interval, 0.5)), frames);
        assert_eq!(frames_until_change(&mut detector, |_| (16.0, 0.5)), 60 * frames);
    }
}

#[test]
fn frames_at_the_reported_rate_cancel_fast_ones() {
    let frames = |interval: fn(u32) -> f64| {
        frames_until_change(&mut VsyncDetector::new(), |index| (interval(index), 0.5))
    };
    assert_eq!(frames(|_| 14.0), 10_000);
    assert_eq!(frames(|index| if index % 2 == 0 { 0.5 } else { 16.0 }), 10_000);
    assert_eq!(frames(|index| if index % 4 == 0 { 16.0 } else { 0.5 }), 158);
}

#[test]
fn fast_frames_are_delayed_by_a_twentieth_in_every_other_ten() {
    let mut detector = VsyncDetector::new();
    let mut delay_after = |interval: f64| {
        observe(&mut detector, interval, 0.5);
        detector.test_delay_ms()
    };
    let delays: Vec<f64> = (0..35).map(|_| delay_after(10.0)).collect();
    assert_eq!(delays, [[0.0; 9].as_slice(), &[0.5; 10], &[0.0; 10], &[0.5; 6]].concat());
    assert_eq!(delay_after(16.0), 0.0);
}

#[test]
fn vsync_is_tried_again_early_once_most_frames_take_clearly_longer() {
    // The work must pass 1.5 times its lowest, plus 1 ms, in most of a batch of 15.
    for (longer, in_a_batch, frames) in [(7.1, 8, 45), (7.1, 7, 360), (7.0, 15, 360)] {
        let mut detector = VsyncDetector::new();
        frames_until_change(&mut detector, |_| (0.5, 0.5));
        let work = |index: u32| if index > 30 && index % 15 < in_a_batch { longer } else { 4.0 };
        assert_eq!(frames_until_change(&mut detector, |index| (16.0, work(index))), frames);
    }
}

#[test]
fn the_delay_ends_with_vsync() {
    let mut pacer = Pacer::new(Pace::Vsync(period(50)));
    for end in (1..=15).map(|frame| period(100) * frame) {
        pacer.presented(end);
    }
    assert_eq!(to_millis(pacer.next_start()), 150.5);
    pacer.set_pace(Pace::Unlimited);
    assert_eq!(to_millis(pacer.next_start()), 150.0);
}
