//! Probing: each Boolean is tried both ways. A value that fails goes, what both imply holds, and a Boolean that
//! follows it both ways is the same or its opposite.

use super::item::Item;
use super::substitution;
use super::variables::Variables;
use crate::compile::Space;
use crate::constraints::Kind;
use crate::model::{Model, Variant};
use crate::store::{Cause, Lit};
use crate::variable::{Domain, Var};

/// A model with more variables and mentions than this would take too long to compile a second time.
const LARGEST_MODEL: usize = 40_000;
/// For each of those, propagation may do so much work before anything is found.
const EFFORT_PER_MENTION: u64 = 4;
/// Each find earns so much more.
const EFFORT_PER_FIND: u64 = 2_000;
/// Only so many finds earn any, or probing could take longer than the search that it spares.
const MOST_PAID_FINDS: u64 = 150;

/// A stored variable with its bounds.
type Consequence = (u32, i64, i64);

struct Prober {
    space: Space,
    /// The work that the space does not count: changes, which stand for the visits to clauses.
    changes: u64,
    /// What may be spent if nothing is found.
    budget: u64,
    finds: u64,
}

/// Why probing ends early.
enum Halt {
    OutOfEffort,
    NoSolution,
}

pub(super) fn probe(variables: &mut Variables, items: &[Item]) {
    let size = variables.all().len() + items.iter().map(|item| item.vars.len()).sum::<usize>();
    let booleans: Vec<Var> = variables
        .all()
        .filter(|&var| variables.is_open(var) && variables.is_boolean(var) && variables.is_small(var))
        .collect();
    if size > LARGEST_MODEL || booleans.is_empty() {
        return;
    }
    let Ok(compiled) = relaxation(variables, items).translate(&Variant::default()) else { return };
    let mut prober = Prober {
        space: Space::new(compiled),
        changes: 0,
        finds: 0,
        budget: EFFORT_PER_MENTION * size as u64,
    };
    let mut twins = Vec::new();
    if let Err(Halt::NoSolution) = prober.run(&booleans, &mut twins) {
        return variables.assert(false.into());
    }
    let Space { store, compiled, .. } = &prober.space;
    for var in Vec::from_iter(variables.all()) {
        if variables.is_open(var) && variables.is_small(var) {
            let view = compiled.variables.expect(var);
            let is_listed = view.is_small() && store.size(view) < variables.domain(var).size();
            let left: Domain = if is_listed {
                store.values(view).collect()
            } else {
                (store.min(view)..=store.max(view)).into()
            };
            variables.restrict(var, &left);
        }
    }
    for pair in twins {
        let [a, b] =
            pair.map(|(index, value)| variables.resolve(variables.var(index)).map(|var| var.is(value)));
        if let Some((a, b)) = a.zip(b) {
            substitution::equate_literals(variables, a, b);
        }
    }
}

/// The same variables, with the items that are quick to compile and to run. None of the user's code is among them.
fn relaxation(variables: &Variables, items: &[Item]) -> Model {
    let mut model = Model::new();
    let is_usable = |var: Var| variables.is_small(var) && variables.is_small(var.base());
    let domain = |var| if is_usable(var) { variables.domain(var).clone() } else { (0..=0).into() };
    model.variables = variables.all().map(|var| (var.model, domain(var))).collect();
    let is_quick = |item: &&Item| {
        use Kind::{AllDifferent, AnyOf, Count, Element, Linear, Maximum, Member, Minimum, Odd};
        let is_plain =
            item.is_required() && matches!(item.kind, AllDifferent(_) | Count | Element | Maximum | Minimum);
        (is_plain || matches!(item.kind, AnyOf(_) | Linear { .. } | Member(_) | Odd(_)))
            && !item.is_opaque
            && item.mentions().all(is_usable)
    };
    model.constraints = items.iter().filter(is_quick).map(|item| item.clone().into_posted()).collect();
    model
}

impl Prober {
    /// Leaves what must hold in the store, and adds pairs of variables with values that they take together or not at all.
    fn run(&mut self, booleans: &[Var], twins: &mut Vec<[(u32, i64); 2]>) -> Result<(), Halt> {
        self.space.reset();
        self.settle()?;
        let mut is_twin = vec![false; self.space.store.forms.len()];
        for &var in booleans {
            let view = self.space.compiled.variables.expect(var);
            if self.space.store.is_fixed(view) || is_twin[view.var as usize] {
                continue;
            }
            let (min, mut facts) = (self.space.store.min(view), Vec::new());
            match [self.try_out(view.is(min))?, self.try_out(view.is_not(min))?] {
                [None, _] => facts.push(view.is_not(min)),
                [_, None] => facts.push(view.is(min)),
                [Some(low), Some(high)] => {
                    for &(other, a_min, a_max) in low.iter().filter(|own| own.0 != view.var) {
                        let Ok(at) = high.binary_search_by_key(&other, |own| own.0) else { continue };
                        let ((_, b_min, b_max), plain) = (high[at], self.space.store.plain(other));
                        facts.extend([plain.at_least(a_min.min(b_min)), plain.at_most(a_max.max(b_max))]);
                        if a_min == a_max && b_min == b_max && a_min != b_min {
                            let value = a_min + self.space.compiled.variables.origin(other);
                            twins.push([(var.index, min), (other, value)]);
                            is_twin[other as usize] = true;
                        }
                    }
                }
            }
            facts.retain(|&fact| !self.space.store.holds(fact));
            self.finds += facts.len() as u64;
            facts.into_iter().for_each(|fact| self.space.store.assert(fact, Cause::Fact));
            self.settle()?;
        }
        Ok(())
    }

    fn settle(&mut self) -> Result<(), Halt> {
        while self.space.work + self.changes < self.budget + EFFORT_PER_FIND * self.finds.min(MOST_PAID_FINDS)
        {
            if self.space.propagate().map_err(|_| Halt::NoSolution)? {
                return Ok(());
            }
        }
        Err(Halt::OutOfEffort)
    }

    /// The model's variables that change if `lit` holds, ascending; `None` if it cannot.
    fn try_out(&mut self, lit: Lit) -> Result<Option<Vec<Consequence>>, Halt> {
        self.space.store.push_level();
        self.space.store.assert(lit, Cause::Decision);
        let outcome = self.settle();
        let Space { store, compiled, .. } = &mut self.space;
        let mut changed: Vec<u32> = store.changed_above(0).filter(|&var| !compiled.is_hidden(var)).collect();
        self.changes += changed.len() as u64;
        changed.sort_unstable();
        changed.dedup();
        let bounds = |var| (var, store.min(store.plain(var)), store.max(store.plain(var)));
        let consequences = match outcome {
            Ok(()) => Ok(Some(changed.into_iter().map(bounds).collect())),
            Err(Halt::NoSolution) => Ok(None),
            Err(halt) => Err(halt),
        };
        store.undo_to(0);
        consequences
    }
}
