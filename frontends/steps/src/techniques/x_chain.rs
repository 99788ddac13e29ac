//! Chains of one value, through the groups in which it has two places.

use super::alternating::{Strong, linked_values, search};
use super::simplest::Simplest;
use crate::candidate::Candidate;
use crate::finding::{Finds, Flow, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(super) static X_CHAIN: Technique = Technique {
    name: "x-chain",
    about: "Groups with two places for a value form a chain, so one of its two ends has that value.",
    find,
};

fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let mut chains = Simplest::new();
    for value in linked_values(position).take_while(|_| !finds.is_stopped()) {
        for cell in position.empty_cells() {
            let links_from = |from| Strong::in_groups(position, from);
            search(position, Candidate { cell, value }, links_from, |reached| {
                let ends = [cell, reached.end().cell];
                chains.offer(position.seen_by_all(&ends, value), reached.links(), || reached.chain());
            });
        }
    }
    chains.visit(|removal, chain| {
        let rating = Rating(66).for_length(chain.length());
        finds.add(chain.finding(&X_CHAIN, rating, removal), || chain.reason(position))
    })
}
