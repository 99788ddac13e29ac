//! Splits a line of text into cells, however they are parted.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::frame::is_bar;
use super::slices::{Fault, end_of};
use crate::geometry::MAX_SIDE;
use crate::symbols::{is_blank, is_cell_like};

/// No line is split further than this, so that a huge one takes no huge memory.
pub(crate) const TOO_MANY: usize = (MAX_SIDE + 1) * (MAX_SIDE + 1);
/// What the `pretty` form fills a blocked box with.
const SHADE: char = '░';

const DELIMITERS: [char; 3] = [',', ';', '\t'];

thread_local! {
    /// One for each delimiter. Building a reader takes far longer than reading a line.
    static READERS: RefCell<[Reader; 3]> =
        RefCell::new(DELIMITERS.map(|delimiter| ReaderBuilder::new().delimiter(delimiter as u8).build()));
}

/// The cells of a line or a grid, as slices of its text.
#[derive(Default)]
pub(crate) struct Cells<'a> {
    pub(crate) texts: Vec<&'a str>,
    /// Each character was taken as a cell.
    pub(crate) packed: bool,
}

/// White space, also of no width; bars; and the brackets that the `pretty` form puts around givens.
pub(crate) fn is_between_cells(c: char) -> bool {
    c.is_whitespace()
        || is_bar(c)
        || matches!(c, '[' | ']' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// A number without the `.0`, `.000e+00` or `E+00` that programs for tables add to it.
pub(crate) fn whole(field: &str) -> &str {
    let plain = field.strip_suffix("e+00").or(field.strip_suffix("E+00")).unwrap_or(field);
    let (number, fraction) = plain.split_once('.').unwrap_or((plain, "0"));
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
    let has_more = number.len() < field.len();
    if has_more && is_zero && number.len() <= 3 && number.parse::<i16>().is_ok() { number } else { field }
}

/// The fields of a line of CSV, as slices of it.
fn fields<'a>(line: &'a str, reader: &mut Reader) -> Vec<&'a str> {
    reader.reset();
    let (mut texts, mut start, mut end) = (Vec::new(), 0, 0);
    while texts.len() < TOO_MANY {
        // The unquoted copy is not wanted, since a fault needs a place in the line.
        let (result, taken, _) = reader.read_field(&line.as_bytes()[end..], &mut [0; 16]);
        end += taken;
        match result {
            ReadFieldResult::Field { .. } => {
                let field = line.get(start..end - taken.min(1)).unwrap_or_default();
                texts.push(whole(field.trim().trim_matches('"').trim()));
                start = end;
            }
            ReadFieldResult::End => break,
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
        }
    }
    texts
}

/// A line's words. A shaded box is three blocks.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(is_between_cells).filter(|word| !word.is_empty());
    words.flat_map(|word| {
        if word.starts_with(SHADE) { std::iter::repeat_n("#", 3) } else { std::iter::repeat_n(word, 1) }
    })
}

impl<'a> Cells<'a> {
    /// Each character is a cell, but for those that stand between cells.
    pub(crate) fn packed(line: &'a str) -> Self {
        let characters = line.matches(|c| !is_between_cells(c));
        Self { texts: characters.take(TOO_MANY).collect(), packed: true }
    }

    /// Cells that are split by commas, semicolons, tabs or runs of spaces, or else packed.
    pub(crate) fn of(line: &'a str) -> Self {
        let is_short = |text: &&str| text.chars().nth(2).is_none();
        let are_cells = |texts: &[&str]| {
            texts.len() >= 4 && texts.iter().copied().filter(is_short).count() * 2 > texts.len()
        };
        for (number, &delimiter) in
            DELIMITERS.iter().enumerate().filter(|&(_, &delimiter)| line.contains(delimiter))
        {
            let texts = READERS.with_borrow_mut(|readers| fields(line, &mut readers[number]));
            // Tabs may only be indenting a row whose cells are parted otherwise.
            let is_one_cell = |text: &&str| text.len() <= 3 && !text.contains(is_bar);
            let is_parted = delimiter != '\t' || texts.iter().all(is_one_cell);
            if are_cells(&texts) && is_parted || texts.len() >= 4 && delimiter != '\t' {
                return Self { texts, packed: false };
            }
        }
        let texts: Vec<&str> = words(line).take(TOO_MANY).collect();
        if texts.len() >= 4 && texts.iter().all(|text| whole(text) != *text) {
            return Self { texts: texts.into_iter().map(whole).collect(), packed: false };
        }
        // A spreadsheet may have put a whole row into one field.
        let packed = Self::packed(line.trim_end_matches([',', ';']).trim_matches('"'));
        let is_uneven = texts.len() >= 4 && texts.iter().any(|text| text.len() != texts[0].len());
        // Up to nine cells are one character each, wherever the spaces fall.
        let are_words =
            packed.len() > 9 && (are_cells(&texts) || is_uneven && packed.len() > 2 * texts.len() + 9);
        if are_words || are_candidates(&texts) { Self { texts, packed: false } } else { packed }
    }

    pub(crate) fn len(&self) -> usize {
        self.texts.len()
    }

    /// The first cell that no usual alphabet has. It is the likelier cause of a wrong number of cells.
    pub(crate) fn stray(&self) -> Option<Fault<'a>> {
        let is_foreign = |c: char| {
            !c.is_ascii_alphanumeric() && !"#·".contains(c) && !u8::try_from(c).is_ok_and(is_cell_like)
        };
        let stray = self.texts.iter().find(|text| text.contains(is_foreign))?;
        Some((stray, format!("expected a symbol or a blank (`.` or `0`), found `{stray}`")))
    }

    /// The fault of having other than `expected` cells, placed at the first extra cell or after the last.
    pub(crate) fn miscount(&self, line: &'a str, expected: usize, what: &str) -> Fault<'a> {
        let place = self.texts.get(expected).copied().unwrap_or(end_of(line.trim_end()));
        (place, format!("expected {expected} cells {what}, found {}", self.len()))
    }
}

/// A cell's digits. A `u` before one says that the player placed it.
pub(crate) fn digits_of(cell: &str, greatest: usize) -> Option<Vec<u8>> {
    let digits = cell.strip_prefix('u').unwrap_or(cell).bytes().map(|byte| byte.wrapping_sub(b'0'));
    let digits: Vec<u8> = digits.take(10).collect();
    let is_good = |(position, digit): (usize, &u8)| {
        (1..=greatest.min(9)).contains(&usize::from(*digit)) && !digits[..position].contains(digit)
    };
    (!digits.is_empty() && digits.iter().enumerate().all(is_good)).then_some(digits)
}

/// Whether these words are a row of candidates.
fn are_candidates(words: &[&str]) -> bool {
    (4..=9).contains(&words.len())
        && words.iter().any(|word| word.len() > 1)
        && words
            .iter()
            .all(|word| word.len() == 1 && is_blank(word) || digits_of(word, words.len()).is_some())
}

/// Whether a byte parts a puzzle from the field after it.
#[inline]
pub(crate) fn ends_a_field(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'#')
}
