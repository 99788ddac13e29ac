//! A grid as a player has it: entries and pencil marks, read from a file of answers or from a saved game.

use indexmap::{IndexMap, IndexSet};
use unicode_segmentation::UnicodeSegmentation;

use super::answer_file::{AnswerFile, as_grid, is_blank};
use crate::{Error, PuzzleRef, Source};

/// No cell that a player fills has more values than this.
const MOST_VALUES: usize = 4096;

/// What a player has written in a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Written {
    /// Nothing, so that the cell may have any value.
    #[default]
    Blank,
    /// A value.
    Entry(i64),
    /// Pencil marks: all the values that the player still thinks possible.
    Marks(Vec<i64>),
    /// Something that no cell of the puzzle can hold.
    Other(String),
}

impl Written {
    /// What a saved game holds for each open cell, if the puzzle's own file is one.
    ///
    /// # Errors
    /// If the puzzle's model does not fit its board.
    pub fn saved_in<'p>(puzzle: impl Into<PuzzleRef<'p>>) -> Result<Option<Vec<Self>>, Error> {
        let puzzle = puzzle.into();
        let notes = puzzle.notes();
        // Setters store a solution by filling the grid in.
        let is_stored = notes.solution.is_some_and(|solution| {
            let symbols = solution.iter().map(|&value| puzzle.symbol(value));
            let (board, entries) = (puzzle.board(), notes.answer.iter().flatten());
            let mut cells = board.open_cells().zip(symbols.zip(entries));
            cells.all(|(cell, (symbol, entry))| board.given(cell).is_some() || symbol == *entry)
        });
        let is_played = notes.has_entries && !is_stored || !notes.pencil_marks.is_empty();
        is_played.then(|| Ok(Alphabet::of(puzzle)?.held_by(puzzle))).transpose()
    }
}

/// A file with a player's grid for each puzzle of another: rows or a line of symbols, blanks and pencil marks, or any
/// form of the puzzle itself.
#[derive(Debug)]
pub struct PlayerFile(AnswerFile);

impl PlayerFile {
    /// Takes the file, which is read when its puzzles are known.
    pub fn new(file: Source) -> Self {
        Self(AnswerFile::new(file))
    }

    /// What is written in each open cell of the puzzle that is number `index` of its file, from 1.
    ///
    /// # Errors
    /// If the file has no such grid, or it does not fit the puzzle.
    pub fn grid<'p>(&self, puzzle: impl Into<PuzzleRef<'p>>, index: u64) -> Result<Vec<Written>, Error> {
        let puzzle = puzzle.into();
        let (board, alphabet) = (puzzle.board(), Alphabet::of(puzzle)?);
        let read = self.0.read_part(index.max(1), &|text, bytes| {
            let grid = as_grid(text, &board)
                .map(|fields| Vec::from_iter(fields.iter().map(|own| alphabet.read(own))));
            if grid.as_ref().is_ok_and(|grid| !grid.iter().any(|own| matches!(own, Written::Other(_)))) {
                return grid;
            }
            let held = puzzle.with_sibling(bytes, |filled| {
                let other = filled.board();
                let fits = (other.rows(), other.columns()) == (board.rows(), board.columns());
                (fits && other.open_cells().eq(board.open_cells())).then(|| alphabet.held_by(filled))
            });
            held.flatten().map_or(grid, Ok)
        });
        Ok(read?)
    }
}

/// The value of each of a puzzle's symbols, in lower case.
struct Alphabet {
    values: IndexMap<String, i64>,
    is_numeric: bool,
}

impl Alphabet {
    fn of(puzzle: PuzzleRef<'_>) -> Result<Self, Error> {
        let ((model, cells), mut values) = (puzzle.model()?, IndexSet::new());
        for var in cells {
            let (base, scale, offset) = var.parts();
            let own = base.and_then(|base| model.domain(base));
            let own = own.iter().flat_map(|domain| domain.values().take(MOST_VALUES));
            values.extend(own.filter_map(|value| value.checked_mul(scale)?.checked_add(offset)));
            values.extend(var.constant());
        }
        let values = values.into_iter().map(|value| (puzzle.symbol(value).to_lowercase(), value)).collect();
        Ok(Self { values, is_numeric: puzzle.is_numeric() })
    }

    fn value(&self, symbol: &str) -> Option<i64> {
        self.values.get(&symbol.to_lowercase()).copied()
    }

    /// A field is a symbol, a blank, or marks such as `147`, `{1,4,7}` or `10|12`.
    fn read(&self, field: &str) -> Written {
        if let Some(value) = self.value(field) {
            return Written::Entry(value);
        } else if is_blank(&field.to_lowercase(), self.is_numeric) {
            return Written::Blank;
        }
        let parts = field.split(['{', '}', '(', ')', ',', '|', '/', ' ']).filter(|part| !part.is_empty());
        let are_short = self.values.keys().all(|symbol| symbol.graphemes(true).count() == 1);
        let symbols: Vec<&str> =
            if are_short { parts.flat_map(|part| part.graphemes(true)).collect() } else { parts.collect() };
        match symbols.iter().map(|symbol| self.value(symbol)).collect::<Option<IndexSet<i64>>>() {
            Some(marks) if marks.len() == symbols.len() => Written::Marks(marks.into_iter().collect()),
            _ => Written::Other(field.to_owned()),
        }
    }

    /// All that is filled or pencilled in on a puzzle, which may have other symbols than these.
    fn held_by(&self, filled: PuzzleRef<'_>) -> Vec<Written> {
        // Some forms hold numbers, whatever the puzzle's symbols are.
        let value = |symbol: &str| {
            let is_a_value = |number: &i64| self.is_numeric && self.values.values().any(|own| own == number);
            self.value(symbol).or_else(|| symbol.parse().ok().filter(is_a_value))
        };
        let entry = |symbol: String| value(&symbol).map_or(Written::Other(symbol), Written::Entry);
        let (board, notes) = (filled.board(), filled.notes());
        let marks =
            IndexMap::<_, _>::from_iter(board.marks.candidates.iter().cloned().chain(notes.pencil_marks));
        let mut entries = notes.answer.filter(|_| notes.has_entries).into_iter().flatten();
        let written = |cell| match (entries.next().filter(|own| !own.is_empty()), board.given(cell)) {
            (_, Some(given)) => entry(filled.symbol(given)),
            (Some(symbol), _) => entry(symbol),
            _ => marks.get(&cell).map_or(Written::Blank, |marks| {
                Written::Marks(marks.iter().filter_map(|&mark| value(&filled.symbol(mark))).collect())
            }),
        };
        board.open_cells().map(written).collect()
    }
}
