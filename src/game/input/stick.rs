//! One axis of a gamepad's stick.
//!
//! Where an axis lies proves nothing: a pedal rests at one end, a worn stick rests off centre, and
//! both tremble. Only a push away from the centre shows that a hand is on it.

/// Nearer to the centre than this, an axis has no tilt.
const DEAD_ZONE: f32 = 0.25;
/// An axis that has been this near to the centre is pushed as soon as it leaves the dead zone. It
/// is less than the dead zone, so that trembling across that edge is no push.
const CENTRE: f32 = 0.2;
/// From anywhere else, a push travels at least this far outwards.
const PUSH_TRAVEL: f32 = 0.25;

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
        let began_at_the_centre = self.push_start.abs() < CENTRE;
        let is_a_push = position.abs() > DEAD_ZONE && (began_at_the_centre || travel > PUSH_TRAVEL);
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
        for positions in [
            [-1.0, -0.9, -1.0, -0.95],
            [0.6, 0.7, 0.55, 0.65],
            [1.0, 0.8, 0.4, 0.0],
            [0.23, 0.27, 0.22, 0.28],
        ] {
            assert_eq!(follow(&positions), (vec![], 0.0));
        }
    }

    #[test]
    fn a_push_counts_however_slow_it_is_and_wherever_it_starts() {
        let slow: Vec<f32> = (0..=12_u8).map(|step| f32::from(step) / 32.0).collect();
        assert_eq!(follow(&slow).0, [9.0 / 32.0]);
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
