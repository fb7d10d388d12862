use super::*;

struct FakeHost {
    now: Duration,
    ticks: u32,
    draws: Vec<f32>,
}

impl Host for FakeHost {
    fn elapsed(&mut self) -> Duration {
        self.now
    }

    fn update(&mut self) {
        assert!(self.draws.is_empty(), "a tick came after the draw");
        self.ticks += 1;
    }

    fn draw(&mut self, interpolation: f32) {
        self.draws.push(interpolation);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Loop {
    Port,
    Article,
    Accumulator,
    Naive,
}

/// Calls a loop once at `millis`, and returns its ticks and its interpolation value.
fn frame(millis: f64, game_loop: impl FnOnce(&mut FakeHost)) -> (u32, f32) {
    let now = Duration::from_nanos((millis * 1e6).round() as u64);
    let mut host = FakeHost { now, ticks: 0, draws: vec![] };
    game_loop(&mut host);
    assert_eq!(host.draws.len(), 1);
    (host.ticks, host.draws[0])
}

fn frames(kind: Loop, times: &[f64]) -> Vec<(u32, f32)> {
    let (mut next_tick, mut state) = (0, accumulator::State::default());
    let mut game_loop = |host: &mut FakeHost| match kind {
        Loop::Port => port::game_loop(&mut next_tick, host),
        Loop::Article => article::game_loop(&mut next_tick, host),
        Loop::Accumulator => accumulator::game_loop(&mut state, host),
        Loop::Naive => naive::game_loop(host),
    };
    times.iter().map(|&time| frame(time, &mut game_loop)).collect()
}

#[test]
fn the_gate_is_strict_and_opens_at_interpolation_zero() {
    assert_eq!(
        frames(Loop::Port, &[0.0, 0.5, 1.0, 11.0, 20.0, 20.5, 21.0]),
        [(0, 0.95), (0, 0.975), (1, 0.0), (0, 0.5), (0, 0.95), (0, 0.975), (1, 0.0)]
    );
}

#[test]
fn a_frame_runs_at_most_five_ticks_and_the_next_runs_the_rest() {
    assert_eq!(frames(Loop::Port, &[150.0, 151.0]), [(5, 1.0), (3, 0.5)]);
}

#[test]
fn every_loop_with_a_clock_keeps_its_tick_rate_from_30_to_2000_fps() {
    for kind in [Loop::Port, Loop::Article, Loop::Accumulator] {
        for fps in [30, 50, 60, 75, 144, 240, 1000, 2000] {
            let times: Vec<_> =
                (0..=10 * fps).map(|i| f64::from(i) * 1000.0 / f64::from(fps)).collect();
            let ticks: u32 = frames(kind, &times).iter().map(|frame| frame.0).sum();
            assert_eq!(
                ticks,
                if kind == Loop::Accumulator { 2000 } else { 500 },
                "{kind:?} at {fps}"
            );
        }
    }
}

#[test]
fn the_port_drops_only_a_backlog_above_250_ms() {
    let ticks = |times| frames(Loop::Port, times).iter().map(|frame| frame.0).collect::<Vec<_>>();
    assert_eq!(ticks(&[250.0; 4]), [5, 5, 3, 0]);
    assert_eq!(ticks(&[251.0; 4]), [5, 0, 0, 0]);
    assert_eq!(ticks(&[10_000.0, 10_017.0, 10_033.0]), [5, 1, 1]);
}

#[test]
fn the_port_is_as_exact_after_60_days_as_at_the_start() {
    let days = 60.0 * 86_400_000.0;
    let (mut old, mut young) = (days as i64, 0);
    for i in 0..1000 {
        let time = f64::from(i) * 6.9444;
        let old = frame(days + time, |host| port::game_loop(&mut old, host));
        let young = frame(time, |host| port::game_loop(&mut young, host));
        assert_eq!(old.0, young.0);
        assert!((old.1 - young.1).abs() < 1e-5);
    }
}

#[test]
fn the_article_divides_whole_milliseconds_by_five_and_never_clamps() {
    assert_eq!(
        frames(Loop::Article, &[1.0, 20.9, 1020.0, 1020.0]),
        [(1, -2.8), (0, 1.0), (5, 181.0), (5, 161.0)]
    );
}

#[test]
fn the_accumulator_starts_at_its_first_call_and_clamps_a_frame_to_250_ms() {
    assert_eq!(
        frames(Loop::Accumulator, &[100.0, 102.5, 105.0, 10_000.0, 10_012.5]),
        [(0, 0.0), (0, 0.5), (1, 0.0), (50, 0.0), (2, 0.5)]
    );
}

#[test]
fn the_naive_loop_runs_one_tick_a_frame_whatever_the_time() {
    assert_eq!(frames(Loop::Naive, &[0.0, 0.5, 9000.0]), [(1, 1.0); 3]);
}

#[test]
fn the_accumulator_loses_no_tick_to_rounding() {
    let times: Vec<_> = (0..1000).map(|i| f64::from(i) * 5.0).collect();
    assert!(frames(Loop::Accumulator, &times)[1..].iter().all(|frame| *frame == (1, 0.0)));
}

#[test]
fn the_accumulator_at_60_hz_runs_exactly_a_days_ticks_in_a_day() {
    let mut state = accumulator::State::with_step(Duration::from_secs(1) / 60);
    let ticks: u32 = (0..=864_000)
        .map(|i| frame(f64::from(i) * 100.0, |host| accumulator::game_loop(&mut state, host)).0)
        .sum();
    assert_eq!(ticks, 60 * 86_400);
}

#[test]
fn the_accumulators_step_may_be_longer_than_its_longest_frame() {
    let mut state = accumulator::State::with_step(Duration::from_secs(1));
    let frames = [0.0, 250.0, 500.0, 750.0, 1000.0]
        .map(|time| frame(time, |host| accumulator::game_loop(&mut state, host)));
    assert_eq!(frames, [(0, 0.0), (0, 0.25), (0, 0.5), (0, 0.75), (1, 0.0)]);
}

#[test]
#[should_panic(expected = "longer than zero")]
fn the_accumulator_refuses_a_step_that_would_tick_for_ever() {
    accumulator::State::with_step(Duration::ZERO);
}

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[test]
fn the_accumulator_keeps_what_is_left_of_a_step_to_the_nanosecond() {
    let mut state = accumulator::State::with_step(millis(20));
    let ticks = state.advance(millis(47) + Duration::from_nanos(1));
    assert_eq!((ticks, state.leftover()), (2, millis(7) + Duration::from_nanos(1)));
}

#[test]
fn a_new_step_keeps_the_value_and_causes_no_burst() {
    for step in [millis(4), millis(4000)] {
        let mut clock =
            accumulator::State::with_step(millis(200)).with_max_frame(step.max(millis(150)));
        clock.advance(millis(150));
        clock.set_step(step);
        assert_eq!((clock.step(), clock.interpolation()), (step, 0.75));
        assert_eq!((clock.advance(step / 2), clock.interpolation()), (1, 0.25));
    }
}

#[test]
#[should_panic(expected = "longer than zero")]
fn a_step_cannot_be_changed_to_zero() {
    accumulator::State::default().set_step(Duration::ZERO);
}

#[test]
fn a_frame_of_any_length_is_counted_without_overflow() {
    let mut clock = accumulator::State::default().with_max_frame(Duration::MAX);
    assert_eq!([millis(1), Duration::MAX].map(|time| clock.advance(time)), [0, u32::MAX]);
    assert!((0.0..=1.0).contains(&clock.interpolation()));
}

#[test]
fn every_loop_takes_a_host_behind_dyn() {
    let loops: [fn(&mut dyn Host); 4] = [
        |host| port::game_loop(&mut 0, host),
        |host| article::game_loop(&mut 0, host),
        |host| accumulator::game_loop(&mut accumulator::State::default(), host),
        |host| naive::game_loop(host),
    ];
    assert_eq!(loops.map(|game_loop| frame(41.0, |host| game_loop(host)).0), [3, 3, 0, 1]);
}
