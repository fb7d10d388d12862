//! The stages of the blind test. Each has two loops that differ in one thing.

use crate::game::lab::lesson::{DELAY_PAGE, INTERPOLATION_PAGE, SLIP_PAGE};
use crate::game::timing::{Between, Loop, TickSettings, Timing};

/// Indices into a stage's loops.
pub const WORSE: usize = 0;
pub const BETTER: usize = 1;

pub struct Stage {
    pub title: &'static str,
    /// What the results say the difference was.
    pub explanation: &'static str,
    /// The worse loop and the better, each with its name.
    pub loops: [(Timing, &'static str); 2],
    /// The tick rate of each rung, easiest first. Only the ladder has more than one.
    pub tick_rates: &'static [i64],
    pub difference: Difference,
    pub lesson_page: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Difference {
    Judder,
    /// These rallies have no ball. It would distract, and its sounds come from the ticks, so at a
    /// low tick rate they would give the loop away.
    Lag,
}

impl Difference {
    pub fn question(self) -> &'static str {
        match self {
            Self::Judder => "Which ball was smoother?",
            Self::Lag => "Which paddle felt quicker?",
        }
    }

    /// What the better loop was.
    pub fn better(self) -> &'static str {
        match self {
            Self::Judder => "Smoother",
            Self::Lag => "Quicker",
        }
    }

    /// What to do in a rally, to notice the difference.
    pub fn reminder(self) -> &'static str {
        match self {
            Self::Judder => "Follow the ball with your eyes",
            Self::Lag => "Move the paddle up and down",
        }
    }
}

/// A stage's two loops at one of its tick rates. Each rung is passed or not on its own.
#[derive(Clone, Copy, PartialEq)]
pub struct Rung {
    pub stage: usize,
    pub index: usize,
}

impl Rung {
    pub fn first_of(stage: usize) -> Self {
        Self { stage, index: 0 }
    }

    pub fn all_of(stage: usize) -> impl Iterator<Item = Self> {
        (0..STAGES[stage].tick_rates.len()).map(move |index| Self { stage, index })
    }

    pub fn next(self) -> Option<Self> {
        Self::all_of(self.stage).nth(self.index + 1)
    }

    pub fn difference(self) -> Difference {
        STAGES[self.stage].difference
    }

    pub fn timing(self, which_loop: usize) -> Timing {
        let stage = &STAGES[self.stage];
        let tick_rate = stage.tick_rates[self.index];
        let tick_settings = TickSettings { tick_rate, ..TickSettings::AS_PRINTED };
        Timing { tick_settings, ..stage.loops[which_loop].0 }
    }

    /// How much later the ladder's worse loop is than its better: a blend is one tick late.
    pub fn lag_ms(self) -> i64 {
        self.timing(WORSE).tick_settings.tick_ms()
    }

    /// Such as "Stage 2 of 3: No blending".
    pub fn place(self) -> String {
        format!("Stage {} of {}: {}", self.stage + 1, STAGES.len(), STAGES[self.stage].title)
    }
}

const BLENDED: Timing = Timing::of(Loop::Port).with(Between::Blend);
const USUAL_TICK_RATE: &[i64] = &[TickSettings::AS_PRINTED.tick_rate];

/// The stage that finds the least lag that the player can feel.
pub const LADDER: usize = 2;

pub const STAGES: [Stage; 3] = [
    Stage {
        title: "A wrong formula",
        explanation: "One ball jerked along, as if the game had a bad frame rate. But the frame \
            rate was the same for both. A formula in an article's game loop divides by 5 where \
            it should divide by 20.",
        loops: [(Timing::of(Loop::Article), Loop::Article.name()), (BLENDED, Loop::Port.name())],
        tick_rates: USUAL_TICK_RATE,
        difference: Difference::Judder,
        lesson_page: SLIP_PAGE,
    },
    Stage {
        title: "No blending",
        explanation: "One ball stuttered, because the game moves in 50 ticks a second, and your \
            frames fall between them. The smooth loop blends two ticks, to draw the ball where \
            it is in between.",
        loops: [(BLENDED.with(Between::Hold), "Whole ticks"), (BLENDED, "Blended")],
        tick_rates: USUAL_TICK_RATE,
        difference: Difference::Judder,
        lesson_page: INTERPOLATION_PAGE,
    },
    Stage {
        title: "Input lag",
        explanation: "Blending shows the past, so one paddle was a tick late. This game works out \
            the next tick early, and shows the present.",
        loops: [(BLENDED, "Blended"), (BLENDED.with(Between::Predict), "A tick ahead")],
        tick_rates: &[10, 20, 29, 50],
        difference: Difference::Lag,
        lesson_page: DELAY_PAGE,
    },
];
