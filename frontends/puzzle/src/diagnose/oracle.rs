//! Many related questions about one model: can these assumptions hold, and which of them are needed to say no?

use indexmap::IndexSet;
use quandary_engine::{
    Answer, Deduced, Deduction, Literal, Model, Origin, Settings, Solution, Solver, Strategy,
};

use super::effort::Effort;
use crate::Error;

/// A proof by propagation is read back for this many steps. For a longer one, conflict analysis is far quicker.
const TRACED_STEPS: usize = 2000;
/// A search is long with more dead ends than this.
const LONG_SEARCH: u64 = 50;

/// Assumptions that cannot hold together.
pub(super) type Core = IndexSet<Literal>;

/// Whether some assumptions can hold.
pub(super) enum Reply {
    Solved(Solution),
    Impossible(Core),
    /// The effort did not settle it.
    Open,
}

pub(super) struct Oracle<'a> {
    /// `None` if time ran out while compiling, which leaves every question open.
    solvers: Option<Solvers>,
    effort: &'a Effort<'a>,
}

struct Solvers {
    incremental: Solver,
    /// Plain backtracking, whose steps are many times cheaper, and which soon fills a large grid with few clues.
    backtracker: Option<Solver>,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(model: &Model, seed: u64, effort: &'a Effort<'a>) -> Result<Self, Error> {
        let program = effort.limits(0).map(|limits| model.compile_within(&limits)).transpose()?;
        let Some(Ok(program)) = program else { return Ok(Self { solvers: None, effort }) };
        // The task's strategy is not used: a forced one may not serve a model with switches.
        let solver = |strategy| {
            let mut settings = Settings::default();
            (settings.strategy, settings.seed) = (strategy, seed);
            program.solver_with(&settings)
        };
        let solvers =
            Solvers { incremental: solver(Strategy::Auto)?, backtracker: Some(solver(Strategy::General)?) };
        Ok(Self { solvers: Some(solvers), effort })
    }

    /// Leaves every question to the incremental solver, for a model in which each solution lies near the last.
    pub(super) fn without_backtracker(mut self) -> Self {
        self.solvers.iter_mut().for_each(|solvers| solvers.backtracker = None);
        self
    }

    /// If propagation alone refutes these assumptions, those that it uses, the nearest to the conflict first.
    pub(super) fn propagate(&mut self, assumed: &[Literal]) -> Option<Core> {
        let solver = self.solvers.as_mut()?.incremental.set_limits(&self.effort.limits(0)?);
        let deduced = solver.propagate(assumed.iter().copied()).ok()?;
        let traced = deduced.conflict().map(|conflict| trace_back(&deduced, conflict, assumed));
        self.effort.pay(assumed.len(), solver.stats());
        let (mut near, is_whole) = traced?;
        if !is_whole {
            match self.ask(assumed, 0) {
                Reply::Impossible(core) => {
                    near.retain(|literal| core.contains(literal));
                    near.extend(core);
                }
                _ => near.extend(assumed),
            }
        }
        Some(near)
    }

    /// Whether these assumptions can hold, as far as so many decisions tell.
    pub(super) fn ask(&mut self, assumed: &[Literal], decisions: u64) -> Reply {
        let (effort, Some(Solvers { incremental, backtracker })) = (self.effort, &mut self.solvers) else {
            return Reply::Open;
        };
        let mut learn = |decisions| {
            let Some(limits) = effort.limits(decisions) else { return Reply::Open };
            let answer = incremental.set_limits(&limits).solve_assuming(assumed.iter().copied());
            effort.pay(assumed.len(), incremental.stats());
            match answer {
                Answer::Solved(solution) => Reply::Solved(solution),
                Answer::Impossible(core) => Reply::Impossible(core.literals().iter().copied().collect()),
                Answer::Stopped(_) => Reply::Open,
            }
        };
        // What has been learned, or a recent solution, often answers with no search.
        let reply = learn(0);
        let (Reply::Open, 1.., Some(limits)) = (&reply, decisions, effort.limits(decisions)) else {
            return reply;
        };

        let first = backtracker.as_mut().map(|solver| {
            let first = solver.assume(assumed.iter().copied()).search().limits(&limits).solutions().next();
            effort.pay(assumed.len(), solver.stats());
            first
        });
        if let Some(Some(Ok(solution))) = first {
            return Reply::Solved(solution);
        }
        let descent = if backtracker.is_some() { 0 } else { effort.descent() };
        let reply = learn(decisions.min(effort.dead_ends_left().saturating_add(descent)));
        // The clauses of a long search that led nowhere slow later questions more than they help them.
        if matches!(reply, Reply::Open) && incremental.stats().failures > LONG_SEARCH {
            incremental.forget();
        }
        match reply {
            Reply::Open if matches!(first, Some(None)) => {
                Reply::Impossible(assumed.iter().copied().collect())
            }
            reply => reply,
        }
    }

    /// Like [`ask`](Self::ask), for as long as there is effort left.
    pub(super) fn settle(&mut self, assumed: &[Literal]) -> Reply {
        let mut replies = self.effort.rounds().map(|decisions| self.ask(assumed, decisions));
        replies.find(|reply| !matches!(reply, Reply::Open)).unwrap_or(Reply::Open)
    }

    /// Deletion-based minimisation of some `items` that cannot hold together, in which each smaller core takes the
    /// place of the last. The last item is tried first. Returns whether each one that is left is needed.
    pub(super) fn shrink<T: Assumed>(
        &mut self,
        items: &mut Vec<T>,
        rounds: impl Iterator<Item = u64>,
        assumptions: impl Fn(&[T]) -> Vec<Literal>,
    ) -> bool {
        let mut needed = IndexSet::new();
        let key = |item: &T| item.literals().to_vec();
        for decisions in rounds {
            for candidate in items.clone().iter().rev().take_while(|_| !self.effort.is_spent()) {
                let position = items.iter().rposition(|item| item.literals() == candidate.literals());
                let Some(position) = position.filter(|_| !needed.contains(candidate.literals())) else {
                    continue;
                };
                let rest = [&items[..position], &items[position + 1..]].concat();
                match self.ask(&assumptions(&rest), decisions) {
                    Reply::Solved(_) => _ = needed.insert(key(candidate)),
                    Reply::Impossible(core) => *items = within(rest, &core),
                    Reply::Open => {}
                }
            }
            if items.iter().all(|item| needed.contains(item.literals())) {
                return true;
            }
        }
        items.is_empty()
    }
}

/// The assumptions that a conflict rests on, breadth first, and whether [`TRACED_STEPS`] were enough to find all.
fn trace_back(deduced: &Deduced<'_>, conflict: Deduction, assumed: &[Literal]) -> (Core, bool) {
    let assumed: IndexSet<Literal> = assumed.iter().copied().collect();
    let (mut core, mut premises) = (Core::new(), IndexSet::<Literal>::new());
    let mut step = Some(conflict);
    for next in 0..TRACED_STEPS {
        if let Some(step) = step {
            core.extend(if let Origin::Assumption(literal) = step.origin { Some(literal) } else { None });
            let (own, derived) =
                step.premises.iter().copied().partition::<Vec<Literal>, _>(|own| assumed.contains(own));
            core.extend(own);
            premises.extend(derived);
        }
        let Some(&premise) = premises.get_index(next) else { return (core, true) };
        step = deduced.why(premise);
    }
    (core, false)
}

/// Something that is assumed or left out as a whole.
pub(super) trait Assumed: Copy {
    fn literals(&self) -> &[Literal];
}

impl Assumed for &crate::Clue {
    fn literals(&self) -> &[Literal] {
        crate::Clue::literals(self)
    }
}

impl Assumed for Literal {
    fn literals(&self) -> &[Literal] {
        std::slice::from_ref(self)
    }
}

/// The items that take part in a core.
pub(super) fn within<T: Assumed>(items: impl IntoIterator<Item = T>, core: &Core) -> Vec<T> {
    items.into_iter().filter(|item| item.literals().iter().any(|literal| core.contains(literal))).collect()
}
