//! Posts the global constraints.

use std::rc::Rc;

use quandary_engine::{
    Consistency, Constraint, Literal, Table, all_different_with, cardinality, circuit, count, inverse,
    lex_at_most, lex_less, regular, table,
};

use super::Translator;
use crate::rule::Global;
use crate::term::Term;

/// A cardinality constraint whose variables have more values than this in all is posted as counts.
const MOST_MATCHED: u64 = 1 << 14;

impl Translator<'_> {
    pub(super) fn global(&mut self, global: &Global, terms: &[Term], consistency: Consistency) {
        let vars = self.vars(terms);
        let constraint = match *global {
            Global::AllDifferent => all_different_with(vars, consistency),
            Global::Table(ref rows) => self.table(terms, rows.clone()),
            Global::Regular(ref automaton) => regular(vars, automaton),
            Global::Circuit => circuit(vars),
            Global::Inverse(split) => inverse(&vars[..split], &vars[split..]),
            Global::Lex { split, is_strict: true } => lex_less(&vars[..split], &vars[split..]),
            Global::Lex { split, is_strict: false } => lex_at_most(&vars[..split], &vars[split..]),
            Global::Cardinality(ref uses) => return self.cardinality(terms, uses),
        };
        self.post(constraint);
    }

    pub(super) fn table(&mut self, terms: &[Term], rows: Rc<[i64]>) -> Constraint {
        let (vars, arity) = (self.vars(terms), terms.len());
        let shared = self.tables.entry((arity, rows));
        table(vars, shared.or_insert_with_key(|(_, rows)| Table::new(arity, rows.chunks(arity))))
    }

    fn cardinality(&mut self, terms: &[Term], uses: &[[i64; 3]]) {
        let vars = self.vars(terms);
        let uses =
            uses.iter().map(|&[value, least, most]| (value, least.max(0), most.min(vars.len() as i64)));
        let values =
            terms.iter().map(|term| self.variables.domains[term.var].size()).fold(0, u64::saturating_add);
        if uses.clone().any(|(_, least, most)| least > most) {
            self.post(Literal::from(false));
        } else if values <= MOST_MATCHED {
            self.post(cardinality(
                &vars,
                uses.map(|(value, least, most)| (value, least as usize..=most as usize)),
            ));
        } else {
            for (value, least, most) in uses {
                let times = self.model.var(least..=most);
                self.post(count(&vars, value, times));
            }
        }
    }
}
