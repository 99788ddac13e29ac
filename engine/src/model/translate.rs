//! Hands a model's variables and constraints to the compiler.

use std::sync::Arc;

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::{Model, Posted};
use crate::compile::{Compiled, Compiler, Layout};
use crate::constraints::{Constraint, Kind};
use crate::limits::{Deadline, Limits, StopCause};
use crate::store::Lit;
use crate::variable::{ModelError, Substitution, Var};

/// How a model is to be compiled.
#[derive(Default)]
pub(crate) struct Variant<'a> {
    /// Whether to use domain consistency wherever it is offered.
    pub is_strong: bool,
    /// How many hidden Booleans follow the model's own variables.
    pub selectors: usize,
    /// Where each scope's constraints start. They apply only if the selector at the same position is 1.
    pub scopes: &'a [usize],
}

/// The variable that numbers a table's rows, and how many there are. Its domain should be a bitset from 0.
fn row_of(kind: &Kind, vars: &[Var]) -> Option<(Var, usize)> {
    match (kind, vars.split_last()?) {
        (Kind::TableRow(rows), (&row, _)) => row.is_plain().then(|| (row, rows.len())),
        (Kind::OnlyIf(kind, ..), (_, vars)) => row_of(kind, vars),
        _ => None,
    }
}

impl Posted {
    /// Names this constraint, which has this number unless presolve has noted another, as the place of a mistake.
    fn blame(&self, error: ModelError, number: u32) -> ModelError {
        let label = self.get_label().map_or(String::new(), |label| format!(" {label:?}"));
        error.in_constraint(
            self.notes.number.unwrap_or(number),
            &format!("{}{label}", self.constraint.kind.name()),
        )
    }
}

impl Model {
    pub(crate) fn translate(&self, variant: &Variant) -> Result<Arc<Compiled>, ModelError> {
        Ok(self.translate_within(variant, &Deadline::start(&Limits::default()))?.expect("nothing stops it"))
    }

    /// Looks at the deadline before each variable and each constraint.
    pub(crate) fn translate_within(
        &self,
        variant: &Variant,
        deadline: &Deadline,
    ) -> Result<Result<Arc<Compiled>, StopCause>, ModelError> {
        let (mut rows, mut hidden) = (vec![None; self.variables.len()], variant.selectors);
        for Constraint { kind, vars } in self.constraints.iter().map(Posted::constraint) {
            hidden += kind.hidden(vars);
            if let Some((row, count)) = row_of(kind, vars).filter(|&(row, _)| self.owns(row)) {
                rows[row.index as usize] = Some(count);
            }
        }
        let mut layout = Layout::new(self.variables.len() + hidden);
        for (index, (maker, domain)) in self.variables.iter().enumerate() {
            if let Some(cause) = deadline.cause() {
                return Ok(Err(cause));
            }
            let source =
                || Substitution::source(self.substitution.as_deref(), Var::new(*maker, index as u32));
            layout
                .place(*maker, domain, rows[index])
                .map_err(|error| error.at(format!("variable {}", source().index)))?;
        }
        layout.variables.substitution = self.substitution.clone();
        let mut compiler = Compiler::new(layout, variant.is_strong, self.longest_reread);
        let selectors: Vec<_> =
            (0..variant.selectors).map(|_| compiler.hidden(0..=1)).collect::<Result<_, _>>()?;
        for (index, posted) in self.constraints.iter().enumerate() {
            if let Some(cause) = deadline.cause() {
                return Ok(Err(cause));
            }
            let scope = variant.scopes.partition_point(|&start| start <= index).checked_sub(1);
            let guard = scope.map_or(Lit::TRUE, |scope| selectors[scope].is(1));
            post(&mut compiler, &posted.constraint, guard)
                .map_err(|error| posted.blame(error, self.number_at(index)))?;
        }
        Ok(Ok(Arc::new(compiler.finish(self.variables.len(), &self.goal)?)))
    }

    /// Finds the mistakes that compiling would find in one more constraint, at a cost that depends on it alone.
    pub(crate) fn check(&self, constraint: &Constraint, is_strong: bool) -> Result<(), ModelError> {
        let (constraint, number) = (self.adopted(constraint.clone()), self.number_at(self.constraints.len()));
        let place = |error: ModelError| error.in_constraint(number, constraint.kind.name());
        if !constraint.vars.iter().all(|&var| self.owns(var)) {
            return Err(place(ModelError::foreign()));
        }
        let (mut alone, mut copies) = (Model::new(), IndexMap::new());
        let copy = constraint.map_vars(|var| {
            let Some(base) = var.parts().0 else { return var };
            let copy =
                *copies.entry(base).or_insert_with(|| alone.var(&self.variables[base.index as usize].1));
            Var { scale: var.scale, offset: var.offset, ..copy }
        });
        alone.post(copy);
        alone.translate(&Variant { is_strong, ..Variant::default() }).map(drop).map_err(place)
    }
}

fn post(
    compiler: &mut Compiler,
    Constraint { kind, vars }: &Constraint,
    guard: Lit,
) -> Result<(), ModelError> {
    let mut views = SmallVec::<[_; 8]>::with_capacity(vars.len());
    for &var in vars.iter() {
        views.push(compiler.layout().variables.view(var)?);
    }
    compiler.constraint(&views, |compiler| compiler.when(guard, |compiler| kind.post(compiler, &views)))
}
