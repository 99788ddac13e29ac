//! The ways of reading a grid's marks as blocks and open cells, and the slots that each one gives.

use std::borrow::Cow;

use bitvec::vec::BitVec;
use indexmap::IndexSet;
use quandary_puzzle::Cell;

use super::marks::{
    BLOCKS, Block, LEFT_OUT, LETTER_BLOCKS, OPEN, is_drawable, is_mark, plain, rebus, squares,
};
use super::{Fault, MAX_SIDE};
use crate::Slot;
use crate::alphabet::{fold, graphemes, is_letter};
use crate::limits::{LONG_REBUS, LONGEST_REBUS};
use crate::outline::Outline;
use crate::slot::count_letters;
use crate::wording::{counted, quoted};

/// What the spaces in a grid are.
#[derive(Clone, Copy)]
enum Spaces {
    /// Indentation, or gaps between cells.
    Ignored,
    /// Cells, with which short rows are also filled out to this width.
    Cells { width: usize },
}

/// One way of reading a drawing.
#[derive(Clone, Copy)]
pub(super) struct Convention {
    block: Block,
    spaces: Spaces,
}

/// A drawing as read by one convention.
pub(super) struct Reading<'a> {
    pub(super) block: Block,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) slots: Vec<Slot>,
    pub(super) givens: Vec<(Cell, Cow<'a, str>)>,
    pub(super) left_out: Vec<Cell>,
}

impl Reading<'_> {
    /// Whether two readings have the same slots, but for an indent that one of them takes for blocks.
    pub(super) fn is_alike(&self, other: &Self) -> bool {
        let outline = |reading: &Self| -> Vec<_> {
            let cells = reading.slots.iter().flat_map(|slot| slot.cells());
            cells.map(|cell| (cell.row(), reading.columns - cell.column())).collect()
        };
        outline(self) == outline(other)
    }
}

/// The rows of a grid, and the marks that they use.
pub(super) struct Drawing<'a, 'b> {
    lines: &'b [&'a str],
    /// The block given by `--block`.
    chosen: Option<Block>,
    /// The marks and the letters that may be marks, and a space if one comes before a row's end.
    used: IndexSet<char>,
}

impl<'a, 'b> Drawing<'a, 'b> {
    pub(super) fn new(lines: &'b [&'a str], chosen: Option<Block>) -> Result<Self, Fault<'a>> {
        if let Some(line) = lines.get(MAX_SIDE) {
            return Err(Fault::new(line, "the grid is over the limit of 1,000 rows"));
        }
        let mark = chosen.and_then(Block::mark);
        let mut used = IndexSet::new();
        for grapheme in lines.iter().flat_map(|line| squares(line.trim_end())) {
            if !is_drawable(grapheme, mark) && rebus(grapheme).is_none() {
                let found = quoted(grapheme);
                let message = format!(
                    "expected a block, an open cell, a letter or a digit, found {found} (if that is a block, say so \
                     with --block)"
                );
                return Err(Fault::new(grapheme, message));
            }
            used.extend(
                character(grapheme).filter(|&c| c == ' ' || is_mark(c, mark) || LETTER_BLOCKS.contains(&c)),
            );
        }
        Ok(Self { lines, chosen, used })
    }

    /// The conventions to try, the commonest first.
    pub(super) fn conventions(&self) -> Vec<Convention> {
        let blocks = match self.chosen {
            Some(block) => vec![block],
            None => self.possible_blocks(),
        };
        let width = |line: &str| squares(line).take(MAX_SIDE + 1).count();
        let trimmed = self.lines.iter().map(|line| width(line.trim_end())).max().unwrap_or(0);
        let mut conventions = Vec::new();
        for block in blocks {
            let as_cells = |width| Convention { block, spaces: Spaces::Cells { width } };
            if block == Block::Mark(' ') {
                conventions.push(as_cells(trimmed));
                continue;
            }
            if self.open_marks(block).next().is_none() {
                // Nothing else is open, so spaces are. Those that end a row may be cells or strays.
                let whole = self.lines.iter().map(|line| width(line).max(trimmed));
                let widths: IndexSet<usize> =
                    whole.clone().min().into_iter().chain([trimmed]).chain(whole.max()).collect();
                conventions.extend(widths.into_iter().map(as_cells));
            }
            conventions.push(Convention { block, spaces: Spaces::Ignored });
        }
        conventions
    }

    fn possible_blocks(&self) -> Vec<Block> {
        let has = |mark: char| self.used.contains(&mark);
        let has_only = |mark: char| self.open_marks(Block::None).eq([mark]);
        let mut marks: Vec<char> = BLOCKS.into_iter().filter(|&mark| has(mark)).collect();
        if has('*') && self.open_marks(Block::Mark('*')).all(|mark| mark == '#') {
            marks = vec!['*'];
        }
        if let [_, _, ..] = marks[..] {
            // Only one can be the block. Taking the commonest makes the error point at the stray one.
            let uses = |&mark: &char| self.lines.iter().map(|line| line.matches(mark).count()).sum::<usize>();
            marks = marks.into_iter().rev().max_by_key(uses).into_iter().collect();
        }
        let mut blocks: Vec<Block> = marks.iter().map(|&mark| Block::Mark(mark)).collect();
        if marks.is_empty() || has_only('#') {
            let has_one_open_mark = self.open_marks(Block::None).count() == 1;
            let dots_may_block = has('.') && (has('-') || has('_'));
            let spaces_may_block = has_only('.') || (has(' ') && has_one_open_mark);
            blocks.push(Block::None);
            blocks.extend(spaces_may_block.then_some(Block::Mark(' ')));
            blocks.extend(dots_may_block.then_some(Block::Mark('.')));
            blocks.extend(LETTER_BLOCKS.into_iter().filter(|&mark| has(mark)).map(Block::Mark));
        }
        blocks
    }

    /// The visible marks that are left to be open cells.
    fn open_marks(&self, block: Block) -> impl Iterator<Item = char> {
        self.used
            .iter()
            .copied()
            .filter(move |&mark| is_mark(mark, None) && mark != LEFT_OUT && Block::Mark(mark) != block)
    }

    /// Refuses a convention that fills out short rows with spaces, where nothing shows that spaces are cells.
    pub(super) fn check_short_rows(&self, convention: Convention) -> Result<(), Fault<'a>> {
        let Spaces::Cells { width } = convention.spaces else { return Ok(()) };
        let indent = |line: &str| line.len() - line.trim_start().len();
        let rows = || self.lines.iter().map(|line| line.trim());
        let is_packed = |row: &str| !row.contains(char::is_whitespace);
        let is_spread =
            |row: &str| row.split_whitespace().all(|cell| squares(cell).count() == 1) && !row.contains("  ");
        let spaces_are_layout = self.lines.iter().all(|line| indent(line) == indent(self.lines[0]))
            && (rows().all(is_packed) || rows().all(is_spread));
        let shortfalls = || self.lines.iter().map(|line| width.saturating_sub(squares(line).count()));
        // Nobody miscounts most of the rows by two cells.
        let is_ragged = shortfalls().filter(|&short| short > 1).count() * 2 > self.lines.len();
        if self.chosen == Some(Block::Mark(' '))
            || !spaces_are_layout
            || is_ragged
            || shortfalls().all(|short| short == 0)
        {
            return Ok(());
        }
        self.common_width().map(drop)
    }

    /// Reads rows that have no spaces, by the chosen block.
    pub(super) fn read_packed(&self) -> Result<Reading<'a>, Fault<'a>> {
        self.read(Convention { block: self.chosen.unwrap_or(Block::None), spaces: Spaces::Ignored })
    }

    pub(super) fn read(&self, Convention { block, spaces }: Convention) -> Result<Reading<'a>, Fault<'a>> {
        let columns = match spaces {
            Spaces::Cells { width } => width,
            Spaces::Ignored => self.common_width()?,
        };
        if columns > MAX_SIDE {
            let widest = self.lines.iter().copied().rev().max_by_key(|line| line.len()).unwrap_or_default();
            let past = squares(widest).nth(MAX_SIDE).unwrap_or(widest);
            return Err(Fault::new(past, "the grid is over the limit of 1,000 columns"));
        }
        let mut open = BitVec::with_capacity(self.lines.len() * columns);
        let (mut givens, mut left_out) = (Vec::new(), Vec::new());
        for (row, line) in self.lines.iter().enumerate() {
            let drawn =
                squares(line).filter(|&cell| matches!(spaces, Spaces::Cells { .. }) || !is_space(cell));
            for (column, cell) in drawn.chain(std::iter::repeat(" ")).take(columns).enumerate() {
                let is_block = character(cell).is_some_and(|mark| Block::Mark(mark) == block);
                open.push(!is_block);
                if !is_block && character(cell) == Some(LEFT_OUT) {
                    left_out.push(Cell::new(row, column));
                } else if !is_block && let Some(letter) = self.given(cell, block)? {
                    givens.push((Cell::new(row, column), letter));
                }
            }
        }
        let rows = self.lines.len();
        let mut slots = Outline::new(rows, columns, open).slots();
        count_letters(&mut slots, &givens);
        Ok(Reading { block, rows, columns, slots, givens, left_out })
    }

    /// The given letter, if any, of a cell that is not a block.
    fn given(&self, cell: &'a str, block: Block) -> Result<Option<Cow<'a, str>>, Fault<'a>> {
        if let Some(letters) = letters_in(cell)? {
            return Ok(Some(letters));
        }
        let is_open = |mark| match mark {
            '#' => self.open_marks(block).eq(['#']),
            _ => mark == ' ' || OPEN.contains(&mark),
        };
        if self.chosen.is_some() || character(cell).is_some_and(is_open) {
            return Ok(None);
        }
        let (found, usual) = (quoted(cell), quoted(&block.mark().unwrap_or('#').to_string()));
        Err(Fault::new(
            cell,
            format!("found {found} in a grid whose blocks are {usual}; --block says which is meant"),
        ))
    }

    /// The number of cells that every row has, not counting spaces.
    fn common_width(&self) -> Result<usize, Fault<'a>> {
        let width = |line: &&str| squares(line).filter(|cell| !is_space(cell)).count();
        let widths: Vec<usize> = self.lines.iter().map(width).collect();
        let rows_with = |width: &usize| widths.iter().filter(|&other| other == width).count();
        let usual = widths.iter().copied().rev().max_by_key(rows_with).unwrap_or(0);
        match widths.iter().position(|&width| width != usual) {
            None => Ok(usual),
            Some(row) => {
                let message = format!("expected a row of {}, found {}", counted(usual, "cell"), widths[row]);
                let extra = squares(self.lines[row]).filter(|cell| !is_space(cell)).nth(usual);
                Err(extra.map_or(Fault::after(self.lines[row], &message), |cell| Fault::new(cell, &message)))
            }
        }
    }
}

/// The folded letter or rebus that one of a row's squares is, if it is no mark.
pub(super) fn letters_in(square: &str) -> Result<Option<Cow<'_, str>>, Fault<'_>> {
    if rebus(square) == Some(square) {
        let letters = fold(&square[1..square.len() - 1]);
        let is_long = graphemes(&letters).nth(LONGEST_REBUS).is_some();
        return if is_long {
            Err(Fault::new(square, format!("this {LONG_REBUS}")))
        } else {
            Ok(Some(letters))
        };
    }
    let letter = Some(square).filter(|square| is_letter(square)).map(fold);
    if let Some(letter) = letter.as_ref().filter(|letter| graphemes(letter).count() > 1) {
        let message = format!("a cell holds one letter, but {} counts as {}", quoted(square), quoted(letter));
        return Err(Fault::new(square, message));
    }
    Ok(letter)
}

fn character(grapheme: &str) -> Option<char> {
    grapheme.parse().ok().map(plain)
}

fn is_space(grapheme: &str) -> bool {
    character(grapheme) == Some(' ')
}
