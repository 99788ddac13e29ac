//! Forcing chains: a supposition that ends in a conflict, or cases that all lead to one conclusion.

use super::graph::{Graph, Links, Statement};
use super::linear;
use super::proof::{End, Form, Proof};
use super::shortlist::Shortlist;
use super::trace::{Inference, Traces};
use crate::candidate::Set;
use crate::finding::{Find, Finds, Flow, GO_ON, Technique, Wanted};
use crate::position::Position;
use crate::rating::Rating;
use crate::techniques::{fish, intersections, subsets};

pub(in crate::techniques) static FORCING: [Technique; 6] = [
    Technique {
        name: "nishio",
        about: "Placing a value leaves that same value no place in some group.",
        find: nishio,
    },
    Technique {
        name: "cell-forcing-chain",
        about: "Each value of a cell leads to one conclusion.",
        find: multiple,
    },
    Technique {
        name: "region-forcing-chain",
        about: "Each place of a value in a group leads to one conclusion.",
        find: multiple,
    },
    Technique {
        name: "dynamic-chain",
        about: "A forcing chain that remembers what it has ruled out, and so may branch.",
        find: dynamic::<0>,
    },
    Technique {
        name: "dynamic-chain-plus",
        about: "A dynamic chain that also uses intersections, pairs and x-wings.",
        find: dynamic::<1>,
    },
    Technique {
        name: "nested-chain",
        about: "A dynamic chain that uses other chains within it.",
        find: dynamic::<2>,
    },
];

/// What a dynamic chain of each level may use. Each level is rated half a point above the last.
const INNER: [&[Find]; 6] = [
    &[],
    &[patterns],
    &[patterns, linear::find],
    &[patterns, linear::find, multiple],
    &[patterns, dynamic::<0>],
    &[patterns, dynamic::<0>, dynamic::<2>],
];

fn patterns(position: &Position, finds: &mut Finds<'_>) -> Flow {
    for find in [intersections::find, subsets::hidden::<2>, subsets::naked::<2>, fish::find::<2>] {
        if finds.found.is_empty() {
            find(position, finds)?;
        }
    }
    GO_ON
}

pub(crate) fn nishio(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let inference = Inference { is_dynamic: true, ..Inference::along(Links::OneValue) };
    search(position, finds, (&FORCING[0], Rating(75)), inference)
}

pub(crate) fn multiple(position: &Position, finds: &mut Finds<'_>) -> Flow {
    search(position, finds, (&FORCING[1], Rating(80)), Inference::along(Links::All))
}

pub(crate) fn dynamic<const LEVEL: usize>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let inference = Inference { links: Links::All, is_dynamic: true, inner: INNER[LEVEL] };
    search(position, finds, (&FORCING[3 + LEVEL.min(2)], Rating(85 + 5 * LEVEL)), inference)
}

fn search(
    position: &Position,
    finds: &mut Finds<'_>,
    (technique, base): (&'static Technique, Rating),
    inference: Inference,
) -> Flow {
    let Some(graph) = Graph::new(position) else { return GO_ON };
    let traces = Traces::new(&graph);
    let mut search =
        Search { shortlist: Shortlist::new(&traces, finds.wanted), traces, technique, base, inference };
    let (nodes, has_cases) = (0..graph.candidates.len(), inference.links == Links::All);
    let is_stopped = || !inference.inner.is_empty() && finds.is_stopped();
    // The trace of each node's truth has that node's index.
    for node in nodes.clone() {
        search.suppose(Statement::new(node, true), finds);
        if is_stopped() {
            return GO_ON;
        }
    }
    for node in nodes.filter(|_| inference.is_dynamic).take_while(|_| !is_stopped()) {
        let (index, mut is_used) = search.suppose(Statement::new(node, false), finds);
        if has_cases && position.count(graph.candidates[node].cell) > 2 {
            is_used |= search.compare(&[node, index], Form::EitherWay);
        }
        if !is_used {
            search.traces.drop_last();
        }
    }
    for set in (0..graph.sets.len()).filter(|_| has_cases) {
        let cases: smallvec::SmallVec<[usize; 16]> =
            graph.members(set).iter().map(|&node| node.into()).collect();
        if !inference.is_dynamic {
            // Sudoku Explainer passes over a set that starts in a cell with two values, and its ratings show it.
            if finds.wanted != Wanted::All && position.count(graph.candidates[cases[0]].cell) == 2 {
                continue;
            }
            search.technique = &FORCING[if matches!(graph.sets[set], Set::Cell(_)) { 1 } else { 2 }];
        }
        search.compare(&cases, Form::EachOf(set));
    }
    search.shortlist.deliver(&search.traces, finds)
}

struct Search<'a> {
    traces: Traces<'a>,
    shortlist: Shortlist,
    technique: &'static Technique,
    base: Rating,
    inference: Inference,
}

impl Search<'_> {
    /// Makes a trace, and offers its conflict. Returns its index, and whether a proof now needs it.
    fn suppose(&mut self, supposed: Statement, finds: &Finds<'_>) -> (usize, bool) {
        let index = self.traces.follow(supposed, self.inference, self.shortlist.longest(self.base), finds);
        let ends = self
            .traces
            .get(index)
            .conflict
            .map(|node| [true, false].map(|own| (index, Statement::new(node, own))));
        (index, ends.is_some_and(|ends| self.offer(!supposed, &ends, &Form::Conflict)))
    }

    /// Offers what all these traces agree on. Returns whether a proof now needs them.
    fn compare(&mut self, cases: &[usize], form: Form) -> bool {
        let traces: smallvec::SmallVec<[_; 8]> = cases.iter().map(|&index| self.traces.get(index)).collect();
        let Some(shortest) = traces.iter().min_by_key(|trace| trace.entries.len()) else { return false };
        let is_agreed = |&own: &Statement| traces.iter().all(|trace| trace.place(own).is_some());
        let is_near = |&own: &Statement| {
            traces.iter().filter_map(|trace| trace.depth(own)).sum::<usize>()
                <= self.shortlist.longest_for(own, self.base)
        };
        let statements = shortest.entries.iter().map(|entry| entry.statement);
        let conclusions: smallvec::SmallVec<[_; 16]> = statements.filter(is_agreed).filter(is_near).collect();
        drop(traces);
        conclusions.into_iter().fold(false, |is_used, conclusion| {
            let ends: smallvec::SmallVec<[End; 8]> = cases.iter().map(|&index| (index, conclusion)).collect();
            self.offer(conclusion, &ends, &form) | is_used
        })
    }

    fn offer(&mut self, conclusion: Statement, ends: &[End], form: &Form) -> bool {
        let (Search { technique, base, .. }, most) =
            (&*self, self.shortlist.longest_for(conclusion, self.base));
        let (technique, base) = (*technique, *base);
        self.shortlist.ancestry.length(&self.traces, ends, most).is_some_and(|length| {
            self.shortlist.offer(Proof {
                technique,
                base,
                form: form.clone(),
                conclusion,
                ends: ends.into(),
                length,
            })
        })
    }
}
