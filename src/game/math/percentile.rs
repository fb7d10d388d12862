//! The value that a given share of some values do not exceed.

/// By nearest rank. It is 0 if there are no values.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    match (values.len() * percent).div_ceil(100) {
        0 => 0.0,
        rank => *values.select_nth_unstable_by(rank - 1, f64::total_cmp).1,
    }
}
