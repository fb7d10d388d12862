//! The lesson's pages, in the article's order.

use crate::game::clock::FrameCap::{self, Fps, Vsync};
use crate::game::timing::{Between, Loop, Timing};

pub struct Page {
    pub title: &'static str,
    /// There is room for four lines.
    pub text: &'static str,
    /// Up to three lanes, each with its label.
    pub lanes: &'static [(Timing, &'static str)],
    pub figure: Figure,
    pub code: Code,
    pub playback: Playback,
    pub experiment: Experiment,
}

/// What is measured beside each lane.
pub enum Figure {
    Speed,
    Unevenness,
    TimeOwed,
    Delay,
}

/// The part of the loop that a page is about. All C here is from `docs/repaired_loop.c`.
pub enum Code {
    /// Lines of C, and a comment on them.
    Lines(&'static [&'static str], &'static str),
    /// These two are shown with the current frame's numbers.
    PrintedFormula,
    RepairedFormula,
}

#[derive(Clone, Copy)]
pub struct Playback {
    pub cap: FrameCap,
    pub slowdown: u32,
}

/// The one thing to try.
pub enum Experiment {
    /// Switches to this playback and back. The two texts offer each direction.
    Switch(Playback, [&'static str; 2]),
    Stall,
}

const REAL_TIME: Playback = Playback { cap: Vsync, slowdown: 1 };
/// With about three frames to a tick, the path of each ball within a tick can be followed.
const SLOW_MOTION: Playback = Playback { cap: Fps(144), slowdown: 25 };
const SLOW_DOWN: Experiment = Experiment::Switch(
    SLOW_MOTION,
    ["144 frames a second, 25 times slower", "go back to full speed"],
);
const SPEED_UP: Experiment =
    Experiment::Switch(REAL_TIME, ["full speed, at your display's rate", "slow it down again"]);

const NAIVE: Timing = Timing::of(Loop::Naive);
const WHOLE_TICKS: Timing = Timing::of(Loop::Port).with(Between::Hold);
const BLENDED: Timing = Timing::of(Loop::Port).with(Between::Blend);
const PRINTED: Timing = Timing::of(Loop::Article);

const CLOCK: [&str; 1] = ["int now = glutGet(GLUT_ELAPSED_TIME);"];
const BACKLOG: [&str; 3] = [
    "int earliest = now - MAX_TICKS * TICK_MS;",
    "if (now - next_tick > 250 && next_tick < earliest)",
    "    next_tick = earliest;",
];
const TICKS: [&str; 6] = [
    "int ticks = 0;",
    "while (now > next_tick && ticks < MAX_TICKS) {",
    "    update();",
    "    next_tick += TICK_MS;",
    "    ticks++;",
    "}",
];
const INTERPOLATION: [&str; 3] = [
    "float interpolation = (float)(now + TICK_MS - next_tick) / TICK_MS;",
    "if (interpolation > 1)",
    "    interpolation = 1;",
];
const DRAW: [&str; 1] = ["draw(interpolation);"];

/// The parts of the repaired loop, and whether each is a repair.
pub const WHOLE_LOOP: [(&[&str], bool); 5] =
    [(&CLOCK, false), (&BACKLOG, true), (&TICKS, false), (&INTERPOLATION, true), (&DRAW, false)];

pub const PAGES: [Page; 7] = [
    Page {
        title: "One tick a frame",
        text: "We follow Jesse's article on game loops. A tick moves the game on by one step, and \
            a frame draws it. The naive loop runs one tick a frame, so the faster your \
            screen, the faster the game.",
        lanes: &[(NAIVE, "Naive loop"), (BLENDED, "The right speed, to compare")],
        figure: Figure::Speed,
        code: Code::Lines(&["update();"], "Once in every frame, with no look at the clock."),
        playback: REAL_TIME,
        experiment: Experiment::Switch(
            Playback { cap: Fps(30), slowdown: 1 },
            ["a slow machine, at 30 frames a second", "go back to your display's rate"],
        ),
    },
    Page {
        title: "Fixed ticks",
        text: "The article runs a tick every 20 ms, so the speed is right. But a frame with no \
            tick repeats the last, so the ball judders. Each dot is an earlier frame, the older \
            the lower. Even motion is a straight line, and each repeat, in white, breaks it.",
        lanes: &[(WHOLE_TICKS, "Whole ticks")],
        figure: Figure::Unevenness,
        code: Code::Lines(
            TICKS.split_at(1).1,
            "now is the clock, in ms. TICK_MS is 20, and MAX_TICKS is 5.",
        ),
        playback: REAL_TIME,
        experiment: SLOW_DOWN,
    },
    Page {
        title: "Interpolation",
        text: "To fill the gaps, blend: draw the ball part of the way from the previous tick to the latest. \
            That part is the interpolation: 0 just after a tick, rising to 1 as the next comes due. \
            In slow motion, outlines mark the two ticks.",
        lanes: &[(WHOLE_TICKS, "Whole ticks"), (BLENDED, "Blended")],
        figure: Figure::Unevenness,
        code: Code::Lines(
            &["float x = previous_x + (latest_x - previous_x) * interpolation;"],
            "From 0 to 1, the ball stays between the two ticks.",
        ),
        playback: REAL_TIME,
        experiment: SLOW_DOWN,
    },
    Page {
        title: "The article's loop",
        text: "The article's formula has a slip: it uses 5, the most ticks in a frame, where the \
            tick's length of 20 belongs. So the value runs from -2.8 to 1. At 144 frames a second \
            each tick throws the ball back, in white; at 30 or 60 it crawls and leaps.",
        lanes: &[(PRINTED, "Article's loop, with 5")],
        figure: Figure::Unevenness,
        code: Code::PrintedFormula,
        playback: SLOW_MOTION,
        experiment: SPEED_UP,
    },
    Page {
        title: "The repair",
        text: "Both balls have the very same ticks, and differ only in how they are drawn. Put \
               the tick's length in place of both 5s, and the value runs from 0 to 1. Keep the \
               cast, or C divides whole numbers and gives only 0 or 1.",
        lanes: &[(PRINTED, "Article's loop, with 5"), (BLENDED, "Repaired loop, with 20")],
        figure: Figure::Unevenness,
        code: Code::RepairedFormula,
        playback: REAL_TIME,
        experiment: SLOW_DOWN,
    },
    Page {
        title: "A stall",
        text: "A frame runs at most five ticks, so that even a slow machine gets to draw. After a \
            stall, when the game has frozen, the article's loop repays all the lost time in \
            fast-forward. Our second repair drops that time.",
        lanes: &[
            (PRINTED.with(Between::Hold), "Article's loop, whole ticks: repays it"),
            (BLENDED, "Repaired loop: drops it"),
        ],
        figure: Figure::TimeOwed,
        code: Code::Lines(&BACKLOG, "More than 250 ms behind? Keep five ticks, and drop the rest."),
        playback: REAL_TIME,
        experiment: Experiment::Stall,
    },
    Page {
        title: "A tick ahead",
        text: "The article suggests guessing ahead, but a straight guess overshoots a bounce. A \
               blend is safe, but a tick old. So this game makes a third change: it runs the next \
               tick on a copy, and draws towards that.",
        lanes: &[
            (BLENDED.with(Between::Extrapolate), "Straight guess: watch the right paddle"),
            (BLENDED, "Blended"),
            (BLENDED.with(Between::Predict), "A tick ahead"),
        ],
        figure: Figure::Delay,
        code: Code::Lines(&[], "The next page's C only blends, so its paddle would answer later."),
        playback: SLOW_MOTION,
        experiment: SPEED_UP,
    },
];
