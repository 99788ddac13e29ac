//! Reads a crossword from one line: its rows joined by `/`, with `#` for a block, then a space and its words.

use quandary_puzzle::{Fit, Options};

use super::marks::{Block, is_drawable, rebus, squares};
use super::reading::{Drawing, Reading};
use super::{Draft, Fault, MAX_SIDE, NO_SLOTS, may_be_bare, words_of};

/// A line that starts with `#` may be a crossword, so only `//` and `# ` start comments.
pub(super) fn is_filler(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [] | [b'#'] | [b'#', b' ', ..] | [b'/', b'/', ..])
}

fn split(line: &str) -> (Vec<&str>, &str) {
    let (grid, words) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (grid.split_terminator('/').take(MAX_SIDE + 1).collect(), words)
}

pub(super) fn fit(head: &str, options: &Options) -> Fit {
    let is_one = |line: &str| {
        let (rows, words) = split(line);
        let width = |row: &&str| squares(row).count();
        // Rows of nothing but letters must make a rectangle, which `n/a` and `and/or` do not.
        let is_full_grid = rows
            .first()
            .map(width)
            .is_some_and(|first| first > 1 && rows.iter().all(|row| width(row) == first));
        let has_open_cells = rows.iter().any(|row| row.contains(['.', '-', '?']))
            && rows.iter().map(width).min() == rows.iter().map(width).max();
        let has_marks = rows.iter().any(|row| row.contains(['_', '#']))
            || may_be_bare(options) && (is_full_grid || has_open_cells);
        let is_row = |row: &&str| squares(row).all(|cell| is_drawable(cell, None) || rebus(cell).is_some());
        let has_slash = line.split_whitespace().next().is_some_and(|grid| grid.contains('/'));
        has_slash && rows.iter().all(is_row) && (has_marks || is_full_grid && words.contains(','))
    };
    // A title may look like one such line, but then the grid that follows does not.
    let lines: Vec<bool> =
        head.lines().filter(|line| !is_filler(line.as_bytes())).take(5).map(is_one).collect();
    if lines.iter().filter(|&&is_one| is_one).count() * 2 > lines.len() { Fit::Likely } else { Fit::No }
}

pub(super) fn read<'a>(text: &'a str, options: &'a Options) -> Result<Draft<'a>, Fault<'a>> {
    let (lines, list) = split(text);
    let drawing = Drawing::new(&lines, Some(Block::Mark('#')))?;
    let Reading { rows, columns, slots, givens, left_out, .. } = drawing.read_packed()?;
    if slots.is_empty() {
        return Err(Fault::new(text, NO_SLOTS));
    }
    let list = words_of(list, &slots, options)?;
    Ok(Draft { rows, columns, slots, givens, left_out, list, ..Draft::default() })
}
