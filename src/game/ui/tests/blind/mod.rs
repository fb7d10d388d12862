//! The blind test, taken by a bot that has only the picture to go by.

mod fairness;
mod results;
mod rounds;

use super::*;
use crate::game::math::{Rect, Vec2};
use crate::game::pong::geometry::{BALL_SIZE, PADDLE_SIZE};
use crate::game::render::font::SOLID;
use crate::game::render::palette::BRIGHT;

/// 30 frames a second, at which every stage has a difference to see.
pub const FRAME_MS: f64 = 1000.0 / 30.0;
/// Frames this long also show every difference, and make a long test quick.
const LONG_FRAME_MS: f64 = 70.0;

pub fn open(seed: u64) -> TestApp {
    let mut app = TestApp::at(Goto::Title);
    app.ui.seed = seed;
    app.choose(&["Take the blind test"]);
    app
}

fn open_ladder(seed: u64) -> TestApp {
    let mut app = TestApp::at(Goto::Title);
    app.ui.seed = seed;
    app.ui.go(Goto::LagLadder, &app.store);
    app.pass(0.0);
    app
}

fn is_in_the_rallies(app: &TestApp) -> bool {
    app.ui.flags().blocks_screen_saver
}

/// Lets time pass, and draws only the last frame, which is quicker.
fn wait(app: &mut TestApp, frame_ms: f64, millis: f64) {
    for _ in 0..(millis / frame_ms).ceil() as u32 {
        app.ui.update(FrameDelta::exactly(from_millis(frame_ms)), &mut app.store);
    }
    app.ui.requests.clear();
    app.pass(0.0);
}

/// One frame of a court, as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Seen {
    ball: Option<Vec2>,
    paddle_y: f32,
    /// How far the paddle is from the mouse, if the bot is waving it.
    gap: f32,
}

/// `None` if the picture has no paddle.
fn see(app: &TestApp, hand_y: Option<f32>) -> Option<Seen> {
    let is_sized =
        |area: Rect, size: Vec2| (area.width - size.x).abs() + (area.height - size.y).abs() < 0.01;
    let solid = || app.scene.quads.iter().filter(|it| it.source == SOLID);
    let paddle_y = solid().find(|it| is_sized(it.area, PADDLE_SIZE))?.area.centre().y;
    let ball =
        solid().find(|it| it.color == BRIGHT && is_sized(it.area, vec2(BALL_SIZE, BALL_SIZE)));
    let gap = hand_y.map_or(0.0, |y| (y - paddle_y).abs());
    Some(Seen { ball: ball.map(|it| it.area.centre()), paddle_y, gap })
}

/// Where a waving hand has the mouse at this time.
fn hand_at(millis: f64) -> f32 {
    120.0 + 80.0 * (millis / 150.0).sin() as f32
}

/// Watches a round up to its question, and waves the mouse if it is asked to. Returns the frames
/// of each rally.
fn see_rallies(app: &mut TestApp, frame_ms: f64) -> Vec<Vec<Seen>> {
    app.pass(0.0);
    let waves = app.scene.says("Move the paddle");
    let mut frames = Vec::new();
    while is_in_the_rallies(app) {
        let hand_y = waves.then(|| hand_at(frames.len() as f64 * frame_ms));
        hand_y.into_iter().for_each(|y| app.send(Event::Pointer(vec2(160.0, y))));
        app.pass(frame_ms);
        frames.push(see(app, hand_y));
    }
    let rallies = frames.split(Option::is_none).filter(|frames| !frames.is_empty());
    rallies.map(|frames| frames.iter().flatten().copied().collect()).collect()
}

/// Watches a round, and waits until its question takes any press. Returns the better rally.
pub fn watch_round(app: &mut TestApp, frame_ms: f64) -> usize {
    let rallies = see_rallies(app, frame_ms);
    wait(app, frame_ms, 510.0);
    usize::from(badness(&rallies[1]) < badness(&rallies[0]))
}

/// How unevenly the serve flew or, with no ball, how far the paddle trailed the hand.
fn badness(frames: &[Seen]) -> f32 {
    let serve: Vec<f32> =
        frames.iter().map_while(|it| Some(it.ball?.x)).take_while(|x| *x < 270.0).collect();
    let bends = serve.windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs());
    bends.chain(frames.iter().filter(|it| it.ball.is_none()).map(|it| it.gap)).sum()
}

/// Answers by key, and waits until the answer has been taken.
fn answer(app: &mut TestApp, frame_ms: f64, rally: usize) {
    app.tap(&[[Key::LEFT, Key::RIGHT][rally]]);
    wait(app, frame_ms, 460.0);
}

/// Takes a rung from its try-out to its verdict. In `answers`, + is a right answer and x a wrong
/// one. Returns the better rally of each round.
pub fn take_rung(app: &mut TestApp, frame_ms: f64, answers: &str) -> Vec<usize> {
    wait(app, frame_ms, 32.0 * frame_ms);
    app.tap(&[Key::ENTER]);
    let take_round = |wanted: char| {
        assert!(is_in_the_rallies(app), "the rung ended early");
        let better = watch_round(app, frame_ms);
        answer(app, frame_ms, if wanted == '+' { better } else { 1 - better });
        better
    };
    answers.chars().map(take_round).collect()
}

/// Takes rung after rung, and chooses the first row after each.
fn take_rungs(app: &mut TestApp, answers: &[&str]) {
    for answers in answers {
        take_rung(app, LONG_FRAME_MS, answers);
        app.tap(&[Key::ENTER]);
    }
    app.pass(0.0);
}

#[track_caller]
fn assert_says(app: &mut TestApp, texts: &[&str]) {
    app.pass(0.0);
    for text in texts {
        assert!(app.scene.says(text), "{text}: {}", app.scene.writing());
    }
}
