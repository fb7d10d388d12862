//! Asks a Wayland compositor when each frame was shown, with the `wp_presentation` protocol.
//!
//! It uses SDL's own connection, with an event queue of its own. SDL reads the socket whenever it
//! polls or swaps, so the reports need only be taken from that queue.

use super::swapped_frames::{Swap, SwappedFrames};
use super::{Displayed, Shown};
use std::ffi::c_void;
use std::time::{Duration, Instant};
use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle};
use wayland_protocols::wp::presentation_time::client::wp_presentation::{self, WpPresentation};
use wayland_protocols::wp::presentation_time::client::wp_presentation_feedback::{
    self as feedback, WpPresentationFeedback,
};

pub struct Presentation {
    queue: EventQueue<Reports>,
    presentation: WpPresentation,
    surface: WlSurface,
    reports: Reports,
}

#[derive(Default)]
pub struct Reports {
    /// The clock that the compositor's times are on.
    clock_id: libc::clockid_t,
    frames: SwappedFrames,
}

impl Presentation {
    /// `None` if the compositor lacks the protocol.
    ///
    /// # Safety
    ///
    /// The pointers must be a `wl_display` and one of its `wl_surface`s, and outlive the result.
    pub unsafe fn new(display: *mut c_void, surface: *mut c_void) -> Option<Self> {
        // SAFETY: the caller vouches for both pointers.
        let (backend, surface) = unsafe {
            let backend = Backend::from_foreign_display(display.cast());
            (backend, ObjectId::from_ptr(WlSurface::interface(), surface.cast()).ok()?)
        };
        let connection = Connection::from_backend(backend);
        let surface = WlSurface::from_id(&connection, surface).ok()?;
        let (globals, queue) = registry_queue_init::<Reports>(&connection).ok()?;
        let presentation = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        Some(Self { queue, presentation, surface, reports: Reports::default() })
    }

    pub fn request_feedback(&mut self, began: Instant) {
        let swap = self.reports.frames.add(began);
        self.presentation.feedback(&self.surface, &self.queue.handle(), swap);
    }

    pub fn next_feedback(&mut self) -> Option<Displayed> {
        self.queue.dispatch_pending(&mut self.reports).ok()?;
        self.reports.frames.next_report()
    }

    pub fn is_unseen(&self) -> bool {
        self.reports.frames.is_unseen()
    }
}

/// Converts a time on the compositor's clock, by how long ago it was.
fn to_instant(clock_id: libc::clockid_t, time: Duration) -> Option<Instant> {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is a valid place for the answer.
    (unsafe { libc::clock_gettime(clock_id, &mut now) } == 0).then_some(())?;
    let now = Duration::new(now.tv_sec as u64, now.tv_nsec as u32);
    // A compositor may report a frame just before the refresh that shows it.
    (Instant::now() + time.saturating_sub(now)).checked_sub(now.saturating_sub(time))
}

impl Dispatch<WpPresentationFeedback, Swap> for Reports {
    fn event(
        reports: &mut Self,
        _: &WpPresentationFeedback,
        event: feedback::Event,
        swap: &Swap,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        use feedback::Event::Presented;
        let Presented { tv_sec_hi, tv_sec_lo, tv_nsec, refresh, .. } = event else {
            return;
        };
        let seconds = u64::from(tv_sec_hi) << 32 | u64::from(tv_sec_lo);
        let time = Duration::new(seconds, tv_nsec);
        if let Some(at) = to_instant(reports.clock_id, time) {
            let refresh = Duration::from_nanos(refresh.into());
            reports.frames.report(*swap, Shown { at, refresh });
        }
    }
}

impl Dispatch<WpPresentation, ()> for Reports {
    fn event(
        reports: &mut Self,
        _: &WpPresentation,
        event: wp_presentation::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wp_presentation::Event::ClockId { clk_id } = event {
            reports.clock_id = clk_id as libc::clockid_t;
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Reports {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_on_the_compositors_clock_keeps_its_distance_from_now() {
        // The wall clock stands in for a compositor's, since its zero is not that of `Instant`.
        let gap = Duration::from_secs(10);
        let (before, now) = (Instant::now(), std::time::UNIX_EPOCH.elapsed().unwrap());
        let [past, future] =
            [now - gap, now + gap].map(|time| to_instant(libc::CLOCK_REALTIME, time).unwrap());
        let slack = before.elapsed() + Duration::from_millis(1);
        let around_now = before - slack..before + slack;
        assert!(around_now.contains(&(past + gap)) && around_now.contains(&(future - gap)));
    }
}
