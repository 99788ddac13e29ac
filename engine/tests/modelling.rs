//! Known counts, limits, and the errors of faulty models.

use std::time::Duration;

use quandary_engine::*;

fn queens(size: i64) -> Model {
    let mut model = Model::new();
    let queens = model.vars(size as usize, 0..size);
    for slope in [0, 1, -1] {
        model.post(all_different(queens.iter().zip(0..).map(|(&queen, at)| queen + slope * at)));
    }
    model
}

fn latin_square(side: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let cells = model.vars(side * side, 1..=side as i64);
    for at in 0..side {
        model.post(all_different(&cells[at * side..][..side]));
        model.post(all_different(cells.iter().skip(at).step_by(side)));
    }
    (model, cells)
}

fn solver(model: &Model, strategy: Strategy) -> Solver {
    let mut settings = Settings::default();
    settings.strategy = strategy;
    model.compile().unwrap().solver_with(&settings).unwrap()
}

fn error(model: &Model) -> (Mistake, String) {
    let error = model.compile().unwrap_err();
    (error.mistake(), error.to_string())
}

#[test]
fn twelve_queens_are_counted_without_learning_and_with_no_more_effort() {
    let (mut default, mut general) =
        (solver(&queens(12), Strategy::Auto), solver(&queens(12), Strategy::General));
    assert_eq!((default.count(), general.count()), (14_200, 14_200));
    assert_eq!(default.stats().strategy, Strategy::General);
    assert!(default.stats().propagations <= general.stats().propagations);
}

#[test]
fn there_are_7040_magic_squares_of_side_4() {
    let mut model = Model::new();
    let cells = model.vars(16, 1..=16);
    model.post(all_different(&cells));
    let lines = (0..4).flat_map(|at| [(4 * at, 1), (at, 4)]).chain([(0, 5), (3, 3)]);
    for (start, step) in lines {
        model.post(sum(cells[start..].iter().step_by(step).take(4)).equals(34));
    }
    assert_eq!(model.solver().unwrap().count(), 7040);
}

#[test]
fn there_are_161280_latin_squares_of_side_5() {
    for strategy in [Strategy::Auto, Strategy::General] {
        assert_eq!(solver(&latin_square(5).0, strategy).search().threads(2).count().unwrap(), 161_280);
    }
}

#[test]
fn there_are_288_sudoku_grids_of_side_4() {
    let (mut model, cells) = latin_square(4);
    for corner in [0, 2, 8, 10] {
        model.post(all_different([0, 1, 4, 5].map(|step| cells[corner + step])));
    }
    for &strategy in Strategy::ALL {
        assert_eq!(solver(&model, strategy).count(), 288);
    }
}

#[test]
fn small_sums_have_their_counts() {
    let mut model = Model::new();
    let (a, b) = (model.var([-1, 0, 1]), model.var([-1, 0, 1]));
    model.post((a + b).equals(0));
    assert_eq!(model.solver().unwrap().count(), 3);

    let mut model = Model::new();
    let (a, b, c) = (model.var([1, 2]), model.var([1, 2]), model.var([3]));
    model.post((a + b).equals(c));
    assert_eq!(model.solver().unwrap().count(), 2);
}

#[test]
fn the_shortest_golomb_ruler_with_9_marks_is_44() {
    let mut model = Model::new();
    let marks = model.vars(9, 0..=63);
    model.branch_on(&marks, VarOrder::Input, ValueOrder::Min);
    model.post(marks[0].equals(0));
    let mut distances = Vec::new();
    for (a, b) in (0..9).flat_map(|a| (a + 1..9).map(move |b| (a, b))) {
        let distance = model.var(((b - a) * (b - a + 1) / 2) as i64..=63);
        model.post((marks[b] - marks[a]).equals(distance));
        distances.push(distance);
    }
    model.post(all_different(&distances));
    model.post(distances[0].less_than(distances[35]));
    model.minimise(marks[8]);
    assert_eq!(model.solver().unwrap().best().unwrap().value(marks[8]), 44);
}

#[test]
fn in_a_wide_permutation_a_value_with_one_place_goes_there() {
    for size in [70, 300] {
        let mut model = Model::new();
        let seats = model.vars(size, 0..size as i64);
        model.post(all_different(&seats));
        let mut solver = model.solver().unwrap();
        for place in [size - 1, 0, size / 2] {
            let others = seats.iter().filter(|&&seat| seat != seats[place]).map(|seat| seat.is_not(66));
            assert_eq!(solver.assume(others).solve().unwrap().value(seats[place]), 66);
            assert_eq!(solver.stats().failures, 0);
        }
        assert_eq!(
            (solver.assume(seats.iter().map(|seat| seat.is_not(66))).count(), solver.stats().decisions),
            (0, 0)
        );
    }
}

#[test]
fn permutations_wider_than_a_word_are_solved() {
    let mut solver = queens(100).solver().unwrap();
    assert!(solver.solve().is_some());
}

#[test]
fn a_deep_search_needs_no_call_stack() {
    let mut model = Model::new();
    let bits = model.bools(30_000);
    let mut solver = model.solver().unwrap();
    assert_eq!(solver.solve().unwrap().values(&bits).len(), 30_000);
    assert_eq!(solver.stats().decisions, 30_000);
}

#[test]
fn a_value_is_really_removed_from_a_wide_range() {
    let mut model = Model::new();
    let wide = model.var(-(1 << 62)..=1 << 62);
    let mut solver = model.solver().unwrap();
    solver.assume([wide.is_not(7), wide.is_at_least(6), wide.is_at_most(8)]);
    assert_eq!(solver.solutions().map(|solution| solution.value(wide)).sum::<i64>(), 14);
    assert_eq!(solver.stats().failures, 0);
}

#[test]
fn each_limit_stops_a_search_and_says_so() {
    let (mut decisions, mut timeout, mut cancel) = (Limits::default(), Limits::default(), Limits::default());
    decisions.decisions = Some(50);
    timeout.timeout = Some(Duration::from_millis(5));
    cancel.cancel.insert(Cancel::new()).cancel();
    for &strategy in Strategy::ALL {
        let mut solver = solver(&latin_square(9).0, strategy);
        for (limits, cause) in [
            (&timeout, StopCause::Timeout),
            (&cancel, StopCause::Cancelled),
            (&decisions, StopCause::Decisions),
        ] {
            assert_eq!(
                solver.search().limits(limits).solutions().last().unwrap().unwrap_err().cause(),
                cause
            );
            assert_eq!(solver.search().limits(limits).threads(2).count().unwrap_err().cause(), cause);
        }
        assert_eq!(solver.stats().decisions, 50);
    }
}

#[test]
fn solutions_are_exhausted_only_once_none_is_left() {
    let mut limits = Limits::default();
    limits.decisions = Some(50);
    for &strategy in Strategy::ALL {
        let mut small = solver(&latin_square(3).0, strategy);
        let mut solutions = small.search().solutions();
        assert!(solutions.next().is_some() && !solutions.is_exhausted());
        assert_eq!((solutions.by_ref().count(), solutions.is_exhausted()), (11, true));

        let mut large = solver(&latin_square(9).0, strategy);
        let mut solutions = large.search().limits(&limits).solutions();
        assert!(solutions.by_ref().last().unwrap().is_err() && !solutions.is_exhausted());
    }
}

#[test]
fn a_timeout_interrupts_an_endless_propagation() {
    let mut model = Model::new();
    let (a, b) = (model.var(0..1 << 50), model.var(0..1 << 50));
    model.post((2 * a).less_than(3 * b));
    model.post((3 * b).less_than(2 * a));
    let mut limits = Limits::default();
    limits.timeout = Some(Duration::from_millis(5));
    assert_eq!(
        model.solver().unwrap().search().limits(&limits).solve().unwrap_err().cause(),
        StopCause::Timeout
    );
}

#[test]
fn a_stopped_optimisation_keeps_its_best_solution() {
    let mut model = Model::new();
    let items = model.vars(12, 1..=12);
    model.post(all_different(&items));
    model.maximise(sum(items.iter().zip(1..).map(|(&item, weight)| item * weight)));
    let mut limits = Limits::default();
    limits.decisions = Some(100);
    assert!(model.solver().unwrap().search().limits(&limits).best().unwrap_err().best().is_some());
}

#[test]
fn an_empty_domain_is_an_error() {
    let mut model = Model::new();
    model.bool();
    model.var(Vec::new());
    assert_eq!(
        error(&model),
        (Mistake::EmptyDomain, "variable 2: its domain is empty; give it at least one value".into())
    );
}

#[test]
fn overflow_is_an_error_that_names_the_constraint() {
    let mut model = Model::new();
    let large = model.vars(3, 0..=i64::MAX / 2);
    let mut scaled = model.clone();
    model.post(sum(&large).equals(7)).label("the budget");
    let (mistake, message) = error(&model);
    assert_eq!(mistake, Mistake::Overflow);
    assert!(message.starts_with("constraint 1 (equals \"the budget\"): "), "{message}");
    scaled.post(all_different([large[0] * 3, large[1]]));
    assert_eq!(error(&scaled).0, Mistake::Overflow);
}

#[test]
fn a_variable_of_another_model_is_an_error() {
    let mut model = Model::new();
    let shared = model.bool();
    let mut clone = model.clone();
    let (own, foreign) = (model.bool(), clone.bool());
    clone.post(shared.equals(foreign));
    assert_eq!(clone.solver().unwrap().count(), 2);
    model.post(own.equals(foreign));
    assert_eq!(error(&model).0, Mistake::ForeignVariable);
}

#[test]
fn arguments_that_do_not_fit_are_an_error() {
    let mut model = Model::new();
    let pair = model.bools(2);
    let ragged = Table::new(2, [vec![0, 1], vec![1]]);
    for constraint in [table(&pair, &ragged), table(&pair, &Table::new(1, [[0]])), inverse(&pair, &pair[1..])]
    {
        let mut model = model.clone();
        model.post(constraint);
        assert_eq!(error(&model).0, Mistake::BadArgument);
    }
}

#[test]
fn the_lanes_refuse_a_model_with_the_reason() {
    let mut settings = Settings::default();
    settings.strategy = Strategy::Lanes;
    let refusal = queens(8).compile().unwrap().solver_with(&settings).unwrap_err();
    assert!(refusal.to_string().contains("not all-different, or a sum, over plain variables"), "{refusal}");
}

#[test]
fn learning_follows_a_bound_that_creeps_through_a_wide_range() {
    let mut model = Model::new();
    let (a, b, is_cyclic) = (model.var(0..60_000), model.var(0..60_000), model.bool());
    model.post(a.less_than(b).only_if(is_cyclic));
    model.post(b.less_than(a).only_if(is_cyclic));
    model.branch_on([is_cyclic], VarOrder::Input, ValueOrder::Max);
    let mut solver = solver(&model, Strategy::Learning);
    assert!(!solver.solve().unwrap().holds(is_cyclic));
    assert_eq!(solver.stats().failures, 1);
}

#[test]
fn a_wide_range_is_listed_value_by_value() {
    let mut model = Model::new();
    let wide = model.var(1..=200_000);
    model.branch_on([wide], VarOrder::Dom, ValueOrder::Min);
    assert!(model.solver().unwrap().solutions().map(|solution| solution.value(wide)).eq(1..=200_000));
}

#[test]
fn a_batch_keeps_no_more_solutions_than_are_wanted() {
    let (model, cells) = latin_square(2);
    let mut batch = Batch::new(&model.compile().unwrap(), &Settings::default(), &cells).unwrap();
    batch.solve(&[0; 4], 2, usize::MAX, &Limits::default());
    assert_eq!(batch.outcomes().next().unwrap().solution(1), Some(&[2, 1, 1, 2][..]));
}
