//! The time that people need: long searches where the easy moves are scarce, and more for each harder step.
//!
//! `benches/fit_effort.py` fits the constants to people's recorded times.

use crate::bits::{first, is_single};
use crate::candidate::{Candidate, Set};
use crate::finding::Finding;
use crate::position::Position;
use crate::structure::Shape;
use crate::techniques::singles::{HIDDEN, NAKED};

/// How likely a hidden single in a line, and a naked single, are to be seen, beside a hidden single in a block.
const SEEN: [f64; 3] = [1.0, 0.6, 0.1];
/// Singles that are there together cost their number to this power.
const TOGETHER: f64 = 0.8;
/// The cost of a step that is no single and is rated 2.6. It doubles with each further point.
const HARDER_STEP: f64 = 500.0;
/// The whole cost to the power `POWER`, times `SCALE`, is minutes.
const SCALE: f64 = 0.8;
const POWER: f64 = 0.38;

pub(crate) fn is_a_single(step: &Finding) -> bool {
    [&HIDDEN, &NAKED].contains(&step.technique)
}

/// The effort from `start` to the solution, given those steps of the ladder that are not singles.
///
/// Singles are taken in rounds, all of the easiest kind at once, so that no one order of them counts.
pub(crate) fn minutes(start: &Position, harder_steps: &[Finding]) -> f64 {
    let (mut position, mut singles) = (start.clone(), Default::default());
    let (mut cost, mut harder_steps) = (0.0, harder_steps.iter());
    loop {
        find_singles(&position, &mut singles);
        if let Some(easiest) = singles.iter().find(|kind| !kind.is_empty()) {
            let empty = position.empty_cells().count();
            let in_sight: f64 = singles.iter().zip(SEEN).map(|(kind, seen)| kind.len() as f64 * seen).sum();
            let mut placed = 0.0_f64;
            for &single in easiest {
                if position.has(single) {
                    position.place(single);
                    placed += 1.0;
                }
            }
            cost += placed.powf(TOGETHER) * empty as f64 / in_sight;
            continue;
        }
        let is_new = |step: &&Finding| step.place.iter().chain(&step.remove).any(|&own| position.has(own));
        let Some(step) = harder_steps.find(is_new) else { return SCALE * cost.powf(POWER) };
        cost += HARDER_STEP * ((step.rating.tenths() as f64 - 26.0) / 10.0).exp2();
        step.apply(&mut position);
    }
}

/// Hidden singles in blocks, those in lines, and naked singles.
fn find_singles(position: &Position, singles: &mut [Vec<Candidate>; 3]) {
    singles.iter_mut().for_each(Vec::clear);
    for (index, group) in position.structure.groups.iter().enumerate() {
        if group.is_full && position.empty[index] != 0 {
            let lone = position.places_in(index).iter().enumerate().filter(|&(_, &places)| is_single(places));
            singles[usize::from(group.shape != Shape::Block)]
                .extend(lone.map(|(value, &places)| Candidate { cell: group.cells[first(places)], value }));
        }
    }
    let lone = position.empty_cells().filter(|&cell| position.count(cell) == 1);
    singles[2].extend(lone.flat_map(|cell| position.members(Set::Cell(cell))));
}
