use super::*;

const PAD_START: Event = Event::PadDown(0, Button::Start);

fn in_a_rally(mode: Mode) -> (TestApp, Snapshot) {
    let mut app = TestApp::at(start(mode));
    let shown = app.until_in_a_rally();
    (app, shown)
}

#[test]
fn each_way_of_pausing_stops_the_ball_and_resuming_counts_down_with_no_burst() {
    let key = Event::key;
    let ways: [(&[Event], f64); 7] = [
        (&[key(Key::ESCAPE)], 10.0),
        (&[key(Key::P)], 10.0),
        (&[PAD_START], 10.0),
        (&[Event::RightClick], 10.0),
        (&[Event::FocusLost], 10.0),
        (&[Event::Stick(1, vec2(0.0, 1.0)), Event::Unplugged(1)], 10.0),
        (&[], 1001.0),
    ];
    for (mode, (events, gap)) in [Mode::Solo, Mode::Versus].into_iter().cycle().zip(ways.repeat(2))
    {
        let (mut app, before) = in_a_rally(mode);
        events.iter().for_each(|&event| app.send(event));
        for gap in [gap, 3_600_000.0] {
            let shown = app.frame(gap);
            assert_eq!((app.ui.screen_name(), shown.pose), (Paused, before.pose), "{events:?}");
        }

        app.tap(&[Key::P]);
        for _ in 0..120 {
            assert_eq!((app.frame(10.0).pose, app.ui.screen_name()), (before.pose, Countdown));
        }
        let frames = [(); 11].map(|()| app.frame(10.0));
        assert!(frames.iter().all(|it| it.ticks <= 1 && it.pose.paddles[0] == 120.0));
        assert!(((frames[10].pose.ball.x - before.pose.ball.x).abs() - 15.0).abs() < 0.01);
    }
}

#[test]
fn a_demo_the_articles_catch_up_a_short_hitch_and_an_idle_pad_do_not_pause() {
    for (mode, kind, event, gap) in [
        (Mode::Demo, Loop::Port, Event::FocusLost, 5000.0),
        (Mode::Solo, Loop::Article, Event::Unplugged(0), 5000.0),
        (Mode::Solo, Loop::Port, Event::Unplugged(0), 999.0),
    ] {
        let (mut app, _) = in_a_rally(mode);
        app.ui.globals.experiments.timing.kind = kind;
        app.frame(0.0);
        app.send(event);
        assert_eq!((app.frame(gap).ticks, app.ui.screen_name()), (5, Playing));
    }
}

#[test]
fn the_countdown_is_interrupted_as_a_match_is() {
    for (event, gap) in [
        (Event::FocusLost, 10.0),
        (Event::Unplugged(0), 10.0),
        (Event::Pointer(vec2(0.0, 0.0)), 2000.0),
    ] {
        let (mut app, _) = in_a_rally(Mode::Solo);
        app.send(PAD_START);
        app.send(PAD_START);
        app.frame(0.0);
        assert_eq!(app.ui.screen_name(), Countdown);
        app.send(event);
        app.frame(gap);
        assert_eq!(app.ui.screen_name(), Paused);
    }
}

#[test]
fn restart_asks_first_once_a_point_has_been_played_and_then_counts_down() {
    let restart = [Key::DOWN, Key::ENTER];
    let is_new = |app: &mut TestApp| {
        let shown = app.frame(0.0);
        app.ui.screen_name() == Countdown && shown.effects.since_start < 0.1
    };
    let (mut app, _) = in_a_rally(Mode::Solo);
    app.tap(&[Key::F7, Key::P]);
    app.tap(&restart);
    assert!(is_new(&mut app) && app.ui.globals.experiments.are_on());

    let score = app.until(|_, shown| shown.score != [0, 0]).score;
    app.tap(&[Key::P]);
    for no in [Key::ENTER, Key::ESCAPE] {
        app.tap(&restart);
        assert!(app.frame(0.0).score == score && app.scene.says("RESTART?"));
        app.tap(&[no]);
        assert!(app.frame(0.0).score == score && app.scene.says("PAUSED"));
    }
    app.tap(&[restart, restart].concat());
    assert!(is_new(&mut app));
}

#[test]
fn a_change_of_loop_in_a_pause_shows_at_once() {
    let (mut app, _) = in_a_rally(Mode::Solo);
    app.tap(&[Key::F3, Key::P, Key::F5]);
    assert_eq!(app.frame(10.0).timing.kind, Loop::Article);
    app.frame(5000.0);
    assert!(app.scene.says("Article") && app.scene.says("PAUSED"));
}

#[test]
fn a_pointer_with_one_button_pauses_with_a_click_and_may_drag_its_paddle() {
    let mut app = TestApp::at(start(Mode::Solo));
    let press = Event::Click { at: vec2(50.0, 90.0), is_double_click: false };
    let [here, there] = [90.0, 150.0].map(|y| Event::Pointer(vec2(50.0, y)));
    [here, press, there, Event::LeftButtonUp].into_iter().for_each(|event| app.send(event));
    assert!(app.ui.flags().captures_pointer);
    [here, press, Event::LeftButtonUp].into_iter().for_each(|event| app.send(event));
    assert!(app.ui.screen_name() == Paused && !app.ui.flags().captures_pointer);
    app.frame(0.0);
    app.click_on("Resume");
    assert_eq!(app.ui.screen_name(), Countdown);
}

#[test]
fn leaving_a_match_with_a_score_asks_first_and_a_second_press_keeps_it() {
    let mut app = TestApp::at(start(Mode::Solo));
    let score = app.until(|_, shown| shown.score != [0, 0]).score;
    app.tap(&[Key::P, Key::UP, Key::ENTER, Key::ENTER]);
    assert_eq!((app.frame(0.0).score, app.ui.screen_name()), (score, Paused));
    app.tap(&[Key::UP, Key::ENTER, Key::DOWN, Key::ENTER]);
    assert_eq!(app.ui.screen_name(), ScreenName::Title);
}

#[test]
fn the_keypads_arrows_work_menus_and_paddles_unless_one_is_bound_otherwise() {
    let [down, up] = ["Num2", "Num8"].map(|name| Key::from_name(name).unwrap());
    let keys = crate::game::input::Bindings([Key::W, up, Key::UP, Key::DOWN]);
    let mut app = TestApp::with(Goto::Title, Settings { keys, ..Settings::default() });
    app.tap(&[down, down, down, Key::ENTER, Key::ENTER]);
    app.until_screen(Playing);
    [down, up].into_iter().for_each(|key| app.send(Event::key(key)));
    assert!(app.frame(90.0).pose.paddles.iter().all(|y| *y > 125.0));
}

#[test]
fn slow_first_frames_neither_pause_a_match_nor_use_up_its_countdown_or_its_serve() {
    let setup = MatchSetup::new(Mode::Versus, Level::Normal);
    for (first, screen) in [
        (Goto::Start(setup), Playing),
        (Goto::Start(setup.beside_the_article()), Playing),
        (Goto::NewMatch(setup), Countdown),
    ] {
        let mut app = TestApp::at(first);
        for millis in [3000.0, 16.0, 1500.0, 16.0, 16.0, 2000.0, 16.0] {
            app.pass(millis);
            assert_eq!(app.ui.screen_name(), screen);
        }
        let mut games = app.ui.top.games().into_iter().flatten();
        assert!(games.all(|game| game.pong().time < from_millis(200.0)));
    }
}

#[test]
fn a_countdown_holds_the_pointer_of_a_player_who_uses_the_mouse_and_leaves_it_in_view() {
    let aim = |app: &mut TestApp| {
        [90.0, 150.0].into_iter().for_each(|y| app.send(Event::Pointer(vec2(50.0, y))));
    };
    let pointer = |app: &mut TestApp| {
        app.pass(10.0);
        [app.ui.flags().captures_pointer, app.ui.flags().hides_pointer]
    };
    let mut app = TestApp::at(Goto::Title);
    app.choose(&["Play"]);
    assert_eq!(pointer(&mut app), [true, false], "begun by a click");

    let mut app = TestApp::at(Goto::Title);
    app.tap(&[Key::ENTER]);
    assert_eq!(pointer(&mut app), [false, false], "begun by a key");
    aim(&mut app);
    while app.ui.screen_name() == Countdown {
        assert!(pointer(&mut app)[0]);
    }
    assert!(pointer(&mut app) == [true, true] && app.frame(10.0).pose.paddles[0] == 150.0);

    app.tap(&[Key::P]);
    assert_eq!(pointer(&mut app), [false, false], "paused");
    app.tap(&[Key::P]);
    assert_eq!(pointer(&mut app), [true, false], "resumed by a key");
}
