//! The stages of the blind test. Each has two loops that differ in one thing.

use crate::game::lab::lesson::{DELAY_PAGE, INTERPOLATION_PAGE, SLIP_PAGE};
use crate::game::timing::{Between, Loop, Timing};

pub struct Stage {
    /// Only the results show the title, the explanation and the loops' names.
    pub title: &'static str,
    pub explanation: &'static str,
    /// The worse loop, and then the better.
    pub loops: [(Timing, &'static str); 2],
    pub difference: Difference,
    /// What the player is told before the stage.
    pub advice: &'static str,
    pub lesson_page: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Difference {
    Judder,
    Delay,
}

impl Difference {
    pub fn question(self) -> &'static str {
        match self {
            Self::Judder => "Which is smoother?",
            Self::Delay => "Which answers sooner?",
        }
    }

    /// What the better loop was.
    pub fn better(self) -> &'static str {
        match self {
            Self::Judder => "Smoother",
            Self::Delay => "Sooner",
        }
    }

    /// What to do in a rally, to notice the difference.
    pub fn reminder(self) -> &'static str {
        match self {
            Self::Judder => "Follow the ball with your eyes",
            Self::Delay => "Keep moving your paddle",
        }
    }
}

const BLENDED: Timing = Timing::of(Loop::Port).with(Between::Blend);

pub const STAGES: [Stage; 3] = [
    Stage {
        title: "A wrong formula",
        explanation: "One ball jerked along, as if the game had a bad frame rate. But the frame \
            rate was the same for both. A formula in an article's game loop divides by 5 where \
            it should divide by 20.",
        loops: [(Timing::of(Loop::Article), Loop::Article.name()), (BLENDED, Loop::Port.name())],
        difference: Difference::Judder,
        advice: "You will see one serve twice, on two hidden game loops. One ball glides, and \
            the other judders. Pick the one that glides.",
        lesson_page: SLIP_PAGE,
    },
    Stage {
        title: "No blending",
        explanation: "One ball stuttered, because the game moves in 50 steps a second, and your \
            frames fall between those steps. The smooth loop blends two steps, to draw the ball \
            where it is in between.",
        loops: [(BLENDED.with(Between::Hold), "Whole ticks"), (BLENDED, "Blended")],
        difference: Difference::Judder,
        advice: "Now one loop has another fault, which many real games have. Pick the ball that \
            does not stutter.",
        lesson_page: INTERPOLATION_PAGE,
    },
    Stage {
        title: "Input lag",
        explanation: "One paddle had more input lag. Blending the last two steps is smooth, but \
            shows the past. The quicker loop works out the next step early, and shows the \
            present. This game does that.",
        loops: [(BLENDED, "Blended"), (BLENDED.with(Between::Predict), "A tick ahead")],
        difference: Difference::Delay,
        advice: "Now both are smooth, but one paddle follows your hand a little sooner. This is \
            the hardest stage, and a mouse shows it best.",
        lesson_page: DELAY_PAGE,
    },
];
