//! A fill-in's words as they are listed under its grid.

use crate::Crossword;
use crate::words::Supply;

/// A fill-in's words as they are written, by length.
pub(crate) fn words_by_length(crossword: &Crossword) -> Vec<(usize, Vec<String>)> {
    let Supply::Exact(words) = &crossword.supply else { return Vec::new() };
    let spell =
        |(word, &times): (&Vec<i64>, &usize)| std::iter::repeat_n(crossword.alphabet.spell(word), times);
    words
        .by_length
        .iter()
        .map(|(&length, listed)| (length, listed.iter().flat_map(spell).collect()))
        .collect()
}

/// The heading of the words of one length.
pub(crate) fn heading(length: usize, words: &[String]) -> String {
    let are_numbers = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    crate::wording::counted(length, if are_numbers { "digit" } else { "letter" })
}

/// A line for each length, such as `3 letters: FAN, GEM`.
pub(crate) fn word_lines(crossword: &Crossword) -> String {
    let line = |(length, words): (usize, Vec<String>)| {
        format!("{}: {}\n", heading(length, &words), words.join(", "))
    };
    words_by_length(crossword).into_iter().map(line).collect()
}
