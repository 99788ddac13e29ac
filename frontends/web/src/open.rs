//! From a file or a pasted text to a sheet.

use quandary_puzzle::{Input, Options, Puzzle};
use serde::Serialize;

use crate::reply::{Reply, sentence};
use crate::sheet::{BLOCK, Sheet};

/// Names among a puzzle's extras.
const TITLE: &str = "the title";
const AUTHOR: &str = "the author";

#[derive(Serialize)]
pub(crate) struct Opened {
    pub(crate) sheet: Sheet,
    pub(crate) notes: Vec<String>,
}

/// The Sudoku of a text that has only digits, dots and white space, if it can be nothing else.
pub(crate) fn classic(bytes: &[u8]) -> Option<Opened> {
    let is_plain = |byte: &u8| byte.is_ascii_digit() || byte.is_ascii_whitespace() || *byte == b'.';
    let (opened, _) = bytes.iter().all(is_plain).then(|| first(bytes, Sheet::of_sudoku))?.ok()?;
    Some(opened).filter(|opened| !opened.sheet.is_variant() && is_surely_a_sudoku(&opened.sheet))
}

/// As for a conversion, a grid may come without its words: they can be pasted later.
pub(crate) fn options() -> Options {
    Options::new().for_conversion()
}

/// `describe` gives the sheet, and the form in which that holds the puzzle.
pub(crate) fn first<P: Puzzle>(
    bytes: &[u8],
    describe: fn(&P) -> Reply<(Sheet, &'static str)>,
) -> Reply<(Opened, P)> {
    let mut puzzles = Input::new("", bytes).puzzles(&options()).map_err(sentence)?;
    let puzzle = puzzles.next().ok_or("there is no puzzle here")?.map_err(sentence)?;
    let ((sheet, form), own) = (describe(&puzzle)?, (P::PARTS.notes)(&puzzle));
    let (mut notes, mut lost) = (own.warnings, own.extras);
    let is_held = |name: &str| {
        [(TITLE, &sheet.title), (AUTHOR, &sheet.author)].iter().any(|own| own.0 == name && !own.1.is_empty())
    };
    lost.retain(|extra| !extra.is_kept_by(form) && !is_held(extra.name()));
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

/// Whether it has marks, or more givens than the starters of a fill-in.
pub(crate) fn is_surely_a_sudoku(sheet: &Sheet) -> bool {
    let givens = sheet.cells.iter().filter(|cell| !cell.is_empty() && *cell != BLOCK);
    let are_digits = givens.clone().all(|given| given.bytes().all(|byte| byte.is_ascii_digit()));
    sheet.is_variant() || givens.count() >= if are_digits { sheet.columns } else { 2 * sheet.columns }
}
