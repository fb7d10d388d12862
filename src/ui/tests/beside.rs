//! Two courts, and the other experiments.

use super::picture::find;
use super::*;
use crate::loops::Gate;

fn beside(mode: Mode, timing: &str) -> Player {
    let fixture = Fixture { beside: timing.parse().ok(), ..Fixture::new(mode, Level::Hard) };
    Player::with(Goto::Start(fixture), Settings { effects: false, ..Settings::default() })
}

/// How far the left court's picture is from the right's: the balls, and then the left paddles.
fn differences(player: &Player) -> [f32; 2] {
    let (balls, paddles) =
        (find(&player.scene, vec2(4.0, 4.0)), find(&player.scene, vec2(4.0, 32.0)));
    let ball = balls.get(1).map_or(f32::INFINITY, |other| (balls[0].x - 320.0 - other.x).abs());
    [ball, (paddles[0].y - paddles[2].y).abs()]
}

#[test]
fn the_title_offers_the_article_beside_the_port_each_with_its_live_error() {
    let mut player = Player::at(Goto::Title);
    player.tap(&[Key::DOWN, Key::DOWN, Key::ENTER]);
    (0..50).for_each(|_| player.pass(1000.0 / 60.0));
    assert!(player.scene.says("port predict 0.0 ms"), "{}", player.scene.writing());
    let writing = player.scene.writing();
    let (_, after) = writing.split_once("articleasprinted").unwrap();
    let error: f64 = after.split("ms").next().unwrap().parse().unwrap();
    assert!((20.0..25.0).contains(&error), "{error}");
}

#[test]
fn the_same_keys_work_both_courts_and_a_pause_stops_both() {
    for mode in [Mode::Solo, Mode::Versus] {
        let mut player = beside(mode, "accumulator:predict");
        player.send(Event::key(Key::W));
        let shown = player.until_in_a_rally();
        assert!(shown.pose.paddles[0] == 22.0 && differences(&player).iter().all(|it| *it < 0.01));
        player.tap(&[Key::P]);
        player.frame(5000.0);
        player.tap(&[Key::P]);
        player.until_screen("playing");
        player.frame(30.0);
        assert!(differences(&player).iter().all(|it| *it < 0.01));
    }
}

#[test]
fn courts_that_part_ways_are_together_again_at_the_next_serve() {
    let mut player = beside(Mode::Demo, "accumulator:predict");
    player.until_in_a_rally();
    // The port forgives all but 100 ms of this, and the accumulator all but 250.
    player.frame(900.0);
    player.frame(10.0);
    assert!(differences(&player)[0] > 5.0);
    player.until(|_, shown| shown.receiver.is_some());
    player.until_in_a_rally();
    assert!(differences(&player)[0] < 0.01);
}

#[test]
fn an_experiment_sets_no_record_even_if_it_is_over_before_the_match() {
    let mut other_rate = Player::at(Goto::Title);
    other_rate.ui.timing.gate = Gate { tick_rate: 100, ..Gate::AS_PRINTED };
    other_rate.tap(&[Key::ENTER]);
    let mut once_naive = Player::at(start(Mode::Solo));
    once_naive.tap(&[Key::F5; 3]);
    once_naive.frame(10.0);
    once_naive.tap(&[Key::F5]);
    for mut player in [other_rate, once_naive, beside(Mode::Solo, "article")] {
        player.until_screen("result");
        assert_eq!(*player.store.records(), Default::default());
    }
}
