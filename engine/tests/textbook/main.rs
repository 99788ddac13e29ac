//! The textbook's algorithms count what plain implementations of them count, and min-conflicts claims only what it found.

mod plain;

use plain::{Counts, Method, Order, Problem, Search};
use quandary_engine::*;

/// One problem, as the plain algorithms and as the engine see it.
type Case = (Problem, Model, Vec<Var>);

fn queens_model(size: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let queens = model.vars(size, 0..size as i64);
    for slope in [0, 1, -1] {
        model.post(all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row)));
    }
    (model, queens)
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |x| (x + 1..count).map(move |y| (x, y)))
}

fn queens(size: usize) -> Case {
    let (mut problem, (model, vars)) = (Problem::new(size, size), queens_model(size));
    pairs(size).for_each(|(x, y)| problem.constrain(x, y, |a, b| a == b || a.abs_diff(b) == y - x));
    (problem, model, vars)
}

fn colouring(seed: u64) -> Case {
    let (mut problem, mut model, mut random) = (Problem::new(11, 3), Model::new(), Random::new(seed, 0));
    let vars = model.vars(11, 0..3);
    for (x, y) in pairs(11).filter(|_| random.below(100) < 35) {
        problem.constrain(x, y, |a, b| a == b);
        model.post(vars[x].differs_from(vars[y]));
    }
    (problem, model, vars)
}

fn random_binary(seed: u64) -> Case {
    let (mut problem, mut model, mut random) = (Problem::new(8, 4), Model::new(), Random::new(seed, 1));
    let vars = model.vars(8, 0..4);
    for (x, y) in pairs(8) {
        if random.below(2) == 0 {
            problem.constrain(x, y, |_, _| random.below(100) < 35);
            let all = (0..16).map(|pair| [pair / 4, pair % 4]);
            let allowed = all.filter(|&[a, b]| problem.allows((x, a as usize), (y, b as usize)));
            model.post(table([vars[x], vars[y]], &Table::new(2, allowed)));
        }
    }
    (problem, model, vars)
}

fn cases() -> impl Iterator<Item = Case> {
    (2..=7).map(queens).chain((0..12).map(colouring)).chain((0..25).map(random_binary))
}

fn by_engine((_, model, vars): &Case, settings: &Settings, wanted: usize) -> Counts {
    let mut solver = model.compile().unwrap().solver_with(settings).unwrap();
    let found = solver.solutions().take(wanted);
    let solutions =
        found.map(|own| own.values(vars).into_iter().map(|value| value as usize).collect()).collect();
    let Stats { decisions, undos, revisions, checks, .. } = solver.stats();
    Counts { assignments: decisions, backtracks: undos, revisions, checks, solutions }
}

fn plainly(problem: &Problem, (method, order, is_lcv): (Method, Order, bool), wanted: usize) -> Counts {
    Search { problem, method, order, is_lcv, wanted, placed: Vec::new(), counts: Counts::default() }.run()
}

#[test]
fn each_algorithm_counts_what_a_plain_one_counts() {
    let methods = [
        (Method::Backtracking, Preset::Backtracking),
        (Method::ForwardChecking, Preset::ForwardChecking),
        (Method::Mac, Preset::Mac),
        (Method::Backjumping, Preset::Backjumping),
    ];
    let orders = [
        (Order::Input, VarOrder::Input),
        (Order::Mrv, VarOrder::Dom),
        (Order::Degree, VarOrder::Degree),
        (Order::MrvDegree, VarOrder::MrvDegree),
    ];
    for (number, case) in cases().enumerate() {
        for ((method, preset), (order, var_order)) in
            methods.iter().flat_map(|&own| orders.map(|order| (own, order)))
        {
            let may_use_lcv = matches!(method, Method::ForwardChecking | Method::Mac);
            for (wanted, is_lcv) in [(1, false), (usize::MAX, false), (1, may_use_lcv)] {
                let mut settings = Settings::from(preset);
                settings.var_order = Some(var_order);
                settings.value_order =
                    Some(if is_lcv { ValueOrder::LeastConstraining } else { ValueOrder::Min });
                let way = (method, order, is_lcv);
                assert_eq!(
                    by_engine(&case, &settings, wanted),
                    plainly(&case.0, way, wanted),
                    "case {number}: {way:?}"
                );
            }
        }
    }
}

#[test]
fn backjumping_that_looks_ahead_loses_no_solution_and_saves_assignments() {
    for level in [Propagation::Forward, Propagation::Ac3] {
        let mut saved = 0;
        for case in cases().chain((12..150).map(colouring)) {
            let [plain, jumping] = [Preset::Backtracking, Preset::Backjumping].map(|preset| {
                let mut settings = Settings::from(preset);
                settings.propagation = Some(level);
                by_engine(&case, &settings, usize::MAX)
            });
            assert_eq!(plain.solutions, jumping.solutions);
            saved += plain.assignments.checked_sub(jumping.assignments).unwrap();
        }
        assert!(saved > 0, "{level}");
    }
}

fn within(decisions: u64) -> Limits {
    let mut limits = Limits::default();
    limits.decisions = Some(decisions);
    limits
}

#[test]
fn min_conflicts_finds_a_solution_or_stops_at_its_limit() {
    for (seed, (problem, model, vars)) in (0..).zip(cases()) {
        let all = plainly(&problem, (Method::Mac, Order::Input, false), usize::MAX).solutions;
        match MinConflicts::new(&model.compile().unwrap(), [], seed)
            .unwrap()
            .solve(&within(if all.is_empty() { 2_000 } else { 500_000 }))
        {
            Ok(found) => {
                assert!(all.contains(&found.values(&vars).iter().map(|&value| value as usize).collect()))
            }
            Err(stopped) => assert!(all.is_empty() && stopped.cause() == StopCause::Decisions, "{seed}"),
        }
    }
}

#[test]
fn min_conflicts_places_a_hundred_thousand_queens_in_few_repairs() {
    let (model, queens) = queens_model(100_000);
    let mut search = MinConflicts::new(&model.compile().unwrap(), [], 0).unwrap();
    let columns = search.solve(&within(100_500)).unwrap().values(&queens);
    for slope in [0, 1, -1] {
        let lines = std::collections::HashSet::<i64>::from_iter(
            (0..).zip(&columns).map(|(row, column)| column + slope * row),
        );
        assert_eq!(lines.len(), 100_000);
    }
}

#[test]
fn accounting_for_steps_changes_no_search_and_names_a_culprit_for_each_loss() {
    let mut learning = Settings::default();
    learning.learning = Some(true);
    let all = [Preset::Auto, Preset::Mrv, Preset::Mac, Preset::Backjumping].map(Settings::from);
    for ((_, model, vars), settings) in cases().flat_map(|case| {
        all.iter().chain([&learning]).map(move |own| (((), case.1.clone(), case.2.clone()), own))
    }) {
        let [mut plain, mut accounted] =
            [(); 2].map(|()| model.compile().unwrap().solver_with(settings).unwrap());
        let mut before: Vec<Vec<i64>> = Vec::new();
        while let Some((step, account)) = accounted.accounted_step() {
            assert_eq!(plain.step(), Some(step));
            let state = accounted.state().unwrap();
            for (&var, values) in vars.iter().zip(&before).filter(|_| step == Step::Propagated) {
                for &lost in values.iter().filter(|&&value| !state.contains(var, value)) {
                    let Some(Culprit::Constraint(index)) = account.culprit(var, lost) else {
                        assert!(
                            *settings == learning
                                || !account.has_removals()
                                || account.culprit(var, lost).is_some()
                        );
                        continue;
                    };
                    assert!(
                        model.constraints()[index]
                            .constraint()
                            .vars()
                            .iter()
                            .any(|own| own.parts().0 == Some(var))
                    );
                }
            }
            before = vars.iter().map(|&var| state.values(var).collect()).collect();
        }
        assert_eq!(plain.step(), None);
    }
}
