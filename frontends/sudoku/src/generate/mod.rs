//! Making Sudokus: the flags of `generate sudoku`, and the choice among its jobs.

mod fill;
mod invent;
mod scatter;
mod shuffle;
mod start;
mod symmetry;
mod unique;

use quandary_puzzle::{Error, Flag, Generator, Options, Random, Task};

use crate::Sudoku;
use crate::flags::{self, BOX, RULES};
use crate::geometry::{Geometry, MAX_SIDE, MIN_SIDE};
use invent::{Inventor, Wishes};
use scatter::Scatter;
use shuffle::shuffled;
use start::{empty_grid, inventors, movable, originals};
use symmetry::Symmetry;
use unique::Unique;

const SIZE: &str = "size";
const CLUES: &str = "clues";
const SYMMETRY: &str = "symmetry";
const BLOCKED: &str = "blocked";
const SCATTER: &str = "scatter";
const SHUFFLE: &str = "shuffle";
const WITH: &str = "with";
const COMPLETE: &str = "complete";

/// Each flag, and those that it does not go with.
const CLASHES: [(&str, &[&str]); 5] = [
    (SHUFFLE, &[SIZE, CLUES, SYMMETRY, BLOCKED, SCATTER, WITH, COMPLETE]),
    (WITH, &[CLUES, BLOCKED, SCATTER]),
    (COMPLETE, &[SIZE, CLUES, BLOCKED, SCATTER]),
    (SCATTER, &[CLUES, SYMMETRY]),
    (BLOCKED, &[BOX, RULES]),
];
/// No plain 9×9 Sudoku has fewer clues, as McGuire, Tugemann and Civario proved.
const FEWEST_CLUES: usize = 17;
/// How many times the givens are scattered afresh, if too few fit.
const SCATTERINGS: usize = 1000;

/// Makes Sudokus, as `generate sudoku` does. The options take that verb's flags.
///
/// ```
/// use quandary_puzzle::{Generator, Options, Puzzle, Random, Status, Task};
/// use quandary_sudoku::SudokuGenerator;
///
/// let options = Options::new().with_value("size", "6").with_value("symmetry", "rotate180");
/// let mut generator = SudokuGenerator::new(&options, &Task::solve())?;
/// for puzzle in generator.generate(&mut [Random::new(7, 0)]) {
///     assert_eq!(puzzle?.run(&Task::check())?.status(), Status::Unique);
/// }
/// # Ok::<(), quandary_puzzle::Error>(())
/// ```
pub struct SudokuGenerator {
    job: Job,
    /// The blocked boxes move from puzzle to puzzle.
    moves_blocks: bool,
    batch_size: usize,
}

enum Job {
    Unique(Box<Unique>),
    Scatter(Box<Sudoku>, Scatter, usize),
    Shuffle(Vec<Sudoku>),
    /// One for each draft, or one for the empty grid.
    Invent(Vec<Inventor>),
}

fn whole_number(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| "expected a whole number".to_owned())
}

impl Generator for SudokuGenerator {
    type Puzzle = Sudoku;

    const FLAGS: &'static [Flag] = &[
        Flag::value(SIZE, "N", "The side of the grid, from 4 to 100 [default: 9]").checked_by(|value| {
            let side = whole_number(value).ok().filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side));
            side.map(drop).ok_or_else(|| format!("expected a side from {MIN_SIDE} to {MAX_SIDE}"))
        }),
        Flag::value(CLUES, "N", "Give exactly N cells [default: so few that none can be dropped]")
            .checked_by(|value| whole_number(value).map(drop)),
        Flag::value(
            SYMMETRY,
            "NAME",
            "The pattern of the givens and marks: none, rotate180, rotate90, mirror, flip, diagonal, anti-diagonal or full",
        )
        .checked_by(|value| Symmetry::parse(value).map(drop)),
        Flag::value(WITH, "LIST", "Invent these: jigsaw, killer, kropki, or marks such as thermometer, arrow and renban")
            .repeatable()
            .checked_by(|value| Wishes::parse(value).map(drop)),
        Flag::file(COMPLETE, "Keep the clues of each draft in FILE, and add few enough to make it unique"),
        Flag::switch(BLOCKED, "Make the 12×12 grid of 1-9 that has four blocked boxes"),
        flags::FLAGS[0],
        flags::FLAGS[1],
        flags::FLAGS[2],
        Flag::value(SCATTER, "N", "Place N random givens that do not clash; the grid may have any number of solutions")
            .checked_by(|value| whole_number(value).map(drop)),
        Flag::file(SHUFFLE, "Make equivalents of the puzzles in FILE, in turn [default count: one of each]"),
    ];

    fn new(options: &Options, task: &Task) -> Result<Self, Error> {
        for (flag, others) in CLASHES.into_iter().filter(|(flag, _)| options.is_set(flag)) {
            if let Some(other) = others.iter().find(|other| options.is_set(other)) {
                return Err(Error::Usage(format!("--{flag} cannot be used with --{other}")));
            }
        }
        if let Some(file) = options.file(SHUFFLE) {
            return Ok(Self {
                job: Job::Shuffle(movable(originals(SHUFFLE, file, options)?, file)?),
                moves_blocks: false,
                batch_size: 256,
            });
        }
        let usage = |flag: &'static str| move |cause: String| Error::Usage(format!("--{flag}: {cause}"));
        let number = |flag| options.value(flag).map(whole_number).transpose().map_err(usage(flag));
        let symmetry = Symmetry::parse(options.value(SYMMETRY).unwrap_or("none")).map_err(usage(SYMMETRY))?;
        if options.is_set(WITH) || options.is_set(COMPLETE) {
            if !crate::modern::IS_ON {
                return Err(Error::Usage(crate::modern::refusal("inventing")));
            }
            let inventors = inventors(options, number(SIZE)?, symmetry, task)?;
            return Ok(Self { job: Job::Invent(inventors), moves_blocks: false, batch_size: 1 });
        }
        let empty = empty_grid(options, number(SIZE)?, symmetry).map_err(Error::Usage)?;
        let size = empty.geometry.size();
        for flag in [CLUES, SCATTER] {
            if let Some(count) = number(flag)?.filter(|&count| count > size) {
                return Err(Error::Usage(format!("--{flag} {count}: the grid has only {size} cells")));
            }
        }
        let moves_blocks = empty.geometry.is_blocked() && symmetry.is_none();
        let is_quick = empty.geometry.values() <= 9 && empty.rules.iter().all(|rule| rule.is_only_groups());
        let job = match number(SCATTER)? {
            Some(count) => Job::Scatter(Box::new(empty.clone()), Scatter::new(&empty), count),
            None => {
                let orbits = symmetry.orbits(&empty.geometry);
                let orbits =
                    orbits.ok_or("blocked boxes cannot have it".to_owned()).map_err(usage(SYMMETRY))?;
                if let Some(clues) = number(CLUES)? {
                    check_clues(clues, &empty, &orbits)
                        .map_err(|cause| Error::Usage(format!("--clues {clues}: {cause}")))?;
                }
                Job::Unique(Box::new(Unique::new(empty, orbits, number(CLUES)?, task)?))
            }
        };
        Ok(Self { job, moves_blocks, batch_size: if is_quick { 512 } else { 1 } })
    }

    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<Sudoku, Error>> {
        let mut puzzles = match &mut self.job {
            Job::Unique(unique) => unique.puzzles(randoms),
            Job::Scatter(empty, scatter, count) => {
                randoms.iter_mut().map(|random| scattered(empty, scatter, *count, random)).collect()
            }
            Job::Invent(_) if !crate::modern::IS_ON => Vec::new(),
            Job::Invent(inventors) => {
                let make = |random: &mut Random| {
                    inventors[(random.index() % inventors.len() as u64) as usize].puzzle(random)
                };
                randoms.iter_mut().map(make).collect()
            }
            Job::Shuffle(originals) => {
                let original =
                    |random: &Random| &originals[(random.index() % originals.len() as u64) as usize];
                randoms.iter_mut().map(|random| Ok(shuffled(original(random), random))).collect()
            }
        };
        if self.moves_blocks {
            puzzles
                .iter_mut()
                .flatten()
                .zip(randoms)
                .for_each(|(puzzle, random)| *puzzle = shuffled(puzzle, random));
        }
        puzzles
    }

    fn with_given(&self, puzzle: &Sudoku, answer: &[i64], cell: usize) -> Option<Sudoku> {
        match &self.job {
            Job::Unique(unique) => unique.with_given(puzzle, answer, cell),
            Job::Invent(inventors) => {
                inventors.iter().find(|own| own.could_have_made(puzzle))?.with_given(puzzle, answer, cell)
            }
            _ => None,
        }
    }

    fn variations(
        &mut self,
        puzzle: &Sudoku,
        answer: &[i64],
        randoms: &mut [Random],
    ) -> Vec<Result<Sudoku, Error>> {
        match &mut self.job {
            Job::Unique(unique) if !self.moves_blocks => unique.variations(puzzle, answer, randoms),
            _ => self.generate(randoms),
        }
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }

    fn default_count(&self) -> u64 {
        match &self.job {
            Job::Shuffle(originals) => originals.len() as u64,
            Job::Invent(inventors) => inventors.len() as u64,
            _ => 1,
        }
    }
}

/// Refuses a number of clues that no puzzle can have.
fn check_clues(clues: usize, empty: &Sudoku, orbits: &[Vec<usize>]) -> Result<(), String> {
    let fewest = match empty.geometry {
        Geometry::Boxes { height: 3, width: 3 } if empty.rules.is_empty() => FEWEST_CLUES,
        _ if empty.rules.iter().any(|rule| !rule.survives_relabelling()) => 0,
        // Two values that are nowhere given could be swapped.
        _ => empty.geometry.values() - 1,
    };
    if clues < fewest {
        return Err(format!("such a Sudoku needs at least {fewest} clues to have one solution"));
    }
    let mut is_reachable = vec![false; clues + 1];
    is_reachable[0] = true;
    for orbit in orbits {
        (orbit.len()..=clues)
            .rev()
            .for_each(|total| is_reachable[total] |= is_reachable[total - orbit.len()]);
    }
    if is_reachable[clues] { Ok(()) } else { Err("no pattern of that symmetry has so many cells".to_owned()) }
}

fn scattered(empty: &Sudoku, scatter: &Scatter, count: usize, random: &mut Random) -> Result<Sudoku, Error> {
    let mut grids = (0..SCATTERINGS * 81 / empty.geometry.size()).map(|_| scatter.grid(count, random));
    let givens = grids.find(|grid| grid.iter().filter(|&&given| given != 0).count() == count);
    let failure =
        || Error::Usage(format!("--{SCATTER} {count}: so many random givens did not fit without a clash"));
    Ok(Sudoku { givens: givens.ok_or_else(failure)?, ..empty.clone() })
}
