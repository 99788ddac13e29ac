//! The order that takes the first open neighbour of the latest guess that has one.

use indexmap::IndexMap;

use super::situation::Situation;
use crate::store::Handle;

#[derive(Clone, Default)]
pub(super) struct Neighbours {
    /// The first position of each variable in each group that has this order.
    positions: IndexMap<(usize, u32), usize, rustc_hash::FxBuildHasher>,
    /// For each depth, the group that chose there, and how many of the guesses might still have had a neighbour in it.
    hopeful: Vec<Option<(usize, usize)>>,
}

impl Neighbours {
    pub fn add_group(&mut self, group: usize, vars: &[Handle]) {
        for (at, view) in vars.iter().enumerate() {
            self.positions.entry((group, view.var)).or_insert(at);
        }
    }

    /// Forgets the choices that were made at this depth and below it.
    pub fn forget_from(&mut self, depth: usize) {
        self.hopeful.truncate(depth);
    }

    /// One of the group's `vars`, of which `first` is the first that is open.
    pub fn pick(&mut self, group: usize, vars: &[Handle], first: Handle, situation: &Situation) -> Handle {
        let mut guesses = situation.path.len();
        self.hopeful.resize(guesses, None);
        let picked = loop {
            let Some(last) = guesses.checked_sub(1) else { break first };
            if let Some(at) = self.nearest(group, situation.path[last].decision.var, first, situation) {
                break vars[at];
            }
            guesses =
                self.hopeful[last].filter(|&(own, _)| own == group).map_or(last, |(_, hopeful)| hopeful);
        };
        self.hopeful.push(Some((group, guesses)));
        picked
    }

    /// The least position of an open variable that shares a constraint with `var`, or crosses it if it is a row.
    fn nearest(&self, group: usize, var: u32, first: Handle, situation: &Situation) -> Option<usize> {
        let (network, store) = (&situation.space.compiled.network, &situation.space.store);
        let position = |var: u32| {
            situation.is_open(store.plain(var)).then(|| self.positions.get(&(group, var)).copied())?
        };
        if let Some(table) = network.table_with_row(var) {
            let views = table.vars.iter().filter(|view| view.var != 0);
            let crossing = views.flat_map(|view| network.columns(view.var));
            return crossing.filter_map(|column| position(column.row)).min();
        }
        let constraints = &network.constraints_of[var as usize];
        // A constraint that spans the model need not be gone through.
        if constraints
            .iter()
            .any(|constraint| network.constraints_of[first.var as usize].binary_search(constraint).is_ok())
        {
            return position(first.var);
        }
        constraints
            .iter()
            .flat_map(|&constraint| &network.constraints[constraint as usize].scope)
            .filter_map(|&var| position(var))
            .min()
    }
}
