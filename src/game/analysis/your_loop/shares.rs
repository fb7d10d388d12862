//! How much evidence is enough.

use crate::game::math::mean;

/// What happens fewer times than this may be chance.
pub const SEVERAL: usize = 3;
pub const MOST: f64 = 2.0 / 3.0;
const NEARLY_ALL: f64 = 0.9;

/// Whether `holds` for most of `items`, of which there must be some.
pub fn most<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) -> bool {
    share(items, holds) >= Some(MOST)
}

/// Whether `holds` for nearly all of `items`, of which there must be some.
pub fn nearly_all<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) -> bool {
    share(items, holds) >= Some(NEARLY_ALL)
}

fn share<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) -> Option<f64> {
    mean(items.into_iter().map(|item| f64::from(holds(&item))))
}

/// By nearest rank. It is 0 if there are no values.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    match (values.len() * percent).div_ceil(100) {
        0 => 0.0,
        rank => *values.select_nth_unstable_by(rank - 1, f64::total_cmp).1,
    }
}
