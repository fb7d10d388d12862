//! What a person would see, on simulated monitors.

use crate::figures::target;
use crate::support::Desktop;
use crate::support::monitor::{
    DRIVERS, Driver, Lateness, MESA, MONITORS, Monitor, figures_and_targets,
};

/// The loops with the same drawing and pacing, and then what each change adds.
const LOOPS: [(&str, &str); 7] = [
    ("The article, as printed", "article"),
    ("The port", "port --between blend --no-low-latency"),
    ("The accumulator", "accumulator --between blend --no-low-latency"),
    ("The port, predicting", "port --between predict --no-low-latency"),
    ("The accumulator, predicting", "accumulator --between predict --no-low-latency"),
    ("**The port, predicting, with a late start** (the default)", "port --between predict"),
    ("The accumulator, with both", "accumulator --between predict"),
];

pub fn on_every_monitor(_: &Desktop) {
    for monitor in DRIVERS.into_iter().flat_map(at_60_and_144).chain(MONITORS) {
        let Monitor { hertz, says, driver, lateness, .. } = monitor;
        println!("Simulated: {hertz} Hz reported as {says}, {driver:?}, lateness {lateness:?}");
        for (what, figure, most) in figures_and_targets(monitor) {
            target(what, figure, most);
        }
    }
    print_each_loop();
}

fn at_60_and_144(driver: Driver) -> [Monitor; 2] {
    [(59.94, 59), (143.98, 144)]
        .map(|(hertz, says)| Monitor::new(hertz, says, driver, Lateness::Usual))
}

/// Prints the table that `docs/performance.md` quotes.
fn print_each_loop() {
    println!(
        "\n| Simulated, at 60 / 144 Hz | Unevenness, ms | Key to screen, ms | Ticks a second |"
    );
    println!("|---|--:|--:|--:|");
    for (name, flags) in LOOPS {
        let (flags, monitors) = (format!("--loop {flags}"), at_60_and_144(MESA));
        let [slow, fast] = monitors.map(|monitor| monitor.unevenness(&flags));
        print!("| {name} | {slow:.2} / {fast:.2} |");
        let [slow, fast] = monitors.map(|monitor| monitor.response(&flags));
        print!(" {:.1} / {:.1} |", slow.mean, fast.mean);
        println!(" {:.0} / {:.0} |", slow.ticks_a_second, fast.ticks_a_second);
    }
}
