//! Invents variants, and completes drafts: first the regions, then the lines, a grid that suits them, the marks that
//! are read off that grid, and last as few givens as one solution needs.

mod cages;
mod jigsaw;
mod sites;
mod wishes;

use quandary_engine::{Limits, StopCause};
use quandary_puzzle::{Budget, Cell, Error, Puzzle, Random, Status, Task, Thinner};

pub(super) use wishes::Wishes;

use super::scatter::Scatter;
use super::symmetry::Symmetry;
use crate::Sudoku;
use crate::rules::common::{Draft, Filled, Mark, MarkKind, Site};
use crate::verify;
use sites::Sites;

/// The decisions for each cell that one search may take before its question is given up.
const EFFORT: u64 = 6;
/// How often a draft is begun anew before the wishes are taken to be out of reach.
const ATTEMPTS: u64 = 60;
/// Of so many ways to complete a draft, the one with the fewest givens is taken.
const COMPLETIONS: usize = 8;

pub(super) struct Inventor {
    base: Sudoku,
    wishes: Wishes,
    symmetry: Symmetry,
    orbits: Vec<Vec<usize>>,
    limits: Limits,
}

/// The making of one puzzle.
struct Work<'a> {
    puzzle: Sudoku,
    symmetry: Symmetry,
    random: &'a mut Random,
    budget: &'a Budget,
    /// The decisions that one search may take.
    effort: u64,
}

impl Inventor {
    /// `orbits` are the sets of cells that are given together.
    pub(super) fn new(
        base: Sudoku,
        wishes: Wishes,
        (symmetry, orbits): (Symmetry, Vec<Vec<usize>>),
        task: &Task,
    ) -> Self {
        Self { base, wishes, symmetry, orbits, limits: task.limits().clone() }
    }

    pub(super) fn puzzle(&self, random: &mut Random) -> Result<Sudoku, Error> {
        let (budget, mut best) = (Budget::start(&self.limits), None::<Sudoku>);
        let (size, mut wanted) =
            (self.base.geometry.size() as u64, if self.wishes.is_empty() { COMPLETIONS } else { 1 });
        for attempt in 0..ATTEMPTS {
            // A draft's own clues may be hard to meet, so the effort grows until they are.
            let effort =
                (EFFORT * size) << if self.wishes.is_empty() { attempt.min(40) } else { attempt / 6 };
            let mut work =
                Work { puzzle: self.base.clone(), symmetry: self.symmetry, random, budget: &budget, effort };
            let Some(puzzle) = work.make(self)? else { continue };
            let givens = |puzzle: &Sudoku| puzzle.givens.iter().filter(|&&given| given != 0).count();
            (best, wanted) = (best.into_iter().chain([puzzle]).min_by_key(givens), wanted - 1);
            if wanted == 0 || attempt >= COMPLETIONS as u64 {
                break;
            }
        }
        best.ok_or_else(|| Error::Usage(format!("--with: no such puzzle came of {ATTEMPTS} tries")))
    }

    /// Whether a puzzle has the size and the marks of its draft.
    pub(super) fn could_have_made(&self, puzzle: &Sudoku) -> bool {
        puzzle.geometry.extent() == self.base.geometry.extent()
            && self.base.marks.iter().all(|mark| mark.kind.merges || puzzle.marks.contains(mark))
    }

    /// A killer's cell gets a cage of its own, and any other puzzle's a given.
    pub(super) fn with_given(&self, puzzle: &Sudoku, answer: &[i64], cell: usize) -> Option<Sudoku> {
        let orbit = self.orbits.iter().find(|orbit| orbit.contains(&cell))?;
        if self.wishes.has_cages() && orbit.iter().all(|&cell| cages::is_free(&self.base, cell)) {
            return Some(cages::with_cells_alone(puzzle, answer, orbit));
        }
        given(puzzle, answer, orbit)
    }
}

fn given(puzzle: &Sudoku, answer: &[i64], cells: &[usize]) -> Option<Sudoku> {
    puzzle.with_givens(&Vec::<(Cell, i64)>::from_iter(
        cells.iter().map(|&cell| (puzzle.geometry.cell(cell), answer[cell])),
    ))
}

impl Work<'_> {
    fn make(&mut self, inventor: &Inventor) -> Result<Option<Sudoku>, Error> {
        let wishes = &inventor.wishes;
        // With a negative rule, each dot that fits is given, so the grid itself is free.
        let negatives = Vec::from_iter(
            self.puzzle
                .rules
                .iter()
                .filter(|rule| wishes.kinds.iter().any(|kind| rule.fpuzzles_negative == Some(kind.name))),
        );
        self.puzzle.rules = self.puzzle.rules.iter().filter(|rule| !negatives.contains(rule)).collect();
        let Some(mut answer) = (if wishes.jigsaw { jigsaw::reshape(self)? } else { self.any_answer()? })
        else {
            return Ok(None);
        };

        let mut sites = Sites::new(&self.puzzle);
        let is_whole = |kind: &MarkKind| negatives.iter().any(|rule| rule.is_suspended_by(kind.name));
        let shapes_the_grid = |kind: &MarkKind| match kind.site {
            Some(Site::Line(..)) => true,
            Some(Site::Edge | Site::Cell) => !inventor.symmetry.is_none() && !is_whole(kind),
            _ => false,
        };
        let (shaping, read_off): (Vec<&MarkKind>, Vec<_>) = wishes
            .kinds
            .iter()
            .filter(|kind| kind.site != Some(Site::Cage))
            .partition(|kind| shapes_the_grid(kind));
        for (kinds, may_reshape) in [(shaping, self.puzzle.details.solution.is_empty()), (read_off, false)] {
            let share = 1.0 / (kinds.len() + usize::from(wishes.has_cages())) as f64;
            for kind in kinds {
                let wanted = if is_whole(kind) { usize::MAX } else { sites.wanted(kind, share, self.random) };
                if !self.place(
                    (kind, wishes.number_of(kind)),
                    wanted,
                    &mut sites,
                    &mut answer,
                    may_reshape,
                )? && !is_whole(kind)
                {
                    return Ok(None);
                }
            }
        }
        self.puzzle.rules.extend(negatives);
        self.puzzle.merge_marks();
        if verify::answer(&self.puzzle, &answer).is_err() {
            return Ok(None);
        }
        if wishes.has_cages() {
            return Ok(cages::cover(self, &answer)?.then(|| self.puzzle.clone()));
        }
        let task = Task::solve().with_limits(self.budget.left(None).map_err(Error::Stopped)?);
        let mut thinner = Thinner::new(&self.puzzle, &task)?.with_groups(inventor.orbits.clone());
        if !self.puzzle.marks.is_empty() || self.puzzle.side() > 9 {
            thinner = thinner.with_effort(self.effort.max(if wishes.is_empty() { 20_000 } else { 0 }));
        }
        let kept = thinner
            .thin_within(self.budget, std::slice::from_ref(&answer), std::slice::from_mut(self.random))
            .remove(0)?;
        Ok(given(&self.puzzle, &answer, &kept))
    }

    /// Up to so many solutions of a puzzle, and whether the search came to its end.
    fn solutions(&self, puzzle: &Sudoku, most: u64) -> Result<(Vec<Vec<i64>>, bool), Error> {
        let limits = self.budget.left(Some(self.effort)).map_err(Error::Stopped)?;
        let outcome = puzzle.run(&Task::solve_up_to(most).with_limits(limits).ignoring_unread())?;
        self.budget.spend(outcome.stats().decisions);
        match outcome.stopped() {
            Some(cause) if cause != StopCause::Decisions => Err(Error::Stopped(cause)),
            _ => Ok((outcome.answers().to_vec(), outcome.status() != Status::Unknown)),
        }
    }

    /// A solution of the puzzle so far. A few random givens steer it, where they can.
    fn steered_answer(&mut self, givens: usize) -> Result<(Option<Vec<i64>>, bool), Error> {
        let (mut steered, scattered) =
            (self.puzzle.clone(), Scatter::new(&self.puzzle).grid(givens, self.random));
        for (index, value) in scattered
            .into_iter()
            .enumerate()
            .filter(|&(index, value)| value != 0 && self.puzzle.admits(index, value.into()))
        {
            steered.restrict(index, |own| own == value);
        }
        self.solutions(&steered, 1).map(|(mut answers, is_over)| (answers.pop(), is_over))
    }

    /// The solution that a draft stores, or else a random one.
    fn any_answer(&mut self) -> Result<Option<Vec<i64>>, Error> {
        if let Some(stored) =
            self.puzzle.notes().solution.filter(|stored| verify::answer(&self.puzzle, stored).is_ok())
        {
            return Ok(Some(stored));
        }
        let mut givens = self.puzzle.geometry.values() + 2;
        loop {
            match self.steered_answer(givens)? {
                (None, true) if givens == 0 => {
                    return Err(Error::Usage("no grid obeys the rules and clues that are given".to_owned()));
                }
                (None, _) if givens > 0 => givens /= 2,
                (answer, _) => return Ok(answer),
            }
        }
    }

    /// Adds marks of a kind, each with its mirror images, until they have so many cells or no more are found. Says
    /// whether there is any. Those that `may_reshape` the grid need not suit the answer, if another one suits them.
    fn place(
        &mut self,
        (kind, number): (&'static MarkKind, Option<i64>),
        wanted: usize,
        sites: &mut Sites,
        answer: &mut Vec<i64>,
        may_reshape: bool,
    ) -> Result<bool, Error> {
        let (geometry, mut placed, mut searches) = (self.puzzle.geometry.clone(), 0, 0);
        let symmetry = if wanted == usize::MAX { Symmetry::NONE } else { self.symmetry };
        for cells in sites.candidates(kind, self.random) {
            let Some(images) = symmetry.images(&cells, &geometry).map(|images| sites.once_each(kind, images))
            else {
                continue;
            };
            if placed >= wanted || !sites.are_free(kind, &images) {
                continue;
            }
            let digits = Vec::from_iter(answer.iter().map(|value| value + geometry.digit_offset()));
            let grid = Filled { geometry: &geometry, digits: &digits };
            let fitting: Option<Vec<Mark>> = images
                .iter()
                .map(|cells| sites::mark_that_fits((kind, number), cells, &grid, self.random))
                .collect();
            let (before, does_fit) = (self.puzzle.marks.len(), fitting.is_some());
            let any = |cells: &Vec<usize>| {
                [number, Some(10)]
                    .into_iter()
                    .find_map(|number| Mark::new(kind, Draft::new(number, cells.clone()), &geometry).ok())
            };
            let Some(marks) = fitting.or_else(|| {
                images.iter().map(any).collect::<Option<_>>().filter(|_| may_reshape && searches < 40)
            }) else {
                continue;
            };
            if marks.iter().any(|mark| sites::says_nothing(mark, &geometry)) {
                continue;
            }
            self.puzzle.marks.extend(marks);
            if !does_fit {
                searches += 1;
                let Some(other) = self.steered_answer(2)?.0 else {
                    self.puzzle.marks.truncate(before);
                    continue;
                };
                *answer = other;
            }
            placed += images.iter().map(Vec::len).sum::<usize>();
            images.iter().for_each(|cells| sites.take(kind.site, cells));
        }
        Ok(placed > 0)
    }
}
