//! The time and the memory that `compare` takes, which should grow with the frames alone.

use crate::figures::target;
use crate::support::Desktop;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::iter::repeat_n;

/// A file's heading, and its row for each frame at 60 a second.
type Format = (&'static str, fn(u64) -> String);
const FORMATS: [Format; 2] = [
    ("Application,ProcessID,MsBetweenPresents,MsUntilDisplayed", |_| "game,7,16.667,9".into()),
    ("now_ms,ticks,alpha", |frame| {
        let (now_ms, last_ms) = (frame * 50 / 3, (frame - 1) * 50 / 3);
        format!("{now_ms},{},{}", now_ms / 20 - last_ms / 20, (now_ms % 20) as f64 / 20.0)
    }),
];

pub fn a_million_frames_and_ten(desktop: &Desktop) {
    for (heading, row) in FORMATS {
        println!("compare, on {heading}");
        let [one, ten] = [1_000_000, 10_000_000].map(|frames| {
            let figures = seconds_and_kilobytes(desktop, heading, (1..=frames).map(row));
            println!("  {frames:8} frames: {:.1} s, {:.0} MB", figures[0], figures[1] / 1024.0);
            figures
        });
        target("ten times the frames: times as long", ten[0] / one[0], 12.0);
        target("ten times the frames: times the memory", ten[1] / one[1], 12.0);
    }

    println!("compare, on a short log with other lines of 64 KB");
    let (heading, row) = FORMATS[1];
    let [few, many] = [300, 3000].map(|count| {
        let lines = (1..=300).map(row).chain(repeat_n("ab, ".repeat(16_000), count));
        let figures = seconds_and_kilobytes(desktop, heading, lines);
        println!("  {count:8} lines: {:.1} s, {:.0} MB", figures[0], figures[1] / 1024.0);
        figures
    });
    target("ten times the other lines: times the memory", many[1] / few[1], 1.2);
}

fn seconds_and_kilobytes(
    desktop: &Desktop,
    heading: &str,
    lines: impl Iterator<Item = String>,
) -> Vec<f64> {
    let mut file = BufWriter::new(File::create(desktop.home.path().join("big")).unwrap());
    writeln!(file, "{heading}").unwrap();
    lines.for_each(|line| writeln!(file, "{line}").unwrap());
    drop(file);

    let mut timed = desktop.command("time");
    timed.args(["--format=%e %M", env!("CARGO_BIN_EXE_tickpong"), "compare", "big"]);
    let said = String::from_utf8(timed.output().unwrap().stderr).unwrap();
    said.split_whitespace().map(|it| it.parse().unwrap()).collect()
}
