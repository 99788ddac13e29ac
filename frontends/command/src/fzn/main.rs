//! `fzn-quandary`: the program that MiniZinc runs. Flags in, FlatZinc's answer out.

mod deadline;
mod input;
mod memory;
mod register;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use quandary::command::internal::{parse, survive_the_file_size_limit};
use quandary_flatzinc::{Answer, Error, Options, Remark, solve_into};
use quandary_puzzle::text::{decode, printable};

#[global_allocator]
static ALLOCATOR: memory::Checked = memory::Checked;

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
            switch('i', "intermediate", "When optimising, print every improvement")
                .alias("intermediate-solutions"),
            switch('f', "free-search", "Use Quandary's own search, with the model's as a hint"),
            switch('s', "statistics", "Print statistics").alias("solver-statistics"),
            switch('v', "verbose", "Report each stage of the work on standard error")
                .alias("verbose-solving"),
            number('p', "parallel", "Search on N threads; 0 is all cores [default: 1]"),
            flag('r', "random-seed", "Seed every random choice [default: 0]")
                .value_name("N")
                .value_parser(value_parser!(i128))
                .allow_negative_numbers(true),
            number('t', "time-limit", "Stop after MS milliseconds; 0 is never")
                .value_name("MS")
                .alias("solver-time-limit"),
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
    let (started, mut options) = (Instant::now(), options(flags));
    let answer = Arc::new(Answer::new(io::stdout()));
    options.cancel = Some(deadline::watch(&answer, options.timeout));
    let (name, bytes) = if path.as_os_str() == "-" {
        ("standard input".into(), input::read(io::stdin()))
    } else {
        (path.display().to_string(), File::open(path).and_then(input::read))
    };
    let bytes = bytes.map_err(|error| format!("cannot read {name}: {error}"))?;
    let mut report = |remark: Remark<'_>| match remark {
        Remark::Warning(warning) => tell(&format!("warning: {warning}")),
        Remark::Progress(stage) if flags.get_flag("verbose") => {
            tell(&format!("% {:.3} s: {stage}", started.elapsed().as_secs_f64()));
        }
        Remark::Progress(_) => {}
    };
    solve_into(&decode(&bytes), &options, &answer, &mut report).or_else(|error| match error {
        Error::Write(error) => failed_write(error),
        error => Err(format!("{name}: {error}")),
    })
}

/// A reader that has gone has all that it wants.
fn failed_write(error: io::Error) -> Result<(), String> {
    if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(Error::Write(error).to_string()) }
}

/// Writes a line to standard error, if it is open.
fn tell(message: &str) {
    writeln!(io::stderr(), "{}", printable(message)).ok();
}

/// Ends the program. Of two threads that try, the first has its way.
fn exit(result: Result<(), String>) -> ! {
    static DOOR: Mutex<()> = Mutex::new(());
    let _held = DOOR.lock();
    std::process::exit(result.inspect_err(|error| tell(&format!("error: {error}"))).map_or(2, |()| 0))
}

fn main() {
    survive_the_file_size_limit();
    let arguments: Vec<_> = std::env::args_os().collect();
    exit(run(&parse(&flags(), &arguments).unwrap_or_else(|error| error.exit())))
}
