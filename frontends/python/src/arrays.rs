//! Sudokus that are numbers already, put straight to the engine's batches.

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};
use std::thread;

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use quandary::puzzle::{LineCodec, Options, Puzzle};
use quandary::sudoku::Sudoku;
use quandary::{Batch, Limits, Model, Program, Settings, Var};

use crate::errors::{of_model, of_puzzle, usage};
use crate::puzzles::Reading;
use crate::settings::Search;
use crate::waiting::Alarm;

/// The positions in `quandary.batches.STATUSES`, after those of no, one and two solutions.
const UNKNOWN: u8 = 3;
const INVALID: u8 = 4;
/// A thread takes up to so many bytes of grids at a time: enough to keep the lanes full, and few enough for the cache.
const CHUNK: usize = 128 << 10;

/// The empty grid of this many cells, with its program and its cells.
fn empty(cells: usize, options: &Options) -> PyResult<(Sudoku, Program, Vec<Var>)> {
    let line = vec!["."; cells].join(if cells > 25 * 25 { "," } else { "" });
    let (sudoku, mut model) = (
        Sudoku::read_with(line.as_bytes(), &options.clone().with_form("line")).map_err(of_puzzle)?,
        Model::new(),
    );
    let vars = sudoku.model(&mut model);
    model.distinguish(&vars);
    Ok((sudoku, model.compile().map_err(of_model)?, vars))
}

#[derive(FromPyObject)]
pub(crate) enum Grids<'py> {
    Bytes(PyReadonlyArray2<'py, u8>),
    Wide(PyReadonlyArray2<'py, i64>),
}

/// A number in a grid.
trait Value: Copy + Sync + Into<i64> {
    /// The grids as they are, if they are bytes and none exceeds the side.
    fn ready(_grids: &[Self], _side: u8) -> Option<&[u8]> {
        None
    }
}

impl Value for i64 {}

impl Value for u8 {
    fn ready(grids: &[u8], side: u8) -> Option<&[u8]> {
        (greatest(grids) <= side).then_some(grids)
    }
}

fn greatest(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |most, &value| value.max(most))
}

/// Copies the grids as bytes. One with a number out of range is marked, and replaced by one that fails at once.
fn narrow<'a>(grids: &[impl Value], side: u8, statuses: &mut [u8], rows: &'a mut Vec<u8>) -> &'a [u8] {
    rows.clear();
    rows.extend(grids.iter().map(|&value| (value.into() as u64).min(u64::from(side) + 1) as u8));
    let grids = rows.chunks_mut(grids.len() / statuses.len()).zip(statuses);
    for (row, status) in grids.filter(|(row, _)| greatest(row) > side) {
        row.fill(1);
        *status = INVALID;
    }
    rows
}

struct Job<'a> {
    program: Program,
    cells: Vec<Var>,
    settings: Settings,
    wanted: u64,
    limits: &'a Limits,
}

impl Job<'_> {
    fn run<T: Value>(
        &self,
        grids: &[T],
        solutions: &mut [u8],
        statuses: &mut [u8],
        threads: usize,
    ) -> PyResult<()> {
        let (length, side) = (self.cells.len(), self.cells.len().isqrt() as u8);
        let count =
            (if length <= 81 { CHUNK / length } else { 8 }).min(statuses.len().div_ceil(4 * threads)).max(1);
        let (threads, chunks) = (
            threads.min(statuses.len()),
            grids.chunks(count * length).zip(solutions.chunks_mut(count * length)),
        );
        let chunks = Mutex::new(chunks.zip(statuses.chunks_mut(count)));
        let next = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            let (mut batch, mut rows) =
                (Batch::new(&self.program, &self.settings, &self.cells).map_err(usage)?, Vec::new());
            while let Some(((grids, solutions), statuses)) =
                next().filter(|_| self.limits.cancel.as_ref().is_none_or(|own| !own.is_cancelled()))
            {
                let grids = T::ready(grids, side).unwrap_or_else(|| narrow(grids, side, statuses, &mut rows));
                batch.solve(grids, self.wanted, 1, self.limits);
                let results = batch.outcomes().zip(solutions.chunks_mut(length)).zip(statuses);
                for ((outcome, solution), status) in results.filter(|result| *result.1 != INVALID) {
                    *status = if outcome.stopped().is_some() {
                        UNKNOWN
                    } else {
                        outcome.count().min(self.wanted) as u8
                    };
                    outcome
                        .solution(0)
                        .filter(|_| *status == 1)
                        .into_iter()
                        .for_each(|own| solution.copy_from_slice(own));
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work()
        })
    }
}

/// Looks for `wanted` solutions to each row of `grids`. The two arrays for the results start as zeros.
#[pyfunction]
pub(crate) fn solve_array(
    py: Python<'_>,
    grids: Grids<'_>,
    results: (PyReadwriteArray2<'_, u8>, PyReadwriteArray1<'_, u8>),
    wanted: u64,
    reading: Reading,
    search: Search,
) -> PyResult<()> {
    let (mut solutions, mut statuses) = results;
    let (_, program, cells) = empty(solutions.shape()[1], &reading.options()?)?;
    if cells.len() != solutions.shape()[1] {
        return Err(usage("these rules have cells beside the grid's, so give the puzzles as text"));
    }
    let (solutions, statuses, settings) =
        (solutions.as_slice_mut()?, statuses.as_slice_mut()?, search.settings()?);
    let (bytes, wide) = match &grids {
        Grids::Bytes(grids) => (grids.as_slice()?, &[][..]),
        Grids::Wide(grids) => (&[][..], grids.as_slice()?),
    };
    Alarm::default().guard(py, search.limits(), |limits| {
        let job = Job { program, cells, settings, wanted, limits: &limits };
        match wide.is_empty() {
            true => job.run(bytes, solutions, statuses, search.threads()),
            false => job.run(wide, solutions, statuses, search.threads()),
        }
    })
}

thread_local! {
    static CLASSIC: RefCell<Option<(Batch, Box<dyn LineCodec>)>> = const { RefCell::new(None) };
}

/// The solution of a classic Sudoku of 81 characters, or no text if it has none. Any other line gives `None`.
#[pyfunction]
pub(crate) fn solve_line(line: &str) -> PyResult<Option<String>> {
    CLASSIC.with_borrow_mut(|classic| {
        if classic.is_none() {
            let (sudoku, program, cells) = empty(81, &Options::new())?;
            *classic = Some(Batch::new(&program, &Settings::default(), cells).map_err(usage)?)
                .zip(sudoku.line_codec());
        }
        let (mut row, mut text) = ([0; 81], Vec::new());
        let Some((batch, codec)) =
            classic.as_mut().filter(|own| line.len() == 81 && own.1.decode(line.as_bytes(), &mut row))
        else {
            return Ok(None);
        };
        batch.solve(&row, 1, 1, &Limits::default());
        batch
            .outcomes()
            .filter_map(|outcome| outcome.solution(0))
            .for_each(|solution| codec.encode(solution, &mut text));
        Ok(String::from_utf8(text).ok())
    })
}
