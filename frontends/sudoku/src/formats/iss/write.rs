//! Writes ISS's text, an item on each line. Each kind of mark writes its own.

use super::{grid, grid_rules};
use crate::Sudoku;
use crate::rules::common::iss;
use crate::rules::full_rank;

pub(crate) fn write(puzzle: &Sudoku, answer: Option<&[i64]>) -> Result<String, String> {
    let (geometry, offset) = (&puzzle.geometry, puzzle.geometry.digit_offset());
    let (mut items, region_size) = grid::write(geometry)?;
    items.extend(grid_rules::write(puzzle, region_size)?);
    // There it is one setting whether full-rank clues may tie.
    if puzzle.marks_of(&full_rank::SHARED).next().is_some() {
        if puzzle.marks_of(&full_rank::KIND).next().is_some() || puzzle.rules.contains(&full_rank::DISTINCT) {
            return Err("the mixture of ranks that may tie and ranks that may not".to_owned());
        }
        items.push("FullRankTies~any".to_owned());
    }
    let given = |index: usize| {
        let admits = |digit: &i64| {
            answer.map_or_else(
                || puzzle.admits(index, digit - offset),
                |answer| answer[index] == digit - offset,
            )
        };
        let digits = Vec::from_iter(geometry.digits_of(index).filter(admits));
        let is_numbering =
            geometry.unknown_regions().is_some() && (1..2).contains(&(index / geometry.grid_size()));
        let is_needed = if is_numbering {
            puzzle.candidates_of(index).is_some()
        } else {
            digits.len() < geometry.values()
        };
        match () {
            _ if is_needed && (is_numbering || digits.is_empty()) => {
                Err(format!("the candidates of {}", geometry.name(index)))
            }
            _ if is_needed => {
                Ok(format!("~{}_{}", iss::cell_name(index, geometry), iss::joined(digits, "_")))
            }
            _ => Ok(String::new()),
        }
    };
    let givens: String = (0..geometry.size()).map(given).collect::<Result<_, _>>()?;
    items.extend(Some(givens).filter(|givens| !givens.is_empty()));
    for mark in &puzzle.marks {
        let lost = || format!("the {}; `variant` holds every rule", mark.label(geometry));
        items.extend((mark.kind.iss.write)(mark, geometry).ok_or_else(lost)?);
    }
    Ok(items.iter().map(|item| format!(".{item}\n")).collect())
}
