//! Clue removal, and runs of a generator.

use quandary::puzzle::{Error, Generator, Kinds, Options, Random, Run, Task, Thinner};
use quandary::{Limits, Settings};

use crate::latin::{Grid, Latin, Transcript, brute_force, rules};

fn count(grid: Grid) -> usize {
    brute_force(grid, &rules(), 2).len()
}

/// Thins one square in five, and returns the puzzles with values from 1.
fn thinned<const LEAST: i64>(set_up: impl Fn(Thinner) -> Thinner) -> Vec<Grid> {
    let squares: Vec<[i64; 16]> =
        brute_force([None; 16], &rules(), usize::MAX).into_iter().step_by(5).collect();
    let answers: Vec<Vec<i64>> =
        squares.iter().map(|square| square.map(|value| value - 1 + LEAST).into()).collect();
    let mut randoms: Vec<Random> = (0..answers.len()).map(|index| Random::new(9, index as u64)).collect();
    let kept = set_up(Thinner::new(&Latin::<LEAST>::default(), &Task::check()).unwrap())
        .thin(&answers, &mut randoms);
    let grid = |(square, kept): (&[i64; 16], Vec<usize>)| {
        std::array::from_fn(|cell| kept.contains(&cell).then_some(square[cell]))
    };
    squares.iter().zip(kept.into_iter().map(Result::unwrap)).map(grid).collect()
}

fn mirrored() -> Vec<Vec<usize>> {
    (0..8).map(|cell| vec![cell, 15 - cell]).collect()
}

#[test]
fn a_thinned_puzzle_is_unique_and_no_group_can_go_whether_in_step_or_alone() {
    for groups in [(0..16).map(|cell| vec![cell]).collect(), mirrored()] {
        let puzzles = thinned::<1>(|thinner| thinner.with_groups(groups.clone()));
        assert_eq!(puzzles, thinned::<0>(|thinner| thinner.with_groups(groups.clone())));
        for grid in puzzles {
            assert_eq!(count(grid), 1);
            for group in groups.iter().filter(|group| group.iter().any(|&cell| grid[cell].is_some())) {
                let mut less = grid;
                assert!(
                    group.iter().all(|&cell| less[cell].take().is_some()) && count(less) == 2,
                    "{grid:?}"
                );
            }
        }
    }
}

#[test]
fn thinning_stops_at_its_target_and_stays_unique_with_no_effort() {
    let givens = |grid: &Grid| grid.iter().flatten().count();
    assert!(
        thinned::<1>(|thinner| thinner.with_target(9))
            .iter()
            .all(|grid| (givens(grid), count(*grid)) == (9, 1))
    );
    assert!(
        thinned::<1>(|thinner| thinner.with_groups(mirrored()).with_target(11))
            .iter()
            .all(|grid| givens(grid) == 12)
    );
    assert!(
        thinned::<0>(|thinner| thinner.with_effort(0))
            .iter()
            .all(|grid| givens(grid) < 16 && count(*grid) == 1)
    );
}

struct Setter(Thinner, Vec<[i64; 16]>);

impl Generator for Setter {
    type Puzzle = Latin;

    fn new(_: &Options, task: &Task) -> Result<Self, Error> {
        Ok(Self(Thinner::new(&Latin::<1>::default(), task)?, brute_force([None; 16], &rules(), 100)))
    }

    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<Latin, Error>> {
        let answers: Vec<Vec<i64>> =
            randoms.iter_mut().map(|random| self.1[random.below(100)].into()).collect();
        let puzzle = |kept: Vec<usize>, answer: &[i64]| {
            Latin::new(std::array::from_fn(|cell| kept.contains(&cell).then_some(answer[cell])))
        };
        self.0
            .thin(&answers, randoms)
            .into_iter()
            .zip(&answers)
            .map(|(kept, answer)| Ok(puzzle(kept?, answer)))
            .collect()
    }

    fn batch_size(&self) -> usize {
        7
    }
}

fn generate(task: Task, seed: u64, threads: usize) -> Result<String, Error> {
    let (mut settings, mut transcript) = (Settings::default(), Transcript::default());
    settings.seed = seed;
    let run =
        Run::new(Kinds::new().with_generator::<Setter>(), Options::new(), task.with_settings(settings))?;
    run.with_threads(threads).generate(&mut transcript).map(|()| String::from_utf8(transcript.0).unwrap())
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    let run = |count, seed, threads| generate(Task::generate(Some(count)), seed, threads).unwrap();
    let puzzles = run(60, 1, 1);
    assert_eq!(puzzles.lines().collect::<std::collections::BTreeSet<_>>().len(), 60);
    assert_eq!(run(60, 1, 3), puzzles);
    assert!(puzzles.starts_with(&run(5, 1, 2)) && !puzzles.starts_with(&run(5, 2, 2)));
}

#[test]
fn a_limit_is_an_error_and_never_a_doubtful_puzzle() {
    let mut limits = Limits::default();
    limits.decisions = Some(0);
    assert!(matches!(generate(Task::generate(Some(20)).with_limits(limits), 1, 2), Err(Error::Stopped(_))));
}

#[test]
fn random_choices_are_the_same_in_every_build() {
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
    Random::new(1, 2).shuffle(&mut items);
    assert_eq!(items, [0, 5, 6, 1, 2, 4, 3, 7]);
}
