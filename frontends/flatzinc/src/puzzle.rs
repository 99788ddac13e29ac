//! A FlatZinc file as a puzzle, whose cells are the variables that it shows.

use quandary_engine::{Model, Program, Var};
use quandary_puzzle::{Board, Drawing, Fit, Form, InputError, Notes, Parts, Puzzle, Record, Violation};
use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::output::Output;
use crate::read::read;
use crate::run::prepare;
use crate::search::Plan;

/// A few bytes can use a long array again, so the size of the text is no bound on the model's.
const MOST_ITEMS: usize = 5_000_000;

/// A FlatZinc model, for `solve`, `count`, `compare` and `watch`.
///
/// If it shows all its variables, it is searched as it is written, so that its counters are those of that very model.
/// Otherwise it is presolved, which takes most of the others away.
pub struct FlatZinc {
    program: Program,
    outputs: Vec<Output>,
    warnings: Vec<String>,
}

fn fit(head: &str) -> Fit {
    let mut lines = head.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('%'));
    let first = lines.next().unwrap_or_default();
    let starts =
        ["predicate ", "var ", "array ", "array[", "int:", "bool:", "set of ", "constraint ", "solve "];
    let is_an_item = starts.iter().any(|start| first.starts_with(start)) && first.contains([':', ';', '(']);
    if is_an_item && (head.contains(';') || first.len() > 1000) { Fit::Certain } else { Fit::No }
}

impl FlatZinc {
    fn new(text: &str) -> Result<Self, Error> {
        let (mut problem, mut plan) = (read(text, MOST_ITEMS)?, Plan::default());
        plan.follow_goal(&problem.goal)?;
        let shown: FxHashSet<Var> = problem.outputs.iter().flat_map(|output| &output.vars).copied().collect();
        let has_others = problem.model.variables().any(|var| !shown.contains(&var));
        if let Some(doubt) =
            prepare(&mut problem, &plan, has_others).and_then(|assumed| assumed.doubt(&problem, None))
        {
            return Err(Error::Refused(format!(
                "`{}` is unbounded; give it bounds, or use fzn-quandary",
                doubt.0
            )));
        }
        let program = problem.model.compile().map_err(|error| problem.lines.place(&error))?;
        plan.warnings.extend(
            plan.restarts.map(|_| "the model's restarts are ignored; --restarts sets them".to_owned()),
        );
        Ok(Self { program, outputs: problem.outputs, warnings: plan.warnings.into_iter().collect() })
    }

    fn shown(&self) -> impl Iterator<Item = Var> {
        self.outputs.iter().flat_map(|output| &output.vars).copied()
    }

    fn assignments(&self, answer: &[i64]) -> String {
        let (mut values, mut text) = (answer.iter().copied(), String::new());
        self.outputs.iter().for_each(|output| output.print(&mut values, &mut text));
        text
    }
}

impl Puzzle for FlatZinc {
    const KIND: &'static str = "flatzinc";
    const FORMS: &'static [Form] = &[Form::whole("fzn").recognised_by(|head, _| fit(head))];
    const PARTS: Parts<Self> = Parts {
        notes: |model| {
            let mut notes = Notes::default();
            notes.warnings.clone_from(&model.warnings);
            notes
        },
        write_line: |model, answer, out| *out += model.assignments(answer).replace('\n', " ").trim_end(),
        write_plain: |model, answer, out| *out += &model.assignments(answer),
        drawing: |model, answer| {
            let names = || model.outputs.iter().flat_map(Output::names).collect();
            Some(Drawing::Lines(
                answer.map_or_else(names, |own| model.assignments(own).lines().map(str::to_owned).collect()),
            ))
        },
        ..Parts::DEFAULT
    };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        Self::new(record.text()).map_err(|error| match error {
            Error::Input { line, cause } => {
                record.error(record.text().lines().nth(line.saturating_sub(1)).unwrap_or_default(), cause)
            }
            error => record.error("", error.to_string()),
        })
    }

    fn board(&self) -> Board {
        Board::of_variables(self.outputs.iter().flat_map(Output::names))
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        model.clone_from(self.program.model());
        self.shown().collect()
    }

    /// Only the engine knows what the constraints mean, so this is a second opinion from its propagators alone.
    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let mut solver = self.program.solver();
        let deduced = solver.propagate(self.shown().zip(answer).map(|(var, &value)| var.is(value)));
        match deduced.is_ok_and(|deduced| deduced.conflict().is_some()) {
            true => Err(Violation::new("the model", "these values break a constraint")),
            false => Ok(()),
        }
    }
}
