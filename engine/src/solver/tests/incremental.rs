//! Random sequences of incremental calls agree with brute force, cores and explanations included.

use super::models::{Sample, Test, constraint};
use super::{seeds, with_tiny_budgets};
use crate::processor::InstructionSet;
use crate::*;

/// A solver, beside all that brute force knows of its model.
struct Session {
    solver: Solver,
    vars: Vec<Var>,
    /// The values of `vars` in each solution: of the model, and then with each open scope.
    solutions: Vec<Vec<Vec<i64>>>,
    /// How many variables there were when each scope was opened.
    widths: Vec<usize>,
    /// What is assumed throughout, which narrows the variables that were declared wide.
    standing: Vec<Literal>,
    random: Random,
}

fn holds(vars: &[Var], values: &[i64], literal: Literal) -> bool {
    let (base, scale, offset) = literal.var().parts();
    let position =
        base.map(|base| vars.iter().position(|&var| var == base).expect("it is a variable of the model"));
    literal.accepts(position.map_or(0, |at| values[at] * scale) + offset)
}

fn any_literal(random: &mut Random, vars: &[Var]) -> Literal {
    let relation = [Relation::Is, Relation::IsNot, Relation::IsNot, Relation::AtMost, Relation::AtLeast]
        [random.below(5)];
    vars[random.below(vars.len())].compare(relation, random.below(6) as i64 - 1)
}

impl Session {
    fn new(mut sample: Sample, seed: u64) -> Self {
        let var_order = VarOrder::ALL.get(seed as usize % 40).copied();
        let settings = Settings {
            seed,
            var_order,
            restarts: Some(Restarts::Luby),
            first_restart: Some(1),
            ..Settings::default()
        };
        let propagation = Propagation::ALL.get(seed as usize % 11).copied();
        let settings = match seed % 4 {
            1 => Settings::default(),
            2 => Settings { propagation, ..Settings::default() },
            _ => settings,
        };
        sample.model.distinguish(&sample.vars);
        if seed.is_multiple_of(7) {
            sample.model.maximise(sample.vars[0]);
        }
        let model = if seed % 5 < 2 { sample.model.presolved() } else { sample.model.clone() };
        let solver = with_tiny_budgets(&model.compile().unwrap(), &settings, InstructionSet::Portable);
        let (solutions, random) = (vec![sample.assignments()], Random::seeded(!seed));
        let mut session = Session {
            solver,
            vars: sample.vars,
            solutions,
            widths: Vec::new(),
            standing: sample.assumptions,
            random,
        };
        session.solver.assume(&session.standing);
        session
    }

    fn literals(&mut self, most: usize) -> Vec<Literal> {
        let vars = [&self.vars[..], &self.vars, &[Var::from(2), 3 - self.vars[0]]].concat();
        (0..self.random.below(most + 1)).map(|_| any_literal(&mut self.random, &vars)).collect()
    }

    fn meeting(&self, literals: &[Literal]) -> Vec<&Vec<i64>> {
        let meets = |values: &&Vec<i64>| literals.iter().all(|&literal| holds(&self.vars, values, literal));
        self.solutions.last().unwrap().iter().filter(meets).collect()
    }

    /// Returns whether there was a core of several literals.
    fn solve(&mut self) -> bool {
        let literals = self.literals(7);
        let core = match self.solver.solve_assuming(&literals) {
            Answer::Solved(solution) => {
                assert!(self.meeting(&literals).contains(&&solution.values(&self.vars)));
                return false;
            }
            Answer::Impossible(core) => core,
            Answer::Stopped(_) => unreachable!("there is no limit"),
        };
        assert!(core.literals().iter().all(|own| literals.contains(own) || self.standing.contains(own)));
        assert!(self.meeting(core.literals()).is_empty(), "{core} is no core");
        // Without their standing bounds, wide variables can make a question very hard, and each decision slow.
        let is_wide = |&var: &Var| self.solver.model().domain(var).is_some_and(|domain| domain.size() > 1000);
        let limits = Limits {
            decisions: Some(if self.vars.iter().any(is_wide) { 20 } else { 2000 }),
            ..Limits::default()
        };
        let minimal = self.solver.set_limits(&limits).shrink(&core);
        self.solver.set_limits(&Limits::default());
        assert!(self.meeting(minimal.literals()).is_empty());
        if !minimal.is_minimal() {
            assert_eq!(Some(self.solver.stats().decisions), limits.decisions);
            return false;
        }
        self.solver.assume([true]);
        for &dropped in minimal.literals() {
            // Brute force takes the standing assumptions for granted, so a new solver checks a witness.
            let rest = Vec::from_iter(minimal.literals().iter().copied().filter(|&own| own != dropped));
            let Answer::Solved(witness) = self.solver.solve_assuming(&rest) else {
                panic!("{minimal} is not minimal")
            };
            let fixed = self.vars.iter().map(|&var| var.is(witness.value(var)));
            assert!(self.solver.model().solver().unwrap().assume(fixed.chain(rest)).solve().is_some());
        }
        self.solver.assume(&self.standing);
        minimal.literals().len() > 1
    }

    fn supported(&mut self) {
        let literals = self.literals(2);
        let meeting = self.meeting(&literals);
        let expected: Vec<Domain> =
            (0..self.vars.len()).map(|at| meeting.iter().map(|own| 1 - own[at]).collect()).collect();
        self.solver.assume([&self.standing[..], &literals].concat());
        assert_eq!(self.solver.supported(self.vars.iter().map(|&var| 1 - var)).unwrap(), expected);
        self.solver.assume(&self.standing);
    }

    fn post(&mut self) {
        let scope = Vec::from_iter((0..4).map(|_| self.random.below(self.vars.len())));
        let vars = Vec::from_iter(scope.iter().map(|&at| self.vars[at]));
        let (constraint, test): (Constraint, Test) = if self.random.below(2) == 0 {
            let (literals, vars) = ([0; 3].map(|_| any_literal(&mut self.random, &vars)), vars.clone());
            (any_of(literals), Box::new(move |values| literals.iter().any(|&own| holds(&vars, values, own))))
        } else {
            constraint(
                self.random.below(if self.widths.is_empty() { 9 } else { 23 }),
                &vars,
                self.random.number(),
            )
        };
        self.solver.post(constraint).unwrap();
        self.solutions
            .last_mut()
            .unwrap()
            .retain(|values| test(&Vec::from_iter(scope.iter().map(|&at| values[at]))));
    }

    fn add_variable(&mut self) {
        self.vars.push(self.solver.var(0..2).unwrap());
        let solutions = self.solutions.last_mut().unwrap();
        *solutions = solutions
            .iter()
            .flat_map(|values| [0, 1].map(|value| [&values[..], &[value]].concat()))
            .collect();
    }

    fn push(&mut self) {
        self.solver.push();
        self.solutions.push(self.solutions.last().unwrap().clone());
        self.widths.push(self.vars.len());
    }

    fn pop(&mut self) {
        assert_eq!(self.solver.pop(), !self.widths.is_empty());
        if let Some(width) = self.widths.pop() {
            self.solutions.pop();
            self.vars.truncate(width);
        }
    }

    /// Propagation loses no solution, and each step holds in all of them.
    fn propagate(&mut self) {
        let literals = self.literals(2);
        let meeting: Vec<Vec<i64>> = self.meeting(&literals).into_iter().cloned().collect();
        let deduced = self.solver.propagate(&literals).unwrap();
        assert!(deduced.conflict().is_none() || meeting.is_empty());
        for step in deduced.deductions().filter(|step| self.vars.contains(&step.literal.var())) {
            assert!(meeting.iter().all(|values| holds(&self.vars, values, step.literal)), "{step:?}");
        }
    }

    /// A question that a limit cuts short must leave the next one unharmed.
    fn interrupt(&mut self) {
        let (literals, decisions) = (self.literals(3), Some(self.random.below(3) as u64));
        self.solver.set_limits(&Limits { decisions, ..Limits::default() });
        let _most_are_stopped = (self.solver.solve_assuming(literals), self.solver.supported(&self.vars));
        self.solver.set_limits(&Limits::default());
    }
}

#[test]
fn random_sequences_of_calls_agree_with_brute_force() {
    let (mut cores, mut failures) = (0, 0);
    for seed in seeds(200) {
        let sample = match seed % 100 {
            0 => Sample::word_square(seed),
            1..8 => Sample::fill_in(seed),
            8..16 if !seed.is_multiple_of(4) => Sample::groups(seed),
            _ => Sample::mixed(seed),
        };
        let mut session = Session::new(sample, seed);
        for _ in 0..40 {
            match session.random.below(20) {
                0 => session.propagate(),
                1..8 => cores += u32::from(session.solve()),
                8..11 => session.supported(),
                11..14 => session.post(),
                14 | 15 => session.push(),
                16 | 17 => session.pop(),
                18 if session.vars.len() < 8 => session.add_variable(),
                _ => session.interrupt(),
            }
            failures += session.solver.stats().failures;
        }
        let found = session.solver.solutions().map(|solution| solution.values(&session.vars)).next();
        assert!(
            found.map_or(session.meeting(&[]).is_empty(), |values| session.meeting(&[]).contains(&&values)),
            "seed {seed}"
        );
    }
    assert!(cores > 150 && failures > 1500, "the models are too easy: {cores} cores, {failures} failures");
}

#[test]
fn scopes_outlast_their_first_selectors() {
    let mut model = Model::new();
    let x = model.var(0..1000);
    let mut solver = model.solver().unwrap();
    let left = |solver: &mut Solver| solver.supported([x]).unwrap()[0].bounds();
    for depth in 1..300 {
        solver.push();
        solver.post(x.is_at_least(700 + depth)).unwrap();
        assert!(depth % 50 != 1 || left(&mut solver) == Some((700 + depth, 999)));
    }
    for depth in (1..299).rev() {
        solver.pop();
        assert!(depth % 70 != 1 || left(&mut solver) == Some((700 + depth, 999)));
    }
}

/// Each way to give the variables of a mixed sample their values.
fn all_assignments(sample: &Sample) -> Vec<Vec<i64>> {
    sample.domains.iter().fold(vec![Vec::new()], |starts, values| {
        starts
            .iter()
            .flat_map(|start| values.iter().map(move |&value| [&start[..], &[value]].concat()))
            .collect()
    })
}

#[test]
fn each_deduction_follows_from_its_origin_and_earlier_premises() {
    let (mut steps, mut conflicts) = (0, 0);
    for seed in seeds(150) {
        let (sample, mut random) = (Sample::mixed(seed), Random::seeded(seed));
        let (assignments, mut solver) = (all_assignments(&sample), sample.model.solver().unwrap());
        for _ in 0..3 {
            let literals = [0; 4].map(|_| any_literal(&mut random, &sample.vars));
            let deduced = solver.assume(&sample.assumptions).propagate(literals).unwrap();
            let proof = deduced.conflict().map_or(Vec::new(), |conflict| deduced.proof(conflict));
            for (at, step) in proof.iter().enumerate() {
                assert!(
                    step.premises.iter().all(|premise| proof[..at].iter().any(|own| own.literal == *premise))
                );
            }
            conflicts += u32::from(!proof.is_empty());
            let all: Vec<Deduction> = deduced.deductions().collect();
            for Deduction { literal, origin, premises } in all.iter().chain(&proof) {
                let refutes = |values: &&Vec<i64>| {
                    let is_true = |literal: Literal| holds(&sample.vars, values, literal);
                    !is_true(*literal)
                        && premises.iter().copied().all(is_true)
                        && match *origin {
                            Origin::Assumption(assumed) => is_true(assumed),
                            Origin::Constraint(position) => sample.rule_holds(position, values),
                            Origin::Domain => true,
                            Origin::Cycle => {
                                (0..sample.model.constraints.len()).all(|at| sample.rule_holds(at, values))
                            }
                        }
                };
                assert_eq!(
                    assignments.iter().find(refutes),
                    None,
                    "seed {seed}: {literal:?} by {origin:?} from {premises:?}"
                );
                steps += u32::from(matches!(origin, Origin::Constraint(_)));
            }
            // The steps account for every value that has gone.
            for (&var, values) in sample.vars.iter().zip(&sample.domains) {
                let is_removed =
                    |value| all.iter().any(|step| step.literal.var() == var && !step.literal.accepts(value));
                assert!(
                    values.iter().all(|&value| deduced.contains(var, value) != is_removed(value)),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(steps > 1000 && conflicts > 100, "the models are too easy: {steps} steps, {conflicts} conflicts");
}

#[test]
fn a_clash_has_no_solution_and_each_part_of_it_is_needed() {
    let mut clashes = 0;
    for seed in seeds(300).filter(|seed| seed % 3 != 0) {
        let (mut sample, mut random) = (Sample::mixed(seed), Random::seeded(seed));
        (0..)
            .zip(&mut sample.model.constraints)
            .for_each(|(at, posted)| _ = posted.label((at / 2).to_string()));
        let (assignments, rules) = (all_assignments(&sample), sample.model.constraints.len());
        let is_solvable = |labels: &[String], literals: &[Literal]| {
            let kept = Vec::from_iter((0..rules).filter(|at| labels.contains(&(at / 2).to_string())));
            assignments.iter().any(|values| {
                literals.iter().all(|&literal| holds(&sample.vars, values, literal))
                    && kept.iter().all(|&at| sample.rule_holds(at, values))
            })
        };
        let literals = [0; 3].map(|_| any_literal(&mut random, &sample.vars));
        let Some(clash) = sample.model.solver().unwrap().assume(literals).clash().unwrap() else {
            assert!(
                is_solvable(&Vec::from_iter(sample.model.labels().map(str::to_owned)), &literals),
                "seed {seed}"
            );
            continue;
        };
        assert!(clash.is_minimal && !is_solvable(&clash.labels, &clash.assumptions), "seed {seed}");
        fn without<T: Clone>(all: &[T], at: usize) -> Vec<T> {
            [&all[..at], &all[at + 1..]].concat()
        }
        assert!(
            (0..clash.labels.len()).all(|at| is_solvable(&without(&clash.labels, at), &clash.assumptions))
        );
        assert!(
            (0..clash.assumptions.len())
                .all(|at| is_solvable(&clash.labels, &without(&clash.assumptions, at)))
        );
        clashes += u32::from(clash.labels.len() > 1);
    }
    assert!(clashes > 20, "the models are too easy: {clashes} clashes");
}
