//! The meaning of each constraint that a file may name.

use quandary_engine::Automaton;

use crate::rule::{Function, Global, Guard, Rule};
use crate::term::Term;
use crate::value::{NO_FLOATS, Value};

/// The rule, whether it is negated, and its guard.
pub(super) fn interpret(name: &str, arguments: &[Value]) -> Result<(Rule, bool, Guard), String> {
    let half = name.strip_suffix("_imp");
    let stem = half.or(name.strip_suffix("_reif"));
    let has_condition = stem.is_some()
        || matches!((name, arguments.len()), ("bool_and" | "bool_or" | "bool_xor", 3))
        || matches!((name, arguments.len()), ("array_bool_and" | "array_bool_or", 2));
    let meaning = match arguments.split_last().filter(|_| has_condition) {
        Some((last, rest)) => match statement(stem.unwrap_or(name), rest)? {
            Some((rule, is_negated)) if half.is_some() => Some((rule, is_negated, Guard::If(last.bool()?))),
            Some((rule, is_negated)) => Some((rule, is_negated, Guard::Iff(last.bool()?))),
            None => None,
        },
        None => match statement(name, arguments)? {
            Some((rule, is_negated)) => Some((rule, is_negated, Guard::Always)),
            None => function(name, arguments)?
                .or(global(name, arguments)?)
                .map(|rule| (rule, false, Guard::Always)),
        },
    };
    meaning.ok_or_else(|| match name.contains("float") {
        true => NO_FLOATS.into(),
        false => format!(
            "there is no such constraint of arity {}; flatten the model with `minizinc --solver quandary`",
            arguments.len()
        ),
    })
}

/// The constraints that can be reified, each with whether it is the negation of its rule.
fn statement(name: &str, arguments: &[Value]) -> Result<Option<(Rule, bool)>, String> {
    let difference = |a: Term, b: Term, margin| Ok::<_, String>(vec![a, b.map(-1, margin)?]);
    let not = |value: &Value| Ok::<_, String>(value.bool()?.negated()?);
    let rule = match (name, arguments) {
        ("int_eq" | "int_ne", [a, b]) => Rule::Zero(difference(a.int()?, b.int()?, 0)?),
        ("int_le" | "int_gt", [a, b]) => Rule::AtMostZero(difference(a.int()?, b.int()?, 0)?),
        ("int_lt" | "int_ge", [a, b]) => Rule::AtMostZero(difference(a.int()?, b.int()?, 1)?),
        ("int_plus", [a, b, c]) => Rule::Zero(vec![a.int()?, b.int()?, c.int()?.map(-1, 0)?]),
        ("int_lin_eq" | "int_lin_ne", [a, x, c]) => Rule::Zero(weighted(a, x.each(Value::int)?, c)?),
        ("int_lin_le", [a, x, c]) => Rule::AtMostZero(weighted(a, x.each(Value::int)?, c)?),
        ("bool_lin_eq" | "bool_lin_ne", [a, x, c]) => Rule::Zero(weighted(a, x.each(Value::bool)?, c)?),
        ("bool_lin_le", [a, x, c]) => Rule::AtMostZero(weighted(a, x.each(Value::bool)?, c)?),
        ("bool2int", [a, b]) => Rule::Zero(difference(a.bool()?, b.int()?, 0)?),
        ("set_in", [x, set]) => Rule::Member(x.int()?, set.set()?),
        ("bool_eq" | "bool_ne" | "bool_not" | "bool_xor", [a, b]) => Rule::Odd(vec![a.bool()?, b.bool()?]),
        ("array_bool_xor", [all]) => Rule::Odd(all.each(Value::bool)?),
        ("bool_le", [a, b]) => Rule::Any(vec![not(a)?, b.bool()?]),
        ("bool_lt", [a, b]) => Rule::Any(vec![a.bool()?, not(b)?]),
        ("bool_or", [a, b]) => Rule::Any(vec![a.bool()?, b.bool()?]),
        ("bool_and", [a, b]) => Rule::Any(vec![not(a)?, not(b)?]),
        ("array_bool_or", [all]) => Rule::Any(all.each(Value::bool)?),
        ("array_bool_and", [all]) => Rule::Any(all.each(not)?),
        ("bool_clause", [yes, no]) => Rule::Any(join(yes.each(Value::bool)?, no.each(not)?)),
        _ => return Ok(None),
    };
    let is_negated = matches!(
        name,
        "int_ne"
            | "int_gt"
            | "int_ge"
            | "int_lin_ne"
            | "bool_lin_ne"
            | "bool_eq"
            | "bool_lt"
            | "bool_and"
            | "array_bool_and"
    );
    Ok(Some((rule, is_negated)))
}

fn function(name: &str, arguments: &[Value]) -> Result<Option<Rule>, String> {
    let ints = || arguments.iter().map(Value::int).collect::<Result<Vec<_>, _>>();
    let framed = |first: Term, items: Vec<Term>, last: Term| [&[first], &items[..], &[last]].concat();
    let (function, terms) = match (name, arguments) {
        ("int_abs", [_, _]) => (Function::Absolute, ints()?),
        ("int_times", [_, _, _]) => (Function::Product, ints()?),
        ("int_div", [_, _, _]) => (Function::Quotient, ints()?),
        ("int_mod", [_, _, _]) => (Function::Remainder, ints()?),
        ("int_pow" | "int_pow_fixed", [_, _, _]) => (Function::Power, ints()?),
        ("int_min", [_, _, _]) => (Function::Minimum, ints()?),
        ("int_max", [_, _, _]) => (Function::Maximum, ints()?),
        ("array_int_minimum", [least, x]) => {
            (Function::Minimum, join(filled(x.each(Value::int)?)?, [least.int()?]))
        }
        ("array_int_maximum", [most, x]) => {
            (Function::Maximum, join(filled(x.each(Value::int)?)?, [most.int()?]))
        }
        ("array_int_element" | "array_var_int_element", [at, x, item]) => {
            (Function::Element, framed(at.int()?.map(1, -1)?, x.each(Value::int)?, item.int()?))
        }
        ("array_bool_element" | "array_var_bool_element", [at, x, item]) => {
            (Function::Element, framed(at.int()?.map(1, -1)?, x.each(Value::bool)?, item.bool()?))
        }
        ("quandary_count", [x, value, times]) => {
            (Function::Count, framed(value.int()?, x.each(Value::int)?, times.int()?))
        }
        _ => return Ok(None),
    };
    Ok(Some(Rule::Function(function, terms)))
}

/// The predicates that the solver library declares.
fn global(name: &str, arguments: &[Value]) -> Result<Option<Rule>, String> {
    let from = |x: &Value, first: &Value| x.each(|item| Ok(item.int()?.map(1, -first.constant()?)?));
    let (global, terms) = match (name, arguments) {
        ("quandary_all_different", [x]) => (Global::AllDifferent, x.each(Value::int)?),
        ("quandary_table", [x, rows]) => {
            let (terms, rows) = (filled(x.each(Value::int)?)?, rows.each(Value::constant)?);
            if rows.len() % terms.len() != 0 {
                return Err(format!("{} values do not make rows of {}", rows.len(), terms.len()));
            }
            (Global::Table(rows.into()), terms)
        }
        ("quandary_regular", [x, symbols, next, start, accepting]) => {
            (Global::Regular(automaton(symbols, next, start, accepting)?), x.each(Value::int)?)
        }
        ("quandary_circuit", [x, first]) => (Global::Circuit, from(x, first)?),
        ("quandary_inverse", [f, first_f, g, first_g]) => {
            same_length(f, g)?;
            (Global::Inverse(f.items()?.len()), join(from(f, first_g)?, from(g, first_f)?))
        }
        ("quandary_cardinality", [x, values, least, most]) => {
            same_length(values, least).and(same_length(values, most))?;
            let [values, least, most] = [values, least, most].map(|list| list.each(Value::constant));
            let uses =
                values?.into_iter().zip(least?).zip(most?).map(|((value, least), most)| [value, least, most]);
            (Global::Cardinality(uses.collect()), x.each(Value::int)?)
        }
        ("quandary_lex_less" | "quandary_lex_lesseq", [x, y]) => {
            let lex = Global::Lex { split: x.items()?.len(), is_strict: name == "quandary_lex_less" };
            (lex, join(x.each(Value::int)?, y.each(Value::int)?))
        }
        _ => return Ok(None),
    };
    Ok(Some(Rule::Global(global, terms)))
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

/// The terms of `weights · terms - total`.
fn weighted(weights: &Value, mut terms: Vec<Term>, total: &Value) -> Result<Vec<Term>, String> {
    let weights = weights.items()?;
    if weights.len() != terms.len() {
        return Err(format!("it has {} coefficients for {} variables", weights.len(), terms.len()));
    }
    for (term, weight) in terms.iter_mut().zip(weights) {
        *term = term.map(weight.constant()?, 0)?;
    }
    Ok(join(terms, [total.int()?.map(-1, 0)?]))
}

fn join(mut terms: Vec<Term>, more: impl IntoIterator<Item = Term>) -> Vec<Term> {
    terms.extend(more);
    terms
}

fn filled(terms: Vec<Term>) -> Result<Vec<Term>, String> {
    if terms.is_empty() { Err("its array is empty".into()) } else { Ok(terms) }
}

fn same_length(a: &Value, b: &Value) -> Result<(), String> {
    let (a, b) = (a.items()?.len(), b.items()?.len());
    if a == b { Ok(()) } else { Err(format!("its arrays have {a} and {b} items, and must be equally long")) }
}
