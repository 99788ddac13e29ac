//! A crossword as variables and constraints.
//!
//! Each open cell is a variable over the letters, so an intersection is just a variable that two slots
//! share. Each slot is a table of the words of its length, and the rows that the slots choose are counted (a
//! fill-in) or must differ (a fill from a dictionary).

use std::collections::{BTreeMap, BTreeSet};

use quandary_engine::{Domain, Model, Table, Var, all_different, all_unlike, cardinality, sum, table_row};

use crate::dictionary::{Allowed, Dictionary, Inflections};
use crate::words::{Listed, Supply, Words};
use crate::{Crossword, Slot, wording};

/// Posts the rules. Returns the cells' variables, and each slot with the variable that says which row it has.
pub(crate) fn post(crossword: &Crossword, model: &mut Model) -> (Vec<Var>, Vec<(Slot, Var)>) {
    let (grid, cells) = (&crossword.grid, letter_variables(crossword, model));
    let mut slots: BTreeMap<usize, Vec<Slot>> = BTreeMap::new();
    for slot in grid.active_slots() {
        slots.entry(slot.letters()).or_default().push(slot);
    }
    if grid.ties.is_codeword() {
        let firsts = grid.ties.first_of_each_code().into_values();
        model
            .post(all_different(firsts.filter_map(|cell| Some(cells[grid.place(cell)?]))))
            .label(wording::OWN_LETTERS);
    }
    let mut rules = Rules { crossword, cells: &cells, model, choices: Vec::new() };
    match &crossword.supply {
        _ if crossword.has_key() => {}
        Supply::Exact(words) => rules.use_up(words, slots),
        supply => supply.dictionary().map_or((), |dictionary| rules.fill_from(dictionary, slots)),
    }
    let choices = rules.choices;
    (cells, choices)
}

struct Rules<'a> {
    crossword: &'a Crossword,
    cells: &'a [Var],
    model: &'a mut Model,
    choices: Vec<(Slot, Var)>,
}

impl Rules<'_> {
    fn use_up(&mut self, words: &Words, mut slots: BTreeMap<usize, Vec<Slot>>) {
        for &length in words.by_length.keys() {
            slots.entry(length).or_default();
        }
        let no_words = Listed::new();
        for (length, slots) in slots {
            let listed = words.by_length.get(&length).unwrap_or(&no_words);
            let spares = || words.spares.iter().filter(|word| word.len() == length);
            let (table, rows) =
                (Table::new(length, listed.keys().chain(spares())), listed.len() + spares().count());
            let choices: Vec<Var> = slots.iter().map(|&slot| self.spell(slot, None, &table, rows)).collect();
            // A repeated word is one row with a count, so that swapping its copies is not another solution.
            let uses = (0..).zip(listed.values().map(|&times| times..=times));
            self.model
                .post(cardinality(&choices, uses))
                .label(format!("words of {}", wording::letters(length)));
        }
    }

    fn fill_from(&mut self, dictionary: &Dictionary, slots: BTreeMap<usize, Vec<Slot>>) {
        let (mut scores, mut families, mut shelves) = (Vec::new(), Vec::new(), Vec::new());
        let Crossword { grid, alphabet, .. } = self.crossword;
        for (length, slots) in slots {
            let shelf = &dictionary.shelves[&length];
            let table = shelf.table(dictionary.optimises);
            // When optimising, a word's score is one more column of its row.
            let possible_scores: Option<Domain> = dictionary.optimises.then(|| {
                let scores: BTreeSet<i32> = shelf.scores().iter().copied().chain([0]).collect();
                scores.into_iter().map(i64::from).collect()
            });
            let mut choices = Vec::new();
            for slot in slots {
                let score = possible_scores.as_ref().map(|scores| self.model.var(scores));
                let choice = self.spell(slot, score, table, shelf.len());
                if grid.is_whole(slot) {
                    choices.push(choice);
                    scores.extend(score);
                }
            }
            if dictionary.allowed < Allowed::Repeats {
                self.model.post(all_different(&choices)).label(wording::no_repeats(length));
            }
            families.push(choices);
            shelves.push(shelf.clone());
        }
        if dictionary.allowed == Allowed::Unlike {
            let given = grid.slots.iter().filter_map(|&slot| grid.given_word(slot));
            let inflections = Inflections::new(alphabet, shelves, given);
            self.model.post(all_unlike(families, inflections)).label(wording::NO_INFLECTIONS);
        }
        if dictionary.optimises {
            self.model.maximise(sum(&scores));
        }
    }

    /// Makes a slot spell one of a table's rows, and returns the variable that says which.
    fn spell(&mut self, slot: Slot, score: Option<Var>, table: &Table, rows: usize) -> Var {
        let Crossword { grid, alphabet, .. } = self.crossword;
        // With no words it is the empty table that must fail: an empty domain is a modelling error.
        let (choice, mut row) = (self.model.var(0..rows.max(1) as i64), Vec::new());
        for place in slot.cells().map(|cell| grid.place(cell)) {
            match place.map(|place| grid.rebuses.get(&place).ok_or(place)) {
                Some(Ok(letters)) => {
                    row.extend(letters.iter().map(|&letter| self.model.var(letter..=letter)))
                }
                Some(Err(place)) => row.push(self.cells[place]),
                // A cell that is left out may hold any letter, and need not agree with the slot that crosses there.
                None => row.push(self.model.var(0..alphabet.len().max(1) as i64)),
            }
        }
        row.extend(score);
        self.model.post(table_row(&row, table, choice)).label(grid.name(slot));
        self.choices.push((slot, choice));
        choice
    }
}

/// Tied cells share a variable.
fn letter_variables(crossword: &Crossword, model: &mut Model) -> Vec<Var> {
    let (grid, key) = (&crossword.grid, crossword.key());
    let (in_slots, leaders, mut cells) = (grid.places_in_slots(), grid.ties.leaders(), Vec::new());
    for (cell, place) in grid.open_cells() {
        // A rebus, or a letter that no word passes through, is part of the drawing: no clue that could be dropped.
        let drawn = grid.givens[place].filter(|_| !in_slots[place] || grid.rebuses.contains_key(&place));
        let known = key.as_ref().map(|key| key[place]).or(drawn);
        let letters = known.map_or(0..crossword.alphabet.len().max(1) as i64, |letter| letter..letter + 1);
        let leader = leaders.get(&cell).and_then(|&leader| grid.place(leader));
        cells.push(leader.map_or_else(|| model.var(letters), |leader| cells[leader]));
    }
    cells
}
