//! Draws the speed, frame by frame, in block characters. Judder is a comb, which anyone can read.

use super::frame::Frame;
use super::motion::Motion;

const COLUMNS: usize = 60;
const FORWARDS: &[char] = &['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// These hang from the top of a second line.
const BACKWARDS: &[char] = &['▔', '▀', '█'];
const STILL: char = '·';
const STALL: char = '|';

/// A caption and one or two lines, around the worst place. There are none for a log with no frames.
pub fn lines(motion: &Motion) -> Vec<String> {
    let all = &motion.log.frames;
    let worst = motion.worst_frames().first().copied().unwrap_or(all.len() / 2);
    let start = worst.saturating_sub(COLUMNS / 4).min(all.len().saturating_sub(COLUMNS));
    // A coarse clock misreports the frames' times, so then each row's step stands for its speed.
    let mut frames = all[start..all.len().min(start + COLUMNS)].to_vec();
    if let Some((first, _)) = frames.first().zip(motion.coarse_clock.as_ref()) {
        let line = first.to.line;
        frames = motion.log.rows().skip_while(|row| row.to.line < line).take(COLUMNS).collect();
    }
    let (Some(first), Some(last)) = (frames.first(), frames.last()) else { return Vec::new() };

    // `x` may be going either way. The way that it goes here is drawn upwards.
    let overall = Frame { from: all[0].from, to: all[all.len() - 1].to };
    let ways = frames.iter().filter(|it| !it.is_still()).map(|frame| frame.step().signum());
    let way = if overall.ticks() > 0.0 { 1.0 } else { ways.sum::<f64>().signum() };
    let speed = |it: &Frame| if motion.coarse_clock.is_some() { it.step() } else { it.speed() };
    let is_a_stall = |frame: &Frame| motion.log.is_a_stall(frame);
    let to_scale = frames.iter().filter(|it| !is_a_stall(it) && !motion.log.is_a_wrap(it));
    let top_speed = to_scale.map(|frame| way * speed(frame)).fold(0.0, f64::max);
    let height = |frame: &Frame| way * speed(frame) / top_speed;

    let above = |frame: &Frame| match frame {
        _ if is_a_stall(frame) => STALL,
        _ if frame.is_still() => STILL,
        _ => bar(height(frame), FORWARDS),
    };
    let below: String = frames.iter().map(|frame| bar(-height(frame), BACKWARDS)).collect();
    let mut caption = format!("in each frame of lines {} to {}", first.to.line, last.to.line);
    let mut lines = vec![frames.iter().map(above).collect::<String>().trim_end().into()];
    if frames.iter().any(Frame::is_still) {
        caption += &format!("; {STILL} is standing still");
    }
    if frames.iter().any(is_a_stall) {
        caption += &format!("; {STALL} is a stall");
    }
    if !below.trim().is_empty() {
        caption += "; the lower line is backwards";
        lines.push(below.trim_end().into());
    }
    lines.insert(0, caption);
    lines
}

/// `height` is a share of the tallest bar. Any height above 0 shows.
fn bar(height: f64, bars: &[char]) -> char {
    let steps = (height * bars.len() as f64).round() as usize;
    if height > 0.0 { bars[steps.clamp(1, bars.len()) - 1] } else { ' ' }
}
