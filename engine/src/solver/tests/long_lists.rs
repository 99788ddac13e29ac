//! Following a long list gives the same search as reading it again, for less reading.

use std::ops::ControlFlow;

use super::{seeds, with_tiny_budgets};
use crate::processor::InstructionSet;
use crate::random::Random;
use crate::*;

const VARIABLES: usize = 60;
const MOST_STEPS: usize = 1500;

/// Clashing pairs and small tables, with some constraints that span many variables.
fn model(seed: u64) -> Model {
    let (mut model, mut random) = (Model::new(), Random::seeded(seed));
    let mut below = |bound: usize| random.below_u64(bound as u64) as usize;
    let widths = [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 80, 300];
    let vars: Vec<Var> = (0..VARIABLES).map(|_| model.var(0..widths[below(widths.len())])).collect();
    vars.iter().for_each(|var| _ = model.post(var.is_at_most(4)));
    for _ in 0..120 + below(60) {
        let [a, b] = [below(VARIABLES), 1 + below(VARIABLES - 1)];
        let [a, b] = [vars[a], vars[(a + b) % VARIABLES]];
        match below(16) {
            0 => model.post(table([a, b], &Table::new(2, [[0, 1], [1, 0], [1, 2], [2, 0], [2, 2], [3, 1]]))),
            _ => model.post(a.differs_from(b)),
        };
    }
    for _ in 0..4 {
        let mut left = vars.clone();
        let [index, result] = [40, 5].map(|size| model.var(0..size));
        let x: Vec<Var> = (0..40).map(|_| left.swap_remove(below(left.len()))).collect();
        let weighted = sum(x.iter().map(|&x| x * [1, 1, 2, -1][below(4)]));
        let constraint = match below(8) {
            0 => weighted.equals(index + 20),
            1 => weighted.at_most(15),
            2 => weighted.differs_from(result + 30),
            3 => count(&x, 1, result + 10),
            4 => maximum(x.iter().zip(0..).map(|(&x, at)| x - at % 3), result),
            5 => minimum(x.iter().zip(0..).map(|(&x, at)| x + at % 3), result),
            6 => element(index, &x, result),
            _ => lex_less(&x[..20], &x[20..]),
        };
        match below(3) {
            0 => model.post(constraint.only_if(left[0].is_not(1))),
            _ => model.post(constraint),
        };
    }
    model
}

fn steps(model: &Model, settings: &Settings) -> (Vec<Step>, Stats) {
    let mut solver = with_tiny_budgets(&model.compile().unwrap(), settings, InstructionSet::Portable);
    let mut steps = Vec::new();
    let mut observer = |step, _: &State| {
        steps.push(step);
        if steps.len() < MOST_STEPS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let _most_are_stopped = solver.search().observer(&mut observer).count();
    (steps, solver.stats())
}

#[test]
fn following_long_lists_changes_no_step() {
    let mut failures = 0;
    for seed in seeds(600) {
        let mut model = model(seed);
        let var_order = VarOrder::ALL[seed as usize % VarOrder::ALL.len()];
        let settings = Settings { seed, ..Settings::default() };
        let settings = match seed % 3 {
            0 => Settings { var_order: Some(var_order), learning: Some(seed % 2 == 0), ..settings },
            _ => {
                // A model's own order sees learning come and go.
                let vars = (1..=VARIABLES as u32).rev().map(|index| Var::new(model.id.0, index));
                model.branch_on(vars.collect::<Vec<_>>(), var_order, ValueOrder::Random);
                settings
            }
        };
        let [reread, followed] = [usize::MAX, 16].map(|longest| {
            model.longest_reread = longest;
            steps(&model, &settings)
        });
        assert!(reread == followed, "seed {seed}, {var_order}");
        failures += reread.1.failures;
    }
    assert!(failures > 20_000, "the models are too easy: {failures} failures");
}

#[test]
fn neighbour_takes_what_its_definition_says_through_backtracking() {
    for seed in seeds(100) {
        let (mut model, mut random) = (Model::new(), Random::seeded(seed));
        let vars = model.vars(VARIABLES, 0..3);
        let pairs: Vec<[Var; 2]> = (0..40 + seed % 100)
            .map(|_| [0; 2].map(|_| vars[random.below_u64(VARIABLES as u64) as usize]))
            .collect();
        let pairs: Vec<_> = pairs.into_iter().filter(|[a, b]| a != b).collect();
        pairs.iter().for_each(|&[a, b]| _ = model.post(a.differs_from(b)));
        let (mut due, mut checked) = (None, 0);
        let mut observer = |step, state: &State| {
            if let Step::Decided(literal) = step {
                assert_eq!(Some(literal.var()), due, "seed {seed}");
                checked += 1;
            }
            let open: Vec<Var> = vars.iter().copied().filter(|&var| state.value(var).is_none()).collect();
            let beside = |guess: Literal| {
                let shares = |&var: &Var| {
                    pairs.iter().any(|pair| [[var, guess.var()], [guess.var(), var]].contains(pair))
                };
                open.iter().copied().find(shares)
            };
            let guesses: Vec<Literal> = state.decisions().collect();
            due = guesses.into_iter().rev().find_map(beside).or(open.first().copied());
            if checked < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let settings = Settings {
            var_order: Some(VarOrder::Neighbour),
            learning: Some(seed % 2 == 0),
            ..Settings::default()
        };
        let mut solver = model.compile().unwrap().solver_with(&settings).unwrap();
        let _most_are_stopped = solver.search().observer(&mut observer).count();
        assert!(checked > 0, "seed {seed}");
    }
}
