//! The default search completes squares that plain backtracking and learning find hard.

use quandary_engine::*;

const ORDER: usize = 31;

/// A Latin square with its rows, columns and values shuffled, and twelve holes in each row and column.
fn square_with_holes(seed: u64) -> (Program, Vec<Var>, Vec<Literal>) {
    let mut state = seed;
    let mut shuffled = || {
        let mut order: Vec<usize> = (0..ORDER).collect();
        order.sort_by_cached_key(|_| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            state >> 33
        });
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
