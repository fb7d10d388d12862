//! The ball's flight through one tick, swept from contact to contact.

use super::geometry::{BALL_BOTTOM, BALL_TOP, REACH, Side};
use super::motion::Motion;
use super::{Event, paddle};
use crate::math::{Vec2, WIDTH, vec2};

/// Height gained per unit of width, for each step of steepness: the steepest return is 42°.
pub const SLOPE: f32 = 0.3;
/// Crosses the court in 0.6 s, which is less than a paddle needs from wall to wall.
pub const TOP_SPEED: f32 = 500.0;

/// Units a second across the court, after `hits` returns.
pub fn speed(hits: u32) -> f32 {
    match hits {
        0..4 => 150.0,
        4..12 => 210.0,
        12.. => (280.0 + 10.0 * (hits - 12) as f32).min(TOP_SPEED),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub position: Vec2,
    pub towards: Side,
    /// From -3 (steeply up) to 3 (steeply down).
    pub steepness: f32,
    /// Returns since the serve.
    pub hits: u32,
}

impl Ball {
    pub fn velocity(&self) -> Vec2 {
        vec2(self.towards.direction(), self.steepness * SLOPE) * speed(self.hits)
    }

    /// Flies for `seconds` between the paddles of `motion`, and adds its path to it.
    pub fn fly(&mut self, seconds: f32, motion: &mut Motion, events: &mut Vec<Event>) {
        let mut done: f32 = 0.0;
        loop {
            let travel = self.velocity() * seconds;
            let contact = self.next_contact(travel, done, motion);
            let until = contact.map_or(1.0, |(after, _)| done + after);
            let reached = self.position + travel * (until - done);
            // Rounding must not leave the ball a hair outside the court.
            self.position =
                vec2(reached.x.clamp(0.0, WIDTH), reached.y.clamp(BALL_TOP, BALL_BOTTOM));
            done = until;
            motion.add_waypoint(done, self.position);

            let Some((_, event)) = contact else { return };
            events.push(event);
            match event {
                Event::Wall => self.steepness = -self.steepness,
                Event::Hit(side) => {
                    let paddle_y = motion.pose_at(done).paddles[side];
                    self.steepness = paddle::steepness(self.position.y - paddle_y);
                    self.towards = side.other();
                    self.hits += 1;
                }
                Event::Point(_) => return,
            }
        }
    }

    /// The first thing met in the rest of the tick, and after what fraction of a tick.
    fn next_contact(&self, travel: Vec2, done: f32, motion: &Motion) -> Option<(f32, Event)> {
        let side = self.towards;
        let wall_y = if travel.y < 0.0 { BALL_TOP } else { BALL_BOTTOM };
        let wall = (travel.y != 0.0).then(|| (wall_y - self.position.y) / travel.y);
        let goal = (side.goal_x() - self.position.x) / travel.x;

        // Only the paddle ahead can be hit, so one touch never counts twice, and a paddle's end
        // cannot pin the ball to a wall. Seen from that paddle, the ball moves in a straight line.
        let paddle_travel = motion.to.paddles[side] - motion.from.paddles[side];
        let offset = self.position - vec2(side.paddle_x(), motion.pose_at(done).paddles[side]);
        let across = overlap(offset.x, travel.x, REACH.x);
        let along = overlap(offset.y, travel.y - paddle_travel, REACH.y);
        let enters = across.0.max(along.0).max(0.0);
        let paddle = (enters <= across.1.min(along.1)).then_some(enters);

        [(wall, Event::Wall), (paddle, Event::Hit(side)), (Some(goal), Event::Point(side.other()))]
            .into_iter()
            .filter_map(|(after, event)| Some((after?, event)))
            .filter(|(after, _)| done + after <= 1.0)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// When `offset`, changing by `rate`, comes within `reach` of zero, and when it leaves.
fn overlap(offset: f32, rate: f32, reach: f32) -> (f32, f32) {
    if rate == 0.0 {
        let enters = if offset.abs() <= reach { f32::NEG_INFINITY } else { f32::INFINITY };
        return (enters, -enters);
    }
    let (first, second) = ((-reach - offset) / rate, (reach - offset) / rate);
    (first.min(second), first.max(second))
}
