//! `tickpong trace`: frame times in, one CSV row a frame out.

use super::{DryRun, Frame, FrameTimes};
use crate::clock::to_millis;
use crate::loops::Timing;
use crate::report::say;
use anyhow::Result;
use std::io::{BufWriter, Write};

pub fn write(out: impl Write, timing: Timing, mut times: FrameTimes) -> Result<()> {
    let mut out = BufWriter::new(out);
    let mut dry_run = DryRun::new(timing);
    if let Some(choice) = times.choice() {
        say(choice);
    }
    let mut heading = "now_ms,ticks,alpha\n";
    while let Some(moment) = times.next_frame()? {
        if moment.starts_afresh {
            dry_run = DryRun::new(timing);
        }
        let frame = match dry_run.last {
            Some(last) if moment.is_stopped => Frame { ticks: 0, ..last },
            _ => dry_run.frame(moment.clock),
        };
        writeln!(out, "{heading}{},{},{:.4}", to_millis(moment.now), frame.ticks, frame.alpha)?;
        heading = "";
        // Someone following a live log sees each row as soon as there is nothing more to read.
        if times.is_drained() {
            out.flush()?;
        }
    }
    Ok(out.flush()?)
}
