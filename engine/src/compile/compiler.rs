//! What a constraint's recipe works with: it adds filters, clauses and hidden variables here.

use std::ops::Deref;

use smallvec::SmallVec;

use super::layout::Layout;
use super::{Compiled, Habits, Network, Part};
use crate::clauses::Clauses;
use crate::constraints::{CountedGroup, Guarded, TableUse};
use crate::filter::Filter;
use crate::model::{Constraint, Domain, Literal, Model, ModelError, Objective, Phase, Structure};
use crate::store::{Digest, Domains, Event, Followers, List, Lit, Op, Priority, Queue, Rank, View};

/// Whether a filter must be woken by its own changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rerun {
    Yes,
    /// One call reaches its fixpoint, unless a variable is twice in its scope.
    No,
}

pub(crate) struct Compiler<'a> {
    model: &'a Model,
    layout: Layout,
    /// Whether to use domain consistency wherever it is offered.
    pub is_strong: bool,
    /// What is added now applies only when all of these hold.
    guards: SmallVec<[Lit; 2]>,
    filters: Vec<Box<dyn Filter>>,
    ranks: Vec<Rank>,
    habits: Vec<Habits>,
    subscribed: Vec<(u32, Event, u32)>,
    followers: Followers,
    clauses: Vec<Box<[Lit]>>,
    parts: Vec<Part>,
    tables: Vec<TableUse>,
    groups: Vec<CountedGroup>,
}

impl Deref for Compiler<'_> {
    type Target = Domains;

    /// The declared domains.
    fn deref(&self) -> &Domains {
        &self.layout.domains
    }
}

impl<'a> Compiler<'a> {
    /// Gives `None` once `is_stopped`, which is asked before each variable and each constraint.
    pub(super) fn compile(
        model: &'a Model,
        is_strong: bool,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Compiled>, ModelError> {
        let mut rows = vec![None; model.variables.len()];
        let mut hidden = 0;
        for constraint in model.constraints.iter().map(|posted| &posted.constraint) {
            hidden += constraint.hidden;
            if let (Structure::Rows(count), Some(var)) = (constraint.structure, constraint.scope.last())
                && let (true, Some(entry)) = (var.is_plain(), rows.get_mut(var.index as usize))
            {
                *entry = Some(count);
            }
        }
        let mut layout = Layout::new(model.variables.len() + hidden, None);
        for (index, (maker, domain)) in model.variables.iter().enumerate() {
            if is_stopped() {
                return Ok(None);
            }
            layout
                .place(*maker, domain, rows[index])
                .map_err(|error| error.at(format!("variable {index}")))?;
        }
        let mut compiler = Compiler::new(model, layout, is_strong);
        for (index, posted) in model.constraints.iter().enumerate() {
            if is_stopped() {
                return Ok(None);
            }
            compiler.post_part(&posted.constraint).map_err(|error| {
                let label = posted.label.as_ref().map_or(String::new(), |label| format!(" {label:?}"));
                error.at(format!("constraint {} ({}{label})", index + 1, posted.constraint.name))
            })?;
        }
        compiler.finish(model).map(Some)
    }

    /// Compiles one constraint of the model alone, and returns it with the views of its scope.
    pub fn isolate(&self, constraint: &Constraint) -> Result<(Compiled, Vec<View>), ModelError> {
        let mut subset: Vec<u32> = constraint.scope.iter().map(|var| var.index).chain([0]).collect();
        subset.sort_unstable();
        subset.dedup();
        let mut layout = Layout::new(subset.len() + constraint.hidden, Some(subset.clone()));
        for index in subset {
            let (maker, domain) = &self.model.variables[index as usize];
            layout.place(*maker, domain, None)?;
        }
        let mut compiler = Compiler::new(self.model, layout, false);
        compiler.post_part(constraint)?;
        let views = compiler.views(constraint)?;
        Ok((compiler.finish(&Model::new())?, views))
    }

    fn new(model: &'a Model, layout: Layout, is_strong: bool) -> Self {
        let (guards, filters, ranks, habits, subscribed, clauses, parts, tables, groups) = Default::default();
        Compiler {
            model,
            layout,
            is_strong,
            guards,
            filters,
            ranks,
            habits,
            subscribed,
            followers: Followers::default(),
            clauses,
            parts,
            tables,
            groups,
        }
    }

    fn views(&self, constraint: &Constraint) -> Result<Vec<View>, ModelError> {
        constraint.scope.iter().map(|&var| self.layout.variables.view(var)).collect()
    }

    fn post_part(&mut self, constraint: &Constraint) -> Result<(), ModelError> {
        let (filters, clauses, views) = (self.filters.len(), self.clauses.len(), self.views(constraint)?);
        let announced = self.tables.len() + self.groups.len();
        (constraint.recipe)(self, &views)?;
        let is_announced = self.tables.len() + self.groups.len() > announced;
        self.habits[filters..].iter_mut().for_each(|habits| habits.cost += views.len() as u32);
        let mut scope: Vec<u32> = views.iter().map(|view| view.var).filter(|&var| var != 0).collect();
        scope.sort_unstable();
        scope.dedup();
        let (filters, clauses) = (filters..self.filters.len(), clauses..self.clauses.len());
        self.parts.push(Part { scope: scope.into(), filters, clauses, is_announced });
        Ok(())
    }

    /// Adds a constraint that is a part of the one being compiled.
    pub fn post(&mut self, constraint: &Constraint) -> Result<(), ModelError> {
        let views = self.views(constraint)?;
        (constraint.recipe)(self, &views)
    }

    pub fn lit(&self, literal: Literal) -> Result<Lit, ModelError> {
        self.layout.variables.lit(literal)
    }

    /// A variable that no search branches on: propagation must settle it once the constraint's scope is fixed.
    pub fn hidden(&mut self, domain: impl Into<Domain>) -> Result<View, ModelError> {
        self.layout.place(self.model.id, &domain.into(), None)
    }

    /// A hidden variable that numbers `count` rows.
    pub fn hidden_rows(&mut self, count: usize) -> Result<View, ModelError> {
        self.layout.place(self.model.id, &(0..count as i64).into(), Some(count))
    }

    /// The slot of a new trailed cell.
    pub fn cell(&mut self, word: u64) -> usize {
        self.layout.cell(word)
    }

    /// Whether these views are too many to read again at each run.
    pub fn is_long(&self, views: &[View]) -> bool {
        views.len() > self.model.longest_reread
    }

    /// Follows the changes to these views, by their positions.
    pub fn follow(&mut self, views: &[View]) -> List {
        self.followers.add(views.len(), views.iter().map(|view| view.var).zip(0..))
    }

    /// A digest of a list, if it is long. Each member is the variables that its position depends on.
    pub fn digest<S: Copy + Default, const N: usize>(
        &mut self,
        members: impl ExactSizeIterator<Item = [u32; N]>,
    ) -> Option<Box<Digest<S>>> {
        let lengths = (members.len(), self.model.longest_reread);
        let dependencies = members.enumerate().flat_map(|(at, vars)| vars.map(|var| (var, at)));
        Digest::new(&mut self.followers, lengths, dependencies)
    }

    /// Makes what `body` adds apply only when `guard` holds.
    pub fn when(
        &mut self,
        guard: Lit,
        body: impl FnOnce(&mut Self) -> Result<(), ModelError>,
    ) -> Result<(), ModelError> {
        if self.holds(guard) {
            return body(self);
        }
        self.guards.push(guard);
        let result = body(self);
        self.guards.pop();
        result
    }

    /// Tells the count-based heuristics of a table.
    pub fn announce_table(&mut self, table: TableUse) {
        if self.guards.is_empty() {
            self.tables.push(table);
        }
    }

    /// Tells them of a group whose values are counted.
    pub fn announce_group(&mut self, group: CountedGroup) {
        if self.guards.is_empty() {
            self.groups.push(group);
        }
    }

    /// Requires one of these literals.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let mut lits: Vec<Lit> = lits.into_iter().chain(self.guards.iter().map(|&guard| !guard)).collect();
        lits.retain(|&lit| !self.fails(lit));
        lits.sort_by_key(|lit| (lit.var, lit.op as u8, lit.data));
        lits.dedup_by(|next, kept| {
            let is_mergeable = next.var == kept.var && next.op == Op::In;
            kept.data |= if is_mergeable { next.data } else { 0 };
            is_mergeable || next == kept
        });
        if !lits.iter().any(|&lit| self.holds(lit)) {
            self.clauses.push(if lits.is_empty() { [Lit::FALSE].into() } else { lits.into() });
        }
    }

    /// Requires `view` to lie in `0..count`.
    pub fn index_into(&mut self, view: View, count: usize) {
        self.clause([view.at_least(0)]);
        self.clause([view.below(count as i64)]);
    }

    /// Adds a filter that `event` on any of `views` wakes.
    pub fn add(
        &mut self,
        filter: impl Filter + Clone + 'static,
        views: &[View],
        event: Event,
        rank: impl Into<Rank>,
        rerun: Rerun,
    ) {
        self.add_watching(filter, views.iter().map(|&view| (view, event)), rank.into(), rerun);
    }

    /// Adds a filter that each view's own event wakes.
    pub fn add_watching(
        &mut self,
        filter: impl Filter + Clone + 'static,
        watches: impl Iterator<Item = (View, Event)>,
        rank: Rank,
        rerun: Rerun,
    ) {
        let (id, domains) = (self.filters.len() as u32, &self.layout.domains);
        let open =
            watches.filter(|&(view, _)| !domains.is_fixed(view)).map(|(view, event)| (view.var, event, id));
        let mut watches: SmallVec<[_; 32]> =
            open.chain(self.guards.iter().map(|guard| (guard.var, Event::Domain, id))).collect();
        let mentions = watches.len();
        watches.sort_unstable();
        watches.dedup_by_key(|watch| watch.0);
        self.habits.push(Habits { reruns: rerun == Rerun::Yes || watches.len() < mentions, cost: 1 });
        self.subscribed.extend(watches);
        self.ranks.push(rank);
        self.filters.push(match self.guards.is_empty() {
            true => Box::new(filter),
            false => Box::new(Guarded::new(self.guards.clone(), filter)),
        });
    }

    /// Ends compiling, with what `model` says of the search.
    fn finish(self, model: &Model) -> Result<Compiled, ModelError> {
        let Layout { variables, mut domains } = self.layout;
        let queue = Queue::new(&self.subscribed, self.ranks, domains.forms.len(), &mut domains.cells);
        let view = |var, place: &str| variables.view(var).map_err(|error| error.at(place));
        let mut is_distinguishing = vec![model.distinguishing.is_none(); model.variables.len()];
        for &var in model.distinguishing.iter().flatten() {
            is_distinguishing[view(var, "distinguish")?.var as usize] = true;
        }
        let objective = match model.objective {
            Some(Objective { var, is_maximised }) => {
                Some(Objective { var: view(var, "the objective")?, is_maximised })
            }
            None => None,
        };
        let mut phases = Vec::new();
        for &Phase { ref vars, var_order, value_order } in &model.phases {
            let vars = vars.iter().map(|&var| view(var, "branch_on")).collect::<Result<_, _>>()?;
            phases.push(Phase { vars, var_order, value_order });
        }
        Ok(Compiled {
            network: Network::new(self.parts, self.tables, self.groups, domains.forms.len()),
            clauses: Clauses::new(self.clauses, &domains),
            variables,
            declared: domains,
            queue,
            followers: self.followers,
            longest_reread: self.model.longest_reread,
            filters: self.filters,
            habits: self.habits,
            is_distinguishing,
            objective,
            phases,
        })
    }
}

impl From<Priority> for Rank {
    fn from(priority: Priority) -> Rank {
        Rank::Fixed(priority)
    }
}
