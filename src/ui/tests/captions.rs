//! The screen tells the match's story.

use super::*;
use crate::scene::palette::{INK, PANEL, RED};

#[test]
fn a_match_begins_by_saying_whose_paddle_is_whose() {
    for (mode, text) in [
        (Mode::Solo, "YOU W / S COMPUTER normal"),
        (Mode::Versus, "LEFT W / S RIGHT Up / Down"),
        (Mode::Demo, "demo · normal"),
    ] {
        let mut player = Player::at(start(mode));
        assert!(player.scene.says(text));
        player.until(|_, shown| shown.effects.since_start > 3.0);
        assert!(!player.scene.says(text));
    }
}

#[test]
fn the_tip_is_shown_until_it_has_once_been_seen_through() {
    let mut player = Player::at(start(Mode::Solo));
    for (seconds, is_shown) in [(5.0, true), (10.0, true), (5.0, false)] {
        player.until(|_, shown| shown.effects.since_start > 4.0);
        assert_eq!(player.scene.says("paddle's ends"), is_shown);
        player.until(|_, shown| shown.effects.since_start > seconds);
        player.tap(&[Key::P, Key::DOWN, Key::ENTER]);
    }
}

#[test]
fn a_long_rally_match_point_and_mute_each_have_their_sign() {
    let mut player = Player::at(start(Mode::Demo));
    let (mut rallies, mut match_points) = (0, 0);
    while let shown @ Snapshot { winner: None, .. } = player.frame(50.0) {
        assert_eq!(player.scene.says(&format!("rally {}", shown.rally)), shown.rally >= 6);
        assert_eq!(player.scene.says("match point"), shown.score.contains(&10));
        rallies += u32::from(shown.rally >= 6);
        match_points += u32::from(shown.score.contains(&10));
    }
    assert!(rallies > 0 && match_points > 0 && !player.scene.says("muted"));
    player.tap(&[Key::M]);
    player.frame(0.0);
    assert!(player.scene.says("muted"));
}

#[test]
fn a_miss_leaves_a_brief_ghost_of_the_ball_level_with_the_paddle() {
    let mut player = Player::at(start(Mode::Solo));
    player.send(Event::key(Key::W));
    let passing = player.until(|_, shown| shown.pose.ball.x < 16.0).pose.ball;
    player.until(|_, shown| shown.score[1] == 1);
    let ghosts = |player: &Player| -> Vec<_> {
        let red = player.scene.quads.iter().filter(|quad| quad.color.0[..3] == RED.0[..3]);
        red.map(|quad| quad.area.centre()).collect()
    };
    // Four sides of the paddle, top first, and then the ball.
    let [top, _, _, _, ball] = ghosts(&player)[..] else { panic!() };
    assert!(top == vec2(16.0, 6.5) && ball.x == 16.0 && (ball.y - passing.y).abs() < 3.0);
    player.until(|_, shown| shown.effects.since_point[1] > 1.2);
    assert_eq!(ghosts(&player), []);
}

#[test]
fn no_notice_or_overlay_is_drawn_over_the_ball_or_a_paddle() {
    let mut player =
        Player::with(start(Mode::Solo), Settings { effects: false, ..Settings::default() });
    player.tap(&[Key::F3, Key::F7]);
    player.until_in_a_rally();
    let quads = &player.scene.quads;
    assert_eq!(quads.iter().filter(|quad| quad.color == PANEL).count(), 2);
    assert!(
        quads.iter().rev().take(3).all(|quad| quad.color == INK && quad.area.width.round() == 4.0)
    );
}

#[test]
fn moving_in_a_menu_and_a_serve_have_their_sounds() {
    let mut player = Player::at(Goto::Title);
    player.tap(&[Key::DOWN, Key::T, Key::ENTER]);
    player.until_in_a_rally();
    assert_eq!(
        player.heard,
        [Sound::Menu, Sound::Match(crate::pong::Event::Serve)].map(Request::Sound)
    );
}

#[test]
fn after_the_last_point_no_trace_of_a_ball_is_left_on_the_net() {
    let mut player = Player::at(start(Mode::Solo));
    player.until(|_, shown| shown.winner.is_some());
    player.frame(90.0);
    assert!(
        !player.scene.quads.iter().any(|it| it.color.0[..3] == INK.0[..3] && it.area.x == 158.0)
    );
}
