//! A Sudoku that a person types in, row by row.

use quandary_puzzle::{Error, Options, Puzzle};

use crate::formats::typed;
use crate::{Sudoku, flags, verify};

/// A grid that is being typed. Each row is checked as it comes, on its own and against the others.
///
/// ```
/// use quandary_puzzle::Options;
/// use quandary_sudoku::internal::Typing;
///
/// let mut typing = Typing::new(&Options::new().with_value("box", "2x2"))?;
/// typing.enter("1  4")?;
/// assert_eq!(typing.enter("1...").unwrap_err().to_string(), "column 1: 1 appears twice (r1c1, r2c1)");
/// assert_eq!(typing.rows_done(), 1);
/// # Ok::<(), quandary_puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Typing {
    puzzle: Sudoku,
    options: Options,
    rows_done: usize,
}

impl Typing {
    /// An empty grid: 9×9, unless the options give the boxes or the symbols.
    ///
    /// # Errors
    /// If the options do not go together.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let mut puzzle = flags::empty_grid(options, None).map_err(Error::Usage)?;
        flags::apply(&mut puzzle, options).map_err(Error::Usage)?;
        Ok(Self { puzzle, options: options.clone(), rows_done: 0 })
    }

    /// The puzzle so far.
    pub fn puzzle(&self) -> &Sudoku {
        &self.puzzle
    }

    /// How many rows have been taken. The grid is whole when that is its side.
    pub fn rows_done(&self) -> usize {
        self.rows_done
    }

    /// Takes the next row, or as the first line a whole puzzle. An empty line, a comment and the frame of a
    /// pasted grid are passed over.
    ///
    /// # Errors
    /// Why the line is no row, or what it clashes with. Nothing changes then.
    pub fn enter(&mut self, line: &str) -> Result<(), Error> {
        let side = self.puzzle.side();
        if typed::is_decoration(line, side) {
            return Ok(());
        }
        if self.rows_done == side {
            return Err(Error::Usage(format!("the grid has all its {side} rows")));
        }
        let refusal = match self.set_row(self.rows_done, line) {
            Ok(()) => {
                self.rows_done += 1;
                return Ok(());
            }
            Err(refusal) => refusal,
        };
        if self.rows_done > 0 || line.len() <= 4 * side {
            return Err(refusal);
        }
        self.puzzle = Sudoku::read_with(line.as_bytes(), &self.options).map_err(|error| match error {
            Error::Input(error) => Error::Usage(error.message().to_owned()),
            error => error,
        })?;
        self.rows_done = self.puzzle.side();
        Ok(())
    }

    /// Puts a line in the place of a row that was taken, counted from 0.
    ///
    /// # Errors
    /// As for [`enter`](Self::enter), or if there is no such row yet.
    pub fn replace(&mut self, row: usize, line: &str) -> Result<(), Error> {
        if row >= self.rows_done {
            return Err(Error::Usage(format!("expected a row from 1 to {}", self.rows_done)));
        }
        self.set_row(row, line)
    }

    fn set_row(&mut self, row: usize, line: &str) -> Result<(), Error> {
        let (mut puzzle, width) = (self.puzzle.clone(), self.puzzle.geometry.values());
        let values = typed::typed_row(line, width, &mut puzzle.symbols).map_err(Error::Usage)?;
        puzzle.givens[row * width..][..width].copy_from_slice(&values);
        puzzle.candidates.retain(|&(index, _)| index / width != row);
        // A pasted puzzle may have clashes elsewhere, which are not this row's fault.
        match verify::placed(&puzzle, &puzzle.given_values()) {
            Err(clash) if clash.cells().iter().any(|cell| cell.row() == row) => {
                Err(Error::Usage(clash.to_string()))
            }
            _ => {
                self.puzzle = puzzle;
                Ok(())
            }
        }
    }
}
