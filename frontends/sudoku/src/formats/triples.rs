//! The `triples` form: a row, a column and a value for each given, as `186 264 …` or as `1,8,6` on a line each.

use quandary_puzzle::{Fit, Form, Options};

use super::common::interpret::Reading;
use super::common::titles::{is_empty_or_comment, is_title};
use crate::flags::{Stated, geometry_for};
use crate::geometry::{Geometry, MAX_SIDE};
use crate::text::{Fault, first_record, past_filler};
use crate::{Sudoku, verify};

pub(super) const TRIPLES: Form = Form::split_by("triples", split).recognised_by(fit).skipping(is_filler);

/// No fewer triples are taken for a puzzle without `--from`.
const FEWEST: usize = 10;
/// A line with this many triples may be a whole puzzle.
const A_PUZZLES_WORTH: usize = 17;

const OPENING: [char; 3] = ['(', '[', '{'];

/// Its text, and its row, column and value.
type Triple<'a> = (&'a str, [usize; 3]);

/// Comments, titles, header rows, and the number of givens.
fn is_filler(line: &[u8]) -> bool {
    let is_a_count = line.trim_ascii().len() <= 2 && line.trim_ascii().iter().all(u8::is_ascii_digit);
    is_a_count || is_empty_or_comment(line) || is_title(line)
}

fn triples_of(line: &str) -> Result<Vec<Triple<'_>>, Fault<'_>> {
    let list = line.split_once('=').filter(|(_, list)| list.contains(OPENING)).map_or(line, |(_, list)| list);
    let numbers =
        list.split(|c: char| c.is_whitespace() || ",;()[]{}\"".contains(c)).filter(|word| !word.is_empty());
    let numbers: Vec<&str> = numbers.take(3 * MAX_SIDE * MAX_SIDE + 1).collect();
    let are_packed = numbers.first().is_some_and(|first| first.len() == 3);
    let triple = |words: &[&'_ str]| -> Option<[usize; 3]> {
        let parts: Vec<&str> = if are_packed { words[0].matches(|_| true).collect() } else { words.to_vec() };
        parts.iter().map(|part| part.parse().ok()).collect::<Option<Vec<usize>>>()?.try_into().ok()
    };
    let malformed =
        |word| (word, format!("expected a row, a column and a value, such as `186` or `1 8 6`, at `{word}`"));
    let chunks = numbers.chunks(if are_packed { 1 } else { 3 });
    chunks.map(|words| Ok((words[0], triple(words).ok_or_else(|| malformed(words[0]))?))).collect()
}

/// A puzzle is a paragraph; or a line, where each has enough triples and the cells start again on the next.
fn split(text: &[u8], _: bool) -> Option<usize> {
    let (mut length, mut last) = (0, None);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let text = String::from_utf8_lossy(line);
        let triples =
            triples_of(&text).ok().filter(|triples| triples.len() >= A_PUZZLES_WORTH).unwrap_or_default();
        let starts_again = triples.first().zip(last).is_some_and(|(first, last)| first.1 <= last);
        if is_filler(line) || starts_again {
            return Some(length);
        }
        (length, last) = (length + line.len(), triples.iter().map(|triple| triple.1).max());
    }
    None
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    let mut triples = Vec::new();
    for line in text.lines().take(MAX_SIDE * MAX_SIDE + 1) {
        triples.extend(triples_of(line)?);
    }
    let places = || triples.iter().flat_map(|&(_, [row, column, _])| [row, column]);
    let origin = usize::from(places().all(|place| place > 0));
    let reach = triples
        .iter()
        .map(|&(_, [row, column, value])| (row.max(column).saturating_add(1) - origin).max(value));
    let reach = reach.max().unwrap_or_default();
    let usual = [4, 6, 9, 12, 16, 25].into_iter().find(|&side| side >= reach).unwrap_or(reach);
    let geometry: Geometry =
        geometry_for(stated.side().unwrap_or(usual), stated).map_err(|message| (text, message))?;
    let side = geometry.side();
    if origin == 1 && !places().any(|place| place == side) {
        return Err((
            text,
            format!("expected a row or column 0 or {side}, to show whether they count from 0 or from 1"),
        ));
    }
    let mut puzzle = Sudoku::empty(geometry);
    for &(place, [row, column, value]) in &triples {
        let index =
            puzzle.geometry.index(row - origin, column - origin).filter(|_| (1..=side).contains(&value));
        let index =
            index.ok_or_else(|| (place, format!("expected a cell and a value of a {side}×{side} grid")))?;
        if std::mem::replace(&mut puzzle.givens[index], value as u8) != 0 {
            return Err((
                place,
                format!("expected each cell once, found {} again", puzzle.geometry.cell(index)),
            ));
        }
    }
    Ok(puzzle)
}

pub(super) fn fit(head: &str, options: &Options) -> Fit {
    // Most files are no triples, and their first line shows it.
    let head = past_filler(head, is_filler);
    if head.lines().next().is_none_or(|line| triples_of(line).is_err()) {
        return Fit::No;
    }
    let text = first_record(head, is_filler, split);
    let Ok(puzzle) = read(text, &Stated::by(options)) else { return Fit::No };
    // A grid whose cells are grouped in threes has blanks, or names some cell twice.
    let count = puzzle.givens.iter().filter(|&&given| given != 0).count();
    let are_parted = text.lines().all(|line| {
        triples_of(line).is_ok_and(|triples| {
            triples.len() <= line.matches(OPENING).count().max(1) || triples[0].0.len() == 3
        })
    });
    match (count >= FEWEST && are_parted, verify::placed(&puzzle, &puzzle.given_values()).is_ok()) {
        (true, true) => Fit::Likely,
        (true, false) if count != 27 => Fit::Likely,
        _ => Fit::No,
    }
}
