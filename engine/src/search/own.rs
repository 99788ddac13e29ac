//! A caller's own variable order, value order and restart rule, as parts of the settings.

use std::fmt;
use std::sync::Arc;

use super::branching::Situation;
use super::observe::State;
use super::restarts::{Cutoffs, RestartRule, Restarts, Rounds};
use super::settings::Settings;
use crate::orders::{ValueOrder, VarOrder};
use crate::store::Handle;
use crate::variable::Var;

type VarRank = Arc<dyn Fn(&State, Var) -> f64 + Send + Sync>;
type ValueRank = Arc<dyn Fn(&State, Var, i64) -> f64 + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Own {
    var_rank: Option<VarRank>,
    value_rank: Option<ValueRank>,
    cutoffs: Option<Cutoffs>,
}

impl Settings {
    /// Branches on the open variable of least `rank`, and of equals the first, until `var_order` is set again.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let seats = model.vars(3, 1..=3);
    /// model.post(all_different(&seats));
    /// let mut settings = Settings::default();
    /// settings.order_variables_by(|state, var| -(state.position(var) as f64));
    /// settings.order_values_by(|_, _, value| (value - 2).abs() as f64);
    /// assert_eq!(model.compile()?.solver_with(&settings)?.solve().unwrap().values(&seats), [3, 1, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn order_variables_by(&mut self, rank: impl Fn(&State, Var) -> f64 + Send + Sync + 'static) {
        self.var_order = None;
        self.own.var_rank = Some(Arc::new(rank));
    }

    /// Tries a variable's value of least `rank` first, and of equals the least, until `value_order` is set again.
    pub fn order_values_by(&mut self, rank: impl Fn(&State, Var, i64) -> f64 + Send + Sync + 'static) {
        self.value_order = None;
        self.own.value_rank = Some(Arc::new(rank));
    }

    /// Restarts once round *n*, counting from 0, has had `failures(n)` dead ends, until `restarts` is set again. If those
    /// numbers do not grow, the search may never end.
    pub fn restart_after(&mut self, failures: impl Fn(u64) -> u64 + Send + Sync + 'static) {
        self.restarts = None;
        self.own.cutoffs = Some(Arc::new(failures));
    }

    /// Drops each part of the caller's that a name has replaced, and gives the others a plain name to run under.
    pub(super) fn seat_own_parts(&mut self) {
        fn seat<N, P>(named: &mut Option<N>, plain: N, own: &mut Option<P>) {
            own.take_if(|_| named.is_some());
            *named = named.take().or(own.is_some().then_some(plain));
        }
        seat(&mut self.var_order, VarOrder::Input, &mut self.own.var_rank);
        seat(&mut self.value_order, ValueOrder::Min, &mut self.own.value_rank);
        seat(&mut self.restarts, Restarts::Linear, &mut self.own.cutoffs);
    }
}

/// The first item of least rank.
fn least<T: Copy>(items: impl Iterator<Item = T>, rank: impl Fn(T) -> f64) -> Option<T> {
    items.map(|item| (item, rank(item))).min_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
}

impl Own {
    #[inline]
    pub fn pick_var(&self, open: impl Iterator<Item = Handle>, situation: &Situation) -> Option<Handle> {
        let (rank, state) = (self.var_rank.as_ref()?, situation.state());
        least(open, |view| {
            if view.var < situation.space.compiled.vars().end {
                rank(&state, state.variables.var(view.var))
            } else {
                f64::INFINITY
            }
        })
    }

    #[inline]
    pub fn pick_value(
        &self,
        view: Handle,
        values: impl Iterator<Item = i64>,
        situation: &Situation,
    ) -> Option<i64> {
        let (rank, state) = (
            self.value_rank.as_ref().filter(|_| !situation.space.compiled.is_hidden(view.var))?,
            situation.state(),
        );
        let (var, origin) = (state.variables.var(view.var), state.variables.origin(view.var));
        least(values, |value| rank(&state, var, origin.wrapping_add(view.internal(value).unwrap_or(0))))
    }

    pub fn restart_rule(&self) -> Option<Box<dyn RestartRule>> {
        Some(Box::new(Rounds::with(self.cutoffs.clone()?)))
    }

    fn addresses(&self) -> [Option<*const ()>; 3] {
        fn address<T: ?Sized>(part: &Option<Arc<T>>) -> Option<*const ()> {
            part.as_ref().map(|part| Arc::as_ptr(part).cast())
        }
        [address(&self.var_rank), address(&self.value_rank), address(&self.cutoffs)]
    }
}

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        self.addresses() == other.addresses()
    }
}

impl fmt::Debug for Own {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Own").field(&self.addresses().map(|part| part.is_some())).finish()
    }
}
