//! Tells a codeword, whose numbers stand for letters, from a grid whose digits are given.

use std::collections::HashSet;

use quandary_puzzle::Cell;

use super::list::notation::is_number;
use super::{Draft, content};
use crate::fault::Fault;
use crate::wording::{CODEWORD, unsupported};

fn refusal(piece: &str) -> Fault<'_> {
    Fault::new(piece, unsupported(CODEWORD))
}

/// Refuses rows of blocks and numbers with spaces between them, if some number is too wide for a cell.
pub(super) fn check_text(text: &str, needs_blocks: bool) -> Result<(), Fault<'_>> {
    let is_block = |cell: &str| matches!(cell, "#" | "##" | "." | "*" | "■" | "█");
    let is_code = |cell: &str| cell.len() <= 2 && is_number(cell);
    let width = |line: &str| {
        let is_cell = |cell: &str| is_code(cell) || is_block(cell) || cell.chars().count() == 1;
        cells(line).try_fold(0, |width, cell| is_cell(cell).then_some(width + 1)).filter(|&width| width > 2)
    };
    let lines = || text.lines().take(2 * crate::limits::MAX_SIDE);
    let Some((first, columns)) = lines().find_map(|line| Some((line, width(line)?))) else { return Ok(()) };
    let rows = || lines().filter(|line| width(line) == Some(columns));
    let all = || rows().flat_map(cells);
    let is_one = rows().nth(1).is_some()
        && all().any(|cell| cell.len() == 2 && is_code(cell))
        && (!needs_blocks || all().any(is_block))
        && all().filter(|cell| is_code(cell)).count() * 2 > all().filter(|cell| !is_block(cell)).count();
    if is_one { Err(refusal(first.trim())) } else { Ok(()) }
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '|']).filter(|cell| !cell.is_empty())
}

/// Refuses a grid that is mostly digits, where the words are made of letters. `lists` are the dictionaries.
pub(super) fn check_draft<'a, 'b>(
    draft: &Draft<'_>,
    lists: impl Iterator<Item = &'b str>,
) -> Result<(), Fault<'a>> {
    let digits = || draft.given_letters().filter(|letter| is_number(letter));
    if digits().collect::<HashSet<_>>().len() < 3 {
        return Ok(());
    }
    let open: HashSet<Cell> = draft.slots.iter().flat_map(|slot| slot.cells()).collect();
    let listed = lists.flat_map(|list| content(list).take(100));
    let entries: Vec<&str> = draft.list.words.iter().map(|word| word.text).chain(listed).collect();
    let spelt = entries.iter().filter(|entry| !entry.starts_with(|c: char| c.is_ascii_digit())).count();
    let has_digits = draft.list.words.iter().any(|word| word.text.contains(|c: char| c.is_ascii_digit()));
    match digits().count() * 2 > open.len() && spelt * 2 > entries.len() && !has_digits {
        true => Err(refusal("")),
        false => Ok(()),
    }
}
