//! The least lag that the player felt, beside the article's loop and beside other people.

use super::stage::{LADDER, Rung};
use super::tables::LEFT;
use crate::game::math::Rect;
use crate::game::render::Color;
use crate::game::render::palette::{BLUE, GREEN, PANEL, RED};
use crate::game::ui::screens::prelude::*;
use std::fmt::Arguments;
use std::ops::Range;

/// How much older the article's picture is than this game's, on average: a tick for its blend, and
/// the rest for its slip.
const ARTICLE_LAG_MS: i64 = 47;
/// The least lag that each person could feel with a mouse, and the median. From Forch, Franke, Rauh
/// and Krems (2017).
const STUDY_MS: Range<i64> = 34..137;
const STUDY_MEDIAN_MS: i64 = 54;
/// A bar's track, at one unit a millisecond.
const TRACK: Rect = Rect::new(162.0, 0.0, 142.0, 7.0);
const ROW_HEIGHT: f32 = 12.0;

pub fn draw(scene: &mut Scene, top: f32, felt_ms: Option<i64>) {
    let [yours, articles, peoples, source] = [0.0, 1.0, 2.0, 3.0].map(|row| top + row * ROW_HEIGHT);
    let easiest = Rung::first_of(LADDER).lag_ms();
    match felt_ms {
        Some(felt) => row(scene, yours, GREEN, format_args!("You felt {felt} ms"), 0..felt),
        None => row(scene, yours, ACCENT, format_args!("Not proved at {easiest} ms"), 0..0),
    }
    let label = format_args!("The article's loop adds {ARTICLE_LAG_MS} ms");
    row(scene, articles, RED, label, 0..ARTICLE_LAG_MS);
    let label = format_args!("People in a study: {} to {} ms", STUDY_MS.start, STUDY_MS.end);
    row(scene, peoples, BLUE, label, STUDY_MS);
    scene.fill(bar(peoples, STUDY_MEDIAN_MS..STUDY_MEDIAN_MS + 1), PANEL);
    let study = format_args!(
        "Their median was {STUDY_MEDIAN_MS} ms, with a mouse (Forch and others, 2017)."
    );
    scene.text(LEFT, source, Pen::left(DIM), study);
}

fn row(scene: &mut Scene, y: f32, color: Color, label: Arguments, millis: Range<i64>) {
    scene.text(LEFT, y, Pen::left(color), label);
    scene.fill(Rect { y, ..TRACK }, PANEL);
    scene.fill(bar(y, millis), color);
}

fn bar(y: f32, millis: Range<i64>) -> Rect {
    Rect::new(TRACK.x + millis.start as f32, y, (millis.end - millis.start) as f32, TRACK.height)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::timing::{DryRun, Loop, Stats, Timing};

    #[test]
    fn the_articles_loop_adds_the_lag_that_the_chart_says() {
        // At these rates, frames fall at every point of a tick.
        for fps in [59, 77, 144] {
            let [article, port] = [Loop::Article, Loop::Port].map(Timing::of).map(|timing| {
                let (mut run, mut stats) = (DryRun::new(timing), Stats::new(timing.step()));
                (0..2 * fps)
                    .for_each(|it| stats.add(&run.frame(Duration::from_secs(1) * it / fps)));
                stats.delay.get().unwrap()
            });
            assert!((article - port - ARTICLE_LAG_MS as f64).abs() < 2.0, "{}", article - port);
        }
    }
}
