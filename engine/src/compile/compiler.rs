//! What a constraint is posted to: it adds its propagators, clauses and hidden variables here.

use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::compiled::{Compiled, Costs, Goal, Objective, Phase, Scheduling};
use super::differences::Differences;
use super::layout::{Layout, Use};
use super::likeness::{Families, UnlikeGroup};
use super::network::{ConstraintInfo, CountedGroup, Network};
use crate::clauses::{self, Clauses};
use crate::propagator::{Blueprint, Declarations, Guards, Memo, Placement, Propagator, Prototype, Scope};
use crate::store::{Domains, Event, Handle, Lit, NoticeBoard, Priority, Queue, Rank, Subscription};
use crate::table::PostedTable;
use crate::variable::{Domain, Mistake, ModelError};

#[derive(Default)]
pub(crate) struct Compiler {
    layout: Layout,
    /// Whether to use domain consistency wherever it is offered.
    pub is_strong: bool,
    longest_reread: usize,
    first_hidden: u32,
    /// What is added now applies only when all of these hold.
    guards: Guards,
    propagators: Vec<Box<dyn Blueprint>>,
    ranks: Vec<Rank>,
    scheduling: Vec<Scheduling>,
    subscriptions: Vec<Subscription>,
    notices: NoticeBoard,
    clauses: Vec<Box<[Lit]>>,
    constraints: Vec<ConstraintInfo>,
    tables: Vec<PostedTable>,
    groups: Vec<CountedGroup>,
    unlike: Vec<UnlikeGroup>,
    differences: Differences,
    guessable: Vec<u32>,
    pub starts: indexmap::IndexSet<Handle>,
}

impl Deref for Compiler {
    type Target = Domains;

    /// The declared domains.
    fn deref(&self) -> &Domains {
        &self.layout.domains
    }
}

/// Compiling a model.
impl Compiler {
    /// A compiler for a model whose own variables have been placed.
    pub fn new(layout: Layout, is_strong: bool, longest_reread: usize) -> Self {
        Compiler { first_hidden: layout.len(), layout, is_strong, longest_reread, ..Compiler::default() }
    }

    /// A compiler for copies of some variables and room for `hidden` more, with the same views of the copies.
    pub fn for_copies(&self, views: &[Handle], hidden: usize) -> Result<(Compiler, Vec<Handle>), ModelError> {
        let mut vars: Vec<u32> = views.iter().map(|view| view.var).chain([0]).collect();
        vars.sort_unstable();
        vars.dedup();
        let mut layout = Layout::new(vars.len() + hidden);
        let copies = vars.iter().map(|&var| layout.place(0, &self.domain(var), Use::Any));
        let copies: Vec<Handle> = copies.collect::<Result<_, _>>()?;
        let views = views.iter().map(|view| {
            let copy = copies[vars.partition_point(|&var| var < view.var)];
            Handle { scale: view.scale, offset: view.external(copy.offset), ..copy }
        });
        Ok((Compiler::new(layout, false, self.longest_reread), views.collect()))
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Takes all that `post` adds for the next constraint, whose variables these are.
    pub fn constraint(
        &mut self,
        views: &[Handle],
        post: impl FnOnce(&mut Self) -> Result<(), ModelError>,
    ) -> Result<(), ModelError> {
        let (propagators, clauses, hidden) = (self.propagators.len(), self.clauses.len(), self.layout.len());
        let announced = self.tables.len() + self.groups.len();
        post(self)?;
        self.scheduling[propagators..]
            .iter_mut()
            .for_each(|scheduling| scheduling.cost += views.len() as u32);
        let mut scope: SmallVec<[u32; 32]> =
            views.iter().map(|view| view.var).filter(|&var| var != 0).collect();
        scope.sort_unstable();
        scope.dedup();
        self.constraints.push(ConstraintInfo {
            scope: scope[..].into(),
            propagators: propagators..self.propagators.len(),
            clauses: clauses..self.clauses.len(),
            hidden: hidden..self.layout.len(),
            is_announced: self.tables.len() + self.groups.len() > announced,
        });
        Ok(())
    }

    /// Ends compiling. The first `own` variables are the model's.
    pub fn finish(self, own: usize, goal: &Goal) -> Result<Compiled, ModelError> {
        let placed = self.layout.len();
        let Layout { variables, mut domains } = self.layout;
        let queue = Queue::new(&self.subscriptions, self.ranks, domains.forms.len(), &mut domains.cells);
        let view = |var, place: &str| variables.view(var).map_err(|error| error.at(place));
        let mut is_distinguishing = vec![goal.distinguishing.is_none(); own];
        for &var in goal.distinguishing.iter().flatten() {
            is_distinguishing[view(var, "distinguish")?.var as usize] = true;
        }
        let objective = goal.objective.map(|Objective { var, is_maximised }| {
            view(var, "the objective").map(|var| Objective { var, is_maximised })
        });
        let phases = goal.phases.iter().map(|&Phase { ref vars, var_order, value_order }| {
            let vars = vars.iter().map(|&var| view(var, "branch_on")).collect::<Result<_, _>>()?;
            Ok(Phase { vars, var_order, value_order })
        });
        let warm_start = goal.warm_start.iter().map(|&(var, value)| Ok(view(var, "warm_start")?.is(value)));
        Ok(Compiled {
            warm_start: warm_start.collect::<Result<_, _>>()?,
            costs: Costs::default(),
            spare: placed..placed,
            is_defined: Vec::new(),
            is_numeric: Vec::new(),
            objective: objective.transpose()?,
            phases: phases.collect::<Result<_, _>>()?,
            network: Network::new(
                self.constraints,
                self.tables,
                (self.groups, self.unlike),
                domains.forms.len(),
            ),
            clauses: Clauses::new(self.clauses, &domains),
            differences: self.differences.finish(),
            guessable: self.guessable,
            starts: self.starts.into_iter().collect(),
            variables,
            declared: domains,
            queue,
            notices: self.notices,
            longest_reread: self.longest_reread,
            propagators: self.propagators,
            scheduling: self.scheduling,
            is_distinguishing,
        })
    }
}

/// Posting one constraint.
impl Compiler {
    /// A variable that no search branches on: propagation must settle it once the constraint's scope is fixed.
    pub fn hidden(&mut self, domain: impl Into<Domain>) -> Result<Handle, ModelError> {
        self.layout.place(0, &domain.into(), Use::Any)
    }

    /// A hidden Boolean, as its being true, that is worth branching on once it has taken part in conflicts.
    pub fn guessable(&mut self) -> Result<Lit, ModelError> {
        let view = self.hidden(0..=1)?;
        self.guessable.push(view.var);
        Ok(view.is(1))
    }

    /// A hidden variable that numbers `count` rows.
    pub fn hidden_rows(&mut self, count: usize) -> Result<Handle, ModelError> {
        self.layout.place(0, &(0..count as i64).into(), Use::Rows(count))
    }

    /// A memo that several propagators can share.
    pub fn memo(&mut self, initial: u64) -> Memo {
        self.layout.domains.cells.push(initial);
        Memo(self.cells.len() as u32 - 1)
    }

    /// Whether these views are too many to read again at each run.
    pub fn is_long(&self, views: &[Handle]) -> bool {
        views.len() > self.longest_reread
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

    pub fn is_hidden(&self, var: u32) -> bool {
        var >= self.first_hidden
    }

    pub fn is_guarded(&self) -> bool {
        !self.guards.is_empty()
    }

    /// Leaves the innermost guard, or [`Lit::TRUE`] if there is none, for what `body` adds to deal with.
    pub fn taking_guard(&mut self, body: impl FnOnce(&mut Self, Lit)) {
        let guard = self.guards.pop();
        body(self, guard.unwrap_or(Lit::TRUE));
        self.guards.extend(guard);
    }

    /// Says that the next propagator keeps the sum of these terms, which have no offsets, at most `most` while
    /// `condition` holds. It is of interest if it ties two large variables to each other.
    pub fn announce_sum(&mut self, terms: &[Handle], most: i64, condition: Lit) {
        let mut terms = match *terms {
            [a, b] => [a, b, Handle::constant(0)],
            [a, b, c] => [a, b, c],
            _ => return,
        };
        let width = |term: Handle| match term.scale {
            1 | -1 if !term.is_small() => self.internal_max(term).abs_diff(self.internal_min(term)),
            _ => 0,
        };
        terms.sort_by_key(|&term| !width(term));
        if width(terms[1]) > 0 {
            let guards = self.guards.iter().copied().chain([condition]).collect();
            self.differences.add(terms, most, guards, self.propagators.len() as u32);
        }
    }

    /// Tells the count-based heuristics of a table.
    pub fn announce_table(&mut self, table: PostedTable) {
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

    /// Tells them of variables whose values must be unlike.
    pub fn announce_unlike(&mut self, views: Arc<[Handle]>, families: Families) {
        if self.guards.is_empty() {
            self.unlike.push((views, families));
        }
    }

    /// Requires one of these literals.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let lits = lits.into_iter().chain(self.guards.iter().map(|&guard| !guard));
        self.clauses.extend(clauses::simplify(lits, &self.layout.domains));
    }

    /// Requires `view` to lie in `0..count`.
    pub fn index_into(&mut self, view: Handle, count: usize) {
        self.clause([view.at_least(0)]);
        self.clause([view.below(count as i64)]);
    }

    /// Adds a propagator that was given its handles when it was made.
    pub fn add(&mut self, code: impl Propagator + Clone) {
        let declarations = self.survey(&code, &[]);
        self.install(code, Box::default(), declarations);
    }

    /// Adds a propagator that asks for these views by variable.
    pub fn add_watching(
        &mut self,
        code: impl Propagator + Clone,
        views: &[Handle],
    ) -> Result<(), ModelError> {
        let watched: Box<[Handle]> = views.iter().enumerate().map(|(at, view)| view.numbered(at)).collect();
        let declarations = self.survey(&code, &watched);
        if declarations.has_unfit_mask {
            let advice =
                "it needs unscaled variables whose values lie among the 64 from where its masks start";
            return Err(ModelError::new(Mistake::TooLarge, advice));
        }
        self.install(code, watched, declarations);
        Ok(())
    }

    fn placement(&self) -> Placement {
        Placement { memo: self.cells.len() as u32, notices: self.notices.next().0 }
    }

    fn survey(&self, code: &impl Propagator, watched: &[Handle]) -> Declarations {
        let (mut declarations, place) = (Declarations::default(), (self.placement(), self.longest_reread));
        code.attach(&mut Scope::new(Some((self, watched)), place, Some(&mut declarations)));
        declarations
    }

    fn install(&mut self, code: impl Propagator + Clone, watched: Box<[Handle]>, declarations: Declarations) {
        let (placement, guards) = (self.placement(), self.guards.clone());
        self.subscribe(declarations);
        self.propagators.push(Box::new(Prototype { code, watched, placement, guards }));
    }

    /// Makes room for the next propagator's state, and lets it hear of the changes that it watches.
    fn subscribe(&mut self, Declarations { watches, memos, lists, rank, is_idempotent, .. }: Declarations) {
        self.layout.domains.cells.extend(memos);
        for (length, dependencies) in lists {
            self.notices.add(length, dependencies.into_iter());
        }
        let id = self.propagators.len() as u32;
        let open = watches.into_iter().filter(|&(view, _)| !self.is_fixed(view));
        let on_guards = self.guards.iter().map(|guard| (guard.var, Event::Domain, id));
        let mut watches: SmallVec<[_; 32]> =
            open.map(|(view, event)| (view.var, event, id)).chain(on_guards).collect();
        let mentions = watches.len();
        watches.sort_unstable();
        watches.dedup_by_key(|watch| watch.0);
        self.scheduling
            .push(Scheduling { is_idempotent: is_idempotent && watches.len() == mentions, cost: 1 });
        self.subscriptions.extend(watches);
        self.ranks.push(rank.unwrap_or(Rank::Fixed(Priority::Normal)));
    }
}
