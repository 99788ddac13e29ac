//! Limits hold while a model is built, and what was found before one is reached is not lost or kept waiting.

use std::io;
use std::time::Duration;

use quandary::puzzle::{
    Board, Format, Input, InputError, Kinds, Options, Puzzle, Record, Run, Sink, Status, Task, Violation,
};
use quandary::{Cancel, Limits, Model, Var};

use crate::latin::Latin;

/// Something happens while its model is built. That model has a mistake, which compiling would come to last.
struct Slow(Box<dyn Fn() + Sync>);

impl Puzzle for Slow {
    const KIND: &'static str = "slow";

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        Err(record.error("", "it has no text"))
    }

    fn board(&self) -> Board {
        Board::new(1, 1)
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        self.0();
        let cells = model.vars(1, 1..=2);
        model.var(0..0);
        cells
    }

    fn verify(&self, _: &[i64]) -> Result<(), Violation> {
        Ok(())
    }
}

#[test]
fn a_limit_that_is_reached_while_the_model_is_built_stops_it_being_compiled() {
    let (cancel, timeout) = (Cancel::new(), Duration::from_millis(5));
    let [mut cancelled, mut timed] = [Limits::default(), Limits::default()];
    (cancelled.cancel, timed.timeout) = (Some(cancel.clone()), Some(timeout));
    for (puzzle, limits) in [
        (Slow(Box::new(move || cancel.cancel())), cancelled),
        (Slow(Box::new(move || std::thread::sleep(2 * timeout))), timed),
    ] {
        for task in [Task::solve(), Task::count(), Task::check().explained(), Task::check_answer([None])] {
            assert_eq!(
                puzzle.run(&task.clone().with_limits(limits.clone())).unwrap().status(),
                Status::Unknown
            );
            assert!(puzzle.run(&task).is_err());
        }
    }
}

/// Cancels the run at its first results, as a person might who has seen the verdict.
struct Impatient(Cancel, String);

impl Sink for Impatient {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.1 += str::from_utf8(bytes).unwrap();
        if self.1.contains("none") {
            self.0.cancel();
        }
        Ok(())
    }

    fn error(&mut self, error: &InputError) {
        panic!("{error}");
    }

    fn note(&mut self, note: &str) {
        self.1 += note;
    }
}

#[test]
fn the_verdict_is_delivered_before_the_diagnosis_starts_and_outlasts_a_cancellation() {
    for (format, sign) in [
        (Format::Line, "cut the diagnosis short"),
        (Format::Pretty, "cut the diagnosis short"),
        (Format::Json, r#""minimal":false"#),
    ] {
        let (mut sink, mut limits) = (Impatient(Cancel::new(), String::new()), Limits::default());
        limits.cancel = Some(sink.0.clone());
        let task = Task::check().explained().with_limits(limits);
        let mut run =
            Run::new(Kinds::new().with::<Latin>(), Options::new(), task).unwrap().with_format(format);
        run.solve(Input::new("test", &b"11.......2......\n11..............\n"[..]), &mut sink).unwrap();
        assert!(sink.1.contains(sign), "{}", sink.1);
        assert_eq!((run.summary().puzzles(), run.summary().count(Status::None)), (1, 1));
    }
}
