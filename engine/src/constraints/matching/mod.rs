//! Domain-consistent filtering of counted values, by Régin's flow method.
//!
//! Each variable is assigned a value so that every count is within its limits. It can then take another value
//! only if the two lie on a cycle of possible moves. All unlisted values share one node that has no limits.

mod flow;
mod graph;
mod incremental;

use std::cell::RefCell;
use std::sync::Arc;

use flow::Flow;
use graph::{Components, Matrix};
pub(super) use incremental::post_incremental;

use crate::bits::{bits_from, ones};
use crate::compile::{Compiler, Occurrences};
use crate::propagator::{Narrowing, Propagator, Reason, Scope};
use crate::store::{Event, Handle, Lit, Narrowed, Past, Priority};

/// Larger graphs cost more than they save.
const MOST_EDGES: usize = 1 << 24;
/// The hint of a failure. That of a change is twice the position of its variable, plus 1 for the unlisted values.
const FAILED: usize = u32::MAX as usize;

/// Each search works on a copy of this.
#[derive(Clone)]
struct Matching<const IS_WORD: bool> {
    views: Arc<[Handle]>,
    /// The listed values, ascending. A value's position is its node; the node after them stands for all others.
    values: Arc<[i64]>,
    is_contiguous: bool,
    /// Whether each domain's word is its row of `edges`, as it stands.
    is_aligned: bool,
    /// For each variable, the nodes that it can take.
    edges: Matrix<IS_WORD>,
    flow: Flow<IS_WORD>,
    /// The last flow that was complete. It is valid for all earlier domains of this branch.
    feasible: Flow<IS_WORD>,
    moves: Matrix<IS_WORD>,
    components: Components<IS_WORD>,
}

/// Adds the propagator for limits on ascending values, unless it would be too large.
pub(super) fn post(compiler: &mut Compiler, views: &[Handle], limits: &[Occurrences]) -> bool {
    let nodes = limits.len() + 2;
    if nodes.saturating_mul(nodes.max(views.len())) > MOST_EDGES {
        return false;
    }
    let post = if nodes <= 64 { post_sized::<true> } else { post_sized::<false> };
    post(compiler, views, limits);
    true
}

fn post_sized<const IS_WORD: bool>(compiler: &mut Compiler, views: &[Handle], limits: &[Occurrences]) {
    let nodes = limits.len() + 2;
    let values: Arc<[i64]> = limits.iter().map(|limit| limit.value).collect();
    let flow =
        Flow::new(views.len(), limits.iter().map(|limit| (limit.least, limit.most)).chain([(0, usize::MAX)]));
    let is_contiguous = values.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let is_aligned = |&view: &Handle| {
        view.is_word() && values.first() == Some(&view.offset) && values.last() >= Some(&compiler.max(view))
    };
    let matching = Matching::<IS_WORD> {
        views: views.into(),
        is_contiguous,
        is_aligned: IS_WORD && is_contiguous && views.iter().all(is_aligned),
        values,
        edges: Matrix::new(views.len(), nodes),
        feasible: flow.clone(),
        flow,
        moves: Matrix::new(nodes, nodes),
        components: Components::new(nodes),
    };
    compiler.add(Regin(Arc::new(matching)));
}

impl<const IS_WORD: bool> Matching<IS_WORD> {
    /// Fills `edges` from the domains, which `window` shows. `others` says if a view has more values than these.
    fn read(&mut self, window: impl Fn(Handle, i64) -> u64, others: impl Fn(Handle, u64) -> bool) {
        self.edges.clear();
        for (index, &view) in self.views.iter().enumerate() {
            let mut listed = 0;
            for (word, values) in self.edges.row_mut(index).iter_mut().zip(self.values.chunks(64)) {
                *word = match self.is_contiguous {
                    true => window(view, values[0]) & !bits_from(values.len() as i64),
                    false => values.iter().rfold(0, |word, &value| word << 1 | window(view, value) & 1),
                };
                listed += u64::from(word.count_ones());
            }
            if others(view, listed) {
                self.edges.insert(index, self.values.len());
            }
        }
    }

    /// Whether the view had an unlisted value.
    fn had_others(values: &[i64], view: Handle, past: Past) -> bool {
        let (min, max) = (past.min(view), past.max(view));
        let is_other = |value: i64| values.binary_search(&value).is_err() && past.contains(view, value);
        let from_min = std::iter::successors(Some(min), |&value| past.root().next_above(view, value));
        from_min.take_while(|&value| value <= max).any(is_other)
    }

    /// Adds that the variable had no value outside `nodes`.
    fn confine(&self, index: usize, nodes: &Matrix<IS_WORD>, past: Past, reason: &mut Vec<Lit>) {
        let view = self.views[index];
        if !nodes.contains(0, self.values.len()) && Self::had_others(&self.values, view, past.store.past(0)) {
            return past.describe(view.var, reason);
        }
        let outside = self.values.iter().enumerate().filter(|&(node, _)| !nodes.contains(0, node));
        reason.extend(outside.map(|(_, &value)| view.is_not(value)).filter(|&lit| !past.root().holds(lit)));
    }

    #[inline(always)]
    fn prune(&self, domains: &mut Narrowing, index: usize) -> Narrowed {
        let (view, hint) = (self.views[index], index * 2);
        let home = self.components.of.row(self.flow.node_of(index));
        if self.is_aligned {
            return domains.imply(Lit::within(view.var, home[0] | !self.edges.row(index)[0]), hint);
        }
        for (chunk, (word, home)) in self.edges.row(index).iter().zip(home).enumerate() {
            for node in ones(word & !home).map(|at| chunk * 64 + at) {
                match self.values.get(node) {
                    Some(&value) => domains.imply(view.is_not(value), hint)?,
                    None => domains.restrict(view, &self.values, hint + 1)?,
                }
            }
        }
        Ok(())
    }

    fn filter(&mut self, domains: &mut Narrowing) -> Narrowed {
        if self.is_aligned {
            self.views
                .iter()
                .enumerate()
                .for_each(|(index, view)| self.edges.row_mut(index)[0] = domains.word(view.var));
        } else {
            self.read(|view, start| domains.window(view, start), |view, listed| domains.size(view) > listed);
        }
        if !self.flow.repair(&self.edges) {
            return Err(domains.fail_with(FAILED));
        }
        if domains.is_learning() {
            self.feasible.clone_from(&self.flow);
        }
        self.flow.moves(&self.edges, &mut self.moves);
        self.components.find(&self.moves, (0..self.views.len()).map(|index| self.flow.node_of(index)));
        (0..self.views.len()).try_for_each(|index| self.prune(domains, index))
    }

    /// The variables assigned to a set of nodes that no move leaves are the reason why no other can enter it.
    fn explain(&mut self, lit: Lit, hint: usize, past: Past, reason: &mut Vec<Lit>) {
        let (closed, flow) = if hint == FAILED {
            (self.flow.obstacle().clone(), &self.flow)
        } else {
            let values = self.values.clone();
            self.read(
                |view, start| past.window(view, start),
                |view, _| Self::had_others(&values, view, past),
            );
            self.feasible.moves(&self.edges, &mut self.moves);
            let view = self.views[hint / 2];
            let refused = (0..values.len()).filter(|&node| view.is_refused_by(lit, values[node]));
            let closed = if hint % 2 == 1 {
                past.describe(view.var, reason);
                self.moves.reach([values.len()])
            } else {
                self.moves.reach(refused)
            };
            (closed, &self.feasible)
        };
        for index in (0..self.views.len()).filter(|&index| flow.is_within(index, &closed)) {
            self.confine(index, &closed, past, reason);
        }
    }
}

#[derive(Clone)]
struct Regin<const IS_WORD: bool>(Arc<Matching<IS_WORD>>);

impl<const IS_WORD: bool> Propagator for Regin<IS_WORD> {
    type Handles = RefCell<Matching<IS_WORD>>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.0.views, Event::Domain);
        scope.set_priority(Priority::Low);
        scope.set_idempotent();
        RefCell::new((*self.0).clone())
    }

    fn propagate(&self, matching: &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        matching.borrow_mut().filter(domains)
    }

    fn explain(&self, matching: &Self::Handles, reason: &mut Reason) {
        let (lit, hint) = (reason.lit(), reason.hint());
        let (past, reason) = reason.split();
        matching.borrow_mut().explain(lit, hint, past, reason);
    }

    fn reset(&self, matching: &mut Self::Handles) {
        matching.get_mut().flow.clear();
    }
}
