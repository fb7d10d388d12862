//! `tickpong trace`: frame times in, one CSV row a frame out.

use super::{DryRun, Frame};
use crate::capture::Capture;
use crate::output::report;
use crate::timing::{Timing, to_millis};
use anyhow::Result;
use std::io::{BufWriter, Write};

pub fn write(out: impl Write, timing: Timing, mut capture: Capture) -> Result<()> {
    let mut out = BufWriter::new(out);
    let mut dry_run = DryRun::new(timing);
    if let Some(choice) = capture.note() {
        report(choice);
    }
    let mut heading = "now_ms,ticks,alpha\n";
    while let Some(captured) = capture.next_frame()? {
        if captured.restarts_loop {
            dry_run = DryRun::new(timing);
        }
        let frame = match dry_run.last {
            Some(last) if captured.is_stopped => Frame { ticks: 0, ..last },
            _ => dry_run.frame(captured.clock),
        };
        writeln!(out, "{heading}{},{},{:.4}", to_millis(captured.now), frame.ticks, frame.alpha)?;
        heading = "";
        // Someone following a live log sees each row as soon as there is nothing more to read.
        if capture.may_block() {
            out.flush()?;
        }
    }
    Ok(out.flush()?)
}
