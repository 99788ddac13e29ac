//! Which kind of puzzle a file or a pasted text is, and whether it is one at all.

use quandary_crossword::Crossword;
use quandary_puzzle::{Input, Kinds, Puzzle, text};
use quandary_sudoku::Sudoku;

use crate::open::{Opened, first, is_surely_a_sudoku, options};
use crate::reply::{Reply, sentence};
use crate::sheet::{BLOCK, Kind, Sheet};

const NO_GRID: &str = "this is neither a Sudoku nor a crossword's grid; a list of words goes in the box on the \
                       fill-in screen";

/// Reads the first puzzle. `expected` is the kind whose screen the user is on, if any.
pub(super) fn open(bytes: &[u8], expected: Option<Kind>) -> Reply<Opened> {
    if expected == Some(Kind::Fill) {
        return crossword(bytes, Sheet::of_fill);
    }
    let kinds = Kinds::new().with_reader::<Sudoku>().with_reader::<Crossword>();
    let detected = kinds.puzzles(Input::new("", bytes), &options()).map(|(kind, ..)| kind.name());
    let as_sudoku = match detected {
        Ok(Crossword::KIND) => return crossword(bytes, Sheet::of_crossword),
        Ok(_) => first(bytes, Sheet::of_sudoku).map(|(opened, _)| opened),
        Err(error) => Err(sentence(error)),
    };
    if as_sudoku.as_ref().is_ok_and(|opened| is_surely_a_sudoku(&opened.sheet)) {
        return as_sudoku;
    }
    // Detection takes a bare grid, or one with digits, for a Sudoku if it can.
    match (expected, crossword(bytes, Sheet::of_crossword)) {
        (Some(Kind::Crossword), Ok(opened)) => Ok(opened),
        (Some(Kind::Crossword), Err(cause)) if as_sudoku.is_err() => Err(cause),
        (None, Ok(opened)) if is_drawn_as_a_crossword(bytes) => Ok(opened),
        _ => as_sudoku,
    }
}

/// The text, if it is two or more words with nothing of a grid among them, and no Sudoku.
pub(super) fn word_list(bytes: &[u8]) -> Option<String> {
    let text = text::decode(bytes);
    let words = text.split(|own: char| own.is_whitespace() || ",;".contains(own));
    let words = Vec::from_iter(words.filter(|word| word.contains(char::is_alphanumeric)));
    let is_a_row = |line: &str| line.contains(['_', '#', '/', '{', '|']) || line.contains("..");
    let is_a_list =
        words.iter().filter(|word| word.chars().count() > 1).count() > 1 && !text.lines().any(is_a_row);
    let is_a_puzzle = || match open(bytes, None).map(|opened| opened.sheet) {
        Ok(sheet) if sheet.kind == Kind::Sudoku => {
            is_surely_a_sudoku(&sheet) && sheet.cells.contains(&String::new())
        }
        sheet => sheet.is_ok(),
    };
    (is_a_list && !is_a_puzzle()).then(|| text.trim().to_owned())
}

/// Without words to match, nearly any text reads as a grid of given letters, so it must also look like one.
fn crossword(bytes: &[u8], describe: fn(&Crossword) -> Reply<(Sheet, &'static str)>) -> Reply<Opened> {
    let (opened, puzzle) = first(bytes, describe)?;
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
    let is_filled = sheet.kind == Kind::Fill && sheet.cells.iter().any(|cell| cell == BLOCK);
    if words_fit || is_a_grid || has_a_header || is_filled { Ok(opened) } else { Err(NO_GRID.to_owned()) }
}

fn is_drawn_as_a_crossword(bytes: &[u8]) -> bool {
    let is_a_row = |line: &str| line.contains('_') && line.contains(BLOCK) && !line.trim().contains(' ');
    text::decode(bytes).lines().any(is_a_row)
}
