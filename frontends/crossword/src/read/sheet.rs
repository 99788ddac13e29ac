//! From the content of an ipuz or `.puz` file to a draft.

use std::collections::{BTreeMap, HashSet};

use quandary_puzzle::{Cell, Options};

use super::{Draft, Fault, NO_SLOTS, words_of};
use crate::details::Details;
use crate::exchange::{Sheet, WORDS_HEADING};

pub(super) fn draft<'a>(sheet: &'a Sheet, options: &'a Options) -> Result<Draft<'a>, Fault<'a>> {
    if sheet.slots.is_empty() {
        return Err(Fault::new("", NO_SLOTS));
    }
    let (notes, list) = sheet.details.notes.rsplit_once(WORDS_HEADING).unwrap_or((&sheet.details.notes, ""));
    let mut details = Details { notes: notes.trim_end().to_owned(), ..sheet.details.clone() };
    details.shown = sheet.shown.keys().copied().collect();
    let mut givens: BTreeMap<Cell, &String> = sheet.solution.iter().map(|(cell, l)| (*cell, l)).collect();
    let in_slots: HashSet<Cell> = sheet.slots.iter().flat_map(|slot| slot.cells()).collect();
    details.unused = sheet
        .cells()
        .filter(|(cell, is_open)| *is_open && !in_slots.contains(cell))
        .map(|(cell, _)| cell)
        .collect();
    details.withholds_solution = sheet.withholds_solution;
    if in_slots.iter().all(|cell| givens.contains_key(cell)) {
        details.solution.clone_from(&sheet.solution);
        givens.retain(|cell, _| !in_slots.contains(cell));
    }
    givens.extend(sheet.shown.iter().map(|(cell, letter)| (*cell, letter)));
    Ok(Draft {
        rows: sheet.rows,
        columns: sheet.columns,
        list: words_of(list, &sheet.slots, options)?,
        slots: sheet.slots.clone(),
        givens: givens.into_iter().map(|(cell, letter)| (cell, letter.as_str().into())).collect(),
        left_out: Vec::new(),
        block: '#',
        details,
    })
}
