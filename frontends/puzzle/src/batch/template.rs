//! Writes the bulk path's puzzles and grids as the ordinary path does, from a pattern that is taken from one of them.

use crate::output::{Printer, Subject};
use crate::{LineCodec, Puzzle};

/// For puzzles whose `line` form is a byte for each cell, and then the same for all.
pub(super) struct LineTemplate {
    blank: u8,
    ending: Vec<u8>,
    subject: Subject,
    /// The latest row, with a value in each blank, since a codec writes only full ones.
    filled: Vec<u8>,
}

impl LineTemplate {
    /// Takes the pattern from a puzzle and its row. `None` if that is not how the puzzle is written.
    pub(super) fn new(puzzle: &impl Puzzle, row: &[u8], codec: &dyn LineCodec) -> Option<Self> {
        let subject = Subject::of(puzzle, 1);
        let line = subject.puzzle.clone()?;
        let (cells, ending) = line.as_bytes().split_at_checked(row.len())?;
        let blank = cells[row.iter().position(|&value| value == 0)?];
        let mut template = Self { blank, ending: ending.to_vec(), subject, filled: Vec::new() };
        (template.subject(1, row, codec)?.puzzle == Some(line)).then_some(template)
    }

    /// The subject for the row of givens that is number `index` of its file, if it fits the pattern.
    pub(super) fn subject(&mut self, index: u64, row: &[u8], codec: &dyn LineCodec) -> Option<&Subject> {
        let mut line = self.subject.puzzle.take().unwrap_or_default().into_bytes();
        line.clear();
        self.filled.clear();
        self.filled.extend(row.iter().map(|&value| value.max(1)));
        codec.encode(&self.filled, &mut line);
        if line.len() != row.len() {
            return None;
        }
        let blank = self.blank;
        for (cell, &value) in line.iter_mut().zip(row) {
            // With no branch, which the processor could not predict.
            *cell ^= (*cell ^ blank) & 0_u8.wrapping_sub(u8::from(value == 0));
        }
        line.extend_from_slice(&self.ending);
        self.subject.givens = Some(row.iter().map(|&value| u32::from(value != 0)).sum::<u32>() as usize);
        (self.subject.index, self.subject.puzzle) = (index, Some(String::from_utf8(line).ok()?));
        Some(&self.subject)
    }
}

/// For a form that has the bytes of an answer's line in their order, with only spaces and punctuation among them.
pub(super) struct Stencil {
    text: Vec<u8>,
    places: Vec<usize>,
}

impl Stencil {
    /// `None` if the printer's form is no such one.
    pub(super) fn new(
        puzzle: &impl Puzzle,
        row: &[u8],
        codec: &dyn LineCodec,
        printer: &Printer,
    ) -> Option<Self> {
        let (filled, mut line) = (Vec::from_iter(row.iter().map(|&value| value.max(1))), Vec::new());
        codec.encode(&filled, &mut line);
        let text = printer.grid(puzzle, Some(&Vec::from_iter(filled.into_iter().map(i64::from)))).ok()?;
        let places = Vec::from_iter((0..text.len()).filter(|&at| text[at].is_ascii_alphanumeric()));
        let is_alike = line.len() == row.len() && places.iter().map(|&at| text[at]).eq(line);
        is_alike.then_some(Self { text, places })
    }

    /// Turns a line into the form.
    pub(super) fn spread(&mut self, line: &mut Vec<u8>) {
        self.places.iter().zip(&*line).for_each(|(&at, &byte)| self.text[at] = byte);
        line.clone_from(&self.text);
    }
}
