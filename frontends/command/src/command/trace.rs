//! `solve --trace` and `--tree`: the search's events as JSON lines, and its tree.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use clap::{Arg, value_parser};
use quandary_engine::Cancel;
use quandary_puzzle::{Event, Task};

use super::console::Console;
use super::exit::Failure;
use super::extension;
use super::finish::Finish;
use super::flags::{at_least_one, option};
use super::output::{Output, refuse_clashes};
use super::request::{Request, get};
use super::tree::{Form, Tree};

/// The trace is written once this many bytes are waiting.
const FLUSH_BYTES: usize = 64 << 10;

pub(super) fn flags() -> [Arg; 3] {
    let flags = [
        option("trace", "FILE", "Write each guess, forced value and undo to FILE, as JSON lines")
            .value_parser(value_parser!(PathBuf)),
        option(
            "tree",
            "FILE",
            "Write the search tree to FILE: .svg is a picture, .html a page, and else it is DOT",
        )
        .value_parser(value_parser!(PathBuf)),
        option("tree-size", "N", "Cut the tree off at N nodes [default: 200000, and in DOT 1000]")
            .value_parser(at_least_one::<usize>)
            .requires("tree"),
    ];
    flags.map(|flag| flag.help_heading("Recording the search"))
}

#[derive(Default)]
struct Outputs {
    /// With the lines that are still to be written, or why the earlier ones could not be.
    trace: Option<(Output, Result<String, Failure>)>,
    tree: Option<(Output, Form, (String, Tree))>,
}

/// Records the searches of one command, if it asks for that.
pub(super) struct Recorder(Option<Arc<Mutex<Outputs>>>);

impl Recorder {
    pub(super) fn open(request: &Request) -> Result<Self, Failure> {
        let [trace, tree] = ["trace", "tree"].map(|flag| get::<PathBuf>(&request.flags, flag));
        if trace.is_none() && tree.is_none() {
            return Ok(Self(None));
        } else if request.origins().len() > 1 {
            return Err(Failure::Other("--trace and --tree go with one file of puzzles".to_owned()));
        }
        refuse_clashes(request, &["trace", "tree"])?;
        if let Some(path) = &trace {
            let what = "a trace is JSON lines, so name it .jsonl";
            extension::expect("--trace", path, &request.kinds, &["jsonl", "ndjson", "json"], what)?;
        }
        let form = tree.as_ref().map_or(Ok(Form::Dot), |path| Form::of(path, &request.kinds))?;
        let size = get(&request.flags, "tree-size").unwrap_or(form.usual_size());
        let title = format!("{}: {}", request.origins()[0].name(), request.configurations[0].label());
        let open = |path: Option<PathBuf>| path.map(|path| Output::open(Some(&path))).transpose();
        let trace = open(trace)?.map(|output| (output, Ok(String::new())));
        let tree = open(tree)?.map(|output| (output, form, (title, Tree::new(size))));
        Ok(Self(Some(Arc::new(Mutex::new(Outputs { trace, tree })))))
    }

    /// The task, with its events coming here. A failed write throws `cancel`.
    pub(super) fn attach(&self, task: Task, cancel: &Cancel) -> Task {
        let Some(outputs) = self.0.clone() else { return task };
        let cancel = cancel.clone();
        task.with_spectator(move |event: &Event| {
            let Outputs { trace, tree } = &mut *outputs.lock().unwrap_or_else(PoisonError::into_inner);
            tree.iter_mut().for_each(|(.., (_, tree))| tree.follow(event));
            let Some((output, waiting)) = trace else { return };
            let Ok(lines) = waiting else { return };
            *lines += &(event.to_json() + "\n");
            if lines.len() >= FLUSH_BYTES {
                *waiting = output.write(&lines).map(|()| String::new()).inspect_err(|_| cancel.cancel());
            }
        })
    }

    /// Puts the files in their places.
    pub(super) fn close(self, finish: Finish, console: &Console) -> Result<(), Failure> {
        let Some(outputs) = self.0 else { return Ok(()) };
        let Outputs { trace, tree } =
            std::mem::take(&mut *outputs.lock().unwrap_or_else(PoisonError::into_inner));
        let traced = trace.map_or(Ok(()), |(output, waiting)| output.end_with(waiting?, finish, console));
        tree.map_or(Ok(()), |(output, form, tree)| output.end_with(form.write(&[tree]), finish, console))
            .and(traced)
    }
}
