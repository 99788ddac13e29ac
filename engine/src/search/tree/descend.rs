//! Going down the tree: choosing a decision, and making it.

use super::{Move, Stage, Tree};
use crate::heuristics::{Cursor, Level, Situation};
use crate::observe::Brancher;
use crate::store::{Cause, Lit, Op, is_single};

impl Tree {
    pub(super) fn choose(&mut self, most_decisions: u64, brancher: Option<&mut (dyn Brancher + '_)>) -> Move {
        if brancher.is_some() {
            self.forgo_dives();
        } else if self.dives.as_mut().is_some_and(|dives| dives.take_due(&self.policy, &self.stats)) {
            return self.restart(false);
        }
        let changes = self.policy.learning.is_none() && self.escalation.take_change(self.is_learning());
        if changes || self.schedule.take_due() {
            return self.restart(changes);
        }
        let Some(decision) = brancher.and_then(|brancher| self.ask(brancher)).or_else(|| self.own_choice())
        else {
            if self.is_placing() {
                (self.completing, self.cursor, self.stage) =
                    (Some(self.path.len()), Cursor::default(), Stage::Propagate);
                self.propagation.wake_all();
                return Move::Busy;
            }
            self.stage = Stage::LeaveSolution;
            return Move::Solved;
        };
        if self.is_placing() {
            return self.place(decision, most_decisions);
        } else if self.stats.decisions >= most_decisions {
            return Move::OutOfDecisions;
        }
        self.decide(decision);
        Move::Decided(decision)
    }

    /// The brancher's decision, if it is one that can be made.
    fn ask(&self, brancher: &mut dyn Brancher) -> Option<Lit> {
        let literal = brancher.decide(&self.state())?;
        let lit = self.policy.compiled.variables.expect_lit(literal);
        let is_useful = match self.state().textbook {
            Some(textbook) => {
                textbook.is_unplaced(lit.var) && (lit.op == Op::Is || lit.op == Op::In && is_single(lit.data))
            }
            None => !self.store().holds(lit),
        };
        (is_useful && !self.store().fails(lit)).then_some(lit)
    }

    fn own_choice(&mut self) -> Option<Lit> {
        if let Some(likeliest) = self.dives.as_mut().and_then(|dives| dives.choose(&self.propagation.store)) {
            self.propagation.work += self.policy.branching.len() as u64;
            return Some(likeliest);
        }
        let textbook = self.textbook.as_deref_mut().filter(|_| self.completing.is_none());
        let at_hand = self
            .at_hand
            .take()
            .filter(|&var| textbook.as_ref().is_some_and(|textbook| textbook.is_unplaced(var)));
        let mut situation = Situation { propagation: &mut self.propagation, textbook, path: &self.path };
        match at_hand {
            Some(var) => Some(self.chooser.choose_value(var, &mut situation)),
            None => self.chooser.choose(&mut self.cursor, &mut situation),
        }
    }

    #[inline]
    pub(super) fn decide(&mut self, decision: Lit) {
        self.stats.decisions += 1;
        self.path.push(Level { decision, cursor: self.cursor });
        self.propagation.store.push_level();
        self.propagation.store.assert(decision, Cause::Choice);
        self.stage = Stage::Propagate;
    }

    /// Tries a value at a textbook level.
    fn place(&mut self, value: Lit, most_decisions: u64) -> Move {
        let Some(textbook) = &mut self.textbook else { return Move::Busy };
        let is_guess = textbook.tests_values() || !self.propagation.store.holds(value);
        self.stats.checks += u64::from(textbook.tests_values());
        if textbook.tests_values() && !textbook.allows(value) {
            self.propagation.store.assert(!value, Cause::Choice);
            (self.at_hand, self.stage) = (Some(value.var), Stage::Propagate);
            return Move::Rejected(value);
        } else if is_guess && self.stats.decisions >= most_decisions {
            return Move::OutOfDecisions;
        } else if is_guess {
            self.decide(value);
        }
        self.stage = Stage::Propagate;
        if let Some(textbook) = &mut self.textbook {
            textbook.follow(value, &mut self.propagation.store);
        }
        if is_guess { Move::Decided(value) } else { Move::Busy }
    }
}
