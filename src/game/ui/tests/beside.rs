//! Two courts, and the other experiments.

use super::picture::find;
use super::*;
use crate::game::clock::Latency;
use crate::game::timing::TickSettings;

fn beside(mode: Mode, timing: &str) -> TestApp {
    let setup = MatchSetup { beside: timing.parse().ok(), ..MatchSetup::new(mode, Level::Hard) };
    TestApp::with(Goto::Start(setup), Settings { effects: false, ..Settings::default() })
}

/// How far the left court's picture is from the right's: the balls, and then the left paddles.
fn differences(app: &TestApp) -> [f32; 2] {
    let (balls, paddles) = (find(&app.scene, vec2(4.0, 4.0)), find(&app.scene, vec2(4.0, 32.0)));
    let ball = balls.get(1).map_or(f32::INFINITY, |other| (balls[0].x - 332.0 - other.x).abs());
    [ball, (paddles[0].y - paddles[2].y).abs()]
}

#[test]
fn the_title_offers_the_article_beside_the_port_each_with_its_judder() {
    let mut app = TestApp::at(Goto::Title);
    app.choose(&["More", "side by side"]);
    watch(&mut app, 200);
    assert!(app.scene.says("Repaired loop a tick ahead no judder"), "{}", app.scene.writing());
    assert!(app.scene.says("Article's loop blended 23 ms judder"), "{}", app.scene.writing());
}

#[test]
fn a_court_at_the_wrong_speed_gives_its_speed_and_no_judder() {
    let mut app = beside(Mode::Demo, "naive");
    watch(&mut app, 60);
    assert!(app.scene.says("120% speed") && count(&app, "judder") == 1);
}

fn watch(app: &mut TestApp, frames: u32) {
    (0..frames).for_each(|_| app.pass(1000.0 / 60.0));
}

fn count(app: &TestApp, text: &str) -> usize {
    app.scene.writing().matches(&text.replace(' ', "")).count()
}

#[test]
fn where_the_articles_loop_is_right_its_caption_finds_no_fault() {
    let mut app = TestApp::at(Goto::Title);
    let tick_settings = TickSettings { tick_rate: 200, ..TickSettings::AS_PRINTED };
    app.ui.globals = Globals::new(Timing { tick_settings, ..Timing::of(Loop::Port) });
    app.choose(&["More", "side by side"]);
    watch(&mut app, 200);
    assert_eq!(count(&app, "no judder"), 2);
}

#[test]
fn each_court_says_for_a_while_what_it_did_about_a_stall() {
    let mut app = beside(Mode::Demo, "article");
    watch(&mut app, 30);
    app.pass(500.0);
    watch(&mut app, 30);
    assert!(app.scene.says("400 ms dropped") && app.scene.says("500 ms fast-forwarded"));
    watch(&mut app, 120);
    assert!(app.scene.says("no judder") && count(&app, "judder") == 2);
}

#[test]
fn the_overlay_gives_each_court_its_own_delay() {
    let mut app = beside(Mode::Demo, "port:blend");
    app.ui.globals.display.latency = Some(Latency { millis: 7.0, is_measured: true });
    app.tap(&[Key::F3]);
    watch(&mut app, 30);
    assert_eq!([count(&app, "delay 27 ms"), count(&app, "delay 7 ms")], [1, 1]);
}

#[test]
fn a_match_that_runs_slow_sets_no_record_but_a_stall_costs_none() {
    for (frame_ms, counts) in [(200.0, false), (90.0, true)] {
        let mut app = TestApp::at(start(Mode::Solo));
        (0..3).for_each(|_| app.pass(500.0));
        while app.frame(frame_ms).winner.is_none() {}
        assert_eq!(*app.store.records() != Default::default(), counts);
        assert_eq!(app.scene.says("no record"), !counts);
    }
}

#[test]
fn the_same_keys_work_both_courts_and_a_pause_stops_both() {
    for mode in [Mode::Solo, Mode::Versus] {
        let mut app = beside(mode, "accumulator:predict");
        app.send(Event::key(Key::W));
        let shown = app.until_in_a_rally();
        assert!(shown.pose.paddles[0] == 22.0 && differences(&app).iter().all(|it| *it < 0.01));
        app.tap(&[Key::P]);
        app.frame(5000.0);
        app.tap(&[Key::P]);
        app.until_screen(Playing);
        app.frame(30.0);
        assert!(differences(&app).iter().all(|it| *it < 0.01));
    }
}

#[test]
fn courts_that_part_ways_are_together_again_at_the_next_serve() {
    let mut app = beside(Mode::Demo, "accumulator:predict");
    app.until_in_a_rally();
    // The port drops all but 100 ms of this, and the accumulator all but 250.
    app.frame(900.0);
    app.frame(10.0);
    assert!(differences(&app)[0] > 5.0);
    app.until(|_, shown| shown.receiver.is_some());
    app.until_in_a_rally();
    assert!(differences(&app)[0] < 0.01);
}

#[test]
fn an_experiment_sets_no_record_even_if_it_is_over_before_the_match() {
    let mut other_rate = TestApp::at(Goto::Title);
    let tick_settings = TickSettings { tick_rate: 100, ..TickSettings::AS_PRINTED };
    other_rate.ui.globals = Globals::new(Timing { tick_settings, ..Timing::of(Loop::Port) });
    other_rate.tap(&[Key::ENTER]);
    let mut once_naive = TestApp::at(start(Mode::Solo));
    once_naive.tap(&[Key::F5; 3]);
    once_naive.frame(10.0);
    once_naive.tap(&[Key::F5]);
    for mut app in [other_rate, once_naive, beside(Mode::Solo, "article")] {
        app.until_screen(ScreenName::Result);
        assert_eq!(*app.store.records(), Default::default());
    }
}
