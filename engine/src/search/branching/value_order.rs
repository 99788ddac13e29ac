//! The orders in which a variable's values are tried.

use indexmap::{IndexMap, IndexSet};

use super::heuristics::Heuristics;
use super::mode::Mode;
use super::situation::Situation;
use crate::compile::Space;
use crate::orders::ValueOrder;
use crate::store::{Cause, Form, Handle, Lit, Store};

/// The engine's own order halves a quantity with more values than this.
const MOST_VALUES_TRIED: u64 = 256;
/// The orders that go through a domain look at this many of its values.
const MOST_VALUES_SEEN: usize = 1 << 16;
/// Nothing interrupts a decision, so the search for its least constraining value ends after this much work.
const MOST_WORK_WEIGHING: u64 = 1 << 22;
/// Trying a value counts as this much more, since one run can go through thousands of combinations.
const WORK_PER_VALUE: u64 = 1 << 10;

impl Heuristics {
    pub(super) fn pick_value(
        &mut self,
        order: Option<ValueOrder>,
        view: Handle,
        situation: &mut Situation,
    ) -> Lit {
        let store = &situation.space.store;
        let nth = |index: u64| match usize::try_from(index) {
            Ok(index) if index < MOST_VALUES_SEEN => store.values(view).nth(index),
            _ => store.next_above(view, store.min(view).saturating_add_unsigned(index - 1)),
        };
        let value = match order {
            None => return self.own_value(view, situation),
            Some(ValueOrder::Min) => {
                self.own.pick_value(view, store.values(view).take(MOST_VALUES_SEEN), situation)
            }
            Some(ValueOrder::Max) => Some(store.max(view)),
            Some(ValueOrder::Random) => nth(self.random.below_u64(store.size(view))),
            Some(ValueOrder::Median) => nth((store.size(view) - 1) / 2),
            Some(ValueOrder::Saved) => self
                .phases
                .saved(view.var)
                .filter(|&value| store.has(view.var, value))
                .map(|value| view.external(value)),
            Some(ValueOrder::Split) => return view.at_most(store.middle(view)),
            Some(ValueOrder::ReverseSplit) => return view.above(store.middle(view)),
            Some(ValueOrder::LeastConstraining) => least_constraining(view, situation),
        };
        view.is(value.unwrap_or_else(|| situation.space.store.min(view)))
    }

    /// A literal or its opposite: the one that has the value which the engine's own order would try.
    pub(super) fn pick_side(&self, lit: Lit, situation: &Situation) -> Lit {
        let (store, compiled) = (&situation.space.store, &situation.space.compiled);
        let target = match compiled.objective.filter(|objective| objective.var.var == lit.var) {
            Some(objective) if objective.is_maximised == (objective.var.scale > 0) => i64::MAX,
            Some(_) => i64::MIN,
            None => {
                self.phases.preferred(store, lit.var, self.turns.mode != Mode::Literals).unwrap_or(i64::MIN)
            }
        };
        if lit.accepts(target) { lit } else { !lit }
    }

    /// The engine's own order, for a plain view.
    #[inline]
    fn own_value(&mut self, view: Handle, situation: &Situation) -> Lit {
        let (store, compiled) = (&situation.space.store, &situation.space.compiled);
        let columns = compiled.network.columns(view.var);
        if self.counts_rows && !columns.is_empty() {
            let mut best = (0.0, store.min(view));
            for value in store.values(view).take(MOST_VALUES_SEEN) {
                let supports = columns.iter().map(|column| {
                    compiled.network.tables[column.table as usize].support(store, column.at as usize, value)
                });
                let score = supports.product::<f64>() * (0.5 + self.random.fraction());
                best = if score > best.0 { (score, value) } else { best };
            }
            return view.is(best.1);
        }
        let (min, max) = (store.min(view), store.max(view));
        let objective = compiled.objective.filter(|objective| objective.var.var == view.var);
        let target = match objective {
            Some(objective) if objective.is_maximised == (objective.var.scale > 0) => max,
            Some(_) => min,
            None => match self.phases.preferred(store, view.var, self.turns.mode != Mode::Literals) {
                Some(saved) if store.has(view.var, saved) => return view.is(saved),
                Some(saved) if saved > max => max,
                None if max.abs_diff(min) >= MOST_VALUES_TRIED => {
                    compiled.variables.origin(view.var).saturating_neg().clamp(min, max)
                }
                _ => min,
            },
        };
        let is_listed = matches!(store.forms[view.var as usize], Form::Bits(_))
            && compiled.is_numeric.get(view.var as usize) == Some(&false);
        if max.abs_diff(min) < MOST_VALUES_TRIED || is_listed || situation.textbook.is_some() {
            return view.is(if store.has(view.var, target) { target } else { min });
        }
        let middle = (min >> 1) + (max >> 1);
        if target <= middle { view.at_most(middle) } else { view.above(middle) }
    }
}

/// The legal value that takes the fewest legal values from the variable's neighbours, if they all have some.
fn least_constraining(view: Handle, situation: &mut Situation) -> Option<i64> {
    let neighbourhood = Neighbourhood::of(view.var, situation);
    let (level, store) = (situation.space.store.level(), &mut situation.space.store);
    if let Some(textbook) = situation.textbook.as_mut().filter(|textbook| textbook.tests_values()) {
        store.push_level();
        if textbook.look_ahead(store, false).is_err() {
            store.undo_to(level);
            return None;
        }
    }
    let values: Vec<i64> = store.values(view).take(MOST_VALUES_SEEN).collect();
    let (mut known, mut work, started) = (IndexMap::new(), 0, trial_space(situation).work);
    let mut weigh = |lits: &[Lit], situation: &mut Situation| {
        let before = trial_space(situation).work;
        let taken = (work < MOST_WORK_WEIGHING).then(|| neighbourhood.values_taken(lits, situation));
        trial_space(situation).work += WORK_PER_VALUE;
        work += trial_space(situation).work - before;
        taken
    };
    let weighed = values.into_iter().map_while(|value| {
        let textbook = situation.textbook.as_mut();
        let until = textbook.as_ref().map(|own| own.scratch.work);
        if let Some(taken) =
            textbook.and_then(|own| own.values_taken(view.var, value, &situation.space.store))
        {
            return (until? - started < MOST_WORK_WEIGHING).then_some((value, taken));
        }
        let guess = [view.is(value)];
        let Some(table) = neighbourhood.table else { return Some((value, weigh(&guess, situation)?)) };
        // A row takes what its values take, and a table's many rows have few values between them.
        let is_column = |var| var != view.var;
        let Some(vars) = losses(&guess, &[table], is_column, situation) else {
            return Some((value, u64::MAX));
        };
        let total = vars.chunk_by(|a, b| a.var == b.var).fold(0, |total: u64, var| {
            let taken = known.entry((var[0].var, var[0].data));
            total.saturating_add(*taken.or_insert_with(|| neighbourhood.values_taken(var, situation)))
        });
        Some((value, total))
    });
    let best = weighed.min_by_key(|&(_, taken)| taken).map(|(value, _)| value);
    situation.space.store.undo_to(level);
    best
}

/// What a guess on one variable reaches at first hand. A table's row reaches it through its variables.
struct Neighbourhood {
    /// The constraint whose row the variable is.
    table: Option<u32>,
    /// The open variables that are guessed as this one is.
    vars: IndexSet<u32>,
}

impl Neighbourhood {
    fn of(var: u32, situation: &Situation) -> Self {
        let (compiled, own) = (&situation.space.compiled, [var]);
        let network = &compiled.network;
        let constraints = |var: u32| network.constraints_of[var as usize].iter().copied();
        let scope = |constraint: u32| &network.constraints[constraint as usize].scope[..];
        let own_table = network.table_with_row(var).filter(|_| !compiled.distinguishes(var));
        let column = own_table.and_then(|table| table.vars.iter().find(|var| var.var != 0));
        let table = column
            .and_then(|column| constraints(var).find(|&constraint| scope(constraint).contains(&column.var)));
        let vars = (table.map_or(&own[..], scope).iter())
            .flat_map(|&near| constraints(near))
            .flat_map(|constraint| scope(constraint).iter().copied())
            .filter(|&other| other != var && situation.is_open(compiled.declared.plain(other)))
            .filter(|&other| compiled.distinguishes(other) == compiled.distinguishes(var))
            .collect();
        Neighbourhood { table, vars }
    }

    /// How many values `lits`, which fix one variable, take from the variables through its constraints.
    fn values_taken(&self, lits: &[Lit], situation: &mut Situation) -> u64 {
        let compiled = situation.space.compiled.clone();
        let constraints = &compiled.network.constraints_of[lits[0].var as usize];
        let Some(losses) = losses(lits, constraints, |var| self.vars.contains(&var), situation) else {
            return u64::MAX;
        };
        let total = |store: &Store| {
            self.vars.iter().fold(0_u64, |total, &var| total.saturating_add(store.count(var)))
        };
        let store = &mut situation.space.store;
        let (level, before) = (store.level(), total(store));
        store.push_level();
        losses.into_iter().for_each(|loss| store.assert(loss, Cause::Decision));
        let taken = if store.check().is_ok() { before - total(store) } else { u64::MAX };
        store.undo_to(level);
        taken
    }
}

/// What these constraints, run once each after `lits`, take from the `wanted` variables, unless one fails.
fn losses(
    lits: &[Lit],
    constraints: &[u32],
    wanted: impl Fn(u32) -> bool,
    situation: &mut Situation,
) -> Option<Vec<Lit>> {
    let trial = trial_space(situation);
    let (level, mut losses) = (trial.store.level(), Vec::new());
    trial.store.push_level();
    lits.iter().for_each(|&lit| trial.store.assert(lit, Cause::Decision));
    let is_legal = trial.store.check().is_ok()
        && constraints
            .iter()
            .all(|&constraint| trial.losses(constraint as usize, &wanted, &mut losses).is_ok());
    trial.store.undo_to(level);
    is_legal.then_some(losses)
}

/// Where values are tried out.
fn trial_space<'a>(situation: &'a mut Situation) -> &'a mut Space {
    situation.textbook.as_mut().map_or(&mut *situation.space, |textbook| &mut textbook.scratch)
}
