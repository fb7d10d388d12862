use super::*;
use crate::choice::Choice;
use crate::clock::from_millis;
use crate::loops::Loop;
use crate::pong::{Level, Rules};

const PORT: Timing = Timing { kind: Loop::Port, interpolate: true };

fn demo(timing: Timing) -> Game {
    let rules = Rules { computers: [Some(Level::Easy); 2], score_to_win: 11 };
    Game::new(Match::new(rules, 7), timing)
}

fn frame(game: &mut Game, millis: f64) -> Snapshot {
    game.run(from_millis(millis));
    *game.snapshot()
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
fn the_drawn_ball_is_never_blended_across_a_serve() {
    let mut game = demo(PORT);
    let (mut last, mut jumps) = (frame(&mut game, 0.0).pose.ball, 0);
    while game.pong().score.iter().sum::<u32>() < 5 {
        let ball = frame(&mut game, 2.0).pose.ball;
        if (ball.x - last.x).abs() > 1.01 {
            assert!(ball.x == 160.0 && (last.x - 160.0).abs() > 158.0, "{last:?} to {ball:?}");
            jumps += 1;
        }
        last = ball;
    }
    assert_eq!(jumps, 4);
}

#[test]
fn the_match_keeps_its_speed_across_a_change_of_loop() {
    for &from in Loop::ALL {
        for &to in Loop::ALL {
            let mut game = demo(Timing { kind: from, ..PORT });
            (0..180).for_each(|_| _ = frame(&mut game, 10.0));
            let start = game.pong().pose().ball.x;
            game.set_timing(Timing { kind: to, ..PORT });
            let most_ticks = (0..60).map(|_| frame(&mut game, 10.0).ticks).max().unwrap();
            let travelled = (game.pong().pose().ball.x - start).abs();
            assert!((travelled - 90.0).abs() <= 3.0 && most_ticks <= 2, "{from:?} to {to:?}");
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
    let since_hit = |it: Snapshot| it.since_hit[0].min(it.since_hit[1]);
    let oldest = |it: Snapshot| it.trail[5].unwrap().x;
    assert_eq!(second.ticks, 0);
    assert!((since_hit(second) - since_hit(first) - 0.004).abs() < 1e-5);
    assert!(((oldest(first) - oldest(second)).abs() - 0.6).abs() < 1e-3);
}

#[test]
fn a_new_loop_is_never_drawn_from_the_old_loops_tick() {
    let mut game = demo(PORT);
    (0..200).for_each(|_| _ = frame(&mut game, 10.0));
    game.set_timing(Timing { kind: Loop::Accumulator, ..PORT });
    assert_eq!(frame(&mut game, 1.0).pose, game.pong().pose());
}
