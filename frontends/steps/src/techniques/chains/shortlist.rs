//! The simplest proof so far of each conclusion, and how long a proof may be and still be wanted.

use super::graph::Statement;
use super::proof::{Ancestry, Form, Proof};
use super::telling::tell;
use super::trace::{Cause, Traces};
use crate::finding::{Finding, Finds, Flow, GO_ON, Wanted};
use crate::rating::Rating;

pub(super) struct Shortlist {
    /// By conclusion, each with its turn in the order of finding.
    proofs: Vec<Option<(Proof, usize)>>,
    offers: usize,
    /// Proofs up to this rating are wanted even beside easier ones.
    tolerated: Rating,
    easiest: Rating,
    pub ancestry: Ancestry,
}

impl Shortlist {
    pub fn new(traces: &Traces<'_>, wanted: Wanted) -> Self {
        let (proofs, any) = (vec![None; 2 * traces.graph.candidates.len()], Rating(usize::MAX));
        let tolerated = if let Wanted::Easiest(rating) = wanted { rating } else { any };
        Shortlist { proofs, offers: 0, tolerated, easiest: any, ancestry: Ancestry::default() }
    }

    /// The most statements that a proof of this base rating may have.
    #[inline]
    pub fn longest(&self, base: Rating) -> usize {
        base.longest_within(self.easiest.max(self.tolerated))
    }

    /// Likewise for one conclusion, where all proofs have that base.
    #[inline]
    pub fn longest_for(&self, conclusion: Statement, base: Rating) -> usize {
        self.proofs[conclusion.index()]
            .as_ref()
            .map_or(usize::MAX, |own| own.0.length)
            .min(self.longest(base))
    }

    /// Returns whether the proof is kept.
    pub fn offer(&mut self, proof: Proof) -> bool {
        let is_wanted = proof.length <= self.longest(proof.base);
        let known = &mut self.proofs[proof.conclusion.index()];
        let is_kept = is_wanted && known.as_ref().is_none_or(|known| rank(&proof) < rank(&known.0));
        if is_kept {
            (self.easiest, self.offers) = (self.easiest.min(proof.rating()), self.offers + 1);
            *known = Some((proof, self.offers));
        }
        is_kept
    }

    /// Hands over all that are still wanted, from the simplest.
    pub fn deliver(mut self, traces: &Traces<'_>, finds: &mut Finds<'_>) -> Flow {
        let mut proofs = Vec::from_iter(std::mem::take(&mut self.proofs).into_iter().flatten());
        proofs.retain(|(proof, _)| proof.length <= self.longest(proof.base));
        proofs.sort_by_cached_key(|(proof, turn)| (rank(proof), *turn));
        let mut flow = GO_ON;
        for (proof, _) in proofs {
            flow = finds.add(self.finding(&proof, traces), || tell(&proof, traces, &mut self.ancestry));
        }
        flow
    }

    fn finding(&mut self, proof: &Proof, traces: &Traces<'_>) -> Finding {
        let (graph, &Proof { technique, conclusion, length, .. }) = (traces.graph, proof);
        let (rating, own) = (proof.rating(), graph.candidates[conclusion.node()]);
        let mut finding = match &proof.form {
            Form::Loop(_, nodes) => {
                Finding::removing(technique, rating, nodes.iter().map(|&node| graph.candidates[node]))
            }
            _ if conclusion.is_true() => Finding::placing(technique, rating, own),
            _ => Finding::removing(technique, rating, [own]),
        };
        if let Form::Loop(set, _) | Form::EachOf(set) = proof.form {
            finding.bases.push(graph.sets[set]);
        }
        for &(index, statement) in &proof.ends {
            let trace = traces.get(index);
            for &place in self.ancestry.of(trace, statement) {
                finding.chain.push(graph.candidates[trace.entries[place].statement.node()]);
                match trace.cause(place) {
                    Cause::LastOf(set) => finding.bases.push(graph.sets[set]),
                    Cause::Inner(inner) => finding.bases.extend_from_slice(&inner.finding.bases),
                    Cause::Supposed | Cause::ExcludedBy(_) => {}
                }
            }
        }
        Finding { length, ..finding }
    }
}

/// The simpler of two proofs has the lesser rank.
fn rank(proof: &Proof) -> (Rating, usize, u8) {
    let form = match proof.form {
        Form::EitherWay => 0,
        Form::Loop(..) | Form::Reversal => 1,
        Form::EachOf(_) => 2,
        Form::Conflict => 3,
    };
    (proof.rating(), proof.length, form)
}
