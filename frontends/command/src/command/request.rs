//! What a command line asks for.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, ColorChoice, Id};
use quandary_engine::Limits;
use quandary_puzzle::Kind;
use quandary_puzzle::{Flag, Format, Kinds, Options, Task};
use quandary_steps::RateVerb;

use super::flags::{SIZE_FORM, kind_flags};
use super::heuristics::{Configuration, Own};
use super::source::Origin;
use super::{heuristics, reasoning};

/// The flags that a typed Sudoku obeys.
const DIALOGUE_FLAGS: [&str; 12] = [
    "ignore-unread",
    "kind",
    "box",
    "symbols",
    "rules",
    "limit",
    "color",
    "seed",
    "strategy",
    "threads",
    "timeout",
    "max-decisions",
];

pub(super) struct Request {
    /// The whole command line.
    pub(super) arguments: Vec<OsString>,
    pub(super) verb: String,
    /// For the flags that only one verb has.
    pub(super) flags: ArgMatches,
    pub(super) kinds: Kinds,
    /// Without the side files, which are still to be read.
    pub(super) options: Options,
    pub(super) side_files: Vec<(&'static str, PathBuf)>,
    pub(super) files: Vec<PathBuf>,
    /// In place of files, for a kind whose puzzles are given by their size.
    pub(super) sizes: Vec<u64>,
    /// All that the heuristic flags spell. The task has the first.
    pub(super) configurations: Vec<Configuration>,
    pub(super) task: Task,
    /// The file of answers to check, which is still to be read into the task.
    pub(super) answer: Option<PathBuf>,
    pub(super) ignores_unread: bool,
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) format: Option<Format>,
    pub(super) output: Option<PathBuf>,
    pub(super) colour: ColorChoice,
    pub(super) stats: bool,
    pub(super) verbose: bool,
    pub(super) limit: Option<u64>,
    /// The verb is `solve`, with no file and no flag that is meant for one.
    pub(super) may_ask: bool,
}

/// A flag's value, if the verb has that flag and it was given.
pub(super) fn get<T: Clone + Send + Sync + 'static>(flags: &ArgMatches, name: &str) -> Option<T> {
    flags.try_get_one(name).ok().flatten().cloned()
}

fn is_on(flags: &ArgMatches, name: &str) -> bool {
    get(flags, name) == Some(true)
}

impl Request {
    pub(super) fn new(verb: &str, flags: &ArgMatches, kinds: Kinds, own: &[Own]) -> Self {
        // Only `generate` has a second word, which is the kind.
        let (kinds, own_flags, files, flags) = if let Some((kind, flags)) = flags.subcommand() {
            let kinds = kinds.only(kind);
            let own_flags = kinds.iter().filter_map(Kind::generator_flags).flatten().copied().collect();
            (kinds, own_flags, Vec::new(), flags)
        } else {
            let own_flags = kind_flags(&kinds);
            let files =
                flags.get_many("files").map_or_else(|| vec!["-".into()], |files| files.cloned().collect());
            (
                get::<String>(flags, "kind").iter().fold(kinds, |kinds, kind| kinds.only(kind)),
                own_flags,
                files,
                flags,
            )
        };
        let (mut options, side_files) = options(flags, &own_flags);
        let sizes = flags.try_get_many::<Vec<u64>>("sizes").ok().flatten().into_iter().flatten().flatten();
        let (sizes, configurations) =
            (Vec::from_iter(sizes.copied()), heuristics::configurations(flags, own));
        if !sizes.is_empty() {
            options = options.with_form(SIZE_FORM);
        }
        let mut limits = Limits::default();
        limits.timeout = get(flags, "timeout");
        limits.decisions = get(flags, "max-decisions");
        let is_given = |id: &Id| flags.value_source(id.as_str()) == Some(ValueSource::CommandLine);
        let all_cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        Self {
            arguments: Vec::new(),
            verb: verb.to_owned(),
            flags: flags.clone(),
            kinds,
            options,
            side_files,
            files: if sizes.is_empty() { files } else { Vec::new() },
            sizes,
            task: task(verb, flags, &configurations[0]),
            configurations,
            answer: get(flags, "answer"),
            ignores_unread: is_on(flags, "ignore-unread"),
            limits,
            threads: get(flags, "threads").unwrap_or_else(all_cores),
            format: get(flags, "to"),
            output: get::<PathBuf>(flags, "output").filter(|path| path.as_os_str() != "-"),
            colour: get(flags, "color").unwrap_or_default(),
            stats: is_on(flags, "stats"),
            verbose: is_on(flags, "verbose"),
            limit: get(flags, "limit"),
            may_ask: verb == "solve"
                && flags.ids().all(|id| {
                    !is_given(id) || DIALOGUE_FLAGS.contains(&id.as_str()) || heuristics::is_flag(id.as_str())
                }),
        }
    }

    pub(super) fn origins(&self) -> Vec<Origin> {
        self.files
            .iter()
            .cloned()
            .map(Origin::File)
            .chain(self.sizes.iter().copied().map(Origin::Size))
            .collect()
    }
}

/// The options, and the side files that are still to be read into them.
fn options(flags: &ArgMatches, own_flags: &[Flag]) -> (Options, Vec<(&'static str, PathBuf)>) {
    let (mut options, mut side_files) = (Options::new(), Vec::new());
    if let Some(form) = get::<String>(flags, "from") {
        options = options.with_form(&form);
    }
    for flag in own_flags {
        let name = flag.name();
        if flag.names_a_file() {
            side_files.extend(
                flags.get_many(name).into_iter().flatten().map(|path: &PathBuf| (name, path.clone())),
            );
        } else if !flag.is_switch() {
            let values = flags.get_many::<String>(name).into_iter().flatten();
            options = values.fold(options, |options, value| options.with_value(name, value));
        } else if is_on(flags, name) {
            options = options.with_switch(name);
        }
    }
    (options, side_files)
}

fn task(verb: &str, flags: &ArgMatches, configuration: &Configuration) -> Task {
    let (limit, mut configuration) = (get(flags, "limit"), configuration.clone());
    let settings = &mut configuration.settings;
    let task = match verb {
        "check" if is_on(flags, "why") => Task::check().explained(),
        "check" => Task::check(),
        "count" => limit.map_or_else(Task::count, Task::count_up_to),
        _ if reasoning::VERBS.contains(&verb) => reasoning::task(verb, flags, None),
        "convert" if is_on(flags, "add-suggested") => Task::convert().adding_suggested(),
        "convert" => Task::convert(),
        "generate" => {
            // Short enough to be typed again.
            settings.seed = RandomState::new().hash_one(()) >> 24;
            match get::<String>(flags, "difficulty") {
                Some(_) => Task::generate_with(get(flags, "count"), RateVerb),
                None => Task::generate(get(flags, "count")),
            }
        }
        _ if is_on(flags, "all") => Task::solve_all(),
        _ => limit.map_or_else(Task::solve, Task::solve_up_to),
    };
    settings.strategy = get(flags, "strategy").unwrap_or(settings.strategy);
    let seed = get(flags, "seed").unwrap_or(settings.seed);
    let task = if is_on(flags, "ignore-unread") { task.ignoring_unread() } else { task };
    let shard = get(flags, "shard");
    shard
        .into_iter()
        .fold(configuration.applied_to(task, seed), |task, (index, parts)| task.with_shard(index, parts))
}
