//! Min-conflicts (Minton and others, 1992): local search from a greedy start.

mod tally;

use std::fmt;

use self::tally::Tally;
use crate::limits::{Deadline, Limits, StopCause};
use crate::program::Program;
use crate::random::Random;
use crate::refusal::Refusal;
use crate::search::Step;
use crate::solution::Solution;
use crate::solver::Stopped;
use crate::stats::{Stats, Strategy};
use crate::store::{Cause, Store};
use crate::variable::{Literal, Var};

/// A step may weigh every value of a variable, and nothing interrupts it.
const MOST_VALUES: u64 = 1 << 22;
/// A domain larger than this is first sampled for a value with no conflict.
const FEW_VALUES: u64 = 64;
/// The repairs for each variable after which the search starts again.
const REPAIRS_PER_VARIABLE: u64 = 100;

/// A local search. It gives each variable in turn a value with fewest conflicts, and then repairs one variable that is
/// in conflict after another in the same way. Both choices are random among equals.
///
/// It can find a solution, but never tell that there is none: without one, it runs until a limit stops it. Its
/// `decisions` are all the values that it gave, and its `undos` the repairs.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let seats = model.vars(1000, 0..1000);
/// model.post(all_different(&seats));
/// let mut search = MinConflicts::new(&model.compile()?, [seats[0].is(7)], 1)?;
/// assert_eq!(search.solve(&Limits::default())?.value(seats[0]), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MinConflicts {
    program: Program,
    /// The domains under the assumptions.
    store: Store,
    tally: Tally,
    /// The variables, those with one value first, and how many of them have been given a value.
    order: Vec<u32>,
    placed: usize,
    /// Every variable that is in conflict, and some that were.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
    repairs_left: u64,
    random: Random,
    stats: Stats,
}

impl MinConflicts {
    /// A search under these assumptions, which has yet to give any value.
    ///
    /// # Errors
    /// If the model has an objective, or a variable with millions of values.
    ///
    /// # Panics
    /// If an assumption belongs to another model.
    pub fn new(
        program: &Program,
        assumptions: impl IntoIterator<Item = Literal>,
        seed: u64,
    ) -> Result<Self, Refusal> {
        let compiled = program.usual();
        let mut store = Store::new(&compiled.declared, &compiled.queue, &compiled.notices);
        store.mute();
        assumptions
            .into_iter()
            .for_each(|literal| store.assert(compiled.variables.expect_lit(literal), Cause::Fact));
        if program.has_objective() {
            return Err(Refusal("min-conflicts looks for any solution, and cannot optimise".into()));
        } else if compiled.vars().any(|var| store.count(var) > MOST_VALUES) {
            return Err(Refusal(format!("min-conflicts takes up to {MOST_VALUES} values for a variable")));
        }
        let (mut order, open): (Vec<u32>, Vec<u32>) = compiled.vars().partition(|&var| store.count(var) == 1);
        order.extend(open);
        Ok(MinConflicts {
            program: program.clone(),
            store,
            tally: Tally::new(program),
            repairs_left: REPAIRS_PER_VARIABLE * order.len() as u64,
            order,
            placed: 0,
            suspects: Vec::new(),
            is_suspect: vec![false; compiled.vars().end as usize],
            random: Random::seeded(seed),
            stats: Stats { strategy: Strategy::General, ..Stats::default() },
        })
    }

    /// Steps until there is a solution.
    ///
    /// # Errors
    /// If a limit was hit first. Assumptions that contradict each other count as reaching the limit of decisions.
    pub fn solve(&mut self, limits: &Limits) -> Result<Solution, Stopped> {
        let deadline = Deadline::start(limits);
        loop {
            let is_spent = limits.decisions.is_some_and(|most| self.stats.decisions >= most);
            if let Some(solution) = self.solution() {
                return Ok(solution);
            } else if let Some(cause) = deadline.cause() {
                return Err(Stopped::new(cause, 0));
            } else if is_spent || self.step() == Step::Failed {
                return Err(Stopped::new(StopCause::Decisions, 0));
            }
        }
    }

    /// Gives one variable a value or another value, or starts again. It is [`Step::Solved`] once there is no conflict,
    /// and [`Step::Failed`] if there is nothing to try.
    pub fn step(&mut self) -> Step {
        if self.is_hopeless() {
            return Step::Failed;
        }
        let var = if let Some(&var) = self.order.get(self.placed) {
            self.placed += 1;
            var
        } else if let Some(var) = self.pick_conflicted() {
            if self.repairs_left == 0 {
                return self.restart();
            }
            (self.repairs_left, self.stats.undos) = (self.repairs_left - 1, self.stats.undos + 1);
            self.tally.lift(var);
            var
        } else {
            return Step::Solved;
        };
        let value = self.least_conflicting(var);
        self.stats.decisions += 1;
        self.tally.put(var, value, |hurt| {
            if hurt != 0 && !std::mem::replace(&mut self.is_suspect[hurt as usize], true) {
                self.suspects.push(hurt);
            }
        });
        Step::Decided(self.program.usual().variables.literal(self.store.plain(var).is(value)))
    }

    /// The values, if they are a solution.
    pub fn solution(&mut self) -> Option<Solution> {
        self.drop_last_cleared_suspects();
        let is_solved = self.placed == self.order.len() && self.suspects.is_empty() && !self.is_hopeless();
        is_solved.then(|| Solution::new(self.program.usual(), self.tally.values.iter().flatten().copied()))
    }

    fn drop_last_cleared_suspects(&mut self) {
        while let Some(var) = self.suspects.last().copied().filter(|_| self.placed == self.order.len())
            && !self.is_in_conflict_quietly(var)
        {
            self.is_suspect[var as usize] = false;
            self.suspects.pop();
        }
    }

    /// The value that a variable has now. It panics if the variable belongs to another model, as does the next.
    pub fn value(&self, var: Var) -> Option<i64> {
        let view = self.program.usual().variables.expect(var);
        self.tally.values[view.var as usize]
            .or((view.var == 0).then_some(0))
            .map(|value| view.external(value))
    }

    /// Whether a variable's value breaks a constraint.
    pub fn is_in_conflict(&mut self, var: Var) -> bool {
        self.is_in_conflict_quietly(self.program.usual().variables.expect(var).var)
    }

    /// The effort so far.
    pub fn stats(&self) -> Stats {
        Stats { checks: self.tally.checks, ..self.stats }
    }

    fn is_hopeless(&self) -> bool {
        self.store.failure.is_some() || self.tally.is_hopeless
    }

    /// The checks that this makes are not counted, so that looking at a search does not change its counters.
    fn is_in_conflict_quietly(&mut self, var: u32) -> bool {
        let checks = self.tally.checks;
        let is_in_conflict = self.tally.is_in_conflict(var);
        self.tally.checks = checks;
        is_in_conflict
    }

    fn pick_conflicted(&mut self) -> Option<u32> {
        // So that the random choices are the same whether or not a solution was asked for.
        self.drop_last_cleared_suspects();
        while !self.suspects.is_empty() {
            let at = self.random.below(self.suspects.len());
            if self.is_in_conflict_quietly(self.suspects[at]) {
                return Some(self.suspects[at]);
            }
            self.is_suspect[self.suspects.swap_remove(at) as usize] = false;
        }
        None
    }

    /// The first value with no conflict that sampling meets is as random a choice among those as a full scan makes.
    fn least_conflicting(&mut self, var: u32) -> i64 {
        let (view, size) = (self.store.plain(var), self.store.count(var));
        let (min, width) = (self.store.min(view), self.store.max(view).abs_diff(self.store.min(view)));
        for _ in 0..if size > FEW_VALUES { size / 2 } else { 0 } {
            let value = min.wrapping_add_unsigned(self.random.below_u64(width.saturating_add(1)));
            if self.store.contains(view, value) && self.tally.cost(var, value) == 0 {
                return value;
            }
        }
        let (mut best, mut least, mut ties) = (min, u32::MAX, 0);
        for value in self.store.values(view) {
            let cost = self.tally.cost(var, value);
            if cost <= least {
                (least, ties) = (cost, if cost < least { 1 } else { ties + 1 });
                best = if self.random.below(ties) == 0 { value } else { best };
            }
        }
        best
    }

    fn restart(&mut self) -> Step {
        self.order.iter().for_each(|&var| self.tally.lift(var));
        self.suspects.drain(..).for_each(|var| self.is_suspect[var as usize] = false);
        (self.placed, self.repairs_left) = (0, REPAIRS_PER_VARIABLE * self.order.len() as u64);
        self.stats.undos += self.order.len() as u64;
        self.stats.restarts += 1;
        Step::Restarted
    }
}

impl fmt::Debug for MinConflicts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("MinConflicts").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
