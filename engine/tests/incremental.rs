//! What the manual promises of a solver that is asked many questions.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use quandary_engine::*;

/// Seven pigeons in seven holes, pair by pair, and the assumptions that close the last hole.
fn pigeons() -> (Model, Vec<Var>, Vec<Literal>) {
    let mut model = Model::new();
    let holes = model.vars(7, 1..=7);
    for (at, &hole) in holes.iter().enumerate() {
        holes[..at].iter().for_each(|&other| _ = model.post(hole.differs_from(other)));
    }
    let closed = holes.iter().map(|hole| hole.is_not(7)).collect();
    (model, holes, closed)
}

fn core_of(solver: &mut Solver, literals: &[Literal]) -> Core {
    let Answer::Impossible(core) = solver.solve_assuming(literals) else { panic!("there is no core") };
    core
}

fn failures_to_refute(solver: &mut Solver, literals: &[Literal]) -> u64 {
    assert_eq!(core_of(solver, literals).literals(), literals);
    solver.stats().failures
}

fn at_most_decisions(decisions: u64) -> Limits {
    let mut limits = Limits::default();
    limits.decisions = Some(decisions);
    limits
}

/// Two variables differ. It panics in the run that its countdown reaches.
struct Differ([Var; 2], Arc<AtomicU32>);

impl Propagator for Differ {
    type Handles = Vec<Handle>;

    fn attach(&self, scope: &mut Scope) -> Vec<Handle> {
        scope.watch_all(self.0, Event::Fixed)
    }

    fn propagate(&self, vars: &Vec<Handle>, domains: &mut Narrowing) -> Result<(), Conflict> {
        assert_ne!(self.1.fetch_sub(1, Ordering::Relaxed), 1, "the countdown is over");
        domains.value(vars[0]).map_or(Ok(()), |value| domains.remove(vars[1], value))
    }
}

#[test]
fn a_repeated_question_costs_far_less_until_the_solver_forgets() {
    let (model, holes, closed) = pigeons();
    let mut solver = model.solver().unwrap();
    let first = failures_to_refute(&mut solver, &closed);
    assert!(matches!(solver.solve_assuming([holes[0].is(7)]), Answer::Solved(_)));
    let second = failures_to_refute(&mut solver, &closed);
    assert!(first > 100 && second * 20 < first, "{first}, then {second}");
    assert_eq!(failures_to_refute(solver.forget(), &closed), first);
}

#[test]
fn edits_keep_what_was_learned() {
    let (mut model, holes, closed) = pigeons();
    let row = model.var(0..400);
    let mut solver = model.solver().unwrap();
    let first = failures_to_refute(&mut solver, &closed);
    let assert_kept = |solver: &mut Solver, edit: &str| {
        let again = failures_to_refute(solver, &closed);
        assert!(again * 20 < first, "{first}, then {again} after {edit}");
    };
    solver.post(any_of([row.is_at_least(3), holes[1].is(2)])).unwrap();
    assert_kept(&mut solver, "a clause");
    solver.post((holes[0] + row).at_most(390)).unwrap();
    assert_kept(&mut solver, "a sum");
    solver.push();
    let extra = solver.var(0..400).unwrap();
    assert_kept(&mut solver, "a variable");
    solver.post(table_row([extra], &Table::new(1, (0..400).map(|at| [399 - at])), row)).unwrap();
    assert_kept(&mut solver, "a table");
    assert_eq!(solver.assume([extra.is(99)]).supported([row]).unwrap(), [[300].into()]);
    solver.pop();
    assert_kept(&mut solver, "a pop");
}

#[test]
fn an_open_condition_is_made_false_by_a_constraint_that_would_fail() {
    let mut model = Model::new();
    let (x, y, conditions) = (model.var(1..=3), model.var(1..=3), model.bools(3));
    model.post(all_different([x, y]).only_if(conditions[0]));
    model.post(table([x, y], &Table::new(2, [[1, 2], [2, 3], [3, 1]])).only_if(conditions[1]));
    model.post(Constraint::from(Differ([x, y], Arc::default())).only_if(conditions[2]));
    let mut solver = model.solver().unwrap();
    let deduced = solver.propagate([x.is(2), y.is(2)]).unwrap();
    for (position, condition) in conditions.iter().enumerate() {
        assert_eq!(deduced.why(condition.is(0)).unwrap().origin, Origin::Constraint(position));
    }
    let deduced = solver.propagate([x.is(2)]).unwrap();
    assert!(conditions.iter().all(|&condition| deduced.value(condition).is_none()) && deduced.contains(y, 2));
}

#[test]
fn a_question_goes_on_after_a_limit_at_any_stage() {
    let (model, holes, closed) = pigeons();
    let mut solver = model.solver().unwrap();
    solver.set_limits(&at_most_decisions(5));
    let stops =
        (0..).take_while(|_| matches!(solver.solve_assuming(&closed), Answer::Stopped(_))).take(50).count();
    assert!(stops > 10);
    let core = core_of(solver.set_limits(&Limits::default()), &closed);
    assert!(!solver.set_limits(&at_most_decisions(0)).shrink(&core).is_minimal());
    assert!(solver.supported(&holes).is_err());
    let minimal = solver.set_limits(&Limits::default()).shrink(&core);
    assert!(minimal.is_minimal() && minimal.literals() == closed);
    assert_eq!(solver.assume(&closed[1..]).supported([holes[0]]).unwrap(), [[7].into()]);
}

#[test]
fn a_listing_that_is_stopped_again_and_again_misses_nothing() {
    let mut model = Model::new();
    let seats = model.vars(6, 1..=6);
    model.post(all_different(&seats));
    for model in [model, pigeons().0] {
        let (expected, mut found) = (model.solver().unwrap().count(), std::collections::HashSet::new());
        let mut solutions = model.solver().unwrap().into_solutions();
        for _ in 0..20 * expected {
            match solutions.next_within(&at_most_decisions(1)) {
                Ok(Some(solution)) => {
                    assert!(found.insert(solution.values(model.variables())))
                }
                Ok(None) => break,
                Err(_) => {}
            }
        }
        assert_eq!(found.len() as u64, expected);
    }
}

#[test]
fn a_solver_takes_what_it_learned_to_another_thread() {
    let (model, _, closed) = pigeons();
    let mut solver = model.solver().unwrap();
    let first = failures_to_refute(&mut solver, &closed);
    assert!(
        std::thread::spawn(move || failures_to_refute(&mut solver, &closed)).join().unwrap() * 20 < first
    );
}

#[test]
fn constant_and_repeated_assumptions_give_plain_cores() {
    let mut model = Model::new();
    let x = model.var(1..=3);
    let mut solver = model.solver().unwrap();
    assert_eq!(
        core_of(&mut solver, &[true.into(), x.is(1), x.is(1), x.is(2)]).literals(),
        [x.is(1), x.is(2)]
    );
    assert_eq!(core_of(&mut solver, &[x.is(1), false.into()]).literals(), [Literal::from(false)]);
    assert_eq!(core_of(&mut solver, &[x.is(1), x.is(i64::MIN)]).literals(), [x.is(i64::MIN)]);
    solver.push();
    solver.post(Literal::from(false)).unwrap();
    assert!(core_of(&mut solver, &[x.is(1)]).literals().is_empty());
    solver.pop();
    assert_eq!(solver.supported([x, Var::from(5)]).unwrap(), [(1..=3).into(), [5].into()]);
}

#[test]
fn a_solver_is_right_after_a_propagator_has_panicked() {
    for run in 1..8 {
        let (mut model, countdown) = (Model::new(), Arc::new(AtomicU32::new(0)));
        let (x, y, condition) = (model.var(1..=3), model.var(1..=3), model.bool());
        model.post(Constraint::from(Differ([x, y], countdown.clone())).only_if(condition));
        let mut solver = model.solver().unwrap();
        countdown.store(run, Ordering::Relaxed);
        assert!(catch_unwind(AssertUnwindSafe(|| solver.count())).is_err());
        assert_eq!(solver.count(), 9 + 6);
        countdown.store(1, Ordering::Relaxed);
        assert!(catch_unwind(AssertUnwindSafe(|| solver.supported([x]))).is_err());
        assert_eq!(solver.assume([condition.is(1), x.is(2)]).supported([y]).unwrap(), [[1, 3].into()]);
    }
}

#[test]
fn an_edit_that_ends_the_restarts_is_served() {
    let mut model = Model::new();
    let (x, y) = (model.var(1..=3), model.var(1..=3));
    model.post(table([x, y], &Table::new(2, [[1, 2], [2, 3], [3, 1]])));
    let mut settings = Settings::default();
    (settings.strategy, settings.first_restart) = (Strategy::General, Some(5));
    let mut solver = model.compile().unwrap().solver_with(&settings).unwrap();
    solver.post(x.less_than(y)).unwrap();
    assert_eq!(solver.count(), 2);
}

#[test]
fn a_clash_blames_the_rules_behind_an_implied_constraint() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.var(1..=9));
    model.post(x.less_than(y)).label("x < y");
    model.post(y.less_than(z)).label("y < z");
    model.post(x.less_than(z)).implied();
    let clash = model.solver().unwrap().assume([x.is(5), z.is(4)]).clash().unwrap().unwrap();
    assert_eq!(clash.labels, ["x < y", "y < z"]);
}
