//! The flags and subcommands, and the checks that they must pass.

use crate::game::analysis::capture::Capture;
use crate::game::clock::FrameCap;
use crate::game::lab::MAX_LANES;
use crate::game::math::{Size, parse_name};
use crate::game::pong::Level;
use crate::game::timing::{Between, Loop, TickSettings, Timing};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;
use strum::VariantNames;

const MAX_SECONDS: f64 = 1e7;

/// The flags that each subcommand uses. The game itself takes them all.
const FLAGS: [(&str, &str); 6] = [
    (
        "blind",
        "data-dir level fps window fullscreen smooth pixels raw-clock no-low-latency mute seed seconds screenshot log",
    ),
    ("lesson", "data-dir window fullscreen raw-clock no-low-latency mute seconds screenshot log"),
    (
        "lab",
        "data-dir tick-rate max-ticks fps window fullscreen smooth pixels raw-clock no-low-latency \
         mute seed seconds screenshot record log",
    ),
    ("compare", "data-dir tick-rate max-ticks"),
    ("trace", "data-dir loop between no-interpolation tick-rate max-ticks"),
    ("settings", "data-dir level fps window fullscreen smooth pixels no-low-latency mute"),
];
const LOOPS: &str = "Game loop experiments";

/// Pong on a fixed-timestep game loop. Flags hold for one run and are not saved.
#[derive(Parser)]
#[command(name = "tickpong", version, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Skip the title
    #[arg(long, ignore_case = true, value_name = "MATCH")]
    pub start: Option<Start>,
    /// How well the computer plays
    #[arg(long, ignore_case = true, value_parser = choice::<Level>())]
    pub level: Option<Level>,
    /// The same seed and the same play give the same match
    #[arg(long, allow_negative_numbers = true, value_name = "N",
        value_parser = seed)]
    pub seed: Option<u64>,
    /// The game loop to run
    #[arg(long = "loop", help_heading = LOOPS, ignore_case = true, value_name = "LOOP",
        value_parser = choice::<Loop>(), default_value_t)]
    pub kind: Loop,
    /// How to draw between ticks [default: predict for port, hold for naive, else blend]
    #[arg(long, help_heading = LOOPS, ignore_case = true,
        value_name = "HOW", value_parser = choice::<Between>())]
    pub between: Option<Between>,
    /// The same as `--between hold`
    #[arg(long, help_heading = LOOPS, overrides_with = "between")]
    pub no_interpolation: bool,
    /// Ticks a second for `port` and `article`, or expected of a logged loop, 1 to 1000 [default: 50]
    #[arg(long, help_heading = LOOPS, allow_negative_numbers = true, value_name = "N",
        value_parser = up_to_1000)]
    pub tick_rate: Option<i64>,
    /// The most ticks that `port` and `article` run in one frame, 1 to 1000
    #[arg(long, help_heading = LOOPS, allow_negative_numbers = true, value_name = "N",
        value_parser = up_to_1000, default_value_t = TickSettings::AS_PRINTED.max_ticks)]
    max_ticks: i64,
    /// Play a second court on another loop, such as `naive` or `port:hold` [default: article]
    #[arg(long, help_heading = LOOPS, value_name = "LOOP", num_args = 0..=1,
        default_missing_value = "article")]
    pub beside: Option<Timing>,
    /// Turn vsync off and draw 1 to 10000 frames a second, or `uncapped`
    #[arg(long, allow_negative_numbers = true, value_name = "N")]
    pub fps: Option<FrameCap>,
    /// The window's size, each side 1 to 8192
    #[arg(long, allow_hyphen_values = true, value_name = "WxH")]
    pub window: Option<Size>,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Draw at the window's resolution, whatever the settings say
    #[arg(long)]
    pub smooth: bool,
    /// Draw on a canvas of 320x240 pixels, as the raylib article does
    #[arg(long, overrides_with = "smooth")]
    pub pixels: bool,
    /// Give the loop the time at which a frame begins, not the refresh at which it is seen
    #[arg(long, help_heading = LOOPS)]
    pub raw_clock: bool,
    /// Start each frame as soon as the last is shown, not as late as is safe
    #[arg(long)]
    pub no_low_latency: bool,
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
    /// Keep the settings, records, screenshots and clips in this folder
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Quit after this many seconds
    #[arg(long, allow_negative_numbers = true, value_name = "S", value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// Save the last frame, as the window shows it
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Write `--seconds` at `--fps`, with no window: a GIF if FILE ends in .gif, else an animated PNG
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write a row for every frame; `-` for standard output
    #[arg(long, value_name = "FILE.csv")]
    pub log: Option<PathBuf>,
    /// Whether any flag that `timing` reads was given.
    #[arg(skip)]
    pub chooses_a_loop: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Tell two hidden loops apart, and find the least lag that you can feel
    Blind,
    /// Take the article step by step, in about five minutes
    Lesson,
    /// Show the loops side by side, on your display's frames, a cap's or a capture's
    Lab {
        /// Frame times to play through the loops, as for `trace`. A log of your own loop is
        /// played above them
        file: Option<PathBuf>,
        #[command(flatten)]
        stream: StreamFlag,
        /// One to four loops to show, such as `naive,port:extrapolate`
        #[arg(long, value_name = "LOOPS", value_parser = lanes)]
        lanes: Option<[Option<Timing>; MAX_LANES]>,
    },
    /// Compare the loops' smoothness and stall recovery, or judge a capture or your own loop's log
    Compare {
        /// Frame times to use instead of the built-in ones, as for `trace`
        file: Option<PathBuf>,
        #[command(flatten)]
        stream: StreamFlag,
    },
    /// Run a loop over frame times, and print `now_ms,ticks,alpha` for each
    Trace {
        /// A log, a capture from PresentMon, OCAT, CapFrameX, FrameView, MangoHud or FRAPS, or one
        /// time a line, in milliseconds; `-` for standard input
        file: PathBuf,
        #[command(flatten)]
        stream: StreamFlag,
    },
    /// Print the settings in force, and where they are kept
    Settings,
}

#[derive(Args)]
pub struct StreamFlag {
    /// The program, process or swap chain to read, in a capture that has several
    #[arg(long, value_name = "NAME", requires = "file")]
    stream: Option<String>,
}

impl StreamFlag {
    pub fn open(&self, file: &Path) -> anyhow::Result<Capture> {
        Capture::open(file, self.stream.as_deref())
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Start {
    Demo,
    Solo,
    Versus,
}

impl Cli {
    pub fn timing(&self) -> Timing {
        let hold = self.no_interpolation.then_some(Between::Hold);
        let tick_rate = self.tick_rate.unwrap_or(TickSettings::AS_PRINTED.tick_rate);
        let tick_settings = TickSettings { tick_rate, max_ticks: self.max_ticks };
        Timing { kind: self.kind, chosen_between: hold.or(self.between), tick_settings }
    }

    /// Parses the command line. Flags may come before or after a subcommand, but a flag that the
    /// subcommand would ignore is refused. Only `--data-dir` is always accepted.
    pub fn read(args: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let mut parser = Self::command().mut_args(|arg| arg.global(true));
        parser.build();
        for (name, flags) in FLAGS {
            parser = parser.mut_subcommand(name, |command| {
                command.mut_args(|arg| {
                    let used = flags.split(' ').any(|flag| Some(flag) == arg.get_long());
                    let hidden = arg.is_global_set() && !used;
                    arg.hide(hidden)
                })
            });
        }
        let matches = parser.try_get_matches_from_mut(args)?;
        let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
        if let Some(command) =
            matches.subcommand_name().and_then(|it| parser.find_subcommand_mut(it))
        {
            let stray = command
                .get_arguments()
                .filter(|arg| arg.is_hide_set())
                .find(|arg| is_given(arg.get_id().as_str()));
            if let Some(flag) = stray.and_then(clap::Arg::get_long) {
                let message =
                    format!("--{flag} does not apply to `tickpong {}`", command.get_name());
                return Err(command.error(ErrorKind::ArgumentConflict, message));
            }
        }
        let mut cli = Self::from_arg_matches(&matches)?;
        cli.chooses_a_loop = ["kind", "between", "no_interpolation", "tick_rate", "max_ticks"]
            .into_iter()
            .any(is_given);
        if let (Some(_), Err(message)) = (&cli.record, cli.animation()) {
            return Err(parser.error(ErrorKind::ValueValidation, message));
        }
        Ok(cli)
    }
}

fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr + VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| parse_name::<T>(&name))
}

fn up_to_1000(text: &str) -> Result<i64, String> {
    let number = text.parse().ok().filter(|number| (1..=1000).contains(number));
    number.ok_or("expected a whole number from 1 to 1000".into())
}

fn lanes(text: &str) -> Result<[Option<Timing>; MAX_LANES], String> {
    let mut lanes = [None; MAX_LANES];
    for (index, name) in text.split(',').enumerate() {
        let lane = lanes.get_mut(index).ok_or(format!("there is room for {MAX_LANES} lanes"))?;
        *lane = Some(name.trim().parse()?);
    }
    Ok(lanes)
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().or(Err(format!("expected a whole number from 0 to {}", u64::MAX)))
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("expected a number from 0 to {MAX_SECONDS}"))
}
