//! The `column` form: one cell on each line, and empty lines or titles between puzzles.

use quandary_puzzle::{Fit, Form, Options};

use super::common::interpret::{Reading, interpret};
use super::common::normalize::{normalize, read_normalized};
use super::common::titles::{is_empty_or_comment, is_title};
use crate::flags::Stated;
use crate::geometry::SHORTEST_GRID;
use crate::symbols::is_blank;
use crate::text::cells::{Cells, TOO_MANY};
use crate::text::{end_of, past_filler};

pub(super) const COLUMN: Form = Form::split_by("column", split).recognised_by(fit).skipping(is_filler);

fn is_filler(line: &[u8]) -> bool {
    is_empty_or_comment(line) || is_title(line)
}

/// A puzzle ends at a title, or at an empty line after a square number of cells. Rows may be paragraphs.
fn split(text: &[u8], _: bool) -> Option<usize> {
    let (mut cells, mut length, mut first_paragraph) = (0_usize, 0, None);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        if is_filler(line) {
            let first = *first_paragraph.get_or_insert(cells);
            let is_a_grid = first >= 36 || first == 1 && cells == 81 || first > 1 && cells >= first * first;
            if is_a_grid || !line.trim_ascii().is_empty() {
                return Some(length);
            }
        } else {
            cells += 1;
        }
        length += line.len();
    }
    None
}

fn cells_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(|line| line.trim().trim_end_matches([',', ';']).trim_matches('"'))
        .filter(|cell| !cell.is_empty())
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    read_normalized(text, stated, read_column)
}

fn read_column<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    let cells = Cells { texts: cells_of(text).take(TOO_MANY).collect(), packed: false };
    let side = (cells.len() + cells.len().isqrt()).isqrt();
    if cells.len() != side * side {
        let place = cells.texts.get(side * side).copied().unwrap_or(end_of(text.trim_end()));
        return Err((
            place,
            format!("expected {} lines for a {side}×{side} Sudoku, found {}", side * side, cells.len()),
        ));
    }
    interpret(text, &cells, stated)
}

fn fit(head: &str, _: &Options) -> Fit {
    let head = &*normalize(head);
    let is_cell =
        |cell: &str| is_blank(cell) || cell.len() <= 3 && cell.bytes().all(|byte| byte.is_ascii_digit());
    let cells: Vec<&str> = cells_of(past_filler(head, is_filler)).take(81).collect();
    let good = cells.iter().filter(|cell| is_cell(cell)).count();
    if good + 1 >= SHORTEST_GRID && good * 10 >= cells.len() * 9 { Fit::Likely } else { Fit::No }
}
