//! What a loop's figures would look like, in words.

use super::Stats;

/// A game this close to 100% of its speed seems to have it.
const SAME_SPEED: f64 = 5.0;

/// Completes "it would ...".
pub fn verdict(stats: &Stats) -> String {
    let (speed, error) = (stats.speed(), stats.motion_error().unwrap_or_default());
    let is_mostly_even = stats.uneven * 10 < stats.judged;
    if stats.uneven == 0 {
        "be smooth".into()
    } else if is_mostly_even {
        format!("be smooth but for {} of its frames", stats.uneven)
    } else if (speed - 100.0).abs() > SAME_SPEED {
        format!("run at {speed:.0}% of its speed")
    } else if stats.backwards() >= 0.5 {
        format!("judder, stepping backwards in {:.0}% of frames", stats.backwards())
    } else {
        format!("stutter by about {error:.0} ms a frame")
    }
}
