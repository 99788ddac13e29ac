//! The fast path for plain records of one shape: bytes to rows, rows through the engine's batch, rows to bytes,
//! all in buffers that are reused.

use quandary_engine::{Batch, StopCause, Strategy};

use super::reorder::{Halt, Message};
use super::template::{LineTemplate, Stencil};
use super::worker::{Job, Outlet};
use crate::input::Chunk;
use crate::output::{Subject, write_word};
use crate::task::compile::{compile_within, model_of};
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::{Budget, Format, LineCodec, Puzzle, Status};
use web_time::Instant;

/// Puzzles of up to this many cells are nearly all quick, so that chunks should keep the lanes full.
const QUICK_CELLS: usize = 100;
/// About a hundred such puzzles.
const QUICK_MIN_CHUNK: usize = 8 << 10;

/// With more cells than this, compiling may take a good part of a puzzle's time.
const UNTIMED_CELLS: usize = 256;

/// Solves the record at this position of the chunk, in the ordinary way.
type Fallback<'a> = &'a mut dyn FnMut(usize, &mut Outlet<'_, '_>) -> Result<(), Halt>;

pub(super) struct Bulk {
    shape: String,
    codec: Box<dyn LineCodec>,
    /// Present if the results name their puzzles.
    template: Option<LineTemplate>,
    /// Present if they show grids, and not as lines.
    stencil: Option<Stencil>,
    batch: Batch,
    cells: usize,
    is_quick: bool,
    rows: Vec<u8>,
    /// The positions in the chunk of the lines that the codec left alone.
    declined: Vec<usize>,
}

impl Bulk {
    /// Whether the job's results are ones that this path can print.
    pub(super) fn serves(job: &Job<'_>) -> bool {
        job.task.custom.is_none()
            && job.task.shard.is_none()
            && job.task.spectator.is_none()
            && job.task.local.is_none()
            && job.task.threads == 1
            && match (job.task.verb, job.printer.format) {
                (Verb::List(_) | Verb::Answer | Verb::Convert | Verb::Generate(_), _) => false,
                (Verb::Count(_), Format::Csv) => false,
                (_, format) => matches!(
                    format,
                    Format::Line | Format::Json | Format::Table | Format::Plain | Format::Csv
                ),
            }
    }

    /// Makes `bulk` serve puzzles like this one, if it can. What fails here fails again on the ordinary
    /// path, which reports it.
    pub(super) fn fit(bulk: &mut Option<Self>, puzzle: &impl Puzzle, record: &[u8], job: &Job<'_>) {
        let (Some(shape), Some(codec)) = (puzzle.shape(), puzzle.line_codec()) else { return };
        let (task, mut row) = (job.task, vec![0; puzzle.board().open_cells().count()]);
        let printer = job.printer;
        let has_grids =
            matches!(printer.format, Format::Plain | Format::Csv) && !matches!(task.verb, Verb::Count(_));
        if !codec.decode(record, &mut row) {
            return;
        }
        let template = printer.names_puzzles().then(|| LineTemplate::new(puzzle, &row, &*codec));
        let stencil = has_grids.then(|| Stencil::new(puzzle, &row, &*codec, printer));
        if matches!(template, Some(None)) || matches!(stencil, Some(None)) {
            return;
        }
        let (template, stencil) = (template.flatten(), stencil.flatten());
        if let Some(bulk) = bulk.as_mut().filter(|bulk| bulk.shape == shape) {
            (bulk.codec, bulk.template, bulk.stencil) = (codec, template, stencil);
        } else if (task.limits.timeout.is_none() || row.len() <= UNTIMED_CELLS)
            && let Ok((model, cells)) = model_of(puzzle)
            && let Ok(program) = compile_within(&model, &Budget::start(&task.limits))
            && !cells.is_empty()
            && !program.has_objective()
            && let Ok(batch) = Batch::new(&program, &task.settings, &cells)
        {
            let cells = cells.len();
            let is_quick =
                cells <= QUICK_CELLS && matches!(task.settings.strategy, Strategy::Auto | Strategy::Lanes);
            *bulk = Some(Self {
                shape,
                codec,
                template,
                stencil,
                batch,
                cells,
                is_quick,
                rows: row,
                declined: Vec::new(),
            });
        }
    }

    pub(super) fn min_chunk(&self) -> usize {
        if self.is_quick { QUICK_MIN_CHUNK } else { 1 }
    }

    pub(super) fn accepts(&mut self, line: &[u8]) -> bool {
        self.codec.decode(line, &mut self.rows[..self.cells])
    }

    /// Fills `rows` from the lines that the codec accepts, and returns their length.
    fn decode(&mut self, chunk: &Chunk) -> usize {
        self.declined.clear();
        let mut filled = 0;
        for (position, span) in chunk.spans.iter().enumerate() {
            if self.rows.len() < filled + self.cells {
                self.rows.resize(filled * 2, 0);
            }
            if chunk.stands_alone(position)
                && self.codec.decode(&chunk.bytes[span.bytes.clone()], &mut self.rows[filled..][..self.cells])
            {
                filled += self.cells;
            } else {
                self.declined.push(position);
            }
        }
        filled
    }

    pub(super) fn solve(
        &mut self,
        job: &Job<'_>,
        chunk: &Chunk,
        outlet: &mut Outlet<'_, '_>,
        fallback: Fallback<'_>,
    ) -> Result<(), Halt> {
        let (verb, printer) = (job.task.verb, job.printer);
        let filled = self.decode(chunk);
        let is_json = printer.format == Format::Json;
        let kept = match verb {
            Verb::Count(_) => 0,
            Verb::Check if is_json => 2,
            _ => 1,
        };
        let started = Instant::now();
        self.batch.solve(&self.rows[..filled], verb.wanted(), kept, &job.task.limits);
        // Puzzles share the processor lane by lane, so each is charged an equal part.
        let time = started.elapsed().div_f64((filled / self.cells).max(1) as f64);

        let (mut outcomes, mut grids) = (self.batch.outcomes(), [Vec::new(), Vec::new()]);
        let is_framed = self.template.is_some() || self.stencil.is_some();
        let mut declined = self.declined.as_slice();
        for position in 0..chunk.spans.len() {
            if declined.first() == Some(&position) {
                declined = &declined[1..];
                fallback(position, outlet)?;
                continue;
            }
            let outcome = outcomes.next().expect("a batch has an outcome for each row");
            let (count, stopped) = (outcome.count(), outcome.stopped());
            if let Some(bound) = stopped.and_then(|cause| printer.lower_bound(count, cause)) {
                outlet.say(Message::Note(job.placed(&chunk.spans[position], &bound)));
            }
            if matches!(stopped, Some(StopCause::Cancelled)) {
                return Err(Halt::Cancelled);
            }
            let status = verb.status(count, stopped.is_some());
            if job.task.explains(status) {
                fallback(position, outlet)?;
                continue;
            }
            let index = chunk.before + position as u64 + 1;
            let out = &mut outlet.piece.bytes;
            // A file's first outcome may have to be parted from the file before.
            if is_framed || index == 1 {
                let numbered = Subject::numbered(index);
                let subject = match &mut self.template {
                    Some(template) => {
                        let row = position - (self.declined.len() - declined.len());
                        template.subject(index, &self.rows[row * self.cells..][..self.cells], &*self.codec)
                    }
                    None => Some(&numbered),
                };
                let Some(subject) = subject else {
                    fallback(position, outlet)?;
                    continue;
                };
                let shown =
                    if is_json || matches!(status, Status::Solved | Status::Unique) { kept } else { 0 };
                let shown = shown.min(count as usize);
                for (grid, row) in grids.iter_mut().zip((0..shown).filter_map(|k| outcome.solution(k))) {
                    grid.clear();
                    self.codec.encode(row, grid);
                    self.stencil.iter_mut().for_each(|stencil| stencil.spread(grid));
                }
                printer.outcome(
                    out,
                    subject,
                    &Verdict::new(verb, count, stopped, outcome.stats(), time),
                    &grids[..shown],
                );
            } else if let (Status::Solved | Status::Unique, Some(row)) = (status, outcome.solution(0)) {
                self.codec.encode(row, out);
                out.push(b'\n');
            } else {
                write_word(out, status, count, count < verb.wanted());
            }
            outlet.piece.summary.record(status, outcome.stats());
        }
        Ok(())
    }
}
