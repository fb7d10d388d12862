//! `compare` on captures in the layouts of real tools.
#![cfg(feature = "game")]

mod support;

use std::fs;
use std::io::Write;
use std::process::Stdio;
use support::{blocks, fails, folder_with, prints, tickpong};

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
        (
            "frame-generation.csv",
            &["median 6.00", "median 18.00", "0 on the screen", "2.0 for each", SMOOTH][..],
        ),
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

/// A capture whose frames appear after each of `gaps_ms`. They are presented in pairs, as under
/// frame generation, with `second_ms` from the first of a pair to the second.
fn presented_in_pairs(gaps_ms: impl Iterator<Item = f64>, second_ms: f64) -> String {
    let mut capture = String::from("MsBetweenPresents,MsUntilDisplayed\n");
    let (mut presented_ms, mut shown_ms) = (0.0, 12.0);
    for (index, gap_ms) in gaps_ms.enumerate() {
        shown_ms += gap_ms;
        let interval_ms = if index % 2 == 0 { shown_ms - 12.0 - presented_ms } else { second_ms };
        presented_ms += interval_ms;
        capture += &format!("{interval_ms:.3},{:.3}\n", shown_ms - presented_ms);
    }
    capture
}

fn drift(from_ms: f64, to_ms: f64) -> impl Iterator<Item = f64> {
    (0..=400).map(move |index| from_ms + (to_ms - from_ms) * f64::from(index) / 400.0)
}

#[test]
fn generated_frames_that_are_shown_evenly_are_smooth_while_their_rate_drifts() {
    for (from_ms, to_ms) in [(10.0, 20.0), (20.0, 10.0), (5.0, 30.0)] {
        let said = compare_text(&presented_in_pairs(drift(from_ms, to_ms), 0.3));
        assert!(said.contains(SMOOTH), "{said}");
    }
    let uneven = drift(10.0, 20.0).zip([-3.0, 3.0].into_iter().cycle()).map(|(gap, off)| gap + off);
    assert!(compare_text(&presented_in_pairs(uneven, 0.3)).contains("reach the screen unevenly"));
    let said = compare_text(&presented_in_pairs(drift(10.0, 45.0), 0.3));
    assert!(said.contains("No loop can make") && said.contains("under 29 fps"), "{said}");
}

/// What `compare` says of a list of times, given as runs of frames of one length.
fn compare_runs(runs: &[(usize, f64)]) -> String {
    let mut now_ms = 0.0;
    let times = runs.iter().flat_map(|&(frames, millis)| vec![millis; frames]).map(|millis| {
        now_ms += millis;
        format!("{now_ms:.3}\n")
    });
    compare_text(&times.collect::<String>())
}

fn hitches(said: &str) -> u32 {
    let line = said.lines().find_map(|line| line.strip_prefix("hitches")).expect(said);
    line.trim_start().split([' ', ',']).next().unwrap().parse().unwrap()
}

#[test]
fn a_hitch_is_much_longer_than_the_frames_around_it_whatever_the_rest_of_the_file_has() {
    for (runs, count, verdict) in [
        (&[(1000, 2.0), (600, 16.667)][..], 0, SMOOTH),
        (&[(600, 16.667), (1000, 2.0), (100, 16.667)], 0, SMOOTH),
        (&[(1000, 2.0), (300, 16.667), (1, 50.0), (300, 16.667)], 1, "but for a hitch of 50 ms"),
        (&[(100, 2.0), (1, 15.0), (100, 2.0), (600, 16.667)], 1, "a slight hitch of 15 ms"),
        (&[(600, 16.667), (30, 100.0), (600, 16.667)], 0, "shown for 3.0 s at under 29 fps"),
        (&[(3000, 16.667), (20, 50.0), (600, 16.667)], 0, "but for 1.0 s at under 29 fps"),
    ] {
        let said = compare_runs(runs);
        assert!(hitches(&said) == count && said.contains(verdict), "{said}");
    }
}

#[test]
fn one_refresh_and_two_by_turns_are_hitches_only_on_a_slow_monitor() {
    for (refresh_ms, count) in [(8.333, 0), (16.667, 100)] {
        let turns =
            [(2, refresh_ms), (1, 2.0 * refresh_ms), (1, refresh_ms), (1, 2.0 * refresh_ms)];
        assert_eq!(hitches(&compare_runs(&turns.repeat(50))), count);
    }
}

#[test]
fn presents_that_only_waver_are_no_bursts_and_keep_their_animation_error() {
    let wavering = "21.667,9.5\n11.667,14.5\n".repeat(200);
    let bursts = "33.034,9.5\n0.3,25.867\n".repeat(20);
    for rows in [wavering.clone(), bursts + &wavering] {
        let said = compare_text(&format!("MsBetweenPresents,MsUntilDisplayed\n{rows}"));
        assert!(said.contains("reach the screen unevenly") && !said.contains("burst"), "{said}");
    }
}

#[test]
fn bursts_with_no_display_times_get_no_verdict_and_only_their_real_hitches() {
    let pairs = "61.7,16.2\n2222,0.45\n".repeat(150);
    for (between, count) in [("", 0), ("10,100\n", 1)] {
        let said = compare_text(&format!("fps,frametime\n{pairs}{between}{pairs}"));
        assert!(said.contains("frame generation") && !said.contains("smooth"), "{said}");
        assert_eq!(hitches(&said), count, "{said}");
    }
    // A game that catches up after a hitch is not generating frames.
    let said = compare_runs(&[(100, 16.667), (1, 150.0), (8, 0.5), (600, 16.667)]);
    assert!(said.contains("but for a hitch of 150 ms"), "{said}");
}

#[test]
fn presents_at_one_instant_make_no_median_of_0() {
    let said = compare_text(&presented_in_pairs(drift(10.0, 20.0), 0.0));
    assert!(said.contains("time on screen   median 15.0") && said.contains(SMOOTH), "{said}");
    assert!(
        said.contains("200 of 401, whose interval is 0") && !said.contains("median 0"),
        "{said}"
    );
    let said = compare_text(&format!("MsBetweenPresents\n{}", "20\n0\n".repeat(60)));
    assert!(said.contains("median 20.00") && said.contains(SMOOTH), "{said}");
}

#[test]
fn what_was_shown_comes_before_the_presents_that_were_retried() {
    let with_times = "10.511,1,0\n0.2,1,0\n0.2,1,0\n0.2,0,10\n".repeat(180);
    let heading = "MsBetweenPresents,Dropped,MsUntilDisplayed";
    let said = compare_text(&format!("{heading}\n{with_times}"));
    let in_order = ["90.0 fps", "As presented", "360.0 fps", "median 11.11", "median 0.20", SMOOTH];
    let places = in_order.map(|words| said.find(words).expect(&said));
    assert!(places.is_sorted(), "{said}");

    let said = compare_text(&format!("{heading}\n{}", with_times.replace(",10\n", ",0\n")));
    assert!(
        said.contains("shown in 2.00 s, a mean of 90.0 fps") && said.contains(SMOOTH),
        "{said}"
    );
}

#[test]
fn a_log_whose_columns_are_not_understood_is_never_called_smooth() {
    let rows: String = (0..100).map(|frame| format!("{},1,0.5\n", 16 * frame)).collect();
    for (heading, named) in [
        ("now_ms,tick,interp", r#"the columns "tick", "interp""#),
        ("now_ms,position.x,speed x", r#"the columns "position.x", "speed x""#),
    ] {
        let said = compare_text(&format!("{heading}\n{rows}"));
        assert!(said.lines().next().unwrap().contains(named), "{said}");
        assert!(said.contains("no verdict"), "{said}");
        assert!(said.contains("`alpha`") && !said.contains("smooth"), "{said}");
    }
    let said = compare_text(&format!("now_ms,x,interp\n{rows}"));
    assert!(said.contains(r#"Did not read the column "interp""#), "{said}");
}

#[test]
fn the_manuals_example_of_a_printed_log_has_three_rows() {
    let said = compare_text(&blocks("docs/files.md", "log")[0]);
    assert!(said.contains("3 frames in 0.03 s") && said.contains("Score: 3, 1"), "{said}");
}

#[test]
fn a_verdict_on_the_frames_alone_says_so() {
    let times: String = (0..100).map(|frame| format!("{}\n", 16 * frame)).collect();
    let said = compare_text(&times);
    assert!(said.contains(&format!("{SMOOTH}\nThis judges only the frames' times")), "{said}");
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
