//! Large neighbourhood search: most of a good solution is kept, and the rest is searched briefly for a better one.
//!
//! Each kind of neighbourhood grows while its searches finish and shrinks while they do not. Once better solutions
//! are rare, the search also moves to ones that are as good or a little worse, to get out of local optima.

mod bandit;
mod fixing;
mod shapes;

use std::sync::Arc;

use bandit::Bandit;
use bitvec::vec::BitVec;
use fixing::Fixing;
use shapes::{Choice, SHAPES};

use super::exchange::{Exchange, Incumbent};
use super::worker::Worker;
use crate::limits::StopCause;
use crate::random::Random;
use crate::search::branching::Mode;
use crate::search::objective::Cost;
use crate::search::observe::Guides;
use crate::search::policy::Policy;
use crate::search::tree::{Pause, Tree};
use crate::stats::Stats;
use crate::store::Lit;

/// The failures that a neighbourhood gets, and one more for so many in a row that gave nothing better.
const FAILURES: u64 = 40;
const ROUNDS_PER_FAILURE: u64 = 16;
/// After this many such rounds, every other one may move sideways.
const ROUNDS_BEFORE_PLATEAUS: u64 = 20;
/// The part of the gap by which it may then move uphill, in one cycle of so many rounds after another.
const HEATS: [f64; 4] = [0.0, 0.01, 0.04, 0.15];
const ROUNDS_PER_CYCLE: u64 = 150;
/// Its share while better solutions keep coming, and the least that it falls to.
const SHARES: (f64, f64) = (3.0, 0.15);

/// How a neighbourhood is searched, and whether that starts from the solution's values.
const WAYS: [(Mode, bool); 4] =
    [(Mode::Steady, true), (Mode::Literals, false), (Mode::Steady, false), (Mode::Model, true)];

/// The part of the variables that one kind of neighbourhood frees, and how often it has been tried.
#[derive(Clone, Copy)]
struct Size {
    part: f64,
    rounds: u32,
}

impl Size {
    fn adapt(&mut self, grows: bool) {
        self.rounds += 1;
        let factor = 1.0 + (1.0 / f64::from(self.rounds).sqrt()).max(0.1);
        let odds = self.part / (1.0 - self.part) * if grows { factor } else { 1.0 / factor };
        self.part = (odds / (1.0 + odds)).clamp(1e-5, 0.95);
    }
}

/// One neighbourhood.
struct Round {
    fixing: usize,
    shape: usize,
    is_sideways: bool,
    /// The restrictions that have yet to be made, the next one last. The search starts when there are none.
    pending: Vec<Vec<Lit>>,
    is_searching: bool,
    /// The cost of the current solution, the work and the failures, when it began.
    start: (Cost, u64, u64),
}

pub(super) struct Lns {
    tree: Tree,
    random: Random,
    /// Empty until the root has been propagated.
    fixings: Vec<Fixing>,
    sizes: Vec<[Size; SHAPES.len()]>,
    /// Over the fixings, the shapes, and the ways to search.
    bandits: [Bandit; 3],
    way: usize,
    current: Option<Arc<Incumbent>>,
    round: Option<Round>,
    fruitless_rounds: u64,
    /// The work at its last better solution.
    improved_at: u64,
    is_retired: bool,
}

impl Lns {
    pub fn new(policy: &Policy, facts: &[Lit]) -> Self {
        let mut tree = Tree::new(Arc::new(policy.for_learning_worker(2)));
        tree.start(facts, &[]);
        tree.leave_neighbourhood();
        Lns {
            random: Random::new(policy.orders.seed, 1),
            fixings: Vec::new(),
            sizes: Vec::new(),
            bandits: [
                0,
                SHAPES.len(),
                if policy.compiled.phases.is_empty() { WAYS.len() - 1 } else { WAYS.len() },
            ]
            .map(Bandit::new),
            way: 0,
            current: None,
            round: None,
            fruitless_rounds: 0,
            improved_at: 0,
            is_retired: false,
            tree,
        }
    }

    fn prepare(&mut self) {
        self.fixings = Fixing::all(&self.tree.policy().compiled, self.tree.store());
        self.sizes = vec![[Size { part: 0.15, rounds: 0 }; SHAPES.len()]; self.fixings.len()];
        (self.bandits[0], self.is_retired) = (Bandit::new(self.fixings.len()), self.fixings.is_empty());
    }

    /// How much worse than the best the current solution may be. It rises and falls again, as in annealing with reheats.
    fn tolerance(&self, best: Cost, least: Option<Cost>) -> Cost {
        let scale = least.map_or(best.abs(), |least| (best - least).min(best.abs())).max(0);
        let (cycle, round) =
            (self.fruitless_rounds / ROUNDS_PER_CYCLE, self.fruitless_rounds % ROUNDS_PER_CYCLE);
        let heat = 1.0 - 1.5 * round as f64 / ROUNDS_PER_CYCLE as f64;
        (scale as f64 * HEATS[cycle as usize % HEATS.len()] * heat.max(0.0)).ceil() as Cost
    }

    fn begin(&mut self, exchange: &Exchange) -> Option<Round> {
        let (best, least) =
            Some(exchange.lock()).and_then(|board| Some((board.best.clone()?, board.least)))?;
        let ceiling = best.cost + self.tolerance(best.cost, least);
        let current = self.current.take().filter(|own| own.cost <= ceiling).unwrap_or(best);
        let (current, compiled) = (self.current.insert(current), self.tree.policy().compiled.clone());
        let [fixing, shape, way] = self.bandits.each_ref().map(|bandit| bandit.choose(&mut self.random));
        let (vars, values) = (&self.fixings[fixing].vars, &current.values);
        let count = ((self.sizes[fixing][shape].part * vars.len() as f64) as usize + 2).min(vars.len());
        let freed =
            Choice { compiled: &compiled, vars, values, random: &mut self.random }.free(SHAPES[shape], count);
        let mut is_freed = BitVec::repeat(false, values.len());
        freed.iter().for_each(|&var| is_freed.set(var as usize, true));

        let is_sideways = self.fruitless_rounds > ROUNDS_BEFORE_PLATEAUS && self.random.below(2) == 0;
        let mut bound = vec![compiled.objective?.below(if is_sideways { ceiling + 1 } else { current.cost })];
        if is_sideways {
            let moved = freed[self.random.below(freed.len())];
            bound.extend(values[moved as usize].map(|value| compiled.declared.plain(moved).is_not(value)));
        }
        self.way = way;
        self.tree.aim_at(values);
        self.tree.charge(values.len() as u64);
        let pending = vec![self.fixings[fixing].lits(&compiled, values, &is_freed), bound];
        let start = (current.cost, self.tree.work(), self.tree.stats().failures);
        Some(Round { fixing, shape, is_sideways, pending, is_searching: false, start })
    }

    /// Takes a round a moment further. At its end, says whether it was searched to the end.
    fn step(
        &mut self,
        round: &mut Round,
        exchange: &Exchange,
        most_decisions: u64,
    ) -> Result<Option<bool>, StopCause> {
        while !round.is_searching {
            match (self.tree.settle(), round.pending.last()) {
                (None, _) => return Ok(None),
                (Some(false), _) => return Ok(Some(true)),
                (_, Some(_)) => self.tree.restrict(round.pending.pop().into_iter().flatten()),
                (_, None) => {
                    self.tree.enter_neighbourhood(WAYS[self.way].0, WAYS[self.way].1);
                    round.is_searching = true;
                }
            }
        }
        match self.tree.run(&mut self.tree.slice(most_decisions), &mut Guides::default())? {
            Pause::Exhausted => return Ok(Some(true)),
            Pause::Solved => {
                let (solution, is_best) = exchange.offer(&self.tree);
                self.current = Some(solution);
                if is_best {
                    (self.fruitless_rounds, self.improved_at) = (0, self.tree.work());
                }
            }
            Pause::Yield | Pause::Assumed => {}
        }
        let failures = self.tree.stats().failures - round.start.2;
        Ok((failures > FAILURES + self.fruitless_rounds / ROUNDS_PER_FAILURE).then_some(false))
    }

    fn end(&mut self, round: &Round, is_exhausted: bool) {
        self.tree.leave_neighbourhood();
        let gain = self.current.as_ref().map_or(0, |current| round.start.0 - current.cost);
        if !round.is_sideways {
            self.sizes[round.fixing][round.shape].adapt(is_exhausted);
        }
        for (bandit, arm) in self.bandits.iter_mut().zip([round.fixing, round.shape, self.way]) {
            bandit.reward(arm, (gain.max(0) as f64).sqrt(), self.tree.work() - round.start.1);
        }
        self.fruitless_rounds += 1;
    }
}

impl Worker for Lns {
    fn advance(&mut self, exchange: &Exchange, most_decisions: u64) -> Result<(), StopCause> {
        if self.fixings.is_empty() {
            self.tree.settle().into_iter().for_each(|_| self.prepare());
        } else if let Some(mut round) = self.round.take().or_else(|| self.begin(exchange)) {
            let result = self.step(&mut round, exchange, most_decisions);
            match result {
                Ok(Some(is_exhausted)) => self.end(&round, is_exhausted),
                _ => self.round = Some(round),
            }
            result?;
        }
        Ok(())
    }

    fn work(&self) -> u64 {
        self.tree.work()
    }

    /// It falls with the part of its work that has been in vain since its last better solution.
    fn share(&self) -> f64 {
        let fruitful =
            (self.improved_at + self.tree.policy().budgets.lone_work) as f64 / (self.work() + 1) as f64;
        let fruitful = fruitful.max(30.0 / (self.fruitless_rounds + 1) as f64).min(1.0);
        // Many proofs take only a moment, and should not wait for it.
        let most =
            (self.work() as f64 / (4 * self.tree.policy().budgets.lone_work) as f64).clamp(0.7, SHARES.0);
        if self.is_retired { 0.0 } else { (most * fruitful * fruitful * fruitful).max(SHARES.1) }
    }

    fn stats(&self) -> Stats {
        self.tree.stats()
    }
}
