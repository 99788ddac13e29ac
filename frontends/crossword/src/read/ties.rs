//! Reads which squares are tied to hold the same letter, from a file's text or notes and from `--tie`.

use std::cell::LazyCell;
use std::collections::HashSet;

use quandary_puzzle::Cell;

use super::{Draft, Fault};
use crate::alphabet::graphemes;
use crate::ties::{HEADING, start};
use crate::wording::quoted;

/// The cell of a name such as `r3c4`.
pub(super) fn cell(name: &str) -> Option<Cell> {
    let (row, column) = name.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    Some(Cell::new(index(row)?, index(column)?))
}

/// The groups of a text such as `r1c1=r5c5, r2c2 = r3c3 = r4c4`.
pub(super) fn groups(text: &str) -> Result<Vec<Vec<Cell>>, String> {
    let text = Vec::from_iter(text.split('=').map(str::trim)).join("=");
    let group =
        |names: &str| names.split('=').map(cell).collect::<Option<Vec<_>>>().filter(|cells| cells.len() > 1);
    let groups = text.split([' ', ',', ';']).filter(|names| !names.is_empty());
    groups
        .map(|names| {
            group(names).ok_or_else(|| format!("expected squares such as r1c1=r5c5, found {}", quoted(names)))
        })
        .collect()
}

/// The lists of tied squares on the lines of a text.
pub(super) fn in_text(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.trim_start_matches([' ', '#', '/']));
    lines.filter(|line| start(line)).filter_map(|line| Some(line.split_once(':')?.1.trim()))
}

/// Takes the list that ends a file's notes out of them.
pub(super) fn take_from_notes(notes: &mut String) -> Option<String> {
    let (before, list) = notes.rsplit_once(HEADING)?;
    let list = list.split('<').next().unwrap_or(list).trim().to_owned();
    *notes = before.trim_end().to_owned();
    Some(list)
}

/// Ties the squares of some lists. Each comes with the piece that stands for it in the file.
pub(super) fn add<'a, 'b>(
    draft: &mut Draft<'_>,
    lists: impl Iterator<Item = (&'b str, &'a str)>,
) -> Result<(), Fault<'a>> {
    let open = LazyCell::new(|| {
        let mut open: HashSet<Cell> = draft.slots.iter().flat_map(|slot| slot.cells()).collect();
        let rebuses =
            draft.givens.iter().filter(|(_, letters)| graphemes(letters).count() > 1).map(|given| &given.0);
        rebuses.chain(&draft.left_out).for_each(|cell| _ = open.remove(cell));
        open
    });
    for (list, piece) in lists {
        let groups = groups(list).map_err(|message| Fault::new(piece, message))?;
        if let Some(cell) = groups.iter().flatten().find(|cell| !open.contains(cell)) {
            let message = format!("{cell} cannot be tied, since it is no square for one letter of a word");
            return Err(Fault::new(piece, message));
        }
        draft.ties.groups.extend(groups);
    }
    Ok(())
}
