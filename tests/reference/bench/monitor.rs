//! What a person would see, on simulated monitors.

use crate::probe::target;
use crate::support::Desktop;
use crate::support::monitor::{figures_and_targets, monitors, what_a_person_would_see};

pub fn on_every_monitor(_: &Desktop) {
    for monitor in monitors() {
        let (hertz, says, queue, lateness) =
            (monitor.hertz, monitor.says, monitor.queue, monitor.lateness);
        println!(
            "Simulated: {hertz} Hz reported as {says}, a queue of {queue}, lateness {lateness:?}"
        );
        for (what, figure, most) in figures_and_targets(monitor) {
            target(what, figure, most);
        }
    }
    print!("\n{}", what_a_person_would_see());
}
