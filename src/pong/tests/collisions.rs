use super::super::geometry::{BALL_BOTTOM, BALL_TOP, REACH};
use super::*;

fn fly(mut ball: Ball, paddle: [f32; 2], seconds: f32) -> (Ball, Motion, Vec<Event>) {
    let mut motion =
        Motion::new(Pose { ball: ball.position, paddles: [paddle[0]; 2] }, [paddle[1]; 2]);
    let mut events = vec![];
    ball.fly(seconds, &mut motion, &mut events);
    (ball, motion, events)
}

fn leftwards(x: f32, y: f32, steepness: f32) -> Ball {
    Ball { position: vec2(x, y), towards: Side::Left, steepness, hits: 0 }
}

/// How deep the ball is in a paddle; negative when they are apart.
fn depth(pose: Pose, side: Side) -> f32 {
    let offset = pose.ball - vec2(side.paddle_x(), pose.paddles[side]);
    (REACH.x - offset.x.abs()).min(REACH.y - offset.y.abs())
}

#[test]
fn the_ball_never_tunnels_sticks_escapes_or_hits_twice() {
    let mut rng = Rng::with_seed(1);
    let (mut hits, mut corners) = (0, 0);
    for _ in 0..60_000 {
        let side = Side::BOTH[rng.usize(..2)];
        // Up to five times a real tick, which stands for a ball five times as fast.
        let seconds = [0.005, 0.02, 0.1][rng.usize(..3)];
        // Whole numbers make exact ties with walls and corners common.
        let mut between = |low: f32, high: f32| {
            let value = crate::math::lerp(low, high, rng.f32());
            if rng.bool() { value.round() } else { value }
        };
        let paddle_y = between(-60.0, 300.0).clamp(paddle::TOP, paddle::BOTTOM);
        let y = (paddle_y + between(-30.0, 30.0)).clamp(BALL_TOP, BALL_BOTTOM);
        let position = vec2(side.goal_x() - side.direction() * between(1.0, 40.0), y);
        let start = Ball {
            position,
            towards: side,
            steepness: between(-3.0, 3.0),
            hits: between(0.0, 40.0) as u32,
        };
        let paddle = [paddle_y, Input::Push(between(-1.0, 1.0)).apply(paddle_y, seconds)];
        if depth(Pose { ball: position, paddles: [paddle_y; 2] }, side) > 0.0 {
            continue;
        }

        let (end, motion, events) = fly(start, paddle, seconds);
        let case = format!("{start:?} {paddle:?} {seconds} {events:?}");
        let returns = events.iter().filter(|event| matches!(event, Event::Hit(_))).count();
        assert!(returns <= 1 && end.hits == start.hits + returns as u32, "{case}");
        assert_eq!(end.towards != side, returns == 1, "{case}");
        assert_eq!(motion.pose_at(1.0).ball, end.position);

        let poses: Vec<_> = (0..=200).map(|i| motion.pose_at(i as f32 / 200.0)).collect();
        let mut crossed = 0.0;
        for pair in poses.windows(2) {
            let ball = pair[1].ball;
            assert!(
                (0.0..=WIDTH).contains(&ball.x) && (BALL_TOP..=BALL_BOTTOM).contains(&ball.y),
                "{case}"
            );
            let advance = (ball.x - pair[0].ball.x) * side.direction();
            assert!(advance <= 0.0 || depth(pair[0], side) < 0.01, "inside the paddle: {case}");
            crossed += advance.abs();
        }
        if !events.contains(&Event::Point(side.other())) {
            assert!(crossed > 0.98 * ball::speed(start.hits) * seconds, "stuck: {case}");
        }
        if returns == 1 {
            assert!(poses.iter().any(|&pose| depth(pose, side) > -0.5), "hit from afar: {case}");
            hits += 1;
            corners += u32::from(events.contains(&Event::Wall));
        }
    }
    assert!(hits > 5000 && corners > 200, "{hits} hits, {corners} in corners");
}

#[test]
fn eight_segments_choose_the_return() {
    let returns = [-17.9, -14.0, -10.0, -6.0, -2.0, 2.0, 6.0, 10.0, 14.0, 17.9]
        .map(|offset| fly(leftwards(21.0, 120.0 + offset, 0.0), [120.0; 2], 0.02).0.steepness);
    assert_eq!(returns, [-3.0, -3.0, -2.0, -1.0, 0.0, 0.0, 1.0, 2.0, 3.0, 3.0]);
    assert_eq!(fly(leftwards(21.0, 138.1, 0.0), [120.0; 2], 0.02).2, []);
}

#[test]
fn a_paddle_end_that_moves_into_the_ball_returns_it_steeply() {
    let (ball, _, events) = fly(leftwards(18.0, 100.0, 0.0), [120.0, 115.0], 0.02);
    assert_eq!(
        (ball.towards, ball.steepness, events),
        (Side::Right, -3.0, vec![Event::Hit(Side::Left)])
    );
}

#[test]
fn the_drawn_ball_goes_through_the_contact_point() {
    let (_, motion, _) = fly(leftwards(21.5, 120.0, 0.0), [120.0; 2], 0.02);
    assert_eq!(
        [0.0, 0.25, 0.5, 1.0].map(|at| motion.pose_at(at).ball.x),
        [21.5, 20.75, 20.0, 21.5]
    );
}

#[test]
fn outside_the_tick_the_straight_line_is_extended() {
    let (_, motion, _) = fly(leftwards(100.0, 120.0, 0.0), [120.0; 2], 0.02);
    assert_eq!([-2.0, 50.0].map(|at| motion.pose_at(at).ball.x), [106.0, -50.0]);
}
