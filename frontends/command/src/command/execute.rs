//! Carries a request out: opens the files, runs the puzzles, and settles the exit code.

use std::io::{self, ErrorKind, IsTerminal};
use std::process::ExitCode;
use std::time::Instant;

use quandary_engine::Cancel;
use quandary_puzzle::{Error, Format, Input, Run, Sink, Status, Task};

use super::console::{Console, Delivery, wants_colour};
use super::destination::Destination;
use super::exit::{
    Failure, INTERRUPTED, INVALID, NEGATIVE, UNKNOWN, cancel_on_interrupt, exit_code, was_interrupted,
};
use super::inputs::{read_source, refuse_clashing_files, with_side_files};
use super::progress::Progress;
use super::request::Request;
use super::trace::Recorder;
use super::{compare, source, typing, watch};

/// Extensions that promise a form which only some kinds have.
const FOREIGN_EXTENSIONS: [&str; 2] = ["ipuz", "puz"];

pub(super) fn execute(request: Request) -> ExitCode {
    let console = Console::new(request.colour, request.verbose, Progress::start(&request.files));
    let code = match run(request, &console) {
        _ if was_interrupted() => INTERRUPTED,
        Ok(code) => code,
        // The reader has all that it wants.
        Err(Failure::Write(_, error)) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(Failure::Write(name, error)) => {
            console.error(&format!("cannot write {name}: {error}"));
            INVALID
        }
        Err(Failure::Other(message)) => {
            console.error(&message);
            INVALID
        }
    };
    ExitCode::from(code)
}

fn run(request: Request, console: &Console) -> Result<u8, Failure> {
    match &*request.verb {
        "compare" => return compare::run(request, console),
        "watch" => return watch::run(request, console),
        _ => {}
    }
    if typing::is_wanted(&request) {
        return match typing::converse(&request, console)? {
            Some(Status::Solved) => Ok(0),
            Some(Status::None) => Ok(NEGATIVE),
            Some(_) => Ok(UNKNOWN),
            None => Err(Failure::Other("the input ended before the grid was whole".to_owned())),
        };
    }
    let started = Instant::now();
    let format = format_of(&request)?;
    if request.verb == "convert" && format.is_none() {
        return Err(Failure::Other(
            "convert needs --to FORM, or -o with an extension that implies one".to_owned(),
        ));
    }
    refuse_clashing_files(&request)?;
    let recorder = Recorder::open(&request)?;
    let seed = request.task.settings().seed;
    let options = with_side_files(request.options, &request.side_files)?;
    let task = match &request.answer {
        Some(path) => {
            Task::check_answer_file(read_source(path)?).with_settings(request.task.settings().clone())
        }
        None => request.task,
    };

    let cancel = Cancel::new();
    cancel_on_interrupt(cancel.clone());
    let mut limits = request.limits;
    limits.cancel = Some(cancel.clone());
    let to_stdout = request.output.is_none();
    let mut run = Run::new(request.kinds, options, recorder.attach(task, &cancel).with_limits(limits))?
        .with_threads(request.threads)
        .on_terminal(to_stdout && io::stdout().is_terminal())
        .with_colour(wants_colour(request.colour, to_stdout.then(io::stdout)));
    if let Some(format) = format {
        run = run.with_format(format);
    }

    let name = request.output.as_ref().map_or("the results".to_owned(), |path| path.display().to_string());
    let failed_write = |error| Failure::Write(name.clone(), error);
    let mut destination = Destination::open(request.output.as_deref()).map_err(failed_write)?;
    // The exit code, if some of the work could not be done.
    let mut broken = None;
    if request.verb == "generate" {
        if request.verbose {
            console.note(&format!("generating with --seed {seed}"));
        }
        let mut delivery = Delivery { console, destination: &mut destination, cancel: &cancel };
        if let Err(error) = run.generate(&mut delivery) {
            broken = Some(if matches!(error, Error::Stopped(_)) { UNKNOWN } else { INVALID });
            match error {
                Error::Write(error) => return Err(failed_write(error)),
                Error::Input(error) => delivery.error(&error),
                error => console.error(&error.to_string()),
            }
        }
    }
    for path in request.files.iter().take_while(|_| !cancel.is_cancelled()) {
        let name = source::name(path);
        if source::is_stdin(path) && io::stdin().is_terminal() {
            console.note("reading puzzles from the terminal; Ctrl-D ends the input");
        }
        let mut delivery = Delivery { console, destination: &mut destination, cancel: &cancel };
        let result = match source::open(path) {
            Ok(reader) => run.solve(Input::new(&name, reader), &mut delivery).map_err(|error| match error {
                Error::Read { .. } => Ok(error.to_string()),
                Error::Write(error) => Err(failed_write(error)),
                _ => Ok(format!("{name}: {error}")),
            }),
            Err(error) => Err(Ok(source::cannot_read(path, &error))),
        };
        if let Err(failure) = result {
            console.error(&failure?);
            broken = Some(INVALID);
        }
    }

    console.end_progress();
    recorder.close(broken.is_none() && !cancel.is_cancelled(), console)?;
    // Neither a failed conversion, nor a drawing with nothing to draw, may take the place of a good file.
    let is_spoilt =
        exit_code(run.summary()) != 0 && (request.verb == "convert" || destination.is_empty_file());
    if broken.is_none() && !is_spoilt && !cancel.is_cancelled() {
        destination.commit().map_err(failed_write)?;
    } else if let Some(kept) = destination.salvage().map_err(failed_write)? {
        console.note(&format!("{name} is unchanged; the results so far are in {}", kept.display()));
    }
    if request.stats {
        console.stats(run.summary(), started.elapsed());
    }
    Ok(broken.unwrap_or_else(|| exit_code(run.summary())))
}

/// The format that `--to` names, or that `-o` implies.
fn format_of(request: &Request) -> Result<Option<Format>, Failure> {
    let (None, Some(path)) = (request.format, &request.output) else { return Ok(request.format) };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let format = request.kinds.format_of_path(path);
    if format.is_none() && FOREIGN_EXTENSIONS.contains(&extension.as_str()) {
        let path = path.display();
        return Err(Failure::Other(format!(
            "-o {path}: there is no output form `{extension}`; choose one with --to"
        )));
    }
    Ok(format)
}
