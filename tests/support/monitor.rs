//! What a person would see of the real binary, on the monitor that `monitor.c` simulates.

use super::{Log, Row, peer, tickpong};
use fastrand::Rng;
use std::fs;
use std::ops::Range;
use std::process::Command;
use tempfile::TempDir;

const W: u32 = 26;
const S: u32 = 22;
/// In milliseconds: how long the GPU takes over a frame, and the least that it takes to answer.
const GPU: Range<f64> = 0.2..0.6;
const ROUND_TRIP: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub enum Lateness {
    Never,
    /// Every wait and every sleep ends 0 to 2 ms late.
    Usual,
    /// One time in 25 it is 3 to 5 ms instead.
    Spiky,
}

/// Where a driver waits for the screen, and how many frames it accepts before it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Driver(&'static str, u32);

pub const NVIDIA: Driver = Driver("finish", 3);
pub const WAYLAND: Driver = Driver("swap-start", 1);
pub const MESA: Driver = Driver("drawing", 2);
pub const WINDOWS: Driver = Driver("swap-end", 2);
pub const DRIVERS: [Driver; 4] = [NVIDIA, WAYLAND, MESA, WINDOWS];

/// One monitor for each driver. They report no rate, a stale one or a rounded one.
pub const MONITORS: [Monitor; 4] = [
    Monitor::new(50.0, 50, WINDOWS, Lateness::Spiky),
    Monitor::new(74.97, 74, NVIDIA, Lateness::Spiky),
    Monitor::new(120.0, 60, MESA, Lateness::Spiky),
    Monitor::new(165.0, 0, WAYLAND, Lateness::Spiky),
];

#[derive(Clone, Copy, Debug)]
pub struct Monitor {
    pub hertz: f64,
    /// The rate that it reports.
    pub says: u32,
    pub driver: Driver,
    /// Whether a frame appears as soon as it is ready, though a period after the last at least.
    pub is_variable: bool,
    pub lateness: Lateness,
    /// How long frames take the CPU to draw, in milliseconds, round and round.
    pub drawing: &'static [f64],
    /// In milliseconds: how late a sleep ends, and when vsync starts to work.
    pub overshoot: f64,
    pub vsync_from: f64,
}

pub struct Run {
    pub log: Vec<Row>,
    /// When each frame appeared, in milliseconds.
    pub shown: Vec<f64>,
    /// How much light each frame has in each column of pixels.
    pub columns: Vec<Vec<f64>>,
    folder: TempDir,
}

/// Unevenness is in milliseconds.
#[derive(Debug)]
pub struct Motion {
    pub in_positions: f64,
    pub in_pixels: f64,
    pub repeats: i64,
}

/// From a key to the screen, in milliseconds.
#[derive(Debug)]
pub struct Response {
    pub mean: f64,
    pub percentile_98: f64,
    /// Real ticks, and those that `predict` runs on a copy.
    pub ticks_a_second: f64,
}

impl Monitor {
    pub const fn new(hertz: f64, says: u32, driver: Driver, lateness: Lateness) -> Self {
        Self {
            hertz,
            says,
            driver,
            is_variable: false,
            lateness,
            drawing: &[0.5],
            overshoot: 0.06,
            vsync_from: 0.0,
        }
    }

    pub fn period(self) -> f64 {
        1000.0 / self.hertz
    }

    /// Runs the game, and reads its log. `watch` describes `keys`.
    pub fn play(self, arguments: &str, keys: &str, read_pixels: bool) -> Run {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("settings.toml"), "effects = false\n").unwrap();
        let seed = if arguments.starts_with("lesson") { "" } else { "--seed 3" };
        let game = tickpong(&format!("{seed} --mute --data-dir . --log log {arguments}"));
        let mut run = self.watch(game, folder, keys, read_pixels);
        run.log = Log::new(run.folder.path().join("log")).rows().to_vec();
        assert_eq!(run.log.len(), run.shown.len(), "the log has one row for each swap");
        run
    }

    /// Runs any SDL program in `folder`. `keys` has a line for each press and release: its time,
    /// its scancode, and 1 or 0. Scancode 0 closes the window.
    pub fn watch(self, mut game: Command, folder: TempDir, keys: &str, read_pixels: bool) -> Run {
        let path = |name: &str| folder.path().join(name);
        fs::write(path("keys"), keys).unwrap();
        let drawing: String = self.drawing.iter().map(|time| format!("{time}\n")).collect();
        fs::write(path("drawing"), drawing).unwrap();
        fs::write(path("lateness"), self.late_wake_ups()).unwrap();
        fs::write(path("gpu"), gpu_times()).unwrap();

        game.current_dir(&folder)
            .env("LD_PRELOAD", peer("monitor.so"))
            .env("SDL_VIDEODRIVER", "offscreen");
        game.envs([
            ("MONITOR_KEYS", "keys"),
            ("MONITOR_LATENESS", "lateness"),
            ("MONITOR_DRAWING", "drawing"),
            ("MONITOR_GPU", "gpu"),
            ("MONITOR_FRAMES", "frames"),
        ]);
        game.envs(read_pixels.then_some(("MONITOR_COLUMNS", "columns")));
        game.envs([
            ("MONITOR_HZ", self.hertz.to_string()),
            ("MONITOR_SAYS", self.says.to_string()),
            ("MONITOR_QUEUE", self.driver.1.to_string()),
            ("MONITOR_ROUND_TRIP", ROUND_TRIP.to_string()),
            ("MONITOR_VARIABLE", u8::from(self.is_variable).to_string()),
            ("MONITOR_OVERSHOOT", self.overshoot.to_string()),
            ("MONITOR_VSYNC_FROM", self.vsync_from.to_string()),
            ("MONITOR_WAITS_IN", self.driver.0.to_string()),
        ]);
        assert!(game.status().unwrap().success());

        let numbers = |name: &str| -> Vec<Vec<f64>> {
            let text = fs::read_to_string(path(name)).unwrap_or_default();
            text.lines()
                .map(|line| line.split(' ').map(|it| it.parse().unwrap()).collect())
                .collect()
        };
        let shown: Vec<f64> = numbers("frames").iter().map(|frame| frame[0]).collect();
        let columns = numbers("columns");
        Run { log: vec![], shown, columns, folder }
    }

    pub fn motion(self, flags: &str) -> Motion {
        let demo = format!("--start demo --level hard --seconds 9 --window 320x240 {flags}");
        let run = self.play(&demo, "", true);
        Motion {
            in_positions: run.unevenness(&run.column("ball_x")),
            in_pixels: run.unevenness(&run.ball_in_pixels()),
            repeats: self.repeats(&run),
        }
    }

    /// The same as `motion`'s `in_positions`, but quicker, since it reads no pixels.
    pub fn unevenness(self, flags: &str) -> f64 {
        let demo = format!("--start demo --level hard --seconds 9 --window 80x60 {flags}");
        let run = self.play(&demo, "", false);
        run.unevenness(&run.column("ball_x"))
    }

    /// The refreshes after the first second that showed no new frame.
    pub fn repeats(self, run: &Run) -> i64 {
        let settled = &run.shown[run.shown.partition_point(|at| *at < run.shown[0] + 1000.0)..];
        let refreshes = (settled[settled.len() - 1] - settled[0]) / self.period();
        refreshes.round() as i64 - (settled.len() as i64 - 1)
    }

    /// Until a frame is on screen with the paddle moved by a pixel of a 960x720 window.
    pub fn response(self, flags: &str) -> Response {
        let presses = self.presses(60);
        let run = self.play(
            &format!("--start versus --seconds 21 --window 80x60 {flags}"),
            &key_script(&presses),
            false,
        );
        let paddle = run.column("left_y");
        let delays: Vec<f64> =
            presses.iter().map(|at| run.delay(*at, &paddle, 1.0 / 3.0)).collect();
        let predicted = if flags.contains("predict") { run.log.len() as f64 } else { 0.0 };
        let ticks_a_second = (run.column("ticks").iter().sum::<f64>() + predicted) / 21.0;
        Response { ticks_a_second, mean: mean(&delays), percentile_98: percentile_98(delays) }
    }

    /// The times of key presses about 300 ms apart. The golden ratio spreads them over a frame.
    pub fn presses(self, count: u32) -> Vec<f64> {
        let gap = ((300.0 / self.period()).floor() + 0.618_034) * self.period();
        (0..count).map(|index| 2000.0 + gap * f64::from(index)).collect()
    }

    /// The most that the mean delay from a key to the screen and its 98th percentile should be.
    pub fn delay_targets(self) -> (f64, f64) {
        let frame = self.period();
        let queued = if self.driver == NVIDIA { 0.0 } else { frame };
        (queued + 0.5 * frame + 5.0, queued + frame + 5.0)
    }

    fn late_wake_ups(self) -> String {
        let mut rng = Rng::with_seed(1);
        let mut lateness = || match self.lateness {
            Lateness::Never => 0.0,
            Lateness::Spiky if rng.u8(..25) == 0 => 3.0 + 2.0 * rng.f64(),
            _ => 2.0 * rng.f64(),
        };
        (0..5000).map(|_| lateness().to_string() + "\n").collect()
    }
}

fn gpu_times() -> String {
    let mut rng = Rng::with_seed(2);
    (0..997).map(|_| format!("{}\n", GPU.start + (GPU.end - GPU.start) * rng.f64())).collect()
}

impl Run {
    /// What a command prints of the run's log.
    pub fn read_back(&self, command: &str) -> String {
        let output =
            tickpong(&format!("{command} log")).current_dir(&self.folder).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn column(&self, name: &str) -> Vec<f64> {
        self.log.iter().map(|row| row.number(name)).collect()
    }

    /// From a press at `at` until a frame is on screen whose `position` has moved by `distance`.
    pub fn delay(&self, at: f64, position: &[f64], distance: f64) -> f64 {
        let next = self.shown.partition_point(|shown| *shown <= at);
        let has_moved = |frame: &usize| (position[*frame] - position[next - 1]).abs() >= distance;
        self.shown[(next..position.len()).find(has_moved).expect("a press was lost")] - at
    }

    /// RMS of (time that the ball advanced - time between the two frames' appearances), over each
    /// straight flight that is clear of the net and the paddles.
    pub fn unevenness(&self, x: &[f64]) -> f64 {
        let is_clear: Vec<bool> = self
            .column("ball_x")
            .iter()
            .map(|x| (50.0..130.0).contains(&(x - 160.0).abs()))
            .collect();
        self.unevenness_where(x, &is_clear)
    }

    /// The same, over the frames for which `is_clear` is true.
    pub fn unevenness_where(&self, x: &[f64], is_clear: &[bool]) -> f64 {
        // The pacer needs 40 frames to find the refreshes. A match's ball waits longer on the net.
        let first = self.shown.partition_point(|at| *at < self.shown[0] + 1000.0);
        let frames: Vec<usize> = (first..x.len()).collect();
        let mut squares: Vec<f64> = vec![];
        for flight in frames.chunk_by(|a, b| is_clear[*a] && is_clear[*b]).filter(|it| it.len() > 8)
        {
            let span = flight[0]..flight[0] + flight.len();
            let speed = slope(&self.shown[span.clone()], &x[span]);
            let error = |i: usize| (x[i] - x[i - 1]) / speed - (self.shown[i] - self.shown[i - 1]);
            squares.extend(flight[1..].iter().map(|&i| error(i).powi(2)));
        }
        assert!(squares.len() > 100, "too little motion to judge");
        mean(&squares).sqrt()
    }

    /// The centre of what is brighter than usual, near where the log has the ball.
    fn ball_in_pixels(&self) -> Vec<f64> {
        let median = |x: usize| {
            let mut light: Vec<f64> = self.columns.iter().map(|frame| frame[x]).collect();
            light.sort_by(f64::total_cmp);
            light[light.len() / 2]
        };
        let usual: Vec<f64> = (0..self.columns[0].len()).map(median).collect();
        let centre = |(frame, near): (&Vec<f64>, f64)| {
            let span = (near - 6.0) as usize..usual.len().min((near + 6.0) as usize);
            let light = |x: usize| (frame[x] - usual[x]).max(0.0);
            let moment: f64 = span.clone().map(|x| x as f64 * light(x)).sum();
            let total: f64 = span.map(light).sum();
            0.5 + moment / total
        };
        self.columns.iter().zip(self.column("ball_x")).map(centre).collect()
    }
}

/// Presses W and S in turn, each for 80 ms, in the form that the preloaded libraries read.
pub fn key_script(presses: &[f64]) -> String {
    let press = |(at, key): (&f64, &u32)| format!("{at} {key} 1\n{} {key} 0\n", at + 80.0);
    presses.iter().zip([W, S].iter().cycle()).map(press).collect()
}

/// Each target's name, the figure on this monitor, and the most that it should be.
pub fn figures_and_targets(monitor: Monitor) -> [(&'static str, f64, f64); 5] {
    let (motion, response) = (monitor.motion(""), monitor.response(""));
    let (mean_target, high_target) = monitor.delay_targets();
    [
        ("unevenness in pixels, ms", motion.in_pixels, 0.15),
        ("unevenness in positions, ms", motion.in_positions, 0.1),
        ("repeated frames", motion.repeats as f64, 0.0),
        ("key to screen, mean ms", response.mean, mean_target),
        ("key to screen, 98th percentile ms", response.percentile_98, high_target),
    ]
}

/// Not the worst, since a press that just misses the pacer's probe for a faster refresh waits longer.
pub fn percentile_98(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(98 * values.len()).div_ceil(100) - 1]
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Of the line of least squares.
fn slope(xs: &[f64], ys: &[f64]) -> f64 {
    let (mean_x, mean_y) = (mean(xs), mean(ys));
    let together: f64 = xs.iter().zip(ys).map(|(x, y)| (x - mean_x) * (y - mean_y)).sum();
    together / xs.iter().map(|x| (x - mean_x).powi(2)).sum::<f64>()
}
