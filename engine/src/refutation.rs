//! Which constraints take part when propagation alone shows that there is no solution.

use indexmap::IndexSet;

use crate::compile::Program;
use crate::learn::Analysis;
use crate::limits::{Limits, Watch};
use crate::model::Literal;
use crate::propagation::Propagation;
use crate::store::Cause;

impl Program {
    /// The labels of constraints that, with the unlabelled ones, refute some assumptions by propagation. The one
    /// that meets the contradiction comes first. `None` if propagation finds none within the limits.
    #[doc(hidden)]
    pub fn refutation(
        &self,
        assumed: impl IntoIterator<Item = Literal>,
        limits: &Limits,
    ) -> Option<Vec<&str>> {
        let (compiled, watch) = (self.usual(), Watch::start(limits));
        let mut propagation = Propagation::new(compiled.clone());
        propagation.clear();
        propagation.store.start_log();
        propagation.store.push_level();
        propagation.wake_all();
        for literal in assumed {
            propagation.store.assert(compiled.variables.expect_lit(literal), Cause::Choice);
        }
        while let Ok(is_settled) = propagation.propagate() {
            if is_settled || watch.cause().is_some() {
                return None;
            }
        }
        let causes = Analysis::default().causes(&mut propagation, &watch)?;
        let parts = causes.into_iter().filter_map(|cause| match cause {
            Cause::Rows(filter) => compiled.network.part_behind(Cause::Filter(filter)),
            _ => compiled.network.part_behind(cause),
        });
        let labels = parts.filter_map(|part| self.model().constraints[part].label.as_deref());
        Some(Vec::from_iter(labels.collect::<IndexSet<_>>()))
    }
}
