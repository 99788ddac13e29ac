//! Puzzles of any kind, through the same runs that the command makes.

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use quandary::command::Command;
use quandary::puzzle::{
    CandidatesVerb, Format, Input, InputError, Kind, Kinds, Options, Run, Sink, Source, Task,
};
use quandary::steps::{HintVerb, RateVerb, StepsVerb};

use crate::errors::{of_input, of_puzzle, usage};
use crate::settings::Search;
use crate::waiting::Alarm;

/// `quandary.reading.Reading`: how a text is to be read.
#[derive(FromPyObject)]
pub(crate) struct Reading {
    kind: Option<String>,
    form: Option<String>,
    ignore_unread: bool,
    switches: Vec<String>,
    values: Vec<(String, String)>,
    /// Each with its flag and its name.
    files: Vec<(String, String, PyBackedBytes)>,
}

impl Reading {
    fn kinds(&self) -> PyResult<Kinds> {
        let all = Command::standard().kinds().clone();
        let names = Vec::from_iter(all.iter().map(Kind::name));
        match &self.kind {
            Some(kind) if !names.contains(&&**kind) => {
                Err(usage(format!("kind: expected one of {}, found {kind:?}", names.join(", "))))
            }
            kind => Ok(kind.iter().fold(all, |all, kind| all.only(kind))),
        }
    }

    pub(crate) fn options(&self) -> PyResult<Options> {
        let options = self.form.iter().fold(Options::new(), |options, form| options.with_form(form));
        let options = self.switches.iter().fold(options, |options, flag| options.with_switch(flag));
        let options =
            self.values.iter().fold(options, |options, (flag, value)| options.with_value(flag, value));
        self.files.iter().try_fold(options, |options, (flag, name, bytes)| {
            Ok(options.with_file(flag, source(name, bytes)?))
        })
    }
}

fn source(name: &str, bytes: &[u8]) -> PyResult<Source> {
    Source::read(name, bytes).map_err(of_puzzle)
}

/// `quandary.running.Verb`.
#[derive(FromPyObject)]
pub(crate) struct Verb {
    name: String,
    form: Option<String>,
    limit: Option<u64>,
    /// A player's grid, or a slot's name.
    detail: Option<String>,
}

impl Verb {
    fn task(&self) -> PyResult<Task> {
        let (limit, answer) = (self.limit.unwrap_or(u64::MAX), || {
            self.detail.as_ref().map(|own| source("<answer>", own.as_bytes())).transpose()
        });
        Ok(match &*self.name {
            "solve" => self.limit.map_or_else(Task::solve, Task::solve_up_to),
            "check" => answer()?.map_or_else(Task::check, Task::check_answer_file),
            "why" => Task::check().explained(),
            "count" => Task::count_up_to(limit),
            "convert" => Task::convert(),
            "generate" => Task::generate(self.limit),
            "hint" => Task::custom(answer()?.into_iter().fold(HintVerb::new(), HintVerb::with_grids)),
            "steps" => Task::custom(StepsVerb),
            "rate" => Task::custom(RateVerb),
            "candidates" => Task::custom(
                self.detail.iter().fold(CandidatesVerb::default(), |verb, slot| verb.of_slot(slot, limit)),
            ),
            name => return Err(usage(format!("`{name}` is no verb"))),
        })
    }

    fn format(&self, kinds: &Kinds) -> PyResult<Option<Format>> {
        let known = || kinds.iter().flat_map(Kind::formats).chain([Format::named("html")]);
        let find = |form: &String| {
            known()
                .find(|format| format.name() == form)
                .ok_or_else(|| usage(format!("`{form}` is no form to write")))
        };
        self.form.as_ref().map(find).transpose()
    }
}

#[derive(Default)]
struct Collected {
    results: Vec<u8>,
    errors: Vec<InputError>,
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl Sink for Collected {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.results.write_all(bytes)
    }

    fn error(&mut self, error: &InputError) {
        self.errors.push(error.clone());
    }

    fn note(&mut self, note: &str) {
        self.notes.push(note.to_owned());
    }

    fn warning(&mut self, warning: &str) {
        self.warnings.push(warning.to_owned());
    }
}

type Ran<'py> = (Bound<'py, PyBytes>, Vec<PyErr>, Vec<String>, Vec<String>);

/// The results, and the errors of bad records, the notes and the warnings.
#[pyfunction]
pub(crate) fn run<'py>(
    py: Python<'py>,
    verb: Verb,
    file: (String, PyBackedBytes),
    reading: Reading,
    search: Search,
) -> PyResult<Ran<'py>> {
    let Collected { results, errors, notes, warnings } =
        Alarm::default().guard(py, search.limits(), |limits| {
            let task = verb.task()?.with_settings(search.settings()?).with_limits(limits);
            let task =
                search.shard.into_iter().fold(task, |task, (index, parts)| task.with_shard(index, parts));
            let (task, kinds) =
                (if reading.ignore_unread { task.ignoring_unread() } else { task }, reading.kinds()?);
            let (format, mut sink) = (verb.format(&kinds)?, Collected::default());
            let run =
                Run::new(kinds, reading.options()?, task).map_err(of_puzzle)?.with_threads(search.threads());
            let mut run = format.into_iter().fold(run, Run::with_format);
            let done = if verb.name == "generate" {
                run.generate(&mut sink)
            } else {
                run.solve(Input::new(&file.0, &file.1[..]), &mut sink)
            };
            done.map(|()| sink).map_err(of_puzzle)
        })?;
    Ok((PyBytes::new(py, &results), errors.iter().map(of_input).collect(), notes, warnings))
}

/// The kind and the form of a text, the warnings of its first puzzle, and whether it has more.
#[pyfunction]
pub(crate) fn inspect(
    py: Python<'_>,
    file: (String, PyBackedBytes),
    reading: Reading,
) -> PyResult<(&'static str, &'static str, Vec<String>, bool)> {
    py.detach(|| {
        let options = reading.options()?.for_conversion();
        let (kind, form, mut puzzles) =
            reading.kinds()?.puzzles(Input::new(&file.0, &file.1[..]), &options).map_err(of_puzzle)?;
        let first =
            puzzles.next().ok_or_else(|| usage(format!("{} has no puzzle", file.0)))?.map_err(of_puzzle)?;
        Ok((kind.name(), form.name(), first.warnings(), puzzles.next().is_some()))
    })
}

/// The flags whose values are files.
#[pyfunction]
pub(crate) fn file_flags() -> Vec<&'static str> {
    let command = Command::standard();
    let flags = command
        .kinds()
        .iter()
        .flat_map(|kind| kind.flags().iter().chain(kind.generator_flags().unwrap_or_default()));
    flags.filter(|flag| flag.names_a_file()).map(|flag| flag.name()).collect()
}

/// Runs the whole command line, and returns its exit code.
#[pyfunction]
pub(crate) fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| Command::standard().run_with(arguments));
    let _ = io::stdout().flush();
    code
}
