//! What one frame shows of a match.

use crate::game::math::Vec2;
use crate::game::pong::{Match, Path, Pose, Side};
use crate::game::timing::Timing;
use std::time::Duration;

const TRAIL_LENGTH: usize = 6;
const TRAIL_SPACING: Duration = Duration::from_millis(10);

/// One frame's state. The picture, the log and the tests all read positions from here, so they
/// agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    pub timing: Timing,
    /// The ticks run in this frame, and the interpolation value that it is drawn with.
    pub ticks: u32,
    pub alpha: f32,
    pub pose: Pose,
    /// The score and the fields below it are from the latest real tick, never from a predicted one.
    pub score: [u32; 2],
    pub rally: u32,
    pub has_match_point: [bool; 2],
    pub winner: Option<Side>,
    /// While the ball is seen on the net, the side that it will be served to.
    pub receiver: Option<Side>,
    pub effects: Effects,
}

impl Snapshot {
    pub fn new(
        pong: &Match,
        timing: Timing,
        ticks: u32,
        alpha: f32,
        (pose, effects): (Pose, Effects),
    ) -> Self {
        let winner = pong.winner();
        let on_the_net = pose.ball == pong.pose().ball;
        let one_short = |points: u32| winner.is_none() && points + 1 == pong.rules.score_to_win;
        Self {
            timing,
            ticks,
            alpha,
            pose,
            score: pong.score,
            rally: pong.rally(),
            has_match_point: pong.score.map(one_short),
            winner,
            receiver: pong.receiver().filter(|_| on_the_net),
            effects,
        }
    }
}

/// What the trail and the flashes are drawn from. It follows the frame's time, so they are as
/// smooth as the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effects {
    /// Where the ball was a moment ago, latest first.
    pub trail: [Vec2; TRAIL_LENGTH],
    /// Seconds since each side last hit the ball, and last scored. Infinite if it has not.
    pub since_hit: [f32; 2],
    pub since_point: [f32; 2],
    /// Seconds since the match began.
    pub since_start: f32,
    /// Where the ball and the paddles were when the latest point's ball passed the loser.
    pub miss: Pose,
}

impl Effects {
    /// The effects at `time`. `pong` and `path` must have been played at least that far.
    pub fn at(time: Duration, pong: &Match, path: &Path) -> Self {
        let since = |then: Option<Duration>| {
            let age = then.and_then(|then| time.checked_sub(then));
            age.map_or(f32::INFINITY, |age| age.as_secs_f32())
        };
        let scored = |side: Side| pong.last_point.filter(|it| it.scorer == side).map(|it| it.time);
        let ghost = |index: usize| {
            let then = time.saturating_sub(TRAIL_SPACING * (index as u32 + 1));
            path.pose_at(then).ball
        };
        Self {
            trail: std::array::from_fn(ghost),
            since_hit: pong.last_hits.map(since),
            since_point: Side::BOTH.map(scored).map(since),
            since_start: time.as_secs_f32(),
            miss: pong.last_point.map(|point| point.miss).unwrap_or_default(),
        }
    }
}
