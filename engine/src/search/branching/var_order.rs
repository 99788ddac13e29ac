//! The orders in which variables are chosen. Ties go to the earlier variable.

use super::heuristics::{Group, Heuristics};
use super::situation::Situation;
use crate::compile::Network;
use crate::orders::VarOrder;
use crate::processor::with_bit_instructions;
use crate::search::path::Cursor;
use crate::store::{Domains, Handle};

/// The engine's own orders look no further ahead than this, so that a huge model costs linear time.
const HORIZON: usize = 2048;

impl VarOrder {
    /// Whether the order prefers a variable with few legal values.
    fn counts_values(self) -> bool {
        matches!(
            self,
            Self::Dom | Self::MrvDegree | Self::DomDeg | Self::DomWdeg | Self::Activity | Self::Support
        )
    }
}

/// The first open view with the least ratio. There is at least one open view.
#[inline(always)]
fn least(vars: &[Handle], situation: &Situation, ratio: impl Fn(Handle) -> (f64, f64)) -> Handle {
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
fn fewest_per_weight(vars: &[Handle], domains: &Domains, weights: &[f64]) -> Handle {
    let (mut best, mut best_size, mut best_weight) = (0, 1.0, 0.0);
    for (at, view) in vars.iter().enumerate() {
        let size = if view.is_small() {
            f64::from(domains.word(view.var).count_ones())
        } else {
            domains.size(*view) as f64
        };
        // A fixed variable weighs nothing.
        let weight = weights[view.var as usize] * (size - 1.0).min(1.0);
        if size * best_weight < best_size * weight {
            (best, best_size, best_weight) = (at, size, weight);
        }
    }
    vars[best]
}

impl Heuristics {
    /// A variable of the group at the cursor, which is on its first open one.
    #[inline]
    pub(super) fn pick_var(&mut self, cursor: Cursor, situation: &mut Situation) -> Handle {
        let Group { vars, var_order: order, ranking, .. } = &self.groups[cursor.group];
        let (order, first) = (*order, vars[cursor.position]);
        let draw = if order == Some(VarOrder::Random) { self.random.fraction() } else { 0.0 };
        if let Some(future_degree) = &mut self.future_degree {
            future_degree.refresh(&situation.space.compiled.network, &mut situation.space.store);
        }
        if order == Some(VarOrder::Neighbour) {
            return self.neighbours.pick(cursor.group, vars, first, situation);
        } else if ranking.is_some() {
            return self.ranked_var(cursor.group, draw, situation).unwrap_or(first);
        }
        // Until something fails, nothing speaks for one wide range rather than another.
        if order.is_none()
            && !first.is_small()
            && self.var_weights.is_fresh()
            && situation.space.compiled.is_numeric[first.var as usize]
        {
            return first;
        }
        let vars = &vars[cursor.position..];
        let textbook = situation.textbook.as_mut().filter(|textbook| textbook.tests_values());
        let Some(textbook) = textbook.filter(|_| order.is_some_and(VarOrder::counts_values)) else {
            return self.best_var(order, vars, draw, situation);
        };
        let (level, store) = (situation.space.store.level(), &mut situation.space.store);
        store.push_level();
        let emptied =
            textbook.look_ahead(store, true).err().and_then(|var| vars.iter().find(|view| view.var == var));
        let best = emptied.copied().unwrap_or_else(|| self.best_var(order, vars, draw, situation));
        situation.space.store.undo_to(level);
        best
    }

    /// What [`best_var`](Self::best_var) would take from a long group.
    fn ranked_var(&mut self, group: usize, draw: f64, situation: &mut Situation) -> Option<Handle> {
        // Both are lent out, since comparing variables reads all the rest.
        let mut ranking = self.groups[group].ranking.take()?;
        let mut notices = std::mem::take(&mut situation.space.store.notices);
        let (Group { vars, var_order, .. }, store) = (&self.groups[group], &situation.space.store);
        let (winner, open) = ranking
            .refresh(vars, (store, &mut notices), |few| self.best_var(*var_order, few, 0.0, situation));
        let is_drawn = *var_order == Some(VarOrder::Random);
        let picked = if is_drawn { ranking.nth(vars, store, (draw * open as f64) as usize) } else { winner };
        (self.groups[group].ranking, situation.space.store.notices) = (Some(ranking), notices);
        picked
    }

    fn by_support(&self, vars: &[Handle], situation: &Situation) -> Handle {
        let (store, network) = (&situation.space.store, &situation.space.compiled.network);
        with_bit_instructions(
            #[inline(always)]
            || {
                least(
                    vars,
                    situation,
                    #[inline(always)]
                    |view| {
                        let weight = self.var_weights.values[view.var as usize];
                        (store.size(view) as f64 * live_rows(network, store, view), weight * weight)
                    },
                )
            },
        )
    }

    /// One of `vars`, whose first is open. `draw` is a random fraction if the order needs one.
    fn best_var(&self, order: Option<VarOrder>, vars: &[Handle], draw: f64, situation: &Situation) -> Handle {
        let (store, network) = (&situation.space.store, &situation.space.compiled.network);
        let size = |view: Handle| store.size(view) as f64;
        let weight = |view: Handle| self.var_weights.values[view.var as usize];
        let future_degree = |view: Handle, weight: &dyn Fn(usize) -> f64| {
            let is_other = |&var: &u32| var != view.var && situation.is_open(store.plain(var));
            let has_other = |&constraint: &usize| match &self.future_degree {
                Some(future_degree) => future_degree.has_two_open(constraint),
                None => network.constraints[constraint].scope.iter().any(is_other),
            };
            let graph = situation.textbook.as_ref().and_then(|textbook| textbook.graph());
            let arcs =
                graph.into_iter().flat_map(|graph| graph.neighbours(view.var)).filter(|arc| is_other(&arc.0));
            let constraints =
                network.constraints_of[view.var as usize].iter().map(|&constraint| constraint as usize);
            let whole =
                constraints.filter(|&own| graph.is_none_or(|graph| !graph.covers(own))).filter(has_other);
            whole.chain(arcs.map(|arc| arc.1)).map(weight).sum::<f64>()
        };
        let open = || vars.iter().copied().filter(|&view| situation.is_open(view));
        let least_by = |key: &dyn Fn(Handle) -> i128| open().min_by_key(|&view| key(view)).unwrap_or(vars[0]);
        let near = &vars[..vars.len().min(HORIZON)];
        match order {
            None if self.counts_rows => self.by_support(near, situation),
            None if situation.textbook.is_some() => least(near, situation, |view| (size(view), weight(view))),
            None => with_bit_instructions(
                #[inline(always)]
                || fewest_per_weight(near, store, &self.var_weights.values),
            ),
            Some(VarOrder::Input | VarOrder::Neighbour) => {
                self.own.pick_var(open(), situation).unwrap_or(vars[0])
            }
            Some(VarOrder::Random) => open().nth((draw * open().count() as f64) as usize).unwrap_or(vars[0]),
            Some(VarOrder::Dom) => least(vars, situation, |view| (size(view), 1.0)),
            Some(VarOrder::DomDeg) => {
                least(vars, situation, |view| (size(view), future_degree(view, &|_| 1.0)))
            }
            Some(VarOrder::DomWdeg) => {
                let rejections = |constraint: usize| {
                    situation.textbook.as_ref().map_or(0.0, |textbook| textbook.rejections[constraint])
                };
                let weight = |constraint: usize| self.constraint_weights[constraint] + rejections(constraint);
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
            Some(VarOrder::Degree) => least(vars, situation, |view| (-future_degree(view, &|_| 1.0), 1.0)),
            Some(VarOrder::MrvDegree) => {
                let fewest = open().map(|view| store.size(view)).min();
                let tied = open().filter(|&view| Some(store.size(view)) == fewest);
                tied.min_by_key(|&view| -future_degree(view, &|_| 1.0) as i64).unwrap_or(vars[0])
            }
            Some(VarOrder::Occurrence) => {
                least_by(&|view| -(network.constraints_of[view.var as usize].len() as i128))
            }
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
fn live_rows(network: &Network, domains: &Domains, view: Handle) -> f64 {
    let (mut fewest, mut most) = (u64::MAX, 0);
    for column in network.columns(view.var) {
        let size = domains.count(column.row);
        (fewest, most) = (size.min(fewest), size.max(most));
    }
    if most == 0 { domains.size(view) as f64 } else { (fewest as i64 as f64 * most as i64 as f64).sqrt() }
}
