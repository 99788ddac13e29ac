//! Checks a grid against a Sudoku's clues and rules by plain arithmetic, without the engine.

use quandary_puzzle::Violation;

use crate::Sudoku;
use crate::mark::{Kind, Mark};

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
        if let Some(cause) = fault(mark, &line, values as i64) {
            let cells = mark.cells.iter().map(|&index| geometry.cell(index));
            return Err(Violation::new(mark.label(geometry), cause).at(cells));
        }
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
    let ratios = puzzle.ratios();
    for &rule in &puzzle.rules {
        for [a, b] in puzzle.pairs(rule) {
            if grid[a] != 0 && grid[b] != 0 && !rule.allows(grid[a], grid[b], &ratios) {
                let label = format!("{} at {} and {}", rule.name(), cell(a), cell(b));
                let cause = format!("{} and {} cannot stand there", symbol(a), symbol(b));
                return Err(Violation::new(label, cause).at([cell(a), cell(b)]));
            }
        }
    }
    Ok(())
}

/// How the values on a mark's cells break it, if they do.
fn fault(mark: &Mark, line: &[i64], greatest: i64) -> Option<String> {
    let number = mark.value();
    let unless = |holds: bool, cause: &str| (!holds).then(|| cause.to_owned());
    let adds_up = |values: &[i64], wanted: i64| {
        let total: i64 = values.iter().sum();
        (total != wanted).then(|| format!("the sum is {total}, not {wanted}"))
    };
    let mut sorted = line.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    let repeats = || unless(sorted.len() == mark.distinct_cells().len(), "a value appears twice");
    let (least, most) = (sorted[0], sorted[sorted.len() - 1]);
    match mark.kind {
        Kind::Cage => repeats().or_else(|| adds_up(line, mark.number?)),
        Kind::ExtraRegion => repeats(),
        Kind::Odd => unless(line.iter().all(|value| value % 2 == 1), "a value is even"),
        Kind::Even => unless(line.iter().all(|value| value % 2 == 0), "a value is odd"),
        Kind::Thermometer => unless(line.is_sorted_by(|a, b| a < b), "the values do not rise from the bulb"),
        Kind::Arrow => {
            let (circle, shaft) = line.split_at(number as usize);
            adds_up(
                shaft,
                circle.iter().fold(0, |spelled, digit| spelled * 10_i64.pow(digit.ilog10() + 1) + digit),
            )
        }
        Kind::Palindrome => unless(line.iter().eq(line.iter().rev()), "the line reads otherwise backwards"),
        Kind::Renban => {
            repeats().or_else(|| unless(most - least + 1 == sorted.len() as i64, "the values are not a run"))
        }
        Kind::Whispers => {
            let are_apart = line.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= number);
            unless(are_apart, &format!("two neighbours differ by less than {number}"))
        }
        Kind::Difference => unless(most - least == number, &format!("the values do not differ by {number}")),
        Kind::Ratio => unless(most == least * number, &format!("neither value is {number} times the other")),
        Kind::Xv | Kind::LittleKiller => adds_up(line, number),
        Kind::Sandwich => adds_up(line.split(|&value| value == 1 || value == greatest).nth(1)?, number),
    }
}
