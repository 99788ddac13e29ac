//! Invented variants and completed drafts have one solution, and look like a person's work.

use std::collections::BTreeSet;

use quandary_puzzle::{Generator, Random, Source, Status};
use quandary_sudoku::SudokuGenerator;

use super::*;

type Place = (i32, i32);

fn made(options: &Options, seed: u64) -> (Sudoku, String) {
    let puzzle = SudokuGenerator::new(options, &Task::solve())
        .unwrap()
        .generate(&mut [Random::new(seed, 0)])
        .remove(0)
        .unwrap();
    let text = written(&puzzle, "variant").unwrap();
    assert_eq!(read(&text).run(&Task::check()).unwrap().status(), Status::Unique, "{text}");
    (puzzle, text)
}

/// The cells of each mark of a name.
fn marks(text: &str, name: &str) -> Vec<Vec<Place>> {
    let place = |cell: &str| {
        cell[1..]
            .split_once('c')
            .map(|(row, column)| (row.parse().unwrap(), column.parse().unwrap()))
            .unwrap()
    };
    let own = text.lines().filter(|line| line.split([' ', ':']).next() == Some(name));
    own.map(|line| line.split_once(": ").unwrap().1.split(' ').map(place).collect()).collect()
}

fn is_connected(cells: &[Place]) -> bool {
    let mut reached = vec![cells[0]];
    while let Some(&next) = cells
        .iter()
        .find(|a| !reached.contains(a) && reached.iter().any(|b| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

fn givens(puzzle: &Sudoku) -> usize {
    puzzle.board().cells().filter(|&cell| puzzle.board().given(cell).is_some()).count()
}

#[test]
fn a_killer_has_no_givens_and_small_connected_cages_over_the_whole_grid() {
    for (seed, flags, side) in [
        (1, "with killer", 9),
        (2, "with cage size 6", 6),
        (3, "with killer symmetry rotate180", 9),
        (4, "with killer,jigsaw size 6", 6),
    ] {
        let (puzzle, text) = made(&options(flags), seed);
        let cages = marks(&text, "cage");
        assert!(
            givens(&puzzle) == 0
                && cages.concat().len() as i32 == side * side
                && BTreeSet::from_iter(cages.concat()).len() as i32 == side * side
        );
        assert!(
            cages.iter().all(|cage| is_connected(cage) && cage.len() <= 5)
                && 4 * cages.iter().filter(|cage| cage.len() == 1).count() <= cages.len(),
            "{text}"
        );
        let turned = |cage: &Vec<Place>| {
            Vec::from_iter(cage.iter().rev().map(|&(row, column)| (side + 1 - row, side + 1 - column)))
        };
        assert!(
            !flags.contains("symmetry") || cages.iter().all(|cage| cages.contains(&turned(cage))),
            "{text}"
        );
    }
}

#[test]
fn a_jigsaw_has_connected_regions_that_are_not_boxes() {
    for side in [5, 6, 9, 10] {
        let (puzzle, _) = made(&options(&format!("with jigsaw size {side}")), 1);
        let board = puzzle.board();
        let region = |number| {
            Vec::from_iter(
                board
                    .cells()
                    .filter(|&cell| board.region(cell) == number)
                    .map(|cell| (cell.row() as i32, cell.column() as i32)),
            )
        };
        assert!(
            puzzle.box_shape().is_none()
                && (1..=side).all(|number| region(number).len() == side && is_connected(&region(number)))
        );
    }
}

#[test]
fn lines_neither_share_a_cell_nor_cross() {
    for seed in 0..4 {
        let (_, text) = made(&options("with thermos,arrow size 6 symmetry mirror"), seed);
        let lines = [marks(&text, "thermometer"), marks(&text, "arrow")];
        assert!(lines.iter().all(|lines| !lines.is_empty()), "{text}");
        let lines = lines.concat();
        let steps = lines.iter().flat_map(|line| line.windows(2).map(|w| (w[0].0 + w[1].0, w[0].1 + w[1].1)));
        let spots = Vec::from_iter(
            lines.concat().into_iter().map(|(row, column)| (2 * row, 2 * column)).chain(steps),
        );
        assert_eq!(BTreeSet::from_iter(&spots).len(), spots.len(), "{text}");
        assert!(spots.iter().all(|&(row, column)| spots.contains(&(row, 14 - column))), "{text}");
    }
}

#[test]
fn each_mark_that_is_offered_can_be_invented() {
    let refusal = SudokuGenerator::new(&options("with nothing"), &Task::solve()).err().unwrap().to_string();
    for name in refusal.split_once("kropki, ").unwrap().1.split(", ") {
        assert!(!marks(&made(&options(&format!("with {name} size 6")), 1).1, name).is_empty(), "{name}");
    }
    assert!(made(&options("with kropki size 6"), 1).1.contains("non-consecutive, negative-ratio"));
}

#[test]
fn a_completed_draft_keeps_its_clues_and_needs_each_new_given() {
    let draft = "box: 2x3\n1...................................\nthermometer: r2c2 r3c3 r4c4\n";
    let (puzzle, text) =
        made(&Options::new().with_file("complete", Source::read("draft", draft.as_bytes()).unwrap()), 5);
    assert!(
        text.contains("grid:\n1 ") && text.contains("thermometer: r2c2 r3c3 r4c4") && givens(&puzzle) > 1
    );
    let redundant = quandary_puzzle::Candidates::of(&puzzle, &Task::solve())
        .unwrap()
        .redundant_clues(&puzzle, &Task::solve())
        .unwrap();
    assert!(redundant.iter().all(|clue| clue.is_rule() || clue.label() == "r1c1=1"), "{redundant:?}");
}
