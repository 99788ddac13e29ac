//! What a neighbourhood keeps of the solution: which variables it is about, and how it holds those that are not freed.

use bitvec::slice::BitSlice;
use indexmap::IndexSet;

use crate::compile::Compiled;
use crate::store::{Domains, Lit};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hold {
    Value,
    /// A large variable may fall, as a task may start sooner.
    UpperBound,
    /// Large variables keep only the conditions that order them, so that they can move together.
    Order,
    /// Only values above the least are kept, such as the few Booleans that are true.
    Support,
}

pub(super) struct Fixing {
    pub vars: Vec<u32>,
    hold: Hold,
}

impl Fixing {
    /// The ways that suit a model, whose root has these domains. The variables that it branches on come first, and
    /// then those that no constraint defines.
    pub fn all(compiled: &Compiled, root: &Domains) -> Vec<Fixing> {
        let is_open = |&var: &u32| {
            !root.is_fixed(root.plain(var))
                && compiled.objective.is_none_or(|objective| objective.var.var != var)
        };
        let searched = |phases: usize| -> Vec<u32> {
            let vars = compiled.phases.iter().take(phases).flat_map(|phase| &phase.vars).map(|view| view.var);
            vars.filter(is_open).collect::<IndexSet<_>>().into_iter().collect()
        };
        let mut lists = vec![searched(1), searched(usize::MAX)];
        if lists[1].len() < 2 {
            lists = vec![
                compiled.vars().filter(|&var| !compiled.is_defined[var as usize]).filter(is_open).collect(),
            ];
        }
        lists.dedup();
        let ordered: IndexSet<u32> = compiled.differences.conditions().flat_map(|(vars, _)| vars).collect();
        let mut all = Vec::new();
        for vars in lists.into_iter().filter(|vars| vars.len() >= 2) {
            let share =
                |is: &dyn Fn(u32) -> bool| 4 * vars.iter().filter(|&&var| is(var)).count() / vars.len();
            let holds = [
                (Hold::Order, share(&|var| ordered.contains(&var)) >= 1),
                (
                    Hold::UpperBound,
                    share(&|var| compiled.is_numeric[var as usize] && root.count(var) > 16) >= 1,
                ),
                (Hold::Support, share(&|var| root.count(var) == 2) >= 2),
                (Hold::Value, true),
            ];
            all.extend(
                holds.into_iter().filter(|own| own.1).map(|(hold, _)| Fixing { vars: vars.clone(), hold }),
            );
        }
        all
    }

    /// The literals that hold all but the `freed` variables near these values.
    pub fn lits(&self, compiled: &Compiled, values: &[Option<i64>], freed: &BitSlice) -> Vec<Lit> {
        let (declared, mut lits) = (&compiled.declared, Vec::new());
        for &var in self.vars.iter().filter(|&&var| !freed[var as usize]) {
            let (view, is_numeric) = (declared.plain(var), compiled.is_numeric[var as usize]);
            lits.extend(values[var as usize].and_then(|value| match self.hold {
                Hold::UpperBound if is_numeric => Some(view.at_most(value)),
                Hold::Order if !view.is_small() && is_numeric => None,
                Hold::Support if value == declared.min(view) => None,
                _ => Some(view.is(value)),
            }));
        }
        if self.hold == Hold::Order {
            let kept = compiled
                .differences
                .conditions()
                .filter(|(vars, _)| !vars.iter().any(|&var| freed[var as usize]));
            let conditions = kept.map(|own| own.1).filter(|lit| !freed[lit.var as usize]);
            lits.extend(
                conditions.filter(|lit| values[lit.var as usize].is_some_and(|value| lit.accepts(value))),
            );
        }
        lits
    }
}
