//! Regions that the solver must find: each is connected, has a given size, and repeats no digit.
//!
//! Regions' numbers say little until the end, so the reasoning is about which two cells are together. The numbers
//! follow from that, in the order of the regions' first cells.

use quandary_engine::{
    Constraint, Graph, Literal, Model, Table, Var, any_of, cardinality, connected, count, table,
    value_precede_chain,
};

use super::placement::ORTHOGONAL;
use crate::geometry::Geometry;

/// For each two cells that are near enough, whether they are in one region.
pub(super) struct Together(Vec<Vec<Option<Var>>>);

impl Together {
    pub(super) fn of(&self, a: usize, b: usize) -> Literal {
        self.0[a][b].map_or((a == b).into(), Literal::from)
    }

    /// `cells` are the grid's digits, and then the regions' numbers.
    pub(super) fn post(model: &mut Model, geometry: &Geometry, cells: &[Var], size: usize) -> Self {
        let all = 0..geometry.grid_size();
        let distance = |a, b| {
            let (a, b) = (geometry.cell(a), geometry.cell(b));
            (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()))
        };
        let mut together = Self(vec![vec![None; all.len()]; all.len()]);
        for (a, b) in all.clone().flat_map(|b| (0..b).map(move |a| (a, b))) {
            let (down, across) = distance(a, b);
            if down + across < size {
                let are_together = model.bool();
                (together.0[a][b], together.0[b][a]) = (Some(are_together), Some(are_together));
                if down.min(across) > 0 || !geometry.has_whole_lines() {
                    let label = format!("the region of {}", geometry.cell(a));
                    model.post(cells[a].differs_from(cells[b]).only_if(are_together)).label(label);
                }
            }
        }
        for cell in all {
            let label = format!("the region of {}", geometry.cell(cell));
            together
                .shape_round(cell, geometry, size)
                .into_iter()
                .for_each(|own| _ = model.post(own).label(&*label));
        }
        let numbering = together.numbering(geometry, cells, size);
        numbering.into_iter().for_each(|own| _ = model.post(own).label("the numbering of the regions"));
        together
    }

    /// The cells that are together with one are connected, as many as a region has, and no others touch them.
    fn shape_round(&self, cell: usize, geometry: &Geometry, size: usize) -> Vec<Constraint> {
        let with = |other| self.of(cell, other);
        let near =
            Vec::from_iter((0..self.0.len()).filter(|&other| other == cell || self.0[cell][other].is_some()));
        let mut graph = Graph::new(near.iter().map(|&other| with(other)));
        let mut constraints = vec![count(self.0[cell].iter().flatten(), 1, size as i64 - 1)];
        for [a, b] in geometry.pairs(ORTHOGONAL).into_iter().filter(|pair| !pair.contains(&cell)) {
            let [first, second, edge] = [with(a), with(b), self.of(a, b)];
            constraints.extend(self.0[cell][a].map(|_| any_of([!first, !edge, second])));
            constraints.extend(self.0[cell][b].map(|_| any_of([!second, !edge, first])));
            constraints.extend(self.0[cell][a].and(self.0[cell][b]).map(|_| any_of([!first, !second, edge])));
        }
        for [a, b] in geometry.pairs(ORTHOGONAL) {
            if let (Ok(from), Ok(to)) = (near.binary_search(&a), near.binary_search(&b)) {
                graph.add_edge(from, to, self.of(a, b));
            }
        }
        constraints.push(connected(&graph));
        constraints
    }

    fn numbering(&self, geometry: &Geometry, cells: &[Var], size: usize) -> Vec<Constraint> {
        let (numbers, range) = (&cells[self.0.len()..2 * self.0.len()], geometry.digits_of(self.0.len()));
        let rows = range.clone().flat_map(|a| range.clone().map(move |b| [a, b, i64::from(a == b)]));
        let are_equal = Table::new(3, rows);
        let edges = geometry.pairs(ORTHOGONAL).into_iter();
        let edges =
            edges.filter_map(|[a, b]| Some(table([numbers[a], numbers[b], self.0[a][b]?], &are_equal)));
        let sizes = cardinality(numbers, range.clone().map(|number| (number, size..=size)));
        edges.chain([sizes, value_precede_chain(range, numbers)]).collect()
    }
}
