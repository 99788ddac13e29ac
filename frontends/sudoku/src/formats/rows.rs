//! The `rows` form: a line for each row, perhaps boxed, and empty lines or titles between puzzles.

use quandary_puzzle::{Fit, Form, Options};

use super::common::headings::states_a_rule;
use super::common::interpret::{Reading, interpret};
use super::common::normalize::{normalize, normalized_line, read_normalized};
use super::common::plain_grid::{is_plain_row, length_of_plain_grid};
use super::common::titles::{is_empty_or_comment, is_title};
use super::common::writing::write_cells;
use super::line;
use crate::Sudoku;
use crate::flags::Stated;
use crate::geometry::{Geometry, MAX_SIDE, MIN_SIDE, check_side};
use crate::symbols::{Symbols, is_cell_like};
use crate::text::cells::Cells;
use crate::text::frame::{is_bar, is_border, repeated_mark, segments};
use crate::text::{Fault, end_of, first_record, has_digit, past_filler};

pub(super) const ROWS: Form = Form::split_by("rows", split).recognised_by(fit).skipping(is_filler);

/// More lines than any grid has, with a border after each row.
const MAX_LINES: usize = 3 * MAX_SIDE;

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Row,
    /// Only one mark, which may be a row of blanks or may part rows; and how many cells that would be.
    Uniform(&'static str, usize),
    Border,
    Empty,
    Title,
}

fn classify(bytes: &[u8]) -> Line {
    if matches!(bytes, b"" | b"\n") {
        return Line::Empty;
    } else if is_plain_row(bytes) {
        return Line::Row;
    }
    let text = &normalized_line(bytes);
    let is_a_number = matches!(bytes.trim_ascii(), [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']);
    match repeated_mark(text) {
        Some(_) if text.trim().is_empty() && text.matches('\t').count() < MIN_SIDE - 1 => Line::Empty,
        Some(mark) => Line::Uniform(mark, Cells::of(text).len()),
        None if text.trim().is_empty() => Line::Empty,
        None if is_border(text) => Line::Border,
        None if is_a_number && !text.contains('\t') || is_empty_or_comment(bytes) || is_title(bytes) => {
            Line::Title
        }
        None => Line::Row,
    }
}

fn is_filler(line: &[u8]) -> bool {
    matches!(classify(line), Line::Border | Line::Empty | Line::Title)
}

/// The width of the first grid, and the uniform line that counts as one of its rows, if any does: the grid
/// is short of rows without it, and uses its mark for blanks.
fn measure_first_grid<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Option<(usize, Vec<Line>)> {
    let mut lines =
        lines.map(|line| (classify(line), line)).skip_while(|&(kind, _)| kind != Line::Row).peekable();
    let width = Cells::of(&normalized_line(lines.peek()?.1)).len().min(MAX_SIDE);
    let first: Vec<_> =
        lines.filter(|&(kind, _)| kind != Line::Border && kind != Line::Empty).take(width).collect();
    if first.len() == width && first.iter().all(|&(kind, _)| kind == Line::Row) {
        return Some((width, Vec::new()));
    }
    let rows: Vec<String> =
        first.iter().filter(|(kind, _)| *kind == Line::Row).map(|(_, line)| normalized_line(line)).collect();
    let is_used = |mark: &&str| rows.iter().any(|row| Cells::of(row).texts.contains(mark));
    Some((
        width,
        ["", "-", "_", "*"].into_iter().filter(is_used).map(|mark| Line::Uniform(mark, width)).collect(),
    ))
}

/// The length of the first puzzle, with any uniform lines that end the file.
fn split(text: &[u8], at_end: bool) -> Option<usize> {
    if let Some(length) = length_of_plain_grid(text) {
        return Some(length);
    }
    let length = split_rows(text, at_end)?;
    let rest = text[length..].split_inclusive(|&byte| byte == b'\n').map(classify);
    let is_last = rest.clone().take(MAX_LINES).all(|kind| kind != Line::Row);
    let is_uniform = |kind| matches!(kind, Line::Uniform(..));
    if is_last && (1..MIN_SIDE).contains(&rest.take(MAX_LINES).filter(|&kind| is_uniform(kind)).count()) {
        return None;
    }
    Some(length)
}

/// A puzzle is a paragraph, unless that holds several grids, or several paragraphs make up exactly one.
fn split_rows(text: &[u8], at_end: bool) -> Option<usize> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let (width, uniform_rows) = measure_first_grid(lines.clone())?;
    let (mut row_ends, mut first_paragraph) = (Vec::new(), None);
    let (mut offset, mut has_uniform_row) = (0, false);
    for line in lines.map(Some).chain(at_end.then_some(None)) {
        offset += line.map_or(0, <[u8]>::len);
        match line.map(classify) {
            Some(kind) if kind == Line::Row || uniform_rows.contains(&kind) => {
                row_ends.push(offset);
                // Among uniform rows there is no telling where one grid ends and the next starts.
                has_uniform_row |= kind != Line::Row;
                if first_paragraph.is_some() && row_ends.len() > width {
                    return first_paragraph;
                } else if width >= MIN_SIDE && row_ends.len() == 2 * width && !has_uniform_row {
                    return Some(row_ends[width - 1]);
                }
            }
            Some(Line::Uniform(..) | Line::Border) => {}
            Some(_) if row_ends.is_empty() => {}
            _ if row_ends.len() >= width => return row_ends.last().copied(),
            Some(Line::Empty) => first_paragraph = first_paragraph.or(row_ends.last().copied()),
            _ => return first_paragraph.or(row_ends.last().copied()),
        }
    }
    None
}

type Row<'a> = (&'a str, Cells<'a>);

/// The rows of a record: each one's text and cells.
fn rows_of(text: &str) -> Vec<Row<'_>> {
    let lines = text.split('\n').map(|line| (classify(line.as_bytes()), line));
    let lines: Vec<_> =
        lines.filter(|(kind, _)| matches!(kind, Line::Row | Line::Uniform(..))).take(MAX_LINES).collect();
    let rows = |keep: &dyn Fn(Line) -> bool| -> Vec<Row<'_>> {
        lines.iter().filter(|&&(kind, _)| keep(kind)).map(|&(_, line)| (line, Cells::of(line))).collect()
    };
    let solid = rows(&|kind| kind == Line::Row);
    let (width, _) = usual_width(&solid);
    let is_row = |kind| match kind {
        Line::Uniform(mark, cells) => {
            cells == width && solid.iter().any(|(_, row)| row.texts.contains(&mark))
        }
        _ => true,
    };
    let uniform =
        lines.iter().filter(|(kind, _)| matches!(kind, Line::Uniform(_, cells) if *cells == width)).count();
    let mut rows = match solid.len() {
        // So many uniform lines are a grid of their own.
        count if count == 0 || uniform >= width + 2 => rows(&|_| true),
        count if count >= width => solid,
        _ => rows(&is_row),
    };
    // A spreadsheet may have empty columns on either side.
    let side = rows.len();
    let is_spare = |rows: &[Row<'_>], at: fn(usize) -> usize| {
        rows.iter().all(|(_, cells)| cells.len() > side && cells.texts[at(cells.len())].is_empty())
    };
    let (first, last) = (|_| 0, |length| length - 1);
    if side >= MIN_SIDE && (is_spare(&rows, first) != is_spare(&rows, last)) {
        let at = if is_spare(&rows, last) { last } else { first };
        while is_spare(&rows, at) {
            for (_, cells) in &mut rows {
                cells.texts.remove(at(cells.len()));
            }
        }
    }
    rows
}

/// The number of cells that most rows have, and how many have it.
fn usual_width(rows: &[Row<'_>]) -> (usize, usize) {
    let votes = |width| rows.iter().filter(|(_, cells)| cells.len() == width).count();
    let widths = rows.iter().map(|(_, cells)| (cells.len(), votes(cells.len())));
    widths.max_by_key(|&(width, votes)| (votes, width == rows.len())).unwrap_or_default()
}

/// The boxes that the bars draw, if they draw any.
fn drawn_boxes<'a>(rows: &[Row<'a>]) -> Result<Option<Geometry>, Fault<'a>> {
    let bars_of = |(line, cells): &Row<'a>| -> Vec<usize> {
        let before =
            |segment: &str| cells.texts.iter().filter(|cell| cell.as_ptr() < segment.as_ptr()).count();
        segments(line).map(before).collect()
    };
    let (side, bars) = (rows.len(), bars_of(&rows[0]));
    if !rows[0].0.contains(is_bar) || rows.iter().any(|(_, cells)| cells.texts.contains(&"#")) {
        return Ok(None);
    }
    if let Some((line, _)) = rows.iter().find(|row| bars_of(row) != bars) {
        let message =
            "expected bars between the same cells as in the first row; a jigsaw needs a `regions:` map";
        return Err((line, message.to_owned()));
    }
    let (height, width) = (bars.len(), side / bars.len().max(1));
    let is_regular =
        height > 1 && width > 1 && bars.into_iter().eq((0..side).step_by(width)) && height * width == side;
    Ok(is_regular.then_some(Geometry::Boxes { height, width }))
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    read_normalized(text, stated, read_rows)
}

fn read_rows<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    if let Some(rule) = text.lines().find(|line| states_a_rule(line.as_bytes())) {
        return Err((rule, "expected a row of cells, found a rule; --from variant reads rules".to_owned()));
    }
    let rows = rows_of(text);
    if let Some(stray) = rows.iter().find_map(|(_, cells)| cells.stray()).filter(|_| stated.symbols.is_none())
    {
        return Err(stray);
    }
    let (side, _) = usual_width(&rows);
    let Some(&(first_line, _)) = rows.first() else {
        return Err((text, "expected a row of cells".to_owned()));
    };
    if let Some((line, cells)) = rows.iter().find(|(_, cells)| cells.len() != side) {
        return Err(cells.miscount(line, side, "in this row, as in the others"));
    }
    check_side(side).map_err(|message| (first_line, message))?;
    if rows.len() != side {
        let place = rows.get(side).map_or(end_of(text), |(line, _)| line);
        return Err((place, format!("expected {side} rows, as each has {side} cells, found {}", rows.len())));
    }
    let stated = Stated { geometry: stated.geometry.clone().or(drawn_boxes(&rows)?), ..stated.clone() };
    let packed = rows.iter().all(|(_, cells)| cells.packed);
    let texts = rows.into_iter().flat_map(|(_, cells)| cells.texts).collect();
    interpret(first_line, &Cells { texts, packed }, &stated)
}

/// Whether the first paragraph is one grid of separated cells, though each row would pass for a small puzzle.
/// Real puzzles repeat a value within their line, and a row does not.
pub(super) fn is_a_sparse_grid(head: &str, stated: &Stated) -> bool {
    let text = first_record(head, is_filler, split);
    let after = &past_filler(head, is_filler)[text.len()..];
    let repeats = |row: &[u8]| (0..row.len()).any(|at| row[at] != 0 && row[..at].contains(&row[at]));
    after.lines().next().is_none_or(|line| is_filler(line.as_bytes()))
        && rows_of(text).iter().all(|(row, cells)| !cells.packed && is_small(row, stated))
        && read(text, stated).is_ok_and(|puzzle| !puzzle.givens.chunks(puzzle.side()).any(repeats))
}

/// Whether a row is also a whole puzzle.
fn is_small(row: &str, stated: &Stated) -> bool {
    line::read(row, stated).is_ok_and(|puzzle| puzzle.candidates.is_empty())
}

fn fit(head: &str, options: &Options) -> Fit {
    let head = &*normalize(head);
    let (text, stated) = (first_record(head, is_filler, split), Stated::by(options));
    let read = read(text, &stated);
    // Sixteen 4×4 puzzles are also the rows of a 16×16 grid, but one that uses only four of its symbols.
    if has_digit(text) && text.lines().all(|row| is_small(row, &stated)) {
        return if is_a_sparse_grid(head, &stated) { Fit::Likely } else { Fit::No };
    }
    if let Ok(puzzle) = read {
        let has_letters = puzzle.givens.iter().any(|&given| given != 0);
        return match (has_digit(text), puzzle.side()) {
            (true, 9..) => Fit::Certain,
            (true, _) => Fit::Likely,
            _ if has_letters && text.len() + 100 > head.len() || text.contains(is_bar) => Fit::Likely,
            _ => Fit::Possible,
        };
    }
    let rows = rows_of(text);
    let (width, votes) = usual_width(&rows);
    let cell_like = text.bytes().filter(|&byte| is_cell_like(byte)).count();
    let is_grid_like = width >= MIN_SIDE && cell_like * 2 > width * rows.len();
    let is_nearly_square = width > 4 && width.abs_diff(rows.len()) <= 1 && votes + 2 >= rows.len();
    let has_blocks = rows.iter().any(|(line, _)| line.contains(['#', '+']));
    match (is_grid_like, has_digit(text) && is_nearly_square && !has_blocks) {
        (true, true) => Fit::Likely,
        (true, false) => Fit::Possible,
        (false, _) => Fit::No,
    }
}

/// Appends a line for each row, with `between` between cells.
pub(crate) fn write(puzzle: &Sudoku, grid: &[i64], between: &str, out: &mut String) {
    // A row of empty fields alone would be taken for a gap between grids.
    let has_blank_row = || grid.chunks(puzzle.side()).any(|row| row.iter().all(|&value| value == 0));
    let blank = match between {
        _ if puzzle.geometry.is_blocked() && puzzle.symbols == Symbols::Numbers => "0",
        "," if !has_blank_row() && !puzzle.geometry.is_free() => "",
        _ => ".",
    };
    let gap = if between == "," { "" } else { " " };
    write_cells(
        puzzle,
        grid,
        [blank, if puzzle.geometry.is_blocked() { "-1" } else { gap }, between, "\n"],
        out,
    );
    out.push('\n');
}
