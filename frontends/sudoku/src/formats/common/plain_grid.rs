//! A 9×9 grid in rows as programs write them, which needs none of the readers' judgement.

use std::sync::LazyLock;

use memchr::memmem::Finder;

const EACH_BYTE: u64 = u64::MAX / 255;
/// Nine rows of 17 characters, and ten line ends.
const LONGEST: usize = 9 * 17 + 10 * 2;

/// Whether a line has only nine cells: packed, or split by single spaces or commas.
#[inline]
pub(crate) fn is_plain_row(line: &[u8]) -> bool {
    let line = without_line_end(line);
    let is_sparse = || {
        count(line, |byte| byte == b',') == 8
            && count(line, |byte| matches!(byte, b'1'..=b'9')) + 8 == line.len()
    };
    (9..=17).contains(&line.len()) && (full_row(line).is_some() || is_sparse())
}

/// The length of the nine lines at the start of a text, if they look like plain rows, and an empty line and another
/// such row follow. Whether they are one grid is left to the reader.
pub(crate) fn length_of_plain_grid(text: &[u8]) -> Option<usize> {
    static GAPS: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| ["\n\n", "\n\r\n"].map(Finder::new));
    let first = first_line(text).filter(|line| is_plain_row(line))?;
    let gap = &GAPS[usize::from(first.ends_with(b"\r\n"))];
    let (grid, rest) = text.split_at(gap.find(&text[..text.len().min(LONGEST)])? + 1);
    let is_plain = count(grid, |byte| byte == b'\n') == 9
        && count(grid, |byte| {
            byte.is_ascii_digit() | b".,\r\n ".iter().fold(false, |is, &own| is | (own == byte))
        }) == grid.len()
        && (has_pitch(grid, first.len()) && grid.len() == 9 * first.len() || has_nine_fields_a_line(grid));
    (is_plain && is_plain_row(first_line(&rest[gap.needle().len() - 1..])?)).then_some(grid.len())
}

/// Fills in the values of nine plain rows that are written alike, and says whether they are.
pub(crate) fn read_plain_grid(text: &[u8], values: &mut [u8; 81]) -> bool {
    let Some(first) = first_line(text).filter(|_| text.len() <= LONGEST) else { return false };
    let line_end = &first[without_line_end(first).len()..];
    let mut rows = text.chunks(first.len()).zip(values.as_chunks_mut().0);
    let is_full = text.len() + line_end.len() == 9 * first.len()
        && has_pitch(text, first.len())
        && rows.all(|(line, values)| full_row(without_line_end(line)).map(|own| *values = own).is_some());
    is_full || read_sparse(text, line_end, values)
}

/// Whether a line ends after every `pitch` bytes.
#[inline(always)]
fn has_pitch(text: &[u8], pitch: usize) -> bool {
    text[pitch - 1..].iter().step_by(pitch).all(|&byte| byte == b'\n')
}

/// Of nine lines of ASCII. Each byte of a product counts the marks up to there.
fn has_nine_fields_a_line(text: &[u8]) -> bool {
    let (words, rest) = text.as_chunks();
    let last = rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    let (mut commas, mut lines, mut faults) = (0_u64, 0_u64, 0);
    for word in words.iter().copied().map(u64::from_le_bytes).chain([last]) {
        let ends = equal_bytes(word, b'\n') >> 7;
        commas = ((commas >> 56) + (equal_bytes(word, b',') >> 7)).wrapping_mul(EACH_BYTE);
        lines = ((lines >> 56) + ends).wrapping_mul(EACH_BYTE);
        faults |= (commas ^ lines << 3) & (ends * 255);
    }
    faults == 0
}

/// Fields that are empty or have a given. No branch depends on a field, as the processor could not guess it. Only the
/// last byte of each is read: the text's length leaves no room for any other.
fn read_sparse(text: &[u8], line_end: &[u8], values: &mut [u8; 81]) -> bool {
    // For each field, its last byte and the one that ends it.
    let (mut lasts, mut ends, mut field, mut last) = ([0; 256], [0; 256], 0_u8, 0);
    for &byte in text {
        (lasts[usize::from(field)], ends[usize::from(field)]) = (last, byte);
        (field, last) = (field + u8::from((byte == b',') | (byte == line_end[0])), byte);
    }
    lasts[80] = last;
    for (value, last) in values.iter_mut().zip(lasts) {
        *value = if matches!(last, b'1'..=b'9') { last - b'0' } else { 0 };
    }
    let (givens, has_given) = (count(values, |value| value != 0), |row: &[u8; 9]| *row != [0; 9]);
    field == 80
        && text.len() == givens + 72 + 8 * line_end.len()
        && count(text, |byte| byte == b',') == 72
        && (line_end.len() == 1 || count_pairs(text, line_end) == 8)
        && ends[8..80].iter().step_by(9).all(|&end| end != b',')
        && values.as_chunks().0.iter().all(has_given)
}

fn count_pairs(text: &[u8], pair: &[u8]) -> usize {
    text.iter()
        .zip(&text[1..])
        .fold(0_u8, |count, (&a, &b)| count + u8::from((a == pair[0]) & (b == pair[1])))
        .into()
}

/// Of fewer than 256 bytes.
#[inline(always)]
fn count(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().fold(0_u8, |count, &byte| count + u8::from(test(byte))).into()
}

#[inline(always)]
fn first_line(text: &[u8]) -> Option<&[u8]> {
    memchr::memchr(b'\n', text).map(|end| &text[..=end])
}

#[inline(always)]
fn without_line_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// The values of a row in which every cell has a character.
#[inline(always)]
fn full_row(line: &[u8]) -> Option<[u8; 9]> {
    let first = u64::from_le_bytes(*line.first_chunk()?);
    match line.len() {
        17 => {
            let (second, other) = (u64::from_le_bytes(*line[8..].first_chunk()?), even_bytes(first >> 8));
            let (cells, between) =
                (even_bytes(first) | even_bytes(second) << 32, other | even_bytes(second >> 8) << 32);
            let is_even = between == EACH_BYTE * u64::from(b' ') || between == EACH_BYTE * u64::from(b',');
            values_of(cells, line[16]).filter(|_| is_even)
        }
        9 => values_of(first, line[8]),
        _ => None,
    }
}

#[inline(always)]
fn even_bytes(word: u64) -> u64 {
    let pairs = word & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
    (fours | fours >> 16) & 0xffff_ffff
}

/// The high bit of each byte that equals this one, in a word of ASCII.
#[inline(always)]
fn equal_bytes(word: u64, byte: u8) -> u64 {
    !(word ^ (EACH_BYTE * u64::from(byte))).wrapping_add(EACH_BYTE * 0x7f) & (EACH_BYTE * 0x80)
}

/// Of eight cells in a word, and a ninth.
#[inline(always)]
fn values_of(cells: u64, last: u8) -> Option<[u8; 9]> {
    // A dot is 2 less than a zero.
    let values = cells.wrapping_add(equal_bytes(cells, b'.') >> 6) ^ (EACH_BYTE * u64::from(b'0'));
    let is_plain = (cells | values.wrapping_add(EACH_BYTE * (0x80 - 10))) & (EACH_BYTE * 0x80) == 0;
    let mut all = [if last == b'.' { 0 } else { last.wrapping_sub(b'0') }; 9];
    all[..8].copy_from_slice(&values.to_le_bytes());
    (is_plain && all[8] <= 9).then_some(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_with_a_line_end_out_of_place_is_left_to_the_readers() {
        for row in ["1.3450789", "1,,3,4,5,,7,8,9"] {
            let (head, tail) = row.split_at(2);
            let rows =
                [row, row, row, head, &[tail, row].concat(), row, row, row, row, "", row, ""].join("\n");
            assert_eq!(length_of_plain_grid(rows.as_bytes()), None);
        }
    }

    #[test]
    fn any_other_byte_in_a_grid_is_a_cell_or_declined() {
        let rows = [("1.3450789", ""), ("1 . 3 4 5 0 7 8 9", " "), ("1,,3,4,5,,7,8,9", ",")];
        for ((row, between), line_end) in rows.into_iter().flat_map(|row| [(row, "\n"), (row, "\r\n")]) {
            let (grid, mut values) = ([row; 9].join(line_end), [0; 81]);
            assert!(is_plain_row(row.as_bytes()) && read_plain_grid(grid.as_bytes(), &mut values));
            assert_eq!(values.as_chunks().0, [[1, 0, 3, 4, 5, 0, 7, 8, 9]; 9]);
            let file = [&grid, "", &grid].join(line_end);
            assert_eq!(length_of_plain_grid(file.as_bytes()), Some(grid.len() + line_end.len()));
            for (at, byte) in (0..grid.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut text = grid.as_bytes().to_vec();
                text[at] = byte;
                if read_plain_grid(&text, &mut values) {
                    let text = str::from_utf8(&text).unwrap();
                    let fields = text.lines().flat_map(|line| line.split(between));
                    let fields = fields.filter(|field| !between.is_empty() || !field.is_empty());
                    let value =
                        |field: &str| if matches!(field, "." | "") { 0 } else { field.parse().unwrap() };
                    assert!(fields.map(value).eq(values) && text.lines().count() == 9, "{text}");
                }
            }
        }
    }
}
