use super::*;
use crate::math::WIDTH;
use crate::pong::geometry::{BALL_BOTTOM, BALL_TOP};
use crate::pong::paddle;
use fastrand::Rng;
use std::collections::BTreeSet;

fn random_event(rng: &mut Rng) -> Event {
    let useful =
        [Key::ENTER, Key::ESCAPE, Key::UP, Key::DOWN, Key::RIGHT, Key::F5, Key::F6, Key::F3];
    let buttons = [Button::Up, Button::Down, Button::Left, Button::A, Button::B, Button::Start];
    let pad = rng.usize(..3);
    let switch = match rng.u8(..4) {
        0 => Switch::Key(Key(rng.u8(..))),
        1 => Switch::Pad(pad, rng.choice(buttons).unwrap()),
        _ => Switch::Key(rng.choice(useful).unwrap()),
    };
    let place = vec2(rng.f32() * 520.0 - 20.0, rng.f32() * 400.0 - 20.0);
    match rng.u8(..40) {
        0 => Event::Away,
        1 => Event::Unplugged(pad),
        2 => Event::RightClick,
        3 => Event::KeyLabel(Key(rng.u8(..)), rng.char(..'\u{200}')),
        4..8 => Event::Click { at: place, again: rng.bool() },
        8..12 => Event::Pointer(place),
        12..16 => Event::Stick(pad, vec2(rng.f32() * 2.0 - 1.0, rng.f32() * 2.0 - 1.0)),
        16..28 => Event::Press(switch),
        _ => Event::Release(switch),
    }
}

fn check_frame(player: &mut Player, millis: f64) {
    let standing = |ui: &Ui| (ui.shared.driver.game.pose(), ui.shared.driver.game.score);
    let (pose_before, score_before) = standing(&player.ui);
    let shown = player.frame(millis);
    let (ui, (pose, score)) = (&player.ui, standing(&player.ui));

    assert!(
        (0.0..=WIDTH).contains(&pose.ball.x) && (BALL_TOP..=BALL_BOTTOM).contains(&pose.ball.y)
    );
    assert!(pose.paddles.iter().all(|y| (paddle::TOP..=paddle::BOTTOM).contains(y)));
    assert!(shown.ticks <= if shown.kind == Loop::Accumulator { 50 } else { 5 });
    assert!(shown.kind == Loop::Article || (0.0..=1.0).contains(&shown.alpha));
    assert!(player.scene.quads.iter().all(|it| (it.area.right() + it.area.bottom()).is_finite()));
    assert!(ui.screen_name() == "playing" || !ui.captures_pointer());
    assert!(score.iter().all(|points| *points <= ui.shared.driver.game.rules.score_to_win));
    match ui.screen_name() {
        "title" => {}
        "playing" => {
            assert!(player.scene.quads.len() <= Scene::USUAL_QUADS);
            assert!(score[0] + score[1] - score_before[0] - score_before[1] <= 1);
            let reach = paddle::SPEED * (shown.ticks * shown.kind.step()).as_secs_f32() + 1e-3;
            let computers = ui.shared.driver.game.rules.computers;
            for side in (0..2).filter(|&side| computers[side].is_none()) {
                assert!((pose.paddles[side] - pose_before.paddles[side]).abs() <= reach);
            }
        }
        _ => assert_eq!((pose, score), (pose_before, score_before), "a stopped match moved"),
    }
}

#[test]
fn a_hundred_thousand_random_inputs_visit_every_screen_and_break_no_rule() {
    let (mut player, mut rng) = (Player::at(Goto::Title), Rng::with_seed(1));
    let mut visited = BTreeSet::new();
    for _ in 0..100_000 {
        player.ui.handle(random_event(&mut rng));
        player.ui.shared.cues.clear();
        // Now and then it keeps its hands off for long enough to finish a match.
        let idle = rng.u8(..20) == 0 && ["playing", "countdown"].contains(&player.ui.screen_name());
        for _ in 0..if idle { rng.u32(..1000) } else { rng.u32(..2) } {
            let longest = if !idle && rng.u8(..50) == 0 { 20_000.0 } else { 150.0 };
            check_frame(&mut player, rng.f64() * longest);
            visited.insert(player.ui.screen_name());
        }
    }
    let screens = ["countdown", "keys", "lab", "options", "paused", "playing", "result", "title"];
    assert_eq!(visited, screens.into());
}
