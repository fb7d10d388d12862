//! What one frame shows of a match.

use crate::loops::Timing;
use crate::math::Vec2;
use crate::pong::{Match, Path, Pose, Side};
use std::time::Duration;

const GHOSTS: usize = 6;
const GHOST_SPACING: Duration = Duration::from_millis(10);

/// The picture, the log, the overlay and the tests all read this, and work out no position of
/// their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    pub timing: Timing,
    /// The ticks run in this frame, and the interpolation value that it is drawn with.
    pub ticks: u32,
    pub alpha: f32,
    pub pose: Pose,
    /// As of the latest tick that has really run.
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

/// The trail and the flashes. They are functions of the picture's time, as smooth as the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effects {
    /// Where the ball was a moment ago, latest first.
    pub trail: [Vec2; GHOSTS],
    /// Seconds since each side last hit the ball, and last scored. Infinite if it has not.
    pub since_hit: [f32; 2],
    pub since_point: [f32; 2],
    /// Seconds since the match began.
    pub since_start: f32,
    /// How things stood as the latest point was lost.
    pub miss: Pose,
}

impl Effects {
    /// `pong` and its `path` have been played at least as far as `time`.
    pub fn at(time: Duration, pong: &Match, path: &Path) -> Self {
        let since = |then: Option<Duration>| {
            let age = then.and_then(|then| time.checked_sub(then));
            age.map_or(f32::INFINITY, |age| age.as_secs_f32())
        };
        let scored = |side: Side| pong.last_point.filter(|it| it.scorer == side).map(|it| it.time);
        let ghost = |index: usize| {
            let then = time.saturating_sub(GHOST_SPACING * (index as u32 + 1));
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
