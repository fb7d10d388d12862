//! Where everything is drawn, from a snapshot made by hand.

use super::court::CourtStyle;
use super::*;
use crate::game::clock::{DisplayInfo, FrameCap};
use crate::game::math::{COURT, Rect, vec2};
use crate::game::play::{Game, Snapshot};
use crate::game::pong::geometry::{BALL_BOTTOM, BALL_SIZE, BALL_TOP};
use crate::game::pong::{Match, Pose, Rules, Side};
use crate::game::render::font::SOLID;
use crate::game::render::palette::{ACCENT, BRIGHT, GREEN, LINE, RED};
use crate::game::render::{Color, Scene};
use crate::game::timing::{Loop, Timing};
use crate::game::view::overlay::RecentFrames;
use std::time::Duration;

fn at_rest() -> Snapshot {
    let rules = Rules { computers: [None; 2], score_to_win: 11 };
    let game = Game::new(Match::new(rules, 1), Timing::of(Loop::Port));
    let pose = Pose { ball: vec2(160.0, 90.0), paddles: [50.0, 150.0] };
    Snapshot { pose, score: [10, 7], receiver: None, ..*game.snapshot() }
}

fn scene_of(draw: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = Scene::new();
    draw(&mut scene);
    scene
}

fn court_of(snapshot: &Snapshot, effects: bool) -> Scene {
    let style = CourtStyle { effects, net_and_score: true };
    scene_of(|scene| court::draw(scene, style, std::iter::once((snapshot, COURT))))
}

/// Each plain rectangle of a colour, and its opacity.
fn boxes(scene: &Scene, color: Color) -> Vec<(Rect, u8)> {
    let plain =
        scene.quads.iter().filter(|it| it.source == SOLID && it.color.0[..3] == color.0[..3]);
    plain.map(|it| (it.area, it.color.0[3])).collect()
}

#[test]
fn the_walls_are_where_the_ball_turns_and_the_serves_arrow_points_at_its_receiver() {
    for (receiver, arrow) in [(Side::Left, "◂"), (Side::Right, "▸")] {
        let scene = court_of(&Snapshot { receiver: Some(receiver), ..at_rest() }, false);
        let walls: Vec<_> =
            boxes(&scene, LINE).into_iter().filter(|it| it.0.width == COURT.width).collect();
        assert_eq!(
            [walls[0].0.bottom(), walls[1].0.y],
            [BALL_TOP - BALL_SIZE / 2.0, BALL_BOTTOM + BALL_SIZE / 2.0]
        );
        let side_of = |text| (scene.place_of(text).unwrap()[0] - COURT.centre().x).signum();
        assert_eq!(["１０", "７", arrow].map(side_of), [-1.0, 1.0, receiver.direction()]);
    }
}

#[test]
fn a_hit_and_a_point_flash_on_their_own_side_and_fade_unless_effects_are_off() {
    let flashes = |since: f32, effects| {
        let mut snapshot = at_rest();
        (snapshot.effects.since_hit[0], snapshot.effects.since_point[0]) = (since, since);
        boxes(&court_of(&snapshot, effects), ACCENT)
    };
    let (early, later) = (flashes(0.03, true), flashes(0.1, true));
    let [(goal, _), (paddle, _)] = early[..] else { panic!("{early:?}") };
    assert!(goal.right() == COURT.right() && paddle.centre() == vec2(Side::Left.paddle_x(), 50.0));
    assert!(early.iter().zip(later).all(|(early, later)| early.1 > later.1));
    assert!(flashes(2.0, true).is_empty() && flashes(0.03, false).is_empty());
}

#[test]
fn the_ghost_of_a_miss_shows_the_gap_and_no_live_paddle_can_slide_under_it() {
    for loser in Side::BOTH {
        let mut snapshot = at_rest();
        snapshot.effects.since_point[loser.other()] = 0.3;
        snapshot.effects.miss = Pose { ball: vec2(loser.paddle_x(), 200.0), paddles: [100.0; 2] };
        let ghosts = boxes(&court_of(&snapshot, true), RED);
        let (ball, outline) = ghosts.split_last().unwrap();
        let paddle = outline.iter().map(|it| it.0).reduce(Rect::joined).unwrap();
        assert_eq!(ball.0.centre() - paddle.centre(), vec2(0.0, 100.0));
        let live = court::paddle_area(loser, 200.0);
        assert!(ball.0.right() < live.x || ball.0.x > live.right());
    }
}

#[test]
fn the_trail_fades_with_age() {
    let opacities: Vec<u8> =
        boxes(&court_of(&at_rest(), true), BRIGHT).iter().map(|it| it.1).collect();
    let trail = &opacities[..opacities.len() - 3];
    assert!(trail.len() > 2 && trail.is_sorted_by(|newer, older| newer > older));
}

#[test]
fn each_caption_stands_by_what_it_speaks_of() {
    let mut snapshot = Snapshot { has_match_point: [false, true], score: [0, 0], ..at_rest() };
    let scene = scene_of(|scene| {
        captions::name(scene, &snapshot, Side::Left, "YOU", "keys");
        captions::name(scene, &snapshot, Side::Right, "THEM", "hard");
        captions::match_point(scene, &snapshot);
    });
    for (text, side) in [("YOU", Side::Left), ("THEM", Side::Right)] {
        let [x, y, _] = scene.place_of(text).unwrap();
        assert!(
            (x - side.paddle_x()).abs() < 50.0 && (y - snapshot.pose.paddles[side]).abs() < 16.0
        );
    }
    assert!(scene.place_of("match").unwrap()[0] > COURT.centre().x);

    snapshot.effects.since_start = 5.0;
    let ends = boxes(&scene_of(|scene| captions::tip(scene, &snapshot, &[Side::Left])), ACCENT);
    let paddle = court::paddle_area(Side::Left, 50.0);
    let is_lit = |y| ends.iter().any(|it| it.0.contains(vec2(paddle.x, y)));
    assert_eq!([paddle.y, 50.0, paddle.bottom()].map(is_lit), [true, false, true]);
}

#[test]
fn two_courts_are_stacked_only_where_that_makes_them_larger() {
    for (width, height, is_stacked) in [(960, 720, false), (480, 720, true), (1280, 480, false)] {
        let layout = layout::Layout::new(true, crate::game::math::Size::new(width, height));
        assert_eq!(layout.courts().all(|court| court.x == 0.0), is_stacked, "{width}x{height}");
    }
}

#[test]
fn in_any_window_both_courts_are_in_the_picture_and_the_picture_is_of_a_modest_size() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let most = [4, 400, 8192][rng.usize(..3)];
        let window = crate::game::math::Size::new(rng.u32(1..=most), rng.u32(1..=most));
        let layout = layout::Layout::with_controls(true, window, [0.0, 84.0][rng.usize(..2)]);
        for court in layout.courts() {
            let cell =
                Rect { height: court.height + loop_label::height(layout.text_scale), ..court };
            assert_eq!(cell.cut_to(layout.bounds), cell, "{window}");
        }
        assert!(layout.bounds.width.max(layout.bounds.height) < 1400.0, "{window}");
    }
}

#[test]
fn confetti_fills_the_picture_and_has_all_fallen_out_of_it_by_its_end() {
    let visible = |age: Duration| {
        let scene = scene_of(|scene| confetti::draw(scene, age));
        scene.quads.iter().filter(|it| it.area.width * it.area.height > 0.0).count()
    };
    let ages = [Duration::ZERO, Duration::from_secs(1), confetti::LENGTH];
    assert_eq!(ages.map(visible), [0, 140, 0]);
}

#[test]
fn the_overlay_graphs_each_frame_marks_a_long_one_and_keeps_to_its_panel() {
    let mut recent = RecentFrames::new();
    for millis in [15; 190].into_iter().chain([30, 21]) {
        recent.add(Duration::from_millis(millis));
    }
    let scene = scene_of(|it| {
        let pong = Match::new(Rules { computers: [None; 2], score_to_win: 11 }, 1);
        let game = Game::new(pong, Timing::of(Loop::Port));
        overlay::draw(it, &recent, [&game].into_iter(), FrameCap::Vsync, DisplayInfo::default())
    });
    let ([(long, _)], usual) = (&boxes(&scene, RED)[..], boxes(&scene, GREEN)[0].0) else {
        panic!()
    };
    assert_eq!(long.height, 2.0 * usual.height);
    assert!(
        scene.says("frames a second 66.") && scene.place_of("21.0 ms").unwrap()[1] > long.bottom()
    );
    let panel = scene.quads[0].area;
    assert!(scene.quads.iter().all(|quad| quad.area.cut_to(panel) == quad.area));
    assert!(panel.x == COURT.right() && scene.bounds.right() == panel.right());
}
