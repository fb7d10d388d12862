use super::*;

const PAD_START: Event = Event::PadDown(0, Button::Start);

fn in_a_rally(mode: Mode) -> (Player, Snapshot) {
    let mut player = Player::at(start(mode));
    let shown = player.until_in_a_rally();
    (player, shown)
}

#[test]
fn each_way_of_pausing_stops_the_ball_and_resuming_counts_down_with_no_burst() {
    let key = Event::key;
    let ways: [(&[Event], f64); 7] = [
        (&[key(Key::ESCAPE)], 10.0),
        (&[key(Key::P)], 10.0),
        (&[PAD_START], 10.0),
        (&[Event::RightClick], 10.0),
        (&[Event::Away], 10.0),
        (&[Event::Stick(1, vec2(0.0, 1.0)), Event::Unplugged(1)], 10.0),
        (&[], 1001.0),
    ];
    for (mode, (events, gap)) in [Mode::Solo, Mode::Versus].into_iter().cycle().zip(ways.repeat(2))
    {
        let (mut player, before) = in_a_rally(mode);
        events.iter().for_each(|&event| player.send(event));
        for gap in [gap, 3_600_000.0] {
            let shown = player.frame(gap);
            assert_eq!(
                (player.ui.screen_name(), shown.pose),
                ("paused", before.pose),
                "{events:?}"
            );
        }

        player.tap(&[Key::P]);
        for _ in 0..120 {
            assert_eq!(
                (player.frame(10.0).pose, player.ui.screen_name()),
                (before.pose, "countdown")
            );
        }
        let frames = [(); 11].map(|()| player.frame(10.0));
        assert!(frames.iter().all(|it| it.ticks <= 1 && it.pose.paddles[0] == 120.0));
        assert!(((frames[10].pose.ball.x - before.pose.ball.x).abs() - 15.0).abs() < 0.01);
    }
}

#[test]
fn a_demo_the_articles_catch_up_a_short_hitch_and_an_idle_pad_do_not_pause() {
    for (mode, kind, event, gap) in [
        (Mode::Demo, Loop::Port, Event::Away, 5000.0),
        (Mode::Solo, Loop::Article, Event::Unplugged(0), 5000.0),
        (Mode::Solo, Loop::Port, Event::Unplugged(0), 999.0),
    ] {
        let (mut player, _) = in_a_rally(mode);
        player.ui.timing.kind = kind;
        player.frame(0.0);
        player.send(event);
        assert_eq!((player.frame(gap).ticks, player.ui.screen_name()), (5, "playing"));
    }
}

#[test]
fn the_countdown_is_interrupted_as_a_match_is() {
    for (event, gap) in
        [(Event::Away, 10.0), (Event::Unplugged(0), 10.0), (Event::Pointer(vec2(0.0, 0.0)), 2000.0)]
    {
        let (mut player, _) = in_a_rally(Mode::Solo);
        player.send(PAD_START);
        player.send(PAD_START);
        player.frame(0.0);
        assert_eq!(player.ui.screen_name(), "countdown");
        player.send(event);
        player.frame(gap);
        assert_eq!(player.ui.screen_name(), "paused");
    }
}

#[test]
fn a_change_of_loop_in_a_pause_shows_at_once() {
    let (mut player, _) = in_a_rally(Mode::Solo);
    player.tap(&[Key::F3, Key::P, Key::F5]);
    assert_eq!(player.frame(10.0).timing.kind, Loop::Article);
    player.frame(5000.0);
    assert!(player.scene.says("article") && player.scene.says("PAUSED"));
}
