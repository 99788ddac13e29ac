//! When the default search follows beliefs, and what it gains.

use quandary_engine::*;

const ORDER: usize = 31;

/// A Latin square with its rows, columns and values shuffled, and twelve holes in each row and column.
fn square_with_holes(seed: u64) -> (Program, Vec<Var>, Vec<Literal>) {
    let mut random = quandary_engine::Random::new(seed, 0);
    let mut shuffled = || {
        let mut order: Vec<usize> = (0..ORDER).collect();
        random.shuffle(&mut order);
        order
    };
    let mut model = Model::new();
    let cells = model.vars(ORDER * ORDER, 0..ORDER as i64);
    for line in 0..ORDER {
        model.post(all_different(&cells[line * ORDER..][..ORDER]));
        model.post(all_different(cells[line..].iter().step_by(ORDER)));
    }
    let [rows, columns, values, hole_rows, hole_columns] = std::array::from_fn(|_| shuffled());
    let givens = (0..ORDER * ORDER).map(|cell| (cell, cell / ORDER, cell % ORDER));
    let givens = givens
        .filter(|&(_, row, column)| (hole_rows[row] + hole_columns[column]) % ORDER >= 12)
        .map(|(cell, row, column)| cells[cell].is(values[(rows[row] + columns[column]) % ORDER] as i64))
        .collect();
    (model.compile().unwrap(), cells, givens)
}

/// Six pigeons for five holes, which takes 120 failures to refute.
fn pigeons() -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let pigeons = model.vars(6, 20..25);
    for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
        model.post(all_different([pigeons[a], pigeons[b]]));
    }
    (model, pigeons)
}

#[test]
fn a_brancher_is_not_restarted_for_beliefs() {
    let (model, pigeons) = pigeons();
    let mut first_open = |state: &State| {
        pigeons.iter().find(|&&pigeon| state.value(pigeon).is_none()).map(|&open| open.is(state.min(open)))
    };
    let mut solver = model.solver().unwrap();
    assert_eq!(solver.search().brancher(&mut first_open).count().unwrap(), 0);
    assert_eq!((solver.stats().failures, solver.stats().restarts), (120, 0));
}

#[test]
fn a_huge_model_is_searched_without_beliefs() {
    let restarts = |pairs: usize| {
        let (mut model, _) = pigeons();
        for pair in model.vars(2 * pairs, 0..9).chunks(2) {
            model.post(all_different(pair));
        }
        let mut solver = model.solver().unwrap();
        assert_eq!(solver.count(), 0);
        solver.stats().restarts
    };
    assert!(restarts(10) > 0 && restarts(2500) == 0);
}

#[test]
fn beliefs_complete_latin_squares_with_far_fewer_failures_than_learning_alone() {
    let mut learning = Settings::default();
    learning.strategy = Strategy::Learning;
    let mut failures = [0, 0];
    for seed in 1..=4 {
        let (program, cells, givens) = square_with_holes(seed);
        for (settings, failures) in [&Settings::default(), &learning].into_iter().zip(&mut failures) {
            let mut solver = program.solver_with(settings).unwrap();
            let square = solver.assume(&givens).solve().unwrap().values(&cells);
            for (a, b) in (0..square.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                assert!(square[a] != square[b] || a / ORDER != b / ORDER && a % ORDER != b % ORDER);
            }
            *failures += solver.stats().failures;
        }
    }
    assert!(5 * failures[0] < failures[1], "{failures:?}");
}
