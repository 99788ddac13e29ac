//! Tells the `line` form from the others, any of which may have lines of cells inside it.

use quandary_puzzle::{Fit, Options};

use super::common::normalize::normalize;
use super::common::signatures::{is_hodoku, is_link, is_solo_id};
use super::line::{cells_of, is_filler, is_heading, split_settings};
use super::{array, iss, json, line, opensudoku, rows, samurai, triples, variant};
use crate::flags::Stated;
use crate::symbols::is_cell_like;
use crate::text::has_digit;

/// How many lines detection looks at: enough to see a whole 16×16 grid, whose rows look like 4×4 puzzles.
const SAMPLE: usize = 40;

/// It is what a program gives in call after call, and trying the other forms would cost more than solving it.
fn is_one_usual_line(head: &str) -> bool {
    let cells = head.trim_ascii_end().as_bytes();
    let givens = cells.iter().filter(|cell| matches!(cell, b'1'..=b'9')).count();
    cells.len() == 81
        && (1..81).contains(&givens)
        && [b'.', b'0'].iter().any(|blank| givens + cells.iter().filter(|&cell| cell == blank).count() == 81)
}

pub(super) fn fit_line(head: &str, options: &Options) -> Fit {
    let stated = Stated::by(options);
    if is_one_usual_line(head) && stated.side().is_none_or(|side| side == 9) {
        return Fit::Certain;
    }
    let head = &*normalize(head);
    if [json::fit, opensudoku::fit, iss::fit, samurai::fit, variant::fit, triples::fit]
        .iter()
        .any(|fit| fit(head, options) > Fit::No)
        || array::fit(head, options) > Fit::Possible
    {
        return Fit::No;
    }
    if rows::is_a_sparse_grid(head, &stated) {
        return Fit::No;
    }
    let lines = head
        .lines()
        .filter(|line| !is_filler(line.as_bytes()))
        .skip_while(|line| is_heading(line.as_bytes()));
    let (mut seen, mut good, mut damaged) = (0, 0, 0);
    for line in lines.take(SAMPLE) {
        let bytes = line.trim().as_bytes();
        if is_solo_id(bytes) || is_link(bytes) || is_hodoku(bytes) {
            return Fit::Certain;
        }
        let (before, settings) = split_settings(line);
        let (text, cells) = cells_of(before);
        let puzzle = line::read(line, &stated).ok();
        // Packed rows are never this long, but for those that are drawn with bars.
        let is_long = cells.packed && cells.len() >= 36 && cells.len() == text.chars().count();
        let has_clues = has_digit(text) || text.contains('#');
        if is_long && has_clues && puzzle.as_ref().is_some_and(|puzzle| puzzle.givens.contains(&0)) {
            return Fit::Certain;
        }
        seen += 1;
        good += usize::from(puzzle.is_some());
        let is_meant_as_a_line = is_long || !settings.is_empty();
        damaged += usize::from(
            is_meant_as_a_line && text.bytes().filter(|&byte| is_cell_like(byte)).count() * 2 > text.len(),
        );
    }
    if good > 0 && good * 4 >= seen * 3 && head.contains(char::is_alphanumeric) {
        Fit::Likely
    } else if good * 2 > seen || damaged > 0 {
        Fit::Possible
    } else {
        Fit::No
    }
}
