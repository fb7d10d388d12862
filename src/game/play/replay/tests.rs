use super::*;
use crate::game::clock::from_millis;
use crate::game::play::Game;
use crate::game::play::tests::{frame, random_input};
use crate::game::pong::{Input, Level, Rules, TimedInput};
use fastrand::Rng;
use strum::VariantArray;

fn keeping_rallies(right: Option<Level>, timing: Timing, seed: u64) -> Game {
    let rules = Rules { computers: [None, right], score_to_win: 11 };
    let mut game = Game::new(Match::new(rules, seed), timing);
    game.keep_rallies();
    game
}

#[test]
fn a_replay_is_the_same_rally_on_any_loop_at_any_tick_rate_by_any_input() {
    let mut hits = 0;
    for seed in 0..48 {
        let mut rng = Rng::with_seed(seed);
        let tick_rate = [1, 20, 29, 50, 333, 1000][seed as usize / 4 % 6];
        let kind = Loop::VARIANTS[seed as usize % 4];
        let timing =
            Timing { tick_settings: TickSettings { tick_rate, max_ticks: 20 }, ..Timing::of(kind) };
        let mut game =
            keeping_rallies([None, Some(Level::Normal)][seed as usize / 24], timing, seed);
        let mut played: Vec<Match> = vec![];
        while game.pong().score.iter().sum::<u32>() < 4 {
            for _ in 0..rng.u8(..3) {
                game.handle(random_input(&mut rng, game.snapshot().pose), rng.u8(..50) > 0);
            }
            if rng.u16(..1000) == 0 {
                game.set_timing(Timing { kind: *rng.choice(Loop::VARIANTS).unwrap(), ..timing });
            }
            let before = game.pong().last_point;
            frame(&mut game, rng.f64() * 20.0);
            played.push(game.pong().clone());
            if game.pong().last_point == before {
                continue;
            }
            let replay = game.replay(WhichRally::Last).unwrap();
            assert_eq!(Some(replay.point()), game.pong().last_point, "seed {seed}");
            assert!(replay.ticks[0].receiver().is_some());
            for real in
                played.drain(..).filter(|it| (replay.start()..replay.end()).contains(&it.time))
            {
                let again = &replay.ticks[replay.ticks.partition_point(|it| it.time < real.time)];
                assert_eq!((again.time, again.pose()), (real.time, real.pose()), "seed {seed}");
            }
            hits += replay.ticks[replay.ticks.len() - 2].rally();
        }
    }
    assert!(hits > 200, "{hits}");
}

#[test]
fn a_replay_draws_the_very_frames_that_a_match_on_that_loop_drew() {
    for name in ["article", "port", "port:hold", "port:blend", "port:extrapolate", "accumulator"] {
        let timing: Timing = name.parse().unwrap();
        let mut game = keeping_rallies(Some(Level::Easy), timing, 3);
        let mut shown = vec![];
        while game.pong().last_point.is_none() {
            let ball = frame(&mut game, 6.9).pose.ball;
            shown.push((game.pong().time + game.overstep(), ball));
        }
        let replay = game.replay(WhichRally::Last).unwrap();
        for (time, ball) in shown.into_iter().filter(|(time, _)| *time < replay.end()) {
            let gap = replay.frame(time, timing).snapshot.pose.ball - ball;
            assert!(gap.x.hypot(gap.y) < 0.01, "{name} at {time:?}: {gap:?}");
        }
    }
}

#[test]
fn of_a_rally_of_over_two_minutes_the_end_is_kept() {
    let mut pong = Match::new(Rules { computers: [None; 2], score_to_win: 11 }, 1);
    let (mut history, mut path) = (RallyHistory::new(&pong), Path::new(pong.time, pong.pose()));
    while pong.last_point.is_none() {
        // Both paddles stay on the ball for 150 s, and then leave it.
        let aside = if pong.time.as_secs() < 150 { 0.0 } else { 120.0 };
        let input = Input::Mouse { y: (pong.pose().ball.y + aside) % 240.0, speed: 9999.0 };
        let inputs = [TimedInput { from: pong.time, input }];
        path.forget_before(pong.time);
        pong.tick(from_millis(2.0), [&inputs; 2], &mut path, &mut vec![]);
        history.add_tick(&pong, &path);
    }
    let replay = history.replay(WhichRally::Last).unwrap();
    assert!(replay.end().as_secs() >= 150 && Some(replay.point()) == pong.last_point);
    assert_eq!(pong.time - replay.start(), Duration::from_secs(120));
    assert_eq!(replay.path.pose_at(replay.start()), replay.ticks[0].pose());
}

#[test]
fn it_opens_two_seconds_before_the_miss_and_slows_for_the_last_moment() {
    let mut game = keeping_rallies(Some(Level::Easy), Timing::of(Loop::Port), 2);
    while game.pong().last_point.is_none() {
        frame(&mut game, 10.0);
    }
    let mut playback = Playback::new(game.replay(WhichRally::Last).unwrap(), from_millis(10.0));
    let end = playback.replay.end();
    let mut times_left = vec![];
    while !playback.has_ended() {
        times_left.push((end - playback.frame_time()).as_millis());
        playback.advance(from_millis(10.0));
    }
    let score_at = |time| playback.replay.frame(time, Timing::of(Loop::Port)).snapshot.score;
    assert_eq!([end - from_millis(1.0), end].map(score_at), [[0, 0], game.pong().score]);
    assert_eq!((times_left.len(), &times_left[..2]), (160 + 200, &[2000, 1990][..]));
    assert_eq!(times_left[159..167], [410, 400, 390, 390, 390, 390, 390, 380]);

    for (frames, time_left) in [(-1, 10), (-2, 30), (1, 20), (5, 0)] {
        playback.step(frames);
        assert_eq!((end - playback.frame_time()).as_millis(), time_left);
    }
}

#[test]
fn the_ticks_to_outline_are_the_two_that_the_ball_is_drawn_between() {
    let mut game = keeping_rallies(Some(Level::Easy), Timing::of(Loop::Port), 2);
    while game.pong().last_point.is_none() {
        frame(&mut game, 10.0);
    }
    let replay = game.replay(WhichRally::Last).unwrap();
    // A quarter of the way through a tick, soon after the serve.
    let (time, ball_after) = (from_millis(1205.0), |tick: usize| replay.ticks[tick].pose().ball);
    for (name, first) in [("port:predict", 60), ("port:blend", 59), ("accumulator:predict", 60)] {
        let ReplayFrame { snapshot, true_balls } = replay.frame(time, name.parse().unwrap());
        assert_eq!(true_balls, [ball_after(first), ball_after(first + 1)], "{name}");
        let [from, to] = true_balls.map(|ball| ball.x);
        assert!(((snapshot.pose.ball.x - from) / (to - from) - 0.25).abs() < 0.01, "{name}");
    }
    for name in ["port:hold", "port:extrapolate", "article"] {
        let true_balls = replay.frame(time, name.parse().unwrap()).true_balls;
        assert_eq!(true_balls, [ball_after(59), ball_after(60)], "{name}");
    }
}

#[test]
fn the_first_longest_rally_is_kept_through_later_points_and_shows_no_earlier_points_ghost() {
    let matches: Vec<Vec<u32>> = (0..8).map(returns_in_each_rally).collect();
    let longest = |rallies: &[u32]| *rallies.iter().max().unwrap();
    assert!(matches.iter().any(|it| it[it.len() - 1] < longest(it)));
    let has_a_tie = |it: &Vec<u32>| (1..it.len()).any(|at| it[at] == longest(&it[..at]));
    assert!(matches.iter().any(has_a_tie));
}

/// Plays a match, and checks both replays after each point.
fn returns_in_each_rally(seed: u64) -> Vec<u32> {
    let rules = Rules { computers: [Some(Level::Easy); 2], score_to_win: 11 };
    let mut game = Game::new(Match::new(rules, seed), Timing::of(Loop::Port));
    game.keep_rallies();
    assert!(game.replay(WhichRally::Longest).is_none());
    let mut points: Vec<Point> = vec![];
    while game.pong().winner().is_none() {
        frame(&mut game, 20.0);
        let Some(point) = game.pong().last_point.filter(|it| points.last() != Some(it)) else {
            continue;
        };
        points.push(point);
        let first_longest = points.iter().find(|it| it.returns == game.pong().longest_rally);
        let [last, longest] =
            [WhichRally::Last, WhichRally::Longest].map(|which| game.replay(which).unwrap());
        assert_eq!((last.point(), Some(&longest.point())), (point, first_longest));

        let start = last.frame(last.start(), Timing::of(Loop::Port)).snapshot;
        assert!(start.receiver.is_some() && start.effects.since_point == [f32::INFINITY; 2]);
    }
    points.iter().map(|point| point.returns).collect()
}
