//! Models of tables, beside brute force: counting by join, unlike rows, good solutions and the rows that occur.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use quandary_engine::*;

/// Rows are alike if they have the same first value and the same sum.
#[derive(Clone)]
struct Sums(Vec<Vec<i64>>);

impl Likeness for Sums {
    fn class(&self, (_, row): (usize, i64)) -> u32 {
        self.0[row as usize][0] as u32
    }

    fn are_alike(&self, (_, one): (usize, i64), (_, other): (usize, i64)) -> bool {
        self.0[one as usize].iter().sum::<i64>() == self.0[other as usize].iter().sum::<i64>()
    }
}

/// A square whose rows and columns are rows of one table, some of them left out or with a value that nothing else sees.
struct Square {
    model: Model,
    cells: Vec<Var>,
    rows: Vec<Var>,
    givens: Vec<Literal>,
    /// Each solution's cells, and the rows of its whole lines.
    solutions: Vec<(Vec<i64>, Vec<i64>)>,
}

const SIDE: usize = 3;

fn score(row: i64) -> i32 {
    -(row as i32) / 4
}

fn square(seed: u64) -> Square {
    let (random, mut model) = (&mut Random::new(seed, 0), Model::new());
    let (least, is_plain) = (5 * random.below(2) as i64, random.below(2) == 0);
    let digits = |number: usize, count: usize| {
        Vec::from_iter((0..count as u32).map(|at| least + (number / 3_usize.pow(at) % 3) as i64))
    };
    let words = Vec::from_iter((0..27).filter(|_| random.below(4) > 0).map(|number| digits(number, SIDE)));
    let table = Table::new(SIDE, &words).scored(&Vec::from_iter((0..words.len() as i64).map(score)));
    let cells = model.vars(SIDE * SIDE, least..least + 3);
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    for line in 0..2 * SIDE {
        let at = Vec::from_iter(
            (0..SIDE).map(|step| if line < SIDE { line * SIDE + step } else { step * SIDE + line - SIDE }),
        );
        let (is_whole, row) =
            (is_plain || line == 0 || random.below(5) > 0, model.var(0..words.len() as i64));
        let last = if is_whole { cells[at[2]] } else { model.var(least..least + 3) };
        model.post(table_row([cells[at[0]], cells[at[1]], last], &table, row));
        rows.extend(is_whole.then_some(row));
        lines.push((at, is_whole));
    }
    let (differ, are_unlike, sums) = (random.below(3) > 0, random.below(2) == 0, Sums(words.clone()));
    if differ {
        model.post(all_different(&rows));
    }
    if are_unlike {
        model.post(all_unlike([rows.clone()], sums.clone()));
    }
    model.distinguish(&cells);
    let given =
        Vec::from_iter((0..random.below(3)).map(|_| (random.below(9), least + random.below(3) as i64)));
    let banned = (random.below(4) == 0).then(|| random.below(words.len()) as i64);
    let solution = |values: Vec<i64>| {
        let row = |(at, is_whole): &(Vec<usize>, bool)| {
            words.iter().position(|word| {
                (0..if *is_whole { 3 } else { 2 }).all(|step| word[step] == values[at[step]])
            })
        };
        let own: Vec<usize> = lines.iter().map(row).collect::<Option<_>>()?;
        let own = Vec::from_iter(own.iter().zip(&lines).filter(|own| own.1.1).map(|own| *own.0 as i64));
        let clash = |a: i64, b: i64| {
            differ && a == b
                || are_unlike && sums.class((0, a)) == sums.class((0, b)) && sums.are_alike((0, a), (0, b))
        };
        let is_sound = (0..own.len()).all(|at| own[..at].iter().all(|&other| !clash(own[at], other)));
        (is_sound && Some(own[0]) != banned && given.iter().all(|&(at, value)| values[at] == value))
            .then_some((values, own))
    };
    let solutions = (0..3_usize.pow(9)).filter_map(|number| solution(digits(number, 9))).collect();
    let givens = given
        .iter()
        .map(|&(at, value)| cells[at].is(value))
        .chain(banned.map(|row| rows[0].is_not(row)))
        .collect();
    Square { model, cells, rows, givens, solutions }
}

fn squares() -> impl Iterator<Item = (u64, Square, Solver)> {
    (0..60).map(|seed| {
        let square = square(seed);
        let mut solver = square.model.solver().unwrap();
        solver.assume(square.givens.iter().copied());
        (seed, square, solver)
    })
}

#[test]
fn all_solutions_are_those_of_brute_force_in_a_join_and_in_the_tree() {
    for (seed, Square { model, cells, rows, givens, mut solutions }, mut solver) in squares() {
        let mut found = Vec::new();
        let all = solver.search().threads(2).for_all(|own| {
            found.push((own.values(&cells), own.values(&rows)));
            ControlFlow::Continue(())
        });
        found.sort();
        solutions.sort();
        assert_eq!((all.unwrap(), &found), (solutions.len() as u64, &solutions), "seed {seed}");
        assert_eq!(solver.count(), solutions.len() as u64, "seed {seed}");
        for strategy in [Strategy::General, Strategy::Learning] {
            let mut settings = Settings::default();
            settings.strategy = strategy;
            let count = model
                .compile()
                .unwrap()
                .solver_with(&settings)
                .unwrap()
                .assume(givens.iter().copied())
                .count();
            assert_eq!(count, solutions.len() as u64, "seed {seed}");
        }
    }
}

#[test]
fn a_square_that_can_be_transposed_takes_little_more_than_half_the_search() {
    let words = || Table::new(3, (0..216).filter(|n| n % 7 > 3).map(|n| [n / 36, n / 6 % 6, n % 6]));
    let count = |across: &Table, down: &Table| {
        let mut model = Model::new();
        let cells = model.vars(9, 0..6);
        for line in 0..3 {
            model.post(table(&cells[3 * line..][..3], across));
            model.post(table(cells[line..].iter().step_by(3), down));
        }
        let mut solver = model.solver().unwrap();
        (solver.count(), solver.stats().propagations)
    };
    let shared = words();
    let (mirrored, plain) = (count(&shared, &shared), count(&shared, &words()));
    assert!(mirrored.0 == plain.0 && mirrored.1 * 3 < plain.1 * 2, "{mirrored:?} {plain:?}");
}

#[test]
fn a_count_by_join_keeps_to_its_limit_and_shares_its_work() {
    let mut model = Model::new();
    let (cells, pairs) = (model.vars(9, 0..6), (0..36).map(|pair| [pair / 6, pair % 6]));
    let unequal = Table::new(2, pairs.filter(|[a, b]| a != b));
    cells.windows(2).for_each(|pair| _ = model.post(table(pair, &unequal)));
    let mut solver = model.solver().unwrap();
    assert_eq!(solver.search().count_up_to(12_345).unwrap(), 12_345);
    assert_eq!(solver.search().threads(3).count().unwrap(), 6 * 5_u64.pow(8));
}

#[test]
fn good_solutions_are_solutions_and_the_first_has_the_best_worst_score() {
    for (seed, Square { cells, rows, solutions, model, .. }, mut solver) in squares() {
        let mut found = Vec::new();
        solver
            .search()
            .good_solutions(12, |own| {
                found.push((own.values(&cells), own.values(&rows)));
                ControlFlow::Continue(())
            })
            .unwrap();
        assert_eq!(BTreeSet::from_iter(&found).len(), solutions.len().min(12), "seed {seed}");
        assert!(found.len() <= 12 && found.iter().all(|own| solutions.contains(own)), "seed {seed}");
        let worst = |own: &(Vec<i64>, Vec<i64>)| own.1.iter().copied().map(score).min();
        if model.variables().count() == cells.len() + rows.len() {
            assert_eq!(found.first().map(worst), solutions.iter().map(worst).max(), "seed {seed}");
        }
    }
}

#[test]
fn each_row_that_occurs_comes_once_and_the_best_first() {
    for (seed, Square { rows, solutions, .. }, mut solver) in squares() {
        let mut found = Vec::new();
        solver
            .search()
            .for_each_row(rows[0], |own| {
                found.push(own.value(rows[0]));
                ControlFlow::Continue(())
            })
            .unwrap();
        assert!(found.is_sorted_by_key(|&row| -score(row)), "seed {seed}");
        found.sort();
        assert_eq!(
            found,
            Vec::from_iter(BTreeSet::from_iter(solutions.iter().map(|own| own.1[0]))),
            "seed {seed}"
        );
    }
}

#[test]
fn scores_out_of_order_and_a_part_of_a_row_are_modelling_mistakes() {
    for rows in [Table::new(1, [[0], [1]]).scored(&[1, 2]), Table::from_bytes(2, vec![0, 1, 0])] {
        let mut model = Model::new();
        let vars = model.vars(1, 0..2);
        model.post(table(&vars, &rows));
        assert!(model.compile().unwrap_err().to_string().contains("its table"));
    }
}
