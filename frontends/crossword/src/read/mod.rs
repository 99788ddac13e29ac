//! From a file to a crossword: the forms, and what they share.

mod clued;
mod codeword;
mod draft;
mod drawn;
mod edits;
pub(crate) mod flags;
mod lattice;
mod layout;
mod line;
mod list;
mod marks;
mod reading;
mod scored;
mod sheet;
mod slots;
mod ties;

use std::sync::Arc;

pub(crate) use draft::Draft;
use list::{Entries, List};
use quandary_puzzle::{Form, InputError, Options, Record};

use crate::alphabet::{Alphabet, graphemes, is_invisible, letters_of};
use crate::exchange::{ipuz, puz};
use crate::fault::Fault;
use crate::limits::{MAX_SIDE, MAX_WORDS};
use crate::words::Supply;
use crate::{Crossword, Slot};

const NO_SLOTS: &str = "the grid has no slot, which is two or more open cells in a line";

const WORDS: &str = flags::WORDS.name();
const BLOCK: &str = flags::BLOCK.name();

pub(crate) const FORMS: &[Form] = &[
    Form::whole("drawn").recognised_by(drawn::fit),
    Form::whole("slots").recognised_by(slots::fit),
    Form::lines("line").recognised_by(line::fit).skipping(line::is_filler),
    Form::whole("ipuz").recognised_by(ipuz::fit),
    Form::binary("puz", puz::MAGIC_AT, puz::MAGIC),
];

pub(crate) fn crossword(record: &Record<'_>) -> Result<Crossword, InputError> {
    let (form, text, options) = (record.form(), record.text(), record.options());
    let located = |fault: Fault<'_>| record.error(fault.piece, fault.message);
    let sheet;
    let draft = match form {
        "drawn" => drawn::read(text, options),
        "slots" => slots::read(text, options),
        _ if options.is_set(BLOCK) => {
            Err(Fault::new("", format!("--block is for drawn grids, not for `{form}`")))
        }
        "line" => line::read(text, options),
        _ => {
            let binary = || puz::read(record.bytes()).map_err(|message| Fault::new("", message));
            sheet = if form == "puz" { binary() } else { ipuz::read(text) }.map_err(located)?;
            sheet::draft(&sheet, options)
        }
    };
    let mut draft = draft.map_err(located)?;
    let dictionaries = options.files(flags::DICTIONARY.name()).map(|file| file.text());
    codeword::recognise(&mut draft, dictionaries).map_err(|message| record.error("", message))?;
    edits::apply(&mut draft, options).map_err(located)?;
    let noted = ties::take_from_notes(&mut draft.details.notes);
    let in_text =
        ties::in_text(if matches!(form, "drawn" | "slots") { text } else { "" }).map(|list| (list, list));
    let others = noted.as_deref().into_iter().chain(options.values(flags::TIE.name())).map(|list| (list, ""));
    ties::add(&mut draft, in_text.chain(others)).map_err(located)?;
    if flags::has_dictionary(options) {
        return fill(draft, options).map_err(located);
    }
    if let Some(cell) = draft.left_out.first().filter(|_| !draft.list.words.is_empty()) {
        let message = format!(
            "`?` ({cell}) leaves a cell out of a fill from --dictionary; a fill-in's open cell is `_`"
        );
        return Err(record.error(
            text.lines()
                .filter(|line| marks::is_surely_a_row(line, None))
                .find_map(|row| row.matches('?').next())
                .unwrap_or(""),
            message,
        ));
    }
    Ok(draft.into_fill_in(options.is_set(flags::FOLD_ACCENTS.name())))
}

/// A grid that is to be filled from the options' dictionary.
pub(crate) fn fill<'a>(draft: Draft<'_>, options: &'a Options) -> Result<Crossword, Fault<'a>> {
    let (dictionary, alphabet) = flags::dictionary(&draft, options)?;
    Ok(draft.into_crossword(alphabet, Supply::Dictionary(Arc::new(dictionary))))
}

/// Whether a grid will do without a list of its own words.
fn may_be_bare(options: &Options) -> bool {
    flags::has_dictionary(options) || options.is_for_conversion()
}

/// The words for some slots: those of `--words`, or else the file's own `list`.
fn words_of<'a>(list: &'a str, slots: &[Slot], options: &'a Options) -> Result<Entries<'a>, Fault<'a>> {
    let own = separate_list(options)?.map_or_else(|| List::read(list), Ok)?;
    if own.is_empty() && !may_be_bare(options) {
        return Err(Fault::after(
            list,
            "the grid has no list of words; give --dictionary FILE or --words FILE",
        ));
    }
    own.entries_for(slots)
}

/// A list that has no grid yet.
pub(crate) struct LooseWords {
    pub(crate) words: Vec<Vec<i64>>,
    pub(crate) alphabet: Alphabet,
    /// One for each word, or none.
    pub(crate) clues: Vec<String>,
    /// The title, the author and the like.
    pub(crate) preface: String,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn loose_words(text: &str, folds_accents: bool) -> Result<LooseWords, Fault<'_>> {
    if clued::has_clues(text) {
        let clued::Clued { entries, preface } = clued::lines(text)?;
        let letters = Vec::from_iter(entries.iter().map(|entry| letters_of(entry.0).concat()));
        let alphabet =
            draft::alphabet_of(&[], letters.iter().flat_map(|word| graphemes(word)), folds_accents);
        let words = letters.iter().map(|word| alphabet.values(word)).collect();
        let clues = entries.iter().map(|(word, clue)| clued::with_lengths(word, clue)).collect();
        return Ok(LooseWords { words, alphabet, clues, preface: preface.join("\n"), warnings: Vec::new() });
    }
    let Entries { words, title, warnings, .. } = List::read(text)?.entries_by_looks()?;
    let alphabet = draft::alphabet_of(&words, std::iter::empty(), folds_accents);
    let words = words.iter().map(|word| word.numbered(&alphabet)).collect();
    Ok(LooseWords { words, alphabet, clues: Vec::new(), preface: title.to_owned(), warnings })
}

/// The list given by `--words`, which takes the place of any in the puzzle's file.
fn separate_list(options: &Options) -> Result<Option<List<'_>>, Fault<'_>> {
    let Some(file) = options.file(WORDS) else { return Ok(None) };
    let list = List::read(file.text())?;
    if list.is_empty() {
        return Err(Fault::after(file.text(), "expected a list of words, found none"));
    }
    Ok(Some(list))
}

/// The text that comes before `piece`, which is a slice of it.
fn text_before<'a>(text: &'a str, piece: &str) -> &'a str {
    &text[..piece.as_ptr().addr() - text.as_ptr().addr()]
}

/// The text that comes after `piece`, which is a slice of it.
fn text_after<'a>(text: &'a str, piece: &str) -> &'a str {
    &text[text_before(text, piece).len() + piece.len()..]
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_unseen)
}

fn is_unseen(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(is_unseen)
}

/// The lines that are neither blank nor comments.
fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !is_blank(line) && !is_comment(line))
}

/// A line of remarks. Rows of a grid start with `#` too, so the rest must read as text.
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let remark = line.trim_start_matches('#');
    let is_text = || remark.contains(char::is_alphanumeric) && !marks::is_surely_a_row(remark, None);
    line.starts_with("//") || line == "#" || crate::ties::start(line) || (line.starts_with('#') && is_text())
}
