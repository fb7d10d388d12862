//! Logs as engines, loggers and browsers print them. Each must read as the clean log does, or give
//! an error that names the cause.

use super::*;

const FRAMES: usize = 40;
pub const HEADINGS: [&str; 5] =
    ["now_ms,x", "now_ms,ticks,alpha", "x,now_ms", "frame,now_ms,x", "ticks,alpha,now_ms,fps"];
/// `@` is the game's line. `%n` is the line's number, and `%t` a time with a fraction at times.
pub const LOGGERS: [&str; 27] = [
    "@",
    "[INFO] @",
    "INFO:root:@",
    "%n\t@",
    "   %n @",
    "%n:@",
    "%n. @",
    "@;",
    "(@)",
    "game.js:%n @",
    "@ game.js:%n:13",
    "@\tgame.js:%n",
    "2026-01-02 12:30:%t @",
    "2026-01-02T12:30:%tZ  INFO game::loop: @",
    "2026-01-02 12:30:01,%n - game - INFO - @",
    "2026-01-02 12:30:01,%n,INFO,@",
    "Jan 2, 2026 12:30:%n PM INFO: @",
    "01-02 12:30:%t  1234  1250 I godot   : @",
    "I/Unity   ( 1234): @",
    "[2026.01.02-12.30.01:%n][ %n]LogTemp: Warning: @",
    "[   %t] @",
    "game @ +%nms",
    "12:30:%t  @  -  Client - Script:12",
    "[12:34:0102/1230%t:INFO:CONSOLE(42)] \"@\", source: file:///game.js (42)",
    "{\"log\":\"@\\n\",\"stream\":\"stdout\",\"time\":\"12:30:%t\"}",
    "time=\"12:30:%t\" level=info msg=\"@\"",
    "\x1b[2m12:30:%t\x1b[0m \x1b[1;32m@\x1b[0m",
];
pub const MESSAGES: [&str; 17] = [
    "Score: 3, 1",
    "Score:3,1",
    "Lives: 3, 1, 2",
    "Spawned enemy at (3, 4, 5)",
    "(3, 4)",
    "[3, 4, 5]",
    "60 fps, 16.6 ms",
    "3 lives left, 2 to go",
    "404, not found",
    "7, enemy",
    "3, 2, 1, 0, go!",
    "Window: 800, 600",
    "800x600, 60 Hz",
    "12:30:01, hit",
    "{\"level\":2,\"score\":30,\"lives\":1}",
    "Ball:Update () (at Assets/Ball.cs:12)",
    "\"Hello, 1",
];

/// Everything that was read from a log's rows: the times, the ticks and the positions.
pub type Values = (Vec<f64>, Vec<[f64; 3]>);

pub fn values(text: &str) -> Result<Values, String> {
    let capture = Capture::read("f", text.as_bytes(), None).map_err(|it| format!("{it:#}"))?;
    let mut samples = Vec::new();
    for column in [capture.ticks, capture.positions].into_iter().flatten() {
        let column = column.map_err(|it| format!("{it:#}"))?;
        samples.extend(column.iter().map(|it| [it.now_ms, it.ticks_so_far, it.value]));
    }
    Ok((capture.times_ms, samples))
}

/// The heading and the rows of a clean log.
fn clean_lines(heading: &str) -> Vec<String> {
    lines_of(heading, FRAMES)
}

pub fn lines_of(heading: &str, frames: usize) -> Vec<String> {
    let row = |frame: usize| {
        let cell = |name: &str| match name {
            "now_ms" => (frame as f64 * 16.5).to_string(),
            "x" => (frame as f64 * 2.25 - 20.0).to_string(),
            "ticks" => (frame % 2).to_string(),
            "alpha" => format!("0.{}", frame % 10),
            _ => frame.to_string(),
        };
        heading.split(',').map(cell).collect::<Vec<_>>().join(",")
    };
    [heading.to_string()].into_iter().chain((0..frames).map(row)).collect()
}

pub fn printed_by(logger: &str, lines: &[String]) -> String {
    let print = |(index, line): (usize, &String)| {
        let seconds = (index as f64 / 4.0).to_string();
        let logger = logger.replace("%n", &(index + 1).to_string()).replace("%t", &seconds);
        logger.replace('@', line) + "\n"
    };
    lines.iter().enumerate().map(print).collect()
}

fn clean_values(heading: &str) -> Result<Values, String> {
    let clean = values(&printed_by("@", &clean_lines(heading)));
    assert_eq!(clean.as_ref().map(|(times, samples)| (times.len(), samples.len())), Ok((40, 40)));
    clean
}

#[test]
fn text_around_every_line_and_messages_among_the_rows_change_nothing() {
    for heading in HEADINGS {
        let mut lines = clean_lines(heading);
        for (index, message) in MESSAGES.iter().enumerate() {
            lines.insert(3 * index, message.to_string());
        }
        for logger in LOGGERS {
            let text = printed_by(logger, &lines);
            assert_eq!(values(&text), clean_values(heading), "{text}");
        }
    }
}

#[test]
fn a_message_that_lacks_the_loggers_text_is_no_row() {
    let lines = clean_lines("now_ms,x");
    for logger in &LOGGERS[1..] {
        let text = printed_by(logger, &lines).replacen('\n', "\n3, 1\naudio ready: 44100,2\n", 30);
        assert_eq!(values(&text), clean_values("now_ms,x"), "{text}");
    }
}

#[test]
fn rows_with_a_loggers_text_under_a_bare_heading_are_read_or_quoted() {
    for heading in HEADINGS {
        for logger in LOGGERS {
            let text = format!("{heading}\n{}", printed_by(logger, &clean_lines(heading)[1..]));
            match values(&text) {
                Err(error) => {
                    // A line's number before `x` could as well be the `x`, with a `y` after it.
                    let is_in_doubt = logger.contains(',') || !heading.starts_with("now_ms");
                    assert!(is_in_doubt && error.contains('"'), "{text}{error}");
                }
                read => assert_eq!(read, clean_values(heading), "{text}"),
            }
        }
    }
}

#[test]
fn the_rows_are_found_among_more_messages_than_rows() {
    let mut lines = clean_lines("now_ms,x");
    lines.splice(1..1, vec!["Spawned at 3, 4".to_string(); 5 * FRAMES]);
    lines.insert(0, "Logging now_ms, and more".into());
    for logger in ["@", "[INFO] @"] {
        assert_eq!(values(&printed_by(logger, &lines)), clean_values("now_ms,x"));
    }
}

#[test]
fn units_and_names_beside_the_values_change_nothing() {
    let lines = clean_lines("now_ms,x");
    for (heading, row) in [
        ("now_ms,x\n", "T,Xpx"),
        ("now_ms,x\n", "T ms, X px"),
        ("now_ms (ms),x (px)\n", "T,X"),
        ("now_ms [ms],x [px]\n", "T milliseconds,X µm"),
        ("\"now_ms,x\", source: game.js\n", "\"T X\", source: game.js"),
        ("game.js:42 now_ms x\n", "game.js:42 T X"),
        ("now_ms x\n", "T X"),
        ("now_ms,x\n", "T X"),
        ("INFO frame now_ms y x z\n", "INFO 7 T 8 X 9"),
        ("game now_ms x +1ms\n", "game T X +17ms"),
        ("12 1250 I: now_ms x\n", "12 1250 I: T X"),
        ("now_ms,x\n", "T\tX"),
        ("[INFO] now_ms,x\n", "[INFO] T\tX"),
        ("12:30:01,5 now_ms;x\n", "12:30:01,5 T;X"),
        ("", "now_ms=T,x=X"),
        ("", "x=X y=50, now_ms=T"),
        ("", "INFO game: now_ms: T ms speed.x: 3 x: X px"),
        ("", "now_ms T x X"),
        ("now_ms,x\n", "now_ms=T,x=X"),
        ("", "{\"now_ms\": T, \"x\": X}"),
    ] {
        let print = |line: &String| {
            let (time, x) = line.split_once(',').unwrap();
            row.replace('T', time).replace('X', x) + "\n"
        };
        let text = heading.to_string() + &lines[1..].iter().map(print).collect::<String>();
        assert_eq!(values(&text), clean_values("now_ms,x"), "{text}");
    }
}

#[test]
fn a_column_that_is_not_read_may_hold_words_or_nothing() {
    let cells = ["3", "none", "level2", "the big boss", "", "NA", "7", "8"];
    for heading in ["note,now_ms,x", "now_ms,x,note"] {
        let lines = clean_lines("now_ms,x");
        let with_note = |(line, cell): (&String, &&str)| {
            heading.replace("now_ms,x", line).replace("note", cell) + "\n"
        };
        let rows: String = lines[1..].iter().zip(cells.iter().cycle()).map(with_note).collect();
        assert_eq!(values(&format!("{heading}\n{rows}")), clean_values("now_ms,x"), "{rows}");
    }
}

#[test]
fn a_damaged_row_is_an_error_under_any_logger() {
    // The clean row on line 22 is `330,25`.
    for (row, message) in [
        ("330,nil", "x cannot be \"nil"),
        ("330,25%", "line 22"),
        ("330", "a frame is missing"),
        ("330,2Loading", "cut into a row"),
        ("330,253 lives left", "cut into a row"),
        ("Score: 5330,25", "cut into a row"),
        ("330,25 50", "x cannot be \"25 50"),
        ("330,Vec2(25, 100)", "Vec2(25"),
        ("NaN,25", "now_ms cannot be \"NaN\""),
        ("0.33s,25", "cut into a row"),
        ("1e300,25", "now_ms cannot be \"1e300\""),
        ("330,0,25", "more fields than the heading"),
    ] {
        let mut lines = clean_lines("now_ms,x");
        lines[21] = row.into();
        for logger in ["@", "[INFO] @", "12:30:01,%n game: @"] {
            let error = values(&printed_by(logger, &lines)).unwrap_err();
            assert!(error.contains("line 22") && error.contains(message), "{row}: {error}");
        }
    }
}

#[test]
fn a_position_that_cannot_be_read_is_an_error_in_the_first_row_or_in_all() {
    for cells in [["nil", "1", "2"], ["a", "b", "c"], ["1%", "2%", "3%"], ["−1", "−2", "−3"]]
    {
        let [first, second, third] = cells;
        let error = values(&format!("now_ms,x\n0,{first}\n16,{second}\n33,{third}\n")).unwrap_err();
        assert!(error.contains(&format!("line 2: x cannot be {first:?}")), "{error}");
    }
}

#[test]
fn the_words_around_the_rows_may_change_anywhere() {
    let mut lines = clean_lines("now_ms,x");
    for (first, second) in [
        ("11:59 AM @", "12:00 PM @"),
        ("[Menu] @", "[Level 1] @"),
        ("Jan 31 game: @", "Feb  1 game: @"),
        ("@", "WARNING: @"),
    ] {
        for change in [1, 5, 26, 37] {
            let text = printed_by(first, &lines[..change]) + &printed_by(second, &lines[change..]);
            assert_eq!(values(&text), clean_values("now_ms,x"), "{text}");
        }
        let logger = |index: usize| if index % 3 == 2 || index == 21 { second } else { first };
        let mixed = (0..lines.len()).map(|it| printed_by(logger(it), &lines[it..=it]));
        assert_eq!(values(&mixed.collect::<String>()), clean_values("now_ms,x"));
    }

    // The tag changes at a stall.
    lines.drain(15..25);
    let text = printed_by("[Menu] @", &lines[..15]) + &printed_by("[Level] @", &lines[15..]);
    assert_eq!(values(&text), values(&printed_by("@", &lines)));
}

#[test]
fn padding_that_runs_out_loses_no_row_while_the_tag_changes() {
    let tag = |x: f64| {
        format!("{}{}", char::from(b'a' + (x / 26.0) as u8), char::from(b'a' + x as u8 % 26))
    };
    let padded = log_with(|time, x| format!("[{}] {time},{x:3}", tag(x)));
    assert_eq!(values(&padded), values(&log_with(|time, x| format!("{time},{x}"))));
}

#[test]
fn a_row_that_is_cut_beside_a_stall_is_an_error() {
    let mut lines = clean_lines("now_ms,x");
    lines.drain(22..32);
    let text = printed_by("[%t] @", &lines).replace("330,", "33Loading\n0,");
    assert!(values(&text).unwrap_err().contains("cut into a row"));
}

#[test]
fn rows_that_change_their_form_are_not_lost_in_silence() {
    let lines = clean_lines("now_ms,x");
    let later: Vec<String> = lines[26..].iter().map(|it| it.replace(',', " | ")).collect();
    let error = values(&(printed_by("@", &lines[..26]) + &printed_by("@", &later))).unwrap_err();
    assert!(error.contains("line 27 (\"412.5 | 36.25\")"), "{error}");

    let few_after_a_stall = printed_by("@", &lines[..26]) + &printed_by("(end) @", &lines[36..]);
    assert_eq!(values(&few_after_a_stall), values(&few_after_a_stall.replace("(end) ", "")));
}

#[test]
fn a_message_that_gives_a_rows_time_is_no_row() {
    let mut lines = clean_lines("now_ms,x");
    lines.insert(22, format!("Bounce at {}", lines[21]));
    lines.push("Quit at 660, 70".into());
    for logger in ["@", "INFO @"] {
        assert_eq!(values(&printed_by(logger, &lines)), clean_values("now_ms,x"));
    }
}

/// A log of `now_ms,x` in which `rows` gives the lines of each frame, from its time and its `x`.
fn log_with(rows: impl Fn(f64, f64) -> String) -> String {
    let frame = |index: u32| rows(16.5 * f64::from(index), 2.0 * f64::from(index)) + "\n";
    format!("now_ms,x\n{}", (0..60).map(frame).collect::<String>())
}

#[test]
fn two_rows_in_each_frame_are_refused() {
    let second_rows: [fn(f64, f64) -> String; 6] = [
        |time, x| format!("{time},{x}"),
        |time, x| format!("{time},{}", x + 0.5),
        |time, x| format!("{},{}", time + 0.04, x + 900.0),
        |time, x| format!("bat {time},{}", x - 5.0),
        |time, x| format!("{time},{}\n{time},{}", x + 100.0, x + 200.0),
        |time, x| if time > 500.0 { format!("{time},{}", x + 900.0) } else { String::new() },
    ];
    for second in second_rows {
        let text = log_with(|time, x| format!("{time},{x}\n{}", second(time, x)));
        let error = values(&text).unwrap_err();
        assert!(error.contains("two rows") && error.matches("line ").count() == 2, "{error}");
    }
    let twice: Vec<String> = clean_lines("now_ms,ticks,alpha");
    assert!(values(&printed_by("@\n@", &twice)).unwrap_err().contains("two rows"));
}

#[test]
fn a_coarse_clock_a_fast_loop_and_frames_in_pairs_are_not_two_rows_a_frame() {
    let rows = |time_ms: fn(f64) -> f64| {
        let row = |frame: u32| time_ms(frame.into());
        (0..2000).map(row).map(|time| format!("{time},{}\n", time / 4.0)).collect::<String>()
    };
    for rows in [
        rows(|frame| (frame * 8.0 / 15.625).floor() * 15.625),
        rows(|frame| (frame / 2.0).floor()),
        rows(|frame| (frame / 2.0).floor() * 16.5 + frame % 2.0 * 0.5),
    ] {
        assert_eq!(values(&format!("now_ms,x\n{rows}")).map(|it| it.0.len()), Ok(2000));
    }
}

#[test]
fn another_print_of_two_numbers_is_skipped_unless_it_could_be_the_clock() {
    let clean = values(&log_with(|time, x| format!("{time},{x}")));
    let with_ball = log_with(|time, x| format!("{time},{x}\nBall at {},{x}", x % 30.0));
    assert_eq!(values(&with_ball), clean);

    for other in ["(X, 3)", "X,3"] {
        let other = |x: f64| other.replace('X', &x.to_string());
        let error = values(&log_with(|time, x| format!("INFO:{time},{x}\n{}", other(x))));
        let error = error.unwrap_err();
        assert!(error.contains("INFO:0,0") && error.contains(&other(0.0)), "{error}");
    }
    let unreadable = log_with(|time, x| format!("{time} | {x}\nBall at {x}, 3"));
    assert!(values(&unreadable).unwrap_err().contains("could be meant as a row"));
}

#[test]
fn a_cell_with_two_numbers_is_never_read_as_one_of_them() {
    for (heading, row) in [
        ("now_ms,x", "T,Vec2(X, 100)"),
        ("1\tnow_ms,x", "2\tT,Vec2(X, 100)"),
        ("now_ms,x", "T (X, 100)"),
        ("now_ms,x", "T,X 100"),
        ("now_ms,x", "T,X\u{a0}100"),
        ("now_ms,x", "T,X-"),
        ("now_ms x", "T X 100"),
        ("x,now_ms", "X 100,T"),
        ("x,now_ms", "x=X y=100, T"),
        ("x,now_ms", "Vec2(X, 100),T"),
        ("", "now_ms=T x=(X, 100)"),
    ] {
        let row =
            |time: f64, x: f64| row.replace('T', &time.to_string()).replace('X', &x.to_string());
        let text = log_with(row).replace("now_ms,x", heading);
        assert!(values(&text).is_err(), "{text}");
    }
}

#[test]
fn a_message_that_cuts_a_time_in_two_is_not_called_a_second_run() {
    let text = printed_by("@", &clean_lines("now_ms,x")).replace("330,", "33Loading\n0,");
    let error = values(&text).unwrap_err();
    assert!(error.contains("cut into a row") && error.contains("line 23 (\"0,25\")"), "{error}");
}

#[test]
fn a_log_too_long_to_hold_is_read_as_a_short_one_is() {
    let mut lines = lines_of("now_ms,x", 32_000);
    let clean = values(&printed_by("@", &lines));
    for index in (1..lines.len()).rev().step_by(997) {
        lines.insert(index, "Score: 3,1".into());
    }
    lines.splice(20_000..20_000, vec!["Spawned at 3, 4".to_string(); 25_000]);
    let text =
        printed_by("[Menu] @", &lines[..17_000]) + &printed_by("[Level] @", &lines[17_000..]);
    let read = values(&text);
    assert!(read == clean, "{:?}", read.err());
}

#[test]
fn a_list_under_a_logger_is_refused_with_the_text_in_the_way() {
    let times = clean_lines("now_ms");
    for logger in ["[INFO] @", "@ game.js:42", "2026-01-02 12:30:01 @", "%n\t@", "%n: @"] {
        let text = printed_by(logger, &times[1..]);
        let error = values(&text).unwrap_err();
        assert!(text.lines().any(|line| error.contains(&format!("{line:?}"))), "{error}");
    }
}

#[test]
fn two_runs_in_one_file_are_called_that() {
    let error = values(&printed_by("@", &clean_lines("now_ms,x")).repeat(2)).unwrap_err();
    assert!(error.contains("line 43") && error.contains("a second run"), "{error}");
    assert!(values("16.6\n16.7\n16.5\n").unwrap_err().contains("not durations"));
}

#[test]
fn a_message_that_names_the_clock_and_cuts_into_a_named_row_is_no_heading() {
    let rows = log_with(|time, x| format!("now_ms={time} x={x}")).replace("now_ms,x\n", "");
    let text = rows.replace("now_ms=330", "noLogging now_ms and x herew_ms=330");
    assert!(values(&text).unwrap_err().contains("cut into a row"));
}

#[test]
fn a_short_part_with_other_text_and_another_frame_rate_is_not_lost_in_silence() {
    let menu: String = (0..1000).map(|it| format!("menu: {it},{it}\n")).collect();
    let play: String = (63..90).map(|it| format!("[play] {},{it}\n", 16 * it)).collect();
    assert!(values(&format!("menu: now_ms,x\n{menu}{play}")).unwrap_err().contains("[play] 1008"));
}
