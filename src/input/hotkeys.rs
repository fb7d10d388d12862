//! Every key with a fixed job. Its handling, its hint and the keys that no paddle may have all
//! come from this one table.

use super::{Key, Stroke};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Confirm,
    Back,
    Pause,
    Mute,
    Fullscreen,
    Overlay,
    NextLoop,
    NextBetween,
    NextCap,
}

struct Hotkey {
    key: Key,
    alt: bool,
    action: Action,
    hint: &'static str,
}

const fn plain(key: Key, action: Action, hint: &'static str) -> Hotkey {
    Hotkey { key, alt: false, action, hint }
}

const fn with_alt(key: Key, action: Action) -> Hotkey {
    Hotkey { key, alt: true, action, hint: "" }
}

/// An action's first row is the one that hints name.
const HOTKEYS: &[Hotkey] = &[
    plain(Key::ENTER, Action::Confirm, "start"),
    plain(Key::NUM_ENTER, Action::Confirm, "start"),
    plain(Key::ESCAPE, Action::Back, "pause"),
    plain(Key::P, Action::Pause, "pause"),
    plain(Key::M, Action::Mute, "mute"),
    plain(Key::F3, Action::Overlay, "timing"),
    plain(Key::F5, Action::NextLoop, "loop"),
    plain(Key::F6, Action::NextBetween, "between ticks"),
    plain(Key::F7, Action::NextCap, "frame cap"),
    plain(Key::F11, Action::Fullscreen, "fullscreen"),
    with_alt(Key::ENTER, Action::Fullscreen),
    with_alt(Key::NUM_ENTER, Action::Fullscreen),
];

impl Action {
    pub fn of(stroke: Stroke) -> Option<Self> {
        let on_key = || HOTKEYS.iter().filter(|hotkey| hotkey.key == stroke.place);
        let exact = on_key().find(|hotkey| hotkey.alt == stroke.alt);
        exact.or(on_key().next()).map(|hotkey| hotkey.action)
    }

    /// The name of its key, and a word for what it does.
    pub fn hint(self) -> (&'static str, &'static str) {
        let hotkey = HOTKEYS.iter().find(|hotkey| hotkey.action == self);
        let hotkey = hotkey.expect("every action is in the table");
        (hotkey.key.name().unwrap_or_default(), hotkey.hint)
    }
}

impl Key {
    /// A paddle's key needs a name to be saved under, and must not have another job.
    pub fn can_be_bound(self) -> bool {
        self.name().is_some() && HOTKEYS.iter().all(|hotkey| hotkey.key != self)
    }
}
