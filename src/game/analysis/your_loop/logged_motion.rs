//! A log's own motion, frame by frame, for the lab to play.

use super::frame::Frame;
use super::{judge_loop, positions, whole_rows};
use crate::game::analysis::capture::{Capture, Sample};
use anyhow::Result;

#[derive(Debug, PartialEq)]
pub struct LoggedMotion {
    /// Whether the places are values of `x`. If not, they are the game's time in milliseconds.
    pub is_x: bool,
    /// One for the first frame, and one for each later frame that has an interval.
    pub places: Vec<f64>,
    /// The indices of the places that end a jerk's first frame, in order.
    pub jerks: Vec<usize>,
    /// The first sentence of what `compare` says.
    pub verdict: String,
}

impl LoggedMotion {
    /// `x` comes first, since it is what was drawn. `None` if the file shows no motion.
    pub fn of(capture: &Capture) -> Result<Option<Self>> {
        let (samples, judgement, unit) = match whole_rows(capture, &capture.positions)? {
            Some(samples) => (samples, positions::judge(samples), Some(1.0)),
            None => {
                let Some(samples) = whole_rows(capture, &capture.ticks)? else { return Ok(None) };
                let judgement = judge_loop(capture, samples, None);
                let tick_ms = judgement.tick_ms;
                (samples, judgement, tick_ms)
            }
        };
        let (Some(unit), Some(first)) = (unit, samples.first()) else { return Ok(None) };
        let is_x = capture.positions.is_some();
        // A blend draws the game as it was a tick ago.
        let start = if is_x { first.value } else { (first.value - 1.0) * unit };

        let (mut places, mut jerks) = (vec![start], Vec::new());
        let has_an_interval = capture.frames().skip(1).map(|frame| frame.interval.is_some());
        let frames =
            samples.windows(2).map(|rows: &[Sample]| Frame { from: &rows[0], to: &rows[1] });
        for (frame, _) in frames.zip(has_an_interval).filter(|(_, is_played)| *is_played) {
            if judgement.jerk_lines.binary_search(&frame.to.line).is_ok() {
                jerks.push(places.len());
            }
            places.push(places[places.len() - 1] + frame.step() * unit);
        }
        let first_line = judgement.verdict.lines().next().unwrap_or_default();
        let verdict = first_line.split_inclusive(". ").next().unwrap_or_default().into();
        Ok(Some(Self { is_x, places, jerks, verdict }))
    }
}
