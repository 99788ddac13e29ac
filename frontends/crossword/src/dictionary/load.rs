//! Puts the entries of one list after another on to shelves.
//!
//! Loading is most of an easy fill's time, so a plain line is taken in one step and allocates nothing.

use indexmap::IndexSet;

use super::{Shelf, USUAL_SCORE};
use crate::alphabet::{Case, fold, graphemes, is_letter, unaccented};
use crate::fault::Fault;
use crate::limits::MAX_WORDS;

/// A letter's number. As loaded, `a` to `z` are 0 to 25 and the others follow as they are met.
pub(crate) type Letter = u16;

pub(super) const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";
/// How many bytes are looked at in one step.
const STEP: usize = 16;

/// Stands for the score of a word that is listed without one, until its list has been read.
const UNSCORED: i32 = i32::MAX;

/// Indexed by length, with a shelf for each length that is wanted.
type Shelves = Vec<Option<Shelf>>;

pub(crate) struct Loader {
    /// The words of the list that is being read.
    shelves: Shelves,
    /// Those of the lists before it.
    earlier: Shelves,
    min_score: i32,
    pub(crate) folds_accents: bool,
    /// The folded letters, by number.
    letters: IndexSet<String>,
    has_capitals: bool,
    /// How many entries have been read, wanted or not.
    entries: usize,
    /// How many of them were in earlier lists.
    earlier_entries: usize,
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
        let earlier = emptied(&shelves);
        let (folds_accents, has_capitals, entries, earlier_entries) = Default::default();
        Self { shelves, earlier, min_score, folds_accents, letters, has_capitals, entries, earlier_entries }
    }

    /// Adds the plain lines that a text starts with, and returns the rest of it.
    pub(crate) fn add_plain_lines<'a>(&mut self, text: &'a str) -> Result<&'a str, Fault<'a>> {
        let mut at = 0;
        while let Some(length) = self.add_plain_line(&text.as_bytes()[at..]) {
            if self.entries > MAX_WORDS {
                return Err(over_the_limit(&text[at..at]));
            }
            at += length;
        }
        Ok(&text[at..])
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
            [b';' | b',' | b':' | b'\t', a @ b'0'..=b'9', b @ b'0'..=b'9', b'\n', ..] => {
                (digit(a) * 10 + digit(b), 4)
            }
            [b'\n', ..] => (UNSCORED, 1),
            _ => return None,
        };
        self.entries += 1;
        self.has_capitals = self.has_capitals || first_with_top_bit(!bytes << 2) < length;
        if let Some(Some(shelf)) = self.shelves.get_mut(length) {
            // A copy of fixed size, cut back, is quicker than one of the word's own size.
            let end = shelf.letters.len() + length;
            shelf.letters.extend_from_slice(&start.map(|byte| Letter::from(byte & 0x1f).wrapping_sub(1)));
            shelf.letters.truncate(end);
            shelf.scores.push(score);
        }
        Some(length + tail)
    }

    /// Adds an entry without its spaces and punctuation.
    pub(crate) fn add<'a>(&mut self, entry: &'a str, score: Option<i32>) -> Result<(), Fault<'a>> {
        self.entries += usize::from(entry.contains(char::is_alphanumeric));
        if self.entries > MAX_WORDS {
            return Err(over_the_limit(entry));
        }
        self.has_capitals = self.has_capitals || entry.contains(char::is_uppercase);
        let folded = fold(entry);
        let letters = || graphemes(&folded).filter(|grapheme| is_letter(grapheme));
        let Some(Some(shelf)) = self.shelves.get_mut(letters().count()) else { return Ok(()) };
        for letter in letters() {
            let letter = if self.folds_accents { unaccented(letter) } else { letter.into() };
            shelf.letters.push(match letter.as_bytes() {
                [latin @ b'a'..=b'z'] => Letter::from(latin - b'a'),
                _ => number_of(&mut self.letters, &letter).map_err(|cause| Fault::new(entry, cause))?,
            });
        }
        shelf.scores.push(score.unwrap_or(UNSCORED));
        Ok(())
    }

    /// Forgets what has been read of the current list.
    pub(crate) fn restart_list(&mut self) {
        (self.shelves, self.entries) = (emptied(&self.shelves), self.earlier_entries);
    }

    /// Ends a list, whose scores replace those of earlier lists. Returns whether it had any entry.
    pub(crate) fn end_list(&mut self) -> bool {
        for (earlier, shelf) in self.earlier.iter_mut().flatten().zip(self.shelves.iter_mut().flatten()) {
            if earlier.len() > 0 {
                earlier.remove(&shelf.selection(|score| score != UNSCORED));
            }
            shelf
                .scores
                .iter_mut()
                .filter(|score| **score == UNSCORED)
                .for_each(|score| *score = USUAL_SCORE);
            earlier.take_from(shelf, self.min_score);
        }
        std::mem::replace(&mut self.earlier_entries, self.entries) < self.entries
    }

    /// Takes the entries that `list` adds out of all the lists so far.
    pub(crate) fn exclude<'a>(
        &mut self,
        list: impl FnOnce(&mut Self) -> Result<(), Fault<'a>>,
    ) -> Result<(), Fault<'a>> {
        let has_capitals = self.has_capitals;
        (self.entries, self.earlier_entries) = (0, 0);
        list(self)?;
        for (earlier, unwanted) in self.earlier.iter_mut().flatten().zip(self.shelves.iter_mut().flatten()) {
            unwanted.tidy();
            earlier.remove(unwanted);
        }
        self.restart_list();
        self.has_capitals = has_capitals;
        Ok(())
    }

    /// The letters by number, the case of answers, and the shelves, which are not yet tidy.
    pub(super) fn finish(self) -> (IndexSet<String>, Case, impl Iterator<Item = (usize, Shelf)>) {
        let case = if self.has_capitals { Case::Upper } else { Case::Lower };
        (self.letters, case, (0..).zip(self.earlier).filter_map(|(length, shelf)| Some((length, shelf?))))
    }
}

/// Empty shelves for the same lengths.
fn emptied(shelves: &Shelves) -> Shelves {
    (0..).zip(shelves).map(|(length, shelf)| shelf.as_ref().map(|_| Shelf::new(length))).collect()
}

fn over_the_limit(piece: &str) -> Fault<'_> {
    Fault::new(piece, "the list is over the limit of 5 million words")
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
    // A spreadsheet may write 50 as 50.0 or 5.00E+01.
    let number = text.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    let score = number.filter(|number| number.abs() < f64::from(UNSCORED)).map(|number| number as i32);
    score.ok_or_else(|| "expected a score, a whole number of up to 9 digits".to_owned())
}
