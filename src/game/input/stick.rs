//! One axis of a gamepad's stick.
//!
//! Where an axis lies proves nothing: a pedal rests at one end, a worn stick rests off centre, and
//! both tremble. Only a push away from the centre shows that a hand is on it.

/// Nearer to the centre than this, an axis counts as centred.
const DEAD_ZONE: f32 = 0.25;
/// A push travels at least this far outwards, and ends at least this far from the centre.
const PUSH_TRAVEL: f32 = 0.25;
const PUSH_REACH: f32 = 0.5;

/// Positions go from -1 to 1.
#[derive(Clone, Copy, Default)]
pub struct StickAxis {
    /// `None` until the device has reported it.
    position: Option<f32>,
    /// The nearest that the axis has been to the centre since its last push.
    push_start: f32,
    has_been_pushed: bool,
}

impl StickAxis {
    /// Returns whether this move completes a push. The first position is only where the axis lies.
    pub fn move_to(&mut self, position: f32) -> bool {
        if self.position.replace(position).is_none() {
            self.push_start = position;
        }
        self.push_start = self.push_start.clamp(position.min(0.0), position.max(0.0));
        let travel = (position - self.push_start).abs();
        let is_a_push = travel > PUSH_TRAVEL && position.abs() > PUSH_REACH;
        if is_a_push {
            self.push_start = position;
            self.has_been_pushed = true;
        }
        is_a_push
    }

    /// Rises from 0 at the edge of the dead zone to 1 at the end. It is 0 until the first push.
    pub fn tilt(self) -> f32 {
        if self.has_been_pushed { self.beyond_dead_zone() } else { 0.0 }
    }

    /// -1 or 1 for the side on which the axis lies, pushed or not. `None` in the dead zone.
    pub fn side(self) -> Option<i8> {
        let beyond = self.beyond_dead_zone();
        (beyond != 0.0).then_some(beyond.signum() as i8)
    }

    fn beyond_dead_zone(self) -> f32 {
        let position = self.position.unwrap_or_default();
        ((position.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0).copysign(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The positions at which a push is completed, and the tilt at the end.
    fn follow(positions: &[f32]) -> (Vec<f32>, f32) {
        let mut axis = StickAxis::default();
        (positions.iter().copied().filter(|it| axis.move_to(*it)).collect(), axis.tilt())
    }

    #[test]
    fn an_axis_that_lies_off_centre_and_trembles_or_is_let_go_is_not_pushed() {
        for positions in [[-1.0, -0.9, -1.0, -0.95], [0.6, 0.7, 0.55, 0.65], [1.0, 0.8, 0.4, 0.0]] {
            assert_eq!(follow(&positions), (vec![], 0.0));
        }
    }

    #[test]
    fn a_push_counts_however_slow_it_is_and_wherever_it_starts() {
        let slow: Vec<f32> = (0..=17_u8).map(|step| f32::from(step) / 32.0).collect();
        assert_eq!(follow(&slow).0, [17.0 / 32.0]);
        assert_eq!(follow(&[0.0, -1.0, 1.0, 0.0, 1.0]), (vec![-1.0, 1.0, 1.0], 1.0));
        assert_eq!(follow(&[0.6, 1.0]), (vec![1.0], 1.0));
        assert_eq!(follow(&[-1.0, 0.625]), (vec![0.625], 0.5));
    }

    #[test]
    fn a_pedal_that_has_been_used_is_not_pushed_again_by_trembling() {
        assert_eq!(follow(&[-1.0, 1.0, -1.0, -0.9, -1.0]).0, [1.0, -1.0]);
    }

    #[test]
    fn a_pushed_stick_is_still_in_the_dead_zone_and_reaches_full_speed_both_ways() {
        let tilts = [-1.001, -0.24, 0.0, 0.24, 0.4375, 1.0].map(|it| follow(&[0.0, 1.0, it]).1);
        assert_eq!(tilts, [-1.0, 0.0, 0.0, 0.0, 0.25, 1.0]);
    }
}
