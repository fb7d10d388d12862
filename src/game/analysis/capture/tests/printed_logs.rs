//! Logs as engines, loggers and browsers print them. Each must read as the clean log does, or give
//! an error that names the cause.

use super::*;

const FRAMES: usize = 40;
const HEADINGS: [&str; 5] =
    ["now_ms,x", "now_ms,ticks,alpha", "x,now_ms", "frame,now_ms,x", "ticks,alpha,now_ms,fps"];
/// `@` is the game's line. `%n` is the line's number, and `%t` a time with a fraction at times.
const LOGGERS: [&str; 27] = [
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
const MESSAGES: [&str; 17] = [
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
type Values = (Vec<f64>, Vec<[f64; 3]>);

fn values(text: &str) -> Result<Values, String> {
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
    [heading.to_string()].into_iter().chain((0..FRAMES).map(row)).collect()
}

fn printed_by(logger: &str, lines: &[String]) -> String {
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
        let text = printed_by(logger, &lines).replacen('\n', "\n3, 1\n[audio] 44100,2\n", 30);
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
                    assert!(logger.contains(',') && error.contains(" \""), "{text}{error}");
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
        ("now_ms (ms),x (px)\n", "t=T, x=X"),
        ("now_ms,x\n", "T\tX"),
        ("[INFO] now_ms,x\n", "[INFO] T\tX"),
        ("12:30:01,5 now_ms;x\n", "12:30:01,5 T;X"),
        ("", "now_ms=T,x=X"),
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
        ("330", "has the time of a missing frame"),
        ("Loading330,25", "line 22"),
        ("[WARN] 330,25", "has the time of a missing frame"),
        ("330,25 Game over", "has the time of a missing frame"),
        ("NaN,25", "now_ms cannot be \"NaN\""),
        ("0.33s,25", "now_ms cannot be \"0.33s\""),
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
fn rows_whose_logger_changes_its_words_are_not_lost_in_silence() {
    let lines = clean_lines("now_ms,x");
    let text = printed_by("11:59 AM @", &lines[..26]) + &printed_by("12:00 PM @", &lines[26..]);
    let error = values(&text).unwrap_err();
    assert!(error.contains("line 27: \"12:00 PM 412.5,36.25\" has the time"), "{error}");

    // One parting message may well give the time.
    let text = printed_by("@", &lines) + "Quit at 660, 70\n";
    assert_eq!(values(&text), clean_values("now_ms,x"));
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
