//! From a file or a pasted text to a sheet: which kind of puzzle it is, and whether it is one at all.

use quandary_crossword::Crossword;
use quandary_puzzle::{Input, Kinds, Options, Puzzle, text};
use quandary_sudoku::Sudoku;
use serde::Serialize;

use crate::sheet::{BLOCK, Sheet, TITLE};
use crate::{Reply, sentence};

const NO_GRID: &str = "this is neither a Sudoku nor a crossword's grid; a list of words goes in the box on the \
                       fill-in screen";

#[derive(Serialize)]
pub(crate) struct Opened {
    sheet: Sheet,
    notes: Vec<String>,
}

/// Reads the first puzzle. `expected` is the kind whose screen the user is on, if any.
pub(crate) fn open(bytes: &[u8], expected: Option<&str>) -> Reply<Opened> {
    let kinds = Kinds::new().with_reader::<Sudoku>().with_reader::<Crossword>();
    let detected = kinds.puzzles(Input::new("", bytes), &options()).map(|(kind, ..)| kind.name());
    let as_sudoku = match detected {
        Ok(Crossword::KIND) => return crossword(bytes),
        Ok(_) => first(bytes, Sheet::of_sudoku).map(|(opened, _)| opened),
        Err(error) => Err(sentence(error)),
    };
    if as_sudoku.as_ref().is_ok_and(|opened| is_surely_a_sudoku(&opened.sheet)) {
        return as_sudoku;
    }
    // Detection takes a bare grid, or one with digits, for a Sudoku if it can.
    match (expected, crossword(bytes)) {
        (Some(Crossword::KIND), Ok(opened)) => Ok(opened),
        (Some(Crossword::KIND), Err(cause)) if as_sudoku.is_err() => Err(cause),
        (None, Ok(opened)) if is_drawn_as_a_crossword(bytes) => Ok(opened),
        _ => as_sudoku,
    }
}

/// As for a conversion, a grid may come without its words: they can be pasted later.
fn options() -> Options {
    Options::new().for_conversion()
}

/// `describe` gives the sheet, and the form in which that holds the puzzle.
fn first<P: Puzzle>(bytes: &[u8], describe: fn(&P) -> Reply<(Sheet, &'static str)>) -> Reply<(Opened, P)> {
    let mut puzzles = Input::new("", bytes).puzzles(&options()).map_err(sentence)?;
    let puzzle = puzzles.next().ok_or("there is no puzzle here")?.map_err(sentence)?;
    let ((sheet, form), own) = (describe(&puzzle)?, (P::PARTS.notes)(&puzzle));
    let (mut notes, mut lost) = (own.warnings, own.extras);
    lost.retain(|extra| !extra.is_kept_by(form) && (extra.name() != TITLE || sheet.title.is_empty()));
    if let Some(rule) = lost.iter().find(|extra| extra.is_unread()) {
        return Err(format!("the page cannot hold {}, which may state a rule", rule.name()));
    }
    let lost: Vec<&str> = lost.iter().map(|extra| extra.name()).collect();
    notes.extend((!lost.is_empty()).then(|| format!("The page leaves out {}.", lost.join(", "))));
    let is_played = sheet.rules.lines().any(|line| line == "entries:");
    notes.extend(
        is_played.then(|| "A player's digits are no part of the puzzle, and are not shown.".to_owned()),
    );
    notes.extend(puzzles.next().map(|_| "There are several puzzles here, and this is the first.".to_owned()));
    Ok((Opened { sheet, notes }, puzzle))
}

/// Without words to match, nearly any text reads as a grid of given letters, so it must also look like one.
fn crossword(bytes: &[u8]) -> Reply<Opened> {
    let (opened, puzzle) = first(bytes, Sheet::of_crossword)?;
    let sheet = &opened.sheet;
    let words_fit = !sheet.words.is_empty() && puzzle.slots().len() > 1 && puzzle.obstacle().is_none();
    let rows = || sheet.cells.chunks(sheet.columns);
    let open_rows = rows().filter(|row| row.iter().any(String::is_empty)).count();
    let is_a_word = |row: &[String]| row.iter().all(|cell| !cell.is_empty() && cell != BLOCK);
    let is_a_ruled_list = text::decode(bytes).contains("--")
        && rows().any(is_a_word)
        && rows().all(|row| is_a_word(row) || row.iter().all(String::is_empty));
    let is_a_grid = sheet.columns > 1 && open_rows > 1 && !is_a_ruled_list;
    let detected = Kinds::new().with_reader::<Crossword>().puzzles(Input::new("", bytes), &options());
    let has_a_header = detected.is_ok_and(|(_, form, _)| !["drawn", "line"].contains(&form.name()));
    if words_fit || is_a_grid || has_a_header { Ok(opened) } else { Err(NO_GRID.to_owned()) }
}

/// Whether it has marks, or more givens than the starters of a fill-in.
fn is_surely_a_sudoku(sheet: &Sheet) -> bool {
    let givens = sheet.cells.iter().filter(|cell| !cell.is_empty() && *cell != BLOCK);
    let are_digits = givens.clone().all(|given| given.bytes().all(|byte| byte.is_ascii_digit()));
    sheet.is_variant() || givens.count() >= if are_digits { sheet.columns } else { 2 * sheet.columns }
}

fn is_drawn_as_a_crossword(bytes: &[u8]) -> bool {
    let is_a_row = |line: &str| line.contains('_') && line.contains(BLOCK) && !line.trim().contains(' ');
    text::decode(bytes).lines().any(is_a_row)
}
