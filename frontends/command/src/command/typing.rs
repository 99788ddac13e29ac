//! `solve` on a terminal with no file: asks for a Sudoku row by row, shows its solutions, and offers to
//! save them.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};

use quandary_engine::Cancel;
use quandary_puzzle::text::{decode, printable};
use quandary_puzzle::{Error, Format, Input, Kinds, Outcome, Puzzle, Run, Status, Task};
use quandary_sudoku::Sudoku;
use quandary_sudoku::internal::Typing;

use super::console::{Console, Delivery, wants_colour};
use super::destination::Destination;
use super::extension::{offers, promise};
use super::request::Request;

/// How many solutions are shown, unless `--limit` says.
const SHOWN: u64 = 10;
/// The word that asks to replace a row.
const ERROR: &str = "error";

/// Whether a person is to be asked. Flags for files and scripts mean that the input is read as a file is.
pub(super) fn is_wanted(request: &Request) -> bool {
    let takes_sudoku =
        Run::new(request.kinds.clone().only(Sudoku::KIND), request.options.clone(), Task::solve()).is_ok();
    request.may_ask && request.side_files.is_empty() && takes_sudoku && io::stdin().is_terminal()
}

/// Holds the dialogue, and returns the status of the puzzle; `None` if the input ended before it was whole.
pub(super) fn converse(request: &Request, console: &Console) -> Result<Option<Status>, Error> {
    let mut typing = Typing::new(&request.options)?;
    let side = typing.puzzle().side();
    say(&format!(
        "Type a {side}×{side} Sudoku row by row, or paste it. A blank is 0, . or a space.\n\
         `{ERROR}` replaces an earlier row, and Ctrl-D leaves. For another size, use --box."
    ));
    while typing.rows_done() < typing.puzzle().side() {
        let Some(line) = ask(&format!("Row {:>1$}: ", typing.rows_done() + 1, side.to_string().len())) else {
            return Ok(None);
        };
        if line.trim().eq_ignore_ascii_case(ERROR) {
            replace_a_row(&mut typing, console);
        } else if let Err(cause) = typing.enter(&line) {
            console.error(&cause.to_string());
        }
    }
    let task = Task::solve_up_to(request.limit.unwrap_or(SHOWN))
        .with_settings(request.task.settings().clone())
        .with_limits(request.limits.clone());
    loop {
        let puzzle = typing.puzzle();
        puzzle.notes().warnings.iter().for_each(|warning| console.note(warning));
        show(puzzle, &task, request, console)?;
        let outcome = puzzle.run(&task)?;
        // A format that holds one grid refuses a list, however short.
        let only = Task::solve().with_settings(task.settings().clone());
        let saved = if outcome.count() == 1 && outcome.status() == Status::Solved {
            &puzzle.run(&only)?
        } else {
            &outcome
        };
        if offer_to_save(saved, console) != Some(Next::Replace) {
            return Ok(Some(outcome.status()));
        }
        replace_a_row(&mut typing, console);
    }
}

fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// The next line, with its spaces; `None` at the end of the input.
fn ask(prompt: &str) -> Option<String> {
    let _ = write!(io::stderr(), "{prompt}");
    let mut line = Vec::new();
    if io::stdin().lock().read_until(b'\n', &mut line).unwrap_or(0) == 0 {
        say("");
        return None;
    }
    Some(decode(&line).trim_end_matches(['\r', '\n']).to_owned())
}

/// Shows the rows so far, and asks for one anew. An empty answer changes nothing.
fn replace_a_row(typing: &mut Typing, console: &Console) -> Option<()> {
    let (puzzle, done) = (typing.puzzle(), typing.rows_done());
    if done == 0 {
        say("There is no row to replace yet.");
        return None;
    }
    let mut grid = String::new();
    let board = puzzle.board();
    (Sudoku::PARTS.write_plain)(
        puzzle,
        &board.open_cells().map(|cell| board.given(cell).unwrap_or(0)).collect::<Vec<_>>(),
        &mut grid,
    );
    grid.lines().zip(1..=done).for_each(|(row, number)| say(&format!("{number:>3}: {}", printable(row))));
    let row = loop {
        let answer = ask(&format!("Which row (1-{done})? ")).filter(|answer| !answer.trim().is_empty())?;
        match answer.trim().parse().ok().filter(|row| (1..=done).contains(row)) {
            Some(row) => break row,
            None => console.error(&format!("expected a number from 1 to {done}, or nothing to go on")),
        }
    };
    loop {
        match typing.replace(row - 1, &ask(&format!("New row {row}: ")).filter(|line| !line.is_empty())?) {
            Ok(()) => return Some(()),
            Err(cause) => console.error(&cause.to_string()),
        }
    }
}

fn show(puzzle: &Sudoku, task: &Task, request: &Request, console: &Console) -> Result<(), Error> {
    let mut text = Vec::new();
    puzzle.write(&mut text, Format::named("variant"))?;
    let mut destination = Destination::open(None).map_err(Error::Write)?;
    let mut delivery = Delivery { console, destination: &mut destination, cancel: &Cancel::new() };
    Run::new(Kinds::new().with::<Sudoku>(), Default::default(), task.clone())?
        .with_format(if io::stdout().is_terminal() { Format::Pretty } else { Format::Plain })
        .with_colour(wants_colour(request.colour, Some(io::stdout())))
        .solve(Input::new("<typed>", &text[..]), &mut delivery)
}

#[derive(PartialEq)]
enum Next {
    Leave,
    Replace,
}

/// Asks for a name until the solutions, if there are any, are saved or not wanted.
fn offer_to_save(outcome: &Outcome<'_, Sudoku>, console: &Console) -> Option<Next> {
    let kinds = Kinds::new().with::<Sudoku>();
    let offer = if outcome.count() == 0 { "" } else { "a file name to save, " };
    loop {
        let answer = ask(&format!("Type {offer}`{ERROR}` to replace a row, or nothing to leave: "))?;
        let path = match answer.trim() {
            word if word.eq_ignore_ascii_case(ERROR) => return Some(Next::Replace),
            "" | "n" | "no" => return Some(Next::Leave),
            // The frame at the foot of a pasted grid is no name.
            name if outcome.count() == 0
                || matches!(name, "y" | "yes")
                || !name.contains(char::is_alphanumeric) =>
            {
                continue;
            }
            name if name.to_lowercase().ends_with(".txt") || promise(name.as_ref(), &kinds).is_some() => {
                PathBuf::from(name)
            }
            name => PathBuf::from(format!("{name}.txt")),
        };
        let name = printable(&path.to_string_lossy());
        let text = match written(outcome, &path, &kinds) {
            Ok(text) => text,
            Err(cause) => {
                console.error(&format!("cannot write {name}: {cause}"));
                continue;
            }
        };
        if path.exists()
            && !matches!(
                &*ask(&format!("{name} exists. Overwrite it (y/N)? "))?.trim().to_lowercase(),
                "y" | "yes"
            )
        {
            continue;
        }
        match save(&path, &text) {
            Ok(()) => {
                say(&format!("Saved in {name}."));
                return Some(Next::Leave);
            }
            Err(error) => console.error(&format!("cannot write {name}: {error}")),
        }
    }
}

/// The solutions in the format that the file's name stands for.
fn written(outcome: &Outcome<'_, Sudoku>, path: &Path, kinds: &Kinds) -> Result<Vec<u8>, String> {
    let format = match (kinds.format_of_path(path), promise(path, kinds)) {
        (None, Some(_)) => return Err(format!("the formats are {}", offers("type", kinds))),
        (format, _) => format.unwrap_or(Format::Plain),
    };
    let mut text = Vec::new();
    outcome.write(&mut text, format).map(|()| text).map_err(|error| error.to_string())
}

fn save(path: &Path, text: &[u8]) -> io::Result<()> {
    let mut destination = Destination::open(Some(path))?;
    destination.write(text)?;
    if let Destination::File(draft) = destination { draft.commit() } else { Ok(()) }
}
