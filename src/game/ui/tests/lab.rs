//! The lab with a capture.

use super::*;
use crate::game::lab::{FrameList, Setup, plot};
use std::rc::Rc;

fn open(first: Goto) -> TestApp {
    let mut app = TestApp::at(Goto::Title);
    app.ui.go(first, &app.store);
    app.pass(0.0);
    app
}

/// Ten seconds of 10 ms frames, with hitches of 100 ms at 2 s and 200 ms at 7 s.
fn lab_with_capture() -> TestApp {
    let millis = [&[10.0; 200][..], &[100.0], &[10.0; 490], &[200.0], &[10.0; 280]].concat();
    let intervals: Vec<_> = millis.into_iter().map(from_millis).collect();
    open(Goto::Lab(Setup { capture: Some(Rc::new(FrameList::new(&intervals))), ..Setup::USUAL }))
}

#[test]
fn a_captures_frames_run_through_the_lanes_and_start_again_at_its_end() {
    let mut app = lab_with_capture();
    app.pass(7200.0);
    assert!(app.scene.says("200.0 ms at 7.20 s") && app.scene.says("Hitches, in red: 2"));
    assert_eq!(app.ui.frame_state().unwrap().ticks, 5);
    app.pass(2800.0);
    app.pass(50.0);
    assert!(app.scene.says("10.0 ms at 0.05 s"));
}

#[test]
fn a_captures_cursor_moves_by_mouse_keys_and_pad() {
    let mut app = lab_with_capture();
    let place =
        |fraction: f32| vec2(plot::AREA.x + fraction * plot::AREA.width, plot::AREA.y + 1.0);
    let steps = [
        (Event::Click { at: place(0.5), is_double_click: false }, "at 5.00 s"),
        (Event::Pointer(place(0.25) + vec2(0.0, -90.0)), "at 2.50 s"),
        (Event::LeftButtonUp, "at 2.50 s"),
        (Event::Pointer(place(0.9)), "at 2.50 s"),
        (Event::key(Key::F), "at 6.50 s"),
        (Event::key(Key::F), "at 1.50 s"),
        (Event::key(Key::DOWN), "at 1.70 s"),
        (Event::key(Key::L), "at 1.70 s"),
        (Event::PadDown(0, Button::Up), "at 1.50 s"),
    ];
    for (event, text) in steps {
        app.send(event);
        app.pass(0.0);
        assert!(app.scene.says(text), "{event:?}: {}", app.scene.writing());
    }
}

#[test]
fn the_next_hitch_comes_half_a_real_second_after_the_jump_at_any_speed() {
    let mut app = lab_with_capture();
    for places in [["1.50", "6.50"], ["1.90", "6.90"], ["1.98", "6.98"]] {
        for place in places {
            app.tap(&[Key::F]);
            app.pass(0.0);
            assert!(app.scene.says(&format!("at {place} s")), "{}", app.scene.writing());
        }
        app.pass(500.0);
        assert!(app.scene.says("at 7.00 s"), "{}", app.scene.writing());
        app.tap(&[Key::T]);
    }
}

#[test]
fn a_paused_lab_stays_awake_until_its_lanes_have_caught_up() {
    let capture = Some(Rc::new(FrameList::new(&[from_millis(10.0); 30_000])));
    let mut app = open(Goto::Lab(Setup { capture, ..Setup::USUAL }));
    let at = vec2(plot::AREA.right() - 1.0, plot::AREA.y + 1.0);
    app.send(Event::Click { at, is_double_click: false });
    app.tap(&[Key::SPACE, Key::K]);
    let is_static = [(); 2].map(|()| {
        app.pass(0.0);
        app.ui.flags().is_static
    });
    assert_eq!(is_static, [false, true]);
}
