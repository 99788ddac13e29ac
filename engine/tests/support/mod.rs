//! Puts a constraint through the test kit: plain, negated, implied and reified.

use std::ops::RangeInclusive;

use quandary_engine::*;

pub fn check(
    arity: RangeInclusive<usize>,
    values: RangeInclusive<i64>,
    claim: Consistency,
    make: impl Fn(&[Var]) -> Constraint,
    accepts: impl Fn(&[i64]) -> bool,
) {
    let seed = std::env::var("KIT_SEED").map_or(0, |seed| seed.parse().unwrap());
    let with_condition = arity.start() + 1..=arity.end() + 1;
    let kits = [
        ("plain", 500, TestKit::new(arity.clone(), &make, &accepts).claims(claim)),
        ("negated", 60, TestKit::new(arity, |x| !make(x), |v| !accepts(v))),
        (
            "implied",
            150,
            TestKit::new(
                with_condition.clone(),
                |x| make(&x[1..]).only_if(x[0].is_at_least(1)),
                |v| v[0] < 1 || accepts(&v[1..]),
            ),
        ),
        (
            "reified",
            150,
            TestKit::new(
                with_condition,
                |x| make(&x[1..]).iff(x[0].is_not(1)),
                |v| (v[0] != 1) == accepts(&v[1..]),
            ),
        ),
    ];
    for (form, cases, kit) in kits {
        kit.values(values.clone()).cases(cases, seed).run().unwrap_or_else(|flaw| panic!("{form}: {flaw}"));
    }
}

pub fn are_distinct(values: &[i64]) -> bool {
    (0..values.len()).all(|at| !values[..at].contains(&values[at]))
}
