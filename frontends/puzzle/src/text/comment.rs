//! Tells a comment from a row of cells. Both may start with `#`, which is also how a block is written.

use crate::text::decode;

/// Whether a line is `#` and then words. What may be cells is no comment, so that it is read or refused.
pub(crate) fn is_comment(line: &[u8]) -> bool {
    if !line.trim_ascii_start().starts_with(b"#") {
        return false;
    }
    let line = decode(line);
    let remark = line.trim().trim_matches('#');
    let mut pieces = remark.split_whitespace();
    // In `#cat`, and in `#_/__ cat`, the `#` is the first of some packed cells.
    let starts_as_text = remark.starts_with(char::is_whitespace)
        || pieces.next().is_some_and(|first| is_word(first) && !first.contains(['#', '/', '.', '_']))
            && pieces.next().is_some();
    let has_a_blank = remark.split([' ', '\t', ',', ';', '/']).any(|piece| matches!(piece, "." | "_"));
    let words = remark.split_whitespace().filter(|piece| is_word(piece)).count();
    let is_cells = |piece: &&str| !is_word(piece) && (piece.chars().count() == 1 || piece.contains('/'));
    starts_as_text && !has_a_blank && words >= remark.split_whitespace().filter(is_cells).count().max(1)
}

/// Whether a piece of a line is a word, a date, a size such as `4x4`, or a line of dashes.
fn is_word(piece: &str) -> bool {
    let has_letters = piece.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().nth(1).is_some());
    let mut numbers = piece.split(['-', ':', 'x', '×']);
    has_letters
        || numbers.clone().count() > 1 && numbers.all(|number| number.parse::<u32>().is_ok())
        || piece.len() >= 3 && piece.chars().all(|c| "-=*~".contains(c))
}
