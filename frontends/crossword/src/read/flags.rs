//! The flags of crosswords, and the dictionary that some of them describe.

use std::sync::{Mutex, PoisonError};

use quandary_puzzle::{Flag, Options};

use super::marks::Block;
use super::{Draft, Fault, scored};
use crate::alphabet::Alphabet;
use crate::dictionary::{Dictionary, Stock, USUAL_MIN_SCORE, parse_score};

pub(crate) const WORDS: Flag =
    Flag::file("words", "A fill-in's exact word list, when it is not in the puzzle's file");
pub(crate) const BLOCK: Flag = Flag::value(
    "block",
    "MARK",
    "The mark for a block in a drawn crossword: one character, `space` or `none`",
)
.checked_by(|mark| Block::parse(mark).map(drop));
pub(crate) const DICTIONARY: Flag =
    Flag::file("dictionary", "Fill a crossword from this list of WORD or WORD;score lines; may be repeated")
        .repeatable();
pub(crate) const MIN_SCORE: Flag =
    Flag::value("min-score", "N", "Use only the dictionary's words that score N or more [default: 1]")
        .checked_by(|score| parse_score(score).map(drop));
pub(crate) const EXCLUDE: Flag =
    Flag::value("exclude", "WORDS", "Leave these words, split by commas, out of the dictionary")
        .repeatable()
        .checked_by(check_exclusion);
pub(crate) const EXCLUDE_FILE: Flag =
    Flag::file("exclude-file", "Leave this file's words, one a line, out of the dictionary").repeatable();
const OPTIMISE: Flag = Flag::switch(
    "optimise",
    "Keep raising a fill's total score until --timeout, Ctrl-C or the best there is",
);

pub(crate) const FLAGS: &[Flag] = &[WORDS, DICTIONARY, MIN_SCORE, EXCLUDE, EXCLUDE_FILE, OPTIMISE, BLOCK];

/// Punctuation is dropped from words, so a file's name would pass for one and exclude nothing.
fn check_exclusion(words: &str) -> Result<(), String> {
    match words.contains(['.', '/', '\\']) {
        true => Err("expected words split by commas; a file goes with --exclude-file".to_owned()),
        false => Ok(()),
    }
}

pub(crate) fn has_dictionary(options: &Options) -> bool {
    options.is_set(DICTIONARY.name())
}

/// Refuses flags that would have no effect together.
pub(crate) fn check(options: &Options) -> Result<(), String> {
    let is_set = |flag: &&Flag| options.is_set(flag.name());
    match [MIN_SCORE, EXCLUDE, EXCLUDE_FILE, OPTIMISE].iter().find(is_set) {
        _ if has_dictionary(options) && is_set(&&WORDS) => {
            Err("give --words or --dictionary, not both".to_owned())
        }
        Some(flag) if !has_dictionary(options) => Err(format!("--{} goes with --dictionary", flag.name())),
        _ => Ok(()),
    }
}

/// The words that the options offer for a grid, with the entries that it already holds.
pub(crate) fn dictionary<'a>(
    draft: &'a Draft<'_>,
    options: &'a Options,
) -> Result<(Dictionary, Alphabet), Fault<'a>> {
    let min_score = options.value(MIN_SCORE.name()).and_then(|score| parse_score(score).ok());
    let lengths = draft.slots.iter().map(|slot| slot.length()).collect();
    let stock = options.shared::<Mutex<Stock>>();
    let mut stock = stock.lock().unwrap_or_else(PoisonError::into_inner);
    stock.load(&lengths, min_score.unwrap_or(USUAL_MIN_SCORE), |loader| {
        for file in options.files(DICTIONARY.name()) {
            scored::read(file.text(), loader)?;
            if !loader.end_list() {
                return Err(Fault::after(file.text(), "expected lines of WORD or WORD;score, found no word"));
            }
        }
        for file in options.files(EXCLUDE_FILE.name()) {
            loader.exclude(|loader| scored::read_exclusions(file.text(), loader))?;
        }
        let mut words = options.values(EXCLUDE.name()).flat_map(|words| words.split(','));
        loader.exclude(|loader| words.try_for_each(|word| loader.add(word, None)))
    })?;
    stock.dictionary(
        &lengths,
        draft.given_letters(),
        &draft.complete_entries(),
        options.is_set(OPTIMISE.name()),
    )
}
