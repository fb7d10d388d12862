//! How the try-out and the rounds answer to keys, the mouse and a pad.

use super::*;
use crate::game::input::Bindings;

/// Sends these events every 0.4 s, from the start of the rounds until `is_done` or for 12 s.
fn mash(app: &mut TestApp, events: &[Event], is_done: fn(&TestApp) -> bool) {
    app.tap(&[Key::ENTER]);
    for _ in 0..30 {
        events.iter().for_each(|&event| app.send(event));
        wait(app, 100.0, 400.0);
        if is_done(app) {
            return;
        }
    }
}

#[test]
fn the_try_out_names_the_loop_that_runs_and_one_press_switches_it() {
    let watch = |app: &mut TestApp| {
        let frames = (0..12).filter_map(|frame| {
            let hand_y = hand_at(f64::from(frame) * FRAME_MS);
            app.send(Event::Pointer(vec2(160.0, hand_y)));
            app.pass(FRAME_MS);
            see(app, Some(hand_y))
        });
        badness(&frames.collect::<Vec<_>>()[2..])
    };
    let ball = (open as fn(u64) -> TestApp, ["Article's loop", "Repaired loop"]);
    for (open, [worse, better]) in [ball, (open_ladder, ["Blended", "A tick ahead"])] {
        for press in DEVICES {
            let mut app = open(1);
            assert!(app.has_selected(worse) && !app.has_selected(better));
            let before = watch(&mut app);
            press(&mut app, "Switch loops", Key::SPACE, Button::Right);
            assert!(app.has_selected(better) && !app.has_selected(worse));
            assert!(watch(&mut app) < before / 4.0, "{better}");
            press(&mut app, better, Key::LEFT, Button::Left);
            assert!(app.has_selected(worse));
        }
    }
}

#[test]
fn a_blank_stands_before_each_rally_and_the_answer_that_was_taken_is_shown() {
    let mut app = open(1);
    app.tap(&[Key::ENTER]);
    let mut has_court = Vec::new();
    while is_in_the_rallies(&app) {
        app.pass(10.0);
        has_court.push(see(&app, None).is_some());
    }
    let spans: Vec<&[bool]> = has_court.chunk_by(PartialEq::eq).collect();
    assert!([0, 2].iter().all(|&it| !spans[it][0] && (20..60).contains(&spans[it].len())));

    for (key, said, other) in [(Key::RIGHT, "Second", "First"), (Key::LEFT, "First", "Second")] {
        app.tap(&[key]);
        wait(&mut app, 10.0, 300.0);
        assert!(app.scene.says(&format!("{said} Your answer")) && !app.scene.says(other));
        wait(&mut app, 10.0, 300.0);
        watch_round(&mut app, FRAME_MS);
    }
}

#[test]
fn an_eager_answer_is_taken() {
    let on_a_button = Event::Click { at: vec2(260.0, 140.0), is_double_click: false };
    let eager_answers: [&[Event]; 4] = [
        &[Event::key(Key::RIGHT), Event::KeyUp(Key::RIGHT), Event::key(Key::UP)],
        &[Event::PadDown(0, Button::Right), Event::PadUp(0, Button::Right)],
        &[Event::Stick(0, vec2(0.9, 0.1)), Event::Stick(0, vec2(0.0, 0.0))],
        &[on_a_button, Event::LeftButtonUp],
    ];
    for events in eager_answers {
        let mut app = open(1);
        mash(&mut app, events, |app| app.scene.says("Your answer"));
        assert_says(&mut app, &["Round 1", "Second Your answer"]);
    }
}

#[test]
fn a_press_that_steers_or_ends_a_rally_answers_nothing_however_often_it_comes() {
    let sideways_keys = Bindings([Key::LEFT, Key::RIGHT, Key::UP, Key::DOWN]);
    let mashes: [&[Event]; 5] = [
        &[Event::key(Key::LEFT), Event::KeyUp(Key::LEFT)],
        &[Event::key(Key::ENTER), Event::key(Key::UP)],
        &[Event::KeyRepeat(KeyPress::of(Key::RIGHT))],
        &[Event::PadDown(0, Button::A), Event::PadUp(0, Button::A)],
        &[Event::Stick(0, vec2(0.9, 0.5)), Event::Stick(0, vec2(0.0, 0.0))],
    ];
    for events in mashes {
        let mut app = open(1);
        app.store.settings.keys = sideways_keys;
        app.send(Event::key(Key::RIGHT));
        mash(&mut app, events, |_| false);
        assert_says(&mut app, &["Round 1", "smoother?", "Again"]);
    }

    let mut app = open(1);
    app.tap(&[Key::ENTER]);
    see_rallies(&mut app, FRAME_MS);
    app.choose(&["First"]);
    assert!(!app.scene.says("Your answer"));
}

#[test]
fn a_sure_player_ends_a_rally_early_and_answers_by_key_mouse_or_pad() {
    for press in DEVICES {
        let mut app = open(1);
        press(&mut app, "Start", Key::ENTER, Button::A);
        for is_over in [false, false, false, true] {
            wait(&mut app, FRAME_MS, 800.0);
            press(&mut app, "Round", Key::ENTER, Button::A);
            assert_eq!(is_in_the_rallies(&app), !is_over);
        }
        wait(&mut app, FRAME_MS, 600.0);
        press(&mut app, "Second", Key::RIGHT, Button::Right);
        wait(&mut app, FRAME_MS, 600.0);
        assert_says(&mut app, &["Round 2"]);
    }
}

#[test]
fn a_held_key_and_the_mouse_keep_the_paddle_and_the_pointer_is_held_until_a_pause() {
    let paddle = |app: &TestApp| app.ui.frame_state().unwrap().pose.paddles[0].round();
    let pointer = |app: &TestApp| [app.ui.flags().captures_pointer, app.ui.flags().hides_pointer];
    let mut app = open(1);
    app.tap(&[Key::ENTER]);
    app.send(Event::key(Key::W));
    watch_round(&mut app, FRAME_MS);
    assert!(paddle(&app) == 22.0 && pointer(&app) == [false, false]);

    app.send(Event::KeyUp(Key::W));
    answer(&mut app, FRAME_MS, 0);
    [90.0, 200.0].into_iter().for_each(|y| app.send(Event::Pointer(vec2(50.0, y))));
    assert_eq!(pointer(&app), [true, true]);
    watch_round(&mut app, FRAME_MS);
    assert!(paddle(&app) == 200.0 && pointer(&app) == [true, false]);
    answer(&mut app, FRAME_MS, 0);
    assert_eq!(pointer(&app), [true, true]);
    app.tap(&[Key::ESCAPE]);
    assert_eq!(pointer(&app), [false, false]);
}

#[test]
fn going_back_never_throws_answers_away_without_asking() {
    for back in [Event::key(Key::ESCAPE), Event::RightClick, Event::PadDown(0, Button::B)] {
        let mut app = open(1);
        app.send(back);
        assert_eq!(app.ui.screen_name(), ScreenName::Title);

        let mut app = open(1);
        take_rung(&mut app, FRAME_MS, "xx");
        for is_in_the_question in [false, true] {
            (0..4).for_each(|_| app.send(back));
            assert_says(&mut app, &["Round 3"]);
            assert_eq!(is_in_the_rallies(&app), !is_in_the_question);
            see_rallies(&mut app, FRAME_MS);
        }
        app.send(back);
        app.choose(&["Leave the test"]);
        assert_eq!(app.ui.screen_name(), ScreenName::Title);

        let mut app = open(1);
        take_rung(&mut app, FRAME_MS, "xxx");
        (0..4).for_each(|_| app.send(back));
        assert_says(&mut app, &["0 of 3 right", "Not played"]);
    }
}

#[test]
fn losing_the_focus_pauses_and_the_round_then_starts_again() {
    let mut app = open(1);
    app.tap(&[Key::ENTER]);
    let whole_round = see_rallies(&mut app, FRAME_MS);
    wait(&mut app, FRAME_MS, 600.0);
    app.tap(&[Key::ENTER]);
    wait(&mut app, FRAME_MS, 4000.0);
    app.send(Event::FocusLost);
    wait(&mut app, FRAME_MS, 4000.0);
    app.tap(&[Key::ENTER]);
    assert_eq!(see_rallies(&mut app, FRAME_MS), whole_round);
}

#[test]
fn unplugging_the_pad_in_use_pauses_and_unplugging_an_idle_one_does_not() {
    let mut app = open(1);
    app.tap(&[Key::ENTER]);
    wait(&mut app, FRAME_MS, 1000.0);
    app.send(Event::PadDown(1, Button::Up));
    app.send(Event::Unplugged(0));
    assert!(is_in_the_rallies(&app));
    app.send(Event::Unplugged(1));
    assert_says(&mut app, &["Stop the test?"]);
}
