//! The verbs, each with the flags that it takes.

use std::path::PathBuf;

use clap::{Arg, value_parser};
use clap_complete::Shell;
use quandary_puzzle::Kind;
use quandary_puzzle::{Format, Kinds};

use super::flags::{
    at_least_one, input_flags, kind_flag, kind_flags, option, output_flags, reworded, search_flags, switch,
    verb,
};
use super::{compare, heuristics, print, reasoning, trace, watch};

const TO_HELP: &str = "The form of the results [default: pretty for one puzzle on a terminal, line for a puzzle \
    per line, else plain]";

/// For the verbs that write puzzles, and have no counters.
const STATS_HELP: (&str, &str) = ("stats", "Print the number of puzzles and the time to standard error");
/// The shared flags that mean something else when generating.
const GENERATE_HELP: [(&str, &str); 5] = [
    STATS_HELP,
    ("verbose", "Print the seed"),
    ("timeout", "Stop if one puzzle takes longer than this to make"),
    ("max-decisions", "Stop if one puzzle takes more than N guesses to make"),
    ("seed", "The same seed gives the same puzzles [default: a new one, which -v shows]"),
];

/// Adds the verbs, each with the shared flags and those of the kinds. If the `first` argument is a verb that
/// searches, the others are left out: defining them takes longer than solving an easy puzzle.
pub(super) fn define(
    parser: clap::Command,
    kinds: &Kinds,
    own: &[heuristics::Own],
    first: Option<&str>,
) -> clap::Command {
    let limit = |help| option("limit", "N", help).value_parser(at_least_one::<u64>);
    let shard = option("shard", "I/N", "Search only part I, from 1, of N disjoint parts of each puzzle")
        .value_parser(shard);
    let solve = verb("solve", "Print each puzzle's first solution, or more with --all or --limit")
        .arg(switch("all", "Print every solution").conflicts_with("limit"))
        .arg(limit("Print up to N solutions"))
        .arg(shard.clone().requires("all").conflicts_with("limit"));
    let check =
        verb("check", "Print each puzzle's solution if it is the only one, else `multiple` or `none`")
            .arg(switch(
                "why",
                "Say which clues clash, or which cells are not forced and which clues would force them",
            ))
            .arg(
                option(
                    "answer",
                    "FILE",
                    "Check a full or partial answer: `correct`, `incomplete` or `wrong`, and why",
                )
                .value_parser(value_parser!(PathBuf)),
            );
    let count = verb("count", "Print each puzzle's number of solutions")
        .arg(limit("Stop at N solutions, and print `N+`"))
        .arg(shard);
    let formats = || kinds.iter().flat_map(Kind::formats);
    let shared = |more: &[Format]| {
        let output = output_flags(formats().chain(more.iter().copied()), TO_HELP);
        [input_flags(kinds), output, search_flags(), heuristics::flags(own)].concat()
    };
    let print_flags = || print::flags(&Vec::from_iter(kind_flags(kinds).iter().map(|flag| flag.name())));
    let parser = parser.subcommand_required(true).arg_required_else_help(true).max_term_width(110);
    let searching = [
        solve.args(shared(&print::formats())).args(trace::flags()).args(print_flags()),
        check.args(shared(&[])),
        count.args(shared(&[])),
    ];
    if searching.iter().any(|verb| Some(verb.get_name()) == first) {
        return parser.subcommands(searching.into_iter().filter(|verb| Some(verb.get_name()) == first));
    }
    let reasoning = reasoning::define(kinds);
    if first.is_some_and(|first| reasoning::VERBS.contains(&first)) {
        return parser.subcommands(reasoning);
    }
    let convert =
        verb("convert", "Write each puzzle in another form, unless that would lose a rule or a clue")
            .arg(switch(
                "add-suggested",
                "Give a puzzle with several solutions the clues that `check --why` suggests",
            ))
            .args(input_flags(kinds))
            .args(output_flags(kinds.iter().flat_map(puzzle_formats), "The form to write"))
            .args(print_flags())
            .args(
                search_flags()
                    .into_iter()
                    .filter(|flag| ["timeout", "threads"].contains(&flag.get_id().as_str())),
            );
    let convert = reworded(convert, &[STATS_HELP]);
    let shell = Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell));
    parser
        .subcommands(searching)
        .subcommands(reasoning)
        .subcommands([compare::define(kinds, own), watch::define(kinds, own)])
        .subcommands(generate(kinds))
        .subcommand(convert)
        .subcommand(
            verb("completions", "Print the script that lets a shell complete verbs and flags").arg(shell),
        )
        .subcommand(verb("man", "Print the manual page, in roff"))
}

/// The verb `generate`, if any kind has a generator.
fn generate(kinds: &Kinds) -> Option<clap::Command> {
    let to_help =
        "The form of the puzzles [default: pretty for one on a terminal, else the plainest that holds them]";
    let of_kind = |kind: &Kind| {
        let verb = verb(kind.name(), format!("Make {} puzzles", kind.name()))
            .arg(
                option("count", "N", "How many puzzles to make [default: 1]")
                    .value_parser(at_least_one::<u64>),
            )
            .args(kind.generator_flags()?.iter().map(kind_flag))
            .args(output_flags(puzzle_formats(kind), to_help))
            .args(print::flags(&Vec::from_iter(kind.generator_flags()?.iter().map(|flag| flag.name()))))
            .args(search_flags());
        Some(reworded(verb, &GENERATE_HELP))
    };
    let generate = clap::Command::new("generate")
        .about("Make new puzzles, each with exactly one solution")
        .subcommands(kinds.iter().filter_map(of_kind))
        .subcommand_value_name("KIND")
        .subcommand_help_heading("Kinds")
        .subcommand_required(true)
        .arg_required_else_help(true);
    generate.has_subcommands().then_some(generate)
}

/// The formats in which an unsolved puzzle can be written.
fn puzzle_formats(kind: &Kind) -> impl Iterator<Item = Format> + use<> {
    kind.exports()
        .iter()
        .map(|export| Format::named(export.name()))
        .chain([Format::Pretty, Format::Table, Format::Svg])
        .chain(print::formats())
}

/// The part's index from 0, and the number of parts.
fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse::<u32>().ok()));
    let numbers = numbers.filter(|&(part, parts)| (1..=parts).contains(&part));
    numbers
        .map(|(part, parts)| (part as usize - 1, parts as usize))
        .ok_or("expected I/N with I from 1 to N, such as 3/8")
}
