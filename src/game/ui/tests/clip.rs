//! What a clip holds.

use super::picture::find;
use super::replay::after_a_point;
use super::*;
use crate::game::render::palette::RED;

/// The clip of the open replay: its length in seconds, and the scene of each frame.
pub fn clip_of(app: &TestApp) -> (f64, Vec<Scene>) {
    let mut clip = app.ui.clip(&app.store.settings).unwrap();
    let frames = clip.animation.frames;
    let seconds = clip.animation.format.time_of(frames).as_secs_f64();
    let draw = |_| {
        let mut scene = Scene::new();
        clip.draw_next_frame(&mut scene);
        scene
    };
    (seconds, (0..frames).map(draw).collect())
}

fn ball_x(scene: &Scene) -> f32 {
    find(scene, vec2(4.0, 4.0))[0].x
}

fn shows_the_miss(scene: &Scene) -> bool {
    scene.quads.iter().any(|quad| quad.color.0[..3] == RED.0[..3])
}

#[test]
fn a_clip_starts_where_the_timeline_was_left_and_so_does_playing_again() {
    let mut app = after_a_point();
    app.tap(&[Key::R]);
    let (usual_seconds, _) = clip_of(&app);
    assert!((usual_seconds - 4.6).abs() < 0.1, "{usual_seconds}");

    app.send(Event::Click { at: vec2(230.0, 248.0), is_double_click: false });
    app.send(Event::LeftButtonUp);
    app.pass(0.0);
    let chosen = ball_x(&app.scene);
    app.tap(&[Key::SPACE]);
    (0..999).for_each(|_| app.pass(10.0));
    let (seconds, frames) = clip_of(&app);
    assert!(seconds < usual_seconds - 0.5 && (ball_x(&frames[0]) - chosen).abs() < 3.0);

    app.tap(&[Key::SPACE]);
    app.pass(0.0);
    assert!((ball_x(&app.scene) - chosen).abs() < 3.0);
}

#[test]
fn a_clip_of_over_a_minute_loses_its_start_and_holds_the_miss_for_a_second() {
    let mut app = after_a_point();
    app.tap(&[Key::R, Key::T, Key::T]);
    app.send(Event::Click { at: vec2(7.0, 248.0), is_double_click: false });
    let (seconds, frames) = clip_of(&app);
    let held = frames.iter().rev().take_while(|scene| shows_the_miss(scene)).count();
    assert_eq!((seconds, held), (61.0, 50));
}

/// How far each court's ball moves from frame to frame, before the slow ending.
fn steps(frames: &[Scene], court: usize) -> Vec<f32> {
    let x = |scene| find(scene, vec2(4.0, 4.0))[court].x;
    frames.windows(2).map(|pair| (x(&pair[1]) - x(&pair[0])).abs()).collect()
}

#[test]
fn a_clip_moves_evenly_at_its_true_speed_and_its_second_court_shows_the_slip() {
    let mut app =
        TestApp::with(start(Mode::Solo), Settings { effects: false, ..Settings::default() });
    app.until(|_, shown| shown.pose.ball.x < 10.0);
    let speed = app.ui.game().unwrap().pong().ball_velocity().x.abs();
    app.until(|_, shown| shown.score != [0, 0]);
    app.tap(&[Key::R]);
    let are_all = |steps: Vec<f32>, step: f32| steps.iter().all(|it| (it - step).abs() < 0.01);
    let (_, frames) = clip_of(&app);
    assert!(are_all(steps(&frames[50..75], 0), 0.02 * speed));
    assert!(are_all(steps(&frames[85..150], 0), 0.02 * speed / 5.0), "the slow ending");

    app.tap(&[Key::L]);
    let (_, frames) = clip_of(&app);
    assert!(are_all(steps(&frames[36..50], 0), 0.03 * speed));
    let slipping = steps(&frames[36..50], 1);
    assert!(slipping.windows(2).all(|pair| (pair[0] - pair[1]).abs() > 4.0), "{slipping:?}");
}

#[test]
fn a_clips_caption_names_the_game_the_players_and_the_rallys_length() {
    for (mode, players) in [
        (Mode::Solo, "Against the computer at normal"),
        (Mode::Versus, "Two players"),
        (Mode::Demo, "A demo at normal"),
    ] {
        let mut app = TestApp::at(start(mode));
        app.until(|_, shown| shown.score != [0, 0]);
        let returns = app.ui.game().unwrap().pong().longest_rally;
        app.tap(&[Key::R]);
        let rally = if mode == Mode::Versus {
            "a missed serve".into()
        } else {
            format!("rally of {returns}")
        };
        let caption = format!("tickpong {players} · {rally}");
        assert!(clip_of(&app).1.iter().all(|scene| scene.says(&caption)), "{caption}");
    }
}

#[test]
fn home_and_a_held_key_pad_or_stick_choose_where_a_clip_starts() {
    let stick = |x| Event::Stick(0, vec2(x, 0.0));
    let holds = [
        (Event::key(Key::LEFT), Event::KeyUp(Key::LEFT)),
        (Event::PadDown(0, Button::Left), Event::PadUp(0, Button::Left)),
        (stick(-1.0), stick(0.0)),
    ];
    for (press, release) in holds {
        let mut app = TestApp::at(start(Mode::Demo));
        let length = app.until(|_, shown| shown.score != [0, 0]).effects.since_start;
        app.tap(&[Key::R]);
        app.pass(0.0);
        let (usual, _) = clip_of(&app);

        // Held for 0.8 s, it winds back 1.5 s.
        app.send(press);
        (0..80).for_each(|_| app.pass(10.0));
        assert!(!app.ui.flags().is_static);
        app.send(release);
        (0..80).for_each(|_| app.pass(10.0));
        let (seconds, _) = clip_of(&app);
        assert!((seconds - usual - 1.5).abs() < 0.1 && app.ui.flags().is_static, "{seconds}");

        app.tap(&[Key::HOME]);
        let (seconds, frames) = clip_of(&app);
        assert!((seconds - f64::from(length) - 2.6).abs() < 0.1 && ball_x(&frames[0]) == 160.0);
    }
}

#[test]
fn stepping_through_the_miss_leaves_the_clip_whole() {
    let mut app = after_a_point();
    app.tap(&[Key::R]);
    let (usual, _) = clip_of(&app);
    (0..400).for_each(|_| app.pass(10.0));
    app.tap(&[Key::LEFT; 10]);
    assert_eq!(clip_of(&app).0, usual);
}
