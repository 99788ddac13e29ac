//! Greedy cliques in a graph whose edges say that two vertices differ, perhaps by an offset.

use rustc_hash::FxHashMap;

/// So many edges may be looked up for each one that there is.
const EFFORT_PER_EDGE: usize = 24;

/// A vertex with an offset.
pub(super) type Member = (u32, i64);

/// An item that sets a vertex against a member.
pub(super) struct Edge {
    pub from: u32,
    pub to: Member,
    pub item: usize,
}

pub(super) struct Clique {
    pub members: Vec<Member>,
    /// The items of those edges that no earlier clique has. There are at least as many as members.
    pub items: Vec<usize>,
}

/// The same for both directions of an edge, and for any shift of both offsets.
fn key(a: Member, b: Member) -> (u32, u32, i64) {
    if a.0 < b.0 { (a.0, b.0, b.1 - a.1) } else { (b.0, a.0, a.1 - b.1) }
}

/// Grows a clique from each edge that is not yet in one, and keeps those with `fewest` members or more.
pub(super) fn cover(edges: &[Edge], fewest: usize) -> Vec<Clique> {
    let mut arcs: Vec<(u32, Member)> =
        edges.iter().flat_map(|&Edge { from, to, .. }| [(from, to), (to.0, (from, -to.1))]).collect();
    arcs.sort_unstable();
    let neighbours = |vertex: u32| {
        &arcs[arcs.partition_point(|arc| arc.0 < vertex)..arcs.partition_point(|arc| arc.0 <= vertex)]
    };
    let positions: FxHashMap<_, _> =
        edges.iter().enumerate().map(|(at, edge)| (key((edge.from, 0), edge.to), at)).collect();
    let (mut is_covered, mut cliques) = (vec![false; edges.len()], Vec::new());
    let (mut effort, mut members, mut inside) = (0, Vec::new(), Vec::new());
    for (at, &Edge { from, to, .. }) in edges.iter().enumerate() {
        if effort > EFFORT_PER_EDGE * edges.len() {
            break;
        } else if is_covered[at] {
            continue;
        }
        let (own, other) = (neighbours(from), neighbours(to.0));
        let (candidates, shift) = if own.len() <= other.len() { (own, 0) } else { (other, to.1) };
        if candidates.len() + 1 < fewest {
            continue;
        }
        members.clear();
        members.extend([(from, 0), to]);
        inside.clear();
        inside.push(at);
        for candidate in candidates.iter().map(|&(_, (vertex, offset))| (vertex, offset + shift)) {
            let before = inside.len();
            inside.extend(members.iter().rev().map_while(|&member| positions.get(&key(member, candidate))));
            effort += inside.len() - before + 1;
            if inside.len() - before == members.len() {
                members.push(candidate);
            } else {
                inside.truncate(before);
            }
        }
        inside.retain(|&at| !is_covered[at]);
        if members.len() >= fewest && inside.len() >= members.len() {
            inside.iter().for_each(|&at| is_covered[at] = true);
            members.sort_unstable();
            cliques.push(Clique {
                members: members.clone(),
                items: inside.iter().map(|&at| edges[at].item).collect(),
            });
        }
    }
    cliques
}
