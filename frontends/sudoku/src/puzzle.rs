//! Sudoku's side of the [`Puzzle`] trait: which module does each job.

use quandary_engine::{Model, Var};
use quandary_puzzle::{
    Board, Cell, Clue, Drawing, Export, Extra, Flag, Form, InputError, LineCodec, Notes, Parts, Puzzle,
    Record, Violation,
};
use serde_json::Value;

use crate::codec::Codec;
use crate::details::PENCIL_MARKS;
use crate::rules::common::Mark;
use crate::{Sudoku, draw, extras, flags, formats, model, verify};

impl Puzzle for Sudoku {
    const KIND: &'static str = "sudoku";
    const FORMS: &'static [Form] = formats::FORMS;
    const FLAGS: &'static [Flag] = flags::FLAGS;
    const EXPORTS: &'static [Export] = formats::EXPORTS;
    const PARTS: Parts<Self> = Parts {
        check_options: flags::check,
        notes: Self::notes,
        with_givens: Self::with_givens,
        symbol: Self::symbol,
        write_line: Self::write_line,
        write_plain: Self::write_plain,
        drawing: Self::drawing,
        ..Parts::DEFAULT
    };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        formats::parse(record)
    }

    fn board(&self) -> Board {
        draw::board(self)
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        model::post(self, model)
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        verify::answer(self, answer)
    }

    fn clues(&self, cells: &[Var]) -> Vec<Clue> {
        let clue = |(index, var): (usize, &Var)| {
            let literals = match self.givens[index] {
                0 => {
                    let kept = self.candidates_of(index)?;
                    let ruled_out = self.values_of(index).filter(|value| !kept.contains(value));
                    ruled_out.map(|value| var.is_not(value.into())).collect()
                }
                given => vec![var.is(given.into())],
            };
            Some(Clue::new(self.clue_label(index), literals).at([self.geometry.cell(index)]))
        };
        // Under a negative rule the lack of a mark says something too, so a mark cannot just be left out.
        let has_a_negative =
            |mark: &&Mark| self.rules.iter().any(|rule| rule.is_suspended_by(mark.kind.name));
        let marks = self.marks.iter().zip(self.mark_labels()).filter(|(mark, _)| !has_a_negative(mark));
        let marks = marks.map(|(mark, label)| Clue::rule(label).at(mark.places(&self.geometry)));
        cells.iter().enumerate().filter_map(clue).chain(marks).collect()
    }

    fn shape(&self) -> Option<String> {
        let machines = Vec::from_iter(self.machines().into_iter().map(|machine| &machine.source));
        Some(format!("{:?}", (&self.geometry, &self.rules, &self.marks, machines, model::has_segments(self))))
    }

    fn export(&self, form: &str, answer: Option<&[i64]>, out: &mut Vec<u8>) -> Result<(), String> {
        out.extend_from_slice(formats::export(self, form, answer)?.as_bytes());
        Ok(())
    }

    fn line_codec(&self) -> Option<Box<dyn LineCodec>> {
        let layout = self.origin.layout?;
        let is_served = !self.geometry.is_blocked()
            && !self.geometry.is_jigsaw()
            && !self.notes().extras.iter().any(Extra::is_unread);
        Some(Box::new(Codec::new(layout, self.side(), &self.symbols).filter(|_| is_served)?))
    }
}

impl Sudoku {
    /// What its file holds beside its rules and clues.
    pub fn notes(&self) -> Notes {
        let mut notes = Notes::default();
        (notes.warnings, notes.extras) = (self.origin.warnings.clone(), extras::of(self));
        notes.extras.extend(formats::unwritten_symbols(self));
        (notes.solution, notes.answer) = (self.stored_solution(), self.stored_answer());
        (notes.has_entries, notes.pencil_marks) =
            (self.is_extended_by(&self.details.entries), self.pencil_marks());
        notes
    }

    /// Each rule beyond rows, columns and regions as a sentence, and then the setter's prose.
    pub fn rules_in_words(&self) -> Vec<String> {
        crate::draw::rules_in_words(self)
    }

    /// The puzzle with these cells given too, or `None` if one is not in its grid.
    pub fn with_givens(&self, givens: &[(Cell, i64)]) -> Option<Self> {
        let mut puzzle = self.clone();
        for &(cell, value) in givens {
            let index = self.geometry.index(cell.row(), cell.column())?;
            puzzle.candidates.retain(|own| own.0 != index);
            match index < self.geometry.grid_size() {
                true => puzzle.givens[index] = u8::try_from(value).ok()?,
                false => puzzle.restrict(index, |own| i64::from(own) == value),
            }
        }
        Some(puzzle)
    }

    /// How a value is written.
    pub fn symbol(&self, value: i64) -> String {
        self.symbols.symbol(value)
    }

    fn write_line(&self, answer: &[i64], out: &mut String) {
        formats::write_line(self, answer, out);
    }

    fn write_plain(&self, answer: &[i64], out: &mut String) {
        formats::write_rows(self, answer, " ", out);
    }

    fn drawing(&self, answer: Option<&[i64]>) -> Option<Drawing> {
        draw::without_numbering(self, answer).map(Drawing::from)
    }

    /// The marks in the centres of cells. Those in corners say where a digit may go, and not all that a cell may be.
    fn pencil_marks(&self) -> Vec<(Cell, Vec<i64>)> {
        let Some(field) = self.details.fields.iter().find(|field| field.key == PENCIL_MARKS) else {
            return Vec::new();
        };
        let value = |mark: &Value| mark.as_i64().or_else(|| mark.as_str()?.parse().ok());
        let marks = |index| {
            let marks = field.value.get(self.cell_key(index))?.as_array()?;
            Some((self.geometry.cell(index), marks.iter().filter_map(value).collect()))
        };
        (0..self.givens.len()).filter_map(marks).collect()
    }

    fn stored_answer(&self) -> Option<Vec<String>> {
        let grid = [&self.details.entries, &self.details.solution]
            .into_iter()
            .find(|grid| self.is_extended_by(grid))?;
        let values = grid.iter().copied().chain(std::iter::repeat(0)).take(self.givens.len());
        Some(values.map(|value| if value == 0 { String::new() } else { self.symbol(value) }).collect())
    }

    fn stored_solution(&self) -> Option<Vec<i64>> {
        let (solution, entries) = (&self.details.solution, &self.details.entries);
        let is_full =
            |grid: &[i64]| grid.len() == self.givens.len() && self.is_extended_by(grid) && !grid.contains(&0);
        if is_full(solution) {
            return Some(solution.clone());
        }
        // Setters store a solution for SudokuPad by filling the grid in.
        let filled: Vec<i64> =
            entries.iter().zip(self.given_values()).map(|(&entry, given)| entry.max(given)).collect();
        (is_full(&filled) && self.verify(&filled).is_ok()).then_some(filled)
    }
}
