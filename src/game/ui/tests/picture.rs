//! What is drawn is what the snapshot says.

use super::*;
use crate::game::math::{COURT, Rect, Vec2};
use crate::game::render::palette::BRIGHT;
use crate::game::view::court::{self, CourtStyle};

const PLAIN: CourtStyle = CourtStyle { effects: false, net_and_score: true };

/// The centres of the bright quads of one size.
pub fn find(scene: &Scene, size: Vec2) -> Vec<Vec2> {
    let fits = |area: &Rect| (area.width - size.x).abs() + (area.height - size.y).abs() < 1e-3;
    let bright = scene.quads.iter().filter(|quad| quad.color == BRIGHT).map(|quad| quad.area);
    bright.filter(fits).map(Rect::centre).collect()
}

fn is_near(one: Vec2, other: Vec2) -> bool {
    (one - other).x.hypot((one - other).y) < 1e-3
}

#[test]
fn the_picture_moves_on_between_ticks_and_is_where_the_log_says() {
    let mut app =
        TestApp::with(start(Mode::Solo), Settings { effects: false, ..Settings::default() });
    let mut last = app.until_in_a_rally().pose.ball;
    app.send(Event::key(Key::W));
    for _ in 0..50 {
        let pose = app.frame(4.0).pose;
        let ball = find(&app.scene, vec2(4.0, 4.0))[0];
        assert!(is_near(ball, pose.ball) && ((ball.x - last.x).abs() - 0.6).abs() < 1e-3);
        let paddles = find(&app.scene, vec2(4.0, 32.0));
        assert!(is_near(paddles[0], vec2(16.0, pose.paddles[0])));
        assert!(is_near(paddles[1], vec2(304.0, pose.paddles[1])));
        last = ball;
    }
}

#[test]
fn two_matches_are_each_drawn_in_their_own_rectangle() {
    let first = TestApp::at(start(Mode::Demo)).until_in_a_rally();
    let mut second = first;
    second.pose.ball.x = -50.0;
    let mut scene = Scene::new();
    let right = COURT.moved(vec2(320.0, 0.0));
    court::draw(&mut scene, PLAIN, [(&first, COURT), (&second, right)].into_iter());

    assert_eq!(find(&scene, vec2(4.0, 4.0)).len(), 1, "a ball strayed into the other court");
    let paddles: Vec<_> = find(&scene, vec2(4.0, 32.0)).iter().map(|it| it.x).collect();
    assert_eq!(paddles, [16.0, 304.0, 336.0, 624.0]);
}

#[test]
fn the_overlay_tells_the_measured_rate_and_whether_this_loops_clock_is_locked_to_it() {
    let mut app = TestApp::at(start(Mode::Demo));
    app.frame(10.0);
    assert!(!app.scene.says("clock"));
    app.ui.globals.display.measured_period = Some(from_millis(1000.0 / 59.94));
    app.ui.globals.display.clock_is_locked = true;
    app.ui.globals.display.pacing.margin = Some(from_millis(3.5));
    app.ui.globals.display.latency =
        Some(crate::game::clock::Latency { millis: 20.2, is_measured: false });
    for (key, text) in [
        (
            Key::F3,
            "59.94 Hz late start 3.5 ms spare Repaired loop a tick ahead timed by the display",
        ),
        (Key::F5, "timed by the wall clock"),
        (Key::F5, "Accumulator blended timed by the display"),
        (Key::F5, "timed by the frame rate ticks a second 100"),
        (Key::F9, "delay about 20 ms"),
    ] {
        app.tap(&[key]);
        (0..20).for_each(|_| app.pass(10.0));
        assert!(app.scene.says(text), "{}", app.scene.writing());
    }
}
