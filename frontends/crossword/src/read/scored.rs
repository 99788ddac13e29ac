//! Reads a dictionary's file: an entry on each line, perhaps with a score, or else a list as it is printed.

use std::cell::OnceCell;

use super::list::looks::doubtful_score;
use super::list::notation::{
    Share, bracketed, has_thousands, is_number, is_score, is_separator, pair, spelling_entries,
    without_flags, without_marker,
};
use super::list::{List, heading, table};
use super::trimmed;
use crate::dictionary::{Loader, parse_score};
use crate::fault::Fault;
use crate::wording::quoted;

/// Gives the loader the entries of one file.
pub(super) fn read<'a>(text: &'a str, loader: &mut Loader) -> Result<(), Fault<'a>> {
    if let Some(mut rows) = table::rows(text) {
        return rows.try_for_each(|(entry, score)| add(loader, entry, score));
    } else if let Some(mut entries) = spelling_entries(text) {
        return entries.try_for_each(|entry| add(loader, entry, ""));
    }
    let habits = OnceCell::new();
    let habits = || habits.get_or_init(|| Habits::of(text));
    let mut rest = text;
    loop {
        rest = loader.add_plain_lines(rest)?;
        if rest.is_empty() {
            return Ok(());
        }
        let line;
        (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        let Some(Line { mut entry, mut score }) = Line::read(line) else { continue };
        if let Some((number, after)) = leading_number(entry).filter(|_| habits().are_numbered) {
            entry = after;
            score = if score.is_empty() && !habits().count_up { number } else { score };
        }
        if score.is_empty() {
            if let Some((before, number)) = trailing_number(entry) {
                match habits().spaced_scores {
                    Share::Most => (entry, score) = (before, number),
                    Share::Some => return Err(doubtful_score(number)),
                    Share::Few => {}
                }
            } else if has_columns(entry) && habits().are_printed
                || pair(entry).is_some() && habits().pairs != Share::Few
                || line.split_whitespace().nth(2).is_some() && habits().is_one_line
            {
                return read_printed(text, loader);
            }
        }
        add(loader, entry, score)?;
    }
}

/// Gives the loader a file of words to leave out. Here a comma parts words even where few lines have one.
pub(super) fn read_exclusions<'a>(text: &'a str, loader: &mut Loader) -> Result<(), Fault<'a>> {
    read(text, loader)?;
    let entries =
        text.lines().filter_map(Line::read).map(|line| line.entry).filter(|entry| has_columns(entry));
    entries.flat_map(|entry| entry.split(is_separator)).try_for_each(|word| loader.add(word, None))
}

fn read_printed<'a>(text: &'a str, loader: &mut Loader) -> Result<(), Fault<'a>> {
    loader.restart_list();
    List::read(text)?.entries_by_looks()?.words.iter().try_for_each(|word| loader.add(word.text, None))
}

fn add<'a>(loader: &mut Loader, entry: &'a str, score: &'a str) -> Result<(), Fault<'a>> {
    let refusal = |cause| Fault::new(score, format!("{cause}, found {}", quoted(score)));
    let score = (!score.is_empty()).then(|| parse_score(score).map_err(refusal)).transpose()?;
    loader.add(entry, score)
}

/// A line, as far as it can be read without the others.
struct Line<'a> {
    entry: &'a str,
    /// Empty if there is none.
    score: &'a str,
}

impl<'a> Line<'a> {
    /// `None` for a comment or a heading.
    fn read(line: &'a str) -> Option<Self> {
        let line = trimmed(line);
        if line.is_empty() || line.starts_with('#') || line.starts_with("//") || line.ends_with(':') {
            return None;
        }
        let item = without_marker(line);
        let (entry, score) = split_score(item).unwrap_or((item, ""));
        let entry = trimmed(entry.trim_end_matches([',', '"']));
        let is_heading = score.is_empty() && item.len() == line.len() && heading::lengths(entry).is_some();
        let is_header = line.eq_ignore_ascii_case("word score");
        (!is_heading && !is_header).then(|| Self { entry: without_flags(without_remark(entry)), score })
    }
}

/// Cuts a line at the score that follows a separator. Some programs write a remark as a third field.
fn split_score(line: &str) -> Option<(&str, &str)> {
    let field = |rest| trimmed(str::trim_matches(trimmed(rest), '"'));
    let is_divider = |c| matches!(c, ',' | ';' | ':' | '\t' | '|' | '=' | '/' | '，' | '；' | '：');
    let first_letter = line.find(char::is_alphabetic);
    if let Some((entry, rest)) = line.split_once(';') {
        let score = field(rest.split(';').next().unwrap_or(rest));
        // Three or more words are a list. In `1;CAT`, the number is the line's own.
        let is_a_list = !score.is_empty() && !is_score(score) && rest.trim_end_matches(';').contains(';');
        let is_numbered = is_number(field(entry)) && score.contains(char::is_alphabetic);
        if !is_a_list && !is_numbered {
            return Some((entry, score));
        }
    }
    let is_a_pair_of_numbers = line.matches(',').count() == 1 && !has_thousands(line);
    line.match_indices(is_divider).find_map(|(at, divider)| {
        let score = field(line[at + divider.len()..].split(is_divider).next()?);
        let has_entry = match first_letter {
            Some(letter) => letter < at,
            None => matches!(divider, "\t" | "|") || divider == "," && is_a_pair_of_numbers,
        };
        (has_entry && is_score(score)).then(|| (&line[..at], score))
    })
}

/// An entry without a length or a remark in brackets at its end.
fn without_remark(entry: &str) -> &str {
    let Some(at) = entry.rfind(['(', '[', '（']).filter(|&at| at > 0) else { return entry };
    let is_remark = |(inside, after): (&str, &str)| {
        matches!(after, "" | ".")
            && (entry[..at].ends_with(' ') || inside.starts_with(|c: char| c.is_ascii_digit()))
    };
    if bracketed(&entry[at..]).is_some_and(is_remark) { trimmed(&entry[..at]) } else { entry }
}

/// The parts of `12 CAT`.
fn leading_number(entry: &str) -> Option<(&str, &str)> {
    let (number, rest) = entry.split_once([' ', '\t', ',', ';', ':', '|'])?;
    (is_number(number) && rest.contains(char::is_alphabetic)).then(|| (number, trimmed(rest)))
}

/// The parts of `CAT 50`.
fn trailing_number(entry: &str) -> Option<(&str, &str)> {
    entry.rsplit_once(char::is_whitespace).filter(|(_, number)| is_score(number))
}

/// Whether separators or wide gaps stand between letters.
fn has_columns(entry: &str) -> bool {
    let entry = entry.trim_matches(|c: char| !c.is_alphanumeric());
    entry.contains("  ") || entry.contains(|c| is_separator(c) && c != '"') && !has_thousands(entry)
}

/// How a file writes what a line alone leaves in doubt.
struct Habits {
    /// `CAT 50`, or `CATCH 22`.
    spaced_scores: Share,
    /// `perro: dog`, or `ALIEN: RESURRECTION`.
    pairs: Share,
    /// `CAT, DOG` and not `YES, SIR`.
    are_printed: bool,
    /// `CAT DOG EMU` and not a phrase.
    is_one_line: bool,
    /// `12 CAT` and not `7 UP`.
    are_numbered: bool,
    /// Those numbers count the lines, and are no scores.
    count_up: bool,
}

impl Habits {
    fn of(text: &str) -> Self {
        let (mut lines, mut spaced, mut pairs, mut columns, mut numbered, mut rising) = (0, 0, 0, 0, 0, 0);
        let mut last = None;
        for line in text.lines() {
            if !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                lines += 1;
            } else if let Some(Line { entry, score }) = Line::read(line) {
                lines += 1;
                spaced += usize::from(score.is_empty() && trailing_number(entry).is_some());
                pairs += usize::from(score.is_empty() && pair(entry).is_some());
                columns += usize::from(score.is_empty() && has_columns(entry));
                if let Some(number) = leading_number(entry).and_then(|(number, _)| number.parse::<u32>().ok())
                {
                    numbered += 1;
                    rising += usize::from(
                        last.replace(number).is_none_or(|last| number.checked_sub(last) == Some(1)),
                    );
                }
            }
        }
        Self {
            spaced_scores: Share::of(spaced, lines),
            pairs: Share::of(pairs, lines),
            are_printed: columns * 2 >= lines,
            is_one_line: lines == 1,
            are_numbered: lines > 1 && numbered * 2 > lines,
            count_up: rising * 2 > numbered,
        }
    }
}
