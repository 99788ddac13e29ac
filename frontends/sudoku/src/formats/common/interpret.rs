//! What a grid's cells mean: its boxes, its alphabet, its blocks and its pencil marks.

use crate::Sudoku;
use crate::flags::{Stated, geometry_for};
use crate::geometry::{BLOCKED_SIDE, Geometry};
use crate::symbols::{Symbols, is_blank};
use crate::text::Fault;
use crate::text::cells::{Cells, digits_of};
use crate::text::json::Json;

/// A puzzle, or the mistake in its text.
pub(crate) type Reading<'a> = Result<Sudoku, Fault<'a>>;

pub(crate) type Reader = for<'a> fn(&'a str, &Stated) -> Reading<'a>;

/// In a grid of candidates, a cell that has none left.
const NO_CANDIDATE: &str = "_";

/// Makes a puzzle of a square number of cells. `whole` is blamed for what is wrong with no one cell.
pub(crate) fn interpret<'a>(whole: &'a str, cells: &Cells<'a>, stated: &Stated) -> Reading<'a> {
    let side = cells.len().isqrt();
    let (geometry, texts) = match blocked(cells)? {
        Some(geometry) => {
            let open = geometry
                .places()
                .zip(&cells.texts)
                .filter_map(|(index, &text)| index.map(|_| text))
                .collect();
            (geometry, open)
        }
        None => (geometry_for(side, stated).map_err(|message| (whole, message))?, cells.texts.clone()),
    };
    let values = geometry.values();
    if let Some(count) = stated.symbols.as_ref().and_then(Symbols::count).filter(|&count| count != values) {
        return Err((
            whole,
            format!("expected a grid of {count} values to suit the symbols, found one of {values}"),
        ));
    }
    let mut puzzle = Sudoku::empty(geometry);
    if stated.symbols.is_none() && are_pencil_marks(&texts, values) {
        return with_pencil_marks(puzzle, &texts);
    }
    puzzle.symbols = stated.symbols.clone().unwrap_or_else(|| Symbols::of(&texts, values, cells.packed));
    for (given, cell) in puzzle.givens.iter_mut().zip(texts) {
        *given = puzzle.symbols.value(cell, values).ok_or_else(|| {
            let expected = puzzle.symbols.describe(values);
            let is_lettered = stated.symbols.is_none() && !puzzle.symbols.symbol(1).starts_with(['0', '1']);
            let hint = if is_lettered { "; --symbols names other symbols" } else { "" };
            (cell, format!("expected {expected} or a blank (`.` or `0`) in a {side}×{side} grid, found `{cell}`{hint}"))
        })?;
    }
    Ok(puzzle)
}

/// The blocked grid, if `#` or `-1` form its pattern. Otherwise `-1` is a blank, unless zeros are.
fn blocked<'a>(cells: &Cells<'a>) -> Result<Option<Geometry>, Fault<'a>> {
    if cells.len() != BLOCKED_SIDE * BLOCKED_SIDE {
        return Ok(None);
    }
    let is_block = |text: &str| matches!(text, "#" | "-1");
    let blocks: Vec<bool> = cells.texts.iter().map(|text| is_block(text)).collect();
    let geometry = Geometry::of_blocks(&blocks);
    let is_meant_as_blocked = cells.texts.contains(&"#")
        || cells.texts.contains(&"0") && !cells.texts.iter().any(|&text| matches!(text, "10" | "11" | "12"));
    if geometry.is_some() || !is_meant_as_blocked || !blocks.contains(&true) {
        return Ok(geometry);
    }
    // The likeliest culprit is a cell that is unlike most of its box.
    let box_of = |place: usize| (place / 36, place % 12 / 3);
    let is_odd_one_out = |&place: &usize| {
        (0..blocks.len())
            .filter(|&other| box_of(other) == box_of(place) && blocks[other] == blocks[place])
            .count()
            < 5
    };
    let place = (0..blocks.len()).find(is_odd_one_out).or(blocks.iter().position(|&block| block));
    let message =
        "expected the blocked cells to be four whole 3×3 boxes, one in each band and one in each stack";
    Err((cells.texts[place.unwrap_or_default()], message.to_owned()))
}

/// Like [`interpret`], for cells that may hold JSON's escapes, as many programs write all but ASCII.
pub(crate) fn interpret_escaped<'a>(whole: &'a str, cells: &Cells<'a>, stated: &Stated) -> Reading<'a> {
    if !whole.contains('\\') {
        return interpret(whole, cells, stated);
    }
    let plain: Vec<String> = cells.texts.iter().map(|text| Json(&format!("\"{text}\"")).string()).collect();
    let texts = plain.iter().map(String::as_str).collect();
    interpret(whole, &Cells { texts, packed: cells.packed }, stated).map_err(|(place, message)| {
        let cell = plain.iter().position(|text| std::ptr::eq(text.as_str(), place));
        (cell.map_or(whole, |cell| cells.texts[cell]), message)
    })
}

/// Whether a grid's cells are candidates. One cell of two digits is more likely a slip.
fn are_pencil_marks(cells: &[&str], side: usize) -> bool {
    let lists = cells.iter().filter(|cell| cell.len() > 1 && digits_of(cell, side).is_some()).count();
    let is_entry = |cell: &&str| cell.starts_with('u') && digits_of(cell, side).is_some();
    side <= 9
        && (cells.iter().any(is_entry) || lists > cells.iter().filter(|cell| is_blank(cell)).count().max(1))
}

/// Once a player has placed a digit, the marks are the player's too, and constrain nothing.
fn with_pencil_marks<'a>(mut puzzle: Sudoku, cells: &[&'a str]) -> Reading<'a> {
    let (greatest, is_in_play) = (puzzle.geometry.values(), cells.iter().any(|cell| cell.starts_with('u')));
    for (index, &cell) in cells.iter().enumerate() {
        match digits_of(cell, greatest).as_deref() {
            Some(&[given]) if cell.len() == 1 => puzzle.givens[index] = given,
            Some(&[entry]) => puzzle.enter(index, entry.into()),
            Some(digits) if is_in_play => puzzle.pencil_in(index, digits),
            None if is_in_play && cell == NO_CANDIDATE => {}
            Some(digits) => puzzle.restrict(index, |value| digits.contains(&value)),
            None if cell == NO_CANDIDATE => puzzle.restrict(index, |_| false),
            None if is_blank(cell) => {}
            None => {
                return Err((
                    cell,
                    format!("expected candidates from 1 to {greatest}, each once, found `{cell}`"),
                ));
            }
        }
    }
    Ok(puzzle)
}
