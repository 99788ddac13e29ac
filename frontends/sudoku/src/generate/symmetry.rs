//! The symmetries that a generated puzzle's givens can have.

use crate::geometry::Geometry;

/// Takes a row and a column to others, given the last of either.
type Transform = fn(usize, usize, usize) -> (usize, usize);

const QUARTER_TURN: Transform = |row, column, last| (column, last - row);
const MIRROR: Transform = |row, column, last| (row, last - column);
const SYMMETRIES: [(&str, &[Transform]); 8] = [
    ("none", &[]),
    ("rotate180", &[|row, column, last| (last - row, last - column)]),
    ("rotate90", &[QUARTER_TURN]),
    ("mirror", &[MIRROR]),
    ("flip", &[|row, column, last| (last - row, column)]),
    ("diagonal", &[|row, column, _| (column, row)]),
    ("anti-diagonal", &[|row, column, last| (last - column, last - row)]),
    ("full", &[QUARTER_TURN, MIRROR]),
];

#[derive(Clone, Copy)]
pub(super) struct Symmetry(&'static [Transform]);

impl Symmetry {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let found =
            SYMMETRIES.iter().find(|(name, _)| *name == text).map(|&(_, transforms)| Self(transforms));
        found.ok_or_else(|| format!("expected one of {}", SYMMETRIES.map(|(name, _)| name).join(", ")))
    }

    pub(super) fn is_none(self) -> bool {
        self.0.is_empty()
    }

    /// The sets of cells that are given together, unless the blocked boxes lack the symmetry.
    pub(super) fn orbits(self, geometry: &Geometry) -> Option<Vec<Vec<usize>>> {
        let mut orbits = Vec::new();
        for first in 0..geometry.size() {
            let (mut orbit, mut next) = (vec![first], 0);
            while let Some(cell) = orbit.get(next).map(|&index| geometry.cell(index)) {
                for transform in self.0 {
                    let (row, column) = transform(cell.row(), cell.column(), geometry.side() - 1);
                    let image = geometry.index(row, column)?;
                    orbit.extend((!orbit.contains(&image)).then_some(image));
                }
                next += 1;
            }
            orbits.extend(orbit.iter().all(|&index| index >= first).then_some(orbit));
        }
        Some(orbits)
    }
}
