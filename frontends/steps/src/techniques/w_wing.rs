//! Two cells with the same two values, which between them see both places of one of those in a group.

use super::alternating::{Chain, Strong};
use super::simplest::Simplest;
use super::xy_chain::pairs;
use crate::candidate::Candidate;
use crate::finding::{Finds, Flow, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(super) static W_WING: Technique = Technique {
    name: "w-wing",
    about: "Two cells with X or Y see both of a group's places for X, so one of the two is Y.",
    find,
};

fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (structure, mut found) = (&*position.structure, Simplest::new());
    let starts = pairs(position).flat_map(|cell| position.in_cell(cell, u64::MAX));
    for first in starts.filter_map(|start| Strong::in_cell(position, start)) {
        let (cell, peers) = (first.to.cell, &structure.peers[first.to.cell]);
        let bridges =
            peers.iter().flat_map(|&cell| Strong::in_groups(position, Candidate { cell, ..first.to }));
        for bridge in bridges.filter(|bridge| bridge.to.cell != cell) {
            let is_twin = |&&other: &&usize| {
                other > cell && other != bridge.from.cell && position.mask(other) == position.mask(cell)
            };
            let twins = structure.peers[bridge.to.cell].iter().filter(is_twin);
            for last in twins.filter_map(|&cell| Strong::in_cell(position, Candidate { cell, ..first.to })) {
                let ends = [cell, last.to.cell];
                found.offer(position.seen_by_all(&ends, last.to.value), 0, || [first, bridge, last]);
            }
        }
    }
    found.visit(|removal, links @ [first, bridge, last]| {
        let chain = Chain(links.into());
        finds.add(chain.finding(&W_WING, Rating(48), removal), || {
            let text = format!(
                "{} are each {}, and if both were {shared} then {} would have no {shared}: one of them is {}",
                structure.cell_names([first.to.cell, last.to.cell]),
                structure.symbols(position.mask(first.to.cell), "or"),
                structure.labels(bridge.group()),
                structure.symbol(last.to.value),
                shared = structure.symbol(first.to.value),
            );
            chain.picture(position, text)
        })
    })
}
