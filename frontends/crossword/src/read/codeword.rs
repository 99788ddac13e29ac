//! Reads a codeword, whose numbers stand for letters, and tells it from a grid whose digits are given.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use quandary_puzzle::{Cell, Fit, Options};

use super::list::notation::is_number;
use super::{
    Draft, MAX_SIDE, WORDS, content, flags, is_blank, is_comment, text_after, text_before, words_of,
};
use crate::alphabet::{fold, graphemes};
use crate::fault::Fault;
use crate::outline::Outline;
use crate::preface;
use crate::wording::{counted, quoted};

const MARKS: [&str; 7] = ["#", "##", "*", "■", "█", "██", "."];
/// Spreadsheets and programs write a block so too.
const BLANKS: [&str; 4] = ["", "0", "00", "-"];

/// A square's number and its letter, as in `12`, `E`, `12E` or `E12`. A block has neither.
fn square(text: &str) -> Option<(Option<u32>, Option<&str>)> {
    if MARKS.contains(&text) || BLANKS.contains(&text) {
        return Some((None, None));
    }
    let letter = text.trim_matches(|c: char| c.is_ascii_digit());
    let number = text.strip_prefix(letter).filter(|_| !letter.is_empty()).or(text.strip_suffix(letter))?;
    let is_a_letter = letter.starts_with(char::is_alphabetic) && graphemes(&fold(letter)).count() == 1;
    (number.len() <= 2 && (letter.is_empty() || is_a_letter))
        .then(|| (number.parse().ok(), is_a_letter.then_some(letter)))
}

fn row(line: &str) -> Option<Vec<&str>> {
    let fields: Box<dyn Iterator<Item = &str>> = match line.chars().find(|c| [',', ';', '\t'].contains(c)) {
        Some(separator) => Box::new(line.split(separator).map(str::trim)),
        None => Box::new(line.split([' ', '|']).filter(|field| !field.is_empty())),
    };
    let fields = fields.take(MAX_SIDE + 1).map(|field| square(field).map(|_| field));
    fields.collect::<Option<Vec<_>>>().filter(|fields| fields.len() > 1)
}

/// The starters of a line such as `12=E, 3=T` or `Given: E = 12`.
fn starters(line: &str) -> Option<Vec<(u32, &str)>> {
    let words =
        line.split(|c: char| c.is_whitespace() || ",;=:.".contains(c)).filter(|word| !word.is_empty());
    let is_heading = |word: &&str| square(word).is_none();
    let words = Vec::from_iter(words.skip_while(is_heading).filter(|&word| word != "and"));
    let starter = |pair: &[&'_ str]| match (square(pair[0])?, square(pair.get(1)?)?) {
        ((Some(code), None), (None, Some(_))) => Some((code, 1)),
        ((None, Some(_)), (Some(code), None)) => Some((code, 0)),
        _ => None,
    };
    let found = words.chunks(2).map(|pair| starter(pair).map(|(code, at)| (code, pair[at])));
    found.collect::<Option<Vec<_>>>().filter(|found| !found.is_empty() && line.contains(['=', ':']))
}

/// The lines of a codeword's grid, and whether something shows that it is no grid of large digits.
fn find<'a>(text: &'a str, options: &Options) -> Option<(Vec<&'a str>, bool)> {
    let lines = || text.lines().take(2 * MAX_SIDE);
    let is_row = |line: &&str| row(line).is_some();
    let has_numbers = |line: &&str| is_row(line) && line.contains(|c: char| c.is_ascii_digit());
    let first = lines().position(|line| has_numbers(&line))?;
    let above = Vec::from_iter(lines().take(first));
    let first = first - above.iter().rev().take_while(|line| is_row(line) && !is_blank(line)).count();
    let grid = Vec::from_iter(lines().skip(first).take_while(is_row));
    let fields = || grid.iter().filter_map(|line| row(line)).flatten();
    let squares = || fields().filter_map(square).filter(|&own| own != (None, None));
    let is_numbered = squares().filter(|own| own.0.is_some()).count() * 2 > squares().count();
    let (has_starters, is_wide) =
        (lines().any(|line| starters(line).is_some()), fields().any(|own| own.len() == 2 && is_number(own)));
    let has_blocks = fields().any(|field| MARKS.contains(&field));
    let is_one = grid.len() > 1
        && is_numbered
        && (has_starters || is_wide && (has_blocks || flags::has_dictionary(options)));
    // A fill-in's numbers may stand in rows too.
    let is_one = is_one && !lines().any(|line| line.contains("__"));
    let is_plain = has_starters || fields().any(|field| field != "." && MARKS.contains(&field));
    is_one.then_some((grid, is_plain))
}

pub(super) fn fit(head: &str, options: &Options) -> Option<Fit> {
    find(head, options).map(|(_, is_plain)| if is_plain { Fit::Likely } else { Fit::Possible })
}

pub(super) fn read<'a>(text: &'a str, options: &'a Options) -> Option<Result<Draft<'a>, Fault<'a>>> {
    find(text, options).map(|(lines, _)| draft(text, &lines, options))
}

fn draft<'a>(text: &'a str, lines: &[&'a str], options: &'a Options) -> Result<Draft<'a>, Fault<'a>> {
    let rows = Vec::from_iter(lines.iter().filter_map(|line| row(line)));
    let mut outline = Outline::new(rows.len(), rows[0].len(), Default::default());
    if outline.rows.max(outline.columns) > MAX_SIDE {
        return Err(Fault::new(lines[0], "the grid is over the limit of 1,000 rows and columns"));
    } else if !super::may_be_bare(options) && !options.is_set(WORDS) {
        return Err(Fault::new(lines[0].trim(), "a codeword needs a list of words; give --dictionary FILE"));
    }
    let (mut draft, mut known, mut unnumbered) = (Draft::default(), Vec::new(), Vec::new());
    for (at, (fields, line)) in rows.iter().zip(lines).enumerate() {
        if fields.len() != outline.columns {
            let message =
                format!("expected a row of {}, found {}", counted(outline.columns, "square"), fields.len());
            return Err(Fault::after(line, message));
        }
        for (cell, (code, letter)) in
            (0..).map(|column| Cell::new(at, column)).zip(fields.iter().filter_map(|own| square(own)))
        {
            outline.open.push(code.is_some() || letter.is_some());
            draft.ties.codes.extend(code.map(|code| (cell, code)));
            known.extend(code.zip(letter));
            unnumbered.extend(letter.filter(|_| code.is_none()).map(|letter| (cell, letter)));
        }
    }
    let (above, below) = (text_before(text, lines[0]), text_after(text, lines[lines.len() - 1]));
    for line in below.lines().filter(|line| !is_comment(line) && line.contains(|c: char| c.is_ascii_digit()))
    {
        known
            .extend(starters(line).ok_or_else(|| Fault::new(line, "expected starters, such as `12=E 3=T`"))?);
    }
    let (keys, texts): (Vec<&str>, Vec<&str>) = above.lines().partition(|line| starters(line).is_some());
    known.extend(keys.into_iter().filter_map(starters).flatten());
    let remarks = content(below).filter(|line| starters(line).is_none());
    draft.details = preface::read(&Vec::from_iter(texts.into_iter().chain(remarks)).join("\n"));
    let mut code_of: HashMap<_, _> = known.iter().rev().map(|&(code, letter)| (fold(letter), code)).collect();
    let used: HashSet<u32> = draft.ties.codes.values().chain(code_of.values()).copied().collect();
    let mut unused = (1..).filter(|code| !used.contains(code));
    for (cell, letter) in unnumbered {
        let code = *code_of.entry(fold(letter)).or_insert_with(|| unused.next().unwrap_or_default());
        known.push((code, letter));
        draft.ties.codes.insert(cell, code);
    }
    give(&mut draft, &known)?;
    (draft.rows, draft.columns, draft.slots) = (outline.rows, outline.columns, outline.slots());
    draft.list = words_of(&text[..0], &draft.slots, options)?;
    Ok(draft)
}

/// Puts each starter in all the squares of its number.
fn give<'a>(draft: &mut Draft<'a>, starters: &[(u32, &'a str)]) -> Result<(), Fault<'a>> {
    let (mut letters, codes) = (BTreeMap::<u32, Cow<'a, str>>::new(), draft.ties.first_of_each_code());
    for &(code, letter) in starters {
        if !codes.contains_key(&code) {
            return Err(Fault::new(letter, format!("no square has the number {code}")));
        } else if let Some(other) = letters.insert(code, fold(letter)).filter(|other| *other != fold(letter))
        {
            return Err(Fault::new(letter, format!("{code} is given as {} too", quoted(&other))));
        }
    }
    draft.givens = draft
        .ties
        .codes
        .iter()
        .filter_map(|(&cell, code)| Some((cell, letters.get(code)?.clone())))
        .collect();
    Ok(())
}

/// Takes a grid that is all digits for a codeword, where the words are made of letters. `lists` are the dictionaries.
pub(super) fn recognise<'a>(
    draft: &mut Draft<'_>,
    lists: impl Iterator<Item = &'a str>,
) -> Result<(), &'static str> {
    let digits = || draft.given_letters().filter(|letter| is_number(letter));
    if digits().collect::<HashSet<_>>().len() < 3 || draft.ties.is_codeword() {
        return Ok(());
    }
    let open: HashSet<Cell> = draft.slots.iter().flat_map(|slot| slot.cells()).collect();
    let listed = lists.flat_map(|list| content(list).take(100));
    let entries: Vec<&str> = draft.list.words.iter().map(|word| word.text).chain(listed).collect();
    let spelt = entries.iter().filter(|entry| !entry.starts_with(|c: char| c.is_ascii_digit())).count();
    let has_digits = draft.list.words.iter().any(|word| word.text.contains(|c: char| c.is_ascii_digit()));
    if digits().count() * 2 <= open.len() || spelt * 2 <= entries.len() || has_digits {
        return Ok(());
    }
    let givens = std::mem::take(&mut draft.givens).into_iter().filter(|(cell, _)| open.contains(cell));
    draft.ties.codes = givens.filter_map(|(cell, digit)| Some((cell, digit.parse().ok()?))).collect();
    match draft.ties.codes.len() == open.len() {
        true => Ok(()),
        false => Err(
            "this looks like a codeword, but not every square has a number; put starters under it, as in `3=E`",
        ),
    }
}
