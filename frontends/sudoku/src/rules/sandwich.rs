//! A sandwich clue: in a row or column, the cells between the least and the greatest value add up to the number.

use quandary_engine::{Automaton, Constraint, Table, Var, regular, sum, table};
use quandary_puzzle::{Board, Place};

use super::common::{Claim, Encoder, Fpuzzles, Mark, MarkKind, Wording, checks, placement};
use crate::geometry::Geometry;

const NAME: &str = "sandwich";
/// Up to this many cells, a line gets a model that prunes more but grows faster.
const SHORT: usize = 16;

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    check: placement::along_a_row_or_column,
    shows_in_terminal: true,
    fpuzzles: Some(Fpuzzles::outside("sandwichsum")),
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .named("sandwichsum sandwichclue")
        .loosely_named("sandwich")
        .stated(&["clue? outside sum sum? sandwiched? between 1 N row or? column"])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(clue: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    match line.len() {
        ..=SHORT => vec![regular(line, &automaton(clue.value(), encoder.values))],
        _ => in_stages(line, clue.value(), encoder),
    }
}

/// Accepts the lines whose values between 1 and the greatest add up to `total`.
fn automaton(total: i64, values: i64) -> Automaton {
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

/// A model that grows only with the line: each cell has a stage before and after it, and a share of the total.
fn in_stages(line: &[Var], total: i64, encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    const INSIDE: i64 = 1;
    const AFTER: i64 = 2;
    let values = encoder.values;
    let steps = encoder.shared_table(NAME, 0, &|| {
        let step = |stage, value| match value == 1 || value == values {
            true => [stage, value, stage + 1, 0],
            false => [stage, value, stage, if stage == INSIDE { value } else { 0 }],
        };
        Table::new(4, (0..=AFTER).flat_map(|stage| (1..=values).map(move |value| step(stage, value))))
    });
    let stages = encoder.model.vars(line.len() + 1, 0..=AFTER);
    let shares = encoder.model.vars(line.len(), 0..values);
    let ends = [stages[0].equals(0), stages[line.len()].equals(AFTER), sum(&shares).equals(total)];
    let cells = (0..line.len()).map(|at| table([stages[at], line[at], stages[at + 1], shares[at]], &steps));
    cells.chain(ends).collect()
}

fn verify(clue: &Mark, line: &[i64], greatest: i64) -> Result<(), String> {
    let filling = line.split(|&value| value == 1 || value == greatest).nth(1);
    filling.map_or(Ok(()), |filling| checks::adds_up(filling, clue.value()))
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    let (row, column) = placement::outside(clue, geometry);
    board.add_text(Place::at(row, column), clue.value().to_string());
}
