//! An argument made of traces, and the statements that it needs.

use smallvec::SmallVec;

use super::graph::Statement;
use super::trace::{Cause, Trace, Traces};
use crate::finding::Technique;
use crate::rating::Rating;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// It follows whether a candidate is true or false.
    EitherWay,
    /// A chain leads back to its start, closed by this set, and so rules out these nodes.
    Loop(usize, Vec<usize>),
    /// A chain leads to the opposite of its start.
    Reversal,
    /// It follows from each candidate of this set.
    EachOf(usize),
    /// A supposition makes a candidate both true and false.
    Conflict,
}

/// A statement within the trace of this index.
pub(super) type End = (usize, Statement);

#[derive(Clone)]
pub(super) struct Proof {
    pub technique: &'static Technique,
    /// That of the shortest proofs of its kind.
    pub base: Rating,
    pub form: Form,
    pub conclusion: Statement,
    pub ends: SmallVec<[End; 4]>,
    /// How many statements it has. One that two ends need counts twice.
    pub length: usize,
}

impl Proof {
    pub fn rating(&self) -> Rating {
        self.base.for_length(self.length)
    }
}

/// Finds what statements rest on, with no allocation for each.
#[derive(Default)]
pub(super) struct Ancestry {
    places: Vec<usize>,
    seen_in: Vec<u32>,
    round: u32,
}

impl Ancestry {
    /// The places of a statement and of all that it needs, in no order.
    pub fn of(&mut self, trace: Trace<'_>, statement: Statement) -> &[usize] {
        self.round += 1;
        self.seen_in.resize(self.seen_in.len().max(trace.entries.len()), 0);
        self.places.clear();
        self.places.extend(trace.place(statement));
        let mut done = 0;
        while let Some(&place) = self.places.get(done) {
            trace.for_premises(place, |premise| {
                if std::mem::replace(&mut self.seen_in[premise], self.round) != self.round {
                    self.places.push(premise);
                }
            });
            done += 1;
        }
        &self.places
    }

    /// The length of a proof with these ends, unless it is over `most`. An inner chain counts once.
    pub fn length(&mut self, traces: &Traces<'_>, ends: &[End], most: usize) -> Option<usize> {
        let (mut length, mut chains) = (0, Vec::new());
        for &(index, statement) in ends {
            let trace = traces.get(index);
            let places = self.of(trace, statement);
            length += places.len();
            for &place in places.iter().filter(|_| trace.has_inner_steps()) {
                if let Cause::Inner(inner) = trace.cause(place)
                    && !chains.contains(&&inner.finding.chain)
                {
                    length += inner.finding.length;
                    chains.push(&inner.finding.chain);
                }
            }
            (length <= most).then_some(())?;
        }
        Some(length)
    }
}
