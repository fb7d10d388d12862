use super::*;
use crate::game::clock::{DisplayInfo, from_millis};

const C_FILE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/repaired_loop.c"));

#[test]
fn every_line_of_c_in_the_lesson_is_from_the_file_that_is_compiled() {
    for index in 0..PAGES.len() {
        for line in Lesson::at_page(index).code().0 {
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
fn the_repaired_ball_moves_evenly_before_a_stall_and_long_after_it() {
    let mut lesson = Lesson::at_page(
        PAGES.iter().position(|it| matches!(it.experiment, Experiment::Stall)).unwrap(),
    );
    let mut places = Vec::new();
    for frame in 0..800 {
        if frame == 100 {
            lesson.try_experiment();
        }
        lesson.lab.run(from_millis(8.0), DisplayInfo::default());
        let lane = &lesson.lab.lanes[1];
        places.push(lane.ball(&lane.history.latest(), lane.history.latest().alpha));
    }
    for stretch in [&places[5..100], &places[360..]] {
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
        lesson.lab.run(from_millis(1000.0 / 60.0), DisplayInfo::default());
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
            _ = lesson.lab.run(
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
