//! The choice of the next decision: a group, one of its variables, and then a value.

use super::activity::Active;
use super::heuristics::Heuristics;
use super::mode::Mode;
use super::situation::Situation;
use crate::orders::VarOrder;
use crate::search::path::Cursor;
use crate::store::Lit;

impl Heuristics {
    /// The next decision, unless every variable is settled.
    pub fn choose(&mut self, cursor: &mut Cursor, situation: &mut Situation) -> Option<Lit> {
        if self.turns.mode != Mode::Model && cursor.group < self.model_groups {
            *cursor = Cursor { group: self.model_groups, position: 0 };
        }
        let (view, value_order) = loop {
            let group = self.groups.get(cursor.group)?;
            let is_by_activity = group.var_order.is_none_or(|order| order == VarOrder::Activity);
            if self.is_learning && is_by_activity && cursor.group >= self.model_groups && !self.counts_rows {
                let store = &situation.space.store;
                match self
                    .activity
                    .best(store, group.var_order.is_none() && self.turns.mode != Mode::Literals)?
                {
                    Active::Var(var) => break (store.plain(var), group.value_order),
                    Active::Lit(lit) => return Some(self.pick_side(lit, situation)),
                }
            }
            let Some(skipped) =
                group.vars[cursor.position..].iter().position(|&view| situation.is_open(view))
            else {
                *cursor = Cursor { group: cursor.group + 1, position: 0 };
                continue;
            };
            cursor.position += skipped;
            let value_order = group.value_order;
            break (self.pick_var(*cursor, situation), value_order);
        };
        Some(self.pick_value(value_order, view, situation))
    }

    /// The next decision on a variable that the search must stay with.
    pub fn choose_value(&mut self, var: u32, situation: &mut Situation) -> Lit {
        let view = situation.space.store.plain(var);
        self.pick_value(self.groups[self.model_groups].value_order, view, situation)
    }
}
