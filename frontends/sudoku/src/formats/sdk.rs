//! The `sdk` form: SadMan Sudoku's saved games, in which `[Puzzle]` has the givens and `[State]` a player's grid.

use quandary_puzzle::{Fit, Form, Options};

use super::common::interpret::Reading;
use super::common::titles::is_empty_or_comment;
use super::rows;
use crate::flags::Stated;

pub(super) const SDK: Form = Form::split_by("sdk", split).recognised_by(fit).skipping(is_empty_or_comment);

pub(super) const PUZZLE: &str = "puzzle";
pub(super) const STATE: &str = "state";

/// Whether a line is the heading of the section of this name, or with `None` of any.
pub(super) fn heads(line: &[u8], name: Option<&str>) -> bool {
    let [b'[', own @ .., b']'] = line.trim_ascii() else { return false };
    let is_a_word = own.len() > 2 && own.iter().all(u8::is_ascii_alphabetic);
    name.map_or(is_a_word, |name| own.eq_ignore_ascii_case(name.as_bytes()))
}

fn split(text: &[u8], _: bool) -> Option<usize> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let second = lines.filter(|line| heads(line, Some(PUZZLE))).nth(1)?;
    Some(second.as_ptr().addr() - text.as_ptr().addr())
}

/// What stands under a heading, or with `None` before the first.
fn section<'a>(text: &'a str, name: Option<&str>) -> Option<&'a str> {
    let mut lines = text.split_inclusive('\n');
    let heading = name.map_or(Some(&text[..0]), |_| lines.find(|line| heads(line.as_bytes(), name)))?;
    let start = heading.as_ptr().addr() + heading.len() - text.as_ptr().addr();
    let length: usize = lines.take_while(|line| !heads(line.as_bytes(), None)).map(str::len).sum();
    Some(text[start..start + length].trim_matches('\n'))
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    let mut puzzle = rows::read(section(text, Some(PUZZLE)).or(section(text, None)).unwrap_or(text), stated)?;
    if let Some(state) = section(text, Some(STATE)) {
        let stated = Stated { geometry: Some(puzzle.geometry.clone()), ..stated.clone() };
        puzzle.details.entries = rows::read(state, &stated)?.given_values();
    }
    for (key, value) in
        section(text, Some("properties")).unwrap_or_default().lines().filter_map(|line| line.split_once('='))
    {
        match key.trim().eq_ignore_ascii_case("author") {
            true => puzzle.details.author = value.trim().to_owned(),
            false => puzzle.details.comments.push(value.trim().to_owned()),
        }
    }
    Ok(puzzle)
}

fn fit(head: &str, _: &Options) -> Fit {
    let has = |name| head.lines().any(|line| heads(line.as_bytes(), Some(name)));
    if has(PUZZLE) || has(STATE) { Fit::Certain } else { Fit::No }
}
