//! Runs the command that was asked for, and turns a failure into a message and an exit status.

use super::flags::{Cli, Command, Start};
use super::record::has_extension;
use crate::game::analysis::{compare, judge, trace};
use crate::game::app::{Session, live, recording};
use crate::game::clock::FrameCap;
use crate::game::files::store::Store;
use crate::game::files::{Content, Destination, is_same_file};
use crate::game::lab::Setup;
use crate::game::math::COURT;
use crate::game::platform;
use crate::game::pong::Level;
use crate::game::terminal::{printable, report};
use crate::game::timing::{TickSettings, Timing};
use crate::game::ui::{Goto, MatchSetup, Mode, Ui};
use crate::game::view::layout::Layout;
use anyhow::{Error, Result, ensure};
use std::ffi::OsString;
use std::io::{self, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::UNIX_EPOCH;

/// Runs the program. `args` are as [`std::env::args_os`] gives them, with its name first.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    platform::attach_console();
    let args: Vec<OsString> = args.into_iter().collect();
    let cli = match Cli::read(args.clone()) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = print_usage(&error, &args);
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    execute(&cli).unwrap_or_else(|error| {
        // A closed pipe, as in `| head`, means that the reader has had enough. It is not a failure.
        // A run with a window has several outputs, and each of them allows for that itself.
        let has_window = matches!(
            cli.command,
            None | Some(Command::Lab { .. } | Command::Lesson | Command::Blind)
        );
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if !has_window && causes.any(|it| it.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let message = printable(format_args!("{error:#}"));
        report(&message);
        if has_window && !platform::has_terminal() && cli.seconds.is_none() {
            platform::show_error(&message);
        }
        ExitCode::FAILURE
    })
}

/// Prints the help, the version or a usage error. clap repeats a bad argument as it is, so if any
/// argument needs escaping, the error is made again from escaped ones.
fn print_usage(error: &clap::Error, args: &[OsString]) -> io::Result<()> {
    let escaped: Vec<OsString> = args.iter().map(|it| printable(it.display()).into()).collect();
    if error.use_stderr()
        && escaped != args
        && let Err(error) = Cli::read(escaped)
    {
        return write!(stderr(), "{error}");
    }
    error.print()
}

fn execute(cli: &Cli) -> Result<ExitCode> {
    let timing = cli.timing();
    let uses_tick_settings = timing.kind.uses_tick_settings()
        || cli.beside.is_some_and(|it| it.kind.uses_tick_settings());
    if timing.tick_settings != TickSettings::AS_PRINTED && !uses_tick_settings {
        report("--tick-rate and --max-ticks apply only to the loops `port` and `article`");
    }
    match &cli.command {
        None | Some(Command::Lab { .. } | Command::Lesson | Command::Blind) => play(cli, timing)?,
        Some(Command::Compare { file: None, .. }) => {
            compare::write_built_in(stdout().lock(), timing.tick_settings)?
        }
        Some(Command::Compare { file: Some(file), stream }) => {
            judge::write(
                stdout().lock(),
                timing.tick_settings,
                cli.tick_rate,
                &stream.open(file)?,
            )?;
        }
        Some(Command::Trace { file, stream }) => {
            let chosen = cli.chooses_a_loop.then_some(timing);
            trace::write(stdout().lock(), chosen, &stream.open(file)?)?;
        }
        Some(Command::Settings) => {
            let store = open_store(cli);
            let written = stdout().write_all(store.describe().as_bytes());
            if !store.problems().is_empty() {
                return Ok(ExitCode::FAILURE);
            }
            written?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn play(cli: &Cli, timing: Timing) -> Result<()> {
    let mut store = open_store(cli);
    let [log, screenshot, record] = check_outputs(cli, &store.files())?;
    let seed = cli.seed.unwrap_or(UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
    let ui = Ui::new(first_screen(cli, store.settings.level)?, timing, seed, &store);

    if let Some(destination) = record {
        let animation = cli.animation().map_err(Error::msg)?;
        if let Some(note) = cli.note_on_rate(animation.format) {
            report(note);
        }
        store.settings.frame_cap = FrameCap::Fps(animation.format.fps().round() as u32);
        store.stop_saving();
        return recording::run(Session { ui, store, log, screenshot }, animation, destination);
    }
    let options = live::Options {
        exact_size: cli.window,
        shape: if cli.beside.is_some() { Layout::WIDE_WINDOW } else { COURT.size() },
        raw_clock: cli.raw_clock,
        seconds: cli.seconds,
        pictures_folder: cli.data_dir.clone().or_else(platform::pictures_folder),
    };
    live::run(Session { ui, store, log, screenshot }, &options)
}

/// Refuses an output that is a stored file, the lab's capture or another output, by any path.
fn check_outputs(cli: &Cli, stored: &[PathBuf]) -> Result<[Option<Destination>; 3]> {
    let own = |file: &PathBuf| (format!("the game's own {}", file.display()), file.clone());
    let mut taken: Vec<(String, PathBuf)> = stored.iter().map(own).collect();
    if let Some(Command::Lab { file: Some(file), .. }) = &cli.command {
        // With `< FILE`, standard input is a file that an output could replace.
        let file = if file == Path::new("-") { "/dev/stdin".into() } else { file.clone() };
        taken.extend(file.is_file().then(|| ("the capture".into(), file)));
    }
    let mut check = |flag: &str, path: &Option<PathBuf>, content: Content| -> Result<_> {
        let Some(path) = path else { return Ok(None) };
        for (what, file) in &taken {
            ensure!(!is_same_file(path, file), "--{flag} would overwrite {what}");
        }
        taken.push((format!("the file of --{flag}"), path.clone()));
        let destination = Destination::check(path, content)?;
        let is_a_png = flag == "screenshot" || (flag == "record" && !has_extension(path, "gif"));
        let is_named_png = has_extension(path, "png") || has_extension(path, "apng");
        if is_a_png && path.extension().is_some() && !is_named_png {
            report(format_args!("warning: {} will be a PNG, despite its name", path.display()));
        }
        Ok(Some(destination))
    };
    Ok([
        check("log", &cli.log, Content::Log)?,
        check("screenshot", &cli.screenshot, Content::Picture)?,
        check("record", &cli.record, Content::Picture)?,
    ])
}

fn first_screen(cli: &Cli, level: Level) -> Result<Goto> {
    if let Some(Command::Lab { file, stream, lanes }) = &cli.command {
        // A GIF may not have the rate of `--fps`, so there the lab follows the GIF's own frames.
        let is_a_gif = cli.record.as_deref().is_some_and(|path| has_extension(path, "gif"));
        let cap = cli.fps.filter(|_| !is_a_gif).unwrap_or(Setup::USUAL.cap);
        let capture = file.as_deref().map(|file| stream.open(file)).transpose()?;
        return Ok(Goto::Lab(Setup::new(cap, capture.as_ref(), *lanes)?));
    }
    let mode = match cli.start {
        None if matches!(cli.command, Some(Command::Lesson)) => return Ok(Goto::Lesson),
        None if matches!(cli.command, Some(Command::Blind)) => return Ok(Goto::Blind),
        None if cli.beside.is_none() => return Ok(Goto::Title),
        Some(Start::Demo) => Mode::Demo,
        None | Some(Start::Solo) => Mode::Solo,
        Some(Start::Versus) => Mode::Versus,
    };
    let setup = MatchSetup { beside: cli.beside, ..MatchSetup::new(mode, level) };
    Ok(if cli.start.is_some() { Goto::Start(setup) } else { Goto::NewMatch(setup) })
}

/// Loads the saved settings, and applies the flags to them for this run.
fn open_store(cli: &Cli) -> Store {
    let folder = cli.data_dir.clone().or_else(platform::data_folder);
    if folder.is_none() {
        report("there is no data folder, so nothing will be saved; try --data-dir");
    }
    let mut store = Store::open(folder);
    let settings = &mut store.settings;
    settings.level = cli.level.unwrap_or(settings.level);
    settings.frame_cap = cli.fps.unwrap_or(settings.frame_cap);
    settings.window = cli.window.or(settings.window);
    settings.fullscreen = cli.fullscreen || (settings.fullscreen && cli.window.is_none());
    settings.maximised &= cli.window.is_none();
    settings.mute |= cli.mute;
    settings.low_latency &= !cli.no_low_latency;
    settings.smooth = cli.smooth || (settings.smooth && !cli.pixels);
    store
}
