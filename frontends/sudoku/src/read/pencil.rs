//! Pencil marks: grids of candidates, lines of 729 characters, and HoDoKu's library lines.

use super::cells::Cells;
use super::meaning::interpret;
use super::{Reading, end_of};
use crate::Sudoku;
use crate::flags::Stated;
use crate::geometry::Geometry;
use crate::symbols::is_blank;

/// Nine characters for each of 81 cells.
pub(super) const LONG_LINE: usize = 729;
/// In a grid of candidates, a cell that has none left.
const NO_CANDIDATE: &str = "_";

/// A cell's digits. A `u` before one says that the player placed it.
fn digits_of(cell: &str, greatest: usize) -> Option<Vec<u8>> {
    let digits = cell.strip_prefix('u').unwrap_or(cell).bytes().map(|byte| byte.wrapping_sub(b'0'));
    let digits: Vec<u8> = digits.take(10).collect();
    let is_good = |(position, digit): (usize, &u8)| {
        (1..=greatest.min(9)).contains(&usize::from(*digit)) && !digits[..position].contains(digit)
    };
    (!digits.is_empty() && digits.iter().enumerate().all(is_good)).then_some(digits)
}

/// Whether these words are a row of candidates.
pub(super) fn is_row(words: &[&str]) -> bool {
    (4..=9).contains(&words.len())
        && words.iter().any(|word| word.len() > 1)
        && words
            .iter()
            .all(|word| word.len() == 1 && is_blank(word) || digits_of(word, words.len()).is_some())
}

/// Whether a grid's cells are candidates. One cell of two digits is more likely a slip.
pub(super) fn are_marks(cells: &[&str], side: usize) -> bool {
    let lists = cells.iter().filter(|cell| cell.len() > 1 && digits_of(cell, side).is_some()).count();
    let is_entry = |cell: &&str| cell.starts_with('u') && digits_of(cell, side).is_some();
    side <= 9
        && (cells.iter().any(is_entry) || lists > cells.iter().filter(|cell| is_blank(cell)).count().max(1))
}

/// Once a player has placed a digit, the marks are the player's too, and constrain nothing.
pub(super) fn fill<'a>(mut puzzle: Sudoku, cells: &[&'a str]) -> Reading<'a> {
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

/// Reads 729 cells, of which each is its own digit or a blank.
pub(super) fn read_long_line<'a>(cells: &Cells<'a>, stated: &Stated) -> Reading<'a> {
    let mut puzzle =
        Sudoku::empty(stated.geometry.clone().unwrap_or(Geometry::Boxes { height: 3, width: 3 }));
    for (index, marks) in cells.texts.chunks(9).enumerate() {
        let mut digits = Vec::new();
        for (digit, &mark) in (1..=9).zip(marks).filter(|(_, mark)| !is_blank(mark)) {
            if mark.as_bytes() != [b'0' + digit] {
                let message = format!(
                    "expected `{digit}` or `.` in a line of 729 pencil marks, found `{mark}`; \
                     --box 3x9 reads a 27×27 grid"
                );
                return Err((mark, message));
            }
            digits.push(digit);
        }
        match digits[..] {
            [given] => puzzle.givens[index] = given,
            _ => puzzle.restrict(index, |value| digits.contains(&value)),
        }
    }
    Ok(puzzle)
}

/// Whether a line starts with a technique's code, as in `:0111-1:`.
pub(super) fn is_hodoku(line: &[u8]) -> bool {
    let [b':', code @ ..] = line else { return false };
    let digits = code.iter().take_while(|byte| byte.is_ascii_digit()).count();
    matches!((digits, code.get(digits)), (4 | 5, Some(b':' | b'-')))
}

/// Reads 81 packed cells, in which a `+` comes before each value that a player placed.
pub(super) fn read_position<'a>(grid: &'a str, stated: &Stated) -> Reading<'a> {
    let (mut cells, mut entries, mut is_placed) = (Cells::packed(grid), Vec::new(), false);
    for cell in std::mem::take(&mut cells.texts) {
        match (std::mem::replace(&mut is_placed, cell == "+"), cell.parse::<i64>()) {
            _ if is_placed => {}
            (true, Ok(entry)) => {
                entries.push((cells.len(), entry));
                cells.texts.push(".");
            }
            _ => cells.texts.push(cell),
        }
    }
    if cells.len() != 81 {
        return Err(cells.stray().unwrap_or_else(|| cells.miscount(grid, 81, "in a HoDoKu line")));
    }
    let mut puzzle = interpret(grid, &cells, stated)?;
    entries.into_iter().for_each(|(index, entry)| puzzle.enter(index, entry));
    Ok(puzzle)
}

/// Reads `:technique:digits:grid:deleted candidates:…`. The later fields are the step that is to be found.
pub(super) fn read_hodoku<'a>(line: &'a str, stated: &Stated) -> Reading<'a> {
    let mut fields = line.split(':').skip(3);
    let grid = fields.next().unwrap_or(end_of(line));
    let mut puzzle = read_position(grid, stated)?;
    for deleted in fields.next().unwrap_or_default().split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = deleted.as_bytes() else {
            return Err((
                deleted,
                format!("expected a deleted candidate's digit, row and column, found `{deleted}`"),
            ));
        };
        puzzle.restrict(usize::from((row - b'1') * 9 + column - b'1'), |value| value != digit - b'0');
    }
    if grid.contains('+') {
        std::mem::take(&mut puzzle.candidates)
            .iter()
            .for_each(|(index, marks)| puzzle.pencil_in(*index, marks));
    }
    Ok(puzzle)
}
