//! Random models, each with its solutions by a brute force that shares no code with the engine.

use crate::random::Random;
use crate::*;

pub type Test = Box<dyn Fn(&[i64]) -> bool + Send + Sync>;

pub struct Sample {
    pub model: Model,
    pub assumptions: Vec<Literal>,
    /// The variables that tell solutions apart.
    pub shown: Vec<Var>,
    /// The values of `shown` in each solution, sorted.
    pub solutions: Vec<Vec<i64>>,
    pub vars: Vec<Var>,
    pub domains: Vec<Vec<i64>>,
    /// Each rule's variables by position, and what it says of their values.
    rules: Vec<(Vec<usize>, Test)>,
    random: Random,
    has_wide_ranges: bool,
}

fn are_distinct(values: &[i64]) -> bool {
    (0..values.len()).all(|at| !values[..at].contains(&values[at]))
}

fn hash(values: &[i64], salt: u64) -> u64 {
    values
        .iter()
        .fold(salt, |hash, &value| (hash ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}

/// The values add up to no multiple of 3.
struct NoThirds(Vec<Var>);

impl Propagator for NoThirds {
    type Handles = Vec<Handle>;

    fn attach(&self, scope: &mut Scope) -> Vec<Handle> {
        scope.watch_all(&self.0, Event::Fixed)
    }

    fn propagate(&self, vars: &Vec<Handle>, domains: &mut Narrowing) -> Result<(), Conflict> {
        let rest: Option<i64> = vars[1..].iter().map(|&var| domains.value(var)).sum();
        rest.map_or(Ok(()), |rest| domains.retain(vars[0], |value| (value + rest) % 3 != 0))
    }
}

impl Sample {
    fn new(seed: u64) -> Self {
        let (model, assumptions, shown, solutions, vars, domains, rules) = Default::default();
        Sample {
            model,
            assumptions,
            shown,
            solutions,
            vars,
            domains,
            rules,
            random: Random::seeded(seed),
            has_wide_ranges: false,
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.below_u64(bound as u64) as usize
    }

    fn var(&mut self, values: Vec<i64>) {
        // Some are declared as wide ranges and narrowed by assumptions, which reaches the other forms of domain.
        let (min, max) = (values[0], values[values.len() - 1]);
        let margin =
            if self.has_wide_ranges && max - min < 10 { [0, 0, 100, 1000][self.below(4)] } else { 0 };
        let var =
            if margin == 0 { self.model.var(&values) } else { self.model.var(min - margin..=max + margin) };
        if margin > 0 {
            self.assumptions.extend([var.is_at_least(min), var.is_at_most(max)]);
            self.assumptions
                .extend((min..max).filter(|value| !values.contains(value)).map(|value| var.is_not(value)));
        }
        self.vars.push(var);
        self.domains.push(values);
    }

    fn some_vars(&mut self, count: usize) -> Vec<usize> {
        let mut left: Vec<usize> = (0..self.vars.len()).collect();
        (0..count.min(left.len())).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }

    fn post_distinct(&mut self, scope: Vec<usize>) {
        self.model.post(all_different(scope.iter().map(|&at| self.vars[at])));
        // Pair by pair, so that brute force sees a clash early.
        for (at, &a) in scope.iter().enumerate() {
            self.rules.extend(scope[..at].iter().map(|&b| (vec![a, b], Box::new(are_distinct) as Test)));
        }
    }

    fn obeys(&self, values: &[i64], is_due: impl Fn(usize) -> bool) -> bool {
        let due = self.rules.iter().filter(|(scope, _)| is_due(scope.iter().copied().max().unwrap_or(0)));
        due.into_iter().all(|(scope, test)| {
            test(&scope.iter().map(|&at| values[at]).collect::<smallvec::SmallVec<[i64; 8]>>())
        })
    }

    fn extend(&self, values: &mut Vec<i64>, out: &mut Vec<Vec<i64>>) {
        let Some(domain) = self.domains.get(values.len()) else {
            return out.push(values[..self.shown.len()].to_vec());
        };
        for &value in domain {
            values.push(value);
            if self.obeys(values, |last| last + 1 == values.len()) {
                self.extend(values, out);
            }
            values.pop();
        }
    }

    /// Shows the first `shown` variables, and solves.
    fn finish(mut self, shown: usize) -> Self {
        self.shown = self.vars[..shown].to_vec();
        self.model.distinguish(&self.shown);
        let mut solutions = Vec::new();
        self.extend(&mut Vec::new(), &mut solutions);
        solutions.sort();
        solutions.dedup();
        Sample { solutions, ..self }
    }

    /// The values of all variables in each solution.
    pub fn assignments(&mut self) -> Vec<Vec<i64>> {
        let (mut all, shown) = (Vec::new(), std::mem::replace(&mut self.shown, self.vars.clone()));
        self.extend(&mut Vec::new(), &mut all);
        self.shown = shown;
        all
    }

    /// Whether the rule at this position holds, in a model with one rule for each constraint.
    pub fn rule_holds(&self, position: usize, values: &[i64]) -> bool {
        let (scope, test) = &self.rules[position];
        test(&Vec::from_iter(scope.iter().map(|&at| values[at])))
    }

    /// The shown values of a solution that obeys every rule.
    pub fn verified(&self, solution: &Solution) -> Vec<i64> {
        let values = solution.values(&self.vars);
        assert!(self.obeys(&values, |_| true), "{values:?} breaks a rule");
        values[..self.shown.len()].to_vec()
    }

    /// A model over all kinds of constraint and all forms of domain, with helper variables and a search order.
    pub fn mixed(seed: u64) -> Self {
        let mut sample = Sample { has_wide_ranges: seed.is_multiple_of(3), ..Sample::new(seed) };
        for _ in 0..5 + sample.below(2) {
            let mut values: Vec<i64> = (-1..=3).filter(|_| sample.below(6) > 0).collect();
            values.push([4, 4, 4, 90, 50_000][sample.below(5)]);
            sample.var(values);
        }
        for _ in 0..6 + sample.below(5) {
            let count = 4 + sample.below(2);
            let mut scope = sample.some_vars(count);
            if sample.below(8) == 0 {
                scope[1] = scope[2];
            }
            let vars: Vec<Var> = scope.iter().map(|&at| sample.vars[at]).collect();
            let (kind, salt) = (sample.below(23), sample.random.below_u64(u64::MAX));
            let (constraint, test) = constraint(kind, &vars[1..], salt);
            let (constraint, test): (_, Test) = match (sample.below(4), kind < 9) {
                (1.., true) => (constraint, Box::new(move |v| test(&v[1..]))),
                (0, _) => {
                    (constraint.iff(vars[0].is_at_least(3)), Box::new(move |v| test(&v[1..]) == (v[0] >= 3)))
                }
                (1, _) => (!constraint, Box::new(move |v| !test(&v[1..]))),
                _ => {
                    (constraint.only_if(vars[0].is_at_most(1)), Box::new(move |v| v[0] > 1 || test(&v[1..])))
                }
            };
            sample.model.post(constraint);
            sample.rules.push((scope, test));
        }
        if sample.below(3) == 0 {
            let vars: Vec<Var> = sample.some_vars(3).into_iter().map(|at| -sample.vars[at]).collect();
            let (var_order, value_order) =
                (sample.below(VarOrder::ALL.len()), sample.below(ValueOrder::ALL.len()));
            sample.model.branch_on(vars, VarOrder::ALL[var_order], ValueOrder::ALL[value_order]);
        }
        sample.assumptions.push(sample.vars[0].is_not(2));
        sample.rules.push((vec![0], Box::new(|v| v[0] != 2)));
        let shown = sample.vars.len() - sample.below(4);
        sample.finish(shown)
    }

    /// A square whose rows and columns are different words, from a list too long for one machine word.
    pub fn word_square(seed: u64) -> Self {
        let mut sample = Sample::new(seed);
        let all = (0..4_i64.pow(4)).map(|word| [word % 4, word / 4 % 4, word / 16 % 4, word / 64]);
        let words: Vec<[i64; 4]> = all.filter(|word| hash(word, seed) % 100 < 30).collect();
        let (shared, mut rows) = (Table::new(4, &words), Vec::new());
        (0..16).for_each(|_| sample.var((0..4).collect()));
        let slots: Vec<Vec<usize>> =
            (0..4).flat_map(|at| [(4 * at..4 * at + 4).collect(), (at..16).step_by(4).collect()]).collect();
        for (at, slot) in slots.iter().enumerate() {
            rows.push(sample.model.var(0..words.len() as i64));
            sample.model.post(table_row(slot.iter().map(|&cell| sample.vars[cell]), &shared, rows[at]));
            for length in 2..=4 {
                let words = words.clone();
                sample.rules.push((
                    slot[..length].to_vec(),
                    Box::new(move |v| words.iter().any(|word| word.starts_with(v))),
                ));
            }
            sample.rules.extend(
                slots[..at].iter().map(|other| {
                    ([&slot[..], other].concat(), Box::new(|v: &[i64]| v[..4] != v[4..]) as Test)
                }),
            );
        }
        let once_each = (0..words.len() as i64).map(|row| (row, 0..=1));
        sample.model.post(if seed.is_multiple_of(2) {
            all_different(&rows)
        } else {
            cardinality(&rows, once_each)
        });
        for (cell, value) in [0, 1, 2, 3, 7, 11].into_iter().zip(words[9].into_iter().chain([1, 2])) {
            sample.assumptions.push(sample.vars[cell].is(value));
            sample.domains[cell] = vec![value];
        }
        sample.finish(16)
    }

    /// A square over two or three letters whose rows and columns use up a list, in which words repeat.
    pub fn fill_in(seed: u64) -> Self {
        let mut sample = Sample::new(seed);
        let (side, letters) = if seed.is_multiple_of(2) { (4, 2) } else { (3, 3) };
        let hidden: Vec<i64> = (0..side * side).map(|_| sample.below(letters) as i64).collect();
        hidden.iter().for_each(|_| sample.var((0..letters as i64).collect()));
        let slots: Vec<Vec<usize>> = (0..side)
            .flat_map(|at| {
                [(side * at..side * at + side).collect(), (at..side * side).step_by(side).collect()]
            })
            .collect();
        let word = |slot: &Vec<usize>, grid: &[i64]| slot.iter().map(|&cell| grid[cell]).collect::<Vec<_>>();
        let mut list: Vec<_> = slots.iter().map(|slot| word(slot, &hidden)).collect();
        list.sort();
        let copies: Vec<_> = list.chunk_by(|a, b| a == b).collect();
        let words = Table::new(side, copies.iter().map(|copies| &copies[0]));
        let rows = sample.model.vars(slots.len(), 0..copies.len() as i64);
        for (slot, &row) in slots.iter().zip(&rows) {
            sample.model.post(table_row(slot.iter().map(|&cell| sample.vars[cell]), &words, row));
            let list = list.clone();
            sample.rules.push((slot.clone(), Box::new(move |v| list.iter().any(|word| word == v))));
        }
        sample
            .model
            .post(cardinality(&rows, (0..).zip(copies.iter().map(|copies| copies.len()..=copies.len()))));
        let uses_up = move |grid: &[i64]| {
            let mut used: Vec<_> = slots.iter().map(|slot| word(slot, grid)).collect();
            used.sort();
            used == list
        };
        sample.rules.push(((0..side * side).collect(), Box::new(uses_up)));
        sample.finish(side * side)
    }

    /// A model that the lanes accept: random groups, or a nearly full Sudoku of side 9 or 16.
    pub fn groups(seed: u64) -> Self {
        let mut sample = Sample::new(seed);
        if seed.is_multiple_of(4) {
            return sample.sudoku(if seed.is_multiple_of(16) { 4 } else { 3 });
        }
        let (values, origin) = (3 + sample.below(2), 1 + 13 * sample.below(3) as i64);
        for _ in 0..5 + sample.below(3) {
            let dropped = origin + sample.below(3 * values) as i64;
            sample.var((origin..origin + values as i64).filter(|&value| value != dropped).collect());
        }
        for _ in 0..3 + sample.below(5) {
            let size = 2 + sample.below(values - 1);
            let scope = sample.some_vars(size);
            let union: indexmap::IndexSet<i64> =
                scope.iter().flat_map(|&at| sample.domains[at].clone()).collect();
            if union.len() >= scope.len() {
                sample.post_distinct(scope);
            }
        }
        let shown = sample.vars.len();
        sample.finish(shown)
    }

    fn sudoku(mut self, band: usize) -> Self {
        let side = band * band;
        (0..side * side).for_each(|_| self.var((1..=side as i64).collect()));
        for at in 0..side {
            self.post_distinct((0..side).map(|step| at * side + step).collect());
            self.post_distinct((0..side).map(|step| step * side + at).collect());
            self.post_distinct(
                (0..side)
                    .map(|step| (at / band * band + step / band) * side + at % band * band + step % band)
                    .collect(),
            );
        }
        let value = |cell: usize| ((cell / side * band + cell / side / band + cell) % side) as i64 + 1;
        let givens: Vec<usize> =
            (0..side * side).filter(|_| self.below(100) < if band == 3 { 46 } else { 70 }).collect();
        for &cell in &givens {
            self.assumptions.push(self.vars[cell].is(value(cell)));
            let peers = self.rules.iter().filter(|(pair, _)| pair.contains(&cell)).flat_map(|(pair, _)| pair);
            peers
                .for_each(|&peer| self.domains[peer].retain(|&left| (left == value(cell)) == (peer == cell)));
        }
        self.finish(side * side)
    }
}

/// The first nine kinds are loose enough to post as they are.
pub fn constraint(kind: usize, x: &[Var], salt: u64) -> (Constraint, Test) {
    let total = |v: &[i64]| v.iter().sum::<i64>();
    let times = |v: &[i64], value: i64| v.iter().filter(|&&own| own == value).count();
    let item = |v: &[i64], at: i64| v.get(usize::try_from(at).ok()?).copied();
    let is_listed = move |v: &[i64]| {
        v.iter().all(|value| (-1..=4).contains(value)) && !hash(&v[..3], salt).is_multiple_of(3)
    };
    let rows = || {
        Table::new(
            3,
            (0..216).map(|row| [row % 6 - 1, row / 6 % 6 - 1, row / 36 - 1]).filter(|row| is_listed(row)),
        )
    };
    let limit = (salt % 9) as i64;
    match kind {
        0 => (
            all_different_with(
                x,
                [Consistency::Forward, Consistency::Bounds, Consistency::Domain][salt as usize % 3],
            ),
            Box::new(are_distinct),
        ),
        1 => ((x[0] * 2 - x[1]).at_most(x[2] + limit), Box::new(move |v| 2 * v[0] - v[1] <= v[2] + limit)),
        2 => (sum(x).differs_from(limit), Box::new(move |v| total(v) != limit)),
        3 => (
            any_of([x[0].is(1), x[1].is_at_least(3), x[2].is_at_most(0)]),
            Box::new(|v| v[0] == 1 || v[1] >= 3 || v[2] <= 0),
        ),
        4 => (table(&x[..3], &rows()), Box::new(move |v| is_listed(&v[..3]))),
        5 => (
            predicate(x, move |v| !hash(v, salt).is_multiple_of(3)),
            Box::new(move |v| !hash(v, salt).is_multiple_of(3)),
        ),
        6 => (NoThirds(x.to_vec()).into(), Box::new(move |v| total(v) % 3 != 0)),
        7 => (lex_less(&x[..2], &x[x.len() - 2..]), Box::new(|v| v[..2] < v[v.len() - 2..])),
        8 => (
            cardinality(x, [(1, 1..=2), (2, 0..=1)]),
            Box::new(move |v| (1..=2).contains(&times(v, 1)) && times(v, 2) < 2),
        ),
        9 => (sum(x).equals(limit), Box::new(move |v| total(v) == limit)),
        10 => (x[0].equals(x[1] + 1), Box::new(|v| v[0] == v[1] + 1)),
        11 => (forbidden(&x[..3], &rows()), Box::new(move |v| !is_listed(&v[..3]))),
        12 => (
            element(x[0], [x[2], 3.into(), x[x.len() - 1]], x[1]),
            Box::new(move |v| item(&[v[2], 3, v[v.len() - 1]], v[0]) == Some(v[1])),
        ),
        13 => (count(&x[2..], x[0], x[1]), Box::new(move |v| times(&v[2..], v[0]) as i64 == v[1])),
        14 => (minimum(&x[1..], x[0]), Box::new(|v| v[1..].iter().min() == Some(&v[0]))),
        15 => (maximum(&x[1..], x[0]), Box::new(|v| v[1..].iter().max() == Some(&v[0]))),
        16 => (absolute(x[0] - 2, x[1]), Box::new(|v| (v[0] - 2).abs() == v[1])),
        17 => (product(x[0], x[1], x[2]), Box::new(|v| v[0] * v[1] == v[2])),
        18 if salt.is_multiple_of(2) => {
            (quotient(x[0], x[1], x[2]), Box::new(|v| v[0].checked_div(v[1]) == Some(v[2])))
        }
        18 => (remainder(x[0], x[1], x[2]), Box::new(|v| v[0].checked_rem(v[1]) == Some(v[2]))),
        19 => (circuit(&x[..3]), Box::new(|v| v[..3] == [1, 2, 0] || v[..3] == [2, 0, 1])),
        20 => (inverse(&x[..2], [x[2], 1 - x[2]]), Box::new(|v| v[..3] == [0, 1, 0] || v[..3] == [1, 0, 1])),
        21 => (distinct_sum(x, limit), Box::new(move |v| are_distinct(v) && total(v) == limit)),
        _ => {
            let rises = (0..=4).flat_map(|from| (from..=4).map(move |to| (from, to as i64, to)));
            (
                regular(x, &Automaton::new(0, rises, 0..=4)),
                Box::new(|v| v.is_sorted() && v[0] >= 0 && v[v.len() - 1] <= 4),
            )
        }
    }
}
