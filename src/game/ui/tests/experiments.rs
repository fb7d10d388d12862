//! Experiments stay in their match, and a player is told what matters to a player.

use super::*;
use crate::game::files::store::Records;

#[test]
fn the_court_names_an_experiment_and_one_key_or_a_new_match_ends_it() {
    let by_key: &[Key] = &[Key::F9];
    let by_title: &[Key] = &[Key::P, Key::UP, Key::ENTER, Key::F5, Key::ENTER];
    for keys in [by_key, by_title] {
        let mut app = TestApp::at(start(Mode::Solo));
        app.tap(&[Key::F5, Key::F7]);
        app.frame(900.0);
        assert!(app.scene.says("Experiment: Article's loop, blended, cap 30. F9 resets"));
        assert_eq!(app.ui.frame_cap(&app.store.settings), FrameCap::Fps(30));

        app.tap(keys);
        assert_eq!(app.frame(0.0).timing, Timing::of(Loop::Port));
        assert_eq!(app.ui.frame_cap(&app.store.settings), FrameCap::Vsync);
        assert!(!app.scene.says("Experiment:"));
    }
}

#[test]
fn a_match_from_the_title_counts_down_and_the_title_remembers_its_cursor() {
    let mut app = TestApp::at(Goto::Title);
    app.choose(&["More"]);
    app.tap(&[Key::DOWN, Key::RIGHT]);
    app.tap(&[Key::ENTER]);
    for _ in 0..120 {
        app.frame(10.0);
        assert_eq!(app.ui.screen_name(), Countdown);
    }
    app.tap(&[Key::P, Key::UP, Key::ENTER]);
    app.frame(0.0);
    assert!(app.has_selected("Two loops") && app.scene.says("2 players"));
}

#[test]
fn the_pause_screen_gives_the_players_things_and_the_experiments_only_under_f3() {
    let mut app = TestApp::at(start(Mode::Solo));
    app.tap(&[Key::P]);
    app.frame(0.0);
    assert!(app.scene.says("computer at normal: 0-0, first to 11 W / S"));
    assert!(!app.scene.says("F6"));
    app.tap(&[Key::F3]);
    app.frame(0.0);
    assert!(app.scene.says("F6 between"));
}

#[test]
fn the_overlay_describes_both_courts_stands_beside_them_and_a_new_loop_has_no_old_error() {
    let mut app =
        TestApp::at(Goto::Start(MatchSetup::new(Mode::Solo, Level::Easy).beside_the_article()));
    app.tap(&[Key::F3, Key::F5]);
    (0..70).for_each(|_| app.pass(16.7));
    let count = |app: &TestApp, text| app.scene.writing().matches(text).count();
    assert_eq!((count(&app, "ticksasecond"), count(&app, "msjudder")), (2, 2));
    assert!(app.scene.place_of("last frame").unwrap()[0] > COURT.right());

    app.tap(&[Key::F5]);
    app.pass(0.0);
    assert_eq!(count(&app, "judder"), 1);
}

#[test]
fn the_records_mention_only_what_has_happened() {
    let mut app = TestApp::at(Goto::Title);
    for (records, text) in [
        (Records::rally(Some(Level::Easy), 18), "Your longest rally so far: 18"),
        (Records::result(Level::Normal, false), "At normal: won 0, lost 1"),
        (Records::rally(Some(Level::Normal), 4), "lost 1, longest rally 4"),
    ] {
        app.store.add_records(records);
        app.frame(0.0);
        assert!(app.scene.says(text), "{}", app.scene.writing());
    }
    let mut app = TestApp::at(start(Mode::Solo));
    app.send(Event::key(Key::W));
    app.until_the_result();
    assert!(app.store.records().longest_rally > 0 && !app.scene.says("record"));
}

#[test]
fn a_notice_keeps_clear_of_the_labs_buttons_and_shows_any_path() {
    let mut app = TestApp::at(Goto::Title);
    app.choose(&["More", "The loop lab"]);
    app.ui.notify(format!("Saved /дом/{}/x.png", "long".repeat(40)));
    app.pass(0.0);
    assert!(app.scene.says("Saved /???/long") && app.scene.place_of("x.png").unwrap()[1] < 0.0);
}

#[test]
fn changing_the_drawing_on_the_naive_loop_leaves_the_next_loop_as_it_was() {
    let mut app = TestApp::at(start(Mode::Solo));
    app.tap(&[Key::F5, Key::F5, Key::F5, Key::F6]);
    assert_eq!(app.frame(10.0).timing.kind, Loop::Naive);
    app.tap(&[Key::F5]);
    assert_eq!(app.frame(10.0).timing.between(), Between::Predict);
}

#[test]
fn the_naive_loop_says_at_once_that_it_costs_the_record_and_goes_on_saying_so() {
    let mut app = TestApp::at(start(Mode::Solo));
    app.tap(&[Key::F5, Key::F5]);
    app.frame(10.0);
    assert!(!app.scene.says("record"));
    app.tap(&[Key::F5]);
    app.frame(10.0);
    assert!(app.scene.says("It sets no record"));
    assert!(app.scene.says("Experiment: Naive loop, whole ticks. No record. F9 resets"));
    app.tap(&[Key::F9]);
    app.frame(10.0);
    assert!(app.scene.says("so it sets no record"));
}
