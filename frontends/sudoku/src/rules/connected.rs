//! Of some cells, those that have one of the numbers are one area, joined along edges. There is at least one.

use quandary_engine::{Constraint, Graph, Literal, Var, any_of};

use super::common::{Encoder, Filled, Iss, MANY, Mark, MarkKind, checks, iss, placement};
use crate::geometry::Geometry;

const NAME: &str = "connected";

pub(crate) static KIND: MarkKind = MarkKind {
    about: |mark, geometry| {
        let (digits, cells) =
            (iss::joined(mark.numbers.iter().copied(), " or "), placement::in_words(mark, geometry));
        format!("Of {cells}, those with {digits} are one area, joined along edges.")
    },
    numbers: 1..=MANY,
    is_unordered: true,
    weight: |_, _| 4,
    iss: Iss::only_written(write_iss),
    ..MarkKind::new(NAME, constraints, verify, |_, _, _| {})
};

fn constraints(mark: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let chosen = match mark.numbers[..] {
        [digit] => Vec::from_iter(cells.iter().map(|cell| cell.is(digit))),
        _ => encoder.are_among(cells, &mark.numbers).into_iter().map(Literal::from).collect(),
    };
    let mut graph = Graph::new(&chosen);
    for (node, &cell) in mark.cells.iter().enumerate() {
        let later = encoder.geometry.neighbours(cell).filter(|&other| other > cell);
        later
            .filter_map(|other| mark.cells.binary_search(&other).ok())
            .for_each(|other| _ = graph.add_edge(node, other, true));
    }
    vec![quandary_engine::connected(&graph), any_of(chosen)]
}

fn verify(mark: &Mark, _: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    let chosen = mark.cells.iter().copied().filter(|&index| mark.numbers.contains(&grid.digits[index]));
    let areas = grid.geometry.areas(chosen).len();
    checks::require(areas == 1, &format!("there are {areas} areas"))
}

/// There it is always about the whole grid, or all the variables of one name.
fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let layer = geometry.layer_of(mark.cells[0]);
    let is_whole =
        mark.cells.iter().copied().eq(layer.map_or(0..geometry.grid_size(), |(_, cells)| cells.clone()));
    let prefix = layer.map(|(layer, _)| iss::prefix(&layer.name)).unwrap_or_default();
    is_whole
        .then(|| vec![format!("ConnectedValues~{prefix}~{}", iss::joined(mark.numbers.iter().copied(), "_"))])
}
