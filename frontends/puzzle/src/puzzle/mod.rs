//! The trait that a type of puzzle implements.

pub(crate) mod codec;
pub(crate) mod format;
pub(crate) mod notes;
pub(crate) mod reference;
pub(crate) mod status;

use std::io::{Read, Write};

use quandary_engine::{Model, Var};

use self::format::Outputs;
use crate::output::Printer;
use crate::task::verb::Verb;
use crate::{
    Board, Cell, Clue, Drawing, Error, Export, Flag, Form, Format, Input, InputError, LineCodec, Notes,
    Options, Outcome, Record, Task, Violation,
};

/// A type of puzzle: how it is read, modelled, drawn and verified.
///
/// Four methods are required. Reading files, batches, every output form and the whole command follow
/// from them; the [crate's front page](crate) has a complete example. The other parts are optional:
///
/// | To | Give |
/// |---|---|
/// | Read, model, draw and verify | [`parse`](Self::parse), [`model`](Self::model), [`board`](Self::board), [`verify`](Self::verify) |
/// | Read several forms, or take flags | [`FORMS`](Self::FORMS), [`FLAGS`](Self::FLAGS), [`check_options`](Self::check_options), [`notes`](Self::notes) |
/// | Give better reasons | [`clues`](Self::clues), [`obstacle`](Self::obstacle), [`with_givens`](Self::with_givens) |
/// | Write in its own way | [`drawing`](Self::drawing), [`symbol`](Self::symbol), [`write_line`](Self::write_line), [`write_plain`](Self::write_plain), [`export`](Self::export) |
/// | Solve batches faster | [`shape`](Self::shape), [`line_codec`](Self::line_codec) |
///
/// [`read`](Self::read), [`read_with`](Self::read_with), [`write`](Self::write), [`solve`](Self::solve) and
/// [`run`](Self::run) are there to be called, and not to be implemented.
///
/// An **answer** is a slice with one value for each open cell of the [`Board`], in reading order.
pub trait Puzzle: Sized + Sync + 'static {
    /// The puzzle's name in `--kind` and in JSON, in lower case.
    const KIND: &'static str;

    /// The forms in which the puzzle is written. By default a file has one puzzle per line.
    const FORMS: &'static [Form] = &[Form::lines("line")];

    /// The flags that only this kind takes. Their values reach [`parse`](Self::parse) in the record.
    const FLAGS: &'static [Flag] = &[];

    /// The forms that [`export`](Self::export) writes, the plainest first. They are what `convert` and
    /// `generate` can write, beside the drawings.
    const EXPORTS: &'static [Export] = &[];

    /// Whether values mean something as numbers, so that [`Format::Judge`] may print them.
    const NUMERIC: bool = true;

    /// Refuses values of [`FLAGS`](Self::FLAGS) that do not go together, before any puzzle is read.
    ///
    /// # Errors
    /// What is wrong, which becomes an [`Error::Usage`].
    fn check_options(options: &Options) -> Result<(), String> {
        let _ = options;
        Ok(())
    }

    /// Reads one puzzle.
    ///
    /// # Errors
    /// Refuse bad text with [`Record::error`], which works out the line and column.
    fn parse(record: &Record<'_>) -> Result<Self, InputError>;

    /// Describes the grid: its size, blocks, borders and given values.
    fn board(&self) -> Board;

    /// Posts the rules, and returns one variable for each open cell, in reading order.
    ///
    /// Only those variables tell solutions apart. Givens do not belong here: they are
    /// [`clues`](Self::clues). If the model has an objective, solving gives the best solution that is found within
    /// the limits, and checking and counting are refused.
    fn model(&self, model: &mut Model) -> Vec<Var>;

    /// Checks a full answer against the rules and the clues, without the engine.
    ///
    /// # Errors
    /// The first rule that the answer breaks, and where.
    fn verify(&self, answer: &[i64]) -> Result<(), Violation>;

    /// What this puzzle gives away: assumptions on top of its model, whose variables are `cells`, and any of the
    /// model's [rules](Clue::rule) that it could do without.
    ///
    /// By default, each given of the board is a clue, labelled like `r3c4=7`.
    fn clues(&self, cells: &[Var]) -> Vec<Clue> {
        let board = self.board();
        let givens = board.open_cells().zip(cells).filter_map(|(cell, var)| {
            let value = board.given(cell)?;
            Some(Clue::given(cell, &self.symbol(value), var.is(value)))
        });
        givens.collect()
    }

    /// The puzzle with these cells given too, so that suggested clues can be applied. By default it cannot be.
    fn with_givens(&self, givens: &[(Cell, i64)]) -> Option<Self> {
        let _ = givens;
        None
    }

    /// A key that is equal only for puzzles with the same [`model`](Self::model), which is then
    /// compiled once for all of them. By default nothing is shared.
    fn shape(&self) -> Option<String> {
        None
    }

    /// Why the puzzle has no solution, if that is plain without a search. None is made then.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// What the puzzle's file holds beside its rules and clues.
    fn notes(&self) -> Notes {
        Notes::default()
    }

    /// A picture of the puzzle or of an answer, if values in the [`board`](Self::board)'s cells do not show it well:
    /// a loop, bridges, a schedule. A search in progress and a partial answer are still shown on the board.
    fn drawing(&self, answer: Option<&[i64]>) -> Option<Drawing> {
        let _ = answer;
        None
    }

    /// How a cell's value is written. By default, as a number.
    fn symbol(&self, value: i64) -> String {
        value.to_string()
    }

    /// Appends an answer in the `line` form, with no line end.
    ///
    /// By default symbols are split by spaces and rows by `/`, and a block is `#`.
    fn write_line(&self, answer: &[i64], out: &mut String) {
        self.board().write_rows(answer, |value| self.symbol(value), ["#", " ", "/"], out);
    }

    /// Appends an answer in the `plain` form: bare rows, each with its line end.
    ///
    /// By default symbols are split by spaces, and a block is `#`.
    fn write_plain(&self, answer: &[i64], out: &mut String) {
        self.board().write_rows(answer, |value| self.symbol(value), ["#", " ", "\n"], out);
        out.push('\n');
    }

    /// Appends the puzzle in the one of its [`EXPORTS`](Self::EXPORTS) that is named `form`, solved if there
    /// is an answer. Answers in `line`, `plain` and `json` never come this way.
    ///
    /// # Errors
    /// What the form cannot hold and would lose, such as "the killer cages".
    fn export(&self, form: &str, answer: Option<&[i64]>, out: &mut Vec<u8>) -> Result<(), String> {
        let _ = (form, answer, out);
        Err("everything".to_owned())
    }

    /// A short cut for files of one puzzle per line, for the lines that are written like this puzzle's.
    ///
    /// It is used only if the puzzle has a [`shape`](Self::shape).
    fn line_codec(&self) -> Option<Box<dyn LineCodec>> {
        None
    }

    /// Reads a text that holds exactly one puzzle, in any of its forms. [`Input::puzzles`] reads many.
    ///
    /// # Errors
    /// If reading fails, or the text is not one puzzle.
    fn read(reader: impl Read) -> Result<Self, Error> {
        Self::read_with(reader, &Options::new())
    }

    /// Like [`read`](Self::read), with a form or values for the puzzle's [`FLAGS`](Self::FLAGS).
    ///
    /// # Errors
    /// If reading fails, the text is not one puzzle, or an option does not apply.
    fn read_with(reader: impl Read, options: &Options) -> Result<Self, Error> {
        Input::new("<input>", reader).only_puzzle(options)
    }

    /// Writes the unsolved puzzle, as a drawing or in one of its [`EXPORTS`](Self::EXPORTS).
    ///
    /// # Errors
    /// If the puzzle has no such form, the form would lose a rule or a clue, or the writer fails.
    fn write(&self, mut writer: impl Write, format: Format) -> Result<(), Error> {
        let (printer, mut out) =
            (Printer::new(format, Verb::Convert, "", Some(&Outputs::of::<Self>())), Vec::new());
        printer.answer(&mut out, 0, &printer.grid(self, None)?);
        printer.omission(self, false)?;
        writer.write_all(&out).map_err(Error::Write)
    }

    /// Finds a first solution.
    ///
    /// # Errors
    /// As for [`run`](Self::run). A puzzle with no solution is an outcome, not an error.
    fn solve(&self) -> Result<Outcome<'_, Self>, Error> {
        self.run(&Task::solve())
    }

    /// Solves, checks or counts, as the task says.
    ///
    /// # Errors
    /// If the model is faulty, or the task's settings cannot serve it.
    fn run(&self, task: &Task) -> Result<Outcome<'_, Self>, Error> {
        Outcome::of(self, task, &mut Default::default())
    }
}
