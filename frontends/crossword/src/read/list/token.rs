//! The pieces of a list, and the choices that make words of them.

use bitflags::bitflags;

use crate::alphabet::{Alphabet, fold, graphemes, is_letter};
use crate::read::{text_after, text_before};

bitflags! {
    /// The doubts that a list's looks can leave. A reading of the list settles each one way or the other.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Choices: u16 {
        /// Part of every reading.
        const ALWAYS = 1;
        /// `ICE CREAM` is one entry.
        const PHRASES = 1 << 1;
        /// `AC/DC` is one entry.
        const SLASHES = 1 << 2;
        /// `1,234` is one number.
        const THOUSANDS = 1 << 3;
        /// `1 CAT` is numbered.
        const NUMBERING = 1 << 4;
        /// `CAT;50` has a score.
        const SCORES = 1 << 5;
        /// `CAT 50` has a score.
        const SPACED_SCORES = 1 << 6;
        /// The first line is a title.
        const TITLE = 1 << 7;
        /// A line such as `ACROSS` is a heading.
        const HEADINGS = 1 << 8;
        /// `perro: dog` lists only `dog`.
        const LABELS = 1 << 9;
        /// `perro: dog` lists only `perro`.
        const GLOSSES = 1 << 10;
        /// In `CAT,a pet`, the second column holds clues.
        const CLUES = 1 << 11;
        /// A line such as `Have fun!` is a remark.
        const ASIDES = 1 << 12;
        /// So is a line such as `THE END`. That is no better than a guess.
        const DOUBTFUL_ASIDES = 1 << 13;
        /// `CAT, DOG and EMU` has three entries.
        const CONJUNCTIONS = 1 << 14;
    }
}

/// A run of letters, with any punctuation among them.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) length: u32,
    /// The choices that make it go on from the token before.
    pub(super) joined_by: Choices,
    /// The choices that make it no part of a word.
    pub(super) dropped_by: Choices,
}

impl<'a> Token<'a> {
    pub(super) fn new(text: &'a str, joined_by: Choices, dropped_by: Choices) -> Self {
        let length = graphemes(&fold(text)).filter(|grapheme| is_letter(grapheme)).count();
        Self { text, length: length as u32, joined_by, dropped_by }
    }

    pub(super) fn has_letters(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    pub(super) fn starts_a_field(&self) -> bool {
        self.joined_by.is_empty()
    }
}

/// An entry as it is written. Its spaces and punctuation take no cell.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(super) length: usize,
}

impl Word<'_> {
    /// Its folded letters.
    pub(super) fn letters(&self) -> String {
        graphemes(&fold(self.text)).filter(|grapheme| is_letter(grapheme)).collect()
    }

    pub(crate) fn numbered(&self, alphabet: &Alphabet) -> Vec<i64> {
        let folded = fold(self.text);
        graphemes(&folded)
            .filter(|grapheme| is_letter(grapheme))
            .map(|letter| alphabet.value(letter))
            .collect()
    }
}

/// The words that some choices make of the tokens of `text`.
pub(super) fn words<'a>(
    text: &'a str,
    tokens: &[Token<'a>],
    choices: Choices,
) -> impl Iterator<Item = Word<'a>> {
    let is_kept = move |token: &Token<'_>| !token.dropped_by.intersects(choices);
    let runs = tokens.chunk_by(move |before, token| {
        token.joined_by.intersects(choices) && is_kept(before) && is_kept(token)
    });
    runs.filter(move |run| is_kept(&run[0])).map(move |run| {
        let start = text_before(text, run[0].text).len();
        let end = text.len() - text_after(text, run[run.len() - 1].text).len();
        Word { text: &text[start..end], length: run.iter().map(|token| token.length as usize).sum() }
    })
}
