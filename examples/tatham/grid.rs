//! A grid with a number in some of its cells, read from a game ID or from rows as people type them.

use std::ops::RangeInclusive;

use quandary::puzzle::{Board, Cell, Fit, Form, InputError, Record};

use crate::tatham::{cell, exactly, number};

/// A file has IDs, one on each line, or else grids with an empty line between them.
pub const FORMS: &[Form] = &[
    Form::lines("id")
        .recognised_by(|head, _| if head.lines().any(is_id) { Fit::Likely } else { Fit::No })
        .headed_by(is_title),
    Form::split_by("grid", |lines, _| {
        let lines = lines.split_inclusive(|&byte| byte == b'\n');
        lines.clone().position(is_gap).map(|rows| lines.take(rows).map(<[u8]>::len).sum())
    })
    .skipping(|line| is_gap(line) || is_title(line)),
];

const MOST_ROWS: usize = 100;
/// In a typed grid, `A` to `G` are 10 to 16.
const TYPED_RADIX: u32 = 17;
const BLANKS: [&str; 7] = ["", ".", "-", "_", "?", "*", "·"];

fn is_id(line: &str) -> bool {
    let line = line.trim_start();
    let size = line.split([':', '#']).next().filter(|size| size.len() < line.len() && !size.contains(' '));
    size.is_some_and(|size| size.starts_with(|c: char| c.is_ascii_digit()) && size.contains('x'))
}

/// A line of tabs is a spreadsheet's row of blanks.
fn is_gap(line: &[u8]) -> bool {
    line.trim_ascii().is_empty() && !line.contains(&b'\t')
}

/// A comment, or a line that starts with a word which cannot be cells.
fn is_title(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line.trim_ascii_start());
    let mut word = line.trim_start_matches('"').chars().take_while(|c| c.is_alphabetic());
    line.starts_with('#') || word.clone().count() >= 3 && word.any(|c| !c.is_digit(TYPED_RADIX))
}

pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// In reading order.
    pub numbers: Vec<Option<i64>>,
}

/// A grid, each cell's text, and the letters after an ID's size.
type Written<'a> = (Grid, Vec<&'a str>, &'a str);

/// The number of columns, the cells, and the parameters.
type Parts<'a> = (usize, Vec<&'a str>, &'a str);

fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive(|_| true)
}

fn id<'a>(record: &Record<'a>, has_blanks: bool) -> Result<Parts<'a>, InputError> {
    let text = record.text().trim();
    let wrong = || record.error(text, "expected a game ID, `COLUMNSxROWS:DESCRIPTION`");
    let (size, description) = text.split_once(':').ok_or_else(wrong)?;
    let (columns, rest) = size.split_once('x').ok_or_else(wrong)?;
    let (rows, parameters) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let side = |text| number(record, text, 2, MOST_ROWS).map(|side| side as usize);
    let (columns, rows) = (side(columns)?, side(rows)?);
    let cells = characters(description).flat_map(|cell| match cell.as_bytes()[0] {
        letter @ b'a'..=b'z' if has_blanks => std::iter::repeat_n(&cell[..0], usize::from(letter - b'a') + 1),
        _ => std::iter::repeat_n(cell, 1),
    });
    Ok((columns, exactly(record, description, rows * columns, "cells of a square grid", cells)?, parameters))
}

/// Cells are split by commas, semicolons, tabs or spaces, or else each is one character.
fn rows<'a>(record: &Record<'a>) -> Result<Parts<'a>, InputError> {
    let cells = |line: &'a str| -> Vec<&'a str> {
        let cells: Box<dyn Iterator<Item = &str>> = match line.trim() {
            _ if line.contains([',', ';']) => Box::new(line.split([',', ';'])),
            row if line.contains('\t') && !row.contains(' ') => Box::new(line.split('\t')),
            row if row.contains(char::is_whitespace) => Box::new(row.split_whitespace()),
            row => Box::new(characters(row)),
        };
        cells.take(MOST_ROWS + 1).map(|cell| cell.trim().trim_matches('"')).collect()
    };
    let lines = record.text().lines().filter(|line| !line.trim_start().starts_with('#'));
    let mut rows = Vec::from_iter(lines.take(MOST_ROWS + 2).map(|line| (line, cells(line))));
    // A first line such as `7`, `7 5` or `7x5` may give the size.
    if let [(first, own), (_, second), ..] = &rows[..] {
        let size =
            Vec::from_iter(first.split([' ', '\t', ',', ';', 'x', '×']).filter(|side| !side.is_empty()));
        let (height, width) = ((rows.len() - 1).to_string(), second.len().to_string());
        let is_size =
            size == [&height, &width] || size == [&width, &height] || height == width && size == [&width];
        if is_size && (own.len() != second.len() || first.contains(['x', '×'])) {
            rows.remove(0);
        }
    }
    let columns = rows.first().map_or(0, |(_, cells)| cells.len());
    if let Some((line, cells)) = rows.iter().find(|(_, cells)| cells.len() != columns) {
        let advice = format!("expected {columns} cells, as in the first row, found {}", cells.len());
        return Err(record.error(line, advice));
    }
    if ![rows.len(), columns].iter().all(|side| (2..=MOST_ROWS).contains(side)) {
        let advice = format!("expected 2 to {MOST_ROWS} rows and columns, with no empty line between rows");
        return Err(record.error(&record.text()[..0], advice));
    }
    Ok((columns, rows.into_iter().flat_map(|(_, cells)| cells).collect(), ""))
}

impl Grid {
    /// Reads numbers in `range`. If the puzzle `has_blanks`, a small letter in an ID is a run of them. Any other
    /// letter is a digit from 10 on.
    pub fn read<'a>(
        record: &Record<'a>,
        range: RangeInclusive<i64>,
        has_blanks: bool,
    ) -> Result<Written<'a>, InputError> {
        let is_id = record.form() == "id";
        let (columns, cells, parameters) = if is_id { id(record, has_blanks)? } else { rows(record)? };
        let radix = if is_id { 36 } else { TYPED_RADIX };
        let number = |&cell: &&str| {
            if has_blanks && (BLANKS.contains(&cell) || cell == "0" && !range.contains(&0)) {
                return Ok(None);
            }
            let number = i64::from_str_radix(cell, if cell.len() == 1 { radix } else { 10 }).ok();
            // In an ID, capitals follow `z` where the small letters are digits.
            let is_capital = is_id && !has_blanks && cell.starts_with(char::is_uppercase);
            let number = number.map(|number| if is_capital { number + 26 } else { number });
            number.filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
                let (least, most, blank) =
                    (range.start(), range.end(), if has_blanks { " or `.`" } else { "" });
                record.error(cell, format!("expected a number from {least} to {most}{blank}, found `{cell}`"))
            })
        };
        let numbers = cells.iter().map(number).collect::<Result<Vec<_>, _>>()?;
        // Spaces cannot stand for blanks, since they also part cells.
        let lines = record.text().lines().filter(|line| line.split_whitespace().count() == columns);
        let layouts = lines.map(|line| (line, line.trim_end().replace(|c| c != ' ', "0")));
        let layouts = Vec::from_iter(layouts.filter(|_| has_blanks && !numbers.contains(&None)));
        if let Some((line, _)) = layouts.iter().find(|(_, layout)| *layout != layouts[0].1) {
            return Err(record.error(line, "the columns do not line up: write `.` for each empty cell"));
        }
        Ok((Self { rows: cells.len() / columns, columns, numbers }, cells, parameters))
    }

    pub fn cell(&self, position: usize) -> Cell {
        cell(position, self.columns)
    }

    /// The cells that have a number, by their positions.
    pub fn clues(&self) -> impl Iterator<Item = (usize, i64)> {
        self.numbers.iter().enumerate().filter_map(|(position, &number)| Some((position, number?)))
    }

    /// The position so many rows down and columns to the right, if it is on the grid.
    pub fn step(&self, position: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row = (position / self.columns).checked_add_signed(down).filter(|&row| row < self.rows)?;
        let column = (position % self.columns).checked_add_signed(right).filter(|&it| it < self.columns)?;
        Some(row * self.columns + column)
    }

    /// Each two cells that share a side.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let later =
            move |at| [(0, 1), (1, 0)].into_iter().filter_map(move |way| Some([at, self.step(at, way)?]));
        (0..self.numbers.len()).flat_map(later)
    }

    /// A board on which `mark` has put each number.
    pub fn board(&self, mark: impl Fn(&mut Board, Cell, String)) -> Board {
        let mut board = Board::new(self.rows, self.columns);
        self.clues().for_each(|(at, number)| mark(&mut board, self.cell(at), number.to_string()));
        board
    }
}

/// For verifiers: the first of some nodes that the links do not join to the first of all.
pub fn cut_off(nodes: &[usize], links: &[[usize; 2]]) -> Option<usize> {
    let mut around = std::collections::BTreeMap::<usize, Vec<usize>>::new();
    nodes.iter().for_each(|&node| _ = around.insert(node, Vec::new()));
    for (from, to) in links.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        around.entry(from).and_modify(|others| others.push(to));
    }
    let mut reached = vec![*nodes.first()?];
    while let Some(node) = reached.pop() {
        reached.extend(around.remove(&node).unwrap_or_default());
    }
    around.into_keys().next()
}
