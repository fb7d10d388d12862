//! A stage's two loops differ in the one thing that is asked about, and in nothing else.

use super::*;

/// Opens the test under a frame cap, as `--fps` does.
fn open_at(fps: u32) -> TestApp {
    let mut app = open(1);
    app.store.settings.frame_cap = FrameCap::Fps(fps);
    app
}

/// Two tests at the start of a round: one with the better loop first, and one with the worse.
fn in_both_orders(open: fn(u64) -> TestApp) -> [TestApp; 2] {
    [0, 1].map(|better| {
        let seed = (0..).find(|&seed| take_rung(&mut open(seed), LONG_FRAME_MS, "+") == [better]);
        let mut app = open(seed.unwrap());
        app.tap(&[Key::ENTER]);
        app
    })
}

#[test]
fn a_round_is_one_serve_twice_with_a_ball_that_never_waits_and_it_can_be_seen_again() {
    for seed in 0..8 {
        let mut app = open(seed);
        app.tap(&[Key::ENTER]);
        let rallies = see_rallies(&mut app, FRAME_MS);
        let balls = |rally: usize| rallies[rally].iter().filter_map(|it| it.ball);
        // The article's ball is up to 56 ms behind, at 150 units a second.
        let is_close = |(a, b): (Vec2, Vec2)| (a.x - b.x).abs().max((a.y - b.y).abs()) < 9.0;
        assert!(balls(0).zip(balls(1)).take(25).all(is_close), "{seed}");
        for rally in 0..2 {
            assert!(balls(rally).count() > 60);
            assert!(balls(rally).zip(balls(rally).skip(1)).all(|(a, b)| a != b));
        }

        wait(&mut app, FRAME_MS, 600.0);
        app.tap(&[Key::ENTER]);
        assert_says(&mut app, &["Round 1"]);
        assert_eq!(see_rallies(&mut app, FRAME_MS), rallies);
    }
}

#[test]
fn the_order_is_drawn_at_random_and_a_seed_repeats_it() {
    let orders = [1, 1, 2, 3, 4].map(|it| take_rung(&mut open(it), LONG_FRAME_MS, "xx++++++++++"));
    assert!(orders[0] == orders[1] && orders[1..].windows(2).all(|pair| pair[0] != pair[1]));
    let seconds: usize = orders[1..].iter().flatten().sum();
    assert!((14..=34).contains(&seconds), "{seconds} of 48");
}

#[test]
fn a_stage_that_cannot_differ_says_so_first_and_gets_no_verdict_on_the_player() {
    for (fps, can_differ) in [(50, false), (25, false), (5, false), (48, true), (100, true)] {
        let (mut app, frame_ms) = (open_at(fps), 1000.0 / f64::from(fps));
        for _ in 0..2 {
            wait(&mut app, frame_ms, 500.0);
            assert_eq!(app.scene.says("no difference to see"), !can_differ, "{fps}");
            if can_differ {
                take_rung(&mut app, frame_ms, "++++++");
            }
            app.tap(&[Key::ENTER]);
        }
        app.choose(&["Back"]);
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
        app.pass(20.0 + extra);
        assert_says(&mut app, &["no difference to see"]);
    }
    wait(&mut app, FRAME_MS, 1000.0);
    assert_says(&mut app, &["Start"]);
}

#[test]
fn a_pass_by_luck_counts_for_nothing_if_both_loops_turned_out_even() {
    let mut app = open(1);
    let order = take_rung(&mut open(1), FRAME_MS, "++++++");
    app.tap(&[Key::ENTER]);
    for better in order {
        watch_round(&mut app, 20.0);
        answer(&mut app, 20.0, better);
    }
    assert_says(&mut app, &["Nothing to see"]);
}

#[test]
fn no_key_clock_text_or_stall_gives_the_loop_away() {
    let seen = in_both_orders(open).map(|mut app| {
        while see(&app, None).is_none() || app.scene.says("Switch") {
            app.pass(10.0);
        }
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
fn with_a_hand_that_keeps_still_both_orders_of_a_rung_look_and_sound_the_same() {
    let resting_mouse = [90.0, 200.0].map(|y| Event::Pointer(vec2(50.0, y)));
    for hand in [&resting_mouse[..], &[Event::key(Key::W)]] {
        let [first, second] = in_both_orders(open_ladder).map(|mut app| {
            // The hand has been at rest since the round before, as at most questions.
            hand.iter().for_each(|&event| app.send(event));
            (0..700).for_each(|_| app.pass(10.0));
            app.tap(&[Key::ENTER]);
            app.ui.requests.clear();
            let mut frames = Vec::new();
            while is_in_the_rallies(&app) {
                app.pass(FRAME_MS);
                frames.push((app.scene.quads.clone(), app.ui.flags().hides_pointer));
                assert!(see(&app, None).is_none_or(|it| it.ball.is_none() && it.paddle_y != 120.0));
            }
            assert!(frames.len() > 100 && app.ui.requests.is_empty());
            frames
        });
        assert!(first == second);
    }
}

/// Plays a round with a little jitter. Returns each rally's frames, as a time and a paddle's height.
fn follow_a_waving_mouse(app: &mut TestApp, frame_ms: f64) -> Vec<Vec<(f64, f32)>> {
    let (mut rng, mut now, mut frames) = (fastrand::Rng::with_seed(1), 0.0, Vec::new());
    app.tap(&[Key::ENTER]);
    while is_in_the_rallies(app) {
        let millis = frame_ms + 0.4 * (rng.f64() - 0.5);
        now += millis;
        app.send(Event::Pointer(vec2(160.0, hand_at(now))));
        app.pass(millis);
        frames.push(see(app, None).map(|it| (now, it.paddle_y)));
    }
    let rallies = frames.split(Option::is_none).filter(|frames| !frames.is_empty());
    rallies.map(|frames| frames.iter().flatten().copied().collect()).collect()
}

#[test]
fn on_every_rung_one_paddle_is_at_the_mouse_and_the_other_is_there_the_stated_time_later() {
    let mut app = open_ladder(1);
    for lag_ms in [100.0, 50.0, 34.0, 20.0] {
        // A tick of most rungs is a whole number of frames at 60 and at 100.
        for fps in [60.0, 100.0, 144.0] {
            assert_says(&mut app, &[&format!("{lag_ms} ms more lag")]);
            let rallies = follow_a_waving_mouse(&mut app, 1000.0 / fps);
            // The hand moves by up to 0.53 units a millisecond.
            let is_late_by = |rally: usize, millis: f64| {
                rallies[rally].iter().all(|&(now, y)| (y - hand_at(now - millis)).abs() < 0.2)
            };
            let is_right = |quick: usize| is_late_by(quick, 0.0) && is_late_by(1 - quick, lag_ms);
            assert!(is_right(0) || is_right(1), "{lag_ms} ms at {fps} fps");

            // Stopping leads back to the try-out, by way of the results if there are any.
            app.tap(&[Key::ESCAPE, Key::DOWN, Key::ENTER]);
            if lag_ms == 100.0 {
                app = open_ladder(1);
            } else {
                app.tap(&[Key::ENTER]);
            }
        }
        take_rungs(&mut app, &["++++++"]);
    }
}
