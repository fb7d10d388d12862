//! The window and its OpenGL context.

use super::native::{self, Native};
use super::system::{DISPLAY_VARIABLES, display_advice, variable};
use crate::game::math::{HEIGHT, Position, Size, Vec2, WIDTH};
use crate::game::render::Letterbox;
use anyhow::{Error, Result, anyhow, ensure};
use sdl2::hint::Hint;
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::sys::SDL_WINDOWPOS_CENTERED_MASK;
use sdl2::sys::SDL_WindowFlags::{SDL_WINDOW_HIDDEN, SDL_WINDOW_MINIMIZED};
use sdl2::video::{FullscreenType, GLContext, GLProfile, SwapInterval, WindowBuilder};
use sdl2::{Sdl, VideoSubsystem};
use std::ffi::c_void;
use std::io::Cursor;
use std::time::Instant;

const NO_OPENGL: &str = "Update the graphics driver. On Linux, Mesa's software renderer will do: \
    install it (libgl1-mesa-dri on Debian) and set LIBGL_ALWAYS_SOFTWARE=1.";

/// How much of the desktop's width and height a window can count on. The rest is for the title bar
/// and the panels.
const SHARE_OF_DESKTOP: f32 = 0.9;

/// How a window sits on the desktop.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    /// The window's own size. `None` while it is maximised or fullscreen.
    pub size: Option<Size>,
    pub maximised: bool,
    pub fullscreen: bool,
    /// The top left corner of the monitor that it is on.
    pub monitor: Option<Position>,
}

pub struct Window {
    // Fields are dropped in order, and the first two must go before the window.
    pub native: Box<dyn Native>,
    _context: GLContext,
    window: sdl2::video::Window,
    pub(super) sdl: Sdl,
    pub(super) fullscreen: bool,
    /// What `is_really_fullscreen` gave at the last check.
    was_really_fullscreen: bool,
    size_asked_for: Size,
    maximised_before_fullscreen: bool,
    pointer_captured: bool,
    /// Whether vsync was last asked for, and whether the driver then accepted.
    vsync: Option<(bool, bool)>,
}

impl Window {
    /// Opens the window at the `exact` size, or else as `remembered`, or else at the largest
    /// multiple of `shape` that suits the desktop.
    pub fn open(exact: Option<Size>, remembered: Placement, shape: Vec2) -> Result<Self> {
        native::choose_driver();
        let video = start_video()?;
        // With no display, SDL falls back on a driver that draws to nowhere.
        let unseen = ["offscreen", "dummy", "evdev"].contains(&video.current_video_driver());
        let on_purpose = variable("SDL_VIDEODRIVER").is_some();
        ensure!(!unseen || on_purpose, "no display was found. {}", display_advice());

        let display = remembered.monitor.and_then(|it| display_at(&video, it)).unwrap_or(0);
        let bounds = video.display_usable_bounds(display).map_err(Error::msg)?;
        let desktop = Size::new(bounds.width(), bounds.height());
        let size = exact.unwrap_or_else(|| size_on(desktop, remembered.size, shape));
        let mut builder = video.window("tickpong", size.width, size.height);
        let centred = SDL_WINDOWPOS_CENTERED_MASK as i32 | display;
        builder.resizable().allow_highdpi().position(centred, centred);
        if remembered.maximised {
            builder.maximized();
        }
        if remembered.fullscreen {
            builder.fullscreen_desktop();
        }
        let mut window = Self::build(&mut builder, remembered.fullscreen)?;
        window.maximised_before_fullscreen = remembered.maximised;
        window.size_asked_for = size;
        Ok(window)
    }

    /// A window that is never shown, for the sake of its OpenGL context. It needs no display.
    pub fn open_hidden() -> Result<Self> {
        let has_display = DISPLAY_VARIABLES.into_iter().any(|name| variable(name).is_some());
        if cfg!(target_os = "linux") && !has_display {
            // SDL would fall back on this driver anyway, but only after its Wayland driver printed
            // an error.
            sdl2::hint::set("SDL_VIDEODRIVER", "offscreen");
        }
        Self::build(start_video()?.window("tickpong", 1, 1).hidden(), false)
    }

    fn build(builder: &mut WindowBuilder, fullscreen: bool) -> Result<Self> {
        let no_opengl =
            |error: String| anyhow!("OpenGL 3.3 is not available: {error}. {NO_OPENGL}");
        let mut window = builder.opengl().build().map_err(|error| no_opengl(error.to_string()))?;
        let _context = window.gl_create_context().map_err(no_opengl)?;
        set_icon(&mut window)?;
        let sdl = window.subsystem().sdl();
        // SAFETY: the order of the fields drops `native` before `window`.
        let native = unsafe { native::of(&window) };
        if fullscreen {
            native.bypass_compositor(true);
        }
        Ok(Self {
            was_really_fullscreen: is_really_fullscreen(&window, &*native),
            native,
            size_asked_for: Size::new(1, 1),
            _context,
            window,
            sdl,
            fullscreen,
            maximised_before_fullscreen: false,
            pointer_captured: false,
            vsync: None,
        })
    }

    pub fn find_gl_function(&self, name: &str) -> *const c_void {
        self.window.subsystem().gl_get_proc_address(name).cast()
    }

    /// The size in pixels. Read it every frame, since resize events come in no fixed order.
    pub fn pixels(&self) -> Size {
        let (width, height) = self.window.drawable_size();
        Size::new(width.max(1), height.max(1))
    }

    /// In the desktop's units, which on a HiDPI display are larger than pixels.
    pub fn size(&self) -> Size {
        let (width, height) = self.window.size();
        Size::new(width.max(1), height.max(1))
    }

    pub fn placement(&self) -> Placement {
        let (maximised, fullscreen) = (self.window.is_maximized(), self.fullscreen);
        let size = (!maximised && !fullscreen).then(|| self.size().within_limits());
        let display = self.window.display_index().ok();
        let monitor = display.and_then(|index| corner_of(self.window.subsystem(), index));
        Placement { size, maximised, fullscreen, monitor }
    }

    /// Whether the window has a size that only a tiling window manager would open it at: larger
    /// than was asked for, or smaller than it needs to be to fit its monitor.
    pub fn has_size_of_a_tile(&self) -> bool {
        let display = self.window.display_index().unwrap_or(0);
        let Ok(room) = self.window.subsystem().display_usable_bounds(display) else { return false };
        let (size, asked) = (self.size(), self.size_asked_for);
        let is_changed = |side: u32, asked: u32, room: u32| {
            side > asked || side < asked.min((SHARE_OF_DESKTOP * room as f32) as u32)
        };
        is_changed(size.width, asked.width, room.width())
            || is_changed(size.height, asked.height, room.height())
    }

    /// Whether a monitor has its top left corner here.
    pub fn has_monitor_at(&self, corner: Position) -> bool {
        display_at(self.window.subsystem(), corner).is_some()
    }

    /// With no monitor, SDL crashes if it destroys a Wayland window. An older SDL also crashes if it
    /// swaps or hides one.
    fn has_no_monitor(&self) -> bool {
        self.window.subsystem().num_video_displays() == Ok(0)
    }

    /// When the window manager switches fullscreen, SDL reports only a resize.
    /// Returns the new state, if that is what has happened.
    pub fn detect_fullscreen_change(&mut self) -> Option<bool> {
        let is_on = is_really_fullscreen(&self.window, &*self.native);
        let has_switched = is_on != self.was_really_fullscreen && is_on != self.fullscreen;
        self.was_really_fullscreen = is_on;
        if has_switched {
            self.fullscreen = is_on;
            self.native.bypass_compositor(is_on);
        }
        has_switched.then_some(is_on)
    }

    pub fn is_hidden(&self) -> bool {
        let hidden = SDL_WINDOW_HIDDEN as u32 | SDL_WINDOW_MINIMIZED as u32;
        self.window.window_flags() & hidden != 0 || self.native.is_unseen()
    }

    pub fn driver(&self) -> &'static str {
        self.window.subsystem().current_video_driver()
    }

    /// The refresh rate that the display reports, in hertz.
    pub fn refresh_rate(&self) -> Option<u32> {
        let display = self.window.display_index().ok()?;
        let mode = self.window.subsystem().current_display_mode(display).ok()?;
        u32::try_from(mode.refresh_rate).ok().filter(|rate| *rate > 0)
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        if self.fullscreen == on {
            return;
        }
        self.fullscreen = on;
        self.native.bypass_compositor(on);
        if on {
            self.maximised_before_fullscreen = self.window.is_maximized();
        }
        let kind = |on: bool| if on { FullscreenType::Desktop } else { FullscreenType::Off };
        // SDL ignores a request for the state that it believes the window is in, and it may have
        // missed a switch by the window manager. So it is first told the window's real state.
        let switched =
            self.window.set_fullscreen(kind(!on)).and(self.window.set_fullscreen(kind(on)));
        if let Err(error) = switched {
            crate::game::terminal::report(format_args!("cannot switch fullscreen: {error}"));
        }
        // Some window managers forget during fullscreen that the window was maximised.
        if !on && self.maximised_before_fullscreen {
            self.window.maximize();
        }
    }

    pub fn block_screen_saver(&self, block: bool) {
        let video = self.window.subsystem();
        if block {
            video.disable_screen_saver();
        } else {
            video.enable_screen_saver();
            self.native.resume_screen_saver();
        }
    }

    /// Fails if the compositor has gone.
    pub fn check_connection(&self) -> Result<()> {
        ensure!(!self.native.is_disconnected(), native::DISCONNECTED);
        Ok(())
    }

    pub fn hide(&mut self) {
        if !self.has_no_monitor() {
            self.window.hide();
        }
    }

    pub fn capture_pointer(&mut self, on: bool) {
        if self.pointer_captured != on {
            self.pointer_captured = on;
            self.window.set_mouse_grab(on);
        }
    }

    /// SDL does nothing if the pointer is already as asked.
    pub fn hide_pointer(&self, on: bool) {
        self.sdl.mouse().show_cursor(!on);
    }

    /// Turns vsync on or off, and returns whether it is on. A driver may refuse it.
    pub fn set_vsync(&mut self, wanted: bool) -> bool {
        if self.vsync.is_none_or(|(asked, _)| asked != wanted) {
            let interval = if wanted { SwapInterval::VSync } else { SwapInterval::Immediate };
            let accepted = self.window.subsystem().gl_set_swap_interval(interval).is_ok();
            self.vsync = Some((wanted, accepted));
        }
        self.vsync == Some((true, true))
    }

    /// `began` is when this frame read its input.
    pub fn swap(&mut self, began: Instant) {
        // Once the compositor has gone, SDL's swap can spin for ever.
        if self.native.is_disconnected() || self.has_no_monitor() {
            return;
        }
        self.native.request_feedback(began);
        self.window.gl_swap_window();
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // Hiding it reads the compositor's latest events, which may say that a monitor has gone.
        self.hide();
        if self.has_no_monitor() {
            // This keeps the window, and so SDL too, until the process ends.
            std::mem::forget(self.window.context());
        }
    }
}

fn start_video() -> Result<VideoSubsystem> {
    sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    // Otherwise sdl2-compat counts a Wayland window's size in pixels, so it is half size at scale 2.
    // It sets this hint itself as video starts, and only an override outranks that.
    sdl2::hint::set_with_priority("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0", &Hint::Override);
    sdl2::hint::set("SDL_APP_NAME", "tickpong");
    // SDL's own radius is made for fingers, and reaches the next row of a menu.
    sdl2::hint::set("SDL_MOUSE_DOUBLE_CLICK_RADIUS", "4");
    sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    // Otherwise even a small window switches the compositor off for the whole desktop.
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    let sdl = sdl2::init().map_err(Error::msg)?;
    let video =
        sdl.video().map_err(|error| anyhow!("no display: {error}. {}", display_advice()))?;
    super::system::quit_on_hang_up();
    video.text_input().stop();

    let attributes = video.gl_attr();
    attributes.set_context_profile(GLProfile::Core);
    attributes.set_context_version(3, 3);
    // macOS gives a core context only if it is forward-compatible.
    attributes.set_context_flags().forward_compatible().set();
    attributes.set_depth_size(0);
    Ok(video)
}

/// Where the window manager cannot be asked, a window as large as its display counts as fullscreen.
fn is_really_fullscreen(window: &sdl2::video::Window, native: &dyn Native) -> bool {
    native.is_fullscreen().unwrap_or_else(|| {
        let display =
            window.display_index().and_then(|index| window.subsystem().display_bounds(index));
        display.is_ok_and(|bounds| bounds.size() == window.size())
    })
}

/// A monitor is known by its place on the desktop, since SDL's numbers change and names repeat.
fn corner_of(video: &VideoSubsystem, display: i32) -> Option<Position> {
    video.display_bounds(display).ok().map(|bounds| Position { x: bounds.x(), y: bounds.y() })
}

fn display_at(video: &VideoSubsystem, corner: Position) -> Option<i32> {
    (0..video.num_video_displays().ok()?).find(|&it| corner_of(video, it) == Some(corner))
}

fn size_on(desktop: Size, remembered: Option<Size>, shape: Vec2) -> Size {
    let court = Size::new(WIDTH as u32, HEIGHT as u32);
    if let Some(size) = remembered {
        // The saved size may be from a larger display, or too small to see.
        let width = size.width.min(desktop.width).max(court.width);
        let height = size.height.min(desktop.height).max(court.height);
        return Size::new(width, height);
    }
    let multiple = (SHARE_OF_DESKTOP * Letterbox::fit(shape, desktop)).max(1.0) as u32;
    Size::new(multiple * shape.x as u32, multiple * shape.y as u32)
}

fn set_icon(window: &mut sdl2::video::Window) -> Result<()> {
    let png = Cursor::new(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/icon.png")));
    let mut reader = png::Decoder::new(png).read_info()?;
    let mut pixels = vec![0; reader.info().raw_bytes()];
    let png::OutputInfo { width, height, .. } = reader.next_frame(&mut pixels)?;
    let surface =
        Surface::from_data(&mut pixels, width, height, 4 * width, PixelFormatEnum::RGBA32);
    window.set_icon(surface.map_err(Error::msg)?);
    Ok(())
}
