//! The lesson's pages, in the article's order.

use crate::game::clock::FrameCap::{self, Fps, Vsync};
use crate::game::timing::{Between, Loop, Timing};
use std::time::Duration;

pub struct Page {
    pub title: &'static str,
    /// There is room for five lines.
    pub text: &'static str,
    /// Up to three lanes, each with its label.
    pub lanes: &'static [(Timing, &'static str)],
    pub measure: Measure,
    pub code: Code,
    /// The page opens with the first, and "Try it" steps through them.
    pub playbacks: &'static [Playback],
}

/// What is measured beside each lane.
#[derive(Clone, Copy)]
pub enum Measure {
    Speed,
    Judder,
    Stall,
    Lag,
}

/// The part of the loop that a page is about. All C here is from `docs/repaired_loop.c`.
pub enum Code {
    /// Lines of C, and comments on them.
    Lines(&'static [&'static str], &'static [&'static str]),
    /// The formula of each lane's loop, with the current frame's numbers.
    Formulas,
}

/// The frames that a page's lanes get.
#[derive(Clone, Copy)]
pub struct Playback {
    /// What "Try it" calls this playback.
    pub name: &'static str,
    pub cap: FrameCap,
    pub slowdown: u32,
    /// If set, the frames stop for this long, again and again.
    pub stall: Option<Duration>,
}

const REAL_TIME: Playback =
    Playback { name: "full speed, at your display's rate", cap: Vsync, slowdown: 1, stall: None };
/// With about three frames to a tick, the path of each ball within a tick can be followed.
const SLOW_MOTION: Playback = Playback {
    name: "144 frames a second, 25 times slower",
    cap: Fps(144),
    slowdown: 25,
    stall: None,
};
const MACHINES: [Playback; 3] = [
    Playback { name: "a fast machine, at 2000 frames a second", cap: Fps(2000), ..REAL_TIME },
    Playback { name: "your own display's rate", ..REAL_TIME },
    Playback { name: "a slow machine, at 30 frames a second", cap: Fps(30), ..REAL_TIME },
];
/// One on each side of the repair's limit.
const STALLS: [Playback; 2] = [
    Playback { name: "stalls of two seconds", stall: Some(Duration::from_secs(2)), ..REAL_TIME },
    Playback {
        name: "hitches of 200 ms, under the limit",
        stall: Some(Duration::from_millis(200)),
        ..REAL_TIME
    },
];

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

/// The pages that explain the blind test's stages.
pub const INTERPOLATION_PAGE: usize = 2;
pub const SLIP_PAGE: usize = 3;
pub const DELAY_PAGE: usize = 6;

pub const PAGES: [Page; 7] = [
    Page {
        title: "One tick a frame",
        text: "A tick moves the game on by one step, and a frame draws it. The naive loop runs \
            one tick a frame, so the faster the machine, the faster the game. Jesse's article on \
            game loops begins there. The dots under a ball are its earlier frames, the older the \
            lower, so even motion draws a straight line.",
        lanes: &[(NAIVE, "Naive loop"), (BLENDED, "The right speed, to compare")],
        measure: Measure::Speed,
        code: Code::Lines(&["update();"], &["Once in every frame, with no look at the clock."]),
        playbacks: &MACHINES,
    },
    Page {
        title: "Fixed ticks",
        text: "The article runs a tick every 20 ms, so the speed is right. But a frame with no \
            tick repeats the last, and shows here as a white dash. So the ball judders. Judder is \
            how far a typical frame is from where it should be. In slow motion, two outlines mark \
            the ball's last two ticks.",
        lanes: &[(WHOLE_TICKS, "Whole ticks")],
        measure: Measure::Judder,
        code: Code::Lines(
            TICKS.split_at(1).1,
            &[
                "now is the clock, in ms. TICK_MS is 20, and MAX_TICKS is 5.",
                "The article calls next_tick NextTick, and ticks LoopsPassed.",
            ],
        ),
        playbacks: &[REAL_TIME, SLOW_MOTION],
    },
    Page {
        title: "Interpolation",
        text: "To fill the gaps, blend: draw the ball part of the way from the previous tick to \
            the latest. That part is the interpolation: 0 just after a tick, rising to 1 as the \
            next comes due.",
        lanes: &[(WHOLE_TICKS, "Whole ticks"), (BLENDED, "Blended")],
        measure: Measure::Judder,
        code: Code::Lines(
            &["float x = previous_x + (latest_x - previous_x) * interpolation;"],
            &["From 0 to 1, the ball stays between the two ticks."],
        ),
        playbacks: &[REAL_TIME, SLOW_MOTION],
    },
    Page {
        title: "The slip",
        text: "The article's formula has a slip: it uses 5, the most ticks in a frame, where the \
            tick's length of 20 belongs. So the value runs from -2.8 to 1. At 144 frames a second \
            each tick throws the ball back, in white; at 30 or 60 it crawls and leaps.",
        lanes: &[(PRINTED, "Article's loop, with 5")],
        measure: Measure::Judder,
        code: Code::Formulas,
        playbacks: &[SLOW_MOTION, REAL_TIME],
    },
    Page {
        title: "The repair",
        text: "Put the tick's length in place of both 5s. The value then runs from 0 to 1, and \
            the ball glides. Both balls here have the same ticks, and only the formula differs.",
        lanes: &[(PRINTED, "Article's loop, with 5"), (BLENDED, "Repaired loop, with 20")],
        measure: Measure::Judder,
        code: Code::Formulas,
        playbacks: &[REAL_TIME, SLOW_MOTION],
    },
    Page {
        title: "A stall",
        text: "When the game freezes, the clock runs on. The article's loop repays all that time \
            in fast-forward, and you lose the point. The second repair drops the time, if more \
            than 250 ms is owed. Why not always? A shorter hitch is repaid within a few frames, \
            which hardly shows and keeps the game on time.",
        lanes: &[
            (PRINTED.with(Between::Hold), "Article's loop, whole ticks"),
            (BLENDED, "Repaired loop"),
        ],
        measure: Measure::Stall,
        code: Code::Lines(
            &BACKLOG,
            &["More than 250 ms behind? Keep five ticks, and drop the rest."],
        ),
        playbacks: &STALLS,
    },
    Page {
        title: "A tick ahead",
        text: "A blend shows the game a tick late, which you feel as input lag. The article \
            suggests guessing ahead, but a straight guess overshoots a bounce. So this game makes \
            a third change: it runs the next tick on a copy, and draws towards that.",
        lanes: &[
            (BLENDED.with(Between::Extrapolate), "Straight guess: watch the right paddle"),
            (BLENDED, "Blended"),
            (BLENDED.with(Between::Predict), "A tick ahead"),
        ],
        measure: Measure::Lag,
        code: Code::Lines(&[], &[]),
        playbacks: &[SLOW_MOTION, REAL_TIME],
    },
];
