//! `tickpong trace`: frame times in, one CSV row a frame out.

use super::{DryRun, FrameTimes};
use crate::clock::to_millis;
use crate::loops::Timing;
use anyhow::Result;
use std::io::{BufWriter, Write};

pub fn write(out: impl Write, timing: Timing, mut times: FrameTimes) -> Result<()> {
    let mut out = BufWriter::new(out);
    let mut dry_run = DryRun::new(timing);
    while let Some(now) = times.next_time()? {
        let frame = dry_run.frame(now);
        if frame.index == 0 {
            writeln!(out, "now_ms,ticks,alpha")?;
        }
        writeln!(out, "{},{},{:.4}", to_millis(now), frame.ticks, frame.alpha)?;
        // Someone following a live log sees each row as soon as there is nothing more to read.
        if times.is_drained() {
            out.flush()?;
        }
    }
    Ok(out.flush()?)
}
