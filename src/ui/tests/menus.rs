use super::*;
use crate::input::Bindings;
use crate::pong::{self, Side};

#[test]
fn only_a_real_match_beeps_and_only_a_pads_own_hit_rumbles() {
    let heard = |first| {
        let mut player = Player::at(first);
        player.send(Event::PadDown(3, Button::Left));
        player.until(|_, shown| shown.score.iter().sum::<u32>() == 8);
        player.heard
    };
    assert_eq!(heard(Goto::Title), []);

    let solo = heard(start(Mode::Solo));
    let count = |request| solo.iter().filter(|it| **it == request).count();
    let hits = count(Request::Sound(Sound::Match(pong::Event::Hit(Side::Left))));
    assert!(hits > 0 && count(Request::Rumble { pad: 3 }) == hits);
}

#[test]
fn rebinding_refuses_a_key_with_another_job_and_swaps_one_in_use() {
    let mut player = Player::at(Goto::Keys);
    player.tap(&[Key::ENTER, Key::M, Key::T, Key::DOWN, Key::ENTER, Key::UP]);
    let keys = |player: &Player| player.store.settings.keys;
    assert_eq!(keys(&player), Bindings([Key::T, Key::UP, Key::S, Key::DOWN]));
    assert!(!player.store.settings.mute);
    player.frame(0.0);
    assert!(player.scene.says("That key was in use. Right paddle up is now S"));

    player.tap(&[Key::ESCAPE, Key::ENTER]);
    player.frame(0.0);
    player.tap(&[Key::W]);
    assert_eq!(player.frame(90.0).pose.paddles[0], 120.0);
    player.tap(&[Key::T]);
    assert!(player.frame(90.0).pose.paddles[0] < 120.0);
}

#[test]
fn hints_name_the_keys_of_the_users_layout() {
    let mut player = Player::at(Goto::Title);
    let shows_z = |player: &mut Player| {
        player.frame(0.0);
        player.scene.says("Z / S")
    };
    assert!(!shows_z(&mut player));
    player.send(Event::KeyLabel(Key::W, 'z'));
    assert!(shows_z(&mut player));
    player.send(Event::KeyLabel(Key::W, 'ц'));
    assert_eq!(player.ui.labels.of(Key::W).to_string(), "W");
}

#[test]
fn a_double_click_does_not_reach_the_next_screen_but_can_step_a_value_twice() {
    let mut player = Player::at(Goto::Title);
    for at in [vec2(160.0, 144.0), vec2(250.0, 86.0)] {
        [false, true].into_iter().for_each(|again| player.send(Event::Click { at, again }));
    }
    assert_eq!(player.store.settings, Settings { volume: 90, ..Settings::default() });
}

#[test]
fn a_still_screen_stays_awake_only_until_its_notice_has_gone() {
    let mut player = Player::at(Goto::Options);
    player.frame(0.0);
    player.tap(&[Key::M]);
    let stillness =
        [1900.0, 100.0].map(|millis| (player.frame(millis), player.ui.manner().still).1);
    assert_eq!(stillness, [false, true]);
}

#[test]
fn a_stick_makes_one_menu_step_for_each_flick() {
    let mut player = Player::at(Goto::Title);
    for lean in [0.7, 1.0, 0.5, 0.9, 0.1, 0.8, 0.0, 0.7] {
        player.send(Event::Stick(0, vec2(0.1, lean)));
    }
    player.send(Event::PadDown(0, Button::A));
    assert_eq!(player.ui.screen_name(), "lab");
}

#[test]
fn a_held_key_walks_a_menu_and_slides_the_volume_but_works_no_switch() {
    let mut player = Player::at(Goto::Options);
    let hold = |player: &mut Player, key, repeats| {
        player.send(Event::key(key));
        (0..repeats).for_each(|_| player.send(Event::KeyRepeat(Stroke::of(key))));
    };
    hold(&mut player, Key::DOWN, 1);
    hold(&mut player, Key::LEFT, 4);
    hold(&mut player, Key::DOWN, 0);
    hold(&mut player, Key::RIGHT, 1);
    assert_eq!(
        player.store.settings,
        Settings { volume: 20, fullscreen: true, ..Settings::default() }
    );
}

#[test]
fn a_key_that_was_held_in_play_does_not_walk_the_next_menu() {
    let mut player = Player::at(start(Mode::Solo));
    for event in [Event::key(Key::S), Event::RightClick, Event::KeyRepeat(Stroke::of(Key::S))] {
        player.send(event);
    }
    assert_eq!((player.ui.screen_name(), player.ui.manner().selection), ("paused", 0));
}

#[test]
fn the_wheel_turns_the_value_under_the_pointer_and_otherwise_walks_the_menu() {
    let mut player = Player::at(Goto::Options);
    player.send(Event::Wheel(-3));
    assert_eq!((player.ui.manner().selection, player.store.settings), (3, Settings::default()));
    player.send(Event::Pointer(vec2(100.0, 86.0)));
    player.send(Event::Wheel(2));
    assert_eq!(player.store.settings.volume, 90);
}

#[test]
fn only_a_running_match_or_lab_keeps_the_screen_saver_away() {
    let mut player = Player::at(Goto::Title);
    let lab = [Key::DOWN, Key::DOWN, Key::DOWN, Key::ENTER];
    let steps: [(&[Key], bool); 6] = [
        (&[], false),
        (&lab, true),
        (&[Key::SPACE], false),
        (&[Key::ESCAPE, Key::ENTER], true),
        (&[Key::P], false),
        (&[Key::P], true),
    ];
    for (keys, is_kept_away) in steps {
        player.tap(keys);
        assert_eq!(player.ui.manner().is_being_watched, is_kept_away, "{keys:?}");
    }
}
