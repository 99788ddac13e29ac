//! The hook that lets a file of many plain puzzles skip parsing.

/// Turns records into rows of givens, and rows of values into lines, for puzzles of one shape.
///
/// A row has one byte for each of the model's cells: its value, from 1 to 255, or 0 for a blank.
pub trait LineCodec {
    /// Fills `row` with a record's givens, or returns false to leave the record to
    /// [`Puzzle::parse`](crate::Puzzle::parse).
    ///
    /// Accept only a record that `parse` would read as a puzzle of the same shape, symbols and title, with
    /// these givens as its only clues and nothing unread. It has no last line end, and may not be UTF-8.
    fn decode(&self, record: &[u8], row: &mut [u8]) -> bool;

    /// Appends a solved row exactly as [`Parts::write_line`](crate::Parts::write_line) would.
    fn encode(&self, row: &[u8], out: &mut Vec<u8>);
}
