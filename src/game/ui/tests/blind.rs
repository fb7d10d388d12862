//! The blind test, taken by bots that can or cannot see the loop.

use super::*;

fn open(seed: u64) -> TestApp {
    let mut app = TestApp::at(Goto::Title);
    app.ui.seed = seed;
    app.click_on("Take the blind test");
    app.pass(0.0);
    app
}

fn is_in_a_rally(app: &TestApp) -> bool {
    !app.ui.flags().is_static
}

/// Plays until a menu comes. Returns the last loop, and the seconds that it took.
fn rally(app: &mut TestApp, frame_ms: f64) -> (Timing, f64) {
    let mut seconds = 0.0;
    while is_in_a_rally(app) {
        app.pass(frame_ms);
        seconds += frame_ms / 1000.0;
    }
    (app.ui.frame_state().unwrap().timing, seconds)
}

/// Takes a stage for each number, and answers that many of its rounds rightly. Returns each round's
/// loop, and the seconds of play.
fn take(app: &mut TestApp, frame_ms: f64, right: &[usize]) -> (Vec<Timing>, f64) {
    let (mut hidden, mut seconds) = (Vec::new(), 0.0);
    for &right in right {
        app.tap(&[Key::ENTER]);
        let (second_loop, tries) = rally(app, frame_ms);
        seconds += tries;
        app.tap(&[Key::ENTER]);
        for round in 0..5 {
            let (timing, length) = rally(app, frame_ms);
            hidden.push(timing);
            seconds += length;
            let picks_the_second = (timing == second_loop) == (round < right);
            app.tap(&[Key::UP, Key::UP, Key::ENTER][usize::from(picks_the_second)..]);
        }
    }
    app.pass(0.0);
    (hidden, seconds)
}

#[test]
fn the_result_gives_the_scores_their_chances_and_what_was_measured_and_nothing_is_stored() {
    let mut app = open(1);
    let (_, seconds) = take(&mut app, 1000.0 / 60.0, &[5, 4, 3]);
    // That leaves five seconds for each of its 22 menus.
    assert!(seconds < 190.0, "{seconds}");
    for text in [
        "You could tell 5 of 5 right. 3%",
        "4 of 5 right. 19%",
        "You could not tell 3 of 5 right. 50%",
        "ms Repaired loop: even",
        "ms Blended: even",
        "Blended: 20 ms",
        "A tick ahead: 0 ms",
    ] {
        assert!(app.scene.says(text), "{text}: {}", app.scene.writing());
    }
    assert!(
        *app.store.records() == Default::default() && app.store.settings == Settings::default()
    );
}

#[test]
fn a_display_that_cannot_show_a_difference_gets_no_verdict_on_the_player() {
    let mut app = open(1);
    take(&mut app, 20.0, &[5, 0, 5]);
    let writing = app.scene.writing();
    assert_eq!(["cannotshow", "Youcouldtell"].map(|it| writing.matches(it).count()), [2, 1]);
}

#[test]
fn at_50_hz_a_little_jitter_and_a_few_late_frames_make_no_difference_to_show() {
    let (mut app, mut rng, mut last_late) = (open(1), fastrand::Rng::with_seed(1), 0.0);
    app.tap(&[Key::ENTER]);
    while is_in_a_rally(&app) {
        let late = if rng.u8(..40) == 0 { 9.0 } else { 0.2 * (rng.f64() - 0.5) };
        app.pass(20.0 + late - std::mem::replace(&mut last_late, late));
    }
    assert!(app.scene.says("cannot show a difference"));
}

#[test]
fn leaving_early_gives_the_result_of_the_stages_that_were_finished() {
    let mut app = open(1);
    take(&mut app, 17.0, &[5]);
    app.tap(&[Key::ENTER, Key::ESCAPE, Key::ESCAPE]);
    app.pass(0.0);
    assert!(app.scene.says("5 of 5 right") && !app.scene.says("0 of 5"));
    app.tap(&[Key::ESCAPE]);
    assert_eq!(app.ui.screen_name(), ScreenName::Title);
}

#[test]
fn the_rounds_are_drawn_at_random_and_a_seed_repeats_them() {
    let rounds = [1, 1, 2, 3, 4, 5, 6].map(|seed| take(&mut open(seed), 100.0, &[5; 3]).0);
    assert!(rounds[0] == rounds[1] && rounds[1..].windows(2).all(|pair| pair[0] != pair[1]));
    let articles = rounds[1..].iter().flatten().filter(|it| it.kind == Loop::Article).count();
    assert!((8..=22).contains(&articles), "{articles} of 30");
}

/// The first hidden round, on a loop of this kind.
fn in_a_round(kind: Loop) -> TestApp {
    let start = |seed| {
        let mut app = open(seed);
        app.tap(&[Key::ENTER, Key::ESCAPE, Key::ENTER]);
        app.pass(0.0);
        app
    };
    (0..).map(start).find(|app| app.ui.frame_state().unwrap().timing.kind == kind).unwrap()
}

#[test]
fn no_key_clock_text_or_stall_gives_the_loop_away() {
    let seen = [Loop::Article, Loop::Port].map(|kind| {
        let mut app = in_a_round(kind);
        app.ui.globals.shows_overlay = true;
        app.ui.requests.clear();
        app.tap(&[Key::F5, Key::F6, Key::F7, Key::F8, Key::F9, Key::R]);
        assert!(app.ui.requests.is_empty() && !app.ui.globals.experiments.are_on());
        // The window withholds the late start from the article's loop if it can see that loop.
        assert!(app.snapshot().is_none());

        let ticks = [17.0, 16.0, 600.0, 17.0, 16.0, 17.0].map(|millis| {
            let delta =
                FrameDelta { raw: from_millis(millis + 9.0), smoothed: from_millis(millis) };
            app.ui.update(delta, &mut app.store);
            app.ui.frame_state().unwrap().ticks
        });
        app.pass(0.0);
        (ticks, app.scene.writing().replace(['◂', '▸'], ""), app.scene.bounds)
    });
    assert_eq!(seen[0], seen[1]);
}

#[test]
fn a_sure_player_answers_at_once_by_key_mouse_or_pad_but_a_stray_press_answers_nothing() {
    let presses: [fn(&mut TestApp, &str); 3] = [
        |app, _| app.tap(&[Key::ENTER]),
        TestApp::click_on,
        |app, _| app.send(Event::PadDown(0, Button::A)),
    ];
    for press in presses {
        let mut app = in_a_round(Loop::Port);
        for is_over in [false, true] {
            (0..40).for_each(|_| app.pass(20.0));
            press(&mut app, "Round 1");
            assert_eq!(is_in_a_rally(&app), !is_over);
        }
        app.pass(0.0);
        press(&mut app, "Play this round again");
        app.pass(0.0);
        assert!(is_in_a_rally(&app) && app.scene.says("Round 1"));
    }
}

#[test]
fn it_can_be_left_from_anywhere() {
    for back in [Event::key(Key::ESCAPE), Event::RightClick, Event::PadDown(0, Button::B)] {
        let enter = Key::ENTER;
        for keys in [&[][..], &[enter], &[enter, Key::P], &[enter, Key::P, enter]] {
            let mut app = open(1);
            app.tap(keys);
            (0..2).for_each(|_| app.send(back));
            assert_eq!(app.ui.screen_name(), ScreenName::Title);
        }
    }
}
