//! Pencil marks on one line: 729 characters, and HoDoKu's library lines.

use super::common::interpret::{Reading, interpret};
use crate::Sudoku;
use crate::flags::Stated;
use crate::geometry::Geometry;
use crate::symbols::is_blank;
use crate::text::cells::Cells;
use crate::text::end_of;

/// Nine characters for each of 81 cells.
pub(super) const LONG_LINE: usize = 729;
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
