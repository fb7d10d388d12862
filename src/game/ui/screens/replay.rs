//! The replay of a point, with a timeline and buttons beneath it.

use super::prelude::*;
use crate::game::math::{HEIGHT, Rect, WIDTH, cycle, vec2, wrap};
use crate::game::play::{Playback, Replay};
use crate::game::render::palette::{HIGHLIGHT, LINE, PANEL};
use crate::game::timing::{Between, Loop, Timing};
use crate::game::ui::Clip;
use crate::game::ui::buttons::{Button, Grid, button};
use crate::game::ui::menu::hints;
use crate::game::ui::nav::releases;
use crate::game::view::layout::Layout;
use crate::game::view::replay::ReplayView;

const CONTROLS_HEIGHT: f32 = 84.0;
const TIMELINE: Rect = Rect::new(7.0, HEIGHT + 2.0, WIDTH - 14.0, 12.0);
const FIRST_BUTTON: Rect = Rect::new(7.0, HEIGHT + 16.0, 75.0, 21.0);
/// Left or right winds the replay once it has been held for this long. Winding starts at
/// `WIND_SPEED` times the true speed, and that factor grows by `WIND_GAIN` each second.
const WIND_DELAY: Duration = Duration::from_millis(300);
const WIND_SPEED: f32 = 2.0;
const WIND_GAIN: f32 = 4.0;
const SECOND_COURTS: [Timing; 4] = [
    Timing::of(Loop::Article),
    Timing::of(Loop::Port).with(Between::Hold),
    Timing::of(Loop::Port).with(Between::Blend),
    Timing::of(Loop::Port).with(Between::Extrapolate),
];

/// C and Esc need the screen's context, so `ReplayScreen::press` carries them out. The last button
/// is there only while there is a second court.
static BUTTONS: [Button<ReplayView>; 8] = [
    button(Key::SPACE, play_or_pause, |view| view.playback.play_or_pause()).or(Action::Pause),
    button(Key::LEFT, |_| "rewind".into(), |view| view.playback.step(-1)),
    button(Key::RIGHT, |_| "forward".into(), |view| view.playback.step(1)),
    button(Key::C, |_| "save a clip".into(), |_| {}),
    button(Key::ESCAPE, |_| "back".into(), |_| {}),
    button(Key::T, speed, |view| view.playback.change_speed()),
    button(Key::L, one_or_two_courts, toggle_second_court),
    button(Key::B, |_| "another loop".into(), change_second_court),
];
const TO_THE_SERVE: Button<ReplayView> =
    button(Key::HOME, |_| "to the serve".into(), |view| view.playback.choose_place(0.0));

fn play_or_pause(view: &ReplayView) -> String {
    match (view.playback.has_ended(), view.playback.clock.paused) {
        (true, _) => "again".into(),
        (_, true) => "play".into(),
        _ => "pause".into(),
    }
}

fn speed(view: &ReplayView) -> String {
    match view.playback.clock.next_slowdown() {
        1 => "full speed".into(),
        slowdown => format!("slow to 1/{slowdown}"),
    }
}

fn one_or_two_courts(view: &ReplayView) -> String {
    if view.second_court.is_some() { "one court".into() } else { "compare loops".into() }
}

fn toggle_second_court(view: &mut ReplayView) {
    view.second_court = view.second_court.xor(Some(SECOND_COURTS[0]));
}

fn change_second_court(view: &mut ReplayView) {
    view.second_court = view.second_court.map(|timing| cycle(&SECOND_COURTS, timing, 1));
}

/// Left or right, while it is held on a keyboard or a pad.
struct Held {
    pressed: Event,
    direction: isize,
    time: Duration,
}

pub struct ReplayScreen {
    view: ReplayView,
    selected: usize,
    held: Option<Held>,
}

impl ReplayScreen {
    pub fn new(replay: Replay, from_the_serve: bool, context: &Context) -> Self {
        let interval = context.frame_cap().interval().unwrap_or(context.globals.display.period());
        let mut playback = Playback::new(replay, interval);
        if from_the_serve {
            playback.play_from_the_serve();
        }
        let timing = context.globals.experiments.timing;
        Self { view: ReplayView { playback, timing, second_court: None }, selected: 0, held: None }
    }

    fn layout(&self, context: &Context) -> Layout {
        let has_two_courts = self.view.second_court.is_some();
        Layout::with_controls(has_two_courts, context.globals.window, CONTROLS_HEIGHT)
    }

    fn buttons(&self) -> &'static [Button<ReplayView>] {
        &BUTTONS[..BUTTONS.len() - usize::from(self.view.second_court.is_none())]
    }

    fn grid(&self) -> Grid {
        Grid { first_cell: FIRST_BUTTON, columns: 4, buttons: self.buttons().len() }
    }

    fn follow_held_direction(&mut self, event: UiEvent) {
        self.held.take_if(|held| releases(held.pressed, event.raw));
        if let Some(Nav::Horizontal(direction)) = event.nav {
            self.held = Some(Held { pressed: event.raw, direction, time: Duration::ZERO });
        }
    }

    fn press(&mut self, button: &Button<ReplayView>, context: &mut Context) -> Option<Goto> {
        (button.press)(&mut self.view);
        self.selected = self.selected.min(self.buttons().len() - 1);
        if button.key == Key::C {
            self.view.playback.clock.paused = true;
            context.requests.push(Request::SaveClip);
        }
        (button.key == Key::ESCAPE).then_some(Goto::Back)
    }

    fn draw_controls(&self, scene: &mut Scene, has_pad: bool) {
        self.draw_timeline(scene);
        self.grid().draw(scene, self.buttons(), &self.view, self.selected);
        let home = (TO_THE_SERVE.caption)(&self.view);
        // On a keyboard each button has its own key, so only a pad needs to be told how to pick
        // one.
        let keys = [("Home", home.as_str()), ("pad ▴ ▾", "pick"), ("pad A", "press")];
        hints(scene, vec2(MIDDLE, HEIGHT + 63.0), if has_pad { &keys } else { &keys[..1] });
        let note = "Hold ◂ or ▸, or drag the timeline, to choose where a clip starts";
        scene.text(MIDDLE, HEIGHT + 73.0, Pen::centre(DIM), note);
    }

    fn draw_timeline(&self, scene: &mut Scene) {
        let (playback, area) = (&self.view.playback, TIMELINE);
        let x_of = |time: Duration| area.x + playback.fraction_of(time) * area.width;
        let bar = Rect::around(area.centre(), vec2(area.width, 4.0));
        scene.fill(bar, LINE);
        // The lighter part is what plays again, and what a clip holds.
        scene.fill(
            Rect { x: x_of(playback.from), width: bar.right() - x_of(playback.from), ..bar },
            DIM,
        );
        let cursor = vec2(x_of(playback.clock.now()), area.centre().y);
        scene.fill(Rect::around(cursor, vec2(3.0, area.height)), ACCENT);
    }
}

fn draw_progress(scene: &mut Scene, progress: f32, has_pad: bool) {
    let bar = Rect::new(7.0, HEIGHT + 22.0, WIDTH - 14.0, 15.0);
    scene.fill(bar, PANEL);
    scene.fill(Rect { width: progress * bar.width, ..bar }, HIGHLIGHT);
    let percent = 100.0 * progress;
    let text = format_args!("Saving the clip: {percent:.0}%");
    scene.text(MIDDLE, bar.y + 4.0, Pen::centre(BRIGHT), text);
    let keys = if has_pad { "Esc, pad B or right click" } else { "Esc or right click" };
    hints(scene, vec2(MIDDLE, bar.bottom() + 8.0), &[(keys, "cancel")]);
}

impl Screen for ReplayScreen {
    fn name(&self) -> ScreenName {
        ScreenName::Replay
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if context.globals.clip_progress.is_some() {
            self.held = None;
            context.requests.extend((event.nav? == Nav::Back).then_some(Request::CancelClip));
            return None;
        }
        self.follow_held_direction(event);
        let keys = &context.settings.keys;
        let is_a_paddle_key =
            matches!(event.raw, Event::KeyDown(press) if keys.action(press.physical).is_some());
        let mut buttons = self.buttons().iter().chain([&TO_THE_SERVE]);
        let shortcut = buttons.find(|button| button.has_shortcut(event.raw, keys));
        if let Some(button) = shortcut.filter(|_| !is_a_paddle_key) {
            return self.press(button, context);
        }
        let layout = self.layout(context);
        let nav = event.nav?.with_points(|at| layout.in_menus(at));
        if let Some(fraction) = nav.fraction_of(TIMELINE) {
            self.view.playback.choose_place(fraction);
        }
        match nav {
            Nav::Horizontal(by) => self.view.playback.step(by),
            Nav::Wheel(by, _) => self.view.playback.step(-by),
            Nav::Vertical(by) => {
                let next = wrap(self.selected, by, self.buttons().len());
                context.select(&mut self.selected, next);
            }
            Nav::Back => return Some(Goto::Back),
            nav if self.grid().navigate(nav, &mut self.selected, context) => {
                return self.press(&BUTTONS[self.selected], context);
            }
            _ => {}
        }
        None
    }

    fn update(&mut self, delta: FrameDelta, _: &mut Context) -> Option<Goto> {
        self.view.playback.advance(delta.smoothed);
        if let Some(held) = &mut self.held {
            held.time += delta.smoothed;
            if let Some(winding) = held.time.checked_sub(WIND_DELAY) {
                let speed = WIND_SPEED + WIND_GAIN * winding.as_secs_f32();
                self.view.playback.wind(held.direction, delta.smoothed.mul_f32(speed));
            }
        }
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let (layout, has_pad) = (self.layout(context), context.globals.has_pad);
        self.view.draw(scene, layout, self.view.playback.frame_time(), context.settings.effects);
        layout.draw_menus(scene, |scene| match context.globals.clip_progress {
            Some(progress) => draw_progress(scene, progress, has_pad),
            None => self.draw_controls(scene, has_pad),
        });
    }

    fn clip(&self, settings: &Settings) -> Option<Clip> {
        Some(Clip::new(self.view.clone(), settings.effects))
    }

    fn flags(&self) -> ScreenFlags {
        ScreenFlags {
            is_static: self.view.playback.clock.paused && self.held.is_none(),
            blocks_screen_saver: !self.view.playback.clock.paused,
            owns_keyboard: true,
            ..ScreenFlags::default()
        }
    }
}
