//! The letterbox, and what is in it.

use crate::screen::{BACKGROUND, BLACK, BRIGHT, Picture};
use crate::support::{Desktop, Game};

fn first_frame(desktop: &Desktop, arguments: &str) -> Picture {
    let arguments = format!("--seed 1 --seconds 0 --screenshot first.png {arguments}");
    assert!(desktop.tickpong(&arguments).status().unwrap().success());
    Picture::from_png(&desktop.home.path().join("first.png"))
}

#[test]
fn the_first_frame_is_letterboxed_at_any_shape() {
    let desktop = Desktop::start();
    for (arguments, letterbox) in [
        ("", [0, 0, 1280, 960]),
        ("--window 1000x480", [180, 0, 640, 480]),
        ("--window 400x901", [0, 300, 400, 300]),
        ("--window 777x555 --pixels", [18, 0, 740, 555]),
        ("--fullscreen", [240, 0, 1440, 1080]),
    ] {
        assert!(
            first_frame(&desktop, &format!("--start solo {arguments}")).has_court(letterbox),
            "{arguments}"
        );
    }
}

#[test]
fn all_four_bars_are_cleared_when_the_picture_shrinks_within_the_window() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--window 800x600");
    // Whole-number scaling, in the options.
    game.keys("Up Up Return Up Up Return Down Down Down Down Down");
    game.log.screen("options");
    let shows = |letterbox| {
        game.shows("the letterbox", |it| it.extent(|pixel| pixel != BLACK) == Some(letterbox))
    };
    shows([0, 0, 800, 600]);
    game.keys("Return");
    shows([80, 60, 640, 480]);
}

#[test]
fn opengl_3_3_is_enough() {
    let desktop = Desktop::start();
    let mut command = desktop.tickpong("--start solo --window 700x480");
    let mut game = Game::from_command(&desktop, command.env("MESA_GL_VERSION_OVERRIDE", "3.3"));
    game.shows_court([700, 480], [30, 0, 640, 480]);
    assert_eq!(game.close(), "");
}

#[test]
fn the_letterbox_follows_resizes_and_both_fullscreen_keys() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--start versus");
    game.log.runs_for(crate::desktop::SETTLED_MS);
    game.keys("p");
    game.xdotool("windowmove % 0 0");
    for (size, letterbox) in [
        ([1200, 480], [280, 0, 640, 480]),
        ([480, 900], [0, 270, 480, 360]),
        ([701, 333], [128, 0, 444, 333]),
    ] {
        game.xdotool(&format!("windowsize % {} {}", size[0], size[1]));
        game.shows_court(size, letterbox);
    }
    desktop.wait_until_stored("settings.toml", "window = \"701x333\"");
    for key in ["F11", "alt+Return"] {
        game.keys(key);
        game.shows_court([1920, 1080], [240, 0, 1440, 1080]);
        game.keys(key);
        game.shows_court([701, 333], [128, 0, 444, 333]);
    }
    assert_eq!(game.close(), "");
}

#[test]
fn a_storm_of_resizes_leaves_the_picture_right_with_no_gl_error() {
    let (desktop, mut rng) = (Desktop::start(), fastrand::Rng::with_seed(1));
    for arguments in ["--start demo --pixels", "--start versus"] {
        let mut game = Game::start(&desktop, arguments);
        for round in 0..4 {
            let mut side = || [1, 2, 239, 1081, 2500, rng.u32(1..2000)][rng.usize(..6)];
            let storm: String =
                (0..10).map(|_| format!("windowsize % {} {} ", side(), side())).collect();
            game.xdotool(&format!("{storm}windowsize --sync % 1 {}", round + 1));
            game.keys("F11");
            game.shows_court([1920, 1080], [240, 0, 1440, 1080]);
            game.keys("F11");
            game.shows("a tiny window again", |picture| picture.width == 1);
            // A person's match is paused from here on.
            game.xdotool("windowminimize --sync %");
            game.xdotool("windowactivate --sync %");
        }
        game.xdotool("windowmove % 0 0 windowsize % 900 480");
        game.shows_court([900, 480], [130, 0, 640, 480]);
        // The game asks OpenGL for errors as it ends.
        assert_eq!(game.close(), "");
    }
}

#[test]
fn pixels_are_even_at_a_scale_of_four_and_a_half() {
    let desktop = Desktop::start();
    for canvas in ["--pixels", "--smooth"] {
        has_even_dashes(&first_frame(&desktop, &format!("--start solo --fullscreen {canvas}")));
    }
}

fn has_even_dashes(picture: &Picture) {
    // Each dash of the net is 6 units long, so wherever it starts it must cover 27 pixels.
    let fraction =
        |pixel: [u8; 3]| f32::from(pixel[2] - BACKGROUND[2]) / f32::from(0x5f - BACKGROUND[2]);
    let dash =
        |index: usize| (0..54).map(|y| fraction(picture.at(957, 27 + 54 * index + y))).sum::<f32>();
    for index in [0, 1, 2, 3, 16, 17, 18] {
        assert!((dash(index) - 27.0).abs() < 0.1, "{}", dash(index));
    }
    // A dash begins 9 units down, in the middle of pixel 40.
    assert_eq!(
        [39, 40, 41].map(|y| (10.0 * fraction(picture.at(957, y))).round()),
        [0.0, 5.0, 10.0]
    );
}

#[test]
fn only_the_small_canvas_keeps_to_the_courts_pixels() {
    let desktop = Desktop::start();
    for (saved, flag, on_the_grid) in [
        ("true", "", false),
        ("true", "--pixels", true),
        ("false", "", true),
        ("false", "--smooth", false),
    ] {
        desktop.store("settings.toml", &format!("smooth = {saved}"));
        let mut game = Game::start(&desktop, &format!("--start versus --window 1280x960 {flag}"));
        game.point_at(722, "right_y", 180.625);
        let paddle_top = |picture: &Picture| (0..960).find(|&y| picture.at(1216, y) == BRIGHT);
        let expected = if on_the_grid { 660 } else { 659 };
        game.shows("the paddle", |picture| paddle_top(picture) == Some(expected));
    }
}

#[test]
fn a_screenshot_is_what_the_window_shows_and_whole_scaling_widens_the_bars() {
    let desktop = Desktop::start();
    desktop.store("settings.toml", "whole_scaling = true");
    let mut game = Game::start(&desktop, "--start solo --window 801x555 --screenshot last.png");
    game.keys("p");
    game.log.screen("paused");
    let seen = game.shows("the pause menu", |picture| {
        picture.at(400, 277) != BACKGROUND && picture.at(112, 277) != BRIGHT
    });
    game.close();
    assert!(seen == Picture::from_png(&desktop.home.path().join("last.png")));
    assert_eq!(seen.extent(|pixel| pixel != BLACK), Some([80, 37, 640, 480]));
}

#[test]
fn the_window_has_the_icon_and_the_class_that_the_desktop_entry_names() {
    let desktop = Desktop::start();
    let game = Game::start(&desktop, "");
    let properties = desktop.tool(&format!(
        "xprop -id {} -f _NET_WM_ICON 32c $0x$1\\n WM_CLASS _NET_WM_ICON",
        game.window
    ));
    assert!(properties.contains("\"tickpong\"") && properties.contains("128x128"), "{properties}");
}
