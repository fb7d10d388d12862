//! Our loops beside the article's and the repaired one in C, on real freeglut's own clock readings.

use crate::support::blocks;
use crate::support::{Desktop, Log, Process, Row, frame_clock, peer, prints, wait_for, wait_until};
use std::fs;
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

/// A C program, built and run with the README's own commands.
struct Program<'a> {
    desktop: &'a Desktop,
    process: Process,
    log: Log,
}

impl<'a> Program<'a> {
    /// With `frame_ms`, it runs on a virtual clock, so that a busy machine cannot change a verdict.
    fn start(desktop: &'a Desktop, source: &str, frame_ms: Option<f64>) -> Self {
        let home = desktop.home.path();
        let script =
            blocks("docs/loop.md", "sh").into_iter().find(|it| it.starts_with("cc ")).unwrap();
        let (build, run) = script.trim_end().split_once('\n').unwrap();
        assert!(repaired_loop().contains(build), "the C file gives another command");
        fs::write(home.join("repaired_loop.c"), source).unwrap();
        prints(desktop.command("sh").args(["-c", build]));

        let mut command = desktop.command("sh");
        command.envs(frame_ms.into_iter().flat_map(frame_clock));
        let process = Process::spawn(command.args(["-c", &format!("exec {run}")]));
        Self { desktop, process, log: Log::new(home.join("log.csv")) }
    }

    /// Waits until the log has grown by this much time and this many rows.
    fn runs_for(&mut self, millis: f64, rows: usize) {
        let end_ms = self.log.rows().last().map_or(0.0, |row| row.number("now_ms")) + millis;
        self.log.next("time to pass", |row| row.number("now_ms") > end_ms);
        for _ in 0..rows {
            self.log.next("a row", |_| true);
        }
    }

    fn press(&self, key: &str) {
        wait_for("the focus", || self.desktop.try_tool("xdotool getactivewindow"));
        self.desktop.xdotool(&format!("key {key}"));
    }

    /// Ends the program, and gives what `compare` says of its log.
    fn verdict(&mut self) -> String {
        self.process.signal("TERM");
        self.process.wait();
        prints(&mut self.desktop.tickpong("compare log.csv"))
    }

    fn assert_ticks_as_the_port_does(&mut self) {
        let mut next_tick = 0;
        for row in self.log.rows() {
            let mut ported = Replayed::new(row.text("now_ms"), false);
            port::game_loop(&mut next_tick, &mut ported);
            assert_eq!(ported.ticks as f64, row.number("ticks"), "{row:?}");
            assert!((0.0..=1.0).contains(&row.number("alpha")), "{row:?}");
            // The port's extra millisecond is a twentieth of a tick.
            assert!((f64::from(ported.alpha) - row.number("alpha")).abs() < 0.051, "{row:?}");
        }
    }
}

fn repaired_loop() -> String {
    fs::read_to_string("docs/repaired_loop.c").unwrap()
}

#[test]
fn the_repaired_loop_in_c_ticks_as_the_port_does_steady_and_stalled_and_is_called_right() {
    let desktop = Desktop::start();
    let mut program = Program::start(&desktop, &repaired_loop(), Some(7.3));
    program.runs_for(1500.0, 100);
    program.press("s");
    wait_until("the stall", || {
        let mut frames = program.log.rows().windows(2);
        frames.any(|pair| pair[1].number("now_ms") - pair[0].number("now_ms") > 1000.0)
    });
    program.runs_for(1000.0, 100);
    let said = program.verdict();
    assert!(
        said.contains("Your loop is right") && said.contains("recovers from a stall"),
        "{said}"
    );
    program.assert_ticks_as_the_port_does();
}

#[test]
fn the_c_program_sleeps_between_frames_however_fast_the_machine_is() {
    let desktop = Desktop::start();
    let mut program = Program::start(&desktop, &repaired_loop(), None);
    program.runs_for(0.0, 100);
    let times_ms: Vec<f64> = program.log.rows().iter().map(|row| row.number("now_ms")).collect();
    let mean_frame_ms = (times_ms[times_ms.len() - 1] - times_ms[0]) / times_ms.len() as f64;
    assert!(mean_frame_ms > 3.5, "{mean_frame_ms}");
}

#[test]
fn the_repaired_loop_in_c_ticks_as_the_port_does_when_it_cannot_keep_up() {
    let desktop = Desktop::start();
    let mut program = Program::start(&desktop, &repaired_loop(), Some(125.0));
    program.runs_for(2000.0, 20);
    let said = program.verdict();
    assert!(said.contains("Your loop cannot keep up"), "{said}");
    program.assert_ticks_as_the_port_does();
    assert!(program.log.rows()[2..].iter().all(|row| row.text("ticks") == "5"));
}

#[test]
fn space_gives_the_c_program_the_printed_formula_and_escape_ends_it() {
    let desktop = Desktop::start();
    let mut program = Program::start(&desktop, &repaired_loop(), None);
    program.runs_for(0.0, 1);
    program.press("space");
    program.log.next("the slip", |row| row.number("alpha") < -1.0);
    program.press("Escape");
    assert!(program.process.wait().success());
}

#[test]
fn the_readmes_loop_can_be_pasted_into_a_glut_program_and_its_slip_is_found() {
    let [formulas, listing, logging] = blocks("README.md", "c").try_into().unwrap();
    let [printed, repaired] = [0, 1].map(|line| formulas.lines().nth(line).unwrap());
    let (include, logging) = logging.split_at(logging.find("puts").unwrap());
    let (heading, every_frame) = logging.split_once('\n').unwrap();
    for (formula, verdict) in [
        ("", "Your loop is right"),
        (repaired, "Your loop is right"),
        (printed, "divides by 5 ms where a tick lasts 20."),
    ] {
        let listing = listing.replace("    draw(", &format!("{formula}\n{every_frame}draw("));
        let source = format!(
            "{include}
            #include <GL/glut.h>
            static void update(void) {{}}
            static void draw(float interpolation) {{ glutSwapBuffers(); }}
            {listing}
            int main(int argc, char **argv) {{
                {heading}
                glutInit(&argc, argv);
                glutInitDisplayMode(GLUT_DOUBLE);
                glutCreateWindow(\"pasted\");
                glutDisplayFunc(game_loop);
                glutIdleFunc(game_loop);
                glutMainLoop();
            }}"
        );
        let desktop = Desktop::start();
        let mut program = Program::start(&desktop, &source, Some(7.3));
        program.runs_for(2000.0, 100);
        let said = program.verdict();
        assert!(said.contains(verdict), "{said}");
    }
}
