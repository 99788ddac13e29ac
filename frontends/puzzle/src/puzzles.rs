//! Reads an input as puzzles of one type.

use std::io::Read;
use std::marker::PhantomData;

use super::{Chunk, Input, Records};
use crate::{Error, Kinds, Options, Puzzle, Record};

/// The puzzles of an [`Input`], in order. A bad record is an error, and the next one still follows.
pub struct Puzzles<P, R> {
    records: Records<R>,
    options: Options,
    chunk: Chunk,
    /// How many of the chunk's records have been read.
    used: usize,
    failed: bool,
    kind: PhantomData<fn() -> P>,
}

impl<R: Read> Input<R> {
    /// Detects the form, and returns an iterator that reads one puzzle at a time.
    ///
    /// # Errors
    /// If reading fails, or an option does not apply to `P`.
    pub fn puzzles<P: Puzzle>(mut self, options: &Options) -> Result<Puzzles<P, R>, Error> {
        let (_, form) = Kinds::new().with::<P>().detect(&mut self, options, &|| true)?;
        Ok(Puzzles {
            records: Records::new(self, form),
            options: options.clone(),
            chunk: Chunk::default(),
            used: 0,
            failed: false,
            kind: PhantomData,
        })
    }

    pub(crate) fn only_puzzle<P: Puzzle>(self, options: &Options) -> Result<P, Error> {
        let mut puzzles = self.puzzles::<P>(options)?;
        let puzzle = puzzles.next().unwrap_or_else(|| Err(puzzles.records.nothing_found().into()))?;
        let second =
            puzzles.read(|record| record.error(record.text(), "expected one puzzle, found a second"))?;
        second.map_or(Ok(puzzle), |error| Err(error.into()))
    }
}

impl<P, R: Read> Puzzles<P, R> {
    fn read<T>(&mut self, parse: impl FnOnce(&Record<'_>) -> T) -> Result<Option<T>, Error> {
        if self.failed {
            return Ok(None);
        }
        if self.used >= self.chunk.spans.len() {
            self.records.next(&mut self.chunk, 1, &|| true).inspect_err(|_| self.failed = true)?;
            self.used = 0;
        }
        self.used += 1;
        let context = (self.records.input.name(), &self.records.form, &self.options);
        Ok(self.chunk.spans.get(self.used - 1).map(|span| self.chunk.with_record(span, context, parse)))
    }
}

impl<P: Puzzle, R: Read> Iterator for Puzzles<P, R> {
    type Item = Result<P, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(P::parse).transpose().map(|puzzle| Ok(puzzle??))
    }
}
