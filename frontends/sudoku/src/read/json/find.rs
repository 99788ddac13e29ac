//! Finds the puzzles of a JSON document, wherever they are, in one pass however deep it is.

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::document::punctuation;
use super::value::Json;
use super::{fpuzzles, ipuz};
use crate::flags::Stated;
use crate::read::titles::{LONGEST_LINE, is_cell_like};
use crate::read::{SHORTEST_GRID, line};

/// Keys that hold an answer have one of these in their name.
const ANSWERS: [&str; 3] = ["solution", "answer", "solved"];
/// Keys that say, in some program's own way, that the grid beside them is not the whole puzzle.
const RULES: [&str; 10] =
    ["cage", "region", "constraint", "rule", "diagonal", "thermo", "arrow", "killer", "jigsaw", "knight"];

/// Answers are taken only if there is nothing else.
pub(super) fn find(document: Json<'_>) -> Vec<Json<'_>> {
    let marks = punctuation(document.0.as_bytes()).map(|(offset, _)| offset);
    let mut walk = Walk { text: document.0, marks, found: Vec::new() };
    match walk.marks.next() {
        Some(start) => drop(walk.enter(start, false)),
        None => walk.take_if_line(document, false),
    }
    let only_answers = walk.found.iter().all(|&(_, is_answer)| is_answer);
    walk.found.into_iter().filter(|&(_, is_answer)| is_answer == only_answers).map(|(json, _)| json).collect()
}

pub(super) fn is_foreign_rule(key: &str, value: Json<'_>) -> bool {
    has_any(key, &RULES) && value.is_set()
}

fn has_any(key: &str, words: &[&str]) -> bool {
    let key = key.to_lowercase();
    words.iter().any(|word| key.contains(word))
}

/// How many items a list has, and the first of them.
#[derive(Clone, Copy, Default)]
struct Outline<'a> {
    length: usize,
    first: Option<Json<'a>>,
}

struct Walk<'a, M> {
    text: &'a str,
    /// The offsets of the brackets and commas that are still to come.
    marks: M,
    /// Each puzzle, and whether it stands under a key for answers.
    found: Vec<(Json<'a>, bool)>,
}

impl<'a, M: Iterator<Item = usize>> Walk<'a, M> {
    /// Goes through the list or object that opens at `start`. If it is a puzzle, it takes the place of any inside it.
    fn enter(&mut self, start: usize, is_answer: bool) -> Outline<'a> {
        let (text, before) = (self.text, self.found.len());
        let is_object = text[start..].starts_with('{');
        let (mut outline, mut first_row, mut is_puzzle) = (Outline::default(), Outline::default(), false);
        let mut end = start;
        while !text[end..].starts_with([']', '}']) {
            let (key, rest) =
                if is_object { past_key(&text[end + 1..]) } else { (String::new(), &text[end + 1..]) };
            let is_answer = is_answer || is_object && has_any(&key, &ANSWERS);
            end = self.next_mark();
            if text[end..].starts_with(['[', '{']) {
                let inner = self.enter(end, is_answer);
                first_row = if outline.length == 0 { inner } else { first_row };
                end = self.next_mark();
            }
            let value = Json(text[text.len() - rest.len()..end].trim());
            if !value.0.is_empty() {
                self.take_if_line(value, is_answer);
                outline = Outline { length: outline.length + 1, first: outline.first.or(Some(value)) };
                is_puzzle = is_puzzle
                    || is_object
                        && (ipuz::is_sign(&key, value)
                            || fpuzzles::is_sign(&key, value)
                            || is_foreign_rule(&key, value));
            }
        }
        if is_puzzle || !is_object && is_grid(outline, first_row) {
            self.found.truncate(before);
            self.found.push((Json(&text[start..=end]), is_answer));
        }
        outline
    }

    fn next_mark(&mut self) -> usize {
        self.marks.next().expect("a well-formed document closes each bracket")
    }

    fn take_if_line(&mut self, json: Json<'a>, is_answer: bool) {
        self.found.extend((json.is_string() && is_line(json.text())).then_some((json, is_answer)));
    }
}

/// The key that a text starts with, if any, and what follows its colon.
fn past_key(text: &str) -> (String, &str) {
    if !text.trim_start().starts_with('"') {
        return (String::new(), text);
    }
    let mut keys = Deserializer::from_str(text).into_iter::<&RawValue>();
    let key = keys.next().and_then(Result::ok).map(|key| Json(key.get()).string()).unwrap_or_default();
    (key, text[keys.byte_offset()..].trim_start().trim_start_matches(':'))
}

/// Whether a string is meant as a whole puzzle.
fn is_line(text: &str) -> bool {
    let cell_like = text.bytes().filter(|&byte| is_cell_like(byte)).count();
    let reads = || {
        line::read(text, &Stated::default()).is_ok_and(|puzzle| puzzle.givens.iter().any(|&given| given != 0))
    };
    text.len() >= 70 && cell_like * 10 > text.len() * 9
        || (SHORTEST_GRID..LONGEST_LINE).contains(&text.len()) && reads()
}

/// Whether a list's items are rows, of which `row` is the first, or all the cells of a grid.
fn is_grid(Outline { length, first }: Outline<'_>, row: Outline<'_>) -> bool {
    let is_cell = |json: Json<'_>| !json.is_list() && !json.is_object() && json.text().len() <= 9;
    match first {
        Some(first) if first.is_list() => {
            let is_whole_grid =
                row.length >= 81 && row.length != length && row.length.isqrt().pow(2) == row.length;
            row.length >= 3 && length >= 3 && row.first.is_some_and(is_cell) && !is_whole_grid
        }
        Some(first) if first.is_string() && first.text().len() == length => {
            length >= 4 && first.text().bytes().any(is_cell_like)
        }
        Some(first) => length >= SHORTEST_GRID && is_cell(first) && first.text().len() <= 3,
        None => false,
    }
}
