//! Running means: over a whole run, and over the latest second for figures that are shown live.

use std::time::Duration;

/// One total divided by another: squared errors by frames, say, or frames by seconds.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    pub fn add(&mut self, amount: f64, weight: f64) {
        self.sum += amount;
        self.weight += weight;
    }

    /// `None` until something has been added.
    pub fn get(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}

/// `None` if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut mean = Mean::default();
    values.into_iter().for_each(|value| mean.add(value, 1.0));
    mean.get()
}

/// The root mean square.
pub fn rms(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    mean(values.into_iter().map(|value| value * value)).map(f64::sqrt)
}

/// A mean that changes only once a second, so that it can be read on screen.
#[derive(Default)]
pub struct LiveMean {
    last_second: Option<f64>,
    this_second: Mean,
    elapsed: Duration,
}

impl LiveMean {
    pub fn add(&mut self, amount: f64, weight: f64, elapsed: Duration) {
        self.this_second.add(amount, weight);
        self.elapsed += elapsed;
        if self.elapsed >= Duration::from_secs(1) {
            *self = Self { last_second: self.this_second.get(), ..Self::default() };
        }
    }

    /// Counts events, so that the mean is their number a second.
    pub fn count(&mut self, events: u32, elapsed: Duration) {
        self.add(f64::from(events), elapsed.as_secs_f64(), elapsed);
    }

    pub fn get(&self) -> Option<f64> {
        self.last_second.or(self.this_second.get())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_live_mean_holds_still_for_a_second_and_then_is_that_seconds() {
        let mut mean = LiveMean::default();
        let readings = [3.0, 3.0, 4.0, 4.0].map(|amount| {
            mean.add(amount, 1.0, Duration::from_millis(500));
            mean.get().unwrap()
        });
        assert_eq!(readings, [3.0, 3.0, 3.0, 4.0]);
    }
}
