//! Chains of cells with two values each. In a remote pair they all have the same two.

use super::alternating::{Chain, Strong, linked_values, search};
use super::simplest::Simplest;
use crate::bits::{is_pair, ones};
use crate::finding::{Finds, Flow, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(super) static XY_CHAIN: Technique = Technique {
    name: "xy-chain",
    about: "Cells with two values each form a chain, so one of its two ends has the value that they share.",
    find: xy_chains,
};
pub(super) static REMOTE_PAIR: Technique = Technique {
    name: "remote-pair",
    about: "Along a chain of cells with the same two values those alternate, so its ends hold both.",
    find: remote_pairs,
};

/// The cells with two values.
pub(super) fn pairs(position: &Position) -> impl Iterator<Item = usize> + Clone {
    let has_links = !linked_values(position).is_empty();
    position.empty_cells().filter(move |&cell| has_links && is_pair(position.mask(cell)))
}

fn xy_chains(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let mut chains = Simplest::new();
    let cells = pairs(position).take_while(|_| !finds.is_stopped());
    for start in cells.flat_map(|cell| position.in_cell(cell, u64::MAX)) {
        let links_from = |from| Strong::in_cell(position, from);
        search(position, start, links_from, |reached| {
            if reached.end().value == start.value {
                let ends = [start.cell, reached.end().cell];
                chains.offer(position.seen_by_all(&ends, start.value), reached.links(), || reached.chain());
            }
        });
    }
    chains.visit(|removal, chain| {
        let rating = Rating(70).for_length(chain.length());
        finds.add(chain.finding(&XY_CHAIN, rating, removal), || chain.reason(position))
    })
}

fn remote_pairs(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (structure, mut chains) = (&*position.structure, Simplest::<Chain>::new());
    for start in pairs(position).flat_map(|cell| position.in_cell(cell, u64::MAX).take(1)) {
        let values = position.mask(start.cell);
        let links_from =
            |from| Strong::in_cell(position, from).filter(|link| position.mask(link.to.cell) == values);
        search(position, start, links_from, |reached| {
            let ends = [start.cell, reached.end().cell];
            if reached.end().value == start.value && !structure.sees(ends[0], ends[1]) {
                let seen = ones(values).flat_map(|value| position.seen_by_all(&ends, value));
                chains.offer(seen, reached.links(), || reached.chain());
            }
        });
    }
    chains.visit(|removal, chain| {
        finds.add(chain.finding(&REMOTE_PAIR, Rating(49), removal), || {
            let cells = chain.0.iter().map(|link| link.to.cell);
            let symbols = structure.symbols(position.mask(chain.0[0].to.cell), "and");
            let text =
                format!("{symbols} alternate along {}, whose ends hold both", structure.cell_names(cells));
            chain.picture(position, text)
        })
    })
}
