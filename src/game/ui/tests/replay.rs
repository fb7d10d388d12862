use super::picture::find;
use super::*;
use crate::game::render::palette::ACCENT;
use crate::game::render::{Letterbox, Quad};
use crate::game::view::ScreenName::Replay;

pub fn after_a_point() -> TestApp {
    let mut app =
        TestApp::with(start(Mode::Solo), Settings { effects: false, ..Settings::default() });
    app.tap(&[Key::R]);
    app.pass(0.0);
    assert!(app.scene.says("There is no point to replay yet"));
    app.until(|_, shown| shown.score != [0, 0]);
    app
}

fn balls(app: &mut TestApp) -> Vec<f32> {
    app.pass(0.0);
    find(&app.scene, vec2(4.0, 4.0)).iter().map(|centre| centre.x).collect()
}

#[test]
fn a_replay_opens_at_any_time_after_a_point_from_the_pause_and_from_the_result() {
    let ways: [fn(&mut TestApp); 5] = [
        |app| app.tap(&[Key::R]),
        |app| app.send(Event::PadDown(0, Button::B)),
        |app| {
            app.until_in_a_rally();
            app.tap(&[Key::R]);
        },
        |app| {
            app.send(Event::RightClick);
            app.pass(0.0);
            app.click_on("Replay the last point");
        },
        |app| {
            app.until_the_result();
            app.click_on("Replay the last point");
        },
    ];
    for open in ways {
        let mut app = after_a_point();
        assert!(app.scene.says("R: replay"));
        open(&mut app);
        assert_eq!(app.ui.screen_name(), Replay);
    }
}

#[test]
fn watching_changes_nothing_in_the_match_or_the_records() {
    let [watched, unwatched] = [true, false].map(|watches| {
        let mut app = after_a_point();
        if watches {
            app.tap(&[Key::R, Key::L, Key::T, Key::F5]);
            (0..500).for_each(|_| app.pass(10.0));
            app.tap(&[Key::ESCAPE]);
            assert_eq!(app.ui.screen_name(), Countdown);
        }
        let last = app.until_screen(ScreenName::Result);
        (last.pose, last.score, last.effects, *app.store.records())
    });
    assert_eq!(watched, unwatched);
}

#[test]
fn keys_mouse_and_pad_step_the_same_frames_and_the_timeline_can_be_dragged() {
    let steps: [fn(&mut TestApp); 3] = [
        |app| app.tap(&[Key::LEFT]),
        |app| app.click_on("rewind"),
        |app| app.send(Event::PadDown(0, Button::Left)),
    ];
    let mut app = after_a_point();
    app.tap(&[Key::R]);
    app.send(Event::Click { at: vec2(8.0, 248.0), is_double_click: false });
    assert_eq!(balls(&mut app), [160.0]);
    app.send(Event::Pointer(vec2(999.0, 0.0)));
    app.send(Event::LeftButtonUp);
    app.pass(0.0);
    assert!(app.scene.says("again"));
    app.tap(&[Key::LEFT]);
    let mut last = balls(&mut app)[0];
    let moves = steps.map(|step| {
        step(&mut app);
        let ball = balls(&mut app)[0];
        ball - std::mem::replace(&mut last, ball)
    });
    assert!(moves[0] > 2.0 && moves.iter().all(|it| (it - moves[0]).abs() < 0.01), "{moves:?}");
}

#[test]
fn the_second_court_draws_the_same_ticks_in_each_of_four_ways() {
    let mut app = after_a_point();
    app.tap(&[Key::R, Key::L]);
    let mut drawn = vec![];
    for name in ["Article's loop", "whole ticks", "Repaired loop blended", "straight guess"] {
        app.tap(&[Key::SPACE, Key::SPACE]);
        app.pass(0.0);
        app.pass(if drawn.is_empty() { 1907.0 } else { 0.0 });
        let [right, left] = balls(&mut app)[..] else { panic!() };
        assert!(app.scene.says(name) && (right - 332.0 - left).abs() < 20.0, "{name}");
        drawn.push(left);
        app.tap(&[Key::B]);
    }
    drawn.dedup();
    assert_eq!(drawn.len(), 4);
}

#[test]
fn a_paddle_keeps_a_replays_key_and_a_clip_can_be_cancelled() {
    let mut app = after_a_point();
    let keys =
        std::mem::replace(&mut app.store.settings.keys.0, [Key::R, Key::C, Key::F12, Key::S]);
    app.tap(&[Key::R]);
    assert_eq!(app.ui.screen_name(), Playing);
    app.send(Event::PadDown(0, Button::B));
    app.tap(&[Key::C, Key::F12]);
    app.store.settings.keys.0 = keys;
    app.tap(&[Key::F12, Key::C]);
    app.ui.globals.clip_progress = Some(0.25);
    app.tap(&[Key::C, Key::ESCAPE]);
    app.pass(0.0);
    app.ui.requests.retain(|request| !matches!(request, Request::Sound(_)));
    assert_eq!(app.ui.requests, [Request::SaveScreenshot, Request::SaveClip, Request::CancelClip]);
    assert!(app.scene.says("Saving the clip: 25%"));
}

#[test]
fn ticks_are_outlined_only_in_chosen_slow_motion_or_slowly_on_two_courts() {
    let cases: [(&[Key], bool); 5] = [
        (&[], false),
        (&[Key::LEFT], false),
        (&[Key::T], true),
        (&[Key::L], true),
        (&[Key::T, Key::T, Key::T], false),
    ];
    for (keys, is_outlined) in cases {
        let mut app = after_a_point();
        app.tap(&[Key::R]);
        app.tap(keys);
        let mut was_outlined = false;
        for _ in 0..400 {
            app.pass(10.0);
            let is_an_outline = |it: &Quad| it.color == ACCENT && it.area.height == 0.5;
            was_outlined |= app.scene.quads.iter().any(is_an_outline);
        }
        assert_eq!(was_outlined, is_outlined, "{keys:?}");
    }
}

/// The left, top and right of some text, in the window's pixels.
fn in_the_window(app: &mut TestApp, text: &str) -> [f32; 3] {
    app.pass(0.0);
    let ([left, top, right], bounds) = (app.scene.place_of(text).expect(text), app.scene.bounds);
    let letterbox = Letterbox::new(bounds.size(), app.ui.globals.window, false);
    let scale = letterbox.size.width as f32 / bounds.width;
    let x = |units: f32| letterbox.x as f32 + (units - bounds.x) * scale;
    [x(left), letterbox.y as f32 + (top - bounds.y) * scale, x(right)]
}

fn is_the_same_place(one: [f32; 3], other: [f32; 3]) -> bool {
    one.iter().zip(other).all(|(one, other)| (one - other).abs() < 2.0)
}

#[test]
fn a_second_court_moves_no_button_and_only_then_is_b_offered() {
    for (width, height) in [(960, 720), (1920, 1080), (480, 900), (1280, 480)] {
        let mut app = after_a_point();
        app.ui.globals.window = Size::new(width, height);
        app.tap(&[Key::R, Key::B]);
        let with_one = in_the_window(&mut app, "save a clip");
        assert!(!app.scene.says("another loop") && balls(&mut app).len() == 1);

        app.click_on("compare loops");
        let with_two = in_the_window(&mut app, "save a clip");
        assert!(is_the_same_place(with_one, with_two), "{with_one:?} {with_two:?}");
        app.click_on("another loop");
        app.pass(0.0);
        assert!(app.scene.says("whole ticks"));
    }
}

#[test]
fn two_courts_in_a_4_to_3_window_have_menus_and_captions_as_large_as_one_has() {
    let solo = MatchSetup::new(Mode::Solo, Level::Easy);
    let [one, two] = [solo, solo.beside_the_article()].map(|setup| {
        let mut app = TestApp::at(Goto::Start(setup));
        app.ui.globals.window = Size::new(960, 720);
        let [left, _, right] = in_the_window(&mut app, "COMPUTER");
        app.tap(&[Key::P]);
        let menu = in_the_window(&mut app, "Options");
        app.click_on("Options");
        assert_eq!(app.ui.screen_name(), ScreenName::Options);
        (right - left, menu)
    });
    assert!(
        (two.0 / one.0 - 1.0).abs() < 0.05 && is_the_same_place(one.1, two.1),
        "{one:?} {two:?}"
    );
}

#[test]
fn the_speed_button_says_what_a_press_will_do() {
    let mut app = after_a_point();
    app.tap(&[Key::R]);
    for (offer, speed) in [("slow to 1/5", "at 1/5"), ("slow to 1/25", "at 1/25")] {
        app.pass(0.0);
        app.click_on(offer);
        app.pass(0.0);
        assert!(app.scene.says(speed));
    }
    assert!(app.scene.says("full speed"));
}
