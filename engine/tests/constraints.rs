//! Every built-in constraint goes through the test kit: plain, negated, implied and reified.

mod support;

use Consistency::{Bounds, Checking, Domain, Forward};
use quandary_engine::*;
use support::{are_distinct, check};

fn total(values: &[i64]) -> i128 {
    values.iter().map(|&value| i128::from(value)).sum()
}

fn times(values: &[i64], wanted: i64) -> usize {
    values.iter().filter(|&&value| value == wanted).count()
}

fn item(values: &[i64], index: i64) -> Option<i64> {
    values.get(usize::try_from(index).ok()?).copied()
}

/// Rows that look random, with values from -2 to 3 and now and then a far one.
fn rows(arity: usize, count: usize, has_far: bool) -> Vec<Vec<i64>> {
    let value =
        |at: usize| match (at as u64 + 7).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(at as u32 % 23)
            >> 20
        {
            hash if has_far && hash % 11 == 0 => 61 + (hash / 11 % 150) as i64,
            hash => (hash / 16 % 6) as i64 - 2,
        };
    (0..count).map(|row| (0..arity).map(|column| value(row * arity + column)).collect()).collect()
}

#[test]
fn all_different_at_each_strength() {
    for (strength, claim) in
        [(Consistency::Forward, Forward), (Consistency::Bounds, Bounds), (Consistency::Domain, Domain)]
    {
        check(0..=5, -1..=3, claim, |x| all_different_with(x, strength), are_distinct);
    }
}

#[test]
fn linear_comparisons() {
    check(0..=4, -3..=4, Checking, |x| sum(x).equals(2), |v| total(v) == 2);
    check(0..=4, -3..=4, Domain, |x| sum(x).differs_from(1), |v| total(v) != 1);
    check(0..=4, -3..=4, Domain, |x| sum(x).at_most(-1), |v| total(v) <= -1);
    check(1..=4, -3..=4, Domain, |x| x[0].greater_than(sum(&x[1..])), |v| total(&v[..1]) > total(&v[1..]));
    check(
        3..=3,
        -3..=4,
        Checking,
        |x| (2 * x[0] - 3 * x[1]).equals(x[2] * 4),
        |v| 2 * total(&v[..1]) - 3 * total(&v[1..2]) == 4 * total(&v[2..]),
    );
}

#[test]
fn comparisons_of_two_variables() {
    check(2..=2, -3..=4, Domain, |x| x[0].equals(x[1]), |v| v[0] == v[1]);
    check(2..=2, -3..=4, Domain, |x| x[0].differs_from(x[1]), |v| v[0] != v[1]);
    check(2..=2, -3..=4, Domain, |x| x[0].less_than(x[1]), |v| v[0] < v[1]);
    check(2..=2, -3..=4, Domain, |x| x[0].at_least(x[1]), |v| v[0] >= v[1]);
}

#[test]
fn clauses() {
    let literals = |x: &[Var]| {
        x.iter()
            .zip([Var::is, Var::is_at_most, Var::is_not, Var::is_at_least])
            .map(|(&var, is)| is(var, 1))
            .collect::<Vec<_>>()
    };
    let truths = |v: &[i64]| {
        v.iter()
            .zip([i64::eq, i64::le, i64::ne, i64::ge])
            .map(|(value, is)| is(value, &1))
            .collect::<Vec<_>>()
    };
    check(0..=4, -1..=3, Domain, |x| any_of(literals(x)), |v| truths(v).contains(&true));
    check(0..=4, -1..=3, Domain, |x| all_of(literals(x)), |v| !truths(v).contains(&false));
}

#[test]
fn parity() {
    let is_odd = |v: &[i64]| v.iter().filter(|&&value| value >= 1).count() % 2 == 1;
    check(0..=7, 0..=1, Domain, |x| odd(x.iter().map(|var| var.is_at_least(1))), is_odd);
}

#[test]
fn membership() {
    check(1..=1, -3..=4, Domain, |x| member(x[0], [-2, 0, 1, 4]), |v| [-2, 0, 1, 4].contains(&v[0]));
    let ends = || [i64::MIN..=-2, 20..=i64::MAX].into_iter().collect::<quandary_engine::Domain>();
    check(1..=1, -5..=25, Checking, |x| member(x[0], ends()), |v| v[0] <= -2 || v[0] >= 20);
}

#[test]
fn nested_implications() {
    check(
        4..=4,
        -1..=2,
        Checking,
        |x| x[0].less_than(x[1]).only_if(x[2]).iff(x[3]),
        |v| (v[2] == 0 || v[0] < v[1]) == (v[3] != 0),
    );
}

#[test]
fn element_of_variables_and_of_constants() {
    check(2..=5, -1..=3, Forward, |x| element(x[0], &x[2..], x[1]), |v| item(&v[2..], v[0]) == Some(v[1]));
    let items = [3, -1, 3, 62, 0];
    check(2..=2, -1..=4, Domain, |x| element(x[0], items, x[1]), |v| item(&items, v[0]) == Some(v[1]));
}

#[test]
fn tables_small_and_large() {
    for (arity, count, has_far) in
        [(0, 0, false), (0, 1, false), (2, 12, false), (3, 60, true), (4, 200, false), (3, 700, true)]
    {
        let rows = rows(arity, count, has_far);
        let shared = Table::new(arity, &rows);
        check(arity..=arity, -3..=4, Domain, |x| table(x, &shared), |v| rows.iter().any(|row| row == v));
    }
}

#[test]
fn tables_over_a_few_values() {
    for (arity, count, values) in [(5, 14, 0..=1), (3, 30, -1..=2)] {
        let rows = rows(arity, count, false).into_iter();
        let rows: Vec<Vec<i64>> =
            rows.map(|row| row.iter().map(|value| value.rem_euclid(values.end() + 1)).collect()).collect();
        let shared = Table::new(arity, &rows);
        check(arity..=arity, values, Domain, |x| table(x, &shared), |v| rows.iter().any(|row| row == v));
    }
}

#[test]
fn forbidden_tables() {
    let rows = rows(3, 100, true);
    check(
        3..=3,
        -2..=3,
        Domain,
        |x| forbidden(x, &Table::new(3, &rows)),
        |v| !rows.iter().any(|row| row == v),
    );
}

#[test]
fn tables_with_a_row_variable() {
    for (count, values) in [(4, -2..=3), (70, 0..=3)] {
        let rows = rows(2, count, false);
        let shared = Table::new(2, &rows);
        let spells = |v: &[i64]| {
            usize::try_from(v[2]).ok().and_then(|row| rows.get(row)).is_some_and(|row| row == &v[..2])
        };
        check(3..=3, values, Domain, |x| table_row(&x[..2], &shared, x[2]), spells);
    }
}

#[test]
fn regular_with_a_nondeterministic_automaton() {
    let mut moves = vec![(7, 1, 3), (3, 2, 5), (3, 0, 5)];
    moves.extend((0..=2).flat_map(|value| [(7, value, 7), (5, value, 5)]));
    let automaton = Automaton::new(7, moves, [5]);
    let accepts = |v: &[i64]| {
        v.iter().all(|value| (0..=2).contains(value)) && v.windows(2).any(|pair| pair[0] == 1 && pair[1] != 1)
    };
    check(0..=5, -1..=2, Domain, |x| regular(x, &automaton), accepts);
}

#[test]
fn counts() {
    check(1..=5, 0..=3, Domain, |x| count(&x[1..], 1, x[0]), |v| times(&v[1..], 1) as i64 == v[0]);
    check(2..=5, 0..=3, Checking, |x| count(&x[2..], x[1], x[0]), |v| times(&v[2..], v[1]) as i64 == v[0]);
}

#[test]
fn cardinalities() {
    for limits in [
        vec![(0, 1..=2), (1, 0..=1), (2, 1..=1)],
        vec![(-1, 0..=0), (3, 2..=9), (1, 1..=2), (1, 0..=1)],
        vec![],
        vec![(-1, 1..=1), (0, 0..=2), (1, 1..=2), (2, 0..=1), (3, 0..=5)],
        (-1..70).map(|value| (value, 0..=1)).collect(),
    ] {
        let accepts = |v: &[i64]| limits.iter().all(|(value, range)| range.contains(&times(v, *value)));
        check(0..=5, -1..=3, Domain, |x| cardinality(x, limits.clone()), accepts);
    }
}

#[test]
fn minimum_and_maximum() {
    check(1..=4, -3..=4, Bounds, |x| minimum(&x[1..], x[0]), |v| v[1..].iter().min() == Some(&v[0]));
    check(1..=4, -3..=4, Bounds, |x| maximum(&x[1..], x[0]), |v| v[1..].iter().max() == Some(&v[0]));
}

#[test]
fn absolute_value_and_product() {
    check(2..=2, -4..=4, Domain, |x| absolute(x[0], x[1]), |v| v[0].checked_abs() == Some(v[1]));
    check(3..=3, -4..=6, Domain, |x| product(x[0], x[1], x[2]), |v| v[0].checked_mul(v[1]) == Some(v[2]));
}

#[test]
fn quotient_and_remainder() {
    check(3..=3, -5..=5, Domain, |x| quotient(x[0], x[1], x[2]), |v| v[0].checked_div(v[1]) == Some(v[2]));
    check(
        3..=3,
        -5..=5,
        Domain,
        |x| remainder(x[0], x[1], x[2]),
        |v| v[1] != 0 && v[0].wrapping_rem(v[1]) == v[2],
    );
}

#[test]
fn inverse_permutations() {
    for size in 0..=3 {
        let undoes = |a: &[i64], b: &[i64]| (0..).zip(a).all(|(at, &value)| item(b, value) == Some(at));
        let accepts = |v: &[i64]| undoes(&v[..size], &v[size..]) && undoes(&v[size..], &v[..size]);
        check(2 * size..=2 * size, 0..=2, Forward, |x| inverse(&x[..size], &x[size..]), accepts);
    }
}

#[test]
fn lexicographic_order() {
    check(
        0..=6,
        0..=2,
        Domain,
        |x| lex_less(&x[..x.len() / 2], &x[x.len() / 2..]),
        |v| v[..v.len() / 2] < v[v.len() / 2..],
    );
    check(
        0..=6,
        0..=2,
        Domain,
        |x| lex_at_most(&x[x.len() / 2..], &x[..x.len() / 2]),
        |v| v[v.len() / 2..] <= v[..v.len() / 2],
    );
}

#[test]
fn circuits() {
    let is_circuit = |v: &[i64]| {
        let tour: Vec<i64> = std::iter::successors(item(v, 0), |&node| item(v, node)).take(v.len()).collect();
        tour.len() == v.len() && are_distinct(&tour) && tour.last().is_none_or(|&last| last == 0)
    };
    for size in 0..=5 {
        check(size..=size, 0..=(size as i64 - 1).max(1), Forward, |x| circuit(x), is_circuit);
    }
}

#[test]
fn cages() {
    check(0..=4, 1..=6, Forward, |x| distinct_sum(x, 11), |v| are_distinct(v) && total(v) == 11);
    check(
        1..=4,
        -2..=4,
        Forward,
        |x| distinct_sum(&x[1..], x[0]),
        |v| are_distinct(&v[1..]) && total(&v[1..]) == total(&v[..1]),
    );
}

#[test]
fn predicates() {
    let accepts = |v: &[i64]| total(v).rem_euclid(3) == 1;
    check(0..=4, -3..=4, Domain, |x| predicate(x, accepts), accepts);
}

/// The values, spread among so many copies of `filler` that the engine follows the list and does not read it again.
fn padded<T: Copy>(values: &[T], filler: T) -> Vec<T> {
    let mut list = vec![filler; 300];
    values.iter().enumerate().for_each(|(at, &value)| list[at * at * 11] = value);
    list
}

#[test]
fn long_counts() {
    let [one, two] = [1, 2].map(Var::from);
    check(
        1..=4,
        0..=3,
        Domain,
        |x| count(padded(&x[1..], two), one, x[0]),
        |v| times(&v[1..], 1) as i64 == v[0],
    );
}

#[test]
fn long_cardinalities() {
    for limits in [vec![(0, 1..=2), (1, 0..=1), (2, 1..=1)], vec![(-1, 0..=0), (1, 1..=2), (3, 297..=299)]] {
        let accepts =
            |v: &[i64]| limits.iter().all(|(value, range)| range.contains(&times(&padded(v, 3), *value)));
        check(0..=5, -1..=3, Domain, |x| cardinality(padded(x, Var::from(3)), limits.clone()), accepts);
    }
}

#[test]
fn long_maxima_and_orders() {
    let zero = Var::from(0);
    let is_greatest = |v: &[i64]| padded(&v[1..], 0).iter().max() == Some(&v[0]);
    check(1..=4, -3..=4, Bounds, |x| maximum(padded(&x[1..], zero), x[0]), is_greatest);
    let is_less = |v: &[i64]| padded(&v[..2], v[4]) < padded(&v[2..4], v[5]);
    check(6..=6, 0..=2, Checking, |x| lex_less(padded(&x[..2], x[4]), padded(&x[2..4], x[5])), is_less);
}
