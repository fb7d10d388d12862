//! The late start on machines that are made up from a seed, since nobody knows a player's timings.

use super::machine::*;
use super::*;

const FRAMES: usize = 7200;
/// Input may be this much older than the machine's longest usual work makes it.
const SLACK_MS: f64 = 2.5;

/// Whether input is fresh, and no more refreshes are repeated than the hiccups cover plus 1 in 500.
fn holds(seed: u64) -> bool {
    let mut random = Random::new(seed);
    let hertz: f64 = random.pick(&[59.94, 60.0, 60.05, 74.97, 99.9, 119.88, 143.98]);
    let machine = Machine {
        pace: Pace::LowLatency(period(random.pick(&[hertz as u32, hertz.round() as u32, 60]))),
        lateness: random.between(0.1, 1.5),
        gpu: random.between(0.1, 1.5),
        round_trip: random.between(0.02, 0.5),
        seed,
        ..Machine::new(DRIVERS[seed as usize % DRIVERS.len()], hertz)
    };
    let most_drawing = random.between(0.2, 1.5);
    let mut drawing: Vec<f64> =
        (0..FRAMES).map(|_| random.between(most_drawing / 3.0, most_drawing)).collect();
    let mut allowed_repeats = FRAMES / 500;
    for _ in 0..random.pick(&[0, 6, 15]) {
        let refreshes = random.between(1.1, 3.0);
        drawing[random.between(200.0, FRAMES as f64 - 10.0) as usize] =
            refreshes * machine.period();
        allowed_repeats += refreshes.ceil() as usize;
    }

    let frames = machine.run(FRAMES, |index, _| drawing[index]);
    let work = machine.lateness + most_drawing + machine.gpu + machine.round_trip;
    let allowed_age = machine.queued() + (work + SLACK_MS).min(machine.period());
    let (age, repeats) =
        (input_age(&frames[FRAMES / 2..]), machine.repeats(between(&frames, 1.0, f64::MAX)));
    let holds = age <= allowed_age && repeats <= allowed_repeats;
    if !holds {
        println!(
            "{machine:.2?}: age {age:.1} of {allowed_age:.1}, repeats {repeats} of {allowed_repeats}"
        );
    }
    holds
}

#[test]
fn the_late_start_holds_on_99_random_machines_in_100() {
    let held = (0..100).filter(|seed| holds(*seed)).count();
    assert!(held >= 99, "{held}");
}

/// Whether, after the monitor's rate has changed, nearly every refresh has a frame within 5 s, and
/// input is fresh within 30 s.
fn recovers(seed: u64, driver: Driver) -> [bool; 2] {
    const RATES: [f64; 7] = [59.94, 60.0, 72.0, 119.88, 120.0, 143.98, 240.0];
    let mut random = Random::new(seed);
    let (hertz, at) = (random.pick(&RATES), random.between(3000.0, 6000.0));
    let last = Change { at, hertz, monitor_hertz: hertz, is_reported: random.next() < 0.5 };
    let halved = Change { at: at - random.between(300.0, 2500.0), hertz: hertz / 2.0, ..last };
    let (first_hertz, changes) = match random.pick(&["doubles", "is halved", "changes"]) {
        "doubles" => (hertz / 2.0, vec![last]),
        "is halved" => (hertz, vec![halved, last]),
        _ => (random.pick(&[30.0, 60.0, 72.0, 120.0, 143.98]), vec![last]),
    };
    let (lateness, gpu) = (random.between(0.1, 1.5), random.between(0.1, 1.5));
    let before = Machine { lateness, gpu, seed, ..Machine::new(driver, first_hertz) };
    let after = Machine { hertz, ..before };
    let drawing = random.between(0.2, 1.5);

    let count = (6.0 * first_hertz + 33.0 * hertz) as usize;
    let frames = before.run_through(&changes, count, |_, _| random.between(drawing / 3.0, drawing));
    let [settled, late] = [5.0, 30.0].map(|delay| between(&frames, at / 1000.0 + delay, f64::MAX));
    let work = lateness + drawing + gpu + after.round_trip;
    let allowed_age = match driver {
        Driver::Compositor(notice, _) => (notice + work).max(0.4 * after.period() + 1.5) + SLACK_MS,
        _ => after.queued() + (work + SLACK_MS).min(after.period()),
    };
    let result = [after.repeats(settled) < settled.len() / 200, input_age(late) <= allowed_age];
    if result != [true; 2] {
        println!("{result:?} on {before:.2?} after {changes:.2?}");
    }
    result
}

#[test]
fn every_random_machine_follows_a_change_of_rate_and_49_in_50_get_their_late_start_back() {
    let compositors = [Tells::Nothing, Tells::Period].map(|it| Driver::Compositor(2.0, it));
    for drivers in [DRIVERS.as_slice(), &compositors] {
        let results: Vec<[bool; 2]> =
            (0..150).map(|seed| recovers(seed, drivers[seed as usize % drivers.len()])).collect();
        assert!(results.iter().all(|[has_full_rate, _]| *has_full_rate));
        assert!(results.iter().filter(|[_, is_fresh]| *is_fresh).count() >= 147);
    }
}
