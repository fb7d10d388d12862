//! `--record`, and the one way in which every output is written. None of it needs a display.
#![cfg(feature = "game")]

mod support;

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use support::{Gif, Log, Process, assert_replays, fails, peer, prints, tickpong, wait_until};
use tempfile::TempDir;

const DEMO: &str = "--start demo --beside article --seed 4 --fps 30 --window 640x240";

/// What an earlier run left in a file of this name.
fn old(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("png" | "gif") => "GIF89a old",
        Some("toml" | "txt") => "# old\n",
        _ => "now_ms,ticks,alpha,screen,ball_x,ball_y,old\n",
    }
}

struct Folder(TempDir);

impl Folder {
    fn with(files: &[&str]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|name| fs::write(folder.path(name), old(name)).unwrap());
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn tickpong(&self, arguments: &str) -> Command {
        let mut command = tickpong(&format!("--mute --data-dir . {arguments}"));
        command.current_dir(&self.0);
        command
    }

    /// One frame, in a window that nobody sees.
    fn briefly(&self, arguments: &str) -> Command {
        let mut command = self.tickpong(&format!("--seconds 0 --window 320x240 {arguments}"));
        command.env("SDL_VIDEODRIVER", "offscreen");
        command
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn is_untouched(&self, name: &str) -> bool {
        fs::read(self.path(name)).unwrap() == old(name).as_bytes()
    }
}

#[test]
fn a_recording_has_its_frames_at_its_rate_and_the_same_bytes_each_time() {
    let folder = Folder::with(&[]);
    let [first, second] = ["a.png", "b.png"].map(|name| {
        let mut command = folder.tickpong(&format!("{DEMO} --seconds 3 --record {name}"));
        assert!(command.status().unwrap().success());
        fs::read(folder.path(name)).unwrap()
    });
    assert!(first == second);

    let mut reader = png::Decoder::new(std::io::Cursor::new(first)).read_info().unwrap();
    assert_eq!(reader.info().size(), (640, 240));
    let control = reader.info().animation_control().unwrap();
    assert_eq!((control.num_frames, control.num_plays), (90, 0), "0 plays is an endless loop");
    let mut frames: Vec<Vec<u8>> = vec![vec![0; 640 * 240 * 3]; 90];
    for pixels in &mut frames {
        reader.next_frame(pixels).unwrap();
        let control = reader.info().frame_control().unwrap();
        assert_eq!((control.delay_num, control.delay_den), (1, 30));
    }
    assert!(frames[60..].windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_recorded_gif_loops_at_its_rate_and_has_the_colours_of_the_png_with_no_noise() {
    let folder = Folder::with(&[]);
    for name in ["x.png", "x.gif"] {
        let demo = "--start demo --level easy --seed 3 --fps 5 --seconds 15 --window 400x300";
        let output = folder.tickpong(&format!("{demo} --record {name}")).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    let file = std::io::Cursor::new(fs::read(folder.path("x.png")).unwrap());
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let (mut exact, mut pixels_off_by) = (vec![0; 400 * 300 * 3], [0; 256]);
    let gif = Gif::play(&folder.path("x.gif"), |picture| {
        png.next_frame(&mut exact).unwrap();
        for (shown, exact) in picture.iter().zip(exact.chunks(3)) {
            let error = (0..3).map(|part| shown[part].abs_diff(exact[part])).max().unwrap();
            pixels_off_by[usize::from(error)] += 1;
        }
    });
    assert!(gif.loops && gif.size == [400, 300] && gif.delays == [20; 75]);
    // Only where three colours meet at an edge is a pixel more than 4 levels off.
    let further_off: u32 = pixels_off_by[5..].iter().sum();
    assert!(further_off < 75 * 400 * 300 / 5000, "{pixels_off_by:?}");
}

#[test]
fn a_gif_at_a_rate_that_it_cannot_hold_says_so_and_is_drawn_for_its_own_times() {
    let folder = Folder::with(&[]);
    let arguments = "--start demo --fps 30 --seconds 0.3 --window 64x48 --record x.gif --log log";
    let said = String::from_utf8(folder.tickpong(arguments).output().unwrap().stderr).unwrap();
    assert!(said.contains("cannot hold 30 fps, so this one has 33.3") && said.lines().count() == 1);
    assert_eq!(Gif::play(&folder.path("x.gif"), |_| {}).delays, [3; 10]);
    assert_eq!(Log::new(folder.path("log")).rows()[9].number("now_ms"), 270.0);
}

#[test]
fn a_recorded_match_sets_no_record_and_can_be_logged() {
    let folder = Folder::with(&[]);
    let arguments =
        "--start solo --level hard --fps 10 --seconds 90 --window 64x48 --record x.png --log -";
    let log = String::from_utf8(folder.tickpong(arguments).output().unwrap().stdout).unwrap();
    assert!(log.lines().count() == 901 && log.contains(",result,"));
    assert_eq!(folder.names(), ["x.png"]);
}

#[test]
fn a_recording_needs_a_length_and_a_rate() {
    for (arguments, message) in [
        ("--record x.png", "needs --seconds"),
        ("--record x.png --seconds 1 --fps uncapped", "a number for --fps"),
        ("--record x.png --seconds 1 --window 3841x2160", "at most the pixels of 3840x2160"),
        ("lab --record x.png --seconds 1e6", "at most 1000000 frames"),
    ] {
        assert!(fails(&mut Folder::with(&[]).tickpong(arguments)).contains(message));
    }
}

#[test]
fn an_interrupted_recording_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::with(&["log", "x.png"]);
    let mut command = folder.tickpong(&format!("{DEMO} --seconds 30000 --record x.png --log log"));
    let mut game = Process::spawn(command.stderr(Stdio::null()));
    wait_until("both temporary files", || {
        folder.names().len() == 4
            && folder
                .names()
                .iter()
                .all(|it| fs::metadata(folder.path(it)).is_ok_and(|it| it.len() > 0))
    });
    game.signal("TERM");
    assert_eq!(game.wait().code(), Some(1));
    assert!(
        folder.is_untouched("x.png")
            && folder.is_untouched("log")
            && folder.names() == ["log", "x.png"]
    );
}

#[test]
fn no_output_may_be_a_stored_file_or_another_output_by_any_path() {
    let folder = Folder::with(&["records.toml", "old"]);
    symlink("settings.toml", folder.path("link")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    fs::hard_link(folder.path("old"), folder.path("twin")).unwrap();
    for (arguments, message) in [
        ("--log records.toml", "--log would overwrite"),
        ("--screenshot here/link", "--screenshot would overwrite"),
        ("--record .lock", "--record would overwrite"),
        ("--log new --screenshot here/./new", "would overwrite the file of --log"),
        ("--log old --record twin", "would overwrite the file of --log"),
        ("--log - --screenshot /dev/stdout", "would overwrite the file of --log"),
        ("--log here", "cannot write here"),
    ] {
        let said = fails(&mut folder.briefly(arguments));
        assert!(said.contains(message), "{arguments}: {said}");
    }
    assert!(folder.is_untouched("records.toml") && folder.is_untouched("old"));
    assert_eq!(folder.names(), ["here", "link", "old", "records.toml", "twin"]);
}

#[test]
fn a_failed_start_or_a_full_disk_leaves_every_file_as_it_was() {
    let folder = Folder::with(&["old.csv", "old.png"]);
    for arguments in ["--log old.csv --screenshot new.png", "--log new.csv --screenshot old.png"] {
        assert!(fails(&mut folder.tickpong(arguments)).contains("no display"));
    }
    for output in ["--screenshot old.png", "--record old.png", "--seconds 2 --record old.gif"] {
        let game = folder.briefly(output);
        // No file may grow past 512 bytes.
        let mut full = Command::new("sh");
        full.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\""]);
        full.arg(game.get_program()).args(game.get_args()).current_dir(&folder.0);
        full.envs([("SDL_VIDEODRIVER", "offscreen"), ("MESA_SHADER_CACHE_DISABLE", "true")]);
        let said = fails(&mut full);
        assert!(
            said.contains("cannot write old.") && said.matches("too large").count() == 1,
            "{said}"
        );
    }
    assert!(folder.is_untouched("old.csv") && folder.is_untouched("old.png"));
    assert_eq!(folder.names(), ["old.csv", "old.png"]);
}

#[test]
fn standard_output_is_added_to_and_a_link_stays_a_link() {
    let folder = Folder::with(&["all.txt"]);
    for name in ["/dev/stdout", "-"] {
        let all = File::options().append(true).open(folder.path("all.txt")).unwrap();
        assert!(folder.briefly(&format!("--log {name}")).stdout(all).status().unwrap().success());
    }
    let all = fs::read_to_string(folder.path("all.txt")).unwrap();
    assert!(all.starts_with("# old\nnow_ms,") && all.lines().count() == 5, "{all}");

    symlink("real.png", folder.path("x.jpg")).unwrap();
    let output = folder.briefly("--screenshot x.jpg").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("x.jpg will be a PNG"));
    assert!(output.status.success() && folder.path("x.jpg").is_symlink());
    assert_eq!(folder.names(), ["all.txt", "real.png", "x.jpg"]);
}

#[test]
fn a_new_output_gets_the_permissions_of_any_new_file() {
    let folder = Folder::with(&["usual"]);
    prints(&mut folder.briefly("--screenshot x.png --log x.csv"));
    let permissions = |name| fs::metadata(folder.path(name)).unwrap().permissions();
    assert_eq!(["x.png", "x.csv"].map(permissions), ["usual"; 2].map(permissions));
}

#[test]
fn an_output_replaces_only_an_empty_file_or_one_of_its_own_kind() {
    let folder = Folder::with(&["thesis.txt", "log", "x.gif"]);
    fs::write(folder.path("yours.csv"), "now_ms,ticks,alpha\n0,0,0\n").unwrap();
    for (arguments, kind) in [
        ("--log thesis.txt", "log"),
        ("lab --log yours.csv", "log"),
        ("--log x.gif", "log"),
        ("--screenshot thesis.txt", "PNG"),
        ("--screenshot x.gif --record log", "PNG"),
    ] {
        let said = fails(&mut folder.briefly(arguments));
        assert!(said.contains("would replace") && said.contains(kind), "{arguments}: {said}");
    }
    assert!(["thesis.txt", "log", "x.gif"].iter().all(|name| folder.is_untouched(name)));

    for name in ["empty", "also-empty"] {
        File::create(folder.path(name)).unwrap();
    }
    for _ in 0..2 {
        prints(&mut folder.briefly("--log empty --screenshot also-empty --record x.gif"));
    }
    assert!(!folder.is_untouched("x.gif") && !Log::new(folder.path("empty")).rows().is_empty());
}

#[test]
fn a_replaced_file_keeps_its_owner_group_and_mode_but_no_setuid_bit() {
    let folder = Folder::with(&["log", "x.png", "x.gif"]);
    let facts = |name| fs::metadata(folder.path(name)).map(|it| (it.uid(), it.gid(), it.mode()));
    for (name, flag, mode) in
        [("log", "--log", 0o600), ("x.png", "--screenshot", 0o6750), ("x.gif", "--record", 0o777)]
    {
        // Only root can do this. Anyone else keeps the file, and so must the game.
        let _ = chown(folder.path(name), Some(12_345), Some(23_456));
        fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
        let (owner, group, mode) = facts(name).unwrap();
        prints(&mut folder.briefly(&format!("{flag} {name}")));
        assert!(!folder.is_untouched(name));
        assert_eq!(facts(name).unwrap(), (owner, group, mode & !0o6000));
    }
}

#[test]
#[allow(unsafe_code, reason = "root must give up its right to write any file")]
fn a_file_that_only_others_may_write_is_refused() {
    const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
    let folder = Folder::with(&["log"]);
    fs::set_permissions(folder.path("log"), PermissionsExt::from_mode(0o466)).unwrap();
    let mut game = folder.briefly("--log log");
    // SAFETY: `prctl` may be called between a fork and an exec.
    unsafe { game.pre_exec(|| Ok(_ = libc::prctl(libc::PR_CAPBSET_DROP, CAP_DAC_OVERRIDE))) };
    assert!(fails(&mut game).contains("Permission denied") && folder.is_untouched("log"));
}

#[test]
#[allow(unsafe_code, reason = "root must give up its right to give a file away")]
fn a_file_whose_owner_or_group_cannot_be_kept_is_refused() {
    const CAP_CHOWN: libc::c_ulong = 0;
    for (owner, group) in [(Some(12_345), None), (None, Some(23_456))] {
        let folder = Folder::with(&["log"]);
        // Only root can do this. Anyone else keeps the file, and may replace it.
        let is_anothers = chown(folder.path("log"), owner, group).is_ok();
        fs::set_permissions(folder.path("log"), PermissionsExt::from_mode(0o666)).unwrap();
        let mut game = folder.briefly("--log log");
        // SAFETY: `prctl` may be called between a fork and an exec.
        unsafe { game.pre_exec(|| Ok(_ = libc::prctl(libc::PR_CAPBSET_DROP, CAP_CHOWN))) };
        let said = String::from_utf8(game.output().unwrap().stderr).unwrap();
        assert_eq!(said.contains("another user or group"), is_anothers, "{said}");
        assert_eq!(folder.is_untouched("log"), is_anothers);
        assert_eq!(folder.names(), ["log"]);
    }
}

#[test]
fn a_log_that_a_live_run_is_writing_is_refused_until_that_run_ends() {
    let folder = Folder::with(&[]);
    let mut first = Process::spawn(&mut folder.briefly("--seconds 9999 --log log"));
    Log::new(folder.path("log")).next("a row", |_| true);
    let inode = || fs::metadata(folder.path("log")).unwrap().ino();
    let firsts_inode = inode();
    for second in ["--log log", "--record x.png --log ./log"] {
        assert!(fails(&mut folder.briefly(second)).contains("another run is writing"));
    }
    first.signal("TERM");
    assert!(first.wait().success() && inode() == firsts_inode);
    prints(&mut folder.briefly("--log log"));
}

#[test]
fn a_file_of_another_kind_that_appears_at_the_screenshots_name_during_the_run_is_kept() {
    let folder = Folder::with(&[]);
    let mut command = folder.briefly("--seconds 9999 --log log --screenshot x.png");
    let mut game = Process::spawn(command.stderr(Stdio::piped()));
    Log::new(folder.path("log")).next("a row", |_| true);
    fs::write(folder.path("x.png"), "my notes").unwrap();
    game.signal("TERM");
    fails_saying(&mut game, "would replace a file that is not a PNG");
    assert_eq!(fs::read_to_string(folder.path("x.png")).unwrap(), "my notes");
    assert_eq!(folder.names(), ["log", "x.png"]);
}

#[test]
fn a_path_can_neither_forge_a_line_of_a_message_nor_reverse_one() {
    let (name, escaped) = ("é\nx\u{202e}y\u{2067}\u{2028}", r"é\nx\u{202e}y\u{2067}\u{2028}");
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path(name)).unwrap();
    for before in ["--log", "--screenshot", "compare", "lab", "", "settings --data-dir"] {
        let output = tickpong(before).arg(name).current_dir(&folder.0).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains(escaped) && !said.contains('\u{202e}'), "{before}: {said}");
    }
}

#[test]
fn a_name_that_is_too_long_is_refused_before_anything_is_replaced() {
    let folder = Folder::with(&["a.gif"]);
    let arguments = format!("--record a.gif --screenshot {}.png", "x".repeat(300));
    assert!(fails(&mut folder.briefly(&arguments)).contains("name too long"));
    assert!(folder.is_untouched("a.gif") && folder.names() == ["a.gif"]);
}

#[test]
fn if_a_file_cannot_be_replaced_at_the_end_the_message_says_which_were() {
    let folder = Folder::with(&[]);
    // The run cannot end until its screenshot is read, so there is time to get in its way.
    let arguments = "--seconds 1 --record a.gif --screenshot /dev/stdout --log log";
    let (mut game, mut reader) = into_a_full_pipe(folder.briefly(arguments));
    let is_written = |it: &&String| fs::metadata(folder.path(it)).is_ok_and(|it| it.len() > 0);
    wait_until("both temporary files", || folder.names().iter().filter(is_written).count() == 2);
    fs::create_dir(folder.path("log")).unwrap();
    std::io::copy(&mut reader, &mut std::io::sink()).unwrap();
    fails_saying(&mut game, "a.gif, but cannot write");
    assert_eq!(folder.names(), ["a.gif", "log"]);
}

#[test]
fn a_share_that_cannot_sync_still_gets_its_file() {
    let folder = Folder::with(&[]);
    prints(folder.briefly("--screenshot x.png").env("LD_PRELOAD", peer("no_sync.so")));
    assert_eq!(folder.names(), ["x.png"]);
}

#[test]
fn a_recording_too_fast_for_a_browser_gets_a_warning() {
    for (fps, warns) in [(90, false), (91, true)] {
        let arguments = format!("--record x.png --seconds 0.1 --window 8x6 --fps {fps}");
        let folder = Folder::with(&[]);
        let said = String::from_utf8(folder.tickpong(&arguments).output().unwrap().stderr).unwrap();
        assert_eq!(said.contains("a browser will play"), warns, "{said}");
    }
}

#[test]
fn the_lab_records_a_capture_and_never_overwrites_it() {
    let folder = Folder::with(&[]);
    fs::write(folder.path("times"), "0\n10\n110\n120\n900\n").unwrap();
    let lab = "lab times --fps 50 --seconds 0.2 --window 48x36 --record x.png";
    prints(&mut folder.tickpong(&format!("{lab} --screenshot y.png --log log")));
    let mut clocks: Vec<f64> =
        Log::new(folder.path("log")).rows().iter().map(|it| it.number("loop_ms")).collect();
    clocks.retain(|clock| *clock >= 0.0);
    assert_eq!(clocks, [0.0, 10.0, 120.0]);
    assert!(fails(&mut folder.tickpong(&format!("{lab} --log times"))).contains("the capture"));
}

#[test]
fn trace_replays_a_demo_through_its_second_match() {
    let folder = Folder::with(&[]);
    let demo = "--start demo --level easy --seed 1 --fps 10 --seconds 300 --window 8x6";
    prints(&mut folder.tickpong(&format!("{demo} --record x.png --log log")));
    let mut log = Log::new(folder.path("log"));
    assert!(log.rows().iter().skip(9).any(|row| row.number("loop_ms") == 0.0));
    assert_replays(&prints(tickpong("trace log").current_dir(&folder.0)), log.rows());
}

#[test]
fn a_killed_runs_temporary_file_is_removed_by_the_next_run_but_a_live_ones_is_not() {
    let folder = Folder::with(&[]);
    let temporary_files = || folder.names().iter().filter(|name| name.ends_with(".new")).count();
    let game =
        Process::spawn(&mut folder.tickpong(&format!("{DEMO} --seconds 30000 --record x.png")));
    wait_until("its file", || {
        folder.names().iter().any(|it| fs::metadata(folder.path(it)).is_ok_and(|it| it.len() > 0))
    });
    prints(&mut folder.briefly("--screenshot y.png"));
    assert_eq!(temporary_files(), 1);
    drop(game);
    prints(&mut folder.briefly("--screenshot y.png"));
    assert_eq!(temporary_files(), 0);
}

/// Starts the game with its standard output a pipe that is full already, and that nobody reads.
fn into_a_full_pipe(mut game: Command) -> (Process, std::io::PipeReader) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, &[b'\n'; 1 << 16]).unwrap();
    game.env("SDL_VIDEODRIVER", "offscreen").stdout(writer).stderr(Stdio::piped());
    (Process::spawn(&mut game), reader)
}

fn fails_saying(game: &mut Process, message: &str) {
    assert_eq!(game.wait().code(), Some(1));
    let said = std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap();
    assert!(said.contains(message), "{said}");
}

#[test]
fn a_log_that_nobody_reads_gets_its_three_seconds_whatever_the_wall_clock_does_and_fails_the_run() {
    let folder = Folder::with(&[]);
    prints(Command::new("mkfifo").arg(folder.path("fifo")));
    let start = Instant::now();
    let mut games = ["-", "fifo"].map(|log| {
        let mut game = folder.briefly(&format!("--seconds 0.2 --log {log}"));
        game.env("LD_PRELOAD", support::peer("stepped_clock.so"));
        into_a_full_pipe(game)
    });
    for (game, _reader) in &mut games {
        fails_saying(game, "its last rows were still not taken");
        // A busy machine can only make this longer.
        assert!(start.elapsed() >= Duration::from_secs(3));
    }
}

#[test]
fn a_recording_waits_for_a_full_pipe_but_ends_on_a_signal() {
    let folder = Folder::with(&[]);
    let mut games = [("--record x.png --log -", "x"), ("--record - --log log", "log")].map(
        |(outputs, name)| {
            fs::create_dir(folder.path(name)).unwrap();
            let mut command = folder.tickpong(&format!("--seconds 1000 --window 8x6 {outputs}"));
            command.current_dir(folder.path(name));
            let game = into_a_full_pipe(command);
            let is_written = |it: std::io::Result<fs::DirEntry>| {
                it.and_then(|it| it.metadata()).is_ok_and(|it| it.len() > 0)
            };
            wait_until("its first frame", || {
                fs::read_dir(folder.path(name)).unwrap().any(is_written)
            });
            game.0.signal("TERM");
            game
        },
    );
    games.iter_mut().for_each(|(game, _reader)| fails_saying(game, "interrupted"));
}

#[test]
fn a_run_with_a_time_limit_ends_quietly_when_its_reader_goes() {
    let folder = Folder::with(&[]);
    let (mut game, reader) = into_a_full_pipe(folder.briefly("--seconds 9999 --log -"));
    drop(reader);
    assert!(game.wait().success());
    assert_eq!(std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap(), "");
}

#[test]
fn a_capture_on_standard_input_is_never_overwritten() {
    let (folder, times) = (Folder::with(&[]), "0\n10\n20\n");
    fs::write(folder.path("times"), times).unwrap();
    let lab = |outputs: &str| {
        let mut command = folder.briefly(&format!("lab - {outputs}"));
        command.stdin(File::open(folder.path("times")).unwrap());
        command
    };
    for flag in ["log", "screenshot", "record"] {
        let said = fails(&mut lab(&format!("--{flag} times")));
        assert!(said.contains(&format!("--{flag} would overwrite the capture")), "{said}");
    }
    prints(&mut lab("--log other"));
    assert_eq!(fs::read_to_string(folder.path("times")).unwrap(), times);
}

#[test]
fn a_run_that_fails_on_one_output_replaces_none_of_the_others() {
    let folder = Folder::with(&["log", "x.gif", "x.png", "y.png"]);
    for outputs in [
        "--record x.png --screenshot y.png --log /dev/full --seconds 9999",
        "--record x.gif --log /dev/full",
        "--record x.png --log log --screenshot /dev/full",
        "--record /dev/full --log log --screenshot y.png --seconds 9999",
        "--screenshot y.png --log /dev/full",
        "--screenshot y.png --log /dev/full --seconds 9999",
    ] {
        let said = fails(&mut folder.briefly(outputs));
        assert!(
            said.starts_with("tickpong: cannot write /dev/full: No space"),
            "{outputs}: {said}"
        );
        assert_eq!(folder.names(), ["log", "x.gif", "x.png", "y.png"]);
        assert!(folder.names().iter().all(|name| folder.is_untouched(name)), "{outputs}");
    }
}

fn into_a_closed_pipe(mut game: Command) -> Command {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    game.stdout(writer);
    game
}

#[test]
fn a_closed_pipe_hides_no_other_failure() {
    for outputs in [
        "--log - --screenshot /dev/full",
        "--screenshot - --log /dev/full",
        "--record - --log /dev/full",
        "--record - --screenshot /dev/full",
        "--record /dev/full --log -",
    ] {
        let folder = Folder::with(&[]);
        let said = fails(&mut into_a_closed_pipe(folder.briefly(outputs)));
        assert!(said.starts_with("tickpong: cannot write /dev/full"), "{outputs}: {said}");
    }
}

#[test]
fn any_output_ends_quietly_when_its_reader_goes_and_the_others_are_still_whole() {
    let folder = Folder::with(&[]);
    symlink("/dev/stdout", folder.path("out.gif")).unwrap();
    for outputs in [
        "--record - --seconds 9999",
        "--record out.gif --seconds 9999",
        "--screenshot -",
        "--record - --log log --screenshot x.png --seconds 1",
        "--log - --record x.gif --seconds 1",
    ] {
        let output = into_a_closed_pipe(folder.briefly(outputs)).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{outputs}: {output:?}");
    }
    assert_eq!(folder.names(), ["log", "out.gif", "x.gif", "x.png"]);
    assert_eq!(Log::new(folder.path("log")).rows().len(), 60);
    assert_eq!(Gif::play(&folder.path("x.gif"), |_| {}).delays.len(), 50);
}
