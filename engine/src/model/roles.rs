//! What a model's structure says of its variables: which are defined by others, which are only compared and added,
//! and which make up the objective.

use indexmap::IndexMap;

use super::{Model, Posted};
use crate::constraints::{Constraint, Kind};
use crate::variable::{Relation, Var};

/// How many layers of sums within sums are opened.
const DEEPEST: usize = 4;

/// One flag for each variable.
pub(super) struct Roles {
    /// A constraint gives its value, as a function of others.
    pub is_defined: Vec<bool>,
    /// It is a quantity such as a time or a cost: no constraint tells its values apart but by their order.
    pub is_numeric: Vec<bool>,
    /// It takes its values from a list of about as many places, so it will have many holes.
    pub is_index: Vec<bool>,
}

/// The objective, with its sign turned if it is maximised, as a constant and a coefficient for some variables.
pub(super) type CostSum = (i128, IndexMap<Var, i128>);

/// The variables whose single values matter to a constraint.
fn symbolic<'a>(kind: &Kind, vars: &'a [Var]) -> &'a [Var] {
    match kind {
        Kind::Not(kind) if matches!(**kind, Kind::Linear { relation: Relation::Is, .. }) => vars,
        Kind::Iff(kind, ..) if matches!(**kind, Kind::Linear { relation: Relation::Is, .. }) => vars,
        Kind::Not(kind) => symbolic(kind, vars),
        Kind::OnlyIf(kind, ..) | Kind::Iff(kind, ..) => symbolic(kind, &vars[..vars.len() - 1]),
        Kind::Linear { relation: Relation::IsNot, .. } => vars,
        Kind::Element => &vars[..1],
        Kind::BinPacking(sizes) => &vars[..sizes.len()],
        Kind::Linear { .. } | Kind::AnyOf(_) | Kind::Odd(_) | Kind::Member(_) | Kind::Lex { .. } => &[],
        Kind::Minimum | Kind::Maximum | Kind::Absolute | Kind::Product | Kind::Quotient => &[],
        Kind::Disjunctive(_) | Kind::Cumulative(_) | Kind::Diffn(_) => &[],
        _ => vars,
    }
}

/// The variables that a constraint defines. Of an equation, that is the last made.
fn results(Constraint { kind, vars }: &Constraint) -> &[Var] {
    let last = vars.len().saturating_sub(1);
    match kind {
        Kind::Linear { relation: Relation::Is, .. } => {
            let latest = vars.iter().max_by_key(|var| var.index).filter(|var| var.scale.unsigned_abs() == 1);
            latest.map_or(&[], std::slice::from_ref)
        }
        Kind::Iff(..) | Kind::Element | Kind::TableRow(_) | Kind::Count | Kind::NValue => &vars[last..],
        Kind::Minimum | Kind::Maximum | Kind::Absolute | Kind::Product | Kind::Quotient | Kind::Remainder => {
            &vars[last..]
        }
        Kind::BinPacking(sizes) => &vars[sizes.len()..],
        Kind::Inverse { split } => &vars[*split..],
        _ => &[],
    }
}

impl Model {
    pub(super) fn roles(&self) -> Roles {
        let flags = |value: bool| vec![value; self.variables.len()];
        let mut roles = Roles { is_defined: flags(false), is_numeric: flags(true), is_index: flags(false) };
        let set = |flags: &mut [bool], var: &Var, value| {
            flags.get_mut(var.index as usize).map(|flag| *flag = value)
        };
        for constraint @ Constraint { kind, vars } in self.constraints.iter().map(Posted::constraint) {
            results(constraint).iter().for_each(|var| _ = set(&mut roles.is_defined, var, true));
            symbolic(kind, vars).iter().for_each(|var| _ = set(&mut roles.is_numeric, var, false));
            let indices = match kind {
                Kind::AllDifferent(_) | Kind::Circuit | Kind::Subcircuit | Kind::Inverse { .. } => &vars[..],
                Kind::Element => &vars[..1],
                _ => &[],
            };
            let fits =
                |var: &&Var| self.bounds(**var).is_some_and(|(min, max)| max - min < 2 * vars.len() as i128);
            indices.iter().filter(fits).for_each(|var| _ = set(&mut roles.is_index, var, true));
        }
        roles
    }

    /// Each variable that one equation alone could define is replaced by its other terms, in a few rounds.
    pub(super) fn cost_sum(&self) -> CostSum {
        let Some(objective) = self.goal.objective.filter(|own| self.owns(own.var)) else {
            return CostSum::default();
        };
        let (sign, var) = (if objective.is_maximised { -1 } else { 1 }, objective.var);
        let mut sum =
            (sign * i128::from(var.offset), IndexMap::from([(var.base(), sign * i128::from(var.scale))]));
        let is_equation = |own: &&Constraint| matches!(own.kind, Kind::Linear { relation: Relation::Is, .. });
        let mut equations =
            Vec::from_iter(self.constraints.iter().map(Posted::constraint).filter(is_equation));
        for _ in 0..DEEPEST {
            equations.retain(|equation| self.substitute(equation, &mut sum).is_none());
        }
        sum.1.retain(|var, weight| var.index != 0 && *weight != 0);
        sum
    }

    /// Takes a variable out of the sum, if the equation gives it as a sum of narrower ones that are not in it yet.
    fn substitute(
        &self,
        Constraint { kind, vars }: &Constraint,
        (constant, weights): &mut CostSum,
    ) -> Option<()> {
        let &Kind::Linear { added, constant: total, .. } = kind else { return None };
        let signed =
            |at: usize, number: i64| if at < added { i128::from(number) } else { -i128::from(number) };
        let open = (0..vars.len()).filter(|&at| vars[at].index != 0);
        let mut known = open.clone().filter(|&at| weights.contains_key(&vars[at].base()));
        let (own, None) = (known.next()?, known.next()) else { return None };
        let (weight, scale) = (weights[&vars[own].base()], signed(own, vars[own].scale));
        let is_widest = |at: usize| {
            let width = |var: Var| self.bounds(var.base()).map_or(0, |(min, max)| max - min);
            weights.len() == 1 || width(vars[own]) >= width(vars[at]).max(2)
        };
        (weight != 0
            && weight.abs() < 1 << 24
            && vars.iter().all(|var| var.scale.unsigned_abs() < 1 << 24)
            && weight.checked_rem(scale)? == 0
            && open.clone().all(is_widest))
        .then_some(())?;
        let factor = weight / scale;
        weights[&vars[own].base()] = 0;
        *constant += factor
            * (i128::from(total) - (0..vars.len()).map(|at| signed(at, vars[at].offset)).sum::<i128>());
        for at in open.filter(|&at| at != own) {
            *weights.entry(vars[at].base()).or_default() -= factor * signed(at, vars[at].scale);
        }
        Some(())
    }
}
