//! The things whose `x` people log.

use std::f64::consts::PI;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover {
    /// At one speed, between two walls.
    Bounces,
    /// At one speed, off one edge and in at the other.
    Wraps,
    /// Under gravity, on a floor that gives all of its speed back.
    Falls,
    /// On a floor that gives less back each time, until it is thrown again.
    Settles,
    /// Towards a target that keeps changing sides, ever more slowly.
    Eases,
    /// A player, who speeds up, slows down, stands still and turns back.
    Walks,
}
use Mover::*;

pub const MOVERS: [Mover; 6] = [Bounces, Wraps, Falls, Settles, Eases, Walks];

impl Mover {
    /// Where it is drawn, `value` of the way from one tick to the next. Times are in crossings.
    pub fn x(self, previous: f64, latest: f64, value: f64) -> f64 {
        // A game does not blend across a wrap, and these two show what a bounce with no blend does.
        let share = match self {
            Bounces | Wraps => self.at(previous + (latest - previous) * value),
            _ => self.at(previous) + (self.at(latest) - self.at(previous)) * value,
        };
        640.0 * share
    }

    fn at(self, time: f64) -> f64 {
        let (part, is_returning) = (time.fract(), time % 2.0 >= 1.0);
        let there_and_back = |share: f64| if is_returning { 1.0 - share } else { share };
        let hop = |share: f64| 4.0 * share * (1.0 - share);
        match self {
            Bounces => there_and_back(part),
            Wraps => part,
            Falls => hop(part),
            Settles => {
                let left = 1.0 - time % 3.0 / 3.0;
                let hops = left.ln() / 0.7_f64.ln();
                let length = 0.7_f64.powf(hops.floor());
                length * length * hop((length - left) / (0.3 * length))
            }
            Eases => there_and_back((1.0 - (-8.0 * part).exp()) / (1.0 - (-8.0_f64).exp())),
            Walks => there_and_back((1.0 - (PI * (part / 0.7).min(1.0)).cos()) / 2.0),
        }
    }
}
