//! What the player is told, and where they can go from there.

use super::*;

const PASS: &str = "++++++";
const FAIL: &str = "xxx";

fn after(answers: &[&str]) -> TestApp {
    let mut app = open(1);
    take_rungs(&mut app, answers);
    app
}

#[test]
fn each_round_shows_the_better_rally_above_the_players_own_answer() {
    let (mut app, answers) = (open(1), "+x+xx");
    let order = take_rung(&mut app, FRAME_MS, answers);
    let column = |(index, (better, wanted)): (usize, (&usize, char))| {
        let said = if wanted == '+' { *better } else { 1 - better };
        format!("{} {} {}", index + 1, ["1st", "2nd"][*better], ["1st", "2nd"][said])
    };
    let columns: String = order.iter().zip(answers.chars()).enumerate().map(column).collect();
    assert_says(&mut app, &[&format!("You said {columns} 2 of 5 right")]);
    app.choose(&["Stop, and see"]);
    assert_says(&mut app, &[&format!("You said {columns} 2 of 5 right")]);
}

#[test]
fn the_results_give_what_was_measured_and_nothing_is_stored() {
    let mut app = open(1);
    for answers in [PASS, "++x++++++"] {
        take_rung(&mut app, 1000.0 / 60.0, answers);
        app.tap(&[Key::ENTER]);
    }
    app.tap(&[Key::ESCAPE]);
    assert_says(&mut app, &["8 of 9 right", "Whole ticks 7.5 ms judder", "at 60 frames"]);
    app.tap(&[Key::LEFT]);
    assert_says(&mut app, &["6 of 6 right", "Article's loop 23 ms judder Repaired loop no judder"]);
    assert!(
        *app.store.records() == Default::default() && app.store.settings == Settings::default()
    );
}

#[test]
fn a_rung_that_is_not_passed_is_not_proved_and_says_how_near_it_was() {
    for (answers, nearness) in [
        ("xx+++++++++x", "9 of 12 right. So near: one more"),
        ("+++++xx++x", "7 of 10 right. That is 3 right answers short"),
        (FAIL, "0 of 3 right. A guesser"),
    ] {
        let mut app = open(1);
        take_rung(&mut app, LONG_FRAME_MS, answers);
        assert_says(&mut app, &["Not proved", nearness]);
    }
}

#[test]
fn the_ladder_goes_on_by_choice_and_its_result_is_the_least_lag_that_was_passed() {
    let mut app = open_ladder(1);
    for (millis, next) in [(100, "Go on to 50 ms"), (50, "Stop, and see")] {
        assert_says(&mut app, &[&format!("{millis} ms more lag")]);
        take_rung(&mut app, LONG_FRAME_MS, PASS);
        app.choose(&[next]);
    }
    assert_says(&mut app, &["I can feel 50 ms", "adds 47 ms", "34 to 137 ms", "34 ms not tried"]);

    app.choose(&["and try 34 ms"]);
    take_rung(&mut app, LONG_FRAME_MS, "+xxx");
    assert_says(&mut app, &["Not proved at 34 ms", "Try 34 ms again"]);
    app.choose(&["See the results"]);
    assert_says(&mut app, &["I can feel 50 ms", "34 ms 1 of 4 right"]);

    app.tap(&[Key::ENTER]);
    take_rungs(&mut app, &[PASS, PASS]);
    assert_says(&mut app, &["I can feel 20 ms"]);
}

#[test]
fn every_player_gets_one_line_that_claims_only_what_they_showed() {
    for (answers, line) in [
        ([FAIL, "+xxx", FAIL], "I got 1 of 10 right"),
        ([FAIL, PASS, FAIL], "I can spot a faulty"),
        ([PASS, PASS, FAIL], "I can spot two faulty"),
    ] {
        let mut app = after(&answers);
        assert_says(&mut app, &[line, "Not proved at 100 ms"]);
        assert!(!app.scene.says("You felt") && app.ui.flags().is_static);
    }
}

#[test]
fn a_full_pass_is_a_win_with_confetti_that_ends() {
    let mut app = after(&[PASS, PASS, PASS]);
    take_rung(&mut app, LONG_FRAME_MS, FAIL);
    app.tap(&[Key::ENTER]);
    assert!(app.ui.requests.contains(&Request::Sound(Sound::Win)));
    wait(&mut app, FRAME_MS, 1000.0);
    let with_confetti = app.scene.quads.len();
    assert_says(&mut app, &["PASSED ALL THREE", "I can feel 100 ms"]);
    wait(&mut app, FRAME_MS, 3000.0);
    assert!(app.ui.flags().is_static && app.scene.quads.len() + 100 < with_confetti);
}

#[test]
fn each_result_leads_to_its_try_out_and_its_page_of_the_lesson_and_is_still_there_afterwards() {
    let mut app = after(&[FAIL; 3]);
    for (tab, worse_loop, page) in [
        ("wrong formula", "Article's loop", "The slip"),
        ("No blending", "Whole ticks", "Interpolation"),
        ("Input lag", "Blended", "A tick ahead"),
    ] {
        app.choose(&[tab]);
        let results = app.scene.writing();
        app.choose(&["See why"]);
        assert_says(&mut app, &[&format!("of 9 {page}")]);
        app.choose(&["Esc", "both loops"]);
        assert!(app.has_selected(worse_loop));
        app.choose(&["Back"]);
        assert_eq!(app.scene.writing(), results);
    }
}

#[test]
fn a_stage_can_be_tried_again_and_the_others_keep_their_results() {
    let mut app = after(&[FAIL; 3]);
    app.choose(&["No blending", "try this stage"]);
    take_rungs(&mut app, &[PASS]);
    assert_says(&mut app, &["Not proved No blending You could tell Input lag Not", "6 of 6 right"]);
}

#[test]
fn a_player_who_can_tell_has_a_result_on_lag_within_five_minutes_at_the_median() {
    const TRY_OUT_MS: f64 = 20_000.0;
    const ANSWER_MS: f64 = 2000.0;
    const VERDICT_MS: f64 = 4000.0;
    const PLAYERS: u64 = 21;
    // One whole round on the fake clock, from an answer to the next question.
    let time_a_round = |mut app: TestApp| {
        take_rung(&mut app, FRAME_MS, "");
        watch_round(&mut app, FRAME_MS);
        app.tap(&[Key::LEFT]);
        let is_asked = |_: &u32| {
            app.pass(10.0);
            app.scene.says("Again")
        };
        10.0 * f64::from((1..).find(is_asked).unwrap())
    };
    let round_ms = time_a_round(open(1)).max(time_a_round(open_ladder(1))) + ANSWER_MS;

    let mut rng = fastrand::Rng::with_seed(1);
    let mut take_three_rungs = |seed: u64| {
        let (mut app, mut rounds) = (open(seed), 0);
        for _ in 0..3 {
            take_rung(&mut app, LONG_FRAME_MS, "");
            while is_in_the_rallies(&app) {
                let better = watch_round(&mut app, LONG_FRAME_MS);
                answer(&mut app, LONG_FRAME_MS, if rng.f64() < 0.9 { better } else { 1 - better });
                rounds += 1;
            }
            assert_says(&mut app, &["right"]);
            app.tap(&[Key::ENTER]);
        }
        (3.0 * (TRY_OUT_MS + VERDICT_MS) + f64::from(rounds) * round_ms) / 1000.0
    };
    let mut seconds: Vec<f64> = (0..PLAYERS).map(&mut take_three_rungs).collect();
    seconds.sort_by(f64::total_cmp);
    let median = seconds[seconds.len() / 2];
    println!("a round takes {round_ms} ms, and the median bot {median:.0} s");
    assert!(median < 300.0, "{seconds:?}");
}
