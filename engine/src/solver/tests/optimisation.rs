//! Each worker of a portfolio, and the relaxation, against brute force. The budgets make all of them take part.

use super::*;

/// Checks each solution, each bound on the way, and the optimum.
fn assert_optimal(
    solver: &mut Solver,
    threads: usize,
    best: Option<i64>,
    worth: &(dyn Fn(&Solution) -> i64 + Sync),
    context: &str,
) {
    let (mut found, mut bounds) = (Vec::new(), Vec::new());
    let visit = |solution| {
        found.push(worth(&solution));
        ControlFlow::Continue(())
    };
    solver
        .search()
        .threads(threads)
        .on_progress(&mut |progress| bounds.push(progress.bound))
        .for_each(visit)
        .unwrap();
    assert!(found.is_sorted_by(|a, b| a < b), "{context}");
    assert_eq!(found.last().copied(), best, "{context}");
    let sign = if solver.model().objective().is_some_and(|(_, is_maximised)| is_maximised) { 1 } else { -1 };
    assert!(bounds.iter().all(|&bound| Some(sign * bound) >= best), "{context}: {bounds:?} pass {best:?}");
    assert!(best.is_none() || bounds.last().map(|&bound| sign * bound) == best, "{context}: {bounds:?}");
}

#[test]
fn optimisation_ends_at_the_best_value() {
    for seed in seeds(1000) {
        let (mut sample, weights) = (Sample::mixed(seed), [3, -2, 1, 1, -5]);
        let objective = sum(sample.shown.iter().zip(weights).map(|(&var, weight)| var * weight));
        let worth =
            |values: &Vec<i64>| values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<i64>();
        if seed % 2 == 0 {
            sample.model.maximise(objective)
        } else {
            sample.model.minimise(-objective)
        }
        if seed % 5 == 0 {
            sample.model.warm_start(sample.shown.iter().map(|&var| (var, seed as i64 % 3)));
        }
        let (program, best) = (sample.model.compile().unwrap(), sample.solutions.iter().map(worth).max());
        for (strategy, threads) in
            [(Strategy::Auto, 1), (Strategy::Auto, 3), (Strategy::General, 1), (Strategy::Learning, 1)]
        {
            let mut solver = with_tiny_budgets(&program, &settings(strategy, seed), InstructionSet::Avx512);
            let (worth, context) =
                (|solution: &Solution| worth(&sample.verified(solution)), format!("seed {seed}, {strategy}"));
            assert_optimal(solver.assume(&sample.assumptions), threads, best, &worth, &context);
        }
    }
}

/// Sums with random signs over a few small variables and a wide one, and a group that differs.
#[test]
fn sums_are_bounded_and_refuted_as_brute_force_says() {
    let (mut refuted, mut decisions) = (0, 0);
    for seed in seeds(600) {
        let (mut random, mut model) = (Random::seeded(seed), Model::new());
        let mut draw = |low: i64, high: i64| low + random.below((high - low + 1) as usize) as i64;
        let sizes = [2, 2, 2, 2, 2, 3, 3, 4, 4];
        let x = Vec::from_iter(sizes.map(|size| model.var(0..size)));
        let rows = Vec::from_iter((0..draw(3, 6)).map(|_| (sizes.map(|_| draw(-6, 9)), draw(0, 24))));
        let (prices, scale) = (sizes.map(|_| draw(-9, 20)), [1, 1, 50][seed as usize % 3]);
        for (weights, most) in &rows {
            model.post(sum(x.iter().zip(weights).map(|(&var, &weight)| var * weight)).at_most(*most));
        }
        model.post(all_different(&x[6..]));
        model.post(count(&x, 1, 3));
        let part = model.define(sum(x[4..]
            .iter()
            .zip(&prices[4..])
            .map(|(&var, price)| var * price.wrapping_mul(scale))));
        model.maximise(sum(x[..4].iter().zip(prices).map(|(&var, price)| var * price)) + part);
        let total =
            |weights: &[i64], values: &[i64]| weights.iter().zip(values).map(|(a, b)| a * b).sum::<i64>();
        let worth = |values: &[i64]| {
            let is_valid = rows.iter().all(|(weights, most)| total(weights, values) <= *most)
                && (6..9).all(|at| !values[6..at].contains(&values[at]))
                && values.iter().filter(|&&value| value == 1).count() == 3;
            is_valid.then(|| total(&prices[..4], values) + scale * total(&prices[4..], &values[4..]))
        };
        let assignment = |mut number: i64| {
            sizes.map(|size| {
                let value = number % size;
                number /= size;
                value
            })
        };
        let best = (0..sizes.iter().product()).filter_map(|number| worth(&assignment(number))).max();
        let mut solver = with_tiny_budgets(
            &model.compile().unwrap(),
            &settings(Strategy::Auto, seed),
            InstructionSet::Portable,
        );
        let worth = |solution: &Solution| worth(&solution.values(&x)).expect("it is a solution");
        assert_optimal(&mut solver, 1, best, &worth, &format!("seed {seed}"));
        let stats = solver.stats();
        solver.best();
        assert_eq!(solver.stats(), stats, "seed {seed}: one thread repeats");
        (refuted, decisions) = (refuted + u32::from(best.is_none()), decisions + stats.decisions);
    }
    assert!(
        refuted > 20 && decisions > 10_000,
        "the models are too easy: {refuted} refuted, {decisions} decisions"
    );
}

#[test]
fn threads_agree_on_whether_there_is_a_solution() {
    for seed in seeds(500) {
        let sample = Sample::mixed(seed);
        let mut solver = with_tiny_budgets(
            &sample.model.compile().unwrap(),
            &settings(Strategy::Auto, seed),
            InstructionSet::Avx512,
        );
        let found = solver.assume(&sample.assumptions).search().threads(3).solve().unwrap();
        assert_eq!(
            found.map(|solution| sample.verified(&solution)).is_some(),
            !sample.solutions.is_empty(),
            "seed {seed}"
        );
    }
}

#[test]
fn an_objective_over_wide_ranges_is_reached_in_few_steps() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=1 << 40), model.var(0..=1 << 40));
    model.post((x + y).at_most(1 << 40));
    model.maximise(2 * x + y);
    let found = Vec::from_iter(model.solver().unwrap().solutions().take(200));
    assert_eq!(found.last().unwrap().values([x, y]), [1 << 40, 0]);
}

/// Each row needs 2 and each column allows 4, which no one sum shows.
#[cfg(feature = "optimisation")]
#[test]
fn rows_that_need_more_than_columns_allow_are_refuted() {
    let mut model = Model::new();
    let grid = Vec::from_iter((0..28).map(|_| model.bools(12)));
    grid.iter().for_each(|row| _ = model.post(sum(row).at_least(2)));
    (0..12).for_each(|column| _ = model.post(sum(grid.iter().map(|row| row[column])).at_most(4)));
    let limits = Limits { decisions: Some(100_000), ..Limits::default() };
    assert!(model.solver().unwrap().search().limits(&limits).solve().unwrap().is_none());
}

#[cfg(feature = "optimisation")]
#[test]
fn a_shop_with_many_jobs_on_few_machines_needs_few_decisions() {
    let (mut model, mut random) = (Model::new(), Random::new(1, 0));
    let (makespan, mut machines) = (model.var(0..=9999), vec![Vec::new(); 4]);
    for job in 0..16 {
        let durations = [(); 4].map(|()| 1 + random.below(99) as i64);
        let steps = durations.map(|duration| Interval::new(model.var(0..=9999), duration));
        for (at, step) in steps.iter().enumerate() {
            model.post(step.end().at_most(steps.get(at + 1).map_or(makespan, |next| next.start)));
            machines[(job + at) % 4].push((*step, durations[at]));
        }
    }
    machines.iter().for_each(|steps| _ = model.post(disjunctive(steps.iter().map(|step| step.0))));
    model.minimise(makespan);
    let mut solver = model.solver().unwrap();
    let busiest = machines.iter().map(|steps| steps.iter().map(|step| step.1).sum()).max();
    assert_eq!(solver.best().map(|best| best.value(makespan)), busiest);
    assert!(solver.stats().decisions < 500, "{:?}", solver.stats());
}
