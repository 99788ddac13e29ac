//! Links that spell out a grid: plainly, or packed as SudokuWiki and Sudoku Exchange do.

use percent_encoding::percent_decode_str;

use crate::Sudoku;
use crate::flags::Stated;
use crate::formats::common::interpret::{Reader, Reading};
use crate::geometry::Geometry;
use crate::prose::Title;
use crate::rule_set::RuleSet;
use crate::rules::{diagonal, windoku};

const CELLS: usize = 81;
const CLASSIC: Geometry = Geometry::Boxes { height: 3, width: 3 };

pub(super) fn read<'a>(
    address: &'a str,
    (name, value): (&str, &'a str),
    stated: &Stated,
    read: Reader,
) -> Reading<'a> {
    let text = percent_decode_str(value).decode_utf8_lossy();
    let read_line =
        |line: &str| read(line, stated).map_err(|(_, message)| (value, format!("in the link: {message}")));
    let damaged = |site: &str| (value, format!("expected the cells of a 9×9 grid as {site} writes them"));
    let mut puzzle = match name {
        "s" if !text.contains('.') => {
            read_line(&with_zeros(&text).ok_or_else(|| damaged("Sudoku Exchange"))?)?
        }
        "bd" if text.len() > CELLS + 2 => {
            if let Some(kind) =
                text.get(..3).filter(|kind| kind.ends_with("9B") && !kind.starts_with(['S', 'X', 'W']))
            {
                return Err((value, format!("SudokuWiki's puzzles of the kind `{kind}` are not supported")));
            }
            unpacked(&text).ok_or_else(|| damaged("SudokuWiki"))?
        }
        _ => read_line(&text)?,
    };
    puzzle.origin.layout = None;
    // A site has a page for each variant, and the cells alone do not say which.
    let page = address.split(['?', '#']).next().unwrap_or(address).replace(value, "");
    let page = page
        .rsplit('/')
        .find(|part| !part.is_empty())
        .unwrap_or_default()
        .split('.')
        .next()
        .unwrap_or_default();
    match &*page.to_lowercase() {
        "sudokux" => puzzle.rules.extend(diagonal::BOTH),
        "windoku" => {
            puzzle.add_rules(&RuleSet::from_iter([&windoku::RULE])).map_err(|message| (address, message))?
        }
        "sudoku" | "" => {}
        _ if name == "bd" => {
            return Err((address, format!("SudokuWiki's `{page}` puzzles are not supported")));
        }
        _ => puzzle
            .details
            .comments
            .extend(Some(page.to_owned()).filter(|page| Title::new(page).names_a_rule())),
    }
    Ok(puzzle)
}

/// Sudoku Exchange's digits. Each character is a number in base 62: a digit, and in its tens the zeros that follow.
fn with_zeros(text: &str) -> Option<String> {
    let expand = |c: char| {
        let number = c.to_digit(36)? + if c.is_ascii_lowercase() { 26 } else { 0 };
        Some(format!("{}{}", number % 10, "0".repeat(number as usize / 10)))
    };
    text.chars()
        .take(CELLS + 1)
        .map(expand)
        .collect::<Option<String>>()
        .filter(|digits| digits.len() == CELLS)
}

/// SudokuWiki's boards, with two characters for each cell. They tell givens from a player's digits and marks.
fn unpacked(text: &str) -> Option<Sudoku> {
    let (header, cells) = text.split_at_checked(text.len().checked_sub(2 * CELLS)?)?;
    let mut puzzle = Sudoku::empty(CLASSIC);
    match &*header.to_uppercase() {
        "" | "S9B" => {}
        "X9B" => puzzle.rules.extend(diagonal::BOTH),
        "W9B" => puzzle.rules.insert(&windoku::RULE),
        _ => return None,
    }
    let digits = |mask: u32| (1..=9).filter(|digit| mask >> (digit - 1) & 1 == 1).collect::<Vec<u8>>();
    for index in 0..CELLS {
        let number = |radix| u32::from_str_radix(cells.get(2 * index..2 * index + 2)?, radix).ok();
        // With no header: in base 32, a bit for a given and then the candidates. With one: in base 36, a given,
        // 9 more than a player's digit, or 18 more than the candidates.
        let (is_given, values) = match (header.is_empty(), number(if header.is_empty() { 32 } else { 36 })?) {
            (true, number) => (number & 1 == 1, digits(number >> 1)),
            (false, 0) => continue,
            (false, number @ 1..=18) => (number <= 9, vec![(number as u8 - 1) % 9 + 1]),
            (false, number @ 19..=529) => (false, digits(number - 18)),
            _ => return None,
        };
        match (is_given, &values[..]) {
            (true, &[given]) => puzzle.givens[index] = given,
            (true, _) => return None,
            (false, &[entry]) => puzzle.enter(index, entry.into()),
            (false, marks) => puzzle.pencil_in(index, marks),
        }
    }
    Some(puzzle)
}
