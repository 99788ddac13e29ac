//! What the settings and the model's structure say of branching.

use crate::compile::Compiled;
use crate::orders::{ValueOrder, VarOrder};
use crate::refusal::Refusal;
use crate::search::own::Own;
use crate::search::settings::{Branch, Propagation, Settings};
use crate::table::PostedTable;

#[derive(Clone)]
pub(crate) struct Orders {
    pub var_order: Option<VarOrder>,
    pub value_order: Option<ValueOrder>,
    pub own: Own,
    /// A textbook level ignores the model's groups, and has its own idea of which variables are open.
    pub is_textbook: bool,
    pub is_free: bool,
    /// Whether learning takes each [`Mode`](super::Mode) in turn.
    pub changes_mode: bool,
    /// Whether a free search never takes the model's order, and whether activities start at random.
    pub ignores_model: bool,
    pub is_shuffled: bool,
    /// Whether the engine's own orders are the count-based ones.
    pub counts_rows: bool,
    pub seed: u64,
    /// The variables that are guessed first.
    pub branching: Vec<u32>,
    /// For each variable, whether solutions that differ in it are different solutions.
    pub tells_apart: Vec<bool>,
}

impl Orders {
    pub fn new(compiled: &Compiled, settings: &Settings) -> Result<Self, Refusal> {
        let mut orders = Orders::on_values(compiled, settings);
        if settings.branch.is_some() && tables_with_rows(compiled).next().is_none() {
            return Err(Refusal(
                "this model has no tables whose rows can be guessed, so there is no choice of what to branch on"
                    .into(),
            ));
        } else if settings.branch == Some(Branch::Rows) && !orders.prefer_rows(compiled) {
            return Err(Refusal(
                "these rows carry more than their values, such as scores, so they cannot be guessed whole"
                    .into(),
            ));
        }
        Ok(orders)
    }

    pub fn on_values(compiled: &Compiled, settings: &Settings) -> Self {
        Orders {
            var_order: settings.var_order,
            value_order: settings.value_order,
            own: settings.own.clone(),
            is_textbook: settings.propagation.is_some_and(|level| level < Propagation::Arc),
            is_free: settings.free_search,
            changes_mode: match compiled.phases.is_empty() {
                true => compiled.objective.is_some() && !settings.has_heuristics(),
                false => settings.free_search,
            },
            ignores_model: false,
            is_shuffled: false,
            counts_rows: settings.var_order == Some(VarOrder::Support) || is_made_of_tables(compiled),
            seed: settings.seed,
            branching: compiled.vars().filter(|&var| compiled.distinguishes(var)).collect(),
            tells_apart: (0..compiled.declared.forms.len() as u32)
                .map(|var| compiled.distinguishes(var))
                .collect(),
        }
    }

    /// Lets each table's row stand in for its variables, where they settle each other. Says whether any does.
    fn prefer_rows(&mut self, compiled: &Compiled) -> bool {
        let (mut rows, mut is_covered) = (Vec::new(), vec![false; self.tells_apart.len()]);
        for table in tables_with_rows(compiled) {
            let are_told_apart =
                table.vars.iter().all(|view| view.var == 0 || compiled.distinguishes(view.var));
            if are_told_apart && !is_covered[table.row.var as usize] && table.has_distinct_rows() {
                rows.push(table.row.var);
                self.tells_apart[table.row.var as usize] = true;
                table.vars.iter().chain([&table.row]).for_each(|view| is_covered[view.var as usize] = true);
            }
        }
        self.branching.retain(|&var| !is_covered[var as usize]);
        self.branching.splice(..0, rows);
        tables_with_rows(compiled).any(|table| self.branching.contains(&table.row.var))
    }
}

/// Whether each constraint is a table or is about tables' rows, which is when counting rows is the best guide.
fn is_made_of_tables(compiled: &Compiled) -> bool {
    let network = &compiled.network;
    let in_tables = |var: u32| !network.columns(var).is_empty();
    let tabled = compiled.vars().filter(|&var| compiled.distinguishes(var) && in_tables(var));
    let columns: usize = tabled.clone().map(|var| network.columns(var).len()).sum();
    let mentions: usize = tabled.map(|var| network.constraints_of[var as usize].len()).sum();
    let has_hidden_columns = (compiled.vars().end..network.columns_of.len() as u32).any(in_tables);
    let mut is_row = vec![false; network.constraints_of.len()];
    network.tables.iter().for_each(|table| is_row[table.row.var as usize] = true);
    let mut others = compiled.vars().filter(|&var| compiled.distinguishes(var) && !in_tables(var));
    let has_others =
        others.any(|var| !is_row[var as usize] && !network.constraints_of[var as usize].is_empty());
    columns > 0 && columns >= mentions && !has_hidden_columns && !has_others
}

/// The tables whose rows are variables of the model. A hidden row is in no constraint's scope, so the orders and
/// the textbook levels would not see what it touches.
fn tables_with_rows(compiled: &Compiled) -> impl Iterator<Item = &PostedTable> {
    compiled.network.tables.iter().filter(|table| compiled.vars().contains(&table.row.var))
}
