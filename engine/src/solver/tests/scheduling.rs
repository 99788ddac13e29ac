//! Incremental calls on wide variables with many conflicts: jobs on one machine, against a trial of every order.

use super::{seeds, with_tiny_budgets};
use crate::processor::InstructionSet;
use crate::*;

const JOBS: usize = 6;

/// What has been posted beyond the machine's own rule.
#[derive(Clone, Copy)]
enum Rule {
    Before(usize, usize),
    Either(Literal, Literal),
}

struct Machine {
    starts: Vec<Var>,
    lengths: Vec<i64>,
    horizon: i64,
    rules: Vec<Rule>,
}

impl Machine {
    fn new(model: &mut Model, random: &mut Random) -> Self {
        let unit = [6, 25, 200][random.below(3)];
        let lengths = Vec::from_iter((0..JOBS).map(|_| (unit + random.below(unit)) as i64));
        let horizon = lengths[1..].iter().sum();
        let starts = model.vars(JOBS, 0..=horizon);
        for (a, b) in (0..JOBS).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let is_first = model.bool();
            model.post((starts[a] + lengths[a]).at_most(starts[b]).only_if(is_first.is(1)));
            model.post((starts[b] + lengths[b]).at_most(starts[a]).only_if(is_first.is(0)));
        }
        Machine { starts, lengths, horizon, rules: Vec::new() }
    }

    fn any_literal(&self, random: &mut Random) -> Literal {
        let (start, time) = (self.starts[random.below(JOBS)], random.below(self.horizon as usize) as i64);
        match random.below(8) {
            0 => start.is(time),
            1 => start.is_not(self.lengths[random.below(JOBS)] * random.below(2) as i64),
            2 | 3 => start.is_at_least(time / 2),
            _ => start.is_at_most(time.midpoint(self.horizon) - self.lengths[0]),
        }
    }

    /// Whether there is a schedule, given the rules from this position on.
    fn allows(&self, literals: &[Literal], from: usize) -> bool {
        match self.rules.get(from) {
            Some(&Rule::Either(a, b)) => {
                [a, b].iter().any(|&own| self.allows(&[literals, &[own]].concat(), from + 1))
            }
            Some(Rule::Before(..)) => self.allows(literals, from + 1),
            None => self.completes(0, 0, literals),
        }
    }

    /// Tries each order of the jobs that are not `done`, with each job as early as it can be.
    fn completes(&self, done: u32, now: i64, literals: &[Literal]) -> bool {
        let is_open = |job: usize| done >> job & 1 == 0;
        let waits =
            |job| self.rules.iter().any(|rule| matches!(*rule, Rule::Before(a, b) if b == job && is_open(a)));
        done.count_ones() as usize == JOBS
            || (0..JOBS).filter(|&job| is_open(job) && !waits(job)).any(|job| {
                let own = literals.iter().filter(|literal| literal.var() == self.starts[job]);
                let candidates =
                    own.clone().flat_map(|literal| [literal.value(), literal.value() + 1]).chain([now]);
                candidates
                    .filter(|time| {
                        (now..=self.horizon).contains(time) && own.clone().all(|own| own.accepts(*time))
                    })
                    .min()
                    .is_some_and(|time| self.completes(done | 1 << job, time + self.lengths[job], literals))
            })
    }

    fn check(&self, solver: &mut Solver, literals: &[Literal]) {
        match solver.solve_assuming(literals) {
            Answer::Solved(solution) => {
                let fixed = self.starts.iter().map(|&start| start.is(solution.value(start)));
                assert!(self.allows(&Vec::from_iter(fixed.chain(literals.iter().copied())), 0));
            }
            Answer::Impossible(core) => {
                assert!(!self.allows(core.literals(), 0), "{core} is no core");
                let minimal = solver.shrink(&core);
                assert!(!self.allows(minimal.literals(), 0), "{minimal} is no core");
                for dropped in minimal.literals() {
                    let rest =
                        Vec::from_iter(minimal.literals().iter().copied().filter(|own| own != dropped));
                    assert!(self.allows(&rest, 0), "{minimal} is not minimal");
                }
            }
            Answer::Stopped(_) => unreachable!("there is no limit"),
        }
    }
}

#[test]
fn wide_variables_agree_with_brute_force_while_clauses_are_forgotten() {
    let mut failures = 0;
    for seed in seeds(80) {
        let (mut model, mut random) = (Model::new(), Random::seeded(seed));
        let mut machine = Machine::new(&mut model, &mut random);
        let restarts = [None, Some(Restarts::Lbd)][seed as usize % 2];
        let settings =
            Settings { seed, restarts, first_restart: restarts.and(Some(2)), ..Settings::default() };
        let mut solver = with_tiny_budgets(&model.compile().unwrap(), &settings, InstructionSet::Portable);
        for _ in 0..30 {
            let literals = Vec::from_iter((0..2 + random.below(9)).map(|_| machine.any_literal(&mut random)));
            let (a, b) = (random.below(JOBS), random.below(JOBS));
            match random.below(12) {
                0 if a != b => {
                    solver.push();
                    solver.post((machine.starts[a] + machine.lengths[a]).at_most(machine.starts[b])).unwrap();
                    machine.rules.push(Rule::Before(a, b));
                }
                1 => {
                    solver.push();
                    solver.post(any_of(&literals[..2])).unwrap();
                    machine.rules.push(Rule::Either(literals[0], literals[1]));
                }
                2 | 3 => assert_eq!(solver.pop(), machine.rules.pop().is_some()),
                4 => {
                    solver.set_limits(&Limits { decisions: Some(a as u64), ..Limits::default() });
                    let _most_are_stopped = solver.solve_assuming(&literals);
                    solver.set_limits(&Limits::default());
                }
                _ => machine.check(&mut solver, &literals),
            }
            failures += solver.stats().failures;
        }
    }
    assert!(failures > 1500, "the models are too easy: {failures} failures");
}
