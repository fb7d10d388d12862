use super::*;
use crate::game::clock::{from_millis, to_millis};
use crate::game::render::font::FONT;
use crate::game::view::figure::{Caption, Figure};
use strum::VariantArray;

const ARTICLE: usize = 0;
const PORT: usize = 2;

fn lab_at(cap: FrameCap) -> Lab {
    Lab::new(Setup { cap, ..Setup::USUAL }, TickSettings::AS_PRINTED, 1)
}

fn lanes(lab: &Lab) -> [&Lane; 4] {
    [0, 1, 2, 3].map(|index| &lab.lanes[index])
}

/// Shows the lab in a window whose frames are `interval` ms apart, and gives the last picture.
fn watch(lab: &mut Lab, frames: u32, interval: f64) -> Scene {
    let mut scene = Scene::new();
    for _ in 0..frames {
        scene.clear(false);
        lab.run(from_millis(interval), lab.schedule.display);
        lab.draw(&mut scene);
    }
    scene
}

fn times(lab: &Lab) -> Vec<f64> {
    lab.lanes[ARTICLE].history.frames.iter().rev().map(|frame| to_millis(frame.now)).collect()
}

fn captions(lab: &Lab) -> [String; 4] {
    lanes(lab).map(|lane| Caption(&lane.history, &lane.history.stats()).to_string())
}

#[test]
fn the_figures_are_the_loops_own_whatever_the_window_does() {
    for window_interval in [3.0, 16.7, 41.0] {
        let mut lab = lab_at(Fps(144));
        watch(&mut lab, (3000.0 / window_interval) as u32, window_interval);
        let stats = lanes(&lab).map(|lane| lane.history.stats());
        for (stats, expected) in stats.iter().zip([28.5, 9.5, 0.0, 0.0]) {
            assert!((stats.motion_error().unwrap() - expected).abs() <= 0.01 * expected + 0.001);
        }
        assert_eq!(stats.map(|it| it.backwards().round()), [35.0, 0.0, 0.0, 0.0]);
        let achieved = lab.achieved.get().unwrap();
        assert!((achieved - f64::min(144.0, 1000.0 / window_interval)).abs() < 0.5, "{achieved}");
    }
}

#[test]
fn slow_motion_shows_the_same_frames() {
    let [normal, slow] = [1, 5].map(|slowdown| {
        let mut lab = lab_at(Fps(60));
        (lab.schedule.jitter, lab.schedule.clock.slowdown) = (true, slowdown);
        watch(&mut lab, 100 * slowdown, 10.0);
        times(&lab)
    });
    assert_eq!(normal, slow);
    let gaps = || normal.windows(2).map(|pair| pair[1] - pair[0]);
    assert!(gaps().any(|gap| gap < 10.0) && gaps().any(|gap| gap > 23.0));
}

#[test]
fn a_single_frame_is_one_cap_interval_and_pauses() {
    for (cap, interval) in [(Fps(8), 125.0), (Fps(240), 4.1667), (Uncapped, 16.6667)] {
        let mut lab = lab_at(cap);
        watch(&mut lab, 20, 10.0);
        let before = times(&lab);
        lab.step();
        watch(&mut lab, 20, 10.0);
        let after = times(&lab);
        assert_eq!(after.len(), before.len() + 1);
        assert!((after.last().unwrap() - before.last().unwrap() - interval).abs() < 1e-3);
    }
}

#[test]
fn after_a_stall_only_the_article_owes_time_and_its_ball_becomes_an_arrow() {
    let arrows = |scene: &Scene| {
        let glyphs = ['◂', '▸'].map(|arrow| FONT.glyph(arrow).unwrap());
        scene.quads.iter().filter(|quad| glyphs.contains(&quad.source)).count()
    };
    let mut lab = lab_at(Fps(50));
    assert_eq!(arrows(&watch(&mut lab, 30, 20.0)), 0);
    lab.schedule.stall();
    assert_eq!(arrows(&watch(&mut lab, 51, 20.0)), 1);

    let latest = lanes(&lab).map(|lane| lane.history.latest());
    assert_eq!(latest.map(|frame| frame.ticks), [5, 5, 5, 50]);
    assert_eq!(latest.map(|frame| to_millis(frame.backlog)), [920.0, 0.0, 0.0, 0.0]);
    assert_eq!(latest[ARTICLE].alpha, 185.0);
    assert!(captions(&lab)[ARTICLE].contains("fast-forward"));
    assert!((lab.achieved.get().unwrap_or_default() - 50.0).abs() < 0.01);
}

#[test]
fn the_captions_agree_with_the_figures() {
    for (fps, stall, lane, caption) in [
        (8, true, ARTICLE, "ever further behind"),
        (8, false, PORT, "runs slow"),
        (8, false, 3, "glides"),
        (2, false, 3, "runs slow"),
        (2, false, PORT, "runs slow"),
        (3, false, PORT, "runs slow"),
        (60, true, PORT, "dropped 917 ms"),
        (60, true, 3, "dropped 767 ms"),
        (50, false, ARTICLE, "flaw is hidden"),
        (60, false, ARTICLE, "crawls"),
        (144, false, ARTICLE, "backwards"),
    ] {
        let mut lab = lab_at(Fps(fps));
        watch(&mut lab, 20, 100.0);
        if stall {
            lab.schedule.stall();
        }
        watch(&mut lab, 15, 100.0);
        assert!(captions(&lab)[lane].contains(caption), "{fps}: {}", captions(&lab)[lane]);
    }
}

#[test]
fn no_caption_contradicts_the_figure_beside_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut claims_seen = [0; 3];
    for _ in 0..1500 {
        let timing = Timing {
            kind: *rng.choice(Loop::VARIANTS).unwrap(),
            chosen_between: rng.choice(Between::VARIANTS).copied(),
            tick_settings: TickSettings {
                tick_rate: rng.choice([20, 50, 100, 200, 250, 1000]).unwrap(),
                max_ticks: rng.choice([1, 5, 100]).unwrap(),
            },
        };
        let fps = rng.choice([2.0, 9.99, 11.0, 48.0, 50.0, 60.0, 144.0, 240.0]).unwrap();
        let jitter = rng.choice([0.0, 0.05, 0.5]).unwrap();
        let mut lane = Lane::new(timing);
        for frame in 0..100 {
            let now_ms = (f64::from(frame) + jitter * rng.f64()) * 1000.0 / fps;
            lane.run(from_millis(now_ms), Duration::from_millis(250));
        }

        let stats = lane.history.stats();
        let caption = Caption(&lane.history, &stats).to_string();
        let figure = Figure::of_motion(&lane.history, &stats);
        let says = |words: &[&str]| words.iter().any(|word| caption.contains(word));
        let claims = [
            says(&["glides", "hidden", "no slip"]),
            says(&["jump", "leaps", "backwards", "shakes"]),
            says(&["slow", "behind"]),
        ];
        let value = figure.to_string();
        let is_shown = [
            value == "no",
            value.ends_with(" ms"),
            matches!(figure, Figure::Speed(percent) if percent < 99.5),
        ];
        for index in (0..3).filter(|&index| claims[index]) {
            assert!(is_shown[index], "{timing:?} at {fps}: {caption} {}", figure.phrase());
            claims_seen[index] += 1;
        }
    }
    assert!(claims_seen.iter().all(|count| *count > 100), "{claims_seen:?}");
}

#[test]
fn changing_the_cap_resets_the_lanes() {
    let mut lab = lab_at(Fps(8));
    watch(&mut lab, 300, 10.0);
    lab.change_cap(1);
    assert_eq!((lab.schedule.cap, times(&lab)), (Fps(30), vec![0.0]));
}

#[test]
fn nothing_is_drawn_outside_the_picture_at_any_cap_or_after_a_stall() {
    for (index, cap) in CAPS.into_iter().cycle().take(28).enumerate() {
        let mut lab = lab_at(cap);
        (0..index / 2).for_each(|_| lab.change_tick_rate());
        (0..index / 3).for_each(|_| lab.change_max_ticks());
        (0..index / 4).for_each(|_| lab.change_loop());
        (0..index).for_each(|_| lab.change_between());
        for moment in 0..60 {
            if moment == 30 {
                lab.schedule.stall();
            }
            lab.schedule.clock.slowdown = 1 + moment % 2;
            for quad in watch(&mut lab, 1, 150.0).quads {
                assert!(quad.area.x >= 0.0 && quad.area.right() <= BOUNDS.width, "{cap}: {quad:?}");
                assert!(quad.area.y >= 0.0 && quad.area.bottom() <= BUTTONS_TOP, "{cap}: {quad:?}");
            }
        }
    }
}

#[test]
fn a_real_stall_of_the_window_reaches_the_lanes_as_one_long_frame() {
    let mut lab = lab_at(Fps(50));
    watch(&mut lab, 30, 20.0);
    watch(&mut lab, 1, 1000.0);
    assert_eq!(lanes(&lab).map(|lane| lane.history.latest().ticks), [5, 5, 5, 50]);
}

#[test]
fn the_lanes_are_back_in_step_soon_after_a_stall() {
    let (mut stalled, mut unbroken) = (lab_at(Fps(50)), lab_at(Fps(50)));
    let balls = |lab: &Lab| {
        lanes(lab).map(|lane| lane.ball(&lane.history.latest(), lane.history.latest().alpha))
    };
    watch(&mut stalled, 30, 20.0);
    stalled.schedule.stall();
    watch(&mut stalled, 100, 20.0);
    watch(&mut unbroken, 130, 20.0);
    assert!((balls(&stalled)[PORT] - balls(&unbroken)[PORT]).abs() > 20.0);
    watch(&mut stalled, 60, 20.0);
    watch(&mut unbroken, 60, 20.0);
    assert!(balls(&stalled).iter().zip(balls(&unbroken)).all(|(a, b)| (a - b).abs() < 0.01));
}

#[test]
fn the_selected_lanes_formula_shows_this_frames_numbers() {
    let mut lab = lab_at(Fps(40));
    let scene = watch(&mut lab, 41, 25.0);
    assert!(scene.says("(1025 + 20 - 1040) / 20 = 0.25") && !scene.says("(1025 + 5"));
    lab.selected = ARTICLE;
    let scene = watch(&mut lab, 1, 0.0);
    assert!(scene.says("(1025 + 5 - 1040) / 5 = -2.00") && !scene.says("(1025 + 20"));

    lab.change_tick_rate();
    assert!(watch(&mut lab, 1, 25.0).says("(25 + 5 - 30) / 5 = 0.00"));
    lab.selected = PORT;
    assert!(watch(&mut lab, 1, 0.0).says("(25 + 10 - 30) / 10 = 0.50"));
}

#[test]
fn each_lane_has_one_figure_and_its_own_caption_and_only_the_selected_lane_has_more() {
    let mut lab = lab_at(Fps(144));
    watch(&mut lab, 30, 100.0);
    for (lane, backwards) in [(ARTICLE, "35% go back"), (PORT, "late. 0% go back")] {
        lab.select_lane_at(view::lane_area(lane).centre());
        let scene = watch(&mut lab, 1, 0.0);
        let counts = ["judder", "goback", "owed"].map(|it| scene.writing().matches(it).count());
        assert!(counts == [4, 1, 1] && scene.says(backwards), "{}", scene.writing());
    }
    assert_eq!(std::collections::BTreeSet::from(captions(&lab)).len(), 4);
}

#[test]
fn any_lane_can_be_given_any_loop_and_any_way_of_drawing() {
    let mut lab = lab_at(Fps(240));
    lab.select_next_lane();
    lab.change_loop();
    // The naive loop has one way of drawing, so this must not reach the next loop.
    lab.change_between();
    lab.change_loop();
    lab.change_between();
    assert_eq!(lab.lanes[3].timing(), Timing::of(Loop::Port).with(Between::Extrapolate));
    // The first bounce is within a tick, so only a straight line passes it.
    lab.tick_settings.tick_rate = 29;
    lab.reset();
    watch(&mut lab, 130, 10.0);
    let furthest = |lane: &Lane| {
        lane.history.frames.iter().map(|it| lane.ball(it, it.alpha)).fold(0.0, f32::max)
    };
    assert!(furthest(&lab.lanes[3]) > 303.0 && furthest(&lab.lanes[PORT]) <= 300.0);
}

fn on_display(cap: FrameCap, hertz: f64) -> Lab {
    let mut lab = lab_at(cap);
    lab.schedule.display.measured_period = Some(from_millis(1000.0 / hertz));
    lab
}

#[test]
fn on_your_display_the_lanes_get_the_windows_frames_and_missed_refreshes_are_counted() {
    let mut lab = on_display(Vsync, 80.0);
    lab.schedule.display.pacing.missed_refreshes = 7;
    for gap in [0.0, 12.5, 37.5, 12.5] {
        watch(&mut lab, 1, gap);
        lab.schedule.display.pacing.missed_refreshes = 10;
    }
    assert!(watch(&mut lab, 1, 25.0).says("your display: 80.00 Hz, 3 missed"));
    assert_eq!(times(&lab), [0.0, 12.5, 50.0, 62.5, 87.5]);

    lab.schedule.clock.slowdown = 5;
    watch(&mut lab, 9, 12.5);
    lab.schedule.clock.slowdown = 1;
    watch(&mut lab, 1, 1.0);
    watch(&mut lab, 1, 12.5);
    assert_eq!(times(&lab)[5..], [100.0, 112.5, 123.5]);
}

#[test]
fn a_cap_that_does_not_divide_the_displays_rate_says_so() {
    for (cap, hertz, warns) in [
        (60, 75.0, true),
        (60, 144.0, true),
        (144, 60.0, true),
        (30, 59.94, false),
        (8, 144.0, false),
    ] {
        let scene = watch(&mut on_display(Fps(cap), hertz), 1, 10.0);
        assert_eq!(scene.says(&format!("does not divide your {hertz:.0} Hz")), warns, "{cap}");
    }
}

/// A paused lab on a capture with slow spells and stalls, after which the loops owe time.
fn with_capture(frames: usize) -> Lab {
    let mut rng = fastrand::Rng::with_seed(1);
    let interval = |frame: usize| match frame % 9000 {
        5000 => 3000.0,
        6000..6100 => 140.0,
        100..4900 => 0.2 * rng.f64(),
        _ => 30.0 * rng.f64(),
    };
    let intervals: Vec<Duration> = (0..frames).map(interval).map(from_millis).collect();
    let capture = Some(Rc::new(FrameList::new(&intervals)));
    let mut lab = Lab::new(Setup { capture, ..Setup::USUAL }, TickSettings::AS_PRINTED, 1);
    lab.schedule.clock.paused = true;
    lab
}

/// Runs one of the window's frames, and counts the capture's frames that it took.
fn frames_taken(lab: &mut Lab) -> usize {
    let before = lab.schedule.frames_given;
    lab.run(Duration::ZERO, DisplayInfo::default());
    lab.schedule.frames_given - before
}

/// Checks the lanes against new ones that are given every frame up to the cursor.
#[track_caller]
fn assert_is_as_if_played(lab: &Lab) {
    let capture = lab.schedule.capture.as_ref().unwrap();
    let state = |lane: &Lane| {
        let frames =
            lane.history.frames.iter().map(|it| (it.index, it.ticks, it.alpha, it.backlog));
        (
            frames.collect::<Vec<_>>(),
            lane.ball(&lane.history.latest(), 0.5),
            lane.history.stall.map(|it| it.now),
        )
    };
    for lane in &lab.lanes {
        let mut played = Lane::new(lane.timing());
        for &now in &capture.times[..capture.frames_by(lab.schedule.clock.now())] {
            played.run(now, lab.schedule.stall_gap());
        }
        assert!(state(lane) == state(&played), "at {:?}", lab.schedule.clock.now());
    }
}

#[test]
fn a_seek_either_way_runs_few_frames_and_shows_what_playing_would() {
    let (mut lab, mut rng) = (with_capture(40_000), fastrand::Rng::with_seed(2));
    let mut fraction = 0.0;
    for seek in 0..60 {
        // A drag is several short moves before one frame.
        for _ in 0..rng.u32(1..4) {
            let nearby = (fraction + (rng.f32() - 0.5) / 200.0_f32).clamp(0.0, 1.0);
            fraction = [1.0, 0.0].get(seek).copied().unwrap_or([rng.f32(), nearby][seek % 2]);
            lab.seek(fraction);
        }
        assert!(frames_taken(&mut lab) <= History::MAX_FRAMES + 1024);
        assert_is_as_if_played(&lab);
    }
}

#[test]
fn a_change_late_in_a_capture_keeps_its_place_and_catches_up_over_several_frames() {
    let changes = [Lab::change_tick_rate, Lab::change_max_ticks, Lab::change_loop];
    let mut lab = with_capture(40_000);
    for change in changes.into_iter().chain([Lab::change_between as fn(&mut Lab)]) {
        lab.seek(0.99);
        let place = lab.schedule.clock.now();
        change(&mut lab);
        assert_eq!(frames_taken(&mut lab), schedule::MAX_FRAMES_AT_ONCE);
        assert!(watch(&mut lab, 1, 0.0).says("catching up"));
        assert!(!watch(&mut lab, 1, 0.0).says("catching up"));
        assert_eq!(lab.schedule.clock.now(), place);
        assert_is_as_if_played(&lab);

        lab.seek(0.5);
        frames_taken(&mut lab);
        assert_is_as_if_played(&lab);
    }
}

#[test]
fn a_lane_has_no_figures_until_it_has_a_frame_to_judge() {
    let mut lab = lab_at(Fps(144));
    let scene = watch(&mut lab, 9, 10.0);
    assert!(scene.says("- judder - go back") && !scene.says("no judder"));
    assert!(!watch(&mut lab, 3, 10.0).says("- judder"));
}

fn lab_of(log: &str, lanes: Option<[Option<Timing>; MAX_LANES]>) -> Lab {
    let capture = Capture::open(format!("tests/data/{log}.csv").as_ref(), None).unwrap();
    Lab::new(Setup::new(Fps(60), Some(&capture), lanes).unwrap(), TickSettings::AS_PRINTED, 1)
}

/// The x of the ball that is drawn in each row.
fn balls(scene: &Scene) -> Vec<f32> {
    let is_a_ball = |area: &Rect| area.width == view::BALL && area.height == view::BALL;
    let areas = scene.quads.iter().map(|quad| quad.area).filter(is_a_ball);
    let in_row = |row| areas.clone().find(|it| view::lane_area(row).contains(it.centre()));
    (0..MAX_LANES).map_while(in_row).map(|area| area.x).collect()
}

#[test]
fn a_logs_own_motion_is_played_above_the_repaired_loop() {
    for (log, is_right) in [("right", true), ("right-after-a-stall", true), ("slip", false)] {
        let mut lab = lab_of(&format!("loops/{log}"), None);
        let mut furthest_apart: f32 = 0.0;
        for _ in 0..118 {
            let balls = balls(&watch(&mut lab, 1, if log.contains("stall") { 50.0 } else { 33.0 }));
            furthest_apart = furthest_apart.max((balls[0] - balls[1]).abs());
        }
        assert_eq!(furthest_apart < view::BALL, is_right, "{log}: {furthest_apart}");
        let scene = watch(&mut lab, 1, 0.0);
        assert!(
            scene.says("Your loop") && scene.says("no jerks") == is_right,
            "{}",
            scene.writing()
        );
        assert_eq!(lab.lanes[lab.selected].timing(), Timing::of(Loop::Port).with(Between::Blend));
    }
}

#[test]
fn the_cursor_and_slow_motion_show_the_logs_own_x() {
    let log = std::fs::read_to_string("tests/data/positions/thrown-blended.csv").unwrap();
    let x = |frame: usize| log.lines().nth(frame + 1).unwrap().split(',').nth(1).unwrap();
    let mut lab = lab_of("positions/thrown-blended", None);
    lab.schedule.clock.slowdown = 5;
    let [a, b, c] = [0.8, 0.1, 0.45].map(|fraction| {
        lab.seek(fraction);
        let ball = balls(&watch(&mut lab, 3, 20.0))[0];
        (x(lab.schedule.frames_given - 1).parse::<f32>().unwrap(), ball)
    });
    let [first, second] = [b, c].map(|(x, ball)| (ball - a.1) / (x - a.0));
    assert!(first > 0.0 && (first / second - 1.0).abs() < 1e-3, "{a:?} {b:?} {c:?}");
    lab.seek(1.0);
    assert_eq!(balls(&watch(&mut lab, 1, 0.0)).len(), MAX_LANES);
}

#[test]
fn the_lab_says_when_it_plays_only_a_files_times() {
    let scene = watch(&mut lab_of("loops/slip", Some(Setup::USUAL.lanes)), 9, 20.0);
    assert!(scene.says("only the times") && !scene.says("Your loop"));
    assert!(!watch(&mut lab_of("loops/slip", None), 9, 20.0).says("only the times"));
}
