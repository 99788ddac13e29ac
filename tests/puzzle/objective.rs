//! A puzzle with an objective never takes the batch path, which stops at the first solution.

use quandary::puzzle::{
    Board, Input, InputError, Kinds, LineCodec, Options, Puzzle, Record, Run, Task, Violation,
};
use quandary::{Model, Var};

use crate::latin::Transcript;

/// One blank cell, written `.`, that is best at 9.
struct Greatest;

impl Puzzle for Greatest {
    const KIND: &'static str = "greatest";

    fn parse(_: &Record<'_>) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn board(&self) -> Board {
        Board::new(1, 1)
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cell = model.var(1..=9);
        model.maximise(cell);
        model.branch_on([cell], quandary::VarOrder::Input, quandary::ValueOrder::Min);
        vec![cell]
    }

    fn verify(&self, _: &[i64]) -> Result<(), Violation> {
        Ok(())
    }

    fn shape(&self) -> Option<String> {
        Some(String::new())
    }

    fn line_codec(&self) -> Option<Box<dyn LineCodec>> {
        Some(Box::new(Self))
    }
}

impl LineCodec for Greatest {
    fn decode(&self, _: &[u8], row: &mut [u8]) -> bool {
        row.fill(0);
        true
    }

    fn encode(&self, row: &[u8], out: &mut Vec<u8>) {
        out.push(b'0' + row[0]);
    }
}

#[test]
fn a_file_of_lines_gets_the_best_solutions() {
    let mut transcript = Transcript::default();
    let mut run = Run::new(Kinds::new().with::<Greatest>(), Options::new(), Task::solve()).unwrap();
    run.solve(Input::new("in", ".\n.\n".as_bytes()), &mut transcript).unwrap();
    assert_eq!(transcript.0, b"9\n9\n");
}
