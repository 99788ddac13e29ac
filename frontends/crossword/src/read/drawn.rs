//! Reads a drawn grid: of all the ways to read the file, the one whose slots best match its words.

use std::ops::Range;
use std::rc::Rc;

use quandary_puzzle::{Fit, Options};

use super::layout::Layout;
use super::list::List;
use super::marks::{Block, count_marks, is_drawable, is_prose, is_surely_a_row};
use super::reading::{Drawing, Reading};
use super::{
    BLOCK, Draft, Fault, MAX_SIDE, MAX_WORDS, NO_SLOTS, WORDS, codeword, flags, is_blank, is_comment,
    lattice, line, may_be_bare, separate_list, text_after, text_before,
};
use crate::alphabet::graphemes;
use crate::preface;

const NO_GRID: &str = "expected a crossword's grid, such as rows of `#` for a block and `_` for an open cell";
const NO_LIST: &str =
    "expected a list of words after the grid, or in a file given by --words or --dictionary";

pub(super) fn fit(head: &str, options: &Options) -> Fit {
    if line::fit(head, options) > Fit::No {
        return Fit::No;
    }
    if let Some(fit) = codeword::fit(head, options).or_else(|| lattice::fit(head, options)) {
        return fit;
    }
    let Some(layout) = Layout::find(head, None) else {
        // The grid may have an unusual block, or lie beyond the head, after a long list of words.
        return if has_flags(options) || head.lines().nth(1_000).is_some() { Fit::Possible } else { Fit::No };
    };
    let by_looks = if looks_like_a_crossword(&layout) { Fit::Likely } else { Fit::Possible };
    match Search::run(head, &layout, &Options::new(), None) {
        Ok(best) if best.distance == 0 => Fit::Certain,
        _ if layout.is_doubtful() && !has_flags(options) => {
            let is_a_grid = Search::run(head, &layout, &Options::new().for_conversion(), None).is_ok();
            if is_a_grid { Fit::Possible } else { Fit::No }
        }
        Ok(best) if best.distance < best.reading.slots.len().div_ceil(2) => Fit::Likely,
        _ => by_looks,
    }
}

/// Whether the user has as good as said that the text is a crossword.
pub(super) fn has_flags(options: &Options) -> bool {
    options.file(WORDS).is_some() || flags::has_dictionary(options) || options.value(BLOCK).is_some()
}

/// Whether a grid is nearly empty, and has blocks or a list beside it, as no Sudoku does.
fn looks_like_a_crossword(layout: &Layout<'_>) -> bool {
    let rows = &layout.lines[layout.core.clone()];
    let characters = || rows.iter().flat_map(|row| row.chars());
    if characters().any(|c| c.is_ascii_digit() || c == '|') {
        return false;
    }
    let letters = characters().filter(|&c| c.is_alphabetic() && c != 'X').count();
    let marks: usize = rows.iter().map(|row| count_marks(row, None)).sum();
    let (above, below) = (&layout.lines[..layout.core.start], &layout.lines[layout.core.end..]);
    let has_list_above = above.iter().filter(|line| !is_blank(line)).count() > 3;
    let has_list_below =
        below.iter().any(|line| !is_blank(line)) && !below.iter().any(|line| is_surely_a_row(line, None));
    let has_blocks = characters().any(|c| c == '#' || c == '+');
    letters * 3 <= marks && (has_blocks || has_list_above || has_list_below)
}

/// Whether the text above a grid is too little to be its list of words.
pub(super) fn is_a_title(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().filter(|line| !is_blank(line) && !is_comment(line)).take(3).collect();
    lines.len() < 3 && lines.iter().all(|line| line.matches([',', ';']).count() < 2)
}

/// Whether a line is more like a row of the wrong width than a title.
fn may_be_a_row(line: &str) -> bool {
    let has_cells =
        count_marks(line.trim().trim_end_matches('?'), None) > 0 && !is_prose(line) && !is_comment(line);
    has_cells
        && graphemes(line).all(|cell| is_drawable(cell, None))
        && !(line.contains(char::is_lowercase) && line.contains(char::is_uppercase))
}

pub(super) fn read<'a>(text: &'a str, options: &'a Options) -> Result<Draft<'a>, Fault<'a>> {
    // Finding the grid takes memory for each line.
    if let Some(line) = text.lines().nth(2 * MAX_WORDS) {
        return Err(Fault::new(line, "the file is over the limit of 5 million words, or 10 million lines"));
    }
    let start = text.trim_start().lines().next().unwrap_or(text);
    let chosen = options.value(BLOCK).map(Block::parse).transpose();
    let chosen = chosen.map_err(|expected| Fault::new(start, format!("--block: {expected}")))?;
    if let Some(draft) = codeword::read(text, options).or_else(|| lattice::read(text, options)) {
        return draft;
    }
    let layout = Layout::find(text, chosen.and_then(Block::mark));
    let layout = layout.or_else(|| Layout::of_letters(text).filter(|_| may_be_bare(options)));
    let layout = layout.ok_or_else(|| Fault::new(start, NO_GRID))?;
    let Candidate { reading, list, above, .. } = Search::run(text, &layout, options, chosen)?;
    let Reading { block, rows, columns, slots, givens, left_out } = reading;
    let (list, details) = (list.entries_for(&slots)?, preface::read(above));
    Ok(Draft {
        rows,
        columns,
        slots,
        givens,
        left_out,
        block: block.mark(),
        list,
        details,
        ..Draft::default()
    })
}

/// The distances of readings that have no list to go by lie between those of a perfect match and of any other.
const MISMATCH: usize = 3 * MAX_SIDE;

/// A whole reading of the file.
struct Candidate<'a> {
    reading: Reading<'a>,
    list: Rc<List<'a>>,
    /// The text above the grid, unless that is the list.
    above: &'a str,
    /// How many slots and words have no partner of their length.
    distance: usize,
}

/// The best readings so far.
struct Search<'a> {
    best: Option<Candidate<'a>>,
    /// Another block that does as well as the best, with other slots.
    rival: Option<Block>,
    /// Why the most natural reading failed, if it did.
    fault: Option<Fault<'a>>,
    may_be_bare: bool,
    has_dictionary: bool,
}

impl<'a> Search<'a> {
    fn run(
        text: &'a str,
        layout: &Layout<'a>,
        options: &'a Options,
        chosen: Option<Block>,
    ) -> Result<Candidate<'a>, Fault<'a>> {
        let separate = separate_list(options)?.map(Rc::new);
        let mut search = Self {
            best: None,
            rival: None,
            fault: None,
            may_be_bare: may_be_bare(options),
            has_dictionary: flags::has_dictionary(options),
        };
        for extent in layout.extents() {
            if let Err(fault) = search.try_extent(text, layout, extent, separate.as_ref(), chosen) {
                search.refuse(fault);
            }
        }
        let first_row = layout.lines[layout.core.start];
        let best = search.finish(first_row)?;
        let is_borne_out =
            has_flags(options) || best.distance == 0 || best.reading.rows > 1 && !layout.is_ruled();
        if layout.is_doubtful() && !is_borne_out {
            return Err(Fault::new(first_row, NO_GRID));
        }
        Ok(best)
    }

    fn try_extent(
        &mut self,
        text: &'a str,
        layout: &Layout<'a>,
        extent: Range<usize>,
        separate: Option<&Rc<List<'a>>>,
        chosen: Option<Block>,
    ) -> Result<(), Fault<'a>> {
        let rows = &layout.lines[extent];
        let drawing = Drawing::new(rows, chosen)?;
        // Read even when `--words` replaces it, so that a damaged row is not passed over.
        let (before, after) = (text_before(text, rows[0]), text_after(text, rows[rows.len() - 1]));
        let below = List::read(after)?;
        // A conversion must not drop a list, but a dictionary takes the place of any.
        let has_no_list = below.is_empty() && is_a_title(before);
        let is_bare = separate.is_none() && self.may_be_bare && (self.has_dictionary || has_no_list);
        let (list, above) = match separate {
            Some(list) => (Rc::clone(list), if below.is_empty() && !has_no_list { "" } else { before }),
            None if below.is_empty() => match List::read(before) {
                Err(_) if is_bare => (Rc::default(), ""),
                list => (Rc::new(list?), ""),
            },
            None => (Rc::new(below), before),
        };
        if list.is_empty() && !is_bare {
            return Err(Fault::after(text, NO_LIST));
        }
        let line_above = before.lines().next_back().filter(|line| may_be_a_row(line));
        let touching =
            after.lines().nth(1).filter(|line| !is_blank(line) && !is_comment(line)).or(line_above);
        for convention in drawing.conventions() {
            let Ok(reading) = drawing.read(convention).map_err(|fault| self.refuse(fault)) else { continue };
            let distance = list.distance(&reading.slots);
            if distance > 0
                && drawing.check_short_rows(convention).map_err(|fault| self.refuse(fault)).is_err()
            {
                continue;
            }
            match (distance, touching) {
                _ if reading.slots.is_empty() => {}
                (1.., Some(line)) if is_bare => {
                    self.refuse(Fault::new(line, "expected a row as wide as the others, or an empty line"))
                }
                // A title is no list for a whole grid.
                (8.., _)
                    if has_no_list
                        && separate.is_none()
                        && !is_bare
                        && distance >= reading.slots.len() * 3 / 4 =>
                {
                    self.refuse(Fault::after(text, NO_LIST))
                }
                (1.., None) if is_bare => {
                    // Dots beside another open mark are blocks.
                    let doubt = if reading.block == Block::Mark('.') { 1 } else { 2 };
                    self.consider_by_looks(reading, if is_a_title(before) { before } else { "" }, doubt);
                }
                // Beside a dictionary, a given row that happens to match as a list is still a row.
                (0, _) if is_bare && self.has_dictionary => self.consider_by_looks(reading, above, 0),
                (distance, _) => {
                    let distance = distance + if self.may_be_bare && distance > 0 { MISMATCH } else { 0 };
                    self.consider(Candidate { reading, list: Rc::clone(&list), above, distance });
                }
            }
        }
        Ok(())
    }

    fn refuse(&mut self, fault: Fault<'a>) {
        self.fault.get_or_insert(fault);
    }

    /// With no words to go by, the reading with the most rows is best, then the least `doubt` (0 to 2), then the first.
    fn consider_by_looks(&mut self, reading: Reading<'a>, above: &'a str, doubt: usize) {
        let distance = 3 * (MAX_SIDE - reading.rows) + doubt;
        if self.best.as_ref().is_none_or(|best| distance < best.distance) {
            (self.best, self.rival) =
                (Some(Candidate { reading, list: Rc::default(), above, distance }), None);
        }
    }

    fn consider(&mut self, candidate: Candidate<'a>) {
        match &self.best {
            Some(best) if best.distance < candidate.distance => {}
            Some(best) if best.distance == candidate.distance => {
                let (best, other) = (&best.reading, &candidate.reading);
                if best.block != other.block && !best.is_alike(other) {
                    self.rival.get_or_insert(other.block);
                }
            }
            _ => (self.best, self.rival) = (Some(candidate), None),
        }
    }

    fn finish(self, first_row: &'a str) -> Result<Candidate<'a>, Fault<'a>> {
        let no_slots = || Fault::new(first_row, NO_SLOTS);
        let best = self.best.ok_or_else(|| self.fault.unwrap_or_else(no_slots))?;
        let Some(rival) = self.rival else { return Ok(best) };
        let (one, other) = (best.reading.block.flag_value(), rival.flag_value());
        let message = format!(
            "two readings of the grid suit the words equally well; choose --block {one} or --block {other}"
        );
        Err(Fault::new(first_row, message))
    }
}
