//! Presolve at the ends of its range: numbers that nearly overflow, and long chains.

use super::super::seeds;
use super::{Case, listed};
use crate::*;

#[test]
fn huge_numbers_leave_the_solutions_as_they_are() {
    let huge =
        [0, 0, 0, 1, -1, 1 << 30, -(1 << 31), 1 << 57, -(1 << 58), 1 << 60, i64::MAX - 9, i64::MIN + 1];
    let mut compared = 0;
    for seed in seeds(4000) {
        let mut case = Case::empty(seed);
        for _ in 0..5 {
            let (start, steps) = (case.pick(&huge), case.pick(&[&[0, 1][..], &[0, 1], &[0, 1, 2], &[0, 5]]));
            case.vars.push(case.model.var(Vec::from_iter(steps.iter().map(|step| start + step))));
        }
        let vars = case.vars.clone();
        for _ in 0..2 {
            let [x, y, z] = [(); 3].map(|()| {
                let (factor, shift) = (case.pick(&huge), case.pick(&huge));
                case.pick(&vars) * case.pick(&[1, 1, 1, -1, 2, factor]) + case.pick(&[0, 0, 0, 0, shift])
            });
            let (constant, subject) = (case.pick(&huge), case.pick(&vars));
            let constraint = match case.random.below_u64(8) {
                0 => (x + y).at_most(constant),
                1 => (x + y + z).at_least(constant),
                2 => (x + y).equals(z),
                3 => x.differs_from(y + constant),
                4 => product(x, y, z),
                5 => maximum([x, y], z),
                6 => minimum([x, y], z),
                _ => any_of([x.is_at_most(constant), y.is_not(constant)]),
            };
            let condition = subject.is(case.model.bounds(subject).unwrap().0 as i64);
            for _ in 0..case.pick(&[1, 1, 2]) {
                let wrapped = match case.pick(&[0, 0, 1, 2]) {
                    0 => constraint.clone(),
                    1 => constraint.clone().only_if(condition),
                    _ => constraint.clone().iff(condition),
                };
                case.model.post(wrapped);
            }
        }
        case.model.distinguish(&vars[..3]);
        let small = case.model.clone().presolved_for([] as [Var; 0]);
        if let Ok(mut solver) = case.model.solver() {
            let context = format!("{seed}\n{}\n{small}", case.model);
            let rows = listed(&mut small.solver().expect(&context), &vars[..3]);
            assert_eq!(rows, listed(&mut solver, &vars[..3]), "{context}");
            compared += 1;
        }
    }
    assert!(compared > 400, "only {compared} models compiled");
}

#[test]
fn an_impossible_equation_makes_no_view_that_overflows() {
    let mut model = Model::new();
    let (small, large) = (model.var(1..=2), model.var(1 << 57..=(1 << 57) + 5));
    model.post(large.equals(1 - 3 * small));
    model.post(maximum([2 * large - i64::MAX, small], 0));
    assert_eq!(model.presolved().solver().unwrap().count(), 0);
}

#[test]
fn a_long_chain_of_helpers_goes_whole() {
    let mut model = Model::new();
    let (start, terms) = (model.bool(), model.vars(20_000, 0..=2));
    let mut last = start;
    for _ in 0..20_000 {
        let next = model.bool();
        model.post(any_of([!last, next.into()]));
        last = next;
    }
    model.post(sum(&terms).at_most(9).iff(last));
    model.distinguish([start]);
    let small = model.presolved_for(&terms);
    assert_eq!((small.variables().len(), small.constraints().len()), (terms.len() + 1, 1));
}
