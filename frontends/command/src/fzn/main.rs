//! `fzn-quandary`: the program that MiniZinc runs. Flags in, FlatZinc's answer out.

mod input;
mod register;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use quandary_engine::Cancel;
use quandary_flatzinc::{Error, Options, solve};

fn flags() -> Command {
    let flag =
        |short, long: &'static str, help: &'static str| Arg::new(long).short(short).long(long).help(help);
    let switch = |short, long, help| flag(short, long, help).action(ArgAction::SetTrue);
    let number = |short, long, help| flag(short, long, help).value_name("N").value_parser(value_parser!(u64));
    Command::new("fzn-quandary")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solves a FlatZinc model with Quandary")
        .after_help(
            "To use it from MiniZinc:\n  fzn-quandary --register\n  minizinc --solver quandary model.mzn",
        )
        .arg_required_else_help(true)
        .args_override_self(true)
        .args([
            Arg::new("file")
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .required_unless_present("register")
                .help("The FlatZinc file, or - for standard input"),
            switch('a', "all-solutions", "Print every solution or, when optimising, every improvement"),
            number('n', "num-solutions", "Stop after N solutions; 0 is all"),
            switch('i', "intermediate", "When optimising, print every improvement"),
            switch('f', "free-search", "Use Quandary's own search, with the model's as a hint"),
            switch('s', "statistics", "Print statistics"),
            number('p', "parallel", "List solutions on N threads; 0 is all cores [default: 1]"),
            flag('r', "random-seed", "Seed every random choice [default: 0]")
                .value_name("N")
                .value_parser(value_parser!(i128))
                .allow_negative_numbers(true),
            number('t', "time-limit", "Stop after MS milliseconds; 0 is never").value_name("MS"),
            Arg::new("learning")
                .long("learning")
                .value_name("WHEN")
                .value_parser(["auto", "on", "off"])
                .help("Learn clauses once the search proves hard, from the start, or never [default: auto]"),
            Arg::new("register")
                .long("register")
                .value_name("DIR")
                .num_args(0..=1)
                .value_parser(value_parser!(PathBuf))
                .conflicts_with("file")
                .help("Write quandary.msc and the solver library to DIR [default: where MiniZinc looks]"),
        ])
}

fn options(flags: &ArgMatches) -> Options {
    let number = |name| flags.get_one::<u64>(name).copied();
    let mut options = Options::default();
    options.all = flags.get_flag("all-solutions") || number("num-solutions") == Some(0);
    options.limit = number("num-solutions").and_then(NonZeroU64::new);
    options.intermediate = flags.get_flag("intermediate");
    options.free_search = flags.get_flag("free-search");
    options.statistics = flags.get_flag("statistics");
    options.threads = match number("parallel").unwrap_or(1) {
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        threads => threads.min(1024) as usize,
    };
    options.seed = flags.get_one::<i128>("random-seed").map_or(0, |&seed| seed as u64);
    options.timeout = number("time-limit").filter(|&limit| limit > 0).map(Duration::from_millis);
    options.learning =
        flags.get_one::<String>("learning").filter(|&when| when != "auto").map(|when| when == "on");
    options
}

fn run(flags: &ArgMatches) -> Result<(), String> {
    let Some(path) = flags.get_one::<PathBuf>("file") else {
        let written = register::register(flags.get_one::<PathBuf>("register").cloned())?;
        tell(&format!("Wrote {}", written.display()));
        return Ok(());
    };
    let (name, text) = if path.as_os_str() == "-" {
        ("standard input".into(), input::read(io::stdin()))
    } else {
        (path.display().to_string(), File::open(path).and_then(input::read))
    };
    let text = text.map_err(|error| format!("cannot read {name}: {error}"))?;
    let (mut options, cancel) = (options(flags), Cancel::new());
    options.cancel = Some(cancel.clone());
    // A second Ctrl-C ends the program at once, as the first does if no handler can be set.
    ctrlc::set_handler(move || if cancel.is_cancelled() { std::process::exit(130) } else { cancel.cancel() })
        .ok();
    match solve(&text, &options, io::stdout(), |warning| tell(&format!("warning: {warning}"))) {
        Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error @ Error::Write(_)) => Err(error.to_string()),
        result => result.map_err(|error| format!("{name}: {error}")),
    }
}

/// Writes a line to standard error, if it is open.
fn tell(message: &str) {
    writeln!(io::stderr(), "{}", message.replace(char::is_control, "\u{fffd}")).ok();
}

fn main() -> ExitCode {
    // A write past `ulimit -f` then fails as one to a full disk does, instead of ending the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    run(&flags().get_matches()).map_or_else(
        |error| {
            tell(&format!("error: {error}"));
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
