//! CPU, memory, pacing and start-up, beside the GLUT and raylib programs.

use crate::figures::{cpu, intervals, mean, peak_memory, percentile, settled, target};
use crate::support::{Desktop, Game, Log, Process, peer, unix_ms, wait_until};
use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;

const ROUNDS: usize = 5;
const SECONDS: u64 = 5;
/// Width, height, frame rate, and the most CPU to use as a fraction of raylib's. At 144 fps the
/// window is small enough for a software renderer to keep up.
const CASES: [(u32, u32, u32, Option<f64>); 3] =
    [(960, 720, 60, Some(0.35)), (1920, 1080, 60, Some(0.35)), (640, 480, 144, None)];

struct Figures {
    cpu: f64,
    memory: f64,
    rate: f64,
    interval_error: f64,
    start_up: f64,
}

fn measure(desktop: &Desktop, mut command: Command, fps: u32) -> Figures {
    let path = desktop.home.path().join("run.csv");
    let _ = fs::remove_file(&path);
    command.stdout(File::create(&path).unwrap());
    let started = unix_ms();
    let (process, mut log) = (Process::spawn(&mut command), Log::new(path));
    wait_until("a first frame", || !log.rows().is_empty());
    std::thread::sleep(Duration::from_secs(1));
    let (cpu, memory) = (cpu(&process, SECONDS), peak_memory(&process));
    drop(process);

    let intervals = intervals(settled(log.rows()));
    let errors = intervals.iter().map(|interval| (interval - 1000.0 / f64::from(fps)).abs());
    let (rate, interval_error) = (1000.0 / mean(&intervals), percentile(errors, 99));
    Figures {
        cpu,
        memory,
        rate,
        interval_error,
        start_up: log.rows()[0].number("unix_ms") - started,
    }
}

fn medians(runs: &[Figures]) -> Figures {
    let median = |figure: fn(&Figures) -> f64| percentile(runs.iter().map(figure), 50);
    Figures {
        cpu: median(|it| it.cpu),
        memory: median(|it| it.memory),
        rate: median(|it| it.rate),
        interval_error: median(|it| it.interval_error),
        start_up: median(|it| it.start_up),
    }
}

pub fn against_both_peers(desktop: &Desktop) {
    // The other parts preload libraries, so they run a build on the system's SDL.
    let played_game = std::env::var("PLAYED_GAME").expect("use `make bench`");
    for (width, height, fps, cpu_share) in CASES {
        let command = |program: &str, arguments: &str| {
            let mut command = desktop.command(program);
            command.args(arguments.split(' '));
            command
        };
        let reference =
            |name: &str, rest: &str| command(&peer(name), &format!("{width} {height} 1000 {rest}"));
        let game = format!(
            "--start demo --seed 1 --window {width}x{height} --fps {fps} --log /dev/stdout"
        );
        let mut runs: [Vec<Figures>; 3] = Default::default();
        for _ in 0..ROUNDS {
            let commands = [
                reference("glut_loop", "0 0"),
                reference("raylib_loop", &fps.to_string()),
                command(&played_game, &game),
            ];
            for (runs, command) in runs.iter_mut().zip(commands) {
                runs.push(measure(desktop, command, fps));
            }
        }

        println!(
            "{width}x{height} at {fps} fps (GLUT unlimited), medians of {ROUNDS} runs of {SECONDS} s"
        );
        println!("            CPU %  peak MB       fps  p99 error ms  first frame ms");
        let figures = runs.map(|runs| medians(&runs));
        for (name, it) in ["GLUT", "raylib", "tickpong"].into_iter().zip(&figures) {
            let Figures { cpu, memory, rate, interval_error, start_up } = it;
            let error = if name == "GLUT" { "-".into() } else { format!("{interval_error:.2}") };
            println!("  {name:8} {cpu:6.1} {memory:8.1} {rate:9.3} {error:>13} {start_up:15.0}");
        }
        let [glut, raylib, game] = figures;
        println!(
            "  CPU is {:.2} of GLUT's and {:.2} of raylib's",
            game.cpu / glut.cpu,
            game.cpu / raylib.cpu
        );
        if let Some(share) = cpu_share {
            target("CPU, as a share of raylib's", game.cpu / raylib.cpu, share);
        }
        target("peak memory, as a share of raylib's", game.memory / raylib.memory, 1.0);
        target("mean rate's error, %", 100.0 * (game.rate / f64::from(fps) - 1.0).abs(), 0.1);
        target(
            "p99 interval error beyond raylib's, ms",
            game.interval_error - raylib.interval_error,
            0.1,
        );
        target("first frame later than raylib's, ms", game.start_up - raylib.start_up, 50.0);
    }
}

pub fn memory_over_ten_minutes(desktop: &Desktop) {
    let game = Game::start(desktop, "--start demo --window 960x720");
    let after_a_minute = |_| {
        std::thread::sleep(Duration::from_secs(60));
        peak_memory(&game.process)
    };
    let peaks: Vec<f64> = (0..10).map(after_a_minute).collect();
    println!("Peak MB after each minute of a demo: {peaks:.1?}");
    target("growth after the first minute, %", 100.0 * (peaks[9] / peaks[0] - 1.0), 1.0);
}
