//! The lanes as they were at regular places in a capture. A loop's state depends on every frame
//! before, so a seek runs on from the nearest of these, and not from the first frame.

use super::lane::Lane;

const FRAMES_APART: usize = 1024;

/// Item `i` is the lanes just before frame `i * FRAMES_APART`.
pub struct Checkpoints(Vec<Vec<Lane>>);

impl Checkpoints {
    /// `lanes` must not have run a frame yet.
    pub fn new(lanes: &[Lane]) -> Self {
        Self(vec![copy(lanes)])
    }

    /// Keeps a copy of the lanes, if a checkpoint is due after this many frames.
    pub fn offer(&mut self, frames_run: usize, lanes: &[Lane]) {
        if frames_run == self.0.len() * FRAMES_APART {
            self.0.push(copy(lanes));
        }
    }

    /// The latest checkpoint at or before `frame`: the frames that it has run, and its lanes.
    pub fn before(&self, frame: usize) -> (usize, Vec<Lane>) {
        let index = (frame / FRAMES_APART).min(self.0.len() - 1);
        (index * FRAMES_APART, copy(&self.0[index]))
    }
}

fn copy(lanes: &[Lane]) -> Vec<Lane> {
    lanes.iter().map(Lane::without_frames).collect()
}
