//! Letters: what counts as one, when two are the same, and their numbers in the model.

use std::borrow::Cow;
use std::collections::BTreeSet;

use caseless::Caseless;
use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// The spelling that texts share if they differ only in case, or in how their accents are encoded.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() {
        text.chars().filter(|&c| !is_invisible(c)).nfd().default_case_fold().nfc().collect::<String>().into()
    } else if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

/// A folded Latin or Greek letter without its accents. In other scripts a mark makes another letter.
pub(crate) fn unaccented(letter: &str) -> Cow<'_, str> {
    match letter.nfd().next() {
        _ if letter.is_ascii() => letter.into(),
        Some('ø') => "o".into(),
        Some('ł') => "l".into(),
        Some('đ') => "d".into(),
        Some(base @ ('a'..='z' | 'α'..='ω')) => base.to_string().into(),
        _ => letter.into(),
    }
}

/// The folded letters of an entry, without its spaces and punctuation.
pub(crate) fn letters_of(entry: &str) -> Vec<String> {
    graphemes(&fold(entry)).filter(|grapheme| is_letter(grapheme)).map(str::to_owned).collect()
}

/// Whether a character has no width, and only guides how the text around it is set.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
            | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
    )
}

/// Splits one line of text into what a reader sees as characters.
pub(crate) fn graphemes(text: &str) -> impl Iterator<Item = &str> {
    // Segmenting is slow, and within a line each ASCII byte is a grapheme.
    let (ascii, other) = if text.is_ascii() { (text, "") } else { ("", text) };
    (0..ascii.len()).map(|at| &ascii[at..=at]).chain(other.graphemes(true))
}

/// Whether a grapheme can fill a cell: a letter of any script, or a digit.
pub(crate) fn is_letter(grapheme: &str) -> bool {
    grapheme.starts_with(char::is_alphanumeric)
}

/// The case in which answers are written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Case {
    Lower,
    Upper,
}

impl Case {
    fn spell(self, folded: &str) -> String {
        let cased = match self {
            Self::Lower => folded.to_lowercase(),
            Self::Upper => folded.to_uppercase(),
        };
        // A dotless ı would come out as I, which is another letter's capital.
        if fold(&cased) == folded { cased.nfc().collect() } else { folded.to_owned() }
    }
}

/// A folded letter in upper case, if it has one.
pub(crate) fn capital(folded: &str) -> String {
    Case::Upper.spell(folded)
}

/// A puzzle's letters, numbered from 0 in the order of their code points. The texts of rebus squares come after them.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    /// From a letter's folded spelling to its spelling in answers.
    letters: IndexMap<String, String>,
    singles: usize,
}

impl Alphabet {
    /// The letters of some folded texts.
    pub(crate) fn of<'a>(texts: impl Iterator<Item = &'a str>, case: Case) -> Self {
        let mut letters = BTreeSet::new();
        letters.extend(texts.flat_map(graphemes));
        let spelt = |letter: &str| (letter.to_owned(), case.spell(letter));
        Self { singles: letters.len(), letters: letters.into_iter().map(spelt).collect() }
    }

    /// How many single letters there are.
    pub(crate) fn len(&self) -> usize {
        self.singles
    }

    /// The number of a letter of the texts that the alphabet was made from, where those may have lost their accents.
    pub(crate) fn value(&self, letter: &str) -> i64 {
        self.find(letter).expect("the alphabet has every letter of its puzzle")
    }

    pub(crate) fn find(&self, letter: &str) -> Option<i64> {
        let index =
            self.letters.get_index_of(letter).or_else(|| self.letters.get_index_of(&*unaccented(letter)));
        index.map(|index| index as i64)
    }

    /// The numbers of a folded text's letters.
    pub(crate) fn values(&self, text: &str) -> Vec<i64> {
        graphemes(text).map(|letter| self.value(letter)).collect()
    }

    /// The number of what a square holds, which is a new one for a new rebus.
    pub(crate) fn admit(&mut self, text: &str) -> i64 {
        match self.values(text)[..] {
            [letter] => letter,
            ref letters => self.letters.insert_full(text.to_owned(), self.spell(letters)).0 as i64,
        }
    }

    /// A value as a row of text has it, with a rebus in brackets.
    pub(crate) fn in_row(&self, value: i64) -> Cow<'_, str> {
        if value < self.singles as i64 {
            self.show(value).into()
        } else {
            format!("[{}]", self.show(value)).into()
        }
    }

    pub(crate) fn folded(&self, value: i64) -> String {
        fold(self.show(value)).into_owned()
    }

    pub(crate) fn symbol(&self, value: i64) -> Option<&str> {
        self.letters.get_index(usize::try_from(value).ok()?).map(|(_, symbol)| symbol.as_str())
    }

    /// Writes a value, or `?` for one that is no letter.
    pub(crate) fn show(&self, value: i64) -> &str {
        self.symbol(value).unwrap_or("?")
    }

    /// Writes a slot's known letters, with `_` for the others.
    pub(crate) fn spell_pattern(&self, pattern: &[Option<i64>]) -> String {
        pattern.iter().map(|letter| letter.map_or("_", |value| self.show(value))).collect()
    }

    pub(crate) fn spell(&self, word: &[i64]) -> String {
        word.iter().map(|&value| self.show(value)).collect()
    }
}
