//! The maps that give each cell the name of its region or its cage.

use indexmap::IndexMap;

use super::sections::lines;
use crate::Sudoku;
use crate::geometry::check_side;
use crate::rules::cage;
use crate::rules::common::{Draft, Mark};
use crate::rules::own::notation::words;
use crate::text::Fault;
use crate::text::cells::{Cells, TOO_MANY};

/// A square of names, each a character or a word.
pub(super) fn map(body: &str) -> Result<Vec<&str>, Fault<'_>> {
    let rows: Vec<&str> = lines(body).take(TOO_MANY).collect();
    check_side(rows.len()).map_err(|message| (body.trim(), format!("{message} rows")))?;
    let mut names = Vec::new();
    for &row in &rows {
        let spaced = Cells { texts: words(row).take(TOO_MANY).collect(), packed: false };
        let cells = if spaced.len() > rows.len() / 2 { spaced } else { Cells::packed(row) };
        if cells.len() != rows.len() {
            return Err(cells.miscount(row, rows.len(), "in this row, one for each row of the map"));
        }
        names.extend(cells.texts);
    }
    Ok(names)
}

/// Adds the cages of a map, each of which has an entry such as `a=12` or `a=?` among the sums.
pub(super) fn add_cages<'a>(puzzle: &mut Sudoku, names: &[&'a str], sums: &'a str) -> Result<(), Fault<'a>> {
    if let Some(&first) = names.first().filter(|_| names.len() != puzzle.geometry.grid_size()) {
        let (side, found) = (puzzle.side(), names.len().isqrt());
        return Err((first, format!("expected a map of {side} rows, as the grid has, found {found}")));
    }
    let mut cages: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for (index, &name) in names.iter().enumerate().filter(|&(_, &name)| name != ".") {
        cages.entry(name).or_default().push(index);
    }
    for entry in words(sums) {
        let malformed =
            || (entry, format!("expected a cage's name and sum, such as `a=12` or `a=?`, found `{entry}`"));
        let (name, sum) = entry.split_once('=').ok_or_else(malformed)?;
        let sum = if sum == "?" { None } else { Some(sum.parse().map_err(|_| malformed())?) };
        let unknown = || (name, format!("expected a cage of the map that has no sum yet, found `{name}`"));
        let cage = Mark::new(
            &cage::KIND,
            Draft::new(sum, cages.shift_remove(name).ok_or_else(unknown)?),
            &puzzle.geometry,
        );
        puzzle.marks.push(cage.map_err(|message| (entry, message))?);
    }
    match cages.first() {
        Some((name, _)) => {
            Err((name, format!("expected `{name}=12` after `sums:`, or `{name}=?` if the cage has no sum")))
        }
        None => Ok(()),
    }
}
