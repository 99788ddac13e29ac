//! Reads an input as one puzzle after another.

use std::io::Read;

use crate::input::{Chunk, Input, Records};
use crate::{AnyPuzzle, Error, Form, InputError, Kind, Kinds, Options, Puzzle, Record};

/// The puzzles of an [`Input`], in order. A bad record is an error, and the next one still follows.
pub struct Puzzles<P, R> {
    records: Records<R>,
    options: Options,
    chunk: Chunk,
    /// How many of the chunk's records have been read.
    used: usize,
    failed: bool,
    parse: Parse<P>,
}

type Parse<P> = fn(&Record<'_>) -> Result<P, InputError>;

impl<R: Read> Input<R> {
    /// Detects the form, and returns an iterator that reads one puzzle at a time.
    ///
    /// # Errors
    /// If reading fails, or an option does not apply to `P`.
    pub fn puzzles<P: Puzzle>(mut self, options: &Options) -> Result<Puzzles<P, R>, Error> {
        let (_, form) = Kinds::new().with_reader::<P>().detect(&mut self, options, &|| true)?;
        Ok(Puzzles::new(Records::new(self, form), options, P::parse))
    }

    pub(crate) fn only_puzzle<P: Puzzle>(self, options: &Options) -> Result<P, Error> {
        let mut puzzles = self.fitted()?.puzzles::<P>(options)?;
        let puzzle = puzzles.first()??;
        let second =
            puzzles.read(|record| record.error(record.text(), "expected one puzzle, found a second"))?;
        second.map_or(Ok(puzzle), |error| Err(error.into()))
    }
}

impl Kinds {
    /// Detects an input's kind and form, and returns them with its puzzles.
    ///
    /// # Errors
    /// If reading fails, the text holds no puzzle of any kind, or an option applies to none.
    pub fn puzzles<R: Read>(
        &self,
        mut input: Input<R>,
        options: &Options,
    ) -> Result<(Kind, Form, impl Iterator<Item = Result<AnyPuzzle, Error>> + use<R>), Error> {
        let (kind, form) = self.detect(&mut input, options, &|| true)?;
        let mut puzzles = Puzzles::new(Records::new(input, form), options, kind.parse);
        let first = puzzles.first()?;
        Ok((kind, form, std::iter::once(first.map_err(Error::from)).chain(puzzles)))
    }
}

impl<P, R: Read> Puzzles<P, R> {
    fn new(records: Records<R>, options: &Options, parse: Parse<P>) -> Self {
        Self { records, options: options.clone(), chunk: Chunk::default(), used: 0, failed: false, parse }
    }

    /// The first record, as a puzzle or its fault. It is an error if there is none.
    fn first(&mut self) -> Result<Result<P, InputError>, Error> {
        Ok(self.read(self.parse)?.ok_or_else(|| self.records.nothing_found())?)
    }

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

impl<P, R: Read> Iterator for Puzzles<P, R> {
    type Item = Result<P, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(self.parse).transpose().map(|puzzle| Ok(puzzle??))
    }
}
