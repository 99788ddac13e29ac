//! Carries a request out: opens the files, runs the puzzles, and settles the exit code.

use std::io::{self, ErrorKind, IsTerminal};
use std::sync::Arc;
use std::time::Instant;

use quandary_puzzle::{Error, Input, Run, Sink, Status, Summary, Task};

use super::console::{Console, Delivery, wants_colour};
use super::exit::{Failure, INVALID, NEGATIVE, UNKNOWN, exit_code};
use super::finish::Finish;
use super::inputs::{read_source, refuse_clashing_files, with_side_files};
use super::output::Output;
use super::print::{Press, Pressing};
use super::progress::Progress;
use super::request::Request;
use super::trace::Recorder;
use super::{compare, extension, interrupt, reasoning, typing, watch};

pub(super) fn execute(request: Request) -> u8 {
    let console = Arc::new(Console::new(request.colour, request.verbose, Progress::start(&request.files)));
    let code = match run(request, &console) {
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
    interrupt::exit_code().unwrap_or(code)
}

fn run(request: Request, console: &Arc<Console>) -> Result<u8, Failure> {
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
    let cancel = interrupt::watch_for(console);
    let format = match &request.output {
        Some(path) => extension::format_of(&request.verb, request.format, path, &request.kinds)?,
        None => request.format,
    };
    if request.verb == "convert" && format.is_none() {
        return Err(Failure::Other(
            "convert needs --to FORM, or -o with an extension that implies one".to_owned(),
        ));
    }
    refuse_clashing_files(&request)?;
    let mut press = Press::of(&request, format)?;
    let recorder = Recorder::open(&request)?;
    let origins = request.origins();
    let seed = request.task.settings().seed;
    let options = with_side_files(request.options, &request.side_files)?;
    let task = match &request.answer {
        Some(path) => {
            let task = match (&*request.verb, read_source(path)?) {
                ("hint", grids) => reasoning::task("hint", &request.flags, Some(grids)),
                (_, answers) => Task::check_answer_file(answers),
            };
            let task = task.with_settings(request.task.settings().clone());
            if request.ignores_unread { task.ignoring_unread() } else { task }
        }
        None => request.task,
    };

    let task = press.iter().fold(task, |task, press| press.prepare(task, &request.flags));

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

    let mut results = Output::open(request.output.as_deref())?;
    // The exit code, if some of the work could not be done.
    let mut broken = None;
    if request.verb == "generate" {
        if request.verbose {
            console.note(&format!("generating with --seed {seed}"));
        }
        let sink = Delivery { console, destination: &mut results.destination, cancel: &cancel };
        let mut delivery = Pressing { press: press.as_mut(), sink };
        if let Err(error) = run.generate(&mut delivery) {
            broken = Some(if matches!(error, Error::Stopped(_)) { UNKNOWN } else { INVALID });
            match error {
                Error::Write(error) => return Err(results.failure(error)),
                Error::Input(error) => delivery.error(&error),
                error => console.error(&error.to_string()),
            }
        }
    }
    for origin in origins.iter().take_while(|_| !cancel.is_cancelled()) {
        let name = origin.name();
        if origin.is_typed() {
            console.note("reading puzzles from the terminal; Ctrl-D ends the input");
        }
        let sink = Delivery { console, destination: &mut results.destination, cancel: &cancel };
        let mut delivery = Pressing { press: press.as_mut(), sink };
        let result = match origin.open() {
            Ok(reader) => run.solve(Input::new(&name, reader), &mut delivery).map_err(|error| match error {
                Error::Read { .. } => Ok(error.to_string()),
                Error::Write(error) => Err(results.failure(error)),
                _ => Ok(format!("{name}: {error}")),
            }),
            Err(message) => Err(Ok(message)),
        };
        if let Err(failure) = result {
            console.error(&failure?);
            broken = Some(INVALID);
        }
    }

    console.end_progress();
    if let Some(press) = press {
        results.write(press.finish().map_err(|error| results.failure(error))?)?;
    }
    interrupt::wind_up();
    let (summary, is_cut) = (run.summary(), broken.is_some() || cancel.is_cancelled());
    let finish = Finish::of(summary).at_best(Finish::Cut, is_cut);
    if let (1.., Some(_)) = (summary.count(Status::Unknown), &request.output) {
        console.note(&format!(
            "the verdict is `unknown` for {} of {}",
            summary.count(Status::Unknown),
            summary.puzzles()
        ));
    }
    let is_refused = request.verb == "convert" && summary.count(Status::Invalid) > 0;
    let written = results.close(
        finish.at_best(Finish::Cut, is_refused).at_best(Finish::Flawed, is_all_negative(summary)),
        console,
    );
    recorder.close(finish, console).and(written)?;
    if request.stats {
        console.stats(run.summary(), started.elapsed());
    }
    Ok(broken.unwrap_or_else(|| exit_code(run.summary())))
}

/// Whether the results are only words, which are not worth an earlier file's grids.
fn is_all_negative(summary: &Summary) -> bool {
    let is_negative = |(status, _)| matches!(status, Status::None | Status::Multiple | Status::Wrong);
    summary.puzzles() > 0 && summary.statuses().all(is_negative)
}
