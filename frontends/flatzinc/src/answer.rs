//! The answer as it is printed: solutions, a verdict and statistics.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use quandary_engine::Solution;

use crate::output::Output;

/// Where [`solve_into`](crate::solve_into) prints. Another thread can end it at any moment, with the best solution
/// so far.
pub struct Answer<W>(Mutex<Sheet<W>>);

impl<W: Write> Answer<W> {
    /// An answer with nothing in it yet.
    pub fn new(out: W) -> Self {
        let (outputs, text) = Default::default();
        Self(Mutex::new(Sheet { out, outputs, text, count: 0, held: None, is_over: false }))
    }

    /// Ends the answer as a timeout does, unless it has ended. Nothing more is printed.
    ///
    /// # Errors
    /// If the writer fails.
    pub fn cut_short(&self) -> io::Result<()> {
        self.lock().end(false, &[])
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Sheet<W>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Sheet<W> {
    out: W,
    pub outputs: Vec<Output>,
    text: String,
    count: u64,
    /// The best solution, where only the last is printed.
    held: Option<Solution>,
    is_over: bool,
}

impl<W: Write> Sheet<W> {
    /// Prints a solution now, or else at the end if it is still the latest.
    pub fn take(&mut self, solution: Solution, is_printed: bool) -> io::Result<()> {
        self.count += 1;
        if is_printed && !self.is_over {
            return self.print(&solution);
        }
        self.held = Some(solution);
        Ok(())
    }

    pub fn end(&mut self, is_complete: bool, statistics: &[(&str, &dyn Display)]) -> io::Result<()> {
        if std::mem::replace(&mut self.is_over, true) {
            return Ok(());
        }
        self.held.take().iter().try_for_each(|best| self.print(best))?;
        self.out.write_all(match (self.count, is_complete) {
            (0, true) => b"=====UNSATISFIABLE=====\n",
            (0, false) => b"=====UNKNOWN=====\n",
            (_, true) => b"==========\n",
            (_, false) => b"",
        })?;
        for (name, value) in statistics {
            writeln!(self.out, "%%%mzn-stat: {name}={value}")?;
        }
        if !statistics.is_empty() {
            writeln!(self.out, "%%%mzn-stat-end")?;
        }
        self.out.flush()
    }

    fn print(&mut self, solution: &Solution) -> io::Result<()> {
        self.text.clear();
        self.outputs.iter().for_each(|output| {
            output.print(output.vars.iter().map(|&var| solution.value(var)), &mut self.text)
        });
        self.text.push_str("----------\n");
        self.out.write_all(self.text.as_bytes()).and_then(|()| self.out.flush())
    }
}
