//! The marks with which grids are drawn, and what tells a row of them from a title or a word.

use crate::alphabet::{graphemes, is_letter};

/// Marks for an empty cell.
pub(super) const OPEN: [char; 5] = ['_', '.', '-', '·', '□'];
/// Marks for a block. `#` is also the open cell of some grids.
pub(super) const BLOCKS: [char; 5] = ['#', '+', '*', '█', '■'];
/// The mark for a cell that a fill leaves out.
pub(crate) const LEFT_OUT: char = '?';
/// Letters that some grids use for a block.
pub(super) const LETTER_BLOCKS: [char; 2] = ['X', 'x'];

/// What stands for a block in one reading of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Block {
    None,
    Mark(char),
}

impl Block {
    /// Reads the value of `--block`.
    pub(super) fn parse(value: &str) -> Result<Self, String> {
        match (value, value.parse::<char>()) {
            ("none", _) => Ok(Self::None),
            ("space", _) => Ok(Self::Mark(' ')),
            (_, Ok(mark)) if !mark.is_control() => Ok(Self::Mark(plain(mark))),
            _ => Err("expected one character, `space` or `none`".to_owned()),
        }
    }

    pub(super) fn mark(self) -> Option<char> {
        match self {
            Self::None => None,
            Self::Mark(mark) => Some(mark),
        }
    }

    /// The value of `--block` that chooses this, as typed in a shell.
    pub(super) fn flag_value(self) -> String {
        match self {
            Self::None => "none".to_owned(),
            Self::Mark(' ') => "space".to_owned(),
            Self::Mark(mark) => format!("'{mark}'"),
        }
    }
}

/// Makes every kind of white space a space.
pub(super) fn plain(character: char) -> char {
    if character.is_whitespace() { ' ' } else { character }
}

/// Whether a character is a visible mark. `chosen` is the one given by `--block`.
pub(super) fn is_mark(character: char, chosen: Option<char>) -> bool {
    OPEN.contains(&character)
        || character == LEFT_OUT
        || BLOCKS.contains(&character)
        || (Some(character) == chosen && character != ' ')
}

pub(super) fn count_marks(line: &str, chosen: Option<char>) -> usize {
    line.chars().filter(|&character| is_mark(character, chosen)).count()
}

/// Whether a line is too full of marks to be a title or a word.
pub(super) fn is_surely_a_row(line: &str, chosen: Option<char>) -> bool {
    let marks = count_marks(line, chosen);
    let is_text = |&c: &char| !c.is_whitespace() && !is_mark(c, chosen) && !LETTER_BLOCKS.contains(&c);
    marks > 0
        && marks >= line.chars().filter(is_text).count()
        && !is_prose(line)
        && !line.trim_start().starts_with("//")
}

/// Whether a line reads as text, as `--- Day 3 ---` does, though a row of given letters can too.
pub(super) fn is_prose(line: &str) -> bool {
    let is_word = |part: &str| {
        part.len() > 1
            && part.chars().all(char::is_alphanumeric)
            && !part.chars().all(|c| c == 'X' || c == 'x')
    };
    line.trim().contains(' ') && line.split_whitespace().any(is_word)
}

/// The first letters in brackets, which are how a row writes several in one cell.
pub(super) fn rebus(line: &str) -> Option<&str> {
    let start = line.find(['[', '(', '{'])?;
    let letters = &line[start + 1..][..line[start + 1..].find([']', ')', '}'])?];
    (letters.chars().count() > 1 && letters.chars().all(char::is_alphabetic))
        .then(|| &line[start..start + letters.len() + 2])
}

/// What stands in each of a row's cells: a grapheme, or a rebus with its brackets.
pub(super) fn squares(mut line: &str) -> impl Iterator<Item = &str> {
    let pieces = std::iter::from_fn(move || {
        let letters = rebus(line);
        let before = letters.map_or(line, |letters| super::text_before(line, letters));
        let has_more = !line.is_empty();
        line = &line[before.len() + letters.map_or(0, str::len)..];
        has_more.then(|| graphemes(before).chain(letters))
    });
    pieces.flatten()
}

/// Whether a grapheme can stand in a grid at all.
pub(super) fn is_drawable(grapheme: &str, chosen: Option<char>) -> bool {
    is_letter(grapheme) || grapheme.parse().is_ok_and(|c: char| c.is_whitespace() || is_mark(c, chosen))
}
