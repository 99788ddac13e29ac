//! All that follows from one supposition, breadth first, so that each statement comes by a short way.

use std::ops::Range;

use super::graph::{Graph, Links, Remainder, Statement};
use crate::candidate::Set;
use crate::finding::{Find, Finding, Finds};

/// How consequences are drawn.
#[derive(Clone, Copy)]
pub(super) struct Inference {
    pub links: Links,
    /// Whether what has been made false is remembered, so that a set of any size can come down to one.
    pub is_dynamic: bool,
    /// Techniques for when nothing more follows. The first to find anything is used.
    pub inner: &'static [Find],
}

impl Inference {
    pub const fn along(links: Links) -> Self {
        Inference { links, is_dynamic: false, inner: &[] }
    }
}

/// Added to a cause that is the index of an inner step.
const INNER: u16 = 1 << 15;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub statement: Statement,
    /// For a true statement, the set that it is the last of. For a false one, the true node or the inner step.
    cause: u16,
    /// The statements on one way to it, itself included. Unless the trace is dynamic, those are all that it needs.
    pub depth: u16,
}

pub(super) enum Cause<'a> {
    Supposed,
    LastOf(usize),
    ExcludedBy(usize),
    Inner(&'a Inner),
}

/// A technique's step under a supposition, and the nodes that must be false for it.
pub(super) struct Inner {
    pub finding: Finding,
    pub premises: Vec<usize>,
}

#[derive(Clone)]
struct Span {
    entries: Range<usize>,
    first_inner: usize,
    conflict: Option<usize>,
}

/// Many traces on one graph, each known by its index.
pub(super) struct Traces<'a> {
    pub graph: &'a Graph<'a>,
    spans: Vec<Span>,
    entries: Vec<Entry>,
    inner: Vec<Inner>,
    /// For each trace and statement, 1 more than its place among the trace's entries, or else 0.
    places: Vec<u16>,
    /// For the trace that is being made.
    queue: Vec<Entry>,
    remainders: Vec<Remainder>,
}

/// One trace, for reading.
#[derive(Clone, Copy)]
pub(super) struct Trace<'a> {
    pub graph: &'a Graph<'a>,
    pub entries: &'a [Entry],
    inner: &'a [Inner],
    places: &'a [u16],
    /// A node that came out both true and false, with which a dynamic trace ends.
    pub conflict: Option<usize>,
}

impl<'a> Trace<'a> {
    pub fn has_inner_steps(&self) -> bool {
        !self.inner.is_empty()
    }

    #[inline]
    pub fn place(&self, statement: Statement) -> Option<usize> {
        usize::from(self.places[statement.index()]).checked_sub(1)
    }

    #[inline]
    pub fn depth(&self, statement: Statement) -> Option<usize> {
        self.place(statement).map(|place| self.entries[place].depth.into())
    }

    #[inline]
    pub fn cause(&self, place: usize) -> Cause<'a> {
        match self.entries[place] {
            _ if place == 0 => Cause::Supposed,
            Entry { statement, cause, .. } if statement.is_true() => Cause::LastOf(cause.into()),
            Entry { cause: cause @ INNER.., .. } => Cause::Inner(&self.inner[usize::from(cause - INNER)]),
            Entry { cause, .. } => Cause::ExcludedBy(cause.into()),
        }
    }

    /// Visits the places of the statements that the one at this place follows from.
    #[inline]
    pub fn for_premises(&self, place: usize, mut visit: impl FnMut(usize)) {
        let mut visit =
            |node: usize, is_true| self.place(Statement::new(node, is_true)).into_iter().for_each(&mut visit);
        match self.cause(place) {
            Cause::Supposed => {}
            Cause::ExcludedBy(node) => visit(node, true),
            Cause::Inner(inner) => inner.premises.iter().for_each(|&node| visit(node, false)),
            Cause::LastOf(set) => {
                let others = self.graph.members(set).iter().map(|&node| usize::from(node));
                others
                    .filter(|&node| node != self.entries[place].statement.node())
                    .for_each(|node| visit(node, false));
            }
        }
    }
}

impl<'a> Traces<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        let (queue, remainders) =
            (vec![Entry::default(); 2 * graph.candidates.len() + 1], graph.remainders.clone());
        Traces {
            graph,
            spans: Vec::new(),
            entries: Vec::new(),
            inner: Vec::new(),
            places: Vec::new(),
            queue,
            remainders,
        }
    }

    fn statements(&self) -> usize {
        2 * self.graph.candidates.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Trace<'_> {
        let Span { entries, first_inner, conflict } = self.spans[index].clone();
        let places = &self.places[index * self.statements()..][..self.statements()];
        Trace {
            graph: self.graph,
            entries: &self.entries[entries],
            inner: &self.inner[first_inner..],
            places,
            conflict,
        }
    }

    pub fn drop_last(&mut self) {
        if let Some(last) = self.spans.pop() {
            self.entries.truncate(last.entries.start);
            self.inner.truncate(last.first_inner);
            self.places.truncate(self.spans.len() * self.statements());
        }
    }

    /// Makes a trace that goes no deeper than `most`, and returns its index.
    pub fn follow(
        &mut self,
        supposed: Statement,
        inference: Inference,
        most: usize,
        finds: &Finds<'_>,
    ) -> usize {
        let (start, first_inner) = (self.places.len(), self.inner.len());
        self.places.resize(start + self.statements(), 0);
        let mut walk = Walk {
            graph: self.graph,
            links: inference.links,
            most: most.min(usize::from(u16::MAX / 2)) as u16,
            queue: &mut self.queue,
            places: &mut self.places[start..],
            remainders: &mut self.remainders,
            length: 0,
            done: 0,
        };
        walk.push(Entry { statement: supposed, cause: 0, depth: 1 });
        if supposed.is_true() {
            walk.exclude::<false>(0);
        }
        let conflict = loop {
            let conflict = if inference.is_dynamic { walk.run::<true>() } else { walk.run::<false>() };
            let known = walk.length;
            if conflict.is_some() || inference.inner.is_empty() {
                break conflict;
            }
            let conflict = walk.apply_inner(inference.inner, (&mut self.inner, first_inner), finds);
            if conflict.is_some() || walk.length == known {
                break conflict;
            }
        };
        let (length, start) = (walk.length, self.entries.len());
        self.entries.extend_from_slice(&self.queue[..length]);
        if inference.is_dynamic {
            self.remainders.copy_from_slice(&self.graph.remainders);
        }
        self.spans.push(Span { entries: start..start + length, first_inner, conflict });
        self.spans.len() - 1
    }
}

/// A trace in the making. Its false statements wait in the queue, and its true ones are followed at once.
struct Walk<'a> {
    graph: &'a Graph<'a>,
    links: Links,
    most: u16,
    queue: &'a mut [Entry],
    places: &'a mut [u16],
    remainders: &'a mut [Remainder],
    length: usize,
    done: usize,
}

impl Walk<'_> {
    /// Adds a statement if it is new, with no branch to mispredict. Returns whether its opposite is known.
    #[inline(always)]
    fn push(&mut self, entry: Entry) -> bool {
        let place = &mut self.places[entry.statement.index()];
        let is_new = *place == 0;
        self.queue[self.length] = entry;
        self.length += usize::from(is_new);
        *place = std::hint::select_unpredictable(is_new, self.length as u16, *place);
        self.places[(!entry.statement).index()] != 0
    }

    /// Follows the true statement at this place. Like the others, it returns the node of a conflict.
    #[inline(always)]
    fn exclude<const IS_DYNAMIC: bool>(&mut self, place: usize) -> Option<usize> {
        let Entry { statement, depth, .. } = self.queue[place];
        for &other in self.graph.excluded(statement.node(), self.links) {
            let (cause, statement) = (statement.node() as u16, Statement::new(other.into(), false));
            if self.push(Entry { statement, cause, depth: depth + 1 }) && IS_DYNAMIC {
                return Some(other.into());
            }
        }
        None
    }

    fn run<const IS_DYNAMIC: bool>(&mut self) -> Option<usize> {
        while self.done < self.length {
            let Entry { statement, depth, .. } = self.queue[self.done];
            self.done += 1;
            if statement.is_true() || depth >= self.most {
                continue;
            }
            let (node, known) = (statement.node() as u16, self.length);
            let sets = if IS_DYNAMIC { Graph::sets_of } else { Graph::pairs_of };
            for &set in sets(self.graph, node.into(), self.links) {
                let Remainder { count, nodes } = self.remainders[usize::from(set)];
                if IS_DYNAMIC {
                    self.remainders[usize::from(set)] = Remainder { count: count - 1, nodes: nodes ^ node };
                }
                let statement = Statement::new((nodes ^ node).into(), true);
                let is_new = (count == 2 || !IS_DYNAMIC)
                    && self.push(Entry { statement, cause: set, depth: depth + 1 });
                if is_new && IS_DYNAMIC {
                    return Some(statement.node());
                }
            }
            for place in known..self.length {
                if let conflict @ Some(_) = self.exclude::<IS_DYNAMIC>(place) {
                    return conflict;
                }
            }
        }
        None
    }

    /// Takes in the steps that the first of these techniques finds thanks to the supposition.
    fn apply_inner(
        &mut self,
        techniques: &[Find],
        (steps, first): (&mut Vec<Inner>, usize),
        outer: &Finds<'_>,
    ) -> Option<usize> {
        let (graph, mut position) = (self.graph, self.graph.position.clone());
        let falsified = self.queue[..self.length].iter().filter(|entry| !entry.statement.is_true());
        falsified.for_each(|entry| position.remove(graph.candidates[entry.statement.node()]));
        let node_of = |candidate| graph.candidates.binary_search(&candidate).ok();
        let known = self.length;
        for find in techniques {
            let mut finds = outer.nested();
            _ = find(&position, &mut finds);
            for finding in finds.found {
                let is_covered = |own| finding.covers.iter().any(|&set| position.structure.is_in(set, own));
                let needed = finding.bases.iter().flat_map(|&set| graph.position.members(set));
                let gone = needed.filter(|&own| !position.has(own) && !is_covered(own));
                let premises = Vec::from_iter(gone.filter_map(node_of));
                let depth = |&node: &usize| self.queue[usize::from(self.places[2 * node]) - 1].depth;
                let Some(depth) = premises.iter().map(depth).max() else { continue };
                let depth = usize::from(depth) + 1 + finding.length;
                if depth > self.most.into() || steps.len() - first >= INNER.into() {
                    continue;
                }
                let (before, cause) = (self.length, INNER + (steps.len() - first) as u16);
                let displaced = finding.place.iter().flat_map(|own| position.members(Set::Cell(own.cell)));
                let removed =
                    displaced.filter(|own| !finding.place.contains(own)).chain(finding.remove.clone());
                let conflict = removed.filter_map(node_of).find(|&node| {
                    self.push(Entry { statement: Statement::new(node, false), cause, depth: depth as u16 })
                });
                if self.length > before {
                    steps.push(Inner { finding, premises });
                }
                if conflict.is_some() {
                    return conflict;
                }
            }
            if self.length > known {
                break;
            }
        }
        None
    }
}
