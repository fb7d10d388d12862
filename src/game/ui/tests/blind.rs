//! The blind test, taken by a bot that has only the picture to go by.

use super::*;
use crate::game::math::Vec2;

/// 30 frames a second, at which every stage has a difference to see.
pub const FRAME_MS: f64 = 1000.0 / 30.0;

pub fn open(seed: u64) -> TestApp {
    let mut app = TestApp::at(Goto::Title);
    app.ui.seed = seed;
    app.choose(&["Take the blind test"]);
    app
}

/// Opens the test under a frame cap, as `--fps` does.
fn open_at(fps: u32) -> TestApp {
    let mut app = open(1);
    app.store.settings.frame_cap = FrameCap::Fps(fps);
    app
}

fn is_in_a_rally(app: &TestApp) -> bool {
    app.ui.flags().blocks_screen_saver
}

/// Lets time pass without drawing, which is quicker.
fn run(app: &mut TestApp, millis: f64) {
    app.ui.update(FrameDelta::exactly(from_millis(millis)), &mut app.store);
    app.ui.requests.clear();
}

fn wait(app: &mut TestApp, frame_ms: f64, millis: f64) {
    (0..(millis / frame_ms).ceil() as u32).for_each(|_| run(app, frame_ms));
    app.pass(0.0);
}

/// Watches a round, and waits for its buttons. Returns the ball in each frame of the two rallies.
pub fn watch_round(app: &mut TestApp, frame_ms: f64) -> [Vec<Vec2>; 2] {
    let mut balls = Vec::new();
    while is_in_a_rally(app) {
        balls.push(app.ui.frame_state().unwrap().pose.ball);
        run(app, frame_ms);
    }
    wait(app, frame_ms, 510.0);
    let (first, second) = balls.split_at(balls.len() / 2);
    [first.into(), second.into()]
}

/// The rally whose serve flew more evenly or, if both flew evenly, whose picture was newer.
fn better_of(rallies: &[Vec<Vec2>; 2]) -> usize {
    let [first, second] = rallies.each_ref().map(|balls| {
        let serve = balls.iter().take_while(|ball| ball.x < 270.0).count();
        let bends = balls[..serve].windows(3).map(|it| (it[0].x - 2.0 * it[1].x + it[2].x).abs());
        (bends.sum::<f32>().round(), -balls[0].x)
    });
    usize::from(second < first)
}

fn answer(app: &mut TestApp, rally: usize) {
    app.tap(&[[Key::LEFT, Key::RIGHT][rally]]);
}

/// Takes a stage from its introduction. In `answers`, + is a right answer and x a wrong one.
/// Returns the better rally of each round.
pub fn take_stage(app: &mut TestApp, frame_ms: f64, answers: &str) -> Vec<usize> {
    (0..20).for_each(|_| run(app, frame_ms));
    app.tap(&[Key::ENTER]);
    let take_round = |wanted: char| {
        assert!(is_in_a_rally(app), "the stage ended early");
        let better = better_of(&watch_round(app, frame_ms));
        answer(app, if wanted == '+' { better } else { 1 - better });
        better
    };
    let order = answers.chars().map(take_round).collect();
    app.pass(0.0);
    order
}

#[track_caller]
fn assert_says(app: &mut TestApp, texts: &[&str]) {
    app.pass(0.0);
    for text in texts {
        assert!(app.scene.says(text), "{text}: {}", app.scene.writing());
    }
}

fn at_the_results() -> TestApp {
    let mut app = open(1);
    for _ in 0..3 {
        take_stage(&mut app, FRAME_MS, "xxx");
    }
    app
}

#[test]
fn the_results_give_each_rounds_answer_and_what_was_measured_and_nothing_is_stored() {
    let mut app = open(1);
    let orders = ["++++++", "++x++++++", "+x+xx"].map(|it| take_stage(&mut app, 1000.0 / 60.0, it));
    let pages = [
        ["6 of 6 right", "Article's loop 23 ms judder Repaired loop no judder"],
        ["8 of 9 right", "Whole ticks 7.5 ms judder"],
        ["2 of 5 right", "Blended 20 ms delay A tick ahead 0 ms delay"],
    ];
    for (order, texts) in orders.iter().zip(pages) {
        let first_round = ["1 1st 1st 2", "1 2nd 2nd 2"][order[0]];
        assert_says(&mut app, &[texts[0], texts[1], first_round, "at 60 frames"]);
        app.tap(&[Key::RIGHT]);
    }
    let verdicts = "formula You could tell No blending You could tell Input lag You could not tell";
    assert_says(&mut app, &[verdicts]);
    assert!(
        *app.store.records() == Default::default() && app.store.settings == Settings::default()
    );
}

#[test]
fn a_round_is_one_serve_twice_with_a_ball_that_never_waits_and_it_can_be_seen_again() {
    for seed in 0..8 {
        let mut app = open(seed);
        app.tap(&[Key::ENTER]);
        let rallies = watch_round(&mut app, FRAME_MS);
        let [first, second] = &rallies;
        // The article's ball is up to 56 ms behind, at 150 units a second.
        let is_close = |(a, b): (&Vec2, &Vec2)| (a.x - b.x).abs().max((a.y - b.y).abs()) < 9.0;
        assert!(first.iter().zip(second).take(25).all(is_close), "{seed}");
        assert!(rallies.iter().all(|balls| balls.windows(2).all(|pair| pair[0] != pair[1])));

        app.tap(&[Key::ENTER]);
        assert_says(&mut app, &["Round 1"]);
        assert_eq!(watch_round(&mut app, FRAME_MS), rallies);
    }
}

#[test]
fn the_order_is_drawn_at_random_and_a_seed_repeats_it() {
    let orders = [1, 1, 2, 3, 4].map(|seed| take_stage(&mut open(seed), 70.0, "xx++++++++++"));
    assert!(orders[0] == orders[1] && orders[1..].windows(2).all(|pair| pair[0] != pair[1]));
    let seconds: usize = orders[1..].iter().flatten().sum();
    assert!((14..=34).contains(&seconds), "{seconds} of 48");
}

#[test]
fn a_stage_that_cannot_differ_says_so_first_and_gets_no_verdict_on_the_player() {
    for (fps, can_differ) in [(50, false), (25, false), (5, false), (48, true), (100, true)] {
        let mut app = open_at(fps);
        for _ in 0..2 {
            wait(&mut app, 1000.0 / f64::from(fps), 500.0);
            assert_eq!(app.scene.says("no difference to see"), !can_differ, "{fps}");
            take_stage(&mut app, 1000.0 / f64::from(fps), if can_differ { "++++++" } else { "" });
        }
        app.choose(&["Stop, and see"]);
        let verdicts =
            ["Youcouldtell", "Nothingtosee"].map(|it| app.scene.writing().matches(it).count());
        assert_eq!(verdicts, if can_differ { [2, 0] } else { [0, 2] }, "{fps}");
    }
}

#[test]
fn the_forecast_follows_the_real_frames_but_not_a_little_jitter_or_a_few_late_ones() {
    let (mut app, mut rng, mut behind) = (open_at(50), fastrand::Rng::with_seed(1), 0.0);
    wait(&mut app, 20.0, 100.0);
    for _ in 0..200 {
        // As under the limiter on a busy machine, each frame makes up a part of the lost time.
        let late = if rng.u8(..6) == 0 { 6.0 } else { 0.2 * rng.f64() };
        let extra = late - behind / 16.0;
        behind += extra;
        run(&mut app, 20.0 + extra);
        assert_says(&mut app, &["no difference to see"]);
    }
    wait(&mut app, FRAME_MS, 1000.0);
    assert_says(&mut app, &["Start"]);
}

#[test]
fn a_pass_by_luck_counts_for_nothing_if_both_loops_turned_out_even() {
    let mut app = open(1);
    let order = take_stage(&mut open(1), FRAME_MS, "++++++");
    app.tap(&[Key::ENTER]);
    for better in order {
        watch_round(&mut app, 20.0);
        answer(&mut app, better);
    }
    assert_says(&mut app, &["Stage 1: Nothing to see"]);
}

#[test]
fn no_key_clock_text_or_stall_gives_the_loop_away() {
    let starts_with = |better: usize| {
        let seed = (0..).find(|&seed| take_stage(&mut open(seed), FRAME_MS, "+") == [better]);
        let mut app = open(seed.unwrap());
        app.tap(&[Key::ENTER]);
        app
    };
    let seen = [0, 1].map(starts_with).map(|mut app| {
        app.ui.globals.shows_overlay = true;
        app.ui.requests.clear();
        app.tap(&[Key::F5, Key::F6, Key::F7, Key::F8, Key::F9, Key::R]);
        assert!(app.ui.requests.is_empty() && !app.ui.globals.experiments.are_on());
        // The window withholds the late start from the article's loop if it can see that loop.
        assert!(app.snapshot().is_none());

        // Each run of frames is a whole number of ticks, so both loops have gone equally far.
        let ball_x = |app: &TestApp| app.ui.frame_state().unwrap().pose.ball.x;
        let start_x = ball_x(&app);
        let logged = [17.0, 3.0, 600.0, 17.0, 16.0, 7.0].map(|millis| {
            let delta =
                FrameDelta { raw: from_millis(millis + 9.0), smoothed: from_millis(millis) };
            app.ui.update(delta, &mut app.store);
            let FrameState { timing, loop_input, ticks, alpha, .. } = app.ui.frame_state().unwrap();
            (timing, loop_input, ticks, alpha)
        });
        app.pass(0.0);
        (logged, (ball_x(&app) - start_x).round(), app.scene.writing(), app.scene.bounds)
    });
    assert_eq!(seen[0], seen[1]);
}

#[test]
fn a_press_that_is_held_or_mashed_from_the_rally_answers_nothing() {
    let on_a_button = vec2(60.0, 140.0);
    let mashes: [&[Event]; 6] = [
        &[Event::key(Key::LEFT), Event::KeyUp(Key::LEFT)],
        &[Event::key(Key::ENTER), Event::key(Key::UP), Event::key(Key::RIGHT)],
        &[Event::KeyRepeat(KeyPress::of(Key::RIGHT))],
        &[Event::Click { at: on_a_button, is_double_click: false }, Event::LeftButtonUp],
        &[Event::PadDown(0, Button::A), Event::PadDown(0, Button::Left)],
        &[Event::Stick(0, vec2(0.9, 0.5)), Event::Stick(0, vec2(0.0, 0.0))],
    ];
    for mash in mashes {
        let mut app = open(1);
        app.tap(&[Key::ENTER]);
        app.send(Event::key(Key::RIGHT));
        for _ in 0..25 {
            mash.iter().for_each(|&event| app.send(event));
            wait(&mut app, 100.0, 400.0);
        }
        assert_says(&mut app, &["Round 1", "Which is smoother?"]);
    }
}

#[test]
fn a_sure_player_ends_a_rally_early_and_answers_by_key_mouse_or_pad() {
    for press in DEVICES {
        let mut app = open(1);
        press(&mut app, "Start", Key::ENTER, Button::A);
        for is_over in [false, false, false, true] {
            wait(&mut app, FRAME_MS, 600.0);
            press(&mut app, "Round", Key::ENTER, Button::A);
            assert_eq!(is_in_a_rally(&app), !is_over);
        }
        wait(&mut app, FRAME_MS, 600.0);
        press(&mut app, "Second", Key::RIGHT, Button::Right);
        assert_says(&mut app, &["Round 2"]);
    }
}

#[test]
fn a_held_key_and_the_mouse_keep_the_paddle_and_the_pointer_is_held_until_a_pause() {
    let paddle = |app: &TestApp| app.ui.frame_state().unwrap().pose.paddles[0];
    let pointer = |app: &TestApp| [app.ui.flags().captures_pointer, app.ui.flags().hides_pointer];
    let mut app = open(1);
    app.tap(&[Key::ENTER]);
    app.send(Event::key(Key::W));
    watch_round(&mut app, FRAME_MS);
    assert!(paddle(&app) == 22.0 && pointer(&app) == [false, false]);

    app.send(Event::KeyUp(Key::W));
    answer(&mut app, 0);
    [90.0, 200.0].into_iter().for_each(|y| app.send(Event::Pointer(vec2(50.0, y))));
    assert_eq!(pointer(&app), [true, true]);
    watch_round(&mut app, FRAME_MS);
    assert!(paddle(&app) == 200.0 && pointer(&app) == [true, false]);
    answer(&mut app, 0);
    assert_eq!(pointer(&app), [true, true]);
    app.tap(&[Key::ESCAPE]);
    assert_eq!(pointer(&app), [false, false]);
}

#[test]
fn going_back_never_throws_answers_away_without_asking() {
    for back in [Event::key(Key::ESCAPE), Event::RightClick, Event::PadDown(0, Button::B)] {
        let mut app = open(1);
        app.send(back);
        assert_eq!(app.ui.screen_name(), ScreenName::Title);

        let mut app = open(1);
        take_stage(&mut app, FRAME_MS, "xx");
        for is_in_the_question in [false, true] {
            (0..4).for_each(|_| app.send(back));
            assert_says(&mut app, &["Round 3"]);
            assert_eq!(is_in_a_rally(&app), !is_in_the_question);
            watch_round(&mut app, FRAME_MS);
        }
        app.send(back);
        app.choose(&["Leave the test"]);
        assert_eq!(app.ui.screen_name(), ScreenName::Title);

        let mut app = open(1);
        take_stage(&mut app, FRAME_MS, "xxx");
        (0..3).for_each(|_| app.send(back));
        app.choose(&["Stop, and see the results"]);
        (0..2).for_each(|_| app.send(back));
        assert_says(&mut app, &["0 of 3 right", "Not played"]);
    }
}

#[test]
fn losing_the_focus_pauses_and_the_round_then_starts_again() {
    let mut app = open(1);
    app.tap(&[Key::ENTER]);
    let whole_round = watch_round(&mut app, FRAME_MS);
    app.tap(&[Key::ENTER]);
    wait(&mut app, FRAME_MS, 4000.0);
    app.send(Event::FocusLost);
    wait(&mut app, FRAME_MS, 4000.0);
    app.tap(&[Key::ENTER]);
    assert_eq!(watch_round(&mut app, FRAME_MS), whole_round);
}

#[test]
fn each_result_opens_its_page_of_the_lesson_and_is_still_there_afterwards() {
    let mut app = at_the_results();
    for (tab, page) in [
        ("wrong formula", "The slip"),
        ("No blending", "Interpolation"),
        ("Input lag", "A tick ahead"),
    ] {
        app.choose(&[tab]);
        let results = app.scene.writing();
        app.choose(&["See why"]);
        assert_says(&mut app, &[&format!("of 9 {page}")]);
        app.choose(&["Esc"]);
        assert_eq!(app.scene.writing(), results);
    }
}

#[test]
fn a_stage_can_be_tried_again_and_the_others_keep_their_results() {
    let mut app = at_the_results();
    app.choose(&["No blending", "Try this stage again"]);
    take_stage(&mut app, FRAME_MS, "++++++");
    assert_says(&mut app, &["could not tell No blending You could tell Input lag You could not"]);
    assert_says(&mut app, &["6 of 6 right"]);
}
