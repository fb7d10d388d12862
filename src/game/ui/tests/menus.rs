use super::*;
use crate::game::input::Bindings;
use crate::game::lab::Setup;

#[test]
fn only_a_real_match_beeps_and_only_a_pads_own_hit_rumbles() {
    let requests = |first| {
        let mut app = TestApp::at(first);
        app.send(Event::PadDown(3, Button::Left));
        app.ui.requests.clear();
        app.until(|_, shown| shown.score.iter().sum::<u32>() == 8);
        app.ui.requests
    };
    assert_eq!(requests(Goto::Title), []);

    let solo = requests(start(Mode::Solo));
    let rumbles = solo.iter().filter(|it| **it == Request::Rumble { pad: 3 }).count();
    let hits = solo.iter().filter(|it| matches!(it, Request::Sound(Sound::Hit(_)))).count();
    assert!(0 < rumbles && rumbles < hits, "{rumbles} rumbles, {hits} hits");
}

#[test]
fn a_move_of_any_selection_is_heard_once_and_a_press_that_moves_nothing_is_silent() {
    let (moved, chosen) = (&[Sound::Menu][..], &[Sound::Choose][..]);
    let click_on_more = Event::Click { at: vec2(160.0, 155.0), is_double_click: false };
    for (screen, event, sounds) in [
        (Goto::Title, Event::key(Key::DOWN), moved),
        (Goto::Title, Event::key(Key::ESCAPE), moved),
        (Goto::Title, Event::Pointer(vec2(160.0, 155.0)), moved),
        (Goto::Title, Event::Pointer(vec2(160.0, 100.0)), &[]),
        (Goto::Title, click_on_more, chosen),
        (Goto::Records, Event::key(Key::DOWN), &[]),
        (Goto::Lesson, Event::key(Key::RIGHT), moved),
        (Goto::Lesson, Event::key(Key::LEFT), &[]),
        (Goto::Lab(Setup::USUAL), Event::key(Key::RIGHT), moved),
        (Goto::Lab(Setup::USUAL), Event::Pointer(vec2(240.0, 330.0)), moved),
    ] {
        let mut app = TestApp::at(Goto::Title);
        app.ui.go(screen, &app.store);
        app.send(event);
        let expected: Vec<Request> = sounds.iter().copied().map(Request::Sound).collect();
        assert_eq!(app.ui.requests, expected, "{}: {event:?}", app.ui.screen_name());
    }
}

#[test]
fn rebinding_refuses_a_key_with_another_job_and_swaps_one_in_use() {
    let mut app = TestApp::at(Goto::Keys);
    app.tap(&[Key::ENTER, Key::M]);
    app.frame(0.0);
    assert!(app.scene.says("That key is kept for \"mute\""));
    app.tap(&[Key::T, Key::DOWN, Key::ENTER, Key::UP]);
    let keys = |app: &TestApp| app.store.settings.keys;
    assert_eq!(keys(&app), Bindings([Key::T, Key::UP, Key::S, Key::DOWN]));
    assert!(!app.store.settings.mute);
    app.frame(0.0);
    assert!(app.scene.says("That key was in use. Right paddle up is now S"));

    app.tap(&[Key::ESCAPE, Key::ENTER]);
    app.until_screen(Playing);
    app.tap(&[Key::W]);
    assert_eq!(app.frame(90.0).pose.paddles[0], 120.0);
    app.tap(&[Key::T]);
    assert!(app.frame(90.0).pose.paddles[0] < 120.0);
}

#[test]
fn giving_a_hotkey_to_a_paddle_says_what_is_lost() {
    let mut app = TestApp::at(Goto::Keys);
    assert!(!app.scene.says("only for a paddle"));
    app.tap(&[Key::ENTER, Key::R, Key::DOWN, Key::ENTER, Key::F12]);
    app.frame(0.0);
    assert!(app.scene.says("Now only for a paddle: F12 (screenshot), R (replay) The pause menu"));

    app.ui.go(start(Mode::Solo), &app.store);
    app.tap(&[Key::P]);
    app.frame(0.0);
    assert!(app.scene.says("M mute F3 timing"));
}

#[test]
fn hints_name_the_keys_of_the_users_layout() {
    let mut app = TestApp::at(Goto::Title);
    let shows_z = |app: &mut TestApp| {
        app.frame(0.0);
        app.scene.says("Z / S")
    };
    assert!(!shows_z(&mut app));
    app.send(Event::KeyLabel(Key::W, 'z'));
    assert!(shows_z(&mut app));
    app.send(Event::KeyLabel(Key::W, 'ц'));
    assert_eq!(app.ui.globals.labels.of(Key::W).to_string(), "W");
}

#[test]
fn a_double_click_does_not_reach_the_next_screen_but_can_step_a_value_twice() {
    let mut app = TestApp::at(Goto::Title);
    for text in ["More", "Options", "70%"] {
        app.pass(0.0);
        let [_, y, x] = app.scene.place_of(text).unwrap();
        let at = vec2(x, y);
        [false, true]
            .into_iter()
            .for_each(|is_double_click| app.send(Event::Click { at, is_double_click }));
    }
    assert_eq!(app.store.settings, Settings { volume: 90, ..Settings::default() });
}

#[test]
fn a_still_screen_stays_awake_only_until_its_notice_has_gone() {
    let mut app = TestApp::at(Goto::Options);
    app.frame(0.0);
    app.tap(&[Key::M]);
    let stillness = [1900.0, 100.0].map(|millis| (app.frame(millis), app.ui.flags().is_static).1);
    assert_eq!(stillness, [false, true]);
}

#[test]
fn a_stick_makes_one_menu_step_for_each_flick() {
    let mut app = TestApp::at(Goto::Title);
    for lean in [0.7, 1.0, 0.5, 0.9, 0.1, 0.8, 0.0, 0.7] {
        app.send(Event::Stick(0, vec2(0.1, lean)));
    }
    assert!(app.has_selected("More"));
}

#[test]
fn a_held_key_walks_a_menu_and_slides_the_volume_but_works_no_switch() {
    let mut app = TestApp::at(Goto::Options);
    let hold = |app: &mut TestApp, key, repeats| {
        app.send(Event::key(key));
        (0..repeats).for_each(|_| app.send(Event::KeyRepeat(KeyPress::of(key))));
    };
    hold(&mut app, Key::DOWN, 1);
    hold(&mut app, Key::LEFT, 4);
    hold(&mut app, Key::DOWN, 0);
    hold(&mut app, Key::RIGHT, 1);
    assert_eq!(
        app.store.settings,
        Settings { volume: 20, fullscreen: true, ..Settings::default() }
    );
}

#[test]
fn a_key_that_was_held_in_play_does_not_walk_the_next_menu() {
    let mut app = TestApp::at(start(Mode::Solo));
    for event in [Event::key(Key::S), Event::RightClick, Event::KeyRepeat(KeyPress::of(Key::S))] {
        app.send(event);
    }
    assert!(app.has_selected("Resume"));
}

#[test]
fn the_wheel_turns_the_value_under_the_pointer_and_otherwise_walks_the_menu() {
    let mut app = TestApp::at(Goto::Options);
    app.send(Event::Wheel(-3));
    assert!(app.has_selected("Fullscreen") && app.store.settings == Settings::default());
    app.send(Event::Pointer(vec2(100.0, 79.0)));
    app.send(Event::Wheel(2));
    assert_eq!(app.store.settings.volume, 90);
}

#[test]
fn only_a_running_match_or_lab_keeps_the_screen_saver_away() {
    let mut app = TestApp::at(Goto::Title);
    let lab = [Key::UP, Key::UP, Key::ENTER, Key::DOWN, Key::DOWN, Key::ENTER];
    let steps: [(&[Key], bool); 6] = [
        (&[], false),
        (&lab, true),
        (&[Key::SPACE], false),
        (&[Key::ESCAPE, Key::UP, Key::UP, Key::ENTER], true),
        (&[Key::P], false),
        (&[Key::P], true),
    ];
    for (keys, is_kept_away) in steps {
        app.tap(keys);
        assert_eq!(app.ui.flags().blocks_screen_saver, is_kept_away, "{keys:?}");
    }
}

#[test]
fn the_title_keeps_the_rest_one_step_down_and_back_returns_from_there() {
    let mut app = TestApp::at(Goto::Title);
    let shows_the_rest = |app: &mut TestApp| {
        app.pass(0.0);
        assert_ne!(app.scene.says("Take the blind test"), app.scene.says("Options"));
        app.scene.says("Options")
    };
    assert!(!shows_the_rest(&mut app));
    app.choose(&["More"]);
    for back in [&[Key::ESCAPE][..], &[Key::UP, Key::ENTER]] {
        assert!(shows_the_rest(&mut app));
        app.tap(back);
        assert!(!shows_the_rest(&mut app));
        app.tap(&[Key::ENTER]);
    }
}

#[test]
fn with_effects_off_nothing_on_the_title_moves() {
    for effects in [true, false] {
        let mut app = TestApp::with(Goto::Title, Settings { effects, ..Settings::default() });
        let before = app.scene.quads.clone();
        (0..20).for_each(|_| app.pass(90.0));
        assert_eq!([app.scene.quads == before, app.ui.flags().is_static], [!effects; 2]);
    }
}
