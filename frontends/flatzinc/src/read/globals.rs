//! The predicates that the solver library declares.

use quandary_engine::{
    Automaton, Consistency, Constraint, Literal, Table, Var, all_different_except, all_different_with,
    cardinality, circuit, count, inverse, lex_at_most, lex_less, nvalue, regular, subcircuit, table,
    value_precede_chain,
};

use super::Reader;
use super::builtins::{filled, view};
use super::structures::structure;
use crate::value::Value;

/// A cardinality constraint whose variables have more values than this in all is posted as counts.
const MOST_MATCHED: u64 = 1 << 14;

impl Reader<'_> {
    pub(super) fn global(
        &mut self,
        name: &str,
        arguments: &[Value],
        consistency: Consistency,
    ) -> Result<Option<Constraint>, String> {
        let ints = |x: &Value| x.each(Value::int);
        Ok(Some(match (name, arguments) {
            ("quandary_all_different" | "fzn_all_different_int" | "all_different_int", [x]) => {
                all_different_with(ints(x)?, consistency)
            }
            ("quandary_table" | "fzn_table_int" | "table_int", [x, rows]) => {
                self.table(filled(ints(x)?)?, rows.each(Value::constant)?)?
            }
            ("quandary_regular", [x, symbols, next, start, accepting]) => {
                let automaton = automaton(symbols, next, start, accepting)?;
                regular(ints(x)?, &automaton)
            }
            ("quandary_circuit", [x, first]) => circuit(counted_from(x, first)?),
            ("quandary_subcircuit", [x, first]) => subcircuit(counted_from(x, first)?),
            ("quandary_all_different_except", [x, exempt]) => all_different_except(ints(x)?, exempt.set()?),
            ("quandary_nvalue", [x, count]) => nvalue(ints(x)?, count.int()?),
            ("quandary_value_precede_chain", [values, x]) => {
                value_precede_chain(values.each(Value::constant)?, ints(x)?)
            }
            ("quandary_inverse", [f, first_f, g, first_g]) => {
                same_length(f, g)?;
                inverse(counted_from(f, first_g)?, counted_from(g, first_f)?)
            }
            ("quandary_cardinality", [x, values, least, most]) => {
                same_length(values, least).and(same_length(values, most))?;
                let [values, least, most] = [values, least, most].map(|list| list.each(Value::constant));
                let uses = values?.into_iter().zip(least?).zip(most?);
                self.cardinality(&ints(x)?, uses.map(|((value, least), most)| (value, least, most)))
            }
            ("quandary_lex_less", [x, y]) => lex_less(ints(x)?, ints(y)?),
            ("quandary_lex_lesseq", [x, y]) => lex_at_most(ints(x)?, ints(y)?),
            _ => return structure(name, arguments),
        }))
    }

    fn table(&mut self, vars: Vec<Var>, rows: Vec<i64>) -> Result<Constraint, String> {
        let arity = vars.len();
        if !rows.len().is_multiple_of(arity) {
            return Err(format!("{} values do not make rows of {arity}", rows.len()));
        }
        let shared = self.tables.entry((arity, rows));
        Ok(table(vars, shared.or_insert_with_key(|(_, rows)| Table::new(arity, rows.chunks(arity)))))
    }

    /// `uses` are values, each with its least and greatest number of uses. Returns what is left to post.
    fn cardinality(
        &mut self,
        vars: &[Var],
        uses: impl Iterator<Item = (i64, i64, i64)> + Clone,
    ) -> Constraint {
        let uses = uses.map(|(value, least, most)| (value, least.max(0), most.min(vars.len() as i64)));
        let size =
            |var: &Var| var.parts().0.and_then(|var| self.model.domain(var)).map_or(1, |own| own.size());
        if uses.clone().any(|(_, least, most)| least > most) {
            return Literal::from(false).into();
        } else if vars.iter().map(size).fold(0, u64::saturating_add) <= MOST_MATCHED {
            return cardinality(
                vars,
                uses.map(|(value, least, most)| (value, least as usize..=most as usize)),
            );
        }
        for (value, least, most) in uses {
            let times = self.model.var(least..=most);
            self.model.post(count(vars, value, times));
        }
        Literal::from(true).into()
    }
}

/// States and symbols count from 1. `next` has a row for each state, in which 0 is a dead end.
fn automaton(symbols: &Value, next: &Value, start: &Value, accepting: &Value) -> Result<Automaton, String> {
    let (next, accepting) = (next.each(Value::constant)?, accepting.set()?);
    let symbols =
        usize::try_from(symbols.constant()?).ok().filter(|&count| count > 0 && next.len() % count == 0);
    let symbols = symbols.ok_or("its transitions do not make a row of symbols for each state")?;
    let (states, start) = (1..=(next.len() / symbols) as i64, start.constant()?);
    if let Some(state) =
        next.iter().filter(|&&to| to != 0).chain([&start]).find(|state| !states.contains(state))
    {
        return Err(format!("it has no state {state}"));
    }
    let moves = next.iter().enumerate().filter(|&(_, &to)| to != 0);
    let moves = moves.map(|(at, &to)| (at / symbols + 1, (at % symbols + 1) as i64, to as usize));
    let accepting = states.filter(|&state| accepting.contains(state)).map(|state| state as usize);
    Ok(Automaton::new(start as usize, moves, accepting))
}

/// Indices that count from `first`, as ones that count from 0.
pub(super) fn counted_from(indices: &Value, first: &Value) -> Result<Vec<Var>, String> {
    indices.each(|index| view(index.int()?, 1, first.constant()?.saturating_neg()))
}

pub(super) fn same_length(a: &Value, b: &Value) -> Result<(), String> {
    let (a, b) = (a.items()?.len(), b.items()?.len());
    if a == b { Ok(()) } else { Err(format!("its arrays have {a} and {b} items, and must be equally long")) }
}
