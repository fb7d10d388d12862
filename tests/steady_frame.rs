//! What a steady frame of play may do, watched from inside the process.
#![cfg(feature = "game")]
#![allow(unsafe_code, reason = "it stands in for the allocator and for OpenGL")]

mod support;

use gl::types::{GLenum, GLint, GLsizei};
use sdl2::sys;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::{CString, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use support::play_in_process;

/// Only `glFinish` waits for the GPU. Any other call panics while these alone are loaded.
const ALLOWED: &str = "glBindFramebuffer glBindTexture glBlitFramebuffer glBufferData glClear \
                       glClearColor glDisable glEnable glScissor glTexParameteri glUseProgram \
                       glViewport";

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static DRAWS: AtomicUsize = AtomicUsize::new(0);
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

#[test]
fn it_allocates_nothing_draws_once_and_waits_for_the_gpu_only_after_the_swap() {
    use sys::SDL_Scancode::{SDL_SCANCODE_F3, SDL_SCANCODE_S};
    IS_THE_GAME.set(true);
    play_in_process("--start solo --seed 2", |log| {
        // SAFETY: this is the function's real type.
        REAL_DRAW.get_or_init(|| unsafe { std::mem::transmute(real("glDrawArrays")) });
        gl::load_with(|name| match name {
            "glDrawArrays" => counted_draw as *const c_void,
            "glFinish" => counted_wait as *const c_void,
            _ if ALLOWED.split(' ').any(|allowed| allowed == name) => real(name),
            _ => std::ptr::null(),
        });
        // Counted between two readings of the log, so that frames and draws can be compared.
        let mut count = |until: fn(f64) -> bool| {
            log.next("the ball", |row| until(row.number("ball_x")));
            let (before, draws) = (log.rows().len(), [DRAWS.load(SeqCst), WAITS.load(SeqCst)]);
            (before, draws, log.rows().len() + 1, ALLOCATIONS.load(SeqCst))
        };
        let start = count(|_| true);
        press(SDL_SCANCODE_F3);
        press(SDL_SCANCODE_S);
        count(|x| x > 250.0);
        let end = count(|x| x < 250.0);
        gl::load_with(real);

        assert!(start.3 > 0 && end.3 == start.3, "{} allocations", end.3 - start.3);
        let frames = end.0 - start.2..=end.2 - start.0;
        assert!([0, 1].iter().all(|&call| frames.contains(&(end.1[call] - start.1[call]))));
    });
}
