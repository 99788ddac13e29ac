//! Chains that do not branch: weak and strong links in turn, which lead back to their start or to its opposite.

use super::graph::{Graph, Links, Statement};
use super::proof::{Form, Proof};
use super::shortlist::Shortlist;
use super::trace::{Inference, Trace, Traces};
use crate::finding::{Finds, Flow, GO_ON, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::techniques::x_chain::X_CHAIN;

pub(in crate::techniques) static LINEAR: [Technique; 4] = [
    Technique {
        name: "x-cycle",
        about: "A loop of one value's places, which are true and false in turn.",
        find,
    },
    Technique {
        name: "xy-cycle",
        about: "A loop of cells with two values, each of which settles the next.",
        find,
    },
    Technique {
        name: "continuous-loop",
        about: "A loop of any candidates that are true and false in turn.",
        find,
    },
    Technique {
        name: "alternating-chain",
        about: "Supposing a candidate true, or false, leads link by link to the opposite.",
        find,
    },
];

/// The least ratings of a chain of one kind of link, and of any links.
const EASIEST: [Rating; 2] = [Rating(65), Rating(70)];

pub(crate) fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let Some(graph) = Graph::new(position) else { return GO_ON };
    let traces = Traces::new(&graph);
    let is_harmless = vec![false; 2 * graph.candidates.len()];
    let mut search = Search { shortlist: Shortlist::new(&traces, finds.wanted), traces, finds, is_harmless };
    for node in 0..graph.candidates.len() {
        let has_partner = graph.partners(node, Links::All).next().is_some();
        let truth =
            finds.solution.map(|values| values[graph.candidates[node].cell] == graph.candidates[node].value);
        // Only a false supposition can be reversed, and only a strong link leads to a true statement.
        let may_fail = truth != Some(false) && !search.is_harmless[Statement::new(node, false).index()];
        let is_worth = [has_partner && may_fail, has_partner || truth != Some(true)];
        for supposed in [true, false].into_iter().filter(|&own| is_worth[usize::from(own)]) {
            let supposed = Statement::new(node, supposed);
            // What all links together cannot reach, some of them cannot either.
            if search.suppose(supposed, Links::All) {
                search.suppose(supposed, Links::OneValue);
                search.suppose(supposed, Links::InCells);
            }
        }
    }
    let Search { shortlist, traces, .. } = search;
    shortlist.deliver(&traces, finds)
}

struct Search<'a, 'b> {
    traces: Traces<'a>,
    shortlist: Shortlist,
    finds: &'b Finds<'b>,
    /// By statement, whether it follows from one that leads to no contradiction, and so leads to none itself.
    is_harmless: Vec<bool>,
}

impl Search<'_, '_> {
    /// Offers the proofs that start so. Returns whether the trace came back to its start, or may if it went on.
    fn suppose(&mut self, supposed: Statement, links: Links) -> bool {
        let (graph, node) = (self.traces.graph, supposed.node());
        let most = self.shortlist.longest(EASIEST[usize::from(links == Links::All)]);
        let index = self.traces.follow(supposed, Inference::along(links), most, self.finds);
        let (trace, mut is_used) = (self.traces.get(index), false);
        let is_cut_short = trace.entries.last().is_some_and(|last| usize::from(last.depth) >= most);
        let mut comes_back = is_cut_short;
        let mut offer = |(technique, base), form, conclusion, (end, length)| {
            let ends = [(index, end)].into_iter().collect();
            is_used |=
                self.shortlist.offer(Proof { technique, base: Rating(base), form, conclusion, ends, length });
        };
        if let Some(length) = trace.depth(!supposed) {
            let kind = if links == Links::OneValue { (&X_CHAIN, 66) } else { (&LINEAR[3], 70) };
            offer(kind, Form::Reversal, !supposed, (!supposed, length));
            comes_back = true;
        } else if links == Links::All && !is_cut_short {
            trace.entries.iter().for_each(|entry| self.is_harmless[entry.statement.index()] = true);
        }
        for (partner, set) in graph.partners(node, links).filter(|_| supposed.is_true()) {
            for &last in graph.excluded(partner, links).iter().filter(|&&last| usize::from(last) != node) {
                let last = Statement::new(last.into(), true);
                let Some(depth) = trace.depth(last) else { continue };
                comes_back = true;
                let nodes = ruled_out(trace, last, partner);
                if let Some(&first) = nodes.first() {
                    let kind = match links {
                        Links::OneValue => (&LINEAR[0], 65),
                        Links::InCells => (&LINEAR[1], 65),
                        Links::All => (&LINEAR[2], 70),
                    };
                    offer(kind, Form::Loop(set, nodes), Statement::new(first, false), (last, depth + 1));
                }
            }
        }
        if !is_used {
            self.traces.drop_last();
        }
        comes_back
    }
}

/// Either a loop's true statements all hold, or its false ones all fail. So this gives the nodes in other cells that
/// share a group with one of each. The loop goes on from the trace's `last` statement through the `closing` node.
fn ruled_out(trace: Trace<'_>, last: Statement, closing: usize) -> Vec<usize> {
    let mut sides: [smallvec::SmallVec<[usize; 16]>; 2] = Default::default();
    let (graph, mut next) = (trace.graph, trace.place(last));
    while let Some(place) = next.take() {
        let statement = trace.entries[place].statement;
        if statement == Statement::new(closing, false) {
            return Vec::new();
        }
        sides[usize::from(statement.is_true())].push(statement.node());
        trace.for_premises(place, |premise| next = Some(premise));
    }
    sides[0].push(closing);
    let mut nodes = Vec::new();
    for &node in sides[1].iter().flat_map(|&own| graph.excluded(own, Links::OneValue)) {
        let (node, own) = (usize::from(node), graph.candidates[usize::from(node)]);
        let others = || sides[0].iter().map(|&other| graph.candidates[other]);
        if others().all(|other| other.cell != own.cell)
            && others()
                .any(|other| other.value == own.value && graph.position.structure.sees(other.cell, own.cell))
            && sides[1].iter().all(|&other| graph.candidates[other].cell != own.cell)
        {
            nodes.push(node);
        }
    }
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}
