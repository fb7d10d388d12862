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
