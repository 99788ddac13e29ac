//! A chain in words, and as marks and links for its picture.

use super::graph::{Graph, Statement};
use super::proof::{Ancestry, Form, Proof};
use super::trace::{Cause, Trace, Traces};
use crate::candidate::Set;
use crate::finding::{Link, Reason, Role};
use crate::wording::list;

pub(super) fn tell(proof: &Proof, traces: &Traces<'_>, ancestry: &mut Ancestry) -> Reason {
    let (graph, structure) = (traces.graph, &*traces.graph.position.structure);
    let mut teller = Teller { graph, reason: Reason::default() };
    if let Form::EachOf(set) = proof.form {
        teller.look_at(graph.sets[set]);
    }
    let mut branches = Vec::new();
    for ends in proof.ends.chunk_by(|a, b| a.0 == b.0) {
        let trace = traces.get(ends[0].0);
        let mut places = Vec::new();
        ends.iter().for_each(|end| places.extend(ancestry.of(trace, end.1)));
        places.sort_unstable();
        places.dedup();
        places.iter().for_each(|&place| teller.draw(trace, place));
        branches.push((trace, places));
    }
    let cases =
        || Vec::from_iter(branches.iter().map(|(trace, places)| teller.case(*trace, places))).join("; ");
    let (trace, places) = &branches[0];
    let text = match proof.form {
        Form::Reversal => format!("{} after all", cases()),
        Form::EitherWay => format!("either way the same follows: {}", cases()),
        Form::Conflict => teller.conflict(*trace, places),
        Form::EachOf(set) => match graph.sets[set] {
            Set::Cell(cell) => {
                format!("each value of {} leads to the same: {}", structure.cells[cell], cases())
            }
            Set::Places { group, value } => {
                let (symbol, label) = (structure.symbol(value), &structure.groups[group].label);
                format!("each place for {symbol} in {label} leads to the same: {}", cases())
            }
        },
        Form::Loop(set, _) => teller.close_loop(*trace, places, set),
    };
    Reason { text: text[..1].to_uppercase() + &text[1..], ..teller.reason }
}

struct Teller<'a> {
    graph: &'a Graph<'a>,
    reason: Reason,
}

impl Teller<'_> {
    fn say(&self, statement: Statement) -> String {
        self.graph.position.structure.statement(self.graph.candidates[statement.node()], statement.is_true())
    }

    fn look_at(&mut self, set: Set) {
        let reason = std::mem::take(&mut self.reason);
        self.reason = match set {
            Set::Cell(cell) => reason.at([cell]),
            Set::Places { group, .. } => reason.in_groups(self.graph.position, [group]),
        };
    }

    fn link(&mut self, from: usize, to: usize, is_strong: bool) {
        let link = Link { from: self.graph.candidates[from], to: self.graph.candidates[to], is_strong };
        self.reason.links.extend((!self.reason.links.contains(&link)).then_some(link));
    }

    fn draw(&mut self, trace: Trace<'_>, place: usize) {
        let statement = trace.entries[place].statement;
        let own = self.graph.candidates[statement.node()];
        if self.reason.marks.iter().all(|mark| mark.0 != own) {
            self.reason.marks.push((own, if statement.is_true() { Role::Pattern } else { Role::Exception }));
            self.reason.cells.push(own.cell);
        }
        match trace.cause(place) {
            Cause::Supposed | Cause::Inner(_) => return,
            Cause::ExcludedBy(_) => {}
            Cause::LastOf(set) => {
                let Set::Places { group, .. } = self.graph.sets[set] else {
                    return self.draw_links(trace, place);
                };
                let label = &self.graph.position.structure.groups[group].label;
                self.reason.rules.extend((!self.reason.rules.contains(label)).then(|| label.clone()));
            }
        }
        self.draw_links(trace, place);
    }

    fn draw_links(&mut self, trace: Trace<'_>, place: usize) {
        let to = trace.entries[place].statement;
        trace.for_premises(place, |from| {
            self.link(trace.entries[from].statement.node(), to.node(), to.is_true())
        });
    }

    /// The statements after the supposition, each with its cause. A false one that a true one plainly excludes goes
    /// without saying, unless it is the last.
    fn consequences(&self, trace: Trace<'_>, places: &[usize], says_last: bool) -> Vec<String> {
        let structure = &*self.graph.position.structure;
        let clause = |&place: &usize| {
            let said = self.say(trace.entries[place].statement);
            match trace.cause(place) {
                Cause::Supposed => None,
                Cause::ExcludedBy(_) => (says_last && places.last() == Some(&place)).then_some(said),
                Cause::Inner(inner) => Some(format!("{said} ({})", inner.finding.technique.name)),
                Cause::LastOf(set) => Some(match self.graph.sets[set] {
                    Set::Cell(_) => said,
                    Set::Places { group, .. } => format!("{said} (for {})", structure.groups[group].label),
                }),
            }
        };
        places.iter().filter_map(clause).collect()
    }

    fn implication(&self, trace: Trace<'_>, consequences: Vec<String>) -> String {
        let supposed = self.say(trace.entries[0].statement);
        match consequences.is_empty() {
            true => format!("{supposed} is one case"),
            false => format!("if {supposed}, then {}", list(consequences, "and")),
        }
    }

    fn case(&self, trace: Trace<'_>, places: &[usize]) -> String {
        self.implication(trace, self.consequences(trace, places, true))
    }

    /// The node that is both true and false was the last of a set, which is therefore empty.
    fn conflict(&self, trace: Trace<'_>, places: &[usize]) -> String {
        let (structure, supposed) = (&*self.graph.position.structure, trace.entries[0].statement);
        let last = trace.conflict.filter(|&node| node != supposed.node());
        let last = last.and_then(|node| trace.place(Statement::new(node, true)));
        let Some((last, Cause::LastOf(set))) = last.map(|place| (place, trace.cause(place))) else {
            return format!("{} after all", self.case(trace, places));
        };
        let others = Vec::from_iter(places.iter().copied().filter(|&place| place != last));
        let mut consequences = self.consequences(trace, &others, false);
        consequences.push(match self.graph.sets[set] {
            Set::Cell(cell) => format!("{} has no value left", structure.cells[cell]),
            Set::Places { group, value } => {
                format!("{} has no place for {}", structure.groups[group].label, structure.symbol(value))
            }
        });
        self.implication(trace, consequences)
    }

    fn close_loop(&mut self, trace: Trace<'_>, places: &[usize], set: usize) -> String {
        let mut statements = Vec::from_iter(places.iter().map(|&place| trace.entries[place].statement));
        let (first, last) = (statements[0].node(), statements[statements.len() - 1].node());
        let closing = usize::from(self.graph.remainders[set].nodes) ^ first;
        self.link(last, closing, false);
        self.link(closing, first, true);
        self.reason.marks.push((self.graph.candidates[closing], Role::Exception));
        self.reason.cells.push(self.graph.candidates[closing].cell);
        statements.push(Statement::new(closing, false));
        let [one, other] = [true, false].map(|side| {
            let own = statements.iter().filter(|own| own.is_true() == side);
            list(own.map(|own| self.say(Statement::new(own.node(), true))), "and")
        });
        format!("round a loop, either {one}, or else {other}")
    }
}
