//! `tickpong compare`: a table of how each loop copes with the same frames.

use crate::game::clock::{from_millis, jittered};
use crate::game::timing::{Between, DryRun, Loop, Stats, TickSettings, Timing};
use anyhow::Result;
use std::io::Write;
use std::time::Duration;

/// Each loop's name in the table, the words that lead up to its verdict, and its timing.
pub const COMPARED: [(&str, &str, Timing); 5] = [
    ("article", "The article's loop", Timing::of(Loop::Article)),
    ("no interpolation", "Without interpolation it", Timing::of(Loop::Port).with(Between::Hold)),
    ("port", "The port", Timing::of(Loop::Port)),
    ("accumulator", "The accumulator", Timing::of(Loop::Accumulator)),
    ("naive", "The naive loop", Timing::of(Loop::Naive)),
];
const HEADING: [&str; 7] =
    ["frames", "loop", "error (ms)", "backwards", "most ticks", "fast-forward", "speed"];
/// These are aligned to the left, and the columns of numbers to the right.
const COLUMNS_OF_WORDS: [&str; 3] = ["frames", "loop", "fast-forward"];
const KEY: &str = "
error         RMS of (game time the picture advanced - time that passed), after 100 ms
backwards     frames that show an earlier game time than the frame before
most ticks    in any one frame
fast-forward  how fast the game ran to pay off a backlog, and for how long
speed         game time as a share of the time that passed
The error is against the loop's own clock: a monitor can only add to it.
In a stall no picture can follow the clock, so the stall itself is most of the error.";
type Row = [String; HEADING.len()];

/// Every compared loop, run over the same frames.
pub struct Comparison([(DryRun, Stats); COMPARED.len()]);

impl Comparison {
    pub fn new(tick_settings: TickSettings) -> Self {
        let timings = COMPARED.map(|(.., timing)| Timing { tick_settings, ..timing });
        Self(timings.map(|timing| (DryRun::new(timing), Stats::new(timing.step()))))
    }

    fn over(mut self, times: impl IntoIterator<Item = Duration>) -> Self {
        for now in times {
            self.frame(now);
        }
        self
    }

    /// Runs each loop once, and returns their errors in milliseconds.
    pub fn frame(&mut self, now: Duration) -> [f64; COMPARED.len()] {
        self.0.each_mut().map(|(dry_run, stats)| {
            let frame = dry_run.frame(now);
            stats.add(&frame);
            frame.error()
        })
    }

    /// Restarts the loops, and keeps their figures.
    pub fn restart(&mut self) {
        for (dry_run, _) in &mut self.0 {
            *dry_run = DryRun::new(dry_run.timing);
        }
    }

    pub fn rows(&self, frames: &str) -> Vec<Row> {
        let named = COMPARED.iter().zip(&self.0);
        named.map(|((name, ..), (_, stats))| row(frames, name, stats)).collect()
    }

    pub fn stats(&self) -> impl Iterator<Item = &Stats> {
        self.0.iter().map(|(_, stats)| stats)
    }
}

fn row(frames: &str, name: &str, stats: &Stats) -> Row {
    let fast_forward = match stats.fast_forward() {
        None => "none".into(),
        Some((speed, _)) if speed.is_infinite() => "at once".into(),
        Some((speed, seconds)) if seconds < 1.0 => format!("{speed:.1}x for {seconds:.3} s"),
        Some((speed, seconds)) => format!("{speed:.1}x for {seconds:.1} s"),
    };
    [
        frames.to_string(),
        name.to_string(),
        stats.motion_error().map_or("-".into(), |error| format!("{error:.2}")),
        format!("{:.0}%", stats.backwards()),
        stats.max_ticks.to_string(),
        fast_forward,
        format!("{:.0}%", stats.speed()),
    ]
}

/// Ten seconds of frames, the first at `start` milliseconds.
fn steady(fps: u32, start: f64) -> impl Iterator<Item = Duration> {
    (0..=10 * fps).map(move |i| from_millis(start + f64::from(i) * 1000.0 / f64::from(fps)))
}

/// Ten seconds of uneven frames, at about 60 a second.
fn jitter() -> impl Iterator<Item = Duration> {
    let mut rng = fastrand::Rng::with_seed(1);
    let next = move |now: &Duration| Some(*now + jittered(Duration::from_secs(1) / 60, &mut rng));
    std::iter::successors(Some(Duration::ZERO), next).take(601)
}

/// Ten seconds of frames on each side of a stall of ten seconds.
fn stall() -> impl Iterator<Item = Duration> {
    steady(60, 0.0).chain(steady(60, 20_000.0))
}

/// Five seconds, with one frame of 200 ms in the middle.
fn hitch() -> impl Iterator<Item = Duration> {
    steady(60, 0.0).take(151).chain(steady(60, 2700.0).take(139))
}

pub fn write_built_in(out: impl Write, tick_settings: TickSettings) -> Result<()> {
    let comparison = || Comparison::new(tick_settings);
    let at_steady_rate = |fps: u32| comparison().over(steady(fps, 0.0)).rows(&format!("{fps} fps"));
    let mut groups: Vec<Vec<Row>> = [30, 60, 144, 240].map(at_steady_rate).into();
    groups.push(comparison().over(jitter()).rows("jitter"));
    groups.push(comparison().over(stall()).rows("10 s stall"));
    groups.push(comparison().over(hitch()).rows("hitch"));
    write_table(out, &groups)
}

pub fn write_table(mut out: impl Write, groups: &[Vec<Row>]) -> Result<()> {
    let heading = HEADING.map(String::from);
    let all_rows = || groups.iter().flatten().chain([&heading]);
    let width = |column: usize| all_rows().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: [usize; HEADING.len()] = std::array::from_fn(width);
    let line = |row: &Row| {
        let padded = |column: usize| {
            let (cell, width) = (&row[column], widths[column]);
            if COLUMNS_OF_WORDS.contains(&HEADING[column]) {
                format!("{cell:width$}")
            } else {
                format!("{cell:>width$}")
            }
        };
        (0..HEADING.len()).map(padded).collect::<Vec<_>>().join("  ") + "\n"
    };
    let blocks: Vec<String> = groups.iter().map(|rows| rows.iter().map(line).collect()).collect();
    Ok(writeln!(out, "{}{}{KEY}", line(&heading), blocks.join("\n"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comparison(times: impl IntoIterator<Item = Duration>) -> Comparison {
        Comparison::new(TickSettings::AS_PRINTED).over(times)
    }

    fn errors(comparison: &Comparison) -> [f64; 4] {
        [0, 1, 2, 3]
            .map(|lane| (comparison.0[lane].1.motion_error().unwrap() * 10.0).round() / 10.0)
    }

    #[test]
    fn the_figures_match_an_independent_model() {
        let at_60 = errors(&comparison(steady(60, 0.0)));
        assert!((21.0..=23.1).contains(&at_60[0]));
        assert_eq!(at_60[1..], [7.5, 0.0, 0.0]);

        let at_144 = comparison(steady(144, 0.0));
        // The article's error depends on the phase, since its clock is in whole milliseconds.
        assert_eq!(errors(&at_144), [28.6, 9.5, 0.0, 0.0]);
        assert_eq!(errors(&comparison(steady(144, 0.1))), [28.5, 9.5, 0.0, 0.0]);
        assert_eq!(
            at_144.0.map(|(_, stats)| stats.backwards().round()),
            [35.0, 0.0, 0.0, 0.0, 0.0]
        );
    }

    #[test]
    fn only_the_article_fast_forwards_after_a_stall() {
        let rows = comparison(stall()).rows("");
        let recovery: Vec<_> = rows.iter().map(|row| (&*row[4], &*row[5])).collect();
        assert_eq!(
            recovery,
            [("5", "6.0x for 2.0 s"), ("5", "none"), ("5", "none"), ("50", "none"), ("1", "none")]
        );
    }

    #[test]
    fn the_port_is_exact_and_never_goes_backwards_at_any_rate() {
        let rates = (30..=1000).map(|fps| comparison(steady(fps, 0.0).take(2 * fps as usize)));
        for Comparison([_, _, (_, port), ..]) in rates.chain([comparison(jitter())]) {
            assert!(port.motion_error().unwrap() <= 0.001 && port.backwards() == 0.0);
        }
    }

    #[test]
    fn the_port_is_even_at_every_tick_rate_that_its_cap_keeps_up_with() {
        for tick_rate in (1..=1000).step_by(7).chain([20, 100, 1000]) {
            for (fps, max_ticks) in [(2, 1000), (3, 5), (60, 1), (60, 5), (144, 5), (250, 5)] {
                let tick_settings = TickSettings { tick_rate, max_ticks };
                let keeps_up =
                    f64::from(fps) * (max_ticks * tick_settings.tick_ms()) as f64 >= 1000.0;
                let Comparison([_, _, (_, port), ..]) =
                    Comparison::new(tick_settings).over(steady(fps, 0.0));
                let is_even = port.motion_error().unwrap() <= 0.05;
                assert!(
                    is_even == keeps_up && port.backwards() == 0.0,
                    "{tick_settings:?} at {fps}"
                );
            }
        }
    }

    #[test]
    fn the_speed_is_that_of_the_ticks_however_far_the_articles_picture_runs_away() {
        let rows = comparison(steady(5, 0.0)).rows("");
        assert_eq!(
            rows.iter().map(|row| &*row[6]).collect::<Vec<_>>(),
            ["50%", "50%", "50%", "100%", "10%"]
        );
    }

    #[test]
    fn a_backlog_that_is_repaid_quickly_gets_a_true_figure() {
        assert_eq!(comparison(hitch()).rows("")[2][5], "6.0x for 0.017 s");
        assert_eq!(comparison([0.0, 200.0, 200.0].map(from_millis)).rows("")[2][5], "at once");
    }
}
