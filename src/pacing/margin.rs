//! How long before its refresh a frame starts.
//!
//! The margin is the second longest recent work, so that one slow frame does not widen it, plus a
//! little for safety, plus an allowance. The allowance is for time that the program cannot measure,
//! such as a compositor's. It grows when a frame misses its refresh although its work fitted, and
//! it shrinks while none does.

/// The time that the margin leaves beyond the work.
const SAFETY_MS: f64 = 0.75;
/// The least margin, however quick the work has been.
const MIN_MARGIN_MS: f64 = 3.5;
/// A compositor needs a frame well before the refresh, so the least margin grows by this fraction
/// of a period.
const COMPOSITOR_FRACTION: f64 = 0.4;
/// A miss adds this to the allowance, and each `SPAN_MS` with no miss takes it off.
const STEP_MS: f64 = 1.0;
/// A frame's work is remembered for the rest of its span of this length, and for the next.
const SPAN_MS: f64 = 10_000.0;

#[derive(Clone, Debug)]
pub struct Margin {
    /// The time between the refreshes for which all of this was learned.
    pub period_ms: f64,
    has_compositor: bool,
    span_began_ms: f64,
    /// The longest work and the second longest: in this span, and in the one before.
    longest_work_ms: [[f64; 2]; 2],
    allowance_ms: f64,
    allowance_changed_ms: f64,
    /// Whether a frame's work has nearly filled the margin. The next miss is then blamed on that.
    expects_a_miss: bool,
}

impl Margin {
    /// The margin starts wider than the least, since it takes a while to see a rare late wake-up.
    pub fn new(period_ms: f64, has_compositor: bool, now_ms: f64) -> Self {
        Self {
            period_ms,
            has_compositor,
            span_began_ms: now_ms,
            longest_work_ms: [[0.0; 2], [MIN_MARGIN_MS; 2]],
            allowance_ms: 0.0,
            allowance_changed_ms: now_ms,
            expects_a_miss: false,
        }
    }

    pub fn get_ms(&self) -> f64 {
        let [[first, second], [last_first, last_second]] = self.longest_work_ms;
        // The second longest of both spans together.
        let work_ms = first.min(last_first).max(second).max(last_second);
        let compositor_ms = f64::from(self.has_compositor) * COMPOSITOR_FRACTION * self.period_ms;
        let for_work_ms = (work_ms + SAFETY_MS).max(MIN_MARGIN_MS + compositor_ms);
        (for_work_ms + self.allowance_ms).min(self.max_ms())
    }

    /// Notes a frame that was drawn at `now_ms`, `work_ms` after it was meant to start.
    pub fn add_work(&mut self, now_ms: f64, work_ms: f64) {
        self.expects_a_miss |= work_ms + SAFETY_MS > self.get_ms();
        if now_ms - self.span_began_ms > SPAN_MS {
            self.span_began_ms = now_ms;
            self.longest_work_ms = [[0.0; 2], self.longest_work_ms[0]];
        }
        if now_ms - self.allowance_changed_ms > SPAN_MS {
            self.change_allowance(now_ms, -STEP_MS);
        }
        // A frame that is longer than a refresh would have missed with any margin.
        if work_ms < self.period_ms {
            let [first, second] = self.longest_work_ms[0];
            self.longest_work_ms[0] = [first.max(work_ms), first.min(work_ms).max(second)];
        }
    }

    /// Notes a frame that started late, and then missed this many refreshes.
    pub fn add_miss(&mut self, now_ms: f64, refreshes: u32) {
        let is_explained = std::mem::take(&mut self.expects_a_miss);
        // More than one refresh is a stall, which no margin would have prevented.
        if refreshes == 1 && !is_explained && self.get_ms() < self.max_ms() {
            self.change_allowance(now_ms, STEP_MS);
        }
    }

    fn change_allowance(&mut self, now_ms: f64, by_ms: f64) {
        self.allowance_ms = (self.allowance_ms + by_ms).max(0.0);
        self.allowance_changed_ms = now_ms;
    }

    /// A compositor may need a frame more than a period before it shows it.
    fn max_ms(&self) -> f64 {
        if self.has_compositor { 2.0 * self.period_ms } else { self.period_ms }
    }
}
