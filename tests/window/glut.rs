//! Our loops beside the article's, on real freeglut's own clock readings.

use crate::support::{Desktop, Log, Row, peer};
use std::time::Duration;
use tickpong::loops::{Host, article, port};

/// One recorded frame. The clock gives its readings in turn, and then stays at the last.
struct Replayed {
    readings: Vec<u64>,
    /// Read by the number of ticks so far, for a loop that reads its clock more often.
    by_tick: bool,
    reads: usize,
    ticks: usize,
    alpha: f32,
}

impl Replayed {
    fn new(readings: &str, by_tick: bool) -> Self {
        let readings = readings.split(' ').map(|it| it.parse().unwrap()).collect();
        Self { readings, by_tick, reads: 0, ticks: 0, alpha: f32::NAN }
    }
}

impl Host for Replayed {
    fn elapsed(&mut self) -> Duration {
        let index = if self.by_tick { self.ticks } else { self.reads };
        self.reads += 1;
        Duration::from_millis(self.readings[index.min(self.readings.len() - 1)])
    }

    fn update(&mut self) {
        self.ticks += 1;
    }

    fn draw(&mut self, interpolation: f32) {
        self.alpha = interpolation;
    }
}

/// Checks both loops, and says whether any frame owed more than 250 ms, where the port departs.
fn loops_match(rows: &[Row], column: &str) -> bool {
    assert!(rows.len() > 5);
    let (mut article_next, mut port_next, mut departed) = (0, 0, false);
    for row in rows {
        let (mut printed, mut ported) =
            (Replayed::new(row.text(column), false), Replayed::new(row.text(column), true));
        departed |= printed.readings[0] as i64 - article_next > 250;
        article::game_loop(&mut article_next, &mut printed);
        port::game_loop(&mut port_next, &mut ported);

        assert_eq!(printed.ticks as f64, row.number("ticks"), "{row:?}");
        assert!((f64::from(printed.alpha) - row.number("alpha")).abs() < 1e-3, "{row:?}");
        assert!(departed || ported.ticks == printed.ticks, "{row:?}");
    }
    departed
}

#[test]
fn the_loops_match_freeglut_running_steady_slow_and_stalled() {
    let desktop = Desktop::start();
    for (seconds_delay_stall, must_fall_behind) in
        [("1 0 0", false), ("2 125 0", true), ("2 10 1000", true)]
    {
        let path = desktop.home.path().join("glut.csv");
        let mut glut = desktop.command(&peer("glut_loop"));
        glut.args(["320", "240"]).args(seconds_delay_stall.split(' '));
        assert!(glut.stdout(std::fs::File::create(&path).unwrap()).status().unwrap().success());
        assert!(loops_match(Log::new(path).rows(), "readings") || !must_fall_behind);
    }
}

#[test]
fn the_loops_match_the_recorded_traces() {
    for (name, falls_behind) in
        [("60hz", false), ("144hz", false), ("8hz", true), ("60hz-stall", true)]
    {
        let mut trace = Log::new(format!("tests/data/glut/{name}.csv").into());
        assert_eq!(loops_match(trace.rows(), "now_ms"), falls_behind, "{name}");
    }
}
