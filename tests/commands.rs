//! The program without a window.
#![cfg(feature = "game")]

mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use support::{Process, fails, folder_with, prints, tickpong};
use tempfile::TempDir;

#[test]
fn help_lists_every_flag_that_the_manual_names_and_version_is_the_packages() {
    let help = ["", "lab"].map(|it| prints(&mut tickpong(&format!("{it} --help")))).concat();
    let manual =
        ["playing", "files", "loop"].map(|it| std::fs::read_to_string(format!("docs/{it}.md")));
    let manual = manual.map(Result::unwrap).concat();
    let manual: String =
        manual.split_inclusive('`').filter(|it| !it.starts_with("cargo ")).collect();
    let words = manual.split(|it: char| !it.is_ascii_lowercase() && it != '-');
    let flags: Vec<&str> = words.filter(|it| it.starts_with("--") && !it.ends_with('-')).collect();
    let missing: Vec<_> = flags.iter().filter(|flag| !help.contains(*flag)).collect();
    assert!(flags.len() > 20 && missing.is_empty(), "{missing:?}");
    assert_eq!(
        prints(&mut tickpong("--version")),
        concat!("tickpong ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn a_silly_flag_is_refused_with_the_allowed_range() {
    for (arguments, message) in [
        ("--fps 0", "1 to 10000"),
        ("--fps -60", "1 to 10000"),
        ("--fps 59.94", "a whole number"),
        ("--window 0x0", "1 to 8192"),
        ("--window 99999x99999", "1 to 8192"),
        ("--seconds nan", "0 to 10000000"),
        ("--seconds -1", "0 to 10000000"),
        ("--seconds 1e300", "0 to 10000000"),
        ("--seed -1", "0 to 18446744073709551615"),
        ("--tick-rate 0", "1 to 1000"),
        ("--max-ticks 1001", "1 to 1000"),
        ("--beside port:guess", "hold, blend, predict, extrapolate"),
        ("lab --lanes port,port,port,port,port", "room for 4 lanes"),
        ("--level brutal", "easy, normal, hard"),
        ("compare --fps 30", "--fps does not apply"),
        ("--loop article lab", "--loop does not apply"),
    ] {
        let said = fails(&mut tickpong(arguments));
        assert!(said.contains(message), "{arguments}: {said}");
    }
}

#[test]
fn with_no_display_the_game_says_what_to_do_instead_of_running_unseen() {
    let folder = TempDir::new().unwrap();
    let said = fails(tickpong("--data-dir .").current_dir(&folder));
    assert!(said.contains("no display") && said.contains("DISPLAY"), "{said}");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_at_the_start_and_costs_no_file() {
    let folder = folder_with("old.png", "GIF89a");
    for arguments in ["--log no/log.csv", "--screenshot old.png --record no/x.png --seconds 1"] {
        assert!(fails(tickpong(arguments).current_dir(&folder)).contains("cannot write no/"));
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.png")).unwrap(), "GIF89a");
}

#[test]
fn trace_and_compare_run_the_users_frame_times() {
    let folder = folder_with("times", "\u{feff}ms\r\n0\r\n\r\n 110.5 # slow\r\n131\r\n");
    let run = |arguments| prints(tickpong(arguments).current_dir(&folder));
    let heading = "now_ms,ticks,alpha\n";
    assert_eq!(run("trace times"), format!("{heading}0,0,0.9500\n110.5,5,1.0000\n131,2,0.5000\n"));
    assert!(run("trace --loop article times").ends_with("110.5,5,3.0000\n131,2,-0.8000\n"));
    assert!(run("--no-interpolation trace times").ends_with("131,2,1.0000\n"));

    let table = run("compare times");
    let accumulator = table.lines().find(|line| line.contains("accumulator")).unwrap();
    assert_eq!(
        accumulator.split_whitespace().collect::<Vec<_>>(),
        ["yours", "accumulator", "0.00", "0%", "22", "none", "100%"]
    );
}

#[test]
fn compare_says_the_same_wherever_the_clock_starts() {
    let [from_0, later, since_1970] = [0.0, 86_400_000.4, 1.79e12].map(|start: f64| {
        let times = (0..180).map(|frame| format!("{:.3}\n", start + (16_667 * frame) as f64 / 1e3));
        let folder = folder_with("times", times.collect::<String>());
        prints(tickpong("compare times").current_dir(&folder))
    });
    assert!(from_0 == later && from_0 == since_1970, "{from_0}{later}{since_1970}");
}

#[test]
fn times_in_another_unit_are_refused_by_every_command() {
    let folder = folder_with("times", "0\n16667\n33333\n");
    for command in ["trace times", "compare times", "lab times --data-dir ."] {
        assert!(fails(tickpong(command).current_dir(&folder)).contains("microseconds"));
    }
}

#[test]
fn compare_begins_with_what_it_read_and_ends_with_what_each_loop_would_look_like() {
    let frame = |i| {
        format!("game.exe,0x1,{}\ndwm.exe,0x2,5\ndwm.exe,0x2,5\n", if i == 50 { 200 } else { 8 })
    };
    let rows: String = (0..101).map(frame).collect();
    let folder =
        folder_with("capture", format!("Application,SwapChainAddress,MsBetweenPresents\n{rows}"));
    let said = prints(tickpong("compare capture").current_dir(&folder));
    let beginning = "Read a capture in PresentMon's format: 102 frames in 1.00 s, a mean of 101.0 fps. \
                     The worst frame took 200.0 ms.\nOf its 2 streams, this is \"game.exe\"";
    assert!(said.starts_with(beginning), "{said}");
    for verdict in [
        "article's loop would judder",
        "No loop can make these frames smooth: there is a hitch of 200 ms.",
        "port would add an error to 3 of the frames",
        "accumulator would add no error of its own.",
    ] {
        assert!(said.contains(verdict), "{said}");
    }
    let desktop = prints(tickpong("compare capture --stream dwm").current_dir(&folder));
    assert!(
        desktop.contains("200.0 fps") && desktop.ends_with("would run at 400% of its speed.\n")
    );
}

/// What `compare` says of frames with these intervals.
fn compare_intervals(intervals: impl IntoIterator<Item = f64>) -> String {
    let rows: String = intervals.into_iter().map(|millis| format!("{millis}\n")).collect();
    let folder = folder_with("capture", format!("MsBetweenPresents\n{rows}"));
    prints(tickpong("compare capture").current_dir(&folder))
}

#[test]
fn compare_gives_the_frames_own_figures_and_the_times_of_their_hitches() {
    let mut intervals = [10.0; 200];
    (intervals[49], intervals[99], intervals[120], intervals[150]) = (110.0, 30.0, 18.0, 17.004);
    let said = compare_intervals(intervals);
    let figures = "\
frame time       median 10.00 ms, 99th percentile 18.00 ms, worst 110.00 ms
1% low           14.3 fps, the mean rate of the slowest 1% of frames
hitches          2
                 110.0 ms at 0.60 s
                 30.0 ms at 1.12 s

";
    assert!(said.contains(figures), "{said}");
}

#[test]
fn compare_says_smooth_only_where_a_person_would() {
    for (intervals, verdict) in [
        ([16.7].repeat(120), "port would be smooth"),
        ([33.4].repeat(60), "port would be smooth"),
        ([16.7].repeat(12), "too short to judge"),
        ([200.0].repeat(9), "too short to judge"),
        ([90.0, 5.0, 5.0, 5.0].repeat(20), "there are 20 hitches of up to 90 ms"),
        ([[9.4].repeat(600), vec![18.0]].concat(), "smooth, but for a slight hitch of 18 ms."),
        ([[12.5].repeat(600), vec![80.0; 2]].concat(), "smooth, but for 2 hitches of up to 80 ms."),
        ([[12.5].repeat(600), vec![80.0; 3]].concat(), "smooth: there are 3 hitches of up to 80"),
        ([50.0].repeat(60), "shown at only 20 fps"),
        ([34.6].repeat(60), "shown at only 28 fps"),
        ([40.0, 40.0, 5.0].repeat(20), "shown at only 25 fps"),
    ] {
        let said = compare_intervals(intervals);
        assert!(said.contains(verdict), "{said}");
        assert_eq!(said.contains("be smooth"), verdict.contains("be smooth"), "{said}");
    }
}

#[test]
fn compare_judges_each_loop_by_what_was_displayed() {
    // 90 fps on a 60 Hz screen: pictures 11.1 and 22.2 ms apart are shown 16.7 ms apart.
    let rows = "11.111,NA\n11.111,10\n11.111,15.556\n".repeat(60);
    let folder = folder_with("capture", format!("MsBetweenPresents,MsUntilDisplayed\n{rows}"));
    let said = prints(tickpong("compare capture").current_dir(&folder));
    for line in [
        "never shown      60 of 180",
        "animation error  5.56 ms",
        "they reach the screen unevenly, by 5.6 ms",
        "The port would add no error of its own. As displayed, its error is 5.56 ms.",
    ] {
        assert!(said.contains(line), "{said}");
    }
    assert_eq!(said.matches("its error is 5.56").count(), 2, "{said}");
}

#[test]
fn a_last_row_that_is_cut_off_gets_a_warning() {
    let folder = folder_with("log", "now_ms,ticks,alpha\n0,0,0.9\n16,1,0.7\n3");
    let output = tickpong("trace log").current_dir(&folder).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && said.contains("line 4: the last row seems to be cut off"));
}

#[test]
fn presents_that_come_in_bursts_but_are_shown_evenly_are_no_hitches() {
    for rows in ["17.8,10\n0.2,18.8\n".repeat(100), "19.4,NA\n0.2,NA\n0.2,NA\n0.2,10\n".repeat(80)]
    {
        let folder = folder_with("capture", format!("MsBetweenPresents,MsUntilDisplayed\n{rows}"));
        let said = prints(tickpong("compare capture").current_dir(&folder));
        assert!(said.contains("hitches          0") && said.contains("can look smooth."), "{said}");
    }
}

#[test]
fn a_new_match_in_our_own_log_starts_the_loops_afresh() {
    let heading = "now_ms,loop_ms,due_ms,alpha,screen,loop,between,tick_rate,max_ticks\n";
    let row = |i: u32| format!("{},{},0,0,playing,port,blend,50,5\n", 10 * i, 10 * (i % 100));
    let folder = folder_with("log", format!("{heading}{}", (0..200).map(row).collect::<String>()));
    let run = |arguments| prints(tickpong(arguments).current_dir(&folder));
    let trace = run("trace log --loop article");
    let results: Vec<&str> =
        trace.lines().skip(1).map(|it| it.split_once(',').unwrap().1).collect();
    assert_eq!(results[..100], results[100..]);
    let table = run("compare log");
    let port = table.lines().find(|row| row.starts_with("logged  port")).unwrap();
    assert_eq!(
        port.split_whitespace().collect::<Vec<_>>()[2..],
        ["0.00", "0%", "1", "none", "100%"]
    );
}

#[test]
fn the_tick_rate_and_the_cap_reach_trace_and_the_article_keeps_its_formula() {
    let folder = folder_with("times", "0\n40\n200\n");
    let run = |flags| {
        prints(tickpong(&format!("trace times --tick-rate 29 {flags}")).current_dir(&folder))
    };
    assert!(run("").ends_with("40,2,0.1471\n200,4,0.8529\n"));
    assert!(run("--loop article --max-ticks 3").ends_with("40,2,-4.6000\n200,3,7.0000\n"));
}

#[test]
fn a_bad_frame_times_file_is_refused_with_its_name_and_line() {
    let folder = folder_with("times", "0\n16,7\n");
    for (arguments, message) in [
        ("trace times", "times: line 2: the time cannot be \"16,7\""),
        ("compare times", "times: line 2"),
        ("trace missing", "cannot read missing"),
        ("compare /dev/zero", "line 1: the line is longer than 65536 bytes"),
    ] {
        let said = fails(tickpong(arguments).current_dir(&folder));
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn a_closed_pipe_ends_trace_quietly() {
    let folder = folder_with("times", (0..100_000).map(|it| format!("{it}\n")).collect::<String>());
    let mut command = tickpong("trace times");
    let mut trace =
        Process::spawn(command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped()));
    let row = BufReader::new(trace.0.stdout.take().unwrap()).lines().nth(2);
    assert_eq!(row.unwrap().unwrap(), "1,1,0.0000");
    assert!(trace.wait().success());
    assert_eq!(std::io::read_to_string(trace.0.stderr.take().unwrap()).unwrap(), "");
}

#[test]
fn settings_shows_what_is_in_force_warns_of_unknown_keys_and_fails_on_a_bad_file() {
    let folder = folder_with("settings.toml", "\u{feff}Level = 'EASY'\r\nvolumme = 3\r\n");
    let settings = |flags| {
        let mut command = tickpong(&format!("settings --data-dir . {flags}"));
        command.current_dir(&folder);
        command
    };
    let output = settings("--fps 75 --mute").output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    for line in [
        "# Settings: ./settings.toml",
        "level = \"easy\"",
        "frame_cap = 75",
        "mute = true",
        "volume = 70",
    ] {
        assert!(output.status.success() && printed.contains(line), "{printed}");
    }
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("line 2: ignoring the unknown key \"volumme\"")
    );

    fs::write(folder.path().join("records.toml"), "version = 2").unwrap();
    assert!(
        fails(&mut settings("")).contains("records.toml: line 1: format version 2 is from a newer")
    );
}

#[test]
fn an_escape_character_never_reaches_the_terminal() {
    let folder = folder_with("times", "0\n1\x1b[2J\n");
    for arguments in
        ["trace times", "trace \x1b[2Jx", "--log \x1b[2J/x", "--level \x1b[2J", "--\x1b[2J"]
    {
        let said = fails(tickpong(arguments).current_dir(&folder).env("CLICOLOR_FORCE", "1"));
        assert!(!said.contains('\x1b'), "{said:?}");
    }
}

#[test]
fn time_that_the_loop_was_not_given_is_not_a_stall() {
    let row = |(now, clock): (u32, u32)| format!("{now},0,playing,port,blend,50,5,{clock},0\n");
    let rows = [(0, 0), (16, 16), (5000, 16), (5016, 32)].map(row).concat();
    let heading = "now_ms,alpha,screen,loop,between,tick_rate,max_ticks,loop_ms,due_ms";
    let folder = folder_with("log", format!("{heading}\n{rows}"));
    assert!(prints(tickpong("compare log").current_dir(&folder)).contains("frame took 16.0 ms"));
}
