use super::*;
use crate::input::Bindings;
use crate::pong::{self, Level, Side};
use crate::scene::font::FONT;
use crate::store::Settings;

#[test]
fn a_match_ends_in_its_result_is_recorded_once_and_one_key_gives_a_rematch() {
    let folder = tempfile::TempDir::new().unwrap();
    let open = || Store::open(Some(folder.path().into()));
    let mut player = Player::with_store(open(), Goto::Title);
    player.tap(&[Key::RIGHT, Key::ENTER]);
    assert_eq!(player.until_screen("result").score[1], 11);
    let rally = player.ui.shared.driver.game.longest_rally;
    assert!(rally > 0 && player.ui.shared.set_a_record);

    // A last lunge for the ball, and then the rematch.
    player.tap(&[Key::S, Key::ENTER]);
    assert_eq!((player.frame(10.0).score, player.ui.screen_name()), ([0, 0], "playing"));
    let records = *open().records();
    assert_eq!((records.against(Level::Hard), records.longest_rally), ([0, 1], rally));
}

#[test]
fn only_a_real_match_beeps_and_only_a_pads_own_hit_rumbles() {
    let cues = |first, keys: &[Key]| {
        let mut player = Player::at(first);
        player.tap(keys);
        player.ui.handle(Event::Press(Switch::Pad(3, Button::Left)));
        player.until(|_, shown| shown.score.iter().sum::<u32>() == 8);
        player.ui.shared.cues
    };
    let count = |cues: &[Cue], cue| cues.iter().filter(|it| **it == cue).count();
    assert_eq!(cues(Goto::Title, &[]), []);

    let solo = cues(Goto::Start(Mode::Solo), &[]);
    let hits = count(&solo, Cue::Beep(pong::Event::Hit(Side::Left)));
    assert!(hits > 0 && count(&solo, Cue::Rumble { pad: 3 }) == hits);
    assert_eq!(cues(Goto::Start(Mode::Solo), &[Key::M]), vec![Cue::Rumble { pad: 3 }; hits]);
}

#[test]
fn rebinding_refuses_a_key_with_another_job_and_swaps_one_in_use() {
    let mut player = Player::at(Goto::Keys);
    player.tap(&[Key::ENTER, Key::M, Key::T, Key::DOWN, Key::ENTER, Key::UP]);
    let keys = |player: &Player| player.ui.shared.store.settings.keys;
    assert_eq!(keys(&player), Bindings([Key::T, Key::UP, Key::S, Key::DOWN]));
    assert!(!player.ui.shared.muted);

    player.tap(&[Key::ESCAPE, Key::ENTER]);
    player.frame(0.0);
    player.tap(&[Key::W, Key::T]);
    player.frame(90.0);
    assert_eq!(player.ui.shared.driver.game.pose().paddles[0], 115.0);
}

#[test]
fn hints_name_the_keys_of_the_users_layout() {
    let mut player = Player::at(Goto::Title);
    let shows_z = |player: &mut Player| {
        player.frame(0.0);
        player.scene.quads.iter().any(|quad| Some(quad.source) == FONT.glyph('Z'))
    };
    assert!(!shows_z(&mut player));
    player.ui.handle(Event::KeyLabel(Key::W, 'z'));
    assert!(shows_z(&mut player));
    player.ui.handle(Event::KeyLabel(Key::W, 'ц'));
    assert_eq!(player.ui.shared.labels.of(Key::W).to_string(), "W");
}

#[test]
fn a_double_click_does_not_reach_the_next_screen_but_can_step_a_value_twice() {
    let mut player = Player::at(Goto::Title);
    for at in [vec2(160.0, 135.0), vec2(250.0, 86.0)] {
        [false, true].into_iter().for_each(|again| player.ui.handle(Event::Click { at, again }));
    }
    assert_eq!(player.ui.shared.store.settings, Settings { volume: 90, ..Settings::default() });
}

#[test]
fn a_still_screen_stays_awake_only_until_its_notice_has_gone() {
    let mut player = Player::at(Goto::Options);
    player.frame(0.0);
    player.tap(&[Key::M]);
    let stillness = [1900.0, 100.0].map(|millis| (player.frame(millis), player.ui.is_still()).1);
    assert_eq!(stillness, [false, true]);
}

#[test]
fn a_stick_makes_one_menu_step_for_each_flick() {
    let mut player = Player::at(Goto::Title);
    for lean in [0.7, 1.0, 0.5, 0.9, 0.1, 0.8] {
        player.ui.handle(Event::Stick(0, vec2(0.1, lean)));
    }
    player.ui.handle(Event::Press(Switch::Pad(0, Button::A)));
    assert_eq!(player.ui.screen_name(), "lab");
}
