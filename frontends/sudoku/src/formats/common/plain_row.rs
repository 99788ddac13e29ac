//! The rows of a 9×9 grid as programs write them, which need none of the readers' judgement.

const EACH_BYTE: u64 = u64::MAX / 255;

/// The values of a line that has only nine cells: packed, or split by single spaces or commas.
#[inline(always)]
pub(crate) fn plain_row(line: &[u8]) -> Option<[u8; 9]> {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let (first, last) = (u64::from_le_bytes(*line.first_chunk()?), u64::from_le_bytes(*line.last_chunk()?));
    match line.len() {
        17 => {
            let (second, other) = (u64::from_le_bytes(*line[8..].first_chunk()?), even_bytes(first >> 8));
            let (cells, between) =
                (even_bytes(first) | even_bytes(second) << 32, other | even_bytes(second >> 8) << 32);
            let is_even = between == EACH_BYTE * u64::from(b' ') || between == EACH_BYTE * u64::from(b',');
            values_of(cells, line[16]).filter(|_| is_even)
        }
        9 if !line.contains(&b',') => values_of(first, line[8]),
        length @ 9..17 => sparse(u128::from(first) | u128::from(last >> (8 * (16 - length))) << 64, length),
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

/// Of a text whose fields are empty or have a given. It has no loop whose length the processor must guess.
#[inline(always)]
fn sparse(text: u128, length: usize) -> Option<[u8; 9]> {
    let each_half = |test: &dyn Fn(u64) -> u64| {
        u128::from(test(text as u64)) | u128::from(test((text >> 64) as u64)) << 64
    };
    let at_least =
        |word: u64, byte: u8| word.wrapping_add(EACH_BYTE * u64::from(0x80 - byte)) & (EACH_BYTE * 0x80);
    let commas = each_half(&|word| equal_bytes(word, b','));
    let digits = each_half(&|word| at_least(word, b'1') & !at_least(word, b'9' + 1));
    let is_plain = each_half(&|word| word & (EACH_BYTE * 0x80)) == 0
        && digits & digits << 8 == 0
        && commas | digits == (u128::MAX / 255 * 0x80) >> (8 * (16 - length))
        && ((commas as u64 >> 7) + (commas >> 71) as u64).wrapping_mul(EACH_BYTE) >> 56 == 8;
    let (bytes, mut values, mut at) = ((text & ((digits >> 7) * 15)).to_le_bytes(), [0; 9], 0);
    for value in &mut values {
        *value = bytes.get(at).copied().unwrap_or(0);
        at += 1 + usize::from(*value != 0);
    }
    is_plain.then_some(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_other_byte_in_a_row_is_a_cell_or_declined() {
        for (row, between) in [("1.3450789", ""), ("1 . 3 4 5 0 7 8 9", " "), ("1,,3,4,5,,7,8,9", ",")] {
            assert_eq!(plain_row(row.as_bytes()), Some([1, 0, 3, 4, 5, 0, 7, 8, 9]));
            for (at, byte) in (0..row.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut line = row.as_bytes().to_vec();
                line[at] = byte;
                let Some(values) = plain_row(&line) else { continue };
                let text = str::from_utf8(&line).unwrap().trim_end_matches(['\r', '\n']);
                let fields = text.split(between).filter(|field| !between.is_empty() || !field.is_empty());
                let value = |field: &str| if matches!(field, "." | "") { 0 } else { field.parse().unwrap() };
                assert!(fields.map(value).eq(values), "{text}");
            }
        }
    }
}
