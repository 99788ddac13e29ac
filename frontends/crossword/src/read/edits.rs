//! What a constructor changes by flags before a grid is filled or written: a region emptied, words pinned, clues added.

use std::collections::{BTreeMap, BTreeSet};

use quandary_puzzle::{Cell, Options};

use super::flags::{CLUES, PIN, REFILL, has_dictionary};
use super::marks::{OPEN, squares};
use super::reading::letters_in;
use super::{Draft, Fault, clued, ties};
use crate::Slot;
use crate::alphabet::{capital, letters_of};
use crate::slot::{count_letters, number_slots};
use crate::wording::{counted, quoted, some_of};

pub(super) fn apply<'a>(draft: &mut Draft<'a>, options: &'a Options) -> Result<(), Fault<'a>> {
    number_slots(&mut draft.slots);
    if options.is_set(REFILL.name()) || options.is_set(PIN.name()) {
        change_letters(draft, options).map_err(|message| Fault::new("", message))?;
    } else if has_dictionary(options) && !draft.details.solution.is_empty() && !draft.ties.is_codeword() {
        draft
            .list
            .warnings
            .push("the file's own fill plays no part, and an entry that changes loses its clue; --refill REGION keeps the rest".to_owned());
    }
    options.file(CLUES.name()).map_or(Ok(()), |file| add_clues(draft, file.text()))
}

/// The given letters, and those of a stored solution.
fn letters(draft: &Draft<'_>) -> BTreeMap<Cell, String> {
    let givens = draft.givens.iter().map(|(cell, letters)| (*cell, letters.to_string()));
    draft.details.solution.clone().into_iter().chain(givens).collect()
}

fn change_letters(draft: &mut Draft<'_>, options: &Options) -> Result<(), String> {
    let (before, mut emptied) = (letters(draft), BTreeSet::new());
    for name in options.values(REFILL.name()).flat_map(|names| names.split(',')) {
        let expected = "a corner such as top-left, a range such as r1c1-r5c4, or a slot of this grid";
        emptied.extend(
            region(draft, name)
                .ok_or_else(|| format!("--refill: expected {expected}, found {}", quoted(name)))?,
        );
    }
    let mut pins = Vec::new();
    for pin in options.values(PIN.name()).flat_map(|pins| pins.split(',')) {
        let (name, word) = pin.split_once(['=', ':']).map_or((pin, None), |(name, word)| (name, Some(word)));
        let slot = Slot::named(name, &draft.slots)
            .ok_or_else(|| format!("--pin: the grid has no slot {}", quoted(name)))?;
        match word {
            Some(word) => pins.push((slot, word)),
            None => slot.cells().for_each(|cell| _ = emptied.remove(&cell)),
        }
    }
    let mut letters = before.clone();
    letters.retain(|cell, _| !emptied.contains(cell));
    for (slot, word) in pins {
        let own = squares(word).map(|square| letters_in(square).map(|letters| (square, letters)));
        let mut own =
            own.collect::<Result<Vec<_>, _>>().map_err(|fault| format!("--pin: {}", fault.message))?;
        own.retain(|(square, letters)| letters.is_some() || square.starts_with(OPEN[0]));
        if own.len() != slot.length() {
            let (room, needed) = (counted(slot.length(), "square"), own.len());
            return Err(format!("--pin: {slot} has {room}, but {} needs {needed}", quoted(word)));
        }
        for (cell, letter) in slot.cells().zip(own).filter_map(|(cell, own)| Some((cell, own.1?))) {
            if let Some(old) = letters.insert(cell, letter.to_string()).filter(|old| *old != letter) {
                let (old, word) = (capital(&old), quoted(word));
                return Err(format!(
                    "--pin: {word} does not fit {slot}, which has {old} in {cell}; --refill empties squares"
                ));
            }
        }
    }
    let is_changed = |cell| before.get(&cell).is_some_and(|old| letters.get(&cell) != Some(old));
    let at_risk = draft
        .slots
        .iter()
        .filter(|&&slot| !draft.details.clue(slot).is_empty() && slot.cells().any(is_changed));
    let names = some_of(Vec::from_iter(at_risk.map(Slot::to_string)).iter().map(String::as_str));
    draft
        .list
        .warnings
        .extend(names.map(|names| format!("these lose their clues if their words change: {names}")));
    draft.details.solution.clear();
    draft.details.ipuz.forget_checksum();
    draft.details.earlier_letters = before;
    draft.left_out.retain(|cell| !letters.contains_key(cell));
    draft.givens = letters.into_iter().map(|(cell, letters)| (cell, letters.into())).collect();
    count_letters(&mut draft.slots, &draft.givens);
    Ok(())
}

/// The cells of a corner, a range or a slot.
fn region(draft: &Draft<'_>, name: &str) -> Option<Vec<Cell>> {
    if let Some(slot) = Slot::named(name, &draft.slots) {
        return Some(slot.cells().collect());
    }
    let name = name.trim().to_ascii_lowercase();
    let corners = [["top-left", "nw"], ["top-right", "ne"], ["bottom-left", "sw"], ["bottom-right", "se"]];
    // A corner is a third of the grid each way, and a little more.
    let third = |side: usize, is_far: bool| {
        let length = (side / 3 + 1).min(side);
        if is_far { side - length..side } else { 0..length }
    };
    let (rows, columns) = match corners.iter().position(|names| names.contains(&name.as_str())) {
        Some(at) => (third(draft.rows, at >= 2), third(draft.columns, at % 2 == 1)),
        None => {
            let (first, last) = name.split_once(['-', ':']).unwrap_or((&name, &name));
            let (a, b) = (ties::cell(first)?, ties::cell(last)?);
            let span = |a: usize, b: usize, side| (a.max(b) < side).then(|| a.min(b)..a.max(b) + 1);
            (span(a.row(), b.row(), draft.rows)?, span(a.column(), b.column(), draft.columns)?)
        }
    };
    Some(rows.flat_map(|row| columns.clone().map(move |column| Cell::new(row, column))).collect())
}

/// Gives the entries their clues. A full grid's letters are then its solution, which a solver is not shown.
fn add_clues<'a>(draft: &mut Draft<'_>, text: &'a str) -> Result<(), Fault<'a>> {
    let (letters, mut unused) = (letters(draft), Vec::new());
    let word = |slot: Slot| slot.cells().map(|cell| letters.get(&cell).cloned()).collect::<Option<String>>();
    let mut by_word: BTreeMap<String, Vec<Slot>> = BTreeMap::new();
    draft
        .slots
        .iter()
        .for_each(|&slot| by_word.entry(word(slot).unwrap_or_default()).or_default().push(slot));
    let entries = match clued::by_number(text) {
        Some(clues) => Vec::from_iter(clues.into_iter().map(|(name, clue)| (name, clue.into()))),
        None => clued::lines(text)?.entries.into_iter().map(|(name, clue)| (name.to_owned(), clue)).collect(),
    };
    let mut given = BTreeSet::new();
    for (name, clue) in &entries {
        let slots = Slot::named(name, &draft.slots)
            .map_or_else(|| by_word.get(&letters_of(name).concat()).cloned(), |slot| Some(vec![slot]));
        unused.extend(slots.is_none().then_some(name.as_str()));
        for slot in slots.into_iter().flatten().filter(|_| !clue.is_empty()) {
            if !given.insert((slot.start(), slot.direction())) {
                return Err(Fault::new(
                    "",
                    format!("--clues: {slot} has two clues; the second is {}", quoted(clue)),
                ));
            }
            draft.details.clues.insert((slot.start(), slot.direction()), draft.details.in_own_markup(clue));
        }
    }
    draft.details.ipuz.clues.clear();
    draft.details.earlier_letters.clear();
    let unclued = Vec::from_iter(
        draft.slots.iter().filter(|&&slot| draft.details.clue(slot).is_empty()).map(Slot::to_string),
    );
    let warnings = &mut draft.list.warnings;
    warnings.extend(
        some_of(unused.into_iter()).map(|names| format!("these have clues, but are no entries: {names}")),
    );
    warnings.extend(
        some_of(unclued.iter().map(String::as_str)).map(|names| format!("these have no clue yet: {names}")),
    );
    if !by_word.contains_key("") && draft.list.words.is_empty() {
        draft.details.solution = letters;
        draft.givens.retain(|(cell, own)| draft.details.shown.contains(cell) || letters_of(own).len() > 1);
    }
    Ok(())
}
