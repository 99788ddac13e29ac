//! A sandwich clue: in a row or column, the cells between the least and the greatest value add up to the number.

use quandary_engine::{Constraint, Table, Var, sum, table};
use quandary_puzzle::Board;

use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, State, Wording, checks, iss,
    placement,
};
use crate::geometry::Geometry;

const NAME: &str = "sandwich";
/// Up to this many cells, a line gets a model that prunes more but grows faster.
const SHORT: usize = 16;

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    check: |clue, geometry| match clue.cells.len() == geometry.values() {
        true => placement::along_a_row_or_column(clue, geometry),
        false => Err("a whole row or column"),
    },
    shows_in_terminal: true,
    fpuzzles: Some(Fpuzzles::outside("sandwichsum")),
    about: |_, geometry| {
        let (least, greatest) = geometry.digits().into_inner();
        format!(
            "A plain number outside is the sum of the digits between the {least} and the {greatest} of its row or column."
        )
    },
    site: Some(Site::Outside),
    iss: Iss { names: "Sandwich", read: read_iss, write: write_iss },
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .named("sandwichsum sandwichclue")
        .loosely_named("sandwich")
        .stated(&["clue? outside sum sum? sandwiched? between 1 N row or? column"])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(clue: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    match line.len() {
        ..=SHORT => by_machine(clue, line, encoder),
        _ => in_stages(line, clue.value(), encoder),
    }
}

/// The machine remembers which crusts it has passed, and the sum since the first.
fn by_machine(clue: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (crusts, total) = ([encoder.least, encoder.greatest], clue.value());
    let step = |_, mut state: State, digit| {
        match crusts.iter().position(|&crust| crust == digit) {
            Some(crust) => state[crust] += 1,
            None if state[0] != state[1] => state[2] += digit,
            None => {}
        }
        (state[0].max(state[1]) <= 1 && state[2] <= total).then_some(state)
    };
    encoder.machine((clue, line), &step, &|state| state == [1, 1, total, 0])
}

/// A model that grows only with the line: each cell has a stage before and after it, and a share of the total.
fn in_stages(line: &[Var], total: i64, encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    const INSIDE: i64 = 1;
    const AFTER: i64 = 2;
    let (least, greatest) = (encoder.least, encoder.greatest);
    let steps = encoder.shared_table(NAME.to_owned(), &|| {
        let step = |stage, value| match value == least || value == greatest {
            true => [stage, value, stage + 1, 0],
            false => [stage, value, stage, if stage == INSIDE { value } else { 0 }],
        };
        Table::new(4, (0..=AFTER).flat_map(|stage| (least..=greatest).map(move |value| step(stage, value))))
    });
    let stages = encoder.model.vars(line.len() + 1, 0..=AFTER);
    let shares = encoder.model.vars(line.len(), 0..greatest);
    let ends = [stages[0].equals(0), stages[line.len()].equals(AFTER), sum(&shares).equals(total)];
    let cells = (0..line.len()).map(|at| table([stages[at], line[at], stages[at + 1], shares[at]], &steps));
    cells.chain(ends).collect()
}

fn verify(clue: &Mark, line: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    let (least, greatest) = grid.geometry.digits().into_inner();
    let filling = line.split(|&value| value == least || value == greatest).nth(1);
    filling.map_or(Ok(()), |filling| checks::adds_up(filling, clue.value()))
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    placement::draw_outside(clue, clue.value().to_string(), None, geometry, board);
}

/// A line that lacks some digit is a lunchbox.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let (total, line) = (item.number(0)?, item.line(1)?);
    Ok(Vec::from_iter((line.len() == item.geometry.values()).then(|| Draft::new(Some(total), line))))
}

fn write_iss(clue: &Mark, geometry: &Geometry) -> iss::Items {
    Some(vec![format!("Sandwich~{}~{}", clue.value(), iss::line_name(clue, geometry))])
}
