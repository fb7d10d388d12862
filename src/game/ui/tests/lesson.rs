//! The lesson, page by page.

use super::*;
use crate::game::lab::lesson::{DELAY_PAGE, PAGES};

fn open(first: Goto) -> TestApp {
    let mut app = TestApp::at(Goto::Title);
    app.ui.go(first, &app.store);
    app.pass(0.0);
    app
}

fn watch(app: &mut TestApp, frames: u32) {
    (0..frames).for_each(|_| app.pass(1000.0 / 60.0));
}

#[test]
fn the_lesson_can_be_taken_by_keys_mouse_or_pad_and_leads_to_the_blind_test() {
    for press in DEVICES {
        let mut app = open(Goto::Lesson);
        for page in &PAGES {
            watch(&mut app, 20);
            assert!(app.scene.says(page.text));
            assert!(
                app.scene
                    .quads
                    .iter()
                    .all(|it| it.area.cut_to(COURT).width + 0.01 >= it.area.width)
            );
            let offer = |app: &TestApp| app.scene.writing().split("Tryit").nth(1).map(String::from);
            let before = offer(&app);
            press(&mut app, "Try it", Key::SPACE, Button::Up);
            watch(&mut app, 1);
            assert_ne!(offer(&app), before, "{}", page.title);
            press(&mut app, "Next", Key::ENTER, Button::A);
        }
        watch(&mut app, 1);
        assert!(app.scene.says("draw(interpolation);") && app.scene.says("docs/repaired_loop.c"));
        press(&mut app, "Next", Key::RIGHT, Button::Right);
        watch(&mut app, 1);
        assert!(app.scene.says("verdict"));
        press(&mut app, "Take the blind", Key::ENTER, Button::A);
        assert_eq!(app.ui.screen_name(), ScreenName::Blind);
    }
}

#[test]
fn each_page_shows_what_it_says() {
    let mut app = open(Goto::Lesson);
    let steps: &[(&[Key], u32, &str)] = &[
        (&[], 20, "Naive loop 4000% speed"),
        (&[Key::SPACE], 60, "Naive loop 120% speed"),
        (&[], 0, "your display: 60 fps"),
        (&[Key::SPACE], 60, "Naive loop 60% speed"),
        (&[], 0, "30 fps"),
        (&[Key::RIGHT], 150, "Whole ticks 7.5 ms judder"),
        (&[], 0, "NextTick"),
        (&[Key::RIGHT], 60, "Blended no judder"),
        (&[Key::RIGHT], 1, "(243 + 5 - 260) / 5 = -2.40"),
        (&[], 10, "(249 + 5 - 260) / 5 = -1.20"),
        (&[], 0, "144 fps, at 1/25 speed"),
        (&[Key::RIGHT], 60, "with 20 no judder"),
        (&[], 0, "interpolation = (float)(now + 5 - next_tick) / 5;"),
        (&[], 0, "interpolation = (float)(now + TICK_MS - next_tick) / TICK_MS;"),
        (&[Key::RIGHT], 70, "Repaired loop frozen"),
        (&[], 115, "ms to go Repaired loop 1917 ms dropped"),
        (&[], 90, "whole ticks 2017 ms fast-forwarded"),
        (&[Key::SPACE], 100, "Repaired loop 217 ms fast-forwarded"),
        (&[Key::RIGHT], 30, "Blended 20 ms more lag A tick ahead the least lag"),
    ];
    for &(keys, frames, text) in steps {
        app.tap(keys);
        watch(&mut app, frames);
        assert!(app.scene.says(text), "{text}: {}", app.scene.writing());
    }
}

#[test]
fn the_page_on_a_tick_ahead_leads_to_a_paddle_on_both_loops_and_back() {
    for press in DEVICES {
        let mut app = open(Goto::LessonPage(DELAY_PAGE));
        press(&mut app, "Feel it", Key::DOWN, Button::Down);
        watch(&mut app, 1);
        assert!(app.has_selected("100 ms more lag"));
        press(&mut app, "Back", Key::ESCAPE, Button::B);
        watch(&mut app, 1);
        assert!(app.scene.says(PAGES[DELAY_PAGE].text));
    }
}
