//! How a match ends, and what is kept of it.

use super::*;
use crate::game::render::palette::GREEN;

/// Plays one paddle by stick, a little off the ball, until the match is over.
pub fn play_well(app: &mut TestApp, side: usize) -> Snapshot {
    while [Countdown, Playing].contains(&app.ui.screen_name()) {
        let pose = app.frame(5.0).pose;
        let gap = pose.ball.y - 9.0 - pose.paddles[side];
        app.send(Event::Stick(side, vec2(0.0, (gap / 2.0).clamp(-1.0, 1.0))));
    }
    app.frame(800.0)
}

pub fn against(level: Level) -> TestApp {
    let setup = MatchSetup::new(Mode::Solo, level);
    TestApp::with(Goto::Start(setup), Settings { level, ..Settings::default() })
}

#[test]
fn a_win_is_told_and_recorded_as_a_win() {
    let mut app = against(Level::Easy);
    assert_eq!(play_well(&mut app, 0).score[0], 11);
    assert!(app.scene.says("YOU WIN") && app.scene.says("A new record against easy!"));
    assert!(app.scene.says("Your first win against easy!"));
    assert_eq!(app.ui.requests.last(), Some(&Request::Sound(Sound::Win)));
    let best =
        [Some(Level::Easy), Some(Level::Normal), None].map(|it| app.store.records().best_rally(it));
    assert_eq!(best, [app.store.records().longest_rally, 0, 0]);

    assert!(app.scene.says("Next level: normal"));
    app.tap(&[Key::ENTER]);
    app.frame(0.0);
    assert!(app.scene.says("COMPUTER normal") && app.store.settings.level == Level::Normal);
    assert_eq!(app.ui.screen_name(), Countdown);
}

#[test]
fn a_loss_is_told_and_recorded_once_and_one_key_gives_a_rematch() {
    let mut app = against(Level::Hard);
    assert_eq!(app.until(|_, shown| shown.winner.is_some()).score[1], 11);
    assert!(app.until_screen(ScreenName::Result).effects.since_point[1] >= 1.2);
    assert!(app.scene.says("THE COMPUTER WINS") && !app.scene.says("Next level"));
    assert_eq!(app.ui.requests.last(), Some(&Request::Sound(Sound::Lose)));

    // A last lunge for the ball, and then the rematch.
    app.tap(&[Key::S]);
    app.frame(800.0);
    assert!(app.scene.says("Against hard: won 0, lost 1"));
    app.tap(&[Key::ENTER]);
    assert_eq!((app.frame(10.0).score, app.ui.screen_name()), ([0, 0], Countdown));
    assert_eq!(app.store.records().against(Level::Hard), [0, 1]);
}

#[test]
fn two_players_are_told_which_side_won_at_the_chosen_score() {
    for (score_to_win, key, side, headline) in
        [(11, Key::W, 1, "RIGHT WINS"), (15, Key::UP, 0, "LEFT WINS")]
    {
        let mut app =
            TestApp::with(start(Mode::Versus), Settings { score_to_win, ..Settings::default() });
        // One paddle hides in a corner, and the other follows the ball.
        app.send(Event::key(key));
        assert_eq!(play_well(&mut app, side).score[side], score_to_win);
        assert!(app.scene.says(headline));
        assert_eq!(app.store.records().against(Level::Normal), [0, 0]);
        assert!(app.store.records().best_rally(None) > 0);

        app.tap(&[Key::ENTER]);
        app.send(Event::key(key));
        play_well(&mut app, side);
        assert!(app.scene.says(["left 2, right 0", "left 0, right 2"][side]));
    }
}

#[test]
fn each_rematch_has_a_seed_of_its_own() {
    let mut app = against(Level::Hard);
    let mut serves = vec![];
    for _ in 0..3 {
        serves.push(app.frame(0.0).pose.ball.y);
        app.until_the_result();
        app.tap(&[Key::ENTER]);
    }
    assert!(serves[0] != serves[1] && serves[1] != serves[2], "{serves:?}");
}

#[test]
fn a_demo_starts_again_and_sets_no_record() {
    let mut app = TestApp::at(start(Mode::Demo));
    app.until(|_, shown| shown.winner.is_some());
    app.until(|_, shown| shown.score == [0, 0]);
    assert_eq!((app.ui.screen_name(), *app.store.records()), (Playing, Default::default()));
}

#[test]
fn no_press_that_was_meant_for_the_match_takes_the_result_away_unseen() {
    let mut app = against(Level::Hard);
    app.until_screen(ScreenName::Result);
    app.frame(790.0);
    let click = Event::Click { at: vec2(160.0, 165.0), is_double_click: false };
    let pad = [Button::A, Button::B, Button::Start].map(|button| Event::PadDown(0, button));
    let keys = [Key::ESCAPE, Key::ENTER, Key::SPACE].map(Event::key);
    for event in [&keys[..], &pad, &[click, Event::RightClick]].concat() {
        app.send(event);
        assert_eq!(app.ui.screen_name(), ScreenName::Result, "{event:?}");
    }
    assert!(!app.scene.says("Rematch"));
    app.frame(10.0);
    assert!(app.scene.says("Rematch"));
    app.tap(&[Key::ESCAPE]);
    assert_eq!(app.ui.screen_name(), ScreenName::Title);
}

#[test]
fn only_a_win_with_effects_on_has_confetti_and_it_ends() {
    for (wins, effects) in [(true, true), (true, false), (false, true)] {
        let mut app = against(Level::Easy);
        app.store.settings.effects = effects;
        if wins {
            play_well(&mut app, 0)
        } else {
            app.until_the_result()
        };
        let has_confetti = |app: &TestApp| app.scene.quads.iter().any(|it| it.color == GREEN);
        assert_eq!([has_confetti(&app), !app.ui.flags().is_static], [wins && effects; 2]);
        app.frame(2200.0);
        assert!(!has_confetti(&app) && app.ui.flags().is_static);
    }
}

#[test]
fn the_result_gives_the_matchs_figures_and_its_longest_rally_from_the_serve() {
    let mut app = against(Level::Normal);
    play_well(&mut app, 0);
    let is_a_hit = |it: &&Request| matches!(it, Request::Sound(Sound::Hit(_)));
    let returns = app.ui.requests.iter().filter(is_a_hit).count();
    let pong = app.ui.game().unwrap().pong().clone();
    let (longest, last) = (pong.longest_rally, pong.last_point.unwrap());
    let time = format!("{}:{:02}", last.time.as_secs() / 60, last.time.as_secs() % 60);
    let figures = format!("{longest} longest rally {returns} returns in all {time} time played");
    assert!(app.scene.says(&figures) && last.returns < longest, "{}", app.scene.writing());

    app.click_on("Watch the longest rally");
    let (_, frames) = super::clip::clip_of(&app);
    assert!(frames[0].says(&format!("rally of {longest}")));
    assert!(frames[0].says("◂") || frames[0].says("▸"), "the ball waits for its serve");
    app.tap(&[Key::ESCAPE]);
    assert_eq!(app.ui.screen_name(), ScreenName::Result);
}
