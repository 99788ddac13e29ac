//! Reads the rows of a grid whose layout is known beforehand. A row may leave out the places that are no cells.

use crate::Sudoku;
use crate::flags::Stated;
use crate::symbols::{Symbols, is_blank};
use crate::text::Fault;
use crate::text::cells::Cells;
use crate::text::frame::is_border;

/// A row's cells: its fields or words if there are as many as one of the `counts`, and else its characters.
pub(crate) fn cells_in<'a>(row: &'a str, counts: &[usize]) -> Cells<'a> {
    Some(Cells::of(row)).filter(|cells| counts.contains(&cells.len())).unwrap_or_else(|| Cells::packed(row))
}

/// Gives an empty puzzle its givens. There is a row for each of the grid's, or one for them all.
pub(crate) fn fill<'a>(
    puzzle: &mut Sudoku,
    rows: &[&'a str],
    whole: &'a str,
    stated: &Stated,
) -> Result<(), Fault<'a>> {
    let (geometry, rows) =
        (&puzzle.geometry, Vec::from_iter(rows.iter().copied().filter(|row| !is_border(row))));
    let (places, height) = (Vec::from_iter(geometry.places()), geometry.height());
    if rows.len() != height && rows.len() != 1 {
        return Err((
            rows.get(height).copied().unwrap_or(whole),
            format!("expected {height} rows, found {}", rows.len()),
        ));
    }
    let (mut texts, mut is_packed) = (Vec::new(), false);
    for (row, places) in rows.iter().zip(places.chunks(places.len() / rows.len())) {
        let open = places.iter().flatten().count();
        let cells = cells_in(row, &[open, places.len()]);
        is_packed |= cells.packed;
        if cells.len() == open {
            texts.extend(cells.texts);
            continue;
        }
        if cells.len() != places.len() {
            return Err(cells.miscount(row, open, "in this row"));
        }
        for (&text, index) in cells.texts.iter().zip(places) {
            if index.is_none() && !is_blank(text) && text != "#" {
                return Err((text, format!("expected nothing between the grids, found `{text}`")));
            }
            texts.extend(index.map(|_| text));
        }
    }
    let values = geometry.values();
    let found = || {
        if geometry.digit_offset() == 0 && values > 9 {
            Symbols::of(&texts, values, is_packed)
        } else {
            Symbols::of_digits(geometry)
        }
    };
    puzzle.symbols =
        stated.symbols.clone().filter(|symbols| symbols.count() == Some(values)).unwrap_or_else(found);
    for (given, text) in puzzle.givens.iter_mut().zip(texts) {
        let expected =
            || (text, format!("expected {} or a blank, found `{text}`", puzzle.symbols.describe(values)));
        *given = puzzle.symbols.value(text, values).ok_or_else(expected)?;
    }
    Ok(())
}
