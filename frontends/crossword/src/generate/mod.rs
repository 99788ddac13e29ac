//! Makes crosswords: a grid full of words, which then becomes a fill-in, a codeword or a puzzle with clues.

mod codeword;
mod flags;
mod pattern;
mod placement;
mod starters;
mod themes;

use quandary_puzzle::{Budget, Error, Flag, Generator, Input, Options, Puzzle, Random, Task};

use self::flags::{CODEWORD, GRID, Size};
use self::pattern::Inventor;
use crate::read::flags::{FOLD_ACCENTS, WORDS, has_dictionary};
use crate::read::{self, LooseWords};
use crate::wording::counted;
use crate::words::{Supply, Words};
use crate::{Crossword, Slot, asking, preface};

/// Makes crosswords. A fill-in has one solution and, up to 300 words, no starter letter that could be dropped.
///
/// With the option `words` it lays a list out as one connected grid, which is a fill-in unless the words have clues.
/// With `grid` and `dictionary` it makes a fill-in of that grid, and with `size` and `dictionary` it invents a grid and
/// fills it. The switch `codeword` makes a codeword of either.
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
    is_codeword: bool,
    task: Task,
}

enum Material {
    Words(LooseWords, Size),
    Grid(Box<Crossword>),
    Pattern(Box<Inventor>),
}

impl Generator for CrosswordGenerator {
    type Puzzle = Crossword;

    const FLAGS: &'static [Flag] = flags::FLAGS;

    fn new(options: &Options, task: &Task) -> Result<Self, Error> {
        let size = flags::check(options).map_err(Error::Usage)?;
        let material = match (options.file(GRID.name()), options.file(WORDS.name()), size) {
            (Some(grid), ..) => {
                Material::Grid(read_grid(Input::new(grid.name(), grid.bytes()), options)?.into())
            }
            (None, _, Some(size)) if has_dictionary(options) => {
                Material::Pattern(Inventor::new(size, options)?.into())
            }
            (None, Some(list), _) => {
                let words = read::loose_words(list.text(), options.is_set(FOLD_ACCENTS.name()));
                Material::Words(words.map_err(|fault| fault.among(options))?, size.unwrap_or(Size::LARGEST))
            }
            (None, None, _) => return Err(Error::Usage(flags::CHOICES.to_owned())),
        };
        Ok(Self { material, is_codeword: options.is_set(CODEWORD.name()), task: task.clone() })
    }

    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<Crossword, Error>> {
        randoms.iter_mut().map(|random| self.one(random)).collect()
    }

    fn with_given(&self, puzzle: &Crossword, answer: &[i64], cell: usize) -> Option<Crossword> {
        let mut puzzle = puzzle.clone();
        // A codeword's starter is in all the squares of its number.
        for (place, given) in puzzle.grid.givens.iter_mut().enumerate() {
            if place == cell || self.is_codeword && answer[place] == answer[cell] {
                *given = Some(answer[cell]);
            }
        }
        Some(puzzle)
    }
}

impl CrosswordGenerator {
    fn one(&self, random: &mut Random) -> Result<Crossword, Error> {
        let budget = &Budget::start(self.task.limits());
        let (mut full, answer) = match &self.material {
            Material::Words(list, size) => self.lay_out(list, *size, random)?,
            Material::Grid(crossword) => ((**crossword).clone(), self.fill(crossword, random, budget)?),
            Material::Pattern(inventor) => inventor.invent(random, self.task.settings(), budget)?,
        };
        full.details.solution =
            full.grid.open_cells().map(|(cell, at)| (cell, full.alphabet.folded(answer[at]))).collect();
        let puzzle = match &self.material {
            _ if self.is_codeword => return codeword::of(&full, (&self.task, budget), random),
            Material::Words(list, _) if !list.clues.is_empty() => {
                full.grid.givens.fill(None);
                full
            }
            Material::Pattern(_) => {
                (full.grid.givens, full.details.solution) =
                    (answer.iter().copied().map(Some).collect(), Default::default());
                full
            }
            _ => {
                let mut puzzle = emptied(full, &answer);
                for place in starters::choose(&puzzle, &answer, (&self.task, budget), random)? {
                    puzzle.grid.givens[place] = Some(answer[place]);
                }
                puzzle
            }
        };
        puzzle.verify(&answer).map_err(Error::Unsound)?;
        Ok(puzzle)
    }

    /// A crossword with every letter given and no list, and those letters.
    fn lay_out(
        &self,
        list: &LooseWords,
        size: Size,
        random: &mut Random,
    ) -> Result<(Crossword, Vec<i64>), Error> {
        let LooseWords { words, alphabet, clues, .. } = list;
        let (grid, slots) =
            placement::arrange(words, size, random, self.task.limits()).map_err(Error::Stopped)?;
        if grid.slots.is_empty() {
            let longest = size.rows.max(size.columns);
            let longest = if size == Size::LARGEST { "1,000".to_owned() } else { longest.to_string() };
            return Err(Error::Usage(format!("--words has no word of 2 to {longest} letters")));
        }
        let (mut details, mut warnings) = (preface::read(&list.preface), list.warnings.clone());
        let clued = slots.iter().zip(clues).filter_map(|(slot, clue)| Some((*slot.as_ref()?, clue)));
        let clued = clued.filter(|(_, clue)| !clue.is_empty());
        details.clues =
            clued.map(|(slot, clue): (Slot, _)| ((slot.start(), slot.direction()), clue.clone())).collect();
        let names = Vec::from_iter(
            words.iter().zip(&slots).filter(|own| own.1.is_none()).map(|own| alphabet.spell(own.0)),
        );
        if !names.is_empty() {
            warnings.push(format!(
                "{} could not be placed: {}",
                counted(names.len(), "word"),
                names.join(", ")
            ));
        }
        let answer = grid.givens.iter().flatten().copied().collect();
        let (alphabet, supply) = (alphabet.clone(), Supply::Exact(Words::default()));
        Ok((Crossword { grid, alphabet, supply, block: '#', details, warnings }, answer))
    }

    fn fill(&self, crossword: &Crossword, random: &mut Random, budget: &Budget) -> Result<Vec<i64>, Error> {
        let mut settings = self.task.settings().clone();
        settings.seed = random.number();
        asking::fill(crossword, &settings, budget)?
            .ok_or_else(|| unfillable("`check --why` names the slots at fault"))
    }
}

fn read_grid(input: Input<&[u8]>, options: &Options) -> Result<Crossword, Error> {
    let grids: Vec<Crossword> =
        input.puzzles(&flags::for_reading(options))?.take(2).collect::<Result<_, _>>()?;
    let Ok([mut crossword]) = <[Crossword; 1]>::try_from(grids) else {
        return Err(Error::Usage("--grid takes a file of one grid".to_owned()));
    };
    if !crossword.grid.left_out.is_empty() {
        return Err(Error::Usage("--grid: a fill-in cannot have cells that `?` leaves out".to_owned()));
    } else if let Some(reason) = crossword.obstacle() {
        return Err(unfillable(&reason));
    }
    crossword.details = crossword.details.for_other_words();
    Ok(crossword)
}

fn unfillable(reason: &str) -> Error {
    Error::Usage(format!("the grid cannot be filled: {reason}"))
}

/// The fill-in whose words are those of an answer, with no starter letter yet.
fn emptied(mut full: Crossword, answer: &[i64]) -> Crossword {
    let grid = &mut full.grid;
    let mut entries: Vec<Vec<i64>> = grid.slots.iter().map(|&slot| grid.word(slot, answer)).collect();
    // In the order of the slots, the list would give the solution away.
    entries.sort_unstable();
    let mut words = Words::default();
    entries.into_iter().for_each(|word| words.add(word));
    for (place, in_a_slot) in grid.places_in_slots().into_iter().enumerate() {
        grid.givens[place].take_if(|_| in_a_slot && !grid.rebuses.contains_key(&place));
    }
    Crossword { supply: Supply::Exact(words), block: '#', ..full }
}
