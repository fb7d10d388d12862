use super::*;
use std::io::{Seek, Write};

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
    let all = || -> Result<Vec<CapturedFrame>> {
        let mut file = tempfile::tempfile()?;
        file.write_all(text.as_ref())?;
        file.rewind()?;
        let mut capture = Capture::new("f".into(), file, stream)?;
        std::iter::from_fn(|| capture.next_frame().transpose()).collect()
    };
    all().map_err(|error| format!("{error:#}"))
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
        let continental = text.replace(',', ";").replace(".5", ",5").replace('\n', ";;\r\n");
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
    assert!(error.contains("\"game.exe\" on swap chain \"0xB\", 3 frames"), "{error}");
    assert!(read_stream("0\n", Some("game")).unwrap_err().contains("--stream is for"));
}

#[test]
fn our_own_log_gives_its_clock_which_stops_in_a_pause_and_starts_again_with_a_match() {
    let log = "now_ms,screen,clock_ms\n0,title,0\n9,title,10\n21,playing,20\n29,playing,30\n\
               40,paused,40\n5000,countdown,5000\n6200,playing,6200\n6211,playing,6210\n";
    let frames = frames_of(log, None).unwrap();
    let clocks: Vec<f64> = frames.iter().map(|it| to_millis(it.clock)).collect();
    assert_eq!(clocks, [0.0, 10.0, 0.0, 10.0, 10.0, 10.0, 10.0, 20.0]);
    assert!(frames[2].restarts_loop && frames[4].is_stopped && !frames[6].restarts_loop);
}

#[test]
fn anything_else_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        ("0\nsoon\n", "line 2: \"soon\" is not a number"),
        ("16ms\n33\n", "line 1: \"16ms\" is not a number"),
        ("16 ms\n33\n", "line 1: \"16 ms\" is not a number"),
        ("16,5\n33\n", "line 1: \"16,5\" has a comma"),
        ("0\n38,5\n", "line 2: \"38,5\" has a comma"),
        ("now_ms\n0\n16,5\n", "line 3: \"16,5\" has a comma"),
        ("time;ticks\n0;1\n", "line 2: \"0;1\" has columns"),
        (
            "now_ms,ticks\n16,7,1\n",
            "line 2: the row has more fields than the heading, probably from a decimal comma",
        ),
        ("now_ms,ticks\n0,1\n,1\n", "line 3: the time is missing"),
        ("0\n16\n#REF!\n50\n", "line 3: \"#REF!\" is a spreadsheet's error"),
        ("#N/A\n16\n", "line 1: \"#N/A\" is a spreadsheet's error"),
        ("now_ms;ticks\n0;1\n#WERT!;1\n", "line 3: \"#WERT!\" is a spreadsheet's error"),
        ("ticks,now_ms\n1,#DIV/0!\n", "line 2: \"#DIV/0!\" is a spreadsheet's error"),
        ("MsBetweenPresents\n16\nNA\n", "line 3: \"NA\" is not a number"),
        ("MsBetweenPresents\n16\n-1\n", "line 3: \"-1\" is out of range"),
        (
            "fps,frametime,elapsed\n60,16,0\n60,16,1e8\n",
            "0.02 s of 0.10 s. Record it again with log_interval=0",
        ),
        ("time\nn/a\n16\n", "line 2: \"n/a\" is not a number"),
        ("game,interval\nx.exe,16\n", "no line has a time or a known heading"),
        ("0 16 33\n", "line 1: \"0 16 33\" is not a number"),
        ("fps,frametime\n\"60,6\",16500\n", "line 2: \"60,6\" has a comma that could mark"),
        ("NaN\n0\n", "line 1: \"NaN\" is not a number"),
        ("0\ninf\n", "line 2: \"inf\" is out of range"),
        ("-1\n", "line 1: \"-1\" is out of range"),
        ("1e12\n", "line 1: \"1e12\" is out of range: a time is 0 to 100000000000 ms"),
        ("0\r\n20\r\n\r\n19.5\r\n", "line 4: time goes backwards, from 20 to 19.5"),
        ("now_ms,clock_ms\n0,5\n1,4\n", "line 3: time goes backwards, from 5 to 4"),
        ("", "the file is empty"),
        ("time\n# none\n", "the file is empty"),
        ("Application,MsBetweenPresents\n", "the file is empty"),
        ("0\0\n\0", "line 1: this is not UTF-8"),
        (&"words\n".repeat(200), "line 101: the first 100 lines have neither"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(message), "{text:?} gave {error}");
    }
}

#[test]
fn a_long_line_is_refused() {
    let error = read("7".repeat(5000)).unwrap_err();
    assert_eq!(error, "f, line 1: the line is longer than 4096 bytes");
}
