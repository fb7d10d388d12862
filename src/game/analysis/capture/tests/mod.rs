mod printed_logs;
mod random_text;

use super::*;
use crate::game::clock::to_millis;

const PRESENT_MON: &str = "\u{feff}Application,ProcessID,SwapChainAddress,msBetweenPresents,Note
dwm.exe,1,0xA,8,NA
game.exe,2,0xB,NA,NA
game.exe,2,0xB,16.5,\"GPU #1, fast\"
dwm.exe,1,0xA,8,NA
game.exe,2,0xC,100,NA
dwm.exe,1,0xA,8,NA
game.exe,2,0xB,16.5,NA
dwm.exe,1,0xA,8,NA
";

fn frames_of(text: impl AsRef<[u8]>, stream: Option<&str>) -> Result<Vec<CapturedFrame>, String> {
    let capture =
        Capture::read("f", text.as_ref(), stream).map_err(|error| format!("{error:#}"))?;
    Ok(capture.frames().collect())
}

fn read_stream(text: impl AsRef<[u8]>, stream: Option<&str>) -> Result<Vec<f64>, String> {
    Ok(frames_of(text, stream)?.iter().map(|it| to_millis(it.now)).collect())
}

fn read(text: impl AsRef<[u8]>) -> Result<Vec<f64>, String> {
    read_stream(text, None)
}

#[test]
fn files_as_people_save_them_read_like_a_clean_one() {
    for text in [
        &b"0\n16.5\n33\n"[..],
        b"\xef\xbb\xbf0\r\n16.5\r\n33",
        b"0 # first\r16.5\r33\r",
        b"My run\n2026 edition\nTime\n0\n16.5\n33",
        b"\n  # caf\xe9\n time (ms) \n\n\t0 \n16.5 # late\n#no space\n3.3e1\n\n",
        b"Time,\n\"0\",\n16.5,\n,\n33,\n",
        b"\xef\xbb\xbfnow_ms,ticks,alpha\r\n0,0,0.95\r\n16.5,1,0.775\r\n33,1,0.6\r\n,,\r\n",
        b"\"now_ms\",\"ticks\"\n\"0\",\"0\"\n\"16.5\",\"1\"\n\"33\",\"1\"\n",
        b"ticks,NOW_MS\n0,0 # one, two\n1,16.5,\n1,33\n",
    ] {
        assert_eq!(read(text), Ok(vec![0.0, 16.5, 33.0]), "{}", text.escape_ascii());
    }
}

#[test]
fn each_tools_format_is_read_as_written_and_as_a_spreadsheet_saves_it() {
    for text in [
        PRESENT_MON,
        "//GPU #=1\nApplication,SwapChainAddress,FrameTime\ng,0x1,16.5,notes\ng,0x1,16.5\n",
        "Frame, Time (ms)\n    1,     0.000\n    2,    16.500\n    3,    33.000\n",
        "os,cpu\nLinux,x\nfps,frametime,elapsed\n4,250000,5000\n60.6,16500,16505000\n60.6,16500,33005000\n",
        "v1\n0.8.1\n---SYSTEM INFO---\nfps,frametime,elapsed\n4,250,0\n60.6,16.5,1.65E+07\n60.6,16.5,3.3E+07\n",
        "fps,frametime,elapsed\n4,250000,0\n60.6,16500,16500\n60.6,16500,33000\n",
        "now_ms,ticks\n0,0\n16.5,1\n33,1\n",
    ] {
        let continental = text
            .replace(',', ";")
            .replace(".5", ",5")
            .replace(".6", ",6")
            .replace(".0", ",0")
            .replace('\n', ";;\r\n");
        for text in [text, &continental, &text.replace(',', "\t"), &text.replace('\n', "\r")] {
            assert_eq!(read(text), Ok(vec![0.0, 16.5, 33.0]), "{text}");
        }
    }
}

#[test]
fn a_stream_can_be_chosen_by_its_program_or_its_swap_chain() {
    assert_eq!(read_stream(PRESENT_MON, Some("DWM")), Ok(vec![0.0, 8.0, 16.0, 24.0, 32.0]));
    assert_eq!(read_stream(PRESENT_MON, Some("0xc")), Ok(vec![0.0, 100.0]));
    let error = read_stream(PRESENT_MON, Some("other.exe")).unwrap_err();
    assert!(
        error.contains("\"game.exe\" on swap chain \"0xB\" of process \"2\", 3 frames"),
        "{error}"
    );
    assert!(read_stream("0\n", Some("game")).unwrap_err().contains("--stream is for"));
}

#[test]
fn rows_with_no_process_are_counted_and_a_program_with_no_name_is_called_that() {
    let text = "Application,ProcessID,MsBetweenPresents\n,7,16\ng,,16\n,7,16\ng,,16\ng,8,16\n";
    let notes = Capture::read("f", text.as_bytes(), None).unwrap().notes.concat();
    assert!(
        notes.contains("Skipped 2 rows") && notes.contains("a program with no name"),
        "{notes}"
    );
}

#[test]
fn a_games_log_is_read_as_people_write_it() {
    for (text, skipped) in [
        (
            "now_ms,ticks,alpha\n0,0,0\nfps 90, score 3\n16.5,1,0\n\"Hi\n3 lives left\n33,1,0\nbye",
            4,
        ),
        ("42\nLoading, please wait\nnow_ms,x\n0,1\n16.5,2\n12:30:01 hit\n33,3\n", 1),
        ("0\nlevel 2\n16.5\n33\n", 1),
        ("now_ms\n0\n5 enemies in 3 ms\n16.5\n33\n", 1),
        ("O\n0\n16.5\n33\n", 1),
        ("{\"level\": 2}\nnow_ms,x\n0,1\n16.5,2\n33,3\n", 1),
        ("Frame, Time (ms)\n1, 0\nScore: 3, 1\n2, 16.5\n3, 33\n", 1),
        ("now_ms,ticks,alpha\n0\t0\t0.5\n16.5\t1\t0.5\nscore\t3\n33\t1\t0.5\n", 1),
        (
            "now_ms,screen,clock_ms,fps,frametime,x\n0,menu,9,1,1,a\n16.5,b,3,1,1,b\n33,c,1,1,1,c\n",
            0,
        ),
        ("1790000000000.001\n1790000000016.501\n1790000000033.001\n", 0),
        ("now_ms,x\n0,0\t1,5\n16,5\t2,5\n33,0\t3,5\n", 0),
        ("-20\n-3.5\n13\n", 0),
    ] {
        assert_eq!(read(text), Ok(vec![0.0, 16.5, 33.0]), "{text}");
        let notes = Capture::read("f", text.as_bytes(), None).unwrap().notes.concat();
        assert!(
            notes.contains(&format!("Skipped {skipped} line")) || (skipped, &*notes) == (0, ""),
            "{text}: {notes}"
        );
    }
}

#[test]
fn times_in_another_unit_are_refused_by_its_name_and_any_rate_in_milliseconds_is_read() {
    // A frame's length and a tick's, in the file's unit. A list has no ticks.
    for (frame, tick, frames, unit) in [
        (0.04, None, 30_000, "seconds"),
        (0.1, None, 100, "seconds"),
        (0.001, Some(0.02), 5000, "seconds"),
        (16_667.0, None, 100, "microseconds"),
        (500.0, Some(20_000.0), 5000, "microseconds"),
        (16_666_667.0, None, 100, "nanoseconds"),
        (0.0, None, 100, "durations"),
        (0.1, None, 12_000, ""),
        (0.04, Some(20.0), 30_000, ""),
        (2000.0, None, 20, ""),
        (16.0, Some(1000.0), 1000, ""),
    ] {
        let ticks_by = |index: i32| (f64::from(index) * frame / tick.unwrap_or(1.0)).floor();
        let row = |index: i32| {
            format!("{},{},0\n", f64::from(index) * frame, ticks_by(index) - ticks_by(index - 1))
        };
        let heading = if tick.is_some() { "now_ms,ticks,alpha" } else { "now_ms,a,b" };
        let error = read(format!("{heading}\n{}", (1..frames).map(row).collect::<String>())).err();
        let named = error
            .as_deref()
            .map_or("", |it| it.split("like ").nth(1).unwrap().split('.').next().unwrap());
        assert_eq!(named, unit, "{frame}, {tick:?}");
    }
}

#[test]
fn a_present_that_is_listed_for_each_showing_counts_once() {
    for types in [["AMD AFMF", "Application"], ["Application", "AMD AFMF"]] {
        let rows =
            [0.0, 16.5].map(|start| types.map(|kind| format!("{kind},{start},16.5\n")).concat());
        let text = format!("FrameType,TimeInMs,MsBetweenPresents\n{}", rows.concat());
        assert_eq!(read(text), Ok(vec![0.0, 16.5, 33.0]));
    }
    for name in ["CPUStartQPCTime", "CPUStartDateTime", "TimeInDateTime"] {
        let rows = ["2026-1-2 9:30:01.100", "2026-1-2 9:30:01.117"]
            .map(|start| format!("AMD AFMF,{start},16.5\nApplication,{start},16.5\n"));
        let text = format!("FrameType,{name},MsBetweenPresents\n{}", rows.concat());
        assert_eq!(read(text), Ok(vec![0.0, 16.5, 33.0]));
    }
    // A spreadsheet has rounded these starts.
    assert_eq!(
        read("TimeInQPC,MsBetweenPresents\n2E+12,16.5\n2E+12,16.5\n"),
        Ok(vec![0.0, 16.5, 33.0])
    );
}

#[test]
fn our_own_log_restarts_the_loop_only_where_its_clock_goes_back() {
    let heading = "now_ms,loop_ms,due_ms,alpha,loop,between,tick_rate,max_ticks\n";
    let clocks = [(0, 0), (10, 10), (20, 0), (30, 10), (40, -1), (900, 10), (910, 20), (920, 5)];
    let rows = clocks.map(|(now, clock)| format!("{now},{clock},0,0,port,blend,50,5\n"));
    let frames = frames_of(heading.to_string() + &rows.concat(), None).unwrap();
    let rows_where = |is_so: fn(&CapturedFrame) -> bool| -> Vec<usize> {
        (0..frames.len()).filter(|&row| is_so(&frames[row])).collect()
    };
    assert_eq!(rows_where(|it| it.restarts_loop), [2, 7]);
    assert_eq!(rows_where(|it| it.is_stopped), [4]);
    assert_eq!(rows_where(|it| it.interval.is_some()), [1, 3, 6]);
}

#[test]
fn anything_else_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        ("16ms\n33\n", "line 1: the time cannot be \"16ms\": expected a number"),
        ("16 ms\n33\n", "line 1: the time cannot be \"16 ms\""),
        ("16,5\n33\n", "line 1: the time cannot be \"16,5\": its comma"),
        ("now_ms\n0\n38,5\n", "line 3: the time cannot be \"38,5\": its comma"),
        ("time;ticks\n0;1\n", "line 1 (\"time;ticks\") is not a known heading"),
        ("0;1\n", "line 1: the time cannot be \"0;1\": it has columns"),
        ("now_ms,ticks\n16,7,1\n", "line 2: the row has more fields than the heading"),
        ("now_ms,ticks\n0,1\n,1\n", "line 3: now_ms is missing"),
        ("0\n16\nLoading33\n50\n", "line 3 (\"Loading33\") stands where a frame is missing"),
        ("now_ms,x\n0|1\n16|2\n", "See line 3 (\"16|2\")"),
        ("now_ms,x\n999,1\n\"1,015\",2\n", "line 3: the row has more fields than the heading"),
        ("now_ms,x\n１２,1\n28,2\n", "line 2: now_ms cannot be \"１２\""),
        ("now_ms,x,x\n0,1,2\n", "line 1: two columns are `x`"),
        ("now_ms,x speed\n0,1\n", "a word beside a column's name"),
        ("now_ms=12 x=1 x=2\n", "line 1: a name stands twice"),
        ("now_ms=16,7 x=1\n", "line 1: now_ms cannot be \"16,7\": its comma"),
        ("> now_ms,between,tick_rate,max_ticks,loop_ms\n", "tickpong's own log"),
        ("GPU UTIL,FPS\n97,61\n98,60\n", "its rows seem to be samples"),
        ("Time;GPU [%];Framerate\n12:30:01;97,5;61\n", "its rows seem to be samples"),
        ("now_ms,x\n0,50%\n1e300,60%\n", "line 3: now_ms cannot be \"1e300\""),
        ("0\n1e300\n16\n", "line 2: the time cannot be \"1e300\""),
        ("1e-300\n0\n", "line 2: time goes backwards, from 0 to 0"),
        (
            "Application,ProcessID,MsBetweenPresents\ng.exe,71,16\ng.exe,7\ng.exe,71,16\n",
            "line 3: the row is cut off",
        ),
        ("ProcessID,MsBetweenPresents\n,16\n,16\n", "no row has a number in ProcessID"),
        ("MsBetweenPresents,MsUntilDisplayed\n16,9\n16\n16,9\n", "line 3: the row is cut off"),
        ("0\n16\n#REF!\n50\n", "line 3: the time cannot be \"#REF!\": that is a spreadsheet's"),
        ("#N/A\n16\n", "line 1: the time cannot be \"#N/A\""),
        ("now_ms;ticks\n0;1\n#WERT!;1\n", "line 3: now_ms cannot be \"#WERT!\""),
        ("ticks,now_ms\n1,#DIV/0!\n", "line 2: now_ms cannot be \"#DIV/0!\""),
        ("fps,frametime\nfast,16\n", "line 2: fps cannot be \"fast\": expected a number"),
        ("MsBetweenPresents\n16\nNA\n", "line 3: MsBetweenPresents cannot be \"NA\""),
        ("Application,MsBetweenPresents\ng.exe,\ng.exe,\n", "has no frames"),
        ("MsBetweenPresents\n16\n-1\n", "line 3: -1.0 is out of range"),
        (
            "fps,frametime,elapsed\n60,16,0\n60,16,1e8\n",
            "0.02 s of 0.10 s. Record it again with log_interval=0",
        ),
        ("time\nn/a\n16\n", "line 2: the time cannot be \"n/a\""),
        ("game,interval\nx.exe,16\n", "a known heading. See line 2 (\"x.exe,16\")"),
        ("0 16 33\n", "line 1: the time cannot be \"0 16 33\""),
        ("fps,frametime\n\"60,6\",16500\n", "line 2: fps cannot be \"60,6\": its comma"),
        (
            "Frame\tTime (ms)\n1\t1.1\n2\t1,250\n",
            "line 3: line 2 has a decimal point, so the comma",
        ),
        (
            "Frame;Time (ms)\n1;1,250\n2;1266.7\n",
            "the comma in a number on line 2 may mark thousands",
        ),
        ("now_ms;alpha\n1,250;0.5\n", "line 2 has a decimal point"),
        (
            "00, 01-02-2026, Hardware monitoring log v1.6\n",
            "Afterburner's log, whose rows are samples",
        ),
        (
            "{\"Runs\": [{\"CaptureData\": {\"MsBetweenPresents\": [16,",
            "cannot be read as a CapFrameX capture",
        ),
        ("{\"name\": 1}", "no line is a bare time or a known heading"),
        ("{\"Runs\": []}", "the file is empty"),
        (
            "{\"Runs\": [{\"CaptureData\": {\"MsBetweenPresents\": [-1]}}]}",
            "item 1 of MsBetweenPresents",
        ),
        ("NaN\n0\n", "line 1: the time cannot be \"NaN\""),
        ("0\ninf\n", "line 2: the time cannot be \"inf\""),
        ("0\n1e12\n", "line 2: its frames last more than"),
        ("0\r\n20\r\n\r\n19.5\r\n", "line 4: time goes backwards, from 20 to 19.5"),
        ("\r\n \n\r0\n1x", "line 5: the time cannot be \"1x\""),
        ("0\n16.5\n3", "line 3: time goes backwards"),
        (
            "MsBetweenPresents,MsUntilDisplayed\n16,9\n16,#REF!\n",
            "line 3: MsUntilDisplayed cannot be",
        ),
        ("fps,frametime,elapsed\n60,16,2e7\n60,16,1e7\n", "line 3: `elapsed` goes backwards"),
        ("", "the file is empty"),
        ("time\n# none\n", "the file is empty"),
        ("Application,MsBetweenPresents\n", "the file is empty"),
        ("0\0\n\0", "line 1: this is not text in UTF-8"),
        (&("-\n".repeat(10_000) + "now_ms,x\n0,1\n"), "none of the first 10000 lines"),
    ] {
        let error = read(text).expect_err(text);
        assert!(error.contains(message), "{text:?} gave {error}");
    }
}

#[test]
fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
    let with_line = |bytes: usize| read(format!("0\r\n{}\r\n16\r\n", "x".repeat(bytes)));
    assert_eq!(with_line(65_536), Ok(vec![0.0, 16.0]));
    assert_eq!(with_line(65_537).unwrap_err(), "f: line 2: the line is longer than 65536 bytes");
}

#[test]
fn a_file_is_refused_as_soon_as_it_passes_the_limit_on_frames() {
    let times: String = (0..MAX_FRAMES).map(|frame| format!("{frame}\n")).collect();
    let json = format!(r#"{{"Runs": [{{"CaptureData": {{"Dropped": [{}"#, "1,".repeat(MAX_FRAMES));
    for (at_the_limit, one_more, line) in [(times, "1e9\n", MAX_FRAMES + 1), (json, "1,", 1)] {
        // Reading on, into the bytes that are not text, would give another error.
        let error = read(format!("{at_the_limit}{one_more}\0")).unwrap_err();
        assert!(error.contains(&format!("at most {MAX_FRAMES} frames")), "{error}");
        assert!(error.contains(&format!("line {line}:")), "{error}");
    }
}

#[test]
fn a_json_error_does_not_repeat_the_file() {
    let error = read(format!(r#"{{"Runs": "{}"}}"#, "x".repeat(1 << 20))).unwrap_err();
    assert!(error.contains("invalid type") && error.len() < 200, "{}", error.len());
}

#[test]
fn a_byte_order_mark_is_honoured_in_every_format() {
    let json = r#"   {"Runs": [{"CaptureData": {"MsBetweenPresents": [16.5, 16.5]}}]}"#;
    for text in ["0\r\n16.5\r\n33\r\n", PRESENT_MON.trim_start_matches('\u{feff}'), json] {
        assert_eq!(read(text), Ok(vec![0.0, 16.5, 33.0]), "{text}");
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> =
                format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
            assert_eq!(read(bytes), Ok(vec![0.0, 16.5, 33.0]), "{text}");
        }
    }
}

#[test]
fn a_missing_display_time_means_never_shown_only_among_real_ones() {
    let shown = |rows: String| -> Vec<Shown> {
        let frames =
            frames_of(format!("Application,MsBetweenPresents,MsUntilDisplayed\n{rows}"), Some("g"));
        frames.unwrap()[1..].iter().map(|frame| frame.shown).collect()
    };
    for none in ["0", "0.00", "NA", ""] {
        let later = Shown::At { delay_ms: 9.0, latency_ms: 9.0 };
        assert_eq!(shown(format!("g,16,{none}\ng,16,9\n")), [Shown::Never, later]);
        assert_eq!(shown(format!("g,16,{none}\nother,16,9\ng,16,{none}\n")), [Shown::Unknown; 2]);
    }
}

#[test]
fn only_the_games_own_frames_are_read_from_every_version_of_presentmon() {
    let heading = "Application,ProcessID,SwapChainAddress";
    for rows in [
        "CPUBusy,CPUWait\ng,7,0x1,12.5,4\ng,7,0x1,16,0.5\n",
        "MsBetweenPresents\ng,7,0x1,16.5\ng,8,0x1,50\ng,7,0x1,16.5\n",
        "FrameType,MsBetweenPresents\ng,7,0x1,AMD AFMF,8\ng,7,0x1,Application,8.5\n\
         g,7,0x1,Intel XeSS-FG,NA\ng,7,0x1,Application,16.5\n",
        "MsBetweenPresents\nname,id,address,ms\ng,7,0x1,16.5\ng,7,0x1,16.5\nTotal,,,33\nMean,,,16.5\n",
        "MsBetweenPresents\nWar 40,000.exe,7,0x1,16.5\nWar 40,000.exe,7,0x1,16.5\n",
        "MsBetweenPresents,Note\nHi, You.exe,7,0x1,16.5\nHi, You.exe,7,0x1,16.5\n",
        "MsBetweenPresents\n#1 g.exe,7,0x1,16.5\n# a note, short\n#1 g.exe,7,0x1,16.5\n",
    ] {
        assert_eq!(read(format!("{heading},{rows}")), Ok(vec![0.0, 16.5, 33.0]), "{rows}");
    }
    let twins =
        format!("{heading},FrameTime\nGAME.EXE,7,0x1,5\nGAME.EXE,8,0x1,50\nx,9,0x1,1\nx,9,0x1,1\n");
    assert_eq!(read_stream(&twins, Some("8")), Ok(vec![0.0, 50.0]));
    assert_eq!(read_stream(&twins, Some("game")), Ok(vec![0.0, 5.0]));
}

#[test]
fn a_file_that_is_cut_off_anywhere_in_its_last_row_keeps_the_rows_before() {
    for (whole, last_row) in [
        ("Application,ProcessID,MsBetweenPresents,Dropped\ng,7,16.5,0\ng,7,16.5,0\n", "g,7,16.5"),
        ("fps,frametime,elapsed\n60,16.5,0\n60,16.5,1.65e7\n60,16.5,3.3e7\n", "60,16.5"),
        (
            "fps,frametime,elapsed\n60,16.5,0\n60,16.5,16500000\n60,16.5,33000000\n",
            "60,16.5,4950000",
        ),
        ("now_ms,ticks,alpha\n0,1,0.5\n16.5,1,0.5\n33,1,0.5\n", "49.5,1"),
        ("Frame, Time (ms)\n1, 0\n2, 16.5\n3, 33\n", "4, 4"),
    ] {
        for end in 0..=last_row.len() {
            let text = format!("{whole}{}", &last_row[..end]);
            assert_eq!(read(&text), Ok(vec![0.0, 16.5, 33.0]), "{text}");
        }
        assert_eq!(read(whole.trim_end()), Ok(vec![0.0, 16.5, 33.0]), "{whole}");
    }
}

#[test]
fn each_format_says_which_frames_were_shown_and_when() {
    let json = "\u{feff} {\"Info\": {\"ProcessName\": \"g.exe\"}, \"Runs\": [
        {\"CaptureData\": {\"MsBetweenPresents\": [16.5], \"Dropped\": [true], \"MsUntilDisplayed\": [\"NaN\"]}},
        {\"CaptureData\": {\"MsBetweenPresents\": [16.5], \"Dropped\": [0], \"MsUntilDisplayed\": [12]}}]}";
    for text in [
        "Application,Dropped,MsBetweenPresents,MsUntilDisplayed\ng,1,16.5,0\ng,0,16.5,12\n",
        "Application,MsBetweenPresents,MsUntilDisplayed,MsCPUBusy\ng,16.5,NA,5\ng,16.5,7,5\n",
        "Application,FrameTime,DisplayLatency\ng,16.5,NA\ng,16.5,12\n",
        "Application,CPUBusy,CPUWait,DisplayLatency\ng,16,0.5,0.0000\ng,16,0.5,12\n",
        "Application,Frame Time,Display Latency\ng,16.5,NA\ng,16.5,12\n",
        "application,ms_between_presents,Until Displayed (ms)\ng,16.5,NA\ng,16.5,12\n",
        json,
    ] {
        let frames = frames_of(text, Some("g")).unwrap();
        let is_shown = matches!(frames[2].shown, Shown::At { latency_ms: 12.0, .. });
        assert!(frames[1].shown == Shown::Never && is_shown && frames.len() == 3, "{text}");
    }
}
