//! For each rule, random models that are made to reach it. Presolve keeps their solutions, and the rule leaves its mark.

use std::collections::BTreeSet;

use super::super::seeds;
use super::{Case, Test, listed};
use crate::*;

type Function = fn([i64; 3]) -> Option<i64>;

const BIT: &[i64] = &[0, 1];
const NARROW: &[&[i64]] = &[BIT, BIT, BIT, &[1, 2], &[0, 3], &[-1, 0], &[0, 1, 2], &[-2, 0, 1, 3]];
const WIDE: &[&[i64]] = &[&[0, 1, 2, 3], &[-1, 0, 1, 2], &[0, 1, 3, 4], &[1, 2, 3]];
const SEEDS: u64 = 400;

/// Presolves each case for its first `shown` variables, with helpers that count and with helpers that do not. In one
/// case of twenty at least, the latter must show what `has_fired` looks for.
fn check(shown: usize, make: impl Fn(&mut Case), has_fired: impl Fn(&Case, &Model) -> bool) {
    let mut fired = 0;
    for seed in seeds(SEEDS) {
        let mut case = Case::empty(seed);
        make(&mut case);
        let (vars, mut model) = (&case.vars[..shown.min(case.vars.len())], case.model.clone());
        let mut rows = Vec::from_iter(case.solutions.iter().map(|row| row[..vars.len()].to_vec()));
        let small = model.clone().presolved_for(vars);
        assert_eq!(listed(&mut small.solver().unwrap(), vars), rows, "{seed}\n{model}\n{small}");

        rows.dedup();
        model.distinguish(vars);
        let small = model.clone().presolved_for([] as [Var; 0]);
        assert_eq!(listed(&mut small.solver().unwrap(), vars), rows, "{seed}\n{model}\n{small}");
        fired += u64::from(!rows.is_empty() && has_fired(&case, &small));
    }
    assert!(fired * 20 >= SEEDS, "it fired only {fired} times");
}

const ALL: usize = usize::MAX;

fn number_of(model: &Model, is_meant: impl Fn(&Constraint) -> bool) -> usize {
    model.constraints().iter().filter(|posted| is_meant(posted.constraint())).count()
}

fn has(model: &Model, name: &str) -> bool {
    number_of(model, |constraint| constraint.kind().name() == name) > 0
}

fn has_condition(model: &Model) -> bool {
    number_of(model, |constraint| matches!(constraint.kind(), Kind::OnlyIf(..))) > 0
}

impl Case {
    fn add_some(&mut self, count: usize, domains: &[&[i64]]) -> Vec<usize> {
        Vec::from_iter((0..count).map(|_| {
            let domain = self.pick(domains);
            self.add(domain)
        }))
    }

    /// A comparison of a weighted sum of these variables.
    fn row(&mut self, scope: &[usize], weights: &[i64], relations: &[Relation]) -> (Constraint, Test) {
        let terms = Vec::from_iter(scope.iter().map(|&at| (at, self.pick(weights))));
        let total = sum(terms.iter().map(|&(at, weight)| self.vars[at] * weight));
        let value = move |v: &[i64]| terms.iter().map(|&(at, weight)| v[at] * weight).sum::<i64>();
        let sample = self.random.below_u64(self.solutions.len().max(1) as u64) as usize;
        let constant = self.solutions.get(sample).map_or(0, |row| value(row)) + self.pick(&[0, 0, 0, 1, -1]);
        match self.pick(relations) {
            Relation::Is => (total.equals(constant), Box::new(move |v| value(v) == constant)),
            Relation::IsNot => (total.differs_from(constant), Box::new(move |v| value(v) != constant)),
            Relation::AtMost => (total.at_most(constant), Box::new(move |v| value(v) <= constant)),
            Relation::AtLeast => (total.at_least(constant), Box::new(move |v| value(v) >= constant)),
        }
    }

    /// A clause over so many of these Booleans, each with one of the `values`.
    fn clause(&mut self, length: usize, among: &[usize], values: &[i64]) -> (Constraint, Test) {
        let pairs = Vec::from_iter((0..length).map(|_| (self.pick(among), self.pick(values))));
        let clause = any_of(pairs.iter().map(|&(at, value)| self.vars[at].is(value)));
        (clause, Box::new(move |v| pairs.iter().any(|&(at, value)| v[at] == value)))
    }

    /// One of the functions, whose result is the last variable.
    fn function(&mut self, name: &str, [a, b, c, result]: [usize; 4]) -> (Constraint, Test) {
        let ([x, y, z], sign) = ([a, b, c].map(|at| self.vars[at]), self.pick(&[1, 1, 1, -1]));
        let view = self.vars[result] * sign;
        let (made, apply): (_, Function) = match name {
            "product" => (product(x, y, view), |[x, y, _]| Some(x * y)),
            "quotient" => (quotient(x, y, view), |[x, y, _]| x.checked_div(y)),
            "remainder" => (remainder(x, y, view), |[x, y, _]| x.checked_rem(y)),
            "absolute" => (absolute(x, view), |[x, ..]| Some(x.abs())),
            "maximum" => (maximum([x, y, z], view), |all| all.into_iter().max()),
            "minimum" => (minimum([x, y, z], view), |all| all.into_iter().min()),
            "element" => (element(x, [y, z, y], view), |[x, y, z]| [y, z, y].get(x as usize).copied()),
            "count" => (count([y, z], x, view), |[x, y, z]| Some(i64::from(x == y) + i64::from(x == z))),
            "nvalue" => (nvalue([x, y, z], view), |all| Some(BTreeSet::from(all).len() as i64)),
            _ => ((x + 2 * y - z).equals(view), |[x, y, z]| Some(x + 2 * y - z)),
        };
        (made, Box::new(move |v| apply([v[a], v[b], v[c]]) == Some(v[result] * sign)))
    }

    /// Makes a new Boolean that is true exactly when the constraint holds.
    fn reify(&mut self, (made, test): (Constraint, Test)) -> usize {
        let truth = self.add(BIT);
        self.require((made.iff(self.vars[truth]), Box::new(move |v| (v[truth] == 1) == test(v))));
        truth
    }
}

const FUNCTIONS: &[&str] = &[
    "product",
    "quotient",
    "remainder",
    "absolute",
    "maximum",
    "minimum",
    "element",
    "count",
    "nvalue",
    "equals",
];
const INEQUALITIES: &[Relation] = &[Relation::AtMost, Relation::AtLeast];
const RELATIONS: &[Relation] = &[Relation::AtMost, Relation::AtLeast, Relation::Is, Relation::IsNot];

/// One row over variables with these domains, which is perhaps negated or conditional.
fn one_row(domains: &'static [&[i64]], weights: &'static [i64]) -> impl Fn(&mut Case) {
    move |case| {
        let (scope, length) = (case.add_some(6, domains), case.pick(&[2, 3, 3, 4]));
        let row = case.row(&scope[..length], weights, RELATIONS);
        let row = case.wrapped(row);
        case.require(row);
    }
}

#[test]
fn rows_narrow_domains_and_go_when_entailed() {
    let is_narrower = |case: &Case, small: &Model| {
        has(small, "at_most") && case.vars.iter().any(|&var| small.domain(var) != case.model.domain(var))
    };
    let make = |case: &mut Case| {
        let scope = case.add_some(4, WIDE);
        for part in [&scope[..3], &scope[1..]] {
            let row = case.row(part, &[1, -1, 2, -3], INEQUALITIES);
            case.require(row);
        }
    };
    check(ALL, make, is_narrower);
    check(ALL, make, |_, small| small.constraints().len() == 1);
}

#[test]
fn coefficients_are_divided_and_tightened() {
    let is_lighter_than = |limit: i64| {
        move |_: &Case, small: &Model| {
            let is_light = |row: &Constraint| row.vars().iter().all(|var| var.parts().1.abs() < limit);
            number_of(small, |row| matches!(row.kind().innermost(), Kind::Linear { .. }) && is_light(row)) > 0
        }
    };
    check(ALL, one_row(&[&[0, 1, 2], &[-1, 0, 2]], &[6, -6, 12, 9]), is_lighter_than(6));
    let make = |case: &mut Case| {
        let scope = case.add_some(4, &[&[0, 1, 2], &[-1, 0, 1], &[1, 2]]);
        let ([x, y, z, w], slack) =
            ([0, 1, 2, 3].map(|at| case.vars[scope[at]]), case.pick(&[1, 2, 3, 4, 25]));
        let value = |v: &[i64]| v[0] - v[1] + 20 * v[2] - 23 * v[3];
        let most = case.solutions.iter().map(|row| value(row)).max().unwrap() - slack;
        case.require(((x - y + 20 * z - 23 * w).at_most(most), Box::new(move |v| value(v) <= most)));
    };
    check(ALL, make, is_lighter_than(5));
}

#[test]
fn rows_over_booleans_become_clauses_conjunctions_and_parities() {
    let is_logical =
        |names: &'static [&str]| move |_: &Case, small: &Model| names.iter().any(|name| has(small, name));
    check(ALL, one_row(NARROW, &[1, -1, 1, 2, -3]), is_logical(&["any_of", "all_of"]));
    let make = |case: &mut Case| {
        let scope = case.add_some(2, &NARROW[..6]);
        let row = case.row(&scope, &[1, -1], &RELATIONS[2..]);
        case.reify(row);
    };
    check(ALL, make, is_logical(&["odd"]));
}

#[test]
fn a_big_coefficient_on_one_boolean_becomes_a_condition() {
    let make = |case: &mut Case| {
        let (scope, switch) = (case.add_some(3, WIDE), case.add_some(1, &NARROW[..6])[0]);
        let (weight, most) = (case.pick(&[20, -20, 6, -6]), case.pick(&[2, 22, -18, 8]));
        let row =
            (case.vars[scope[0]] - case.vars[scope[1]] + case.vars[scope[2]] + case.vars[switch] * weight)
                .at_most(most);
        case.require((row, Box::new(move |v| v[0] - v[1] + v[2] + v[3] * weight <= most)));
    };
    check(ALL, make, |_, small| has_condition(small));
}

#[test]
fn functions_of_booleans_become_clauses_or_choices() {
    for (name, mark) in
        [("product", "any_of"), ("product", "element"), ("maximum", "any_of"), ("minimum", "any_of")]
    {
        let make = |case: &mut Case| {
            case.add_some(4, NARROW);
            let result = case.pick(&[3, 3, 3, 3, 0]);
            let function = case.function(name, [0, 1, 2, result]);
            case.require(function);
        };
        check(ALL, make, |_, small| has(small, mark) && !has(small, name));
    }
}

#[test]
fn functions_of_the_same_arguments_share_a_result() {
    let make = |case: &mut Case| {
        case.add_some(3, WIDE);
        let name = case.pick(FUNCTIONS);
        for _ in 0..2 {
            let (result, [a, b, c]) =
                (case.add(&[-2, -1, 0, 1, 2, 3]), case.pick(&[[0, 1, 2], [0, 1, 2], [1, 0, 2], [0, 2, 1]]));
            let function = case.function(name, [a, b, c, result]);
            case.require(function);
        }
    };
    check(ALL, make, |_, small| small.constraints().len() == 1 && small.variables().len() == 4);
}

#[test]
fn a_statement_and_its_opposite_are_made_once() {
    let make = |case: &mut Case| {
        case.add_some(2, WIDE);
        case.add_some(4, &[BIT]);
        let kind = case.pick(&[0, 0, 0, 1, 2, 3, 4, 5]);
        for _ in 0..3 {
            let (a, b) = case.pick(&[(0, 1), (1, 0)]);
            let ([x, y], [p, q]) = ([case.vars[a], case.vars[b]], [case.vars[2 + a], case.vars[2 + b]]);
            let (made, test): (_, Test) = match (kind, case.pick(&[false, true])) {
                (0, false) => (x.at_most(y), Box::new(move |v| v[a] <= v[b])),
                (0, true) => (x.less_than(y), Box::new(move |v| v[a] < v[b])),
                (1, false) => (x.equals(y + 1), Box::new(move |v| v[a] == v[b] + 1)),
                (1, true) => (x.differs_from(y - 1), Box::new(move |v| v[a] != v[b] - 1)),
                (2, false) => (any_of([p, q]), Box::new(|v| v[2] + v[3] > 0)),
                (2, true) => (all_of([!p, !q]), Box::new(|v| v[2] + v[3] == 0)),
                (3, false) => (odd([p, q]), Box::new(|v| v[2] != v[3])),
                (3, true) => (odd([!p, q.into()]), Box::new(|v| v[2] == v[3])),
                (4, false) => (member(x, [0, 3]), Box::new(move |v| v[a] == 0 || v[a] == 3)),
                (4, true) => (member(x, [-1, 1, 2, 4]), Box::new(move |v| v[a] != 0 && v[a] != 3)),
                (_, false) => {
                    (all_different([x, y, 1.into()]), Box::new(|v| v[0] != v[1] && v[0] != 1 && v[1] != 1))
                }
                (_, true) => {
                    (lex_less([x, p], [y, q]), Box::new(move |v| (v[a], v[2 + a]) < (v[b], v[2 + b])))
                }
            };
            let (at, value) = (case.pick(&[4, 5]), case.pick(BIT));
            let (literal, holds) = (case.vars[at].is(value), move |v: &[i64]| v[at] == value);
            let statement: (_, Test) = match case.pick(&[0, 1, 1, 2, 3, 3, 3]) {
                0 => (made, test),
                1 => (made.only_if(literal), Box::new(move |v| !holds(v) || test(v))),
                2 => ((!made).only_if(literal), Box::new(move |v| !holds(v) || !test(v))),
                _ => (made.iff(literal), Box::new(move |v| holds(v) == test(v))),
            };
            case.require(statement);
        }
    };
    check(ALL, make, |_, small| small.constraints().len() == 1 && small.variables().len() == 5);
}

/// Nested conjunctions, disjunctions and counts over comparisons of the first three variables.
fn formula(case: &mut Case) {
    case.add_some(3, WIDE);
    let mut truths = Vec::new();
    for _ in 0..4 {
        let scope = case.pick(&[[0, 1], [1, 2], [0, 2]]);
        let row = case.row(&scope, &[1, -1, 2], RELATIONS);
        truths.push(case.reify(row));
    }
    for is_last in [false, false, false, true, true] {
        let (length, start) = (case.pick(&[2, 2, 3]), case.pick(&[0, 1, 2, 3]).min(truths.len() - 2));
        let (made, test) = match case.pick(&[0, 0, 0, 0, 1]) {
            0 => case.clause(length, &truths[start..], &[1, 1, 0]),
            _ => case.row(&truths[start..], &[1, 1, -1], INEQUALITIES),
        };
        match (is_last, case.pick(&[false, true])) {
            (true, _) => case.require((made, test)),
            (false, true) => truths.push(case.reify((made, test))),
            (false, false) => truths.push(case.reify((!made, Box::new(move |v| !test(v))))),
        }
    }
}

#[test]
fn a_helper_of_one_polarity_is_half_reified() {
    for shown in [2, 3, 5] {
        check(shown, formula, |_, small| has_condition(small));
    }
}

#[test]
fn a_helper_that_one_clause_uses_is_inlined() {
    let make = |case: &mut Case| {
        let inputs = case.add_some(7, &[BIT]);
        let mut last = inputs[0];
        for pair in inputs[1..5].chunks(2) {
            let (a, b, c, value) = (last, pair[0], pair[1], case.pick(&[1, 1, 0]));
            let clause = any_of([case.vars[a].is(value), case.vars[b].is(1), case.vars[c].is(0)]);
            last = case.reify((clause, Box::new(move |v| v[a] == value || v[b] == 1 || v[c] == 0)));
        }
        let (others, value) = (case.pick(&[&[5][..], &[5, 6]]), case.pick(BIT));
        let clause = any_of(others.iter().map(|&at| case.vars[at].is(1)).chain([case.vars[last].is(value)]));
        case.require((clause, Box::new(move |v| v[last] == value || others.iter().any(|&at| v[at] == 1))));
    };
    let is_flat = |small: &Model| small.variables().len() == 7 && small.constraints().len() == 1;
    check(7, make, |_, small| is_flat(small) && !has_condition(small));
    check(7, make, |_, small| small.variables().len() == 8 && has(small, "all_of"));
}

#[test]
fn a_total_function_that_nobody_reads_is_dropped() {
    for name in FUNCTIONS {
        let make = |case: &mut Case| {
            case.add_some(3, &[&[0, 1, 2], &[1, 2], &[-1, 0, 1], &[1, 2, 3]]);
            let (low, high) = (case.pick(&[-9, -9, -1, 0, 1]), case.pick(&[1, 2, 3, 9, 9]));
            let gap = case.pick(&[1, 2, 99, 99, 99]);
            let result =
                case.add(&Vec::from_iter((low..=high).filter(|&value| value != gap || value == low)));
            let function = case.function(name, [0, 1, 2, result]);
            case.require(function);
            let row = case.row(&[1, result], &[1, -1], RELATIONS);
            case.reify(row);
        };
        check(3, make, |_, small| small.constraints().is_empty());
    }
}

#[test]
fn probing_finds_failed_literals_and_equivalences() {
    let make = |case: &mut Case| {
        let bits = case.add_some(7, &[BIT]);
        for _ in 0..8 {
            let (a, step, values) =
                (case.pick(&bits), case.pick(&[1, 2, 3]), [case.pick(BIT), case.pick(BIT)]);
            let b = (a + step) % bits.len();
            let clause = any_of([case.vars[a].is(values[0]), case.vars[b].is(values[1])]);
            case.require((clause, Box::new(move |v| v[a] == values[0] || v[b] == values[1])));
        }
    };
    let image = |small: &Model, var| small.resolve(var).parts().0;
    check(ALL, make, |case, small| case.vars.iter().any(|&var| image(small, var).is_none()));
    check(ALL, make, |case, small| {
        case.vars.iter().filter_map(|&var| image(small, var)).count() > small.variables().len()
    });
}

#[test]
fn what_both_values_of_a_boolean_imply_holds() {
    let make = |case: &mut Case| {
        let (switch, x) = (case.add(BIT), case.add(&[0, 1, 2, 3, 4, 5]));
        for value in [0, 1] {
            let (y, gap) = (case.add(&[0, 1, 2]), case.pick(&[0, 1, 2, 3]));
            let row = (case.vars[y] + gap).at_most(case.vars[x]).only_if(case.vars[switch].is(value));
            case.require((row, Box::new(move |v| v[switch] != value || v[y] + gap <= v[x])));
        }
    };
    check(ALL, make, |case, small| !small.domain(case.vars[1]).unwrap().contains(0));
}

#[test]
fn a_clique_of_disequalities_becomes_all_different() {
    let make = |case: &mut Case| {
        let scope = case.add_some(5, WIDE);
        for slope in [0, 1, -1] {
            let density = case.pick(&[0, 0, 7, 9, 10]);
            for (a, b) in scope.iter().flat_map(|&a| (0..a).map(move |b| (a, b))) {
                let (a, b) = case.pick(&[(a, b), (b, a)]);
                let gap = slope * (a as i64 - b as i64);
                if case.random.below_u64(10) < density {
                    case.require((
                        case.vars[a].differs_from(case.vars[b] + gap),
                        Box::new(move |v| v[a] != v[b] + gap),
                    ));
                }
            }
        }
    };
    check(ALL, make, |_, small| has(small, "all_different"));
}

#[test]
fn a_clique_of_binary_clauses_becomes_a_sum() {
    let make = |case: &mut Case| {
        let scope = case.add_some(9, &[BIT, &[1, 2]]);
        let values = Vec::from_iter(scope.iter().map(|&at| case.solutions[0][at]));
        let values = Vec::from_iter(values.into_iter().map(|least| least + case.pick(BIT)));
        for (a, b) in scope.iter().flat_map(|&a| (0..a).map(move |b| (a, b))) {
            let (own, other) = (values[a], values[b]);
            if case.random.below_u64(40) > 0 {
                let clause = any_of([case.vars[a].is_not(own), case.vars[b].is_not(other)]);
                case.require((clause, Box::new(move |v| v[a] != own || v[b] != other)));
            }
        }
    };
    check(ALL, make, |_, small| has(small, "at_most"));
}

#[test]
fn labelled_and_implied_constraints_are_not_merged_into_others() {
    let mut model = Model::new();
    let vars = model.vars(4, 0..6);
    for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))) {
        model.post(vars[a].differs_from(vars[b])).label(format!("{a}{b}"));
    }
    model.post(vars[0].differs_from(vars[1])).label("again");
    assert!(model.presolved().labels().eq(model.labels()));

    model.post(sum(&vars).at_most(9)).implied();
    model.post(sum(&vars).at_most(9));
    let mut small = model.presolved();
    assert_eq!(small.constraints().len(), 8);
    small.remove_implied();
    assert_eq!(small.solver().unwrap().count(), model.solver().unwrap().count());
}

#[test]
fn counts_in_one_list_get_their_total() {
    let make = |case: &mut Case| {
        let list = case.add_some(3, WIDE);
        for (value, times) in (0..).zip(case.add_some(3, &[&[0, 1, 2], BIT])) {
            let (rule, list) =
                (count(list.iter().map(|&at| case.vars[at]), value, case.vars[times]), list.clone());
            case.require((
                rule,
                Box::new(move |v| list.iter().filter(|&&at| v[at] == value).count() as i64 == v[times]),
            ));
        }
    };
    check(ALL, make, |_, small| small.constraints().iter().any(Posted::is_implied));
}
