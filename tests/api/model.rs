//! Models, with counts that are known from mathematics.

use std::ops::ControlFlow;
use std::time::Duration;

use quandary::{
    Automaton, Batch, Cancel, Consistency, Constraint, Domain, Limits, Linear, Literal, Mistake, Model,
    Preset, Program, Propagation, Relation, Restarts, Settings, StopCause, Strategy, Table, ValueOrder, Var,
    VarOrder, absolute, all_different, all_different_with, all_of, any_of, cardinality, circuit, count,
    distinct_sum, element, forbidden, inverse, lex_at_most, lex_less, maximum, minimum, predicate, product,
    quotient, regular, remainder, sum, table, table_row,
};

pub fn queens(side: i64) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let queens = model.vars(side as usize, 0..side);
    model.post(all_different(&queens)).label("columns");
    model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q + i))).label("diagonals");
    model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q - i))).label("diagonals");
    (model, queens)
}

#[test]
fn queens_are_listed_counted_and_assumed() -> Result<(), Box<dyn std::error::Error>> {
    let (model, queens) = queens(6);
    let mut solver = model.solver()?;
    let mut all: Vec<Vec<i64>> = solver.solutions().map(|solution| solution.values(&queens)).collect();
    all.sort();
    assert_eq!(all, [[1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3], [3, 0, 4, 1, 5, 2], [4, 2, 0, 5, 3, 1]]);
    let solution = solver.assume([queens[0].is_at_least(3), !queens[0].is(4)]).solve().unwrap();
    assert!(solution.value(queens[1]) == 0 && solution.holds(queens[2].is_not(0)));
    assert_eq!(solver.assume([queens[0].is_at_most(0)]).count(), 0);
    let literal: Literal = queens[0].is(3);
    assert_eq!((literal.var(), literal.relation(), literal.value()), (queens[0], Relation::Is, 3));
    Ok(())
}

#[test]
fn settings_threads_and_shards_keep_the_count() -> Result<(), Box<dyn std::error::Error>> {
    let program: Program = queens(7).0.compile()?;
    let mut settings = Settings::from(Preset::Mrv);
    (settings.var_order, settings.value_order) = (Some(VarOrder::DomWdeg), Some(ValueOrder::Random));
    (settings.propagation, settings.restarts) = (Some(Propagation::Arc), Some(Restarts::Luby));
    (settings.learning, settings.seed) = (Some(true), 7);
    assert_eq!(program.solver_with(&settings)?.count(), 40);
    let mut settings = Settings::default();
    settings.strategy = "general".parse()?;
    let mut solver = program.solver_with(&settings)?;
    assert_eq!(solver.search().threads(2).for_each(|_| ControlFlow::Continue(()))?, 40);
    assert_eq!(solver.stats().strategy, Strategy::General);
    assert_eq!(solver.search().shard(0, 2).count()? + solver.search().shard(1, 2).count()?, 40);
    assert_eq!(solver.search().count_up_to(5)?, 5);
    let shared = program.clone();
    assert_eq!(std::thread::spawn(move || shared.solver().count()).join().unwrap(), 40);
    Ok(())
}

#[test]
fn a_limit_is_never_mistaken_for_an_answer() {
    let mut solver = queens(30).0.solver().unwrap();
    let mut cause = |set: &dyn Fn(&mut Limits)| {
        let mut limits = Limits::default();
        set(&mut limits);
        solver.search().limits(&limits).count().unwrap_err().cause()
    };
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(cause(&|limits| limits.decisions = Some(10)), StopCause::Decisions);
    assert_eq!(cause(&|limits| limits.timeout = Some(Duration::from_millis(1))), StopCause::Timeout);
    assert_eq!(cause(&|limits| limits.cancel = Some(cancel.clone())), StopCause::Cancelled);
}

#[test]
fn an_objective_helpers_labels_and_mistakes_work() -> Result<(), Box<dyn std::error::Error>> {
    let mut model = Model::new();
    let taken = model.bools(3);
    let weight: Linear = 3 * taken[0] + 4 * taken[1] + 5 * taken[2];
    model.post(weight.at_most(8));
    let worth = model.define(sum(taken.iter().zip([30, 50, 60]).map(|(&item, worth)| item * worth)));
    model.maximise(worth);
    model.branch_on(&taken, VarOrder::Input, ValueOrder::Max);
    assert_eq!(model.solver()?.best().unwrap().value(worth), 90);

    let (mut model, queens) = queens(4);
    assert_eq!(model.labels().collect::<Vec<_>>(), ["columns", "diagonals"]);
    model.retain(|label| label == Some("columns"));
    model.var([2, 3, 5].into_iter().collect::<Domain>());
    model.distinguish(&queens);
    assert_eq!(model.solver()?.count(), 24);
    model.var(5..5);
    assert_eq!(model.compile().unwrap_err().mistake(), Mistake::EmptyDomain);
    Ok(())
}

#[test]
fn a_batch_solves_rows_of_bytes() -> Result<(), Box<dyn std::error::Error>> {
    let mut model = Model::new();
    let cells = model.vars(3, 1..=3);
    model.post(all_different(&cells));
    let mut batch = Batch::new(&model.compile()?, &Settings::default(), &cells)?;
    batch.solve(&[[3, 0, 1], [2, 2, 0]].concat(), 2, 1, &Limits::default());
    let found: Vec<_> =
        batch.outcomes().map(|row| (row.count(), row.is_complete(), row.solution(0))).collect();
    assert_eq!(found, [(1, true, Some(&[3, 2, 1][..])), (0, true, None)]);
    Ok(())
}

/// Over three variables from 0 to 2, the constraint has exactly the solutions that `holds` accepts.
#[track_caller]
fn means(constraint: impl Fn([Var; 3]) -> Constraint, holds: impl Fn([i64; 3]) -> bool) {
    let mut model = Model::new();
    let vars = [(); 3].map(|()| model.var(0..=2));
    model.post(constraint(vars));
    let mut found: Vec<_> =
        model.solver().unwrap().solutions().map(|all| vars.map(|x| all.value(x))).collect();
    found.sort();
    let all = (0..27).map(|number| [number / 9, number / 3 % 3, number % 3]);
    assert_eq!(found, all.filter(|&values| holds(values)).collect::<Vec<_>>());
}

#[test]
fn each_constraint_keeps_its_meaning() {
    let differ = |[a, b, c]: [i64; 3]| a != b && b != c && a != c;
    means(|xs| all_different_with(xs, Consistency::Domain), differ);
    means(|xs| !all_different(xs), |xs| !differ(xs));
    means(|[a, b, c]| distinct_sum([a, b], c), |[a, b, c]| a != b && a + b == c);
    means(|[a, b, c]| (a + b).equals(c), |[a, b, c]| a + b == c);
    means(|[a, b, c]| (a - b).differs_from(-c), |[a, b, c]| a - b != -c);
    means(|[a, b, c]| a.less_than(b).only_if(c.is(1)), |[a, b, c]| c != 1 || a < b);
    means(|[a, b, c]| a.greater_than(b).iff(c.is(1)), |[a, b, c]| (c == 1) == (a > b));
    means(|[a, b, _]| any_of([a.is(0), b.is(2)]), |[a, b, _]| a == 0 || b == 2);
    means(|[a, b, _]| all_of([a.is(0), b.is_not(2)]), |[a, b, _]| a == 0 && b != 2);
    means(|[a, b, c]| element(a, [b, Var::from(2)], c), |[a, b, c]| a < 2 && c == [b, 2][a as usize]);
    means(|[a, b, c]| count([a, b], 1, c), |[a, b, c]| i64::from(a == 1) + i64::from(b == 1) == c);
    means(|xs| cardinality(xs, [(0, 2..=3)]), |xs| xs.iter().filter(|&&x| x == 0).count() >= 2);
    means(|[a, b, c]| minimum([a, b], c), |[a, b, c]| a.min(b) == c);
    means(|[a, b, c]| maximum([a, b], c), |[a, b, c]| a.max(b) == c);
    means(|[a, b, _]| absolute(a - 1, b), |[a, b, _]| (a - 1).abs() == b);
    means(|[a, b, c]| product(a, b, c), |[a, b, c]| a * b == c);
    means(|[a, b, c]| quotient(-a, b, -c), |[a, b, c]| b != 0 && -a / b == -c);
    means(|[a, b, c]| remainder(-a, b, -c), |[a, b, c]| b != 0 && -a % b == -c);
    means(|xs| inverse(xs, xs), |xs| (0..3).all(|i| xs[xs[i] as usize] == i as i64));
    means(circuit, |xs| xs == [1, 2, 0] || xs == [2, 0, 1]);
    means(|[a, b, c]| lex_less([a, b], [b, c]), |[a, b, c]| [a, b] < [b, c]);
    means(|[a, b, c]| lex_at_most([a, b], [b, c]), |[a, b, c]| [a, b] <= [b, c]);
    means(|xs| predicate(xs, |xs| xs[0] ^ xs[1] == xs[2]), |[a, b, c]| a ^ b == c);
    let rows = [[0, 1], [2, 2]];
    let listed = Table::new(2, rows).weighted([1.0, 2.0]);
    means(|[a, b, _]| table([a, b], &listed), |[a, b, _]| rows.contains(&[a, b]));
    means(|[a, b, _]| forbidden([a, b], &listed), |[a, b, _]| !rows.contains(&[a, b]));
    means(|[a, b, c]| table_row([a, b], &listed, c), |[a, b, c]| rows.get(c as usize) == Some(&[a, b]));
    let zeros_then_ones = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 1, 1)], [1]);
    means(|xs| regular(xs, &zeros_then_ones), |xs| xs.is_sorted() && xs[2] == 1);
}
