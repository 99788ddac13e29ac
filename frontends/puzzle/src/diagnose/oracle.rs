//! Many related questions about one model: can these assumptions hold, and which of them are needed to say no?

use indexmap::IndexSet;
use quandary_engine::{
    Answer, Deduced, Deduction, Kind, Literal, Model, Origin, Propagation, Settings, Solver, Strategy,
};

use super::deletion::{self, Assumed, Core, Reply, within};
use super::effort::Effort;
use super::literals;
use crate::{Clue, Error};

/// A proof by propagation is read back for this many steps. For a longer one, conflict analysis is far quicker.
const TRACED_STEPS: usize = 2000;
/// A search is long with more dead ends than this.
const LONG_SEARCH: u64 = 50;
/// Trimming goes on while it drops one clue in this many.
const TRIMMED_SHARE: usize = 25;
/// With matching, each unit of work takes this many times as long.
const PRICE_OF_MATCHING: u64 = 2;

pub(super) struct Oracle<'a> {
    /// `None` if time ran out while compiling, which leaves every question open.
    solvers: Option<Solvers>,
    effort: &'a Effort<'a>,
    price: u64,
}

struct Solvers {
    incremental: Solver,
    /// Plain backtracking, whose steps are many times cheaper, and which soon fills a large grid with few clues.
    backtracker: Option<Solver>,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(
        model: &Model,
        seed: u64,
        propagation: Option<Propagation>,
        effort: &'a Effort<'a>,
    ) -> Result<Self, Error> {
        let program = effort.limits(0).map(|limits| model.compile_within(&limits)).transpose()?;
        let Some(Ok(program)) = program else { return Ok(Self { solvers: None, effort, price: 1 }) };
        // The task's strategy is not used: a forced one may not serve a model with switches.
        let solver = |strategy| {
            let mut settings = Settings::default();
            (settings.strategy, settings.seed, settings.propagation) = (strategy, seed, propagation);
            program.solver_with(&settings)
        };
        let backtracker = (!has_only_groups(model)).then(|| solver(Strategy::General)).transpose()?;
        let price = if propagation == Some(Propagation::Strong) { PRICE_OF_MATCHING } else { 1 };
        let solvers = Solvers { incremental: solver(Strategy::Auto)?, backtracker };
        Ok(Self { solvers: Some(solvers), effort, price })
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
        self.effort.pay(assumed.len(), solver.stats(), self.price);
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
            effort.pay(assumed.len(), incremental.stats(), self.price);
            match answer {
                Answer::Solved(solution) => Reply::Solved(solution),
                Answer::Impossible(core) => Reply::Impossible(core.literals().iter().copied().collect()),
                Answer::Stopped(_) => Reply::Open,
            }
        };
        // What has been learned, or a recent solution, often answers with no search.
        let reply = if backtracker.is_some() || decisions == 0 { learn(0) } else { Reply::Open };
        let (Reply::Open, 1.., Some(limits)) = (&reply, decisions, effort.limits(decisions)) else {
            return reply;
        };

        let first = backtracker.as_mut().map(|solver| {
            let first = solver.assume(assumed.iter().copied()).search().limits(&limits).solutions().next();
            effort.pay(assumed.len(), solver.stats(), self.price);
            first
        });
        if let Some(Some(Ok(solution))) = first {
            return Reply::Solved(solution);
        }
        let descent = if backtracker.is_some() { 0 } else { effort.descent() };
        let reply = learn(decisions.min((effort.dead_ends_left() / self.price).saturating_add(descent)));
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

    /// [Deletion](deletion::shrink), in which the items that are kept stand for these `assumptions`.
    pub(super) fn shrink<T: Assumed>(
        &mut self,
        items: &mut Vec<T>,
        rounds: impl Iterator<Item = u64>,
        assumptions: impl Fn(&[T]) -> Vec<Literal>,
    ) -> bool {
        deletion::shrink(items, self.effort, rounds, |rest, decisions| {
            self.ask(&assumptions(rest), decisions)
        })
    }

    /// Core trimming: proves anew that some clues clash, and keeps those that the proof cannot do without, for as long
    /// as that leaves far fewer. No clue is dropped at the price of a longer proof.
    pub(super) fn trim(&mut self, clues: &mut Vec<&Clue>) {
        let assumptions = |kept: &[&Clue]| literals(kept.iter().copied());
        loop {
            let before = clues.len();
            self.solvers.iter_mut().for_each(|solvers| _ = solvers.incremental.forget());
            let Reply::Impossible(core) = self.ask(&assumptions(clues), self.effort.descent()) else {
                return;
            };
            *clues = within(clues.iter().copied(), &core);
            self.shrink(clues, std::iter::once(0), assumptions);
            if clues.len() + before / TRIMMED_SHARE >= before {
                return;
            }
        }
    }
}

/// Whether every constraint is an all-different over a few values, with or without a switch. The incremental solver
/// then finds most solutions by repairing the last.
pub(super) fn has_only_groups(model: &Model) -> bool {
    let is_group = |kind: &Kind| matches!(kind, Kind::AllDifferent(_));
    let mut kinds = model.constraints().iter().map(|posted| posted.constraint().kind());
    let mut bounds = model.variables().filter_map(|var| model.domain(var)?.bounds());
    kinds.all(|kind| is_group(kind) || matches!(kind, Kind::OnlyIf(kind, ..) if is_group(kind)))
        && bounds.all(|(min, max)| max.abs_diff(min) < 64)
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
