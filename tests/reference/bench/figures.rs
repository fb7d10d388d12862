//! Readings of a running process, and the statistics and verdicts made of them.

pub use crate::support::monitor::mean;
use crate::support::{Process, Row};
use std::fs;
use std::time::{Duration, Instant};

/// Percent of one core over the next `seconds`, all threads together.
pub fn cpu(process: &Process, seconds: u64) -> f64 {
    // User and system time, in hundredths of a second.
    let used = || -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap();
        let fields = stat.rsplit(") ").next().unwrap().split(' ');
        fields.skip(11).take(2).map(|field| field.parse::<f64>().unwrap()).sum()
    };
    let (before, start) = (used(), Instant::now());
    std::thread::sleep(Duration::from_secs(seconds));
    (used() - before) / start.elapsed().as_secs_f64()
}

/// The most memory that has been resident, in MB.
pub fn peak_memory(process: &Process) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", process.0.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}

/// The frames after the first second, in which every program is still settling.
pub fn settled(rows: &[Row]) -> &[Row] {
    &rows[rows.partition_point(|row| row.number("now_ms") < 1000.0)..]
}

pub fn intervals(rows: &[Row]) -> Vec<f64> {
    rows.windows(2).map(|pair| pair[1].number("now_ms") - pair[0].number("now_ms")).collect()
}

pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

/// Prints a figure beside the most that it should be.
pub fn target(what: &str, value: f64, limit: f64) {
    let verdict = if value <= limit { "met" } else { "MISSED" };
    println!("  {what:46} {value:8.2}   at most {limit:<6.2} {verdict}");
}
