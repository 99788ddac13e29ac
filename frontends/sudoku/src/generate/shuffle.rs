//! Equivalent puzzles: the same one with its cells moved and its values renamed, as far as its rules allow.

use quandary_puzzle::Random;

use crate::Sudoku;
use crate::geometry::Geometry;
use crate::rule_set::RuleSet;

pub(super) fn shuffled(puzzle: &Sudoku, random: &mut Random) -> Sudoku {
    let (geometry, side) = (&puzzle.geometry, puzzle.side());
    let boxes = puzzle.box_shape();
    let is_plain = puzzle.rules.is_empty() && puzzle.marks.is_empty();
    let has_direction = puzzle.marks.iter().any(|mark| !(mark.kind.survives_mirroring)(mark))
        || puzzle.rules.iter().any(|rule| rule.mirror_image.is_none());
    let mut order = |band: Option<usize>| match band {
        Some(band) if is_plain => bands_shuffled(side, band, random),
        _ if !has_direction && random.below(2) == 1 => (0..side).rev().collect(),
        _ => (0..side).collect::<Vec<_>>(),
    };
    let (rows, columns) = (order(boxes.map(|(height, _)| height)), order(boxes.map(|(_, width)| width)));
    let can_turn =
        !has_direction && (geometry.is_latin() || boxes.is_none_or(|(height, width)| height == width));
    let is_transposed = can_turn && random.below(2) == 1;
    let place_of = |index: usize| {
        let cell = geometry.cell(index);
        let (row, column) = (rows[cell.row()], columns[cell.column()]);
        if is_transposed { (column, row) } else { (row, column) }
    };

    let mut moved = Sudoku { details: Default::default(), origin: Default::default(), ..puzzle.clone() };
    if !matches!(geometry, Geometry::Boxes { .. }) {
        let (mut regions, mut blocks) = (vec![None; side * side], vec![true; side * side]);
        for (index, (row, column)) in (0..geometry.size()).map(place_of).enumerate() {
            (regions[row * side + column], blocks[row * side + column]) =
                (geometry.region(geometry.cell(index)), false);
        }
        let layout = if geometry.is_blocked() {
            Geometry::of_blocks(&blocks)
        } else {
            Geometry::of_regions(&regions).ok()
        };
        moved.geometry = layout.expect("whole bands and stacks move, so a layout stays one");
    }
    let index_of = |(row, column)| moved.geometry.index(row, column).expect("an open cell stays open");
    let targets: Vec<usize> = (0..geometry.size()).map(place_of).map(index_of).collect();

    let mut names: Vec<u8> = (0..=geometry.values() as u8).collect();
    let can_relabel = puzzle.marks.iter().all(|mark| (mark.kind.survives_relabelling)(mark))
        && puzzle.rules.iter().all(|rule| rule.survives_relabelling());
    if can_relabel {
        random.shuffle(&mut names[1..]);
    }
    for (&target, &given) in targets.iter().zip(&puzzle.givens) {
        moved.givens[target] = names[usize::from(given)];
    }
    for (index, values) in &mut moved.candidates {
        *index = targets[*index];
        values.iter_mut().for_each(|value| *value = names[usize::from(*value)]);
        values.sort_unstable();
    }
    moved.candidates.sort_unstable();
    moved.marks.iter_mut().for_each(|mark| mark.move_cells(&targets));
    // Two mirrors make a half turn, which leaves each rule as it is.
    if rows[0] != columns[0] {
        moved.rules =
            RuleSet::named(&puzzle.rules.iter().filter_map(|rule| rule.mirror_image).collect::<Vec<_>>());
    }
    moved
}

/// An order of the lines in which those of a band stay together.
fn bands_shuffled(side: usize, band: usize, random: &mut Random) -> Vec<usize> {
    let mut bands: Vec<usize> = (0..side / band).collect();
    random.shuffle(&mut bands);
    let mut lines: Vec<usize> =
        bands.into_iter().flat_map(|number| number * band..(number + 1) * band).collect();
    lines.chunks_mut(band).for_each(|lines| random.shuffle(lines));
    lines
}
