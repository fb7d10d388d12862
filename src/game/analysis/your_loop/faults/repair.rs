//! What to do about each fault, with code for a loop with `next_tick` and one with an accumulator.

use super::Evidence;

/// The interpolation value, as `docs/repaired_loop.c` works it out.
pub const REPAIRED_FORMULA: &str = "(float)(now + TICK_MS - next_tick) / TICK_MS";

// A test pastes this code into a C program. It also holds for times that are unsigned.
const FORMULA: [&str; 2] = [REPAIRED_FORMULA, "(float)accumulator / TICK_MS"];
const CLAMP: [&str; 2] = ["if (interpolation > 1) interpolation = 1;"; 2];
const DROP: [&str; 2] =
    ["if (now > next_tick + 250) next_tick = now;", "if (accumulator > 250) accumulator = 250;"];
const TICKS: [&str; 2] = [
    "
    if (now > next_tick + 250) next_tick = now - 250;
    for (int n = 0; now > next_tick && n <= 250 / TICK_MS; n++) { update(); next_tick += TICK_MS; }",
    "
    accumulator += delta < 250 ? delta : 250;
    for (; accumulator >= TICK_MS; accumulator -= TICK_MS) update();",
];
const EXACT_TICK: [&str; 2] = ["1000.0 / rate, with times in doubles"; 2];
const FINER_CLOCK: &str = "read a clock of microseconds or finer, and keep it in a 64-bit integer \
                           or a double, never a float";

#[derive(Clone, Copy)]
pub enum Repair {
    FinerClock,
    RunDueTicks,
    KeepRemainder,
    AllowMoreTicks,
    RaiseCap,
    Blend,
    ValueAfterTicks,
    ValueInEveryFrame,
    ReverseBlend,
    DivideByTick,
    ReadClockOnce,
    ShiftValue,
    ExactTick,
    Clamp,
    DropBacklog,
    /// The cause is not known, so the worst frames are listed instead.
    Unknown,
}

impl Repair {
    /// The lines that follow the fault's sentence.
    pub fn describe(self, evidence: &Evidence) -> String {
        let (advice, [code, with_an_accumulator]) = match self {
            Self::RunDueTicks => ("run the ticks that are due, up to 250 ms of them", TICKS),
            Self::KeepRemainder => ("take only a tick's length off for each tick", TICKS),
            Self::AllowMoreTicks => {
                ("draw faster, tick less often, or allow 250 ms of ticks", TICKS)
            }
            Self::RaiseCap => ("raise the cap to 250 ms", TICKS),
            Self::Blend => ("after the ticks, blend the last two by this fraction", FORMULA),
            Self::ValueAfterTicks => ("work it out after them; a clamp only hides this", FORMULA),
            Self::ValueInEveryFrame => ("work it out in every frame, after the ticks", FORMULA),
            Self::ReverseBlend => ("go from the previous tick to the latest by this", FORMULA),
            Self::DivideByTick => ("divide by the tick's length", FORMULA),
            Self::ReadClockOnce => ("read it once a frame, for the ticks and for this", FORMULA),
            Self::ShiftValue => ("make its value run from 0 to 1", FORMULA),
            Self::ExactTick => ("give a tick its exact length", EXACT_TICK),
            Self::Clamp => ("a long frame leaves ticks still due, so clamp it", CLAMP),
            Self::DropBacklog => ("before the ticks, drop the time that a stall lost", DROP),
            Self::FinerClock => return format!("\n  Repair: {FINER_CLOCK}."),
            Self::Unknown => {
                let lines = evidence.motion.at_lines(&evidence.motion.worst_frames());
                return format!("\n  It shows {lines}.");
            }
        };
        // Code of several lines starts on a line of its own.
        let after =
            |code: &str| if code.starts_with('\n') { code.into() } else { format!(" {code}") };
        let mut text = format!("\n  Repair: {advice}:{}", after(code));
        if with_an_accumulator != code {
            text += &format!("\n  With an accumulator:{}", after(with_an_accumulator));
        }
        text
    }
}
