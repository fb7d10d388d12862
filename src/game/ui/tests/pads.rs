//! A player who has only a pad, and a pad that the system shows twice.

use super::*;
use crate::game::pong::Input;

const ROWS_TO_THE_VOLUME: usize = 2;

impl TestApp {
    fn tap_pad(&mut self, pad: usize, button: Button) {
        self.send(Event::PadDown(pad, button));
        self.send(Event::PadUp(pad, button));
    }

    /// Runs 10 ms frames as `app` would, which passes no time while the screen is static.
    fn wait(&mut self, millis: u32) {
        for _ in 0..millis / 10 {
            self.pass(if self.ui.flags().is_static { 0.0 } else { 10.0 });
        }
    }
}

/// The options, on the row of the volume, which is at 100.
fn at_the_volume() -> TestApp {
    let mut app = TestApp::with(Goto::Options, Settings { volume: 100, ..Settings::default() });
    app.tap(&[Key::DOWN; ROWS_TO_THE_VOLUME]);
    app
}

/// The events that hold left and let it go, by the d-pad and by the stick.
fn ways_to_hold_left(pad: usize) -> [[Event; 2]; 2] {
    [
        [Event::PadDown(pad, Button::Left), Event::PadUp(pad, Button::Left)],
        [Event::Stick(pad, vec2(-1.0, 0.0)), Event::StickShift(pad, vec2(0.0, 0.0))],
    ]
}

#[test]
fn a_pad_that_is_shown_twice_pauses_and_resumes_once_whichever_copy_is_first() {
    // The copies are read in one poll, some frames apart, or one long frame apart.
    for frames in [&[][..], &[10.0; 7], &[10.0; 15], &[900.0]] {
        let mut app = TestApp::at(start(Mode::Solo));
        for ([first, second], screen) in [([0, 1], Paused), ([1, 0], Countdown), ([0, 1], Paused)] {
            app.tap_pad(first, Button::Start);
            frames.iter().for_each(|&millis| app.pass(millis));
            app.tap_pad(second, Button::Start);
            app.wait(500);
            assert_eq!(app.ui.screen_name(), screen, "{frames:?}");
        }
    }
}

#[test]
fn a_menu_takes_one_step_for_two_copies_of_a_pad_and_two_for_two_players() {
    for (first, second) in ways_to_hold_left(0).into_iter().zip(ways_to_hold_left(1)) {
        for (lag, volume) in [(0, 90), (70, 90), (500, 80)] {
            let mut app = at_the_volume();
            first.into_iter().for_each(|event| app.send(event));
            app.wait(lag);
            second.into_iter().for_each(|event| app.send(event));
            assert_eq!(app.store.settings.volume, volume, "{second:?} after {lag} ms");
        }
    }
}

#[test]
fn a_second_press_of_one_pad_and_a_different_press_of_another_count_at_once() {
    let mut app = at_the_volume();
    for (pad, button) in [(0, Button::Left), (0, Button::Left), (1, Button::Right)] {
        app.tap_pad(pad, button);
    }
    assert_eq!(app.store.settings.volume, 90);
}

#[test]
fn two_players_who_press_up_together_both_move() {
    let mut app = TestApp::at(start(Mode::Versus));
    (0..2).for_each(|pad| app.send(Event::PadDown(pad, Button::Up)));
    assert_eq!(app.ui.game().unwrap().controls().inputs(), [Input::Key(-1.0); 2]);
}

#[test]
fn a_held_d_pad_or_stick_repeats_after_a_delay_and_until_it_is_let_go() {
    for [hold, let_go] in ways_to_hold_left(0) {
        for end in [let_go, Event::Unplugged(0), Event::FocusLost] {
            let mut app = at_the_volume();
            app.send(hold);
            app.wait(250);
            assert_eq!(app.store.settings.volume, 90);
            app.wait(550);
            let volume = app.store.settings.volume;
            assert!((10..80).contains(&volume), "{volume}");
            app.send(end);
            app.wait(500);
            assert!(app.store.settings.volume == volume && app.ui.flags().is_static, "{end:?}");
        }
    }
}

#[test]
fn a_held_direction_walks_a_menu_unless_it_has_been_held_since_the_match() {
    for hold in [Event::PadDown(0, Button::Down), Event::Stick(0, vec2(0.0, 1.0))] {
        let mut app = TestApp::at(Goto::Options);
        app.send(hold);
        app.wait(450);
        app.tap(&[Key::LEFT]);
        assert!(app.store.settings.volume < Settings::default().volume);

        let mut app = TestApp::at(start(Mode::Solo));
        app.send(hold);
        app.tap(&[Key::P]);
        app.wait(1000);
        assert!(app.ui.flags().is_static);
    }
}

#[test]
fn a_player_with_a_pad_sees_neither_the_pointer_nor_the_keyboards_keys() {
    let mut app = TestApp::at(Goto::Title);
    assert!(!app.ui.flags().hides_pointer);
    for (button, screen) in [(Button::A, Countdown), (Button::Start, Paused)] {
        app.tap_pad(0, button);
        app.wait(100);
        assert!(app.ui.screen_name() == screen && app.ui.flags().hides_pointer);
        assert!(app.scene.says("d-pad") && !app.scene.says("W / S"), "{screen}");
    }
    app.send(Event::Pointer(vec2(5.0, 5.0)));
    app.wait(100);
    assert!(!app.ui.flags().hides_pointer && app.scene.says("W / S"));
}

#[test]
fn a_pad_against_the_keyboard_names_each_sides_own_device() {
    let mut app = TestApp::at(start(Mode::Versus));
    for event in [Event::PadDown(0, Button::Up), Event::key(Key::DOWN)] {
        app.send(event);
        app.wait(10);
        assert!(app.scene.says("d-pad") && app.scene.says("Up / Down") && !app.scene.says("W / S"));
    }
}

#[test]
fn a_pad_rumbles_only_with_the_effects_on() {
    for effects in [true, false] {
        let mut app = TestApp::with(start(Mode::Solo), Settings { effects, ..Settings::default() });
        let is_a_second_return = |it: &Request| *it == Request::Sound(Sound::Hit(2));
        for _ in 0..3000 {
            let pose = app.frame(10.0).pose;
            let tilt = ((pose.ball.y - pose.paddles[0]) / 2.0).clamp(-1.0, 1.0);
            app.send(Event::Stick(0, vec2(0.0, tilt)));
        }
        assert!(app.ui.requests.iter().any(is_a_second_return));
        assert_eq!(app.ui.requests.contains(&Request::Rumble { pad: 0 }), effects);
    }
}
