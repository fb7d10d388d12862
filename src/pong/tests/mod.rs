mod balance;
mod bot;
mod collisions;
mod rules;

use super::*;

const TICK: Duration = Duration::from_millis(20);
const FAST_TICK: Duration = Duration::from_millis(5);

fn first_to_11(left: Option<Level>, right: Option<Level>, seed: u64) -> Match {
    Match::new(Rules { computers: [left, right], score_to_win: 11 }, seed)
}
