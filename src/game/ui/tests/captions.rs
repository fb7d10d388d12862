//! The screen tells the match's story.

use super::*;
use crate::game::render::palette::{BRIGHT, PANEL, RED};

#[test]
fn a_match_begins_by_saying_whose_paddle_is_whose() {
    for (mode, text) in [
        (Mode::Solo, "YOU W / S COMPUTER normal"),
        (Mode::Versus, "LEFT W / S RIGHT Up / Down"),
        (Mode::Demo, "demo · normal"),
    ] {
        let mut app = TestApp::at(start(mode));
        assert!(app.scene.says(text));
        app.until(|_, shown| shown.effects.since_start > 3.0);
        assert!(!app.scene.says(text));
    }
}

#[test]
fn the_tip_is_shown_until_it_has_once_been_seen_through() {
    let mut app = TestApp::at(start(Mode::Solo));
    for (seconds, is_shown) in [(5.0, true), (10.0, true), (5.0, false)] {
        app.until(|_, shown| shown.effects.since_start > 4.0);
        assert_eq!(app.scene.says("paddle's ends"), is_shown);
        app.until(|_, shown| shown.effects.since_start > seconds);
        app.ui.go(start(Mode::Solo), &app.store);
    }
}

#[test]
fn a_long_rally_match_point_and_mute_each_have_their_sign() {
    let mut app = TestApp::at(start(Mode::Demo));
    let (mut rallies, mut match_points) = (0, 0);
    while let shown @ Snapshot { winner: None, .. } = app.frame(50.0) {
        assert_eq!(app.scene.says(&format!("rally {}", shown.rally)), shown.rally >= 6);
        assert_eq!(app.scene.says("match point"), shown.score.contains(&10));
        rallies += u32::from(shown.rally >= 6);
        match_points += u32::from(shown.score.contains(&10));
    }
    assert!(rallies > 0 && match_points > 0 && !app.scene.says("muted"));
    app.tap(&[Key::M]);
    app.frame(0.0);
    assert!(app.scene.says("muted"));
}

#[test]
fn a_miss_leaves_a_brief_ghost_of_the_ball_level_with_the_paddle() {
    let mut app = TestApp::at(start(Mode::Solo));
    app.send(Event::key(Key::W));
    let passing = app.until(|_, shown| shown.pose.ball.x < 16.0).pose.ball;
    app.until(|_, shown| shown.score[1] == 1);
    let ghosts = |app: &TestApp| -> Vec<_> {
        let red = app.scene.quads.iter().filter(|quad| quad.color.0[..3] == RED.0[..3]);
        red.map(|quad| quad.area.centre()).collect()
    };
    // Four sides of the paddle, top first, and then the ball.
    let [top, _, _, _, ball] = ghosts(&app)[..] else { panic!() };
    assert!(top.x == ball.x && (ball.y - passing.y).abs() < 3.0);
    app.until(|_, shown| shown.effects.since_point[1] > 1.2);
    assert_eq!(ghosts(&app), []);
}

#[test]
fn no_notice_or_overlay_is_drawn_over_the_ball_or_a_paddle() {
    let mut app =
        TestApp::with(start(Mode::Solo), Settings { effects: false, ..Settings::default() });
    app.tap(&[Key::F3, Key::F7]);
    app.until_in_a_rally();
    let quads = &app.scene.quads;
    assert_eq!(quads.iter().filter(|quad| quad.color == PANEL).count(), 2);
    let mut drawn_last = quads.iter().rev().take(3);
    assert!(drawn_last.all(|quad| quad.color == BRIGHT && quad.area.width.round() == 4.0));
}

fn sounds(app: &mut TestApp) -> Vec<Sound> {
    let sound = |request| if let Request::Sound(sound) = request { Some(sound) } else { None };
    app.ui.requests.drain(..).filter_map(sound).collect()
}

#[test]
fn a_move_and_a_choice_in_a_menu_the_countdown_and_a_serve_are_each_heard_once() {
    let mut app = TestApp::at(Goto::Title);
    app.tap(&[Key::DOWN, Key::T, Key::UP, Key::ENTER]);
    app.until_screen(Playing);
    app.until_in_a_rally();
    use Sound::{Choose, Countdown, Menu, Serve};
    assert_eq!(sounds(&mut app), [Menu, Menu, Choose, Countdown, Countdown, Countdown, Serve]);
}

#[test]
fn only_a_point_that_a_person_loses_to_the_computer_sounds_lost() {
    for mode in [Mode::Solo, Mode::Versus] {
        let mut app = TestApp::at(start(mode));
        let [left, right] = app.until(|_, shown| shown.winner.is_some()).score;
        let heard = sounds(&mut app);
        let count = |sound| heard.iter().filter(|it| **it == sound).count() as u32;
        let expected = if mode == Mode::Solo { [left, right] } else { [left + right, 0] };
        assert!(right > 0 && [Sound::WinPoint, Sound::LosePoint].map(count) == expected);
    }
}

#[test]
fn after_the_last_point_no_trace_of_a_ball_is_left_on_the_net() {
    let mut app = TestApp::at(start(Mode::Solo));
    app.until(|_, shown| shown.winner.is_some());
    app.frame(90.0);
    assert!(
        !app.scene.quads.iter().any(|it| it.color.0[..3] == BRIGHT.0[..3] && it.area.x == 158.0)
    );
}

#[test]
fn a_screenshot_leaves_out_the_notice_and_a_long_notice_keeps_both_its_ends() {
    let mut app = TestApp::at(Goto::Options);
    app.ui.notify(format!("Not saved: cannot write in {}: No space left", "/long".repeat(40)));
    app.pass(10.0);
    assert!(app.scene.says("Not saved: cannot") && app.scene.says("/long: No space left"));
    app.ui.draw_without_notice(&app.store, &mut app.scene);
    assert!(app.scene.says("OPTIONS") && !app.scene.says("saved"));
}

#[test]
fn the_replay_hint_names_only_a_key_and_a_pad_that_would_work() {
    for (name_of_s, has_pad, hint) in [
        ('s', false, "R: replay"),
        ('s', true, "R or pad B: replay"),
        ('r', true, "Pad B: replay"),
        ('r', false, "Pause to replay"),
    ] {
        let mut app = TestApp::at(start(Mode::Versus));
        app.ui.globals.labels.set(Key::S, name_of_s);
        app.ui.globals.has_pad = has_pad;
        app.until(|_, shown| shown.score != [0, 0]);
        assert!(app.scene.says(hint), "{hint}");

        app.send(Event::PadDown(0, Button::B));
        for progress in [None, Some(0.5)] {
            app.ui.globals.clip_progress = progress;
            app.pass(0.0);
            assert_eq!(app.scene.says("pad"), has_pad);
        }
    }
}

#[test]
fn a_captured_mouse_is_told_how_to_pause_only_at_first() {
    let mut app = TestApp::at(start(Mode::Solo));
    let is_told = |app: &TestApp| app.scene.says("mouse to pause");
    app.until_in_a_rally();
    assert!(!is_told(&app));
    let mut told_in_a_rally = 0;
    app.send(Event::Pointer(vec2(0.0, 0.0)));
    while let shown @ Snapshot { score: [0, 0], .. } = app.frame(10.0) {
        // It follows the ball for five seconds.
        let y = if shown.effects.since_start < 5.0 { shown.pose.ball.y } else { 9.0 };
        app.send(Event::Pointer(vec2(9.0, y)));
        told_in_a_rally += u32::from(is_told(&app));
    }
    assert!(told_in_a_rally == 299 && !is_told(&app), "{told_in_a_rally}");
}

#[test]
fn the_replay_hint_keeps_its_place() {
    let mut app = TestApp::at(start(Mode::Solo));
    let mut places = Vec::new();
    while app.frame(50.0).winner.is_none() {
        places.extend(app.scene.place_of("R: replay"));
    }
    assert!(places.len() > 100 && places.iter().all(|place| *place == places[0]));
}

#[test]
fn every_letter_of_a_menu_is_on_whole_pixels() {
    for screen in [Goto::Title, Goto::Options, Goto::Keys, Goto::Records, Goto::Blind] {
        let mut app = TestApp::at(Goto::Title);
        app.ui.go(screen, &app.store);
        app.pass(0.0);
        let mut letters =
            app.scene.quads.iter().filter(|it| it.source != crate::game::render::font::SOLID);
        assert_eq!(letters.find(|it| it.area.x.fract() + it.area.y.fract() != 0.0), None);
    }
}
