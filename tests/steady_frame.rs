//! What a steady frame of play may do, watched from inside the process.
#![cfg(feature = "game")]
#![allow(unsafe_code, reason = "it stands in for the allocator and for OpenGL")]

mod support;

use gl::types::{GLbitfield, GLenum, GLint, GLsizei};
use sdl2::sys;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::{CString, c_void};
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use support::{Log, play_in_process, unix_ms};

/// Only `glFinish` waits for the GPU. Any other call panics while these alone are loaded.
const ALLOWED: &str = "glBindFramebuffer glBindTexture glBufferData glClear glClearColor \
                       glDisable glEnable glScissor glTexParameteri glUseProgram glViewport";

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static DRAWS: AtomicUsize = AtomicUsize::new(0);
static BLITS: AtomicUsize = AtomicUsize::new(0);
static WAITS: AtomicUsize = AtomicUsize::new(0);
static REAL_DRAW: OnceLock<extern "system" fn(GLenum, GLint, GLsizei)> = OnceLock::new();

thread_local! {
    static IS_THE_GAME: Cell<bool> = const { Cell::new(false) };
}

struct Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(usize::from(IS_THE_GAME.get()), SeqCst);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

extern "system" fn counted_draw(mode: GLenum, first: GLint, count: GLsizei) {
    if DRAWS.fetch_add(1, SeqCst) == 0 {
        // A stray error, as an overlay might leave, must not make the run a failure.
        REAL_DRAW.get().unwrap()(gl::INVALID_ENUM, 0, 0);
    }
    REAL_DRAW.get().unwrap()(mode, first, count);
}

extern "system" fn counted_blit(
    _: GLint,
    _: GLint,
    _: GLint,
    _: GLint,
    _: GLint,
    _: GLint,
    _: GLint,
    _: GLint,
    _: GLbitfield,
    _: GLenum,
) {
    BLITS.fetch_add(1, SeqCst);
}

extern "system" fn counted_wait() {
    WAITS.fetch_add(1, SeqCst);
}

fn real(name: &str) -> *const c_void {
    let name = CString::new(name).unwrap();
    // SAFETY: the name ends with a nul.
    unsafe { sys::SDL_GL_GetProcAddress(name.as_ptr()) }
}

fn press(scancode: sys::SDL_Scancode) {
    // SAFETY: all zeros is a valid event, and SDL copies it.
    unsafe {
        let mut event: sys::SDL_Event = std::mem::zeroed();
        (event.type_, event.key.keysym.scancode) =
            (sys::SDL_EventType::SDL_KEYDOWN as u32, scancode);
        assert_eq!(sys::SDL_PushEvent(&mut event), 1);
    }
}

/// The counters, read at some moment between two times on the wall clock.
struct Counts {
    from_ms: f64,
    allocations: usize,
    draws: usize,
    blits: usize,
    waits: usize,
    to_ms: f64,
}

impl Counts {
    fn now() -> Self {
        Self {
            from_ms: unix_ms(),
            allocations: ALLOCATIONS.load(SeqCst),
            draws: DRAWS.load(SeqCst),
            blits: BLITS.load(SeqCst),
            waits: WAITS.load(SeqCst),
            to_ms: unix_ms(),
        }
    }

    /// How many frames the counters may include. The log's file lags behind the game, so rows are
    /// counted by their own times. One more frame may have been under way.
    fn frames(&self, log: &mut Log) -> RangeInclusive<usize> {
        log.next("the log to catch up", |row| row.number("unix_ms") > self.to_ms);
        let mut rows_by = |time| log.rows().partition_point(|row| row.number("unix_ms") <= time);
        rows_by(self.from_ms)..=rows_by(self.to_ms) + 1
    }
}

#[test]
fn it_allocates_nothing_and_draws_blits_and_waits_for_the_gpu_once() {
    use sys::SDL_Scancode::{SDL_SCANCODE_F3, SDL_SCANCODE_S};
    IS_THE_GAME.set(true);
    // A late start would add a second wait, but only to the frames that happened to look periodic.
    play_in_process("--start solo --seed 2 --no-low-latency --window 432x240", |log| {
        // The overlay widens the picture to this window's size. Two frames later it is steady.
        press(SDL_SCANCODE_F3);
        (0..2).for_each(|_| _ = log.runs_for(0.0));
        // SAFETY: this is the function's real type.
        REAL_DRAW.get_or_init(|| unsafe { std::mem::transmute(real("glDrawArrays")) });
        gl::load_with(|name| match name {
            "glDrawArrays" => counted_draw as *const c_void,
            "glBlitFramebuffer" => counted_blit as *const c_void,
            "glFinish" => counted_wait as *const c_void,
            _ if ALLOWED.split(' ').any(|allowed| allowed == name) => real(name),
            _ => std::ptr::null(),
        });
        let start = Counts::now();
        press(SDL_SCANCODE_S);
        log.next("the ball near the paddle", |row| row.number("ball_x") > 250.0);
        log.next("the return", |row| row.number("ball_x") < 250.0);
        let end = Counts::now();
        gl::load_with(real);

        assert!(start.allocations > 0, "the allocator counts nothing");
        assert_eq!(end.allocations - start.allocations, 0);
        let [at_start, at_end] = [&start, &end].map(|counts| counts.frames(log));
        let frames = at_end.start() - at_start.end()..=at_end.end() - at_start.start();
        let (draws, waits) = (end.draws - start.draws, end.waits - start.waits);
        let blits = end.blits - start.blits;
        assert!(frames.contains(&blits), "{blits} blits in {frames:?} frames");
        assert!(frames.contains(&draws), "{draws} draws in {frames:?} frames");
        assert!(frames.contains(&waits), "{waits} waits in {frames:?} frames");
    });
}
