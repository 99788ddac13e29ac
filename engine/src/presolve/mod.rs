//! Presolve: from a model to a smaller one with the same solutions, in nearly linear time.
//!
//! Each constraint becomes an [`Item`], and a few passes hand each to the rule for its kind. A rule may narrow or
//! replace [`Variables`], rewrite its item, or absorb it. The steps that read all items together follow: sharing,
//! probing, the removal of helpers, and cliques. Then `rebuild` makes a model of what is left.
//!
//! To add a rule, write a function from `(&mut Variables, &mut Item)` to [`Outcome`] in a file of its own, and name it
//! in [`apply_rule`]. A technique that looks at all items together is one more step in [`Model::presolved_for`].

mod bounds;
mod clauses;
mod cliques;
mod coefficients;
mod counts;
mod exclusions;
mod extrema;
mod functions;
mod guards;
mod half_reification;
mod inlining;
mod item;
mod linear;
mod literal_views;
mod logical_rows;
mod probing;
mod rebuild;
mod row;
mod sharing;
mod signature;
mod substitution;
mod tabulation;
mod unary;
mod unused;
mod uses;
mod variables;

use std::borrow::Borrow;

use item::Item;
use uses::Uses;
use variables::Variables;

use crate::constraints::Kind;
use crate::model::Model;
use crate::variable::Var;

/// What is left after this many passes is left to the search, so that the time stays linear.
const MOST_PASSES: usize = 6;
/// Likewise for the searches for shared subexpressions.
const MOST_ROUNDS: usize = 3;

/// What a rule has done to its item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// It is as simple as this rule can make it.
    Kept,
    /// It is now of a simpler kind, whose rule is next.
    Rewritten,
    /// The variables now say all that it did.
    Absorbed,
}

impl Model {
    /// A smaller model with the same solutions, in which all of this model's variables and literals still work.
    ///
    /// Fixed variables become constants, one that an equation ties to another becomes a view of it, and a constraint
    /// on one variable goes into its domain. Domains and coefficients are tightened, and what is entailed or said twice
    /// goes. Such constraints are gone, with their labels, so ask this model for a
    /// [`clash`](crate::Solver::clash), or [add switches](Self::add_switches) first.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(0..100), model.var(0..100));
    /// model.post(y.equals(2 * x + 1));
    /// model.post(y.at_most(9));
    /// let small = model.presolved();
    /// assert_eq!(small.to_string(), "x0 in 0..=4\n");
    /// assert_eq!(small.solver()?.assume([y.is(7)]).solve().unwrap().values([x, y]), [3, 7]);
    /// # Ok::<(), ModelError>(())
    /// ```
    #[must_use]
    pub fn presolved(&self) -> Model {
        self.clone().presolved_for(self.variables())
    }

    /// Like [`presolved`](Self::presolved), for a caller who will use only the `wanted` variables, and those given to
    /// [`distinguish`](Self::distinguish), [`branch_on`](Self::branch_on) or the objective. Any other may be dropped, and
    /// then counts as another model's. If the model tells solutions apart by some variables only, the others may also be
    /// held less tightly, so do not distinguish by them afterwards.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// let is_small = model.reify(x.at_most(3));
    /// model.post(any_of([is_small.into(), y.is(9)]));
    /// let small = model.presolved_for([x, y]);
    /// assert_eq!(small.to_string(), "x0 in 1..=9\nx1 in 1..=9\nx0 <= 3 or x1 = 9\n");
    /// ```
    #[must_use]
    pub fn presolved_for(mut self, wanted: impl IntoIterator<Item: Borrow<Var>>) -> Model {
        if self.variables.iter().any(|(_, domain)| domain.bounds().is_none()) {
            return self;
        }
        let wanted: Vec<Var> = wanted.into_iter().map(|var| self.resolve(*var.borrow())).collect();
        let next_number = self.number_at(self.constraints.len());
        let constraints = std::mem::take(&mut self.constraints).into_iter().enumerate();
        let mut items: Vec<Item> =
            constraints.map(|(at, posted)| Item::new(posted, self.number_at(at))).collect();
        let mut variables = Variables::new(std::mem::take(&mut self.variables));
        items.iter().for_each(|item| substitution::freeze(&mut variables, &item.kind, &item.vars));
        reduce(&mut variables, &mut items);
        if !variables.is_failed {
            let before = variables.clock;
            probing::probe(&mut variables, &items);
            if variables.is_failed || variables.clock != before {
                reduce(&mut variables, &mut items);
            }
        }
        let goal = self.goal.vars_mut().map(|var| *var);
        let read: Vec<Var> = goal.chain(self.switches.iter().chain(&wanted).copied()).collect();
        remove_helpers(&mut variables, &mut items, &read, self.goal.distinguishing.is_none());
        counts::add_totals(&variables, &mut items);
        exclusions::gather_disequalities(&variables, &mut items);
        tabulation::tabulate(&variables, &mut items);
        let views = literal_views::extract(&variables, &mut items);
        exclusions::gather_clauses(&variables, &views, &mut items);
        rebuild::rebuild(self, (variables, views), items, &wanted, next_number)
    }
}

/// Applies the rules, and shares subexpressions for as long as that pays.
fn reduce(variables: &mut Variables, items: &mut Vec<Item>) {
    simplify(variables, items);
    for _ in 0..MOST_ROUNDS {
        if variables.is_failed {
            return;
        }
        let shared = sharing::share(variables, items, is_absorbed);
        simplify(variables, items);
        if shared * 100 <= items.len() {
            return;
        }
    }
}

/// Applies the rules until no variable changes.
fn simplify(variables: &mut Variables, items: &mut Vec<Item>) {
    for _ in 0..MOST_PASSES {
        let before = variables.clock;
        items.retain_mut(|item| !(item.is_stale(variables) && is_absorbed(variables, item)));
        if variables.is_failed {
            variables.fix_all();
            items.retain_mut(|item| !item.resolve(variables) || item.may_be_malformed());
            return;
        } else if variables.clock == before {
            return;
        }
    }
    items.iter_mut().for_each(|item| _ = item.resolve(variables));
}

/// Removes what only serves variables that nobody wants.
fn remove_helpers(variables: &mut Variables, items: &mut Vec<Item>, wanted: &[Var], do_helpers_count: bool) {
    let Some(mut uses) = Uses::count(variables, items, wanted) else { return };
    unused::drop_definitions(variables, &mut uses, items, do_helpers_count);
    if !do_helpers_count {
        half_reification::halve(variables, &mut uses, items);
        inlining::inline(variables, &mut uses, items);
    }
    items.retain(|item| !item.is_dropped);
}

fn is_absorbed(variables: &mut Variables, item: &mut Item) -> bool {
    if !item.resolve(variables) {
        return false;
    }
    let mut outcome = guards::decide(variables, item);
    while outcome == Outcome::Rewritten {
        outcome = apply_rule(variables, item);
    }
    outcome == Outcome::Absorbed
}

/// The item is resolved: each of its variables is a constant, or a view of an open variable.
fn apply_rule(variables: &mut Variables, item: &mut Item) -> Outcome {
    match item.kind {
        Kind::Linear { .. } => linear::simplify(variables, item),
        Kind::Member(_) => unary::absorb(variables, item),
        Kind::AnyOf(_) => clauses::simplify_clause(variables, item),
        Kind::Odd(_) => clauses::simplify_parity(variables, item),
        Kind::Product => functions::linearise_product(variables, item),
        Kind::Minimum | Kind::Maximum => extrema::simplify(variables, item),
        Kind::Element => functions::linearise_element(variables, item),
        Kind::Absolute => functions::linearise_absolute(variables, item),
        _ => Outcome::Kept,
    }
}
