use super::*;
use crate::choice::Choice;
use crate::clock::from_millis;
use crate::pong::{Level, Rules};

const PORT: Timing = Timing { kind: Loop::Port, interpolate: true };

fn demo(timing: Timing) -> Driver {
    let rules = Rules { computers: [Some(Level::Easy); 2], score_to_win: 11 };
    Driver::new(Match::new(rules, 7), timing)
}

fn frame(driver: &mut Driver, millis: f64) -> Shown {
    let look = Look { effects: true, net_and_score: true };
    driver.run(from_millis(millis), &mut Controls::new(), look, &mut Scene::new())
}

#[test]
fn the_same_seed_gives_the_same_match_at_any_frame_rate() {
    let matches = [24.0, 60.0, 144.0, 500.0].map(|fps| {
        let (mut driver, mut events) = (demo(PORT), vec![]);
        while driver.game.winner().is_none() {
            frame(&mut driver, 1000.0 / fps);
            events.extend(&driver.events);
        }
        (events as Vec<Event>, driver.game.score)
    });
    assert!(matches[0].0.len() > 50 && matches.iter().all(|other| *other == matches[0]));
}

#[test]
fn the_drawn_ball_is_never_blended_across_a_serve() {
    let mut driver = demo(PORT);
    let (mut last, mut jumps) = (frame(&mut driver, 0.0).pose.ball, 0);
    while driver.game.score.iter().sum::<u32>() < 5 {
        let ball = frame(&mut driver, 2.0).pose.ball;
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
            let mut driver = demo(Timing { kind: from, ..PORT });
            (0..180).for_each(|_| _ = frame(&mut driver, 10.0));
            let start = driver.game.pose().ball.x;
            driver.set_timing(Timing { kind: to, ..PORT });
            let most_ticks = (0..60).map(|_| frame(&mut driver, 10.0).ticks).max().unwrap();
            let travelled = (driver.game.pose().ball.x - start).abs();
            assert!((travelled - 90.0).abs() <= 3.0 && most_ticks <= 2, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn the_trail_and_the_flash_move_on_between_ticks() {
    let mut driver = demo(PORT);
    while !driver.events.iter().any(|event| matches!(event, Event::Hit(_))) {
        frame(&mut driver, 5.0);
    }
    let hit = *driver.events.iter().find(|event| **event != Event::Wall).unwrap();
    let effects = &driver.effects;
    assert!(effects.glow(hit, 0.2) > effects.glow(hit, 0.4) && effects.glow(hit, 0.4) > 0.9);
    let oldest = |alpha| effects.trail(alpha).nth(5).unwrap().0.x;
    assert!(((oldest(0.2) - oldest(0.4)).abs() - 0.6).abs() < 1e-3);
}
