//! One grid, solved or not, in each output form.

use super::{Format, Picture, gantt, graph, pretty};
use crate::puzzle::parts::HasParts;
use crate::sketch::svg;
use crate::text::printable;
use crate::{Cell, Drawing, Error, Puzzle, Sketch};

/// Whether the puzzle type's own writer is the one for this format.
pub(super) fn is_exported(format: Format, is_solved: bool) -> bool {
    match format {
        Format::Pretty | Format::Svg | Format::Judge | Format::Table => false,
        Format::Line | Format::Plain | Format::Json => !is_solved,
        Format::Csv | Format::Own(_) => true,
    }
}

/// Appends a puzzle, or its answer.
pub(crate) fn write<P: Puzzle>(
    puzzle: &P,
    answer: Option<&[i64]>,
    (format, colour): (Format, bool),
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    let (form, start) = (format.name(), out.len());
    if is_exported(format, answer.is_some()) && P::EXPORTS.iter().any(|export| export.name() == form) {
        return puzzle.export(form, answer, out).map_err(|lost| {
            out.truncate(start);
            Error::Loss { form, lost }
        });
    }
    let mut text = String::new();
    match (format, answer) {
        (Format::Pretty, Some(values)) => {
            text = draw(puzzle, answer, &[], (format, colour));
            text += &(P::PARTS.assess)(puzzle, values).unwrap_or_default().text;
        }
        (Format::Pretty | Format::Svg, _) => text = draw(puzzle, answer, &[], (format, colour)),
        (Format::Line | Format::Json | Format::Table, Some(answer)) => {
            (P::PARTS.write_line)(puzzle, answer, &mut text)
        }
        (Format::Table, None) => {}
        (Format::Plain, Some(answer)) => (P::PARTS.write_plain)(puzzle, answer, &mut text),
        (Format::Judge, Some(answer)) if P::PARTS.is_numeric => {
            text += "1\n";
            puzzle.board().write_rows(answer, |value| value.to_string(), ["-1", " ", "\n"], &mut text);
        }
        (Format::Csv, Some(answer)) => {
            write_csv(puzzle, answer, out).map_err(|error| Error::Write(error.into()))?
        }
        _ => return Err(Error::Usage(format!("a {} cannot be written as `{form}`", P::KIND))),
    }
    out.extend_from_slice(text.as_bytes());
    Ok(())
}

/// Draws a puzzle or its answer, in the puzzle's own way if it has one.
pub(super) fn draw<P: Puzzle>(
    puzzle: &P,
    answer: Option<&[i64]>,
    flagged: &[Cell],
    style @ (format, colour): (Format, bool),
) -> String {
    match (P::PARTS.drawing)(puzzle, answer) {
        None => draw_board(Picture::new(puzzle, answer), flagged, style),
        Some(Drawing::Board(board)) => {
            draw_board(Picture::own(puzzle, *board, answer.is_some()), flagged, style)
        }
        Some(_) if format == Format::Svg => Sketch::of(puzzle, answer).to_svg(),
        Some(drawing) => for_terminal(drawing, &|value| puzzle.symbol(value), colour),
    }
}

pub(crate) fn for_terminal(drawing: Drawing, symbol: &dyn Fn(i64) -> String, colour: bool) -> String {
    match drawing {
        Drawing::Board(board) => pretty::draw(&Picture::bare(*board, Box::new(symbol), true), colour),
        Drawing::Gantt(chart) => gantt::for_terminal(&chart, colour),
        Drawing::Graph(own) => graph::for_terminal(&own, colour),
        Drawing::Lines(lines) => lines.iter().map(|line| printable(line) + "\n").collect(),
    }
}

pub(super) fn draw_board(
    mut picture: Picture<'_>,
    flagged: &[Cell],
    (format, colour): (Format, bool),
) -> String {
    picture.board.marks.flagged.extend(flagged);
    if format == Format::Svg {
        svg::document(&Sketch::of_picture(&picture))
    } else {
        pretty::draw(&picture, colour)
    }
}

fn write_csv(puzzle: &impl Puzzle, answer: &[i64], out: &mut Vec<u8>) -> csv::Result<()> {
    let (board, mut writer) = (puzzle.board(), csv::Writer::from_writer(out));
    let mut symbols = answer.iter().map(|&value| inert(puzzle.symbol(value)));
    let field = |cell| if board.is_blocked(cell) { Some("#".to_owned()) } else { symbols.next() };
    let fields: Vec<String> = board.cells().filter_map(field).collect();
    fields.chunks(board.columns().max(1)).try_for_each(|row| writer.write_record(row))?;
    Ok(writer.flush()?)
}

/// A field that a spreadsheet takes as it is, and never as a formula.
pub(super) fn inert(mut text: String) -> String {
    if text.starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err() {
        text.insert(0, '\'');
    }
    text
}
