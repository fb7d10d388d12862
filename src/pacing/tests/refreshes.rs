//! Finding the refreshes in frames' times. The monitor here refreshes at 3 ms, 13 ms, 23 ms and so on.

use super::*;

fn refresh(number: u32) -> f64 {
    3.0 + 10.0 * f64::from(number)
}

/// An estimator that has been given refreshes 0 to `count - 1`, each as late as `lateness` says.
fn after(count: u32, lateness: impl Fn(u32) -> f64) -> RefreshEstimator {
    let mut estimator = RefreshEstimator::new();
    (0..count).for_each(|number| _ = estimator.add(refresh(number) + lateness(number)));
    estimator
}

fn upcoming(estimator: &RefreshEstimator, now: f64) -> f64 {
    estimator.upcoming(now).unwrap().time_ms.round()
}

#[test]
fn the_refreshes_are_found_in_40_frames_and_lie_just_under_their_times() {
    let lateness = |number: u32| [0.0, 2.0, 2.0, 0.0][number as usize % 4];
    assert!(after(39, lateness).period_ms().is_none() && !after(39, lateness).is_periodic());
    let estimator = after(40, lateness);
    assert!((estimator.period_ms().unwrap() - 10.0).abs() < 1e-9 && estimator.is_periodic());
    assert_eq!(upcoming(&estimator, 395.0), 403.0);
}

#[test]
fn a_frame_is_for_the_first_refresh_that_is_neither_past_nor_taken() {
    let estimator = after(50, |_| 0.0);
    assert_eq!([480.0, 502.7, 502.8].map(|now| upcoming(&estimator, now)), [503.0, 503.0, 513.0]);
}

#[test]
fn missed_refreshes_are_counted_and_a_second_without_frames_starts_afresh() {
    for (gap, missed, is_kept) in [(1, 0, true), (3, 2, true), (100, 99, true), (101, 0, false)] {
        let mut estimator = after(50, |_| 0.0);
        assert_eq!(estimator.add(refresh(49 + gap)), missed);
        assert_eq!(estimator.period_ms().is_some(), is_kept, "{gap}");
    }
}

#[test]
fn the_refreshes_are_given_up_at_the_13th_miss_in_40_frames() {
    for (every, is_kept) in [(4, true), (3, false)] {
        let (mut estimator, mut number) = (after(50, |_| 0.0), 49);
        let kept = (1..=120).take_while(|frame| {
            number += if frame % every == 0 { 2 } else { 1 };
            estimator.add(refresh(number));
            estimator.period_ms().is_some()
        });
        assert_eq!(kept.count(), if is_kept { 120 } else { 13 * 3 - 1 });
    }
}

#[test]
fn a_frame_that_is_half_a_period_late_counts_as_a_miss() {
    for (late, is_found) in [(4.9, true), (5.1, false)] {
        let estimator = after(40, |number| if number % 3 == 0 { late } else { 0.0 });
        assert!(estimator.is_periodic());
        assert_eq!(estimator.period_ms().is_some(), is_found, "{late}");
    }
}

#[test]
fn a_frame_that_did_not_wait_for_its_refresh_moves_none_and_the_13th_gives_them_up() {
    let mut estimator = after(100, |_| 0.0);
    let kept = (0..20).take_while(|_| {
        estimator.add(refresh(100) - 1.3);
        estimator.upcoming(0.0).is_some_and(|it| it.time_ms == refresh(100))
    });
    assert_eq!(kept.count(), 12);

    let mut estimator = after(100, |_| 0.0);
    estimator.add(refresh(100) - 1.2);
    assert!(upcoming(&estimator, 0.0) > refresh(100) + 5.0, "a nearer frame takes its refresh");
}

#[test]
fn lateness_that_adds_up_is_no_refresh_unless_it_is_tiny() {
    let is_found = |period: f64, wander: f64| {
        let mut estimator = RefreshEstimator::new();
        for number in (0..40).map(f64::from) {
            // One whole wave, whose RMS is `wander`.
            let wave = (std::f64::consts::TAU * (number + 0.5) / 40.0).cos();
            estimator.add(period * (number + 1.0) + wander * 2.0_f64.sqrt() * wave);
        }
        estimator.is_periodic()
    };
    for (period, limit) in [(10.0, 0.1), (2.0, 0.02)] {
        assert!(is_found(period, 0.95 * limit) && !is_found(period, 1.05 * limit), "{limit}");
    }
}

#[test]
fn refreshes_are_kept_on_weaker_evidence_than_they_are_found_on() {
    // Lateness that changes every third frame has a Durbin-Watson statistic of 4 / 3.
    let in_threes = |number: u32| f64::from(number / 3 % 2);
    assert!(!after(300, in_threes).is_periodic());
    let found_first =
        |number: u32| if number < 60 { f64::from(number % 2) } else { in_threes(number) };
    assert!(after(300, found_first).period_ms().is_some());
    let in_fives = |number: u32| f64::from(if number < 60 { number } else { number / 5 } % 2);
    assert!(after(300, in_fives).period_ms().is_none());
}

#[test]
fn the_line_is_fitted_to_the_latest_128_frames() {
    let is_exact = |count| {
        let estimator = after(count, |number| if number == 0 { 0.5 } else { 0.0 });
        (estimator.period_ms().unwrap() - 10.0).abs() < 1e-9
    };
    assert_eq!([128, 129].map(is_exact), [false, true]);
}

#[test]
fn frames_that_all_come_at_once_are_no_refresh() {
    assert!(!after(50, |number| -refresh(number)).is_periodic());
}

#[test]
fn the_recent_interval_includes_missed_refreshes() {
    assert_eq!(after(39, |_| 0.0).recent_interval_ms(), None);
    let mut estimator = after(50, |_| 0.0);
    estimator.add(refresh(53));
    // The latest 39 intervals span 42 refreshes.
    assert_near(estimator.recent_interval_ms().unwrap(), 10.0 * 42.0 / 39.0);
}

#[test]
fn a_late_start_lets_one_refresh_go_by_only_if_the_rate_has_clearly_risen() {
    let source = Source::WakeUps(after(50, |_| 0.0));
    let mut late_start = LateStart::new();
    late_start.set_margin(Some(Margin::new(10.0, false, 0.0)));
    let usual = late_start.start_ms(&source, refresh(49)).unwrap();
    for (interval_before, delay) in [(5.0, 0.0), (11.2, 0.0), (11.3, 10.0)] {
        late_start.note_lost_refreshes(interval_before);
        assert_near(late_start.start_ms(&source, refresh(49)).unwrap(), usual + delay);
    }
}
