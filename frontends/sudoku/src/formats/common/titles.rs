//! Tells the lines that hold no cells: titles, header rows and comments.

use super::headings::states_a_rule;
use super::signatures::{is_hodoku, is_link, is_solo_id};
use crate::symbols::is_cell_like;
use crate::text::frame::is_bar;

/// No title or puzzle is this long, so a longer line is not studied.
pub(crate) const LONGEST_LINE: usize = 1 << 20;

/// Whether a line is empty, a comment or a Markdown fence.
#[inline]
pub(crate) fn is_empty_or_comment(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        line @ [b'#', ..] => !starts_with_blocks(line),
        [] | [b'/', b'/', ..] | [b'"', b'#', b' ', ..] | [b'`', b'`', b'`', ..] => true,
        _ => false,
    }
}

/// Whether a line is a row of a blocked grid, or a whole one, that starts with a blocked box.
fn starts_with_blocks(line: &[u8]) -> bool {
    let cells = line.iter().filter(|byte| !b" \t\r\n,;|".contains(byte)).take(24);
    let (blocks, open) = cells.clone().partition::<Vec<u8>, _>(|&&byte| byte == b'#');
    cells.take(3).eq(b"###") && open.len() >= 8.max(2 * blocks.len()) && open.into_iter().all(is_cell_like)
}

/// Whether a line is words, such as `Grid 01`, or a date. A damaged puzzle is not, and so gets its message.
pub(crate) fn is_title(line: &[u8]) -> bool {
    if line.len() >= LONGEST_LINE || line.iter().filter(|&&byte| is_cell_like(byte)).nth(35).is_some() {
        return false;
    }
    let cell_like = |text: &[u8]| text.iter().filter(|&&byte| is_cell_like(byte)).count();
    let fields =
        line.trim_ascii().split(|byte| b" \t,;:=[]()\"".contains(byte)).filter(|field| !field.is_empty());
    // A time or a number may follow.
    if fields.clone().next().is_some_and(is_date)
        && fields.clone().skip(1).enumerate().all(|(count, field)| count < 4 && field.len() <= 4)
    {
        return true;
    }
    let starts_with_cells =
        fields.clone().next().is_some_and(|first| cell_like(first) >= 9 && !is_date(first));
    let is_words = !starts_with_cells && fields.clone().any(is_word);
    is_words && !fields.clone().any(is_lettered_grid) && !is_lettered_row(line) && !has_a_sure_sign(line)
}

fn has_a_sure_sign(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    is_solo_id(line) || is_link(line) || is_hodoku(line) || states_a_rule(line)
}

/// As in `2024-01-05`, `05.01.2024` or `1/5/2024`. With marks for blanks, a shorter one could be a row.
fn is_date(field: &[u8]) -> bool {
    let date = field.split(|&byte| byte == b'T').next().unwrap_or(field);
    let is_year = |part: &[u8]| matches!(part, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    let is_day = |part: &[u8]| matches!(part, [_] | [b'0'..=b'3', _]);
    let is_split_by = |mark: &u8| {
        let parts: Vec<&[u8]> = date.split(|byte| byte == mark).collect();
        let [first, middle, last] = parts[..] else { return false };
        let is_in_order = is_year(first) && is_day(last) || is_day(first) && is_year(last);
        is_in_order && is_day(middle) && parts.concat().iter().all(u8::is_ascii_digit)
    };
    date.len() == 10 && b"-.".iter().any(is_split_by) || date.contains(&b'/') && is_split_by(&b'/')
}

/// Letters alone, or a capital and two small letters: cells in letters keep to one case.
fn is_word(field: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && !is_cell_like(*byte);
    let is_small = |byte: &u8| is_letter(byte) && byte.is_ascii_lowercase();
    let only_letters = field.iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    only_letters && field.len() >= 2 && field.iter().any(is_letter)
        || field.windows(3).any(|run| run[0].is_ascii_uppercase() && run[1..].iter().all(is_small))
}

fn is_in_one_case(letters: &[u8]) -> bool {
    letters.iter().all(u8::is_ascii_uppercase) || letters.iter().all(u8::is_ascii_lowercase)
}

/// A full grid of letters.
fn is_lettered_grid(field: &[u8]) -> bool {
    let is_small_grid = field.len() == 16 && field.iter().all(|byte| b"abcdABCD".contains(byte));
    is_in_one_case(field) && (field.len() >= 36 || is_small_grid)
}

/// A row in which letters stand together: no letter twice, and no word of the language.
fn is_lettered_row(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let cells: Vec<u8> =
        line.split(|c: char| c.is_whitespace() || is_bar(c)).flat_map(str::bytes).take(101).collect();
    let letters: Vec<u8> = cells.iter().copied().filter(|&byte| !is_cell_like(byte)).collect();
    let are_distinct = (0..letters.len()).all(|position| !letters[..position].contains(&letters[position]));
    let are_early = letters.iter().all(|letter| usize::from(letter & 31) <= cells.len());
    let is_one_long_word = letters.len() >= 9 && !line.trim().contains(' ');
    is_in_one_case(&letters) && are_distinct && (are_early || is_one_long_word || line.contains(is_bar))
}
