//! The flags of crosswords, and the dictionary that some of them describe.

use std::sync::{Mutex, PoisonError};

use quandary_puzzle::{Flag, Options};

use super::marks::Block;
use super::{Draft, Fault, scored, ties};
use crate::alphabet::{Alphabet, unaccented};
use crate::dictionary::{Allowed, Dictionary, Stock, USUAL_MIN_SCORE, parse_score};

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

pub(crate) const ALLOW_SIMILAR: Flag =
    Flag::switch("allow-similar", "Let an entry of a fill be another's inflection, as CATS is CAT's");
pub(crate) const ALLOW_REPEATS: Flag =
    Flag::switch("allow-repeats", "Let a fill have a word twice, as a word square does");
pub(crate) const FOLD_ACCENTS: Flag =
    Flag::switch("fold-accents", "Drop accents from a crossword's letters, so that É crosses E");
pub(super) const PIN: Flag = Flag::value(
    "pin",
    "SLOT=WORD",
    "Put a word in a slot, as in 17-across=THEME; a slot alone is spared by --refill",
)
.repeatable();
pub(super) const REFILL: Flag = Flag::value(
    "refill",
    "REGION",
    "Empty a corner such as top-left, a range such as r1c1-r5c4 or a slot, and keep the rest",
)
.repeatable();
pub(super) const TIE: Flag =
    Flag::value("tie", "SQUARES", "Make squares hold the same letter, as in r1c1=r5c5")
        .repeatable()
        .checked_by(|list| ties::groups(list).map(drop));
pub(super) const CLUES: Flag =
    Flag::file("clues", "Give a crossword's entries these clues, from lines of `WORD: clue`");

pub(crate) const FLAGS: &[Flag] = &[
    WORDS,
    DICTIONARY,
    MIN_SCORE,
    EXCLUDE,
    EXCLUDE_FILE,
    OPTIMISE,
    ALLOW_SIMILAR,
    ALLOW_REPEATS,
    PIN,
    REFILL,
    TIE,
    FOLD_ACCENTS,
    CLUES,
    BLOCK,
];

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
    match [MIN_SCORE, EXCLUDE, EXCLUDE_FILE, OPTIMISE, ALLOW_SIMILAR, ALLOW_REPEATS, REFILL]
        .iter()
        .find(is_set)
    {
        _ if has_dictionary(options) && is_set(&&WORDS) => {
            Err("give --words or --dictionary, not both".to_owned())
        }
        Some(flag) if !has_dictionary(options) => Err(format!("--{} goes with --dictionary", flag.name())),
        _ => Ok(()),
    }
}

/// The words that the options offer for a grid, with the entries that it already holds.
pub(crate) fn dictionary<'a>(
    draft: &Draft<'_>,
    options: &'a Options,
) -> Result<(Dictionary, Alphabet), Fault<'a>> {
    let min_score = options.value(MIN_SCORE.name()).and_then(|score| parse_score(score).ok());
    let lengths = draft.slots.iter().map(|slot| slot.letters()).collect();
    let (is_set, folds_accents) =
        (|flag: Flag| options.is_set(flag.name()), options.is_set(FOLD_ACCENTS.name()));
    let stock = options.shared::<Mutex<Stock>>();
    let mut stock = stock.lock().unwrap_or_else(PoisonError::into_inner);
    stock.load(&lengths, min_score.unwrap_or(USUAL_MIN_SCORE), |loader| {
        loader.folds_accents = folds_accents;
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
    let own =
        draft.given_letters().map(|letter| if folds_accents { unaccented(letter) } else { letter.into() });
    let (shelves, alphabet) = stock.shelves(&lengths, own, &draft.complete_entries())?;
    let allowed = match (is_set(ALLOW_REPEATS) || draft.ties.is_codeword(), is_set(ALLOW_SIMILAR)) {
        (true, _) => Allowed::Repeats,
        (false, true) => Allowed::Similar,
        (false, false) => Allowed::Unlike,
    };
    Ok((Dictionary { shelves, optimises: is_set(OPTIMISE), allowed, options: options.clone() }, alphabet))
}
