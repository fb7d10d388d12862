//! The delay from a key to the screen on Mutter, GNOME's compositor, by its own account of when
//! each frame was shown. `presented.c` presses the keys and collects those times.

use crate::figures::{mean, target};
use crate::support::monitor::key_script;
use crate::support::{Desktop, Log, Process, peer, wait_until};
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Duration;

const SETTLED_MS: f64 = 4000.0;
const PRESSES: u32 = 80;
const TURNS: usize = 5;
const GAME: &str = "--start versus --seed 3 --seconds 25 --window 320x240 --mute --log -";

pub fn key_to_screen(desktop: &Desktop) {
    // The virtual monitor has no fixed refreshes, and above 60 Hz that decides the figures.
    let hertz = 60;
    let socket = format!("mutter-{hertz}");
    let _session = start_mutter(desktop, &socket, hertz);
    let mut raylib = desktop.command(&peer("raylib_loop"));
    raylib.args(["320", "240", "25", &hertz.to_string()]);
    let mut programs = [
        ("tickpong", desktop.tickpong(GAME)),
        ("tickpong --no-low-latency", desktop.tickpong(&format!("{GAME} --no-low-latency"))),
        ("tickpong --fps, no vsync", desktop.tickpong(&format!("{GAME} --fps {hertz}"))),
        ("raylib", raylib),
    ];

    println!("Mutter at {hertz} Hz: {TURNS} turns each, of {PRESSES} presses");
    let period = 1000.0 / f64::from(hertz);
    let turn = |_| programs.each_mut().map(|(_, it)| measure(desktop, it, &socket, period));
    let turns: Vec<[(f64, f64); 4]> = (0..TURNS).map(turn).collect();
    let [(frames, repeated), ..] = [0, 1, 2, 3].map(|program| {
        let (mut delays, repeats): (Vec<f64>, Vec<f64>) =
            turns.iter().map(|it| it[program]).unzip();
        delays.sort_by(f64::total_cmp);
        let (name, median, repeated) = (programs[program].0, delays[TURNS / 2], mean(&repeats));
        println!("  {name:26} median {median:.1} ms of {delays:.1?}, {repeated:.2}% repeated");
        (median / period, repeated)
    });
    target("key to screen, mean frames", frames, 1.5);
    target("refreshes repeated, %", repeated, 1.0);
}

/// Returns Mutter and its message bus.
fn start_mutter(desktop: &Desktop, socket: &str, hertz: u32) -> [Process; 2] {
    let bus_path = desktop.home.path().join(format!("{socket}-bus"));
    let address = format!("unix:path={}", bus_path.display());
    let mut bus = desktop.command("dbus-daemon");
    let bus = Process::spawn(bus.args(["--session", "--address", &address]).stderr(Stdio::null()));
    wait_until("the message bus", || bus_path.exists());

    let mut mutter = desktop.command("mutter");
    mutter.args("--headless --wayland --no-x11 --sm-disable".split(' '));
    mutter.args(["--wayland-display", socket, "--virtual-monitor", &format!("640x480@{hertz}")]);
    mutter.envs([("DBUS_SESSION_BUS_ADDRESS", &*address), ("GSETTINGS_BACKEND", "memory")]);
    let mutter =
        Process::spawn(mutter.env_remove("DISPLAY").stdout(Stdio::null()).stderr(Stdio::null()));
    wait_until("Mutter", || desktop.home.path().join(socket).exists());
    std::thread::sleep(Duration::from_secs(1));
    [mutter, bus]
}

/// Returns the mean delay in milliseconds, and the percentage of refreshes with no new frame.
fn measure(desktop: &Desktop, command: &mut Command, socket: &str, period: f64) -> (f64, f64) {
    let path = |name: &str| desktop.home.path().join(name);
    // The golden ratio spreads the presses evenly over a frame.
    let press = |index: u32| SETTLED_MS + 200.0 + (233.334 + 0.618_034 * period) * f64::from(index);
    let presses: Vec<f64> = (0..PRESSES).map(press).collect();
    fs::write(path("keys"), key_script(&presses)).unwrap();
    command.envs([("SDL_VIDEODRIVER", "wayland"), ("WAYLAND_DISPLAY", socket)]);
    command.envs([("PRESENTED_KEYS", "keys"), ("PRESENTED_FRAMES", "frames")]);
    command.env("LD_PRELOAD", peer("presented.so")).env_remove("DISPLAY");
    command.stdout(File::create(path("log")).unwrap()).stderr(Stdio::null());
    assert!(command.status().unwrap().success());

    let mut log = Log::new(path("log"));
    let rows = log.rows();
    let shown_frame = |line: &str| -> (f64, f64) {
        let (frame, at) = line.split_once(' ').unwrap();
        (at.parse().unwrap(), rows[frame.parse::<usize>().unwrap()].number("left_y"))
    };
    let report = fs::read_to_string(path("frames")).unwrap();
    let shown: Vec<(f64, f64)> =
        report.lines().map(shown_frame).filter(|it| it.0 > SETTLED_MS).collect();
    let delay = |&press: &f64| {
        let next = shown.partition_point(|(at, _)| *at <= press);
        let moved = shown[next..].iter().find(|(_, y)| (y - shown[next - 1].1).abs() > 0.05);
        moved.expect("a press was lost").0 - press
    };
    let refreshes = (shown[shown.len() - 1].0 - shown[0].0) / period;
    let repeats = |pair: &[(f64, f64)]| (((pair[1].0 - pair[0].0) / period).round() - 1.0).max(0.0);
    let delays: Vec<f64> = presses.iter().map(delay).collect();
    (mean(&delays), 100.0 * shown.windows(2).map(repeats).sum::<f64>() / refreshes)
}
