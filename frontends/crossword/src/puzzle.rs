//! A crossword's side of the [`Puzzle`] trait: which module does each job.

use quandary_engine::{Model, Var};
use quandary_puzzle::{Board, Export, Flag, Form, InputError, Notes, Parts, Puzzle, Record, Violation};

use crate::details::Details;
use crate::read::{self, flags};
use crate::{Crossword, draw, extras, model, obstacle, verify, write};

impl Puzzle for Crossword {
    const KIND: &'static str = "crossword";
    const FORMS: &'static [Form] = read::FORMS;
    const FLAGS: &'static [Flag] = flags::FLAGS;
    const EXPORTS: &'static [Export] = write::EXPORTS;
    const PARTS: Parts<Self> = Parts {
        check_options: flags::check,
        is_numeric: false,
        notes: Self::notes,
        obstacle: Self::obstacle,
        symbol: Self::symbol,
        write_line: Self::write_line,
        write_plain: Self::write_plain,
        advise: crate::advice::of,
        assess: crate::report::assess,
        slots: Some(Self::word_slots),
        ..Parts::DEFAULT
    };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        read::crossword(record)
    }

    fn board(&self) -> Board {
        draw::board(self)
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        model::post(self, model).0
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        verify::answer(self, answer)
    }

    fn export(&self, form: &str, answer: Option<&[i64]>, out: &mut Vec<u8>) -> Result<(), String> {
        write::export(self, form, answer, out)
    }
}

impl Crossword {
    /// What its file holds beside its grid and its words.
    pub fn notes(&self) -> Notes {
        let mut notes = Notes::default();
        (notes.warnings, notes.extras) = (self.warnings.clone(), extras::of(self));
        (notes.answer, notes.has_entries) = (self.stored_answer(), self.is_played());
        notes
    }

    /// Why it has no solution, if that is plain without a search.
    pub fn obstacle(&self) -> Option<String> {
        obstacle::find(self)
    }

    /// The letter that a value of an answer stands for.
    pub fn symbol(&self, value: i64) -> String {
        self.alphabet.show(value).to_owned()
    }

    fn write_line(&self, answer: &[i64], out: &mut String) {
        self.write_rows(answer, '#', '/', out);
    }

    fn write_plain(&self, answer: &[i64], out: &mut String) {
        // A slot list's answer is bare rows, even where its words touch.
        if let Some(lattice) = (self.block != ' ').then(|| write::barred(self, answer)).flatten() {
            return *out += &lattice;
        }
        self.write_rows(answer, self.block, '\n', out);
        out.push('\n');
    }

    fn word_slots(&self, model: &mut Model) -> (Vec<Var>, Vec<quandary_puzzle::WordSlot<'_>>) {
        let (cells, mut choices) = model::post(self, model);
        choices.sort_by_key(|(slot, _)| (slot.number(), slot.direction()));
        let slot = |(slot, row): (crate::Slot, Var)| {
            let word = move |row| {
                let (word, score) = self.supply.row(slot.letters(), row).unwrap_or_default();
                (self.alphabet.spell(&word), score)
            };
            quandary_puzzle::WordSlot { name: slot.to_string(), row, word: Box::new(word) }
        };
        (cells, choices.into_iter().map(slot).collect())
    }

    fn is_played(&self) -> bool {
        let is_entry = |(cell, place): (_, Option<usize>)| {
            place.is_some_and(|place| {
                self.details.saved.contains_key(&cell) && self.grid.givens[place].is_none()
            })
        };
        self.grid.cells().any(is_entry)
    }

    fn stored_answer(&self) -> Option<Vec<String>> {
        let Details { saved, solution, .. } = &self.details;
        let open = || self.grid.open_cells();
        let letters = if self.is_played() { saved } else { solution };
        (!letters.is_empty())
            .then(|| open().map(|(cell, _)| letters.get(&cell).cloned().unwrap_or_default()).collect())
    }
}
