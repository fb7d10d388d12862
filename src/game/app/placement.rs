//! Saves the window's size and monitor when the user changes them.
//!
//! Nothing tells a program who moved its window. So whatever happens to a new window until it first
//! settles is taken to be the window manager's doing, and only later changes are saved.

use crate::game::files::store::Store;
use crate::game::math::Position;
use crate::game::platform::{Placement, Window};
use std::time::{Duration, Instant};

/// A placement must last this long to count, so that a drag is saved only once.
const SETTLE_TIME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct PlacementSaver {
    /// The placement that last settled, with the last size that the window had of its own.
    known: Option<Placement>,
    /// Whether the window opened as a tile. Its sizes are then never the user's choice.
    is_tiled: bool,
    change: Change,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Change {
    None,
    #[default]
    New,
    Settling {
        since: Instant,
    },
    /// `SETTLE_TIME` has passed. One more poll must find no change before the placement is saved,
    /// since a slow frame leaves events unread.
    Settled,
}

impl PlacementSaver {
    pub fn note_change(&mut self) {
        self.change = Change::New;
    }

    /// Call this between each poll for events and the next, once the window is on show.
    pub fn save_if_settled(&mut self, window: &Window, store: &mut Store) {
        match self.change {
            Change::New => self.change = Change::Settling { since: Instant::now() },
            Change::Settling { since } if since.elapsed() > SETTLE_TIME => {
                self.change = Change::Settled;
            }
            Change::Settled => self.save(window, store),
            _ => {}
        }
    }

    pub fn save(&mut self, window: &Window, store: &mut Store) {
        let change = std::mem::replace(&mut self.change, Change::None);
        if change == Change::None || window.is_hidden() {
            return;
        }
        let now = window.placement();
        let known = self.known.unwrap_or(now);
        let had_own_size = self.known.is_some_and(|it| it.size.is_some());
        if now.size.is_some() && !had_own_size {
            self.is_tiled = window.has_size_of_a_tile();
        }
        // A window that leaves an unplugged monitor was not moved by the user.
        let is_plugged_in = |corner: Position| window.has_monitor_at(corner);
        let was_moved = now.monitor != known.monitor && known.monitor.is_some_and(is_plugged_in);
        let was_resized = had_own_size && now.size.is_some() && now.size != known.size;
        // Some window managers forget during fullscreen that the window was maximised.
        let maximised = if now.fullscreen { known.maximised } else { now.maximised };

        store.change_settings(|settings| {
            if was_moved {
                settings.monitor = now.monitor;
            }
            if was_resized && !self.is_tiled {
                settings.window = now.size;
            }
            if maximised != known.maximised {
                settings.maximised = maximised;
            }
        });
        self.known = Some(Placement { size: now.size.or(known.size), maximised, ..now });
    }
}
