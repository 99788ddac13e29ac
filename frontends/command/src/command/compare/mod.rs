//! `compare`: several configurations on the same puzzles, checked against each other and summed up.

mod data;
mod figures;
mod plot;
mod ranking;
mod report;
mod runs;
mod table;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use figures::Measure;
use indicatif::HumanCount;
use quandary_engine::{Cancel, Limits, Settings, Strategy};
use quandary_puzzle::AnyPuzzle;
use quandary_puzzle::{Error, Kinds, Replay};
use runs::{Plan, Section};
use table::Summary;

use super::console::{Console, wants_colour};
use super::exit::{Failure, INVALID};
use super::extension::{self, extension};
use super::finish::Finish;
use super::flags::{at_least_one, distinct, input_flags, option, output_flags, search_flags, verb};
use super::heuristics::{self, Configuration};
use super::inputs::{refuse_clashing_files, with_side_files};
use super::output::{Output, refuse_clashes};
use super::request::{Request, get};
use super::{interrupt, puzzles, trace, tree};

/// The exit code when configurations disagree, or one gives a wrong answer.
const FAULT: u8 = 4;
/// The limits of each run, unless a flag sets one.
const MOST_DECISIONS: u64 = 1_000_000;
const LONGEST_RUN: Duration = Duration::from_secs(10);
const WIDEST_TABLE: usize = 100;
const MOST_TREES: usize = 8;

pub(super) fn define(kinds: &Kinds, own: &[heuristics::Own]) -> clap::Command {
    let listed = |flag: Arg| flag.value_name("LIST").value_delimiter(',').action(ArgAction::Append);
    let forms = [
        PossibleValue::new("table").alias("pretty"),
        "csv".into(),
        "json".into(),
        "markdown".into(),
        "html".into(),
    ];
    let outputs = [
        option(
            "to",
            "FORM",
            "The form of the results; csv has a row for each run, and html is a report [default: table]",
        )
        .value_parser(forms),
        option("plot", "FILE", "Also draw the results in FILE, as SVG").value_parser(value_parser!(PathBuf)),
        option("plot-kind", "KIND", "What the plot shows [default: cactus, and for several inputs growth]")
            .value_parser(plot::Kind::ALL.map(|(_, name, help)| PossibleValue::new(name).help(help)))
            .requires("plot"),
        listed(option(
            "effort",
            "",
            "What the plots measure; the first ranks the table [default: decisions]",
        ))
        .value_parser(Measure::ALL.map(Measure::title)),
    ];
    let shared = output_flags([].into_iter(), "")
        .into_iter()
        .filter(|flag| flag.get_id() != "to" && flag.get_id() != "stats");
    verb("compare", "Run several heuristics on the same puzzles, and compare their effort")
        .long_about(
            "Run several heuristics on the same puzzles, and compare their effort.\n\n\
             Each heuristic flag takes a comma-separated list, and every combination is run to the first solution. \
             With none, the presets that apply are compared. Unless a limit is given, each run stops after \
             1,000,000 decisions or 10 seconds.",
        )
        .arg(option("seeds", "N", "Repeat each run with N seeds, from --seed up").value_parser(at_least_one::<usize>))
        .arg(option("first", "N", "Take only the first N puzzles of each file").value_parser(at_least_one::<usize>))
        .args(input_flags(kinds))
        .args(outputs.map(|flag| flag.help_heading("Output")))
        .args(shared)
        .args(trace::flags().into_iter().filter(|flag| flag.get_id() != "trace"))
        .mut_arg("tree", |flag| flag.help("Draw the search trees of the first puzzle side by side, in FILE.svg or FILE.html"))
        .args(search_flags())
        .mut_arg("strategy", listed)
        .args(heuristics::flags(own).into_iter().map(listed))
}

pub(super) fn run(request: Request, console: &Arc<Console>) -> Result<u8, Failure> {
    let cancel = interrupt::watch_for(console);
    refuse_clashing_files(&request)?;
    refuse_clashes(&request, &["plot", "tree"])?;
    let origins = request.origins();
    let (flags, output) = (&request.flags, request.output.as_deref());
    let (form, plot) = (form(flags, output, &request.kinds)?, get::<PathBuf>(flags, "plot"));
    if let Some(path) =
        plot.as_ref().filter(|path| extension(path).is_some_and(|extension| extension != "svg"))
    {
        return Err(Failure::Other(format!("--plot {}: the plot is SVG, so name it .svg", path.display())));
    }
    let options = with_side_files(request.options, &request.side_files)?;
    let first = get(flags, "first").unwrap_or(usize::MAX);
    let read = |origin| puzzles::read(origin, (&request.kinds, &options), 0..first, console);
    let mut inputs: Vec<_> = origins.iter().map(read).collect();
    let are_grids = !inputs.iter().flatten().flatten().next().is_some_and(AnyPuzzle::has_names);
    let (configurations, are_asked_for) = configurations(flags, request.configurations, are_grids);
    let trees = get::<PathBuf>(flags, "tree").map(|path| match configurations.len() {
        ..=MOST_TREES => Ok((tree::Form::of(&path, &request.kinds)?, Output::open(Some(&path))?)),
        count => Err(Failure::Other(format!(
            "--tree draws up to {MOST_TREES} configurations, and there are {count}"
        ))),
    });
    let trees = trees.transpose()?;
    let (results, picture) = (Output::open(output)?, plot.map(|path| Output::open(Some(&path))).transpose()?);

    let plan = Plan {
        configurations,
        first_seed: request.task.settings().seed,
        seeds: get(flags, "seeds").unwrap_or(1),
        limits: limits(request.limits, &cancel),
        threads: request.threads,
        ignores_unread: request.ignores_unread,
    };
    let puzzles = inputs.iter().map(Vec::len).sum::<usize>() * plan.configurations.len();
    let (total, done) = ((puzzles as u64).saturating_mul(plan.seeds as u64), AtomicU64::new(0));
    let on_run = || console.count_runs(done.fetch_add(1, Ordering::Relaxed) + 1, total);
    let files = origins.iter().zip(&inputs).take_while(|_| !cancel.is_cancelled());
    let sections: Vec<Section> = files.map(|(origin, puzzles)| plan.run(origin, puzzles, &on_run)).collect();
    let trees = trees.map(|(form, output)| {
        let (size, first) =
            (get(flags, "tree-size").unwrap_or(form.usual_size()), inputs.iter().flatten().flatten().next());
        (output, form.write(&first.map(|puzzle| plan.trees(puzzle, size)).unwrap_or_default()))
    });
    console.end_progress();
    let bad = inputs.iter().flatten().filter(|puzzle| puzzle.is_none()).count();
    let has_unreadable = inputs.iter().any(|puzzles| puzzles.iter().all(Option::is_none));
    let finish = Finish::of_records((inputs.iter().flatten().count() - bad) as u64, bad as u64)
        .at_best(Finish::Cut, has_unreadable || cancel.is_cancelled());
    if !request.ignores_unread && !cancel.is_cancelled() {
        sections
            .iter()
            .zip(&mut inputs)
            .for_each(|(section, puzzles)| name_unread(section, puzzles, console));
    }
    interrupt::wind_up();

    let mut code = if bad > 0 { INVALID } else { 0 };
    for (message, own_code) in sections.iter().flat_map(|section| complaints(section, are_asked_for)) {
        console.error(&message);
        code = code.max(own_code);
    }
    if sections.iter().flat_map(|section| &section.rows).all(|row| row.attempts().next().is_none()) {
        return Ok(code);
    }
    let finish = finish.at_best(Finish::Flawed, code != 0);
    let (measures, limits) = (efforts(flags), &describe(&plan.limits));
    let summary = Summary {
        sections: &sections,
        measure: measures.first().copied().unwrap_or(Measure::Decisions),
        limits,
    };
    let undrawn = |error| Failure::Other(format!("cannot draw the plot: {error}"));
    let text = match &*form {
        "csv" => data::csv(&sections),
        "json" => data::json(&sections, summary.measure),
        "markdown" => summary.markdown(),
        "html" => report::page(summary, &measures, &request.arguments).map_err(undrawn)?,
        _ => {
            let screen =
                crossterm::terminal::size().ok().filter(|_| output.is_none() && io::stdout().is_terminal());
            let room = screen.map(|size| size.0.into()).filter(|columns| (1..WIDEST_TABLE).contains(columns));
            summary.aligned(
                room.unwrap_or(WIDEST_TABLE),
                wants_colour(request.colour, output.is_none().then(io::stdout)),
            )
        }
    };
    // A reader that has gone must cost neither the pictures nor the alarm.
    let written = results.end_with(text, finish, console);
    if let Some(picture) = picture {
        let kind = plot::Kind::ALL
            .into_iter()
            .find(|own| get::<String>(flags, "plot-kind").as_deref() == Some(own.1));
        picture.end_with(
            plot::svg(&sections, kind.map(|own| own.0), &measures).map_err(undrawn)?,
            finish,
            console,
        )?;
    }
    trees.map_or(Ok(()), |(output, text)| output.end_with(text, finish, console))?;
    if code == FAULT { Ok(code) } else { written.map(|()| code) }
}

/// The configurations, and whether flags chose them. Otherwise they are the presets, which need not all apply.
fn configurations(
    flags: &ArgMatches,
    mut all: Vec<Configuration>,
    are_grids: bool,
) -> (Vec<Configuration>, bool) {
    let is_given = flags.value_source("strategy") == Some(clap::parser::ValueSource::CommandLine);
    if let Some(strategies) = flags.get_many::<Strategy>("strategy").filter(|_| is_given) {
        let strategies = distinct(strategies.copied(), |strategy| strategy.name());
        let with = |base: &Configuration, &strategy: &Strategy| {
            base.with("strategy", strategy.name(), |settings| settings.strategy = strategy)
        };
        all = all.iter().flat_map(|base| strategies.iter().map(|strategy| with(base, strategy))).collect();
    }
    if all.iter().any(|configuration| !configuration.choices.is_empty()) {
        return (all, true);
    }
    (heuristics::presets(are_grids), false)
}

fn efforts(flags: &ArgMatches) -> Vec<Measure> {
    let titles = distinct(flags.get_many::<String>("effort").into_iter().flatten(), |title| title);
    titles
        .iter()
        .filter_map(|title| Measure::ALL.into_iter().find(|measure| measure.title() == *title))
        .collect()
}

fn limits(mut limits: Limits, cancel: &Cancel) -> Limits {
    if limits.decisions.is_none() && limits.timeout.is_none() {
        (limits.decisions, limits.timeout) = (Some(MOST_DECISIONS), Some(LONGEST_RUN));
    }
    limits.cancel = Some(cancel.clone());
    limits
}

fn describe(limits: &Limits) -> String {
    let decisions = limits.decisions.map(|most| format!("{} decisions", HumanCount(most)));
    let time = limits.timeout.map(|time| format!("{} s", time.as_secs_f64()));
    decisions.into_iter().chain(time).collect::<Vec<_>>().join(" or ")
}

/// Says which puzzles that no run decided have rules that were not read. It uses those puzzles up.
fn name_unread(section: &Section, puzzles: &mut [Option<AnyPuzzle>], console: &Console) {
    for (number, _) in section.verdicts().into_iter().filter(|(_, verdict)| *verdict == [None; 2]) {
        let replay =
            puzzles[number - 1].take().and_then(|puzzle| Replay::of_any(puzzle, &Settings::default()).ok());
        if let Some(note) = replay.as_ref().and_then(puzzles::unread_note) {
            console.note(&format!("{}: puzzle {number} is `unknown`; {note}", section.input));
        }
    }
}

/// What went wrong in a file, each with its exit code.
fn complaints(section: &Section, are_asked_for: bool) -> Vec<(String, u8)> {
    let input = &section.input;
    let errors = section.errors.iter().filter_map(|(name, puzzle, error)| match error {
        Error::Refused(_) if !are_asked_for && !section.rows.is_empty() => None,
        Error::Refused(_) => Some((format!("{input}: `{name}` is refused: {error}"), INVALID)),
        Error::Unsound(_) => {
            Some((format!("{input}: puzzle {puzzle}: `{name}` gave a wrong answer: {error}"), FAULT))
        }
        _ => Some((format!("{input}: puzzle {puzzle}: `{name}`: {error}"), INVALID)),
    });
    let disagreements = section.verdicts().into_iter().filter_map(|(puzzle, [solved, none])| {
        let (solved, none) = solved.zip(none)?;
        let what =
            format!("`{solved}` solved it, but `{none}` found no solution; this is a fault of the solver");
        Some((format!("{input}: puzzle {puzzle}: configurations disagree: {what}"), FAULT))
    });
    errors.chain(disagreements).collect()
}

/// The form that `--to` names, or that `-o` implies.
fn form(flags: &ArgMatches, output: Option<&Path>, kinds: &Kinds) -> Result<String, Failure> {
    let named =
        get::<String>(flags, "to").map(|form| if form == "pretty" { "table".to_owned() } else { form });
    let implied = match output.and_then(extension).as_deref() {
        Some("csv") => Some("csv"),
        Some("json" | "jsonl" | "ndjson") => Some("json"),
        Some("html" | "htm") => Some("html"),
        Some("md" | "markdown") => Some("markdown"),
        _ => None,
    };
    match (output, implied, &named) {
        (Some(path), Some(implied), Some(named)) if implied != named => {
            return Err(extension::contradiction(path, named));
        }
        (Some(path), None, _) => {
            let what = "compare writes .html, .csv, .json, .md and text (.txt), and --plot FILE.svg draws";
            extension::expect("-o", path, kinds, &["table", "pretty"], what)?;
        }
        _ => {}
    }
    Ok(named.unwrap_or_else(|| implied.unwrap_or("table").to_owned()))
}

#[cfg(test)]
mod tests {
    use quandary_puzzle::Benchmark;
    use quandary_puzzle::{Puzzle, Status, Task};
    use quandary_sudoku::Sudoku;

    use super::runs::{Row, Run};
    use super::*;

    #[test]
    fn a_puzzle_that_one_configuration_solves_and_another_refutes_is_a_fault() {
        let puzzle = Sudoku::read("................".as_bytes()).unwrap().into();
        let complaints_with = |other: Status| {
            let row = |(name, status): (&str, Status)| {
                let mut attempt = Benchmark::new(Task::solve()).attempt(&puzzle).unwrap();
                attempt.status = status;
                Row {
                    configuration: name.to_owned(),
                    choices: Vec::new(),
                    runs: vec![Run { puzzle: 7, seed: 0, attempt: Some(attempt) }],
                }
            };
            let rows = [("a", Status::Solved), ("b", other)].map(row).into();
            complaints(&Section { input: "f".to_owned(), size: None, rows, errors: Vec::new() }, true)
        };
        assert_eq!([Status::Solved, Status::Unknown].map(complaints_with), [[], []]);
        let [(message, FAULT)] = &complaints_with(Status::None)[..] else { panic!("one fault is expected") };
        assert!(
            message.starts_with("f: puzzle 7: configurations disagree: `a` solved it, but `b`"),
            "{message}"
        );
    }
}
