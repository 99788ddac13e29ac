//! Reads people's answers as text: one symbol, or a blank, for each open cell.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::puzzle::parts::HasParts;
use crate::text::comment::is_comment;
use crate::{Board, InputError, Options, Puzzle, Source};

/// A file with the answer to each puzzle of another.
#[derive(Debug)]
pub(crate) struct AnswerFile {
    file: Source,
    /// Where each answer starts if there are many: the paragraphs, or the lines if there is only one paragraph.
    starts: Vec<u32>,
    /// What ends each of those.
    end: &'static str,
}

/// No text is cut into more rows or cells than this, so that a huge one takes no huge memory.
const MOST: usize = 2_000_000;
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const NO_ANSWER: &str =
    "expected an answer, found a puzzle with nothing filled in; give the answer's grid alone";

/// What is wrong, and the piece of text that shows it.
type Fault<'a> = (&'a str, String);

/// Reads one answer from its text and its bytes.
type Reader<'a, T> = dyn for<'t> Fn(&'t str, &[u8]) -> Result<T, Fault<'t>> + 'a;

/// Whether a text in lower case stands for an empty cell, unless it is one of the puzzle's symbols.
pub(crate) fn is_blank(text: &str, is_numeric: bool) -> bool {
    const BLANKS: [&str; 11] = ["", " ", ".", "0", "_", "-", "*", "?", "x", "·", "#"];
    BLANKS.contains(&text) && (is_numeric || !text.contains(char::is_alphanumeric))
}

impl AnswerFile {
    pub(crate) fn new(file: Source) -> Self {
        let text = file.text();
        let starts = |parts: &mut dyn Iterator<Item = &str>| -> Vec<u32> {
            let filled = parts.filter(|part| rows_of(part).any(|row| !row.trim().is_empty()));
            filled
                .map(|part| (part.trim_start_matches('\n').as_ptr().addr() - text.as_ptr().addr()) as u32)
                .collect()
        };
        let paragraphs = starts(&mut text.split("\n\n"));
        let (starts, end) =
            if paragraphs.len() > 1 { (paragraphs, "\n\n") } else { (starts(&mut text.lines()), "\n") };
        Self { file, starts, end }
    }

    /// The answer to the puzzle that is number `index` of its file, from 1.
    pub(crate) fn read<P: Puzzle>(&self, puzzle: &P, index: u64) -> Result<Vec<String>, InputError> {
        let board = puzzle.board();
        // An answer may also be written as a puzzle of this kind would be.
        self.read_part(index, &|text, bytes| {
            let whole =
                || as_puzzle(puzzle, bytes, &board).map(|own| own.ok_or((text, NO_ANSWER.to_owned())));
            // An array's commas would pass for a table's.
            let array = text.trim_start().starts_with('[').then(whole).flatten();
            array.unwrap_or_else(|| as_grid(text, &board).or_else(|fault| whole().unwrap_or(Err(fault))))
        })
    }

    /// What `read` makes of the part of the file that answers puzzle number `index`.
    pub(super) fn read_part<T>(&self, index: u64, read: &Reader<'_, T>) -> Result<T, InputError> {
        let text = self.file.text();
        let part = || match self.starts.get(index as usize - 1) {
            Some(&start) => {
                let part = text[start as usize..].split(self.end).next().unwrap_or_default();
                read(part, part.as_bytes())
            }
            None => Err((
                &text[text.trim_end().len()..],
                format!("expected an answer to puzzle {index}, found none"),
            )),
        };
        let symbols = if index == 1 {
            read(text, self.file.bytes()).or_else(|fault| part().or(Err(fault)))
        } else {
            part()
        };
        symbols
            .map_err(|(piece, message)| Options::new().with_file("", self.file.clone()).error(piece, message))
    }
}

/// Reads a puzzle of the same shape, if the bytes are one, and then its answer, if it has one: its givens if they
/// go beyond those of `puzzle`, and what its file stores beside them.
fn as_puzzle<P: Puzzle>(puzzle: &P, bytes: &[u8], board: &Board) -> Option<Option<Vec<String>>> {
    let filled = P::read_with(bytes, &Options::new().for_conversion()).ok()?;
    let answer = filled.board();
    if (answer.rows(), answer.columns()) != (board.rows(), board.columns()) {
        return None;
    }
    let is_new = |cell| answer.given(cell).is_some() && board.given(cell).is_none();
    let says_more =
        board.open_cells().any(is_new) || board.open_cells().all(|cell| board.given(cell).is_some());
    // Some forms hold numbers, whatever the puzzle's symbols are.
    let translated = |symbol: String| match symbol.parse() {
        Ok(value @ 1..)
            if P::PARTS.is_numeric && value <= board.columns() as i64 && filled.symbol(value) == symbol =>
        {
            puzzle.symbol(value)
        }
        _ => symbol,
    };
    let stored = filled.notes().answer.filter(|stored| stored.len() == board.open_cells().count());
    let stored = stored.filter(|_| answer.open_cells().eq(board.open_cells()));
    let stored = stored.map(|stored| stored.into_iter().map(translated));
    if !says_more {
        return Some(stored.map(Iterator::collect));
    }
    let stored = stored.into_iter().flatten().chain(std::iter::repeat(String::new()));
    let symbol = |(cell, stored)| answer.given(cell).map_or(stored, |value| filled.symbol(value));
    Some(Some(board.open_cells().zip(stored).map(symbol).collect()))
}

/// The lines, without comments and the empty lines around them.
fn rows_of(text: &str) -> impl Iterator<Item = &str> {
    text.trim_matches('\n').lines().filter(|line| !is_comment(line.as_bytes()))
}

/// Reads rows, on lines of their own or split by `/`, or else all the cells on one line.
pub(super) fn as_grid<'a>(text: &'a str, board: &Board) -> Result<Vec<String>, Fault<'a>> {
    let (mut rows, mut width) = (rows_of(text).take(MOST).collect::<Vec<_>>(), board.columns());
    if (2..board.rows()).contains(&rows.len()) && text.trim_matches('\n').lines().count() == board.rows() {
        // A row with a word in a cell looks like a comment.
        rows = text.trim_matches('\n').lines().collect();
    }
    if rows.len() != board.rows() {
        // A line of spaces is a row of blanks only where the count needs it.
        rows.retain(|row| !row.trim().is_empty());
    }
    if rows.len() > board.rows() {
        // So is a spreadsheet's empty row.
        rows.retain(|row| !row.trim_matches(SEPARATORS).is_empty());
    }
    match rows[..] {
        [line] if line.contains('/') => rows = line.split('/').take(MOST).collect(),
        [_] => width *= board.rows(),
        _ => {}
    }
    if rows.len() * width != board.rows() * board.columns() {
        let place = rows.get(board.rows()).copied().unwrap_or(&text[text.trim_end().len()..]);
        return Err((place, format!("expected {} rows in the answer, found {}", board.rows(), count(&rows))));
    }
    let (all, has_gaps): (Vec<_>, _) = (board.cells().collect(), text.contains("  "));
    let mut symbols = Vec::new();
    for (row, cells) in rows.into_iter().zip(all.chunks(width.max(1))) {
        let record = record_in(row, width);
        let is_split = record.is_some();
        let mut fields: Vec<&str> = match &record {
            // People type a space before the quote, which makes it part of the field.
            Some(record) => record.iter().map(|field| field.trim().trim_matches('"')).collect(),
            None => row.split_whitespace().take(MOST).collect(),
        };
        // A spreadsheet pads its rows to the longest.
        if (width..MOST).contains(&fields.len()) && fields[width..].iter().all(|field| field.is_empty()) {
            fields.truncate(width);
        }
        if fields.len() != width && !is_split {
            let packed: Vec<&str> = row.trim_end().graphemes(true).take(MOST).collect();
            // Editors trim the spaces that stand for a row's last blocks or blanks.
            let rest = cells.get(packed.len()..);
            if rest.is_some_and(|rest| has_gaps || rest.iter().all(|&cell| board.is_blocked(cell))) {
                fields = packed.into_iter().chain(std::iter::repeat("")).take(width).collect();
            } else if fields.len() == 1 {
                fields = packed;
            }
        }
        if fields.len() != width {
            return Err((row, format!("expected {width} cells here, found {}", count(&fields))));
        }
        let open = fields.into_iter().zip(cells).filter(|&(_, &cell)| !board.is_blocked(cell));
        symbols.extend(open.map(|(field, _)| symbol_in(field)));
    }
    Ok(symbols)
}

/// A row's fields, if it has a separator: the one that gives `width` of them, or else the most.
fn record_in(row: &str, width: usize) -> Option<csv::StringRecord> {
    let split = |separator: char| {
        let row = &row[..row.match_indices(separator).nth(MOST).map_or(row.len(), |(at, _)| at)];
        let mut reader = csv::ReaderBuilder::new();
        reader
            .has_headers(false)
            .delimiter(separator as u8)
            .from_reader(row.as_bytes())
            .into_records()
            .next()?
            .ok()
    };
    let records = SEPARATORS.into_iter().filter(|&separator| row.contains(separator)).filter_map(split);
    records.max_by_key(|record| (record.len() == width, record.len()))
}

fn count(pieces: &[&str]) -> String {
    if pieces.len() < MOST { pieces.len().to_string() } else { "millions".to_owned() }
}

/// A field's symbol. Programs for tables write 6 as `6.0` or `6E+00`.
fn symbol_in(field: &str) -> String {
    match field.parse::<f64>() {
        Ok(number) if field.contains(['.', '+']) && number.fract() == 0.0 => number.to_string(),
        _ if crate::text::encoding::DECODES => field.nfc().collect(),
        _ => field.to_owned(),
    }
}
