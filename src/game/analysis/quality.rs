//! How good a run of frames was, whichever loop drew them.

pub struct Quality {
    /// The frame times, shortest first.
    sorted_ms: Vec<f64>,
    pub total_ms: f64,
}

impl Quality {
    pub fn of(intervals_ms: impl IntoIterator<Item = f64>) -> Self {
        let mut sorted_ms: Vec<f64> = intervals_ms.into_iter().collect();
        sorted_ms.sort_unstable_by(f64::total_cmp);
        Self { total_ms: sorted_ms.iter().sum(), sorted_ms }
    }

    pub fn frames(&self) -> usize {
        self.sorted_ms.len()
    }

    /// By nearest rank: the shortest frame time that `percent` of the frames do not exceed.
    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let rank = (self.frames() * percent).div_ceil(100);
        self.sorted_ms.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    }

    pub fn worst_ms(&self) -> f64 {
        self.percentile_ms(100)
    }

    pub fn mean_fps(&self) -> f64 {
        1000.0 * self.frames() as f64 / self.total_ms
    }

    /// The mean rate of the slowest 1% of the frames, in frames a second.
    pub fn one_percent_low(&self) -> f64 {
        let slowest = &self.sorted_ms[self.frames() - self.frames().div_ceil(100)..];
        1000.0 * slowest.len() as f64 / slowest.iter().sum::<f64>()
    }
}
