//! How each fault of the ticks, the clock or the interpolation value shows in a log.

use super::evidence::{RATE_TOLERANCE, TOLERANCE};
use super::{Evidence, MAX_MADE_UP_MS};
use crate::game::analysis::your_loop::books::Account;
use crate::game::analysis::your_loop::frame::{Frame, total};
use crate::game::analysis::your_loop::hitches::LOWEST_CAP_MS;
use crate::game::analysis::your_loop::shares::{SEVERAL, most, nearly_all};
use crate::game::analysis::your_loop::steps::is_same;
use crate::game::math::percentile;

pub fn coarse_clock(evidence: &Evidence) -> Option<String> {
    let clock = evidence.motion.coarse_clock.as_ref()?;
    Some(format!("reads a coarse clock, which {}, so its frames move unequally", clock.describe()))
}

pub fn tick_a_frame(evidence: &Evidence) -> Option<String> {
    let is_off_the_clock = evidence.motion.is_uneven() || evidence.missed_rate.is_some();
    let never_varies = evidence.lowest == evidence.highest
        && evidence.most_ticks == 1.0
        && evidence.steady_without_ticks().next().is_none();
    let words = "runs one tick a frame, so its speed follows the frame rate. It ignores the clock, \
                 or it ticks under an `if` and cannot keep up: the log cannot tell which. If each \
                 tick uses the frame's own time, log `x` instead";
    (is_off_the_clock && never_varies).then(|| words.into())
}

pub fn whole_ticks(evidence: &Evidence) -> Option<String> {
    let words = match (evidence.lowest, evidence.highest) {
        (0.0, 0.0) => "has no interpolation, or divides whole numbers: the log cannot tell which",
        (lowest, highest) if lowest == highest => "has no interpolation: it draws only whole ticks",
        _ if evidence.is_on_ticks => "divides whole numbers: its value is only ever 0 or 1",
        _ => return None,
    };
    // A right loop's value stays the same too, if each frame takes a whole number of ticks.
    let stands_out = |three: &&[Frame]| {
        three[0].ticks() != three[1].ticks()
            && three[2].ticks() != three[1].ticks()
            && evidence.error(&three[1]).abs() > 2.0 * TOLERANCE
    };
    let threes = evidence.steady_runs().flat_map(|run| run.windows(3));
    (threes.filter(stands_out).count() >= SEVERAL).then(|| words.into())
}

/// The value still holds the frame's own ticks, unless it was clamped to 1.
pub fn value_before_ticks(evidence: &Evidence) -> Option<String> {
    let is_predicted = |frame: &&Frame| {
        (0.0..=1.0).contains(&(frame.to.value - frame.ticks())) || frame.to.value == 1.0
    };
    let fits = evidence.has_jerks
        && !evidence.is_on_ticks
        && nearly_all(evidence.steady(), is_predicted)
        && evidence.steady().any(|frame| frame.to.value > 1.0 || frame.ticks() == 0.0)
        && nearly_all(evidence.steady_with_ticks(), |frame| frame.to.value >= 1.0);
    let words = "works out its value before its ticks, so a frame that ticks is drawn too far on";
    fits.then(|| words.into())
}

/// A frame with no tick stands still, and the next tick makes that up.
pub fn stale_value(evidence: &Evidence) -> Option<String> {
    let from_tick_to_tick = evidence.between(|frame| frame.ticks() > 0.0);
    let is_on_time =
        |frame: &Frame| evidence.error(frame).abs() * evidence.tick_ms <= evidence.slack_ms;
    let fits = evidence.has_jerks
        && nearly_all(evidence.steady_without_ticks(), |frame| frame.is_still())
        && nearly_all(from_tick_to_tick.filter(|it| evidence.log.is_long(it)), is_on_time);
    fits.then(|| "sets its value only when it ticks, so a frame with no tick does not move".into())
}

pub fn dropped_remainder(evidence: &Evidence) -> Option<String> {
    // The frames with no tick show how long a tick is meant to be.
    let idle = || evidence.steady_without_ticks();
    let meant_tick_ms = total(idle(), Frame::took_ms) / total(idle(), Frame::change);
    let is_predicted = |frame: &&Frame| {
        (frame.change() * meant_tick_ms - frame.took_ms()).abs() <= evidence.slack_ms
    };
    let (rate, meant) = (evidence.rate(), 1000.0 / meant_tick_ms);
    let fits = rate < (1.0 - RATE_TOLERANCE / 2.0) * meant
        && nearly_all(evidence.steady_with_ticks(), |frame| frame.to.value == 0.0)
        && nearly_all(idle(), is_predicted);
    fits.then(|| {
        format!(
            "drops the time left after a tick, so it runs {rate:.0} ticks a second, not {meant:.0}"
        )
    })
}

pub fn if_for_while(evidence: &Evidence) -> Option<String> {
    let due =
        |frame: &Frame| frame.from.value + (frame.took_ms() - evidence.slack_ms) / evidence.tick_ms;
    let is_behind = |frame: &Frame| frame.ticks() == 1.0 && frame.to.value >= 1.0;
    let leaves_a_tick =
        |pair: &[Frame]| due(&pair[0]) > 2.0 && is_behind(&pair[0]) && is_behind(&pair[1]);
    let idle = evidence.steady_without_ticks();
    let fits = evidence.most_ticks == 1.0
        && !evidence.is_on_ticks
        && evidence.log.frames.windows(2).any(leaves_a_tick)
        && idle.into_iter().all(|frame| frame.to.value <= 1.0 + TOLERANCE);
    let words = "runs one tick a frame at most, as with `if` for `while`, so long frames slow it";
    fits.then(|| words.into())
}

/// Every frame reaches the limit on ticks, and leaves some still due.
pub fn never_keeps_up(evidence: &Evidence) -> Option<String> {
    let limit = evidence.most_ticks;
    let leaves_ticks_due = |frame: &&Frame| frame.ticks() == limit && frame.to.value >= 1.0;
    let is_slow = evidence.log.usual_ms > LOWEST_CAP_MS || evidence.highest > 2.0;
    let fits = limit > 1.0
        && (is_slow || evidence.motion.is_uneven())
        && most(evidence.steady(), leaves_ticks_due);
    fits.then(|| {
        format!(
            "cannot keep up: every frame runs {limit} ticks, however long it takes, so the game's \
             speed follows the frame rate"
        )
    })
}

pub fn fixed_step(evidence: &Evidence) -> Option<String> {
    let words = "moves equally far in every frame, so its speed follows the frame rate. It adds a \
                 fixed time, or caps each frame's time below its length";
    evidence.motion.ignores_the_clock().then(|| words.into())
}

pub fn capped_time(evidence: &Evidence) -> Option<String> {
    // In steady frames, only the hitches show a cap: they all move equally far.
    let step = percentile(evidence.cut_short().map(Frame::step), 50);
    let is_capped = |frame: &&Frame| is_same(frame.step(), step, evidence.log.rounding);
    let caps_hitches = evidence.loses_time() && nearly_all(evidence.cut_short(), is_capped);
    let cap_ms = evidence.motion.cap_ms.or(caps_hitches.then_some(step * evidence.tick_ms))?;
    Some(format!("caps each frame's time at {cap_ms:.0} ms, so long frames slow it"))
}

/// Each hitch that loses time has reached the limit on ticks.
pub fn too_few_ticks(evidence: &Evidence) -> Option<String> {
    let limit = evidence.most_ticks;
    let fits =
        evidence.loses_time() && nearly_all(evidence.cut_short(), |frame| frame.ticks() == limit);
    fits.then(|| {
        format!("cannot keep up with long frames: it stops at {limit} ticks, and loses time")
    })
}

/// The value wraps round at another moment than the tick runs, and each such leap is undone.
pub fn second_clock(evidence: &Evidence) -> Option<String> {
    let errors = || evidence.motion.moving_frames().map(|frame| evidence.error(frame));
    let is_whole = |ticks: &f64| (ticks - ticks.round()).abs() < 2.0 * TOLERANCE;
    let leaps = || errors().map(f64::round).filter(|ticks| *ticks != 0.0);
    let fits = evidence.steady().any(|it| !it.is_still() && evidence.error(it).round() == -1.0)
        && evidence.lowest >= 0.0
        && nearly_all(errors(), is_whole)
        && nearly_all(leaps().zip(leaps().skip(1)), |(leap, next)| *leap == -next);
    let words = "reads the clock again for its value, so now and then it leaps by a tick and back";
    fits.then(|| words.into())
}

pub fn unknown_judder(evidence: &Evidence) -> Option<String> {
    // In slow motion a step may shrink to a digit or two, and rounding then looks like judder.
    let fits = evidence.motion.judders() && evidence.log.is_precise();
    fits.then(|| "moves unevenly, and no known fault fits".into())
}

pub fn unknown_loss(evidence: &Evidence) -> Option<String> {
    evidence.loses_time().then(|| "loses time in long frames, and no known fault fits".into())
}

/// The speed falls just as the frames grow longer, which slow motion does not do.
pub fn speed_follows_frames(evidence: &Evidence) -> Option<String> {
    let books = evidence.books;
    let least_ms = MAX_MADE_UP_MS.max(RATE_TOLERANCE * books.real_ms(Account::Usual));
    let words = "keeps its steps while its frame rate changes, so its speed follows the frame rate";
    (books.lost_ms(Account::Capped).abs() > least_ms).then(|| words.into())
}

/// The value is out of range even in frames that left no tick due.
pub fn out_of_range(evidence: &Evidence) -> Option<String> {
    let (lowest, highest, margin) = (evidence.lowest, evidence.highest, evidence.value_margin());
    let is_too_high = |row: Frame| {
        let may_owe_ticks = row.ticks() > 1.0 && row.ticks() == evidence.most_ticks;
        row.to.value > 1.0 + margin && !may_owe_ticks && !row.is_still()
    };
    let fits = lowest < -margin || evidence.log.rows().any(is_too_high);
    fits.then(|| format!("draws outside its last two ticks, from {lowest:.2} to {highest:.2}"))
}

pub fn wrong_rate(evidence: &Evidence) -> Option<String> {
    let (rate, expected) = (evidence.rate(), evidence.missed_rate?);
    Some(format!("runs at {rate:.1} ticks a second, not {expected:.0}"))
}

/// The value passes 1 only in frames that reached the limit on ticks, and so left some still due.
pub fn unclamped(evidence: &Evidence) -> Option<String> {
    let is_too_high = |row: &Frame| row.to.value > 1.0 + evidence.value_margin() && !row.is_still();
    let too_high = evidence.log.rows().filter(is_too_high);
    let fits =
        evidence.most_ticks > 1.0 && nearly_all(too_high, |row| row.ticks() == evidence.most_ticks);
    fits.then(|| {
        format!("has no clamp: its value reaches {:.1}, past the latest tick", evidence.highest)
    })
}
