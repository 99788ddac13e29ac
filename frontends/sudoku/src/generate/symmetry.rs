//! The symmetries that a generated puzzle's givens and marks can have.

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
    pub(super) const NONE: Self = Self(&[]);

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let found =
            SYMMETRIES.iter().find(|(name, _)| *name == text).map(|&(_, transforms)| Self(transforms));
        found.ok_or_else(|| format!("expected one of {}", SYMMETRIES.map(|(name, _)| name).join(", ")))
    }

    pub(super) fn is_none(self) -> bool {
        self.0.is_empty()
    }

    /// A list of cells and each of its images, unless the grid lacks the symmetry.
    pub(super) fn images(self, cells: &[usize], geometry: &Geometry) -> Option<Vec<Vec<usize>>> {
        let (mut images, mut next) = (vec![cells.to_vec()], 0);
        while let Some(cells) = images.get(next).filter(|_| !self.is_none()).cloned() {
            for transform in self.0 {
                let moved = |&index: &usize| {
                    let cell = Some(geometry.cell(index))
                        .filter(|_| index < geometry.grid_size() && geometry.height() == geometry.side())?;
                    let (row, column) = transform(cell.row(), cell.column(), geometry.side() - 1);
                    geometry.index(row, column)
                };
                let image: Vec<usize> = cells.iter().map(moved).collect::<Option<_>>()?;
                images.extend((!images.contains(&image)).then_some(image));
            }
            next += 1;
        }
        Some(images)
    }

    /// The sets of cells that are given together, unless the grid lacks the symmetry.
    pub(super) fn orbits(self, geometry: &Geometry) -> Option<Vec<Vec<usize>>> {
        let mut orbits: Vec<Vec<usize>> = (0..geometry.size())
            .map(|cell| Some(self.images(&[cell], geometry)?.concat()))
            .collect::<Option<_>>()?;
        orbits.retain(|orbit| orbit.iter().all(|&index| index >= orbit[0]));
        Some(orbits)
    }
}
