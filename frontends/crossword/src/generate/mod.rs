//! Makes fill-ins: a grid full of words, emptied but for the letters that make its solution unique.

mod placement;
mod starters;

use quandary_engine::{Model, Program, Var};
use quandary_puzzle::{Budget, Error, Flag, Generator, Input, Options, Puzzle, Random, Task};

use crate::alphabet::{Alphabet, fold};
use crate::details::Details;
use crate::grid::Grid;
use crate::read::flags::{self, BLOCK, DICTIONARY, EXCLUDE, EXCLUDE_FILE, MIN_SCORE, WORDS};
use crate::read::{self, LooseWords};
use crate::wording::counted;
use crate::words::{Supply, Words};
use crate::{Crossword, preface};

const GRID: Flag =
    Flag::file("grid", "Fill this grid from --dictionary, or with exactly the words of --words");

/// Makes fill-in crosswords that have one solution and, up to 300 words, no starter letter that could be dropped.
///
/// With the option `words` it lays a list out as one connected grid. With `grid` and `dictionary` it fills the grid.
///
/// ```
/// use quandary_crossword::CrosswordGenerator;
/// use quandary_puzzle::{Generator, Options, Puzzle, Random, Source, Status, Task};
///
/// let options = Options::new().with_file("words", Source::read("list", "frog fan gem norm".as_bytes())?);
/// let mut generator = CrosswordGenerator::new(&options, &Task::generate(None))?;
/// let crossword = generator.generate(&mut [Random::new(7, 0)]).remove(0)?;
/// assert_eq!(crossword.slots().len(), 4);
/// assert_eq!(crossword.run(&Task::check())?.status(), Status::Unique);
/// # Ok::<(), quandary_puzzle::Error>(())
/// ```
pub struct CrosswordGenerator {
    material: Material,
    task: Task,
}

enum Material {
    Words(LooseWords),
    Grid { crossword: Box<Crossword>, program: Program, cells: Vec<Var> },
}

impl Generator for CrosswordGenerator {
    type Puzzle = Crossword;

    const FLAGS: &'static [Flag] = &[
        Flag::file(WORDS.name(), "Lay these words out as one connected grid"),
        GRID,
        DICTIONARY,
        MIN_SCORE,
        EXCLUDE,
        EXCLUDE_FILE,
        BLOCK,
    ];

    fn new(options: &Options, task: &Task) -> Result<Self, Error> {
        flags::check(options).map_err(Error::Usage)?;
        let material = match (options.file(GRID.name()), options.file(WORDS.name())) {
            (Some(grid), _) => Material::grid(Input::new(grid.name(), grid.bytes()), options)?,
            (None, Some(list)) if !options.is_set(BLOCK.name()) => {
                Material::Words(read::loose_words(list.text()).map_err(|fault| fault.among(options))?)
            }
            (None, Some(_)) => return Err(Error::Usage("--block goes with --grid".to_owned())),
            (None, None) => {
                return Err(Error::Usage(
                    "give --words FILE, or --grid FILE and --dictionary FILE".to_owned(),
                ));
            }
        };
        Ok(Self { material, task: task.clone() })
    }

    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<Crossword, Error>> {
        randoms.iter_mut().map(|random| self.one(random)).collect()
    }

    fn with_given(&self, puzzle: &Crossword, answer: &[i64], cell: usize) -> Option<Crossword> {
        let mut puzzle = puzzle.clone();
        puzzle.grid.givens[cell] = Some(answer[cell]);
        Some(puzzle)
    }
}

impl CrosswordGenerator {
    fn one(&self, random: &mut Random) -> Result<Crossword, Error> {
        let budget = Budget::start(self.task.limits());
        let (mut puzzle, answer) = match &self.material {
            Material::Words(list) => self.lay_out(list, random)?,
            Material::Grid { crossword, program, cells } => {
                let answer = self.fill(crossword, program, cells, random, &budget)?;
                let details = crossword.details.for_other_words();
                let puzzle = emptied(crossword.grid.clone(), &answer, crossword.alphabet.clone(), details);
                (Crossword { warnings: crossword.warnings.clone(), ..puzzle }, answer)
            }
        };
        for place in starters::choose(&puzzle, &answer, (&self.task, &budget), random)? {
            puzzle.grid.givens[place] = Some(answer[place]);
        }
        puzzle.verify(&answer).map_err(Error::Unsound)?;
        Ok(puzzle)
    }

    fn lay_out(
        &self,
        LooseWords { words, alphabet, title, warnings }: &LooseWords,
        random: &mut Random,
    ) -> Result<(Crossword, Vec<i64>), Error> {
        let (grid, left_over) =
            placement::arrange(words, random, self.task.limits()).map_err(Error::Stopped)?;
        if grid.slots.is_empty() {
            return Err(Error::Usage("--words has no word of 2 to 1,000 letters".to_owned()));
        }
        let answer: Vec<i64> = grid.givens.iter().flatten().copied().collect();
        let mut puzzle = emptied(grid, &answer, alphabet.clone(), preface::read(title));
        puzzle.warnings.clone_from(warnings);
        if !left_over.is_empty() {
            let names: Vec<String> = left_over.iter().map(|&index| alphabet.spell(&words[index])).collect();
            puzzle.warnings.push(format!(
                "{} could not be placed: {}",
                counted(names.len(), "word"),
                names.join(", ")
            ));
        }
        Ok((puzzle, answer))
    }

    fn fill(
        &self,
        crossword: &Crossword,
        program: &Program,
        cells: &[Var],
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<i64>, Error> {
        let mut settings = self.task.settings().clone();
        settings.seed = random.number();
        let mut solver = program.solver_with(&settings)?;
        solver.assume(crossword.clues(cells).iter().flat_map(|clue| clue.literals().iter().copied()));
        let limits = budget.left(None).map_err(Error::Stopped)?;
        let first = solver.search().limits(&limits).solutions().next();
        budget.spend(solver.stats().decisions);
        match first {
            Some(Ok(solution)) => Ok(solution.values(cells)),
            Some(Err(stop)) => Err(Error::Stopped(stop.cause())),
            None => Err(unfillable("`check --why` names the slots at fault")),
        }
    }
}

impl Material {
    fn grid(input: Input<&[u8]>, options: &Options) -> Result<Self, Error> {
        let mut reading = Options::new();
        for name in Crossword::FLAGS.iter().map(Flag::name) {
            reading = options.values(name).fold(reading, |reading, value| reading.with_value(name, value));
            reading =
                options.files(name).fold(reading, |reading, file| reading.with_file(name, file.clone()));
        }
        let grids: Vec<Crossword> = input.puzzles(&reading)?.take(2).collect::<Result<_, _>>()?;
        let Ok([crossword]) = <[Crossword; 1]>::try_from(grids) else {
            return Err(Error::Usage("--grid takes a file of one grid".to_owned()));
        };
        if !crossword.grid.left_out.is_empty() {
            return Err(Error::Usage("--grid: a fill-in cannot have cells that `?` leaves out".to_owned()));
        } else if let Some(reason) = crossword.obstacle() {
            return Err(unfillable(&reason));
        }
        let (program, cells) = compile(&crossword)?;
        Ok(Self::Grid { crossword: Box::new(crossword), program, cells })
    }
}

/// A crossword's compiled model, and the variables of its cells.
fn compile(crossword: &Crossword) -> Result<(Program, Vec<Var>), Error> {
    let mut model = Model::new();
    let cells = crossword.model(&mut model);
    model.distinguish(&cells);
    Ok((model.compile()?, cells))
}

fn unfillable(reason: &str) -> Error {
    Error::Usage(format!("the grid cannot be filled: {reason}"))
}

/// The fill-in whose words are those of an answer, with no starter letter yet.
fn emptied(mut grid: Grid, answer: &[i64], alphabet: Alphabet, mut details: Details) -> Crossword {
    let mut entries: Vec<Vec<i64>> = grid.slots.iter().map(|&slot| grid.along(slot, answer)).collect();
    // In the order of the slots, the list would give the solution away.
    entries.sort_unstable();
    let mut words = Words::default();
    entries.into_iter().for_each(|word| words.add(word));
    let open = grid.cells().filter_map(|(cell, place)| Some((cell, place?)));
    details.solution =
        open.map(|(cell, place)| (cell, fold(alphabet.show(answer[place])).into_owned())).collect();
    for (place, in_a_slot) in grid.places_in_slots().into_iter().enumerate() {
        grid.givens[place].take_if(|_| in_a_slot);
    }
    Crossword { grid, alphabet, supply: Supply::Exact(words), block: '#', details, warnings: Vec::new() }
}
