//! Clashes, suggestions and mistakes are what they claim to be, and minimal.

use quandary::puzzle::{Board, Cell, Clue, InputError, Puzzle, Random, Record, Status, Task, Violation};
use quandary::sudoku::Sudoku;
use quandary::{Limits, Model, Var};

use crate::latin::{Grid, Latin, brute_force, rules};

fn scatter(random: &mut Random, most: usize) -> Grid {
    let mut grid = [None; 16];
    for _ in 0..=random.below(most) {
        grid[random.below(16)] = Some(1 + random.below(4) as i64);
    }
    grid
}

fn position(cell: Cell) -> usize {
    4 * cell.row() + cell.column()
}

/// The grid with some clues added, but for the one at `skipped`.
fn with(mut grid: Grid, clues: &[Clue], skipped: Option<usize>) -> Grid {
    for (_, clue) in clues.iter().enumerate().filter(|&(index, _)| Some(index) != skipped) {
        let (cell, value) = clue.label().split_once('=').unwrap();
        assert_eq!(cell, clue.cells()[0].to_string());
        grid[position(clue.cells()[0])] = value.parse().ok();
    }
    grid
}

fn count(grid: Grid) -> usize {
    brute_force(grid, &rules(), 2).len()
}

#[test]
fn a_clash_and_its_rules_have_no_solution_and_nothing_to_spare() {
    let mut subtle = 0;
    for grid in (0..500).map(|seed| scatter(&mut Random::new(seed, 0), 7)).filter(|&grid| count(grid) == 0) {
        let puzzle = Latin::<1>::new(grid);
        let outcome = puzzle.run(&Task::check().explained()).unwrap();
        let diagnosis = outcome.diagnosis().unwrap();
        let (clash, empty) = (diagnosis.clash(), [None; 16]);
        assert!(diagnosis.is_minimal() && with(grid, clash, None) == grid);
        assert!((0..clash.len()).all(|skipped| count(with(empty, clash, Some(skipped))) > 0), "{grid:?}");
        let has_solution_without = |skipped: &str| {
            let mut kept = rules();
            kept.retain(|(label, _)| diagnosis.rules().contains(label) && label != skipped);
            !brute_force(with(empty, clash, None), &kept, 1).is_empty()
        };
        assert!(!has_solution_without("") && diagnosis.rules().iter().all(|rule| has_solution_without(rule)));
        // A value twice in a line is never hidden behind something subtler.
        let repeats = |(_, line): (_, [usize; 4])| {
            (0..4).any(|i| {
                grid[line[i]].is_some() && line[..i].iter().any(|&other| grid[other] == grid[line[i]])
            })
        };
        assert_eq!(rules().into_iter().any(repeats), (clash.len(), diagnosis.rules().len()) == (2, 1));
        subtle += usize::from(clash.len() > 2);
    }
    assert!(subtle > 10, "{subtle}");
}

#[test]
fn differ_is_exact_and_a_suggestion_leaves_one_solution_with_nothing_to_spare() {
    let mut partly_forced = 0;
    for grid in (0..200).map(|seed| scatter(&mut Random::new(seed, 1), 7)).filter(|&grid| count(grid) == 2) {
        let (puzzle, all) = (Latin::<1>::new(grid), brute_force(grid, &rules(), usize::MAX));
        let outcome = puzzle.run(&Task::check().explained()).unwrap();
        let diagnosis = outcome.diagnosis().unwrap();
        let differ: Vec<usize> =
            (0..16).filter(|&cell| all.iter().any(|other| other[cell] != all[0][cell])).collect();
        assert_eq!(diagnosis.differ().iter().copied().map(position).collect::<Vec<_>>(), differ);
        let suggest = diagnosis.suggest();
        assert!(diagnosis.is_minimal() && count(with(grid, suggest, None)) == 1);
        assert!((0..suggest.len()).all(|skipped| count(with(grid, suggest, Some(skipped))) == 2), "{grid:?}");
        partly_forced += usize::from(differ.len() < grid.iter().filter(|cell| cell.is_none()).count());
    }
    assert!(partly_forced > 10, "{partly_forced}");
}

#[test]
fn a_partial_answer_is_wrong_only_if_it_cannot_be_finished_and_can_be_without_its_mistakes() {
    let mut seen = Vec::new();
    for mut random in (0..300).map(|seed| Random::new(seed, 2)) {
        let (grid, entries) = (scatter(&mut random, 5), scatter(&mut random, 5));
        let entries: Grid = std::array::from_fn(|cell| grid[cell].or(entries[cell]));
        let puzzle = Latin::<1>::new(grid);
        let outcome = puzzle.run(&Task::check_answer(entries)).unwrap();
        let expected =
            [(grid, Status::None), (entries, Status::Wrong)].into_iter().find(|&(grid, _)| count(grid) == 0);
        assert_eq!(outcome.status(), expected.map_or(Status::Incomplete, |(_, status)| status));
        let mut mended = entries;
        for cell in outcome.diagnosis().unwrap().mistakes().iter().map(|clue| position(clue.cells()[0])) {
            assert!(grid[cell].is_none() && mended[cell].take().is_some());
        }
        assert_eq!(count(mended) > 0, count(grid) > 0);
        seen.push(outcome.status());
    }
    assert!([Status::None, Status::Wrong, Status::Incomplete].iter().all(|status| seen.contains(status)));
}

#[test]
fn a_diagnosis_that_hits_a_limit_says_so_and_is_still_true() {
    let mut limits = Limits::default();
    limits.decisions = Some(25);
    let puzzle = Latin::<1>::default();
    let outcome = puzzle.run(&Task::check().explained().with_limits(limits)).unwrap();
    let diagnosis = outcome.diagnosis().unwrap();
    assert_eq!((outcome.status(), diagnosis.is_minimal()), (Status::Multiple, false));
    assert_eq!(count(with(puzzle.givens, diagnosis.suggest(), None)), 1);
}

/// Rules with no solution, beside others that have nothing to do with it.
struct Impossible(fn(&mut Model));

impl Puzzle for Impossible {
    const KIND: &'static str = "impossible";

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        Err(record.error("", "it has no text"))
    }

    fn board(&self) -> Board {
        Board::new(1, 1)
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        self.0(model);
        let y = model.var(1..=9);
        model.post(y.at_most(5)).label("y is small");
        vec![y]
    }

    fn verify(&self, _: &[i64]) -> Result<(), Violation> {
        Err(Violation::new("the rules", "nothing obeys them"))
    }
}

fn pigeons<const HOLES: usize>(model: &mut Model) {
    let pigeons = model.vars(HOLES + 1, 0..HOLES as i64);
    for (at, &pigeon) in pigeons.iter().enumerate() {
        for &other in &pigeons[..at] {
            model.post(!pigeon.equals(other)).label("one pigeon a hole");
        }
    }
}

#[test]
fn a_rule_that_is_hard_to_refute_is_blamed_alone() {
    let outcome = Impossible(pigeons::<8>).run(&Task::check().explained()).unwrap();
    let diagnosis = outcome.diagnosis().unwrap();
    assert_eq!((diagnosis.rules(), diagnosis.is_minimal()), (&["one pigeon a hole".to_owned()][..], true));
}

#[test]
fn rules_are_minimal_only_once_they_have_been_reduced() {
    let (puzzle, mut seen) = (Impossible(pigeons::<5>), Vec::new());
    let needed = puzzle.run(&Task::check()).unwrap().stats().decisions;
    for decisions in (1..12).map(|times| needed * times + 1) {
        let mut limits = Limits::default();
        limits.decisions = Some(decisions);
        let outcome = puzzle.run(&Task::check().explained().with_limits(limits)).unwrap();
        let diagnosis = outcome.diagnosis().unwrap();
        seen.push((diagnosis.rules().len(), diagnosis.is_minimal()));
    }
    assert!(
        seen.contains(&(2, false)) && seen.contains(&(1, true)) && !seen.contains(&(2, true)),
        "{seen:?}"
    );
}

#[test]
fn a_few_rules_are_found_among_thousands() {
    let puzzle = Impossible(|model| {
        let steps = model.vars(5_000, 1..=3);
        for (at, pair) in steps.windows(2).enumerate() {
            let rises = (3_000..3_003).contains(&at);
            let rule = if rises { pair[0].less_than(pair[1]) } else { !pair[0].equals(pair[1]) };
            model.post(rule).label(format!("step {at}"));
        }
    });
    let outcome = puzzle.run(&Task::check().explained()).unwrap();
    let mut rules = outcome.diagnosis().unwrap().rules().to_vec();
    rules.sort();
    assert_eq!(rules, ["step 3000", "step 3001", "step 3002"]);
}

#[test]
fn a_long_list_of_rules_comes_with_one_whose_absence_leaves_a_solution() {
    let puzzle = Impossible(|model| {
        let steps = model.vars(600, 1..=40);
        for (at, pair) in steps.windows(2).enumerate() {
            let rule = if at < 40 { pair[0].less_than(pair[1]) } else { pair[0].equals(pair[1]) };
            model.post(rule).label(format!("step {at}"));
        }
    });
    let outcome = puzzle.run(&Task::check().explained()).unwrap();
    let diagnosis = outcome.diagnosis().unwrap();
    let rising: Vec<String> = (0..40).map(|at| format!("step {at}")).collect();
    assert!(diagnosis.rules().len() == 40 && rising.iter().all(|rule| diagnosis.rules().contains(rule)));
    assert!(rising.iter().any(|rule| Some(&**rule) == diagnosis.culprit()));
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_clash_of_hundreds_of_clues_that_takes_a_search_is_minimal() {
    let mut grid = std::fs::read("../shared/data/sudoku/big/25-50.txt").unwrap()[..625].to_vec();
    grid[185] = b'1';
    let puzzle = Sudoku::read(&grid[..]).unwrap();
    let outcome = puzzle.run(&Task::check().explained()).unwrap();
    let diagnosis = outcome.diagnosis().unwrap();
    assert!(diagnosis.is_minimal() && outcome.stats().decisions > 0 && diagnosis.clash().len() > 100);

    // A fresh search checks the clash, and a sample of what it would be without one clue or one rule.
    let has_solution_without = |skipped: &str| {
        let mut model = Model::new();
        let cells = puzzle.model(&mut model);
        model.retain(|label| diagnosis.rules().iter().any(|rule| label == Some(rule) && rule != skipped));
        let mut clues = puzzle.clues(&cells);
        clues.retain(|clue| {
            clue.label() != skipped && diagnosis.clash().iter().any(|own| own.label() == clue.label())
        });
        model.solver().unwrap().assume(clues.iter().flat_map(Clue::literals)).solve().is_some()
    };
    let parts = diagnosis.clash().iter().map(Clue::label).chain(diagnosis.rules().iter().map(String::as_str));
    assert!(!has_solution_without("") && parts.step_by(12).all(has_solution_without));
}
