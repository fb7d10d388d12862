//! The ways of drawing a frame that falls between two ticks. The match and the lab both use them.

use strum::{Display, EnumString, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Between {
    /// Shows the latest tick as it is.
    Hold,
    /// Goes from the previous tick to the latest: smooth, but a tick old.
    Blend,
    /// Goes from the latest tick to the next, which is run early on a copy of the match.
    Predict,
    /// Goes on from the latest tick in a straight line, through anything that is in the way.
    Extrapolate,
}

/// Something that moves. Times are in ticks from the latest tick: -1 is the previous one.
pub trait Motion {
    type Pose;

    /// Where it really is at this time, which must be from -1 to 1.
    fn at(&self, ticks: f32) -> Self::Pose;

    /// Where its velocity at the latest tick would take it.
    fn straight_on(&self, ticks: f32) -> Self::Pose;

    fn lerp(from: Self::Pose, to: Self::Pose, amount: f32) -> Self::Pose;
}

impl Between {
    /// What the screen calls it. `Display` gives its name in flags and logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hold => "whole ticks",
            Self::Blend => "blended",
            Self::Predict => "a tick ahead",
            Self::Extrapolate => "straight guess",
        }
    }

    /// Where to draw `motion` for the interpolation value `alpha`. From 0 to 1 the pose is on the
    /// real path, bounces included. Outside that range, the line between two ticks is extended.
    pub fn pose<M: Motion>(self, motion: &M, alpha: f32) -> M::Pose {
        let start = if self == Self::Predict { 0.0 } else { -1.0 };
        if self == Self::Extrapolate {
            motion.straight_on(alpha)
        } else if (0.0..=1.0).contains(&alpha) {
            motion.at(start + alpha)
        } else {
            M::lerp(motion.at(start), motion.at(start + 1.0), alpha)
        }
    }
}
