//! `make bench`: the release game beside both articles' programs. `docs/performance.md` explains
//! it.

mod cost;
mod figures;
mod monitor;
mod reading;
mod seeking;
#[path = "../../support/mod.rs"]
mod support;
mod waiting;

use support::Desktop;

type Part = (&'static str, fn(&Desktop));

const USUAL: [Part; 6] = [
    ("monitor", monitor::on_every_monitor),
    ("cost", cost::against_both_peers),
    ("idle", waiting::paused_and_minimised),
    ("vsync", waiting::with_a_blocking_swap),
    ("seek", seeking::in_a_long_capture),
    ("read", reading::a_million_frames_and_ten),
];
/// Ten minutes long, so it runs only when named.
const SOAK: Part = ("soak", cost::memory_over_ten_minutes);

fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let find = |name: &String| {
        let part = USUAL.into_iter().chain([SOAK]).find(|part| part.0 == name);
        part.expect("the parts are monitor, cost, idle, vsync, seek, read and soak")
    };
    let parts: Vec<Part> =
        if names.is_empty() { USUAL.into() } else { names.iter().map(find).collect() };
    let desktop = Desktop::start();
    for (_, run) in parts {
        run(&desktop);
        println!();
    }
}
