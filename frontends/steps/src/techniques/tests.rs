//! Every technique against known solutions, and against published examples.

use indexmap::IndexSet;
use quandary_engine::Limits;
use quandary_puzzle::{Budget, Generator, Options, Puzzle, Random, Task, Thinner};
use quandary_sudoku::{Sudoku, SudokuGenerator};

use super::FRIENDLY;
use super::chains::forcing::FORCING;
use crate::candidate::Candidate;
use crate::coach::Coach;
use crate::finding::{Finds, Technique, Wanted};
use crate::ladder::Ladder;
use crate::position::Position;
use crate::rating::Rating;

const JIGSAW: &str =
    "regions:\nA A A B B B\nA A C C B B\nA C C D D B\nE C C D D F\nE E D D F F\nE E E F F F\n";

/// A puzzle's position and its solution.
type Start = (Position, Vec<usize>);

fn generated(flags: &[(&str, &str)], count: u64) -> Vec<Start> {
    let options = flags.iter().fold(Options::new(), |options, (flag, value)| options.with_value(flag, value));
    let mut randoms = Vec::from_iter((0..count).map(|index| Random::new(19, index)));
    let puzzles = SudokuGenerator::new(&options, &Task::solve()).unwrap().generate(&mut randoms);
    let coaches = puzzles.into_iter().map(|puzzle| Coach::new(&puzzle.unwrap()).unwrap());
    coaches.map(|coach| (coach.start, coach.solution.unwrap())).collect()
}

fn jigsaws(count: u64) -> Vec<Start> {
    let empty = Sudoku::read(JIGSAW.as_bytes()).unwrap();
    let answers = empty.run(&Task::solve_up_to(count)).unwrap().answers().to_vec();
    let mut randoms = Vec::from_iter((0..count).map(|index| Random::new(19, index)));
    let kept = Thinner::new(&empty, &Task::solve()).unwrap().thin(&answers, &mut randoms);
    let blank = Coach::new(&empty).unwrap().start;
    let start = |(answer, kept): (&Vec<i64>, Result<Vec<usize>, _>)| {
        let (mut position, solution) =
            (blank.clone(), Vec::from_iter(answer.iter().map(|&own| own as usize - 1)));
        kept.unwrap().into_iter().for_each(|cell| position.place(Candidate { cell, value: solution[cell] }));
        (position, solution)
    };
    answers.iter().zip(kept).map(start).collect()
}

/// Checks all that these techniques find, and returns the names of those that found something.
fn check(position: &Position, solution: &[usize], techniques: &[&Technique]) -> IndexSet<&'static str> {
    let budget = &Budget::start(&Limits::default());
    let mut finds =
        Finds { wanted: Wanted::All, explains: true, solution: Some(solution), budget, found: Vec::new() };
    techniques.iter().for_each(|technique| _ = (technique.find)(position, &mut finds));
    for step in &finds.found {
        let is_true = |own: &Candidate| solution[own.cell] == own.value;
        assert!(step.place.iter().all(is_true) && !step.remove.iter().any(is_true), "{step:?}");
        assert!(step.place.iter().chain(&step.remove).all(|&own| position.has(own)), "{step:?}");
    }
    finds.found.iter().map(|step| step.technique.name).collect()
}

/// Tries the techniques at the start, and before the first few steps that are harder than singles.
fn check_the_way(starts: Vec<Start>, techniques: &[&Technique], positions: usize) -> IndexSet<&'static str> {
    let (budget, mut used) = (Budget::start(&Limits::default()), IndexSet::new());
    for (start, solution) in starts {
        let (mut ladder, mut way) = (Ladder::new(start.clone(), Some(solution.clone())), Vec::new());
        while way.len() < positions && !ladder.position.is_solved() {
            let step = ladder.next(&budget).unwrap().unwrap();
            way.extend((step.rating > Rating(25)).then(|| ladder.position.clone()));
            ladder.take(&step);
        }
        way.push(start);
        way.iter().take(positions).for_each(|position| used.extend(check(position, &solution, techniques)));
    }
    used
}

#[test]
fn no_technique_contradicts_the_solution_of_a_small_grid() {
    let all = Vec::from_iter(Technique::all());
    let starts = [
        generated(&[("size", "4")], 4),
        generated(&[("size", "6")], 3),
        generated(&[("size", "6"), ("rules", "diagonal")], 3),
        generated(&[("size", "6"), ("rules", "anti-knight")], 1),
        generated(&[("size", "5"), ("box", "1x5")], 3),
        jigsaws(3),
    ];
    assert!(check_the_way(starts.concat(), &all, 2).contains("common-peer"));
}

#[test]
#[ignore = "slow without optimisation"]
fn no_pattern_contradicts_the_solution_of_a_9x9_grid() {
    let patterns = Vec::from_iter(Technique::all().filter(|&own| !FORCING.iter().any(|chain| chain == own)));
    let starts =
        [generated(&[], 12), generated(&[("rules", "diagonal")], 2), generated(&[("box", "1x9")], 1)];
    let used = check_the_way(starts.concat(), &patterns, 2);
    let unused =
        Vec::from_iter(FRIENDLY.iter().filter(|own| own.name != "remote-pair" && !used.contains(own.name)));
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn a_remote_pair_needs_an_even_number_of_cells() {
    let steps = |cells: &str| {
        let pairs = String::from_iter(cells.split(' ').map(|cell| format!(" {cell}={{1,2}}")));
        let puzzle = Sudoku::read(format!("box: 3x3\ncandidates:{pairs}").as_bytes()).unwrap();
        let found =
            Coach::new(&puzzle).unwrap().find_all(&[Technique::named("remote-pair").unwrap()]).unwrap();
        Vec::from_iter(found.iter().map(|step| step.text()))
    };
    assert_eq!(steps("r1c1 r1c4 r4c4"), [""; 0]);
    let text = "1 and 2 alternate along r1c1, r1c4, r4c4 and r4c7, whose ends hold both, so r1c7 and r4c1 cannot be 1 or 2.";
    assert_eq!(steps("r1c1 r1c4 r4c4 r4c7"), [text]);
}

#[test]
#[ignore = "slow without optimisation"]
fn no_technique_contradicts_the_solution_of_many_grids() {
    let all = Vec::from_iter(Technique::all());
    let starts = [
        generated(&[], 6),
        generated(&[("rules", "diagonal")], 2),
        generated(&[("size", "7"), ("box", "1x7")], 4),
        jigsaws(50),
    ];
    check_the_way(starts.concat(), &all, 4);
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_published_examples_are_found() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/sudoku/techniques/cases.tsv");
    let cases = std::fs::read_to_string(path).unwrap();
    let is_missed = |case: &&str| {
        let [name, grid, removed, placed] = Vec::from_iter(case.split('\t'))[..] else { panic!("{case}") };
        let coach = Coach::new(&Sudoku::read(grid.as_bytes()).unwrap()).unwrap();
        let steps = coach.find_all(&[Technique::named(name).unwrap()]).unwrap();
        let text = |marks: Vec<crate::Mark>| Vec::from_iter(marks.iter().map(ToString::to_string)).join(" ");
        !steps.iter().any(|step| text(step.remove()) == removed && text(step.place()) == placed)
    };
    let missed = Vec::from_iter(cases.lines().filter(is_missed));
    assert!(missed.is_empty() && !cases.is_empty(), "{}", missed.join("\n"));
}
