//! Across Lite's `.puz`: a header, two grids of a byte a cell, strings that end in a zero, and extra sections.

mod read;
mod rebus;
mod write;

use std::ops::Range;

pub(crate) use read::read;
pub(crate) use write::{entry_byte, write};

pub(crate) const MAGIC: &[u8] = b"ACROSS&DOWN\0";
pub(crate) const MAGIC_AT: usize = 2;
const VERSION_AT: usize = 0x18;
/// The end of the header: the width, the height, the number of clues, the type and the solution's state.
const SHAPE: Range<usize> = 0x2c..0x34;

const DIAGRAMLESS: u16 = 0x0400;
/// Any other state but 0 says that the solution is scrambled.
const NO_SOLUTION: u16 = 0x0002;
/// The bits of a cell in the section `GEXT`.
const REVEALED: u8 = 0x40;
const CIRCLED: u8 = 0x80;

const BLOCK: u8 = b'.';
/// A square that is no part of the grid.
const HIDDEN: u8 = b':';
const GAP: u8 = b'-';

fn checksum(bytes: &[u8], start: u16) -> u16 {
    bytes.iter().fold(start, |sum, &byte| sum.rotate_right(1).wrapping_add(byte.into()))
}

/// The strings as checksums cover them: the title, author, copyright, clues and notes, but for empty ones, and
/// with no zero after a clue.
fn summed_text(strings: &[&[u8]], with_notes: bool) -> Vec<u8> {
    let clues = 3..strings.len() - 1;
    let mut text = Vec::new();
    for (index, &string) in strings.iter().enumerate().take(clues.end + usize::from(with_notes)) {
        text.extend(string);
        text.extend((!string.is_empty() && !clues.contains(&index)).then_some(0));
    }
    text
}
