//! `compare` on captures in the layouts of real tools.
#![cfg(feature = "game")]

mod support;

use std::fs;
use std::io::Write;
use std::process::Stdio;
use support::{fails, folder_with, prints, tickpong};

const SMOOTH: &str = "These frames can look smooth.";

fn compare(name: &str) -> std::process::Command {
    tickpong(&format!("compare tests/data/captures/{name}"))
}

fn compare_text(text: &str) -> String {
    let folder = folder_with("capture", text);
    prints(tickpong("compare capture").current_dir(&folder))
}

#[test]
fn each_tools_oddities_get_the_right_figures() {
    for (name, lines) in [
        ("frame-generation.csv", &["median 18.00", "0 over 27.0", "2.0 for each", SMOOTH][..]),
        ("zero-when-dropped.json", &["never shown      50 of 150"]),
        ("no-display-times.csv", &[SMOOTH]),
        ("cut-in-elapsed.csv", &["median 40.00 ms, 99th percentile 40.00 ms, worst 40.00 ms"]),
        ("utf-16.csv", &["13 frames in 0.20 s", "median 16.70 ms"]),
    ] {
        let said = prints(&mut compare(name));
        assert!(lines.iter().all(|line| said.contains(line)), "{name}: {said}");
    }
    let warning =
        String::from_utf8(compare("cut-in-elapsed.csv").output().unwrap().stderr).unwrap();
    assert!(warning.contains("line 31: the last row seems to be cut off"), "{warning}");
    assert!(fails(&mut compare("mangohud_summary.csv")).contains("Give the log beside it"));
}

#[test]
fn generated_frames_count_towards_the_rate_that_is_shown() {
    let rows = "39.7,2\n0.3,2\n".repeat(50);
    let said = compare_text(&format!("MsBetweenPresents,Frame Gen Multiplier\n{rows}"));
    assert!(said.contains("a mean of 25.0 fps") && said.contains("50.0 fps are shown"), "{said}");
    assert!(said.contains(SMOOTH), "{said}");
}

#[test]
fn one_capture_gets_one_verdict_as_csv_and_as_json() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = |index: usize| {
        let frame_type = if index % 7 == 3 { "AMD AFMF" } else { "Application" };
        let until_displayed = if index % 5 == 1 { 0 } else { rng.u32(10..14) };
        let [interval, busy] = [rng.u32(14..19), rng.u32(3..9)];
        [
            interval.to_string(),
            until_displayed.to_string(),
            busy.to_string(),
            format!("{frame_type:?}"),
        ]
    };
    let rows: Vec<[String; 4]> = (0..200).map(&mut row).collect();
    let csv_rows: String =
        rows.iter().map(|row| row.join(",").replace(",0,", ",NA,") + "\n").collect();
    let csv = compare_text(&format!(
        "MsBetweenPresents,MsUntilDisplayed,MsCPUBusy,FrameType\n{csv_rows}"
    ));

    let column = |(index, name): (usize, &str)| {
        let cells: Vec<&str> = rows.iter().map(|row| row[index].as_str()).collect();
        format!("{name:?}: [{}], ", cells.join(","))
    };
    let names = ["MsBetweenPresents", "MsUntilDisplayed", "CpuActive", "FrameType"];
    let columns: String = names.into_iter().enumerate().map(column).collect();
    let dropped = ["false"; 200].join(",");
    let json = compare_text(&format!(
        r#"{{"Runs": [{{"CaptureData": {{{columns} "Dropped": [{dropped}]}}}}]}}"#
    ));

    assert!(csv.contains("animation error") && csv.contains("generated"), "{csv}");
    assert_eq!(csv.split_once(':').unwrap().1, json.split_once(':').unwrap().1);
}

#[test]
fn a_capture_is_the_same_from_a_pipe() {
    for name in ["utf-16.csv", "frame-generation.csv", "cut-in-elapsed.csv"] {
        let mut command = tickpong("compare -");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut piped = command.spawn().unwrap();
        let bytes = fs::read(format!("tests/data/captures/{name}")).unwrap();
        piped.stdin.take().unwrap().write_all(&bytes).unwrap();
        let said = String::from_utf8(piped.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(said, prints(&mut compare(name)));
    }
}
