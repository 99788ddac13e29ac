//! A Sudoku as variables and constraints: one variable for each open cell, and a few helpers on large grids.

use std::collections::HashMap;

use quandary_engine::{
    Automaton, Constraint, Model, Table, Var, all_different, distinct_sum, regular, sum, table,
};

use crate::mark::{Kind, Mark};
use crate::{Sudoku, implied};

/// Up to this many cells, a renban line or a sandwich gets a model that prunes more but grows faster.
const SMALL: usize = 16;

pub(crate) fn post(puzzle: &Sudoku, model: &mut Model) -> Vec<Var> {
    let geometry = &puzzle.geometry;
    let values = geometry.values() as i64;
    let cells = model.vars(geometry.size(), 1..=values);
    let vars = |indices: &[usize]| indices.iter().map(|&index| cells[index]).collect::<Vec<Var>>();
    for group in puzzle.groups() {
        model.post(all_different(vars(&group.cells))).label(group.label);
    }
    for &rule in &puzzle.rules {
        let allowed = rule.is_negative().then(|| {
            let ratios = puzzle.ratios();
            pairs_where(values, |a, b| rule.allows(a, b, &ratios))
        });
        for pair in puzzle.pairs(rule) {
            let constraint = match &allowed {
                Some(allowed) => table(vars(&pair), allowed),
                None => all_different(vars(&pair)),
            };
            let [first, second] = pair.map(|index| geometry.cell(index));
            model.post(constraint).label(format!("{} at {first} and {second}", rule.name()));
        }
    }
    let mut tables = Tables { values, known: HashMap::new() };
    for mark in &puzzle.marks {
        let indices = if mark.kind == Kind::Renban { &mark.distinct_cells() } else { &mark.cells };
        let label = mark.label(geometry);
        for constraint in constraints(mark, &vars(indices), &mut tables, model) {
            model.post(constraint).label(&*label);
        }
    }
    for implied in implied::sums(puzzle) {
        let (added, taken) = (vars(&implied.added), vars(&implied.taken));
        let constraint = if implied.is_distinct {
            distinct_sum(added, implied.total)
        } else {
            (sum(added) - sum(taken)).equals(implied.total)
        };
        model.post(constraint).label(implied.label);
    }
    cells
}

fn constraints(mark: &Mark, vars: &[Var], tables: &mut Tables, model: &mut Model) -> Vec<Constraint> {
    let (kind, number, values) = (mark.kind, mark.value(), tables.values);
    let mut along_the_line = |allows: fn(i64, i64, i64) -> bool| {
        let allowed = tables.get(kind, number, allows);
        vars.windows(2).map(|pair| table(pair, allowed)).collect()
    };
    match kind {
        Kind::Cage if mark.number.is_some() => vec![distinct_sum(vars, number)],
        Kind::Cage | Kind::ExtraRegion => vec![all_different(vars)],
        Kind::Odd | Kind::Even => {
            let first = if kind == Kind::Odd { 1 } else { 2 };
            let allowed = Table::new(1, (first..=values).step_by(2).map(|value| [value]));
            vars.iter().map(|&var| table([var], &allowed)).collect()
        }
        Kind::Thermometer => vars.windows(2).map(|pair| pair[0].less_than(pair[1])).collect(),
        Kind::Arrow if number > 1 && values > 9 => {
            arrow_of_long_values(vars.split_at(number as usize), values, model)
        }
        Kind::Arrow => {
            let (circle, shaft) = vars.split_at(number as usize);
            let spelled = circle.iter().rev().zip(0..).map(|(&digit, place)| digit * 10_i64.pow(place));
            vec![sum(shaft).equals(sum(spelled))]
        }
        Kind::Palindrome => {
            let mirrored = vars.iter().zip(vars.iter().rev()).take(vars.len() / 2);
            mirrored.map(|(&a, &b)| a.equals(b)).collect()
        }
        Kind::Renban if vars.len() as i64 >= values => vec![all_different(vars)],
        Kind::Renban if vars.len() > SMALL => {
            let least = model.var(1..=values);
            let near = |&var: &Var| [var.at_least(least), var.less_than(least + vars.len() as i64)];
            vars.iter().flat_map(near).chain([all_different(vars)]).collect()
        }
        Kind::Renban => {
            // Different values that are all less than their number apart are a run.
            let near = tables.get(kind, vars.len() as i64, |a, b, length| a != b && (a - b).abs() < length);
            let pairs = (0..vars.len()).flat_map(|a| (0..a).map(move |b| [vars[b], vars[a]]));
            pairs.map(|pair| table(pair, near)).chain([all_different(vars)]).collect()
        }
        Kind::Whispers => along_the_line(|a, b, gap| (a - b).abs() >= gap),
        Kind::Difference => along_the_line(|a, b, gap| (a - b).abs() == gap),
        Kind::Ratio => along_the_line(|a, b, ratio| a * ratio == b || b * ratio == a),
        Kind::Xv => along_the_line(|a, b, total| a + b == total),
        Kind::LittleKiller => vec![sum(vars).equals(number)],
        Kind::Sandwich if vars.len() > SMALL => long_sandwich(vars, number, tables, model),
        Kind::Sandwich => vec![regular(vars, &sandwich(number, values))],
    }
}

/// An arrow whose circle may hold values of several digits: 1 and then 12 spell 112.
fn arrow_of_long_values(
    (circle, shaft): (&[Var], &[Var]),
    values: i64,
    model: &mut Model,
) -> Vec<Constraint> {
    let most = values * shaft.len() as i64;
    let mut rows = vec![(Vec::new(), 0)];
    for _ in circle {
        let longer = |(row, spelled): (Vec<i64>, i64)| {
            let spellings =
                (1..=values).map(move |value| (value, spelled * 10_i64.pow(value.ilog10() + 1) + value));
            let within_reach = spellings.take_while(move |&(_, spelled)| spelled <= most);
            within_reach.map(move |(value, spelled)| ([&row[..], &[value]].concat(), spelled))
        };
        rows = rows.into_iter().flat_map(longer).collect();
    }
    let spellings =
        Table::new(circle.len() + 1, rows.into_iter().map(|(row, spelled)| [row, vec![spelled]].concat()));
    let total = model.var(1..=most);
    vec![table([circle, &[total]].concat(), &spellings), sum(shaft).equals(total)]
}

/// A sandwich at a cost that grows only with its line: each cell has a stage before and after it, and a share of
/// the total.
fn long_sandwich(line: &[Var], total: i64, tables: &mut Tables, model: &mut Model) -> Vec<Constraint> {
    const INSIDE: i64 = 1;
    const AFTER: i64 = 2;
    let values = tables.values;
    let steps = tables.known.entry((Kind::Sandwich, 0)).or_insert_with(|| {
        let step = |stage, value| match value == 1 || value == values {
            true => [stage, value, stage + 1, 0],
            false => [stage, value, stage, if stage == INSIDE { value } else { 0 }],
        };
        Table::new(4, (0..=AFTER).flat_map(|stage| (1..=values).map(move |value| step(stage, value))))
    });
    let (stages, shares) = (model.vars(line.len() + 1, 0..=AFTER), model.vars(line.len(), 0..values));
    let ends = [stages[0].equals(0), stages[line.len()].equals(AFTER), sum(&shares).equals(total)];
    let cells = (0..line.len()).map(|at| table([stages[at], line[at], stages[at + 1], shares[at]], steps));
    cells.chain(ends).collect()
}

/// Accepts the lines whose values between 1 and the greatest add up to `total`.
fn sandwich(total: i64, values: i64) -> Automaton {
    const BEFORE: usize = 0;
    const AFTER: usize = 1;
    // Inside the sandwich, a state is the crust that opened it and the sum so far.
    let inside = |crust: i64, so_far: i64| 2 + 2 * so_far as usize + usize::from(crust == 1);
    let mut moves = Vec::new();
    for filling in 2..values {
        moves.extend([(BEFORE, filling, BEFORE), (AFTER, filling, AFTER)]);
    }
    let reachable = total.min(values * values / 2);
    for (crust, other) in [(1, values), (values, 1)] {
        moves.push((BEFORE, crust, inside(crust, 0)));
        moves.extend((total == reachable).then(|| (inside(crust, total), other, AFTER)));
        for so_far in 0..reachable {
            let fillings = 2..values.min(reachable - so_far + 1);
            moves.extend(fillings.map(|value| (inside(crust, so_far), value, inside(crust, so_far + value))));
        }
    }
    Automaton::new(BEFORE, moves, [AFTER])
}

/// The tables of pairs, which marks of one kind and number share.
struct Tables {
    values: i64,
    known: HashMap<(Kind, i64), Table>,
}

impl Tables {
    fn get(&mut self, kind: Kind, number: i64, allows: fn(i64, i64, i64) -> bool) -> &Table {
        // Beyond this, no pair of values tells one number from another.
        let number = number.min(2 * self.values + 1);
        self.known
            .entry((kind, number))
            .or_insert_with(|| pairs_where(self.values, |a, b| allows(a, b, number)))
    }
}

fn pairs_where(values: i64, allows: impl Fn(i64, i64) -> bool) -> Table {
    let pairs = (1..=values).flat_map(|a| (1..=values).map(move |b| [a, b]));
    Table::new(2, pairs.filter(|&[a, b]| allows(a, b)))
}
