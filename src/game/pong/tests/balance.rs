//! How the opponent plays. `cargo test balance -- --nocapture` prints the figures.

use super::bot::{Bot, Style};
use super::*;
use strum::VariantArray;

const MANUAL: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/playing.md"));
const MATCHES: u64 = 200;
const PLAIN: Style = Style::Return(0.0);

/// Checks that one paragraph or row of the manual has these figures, in this order.
#[track_caller]
fn assert_is_in_the_manual(figures: &[String]) {
    let has_them = |text: &str| {
        let words = text.split(|it: char| it.is_whitespace() || it == '|' || it == ',');
        let mut words = words.map(|word| word.trim_end_matches('.'));
        figures.iter().all(|figure| words.any(|word| word == figure))
    };
    let rows = MANUAL.lines().filter(|line| line.starts_with('|'));
    let paragraphs = MANUAL.split("\n\n").filter(|text| !text.starts_with('|'));
    assert!(rows.chain(paragraphs).any(has_them), "{figures:?}");
}

/// How many balls of some kind were sent to the computer, and how many it missed.
#[derive(Clone, Copy, Default)]
struct Tally {
    sent: u32,
    missed: u32,
}

impl Tally {
    fn percent(self) -> f64 {
        100.0 * f64::from(self.missed) / f64::from(self.sent)
    }
}

#[derive(Default)]
struct Series {
    wins: f64,
    minutes: f64,
    /// The mean score of the bot and of the computer.
    points: [f64; 2],
    /// The fraction of the ball's time in flight that is at the serve's speed.
    slowest: f64,
    /// Returns that land within 20 units of its paddle, those that land 80 or more away, and the
    /// flattest of the first three.
    kinds: [Tally; 3],
}

fn series(style: Style, level: Level, step: Duration) -> Series {
    series_of(MATCHES, style, level, step)
}

fn series_of(matches: u64, style: Style, level: Level, step: Duration) -> Series {
    let mut series = Series::default();
    let (mut in_flight, mut at_slowest) = (0, 0);
    for seed in 0..matches {
        let mut harness = first_to_11(None, Some(level), seed);
        let mut bot = Bot::new(style, step.as_secs_f32(), seed);
        let mut kinds = [false; 3];
        while !harness.is_over() {
            harness.tick(step, [bot.press(harness.game.pose()), Input::STILL]);
            assert!(harness.game.rally() < 200, "the rally does not end");
            let (ball, is_flying) = (harness.game.ball, harness.game.phase == Phase::Rally);
            in_flight += u32::from(is_flying);
            at_slowest += u32::from(is_flying && ball.hits == 0);
            if harness.events.contains(&Event::Hit(Side::Left)) {
                let gap = (ball::landing(ball.position.y, ball.steepness, ball.hits)
                    - harness.game.paddles[1].y)
                    .abs();
                kinds = [gap <= 20.0, gap >= 80.0, ball.hits <= 3 && ball.steepness.abs() < 0.5];
            }
            let missed = harness.events.contains(&Event::Point(Side::Left));
            if missed || harness.events.contains(&Event::Hit(Side::Right)) {
                for (tally, _) in series.kinds.iter_mut().zip(kinds).filter(|(_, is)| *is) {
                    tally.sent += 1;
                    tally.missed += u32::from(missed);
                }
                kinds = [false; 3];
            }
        }
        series.wins +=
            if harness.game.winner() == Some(Side::Left) { 100.0 / matches as f64 } else { 0.0 };
        for side in Side::BOTH {
            series.points[side] += f64::from(harness.game.score[side]) / matches as f64;
        }
        series.minutes += harness.game.time.as_secs_f64() / 60.0 / matches as f64;
    }
    series.slowest = f64::from(at_slowest) / f64::from(in_flight);
    let [at, away, flat] = series.kinds.map(Tally::percent);
    println!(
        "{style:?} against {level:?}, {step:?} ticks: wins {}% in {:.1} min, {:.0}% at the slowest. \
         Misses: {at:.1}% at it, {away:.1}% away, {flat:.1}% slow and flat",
        series.wins,
        series.minutes,
        100.0 * series.slowest
    );
    series
}

#[test]
fn the_levels_hold_at_50_and_200_hz_and_are_beaten_by_placement() {
    let bands =
        [(Level::Easy, 90.0..=100.0), (Level::Normal, 35.0..=55.0), (Level::Hard, 3.0..=12.0)];
    for (level, band) in bands {
        let [slow, fast] = [TICK, FAST_TICK].map(|step| series(PLAIN, level, step));
        for series in [&slow, &fast] {
            let [at, away, flat] = series.kinds;
            assert!(band.contains(&series.wins) && series.slowest < 0.15 && flat.percent() < 2.5);
            assert!(level == Level::Easy || away.percent() >= 3.0 * at.percent());
        }
        let [at, away, flat] = slow.kinds.map(Tally::percent);
        let row = format!(
            "{level} {}% {}% {:.1} {at:.0}% {away:.0}% {flat:.1}%",
            slow.wins, fast.wins, slow.minutes
        );
        assert_is_in_the_manual(&Vec::from_iter(row.split(' ').map(String::from)));
    }
}

#[test]
fn no_fixed_trick_beats_plain_play() {
    let tricks = [
        Style::StandStill,
        Style::Sweep,
        Style::Return(-14.0),
        Style::Return(14.0),
        Style::Follow(0.1),
    ];
    let best =
        |level| tricks.map(|trick| series(trick, level, TICK).wins).into_iter().fold(0.0, f64::max);
    let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard].map(best);
    assert!(easy < 90.0 && normal < 35.0 && hard < 3.0);
    assert_is_in_the_manual(&[easy, normal, hard].map(|wins| format!("{wins}%")));
}

#[test]
fn hard_takes_points_from_a_mouse_that_only_follows_and_loses_to_one_that_aims() {
    let score = |style| {
        let [bot, computer] = series_of(30, style, Level::Hard, FAST_TICK).points;
        format!("{bot:.0}–{computer:.0}")
    };
    let styles = [Style::Follow(0.033), Style::Follow(0.018), Style::FollowAndAim(0.018)];
    assert_is_in_the_manual(&styles.map(score));
}

#[test]
fn the_opponent_never_trembles_and_never_outruns_a_key() {
    for &level in Level::VARIANTS {
        for (seed, step) in (0..20).zip([TICK, FAST_TICK].into_iter().cycle()) {
            let mut harness = first_to_11(Some(level), Some(level), seed);
            let (mut heading, mut turns) = (0.0, 0);
            // A key that goes down whenever the computer sets off or turns round.
            let mut key = first_to_11(None, None, seed);
            while !harness.is_over() {
                let [from, to] = harness.tick(step, [Input::STILL; 2]);
                let moved = to.paddles[1] - from.paddles[1];
                if moved != 0.0 && moved.signum() != heading {
                    (heading, turns) = (moved.signum(), turns + 1);
                }
                // Back towards the middle, a first guess and a correction.
                assert!(turns <= 3, "{level:?}, seed {seed}");
                if harness
                    .events
                    .iter()
                    .any(|event| matches!(event, Event::Hit(_) | Event::Point(_)))
                {
                    turns = 0;
                }

                key.game.paddles[1].y = 120.0;
                let input = if moved == 0.0 { Input::STILL } else { Input::Key(heading) };
                key.game.phase = Phase::Serve(Duration::MAX);
                let by_key = key.tick(step, [input; 2])[1].paddles[1] - 120.0;
                assert!(moved.abs() <= by_key.abs() + 1e-3, "{level:?}: {moved} against {by_key}");
            }
        }
    }
}

#[test]
fn hard_aims_away_from_the_other_paddle() {
    let mean_landing = |rival| {
        let landings = (0..200).map(|seed| {
            let ball =
                Ball { position: vec2(280.0, 60.0), towards: Side::Right, steepness: 0.0, hits: 0 };
            let mut opponent = Opponent::new(Side::Right, Level::Hard, Rng::with_seed(seed));
            let Input::Seek { y, .. } = opponent.decide(Some(&ball), [rival, 120.0], 1.0) else {
                panic!()
            };
            ball::landing(60.0, paddle::steepness(60.0 - y), 1)
        });
        landings.sum::<f32>() / 200.0
    };
    assert!(mean_landing(30.0) > 190.0 && mean_landing(210.0) < 160.0);
}

#[test]
fn hard_does_not_feed_a_paddle_parked_in_a_corner() {
    for seed in 0..200 {
        let mut harness = first_to_11(None, Some(Level::Hard), seed);
        let parked = [Input::Stick(if seed % 2 == 0 { -1.0 } else { 1.0 }); 2];
        while !harness.is_over() {
            harness.tick(TICK, parked);
        }
        assert!(harness.game.longest_rally <= 6, "seed {seed}: {}", harness.game.longest_rally);
    }
}
