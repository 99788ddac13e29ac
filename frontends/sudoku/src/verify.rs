//! Checks a grid against a Sudoku's clues and rules by plain arithmetic, without the engine.

use quandary_puzzle::Violation;

use crate::Sudoku;
use crate::rules::common::Filled;

pub(crate) fn answer(puzzle: &Sudoku, answer: &[i64]) -> Result<(), Violation> {
    let (geometry, symbol) = (&puzzle.geometry, |value| puzzle.symbols.symbol(value));
    if answer.len() != geometry.size() {
        let cause = format!("expected {} cells, found {}", geometry.size(), answer.len());
        return Err(Violation::new("the grid", cause));
    }
    for (index, &value) in answer.iter().enumerate() {
        let at = [geometry.cell(index)];
        let (least, greatest) = puzzle.values_of(index).into_inner();
        if !(least.into()..=greatest.into()).contains(&value) {
            return Err(
                Violation::new("the grid", format!("{value} is not from {least} to {greatest}")).at(at)
            );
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
    let digits = Vec::from_iter(answer.iter().map(|value| value + geometry.digit_offset()));
    let grid = Filled { geometry, digits: &digits };
    geometry.unknown_regions().map_or(Ok(()), |size| found_regions(&grid, size))?;
    for rule in puzzle.rules.iter() {
        for (windows, cells) in rule.windows(geometry) {
            if !(windows.holds)(&cells, &Vec::from_iter(cells.iter().map(|&index| digits[index])), geometry) {
                let at = cells.iter().map(|&index| geometry.cell(index));
                return Err(
                    Violation::new(rule.label(&cells, geometry), "these digits cannot stand there").at(at)
                );
            }
        }
    }
    for (number, mark) in puzzle.marks.iter().enumerate() {
        grid.verify(mark).map_err(|cause| {
            Violation::new(puzzle.mark_labels().swap_remove(number), cause).at(mark.places(geometry))
        })?;
    }
    Ok(())
}

/// Checks the regions that were to be found, and that they are numbered in the order of their first cells.
fn found_regions(grid: &Filled<'_>, size: usize) -> Result<(), Violation> {
    let geometry = grid.geometry;
    let areas = geometry.areas_where(0..geometry.grid_size(), &|a, b| grid.region(a) == grid.region(b));
    for (number, area) in geometry.digits().zip(&areas) {
        let distinct = crate::set_of(area.iter().map(|&index| grid.digits[index])).len();
        let cause = match () {
            _ if area.len() != size => format!("it has {} cells, not {size}", area.len()),
            _ if distinct != size => "a digit appears twice".to_owned(),
            _ if grid.region(area[0]) != Some(number) => format!("its number is not {number}"),
            _ => continue,
        };
        let at = area.iter().map(|&index| geometry.cell(index));
        return Err(Violation::new(format!("the region of {}", geometry.cell(area[0])), cause).at(at));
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
                return Err(Violation::new(group.label(), cause).at([cell(first), cell(index)]));
            }
        }
    }
    for rule in puzzle.rules.iter() {
        let (allows, offset) =
            (rule.relation(&puzzle.geometry, &puzzle.marks), puzzle.geometry.digit_offset());
        for [a, b] in rule.pairs(&puzzle.geometry, &puzzle.marks) {
            if grid[a] != 0 && grid[b] != 0 && !allows(grid[a] + offset, grid[b] + offset) {
                let label = rule.label(&[a, b], &puzzle.geometry);
                let cause = format!("{} and {} cannot stand there", symbol(a), symbol(b));
                return Err(Violation::new(label, cause).at([cell(a), cell(b)]));
            }
        }
    }
    Ok(())
}
