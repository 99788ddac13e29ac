//! The trait that a type of puzzle implements.

pub(crate) mod codec;
pub(crate) mod format;
pub(crate) mod notes;
pub(crate) mod parts;
pub(crate) mod reference;
pub(crate) mod status;

use std::io::{Read, Write};

use quandary_engine::{Model, Var};

use self::format::Outputs;
use self::parts::HasParts;
use crate::output::Printer;
use crate::task::verb::Verb;
use crate::{
    Board, Clue, Error, Export, Flag, Form, Format, Input, InputError, LineCodec, Options, Outcome, Parts,
    Record, Task, Violation,
};

/// A type of puzzle: how it is read, modelled, drawn and verified.
///
/// Four methods are required. Reading files, batches, every output form and the whole command follow
/// from them; the [crate's front page](crate) has a complete example. The other parts are optional:
///
/// | To | Give |
/// |---|---|
/// | Read, model, draw and verify | [`parse`](Self::parse), [`model`](Self::model), [`board`](Self::board), [`verify`](Self::verify) |
/// | Read several forms, or take flags | [`FORMS`](Self::FORMS), [`FLAGS`](Self::FLAGS) |
/// | Have other clues than givens | [`clues`](Self::clues) |
/// | Write its own forms | [`EXPORTS`](Self::EXPORTS), [`export`](Self::export) |
/// | Solve batches faster | [`shape`](Self::shape), [`line_codec`](Self::line_codec) |
/// | Have its own symbols, pictures, notes or reasons | [`PARTS`](Self::PARTS) |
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

    /// What else it does in its own way.
    const PARTS: Parts<Self> = Parts::DEFAULT;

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

    /// A key that is equal only for puzzles with the same [`model`](Self::model), which is then
    /// compiled once for all of them. By default nothing is shared.
    fn shape(&self) -> Option<String> {
        None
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
