//! Compact-Table: rows die with the values that they use, and values die with their last row.

use std::cell::Cell;

use smallvec::SmallVec;

use super::reasons::{NOT_IN_COLUMN, ROWS_DIED, VALUES_DIED};
use super::tiny::Tiny;
use crate::bits::{bits_from, is_single, ones};
use crate::compile::Compiler;
use crate::propagator::{Memo, Narrowing, Propagator, Reason, Scope};
use crate::store::{Event, Form, Narrowed, Priority, Rank};
use crate::table::{Column, MOST_ROWS_SCANNED, PostedTable};

/// Up to 64 codes of one column.
#[derive(Clone, Copy)]
struct Chunk {
    column: usize,
    first_code: usize,
    /// The codes that the live rows may still use.
    seen: Memo,
}

#[derive(Clone)]
struct CompactTable {
    table: PostedTable,
    chunks: Box<[Chunk]>,
    /// The number of rows that were live when values were last checked; 0 before the first run.
    checked: Memo,
    rank: Rank,
    /// The columns whose variables may be too wide to lose the values between those listed.
    sparse: Box<[usize]>,
}

/// For each support, the word in which a live row was last found.
type Residues = Box<[Cell<u32>]>;

pub(super) fn post(compiler: &mut Compiler, table: PostedTable) {
    // The states of an automaton, the only hidden variables in tables, are best gone through in their order.
    let is_chained = table.vars.iter().any(|var| compiler.is_hidden(var.var));
    compiler.announce_table(table.clone());
    if Tiny::<2>::accepts(&table, compiler) {
        return compiler.add(Tiny::<2>::new(table));
    } else if Tiny::<4>::accepts(&table, compiler) {
        return compiler.add(Tiny::<4>::new(table));
    }
    let mut chunks = Vec::new();
    for (column, Column { values, .. }) in table.rows.columns.iter().enumerate() {
        for first_code in (0..values.len()).step_by(64) {
            let seen = compiler.memo(!bits_from((values.len() - first_code) as i64));
            chunks.push(Chunk { column, first_code, seen });
        }
    }
    let rank = match compiler.forms[table.row.var as usize] {
        Form::Bits(bits) if !is_chained => Rank::BySize { size_slot: bits.size_slot() as u32 },
        _ => Rank::Fixed(Priority::Normal),
    };
    let is_sparse = |&at: &usize| !table.rows.columns[at].is_narrow && !table.vars[at].is_small();
    let sparse = (0..table.vars.len()).filter(is_sparse).collect();
    let checked = compiler.memo(0);
    compiler.add(CompactTable { table, chunks: chunks.into(), checked, rank, sparse });
}

impl CompactTable {
    #[inline(always)]
    fn filter(&self, residues: &Residues, domains: &mut Narrowing) -> Narrowed {
        for &chunk in &self.chunks {
            self.update(domains, chunk)?;
        }
        let live = domains.size(self.table.row);
        if live == domains.recall(self.checked) {
            return Ok(());
        }
        domains.remember(self.checked, live);
        if live <= if self.table.row.is_small() { 4 } else { MOST_ROWS_SCANNED }
            && let Some(bytes) = self.table.rows.narrow_bytes()
        {
            return self.scan(domains, bytes);
        }
        let has_one_chunk_a_column = self.chunks.len() == self.table.vars.len();
        for at in 0..self.chunks.len() {
            let chunk = self.chunks[at];
            if !(has_one_chunk_a_column && is_single(domains.recall(chunk.seen))) {
                let supported = self.supported(residues, domains, chunk);
                self.keep_values(domains, chunk, supported)?;
            }
        }
        Ok(())
    }

    /// Keeps the values that the live rows spell, going through them one by one.
    #[inline(always)]
    fn scan(&self, domains: &mut Narrowing, bytes: &[u8]) -> Narrowed {
        let mut used: SmallVec<[u64; 24]> = smallvec::smallvec![0; self.chunks.len()];
        let (masks, (words, index)) = (&mut used[..], domains.bitset(self.table.row.var));
        for &word in index {
            for row in ones(words[word as usize]).map(|at| word as usize * 64 + at) {
                let values = &bytes[row * masks.len()..];
                masks.iter_mut().zip(values).for_each(|(mask, value)| *mask |= 1 << (value % 64));
            }
        }
        for ((&chunk, column), mask) in self.chunks.iter().zip(&self.table.rows.columns).zip(masks) {
            self.keep_values(domains, chunk, mask.rotate_right(column.values[0] as u32))?;
        }
        Ok(())
    }

    /// Drops the rows that use a value which has gone.
    #[inline(always)]
    fn update(&self, domains: &mut Narrowing, chunk: Chunk) -> Narrowed {
        let (rows, var) = (&*self.table.rows, self.table.vars[chunk.column]);
        let (column, seen) = (&rows.columns[chunk.column], domains.recall(chunk.seen));
        let left = match column.is_narrow {
            true => seen & domains.window(var, column.values[0]),
            false => ones(seen).fold(0, |left, at| {
                left | u64::from(domains.contains(var, column.values[chunk.first_code + at])) << at
            }),
        };
        if left == seen {
            return Ok(());
        }
        domains.remember(chunk.seen, left);
        let (row, hint, gone) = (self.table.row, chunk.column * 4 + ROWS_DIED, seen ^ left);
        // Work from the values that are left if they are fewer, and no other chunk has any.
        let keeps = column.values.len() <= 64 && left.count_ones() <= gone.count_ones();
        let (codes, flip) = if keeps { (left, 0) } else { (gone, !0) };
        let supports = rows.supports_from(column, chunk.first_code);
        domains.keep_rows(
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
    fn supported(&self, residues: &Residues, domains: &Narrowing, chunk: Chunk) -> u64 {
        let (rows, (words, index)) = (&*self.table.rows, domains.bitset(self.table.row.var));
        let column = &rows.columns[chunk.column];
        let mut supported = 0;
        for at in ones(domains.recall(chunk.seen)) {
            let support = rows.support(column, chunk.first_code + at);
            let meets = |word: usize| words[word] & support[word] != 0;
            let is_supported = match residues.get(column.first + chunk.first_code + at) {
                None => meets(0),
                Some(residue) if meets(residue.get() as usize) => true,
                Some(residue) => index
                    .iter()
                    .find(|&&word| meets(word as usize))
                    .map(|&word| residue.set(word as u32))
                    .is_some(),
            };
            supported |= u64::from(is_supported) << at;
        }
        supported
    }

    /// Removes the chunk's values but those `supported`.
    #[inline(always)]
    fn keep_values(&self, domains: &mut Narrowing, chunk: Chunk, supported: u64) -> Narrowed {
        let gone = domains.recall(chunk.seen) & !supported;
        if gone == 0 {
            return Ok(());
        }
        domains.remember(chunk.seen, supported);
        let (column, var) = (&self.table.rows.columns[chunk.column], self.table.vars[chunk.column]);
        let hint = chunk.column * 4 + VALUES_DIED;
        if column.is_narrow {
            return domains.remove_window(var, (column.values[0], gone), hint);
        }
        ones(gone).try_for_each(|at| domains.imply(var.is_not(column.values[chunk.first_code + at]), hint))
    }

    fn remove_values_outside_columns(&self, domains: &mut Narrowing) -> Narrowed {
        for (at, (column, &var)) in self.table.rows.columns.iter().zip(self.table.vars.iter()).enumerate() {
            let hint = at * 4 + NOT_IN_COLUMN;
            if column.is_narrow {
                domains.imply(var.at_least(column.values[0]), hint)?;
                domains.imply(var.at_most(column.values[column.values.len() - 1]), hint)?;
            } else {
                domains.restrict(var, &column.values, hint)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn filter_rows_and_values(&self, residues: &Residues, domains: &mut Narrowing) -> Narrowed {
        if domains.recall(self.checked) == 0 {
            self.remove_values_outside_columns(domains)?;
        }
        domains.with_bit_instructions(
            #[inline(always)]
            |domains| self.filter(residues, domains),
        )
    }
}

impl Propagator for CompactTable {
    type Handles = Residues;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.table.vars, Event::Domain);
        scope.wake_on(&[self.table.row], Event::Domain);
        scope.set_idempotent();
        scope.set_rank(self.rank);
        let supports = self.table.rows.columns.iter().map(|column| column.values.len()).sum();
        vec![Cell::new(0); if self.table.row.is_small() { 0 } else { supports }].into()
    }

    fn propagate(&self, residues: &Residues, domains: &mut Narrowing) -> Narrowed {
        self.filter_rows_and_values(residues, domains)?;
        for &at in &self.sparse {
            let (column, var) = (&self.table.rows.columns[at], self.table.vars[at]);
            if column.code(domains.min(var)).and(column.code(domains.max(var))).is_none() {
                domains.restrict(var, &column.values, at * 4 + NOT_IN_COLUMN)?;
            }
        }
        Ok(())
    }

    fn explain(&self, _: &Residues, reason: &mut Reason) {
        self.table.explain(reason);
    }
}
