use super::*;
use crate::choice::Choice;

#[test]
fn the_ball_speeds_up_after_the_4th_and_12th_hits_and_then_gently_to_a_cap() {
    let speeds = [0, 3, 4, 11, 12, 13, 34, 5000].map(ball::speed);
    assert_eq!(speeds, [150.0, 150.0, 210.0, 210.0, 280.0, 290.0, 500.0, 500.0]);
}

#[test]
fn no_input_moves_a_paddle_faster_than_the_rules_allow() {
    let after_a_tick = |y, input| {
        let mut table = first_to_11(None, None, 1);
        table.game.paddles[0].y = y;
        table.tick(TICK, [input; 2])[1].paddles[0]
    };
    for input in [Input::Key(1.0), Input::Push(1.0), Input::Push(90.0), Input::Seek(1e9)] {
        assert_eq!([after_a_tick(100.0, input), after_a_tick(216.0, input)], [105.0, 218.0]);
    }
    assert_eq!(after_a_tick(100.0, Input::Push(-0.5)), 97.5);
    assert_eq!(after_a_tick(100.0, Input::Seek(98.5)), 98.5);
}

#[test]
fn a_thousand_self_played_matches_keep_the_rules() {
    for seed in 0..1000 {
        let level = |digit: u64| Some(Level::ALL[digit as usize % 3]);
        let mut table = first_to_11(level(seed), level(seed / 3), seed);
        let step = if seed % 10 == 0 { FAST_TICK } else { TICK };
        let (mut score, mut rally, mut longest) = ([0; 2], 0, 0);
        let mut due_at = table.game.receiver().unwrap();
        let (mut last, mut since_point) = (table.game.pose(), Duration::ZERO);

        while !table.is_over() {
            let [from, to] = table.tick(step, [Input::STILL; 2]);
            if since_point < Duration::from_millis(1700) {
                // Resting on the net from the first instant: nothing is blended across a serve.
                assert!(from.ball == to.ball && from.ball.x == 160.0);
            } else {
                assert_eq!(from.ball, last.ball);
                assert!(from.ball != to.ball || !table.events.is_empty());
            }
            assert_eq!(from.paddles, last.paddles);
            assert!((0.0..=320.0).contains(&to.ball.x) && (8.0..=232.0).contains(&to.ball.y));
            for (from, to) in from.paddles.into_iter().zip(to.paddles) {
                assert!(
                    (to - from).abs() <= 250.01 * step.as_secs_f32()
                        && (22.0..=218.0).contains(&to)
                );
            }
            (last, since_point) = (to, since_point + step);
            assert!(since_point < Duration::from_secs(180), "an endless rally, seed {seed}");

            for &event in &table.events {
                match event {
                    Event::Wall | Event::Serve => {}
                    Event::Hit(side) => {
                        assert_eq!(side, due_at);
                        (due_at, rally) = (side.other(), rally + 1);
                        longest = longest.max(rally);
                    }
                    Event::Point(side) => {
                        assert_eq!((side.other(), table.game.receiver()), (due_at, Some(due_at)));
                        score[side] += 1;
                        (rally, since_point) = (0, Duration::ZERO);
                    }
                }
            }
            assert_eq!((table.game.score, table.game.longest_rally), (score, longest));
        }
        let winner = table.game.winner().unwrap();
        assert!(score[winner] == 11 && score[winner.other()] < 11);
        for _ in 0..500 {
            table.tick(step, [Input::STILL; 2]);
        }
        assert_eq!(table.game.score, score, "play went on after the end");
    }
}

#[test]
fn one_seed_gives_one_known_match() {
    let mut table = first_to_11(Some(Level::Normal), Some(Level::Hard), 7);
    let mut ticks = 0;
    while !table.is_over() {
        table.tick(TICK, [Input::STILL; 2]);
        ticks += 1;
    }
    assert_eq!((table.game.score, table.game.longest_rally, ticks), ([8, 11], 25, 21137));
}
