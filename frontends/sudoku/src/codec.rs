//! Plainly written grids to rows of values, and those to packed lines, with no parsing: the path that large batches take.

use quandary_puzzle::LineCodec;

use crate::formats::read_plain_grid;
use crate::geometry::SHORTEST_GRID;
use crate::sudoku::Layout;
use crate::symbols::{BLANKS, Symbols};
use crate::text::cells::ends_a_field;

/// In the table of values: a byte that is left to the full reader.
const DECLINED: u8 = 0x80;
/// Longer lines may be pencil marks, or use `X` as a value.
const MAX_SIDE: usize = 25;
/// The bytes that are converted at once: the narrowest vector of any processor.
const STRIDE: usize = 16;

pub(crate) struct Codec {
    layout: Layout,
    /// The greatest value that is written as a digit.
    last_digit: u8,
    values: [u8; 256],
}

impl Codec {
    /// A codec for digits, or for digits and then capitals.
    pub(crate) fn new(layout: Layout, side: usize, symbols: &Symbols) -> Option<Self> {
        let is_served = if layout == Layout::Packed { side <= MAX_SIDE } else { side == 9 };
        if !is_served || *symbols != if side > 9 { Symbols::CAPITALS } else { Symbols::Numbers } {
            return None;
        }
        let mut values = [DECLINED; 256];
        for &blank in BLANKS {
            values[usize::from(blank)] = 0;
        }
        if side == 16 {
            // With a zero, the line may be hexadecimal.
            values[usize::from(b'0')] = DECLINED;
        }
        for value in 1..=side as u8 {
            values[usize::from(character(value))] = value;
        }
        Some(Self { layout, last_digit: side.min(9) as u8, values })
    }

    /// Decodes digits, `0` and `.` by arithmetic, which compiles to vector instructions.
    fn decode_digits(&self, cells: &[u8], row: &mut [u8]) -> bool {
        let mut strays = [0; STRIDE];
        each_stride(cells, row, |cells, values| {
            for lane in 0..STRIDE {
                let value = if cells[lane] == b'.' { 0 } else { cells[lane].wrapping_sub(b'0') };
                strays[lane] |= value.saturating_sub(self.last_digit);
                values[lane] = value;
            }
        });
        strays == [0; STRIDE]
    }

    fn decode_by_table(&self, cells: &[u8], row: &mut [u8]) -> bool {
        let mut seen = 0;
        for (value, &cell) in row.iter_mut().zip(cells) {
            *value = self.values[usize::from(cell)];
            seen |= *value;
        }
        seen & DECLINED == 0
    }

    fn decode_packed(&self, line: &[u8], row: &mut [u8]) -> bool {
        let Some((cells, rest)) = line.split_at_checked(row.len()) else { return false };
        let is_small = row.len() <= 81;
        let is_decoded = is_small && self.decode_digits(cells, row) || self.decode_by_table(cells, row);
        // With no digit, the letters start at one.
        let is_alphabet_clear = is_small || row.iter().any(|value| (1..=9).contains(value));
        // A later field may be the puzzle, if this one is short or full.
        let is_the_puzzle = || rest.len() <= SHORTEST_GRID || row.len() >= 81 && row.contains(&0);
        let is_bare = |&next| ends_a_field(next) && is_the_puzzle() && !rest.contains(&b'=');
        is_decoded && is_alphabet_clear && rest.first().is_none_or(is_bare)
    }
}

/// A comma may have a space after it, as Python writes one.
fn decode_list(line: &[u8], row: &mut [u8]) -> bool {
    let (comma, between): (&[u8], &[u8]) =
        if line.contains(&b' ') { (b", ", b"], [") } else { (b",", b"],[") };
    let (opening, between, closing): (&[u8], _, &[u8]) =
        if line.starts_with(b"[[") { (b"[[", between, b"]]") } else { (b"[", comma, b"]") };
    let (pitch, mut is_plain) = (1 + comma.len(), true);
    let cells = line.strip_prefix(opening).and_then(|rest| rest.strip_suffix(closing));
    let Some(cells) = cells.filter(|cells| cells.len() == 9 * (8 * pitch + 1) + 8 * between.len()) else {
        return false;
    };
    for (text, values) in cells.chunks(8 * pitch + 1 + between.len()).zip(row.chunks_exact_mut(9)) {
        let (text, after) = text.split_at(8 * pitch + 1);
        is_plain &= after.iter().zip(between).all(|(own, other)| own == other);
        for (at, value) in values.iter_mut().enumerate() {
            *value = text[at * pitch].wrapping_sub(b'0');
            is_plain &= *value <= 9
                && (at == 8
                    || text[at * pitch + 1] == b',' && text[(at + 1) * pitch - 1] == comma[pitch - 2]);
        }
    }
    is_plain
}

impl LineCodec for Codec {
    fn decode(&self, record: &[u8], row: &mut [u8]) -> bool {
        match self.layout {
            Layout::Packed => self.decode_packed(record, row),
            Layout::Rows => row.try_into().is_ok_and(|values| read_plain_grid(record, values)),
            Layout::List => decode_list(record, row),
        }
    }

    fn encode(&self, row: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(row);
        each_stride(row, &mut out[start..], |values, cells| *cells = values.map(character));
    }
}

fn character(value: u8) -> u8 {
    value.wrapping_add(if value > 9 { b'A' - 10 } else { b'0' })
}

/// Converts slices of one length, a stride or more. The last stride overlaps the one before it, which is
/// quicker than a loop over the odd bytes.
#[inline(always)]
fn each_stride(from: &[u8], to: &mut [u8], mut convert: impl FnMut([u8; STRIDE], &mut [u8; STRIDE])) {
    for (from, to) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
        convert(*from, to);
    }
    if let (Some(from), Some(to)) = (from.last_chunk(), to.last_chunk_mut()) {
        convert(*from, to);
    }
}
