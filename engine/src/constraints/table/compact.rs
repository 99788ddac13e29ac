//! Compact-Table: rows die with the values that they use, and values die with their last row.

use smallvec::SmallVec;

use super::reasons::{NOT_IN_COLUMN, ROWS_DIED, VALUES_DIED};
use super::rows::Column;
use super::support::{MOST_ROWS_SCANNED, TableUse};
use super::tiny::Tiny;
use crate::compile::{Compiler, Rerun};
use crate::filter::Filter;
use crate::processor::with_bit_instructions;
use crate::store::{
    Event, Form, Lit, Narrowed, Past, Priority, Rank, Store, View, bits_from, is_single, ones,
};

/// Up to 64 codes of one column.
#[derive(Clone, Copy)]
struct Chunk {
    column: usize,
    first_code: usize,
    /// The cell of the codes that the live rows may still use.
    seen: usize,
}

#[derive(Clone)]
struct CompactTable {
    table: TableUse,
    chunks: Box<[Chunk]>,
    /// The cell of the number of rows that were live when values were last checked; 0 before the first run.
    checked: usize,
    /// For each support, the word in which a live row was last found.
    residues: Vec<u32>,
    /// The columns whose variables may be too wide to lose the values between those listed.
    sparse: Box<[usize]>,
}

pub(super) fn post(compiler: &mut Compiler, table: TableUse) {
    let views: Vec<View> = table.letters.iter().copied().chain([table.row]).collect();
    compiler.announce_table(table.clone());
    if Tiny::<2>::accepts(&table, compiler) {
        return compiler.add(Tiny::<2>::new(table), &views, Event::Domain, Priority::Normal, Rerun::No);
    } else if Tiny::<4>::accepts(&table, compiler) {
        return compiler.add(Tiny::<4>::new(table), &views, Event::Domain, Priority::Normal, Rerun::No);
    }
    let mut chunks = Vec::new();
    for (column, Column { values, .. }) in table.rows.columns.iter().enumerate() {
        for first_code in (0..values.len()).step_by(64) {
            let seen = compiler.cell(!bits_from((values.len() - first_code) as i64));
            chunks.push(Chunk { column, first_code, seen });
        }
    }
    let rank = match compiler.forms[table.row.var as usize] {
        Form::Bits(bits) => Rank::BySize { size_slot: bits.size_slot() as u32 },
        _ => Priority::Normal.into(),
    };
    let supports = table.rows.columns.iter().map(|column| column.values.len()).sum();
    let residues = vec![0; if table.row.is_small() { 0 } else { supports }];
    let is_sparse = |&at: &usize| !table.rows.columns[at].is_narrow && !table.letters[at].is_small();
    let sparse = (0..table.letters.len()).filter(is_sparse).collect();
    let filter = CompactTable { table, chunks: chunks.into(), checked: compiler.cell(0), residues, sparse };
    compiler.add(filter, &views, Event::Domain, rank, Rerun::No);
}

impl CompactTable {
    #[inline(always)]
    fn filter(&mut self, store: &mut Store) -> Narrowed {
        for &chunk in &self.chunks {
            self.update(store, chunk)?;
        }
        let live = store.size(self.table.row.var);
        if live == store.cells[self.checked] {
            return Ok(());
        }
        store.set(self.checked, live);
        if live <= if self.table.row.is_small() { 4 } else { MOST_ROWS_SCANNED }
            && let Some(bytes) = self.table.rows.narrow_bytes()
        {
            return self.scan(store, bytes);
        }
        let has_one_chunk_a_column = self.chunks.len() == self.table.letters.len();
        for at in 0..self.chunks.len() {
            let chunk = self.chunks[at];
            if !(has_one_chunk_a_column && is_single(store.cells[chunk.seen])) {
                let supported = self.supported(store, chunk);
                self.keep_values(store, chunk, supported)?;
            }
        }
        Ok(())
    }

    /// Keeps the values that the live rows spell, going through them one by one.
    #[inline(always)]
    fn scan(&self, store: &mut Store, bytes: &[u8]) -> Narrowed {
        let mut used: SmallVec<[u64; 24]> = smallvec::smallvec![0; self.chunks.len()];
        let (masks, (words, index)) = (&mut used[..], store.bitset(self.table.row.var));
        for &word in index {
            for row in ones(words[word as usize]).map(|at| word as usize * 64 + at) {
                let values = &bytes[row * masks.len()..];
                masks.iter_mut().zip(values).for_each(|(mask, value)| *mask |= 1 << (value % 64));
            }
        }
        for ((&chunk, column), mask) in self.chunks.iter().zip(&self.table.rows.columns).zip(masks) {
            self.keep_values(store, chunk, mask.rotate_right(column.values[0] as u32))?;
        }
        Ok(())
    }

    /// Drops the rows that use a value which has gone.
    #[inline(always)]
    fn update(&self, store: &mut Store, chunk: Chunk) -> Narrowed {
        let (rows, letter) = (&*self.table.rows, self.table.letters[chunk.column]);
        let (column, seen) = (&rows.columns[chunk.column], store.cells[chunk.seen]);
        let left = match column.is_narrow {
            true => seen & store.window(letter, column.values[0]),
            false => ones(seen).fold(0, |left, at| {
                left | u64::from(store.contains(letter, column.values[chunk.first_code + at])) << at
            }),
        };
        if left == seen {
            return Ok(());
        }
        store.set(chunk.seen, left);
        let (row, hint, gone) = (self.table.row.var, chunk.column as u64 * 4 + ROWS_DIED, seen ^ left);
        // Work from the values that are left if they are fewer, and no other chunk has any.
        let keeps = column.values.len() <= 64 && left.count_ones() <= gone.count_ones();
        let (codes, flip) = if keeps { (left, 0) } else { (gone, !0) };
        let supports = rows.supports_from(column, chunk.first_code);
        store.keep_rows(
            row,
            hint,
            #[inline(always)]
            |at| {
                let (mut union, mut codes) = (0, codes);
                while codes != 0 {
                    union |= supports[codes.trailing_zeros() as usize * rows.words + at];
                    codes &= codes - 1;
                }
                union ^ flip
            },
        )
    }

    /// The codes of a chunk that some live row uses.
    #[inline(always)]
    fn supported(&mut self, store: &Store, chunk: Chunk) -> u64 {
        let (rows, (words, index)) = (&*self.table.rows, store.bitset(self.table.row.var));
        let column = &rows.columns[chunk.column];
        let mut supported = 0;
        for at in ones(store.cells[chunk.seen]) {
            let support = rows.support(column, chunk.first_code + at);
            let meets = |word: usize| words[word] & support[word] != 0;
            let is_supported = match self.residues.get_mut(column.first + chunk.first_code + at) {
                None => meets(0),
                Some(residue) if meets(*residue as usize) => true,
                Some(residue) => index
                    .iter()
                    .find(|&&word| meets(word as usize))
                    .map(|&word| *residue = word as u32)
                    .is_some(),
            };
            supported |= u64::from(is_supported) << at;
        }
        supported
    }

    /// Removes the chunk's values but those `supported`.
    #[inline(always)]
    fn keep_values(&self, store: &mut Store, chunk: Chunk, supported: u64) -> Narrowed {
        let gone = store.cells[chunk.seen] & !supported;
        if gone == 0 {
            return Ok(());
        }
        store.set(chunk.seen, supported);
        let (column, letter) = (&self.table.rows.columns[chunk.column], self.table.letters[chunk.column]);
        let hint = chunk.column as u64 * 4 + VALUES_DIED;
        if column.is_narrow {
            return store.remove_window(letter, column.values[0], gone, hint);
        }
        ones(gone).try_for_each(|at| store.imply(letter.is_not(column.values[chunk.first_code + at]), hint))
    }

    fn remove_values_outside_columns(&self, store: &mut Store) -> Narrowed {
        for (at, (column, &letter)) in
            self.table.rows.columns.iter().zip(self.table.letters.iter()).enumerate()
        {
            let hint = at as u64 * 4 + NOT_IN_COLUMN;
            if column.is_narrow {
                store.imply(letter.at_least(column.values[0]), hint)?;
                store.imply(letter.at_most(column.values[column.values.len() - 1]), hint)?;
            } else {
                store.restrict(letter, &column.values, hint)?;
            }
        }
        Ok(())
    }

    fn filter_rows_and_values(&mut self, store: &mut Store) -> Narrowed {
        if store.cells[self.checked] == 0 {
            self.remove_values_outside_columns(store)?;
        }
        with_bit_instructions(
            #[inline(always)]
            || self.filter(store),
        )
    }
}

impl Filter for CompactTable {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        self.filter_rows_and_values(store)?;
        for &at in &self.sparse {
            let (column, letter) = (&self.table.rows.columns[at], self.table.letters[at]);
            if column.code(store.min(letter)).and(column.code(store.max(letter))).is_none() {
                store.restrict(letter, &column.values, at as u64 * 4 + NOT_IN_COLUMN)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, lit: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        self.table.explain(lit, hint, past, reason);
    }
}
