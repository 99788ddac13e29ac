//! Numbers and quotations as messages write them.

use crate::alphabet::{graphemes, is_invisible};

pub(crate) const CODES: &str = "the numbers that stand for letters";
pub(crate) const TIES: &str = "the tied squares";
pub(crate) const BARS: &str = "the bars between its squares, where words touch";
pub(crate) const OWN_LETTERS: &str = "each number has its own letter";
pub(crate) const NO_INFLECTIONS: &str = "no entry is another's inflection (--allow-similar)";
pub(crate) const LEFT_OUT: &str = "the cells that `?` leaves out";

/// `no slots`, `1 slot`, `4 slots`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

/// The small lengths, which are spelt out so that they stand apart from counts.
pub(crate) const NUMBER_NAMES: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// `one letter`, `five letters`, `21 letters`.
pub(crate) fn letters(length: usize) -> String {
    match NUMBER_NAMES.get(length.wrapping_sub(1)) {
        Some(name) => format!("{name} letter{}", if length == 1 { "" } else { "s" }),
        None => counted(length, "letter"),
    }
}

/// The name of a dictionary fill's rule for the words of one length.
pub(crate) fn no_repeats(length: usize) -> String {
    format!("no word of {} twice", letters(length))
}

/// `once`, `twice`, `3 times`.
pub(crate) fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}

/// Quotes a piece of the input, cut short, and with nothing that a terminal would obey.
pub(crate) fn quoted(piece: &str) -> String {
    const LONGEST: usize = 30;
    let mut shown = String::new();
    for character in graphemes(piece).take(LONGEST).flat_map(str::chars) {
        if character.is_control() || is_invisible(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    format!("`{shown}{}`", if graphemes(piece).nth(LONGEST).is_some() { "..." } else { "" })
}

/// Quotes the first few of some pieces, if there are any.
pub(crate) fn some_of<'a>(mut pieces: impl Iterator<Item = &'a str>) -> Option<String> {
    let named: Vec<String> = pieces.by_ref().take(5).map(quoted).collect();
    let more = match pieces.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    (!named.is_empty()).then(|| named.join(", ") + &more)
}

pub(crate) fn unsupported(feature: &str) -> String {
    format!("this crossword has {feature}, which is not supported")
}
