//! Checks a grid against a Sudoku's clues and rules by plain arithmetic, without the engine.

use quandary_puzzle::Violation;

use crate::Sudoku;

pub(crate) fn answer(puzzle: &Sudoku, answer: &[i64]) -> Result<(), Violation> {
    let (geometry, symbol) = (&puzzle.geometry, |value| puzzle.symbols.symbol(value));
    let values = geometry.values();
    if answer.len() != geometry.size() {
        let cause = format!("expected {} cells, found {}", geometry.size(), answer.len());
        return Err(Violation::new("the grid", cause));
    }
    for (index, &value) in answer.iter().enumerate() {
        let at = [geometry.cell(index)];
        if !(1..=values as i64).contains(&value) {
            return Err(Violation::new("the grid", format!("{value} is not from 1 to {values}")).at(at));
        }
        if !puzzle.admits(index, value) {
            return Err(Violation::new(
                puzzle.clue_label(index),
                format!("the answer has {}", symbol(value)),
            )
            .at(at));
        }
    }
    placed(puzzle, answer)?;
    for mark in &puzzle.marks {
        let line: Vec<i64> = mark.cells.iter().map(|&index| answer[index]).collect();
        (mark.kind.verify)(mark, &line, values as i64)
            .map_err(|cause| Violation::new(mark.label(geometry), cause).at(mark.places(geometry)))?;
    }
    Ok(())
}

/// Checks the groups and pairs of a grid that may have blanks, which are 0.
pub(crate) fn placed(puzzle: &Sudoku, grid: &[i64]) -> Result<(), Violation> {
    let (cell, symbol) =
        (|index| puzzle.geometry.cell(index), |index: usize| puzzle.symbols.symbol(grid[index]));
    let mut place_of = vec![None; puzzle.geometry.values() + 1];
    for group in puzzle.groups() {
        place_of.fill(None);
        for &index in group.cells.iter().filter(|&&index| grid[index] != 0) {
            if let Some(first) = place_of[grid[index] as usize].replace(index) {
                let cause = format!("{} appears twice", symbol(index));
                return Err(Violation::new(group.label, cause).at([cell(first), cell(index)]));
            }
        }
    }
    for rule in puzzle.rules.iter() {
        let allows = rule.relation(&puzzle.geometry, &puzzle.marks);
        for [a, b] in rule.pairs(&puzzle.geometry, &puzzle.marks) {
            if grid[a] != 0 && grid[b] != 0 && !allows(grid[a], grid[b]) {
                let label = rule.label([a, b], &puzzle.geometry);
                let cause = format!("{} and {} cannot stand there", symbol(a), symbol(b));
                return Err(Violation::new(label, cause).at([cell(a), cell(b)]));
            }
        }
    }
    Ok(())
}
