//! The known faults of a loop, as one ordered table.

mod divisor;
mod evidence;
mod recovery;
mod repair;
mod signs;

pub use evidence::Evidence;
pub use recovery::{MAX_MADE_UP_MS, Recovery};
pub use repair::REPAIRED_FORMULA;

use repair::Repair;

/// What a fault spoils. A loop may have one fault of each kind.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Motion,
    Clamp,
    Recovery,
}

/// If a fault predicts the log, this gives the words that complete "Your loop ...".
type Sign = fn(&Evidence) -> Option<String>;

/// The first row of each kind that predicts the log is named. So a narrow prediction stands above
/// a wider one that would also fit, and no row asks another.
const FAULTS: [(Kind, Sign, Repair); 23] = [
    (Kind::Motion, signs::coarse_clock, Repair::FinerClock),
    (Kind::Motion, signs::tick_a_frame, Repair::RunDueTicks),
    (Kind::Motion, signs::whole_ticks, Repair::Blend),
    (Kind::Motion, signs::value_before_ticks, Repair::ValueAfterTicks),
    (Kind::Motion, signs::stale_value, Repair::ValueInEveryFrame),
    (Kind::Motion, signs::dropped_remainder, Repair::KeepRemainder),
    (Kind::Motion, divisor::reversed_blend, Repair::ReverseBlend),
    (Kind::Motion, divisor::wrong_divisor, Repair::DivideByTick),
    (Kind::Motion, divisor::printed_formula, Repair::DivideByTick),
    (Kind::Motion, signs::if_for_while, Repair::RunDueTicks),
    (Kind::Motion, signs::never_keeps_up, Repair::AllowMoreTicks),
    (Kind::Motion, signs::fixed_step, Repair::RunDueTicks),
    (Kind::Motion, signs::capped_time, Repair::RaiseCap),
    (Kind::Motion, signs::too_few_ticks, Repair::AllowMoreTicks),
    (Kind::Motion, signs::second_clock, Repair::ReadClockOnce),
    (Kind::Motion, signs::unknown_judder, Repair::Unknown),
    (Kind::Motion, signs::unknown_loss, Repair::Unknown),
    (Kind::Motion, signs::speed_follows_frames, Repair::RunDueTicks),
    (Kind::Motion, signs::out_of_range, Repair::ShiftValue),
    (Kind::Motion, signs::wrong_rate, Repair::ExactTick),
    (Kind::Clamp, signs::unclamped, Repair::Clamp),
    (Kind::Recovery, recovery::fast_forward, Repair::DropBacklog),
    (Kind::Recovery, recovery::no_limit, Repair::DropBacklog),
];

/// Each item completes "Your loop ...", and ends with its repair.
pub fn find(evidence: &Evidence) -> Vec<String> {
    let (mut kinds_named, mut faults) = (Vec::new(), Vec::new());
    for (kind, sign, repair) in FAULTS {
        if !kinds_named.contains(&kind)
            && let Some(words) = sign(evidence)
        {
            kinds_named.push(kind);
            faults.push(format!("{words}.{}", repair.describe(evidence)));
        }
    }
    faults
}
