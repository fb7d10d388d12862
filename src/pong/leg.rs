//! Within a tick everything moves in straight legs. A leg ends at a contact or a change of course,
//! and depends on nothing that comes after it. So an input cannot change the path before its time.

use super::ball::{self, Contact};
use super::geometry::REACH;
use super::{Event, Input, MOST_UNATTENDED, Match, Phase, Point, Side, paddle};
use std::time::Duration;

impl Match {
    /// Moves everything in a straight line, for `longest` or until something changes course.
    pub(super) fn move_one_leg(&mut self, longest: Duration, events: &mut Vec<Event>) {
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
