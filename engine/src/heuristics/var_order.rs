//! The orders in which variables are chosen. Ties go to the earlier variable.

use super::chooser::{Chooser, Cursor, Group, Situation};
use crate::compile::Network;
use crate::named::named;
use crate::processor::with_bit_instructions;
use crate::store::{Domains, View};

/// The engine's own orders look no further ahead than this, so that a huge model costs linear time.
const HORIZON: usize = 2048;

named! {
    /// Which open variable the search branches on next. Ties go to the earlier one.
    pub enum VarOrder {
        /// The first.
        Input = "input",
        /// Any, with equal chances.
        Random = "random",
        /// The one with the fewest values.
        Dom = "dom",
        /// The least ratio of values to constraints that have another open variable.
        DomDeg = "dom-deg",
        /// As [`DomDeg`](Self::DomDeg), with each constraint weighing 1 plus its failures.
        DomWdeg = "dom-wdeg",
        /// The first that shares a constraint with the last one guessed; for a table's row, the first that crosses it.
        Neighbour = "neighbour",
        /// The most active: under learning, in recent conflicts; otherwise, the most often narrowed per value.
        Activity = "activity",
        /// The fewest values, live table rows and recent failures, taken together.
        Support = "support",
        /// The one with the most values.
        LargestDom = "largest-dom",
        /// The one that is in the most constraints.
        Degree = "degree",
        /// The one with the least minimum.
        Smallest = "smallest",
        /// The one with the greatest maximum.
        Largest = "largest",
        /// The one whose two least values are furthest apart.
        Regret = "regret",
    }
}

impl VarOrder {
    /// Whether the order prefers a variable with few legal values.
    fn counts_values(self) -> bool {
        matches!(self, Self::Dom | Self::DomDeg | Self::DomWdeg | Self::Activity | Self::Support)
    }
}

/// The first open view with the least ratio. There is at least one open view.
#[inline(always)]
fn least(vars: &[View], situation: &Situation, ratio: impl Fn(View) -> (f64, f64)) -> View {
    let (mut best, mut best_ratio) = (vars[0], ratio(vars[0]));
    for &view in &vars[1..] {
        if !situation.is_open(view) {
            continue;
        }
        let own = ratio(view);
        if own.0 * best_ratio.1 < best_ratio.0 * own.1 {
            (best, best_ratio) = (view, own);
        }
    }
    best
}

/// As [`least`] for values per weight. Whether a variable is open cannot be predicted, so it is not branched on.
#[inline(always)]
fn fewest_per_weight(vars: &[View], domains: &Domains, weights: &[f64]) -> View {
    let (mut best, mut best_size, mut best_weight) = (0, 1.0, 0.0);
    for (at, view) in vars.iter().enumerate() {
        let size = if view.is_small() {
            f64::from(domains.word(view.var).count_ones())
        } else {
            domains.size(view.var) as f64
        };
        // A fixed variable weighs nothing.
        let weight = weights[view.var as usize] * (size - 1.0).min(1.0);
        if size * best_weight < best_size * weight {
            (best, best_size, best_weight) = (at, size, weight);
        }
    }
    vars[best]
}

impl Chooser {
    /// A variable of the group at the cursor, which is on its first open one.
    #[inline]
    pub(super) fn pick_var(&mut self, cursor: Cursor, situation: &mut Situation) -> View {
        let Group { vars, var_order: order, ranking, .. } = &self.groups[cursor.group];
        let (order, first) = (*order, vars[cursor.position]);
        let draw = if order == Some(VarOrder::Random) { self.random.fraction() } else { 0.0 };
        if let Some(company) = &mut self.company {
            company.refresh(&situation.propagation.compiled.network, &mut situation.propagation.store);
        }
        if order == Some(VarOrder::Neighbour) {
            return self.neighbours.pick(cursor.group, vars, first, situation);
        } else if ranking.is_some() {
            return self.ranked_var(cursor.group, draw, situation).unwrap_or(first);
        }
        let vars = &vars[cursor.position..];
        let textbook = situation.textbook.as_mut().filter(|textbook| textbook.tests_values());
        let Some(textbook) = textbook.filter(|_| order.is_some_and(VarOrder::counts_values)) else {
            return self.best_var(order, vars, draw, situation);
        };
        let (level, store) = (situation.propagation.store.level(), &mut situation.propagation.store);
        store.push_level();
        let emptied =
            textbook.look_ahead(store).err().and_then(|var| vars.iter().find(|view| view.var == var));
        let best = emptied.copied().unwrap_or_else(|| self.best_var(order, vars, draw, situation));
        situation.propagation.store.undo_to(level);
        best
    }

    /// What [`best_var`](Self::best_var) would take from a long group.
    fn ranked_var(&mut self, group: usize, draw: f64, situation: &mut Situation) -> Option<View> {
        // Both are lent out, since comparing variables reads all the rest.
        let mut ranking = self.groups[group].ranking.take()?;
        let mut followers = std::mem::take(&mut situation.propagation.store.followers);
        let (Group { vars, var_order, .. }, store) = (&self.groups[group], &situation.propagation.store);
        let (winner, open) = ranking
            .refresh(vars, (store, &mut followers), |few| self.best_var(*var_order, few, 0.0, situation));
        let is_drawn = *var_order == Some(VarOrder::Random);
        let picked = if is_drawn { ranking.nth(vars, store, (draw * open as f64) as usize) } else { winner };
        (self.groups[group].ranking, situation.propagation.store.followers) = (Some(ranking), followers);
        picked
    }

    fn by_support(&self, vars: &[View], situation: &Situation) -> View {
        let (store, network) = (&situation.propagation.store, &situation.propagation.compiled.network);
        with_bit_instructions(
            #[inline(always)]
            || {
                least(
                    vars,
                    situation,
                    #[inline(always)]
                    |view| {
                        let weight = self.var_weights.values[view.var as usize];
                        (store.size(view.var) as f64 * live_rows(network, store, view), weight * weight)
                    },
                )
            },
        )
    }

    /// One of `vars`, whose first is open. `draw` is a random fraction if the order needs one.
    fn best_var(&self, order: Option<VarOrder>, vars: &[View], draw: f64, situation: &Situation) -> View {
        let (store, network) = (&situation.propagation.store, &situation.propagation.compiled.network);
        let size = |view: View| store.size(view.var) as f64;
        let weight = |view: View| self.var_weights.values[view.var as usize];
        let future_degree = |view: View, weight: &dyn Fn(usize) -> f64| {
            let is_other = |&var: &u32| var != view.var && situation.is_open(store.plain(var));
            let has_other = |&part: &usize| match &self.company {
                Some(company) => company.has_two_open(part),
                None => network.parts[part].scope.iter().any(is_other),
            };
            network.parts_of[view.var as usize]
                .iter()
                .map(|&part| part as usize)
                .filter(has_other)
                .map(weight)
                .sum()
        };
        let open = || vars.iter().copied().filter(|&view| situation.is_open(view));
        let least_by = |key: &dyn Fn(View) -> i128| open().min_by_key(|&view| key(view)).unwrap_or(vars[0]);
        let near = &vars[..vars.len().min(HORIZON)];
        match order {
            None if self.counts_rows => self.by_support(near, situation),
            None if situation.textbook.is_some() => least(near, situation, |view| (size(view), weight(view))),
            None => with_bit_instructions(
                #[inline(always)]
                || fewest_per_weight(near, store, &self.var_weights.values),
            ),
            Some(VarOrder::Input | VarOrder::Neighbour) => vars[0],
            Some(VarOrder::Random) => open().nth((draw * open().count() as f64) as usize).unwrap_or(vars[0]),
            Some(VarOrder::Dom) => least(vars, situation, |view| (size(view), 1.0)),
            Some(VarOrder::DomDeg) => {
                least(vars, situation, |view| (size(view), future_degree(view, &|_| 1.0)))
            }
            Some(VarOrder::DomWdeg) => {
                let rejections = |part: usize| {
                    situation.textbook.as_ref().map_or(0.0, |textbook| textbook.rejections[part])
                };
                let weight = |part: usize| self.part_weights[part] + rejections(part);
                least(vars, situation, |view| (size(view), future_degree(view, &weight)))
            }
            Some(VarOrder::Activity) if self.is_learning => {
                least(vars, situation, |view| (1.0, self.activity.score(view.var)))
            }
            Some(VarOrder::Activity) => {
                least(vars, situation, |view| (size(view), self.narrowings.values[view.var as usize]))
            }
            Some(VarOrder::Support) => self.by_support(vars, situation),
            Some(VarOrder::LargestDom) => least(vars, situation, |view| (1.0, size(view))),
            Some(VarOrder::Degree) => least_by(&|view| -(network.parts_of[view.var as usize].len() as i128)),
            Some(VarOrder::Smallest) => least_by(&|view| store.min(view).into()),
            Some(VarOrder::Largest) => least_by(&|view| -i128::from(store.max(view))),
            Some(VarOrder::Regret) => least_by(&|view| {
                let min = store.min(view);
                i128::from(min) - i128::from(store.next_above(view, min).unwrap_or(min))
            }),
        }
    }
}

/// The geometric mean of the fewest and the most live rows among a variable's tables; without one, its size.
#[inline(always)]
fn live_rows(network: &Network, domains: &Domains, view: View) -> f64 {
    let (mut fewest, mut most) = (u64::MAX, 0);
    for column in network.columns(view.var) {
        let size = domains.size(column.row);
        (fewest, most) = (size.min(fewest), size.max(most));
    }
    if most == 0 { domains.size(view.var) as f64 } else { (fewest as i64 as f64 * most as i64 as f64).sqrt() }
}
