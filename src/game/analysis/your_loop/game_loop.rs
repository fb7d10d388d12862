//! The verdict on a loop, from each frame's time, ticks and interpolation value.

use super::books::{Account, Books};
use super::faults::{self, Evidence, MAX_MADE_UP_MS, Recovery};
use super::frame::Frame;
use super::jerks::JERK_MS;
use super::judgement::{Judgement, remark_on_pauses};
use super::log::Log;
use super::motion::{Motion, VARY_THE_FRAMES};
use super::shares::nearly_all;
use super::spans::Kind;
use crate::game::analysis::capture::Sample;
use crate::game::analysis::{MAX_LISTED, MIN_FRAMES};
use crate::game::math::percentile;

/// A value that is coarser than this is more likely exact, such as 0 or 0.5, than rounded.
const COARSEST_DIGIT: f64 = 0.01;

const SUBJECT: &str = "your loop";
const NO_COLUMNS: &str = "log some rows with both `ticks` and `alpha`";
const A_TOTAL: &str = "`ticks` only grows, so it seems to be a total. Log the ticks of each frame";
const NO_TICKS: &str = "it hardly ever ticks. Log it while the game runs";
const ONE_VALUE: &str =
    "its frames had the same interpolation value, so the log cannot show the blend";
const NO_USUAL_SPEED: &str =
    "much of this log is stopped, slowed or catching up. Log more play at one speed";
const RIGHT: &str = "Your loop is right: it moves evenly by the clock, and recovers from a stall.";
const RIGHT_WITHOUT_A_STALL: &str = "Your loop is right, as far as this log shows: it moves evenly \
    by the clock.\nThis log has no long stall. To test how it recovers, log a freeze of two seconds.";
const BLEND_NOT_SEEN: &str = "\nThis log does not show the blend itself. To check that too, log \
    where something is drawn as `x`.";

pub struct Expectation {
    pub tick_rate: Option<f64>,
    /// Whether the blend is judged in another way, or is known to be right.
    pub is_blend_seen: bool,
    /// Whether the log itself names a loop that reads the clock, as the game's own does.
    pub reads_the_clock: bool,
}

pub fn judge(samples: &[Sample], expected: Expectation, mut judgement: Judgement) -> Judgement {
    let log = Log::new(samples, COARSEST_DIGIT);
    if samples.is_empty() {
        return judgement.without_verdict(SUBJECT, NO_COLUMNS);
    } else if ticks_are_a_total(&log) {
        return judgement.without_verdict(SUBJECT, A_TOTAL);
    }
    let mut motion = Motion::of(&log);
    motion.has_equal_steps &= !expected.reads_the_clock;
    let books = Books::of(&motion);
    judgement.tick_ms = books.as_ref().map(|books| books.tick_ms);
    let books = match (motion.why_it_shows_nothing(), books) {
        (None, Some(books)) if log.rows().any(|row| row.ticks() > 0.0) => books,
        (why, _) => {
            judgement.add_motion(&motion);
            return judgement.without_verdict(SUBJECT, why.as_deref().unwrap_or(NO_TICKS));
        }
    };
    let evidence = Evidence::new(&motion, &books, expected.tick_rate);
    add_figures(&mut judgement, &evidence);

    let faults = faults::find(&evidence);
    if !faults.is_empty() {
        return judgement.with_verdict(format!("Your loop {}", faults.join("\nIt also ")));
    } else if let Some(why) = doubt(&evidence) {
        return judgement.without_verdict(SUBJECT, &why);
    }
    let is_tested = motion.spans_of(Kind::Stall).any(|stall| stall.took_ms() > MAX_MADE_UP_MS);
    let right = if is_tested { RIGHT } else { RIGHT_WITHOUT_A_STALL };
    let remarks = remark_on_pauses(&motion) + &remarks_on_speed(&books);
    let blend = if expected.is_blend_seen { "" } else { BLEND_NOT_SEEN };
    judgement.with_verdict(format!("{right}{remarks}{blend}"))
}

fn add_figures(judgement: &mut Judgement, evidence: &Evidence) {
    let Evidence { motion, books, .. } = evidence;
    let has_one_speed = books.is_mostly_at_the_usual_speed();
    if has_one_speed {
        judgement.add("tick rate", format!("{:.1} a second", evidence.rate()));
    }
    judgement.add("value", format!("from {:.2} to {:.2}", evidence.lowest, evidence.highest));
    // With equal steps, only hitches that lose time show how long a step is meant to take.
    if has_one_speed && (motion.loses_time || !motion.has_equal_steps) {
        judgement.add("game time", books.describe());
    }
    for stall in Recovery::all(books).filter(|it| it.cause.kind == Kind::Stall).take(MAX_LISTED) {
        judgement.add("stall", stall.describe());
    }
    judgement.add_motion(motion);
}

/// Why a log in which no fault was found still does not show that the loop is right.
fn doubt(evidence: &Evidence) -> Option<String> {
    let backwards = evidence.motion.moving_frames().find(|frame| evidence.goes_backwards(frame));
    if let Some(why) = evidence.motion.doubt() {
        Some(why)
    } else if let Some(frame) = backwards {
        Some(format!("it goes backwards at line {}. Log a longer run", frame.to.line))
    } else if !evidence.books.is_mostly_at_the_usual_speed() {
        Some(NO_USUAL_SPEED.into())
    } else if evidence.is_on_ticks || nearly_all(evidence.steady(), |it| it.change() == 0.0) {
        Some(format!("{ONE_VALUE}. {VARY_THE_FRAMES}"))
    } else {
        None
    }
}

/// A total grows while the frames do not. In a spiral of death, both grow.
fn ticks_are_a_total(log: &Log) -> bool {
    let ticks = || log.rows().map(|row| row.ticks());
    let (Some(first), Some(last)) = (ticks().next(), ticks().last()) else { return false };
    let (earlier, later) = log.frames.split_at(log.frames.len() / 2);
    let usual_ms = |frames: &[Frame]| percentile(frames.iter().map(Frame::took_ms), 50);
    ticks().is_sorted()
        && last > first + MIN_FRAMES as f64
        && usual_ms(later) < 1.5 * usual_ms(earlier)
}

/// A line each on slow and on fast motion, which are no fault.
fn remarks_on_speed(books: &Books) -> String {
    let mut text = String::new();
    for (account, name) in [(Account::Slow, "slow"), (Account::Fast, "fast")] {
        let (real_ms, lost_ms) = (books.real_ms(account), books.lost_ms(account));
        if lost_ms.abs() > JERK_MS {
            let (seconds, percent) = (real_ms / 1000.0, 100.0 * (real_ms - lost_ms) / real_ms);
            text += &format!(
                "\nFor {seconds:.1} s it runs at {percent:.0}% of its usual speed, as in \
                 {name} motion."
            );
        }
    }
    text
}
