//! Where a new mark may go, so that the puzzle looks as if a person had set it: no two marks share a place, and
//! lines neither cross nor double back.

use std::collections::BTreeSet;

use quandary_puzzle::Random;

use crate::Sudoku;
use crate::geometry::{Geometry, SIDES};
use crate::rules::common::{Draft, Filled, Mark, MarkKind, Site, placement};

/// The eight ways from a cell, in turn round it.
const WAYS: [(isize, isize); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// How many lines are drawn for each cell, to choose from.
const LINES_PER_CELL: usize = 6;

/// In half cells, so that an edge or a corner is the sum of its two cells' places.
type Spot = (isize, isize);

pub(super) struct Sites {
    geometry: Geometry,
    taken: BTreeSet<Spot>,
}

impl Sites {
    pub(super) fn new(puzzle: &Sudoku) -> Self {
        let mut sites = Self { geometry: puzzle.geometry.clone(), taken: BTreeSet::new() };
        puzzle.marks.iter().for_each(|mark| sites.take(mark.kind.site, &mark.cells));
        sites
    }

    /// How many cells the marks of a kind should have in all, given its share of the grid.
    pub(super) fn wanted(&self, kind: &MarkKind, share: f64, random: &mut Random) -> usize {
        let density = match kind.site {
            Some(Site::Line(..)) => 0.5,
            Some(Site::Cell) => 0.2,
            Some(Site::Edge) => 0.7,
            Some(Site::Corner) => 0.6,
            Some(Site::Diagonal) => 0.55,
            _ => 1.5,
        };
        (density
            * share.powf(0.8)
            * self.geometry.grid_size() as f64
            * (0.85 + random.below(30) as f64 / 100.0))
            .ceil() as usize
    }

    /// The lists of cells that a kind could have, in a random order.
    pub(super) fn candidates(&self, kind: &MarkKind, random: &mut Random) -> Vec<Vec<usize>> {
        let (geometry, cells) = (&self.geometry, 0..self.geometry.grid_size());
        let from_the_edge = |ways: &[(isize, isize)]| {
            let starts = cells.clone().flat_map(|cell| ways.iter().map(move |&way| (cell, way)));
            let starts =
                starts.filter(|&(cell, (down, right))| geometry.step(cell, (-down, -right)).is_none());
            Vec::from_iter(starts.map(|(cell, way)| geometry.ray(cell, way)).filter(|ray| ray.len() > 1))
        };
        let mut all = match kind.site {
            Some(Site::Line(fewest, most)) => {
                let most = most.min(geometry.values().max(fewest + 1) - 1);
                (0..LINES_PER_CELL * cells.len())
                    .filter_map(|_| self.line(fewest + random.below(most - fewest + 1), random))
                    .collect()
            }
            Some(Site::Edge) => cells
                .clone()
                .flat_map(|cell| geometry.neighbours(cell).map(move |other| vec![cell, other]))
                .collect(),
            Some(Site::Corner) => {
                cells.clone().filter_map(|cell| placement::square_from(cell, geometry)).collect()
            }
            Some(Site::Outside) => from_the_edge(&SIDES),
            Some(Site::Diagonal) => from_the_edge(&[(1, 1), (1, -1), (-1, 1), (-1, -1)]),
            _ => cells.clone().map(|cell| vec![cell]).collect(),
        };
        random.shuffle(&mut all);
        all
    }

    /// A walk that mostly goes straight on, and never turns more than a right angle.
    fn line(&self, length: usize, random: &mut Random) -> Option<Vec<usize>> {
        let (mut cells, mut way) = (
            vec![random.below(self.geometry.grid_size())],
            [0, 2, 4, 6, 0, 2, 4, 6, 1, 3, 5, 7][random.below(12)],
        );
        while cells.len() < length {
            cells.push(self.geometry.step(cells[cells.len() - 1], WAYS[way])?);
            way =
                (way + [0, 0, 0, 0, 1, 7, 2, 6][random.below(if way % 2 == 0 { 8 } else { 6 })]) % WAYS.len();
        }
        Some(cells)
    }

    /// The places that a mark takes up.
    fn spots(&self, site: Option<Site>, cells: &[usize]) -> Vec<Spot> {
        let at = |&index: &usize| {
            (self.geometry.cell(index).row() as isize, self.geometry.cell(index).column() as isize)
        };
        let between = |a: &usize, b: &usize| (at(a).0 + at(b).0, at(a).1 + at(b).1);
        match (site, cells) {
            (Some(Site::Line(..) | Site::Cell), _) => cells
                .iter()
                .map(|cell| between(cell, cell))
                .chain(cells.windows(2).map(|pair| between(&pair[0], &pair[1])))
                .collect(),
            (Some(Site::Edge), [a, b]) => vec![between(a, b)],
            (Some(Site::Corner), [first, .., last]) => vec![between(first, last)],
            // Both ends of a diagonal would tell the same.
            (Some(Site::Outside | Site::Diagonal), [first, second, ..]) => {
                let before = |a: &usize, b: &usize| (4 * at(a).0 - 2 * at(b).0, 4 * at(a).1 - 2 * at(b).1);
                let far = (site == Some(Site::Diagonal))
                    .then(|| before(&cells[cells.len() - 1], &cells[cells.len() - 2]));
                far.into_iter().chain([before(first, second)]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Of mirror images that are in just the same place, the first.
    pub(super) fn once_each(&self, kind: &MarkKind, mut images: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        let mut seen = BTreeSet::new();
        images.iter_mut().filter(|_| kind.site == Some(Site::Corner)).for_each(|cells| cells.sort_unstable());
        images.retain(|cells| seen.insert(crate::set_of(self.spots(kind.site, cells))));
        images
    }

    pub(super) fn are_free(&self, kind: &MarkKind, images: &[Vec<usize>]) -> bool {
        let mut own = BTreeSet::new();
        images
            .iter()
            .flat_map(|cells| self.spots(kind.site, cells))
            .all(|spot| !self.taken.contains(&spot) && own.insert(spot))
    }

    pub(super) fn take(&mut self, site: Option<Site>, cells: &[usize]) {
        self.taken.extend(self.spots(site, cells));
    }
}

/// A mark on some cells that a full grid obeys, with this number or else with any.
pub(super) fn mark_that_fits(
    (kind, number): (&'static MarkKind, Option<i64>),
    cells: &[usize],
    grid: &Filled<'_>,
    random: &mut Random,
) -> Option<Mark> {
    let with = |numbers: Vec<i64>| {
        Mark::new(kind, Draft::of_groups(numbers, vec![cells.to_vec()]), grid.geometry)
            .ok()
            .filter(|mark| grid.verify(mark).is_ok())
    };
    let mut digits = Vec::from_iter(cells.iter().map(|&cell| grid.digits[cell]));
    if kind.site == Some(Site::Corner) {
        random.shuffle(&mut digits);
        digits.truncate(2 + random.below(3));
        digits.sort_unstable();
        return with(digits);
    }
    if number.is_some() || kind.numbers.contains(&0) || (kind.usual_number)(grid.geometry.values()).is_some()
    {
        return with(Vec::from_iter(number));
    }
    (0..=digits.iter().sum::<i64>().max(4 * cells.len() as i64)).find_map(|number| with(vec![number]))
}

/// Whether any grid would obey it, as it would a region-sum line within one box.
pub(super) fn says_nothing(mark: &Mark, geometry: &Geometry) -> bool {
    let is_obeyed = |seed: i64| {
        let digits = Vec::from_iter((0..geometry.size() as i64).map(|index| {
            geometry.digits().start()
                + (index * index * seed + index / 3 + seed) % 101 % geometry.values() as i64
        }));
        Filled { geometry, digits: &digits }.verify(mark).is_ok()
    };
    matches!(mark.kind.site, Some(Site::Line(..))) && (1..12).all(is_obeyed)
}
