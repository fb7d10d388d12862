use super::*;
use Event::{PadDown, PadUp, Stick, StickShift};

/// Devices 0 to `count - 1`, each of its own model and with its stick centred, on a fake clock.
struct Desk {
    pads: Gamepads,
    now: Instant,
}

impl Desk {
    fn with(count: u8) -> Self {
        let mut pads = Gamepads::default();
        for id in 0..count {
            pads.plug_in(id.into(), [id; 16]);
            pads.set_axis(id.into(), Axis::Y, 0.0);
        }
        Self { pads, now: Instant::now() }
    }

    fn tap(&mut self, id: u32, button: Button) -> &mut Self {
        self.pads.set_button(id, button, true);
        self.pads.set_button(id, button, false);
        self
    }

    fn tilt(&mut self, id: u32, position: f32) -> &mut Self {
        self.pads.set_axis(id, Axis::Y, position);
        self
    }

    /// The events of a poll that comes this long after the last.
    fn poll_after(&mut self, millis: u64) -> Vec<Event> {
        self.now += Duration::from_millis(millis);
        self.pads.end_poll(self.now);
        std::iter::from_fn(|| self.pads.next_event()).collect()
    }

    /// The events of the next 200 ms.
    fn settle(&mut self) -> Vec<Event> {
        (0..20).flat_map(|_| self.poll_after(10)).collect()
    }
}

fn tap_of(pad: usize, button: Button) -> [Event; 2] {
    [PadDown(pad, button), PadUp(pad, button)]
}

#[test]
fn a_pad_that_is_shown_twice_does_each_thing_once_whichever_copy_is_read_first() {
    // The copies are read in one poll, some polls apart, or one long frame apart.
    for gaps in [&[][..], &[16], &[10, 10, 10, 10], &[1000]] {
        let mut desk = Desk::with(2);
        for [first, second] in [[0, 1], [1, 0], [0, 1], [1, 0]] {
            desk.tap(first, Button::Start);
            let mut events = Vec::new();
            let mut wait = 0;
            for gap in gaps {
                events.extend(desk.poll_after(wait));
                wait = *gap;
            }
            events.extend(desk.tap(second, Button::Start).poll_after(wait));
            events.extend(desk.settle());
            assert_eq!(events, tap_of(0, Button::Start), "{gaps:?}");
        }
    }
}

#[test]
fn a_copy_whose_stick_reads_differently_takes_no_side_from_a_second_player() {
    for (steps, gain) in [(1_u8, 0.8), (5, 1.2), (100, 0.8), (100, 1.2)] {
        let mut desk = Desk::with(3);
        desk.tap(0, Button::A).tap(1, Button::A).settle();
        for step in 1..=steps {
            let position = f32::from(step) / f32::from(steps);
            desk.tilt(1, f32::min(gain * position, 1.0)).tilt(0, position).poll_after(16);
        }
        desk.settle();
        assert_eq!(desk.tap(2, Button::Up).poll_after(0), tap_of(1, Button::Up), "{steps}, {gain}");
    }
}

#[test]
fn a_second_player_joins_at_once_even_by_doing_what_the_first_is_still_doing() {
    let mut desk = Desk::with(3);
    desk.pads.set_button(0, Button::Up, true);
    desk.tilt(0, 1.0).settle();
    assert_eq!(desk.tap(1, Button::Up).poll_after(0), tap_of(1, Button::Up));
    assert_eq!(desk.tilt(2, 1.0).poll_after(0), [Stick(2, vec2(0.0, 1.0))]);
}

#[test]
fn two_players_who_begin_in_step_are_told_apart_when_they_differ_and_stay_apart() {
    let mut desk = Desk::with(2);
    desk.tap(0, Button::A).tap(1, Button::A).settle();
    assert_eq!(desk.tap(1, Button::Down).settle(), tap_of(1, Button::Down));
    let together = desk.tap(0, Button::Up).tap(1, Button::Up).poll_after(0);
    assert_eq!(together, [tap_of(0, Button::Up), tap_of(1, Button::Up)].concat());
}

#[test]
fn a_copy_takes_the_place_of_an_original_that_goes() {
    let mut desk = Desk::with(2);
    desk.tap(0, Button::A).tap(1, Button::A).settle();
    desk.pads.unplug(0);
    assert_eq!(desk.settle(), [Event::Unplugged(0)]);
    assert_eq!(desk.tap(1, Button::B).settle(), tap_of(0, Button::B));
}

#[test]
fn a_pedal_at_rest_takes_no_number_and_a_small_move_is_no_push() {
    let mut desk = Desk::with(1);
    desk.pads.plug_in(9, [9; 16]);
    assert_eq!(desk.tilt(9, -1.0).tilt(9, -0.9).tilt(9, -1.0).settle(), []);
    let events = desk.tilt(0, 1.0).tilt(0, 0.625).poll_after(0);
    assert_eq!(events, [Stick(0, vec2(0.0, 1.0)), StickShift(0, vec2(0.0, 0.5))]);
}

#[test]
fn a_ninth_pad_does_nothing_until_a_number_is_free() {
    let mut desk = Desk::with(9);
    (0..8).for_each(|id| _ = desk.tap(id, Button::A).settle());
    assert_eq!(desk.tap(8, Button::A).settle(), []);
    desk.pads.unplug(3);
    desk.settle();
    assert_eq!(desk.tap(8, Button::B).settle(), tap_of(3, Button::B));
}
