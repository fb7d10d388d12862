//! When the game cannot run, it says why.

use crate::support::{Desktop, Process, fails, wait_until};

#[test]
fn an_old_graphics_driver_gets_advice_and_a_timed_run_waits_on_no_box() {
    let desktop = Desktop::start();
    let said = fails(desktop.tickpong("--seconds 1").env("MESA_GL_VERSION_OVERRIDE", "2.1"));
    assert!(said.contains("OpenGL 3.3 is not available") && said.contains("Update the"), "{said}");
}

#[test]
fn a_display_that_cannot_be_reached_is_blamed_on_the_variable_that_is_in_the_way() {
    let desktop = Desktop::start();
    let said = fails(desktop.tickpong("--seconds 1").env("SDL_VIDEODRIVER", "wayland"));
    assert!(said.contains("SDL_VIDEODRIVER is \"wayland\"") && !said.contains("DISPLAY"), "{said}");

    let mut game = desktop.tickpong("--seconds 1");
    game.env_remove("SDL_VIDEODRIVER").env_remove("DISPLAY").env("WAYLAND_DISPLAY", "gone");
    let said = fails(&mut game);
    assert!(said.contains("WAYLAND_DISPLAY is \"gone\""), "{said}");
}

#[test]
fn with_no_terminal_a_fatal_error_also_gets_a_message_box() {
    let desktop = Desktop::start();
    let said = std::fs::File::create(desktop.home.path().join("said")).unwrap();
    let mut command = desktop.tickpong("--log no/such/folder.csv");
    let mut game = Process::spawn(command.stdout(said.try_clone().unwrap()).stderr(said));
    wait_until("the box", || {
        desktop.try_tool("wmctrl -l").is_some_and(|it| it.ends_with(b" tickpong\n"))
    });
    assert!(!game.has_ended());
    desktop.tool("wmctrl -F -c tickpong");
    assert_eq!(game.wait().code(), Some(1));
    let said = std::fs::read_to_string(desktop.home.path().join("said")).unwrap();
    assert!(said.contains("cannot write no/such/folder.csv"), "{said}");
}

#[test]
fn a_shader_that_does_not_compile_is_reported_with_the_compilers_own_words() {
    let desktop = Desktop::start();
    let mut command = desktop.tickpong("--seconds 0");
    command.envs([("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "140")]);
    let said = fails(command.env("MESA_SHADER_CACHE_DISABLE", "true"));
    assert!(
        said.contains("could not compile a shader") && said.contains("3.30 is not supported"),
        "{said}"
    );
}
