//! `tickpong compare`: a table of how each loop copes with the same frames.

use super::{CONTENDERS, DryRun, FrameTimes, Stats, jittered};
use crate::clock::{from_millis, to_millis};
use crate::loops::port::MAX_BACKLOG_MS;
use anyhow::Result;
use std::io::Write;
use std::time::Duration;

const HEADING: [&str; 6] =
    ["frames", "loop", "error (ms)", "backwards", "most ticks", "fast-forward"];
const KEY: &str = "
error         RMS of (game time the picture advanced - time that passed), after 100 ms
backwards     frames that show an earlier game time than the frame before
most ticks    in any one frame
fast-forward  how fast the game ran to pay off a backlog, and for how long
In a stall no picture can follow the clock, so the stall itself is most of the error.";
const TOO_SHORT: &str = "Too few frames after the first 100 ms to judge motion. \
                         Give milliseconds since the start, not seconds or durations.";

/// The four lanes, fed the same frames.
struct Race([(DryRun, Stats); 4]);

impl Race {
    fn over(times: impl IntoIterator<Item = Duration>) -> Self {
        let lanes = CONTENDERS.map(|(_, it)| (DryRun::new(it), Stats::new(it.step())));
        let mut race = Self(lanes);
        times.into_iter().for_each(|now| race.frame(now));
        race
    }

    fn frame(&mut self, now: Duration) {
        for (dry_run, stats) in &mut self.0 {
            stats.add(&dry_run.frame(now));
        }
    }

    fn rows(&self, frames: &str) -> Vec<[String; 6]> {
        let row = |((name, _), (_, stats)): (&(&str, _), &(_, Stats))| {
            let fast_forward = |(speed, seconds)| format!("{speed:.1}x for {seconds:.1} s");
            [
                frames.to_string(),
                name.to_string(),
                stats.motion_error().map_or("-".into(), |error| format!("{error:.2}")),
                format!("{:.0}%", stats.backwards()),
                stats.most_ticks.to_string(),
                stats.fast_forward().map_or("none".into(), fast_forward),
            ]
        };
        CONTENDERS.iter().zip(&self.0).map(row).collect()
    }
}

/// Ten seconds of frames, from `start` milliseconds.
fn steady(fps: u32, start: f64) -> impl Iterator<Item = Duration> {
    (0..=10 * fps).map(move |i| from_millis(start + f64::from(i) * 1000.0 / f64::from(fps)))
}

fn jitter() -> impl Iterator<Item = Duration> {
    let mut rng = fastrand::Rng::with_seed(1);
    let next = move |now: &Duration| Some(*now + jittered(Duration::from_secs(1) / 60, &mut rng));
    std::iter::successors(Some(Duration::ZERO), next).take(601)
}

fn stall() -> impl Iterator<Item = Duration> {
    steady(60, 0.0).chain(steady(60, 20_000.0))
}

/// Compares over the user's frame times, or else over the built-in ones.
pub fn write(mut out: impl Write, times: Option<FrameTimes>) -> Result<()> {
    let mut groups: Vec<Vec<[String; 6]>> = Vec::new();
    if let Some(mut times) = times {
        let (mut race, mut first) = (Race::over([]), None);
        while let Some(now) = times.next_time()? {
            first.get_or_insert(now);
            race.frame(now);
        }
        if race.0[0].1.motion_error().is_none() {
            writeln!(out, "{TOO_SHORT}\n")?;
        } else if let Some(late) =
            first.map(to_millis).filter(|first| *first > MAX_BACKLOG_MS as f64)
        {
            writeln!(
                out,
                "The first frame is at {late} ms. Time starts at 0, so that is a stall.\n"
            )?;
        }
        groups.push(race.rows("yours"));
    } else {
        for fps in [30, 60, 144, 240] {
            groups.push(Race::over(steady(fps, 0.0)).rows(&format!("{fps} fps")));
        }
        groups.push(Race::over(jitter()).rows("jitter"));
        groups.push(Race::over(stall()).rows("10 s stall"));
    }
    write_table(out, &groups)
}

fn write_table(mut out: impl Write, groups: &[Vec<[String; 6]>]) -> Result<()> {
    let heading = [HEADING.map(String::from)];
    let width = |column: usize| {
        groups.iter().flatten().chain(&heading).map(|row| row[column].len()).max().unwrap_or(0)
    };
    let [w0, w1, w2, w3, w4] = [0, 1, 2, 3, 4].map(width);
    for (index, group) in groups.iter().enumerate() {
        let above: &[[String; 6]] = if index == 0 { &heading } else { &[] };
        if above.is_empty() {
            writeln!(out)?;
        }
        for [frames, name, error, backwards, ticks, fast] in above.iter().chain(group) {
            writeln!(
                out,
                "{frames:w0$}  {name:w1$}  {error:>w2$}  {backwards:>w3$}  {ticks:>w4$}  {fast}"
            )?;
        }
    }
    Ok(writeln!(out, "{KEY}")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(race: &Race) -> [f64; 4] {
        race.0.each_ref().map(|(_, stats)| (stats.motion_error().unwrap() * 10.0).round() / 10.0)
    }

    #[test]
    fn the_figures_match_an_independent_model() {
        let at_60 = errors(&Race::over(steady(60, 0.0)));
        assert!((21.0..=23.1).contains(&at_60[0]));
        assert_eq!(at_60[1..], [7.5, 0.0, 0.0]);

        let at_144 = Race::over(steady(144, 0.0));
        // The article's error depends on the phase, since its clock is in whole milliseconds.
        assert_eq!(errors(&at_144), [28.6, 9.5, 0.0, 0.0]);
        assert_eq!(errors(&Race::over(steady(144, 0.1))), [28.5, 9.5, 0.0, 0.0]);
        assert_eq!(at_144.0.map(|(_, stats)| stats.backwards().round()), [35.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn only_the_article_fast_forwards_after_a_stall() {
        let rows = Race::over(stall()).rows("");
        let recovery: Vec<_> = rows.iter().map(|row| (&*row[4], &*row[5])).collect();
        assert_eq!(
            recovery,
            [("5", "6.0x for 2.0 s"), ("5", "none"), ("5", "none"), ("50", "none")]
        );
    }

    #[test]
    fn the_port_is_exact_and_never_goes_backwards_at_any_rate() {
        let rates = (30..=1000).map(|fps| Race::over(steady(fps, 0.0).take(2 * fps as usize)));
        for Race([_, _, (_, port), _]) in rates.chain([Race::over(jitter())]) {
            assert!(port.motion_error().unwrap() <= 0.001 && port.backwards() == 0.0);
        }
    }
}
