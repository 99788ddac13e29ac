//! The flags that several verbs share, and the means to define more.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ColorChoice, value_parser};
use quandary_engine::Strategy;
use quandary_puzzle::Kind;
use quandary_puzzle::{Flag, Form, Format, Kinds};

/// The form of a puzzle that is written as one number, which `--size` can then give.
pub(super) const SIZE_FORM: &str = "size";
const MOST_SIZES: u64 = 1000;

pub(super) fn verb(name: &'static str, about: impl Into<String>) -> clap::Command {
    clap::Command::new(name).about(about.into()).args_override_self(true)
}

/// Gives some of a verb's flags, by name, other help.
pub(super) fn reworded(verb: clap::Command, help: &[(&str, &'static str)]) -> clap::Command {
    help.iter().fold(verb, |verb, &(name, help)| verb.mut_arg(name, |flag| flag.help(help)))
}

pub(super) fn kind_flag(flag: &Flag) -> Arg {
    if flag.is_switch() {
        return switch(flag.name(), flag.help());
    }
    let action = if flag.is_repeatable() { ArgAction::Append } else { ArgAction::Set };
    let arg = option(flag.name(), flag.value_name(), flag.help()).action(action);
    if flag.names_a_file() { arg.value_parser(value_parser!(PathBuf)) } else { arg }
}

pub(super) fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help).allow_negative_numbers(true)
}

pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

/// The items, each name only once: kinds may share the names of forms and flags.
pub(super) fn distinct<T>(items: impl Iterator<Item = T>, name: fn(&T) -> &str) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        if kept.iter().all(|other| name(other) != name(&item)) {
            kept.push(item);
        }
    }
    kept
}

pub(super) fn kind_flags(kinds: &Kinds) -> Vec<Flag> {
    distinct(kinds.iter().flat_map(Kind::flags).copied(), |flag| flag.name())
}

pub(super) fn input_flags(kinds: &Kinds) -> Vec<Arg> {
    let forms = distinct(kinds.iter().flat_map(Kind::forms).map(Form::name), |name| name);
    let has_sizes = forms.contains(&SIZE_FORM) && kind_flags(kinds).iter().all(|flag| flag.name() != "size");
    let mut flags = vec![
        option("kind", "KIND", "The kind of puzzle [default: detected]")
            .value_parser(PossibleValuesParser::new(kinds.iter().map(Kind::name))),
        option("from", "FORM", "The form of the input [default: detected]")
            .value_parser(PossibleValuesParser::new(forms)),
    ];
    flags.push(switch(
        "ignore-unread",
        "Affirm that the file's prose and drawings add no rule to those that were read",
    ));
    flags.extend(has_sizes.then(|| {
        let help = "In place of a file, the size of a problem such as queens; or several, as in 4-8,16";
        let flag = option("sizes", "N", help).long("size").value_delimiter(',').action(ArgAction::Append);
        flag.value_parser(sizes).conflicts_with_all(["files", "from"])
    }));
    flags.extend(kind_flags(kinds).iter().map(kind_flag));
    let files = Arg::new("files")
        .value_name("FILE")
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf))
        .help("Files of one or many puzzles; none, or -, is standard input");
    flags.into_iter().map(|flag| flag.help_heading("Input")).chain([files]).collect()
}

pub(super) fn output_flags(formats: impl Iterator<Item = Format>, to_help: &'static str) -> Vec<Arg> {
    let formats = distinct(formats, |format| format.name());
    let names = PossibleValuesParser::new(formats.iter().map(|format| format.name()));
    let format = move |name: String| {
        formats.iter().copied().find(|format| format.name() == name).ok_or("no such form")
    };
    let flags = [
        option("to", "FORM", to_help).value_parser(names.try_map(format)),
        option("output", "FILE", "Write the results to FILE, whose extension may imply the form")
            .short('o')
            .value_parser(value_parser!(PathBuf)),
        option("color", "WHEN", "When to use colour; auto obeys NO_COLOR")
            .value_parser(value_parser!(ColorChoice))
            .default_value("auto"),
        switch("stats", "Print the search's counters and the time to standard error"),
        switch("verbose", "Say which kind and form each input is read as").short('v'),
    ];
    flags.map(|flag| flag.help_heading("Output")).into()
}

pub(super) fn search_flags() -> Vec<Arg> {
    let strategies = PossibleValuesParser::new(["auto", "general", "learning", "lanes"]);
    let flags = [
        option("threads", "N", "How many threads to use [default: all cores]")
            .value_parser(at_least_one::<usize>),
        option("timeout", "SECONDS", "Give up on a puzzle after this long, and print `unknown`")
            .value_parser(seconds),
        option("max-decisions", "N", "Give up on a puzzle after N guesses, and print `unknown`")
            .value_parser(value_parser!(u64)),
        option("seed", "N", "Seed every random choice").value_parser(value_parser!(u64)),
        option("strategy", "NAME", "Force a search strategy; one that cannot serve the puzzle is refused")
            .value_parser(
                strategies.try_map(|name| name.parse::<Strategy>().map_err(|error| error.to_string())),
            )
            .default_value("auto"),
    ];
    flags.map(|flag| flag.help_heading("Search")).into()
}

pub(super) fn at_least_one<T: std::str::FromStr + PartialOrd + From<u8>>(
    text: &str,
) -> Result<T, &'static str> {
    text.parse().ok().filter(|number| *number >= T::from(1)).ok_or("expected a whole number, 1 or more")
}

fn sizes(text: &str) -> Result<Vec<u64>, &'static str> {
    let (first, last) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    let ends = first.trim().parse::<u64>().ok().zip(last.trim().parse::<u64>().ok());
    let ends = ends.filter(|&(first, last)| last.checked_sub(first).is_some_and(|more| more < MOST_SIZES));
    ends.map(|(first, last)| (first..=last).collect())
        .ok_or("expected a whole number, or a range of up to 1,000 such as 4-12")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    // Longer is for ever, and might overflow a clock.
    seconds
        .map(|seconds| Duration::from_secs_f64(seconds.min(1e9)))
        .ok_or("expected seconds above 0, such as 2.5")
}
