//! Reads a list of words, past its headings, comments and title.

use super::{Fault, MAX_WORDS, is_blank, is_comment, marks, text_after};
use crate::Slot;
use crate::alphabet::{Alphabet, fold, graphemes, is_letter};
use crate::wording::{NUMBER_NAMES, quoted};

#[derive(Clone)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    length: usize,
}

impl<'a> Word<'a> {
    fn read(text: &'a str) -> Result<Self, Fault<'a>> {
        if let Some(stray) = graphemes(text).find(|grapheme| !is_letter(grapheme)) {
            let (word, found) = (quoted(text), quoted(stray));
            return Err(Fault::new(
                stray,
                format!("expected a letter or digit in the word {word}, found {found}"),
            ));
        }
        Ok(Self { text, length: graphemes(&fold(text)).count() })
    }

    pub(super) fn numbered(&self, alphabet: &Alphabet) -> Vec<i64> {
        graphemes(&fold(self.text)).map(|letter| alphabet.value(letter)).collect()
    }
}

#[derive(Clone, Default)]
pub(super) struct List<'a> {
    words: Vec<Word<'a>>,
    /// How many of the first words may be a title instead. The slots decide.
    title: usize,
}

impl<'a> List<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self, Fault<'a>> {
        let mut list = Self::default();
        let mut lines = text.lines().filter(|line| !is_blank(line) && !is_comment(line)).peekable();
        if let Some(first) = lines.next_if(|first| is_set_apart(first, text_after(text, first))) {
            match list.add_line(first) {
                Ok(()) => list.title = list.words.len(),
                // A lone word with a stray character in it is a mistake, not a title.
                Err(fault) if !first.trim().contains(' ') => return Err(fault),
                Err(_) => list.words.clear(),
            }
        }
        lines.try_for_each(|line| list.add_line(line))?;
        Ok(list)
    }

    fn add_line(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        if marks::is_surely_a_row(line, None) && !line.contains(char::is_alphanumeric) {
            let message = "expected words, found a row of a grid; a file holds one grid, with no gaps in it";
            return Err(Fault::new(line.trim(), message));
        }
        for text in without_heading(line).split(is_separator).filter(|text| !text.is_empty()) {
            if self.words.len() == MAX_WORDS {
                return Err(Fault::new(text, "the list is over the limit of 5 million words"));
            }
            self.words.push(Word::read(text)?);
        }
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// How many slots and words have no partner of their length, at best.
    pub(super) fn distance(&self, slots: &[Slot]) -> usize {
        distance(&self.words[self.title_before(slots)..], slots)
    }

    /// The words meant for these slots.
    pub(super) fn words_for(mut self, slots: &[Slot]) -> Vec<Word<'a>> {
        self.words.drain(..self.title_before(slots));
        self.words
    }

    /// With no slots to decide, a first line that is set apart is the title, unless it is a lone word.
    pub(super) fn into_title_and_words(mut self) -> (String, Vec<Word<'a>>) {
        let title: Vec<&str> =
            self.words.drain(..if self.title > 1 { self.title } else { 0 }).map(|word| word.text).collect();
        (title.join(" "), self.words)
    }

    fn title_before(&self, slots: &[Slot]) -> usize {
        let is_title = (1..self.words.len()).contains(&self.title)
            && distance(&self.words[self.title..], slots) < distance(&self.words, slots);
        if is_title { self.title } else { 0 }
    }
}

fn distance(words: &[Word<'_>], slots: &[Slot]) -> usize {
    let longest = slots.iter().map(|slot| slot.length()).max().unwrap_or(0);
    // The last entry gathers all the words that are longer than any slot.
    let mut surplus = vec![0_isize; longest + 2];
    words.iter().for_each(|word| surplus[word.length.min(longest + 1)] += 1);
    slots.iter().for_each(|slot| surplus[slot.length()] -= 1);
    surplus.iter().map(|count| count.unsigned_abs()).sum()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '，' | '；' | '、' | '،')
}

/// Whether a list's first line is written unlike the rest, as a title would be. A line that is
/// written like the rest is never dropped, even if it has just the words that are too many.
fn is_set_apart(first: &str, rest: &str) -> bool {
    let is_phrase = |line: &str| {
        let words = without_heading(line).trim();
        words.contains(' ') && !words.contains([',', ';']) && !is_comment(line)
    };
    let has_heading = |line: &str| without_heading(line).len() < line.len();
    let body = rest.trim();
    let label = first.split(':').next().unwrap_or(first);
    if body.is_empty() || is_length_heading(label) || (has_heading(first) && body.lines().any(has_heading)) {
        return false;
    }
    let stands_alone = rest.lines().nth(1).is_some_and(is_blank) && !body.lines().any(is_blank);
    let is_a_list =
        first.split([',', ';']).skip(1).any(|item| !item.trim().contains(' ')) && !is_phrase(first);
    !is_a_list
        && (stands_alone
            || body.lines().next().is_some_and(has_heading)
            || (first.trim().contains(' ') && !body.lines().any(is_phrase)))
}

/// What is left of a line after a heading, which is `4 letters` or the like, or any text up to a colon.
fn without_heading(line: &str) -> &str {
    if let Some((heading, words)) = line.split_once(':') {
        // Any text will do, unless it is itself a list: then the colon is a mistake, to be pointed out.
        let starts_afresh = is_blank(words) || words.starts_with(char::is_whitespace);
        if is_length_heading(heading) || (starts_afresh && !heading.contains([',', ';'])) {
            return words;
        }
    }
    if is_length_heading(line) { "" } else { line }
}

/// `4 letters`, `Four-letter words`, `== 3 DIGITS (12) ==`.
fn is_length_heading(line: &str) -> bool {
    let is_any = |part: &str, names: &[&str]| names.iter().any(|name| part.eq_ignore_ascii_case(name));
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let mut parts = line.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    !line.contains([',', ';'])
        && parts.next().is_some_and(|part| is_number(part) || is_any(part, &NUMBER_NAMES))
        && parts.next().is_some_and(|part| is_any(part, &["letter", "letters", "digit", "digits"]))
        && parts.all(|part| {
            is_any(part, &["word", "words", "number", "numbers"]) || (is_number(part) && line.contains('('))
        })
}
