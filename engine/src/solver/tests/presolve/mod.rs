//! A presolved model answers for the original's variables as brute force does.

mod extremes;
mod rules;

use std::collections::BTreeSet;

use super::models::constraint;
use super::seeds;
use crate::random::Random;
use crate::*;

/// Whether something holds, given the values of all variables.
type Test = Box<dyn Fn(&[i64]) -> bool>;

/// A variable by position, with a scale and an offset.
#[derive(Clone, Copy)]
struct Term(usize, i64, i64);

impl Term {
    fn of(self, values: &[i64]) -> i64 {
        values[self.0] * self.1 + self.2
    }
}

/// A random model that is rich in what presolve looks for.
struct Case {
    model: Model,
    vars: Vec<Var>,
    solutions: Vec<Vec<i64>>,
    random: Random,
}

impl Case {
    fn empty(seed: u64) -> Case {
        Case {
            model: Model::new(),
            vars: Vec::new(),
            solutions: vec![Vec::new()],
            random: Random::seeded(seed),
        }
    }

    /// Returns the new variable's position.
    fn add(&mut self, domain: &[i64]) -> usize {
        self.vars.push(self.model.var(domain));
        let longer =
            |row: &Vec<i64>| Vec::from_iter(domain.iter().map(|&value| [&row[..], &[value]].concat()));
        self.solutions = self.solutions.iter().flat_map(longer).collect();
        self.vars.len() - 1
    }

    fn require(&mut self, (constraint, test): (Constraint, Test)) {
        self.model.post(constraint).tabulate();
        self.solutions.retain(|row| test(row));
    }

    fn new(seed: u64) -> Case {
        let mut case = Case::empty(seed);
        for _ in 0..6 {
            let domain: &[i64] = case.pick(&[
                &[0, 1][..],
                &[0, 1],
                &[0, 1],
                &[1, 2],
                &[0, 3],
                &[2],
                &[-1, 0, 1, 2],
                &[0, 1, 3, 4],
                &[0, 1, 2, 300],
            ]);
            case.add(domain);
        }
        for _ in 0..case.pick(&[2, 4, 6, 8]) {
            let (constraint, test) = case.constraint();
            // Most contradictions are passed over, or few cases would have solutions.
            if case.solutions.iter().any(|row| test(row)) || case.pick(&[0, 1, 2, 3, 4, 5]) == 0 {
                case.require((constraint, test));
            }
        }
        case
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below_u64(choices.len() as u64) as usize]
    }

    fn term(&mut self) -> (Var, Term) {
        let term = Term(
            self.pick(&[0, 1, 2, 3, 4, 5]),
            self.pick(&[1, 1, 1, 1, -1, 2]),
            self.pick(&[0, 0, 0, 1, -1]),
        );
        (self.vars[term.0] * term.1 + term.2, term)
    }

    fn literal(&mut self) -> (Literal, Test) {
        let ((var, term), value) = (self.term(), self.pick(&[0, 1, 1, 2]));
        let literal =
            self.pick(&[var.is(value), var.is_not(value), var.is_at_most(value), var.is_at_least(value)]);
        (literal, Box::new(move |v| literal.accepts(term.of(v))))
    }

    fn constraint(&mut self) -> (Constraint, Test) {
        let plain = self.plain_constraint();
        self.wrapped(plain)
    }

    /// Under some negations and conditions.
    fn wrapped(&mut self, (mut made, mut test): (Constraint, Test)) -> (Constraint, Test) {
        for _ in 0..self.pick(&[0, 0, 1, 1, 2, 3]) {
            let (literal, holds) = self.literal();
            let wrapped: (_, Test) = match self.pick(&[0, 1, 2, 2]) {
                0 => (!made, Box::new(move |v| !test(v))),
                1 => (made.only_if(literal), Box::new(move |v| !holds(v) || test(v))),
                _ => (made.iff(literal), Box::new(move |v| holds(v) == test(v))),
            };
            (made, test) = wrapped;
        }
        (made, test)
    }

    fn plain_constraint(&mut self) -> (Constraint, Test) {
        let [(x, a), (y, b), (z, c)] = [(); 3].map(|()| self.term());
        let (literals, tests): (Vec<_>, Vec<_>) =
            (0..self.pick(&[1, 1, 2, 2, 3, 6])).map(|_| self.literal()).unzip();
        let trues = move |v: &[i64]| tests.iter().filter(|test| test(v)).count();
        match self.random.below_u64(12) {
            0 | 1 => (x.equals(y), Box::new(move |v| a.of(v) == b.of(v))),
            2 => (x.at_least(1), Box::new(move |v| a.of(v) >= 1)),
            3 => ((x + y).equals(z), Box::new(move |v| a.of(v) + b.of(v) == c.of(v))),
            4 => (member(x, [-1, 1, 2]), Box::new(move |v| [-1, 1, 2].contains(&a.of(v)))),
            5 | 6 => (any_of(literals), Box::new(move |v| trues(v) > 0)),
            7 => (odd(literals), Box::new(move |v| trues(v) % 2 == 1)),
            choice => {
                let kind = if choice == 8 {
                    self.pick(&[6, 12, 16, 17])
                } else {
                    self.random.below_u64(23) as usize
                };
                let (made, test) = constraint(kind, &[x, y, z], self.random.below_u64(u64::MAX));
                (made, Box::new(move |v| test(&[a.of(v), b.of(v), c.of(v)])))
            }
        }
    }

    fn solutions_where(&self, test: &Test) -> Vec<Vec<i64>> {
        self.solutions.iter().filter(|row| test(row)).cloned().collect()
    }
}

fn listed(solver: &mut Solver, vars: &[Var]) -> Vec<Vec<i64>> {
    let mut rows: Vec<_> = solver.solutions().map(|solution| solution.values(vars)).collect();
    rows.sort();
    rows
}

#[test]
fn every_variable_keeps_its_solutions() {
    let (mut before, mut after) = (0, 0);
    for seed in seeds(3000) {
        let mut case = Case::new(seed);
        let mut small = case.model.presolved();
        assert_eq!(
            listed(&mut small.solver().unwrap(), &case.vars),
            case.solutions,
            "{seed}\n{}\n{small}",
            case.model
        );
        if !case.solutions.is_empty() {
            (before, after) = (before + case.model.constraints().len(), after + small.constraints().len());
        }

        let (constraint, test) = case.constraint();
        small.post(constraint);
        let smaller = small.presolved();
        assert_eq!(
            listed(&mut smaller.solver().unwrap(), &case.vars),
            case.solutions_where(&test),
            "{seed}\n{smaller}"
        );
    }
    assert!(after * 3 < before * 2, "{after} of {before} constraints are left");
}

#[test]
fn a_solver_takes_questions_about_the_original_variables() {
    for seed in seeds(1000) {
        let mut case = Case::new(seed);
        let mut solver = case.model.presolved().solver().unwrap();
        let ((literal, holds), (constraint, test)) = (case.literal(), case.constraint());
        let left = case.solutions_where(&holds);
        assert_eq!(matches!(solver.solve_assuming([literal]), Answer::Solved(_)), !left.is_empty(), "{seed}");
        solver.assume([literal]).push();
        solver.post(constraint).unwrap();
        assert_eq!(solver.count(), left.iter().filter(|row| test(row)).count() as u64, "{seed}");
        solver.pop();
        let columns: Vec<Domain> = (0..6).map(|at| left.iter().map(|row| row[at]).collect()).collect();
        assert_eq!(solver.supported(&case.vars).unwrap(), columns, "{seed}");
        let clash = solver.clash().unwrap();
        assert_eq!(clash.is_some(), left.is_empty(), "{seed}");
        assert!(
            clash.is_none_or(|clash| clash.assumptions.len() == usize::from(!case.solutions.is_empty())),
            "{seed}"
        );
        if let Some(row) = left.first() {
            let deduced =
                solver.propagate(case.vars.iter().zip(row).map(|(var, &value)| var.is(value))).unwrap();
            assert!(
                case.vars.iter().zip(row).all(|(&var, &value)| deduced.value(var) == Some(value)),
                "{seed}"
            );
        }
    }
}

#[test]
fn the_goal_holds_before_and_after_and_when_helpers_are_dropped() {
    for seed in seeds(1500) {
        let mut case = Case::new(seed);
        let (shown, (objective, term)) = (case.vars[..2].to_vec(), case.term());
        let pairs = BTreeSet::from_iter(case.solutions.iter().map(|row| row[..2].to_vec()));
        let count = case.model.clone().presolved_for([] as [Var; 0]).solver().unwrap().count();
        assert_eq!(count, case.solutions.len() as u64, "{seed}");

        let mut model = if seed % 2 == 0 { case.model.presolved() } else { case.model.clone() };
        model.distinguish(&shown);
        model.branch_on(&shown, VarOrder::Input, ValueOrder::Max);
        let mut solver = model.clone().presolved_for([] as [Var; 0]).solver().unwrap();
        assert_eq!(solver.solve().map(|first| first.values(&shown)).as_ref(), pairs.last(), "{seed}");
        assert_eq!(listed(&mut solver, &shown), Vec::from_iter(pairs), "{seed}");

        model.minimise(objective);
        let best = model.presolved_for([] as [Var; 0]).solver().unwrap().best();
        assert_eq!(
            best.map(|best| best.value(objective)),
            case.solutions.iter().map(|row| term.of(row)).min(),
            "{seed}"
        );
    }
}

#[test]
fn a_mistake_keeps_its_number_and_label() {
    let stranger = Model::new().var(0..9);
    for is_failed in [false, true] {
        let mut model = Model::new();
        let (x, y, off) = (model.var(0..9), model.var(0..9), model.var(0..=0));
        model.post(x.equals(y + 1));
        model.post(x.at_most(if is_failed { -1 } else { 5 }));
        for wrong in [
            x.equals(stranger),
            table([x], &Table::new(2, [[1, 2]])).only_if(off),
            x.equals(y * i64::MAX * 2),
        ] {
            let (mut early, mut late) = (model.clone(), model.presolved());
            early.post(wrong.clone()).label("wrong");
            late.post(wrong).label("wrong");
            let expected = early.compile().unwrap_err();
            assert_eq!(expected.constraint(), Some(2));
            for model in [early.presolved(), late.presolved(), late] {
                assert_eq!(model.compile().unwrap_err(), expected);
            }
        }
    }
}

#[test]
fn a_view_that_would_overflow_keeps_its_variable() {
    let mut model = Model::new();
    let (far, bit, other) = (model.var(1 << 40..=(1 << 40) + 1), model.bool(), model.var(0..=1 << 30));
    model.post(bit.equals(far - (1 << 40)));
    model.post(maximum([bit * (1 << 30)], other));
    let rows = listed(&mut model.presolved().solver().unwrap(), &[far, bit, other]);
    assert_eq!(rows, [[1 << 40, 0, 0], [(1 << 40) + 1, 1, 1 << 30]]);
}

#[test]
fn the_variables_of_a_propagator_are_not_replaced() {
    let mut model = Model::new();
    let (half, whole) = (model.var(0..4), model.var(0..8));
    model.post(whole.equals(2 * half));
    assert_eq!(model.presolved().variables().len(), 1);
    model.post(constraint(6, &[whole, whole + 1], 0).0);
    assert!(model.presolved().domain(whole).is_some());
}

#[test]
fn what_is_left_prints_with_its_names_and_labels() {
    let mut model = Model::new();
    let [gone, x, y, z] = [(); 4].map(|()| model.var(1..=9));
    model.name(y, "y");
    model.post(gone.equals(2));
    model.post(z.equals(y + 3));
    model.post((x + gone).at_most(z)).label("fits");
    assert_eq!(model.presolved().to_string(), "x1 in 1..=7\ny in 1..=6\nfits: x1 + -1*y <= 1\n");
}
