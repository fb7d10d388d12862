use super::*;
use crate::game::clock::{DisplayInfo, from_millis};

const C_FILE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/repaired_loop.c"));

#[test]
fn every_line_of_c_in_the_lesson_is_from_the_file_that_is_compiled() {
    for (index, page) in PAGES.iter().enumerate() {
        let Listing(lines) = Lesson::at_page(index).listing(page);
        for (line, _) in lines.iter().filter(|(line, _)| !line.starts_with("/*")) {
            assert!(C_FILE.contains(&format!(" {line}\n")), "{line}");
        }
    }
}

#[test]
fn the_lesson_ends_on_all_of_that_files_loop_but_its_key_and_its_log() {
    let function =
        C_FILE.split("game_loop(void)\n{\n").nth(1).unwrap().split("\n}").next().unwrap();
    let (before, extras) = function.split_once("    if (is_as_printed)").unwrap();
    let lines = before.lines().chain(extras.lines().last());
    let lines = lines.filter(|line| !line.is_empty() && !line.contains("/*"));
    let shown = pages::WHOLE_LOOP.map(|(lines, _)| lines).concat();
    assert_eq!(lines.map(|line| &line[4..]).collect::<Vec<_>>(), shown);
}

#[test]
fn the_repaired_ball_moves_evenly_before_a_stall_and_until_the_next() {
    let mut lesson =
        Lesson::at_page(PAGES.iter().position(|it| it.playbacks[0].stall.is_some()).unwrap());
    let mut places = Vec::new();
    for _ in 0..620 {
        lesson.run(from_millis(8.0), DisplayInfo::default());
        let lane = &lesson.lab.lanes[1];
        places.push(lane.ball(&lane.history.latest(), lane.history.latest().alpha));
    }
    for stretch in [&places[5..100], &places[385..]] {
        let moves: Vec<f32> = stretch.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
        // Only a frame with a bounce in it moves the ball less.
        let usual = 8.0 * lesson.lab.lanes[1].speed as f32;
        assert!(moves.iter().all(|distance| *distance < usual + 0.01));
        assert!(moves.iter().filter(|distance| **distance < usual - 0.01).count() <= 5);
    }
}

#[test]
fn only_the_straight_guess_goes_through_a_paddle_and_the_page_shows_it_soon() {
    let mut lesson = Lesson::at_page(PAGES.len() - 1);
    let mut furthest = [0.0_f32; 3];
    for _ in 0..6 * 60 {
        lesson.run(from_millis(1000.0 / 60.0), DisplayInfo::default());
        for (lane, furthest) in lesson.lab.lanes.iter().zip(&mut furthest) {
            let latest = lane.history.latest();
            *furthest = furthest.max(lane.ball(&latest, latest.alpha));
        }
    }
    assert_eq!(furthest.map(|it| it > TRACK_LENGTH + 2.0), [true, false, false], "{furthest:?}");
}

#[test]
fn the_trail_of_whole_ticks_is_plainly_no_straight_line_and_a_blends_is_one() {
    for fps in [60, 144] {
        let mut lesson = Lesson::at_page(2);
        (0..fps / 2).for_each(|_| {
            _ = lesson.run(
                from_millis(1000.0 / f64::from(fps)),
                DisplayInfo { reported_rate: Some(fps), ..DisplayInfo::default() },
            )
        });
        let bends = [0, 1].map(|lane| {
            let (mut scene, track) = (Scene::new(), Rect { height: 35.0, ..BODY });
            view::draw_track(&mut scene, &lesson.lab.lanes[lane], track, &lesson.lab.schedule);
            let dots: Vec<Rect> =
                scene.quads.iter().map(|it| it.area).filter(|it| it.height < 3.0).collect();
            assert!(dots.len() > 6 && dots.windows(2).all(|pair| pair[0].bottom() < pair[1].y));
            let x = |dot: &Rect| dot.centre().x;
            dots.windows(3)
                .map(|it| (x(&it[0]) - 2.0 * x(&it[1]) + x(&it[2])).abs())
                .fold(0.0, f32::max)
        });
        assert!(bends[0] > view::BALL && bends[1] < 0.1, "{fps}: {bends:?}");
    }
}

/// The lesson after each frame of a page's playback, on a display of this rate.
fn watch(page: usize, playback: usize, hertz: u32, seconds: u32, mut look: impl FnMut(&Lesson)) {
    let mut lesson = Lesson::new(page, playback);
    let display = DisplayInfo { reported_rate: Some(hertz), ..DisplayInfo::default() };
    for _ in 0..hertz * seconds {
        lesson.run(display.period(), display);
        look(&lesson);
    }
}

#[test]
fn every_lane_shows_its_ball_in_every_frame() {
    for (index, page) in PAGES.iter().enumerate() {
        for (playback, Playback { slowdown, .. }) in page.playbacks.iter().enumerate() {
            // Long enough for a bounce, and for the stall.
            let (hertz, seconds) = if *slowdown > 1 { (12, 8) } else { (70, 4) };
            watch(index, playback, hertz, seconds, |lesson| {
                let mut scene = Scene::new();
                for lane in &lesson.lab.lanes {
                    view::draw_track(&mut scene, lane, BODY, &lesson.lab.schedule);
                }
                let balls = scene.quads.iter().filter(|it| it.area.height == view::BALL);
                assert_eq!(balls.count(), page.lanes.len(), "{}", page.title);
            });
        }
    }
}

#[test]
fn the_slip_makes_the_picture_about_as_much_older_as_the_verdict_says() {
    let index = SLIP_PAGE + 1;
    let (.., claim) = closing::VERDICT[1];
    let before_the_claim = claim.split(" ms older").next().unwrap();
    let claimed_ms: f64 = before_the_claim.rsplit(' ').next().unwrap().parse().unwrap();
    // At these rates, frames fall at every point of a tick.
    for hertz in [59, 77, 144] {
        let mut older_ms = 0.0;
        watch(index, 0, hertz, 2, |lesson| {
            let delay = |lane: usize| lesson.lab.lanes[lane].history.stats().delay.get();
            older_ms = delay(0).unwrap_or_default() - delay(1).unwrap_or_default();
        });
        assert!((older_ms - claimed_ms).abs() < 3.0, "{hertz} Hz: {older_ms}");
    }
}

#[test]
fn every_character_of_a_listing_stands_in_its_column() {
    let mut scene = Scene::new();
    let lines = ["illi.(1);", "WMX_maw&0"].map(|line| (line.to_string(), BRIGHT));
    Listing(lines.into()).draw(&mut scene, BODY);
    let letters = &scene.quads[scene.quads.len() - 18..];
    for (narrow, wide) in letters.iter().zip(&letters[9..]) {
        assert!((narrow.area.centre().x - wide.area.centre().x).abs() < 0.5);
    }
}
