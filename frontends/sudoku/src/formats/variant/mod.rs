//! The `variant` form: plain text in which each part of a puzzle follows a heading such as `regions:`.

mod layout;
mod maps;
mod notes;
mod read;
mod sections;
mod write;

use quandary_puzzle::{Fit, Form, Options};

pub(super) use read::read;
pub(super) use write::write;

use super::common::headings::{GRID, PROSE, PUZZLE, Section, heading, states_a_rule};
use super::common::titles::is_empty_or_comment;
use crate::flags::Stated;
use crate::text::has_digit;
use read::read_grid;
use sections::{sections, split};

pub(super) const VARIANT: Form =
    Form::split_by("variant", split).skipping(is_empty_or_comment).recognised_by(fit);

/// Whether a Sudoku follows `grid:`. The word may also be a title over each of many, or head a crossword.
fn has_a_headed_grid(head: &str, stated: &Stated) -> bool {
    let count = |name| {
        head.lines()
            .filter_map(heading)
            .filter(|section| section.is(name) && section.number.is_empty())
            .count()
    };
    let is_sudoku = |grid: &Section<'_>| {
        has_digit(grid.body) && (count("digits") > 0 || read_grid(grid.body, stated).is_ok())
    };
    (1..=count(PUZZLE).max(1)).contains(&count(GRID))
        && count("words") == 0
        && sections(head).iter().find(|section| section.is(GRID)).is_some_and(is_sudoku)
}

pub(super) fn fit(head: &str, options: &Options) -> Fit {
    let is_prose = |line| heading(line).is_some_and(|section| section.is(PROSE));
    let has_a_rule = head.lines().any(|line| states_a_rule(line.as_bytes()) || is_prose(line));
    let stated = Stated::by(options);
    // Other spellings of these are titles, as in a list of puzzles with their solutions.
    let follows_a_grid = |names: [&str; 2]| {
        let is_named = |line: &str| heading(line).is_some_and(|section| names.contains(&section.name));
        head.lines().skip(1).any(is_named) && read(head, &stated).is_ok()
    };
    if has_a_rule || has_a_headed_grid(head, &stated) || follows_a_grid(["entries", "solution"]) {
        Fit::Certain
    } else if follows_a_grid(["author", "comment"]) {
        Fit::Likely
    } else {
        Fit::No
    }
}
