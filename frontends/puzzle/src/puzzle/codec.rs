//! The hook that lets a file of one puzzle per line skip parsing.

/// ReorderBuffer lines into rows of givens, and rows of values into lines, for puzzles of one shape.
///
/// A row has one byte for each of the model's cells: its value, from 1 to 255, or 0 for a blank.
pub trait LineCodec {
    /// Fills `row` with a line's givens, or returns false to leave the line to
    /// [`Puzzle::parse`](crate::Puzzle::parse).
    ///
    /// Accept only a line that `parse` would read as a puzzle of the same shape, symbols and title, with
    /// these givens as its only clues and nothing unread. The line has no line end, and may not be UTF-8.
    fn decode(&self, line: &[u8], row: &mut [u8]) -> bool;

    /// Appends a solved row exactly as [`Parts::write_line`](crate::Parts::write_line) would.
    fn encode(&self, row: &[u8], out: &mut Vec<u8>);
}
