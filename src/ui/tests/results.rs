//! How a match ends, and what is kept of it.

use super::*;

/// Plays one paddle by stick, a little off the ball, until the match is over.
fn play_well(player: &mut Player, side: usize) -> Snapshot {
    while player.ui.screen_name() == "playing" {
        let pose = player.frame(5.0).pose;
        let gap = pose.ball.y - 9.0 - pose.paddles[side];
        player.send(Event::Stick(side, vec2(0.0, (gap / 2.0).clamp(-1.0, 1.0))));
    }
    player.frame(0.0)
}

fn against(level: Level) -> Player {
    let fixture = Fixture::new(Mode::Solo, level);
    Player::with(Goto::Start(fixture), Settings { level, ..Settings::default() })
}

#[test]
fn a_win_is_told_and_recorded_as_a_win() {
    let mut player = against(Level::Easy);
    assert_eq!(play_well(&mut player, 0).score[0], 11);
    assert!(player.scene.says("YOU WIN") && player.scene.says("A new record!"));
    assert!(player.scene.says("Against easy: won 1 · lost 0"));
    assert_eq!(player.heard.last(), Some(&Request::Sound(Sound::Win)));
    let best = [Some(Level::Easy), Some(Level::Normal), None]
        .map(|it| player.store.records().best_rally(it));
    assert_eq!(best, [player.store.records().longest_rally, 0, 0]);

    assert!(player.scene.says("Next level: normal"));
    player.tap(&[Key::ENTER]);
    player.frame(0.0);
    assert!(player.scene.says("COMPUTER normal") && player.store.settings.level == Level::Normal);
}

#[test]
fn a_loss_is_told_and_recorded_once_and_one_key_gives_a_rematch() {
    let mut player = against(Level::Hard);
    assert_eq!(player.until(|_, shown| shown.winner.is_some()).score[1], 11);
    assert!(player.until_screen("result").effects.since_point[1] >= 1.2);
    assert!(player.scene.says("THE COMPUTER WINS") && !player.scene.says("Next level"));
    assert_eq!(player.heard.last(), Some(&Request::Sound(Sound::Lose)));

    // A last lunge for the ball, and then the rematch.
    player.tap(&[Key::S, Key::ENTER]);
    assert_eq!((player.frame(10.0).score, player.ui.screen_name()), ([0, 0], "playing"));
    assert_eq!(player.store.records().against(Level::Hard), [0, 1]);
}

#[test]
fn two_players_are_told_which_side_won_at_the_chosen_score() {
    for (score_to_win, key, side, headline) in
        [(11, Key::W, 1, "RIGHT WINS"), (15, Key::UP, 0, "LEFT WINS")]
    {
        let mut player =
            Player::with(start(Mode::Versus), Settings { score_to_win, ..Settings::default() });
        // One paddle hides in a corner, and the other follows the ball.
        player.send(Event::key(key));
        assert_eq!(play_well(&mut player, side).score[side], score_to_win);
        assert!(player.scene.says(headline));
        assert_eq!(player.store.records().against(Level::Normal), [0, 0]);
        assert!(player.store.records().best_rally(None) > 0);

        player.tap(&[Key::ENTER]);
        player.send(Event::key(key));
        play_well(&mut player, side);
        assert!(player.scene.says(["left 2 · right 0", "left 0 · right 2"][side]));
    }
}

#[test]
fn each_rematch_has_a_seed_of_its_own() {
    let mut player = against(Level::Hard);
    let mut serves = vec![];
    for _ in 0..3 {
        serves.push(player.frame(0.0).pose.ball.y);
        player.until_screen("result");
        player.tap(&[Key::ENTER]);
    }
    assert!(serves[0] != serves[1] && serves[1] != serves[2], "{serves:?}");
}

#[test]
fn a_demo_starts_again_and_sets_no_record() {
    let mut player = Player::at(start(Mode::Demo));
    player.until(|_, shown| shown.winner.is_some());
    player.until(|_, shown| shown.score == [0, 0]);
    assert_eq!((player.ui.screen_name(), *player.store.records()), ("playing", Default::default()));
}
