//! Reads a slot list: `columns rows n`, then n lines of `column row length h|v`, then n words.
//!
//! Its coordinates start from 0 at the bottom left; they become cells from the top left here.

use quandary_puzzle::{Cell, Fit, Options};

use super::list::{Entries, List};
use super::{BLOCK, Draft, Fault, MAX_SIDE, content, may_be_bare, separate_list, text_after, text_before};
use crate::wording::{counted, quoted};
use crate::{Direction, Slot, preface};

const HEADER: &str = "`columns rows slots`";
const SLOT: &str = "`column row length h|v`";

pub(super) fn fit(head: &str, _: &Options) -> Fit {
    let mut lines = content(head);
    let Some(first) = lines.next() else { return Fit::No };
    let mut before = first;
    for line in lines {
        if is_slot(line) {
            let has_direction = line.trim_end().ends_with(['h', 'v', 'H', 'V']);
            return if is_header(before) && has_direction { Fit::Certain } else { Fit::Likely };
        }
        before = line;
    }
    if is_header(first) || is_slot(first) { Fit::Possible } else { Fit::No }
}

pub(super) fn read<'a>(text: &'a str, options: &'a Options) -> Result<Draft<'a>, Fault<'a>> {
    let header = Header::read(find_header(text)?)?;
    if options.value(BLOCK).is_some() {
        return Err(Fault::new(header.line, "--block is for drawn grids, and this is a slot list"));
    }
    let (slots, rest) = read_slots(&header, text_after(text, header.line))?;
    let above = text_before(text, header.line);
    let own = List::read(rest)?;
    let list = match separate_list(options)? {
        Some(list) => list.entries_for(&slots)?,
        None if own.is_empty() && may_be_bare(options) => Entries::default(),
        None => header.check_word_count(own.entries_for(&slots)?, text)?,
    };
    let (Header { rows, columns, .. }, details) = (header, preface::read(above));
    Ok(Draft { rows, columns, slots, block: Some(' '), list, details, ..Draft::default() })
}

fn is_integer(field: &str) -> bool {
    let digits = field.strip_prefix('-').unwrap_or(field);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_header(line: &str) -> bool {
    fields(line).is_some_and(|fields: [_; 3]| fields.into_iter().all(is_integer))
}

/// Whether a line is meant as a slot, whether or not it is a valid one.
fn is_slot(line: &str) -> bool {
    fields(line).is_some_and(|[column, row, length, direction]| {
        [column, row, length].into_iter().all(is_integer) && direction.chars().all(char::is_alphabetic)
    })
}

/// A line's fields, if it has exactly `N`.
fn fields<const N: usize>(line: &str) -> Option<[&str; N]> {
    let mut rest = line.split_whitespace();
    let fields = std::array::from_fn(|_| rest.next().unwrap_or(""));
    (!fields.contains(&"") && rest.next().is_none()).then_some(fields)
}

fn number<'a>(field: &'a str, what: &str) -> Result<usize, Fault<'a>> {
    if is_integer(field) && !field.starts_with('-') {
        // Too large for a usize is also too large for every limit, which has the better message.
        return Ok(field.parse().unwrap_or(usize::MAX));
    }
    Err(Fault::new(field, format!("expected {what}, a whole number, found {}", quoted(field))))
}

/// The header is the last line of three numbers above the slots. All above it is a title.
fn find_header(text: &str) -> Result<&str, Fault<'_>> {
    let above = || content(text).take_while(|line| !is_slot(line));
    let header = if content(text).any(is_slot) {
        // A damaged first slot can look like a header, so one that follows a header is not taken.
        let follows_no_header = |&(line, before): &(&str, &str)| is_header(line) && !is_header(before);
        let headers = above().zip(std::iter::once("").chain(above())).filter(follows_no_header);
        headers.map(|(line, _)| line).last().or_else(|| above().last())
    } else {
        above().find(|line| is_header(line))
    };
    header.or_else(|| content(text).next()).ok_or_else(|| Fault::after(text, format!("expected {HEADER}")))
}

struct Header<'a> {
    line: &'a str,
    columns: usize,
    rows: usize,
    count: usize,
    count_field: &'a str,
}

impl<'a> Header<'a> {
    fn read(line: &'a str) -> Result<Self, Fault<'a>> {
        let [columns, rows, count_field] = fields(line)
            .ok_or_else(|| Fault::new(line, format!("expected {HEADER}, found {}", quoted(line.trim()))))?;
        let side = |field, what| match number(field, &format!("the number of {what}s"))? {
            0 => Err(Fault::new(field, format!("a grid needs at least one {what}"))),
            side @ ..=MAX_SIDE => Ok(side),
            _ => Err(Fault::new(field, format!("the grid is over the limit of 1,000 {what}s"))),
        };
        let (columns, rows) = (side(columns, "column")?, side(rows, "row")?);
        match number(count_field, "the number of slots")? {
            0 => Err(Fault::new(count_field, "a crossword needs at least one slot")),
            count if count > 2 * rows * columns => {
                Err(Fault::new(count_field, format!("a {columns} × {rows} grid cannot hold so many slots")))
            }
            count => Ok(Self { line, columns, rows, count, count_field }),
        }
    }

    fn disagrees(&self, noun: &str, found: usize) -> String {
        format!("the header promises {}, but the file has {found}", counted(self.count, noun))
    }

    fn check_word_count(&self, list: Entries<'a>, text: &'a str) -> Result<Entries<'a>, Fault<'a>> {
        let words = &list.words;
        let message = self.disagrees("word", words.len());
        match words.get(self.count) {
            Some(extra) => Err(Fault::new(extra.text, message)),
            None if words.is_empty() => {
                Err(Fault::after(text, message + "; list them here, or use --words or --dictionary"))
            }
            None if words.len() < self.count => Err(Fault::after(text, message)),
            None => Ok(list),
        }
    }
}

/// Reads the slots, and returns them with the text that follows.
fn read_slots<'a>(header: &Header<'a>, text: &'a str) -> Result<(Vec<Slot>, &'a str), Fault<'a>> {
    let mut slots = Vec::new();
    let mut rest = text;
    // For each cell and direction, the line of the slot that runs through it.
    let mut owners = vec![[None; 2]; header.rows * header.columns];
    for line in content(text) {
        let is_expected = slots.len() < header.count;
        if !is_expected && is_slot(line) {
            let found = content(text).filter(|line| is_slot(line)).count();
            return Err(Fault::new(line, header.disagrees("slot", found)));
        }
        if !is_expected || !could_be_slot(line) {
            break;
        }
        let slot = read_slot(header, line)?;
        for cell in slot.cells() {
            let owner = &mut owners[cell.row() * header.columns + cell.column()][slot.direction() as usize];
            if let Some(other) = owner.replace(line.trim()) {
                let (column, row) = (cell.column(), header.rows - 1 - cell.row());
                let message = format!("this slot overlaps {} at column {column}, row {row}", quoted(other));
                return Err(Fault::new(line.trim(), message));
            }
        }
        slots.push(slot);
        rest = text_after(text, line);
    }
    if slots.len() < header.count {
        // If more slots follow, the line that stopped them is a damaged slot and not the first word.
        return Err(match content(rest).next() {
            Some(line) if content(rest).any(is_slot) => not_a_slot(line),
            _ => Fault::new(header.count_field, header.disagrees("slot", slots.len())),
        });
    }
    Ok((slots, rest))
}

fn could_be_slot(line: &str) -> bool {
    line.split_whitespace().take(4).filter(|field| is_integer(field)).count() >= 2
}

fn not_a_slot(line: &str) -> Fault<'_> {
    Fault::new(line.trim(), format!("expected a slot as {SLOT}, found {}", quoted(line.trim())))
}

fn read_slot<'a>(header: &Header<'_>, line: &'a str) -> Result<Slot, Fault<'a>> {
    let [column, row, length_field, direction] = fields(line).ok_or_else(|| not_a_slot(line))?;
    let coordinate = |field, what, side: usize| match number(field, &format!("the slot's {what}"))? {
        inside if inside < side => Ok(inside),
        _ => {
            let message = format!("this slot starts outside the grid, whose {what}s are 0 to {}", side - 1);
            Err(Fault::new(field, message))
        }
    };
    let (column, row) = (coordinate(column, "column", header.columns)?, coordinate(row, "row", header.rows)?);
    let length = number(length_field, "the slot's length")?;
    let (direction, room, edge) = match direction {
        "h" | "H" => (Direction::Across, header.columns - column, "on the right"),
        "v" | "V" => (Direction::Down, row + 1, "at the bottom (row 0 is the bottom row, and `v` runs down)"),
        _ => {
            let message = format!("expected the direction `h` or `v`, found {}", quoted(direction));
            return Err(Fault::new(direction, message));
        }
    };
    if length == 0 {
        return Err(Fault::new(length_field, "a slot needs at least one letter"));
    }
    if length > room {
        let message =
            format!("this slot leaves the grid {edge}: there is room for {}", counted(room, "letter"));
        return Err(Fault::new(length_field, message));
    }
    Ok(Slot::new(Cell::new(header.rows - 1 - row, column), direction, length))
}
