//! How the opponent plays. `cargo test balance -- --nocapture` prints the figures.

use super::bot::{Bot, Style};
use super::*;
use crate::choice::Choice;

const MATCHES: u64 = 200;
const PLAIN: Style = Style::Return(0.0);

/// The bot's wins in percent, and the mean length of a match in minutes.
fn series(style: Style, level: Level, step: Duration) -> (f64, f64) {
    let (mut wins, mut played) = (0, Duration::ZERO);
    for seed in 0..MATCHES {
        let mut table = first_to_11(None, Some(level), seed);
        let mut bot = Bot::new(style, step.as_secs_f32(), seed);
        while !table.is_over() {
            table.tick(step, [bot.press(table.game.pose()), Input::STILL]);
            played += step;
        }
        wins += u32::from(table.game.winner() == Some(Side::Left));
    }
    let (wins, minutes) =
        (100.0 * f64::from(wins) / MATCHES as f64, played.as_secs_f64() / 60.0 / MATCHES as f64);
    println!(
        "{style:?} against {level:?}, {step:?} ticks: wins {wins}%, {minutes:.1} minutes a match"
    );
    (wins, minutes)
}

#[test]
fn the_levels_hold_at_50_and_200_hz() {
    let bands =
        [(Level::Easy, 80.0..=100.0), (Level::Normal, 35.0..=65.0), (Level::Hard, 2.0..=20.0)];
    for (level, band) in bands {
        for step in [TICK, FAST_TICK] {
            let (wins, minutes) = series(PLAIN, level, step);
            assert!(band.contains(&wins), "{level:?}: {wins}%");
            assert!((2.0..7.0).contains(&minutes), "{level:?}: {minutes} minutes");
        }
    }
}

#[test]
fn no_fixed_trick_beats_plain_play() {
    for level in [Level::Normal, Level::Hard] {
        for trick in [Style::StandStill, Style::Sweep, Style::Return(-14.0), Style::Return(14.0)] {
            assert!(series(trick, level, TICK).0 <= 0.5, "{trick:?} against {level:?}");
        }
    }
}

#[test]
fn the_opponent_never_trembles() {
    for &level in Level::ALL {
        for (seed, step) in (0..20).zip([TICK, FAST_TICK].into_iter().cycle()) {
            let mut table = first_to_11(Some(level), Some(level), seed);
            let (mut heading, mut turns) = (0.0, 0);
            while !table.is_over() {
                let [from, to] = table.tick(step, [Input::STILL; 2]);
                let moved = to.paddles[1] - from.paddles[1];
                if moved != 0.0 && moved.signum() != heading {
                    (heading, turns) = (moved.signum(), turns + 1);
                }
                // Back to the middle, a first guess and a correction.
                assert!(turns <= 3, "{level:?}, seed {seed}");
                if table.events.iter().any(|event| matches!(event, Event::Hit(_) | Event::Point(_)))
                {
                    turns = 0;
                }
            }
        }
    }
}

#[test]
fn only_hard_aims_away_from_the_other_paddle() {
    let mean_steepness = |level, rival| {
        let returns = (0..200).map(|seed| {
            let ball = Ball {
                position: vec2(280.0, 120.0),
                towards: Side::Right,
                steepness: 0.0,
                hits: 0,
            };
            let mut opponent = Opponent::new(Side::Right, level, Rng::with_seed(seed));
            let Input::Seek(target) = opponent.decide(Some(&ball), rival, 1.0) else { panic!() };
            paddle::steepness(120.0 - target)
        });
        returns.sum::<f32>() / 200.0
    };
    assert!(mean_steepness(Level::Hard, 30.0) > 0.7);
    assert!(mean_steepness(Level::Hard, 210.0) < -0.7);
    assert_eq!(mean_steepness(Level::Normal, 30.0), mean_steepness(Level::Normal, 210.0));
}

#[test]
fn hard_does_not_feed_a_paddle_parked_in_a_corner() {
    for seed in 0..200 {
        let mut table = first_to_11(None, Some(Level::Hard), seed);
        let parked = [Input::Push(if seed % 2 == 0 { -1.0 } else { 1.0 }); 2];
        while !table.is_over() {
            table.tick(TICK, parked);
        }
        assert!(table.game.longest_rally <= 12, "seed {seed}: {}", table.game.longest_rally);
    }
}
