//! From each kind of constraint to the code that compiles it.

use super::constraint::Kind;
use super::{
    arithmetic, bin_packing, cage, cardinality, circuit, count, distinct, element, extremum, graph, inverse,
    lex, linear, member, negated, nvalue, parity, predicate, regular, scheduling, table, unlike,
    value_precedence,
};
use crate::compile::Compiler;
use crate::store::{Handle, Lit};
use crate::variable::{ModelError, Relation, Var};

type Posting = Result<(), ModelError>;

/// The last view, which is a result or a condition, and those before it.
fn split_last(views: &[Handle]) -> (Handle, &[Handle]) {
    (views[views.len() - 1], &views[..views.len() - 1])
}

pub(super) fn lits<'a>(
    views: &'a [Handle],
    comparisons: &'a [(Relation, i64)],
) -> impl Iterator<Item = Lit> + 'a {
    views.iter().zip(comparisons).map(|(view, &(relation, value))| view.compare(relation, value))
}

impl Kind {
    /// Adds the propagators, clauses and hidden variables that enforce this kind on some views.
    pub(crate) fn post(&self, compiler: &mut Compiler, views: &[Handle]) -> Posting {
        match *self {
            Kind::Disjunctive(_)
            | Kind::Cumulative(_)
            | Kind::Diffn(_)
            | Kind::BinPacking(_)
            | Kind::NValue
            | Kind::Element
            | Kind::Inverse { .. }
            | Kind::Minimum
            | Kind::Maximum
            | Kind::Absolute
            | Kind::Product
            | Kind::Quotient
            | Kind::Remainder
            | Kind::Circuit
            | Kind::Subcircuit
            | Kind::Connected(_)
            | Kind::Tree(_)
            | Kind::Path(_)
                if !cfg!(feature = "all-constraints") =>
            {
                return Err(ModelError::bad_argument(
                    "it needs the engine's `all-constraints` feature; turn that on",
                ));
            }
            Kind::AllDifferent(consistency) => distinct::post_group(compiler, views, consistency),
            Kind::DistinctSum => cage::post(compiler, split_last(views))?,
            Kind::Linear { added, relation, constant } => {
                linear::post(compiler, &views[..added], &views[added..], relation, constant)?;
            }
            Kind::AnyOf(ref comparisons) => compiler.clause(lits(views, comparisons)),
            Kind::Odd(ref comparisons) => parity::post(compiler, lits(views, comparisons), true)?,
            Kind::Member(ref values) => member::post_outside(compiler, views[0], &values.complement()),
            Kind::Not(ref kind) => kind.post_opposite(compiler, views)?,
            Kind::OnlyIf(ref kind, relation, value) => {
                let (condition, views) = split_last(views);
                compiler.when(condition.compare(relation, value), |compiler| kind.post(compiler, views))?;
            }
            Kind::Iff(ref kind, relation, value) => {
                let (condition, views) = split_last(views);
                kind.post_reified(compiler, views, condition.compare(relation, value))?;
            }
            Kind::Element => element::post(compiler, split_last(views)),
            Kind::Table(ref rows) => table::post(compiler, views, rows, None)?,
            Kind::TableRow(ref rows) => {
                let (row, views) = split_last(views);
                table::post(compiler, views, rows, Some(row))?;
            }
            Kind::Regular(ref automaton) => regular::post(compiler, views, automaton)?,
            Kind::Count => count::post(compiler, split_last(views))?,
            Kind::Cardinality(ref limits) => cardinality::post(compiler, views, limits)?,
            Kind::Minimum => extremum::post::<false>(compiler, split_last(views)),
            Kind::Maximum => extremum::post::<true>(compiler, split_last(views)),
            Kind::Absolute => arithmetic::post_absolute(compiler, views)?,
            Kind::Product => arithmetic::post_product(compiler, views)?,
            Kind::Quotient => arithmetic::post_quotient(compiler, views)?,
            Kind::Remainder => arithmetic::post_remainder(compiler, views)?,
            Kind::Inverse { split } => inverse::post(compiler, views.split_at(split))?,
            Kind::Lex { split, is_strict } => {
                lex::post(compiler, &views[..split], &views[split..], is_strict)
            }
            Kind::Circuit => circuit::post(compiler, views, true),
            Kind::Subcircuit => circuit::post(compiler, views, false),
            Kind::AllDifferentExcept(ref exempt) => distinct::post_except(compiler, views, exempt),
            Kind::AllUnlike(ref families) => unlike::post(compiler, views, families),
            Kind::NValue => nvalue::post(compiler, split_last(views))?,
            Kind::ValuePrecedence(ref values) => value_precedence::post(compiler, views, values)?,
            Kind::BinPacking(ref sizes) => bin_packing::post(compiler, views, sizes)?,
            Kind::Disjunctive(ref presences) => scheduling::post_disjunctive(compiler, views, presences)?,
            Kind::Cumulative(ref presences) => {
                scheduling::post_cumulative(compiler, split_last(views), presences)?
            }
            Kind::Diffn(ref presences) => scheduling::post_diffn(compiler, views, presences)?,
            Kind::Connected(ref topology) => graph::post_connected(compiler, views, topology)?,
            Kind::Tree(ref topology) | Kind::Path(ref topology) => {
                graph::post_tree(compiler, views, topology)?
            }
            Kind::Predicate(ref test) => predicate::post(compiler, views, test, true)?,
            Kind::Custom(ref custom) => custom.post(compiler, views)?,
        }
        Ok(())
    }

    /// Requires that this kind is broken.
    fn post_opposite(&self, compiler: &mut Compiler, views: &[Handle]) -> Posting {
        match *self {
            Kind::Linear { added, relation, constant } => {
                let (relation, step) = relation.opposite();
                let constant = constant.checked_add(step).ok_or_else(ModelError::overflow)?;
                linear::post(compiler, &views[..added], &views[added..], relation, constant)?;
            }
            Kind::AnyOf(ref comparisons) => lits(views, comparisons).for_each(|lit| compiler.clause([!lit])),
            Kind::Odd(ref comparisons) => parity::post(compiler, lits(views, comparisons), false)?,
            Kind::Member(ref values) => member::post_outside(compiler, views[0], values),
            Kind::Not(ref kind) => kind.post(compiler, views)?,
            Kind::OnlyIf(ref kind, relation, value) => {
                let (condition, views) = split_last(views);
                compiler.clause([condition.compare(relation, value)]);
                kind.post_opposite(compiler, views)?;
            }
            Kind::Iff(ref kind, relation, value) => {
                let (condition, views) = split_last(views);
                kind.post_reified(compiler, views, !condition.compare(relation, value))?;
            }
            Kind::Table(ref rows) => table::post_forbidden(compiler, views, rows)?,
            Kind::Lex { split, is_strict } => {
                lex::post(compiler, &views[split..], &views[..split], !is_strict)
            }
            Kind::Predicate(ref test) => predicate::post(compiler, views, test, false)?,
            _ => {
                let (mut alone, copies) = compiler.for_copies(views, self.most_hidden(views.len(), false))?;
                alone.constraint(&copies, |alone| self.post(alone, &copies))?;
                negated::post(compiler, views, (alone.finish(0, &Default::default())?, copies));
            }
        }
        Ok(())
    }

    fn post_reified(&self, compiler: &mut Compiler, views: &[Handle], truth: Lit) -> Posting {
        if let Kind::Linear { added, relation: relation @ (Relation::AtMost | Relation::AtLeast), constant } =
            *self
        {
            let (added, taken) = views.split_at(added);
            let own = linear::Inequality::new(added, taken, relation, constant);
            return linear::post_either(compiler, truth, [own, own.opposite()]);
        }
        compiler.when(truth, |compiler| self.post(compiler, views))?;
        compiler.when(!truth, |compiler| self.post_opposite(compiler, views))
    }

    /// The most hidden variables that posting this kind on some variables, or its opposite, makes.
    pub(crate) fn hidden(&self, vars: &[Var]) -> usize {
        self.most_hidden(vars.len(), vars.first().is_some_and(|first| first.index == 0))
    }

    fn most_hidden(&self, arity: usize, starts_with_constant: bool) -> usize {
        match self {
            Kind::Not(kind) | Kind::OnlyIf(kind, ..) => kind.most_hidden(arity, starts_with_constant),
            Kind::Iff(kind, ..) => 2 * kind.most_hidden(arity, starts_with_constant),
            Kind::DistinctSum | Kind::Table(_) | Kind::TableRow(_) | Kind::Predicate(_) => 1,
            Kind::Absolute | Kind::Product | Kind::Quotient | Kind::Remainder => 2,
            Kind::Odd(_) => arity.saturating_sub(3) / 2,
            Kind::Regular(_) => 2 * arity,
            Kind::NValue => nvalue::most_hidden(arity),
            Kind::ValuePrecedence(_) => arity,
            Kind::Disjunctive(presences) => scheduling::most_hidden(presences.len(), 1),
            Kind::Diffn(presences) => scheduling::most_hidden(presences.len() / 2, 2),
            Kind::Tree(topology) | Kind::Path(topology) => topology.edges().len(),
            Kind::Count if !starts_with_constant => arity,
            _ => 0,
        }
    }
}
