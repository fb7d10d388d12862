//! Finding the refreshes in a compositor's reports.

use super::*;
use crate::pacing::reports::Reports;

const FIRST_REPORT_MS: f64 = 3.0;

fn report_at(time_ms: f64) -> Report {
    Report { time_ms, monitor_period_ms: None }
}

/// Reports that come these intervals apart, after a first one.
fn reported(intervals: impl IntoIterator<Item = f64>) -> Reports {
    let (mut reports, mut time) = (Reports::new(), FIRST_REPORT_MS);
    for interval in [0.0].into_iter().chain(intervals) {
        time += interval;
        reports.add(report_at(time));
    }
    reports
}

/// A pacer with a late start, whose first `count` frames were each shown at the next refresh of a
/// 50 Hz monitor. The reports give `refresh` as its period.
fn pacer_after(count: u32, refresh: Duration) -> Pacer {
    let mut pacer = Pacer::new(Pace::LowLatency(period(50)));
    (1..=count).for_each(|number| show(&mut pacer, period(50) * number, refresh));
    pacer
}

/// Runs one frame that takes no time.
fn show(pacer: &mut Pacer, at: Duration, refresh: Duration) {
    let start = pacer.next_start().max(at.saturating_sub(period(50)));
    pacer.begin(start);
    pacer.drawn(start);
    pacer.presented(start);
    pacer.displayed_with_refresh(0, at, refresh);
}

#[test]
fn a_compositors_refreshes_are_counted_on_from_its_latest_report() {
    assert!(reported([10.0; 39]).upcoming(0, 0.0).is_none());
    // The last frame was 4 ms late, and has moved the refreshes.
    let reports = reported([10.0; 39].into_iter().chain([14.0]));
    let cases = [(0, 405.0), (0, 416.9), (0, 417.0), (2, 410.0), (2, 440.0)];
    let refreshes = cases.map(|(in_flight, now)| reports.upcoming(in_flight, now).unwrap().time_ms);
    assert_eq!(refreshes, [417.0, 417.0, 427.0, 437.0, 447.0]);
}

#[test]
fn a_compositors_period_is_the_mean_of_28_or_more_intervals_near_the_median() {
    for (others, other, period) in
        [(12, 30.0, Some(10.0)), (13, 11.5, None), (10, 11.0, Some(10.25))]
    {
        let intervals = (0..100).map(|index| if index < 100 - others { 10.0 } else { other });
        assert_eq!(reported(intervals).period_ms(), period, "{others} of {other}");
    }
}

#[test]
fn a_compositors_missed_refreshes_are_counted_until_a_gap_of_a_second() {
    for (gap, missed, is_kept) in
        [(2.0, 0, true), (14.0, 0, true), (16.0, 1, true), (1000.0, 99, true), (1001.0, 0, false)]
    {
        let mut reports = reported([10.0; 50]);
        assert_eq!(reports.add(report_at(FIRST_REPORT_MS + 500.0 + gap)), missed);
        assert_eq!(reports.period_ms().is_some(), is_kept);
    }
}

#[test]
fn a_missed_refresh_is_counted_even_if_the_compositor_counts_only_frames() {
    let mut pacer = pacer_after(100, period(50));
    show(&mut pacer, period(50) * 102, period(50));
    assert_eq!((pacer.stats().missed_refreshes, pacer.stats().margin), (1, None));
}

#[test]
fn a_report_of_another_rate_ends_the_late_start_at_once() {
    for (hertz, is_kept) in [(50, true), (100, false), (30, false)] {
        let mut pacer = pacer_after(100, period(50));
        show(&mut pacer, period(50) * 101, period(hertz));
        let Stats { refresh_period, margin, .. } = pacer.stats();
        assert_eq!([refresh_period, margin].map(|it| it.is_some()), [is_kept; 2], "{hertz} Hz");
    }
}

#[test]
fn a_frame_starts_early_as_a_probe_only_if_the_reports_lack_the_monitors_period() {
    for (refresh, probes) in [(Duration::ZERO, 2), (period(50), 0)] {
        let mut pacer = pacer_after(100, refresh);
        let starts_early = |number: &u32| {
            let start = pacer.next_start();
            show(&mut pacer, period(50) * *number, refresh);
            start < period(50) * (number - 1)
        };
        assert_eq!((101..500).filter(starts_early).count(), probes);
    }
}
