//! Hands a model's variables and constraints to the compiler.

use std::sync::Arc;

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::roles::CostSum;
use super::{Model, Posted};
use crate::compile::{Compiled, Compiler, Costs, Layout, Use};
use crate::constraints::{Constraint, Kind};
use crate::limits::{Deadline, Limits, StopCause};
use crate::store::{Handle, Lit};
use crate::variable::{ModelError, Substitution, Var};

/// A sum to be minimised has this many spare Booleans for each term, up to a limit.
const SPARE_PER_TERM: usize = 64;
const MOST_SPARE: usize = 1 << 15;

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
        let (roles, cost_sum) = (self.roles(), self.cost_sum());
        let spare = (SPARE_PER_TERM * cost_sum.1.len().saturating_sub(1)).min(MOST_SPARE);
        let uses = roles.is_index.iter().zip(&roles.is_numeric).map(|flags| match flags {
            (true, _) => Use::Index,
            (_, true) => Use::Number,
            _ => Use::Any,
        });
        let (mut uses, mut hidden) = (Vec::from_iter(uses), variant.selectors + spare);
        for Constraint { kind, vars } in self.constraints.iter().map(Posted::constraint) {
            hidden += kind.hidden(vars);
            if let Some((row, count)) = row_of(kind, vars).filter(|&(row, _)| self.owns(row)) {
                uses[row.index as usize] = Use::Rows(count);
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
                .place(*maker, domain, uses[index])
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
        let first_spare = compiler.layout().len();
        (0..spare).try_for_each(|_| compiler.hidden(0..=1).map(drop))?;
        let compiled = compiler.finish(self.variables.len(), &self.goal)?;
        let (costs, spare) = (costs(&compiled, cost_sum), first_spare..first_spare + spare as u32);
        Ok(Ok(Arc::new(Compiled {
            costs,
            spare,
            is_defined: roles.is_defined,
            is_numeric: roles.is_numeric,
            ..compiled
        })))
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

/// The same sum in internal values.
fn costs(compiled: &Compiled, (mut constant, weights): CostSum) -> Costs {
    let terms = weights.into_iter().map(|(var, weight)| {
        constant += weight * i128::from(compiled.variables.origin(var.index));
        (Handle { scale: weight.signum() as i64, ..compiled.declared.plain(var.index) }, weight.abs())
    });
    Costs { terms: terms.collect(), constant }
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
