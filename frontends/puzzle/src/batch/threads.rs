//! Spreads a file's chunks over threads. Each thread reads, solves and writes for itself, so one thread
//! alone hands nothing over.

use std::io::Read;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use quandary_engine::Workers;

use super::reorder::{Halt, Piece, ReorderBuffer};
use super::worker::{Job, NewWorker, Outlet};
use crate::Error;
use crate::input::{BUFFER, Chunk, Records};
use web_time::Instant;

/// Chunks grow while they take less than this, and shrink when they take ten times as long.
const TARGET_CHUNK_TIME: Duration = Duration::from_millis(50);

struct SharedInput<'r> {
    records: Records<Box<dyn Read + Send + 'r>>,
    /// The first chunk, which was read to choose the format.
    first: Option<Chunk>,
    taken: u64,
    is_over: bool,
}

/// What the threads of one file share.
pub(super) struct Dispatcher<'a, 'r> {
    job: &'a Job<'a>,
    new_worker: NewWorker,
    threads: usize,
    input: Mutex<SharedInput<'r>>,
    output: ReorderBuffer<'a>,
}

impl<'a, 'r> Dispatcher<'a, 'r> {
    pub(super) fn new(
        job: &'a Job<'a>,
        new_worker: NewWorker,
        threads: usize,
        (first, records): (Chunk, Records<Box<dyn Read + Send + 'r>>),
        output: ReorderBuffer<'a>,
    ) -> Self {
        let input = SharedInput { records, first: Some(first), taken: 0, is_over: false };
        Self { job, new_worker, threads, input: Mutex::new(input), output }
    }

    pub(super) fn run(self) -> Result<(), Error> {
        let work = |workers: &Workers| self.work(workers);
        Workers::run(self.threads, work, &work, &|| self.output.abandon());
        self.output.into_failure().map_or(Ok(()), Err)
    }

    fn work(&self, workers: &Workers) {
        let mut worker = (self.new_worker)(self.job);
        let (mut chunk, mut piece) = (Chunk::default(), Piece::default());
        let mut size = 1;
        while let Some((number, has_more)) = self.take(&mut chunk, &mut piece, size, worker.min_chunk()) {
            if has_more {
                workers.recruit();
            }
            let started = Instant::now();
            if piece.halt.is_none() {
                let outcome = worker.solve(&chunk, &mut Outlet::new(&self.output, number, &mut piece));
                piece.halt = outcome.err();
                piece.summary.bytes += chunk.bytes.len() as u64;
            }
            size = match started.elapsed() {
                time if time < TARGET_CHUNK_TIME => {
                    (size.max(chunk.bytes.len()).max(worker.min_chunk()) * 4).min(BUFFER)
                }
                time if time > TARGET_CHUNK_TIME * 10 => (size / 4).max(1),
                _ => size,
            };
            let is_last = piece.halt.is_some();
            self.output.finish(number, &mut piece);
            if is_last {
                return;
            }
        }
    }

    /// Takes the next chunk, of about `size` bytes. Returns its number, and whether to start one more
    /// thread: they start only as work turns up, so a single puzzle starts none.
    fn take(
        &self,
        chunk: &mut Chunk,
        piece: &mut Piece,
        size: usize,
        min_chunk: usize,
    ) -> Option<(u64, bool)> {
        let mut input = self.input.lock().unwrap_or_else(PoisonError::into_inner);
        let keep_waiting = || !self.output.is_halted() && !self.job.task.is_cancelled();
        if input.is_over || !keep_waiting() {
            return None;
        }
        if let Some(first) = input.first.take() {
            *chunk = first;
        } else {
            let records = &mut input.records;
            let found = records.has_more(&keep_waiting).and_then(|more| {
                // Near the end, leave the other threads their share.
                let share = if records.may_be_ending() { records.buffered() / self.threads } else { size };
                Ok(more == Some(true)
                    && records.next(chunk, size.min(share).max(min_chunk), &keep_waiting)?)
            });
            input.is_over = !matches!(found, Ok(true));
            match found {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => piece.halt = Some(Halt::Failed(error)),
            }
        }
        let has_more = input.taken > 0 || input.records.buffered() > 0;
        input.taken += 1;
        Some((input.taken - 1, has_more))
    }
}
