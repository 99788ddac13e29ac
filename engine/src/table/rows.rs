//! A table's rows, and for each column and value the bitset of the rows that have it.

use crate::variable::{Mistake, ModelError};

/// 512 MiB of support bits.
const MOST_SUPPORT_WORDS: usize = 1 << 26;

#[derive(Clone)]
pub(crate) struct Column {
    /// The values by code, ascending. A narrow column lists its whole range, used or not.
    pub values: Box<[i64]>,
    /// Whether the values are a range of at most 64, so that a window on a domain is a mask of codes.
    pub is_narrow: bool,
    /// The number of the support of code 0.
    pub first: usize,
}

/// The values, row by row. Word lists fit in bytes, which spares most of the time that loading them takes.
#[derive(Clone)]
enum Cells {
    Bytes(Vec<u8>),
    Wide(Vec<i64>),
}

#[derive(Clone)]
pub(crate) struct Rows {
    pub count: usize,
    /// The length of a bitset of rows.
    pub words: usize,
    pub columns: Box<[Column]>,
    cells: Cells,
    supports: Vec<u64>,
    /// Empty, or a weight for each row.
    pub weights: Vec<f32>,
    /// The mean weight of each word's rows.
    pub word_weights: Vec<f32>,
    /// If the rows have scores: each of those from the best down, and how many rows have it or a better one.
    pub levels: Option<Vec<(i32, usize)>>,
}

impl Cells {
    #[inline]
    fn push(&mut self, row: &[i64]) {
        match self {
            Cells::Bytes(bytes) if row.iter().fold(0, |bits, value| bits | value) >> 8 == 0 => {
                bytes.extend(row.iter().map(|&value| value as u8));
            }
            Cells::Bytes(bytes) => {
                *self =
                    Cells::Wide(bytes.iter().map(|&byte| byte.into()).chain(row.iter().copied()).collect())
            }
            Cells::Wide(values) => values.extend_from_slice(row),
        }
    }
}

impl Rows {
    pub fn new(arity: usize, rows: impl IntoIterator<Item: AsRef<[i64]>>) -> Result<Self, ModelError> {
        let rows = rows.into_iter();
        let mut cells =
            Cells::Bytes(Vec::with_capacity(rows.size_hint().0.saturating_mul(arity).min(1 << 24)));
        let mut count = 0;
        for row in rows {
            let (row, length) = (row.as_ref(), row.as_ref().len());
            if length != arity {
                let advice = format!("row {count} of its table has {length} values; give every row {arity}");
                return Err(ModelError::bad_argument(advice));
            }
            cells.push(row);
            count += 1;
        }
        Self::from_cells(arity, count, cells)
    }

    pub fn from_bytes(arity: usize, bytes: Vec<u8>) -> Result<Self, ModelError> {
        if arity == 0 || !bytes.len().is_multiple_of(arity) {
            let advice =
                format!("its table has {} values; give whole rows of {arity}, at least 1", bytes.len());
            return Err(ModelError::bad_argument(advice));
        }
        Self::from_cells(arity, bytes.len() / arity, Cells::Bytes(bytes))
    }

    fn from_cells(arity: usize, count: usize, cells: Cells) -> Result<Self, ModelError> {
        let words = count.div_ceil(64);
        let (columns, supports) = match &cells {
            Cells::Bytes(bytes) => index(arity, words, bytes)?,
            Cells::Wide(values) => index(arity, words, values)?,
        };
        Ok(Rows {
            count,
            words,
            columns,
            cells,
            supports,
            weights: Vec::new(),
            word_weights: Vec::new(),
            levels: None,
        })
    }

    pub fn weigh(&mut self, weights: impl IntoIterator<Item = f64>) {
        let usable = |weight: f64| if weight > 1e-15 { weight.min(1e15) as f32 } else { 1e-15 };
        self.weights =
            weights.into_iter().map(usable).chain(std::iter::repeat(1.0)).take(self.count).collect();
        self.word_weights =
            self.weights.chunks(64).map(|word| word.iter().sum::<f32>() / word.len() as f32).collect();
    }

    pub fn score(&mut self, scores: &[i32]) -> Result<(), ModelError> {
        if scores.len() != self.count || !scores.is_sorted_by(|better, worse| better >= worse) {
            return Err(ModelError::bad_argument(
                "its table's scores are amiss; give one a row, the best first",
            ));
        }
        let ends =
            scores.chunk_by(|a, b| a == b).scan(0, |end, tied| Some((tied[0], (*end += tied.len(), *end).1)));
        let levels = self.levels.insert(ends.collect());
        if levels.len() > 1 {
            let weights = Vec::from_iter(weights_by_rank(levels, self.count));
            self.weigh(weights);
        }
        Ok(())
    }

    /// All rows one after another, if every value is a byte and every column is narrow.
    pub fn narrow_bytes(&self) -> Option<&[u8]> {
        match &self.cells {
            Cells::Bytes(bytes) if self.columns.iter().all(|column| column.is_narrow) => Some(bytes),
            _ => None,
        }
    }

    pub fn row(&self, row: usize) -> Vec<i64> {
        let cells = row * self.columns.len()..(row + 1) * self.columns.len();
        match &self.cells {
            Cells::Bytes(bytes) => bytes[cells].iter().map(|&byte| byte.into()).collect(),
            Cells::Wide(values) => values[cells].to_vec(),
        }
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> i64 {
        match &self.cells {
            Cells::Bytes(bytes) => bytes[row * self.columns.len() + column].into(),
            Cells::Wide(values) => values[row * self.columns.len() + column],
        }
    }

    /// The supports of this code of this column, and of those after it.
    #[inline]
    pub fn supports_from(&self, column: &Column, code: usize) -> &[u64] {
        &self.supports[(column.first + code) * self.words..]
    }

    /// The rows that have this code in this column.
    #[inline]
    pub fn support(&self, column: &Column, code: usize) -> &[u64] {
        &self.supports[(column.first + code) * self.words..][..self.words]
    }
}

/// How much the search should like each row. Scales differ, so what counts is the share of the rows that a row beats.
fn weights_by_rank(levels: &[(i32, usize)], count: usize) -> impl Iterator<Item = f64> {
    let starts = std::iter::once(0).chain(levels.iter().map(|level| level.1));
    starts.zip(levels).flat_map(move |(start, &(_, end))| {
        let share = 1.0 - (start + end) as f64 / (2 * count) as f64;
        // The eighth power, by products alone: they come out the same on every machine.
        std::iter::repeat_n((0..3).fold(1.0 + share, |weight, _| weight * weight), end - start)
    })
}

/// The columns and the supports.
fn index<T: Copy + Ord + Into<i64>>(
    arity: usize,
    words: usize,
    cells: &[T],
) -> Result<(Box<[Column]>, Vec<u64>), ModelError> {
    let whole_range = cells.iter().copied().min().zip(cells.iter().copied().max());
    let spread = whole_range.map_or(0, |(min, max)| max.into().abs_diff(min.into()).min(63) as usize + 1);
    let room = (arity * spread).saturating_mul(words).min(MOST_SUPPORT_WORDS);
    let (mut columns, mut supports) = (Vec::with_capacity(arity), Vec::with_capacity(room));
    for at in 0..arity {
        let cells = cells.get(at..).unwrap_or_default();
        let column = Column::new(
            cells.iter().step_by(arity).map(|&cell| cell.into()),
            whole_range.map(|(min, max)| (min.into(), max.into())),
            supports.len() / words.max(1),
        );
        let (start, length) = (supports.len(), column.values.len().saturating_mul(words));
        if length > MOST_SUPPORT_WORDS - start {
            let advice =
                "its table has too many rows and distinct values; split it, or use other constraints";
            return Err(ModelError::new(Mistake::TooLarge, advice));
        }
        supports.resize(start + length, 0);
        let own = &mut supports[start..];
        for (word, block) in cells.chunks(64 * arity).enumerate() {
            let block = block.chunks(arity).map(|row| row[0].into()).zip(0..64);
            if column.is_narrow {
                let (mut masks, min) = ([0_u64; 64], column.values[0]);
                block.for_each(|(value, bit): (i64, u32)| {
                    masks[value.wrapping_sub(min) as usize % 64] |= 1 << bit
                });
                own.chunks_exact_mut(words).zip(masks).for_each(|(support, mask)| support[word] = mask);
            } else {
                block.for_each(|(value, bit)| {
                    own[column.values.partition_point(|&less| less < value) * words + word] |= 1 << bit
                });
            }
        }
        columns.push(column);
    }
    Ok((columns.into(), supports))
}

impl Column {
    /// If the whole table's range is narrow, every column takes it, which saves a pass.
    fn new(cells: impl Iterator<Item = i64> + Clone, whole_range: Option<(i64, i64)>, first: usize) -> Self {
        let is_narrow = |&(min, max): &(i64, i64)| max.abs_diff(min) < 64;
        let own_range = || cells.clone().min().zip(cells.clone().max()).filter(is_narrow);
        if let Some((min, max)) = whole_range.filter(is_narrow).or_else(own_range) {
            return Column { values: (min..=max).collect(), is_narrow: true, first };
        }
        let mut values: Vec<i64> = cells.collect();
        values.sort_unstable();
        values.dedup();
        Column { values: values.into(), is_narrow: false, first }
    }

    #[inline]
    pub fn code(&self, value: i64) -> Option<usize> {
        if self.is_narrow {
            usize::try_from(value.checked_sub(self.values[0])?).ok().filter(|&code| code < self.values.len())
        } else {
            self.values.binary_search(&value).ok()
        }
    }
}
