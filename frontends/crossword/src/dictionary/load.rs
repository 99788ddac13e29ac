//! Reads lines of `WORD` or `WORD;score` on to shelves.
//!
//! Loading is most of an easy fill's time, so a plain line is taken in one step and allocates nothing.

use indexmap::IndexSet;

use super::{Shelf, USUAL_SCORE};
use crate::alphabet::{Case, fold, graphemes, is_letter};
use crate::fault::Fault;
use crate::limits::MAX_WORDS;
use crate::wording::quoted;

/// A letter's number. As loaded, `a` to `z` are 0 to 25 and the others follow as they are met.
pub(crate) type Letter = u16;

pub(super) const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";
/// How many bytes are looked at in one step.
const STEP: usize = 16;

/// Indexed by length, with a shelf for each length that is wanted.
type Shelves = Vec<Option<Shelf>>;

pub(crate) struct Loader {
    shelves: Shelves,
    min_score: i32,
    /// The folded letters, by number.
    letters: IndexSet<String>,
    has_capitals: bool,
    /// How many entries have been read, wanted or not.
    entries: usize,
}

impl Loader {
    /// A loader that keeps only words of these lengths, and with at least this score. It numbers on from `letters`.
    pub(super) fn new(
        lengths: impl Iterator<Item = usize>,
        min_score: i32,
        letters: IndexSet<String>,
    ) -> Self {
        let mut shelves = Shelves::new();
        for length in lengths {
            shelves.resize_with(shelves.len().max(length + 1), || None);
            shelves[length].get_or_insert_with(|| Shelf::new(length));
        }
        Self { shelves, min_score, letters, has_capitals: false, entries: 0 }
    }

    /// Adds the words of one file.
    pub(crate) fn add_list<'a>(&mut self, text: &'a str) -> Result<(), Fault<'a>> {
        let (mut at, before) = (0, self.entries);
        while at < text.len() {
            let start = at;
            at += match self.add_plain_line(&text.as_bytes()[at..]) {
                Some(length) => length,
                None => {
                    let line = text[at..].split('\n').next().unwrap_or_default();
                    self.add_line(line)?;
                    line.len() + 1
                }
            };
            if self.entries > MAX_WORDS {
                return Err(Fault::new(&text[start..start], "the list is over the limit of 5 million words"));
            }
        }
        if self.entries == before {
            return Err(Fault::after(text, "expected lines of WORD or WORD;score, found no word"));
        }
        Ok(())
    }

    /// Takes a line of up to 16 Latin letters and perhaps a two-digit score, and returns its length in bytes.
    #[inline]
    fn add_plain_line(&mut self, text: &[u8]) -> Option<usize> {
        let each = |byte: u8| u128::from_le_bytes([byte; STEP]);
        let window: &[u8; STEP + 8] = text.first_chunk()?;
        let start: &[u8; STEP] = window.first_chunk()?;
        // All the bytes at once: adding 0x80 - n to seven bits sets the eighth if they are n or more.
        let bytes = u128::from_le_bytes(*start);
        let lower = (bytes | each(0x20)) & each(0x7f);
        let is_from = |first: u8| lower + each(0x80 - first);
        let first_with_top_bit = |flags: u128| (flags & each(0x80)).trailing_zeros() as usize / 8;
        let length = first_with_top_bit(bytes | !is_from(b'a') | is_from(b'z' + 1));
        let digit = |byte: u8| i32::from(byte - b'0');
        let (score, tail) = match window[length..] {
            _ if length == 0 => return None,
            [b';', a @ b'0'..=b'9', b @ b'0'..=b'9', b'\n', ..] => (digit(a) * 10 + digit(b), 4),
            [b'\n', ..] => (USUAL_SCORE, 1),
            _ => return None,
        };
        self.entries += 1;
        self.has_capitals = self.has_capitals || first_with_top_bit(!bytes << 2) < length;
        if let Some(Some(shelf)) = self.shelves.get_mut(length).filter(|_| score >= self.min_score) {
            // A copy of fixed size, cut back, is quicker than one of the word's own size.
            let end = shelf.letters.len() + length;
            shelf.letters.extend_from_slice(&start.map(|byte| Letter::from(byte & 0x1f).wrapping_sub(1)));
            shelf.letters.truncate(end);
            shelf.scores.push(score);
        }
        Some(length + tail)
    }

    fn add_line<'a>(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        let line = line.trim();
        if line.starts_with('#') || line.starts_with("//") {
            return Ok(());
        }
        // Some programs write a remark as a third field.
        let mut fields = line.split(';').map(str::trim);
        let (entry, score) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
        if let Some((_, score)) = entry.split_once('\t').filter(|(_, rest)| parse_score(rest).is_ok()) {
            return Err(Fault::new(score, "expected `;` before a score, found a tab"));
        }
        let score = match score {
            "" => USUAL_SCORE,
            _ => parse_score(score)
                .map_err(|cause| Fault::new(score, format!("{cause}, found {}", quoted(score))))?,
        };
        self.entries += usize::from(entry.contains(char::is_alphanumeric));
        self.has_capitals = self.has_capitals || entry.contains(char::is_uppercase);
        if score >= self.min_score { self.add_entry(entry, score) } else { Ok(()) }
    }

    /// Adds an entry without its spaces and punctuation.
    fn add_entry<'a>(&mut self, entry: &'a str, score: i32) -> Result<(), Fault<'a>> {
        let folded = fold(entry);
        let letters = || graphemes(&folded).filter(|grapheme| is_letter(grapheme));
        let Some(Some(shelf)) = self.shelves.get_mut(letters().count()) else { return Ok(()) };
        for letter in letters() {
            shelf.letters.push(match letter.as_bytes() {
                [latin @ b'a'..=b'z'] => Letter::from(latin - b'a'),
                _ => number_of(&mut self.letters, letter).map_err(|cause| Fault::new(entry, cause))?,
            });
        }
        shelf.scores.push(score);
        Ok(())
    }

    /// Takes entries out of all that has been added so far.
    pub(crate) fn exclude<'a>(&mut self, entries: impl Iterator<Item = &'a str>) -> Result<(), Fault<'a>> {
        let empty =
            (0..).zip(&self.shelves).map(|(length, shelf)| shelf.as_ref().map(|_| Shelf::new(length)));
        let empty = empty.collect();
        let listed = std::mem::replace(&mut self.shelves, empty);
        entries.into_iter().try_for_each(|entry| self.add_entry(entry, USUAL_SCORE))?;
        let mut unwanted = std::mem::replace(&mut self.shelves, listed);
        for (shelf, unwanted) in self.shelves.iter_mut().flatten().zip(unwanted.iter_mut().flatten()) {
            unwanted.tidy();
            shelf.remove(unwanted);
        }
        Ok(())
    }

    /// The letters by number, the case of answers, and the shelves, which are not yet tidy.
    pub(super) fn finish(self) -> (IndexSet<String>, Case, impl Iterator<Item = (usize, Shelf)>) {
        let case = if self.has_capitals { Case::Upper } else { Case::Lower };
        (self.letters, case, (0..).zip(self.shelves).filter_map(|(length, shelf)| Some((length, shelf?))))
    }
}

/// A folded letter's number, which is the next one if the letter is new.
pub(super) fn number_of(letters: &mut IndexSet<String>, letter: &str) -> Result<Letter, &'static str> {
    let number = letters.get_index_of(letter).unwrap_or(letters.len());
    let number =
        Letter::try_from(number).map_err(|_| "the list is over the limit of 65,536 different letters")?;
    if usize::from(number) == letters.len() {
        letters.insert(letter.to_owned());
    }
    Ok(number)
}

pub(crate) fn parse_score(text: &str) -> Result<i32, String> {
    text.trim().parse().map_err(|_| "expected a score, a whole number of up to 9 digits".to_owned())
}
