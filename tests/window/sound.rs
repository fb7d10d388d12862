//! Sound, captured by SDL's disk driver.

use crate::support::{Desktop, Game, Process, peer, wait_for, wait_until};
use std::os::unix::net::UnixListener;

const RATE: f32 = 48_000.0;

fn recorded<'a>(desktop: &'a Desktop, arguments: &str) -> Game<'a> {
    let mut command = desktop.tickpong(&format!("--window 320x240 --seed 2 {arguments}"));
    command.envs([("SDL_AUDIODRIVER", "disk"), ("SDL_DISKAUDIOFILE", "sound.raw")]);
    let game = Game::from_command(desktop, &mut command);
    let samples = desktop.home.path().join("sound.raw");
    wait_until("sound to start", || samples.metadata().is_ok_and(|it| it.len() > 0));
    game
}

/// The pitch in hertz and the length in milliseconds of each finished beep, to the nearest 10.
fn beeps(desktop: &Desktop) -> Vec<(f32, f32)> {
    let bytes = std::fs::read(desktop.home.path().join("sound.raw")).unwrap_or_default();
    let samples: Vec<f32> = bytes.as_chunks().0.iter().map(|it| f32::from_ne_bytes(*it)).collect();
    let runs = samples.chunk_by(|a, b| *a != 0.0 || *b != 0.0);
    let measure = |beep: &[f32]| {
        let rises: Vec<_> =
            (2..beep.len() - 2).filter(|&i| beep[i - 1] < 0.0 && beep[i] >= 0.0).collect();
        let hertz = RATE * (rises.len() - 1) as f32 / (rises[rises.len() - 1] - rises[0]) as f32;
        (hertz.round(), (100.0 * beep.len() as f32 / RATE).round() * 10.0)
    };
    runs.filter(|run| run.len() > 1000 && run.last() == Some(&0.0)).map(measure).collect()
}

#[test]
fn a_choice_the_countdown_a_serve_a_paddle_a_wall_and_a_lost_point_each_have_their_beep() {
    let desktop = Desktop::start();
    let mut game = recorded(&desktop, "");
    game.log.runs_for(100.0);
    game.keys("Return");
    game.log.next("a lost point", |row| {
        row.text("screen") == "playing" && row.number("right_score") > 0.0
    });
    let is_a_points_beep = |beep: &(f32, f32)| beep.1 > 150.0;
    let mut heard =
        wait_for("its beep", || Some(beeps(&desktop)).filter(|it| it.iter().any(is_a_points_beep)));
    let ticks = heard.iter().filter(|beep| **beep == (410.0, 50.0)).count();
    heard.sort_by(|a, b| a.partial_cmp(b).unwrap());
    heard.dedup();
    assert!(ticks >= 2 && heard.len() >= 7, "{heard:?}");
}

#[test]
fn the_pitch_of_a_return_rises_as_the_rally_speeds_up() {
    let desktop = Desktop::start();
    let _game = recorded(&desktop, "--start demo --level hard");
    let returns = wait_for("four returns", || {
        let returns =
            beeps(&desktop).into_iter().filter(|&(hertz, ms)| hertz > 400.0 && ms == 60.0);
        Some(returns.take(4).collect::<Vec<_>>()).filter(|it| it.len() == 4)
    });
    assert!(returns.windows(2).all(|pair| pair[1].0 > 1.02 * pair[0].0), "{returns:?}");
}

#[test]
fn a_point_that_is_won_sounds_an_octave_above_one_that_is_lost() {
    let [won, lost] = ["versus", "solo"].map(|mode| {
        let desktop = Desktop::start();
        let _game = recorded(&desktop, &format!("--start {mode}"));
        wait_for("a point", || beeps(&desktop).into_iter().find(|beep| beep.1 > 150.0)).0
    });
    assert!(won > 2.0 * lost, "{won} against {lost}");
}

#[test]
fn the_title_and_a_muted_match_are_silent() {
    let desktop = Desktop::start();
    let mut game = recorded(&desktop, "");
    for keys in ["m Return", "Escape"] {
        game.log.next("the serve", |row| (170.0..250.0).contains(&row.number("ball_x")));
        game.log.next("the return", |row| row.number("ball_x") < 160.0);
        game.keys(keys);
    }
    let samples = || std::fs::read(desktop.home.path().join("sound.raw")).unwrap();
    wait_until("half a second of samples", || samples().len() > 100_000);
    game.close();
    assert!(samples().iter().all(|byte| *byte == 0));
}

#[test]
fn with_no_audio_device_the_game_plays_on_and_says_so_once() {
    let desktop = Desktop::start();
    let mut command = desktop.tickpong("--window 320x240 --seed 2 --start demo");
    command.envs([("SDL_AUDIODRIVER", "disk"), ("SDL_DISKAUDIOFILE", "no/such/folder")]);
    let mut game = Game::from_command(&desktop, &mut command);
    game.keys("m m");
    game.log.next("a return", |row| row.number("ball_x") < 160.0);
    assert_eq!(game.close().matches("no audio device").count(), 1);
}

/// PulseAudio's library gives up after 30 s, and the game then says that it has no device. So a game
/// that has said nothing has not waited for it.
#[test]
fn a_sound_server_that_never_answers_holds_up_neither_the_title_nor_a_match_nor_the_exit() {
    let desktop = Desktop::start();
    let socket = desktop.home.path().join("server");
    let server = UnixListener::bind(&socket).unwrap();
    server.set_nonblocking(true).unwrap();
    let mut command = desktop.tickpong("--window 320x240");
    command.env("SDL_AUDIODRIVER", "pulseaudio");
    command.env("PULSE_SERVER", format!("unix:{}", socket.display()));
    let mut game = Game::from_command(&desktop, &mut command);
    let _connection = wait_for("the game to connect", || server.accept().ok());
    game.keys("Return");
    game.log.screen("playing");
    game.process.signal("TERM");
    let said = game.ends_cleanly();
    assert!(!said.contains("no audio"), "{said}");
}

#[test]
fn a_sound_device_that_comes_later_is_used() {
    let desktop = Desktop::start();
    let mut command = desktop.tickpong("--window 320x240 --seed 2");
    command.envs([("SDL_AUDIODRIVER", "disk"), ("SDL_DISKAUDIOFILE", "later/../sound.raw")]);
    let mut game = Game::from_command(&desktop, &mut command);
    let said = || std::fs::read_to_string(desktop.home.path().join("stderr")).unwrap();
    wait_until("the first try to fail", || said().contains("no audio"));
    std::fs::create_dir(desktop.home.path().join("later")).unwrap();
    game.keys("Return");
    game.log.next("the serve", |row| row.in_rally());
    wait_for("a beep", || beeps(&desktop).pop());
}

#[test]
fn sound_comes_back_in_mid_match_when_the_sound_server_restarts() {
    hears_a_restarted_server(None);
}

#[test]
fn under_sdl2_compat_too_sound_comes_back_when_the_sound_server_restarts() {
    hears_a_restarted_server(Some(peer("other_sdl.so")));
}

fn hears_a_restarted_server(preloaded: Option<String>) {
    let desktop = Desktop::start();
    let path = |name: &str| desktop.home.path().join(name);
    std::fs::create_dir(path("server")).unwrap();
    desktop.tool("mkfifo server/input");
    let server = Process::spawn(desktop.command("cp").args(["server/input", "heard"]));
    let mut command = desktop.tickpong("--window 320x240 --seed 2 --start demo");
    command.envs([("SDL_AUDIODRIVER", "disk"), ("SDL_DISKAUDIOFILE", "server/input")]);
    command.envs(preloaded.map(|library| ("LD_PRELOAD", library)));
    let _game = Game::from_command(&desktop, &mut command);
    wait_until("sound", || path("heard").metadata().is_ok_and(|it| it.len() > 0));

    std::fs::remove_dir_all(path("server")).unwrap();
    drop(server);
    wait_until("the loss", || {
        std::fs::read_to_string(path("stderr")).unwrap().contains("no audio")
    });
    std::fs::write(path("sound.raw"), "").unwrap();
    std::fs::create_dir(path("new")).unwrap();
    std::os::unix::fs::symlink("../sound.raw", path("new/input")).unwrap();
    std::fs::rename(path("new"), path("server")).unwrap();
    wait_for("a beep", || beeps(&desktop).pop());
}
