//! `compare` on a log of a game's own loop.
#![cfg(feature = "game")]

mod support;

use std::fs;
use std::process::Command;
use support::{fails, folder_with, prints, tickpong};
use tempfile::TempDir;

const RIGHT: &str = "Your loop is right";
const SLIP: &str = "Your loop moves four times too fast between ticks, so it divides by 5 ms where \
                    a tick lasts 20.";
const EVEN: &str = "Your motion is even";
const UNEVEN: &str = "Your motion is uneven";
const NO_VERDICT: &str = "There is no verdict";

/// Checks that the verdict's sentences on the loop are these, each known by its start.
#[track_caller]
fn assert_verdict(said: &str, sentences: &[&str]) {
    let is_a_verdict =
        |line: &&str| ["Your", "It also", NO_VERDICT].iter().any(|it| line.starts_with(it));
    let lines: Vec<&str> = said.lines().filter(is_a_verdict).collect();
    assert_eq!(lines.len(), sentences.len(), "{said}");
    assert!(lines.iter().zip(sentences).all(|(line, start)| line.starts_with(start)), "{said}");
}

fn compare(name: &str) -> String {
    prints(&mut tickpong(&format!("compare tests/data/{name}.csv")))
}

fn compare_text(log: &str) -> String {
    let folder = folder_with("log", log);
    prints(tickpong("compare log").current_dir(&folder))
}

/// The game's own log of three seconds of a demo, on a fake clock.
fn own_log(flags: &str) -> String {
    let folder = TempDir::new().unwrap();
    let run = "--seconds 3 --window 32x24 --data-dir . --record x.png --log -";
    prints(tickpong(&format!("{flags} {run}")).current_dir(&folder))
}

#[test]
fn each_kind_of_loop_gets_its_own_verdict() {
    for (name, sentences) in [
        ("right", &[RIGHT][..]),
        ("right-after-a-stall", &[RIGHT]),
        ("slip", &[SLIP]),
        ("whole-numbers", &["Your loop has no interpolation, or divides whole numbers"]),
        ("no-interpolation", &["Your loop has no interpolation"]),
        ("tick-a-frame", &["Your loop runs one tick a frame"]),
        ("unclamped", &["Your loop has no clamp: its value reaches 8.3"]),
        ("fast-forward", &["Your loop repays a stall in fast-forward"]),
        ("ignores-the-clock", &["Your loop runs one tick a frame"]),
        ("capped-delta", &["Your loop caps each frame's time at 17 ms"]),
        ("right-with-hitches", &[RIGHT]),
        ("coarse-clock", &["Your loop reads a coarse clock"]),
        ("float-clock", &["Your loop reads a coarse clock"]),
        ("one-minus-alpha", &["Your loop blends the wrong way round"]),
        ("cannot-keep-up", &["Your loop cannot keep up"]),
        ("keeps-stopping", &["Your loop moves unevenly"]),
        ("tick-count", &["Your loop reads a coarse clock"]),
        ("spiral", &["Your loop has no limit on catching up"]),
        ("surging", &[NO_VERDICT]),
    ] {
        assert_verdict(&compare(&format!("loops/{name}")), sentences);
    }
    assert!(compare("loops/right").contains("60.0 a second"));
    assert!(compare("loops/right").contains("as far as"));
    assert!(!compare("loops/right-after-a-stall").contains("as far as"));
    assert!(compare("loops/right-after-a-stall").contains("dropped 1.9"));
    assert!(!compare("loops/surging").contains("NaN"));
}

#[test]
fn each_kind_of_motion_gets_its_own_verdict_and_no_figure_for_its_true_speed() {
    let check = |name: &str, verdict: &str, words: &str| {
        let said = compare(&format!("positions/{name}"));
        assert_verdict(&said, &[verdict]);
        assert!(said.contains(words) && !said.contains('%'), "{said}");
    };
    check("throttled", UNEVEN, "equally far");
    check("capped-delta", UNEVEN, "lose time");
    check("right-with-hitches", EVEN, "hitches: 111");
    check("walks-and-stops", EVEN, "stands still 13 times");
    check("rare-leap", NO_VERDICT, "another frame cap");
    for mover in ["thrown", "player", "drag", "pixels"] {
        check(&format!("{mover}-blended"), EVEN, "");
        check(&format!("{mover}-whole-ticks"), UNEVEN, "only by whole ticks");
    }
}

/// The first number after `words`.
fn figure(said: &str, words: &str) -> f64 {
    let rest = said.split_once(words).unwrap_or_else(|| panic!("no {words} in {said}")).1;
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn the_games_time_is_set_against_real_time() {
    for (name, account, lost) in [
        ("ignores-the-clock", "long frames took", 1.83),
        ("capped-delta", "long frames took", 1.83),
        ("right-after-a-stall", "long frames took", 1.9),
        ("slow-motion", "slow motion took", 1.5),
        ("hit-stop", "paused", 0.73),
    ] {
        let said = compare(&format!("loops/{name}"));
        let (game, real) = (figure(&said, "game time"), figure(&said, " s in "));
        assert!((figure(&said, account) - lost).abs() < 0.05, "{said}");
        assert!((real - game - lost).abs() < 0.05, "{said}");
    }
    let said = compare("loops/right-with-hitches");
    assert_eq!(figure(&said, "game time"), figure(&said, " s in "), "{said}");
}

#[test]
fn a_freeze_is_left_out_of_the_mean_frame_rate() {
    let said = compare("loops/right-after-a-stall");
    assert!((figure(&said, "a mean of") - 75.0).abs() < 0.5, "{said}");
    assert_eq!(said.matches("fps").count(), 1, "{said}");
}

/// The plot's lines, without their margin.
fn plot(said: &str) -> Vec<&str> {
    said.lines().filter(|line| line.contains(['█', '▔'])).map(str::trim).collect()
}

#[test]
fn the_speed_is_drawn_around_the_worst_place_even_with_no_verdict() {
    let said = compare("positions/rare-leap");
    let [line] = plot(&said).try_into().unwrap();
    let column = line.chars().position(|bar| bar == '█').unwrap() as f64;
    assert_eq!(line.matches('▄').count() + 1, line.chars().count(), "{said}");
    assert_eq!(figure(&said, "of lines") + column, figure(&said, "at line"), "{said}");

    assert!(plot(&compare("loops/right-with-hitches"))[0].chars().all(|bar| bar == '█'));
    assert_eq!(plot(&compare("loops/slip")).len(), 2, "going backwards has a line of its own");
    assert!(plot(&compare("positions/thrown-whole-ticks"))[0].matches('·').count() > 20);
    assert!(plot(&compare("loops/right-after-a-stall"))[0].contains("█|█"));
    assert!(plot(&compare("loops/tick-count"))[0].contains("▄█▄"));
}

#[test]
fn a_pass_with_no_x_says_that_it_has_not_seen_the_blend() {
    assert!(compare("loops/right").contains("`x`"));
    let log = fs::read_to_string("tests/data/loops/right.csv").unwrap();
    let with_x = log.replace('\n', ",5\n").replacen(",5", ",x", 1);
    assert!(!compare_text(&with_x).contains("blend"));
}

#[test]
fn the_readmes_recipe_tells_a_fixed_step_from_a_right_loop_on_a_steady_display() {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("loop");
    prints(Command::new("cc").args(["tests/reference/logged_loop.c", "-o"]).arg(&program));
    assert_verdict(&compare_text(&prints(&mut Command::new(&program))), &[RIGHT]);
    let said = compare_text(&prints(Command::new(&program).arg("fixed")));
    assert_verdict(&said, &["Your loop moves equally far in every frame"]);
}

#[test]
fn slow_motion_and_hit_stops_are_reported_and_get_no_repair() {
    for (name, remark) in [("slow-motion", "2.0 s it runs at 25%"), ("hit-stop", "still 6 times")] {
        let said = compare(&format!("loops/{name}"));
        assert_verdict(&said, &[RIGHT]);
        assert!(said.contains(remark) && said.contains("60.0 a second"), "{said}");
        assert!(!said.contains("Repair"), "{said}");
    }
}

#[test]
fn one_tick_a_frame_at_a_matching_rate_is_told_which_run_would_show_more() {
    let row =
        |frame: u32| format!("{:.1},1,0.5\n", 16.0 * f64::from(frame) + f64::from(frame % 3) / 5.0);
    let said =
        compare_text(&format!("now_ms,ticks,alpha\n{}", (0..300).map(row).collect::<String>()));
    assert!(said.contains(NO_VERDICT) && said.contains("another frame cap"), "{said}");
}

/// The code of the first repair for this log: for a loop with `next_tick`, and for an accumulator.
fn repair(name: &str) -> [String; 2] {
    let said = compare(&format!("loops/{name}"));
    let code = said.split_once("Repair:").unwrap().1.split_once(':').unwrap().1;
    let (first, second) = code.split_once("With an accumulator:").unwrap_or((code, code));
    [first, second].map(|code| code.replace('\n', " "))
}

#[test]
fn a_loop_that_is_made_of_the_printed_repairs_is_right() {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("loop");
    let [ticks, drop, formula, clamp] =
        ["ignores-the-clock", "fast-forward", "slip", "unclamped"].map(repair);
    // The drop is tried in a loop that lacks only that.
    let with_drop = [
        format!("{} for (; now > next_tick; next_tick += TICK_MS) update();", drop[0]),
        format!(
            "accumulator += delta; {} for (; accumulator >= TICK_MS; accumulator -= TICK_MS) update();",
            drop[1]
        ),
    ];
    for (style, run_ticks) in ticks.iter().enumerate().chain(with_drop.iter().enumerate()) {
        let macros = [("RUN_TICKS", run_ticks), ("FORMULA", &formula[style]), ("CLAMP", &clamp[0])];
        let mut compiler = Command::new("cc");
        compiler.args(macros.map(|(name, code)| format!("-D{name}={code}")));
        prints(compiler.args(["tests/reference/pasted_loop.c", "-o"]).arg(&program));
        let said = compare_text(&prints(&mut Command::new(&program)));
        assert_verdict(&said, &[RIGHT]);
        assert!(said.contains("recovers from a stall"), "{said}");
    }
}

#[test]
fn the_slip_is_found_in_every_recording_of_the_articles_loop() {
    let (unclamped, repays) = ("It also has no clamp", "It also repays a stall");
    assert_verdict(&compare("glut/60hz"), &[SLIP]);
    assert_verdict(&compare("glut/144hz"), &[SLIP]);
    assert_verdict(&compare("glut/8hz"), &[SLIP, unclamped]);
    assert_verdict(&compare("glut/60hz-stall"), &[SLIP, unclamped, repays]);
}

#[test]
fn another_programs_log_gets_no_table_and_its_verdict_comes_last() {
    let said = compare("loops/slip");
    assert!(said.rsplit("\n\n").next().unwrap().starts_with(SLIP), "{said}");
    for words in ["fast-forward", "smooth", "is right", "tickpong log"] {
        assert!(!said.contains(words), "{said}");
    }
    assert!(compare_text("now_ms,other\n0,1\n16,1\n").contains("Read a table of times"));
}

#[test]
fn the_users_tick_rate_is_checked() {
    for (name, rate, verdict) in [
        ("right", 50, "Your loop runs at 60.0 ticks a second, not 50"),
        ("slow-spell", 60, "Your loop runs at 50.0 ticks a second, not 60"),
        ("slow-spell", 50, RIGHT),
        ("surging", 50, NO_VERDICT),
    ] {
        let command = format!("compare tests/data/loops/{name}.csv --tick-rate {rate}");
        assert_verdict(&prints(&mut tickpong(&command)), &[verdict]);
    }
}

#[test]
fn a_short_log_is_told_that_it_is_short() {
    let said = compare_text("now_ms,ticks,alpha\n0,0,0.5\n16,1,0.3\n");
    assert!(said.contains(NO_VERDICT) && said.contains("a second"), "{said}");
}

#[test]
fn our_own_logs_are_judged_too() {
    for (flags, sentences) in [
        ("--fps 60", &[RIGHT][..]),
        ("--fps 90 --tick-rate 29", &[RIGHT]),
        ("--fps 75 --loop accumulator", &[RIGHT]),
        ("--fps 60 --loop article", &[SLIP]),
        ("--fps 60 --between hold", &["Your loop has no interpolation"]),
        ("--fps 60 --loop naive", &["Your loop runs one tick a frame"]),
        ("--fps 50", &[NO_VERDICT]),
    ] {
        let said = compare_text(&own_log(&format!("--start demo {flags}")));
        assert_verdict(&said, sentences);
        assert!(said.contains("Read a tickpong log"), "{said}");
    }
    assert!(compare_text(&own_log("lab --fps 30")).starts_with(NO_VERDICT));
}

#[test]
fn a_pause_or_a_change_of_loop_in_our_own_log_is_no_fault() {
    let [port, article] =
        ["port", "article"].map(|it| own_log(&format!("--start demo --loop {it}")));
    let rows = |log: &str| -> Vec<Vec<String>> {
        log.lines().skip(1).map(|row| row.split(',').map(String::from).collect()).collect()
    };
    let mut played = rows(&port);
    let mut paused = played[90].clone();
    (paused[1], paused[3], paused[17], paused[18]) =
        ("0".into(), "paused".into(), "-1".into(), "-1".into());
    played.extend(rows(&article).into_iter().take(100));

    // A pause may be as short as one frame.
    for (frames, pause_ms) in [(20, 5000), (10, 0), (1, 0), (1, 200)] {
        let mut played = played.clone();
        played.splice(91..91, vec![paused.clone(); frames]);
        let mut log = format!("{}\n", port.lines().next().unwrap());
        for (index, row) in played.iter().enumerate() {
            let late_ms = if index > 90 + frames / 2 { pause_ms } else { 0 };
            log += &format!("{},{}\n", 17 * index + late_ms, row[1..].join(","));
        }
        let said = compare_text(&log);
        assert_verdict(&said, &[RIGHT]);
        assert!(said.contains("port:predict, the longest run"), "{said}");
        assert!((figure(&said, "tick rate") - 50.0).abs() < 1.0, "{said}");
    }
}

#[test]
fn a_log_that_was_cut_off_or_saved_by_a_spreadsheet_gets_the_same_verdict() {
    let log = fs::read_to_string("tests/data/loops/whole-numbers.csv").unwrap();
    let continental = log.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    for text in [continental, format!("{log}9000,1,-"), format!("{log}9000,1,0.5")] {
        assert_verdict(
            &compare_text(&text),
            &["Your loop has no interpolation, or divides whole numbers"],
        );
    }
}

#[test]
fn a_final_line_ending_and_the_articles_name_for_the_value_change_nothing() {
    let log = fs::read_to_string("tests/data/loops/slip.csv").unwrap();
    assert_eq!(compare_text(log.trim_end()), compare("loops/slip"));
    assert_eq!(compare_text(&log.replace("alpha", "Interpolation")), compare("loops/slip"));
}

#[test]
fn a_log_that_lacks_one_of_the_columns_is_told_so_and_gets_no_pass() {
    let log = fs::read_to_string("tests/data/loops/slip.csv").unwrap();
    for column in ["ticks", "alpha"] {
        let said = compare_text(&log.replace(column, "other"));
        assert!(said.contains(NO_VERDICT) && said.contains("both `ticks` and `alpha`"), "{said}");
        assert!(!said.contains("smooth"), "{said}");
    }
}

#[test]
fn a_bad_cell_is_named_by_compare_and_stops_no_command_that_ignores_it() {
    for (row, message) in [
        ("1,-nan", "line 3: alpha cannot be \"-nan\""),
        ("1,inf", "line 3: alpha cannot be \"inf\""),
        (",0.5", "line 3: ticks is missing"),
        ("0.5,1", "line 3: ticks cannot be 0.5"),
        ("-1,1", "line 3: ticks cannot be -1"),
    ] {
        let folder = folder_with("log", format!("now_ms,ticks,alpha\n0,0,1\n16,{row}\n"));
        let said = fails(tickpong("compare log").current_dir(&folder));
        assert!(said.contains(message), "{said}");
        prints(tickpong("trace log").current_dir(&folder));
    }
}

#[test]
fn a_running_total_of_ticks_is_pointed_out_and_not_judged() {
    let rows: String = (0..100).map(|frame| format!("{},{frame},0.5\n", 20 * frame)).collect();
    let said = compare_text(&format!("now_ms,ticks,alpha\n{rows}"));
    assert!(said.contains("There is no verdict on your loop: `ticks` only grows"), "{said}");
}

#[test]
fn a_loop_with_no_frame_limit_is_not_suspected_of_logging_seconds() {
    let row = |frame: u32| format!("{},{},0.5\n", frame / 8, u32::from(frame.is_multiple_of(160)));
    let folder = folder_with(
        "log",
        format!("now_ms,ticks,alpha\n{}", (0..9000).map(row).collect::<String>()),
    );
    let output = tickpong("compare log").current_dir(&folder).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
