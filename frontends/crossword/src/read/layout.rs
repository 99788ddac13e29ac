//! Finds the grid among a file's lines, which also hold a title and the words.
//!
//! A row of given letters can look like either. So this finds the rows that are beyond doubt, and offers
//! each way of taking in their neighbours; the lengths of the words then decide.

use std::ops::Range;

use super::list::is_rule;
use super::marks::{LEFT_OUT, count_marks, is_drawable, is_mark, is_prose, is_surely_a_row, rebus, squares};
use super::{is_blank, is_comment, text_after, text_before};
use crate::alphabet::graphemes;

/// The most lines of title, or of spaces, that are tried one by one at an edge of the grid.
const MOST_DOUBTFUL: usize = 3;

pub(super) struct Layout<'a> {
    pub(super) lines: Vec<&'a str>,
    /// From the first line that is surely a row to the last.
    pub(super) core: Range<usize>,
    /// The mark given by `--block`.
    chosen: Option<char>,
}

impl<'a> Layout<'a> {
    /// Returns `None` if nothing in the text looks like a grid.
    pub(super) fn find(text: &'a str, chosen: Option<char>) -> Option<Self> {
        let mut layout = Self { lines: text.lines().collect(), core: 0..0, chosen };
        let paragraphs = layout.paragraphs();
        let sure_rows = |line: &str| is_surely_a_row(line, chosen);
        // A grid that is nearly full has no sure row. One that is full, without blocks, has no mark.
        let marked_rows = |line: &str| {
            let is_drawn = rebus(line).is_some() && !is_comment(line)
                || graphemes(line).all(|grapheme| is_drawable(grapheme, chosen));
            count_marks(line, chosen) > 0 && is_drawn && !is_prose(line)
        };
        layout.core = match layout.fullest(&paragraphs, sure_rows) {
            Some((index, core)) => layout.across_gaps(core, &paragraphs[..index], &paragraphs[index + 1..]),
            None => layout.fullest(&paragraphs, marked_rows)?.1,
        };
        Some(layout)
    }

    /// Takes the last paragraph for a grid that is all letters, if its lines are of one width.
    pub(super) fn of_letters(text: &'a str) -> Option<Self> {
        let mut layout = Self { lines: text.lines().collect(), core: 0..0, chosen: None };
        layout.core = layout.paragraphs().pop()?;
        let mut widths = layout.lines[layout.core.clone()].iter().map(|line| squares(line.trim()).count());
        let is_rectangle = widths.next().is_some_and(|first| widths.all(|width| width == first));
        (is_rectangle && !is_prose(layout.lines[layout.core.start])).then_some(layout)
    }

    fn paragraphs(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let paragraphs = self.lines.split(|line| is_blank(line)).map(|lines| {
            let range = start..start + lines.len();
            start = range.end + 1;
            range
        });
        paragraphs.filter(|range| !range.is_empty()).collect()
    }

    /// From the first of these lines that is a row to the last.
    fn rows_of(&self, lines: Range<usize>, is_row: impl Fn(&str) -> bool) -> Option<Range<usize>> {
        let first = lines.clone().find(|&index| is_row(self.lines[index]))?;
        Some(first..lines.rev().find(|&index| is_row(self.lines[index]))? + 1)
    }

    /// The index and the rows of the paragraph with the most rows, and then marks; of equals, the first.
    fn fullest(
        &self,
        paragraphs: &[Range<usize>],
        is_row: impl Fn(&str) -> bool,
    ) -> Option<(usize, Range<usize>)> {
        let found = paragraphs.iter().enumerate().rev();
        let found = found.filter_map(|(index, lines)| Some((index, self.rows_of(lines.clone(), &is_row)?)));
        found.max_by_key(|(_, rows)| {
            let lines = self.lines[rows.clone()].iter().filter(|line| !is_prose(line));
            let marks = lines.map(|line| count_marks(line, self.chosen));
            (marks.clone().filter(|&marks| marks > 0).count(), marks.sum::<usize>())
        })
    }

    /// The one mark that some rows use, if they use no other. Their other cells may then be spaces.
    fn only_mark(&self, rows: Range<usize>) -> Option<char> {
        let characters = self.lines[rows].iter().flat_map(|line| line.chars());
        let mut marks =
            characters.filter(|&character| is_mark(character, self.chosen) && character != LEFT_OUT);
        marks.next().filter(|&first| marks.all(|mark| mark == first))
    }

    /// Where spaces are cells a whole row can be blank, so the grid goes on in the paragraphs around it.
    fn across_gaps(
        &self,
        core: Range<usize>,
        above: &[Range<usize>],
        below: &[Range<usize>],
    ) -> Range<usize> {
        let Some(mark) = self.only_mark(core.clone()) else { return core };
        let more_rows = |lines: &Range<usize>| {
            let rows = self.rows_of(lines.clone(), |line| is_surely_a_row(line, self.chosen))?;
            (self.only_mark(rows.clone()) == Some(mark)).then_some(rows)
        };
        let start = above.iter().rev().map_while(more_rows).last().map_or(core.start, |rows| rows.start);
        start..below.iter().map_while(more_rows).last().map_or(core.end, |rows| rows.end)
    }

    /// Whether all that looks like a grid may be something else: a word with a mark in it, or rules between text.
    pub(super) fn is_doubtful(&self) -> bool {
        match &self.lines[self.core.clone()] {
            [line] if !line.contains('_') && !is_surely_a_row(line, self.chosen) => {
                line.contains(|c: char| c.is_lowercase() || c.is_ascii_punctuation() && c != '#')
            }
            _ => self.is_ruled(),
        }
    }

    /// Whether the only rows that are beyond doubt are lines of dashes, no two of them together.
    pub(super) fn is_ruled(&self) -> bool {
        let rows = &self.lines[self.core.clone()];
        rows.iter().all(|line| is_rule(line) || !is_surely_a_row(line, self.chosen))
            && is_rule(rows[0])
            && !rows.windows(2).any(|pair| pair.iter().all(|line| is_rule(line)))
    }

    /// The ranges of lines that the grid may take up, the most natural first.
    pub(super) fn extents(&self) -> Vec<Range<usize>> {
        let above = self.margins(self.lines[..self.core.start].iter().rev().copied());
        let below = self.margins(self.lines[self.core.end..].iter().copied());
        let extent = |up: usize, down: usize| self.core.start - up..self.core.end + down;
        above.iter().flat_map(|&up| below.iter().map(move |&down| extent(up, down))).collect()
    }

    /// How many of the lines that lead away from the core may be rows too.
    fn margins(&self, outwards: impl Iterator<Item = &'a str> + Clone) -> Vec<usize> {
        let core_width = width(self.lines[self.core.start]);
        let spaces_are_cells = self.only_mark(self.core.clone()).is_some();
        let could_be_row = |line: &&str| {
            let is_drawn =
                !line.is_empty() && graphemes(line).all(|grapheme| is_drawable(grapheme, self.chosen));
            self.is_row(line)
                || is_drawn && (spaces_are_cells || width(line) == core_width && !is_prose(line))
        };
        let reach: Vec<&str> = outwards.take_while(could_be_row).take(super::MAX_SIDE).collect();
        let least = reach.iter().take_while(|line| self.is_row(line)).count();
        let unbroken = least + reach[least..].iter().take_while(|line| !is_blank(line)).count();
        let mut margins = vec![least, unbroken];
        margins.extend((least..=reach.len()).take(MOST_DOUBTFUL + 1));
        margins.extend((least..=reach.len()).rev().take(MOST_DOUBTFUL));
        margins.sort_unstable();
        margins.dedup();
        margins
    }

    /// Whether a line that touches the grid is a row, whatever letters or mistakes it has: `-` and `.`
    /// come in titles, but `_`, `+` and `*` do not, and `#` only at the start.
    fn is_row(&self, line: &str) -> bool {
        let is_stray = |grapheme: &str| !is_drawable(grapheme, self.chosen);
        let core = self.lines[self.core.start];
        let is_as_wide = match rebus(line) {
            Some(_) => {
                width(line) == width(core)
                    && (!line.trim().starts_with('(') || count_marks(line, self.chosen) > 0)
            }
            // One slip of the finger leaves a row as wide as it was, with the marks of the others.
            None if graphemes(line).filter(|grapheme| is_stray(grapheme)).count() == 1 => {
                let is_shared = |mark| is_mark(mark, self.chosen) && core.contains(mark);
                width(line) == width(core)
                    && line.contains(is_shared)
                    && !line.contains([',', ';', '\'', '’'])
            }
            None => false,
        };
        let is_marked = match graphemes(line).any(is_stray) {
            true => line.contains('_') && !line.trim().contains(' ') && !line.contains(char::is_lowercase),
            false => line.contains(['_', '+', '*', '#']),
        };
        (is_as_wide || is_marked || rebus(line).is_some() && line.contains(['_', '#']))
            && !is_prose(line)
            && !is_comment(line)
    }
}

/// The number of a row's cells, not counting spaces. Letters in brackets are one.
fn width(mut line: &str) -> usize {
    let cells = |text: &str| graphemes(text).filter(|grapheme| !is_blank(grapheme)).count();
    let mut width = 0;
    while let Some(letters) = rebus(line) {
        width += cells(text_before(line, letters)) + 1;
        line = text_after(line, letters);
    }
    width + cells(line)
}
