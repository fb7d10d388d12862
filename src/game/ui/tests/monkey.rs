use super::*;
use crate::game::math::WIDTH;
use crate::game::pong::geometry::{BALL_BOTTOM, BALL_TOP};
use crate::game::pong::paddle;
use fastrand::Rng;
use std::collections::BTreeSet;
use strum::VariantArray;

fn random_event(rng: &mut Rng) -> Event {
    let useful = [
        Key::ENTER,
        Key::ESCAPE,
        Key::UP,
        Key::DOWN,
        Key::RIGHT,
        Key::F5,
        Key::F6,
        Key::F3,
        Key::R,
    ];
    let buttons = [Button::Up, Button::Down, Button::Left, Button::A, Button::B, Button::Start];
    let pad = rng.usize(..3);
    let key = if rng.u8(..3) == 0 { Key(rng.u8(..)) } else { rng.choice(useful).unwrap() };
    let button = rng.choice(buttons).unwrap();
    let place = vec2(rng.f32() * 520.0 - 20.0, rng.f32() * 400.0 - 20.0);
    match rng.u8(..40) {
        0 => Event::FocusLost,
        1 => Event::Unplugged(pad),
        2 => Event::RightClick,
        3 => Event::KeyLabel(Key(rng.u8(..)), rng.char(..'\u{200}')),
        4 => Event::Wheel(rng.isize(-3..4)),
        5 => Event::KeyRepeat(KeyPress::of(key)),
        6 => Event::LeftButtonUp,
        7..9 => Event::Click { at: place, is_double_click: rng.bool() },
        9..12 => Event::Pointer(place),
        12..16 => Event::Stick(pad, vec2(rng.f32() * 2.0 - 1.0, rng.f32() * 2.0 - 1.0)),
        16..19 => Event::PadDown(pad, button),
        19..22 => Event::PadUp(pad, button),
        22..31 => Event::key(key),
        _ => Event::KeyUp(key),
    }
}

fn check_frame(app: &mut TestApp, millis: f64) {
    let before = app.snapshot();
    app.pass(millis);
    let screen = app.ui.screen_name();
    assert!(app.scene.quads.iter().all(|it| (it.area.right() + it.area.bottom()).is_finite()));
    assert!(
        [Playing, Countdown, ScreenName::Blind].contains(&screen)
            || !app.ui.flags().captures_pointer
    );
    let (Some(before), Some(shown)) = (before, app.snapshot()) else { return };

    let Snapshot { pose, timing, .. } = shown;
    assert!(shown.ticks <= if timing.kind == Loop::Accumulator { 50 } else { 5 });
    if timing.kind != Loop::Article && timing.between() != Between::Extrapolate {
        assert!((0.0..=1.0).contains(&shown.alpha) && (0.0..=WIDTH).contains(&pose.ball.x));
        assert!((BALL_TOP..=BALL_BOTTOM).contains(&pose.ball.y));
        assert!(pose.paddles.iter().all(|y| (paddle::TOP..=paddle::BOTTOM).contains(y)));
    }
    match screen {
        ScreenName::Title => {}
        Playing => {
            assert!(app.scene.quads.len() <= Scene::USUAL_QUADS);
            assert!(shown.score.iter().all(|points| *points <= 15));
            assert!(shown.score.iter().sum::<u32>() <= before.score.iter().sum::<u32>() + 1);
        }
        _ if timing != before.timing => {}
        // The printed formula can reach past the present, where a prediction may yet change.
        _ if timing.kind == Loop::Article && timing.between() == Between::Predict => {}
        _ => {
            let moved =
                [pose.ball.x - before.pose.ball.x, pose.paddles[0] - before.pose.paddles[0]];
            assert!(moved.iter().all(|it| it.abs() < 0.01), "a stopped match moved: {moved:?}");
            assert_eq!(shown.score, before.score);
        }
    }
}

#[test]
fn a_hundred_thousand_random_inputs_visit_every_screen_and_break_no_rule() {
    let (mut app, mut rng) = (TestApp::at(Goto::Title), Rng::with_seed(1));
    let mut visited = BTreeSet::new();
    for _ in 0..100_000 {
        app.send(random_event(&mut rng));
        app.ui.requests.clear();
        // Now and then it keeps its hands off for long enough to finish a match.
        let idle = rng.u8(..20) == 0 && [Playing, Countdown].contains(&app.ui.screen_name());
        for _ in 0..if idle { rng.u32(..1000) } else { rng.u32(..2) } {
            let longest = if !idle && rng.u8(..50) == 0 { 20_000.0 } else { 150.0 };
            check_frame(&mut app, rng.f64() * longest);
            visited.insert(app.ui.screen_name().to_string());
        }
    }
    assert_eq!(visited, ScreenName::VARIANTS.iter().map(ScreenName::to_string).collect());
}
