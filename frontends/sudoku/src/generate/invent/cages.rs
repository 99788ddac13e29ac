//! A killer's cages: they cover the grid, and are redrawn wherever a second solution differs from the first.

use quandary_puzzle::Error;

use super::Work;
use crate::Sudoku;
use crate::geometry::Geometry;
use crate::rules::cage;
use crate::rules::common::{Draft, Filled, Mark};

/// The sizes that a cage is grown to, each as often as it is listed. One list is drawn for each puzzle, and those with
/// larger cages make harder ones.
const SIZES: [&[usize]; 4] =
    [&[2, 2, 2, 2, 2, 3], &[2, 2, 2, 3, 3, 4], &[2, 2, 2, 3, 3, 3, 4, 4], &[2, 2, 3, 3, 3, 4, 4, 5]];
/// Of so many ways to cut an area up, the best is taken.
const CUTS: usize = 24;
/// How often cages are redrawn, for each digit, before the grid is given up.
const REPAIRS: usize = 2;

type Cages = Vec<Vec<usize>>;

/// Whether a cell of the grid is in no cage of a puzzle.
pub(super) fn is_free(puzzle: &Sudoku, cell: usize) -> bool {
    cell < puzzle.geometry.grid_size() && puzzle.marks_of(&cage::KIND).all(|cage| !cage.cells.contains(&cell))
}

fn mark(cells: &[usize], answer: &[i64], geometry: &Geometry) -> Option<Mark> {
    let total = cells.iter().map(|&cell| answer[cell] + geometry.digit_offset()).sum();
    Mark::new(&cage::KIND, Draft::new(Some(total), cells.to_vec()), geometry).ok()
}

/// Covers the cells that have no cage, so that the answer is the only one. Says whether that worked.
pub(super) fn cover(work: &mut Work<'_>, answer: &[i64]) -> Result<bool, Error> {
    let (geometry, before) = (work.puzzle.geometry.clone(), work.puzzle.marks.len());
    let sizes = SIZES
        [work.random.below(if geometry.values() > 9 || geometry.values() < 6 { 2 } else { SIZES.len() })];
    let (mut cages, mut rivals) = (Cages::new(), Vec::<Vec<i64>>::new());
    let mut area = Vec::from_iter((0..geometry.size()).filter(|&cell| is_free(&work.puzzle, cell)));
    for _ in 0..REPAIRS * geometry.values() {
        // A cut is better for each rival that it rules out, and then for each cell that it does not leave alone.
        let flaws = |cut: &Cages| {
            let marks =
                Vec::from_iter(cages.iter().chain(cut).filter_map(|cells| mark(cells, answer, &geometry)));
            let survives = |digits: &&Vec<i64>| {
                marks.iter().all(|mark| Filled { geometry: &geometry, digits }.verify(mark).is_ok())
            };
            (rivals.iter().filter(survives).count(), cut.iter().filter(|cells| cells.len() == 1).count())
        };
        let best = (0..CUTS).map(|_| cut(work, &area, answer, sizes)).min_by_key(flaws);
        cages.extend(best.unwrap_or_default());
        cages.sort_unstable();
        work.puzzle.marks.truncate(before);
        work.puzzle.marks.extend(cages.iter().filter_map(|cells| mark(cells, answer, &geometry)));

        let (found, is_over) = work.solutions(&work.puzzle, 2)?;
        let Some(rival) = found.into_iter().find(|other| other != answer) else { return Ok(is_over) };
        // Two cages beside a differing cell are enough to redraw, so that the rest of the work stands.
        let differing = Vec::from_iter((0..geometry.grid_size()).filter(|&cell| rival[cell] != answer[cell]));
        let Some(&centre) = differing.get(work.random.below(differing.len().max(1))) else {
            return Ok(false);
        };
        let near = Vec::from_iter(geometry.neighbours(centre).chain([centre]));
        let near = work.symmetry.images(&near, &geometry).unwrap_or_default().concat();
        area = cages.extract_if(.., |cells| cells.iter().any(|cell| near.contains(cell))).flatten().collect();
        rivals.push(rival.iter().map(|value| value + geometry.digit_offset()).collect());
    }
    Ok(false)
}

/// Cuts an area into connected cages that repeat no digit, each with its mirror images.
fn cut(work: &mut Work<'_>, area: &[usize], answer: &[i64], sizes: &[usize]) -> Cages {
    let (geometry, symmetry, random) = (&work.puzzle.geometry, work.symmetry, &mut *work.random);
    let (mut is_open, mut order, mut cages) = (vec![false; geometry.size()], area.to_vec(), Cages::new());
    area.iter().for_each(|&cell| is_open[cell] = true);
    random.shuffle(&mut order);
    // The images of a cage, if they are open, repeat no digit, and are each the same as another or apart from it.
    let images = |cells: &[usize], is_open: &[bool]| {
        let mut images = symmetry.images(cells, geometry)?;
        images.iter_mut().for_each(|cells| cells.sort_unstable());
        images.sort_unstable();
        images.dedup();
        let (mut all, differ) = (images.concat(), |cells: &Vec<usize>| {
            (0..cells.len()).all(|a| (0..a).all(|b| answer[cells[a]] != answer[cells[b]]))
        });
        all.sort_unstable();
        (all.is_sorted_by(|a, b| a < b) && all.iter().all(|&cell| is_open[cell]) && images.iter().all(differ))
            .then_some(images)
    };
    // The cell with the fewest open neighbours goes first, so that few are left alone.
    let room =
        |cell: usize, is_open: &[bool]| geometry.neighbours(cell).filter(|&other| is_open[other]).count();
    while let Some(first) =
        order.iter().copied().filter(|&cell| is_open[cell]).min_by_key(|&cell| room(cell, &is_open))
    {
        let (mut cells, size) = (vec![first], sizes[random.below(sizes.len())]);
        loop {
            let mut beside = Vec::from_iter(
                cells
                    .iter()
                    .flat_map(|&cell| geometry.neighbours(cell))
                    .filter(|cell| is_open[*cell] && !cells.contains(cell)),
            );
            random.shuffle(&mut beside);
            let would_be_alone = |cell: usize| {
                geometry.neighbours(cell).all(|other| !is_open[other] || cells.contains(&other))
            };
            beside.sort_by_cached_key(|&cell| !would_be_alone(cell));
            beside.retain(|&cell| cells.len() < size || cells.len() < 5 && would_be_alone(cell));
            // A cage on an axis of the symmetry grows on both sides at once.
            let grown = |&cell: &usize| {
                let one = [&cells[..], &[cell]].concat();
                let mut both = symmetry
                    .images(&one, geometry)?
                    .into_iter()
                    .filter(|image| image.iter().any(|own| one.contains(own)))
                    .flatten()
                    .collect::<Vec<_>>();
                both.sort_unstable();
                both.dedup();
                (both.len() <= 5 && images(&both, &is_open).is_some()).then_some(both)
            };
            let Some(larger) = beside.iter().find_map(grown) else { break };
            cells = larger;
        }
        let made = images(&cells, &is_open).unwrap_or(vec![vec![first]]);
        made.iter().flatten().for_each(|&cell| is_open[cell] = false);
        cages.extend(made);
    }
    cages
}

/// The puzzle with each of some cells cut out of its cage, and what is left of that cage in connected parts.
pub(super) fn with_cells_alone(puzzle: &Sudoku, answer: &[i64], cells: &[usize]) -> Sudoku {
    let (mut eased, geometry) = (puzzle.clone(), &puzzle.geometry);
    let is_cut =
        |mark: &mut Mark| mark.kind == &cage::KIND && mark.cells.iter().any(|cell| cells.contains(cell));
    let rests = Vec::from_iter(
        eased
            .marks
            .extract_if(.., is_cut)
            .flat_map(|cage| geometry.areas(cage.cells.into_iter().filter(|cell| !cells.contains(cell)))),
    );
    eased.marks.extend(
        rests
            .iter()
            .map(Vec::as_slice)
            .chain(cells.chunks(1))
            .filter_map(|cells| mark(cells, answer, geometry)),
    );
    eased
}
