//! Names the bulk path's puzzles in JSON as the ordinary path does, without parsing them.

use crate::output::Subject;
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
        for (cell, &value) in line.iter_mut().zip(row) {
            *cell = if value == 0 { self.blank } else { *cell };
        }
        line.extend_from_slice(&self.ending);
        (self.subject.index, self.subject.puzzle) = (index, Some(String::from_utf8(line).ok()?));
        Some(&self.subject)
    }
}
