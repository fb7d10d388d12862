//! The match: inputs in, events out. The same seed and inputs always give the same match.
//!
//! Within a tick everything moves in straight legs. A leg ends at a contact or a change of course,
//! and depends on nothing that comes after it. So an input cannot change the path before its time.

mod ball;
pub mod geometry;
mod opponent;
pub mod paddle;
mod path;
#[cfg(test)]
mod tests;

pub use geometry::Side;
pub use opponent::Level;
pub use paddle::{Input, Order};
pub use path::{Path, Pose};

use crate::math::{HEIGHT, Vec2, WIDTH, vec2};
use ball::{Ball, Contact};
use fastrand::Rng;
use geometry::REACH;
use opponent::Opponent;
use paddle::Paddle;
use std::time::Duration;

const SERVE_DELAY: Duration = Duration::from_secs(1);
/// After this many returns with no person moving, a rally is brought to an end: the computer stops
/// chasing, and the next return goes where the other paddle is not.
const MOST_UNATTENDED: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Serve,
    Wall,
    /// This side returned the ball.
    Hit(Side),
    /// This side scored.
    Point(Side),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The level at which the computer plays each side; `None` for a person.
    pub computers: [Option<Level>; 2],
    pub score_to_win: u32,
}

/// The instant at which a point was won.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub scorer: Side,
    pub time: Duration,
    /// How things stood as the ball went past the loser.
    pub miss: Pose,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The ball waits on the net until this time.
    Serve(Duration),
    Rally,
    /// It has crossed a goal line, and lies there for the rest of the tick.
    Out,
}

#[derive(Clone)]
pub struct Match {
    pub rules: Rules,
    pub score: [u32; 2],
    /// The most returns in one rally, the present one included.
    pub longest_rally: u32,
    /// How much has been played.
    pub time: Duration,
    pub last_hits: [Option<Duration>; 2],
    pub last_point: Option<Point>,
    phase: Phase,
    /// Returns since the serve, or since a person last moved.
    unattended: u32,
    /// The pose when the ball last drew level with a paddle.
    miss: Pose,
    ball: Ball,
    paddles: [Paddle; 2],
    opponents: [Option<Opponent>; 2],
    rng: Rng,
}

impl Match {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let opponents =
            Side::BOTH.map(|side| Some(Opponent::new(side, rules.computers[side]?, rng.fork())));
        let receiver = if rng.bool() { Side::Left } else { Side::Right };
        Self {
            rules,
            score: [0; 2],
            longest_rally: 0,
            time: Duration::ZERO,
            last_hits: [None; 2],
            last_point: None,
            unattended: 0,
            miss: Pose::default(),
            phase: Phase::Serve(SERVE_DELAY),
            ball: new_ball(receiver, &mut rng),
            paddles: [Paddle::at(HEIGHT / 2.0); 2],
            opponents,
            rng,
        }
    }

    /// Steps 2 to 4 of the article's eight. `orders` are each person's, in order of time.
    pub fn tick(
        &mut self,
        step: Duration,
        orders: [&[Order]; 2],
        path: &mut Path,
        events: &mut Vec<Event>,
    ) {
        // Step 2: move the paddles and the ball.
        let end = self.time + step;
        path.add(self.time, self.pose());
        while self.time < end {
            let next_order = self.obey(orders);
            self.move_one_leg(end.min(next_order) - self.time, events);
            path.add(self.time, self.pose());
        }
        if self.phase == Phase::Out {
            self.ball = new_ball(self.ball.towards, &mut self.rng);
            self.unattended = 0;
            let is_over = self.winner().is_some();
            self.phase = Phase::Serve(if is_over { Duration::MAX } else { end + SERVE_DELAY });
        }

        let ball = (self.phase == Phase::Rally).then_some(&self.ball);
        let heights = self.pose().paddles;
        for side in Side::BOTH {
            if let Some(opponent) = &mut self.opponents[side] {
                // Step 3: the computer decides.
                let input = opponent.decide(ball, heights, step.as_secs_f32());
                // Step 4: its paddle sets off. The next tick's ball is swept against that move.
                let gives_up = self.unattended > MOST_UNATTENDED;
                self.paddles[side].obey(if gives_up { Input::STILL } else { input });
            }
        }
    }

    /// The returns so far in the present rally.
    pub fn rally(&self) -> u32 {
        self.ball.hits
    }

    pub fn pose(&self) -> Pose {
        Pose { ball: self.ball.position, paddles: self.paddles.map(|paddle| paddle.y) }
    }

    pub fn ball_velocity(&self) -> Vec2 {
        if self.phase == Phase::Rally { self.ball.velocity() } else { Vec2::default() }
    }

    /// While the ball waits on the net, the side that it will be served to.
    pub fn receiver(&self) -> Option<Side> {
        matches!(self.phase, Phase::Serve(_)).then_some(self.ball.towards)
    }

    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.score[side] >= self.rules.score_to_win)
    }

    /// Gives the people's paddles the orders now in force, and returns the time of the next one.
    fn obey(&mut self, orders: [&[Order]; 2]) -> Duration {
        let mut next = Duration::MAX;
        for side in Side::BOTH.into_iter().filter(|&side| self.rules.computers[side].is_none()) {
            let due = orders[side].partition_point(|order| order.from <= self.time);
            let (given, coming) = orders[side].split_at(due);
            if let Some(order) = given.last() {
                self.paddles[side].obey(order.input);
            }
            if let Some(order) = coming.first() {
                next = next.min(order.from);
            }
        }
        next
    }

    /// Moves everything in a straight line, for `longest` or until something changes course.
    fn move_one_leg(&mut self, longest: Duration, events: &mut Vec<Event>) {
        let courses = Side::BOTH.map(|side| self.paddles[side].course(self.room_for(side)));
        let ahead = self.ball.towards;
        let (ball_lasts, contact) = match self.phase {
            Phase::Serve(time) => (time - self.time, None),
            Phase::Rally => {
                let paddle_y = self.paddles[ahead].y;
                let (after, contact) = self.ball.next_contact(paddle_y, courses[ahead].velocity);
                (after, Some(contact))
            }
            Phase::Out => (Duration::MAX, None),
        };
        let leg = longest.min(ball_lasts).min(courses[0].lasts).min(courses[1].lasts);

        self.time += leg;
        for side in Side::BOTH {
            self.paddles[side].follow(courses[side], leg);
            if courses[side].velocity != 0.0 && self.rules.computers[side].is_none() {
                self.unattended = 0;
            }
        }
        if self.phase == Phase::Rally {
            self.ball.fly(leg);
        }
        if leg == ball_lasts {
            match contact {
                Some(contact) => events.extend(self.meet(contact)),
                None => {
                    self.phase = Phase::Rally;
                    events.push(Event::Serve);
                }
            }
        }
    }

    /// The heights between which a paddle may move: it stops at a wall, and at a ball on its end.
    fn room_for(&self, side: Side) -> [f32; 2] {
        let y = self.paddles[side].y;
        let ball_y = self.ball.position.y;
        let is_alongside = self.ball.towards != side && self.ball.is_sliding();
        match is_alongside {
            true if ball_y < y => [y.min(ball_y + REACH.y), paddle::BOTTOM],
            true => [paddle::TOP, y.max(ball_y - REACH.y)],
            false => [paddle::TOP, paddle::BOTTOM],
        }
    }

    fn send_past(&mut self, side: Side) {
        let (from, paddle) = (self.ball.position.y, &mut self.paddles[side]);
        let distance = |steepness: &f32| (ball::landing(from, *steepness) - paddle.y).abs();
        let furthest =
            paddle::SEGMENTS.into_iter().max_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.ball.steepness = furthest.unwrap_or_default();
        if self.rules.computers[side].is_some() {
            paddle.obey(Input::STILL);
        }
    }

    fn meet(&mut self, contact: Contact) -> Option<Event> {
        let side = self.ball.towards;
        match contact {
            Contact::Clear => {
                self.ball.position.x = side.other().contact_x();
                None
            }
            Contact::Level => {
                self.ball.position.x = side.paddle_x();
                self.miss = self.pose();
                None
            }
            Contact::Wall => {
                self.ball.bounce_off_wall();
                Some(Event::Wall)
            }
            Contact::Paddle => {
                self.ball.bounce_off_paddle(self.paddles[side].y);
                self.unattended += 1;
                if self.unattended > MOST_UNATTENDED {
                    self.send_past(side.other());
                }
                self.longest_rally = self.longest_rally.max(self.ball.hits);
                self.last_hits[side] = Some(self.time);
                Some(Event::Hit(side))
            }
            Contact::Goal => {
                let scorer = side.other();
                self.score[scorer] += 1;
                self.last_point = Some(Point { scorer, time: self.time, miss: self.miss });
                self.phase = Phase::Out;
                Some(Event::Point(scorer))
            }
        }
    }
}

/// A ball on the net, at a height and a gentle angle that vary.
fn new_ball(towards: Side, rng: &mut Rng) -> Ball {
    Ball {
        position: vec2(WIDTH / 2.0, rng.u32(70..=170) as f32),
        towards,
        steepness: [-2.0, -1.0, 1.0, 2.0][rng.u32(..4) as usize],
        hits: 0,
    }
}
