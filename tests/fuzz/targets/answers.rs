//! Whole runs as the command makes them: encodings, detection of the kind, batches and answer sheets.

#![no_main]

use std::io::{self, Read};

use quandary::crossword::Crossword;
use quandary::puzzle::{Format, Input, InputError, Kinds, Puzzle, Run, Sink, Task};
use quandary::sudoku::Sudoku;
use quandary_fuzz::{Case, limits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::of(bytes);
    let task = if case.side.is_empty() { Task::solve() } else { Task::check_answer_file(case.source()) };
    let results = |reader: &mut (dyn Read + Send)| {
        let kinds = Kinds::new().with::<Sudoku>().with::<Crossword>();
        let run = Run::new(
            kinds,
            case.options(&[Sudoku::FLAGS, Crossword::FLAGS].concat()),
            task.clone().with_limits(limits()),
        )
        .ok()?;
        let mut results = Results::default();
        run.with_format(Format::Line).solve(Input::new("file", reader), &mut results).ok()?;
        Some(results)
    };
    let at_once = results(&mut { case.file });
    if case.side.is_empty() {
        // A pipe may deliver a file in any pieces.
        let (head, tail) = case.file.split_at(usize::from(*bytes.last().unwrap_or(&0)).min(case.file.len()));
        let in_pieces = results(&mut head.chain(tail));
        // A grid is answered as soon as it arrives. If the rest then changes its meaning, an error must say so.
        let is_answered_early = results(&mut { head }).is_some_and(|early| !early.text.is_empty());
        if !(is_answered_early && in_pieces.as_ref().is_some_and(|results| results.has_error)) {
            assert_eq!(in_pieces, at_once);
        }
    }
});

#[derive(Debug, Default, PartialEq)]
struct Results {
    text: String,
    has_error: bool,
}

impl Sink for Results {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text += str::from_utf8(bytes).unwrap();
        Ok(())
    }

    fn error(&mut self, error: &InputError) {
        assert!(error.line() > 0 && !error.to_string().contains(char::is_control));
        self.has_error = true;
    }
}
