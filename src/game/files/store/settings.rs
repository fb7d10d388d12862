//! `settings.toml`.

use super::format::{Document, Field, bare, field, number, switch};
use crate::game::clock::FrameCap;
use crate::game::input::{Bindings, Key};
use crate::game::math::{Position, Size, parse_name};
use crate::game::pong::Level;
use std::fmt::Display;

pub const SCORES_TO_WIN: [u32; 2] = [11, 15];
const KEY_FIELDS: [&str; 4] = ["left_up", "left_down", "right_up", "right_down"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub level: Level,
    pub score_to_win: u32,
    /// In percent.
    pub volume: u32,
    pub mute: bool,
    pub fullscreen: bool,
    pub maximised: bool,
    /// `None` is a whole multiple of the court that fits the desktop.
    pub window: Option<Size>,
    /// The top left corner of the monitor to open on. `None` is the main one.
    pub monitor: Option<Position>,
    pub smooth: bool,
    pub whole_scaling: bool,
    pub frame_cap: FrameCap,
    /// Whether frames start late, to shorten the delay from a key to the screen.
    pub low_latency: bool,
    pub effects: bool,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::Normal,
            score_to_win: 11,
            volume: 70,
            mute: false,
            fullscreen: false,
            maximised: false,
            window: None,
            monitor: None,
            smooth: true,
            whole_scaling: false,
            frame_cap: FrameCap::Vsync,
            low_latency: true,
            effects: true,
            keys: Bindings::DEFAULT,
        }
    }
}

impl Document for Settings {
    const FILE_NAME: &'static str = "settings.toml";
    const FIELDS: &'static [Field<Self>] = &[
        field!("level", it => it.level, quoted, parse_name),
        field!("score_to_win", it => it.score_to_win, bare, score),
        field!("volume", it => it.volume, bare, volume),
        field!("mute", it => it.mute, bare, switch),
        field!("fullscreen", it => it.fullscreen, bare, switch),
        field!("maximised", it => it.maximised, bare, switch),
        field!("window", it => it.window, auto_or, window),
        field!("monitor", it => it.monitor, auto_or, monitor),
        field!("smooth", it => it.smooth, bare, switch),
        field!("whole_scaling", it => it.whole_scaling, bare, switch),
        field!("frame_cap", it => it.frame_cap, cap, str::parse),
        field!("low_latency", it => it.low_latency, bare, switch),
        field!("effects", it => it.effects, bare, switch),
        field!("left_up", it => it.keys.0[0], key_name, key),
        field!("left_down", it => it.keys.0[1], key_name, key),
        field!("right_up", it => it.keys.0[2], key_name, key),
        field!("right_down", it => it.keys.0[3], key_name, key),
    ];

    fn conflict(&self) -> Option<[&'static str; 2]> {
        let keys = self.keys.0;
        (0..keys.len()).find_map(|slot| {
            let earlier = keys[..slot].iter().position(|key| *key == keys[slot])?;
            Some([KEY_FIELDS[earlier], KEY_FIELDS[slot]])
        })
    }
}

fn quoted(word: impl Display) -> String {
    format!("\"{word}\"")
}

fn auto_or(value: &Option<impl Display>) -> String {
    value.as_ref().map_or(quoted("auto"), quoted)
}

fn cap(cap: &FrameCap) -> String {
    if let FrameCap::Fps(fps) = cap { bare(fps) } else { quoted(cap) }
}

fn key_name(key: &Key) -> String {
    quoted(key.name().unwrap_or_default())
}

fn score(text: &str) -> Result<u32, String> {
    text.parse().ok().filter(|it| SCORES_TO_WIN.contains(it)).ok_or("expected 11 or 15".into())
}

fn volume(text: &str) -> Result<u32, String> {
    number(text, 0..=100)
}

fn window(text: &str) -> Result<Option<Size>, String> {
    (text != "auto").then(|| text.parse()).transpose()
}

fn monitor(text: &str) -> Result<Option<Position>, String> {
    let position =
        Position::parse(text).ok_or("expected auto, or a position such as 1920,0".into());
    (text != "auto").then_some(position).transpose()
}

fn key(text: &str) -> Result<Key, String> {
    let key = Key::from_name(text).ok_or("expected a key's name, such as W, Up or Num8")?;
    key.can_be_bound().then_some(key).ok_or("that key has another job".into())
}
