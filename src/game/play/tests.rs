use super::*;
use crate::game::clock::from_millis;
use crate::game::input::Event::{KeyUp, Pointer, Stick};
use crate::game::input::Key;
use crate::game::math::vec2;
use crate::game::pong::geometry::{BALL_BOTTOM, BALL_TOP, REACH};
use crate::game::pong::{Level, Pose, Rules};
use crate::game::timing::{Between, Loop, TickSettings};
use fastrand::Rng;
use strum::VariantArray;

const PORT: Timing = Timing::of(Loop::Port);

fn game(computers: [Option<Level>; 2], timing: Timing, seed: u64) -> Game {
    let mut game = Game::new(Match::new(Rules { computers, score_to_win: 11 }, seed), timing);
    frame(&mut game, 0.0);
    game
}

fn demo(timing: Timing) -> Game {
    game([Some(Level::Easy); 2], timing, 7)
}

fn solo(timing: Timing) -> Game {
    game([None, Some(Level::Easy)], timing, 7)
}

pub fn frame(game: &mut Game, millis: f64) -> Snapshot {
    game.run(FrameDelta::exactly(from_millis(millis)));
    *game.snapshot()
}

fn run_until_served(game: &mut Game) {
    while (frame(game, 10.0).pose.ball.x - 160.0).abs() < 15.0 {}
}

/// Anything at all, though mostly a try for the ball, so that there are near misses.
pub fn random_input(rng: &mut Rng, pose: Pose) -> input::Event {
    let key = rng.choice([Key::W, Key::S, Key::UP, Key::DOWN]).unwrap();
    match rng.u8(..8) {
        0 => input::Event::key(key),
        1..5 => KeyUp(key),
        5 => Stick(rng.usize(..2), vec2(0.0, rng.f32() * 2.0 - 1.0)),
        _ => Pointer(vec2(rng.f32() * 320.0, pose.ball.y + rng.f32() * 60.0 - 30.0)),
    }
}

#[test]
fn the_same_seed_gives_the_same_match_at_any_frame_rate() {
    let matches = [24.0, 60.0, 144.0, 500.0].map(|fps| {
        let (mut game, mut events) = (demo(PORT), vec![]);
        while game.pong().winner().is_none() {
            frame(&mut game, 1000.0 / fps);
            events.extend(game.events());
        }
        (events as Vec<Event>, game.pong().score)
    });
    assert!(matches[0].0.len() > 50 && matches.iter().all(|other| *other == matches[0]));
}

#[test]
fn the_same_inputs_give_the_same_match_however_it_is_drawn() {
    let mut games: Vec<_> = Between::VARIANTS.iter().map(|&it| solo(PORT.with(it))).collect();
    let mut rng = Rng::with_seed(1);
    while games[0].pong().winner().is_none() {
        let (event, millis) = (random_input(&mut rng, games[0].pong().pose()), rng.f64() * 40.0);
        for game in &mut games {
            game.handle(event, true);
            frame(game, millis);
        }
        let state = |game: &Game| (game.pong().pose(), game.pong().score, game.events().to_vec());
        assert!(games.iter().all(|game| state(game) == state(&games[0])));
    }
}

#[test]
fn nothing_that_is_predicted_is_ever_taken_back() {
    let (mut hits, mut checked) = (0, 0);
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let right = [None, Some(Level::Normal)][seed as usize % 2];
        let mut game = game([None, right], PORT, seed);
        let longest_frame = [4.0, 17.0, 60.0][seed as usize % 3];
        // Frames that were drawn from a tick that has not really run yet.
        let mut promised: Vec<(Duration, Snapshot)> = vec![];
        while game.pong().winner().is_none() && game.pong().time.as_secs() < 60 {
            for _ in 0..rng.u8(..3) {
                game.handle(random_input(&mut rng, game.snapshot().pose), true);
            }
            let shown = frame(&mut game, rng.f64() * longest_frame);
            let Pose { ball, paddles } = shown.pose;
            assert!((BALL_TOP..=BALL_BOTTOM).contains(&ball.y));
            for side in Side::BOTH {
                let gap = ball - vec2(side.paddle_x(), paddles[side]);
                assert!(gap.x.abs() > REACH.x - 0.01 || gap.y.abs() > REACH.y - 0.01, "{shown:?}");
            }

            let pong = game.pong();
            for (time, then) in promised.extract_if(.., |(time, _)| *time < pong.time) {
                let real = game.host.path.pose_at(time);
                let moved = real.ball - then.pose.ball;
                let strays = [
                    moved.x,
                    moved.y,
                    real.paddles[0] - then.pose.paddles[0],
                    real.paddles[1] - then.pose.paddles[1],
                ];
                assert!(strays.iter().all(|it| it.abs() < 0.01), "{real:?} was shown as {then:?}");
                for side in Side::BOTH.into_iter().filter(|&it| then.effects.since_hit[it] < 0.02) {
                    assert!(pong.last_hits[side].is_some_and(|hit| time - hit < from_millis(20.1)));
                    hits += 1;
                }
                checked += 1;
            }
            promised.push((pong.time + game.overstep(), shown));
        }
    }
    assert!(hits > 200 && checked > 100_000, "{hits} hits in {checked} frames");
}

#[test]
fn each_sound_and_point_comes_once_and_within_a_tick_of_its_picture() {
    let (mut game, mut points) = (demo(PORT), 0);
    while game.pong().winner().is_none() {
        let effects = frame(&mut game, 1.0).effects;
        for &event in game.events() {
            let age = match event {
                Event::Hit(side) => effects.since_hit[side],
                Event::Point(side) => effects.since_point[side],
                _ => continue,
            };
            points += u32::from(matches!(event, Event::Point(_)));
            assert!(age <= 0.02001, "{event:?} came {age} s late");
        }
        assert_eq!(game.snapshot().score.iter().sum::<u32>(), points);
    }
}

#[test]
fn a_key_shows_in_the_frame_that_reads_it_wherever_that_falls_in_a_tick() {
    for phase in 0..40 {
        let mut game = solo(PORT);
        frame(&mut game, 50.0 + 0.5 * f64::from(phase));
        game.handle(input::Event::key(Key::S), true);
        assert!(frame(&mut game, 1000.0 / 165.0).pose.paddles[0] >= 120.0 + 1.0 / 3.0);
    }
}

#[test]
fn a_paddle_moves_for_as_long_as_its_stick_leans_under_every_loop() {
    for kind in [Loop::Port, Loop::Article, Loop::Accumulator] {
        for millis in [3.0, 27.0, 50.0] {
            let mut game = solo(Timing::of(kind));
            frame(&mut game, 33.0);
            game.handle(Stick(0, vec2(0.0, 1.0)), true);
            frame(&mut game, millis);
            game.handle(Stick(0, vec2(0.0, 0.0)), true);
            frame(&mut game, 80.0);
            let moved = f64::from(game.pong().pose().paddles[0] - 120.0);
            assert!((moved - 0.25 * millis).abs() < 1e-3, "{kind:?}: {moved} in {millis} ms");
        }
    }
}

#[test]
fn each_tap_within_one_frame_acts_exactly_once_and_a_tap_in_a_pause_never() {
    let after = |keys: &[Key], playing| {
        let mut game = solo(PORT);
        for &key in keys {
            game.handle(input::Event::key(key), playing);
            game.handle(KeyUp(key), playing);
        }
        frame(&mut game, 90.0).pose.paddles[0] - 120.0
    };
    let one = after(&[Key::S], true);
    assert!(one > 0.5 && (after(&[Key::S, Key::W, Key::DOWN], true) - one).abs() < 1e-3);
    assert_eq!(after(&[Key::S], false), 0.0);
}

#[test]
fn the_drawn_ball_is_never_blended_across_a_serve() {
    for between in [Between::Blend, Between::Predict] {
        let mut game = demo(PORT.with(between));
        let (mut last, mut jumps) = (frame(&mut game, 0.0).pose.ball, 0);
        while jumps < 4 {
            let ball = frame(&mut game, 2.0).pose.ball;
            if (ball.x - last.x).abs() > 2.0 {
                assert!(ball.x == 160.0 && (last.x - 160.0).abs() > 158.0, "{last:?} to {ball:?}");
                jumps += 1;
            }
            last = ball;
        }
    }
}

#[test]
fn each_way_of_drawing_shows_its_own_instant() {
    let seen = |timing: Timing| {
        let mut game = demo(timing);
        run_until_served(&mut game);
        while frame(&mut game, 1.0).ticks == 0 {}
        frame(&mut game, 3.0);
        let shown = frame(&mut game, 2.0).pose.ball.x;
        ((shown - 160.0).abs() - (game.pong().pose().ball.x - 160.0).abs()) / 0.15
    };
    // Milliseconds from the latest tick, when a quarter of the next has passed.
    for (timing, millis) in [
        (PORT, 5.0),
        (PORT.with(Between::Extrapolate), 5.0),
        (PORT.with(Between::Hold), 0.0),
        (PORT.with(Between::Blend), -15.0),
        (Timing::of(Loop::Article), -56.0),
    ] {
        assert!((seen(timing) - millis).abs() < 0.01, "{timing:?}: {}", seen(timing));
    }
}

#[test]
fn the_picture_carries_on_at_its_speed_across_a_change_of_loop() {
    for (from, to) in [
        (Loop::Port, Loop::Accumulator),
        (Loop::Accumulator, Loop::Port),
        (Loop::Article, Loop::Port),
    ] {
        let timing = |kind| Timing::of(kind).with(Between::Predict);
        let (mut changed, mut unchanged) = (demo(timing(from)), demo(timing(to)));
        // The article's loop runs its first tick 19 ms before the accumulator would.
        let head_start = |kind| if kind == Loop::Accumulator { 19.0 } else { 0.0 };
        frame(&mut changed, head_start(from));
        frame(&mut unchanged, head_start(to));
        for index in 0..170 {
            if index == 130 {
                changed.set_timing(timing(to));
            }
            let [one, other] = [&mut changed, &mut unchanged].map(|it| frame(it, 10.0).pose.ball.x);
            assert!(index < 130 || (one - other).abs() < 0.01, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn the_trail_and_the_flash_move_on_between_ticks() {
    let mut game = demo(PORT);
    while !game.events().iter().any(|event| matches!(event, Event::Hit(_))) {
        frame(&mut game, 5.0);
    }
    let (first, second) = (frame(&mut game, 1.0), frame(&mut game, 4.0));
    let since_hit = |it: Snapshot| it.effects.since_hit[0].min(it.effects.since_hit[1]);
    let oldest = |it: Snapshot| it.effects.trail[5].x;
    assert_eq!(second.ticks, 0);
    assert!((since_hit(second) - since_hit(first) - 0.004).abs() < 1e-5);
    assert!(((oldest(first) - oldest(second)).abs() - 0.6).abs() < 1e-3);
}

#[test]
fn only_the_article_reads_the_raw_clock() {
    let delta = FrameDelta { raw: from_millis(90.0), smoothed: from_millis(10.0) };
    for (kind, ticks) in [(Loop::Port, 1), (Loop::Article, 5), (Loop::Accumulator, 2)] {
        let mut game = demo(Timing::of(kind));
        game.run(delta);
        assert_eq!(game.snapshot().ticks, ticks);
    }
}

#[test]
fn pong_keeps_its_real_speed_and_its_walls_at_any_tick_rate() {
    for tick_rate in [1, 20, 29, 100, 1000] {
        let timing = Timing { tick_settings: TickSettings { tick_rate, max_ticks: 20 }, ..PORT };
        let mut game = game([None; 2], timing, 3);
        let mut last = frame(&mut game, 0.0).pose.ball;
        let mut flown = 0;
        for _ in 0..3000 {
            let ball = frame(&mut game, 10.0).pose.ball;
            let velocity = (ball.x - last.x).abs() * 100.0;
            flown += u32::from((velocity - 150.0).abs() < 0.1);
            assert!((BALL_TOP..=BALL_BOTTOM).contains(&ball.y));
            last = ball;
        }
        assert!(
            flown > 500 && game.history.stats().motion_error().unwrap() < 0.05,
            "{tick_rate} Hz: {flown}"
        );
    }
}

#[test]
fn a_ball_is_returned_even_within_a_tick_of_a_second() {
    let timing = Timing { tick_settings: TickSettings { tick_rate: 1, max_ticks: 5 }, ..PORT };
    let mut game = game([None; 2], timing, 3);
    while game.pong().longest_rally == 0 {
        let shown = frame(&mut game, 10.0);
        for pad in 0..2 {
            let gap = shown.pose.ball.y - shown.pose.paddles[pad];
            game.handle(Stick(pad, vec2(0.0, (gap / 5.0).clamp(-1.0, 1.0))), true);
        }
        assert_eq!(shown.score, [0, 0]);
    }
}

#[test]
fn the_naive_game_runs_at_the_speed_of_its_frames() {
    for (fps, seconds) in [(30, 0.6), (2000, 40.0)] {
        let mut game = demo(Timing::of(Loop::Naive));
        (1..fps).for_each(|_| _ = frame(&mut game, 1000.0 / f64::from(fps)));
        assert_eq!(game.pong().time.as_secs_f64(), seconds);
    }
}

#[test]
fn only_the_straight_line_guess_puts_the_ball_in_a_paddle() {
    for &between in Between::VARIANTS {
        let mut game = demo(PORT.with(between));
        let is_inside = |pose: Pose| {
            pose.ball.x < 19.5 && pose.ball.x > 13.0 && (pose.ball.y - pose.paddles[0]).abs() < 16.0
        };
        let went_in = (0..20_000).any(|_| is_inside(frame(&mut game, 3.0).pose));
        assert_eq!(went_in, between == Between::Extrapolate, "{between:?}");
    }
}

#[test]
fn a_flick_of_the_mouse_arrives_in_the_next_frame_only_against_the_computer() {
    for (right, side, reached) in [(Some(Level::Easy), 0, 218.0), (None, 1, 121.75)] {
        let mut game = game([None, right], PORT, 1);
        [20.0, 240.0].into_iter().for_each(|y| game.handle(Pointer(vec2(0.0, y)), true));
        assert!((frame(&mut game, 7.0).pose.paddles[side] - reached).abs() < 1e-3);
    }
}

#[test]
fn the_straight_line_guess_goes_on_at_the_balls_own_velocity_after_a_bounce() {
    let mut game = demo(PORT.with(Between::Extrapolate));
    while !game.events().iter().any(|event| matches!(event, Event::Hit(_))) {
        frame(&mut game, 1.0);
    }
    let shown = frame(&mut game, 10.0).pose.ball.x;
    assert!(((shown - game.pong().pose().ball.x).abs() - 1.95).abs() < 1e-3);
}
