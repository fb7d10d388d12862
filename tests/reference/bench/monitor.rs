//! What a person would see, on simulated monitors.

use crate::probe::target;
use crate::support::Desktop;
use crate::support::monitor::{Monitor, figures_and_targets, monitors, what_a_person_would_see};

pub fn on_every_monitor(_: &Desktop) {
    for monitor in monitors() {
        let Monitor { hertz, says, driver, lateness, .. } = monitor;
        println!("Simulated: {hertz} Hz reported as {says}, {driver:?}, lateness {lateness:?}");
        for (what, figure, most) in figures_and_targets(monitor) {
            target(what, figure, most);
        }
    }
    print!("\n{}", what_a_person_would_see());
}
