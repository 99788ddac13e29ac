//! From the content of an ipuz or `.puz` file to a draft.

use std::collections::{BTreeMap, HashSet};

use quandary_puzzle::{Cell, Options};

use super::{Draft, Fault, NO_SLOTS, words_of};
use crate::alphabet::graphemes;
use crate::details::Details;
use crate::exchange::{Sheet, WORDS_HEADING};
use crate::slot::count_letters;
use crate::ties::Ties;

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
        // A rebus is part of the grid, since it sets the lengths of two words.
        givens.retain(|cell, letters| !in_slots.contains(cell) || graphemes(letters).count() > 1);
    }
    givens.extend(sheet.shown.iter().map(|(cell, letter)| (*cell, letter)));
    if !sheet.codes.is_empty() {
        let starters: BTreeMap<u32, &String> =
            givens.iter().filter_map(|(cell, &own)| Some((*sheet.codes.get(cell)?, own))).collect();
        let all = sheet.codes.iter().filter_map(|(&cell, code)| Some((cell, *starters.get(code)?)));
        givens = all.chain(givens).collect();
    }
    let givens = Vec::from_iter(givens.into_iter().map(|(cell, letter)| (cell, letter.as_str().into())));
    let (rows, columns, mut slots) = (sheet.outline.rows, sheet.outline.columns, sheet.slots.clone());
    count_letters(&mut slots, &givens);
    let (list, ties) =
        (words_of(list, &slots, options)?, Ties { codes: sheet.codes.clone(), ..Ties::default() });
    Ok(Draft { rows, columns, list, slots, givens, ties, details, ..Draft::default() })
}
