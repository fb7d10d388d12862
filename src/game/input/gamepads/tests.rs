use super::*;
use crate::game::input::Controls;
use crate::game::pong::Input;
use Event::{PadDown, PadUp, Stick, StickShift};

/// Devices, each with its stick centred.
struct Desk(Gamepads);

impl Desk {
    /// Devices 0 to `count - 1`, each of its own model.
    fn with(count: u8) -> Self {
        let mut desk = Self(Gamepads::default());
        (0..count).for_each(|id| _ = desk.plug_in(id.into(), id));
        desk
    }

    fn plug_in(&mut self, id: u32, model: u8) -> &mut Self {
        self.0.plug_in(id, [model; 16]);
        self.tilt(id, 0.0)
    }

    fn unplug(&mut self, id: u32) -> &mut Self {
        self.0.unplug(id);
        self
    }

    fn tap(&mut self, id: u32, button: Button) -> &mut Self {
        self.0.set_button(id, button, true);
        self.0.set_button(id, button, false);
        self
    }

    fn tilt(&mut self, id: u32, position: f32) -> &mut Self {
        self.0.set_axis(id, Axis::Y, position);
        self
    }

    fn events(&mut self) -> Vec<Event> {
        std::iter::from_fn(|| self.0.next_event()).collect()
    }

    /// What the paddles do after the events so far, in a match between two players.
    fn inputs(&mut self, controls: &mut Controls) -> [Input; 2] {
        self.events().into_iter().for_each(|event| controls.handle(event, true));
        controls.inputs()
    }
}

fn tap_of(pad: usize, button: Button) -> [Event; 2] {
    [PadDown(pad, button), PadUp(pad, button)]
}

#[test]
fn two_players_who_begin_by_holding_up_each_move_their_own_paddle() {
    let (mut desk, mut controls) = (Desk::with(2), Controls::new(false));
    (0..2).for_each(|id| desk.0.set_button(id, Button::Up, true));
    assert_eq!(desk.inputs(&mut controls), [Input::Key(-1.0); 2]);

    let (mut desk, mut controls) = (Desk::with(2), Controls::new(false));
    desk.tilt(0, -1.0).tilt(0, -0.98).tilt(1, -1.0).tilt(0, -1.0).tilt(1, -0.98).tilt(1, -1.0);
    assert_eq!(desk.inputs(&mut controls), [Input::Stick(-1.0); 2]);
    assert_eq!(desk.tilt(0, 0.0).inputs(&mut controls), [Input::STILL, Input::Stick(-1.0)]);
}

#[test]
fn a_stick_moves_its_paddle_as_soon_as_it_leaves_the_dead_zone() {
    let mut desk = Desk::with(1);
    // The second round is a new match, with a pad that has been used before.
    for _ in 0..2 {
        let mut controls = Controls::new(false);
        assert_eq!(desk.tilt(0, 0.1).tilt(0, 0.2).inputs(&mut controls)[0], Input::STILL);
        let [left, _] = desk.tilt(0, 0.27).inputs(&mut controls);
        assert!(matches!(left, Input::Stick(tilt) if 0.0 < tilt && tilt < 0.1), "{left:?}");
    }
}

#[test]
fn a_replugged_pad_gets_its_side_back_even_if_another_model_had_that_side_first() {
    let mut desk = Desk::with(2);
    desk.tap(0, Button::A).tap(1, Button::A).unplug(1).plug_in(2, 7).events();
    assert_eq!(desk.tap(2, Button::A).events(), tap_of(1, Button::A));
    desk.unplug(0).unplug(2).plug_in(3, 7).plug_in(4, 0).events();
    assert_eq!(desk.tap(3, Button::A).events(), tap_of(1, Button::A));
    assert_eq!(desk.tap(4, Button::A).events(), tap_of(0, Button::A));
}

#[test]
fn a_pedal_at_rest_takes_no_number_and_a_small_move_is_no_push() {
    let mut desk = Desk::with(1);
    desk.0.plug_in(9, [9; 16]);
    assert_eq!(desk.tilt(9, -1.0).tilt(9, -0.9).tilt(9, -1.0).events(), []);
    let events = desk.tilt(0, 1.0).tilt(0, 0.625).events();
    assert_eq!(events, [Stick(0, vec2(0.0, 1.0)), StickShift(0, vec2(0.0, 0.5))]);
}

#[test]
fn a_ninth_pad_does_nothing_until_a_number_is_free() {
    let mut desk = Desk::with(9);
    (0..8).for_each(|id| _ = desk.tap(id, Button::A).events());
    assert_eq!(desk.tap(8, Button::A).events(), []);
    assert_eq!(desk.unplug(3).events(), [Event::Unplugged(3)]);
    assert_eq!(desk.tap(8, Button::B).events(), tap_of(3, Button::B));
}
