//! Makes puzzles to a difficulty, with any generator.

mod range;
mod selection;
mod tally;
#[cfg(test)]
mod tests;

use quandary_puzzle::{Error, Flag, Generator, Options, Random, Task};

pub use range::RatingRange;
use selection::Selection;

const DIFFICULTY: Flag = Flag::value(
    "difficulty",
    "GRADE",
    "Make only puzzles that are easy, medium, hard, expert or extreme, or rated as in 4.2, 3.0-4.5 or 9+",
)
.checked_by(|value| value.parse::<RatingRange>().map(drop));

/// More would keep the first of some rare puzzles waiting for the last.
const LARGEST_BATCH: usize = 64;

/// A generator that keeps those of another's puzzles whose ratings are in a range.
///
/// Its options are the other's and `difficulty`, which is a [`RatingRange`]. Without that it changes nothing. Where
/// few puzzles fit, it uses the other's [`with_given`](Generator::with_given) and
/// [`variations`](Generator::variations). A range that it cannot reach is an [`Error::Usage`] that says how near it came.
///
/// ```
/// use quandary_puzzle::{Generator, Options, Random, Task};
/// use quandary_steps::{Coach, Graded};
/// use quandary_sudoku::SudokuGenerator;
///
/// let options = Options::new().with_value("difficulty", "3.0-4.5");
/// let mut generator = Graded::<SudokuGenerator>::new(&options, &Task::generate(None))?;
/// let puzzle = generator.generate(&mut [Random::new(7, 0)]).remove(0)?;
/// assert!((30..=45).contains(&Coach::new(&puzzle)?.rate()?.rating.tenths()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Graded<G: Generator> {
    generator: G,
    selection: Option<Selection<G>>,
}

impl<G: Generator> Graded<G> {
    /// Grades a generator that has been made already. Only the task's limits are used.
    pub fn of(generator: G, range: impl Into<RatingRange>, task: &Task) -> Self {
        Self { generator, selection: Some(Selection::new(range.into(), task)) }
    }

    /// Whether `G` has a flag of the same name, which then keeps its meaning.
    fn grades_itself() -> bool {
        G::flags().iter().any(|flag| flag.name() == DIFFICULTY.name())
    }
}

impl<G: Generator> Generator for Graded<G> {
    type Puzzle = G::Puzzle;

    fn flags() -> &'static [Flag] {
        if Self::grades_itself() { G::flags() } else { [&[DIFFICULTY], G::flags()].concat().leak() }
    }

    fn new(options: &Options, task: &Task) -> Result<Self, Error> {
        let generator = G::new(options, task)?;
        let Some(text) = options.value(DIFFICULTY.name()).filter(|_| !Self::grades_itself()) else {
            return Ok(Self { generator, selection: None });
        };
        let range = text.parse::<RatingRange>();
        Ok(Self::of(
            generator,
            range.map_err(|cause| Error::Usage(format!("--difficulty {text}: {cause}")))?,
            task,
        ))
    }

    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<G::Puzzle, Error>> {
        match &mut self.selection {
            Some(selection) => selection.make(&mut self.generator, randoms),
            None => self.generator.generate(randoms),
        }
    }

    fn batch_size(&self) -> usize {
        self.generator.batch_size().min(if self.selection.is_some() { LARGEST_BATCH } else { usize::MAX })
    }

    fn default_count(&self) -> u64 {
        self.generator.default_count()
    }
}
