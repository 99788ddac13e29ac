//! The optional parts of a type of puzzle.

use quandary_engine::{Model, Var};

use crate::{Budget, Cell, Diagnosis, Drawing, Notes, Options, Puzzle, Standing};

/// What a type of puzzle may do in its own way. Name the parts that it has, and take the rest from
/// [`DEFAULT`](Self::DEFAULT):
///
/// ```
/// # use quandary_puzzle::{Parts, Puzzle};
/// const fn in_letters<P: Puzzle>() -> Parts<P> {
///     Parts { is_numeric: false, symbol: |_, value| char::from(b'a' + value as u8).into(), ..Parts::DEFAULT }
/// }
/// ```
#[allow(clippy::type_complexity, reason = "each type is its part's signature")]
pub struct Parts<P> {
    /// Refuses values of [`FLAGS`](Puzzle::FLAGS) that do not go together, before any puzzle is read.
    pub check_options: fn(&Options) -> Result<(), String>,
    /// What the puzzle's file holds beside its rules and clues.
    pub notes: fn(&P) -> Notes,

    /// Why the puzzle has no solution, if that is plain without a search. None is made then.
    pub obstacle: fn(&P) -> Option<String>,
    /// For a puzzle with no solution, what to change. It gets the diagnosis if one was asked for, and
    /// should spend little.
    pub advise: fn(&P, Option<&Diagnosis>, &Budget) -> Advice,
    /// What there is to say of an answer beside its values, such as its score.
    pub assess: fn(&P, &[i64]) -> Option<Assessment>,
    /// Does what [`model`](Puzzle::model) does and names the slots too, if the puzzle is one of words.
    pub slots: Option<for<'p> fn(&'p P, &mut Model) -> (Vec<Var>, Vec<WordSlot<'p>>)>,
    /// The puzzle with these cells given too, so that suggested clues can be applied. By default it cannot be.
    pub with_givens: fn(&P, &[(Cell, i64)]) -> Option<P>,

    /// Whether values mean something as numbers, so that [`Format::Judge`](crate::Format::Judge) may print them.
    pub is_numeric: bool,
    /// How a cell's value is written. By default, as a number.
    pub symbol: fn(&P, i64) -> String,
    /// Appends an answer in the `line` form, with no line end. By default symbols are split by spaces and rows by
    /// `/`, and a block is `#`.
    pub write_line: fn(&P, &[i64], &mut String),
    /// Appends an answer in the `plain` form: likewise, but each row has its line end.
    pub write_plain: fn(&P, &[i64], &mut String),
    /// A picture of the puzzle or of an answer, if values in the [`board`](Puzzle::board)'s cells do not show it well:
    /// a loop, bridges, a schedule. A partial answer is still shown on the board.
    pub drawing: fn(&P, Option<&[i64]>) -> Option<Drawing>,
    /// A picture of a search in progress, with all that each open cell has left. By default it is the board and a list.
    pub drawing_so_far: fn(&P, &[Standing]) -> Option<Drawing>,
}

impl<P: Puzzle> Parts<P> {
    /// The parts of a puzzle of numbers that has nothing of its own.
    pub const DEFAULT: Self = Self {
        check_options: |_| Ok(()),
        notes: |_| Notes::default(),
        obstacle: |_| None,
        advise: |_, _, _| Advice::default(),
        assess: |_, _| None,
        slots: None,
        with_givens: |_, _| None,
        is_numeric: true,
        symbol: |_, value| value.to_string(),
        write_line: |puzzle, answer, out| write_rows(puzzle, answer, "/", out),
        write_plain: |puzzle, answer, out| {
            write_rows(puzzle, answer, "\n", out);
            out.push('\n');
        },
        drawing: |_, _| None,
        drawing_so_far: |_, _| None,
    };
}

/// What to change in a puzzle that has no solution.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// A sentence for each suggestion.
    pub lines: Vec<String>,
    /// Where the fault lies, if that is known.
    pub cells: Vec<Cell>,
}

/// What a puzzle says of an answer.
#[derive(Clone, Debug, Default)]
pub struct Assessment {
    /// Whole lines, which the `pretty` form prints under the grid.
    pub text: String,
    /// An object, whose members join those of a JSON record that has this answer alone.
    pub json: String,
}

/// A place for one of many words, as `candidates --slot` asks about.
pub struct WordSlot<'p> {
    /// As in `14 across`.
    pub name: String,
    /// The row of its [`table_row`](quandary_engine::table_row).
    pub row: Var,
    /// The word of a row, and its score if it has one.
    pub word: Box<dyn Fn(usize) -> (String, Option<i32>) + 'p>,
}

fn write_rows(puzzle: &impl Puzzle, answer: &[i64], between: &str, out: &mut String) {
    puzzle.board().write_rows(answer, |value| puzzle.symbol(value), ["#", " ", between], out);
}

/// The parts that are called most, as methods.
pub(crate) trait HasParts: Puzzle {
    fn symbol(&self, value: i64) -> String {
        (Self::PARTS.symbol)(self, value)
    }

    fn notes(&self) -> Notes {
        (Self::PARTS.notes)(self)
    }
}

impl<P: Puzzle> HasParts for P {}
