//! The meaning of each constraint that a file may name.

use quandary_engine::{
    Consistency, Constraint, Linear, Literal, Var, absolute, all_of, any_of, count, element, maximum, member,
    minimum, odd, product, quotient, remainder, sum,
};

use super::Reader;
use crate::power::Power;
use crate::value::{NO_FLOATS, Value};

impl Reader<'_> {
    /// Posts a constraint of the file, with the propagation that an annotation asks for.
    pub(super) fn post(
        &mut self,
        line: usize,
        name: &str,
        arguments: &[Value],
        consistency: Consistency,
    ) -> Result<(), String> {
        if let ("int_pow" | "int_pow_fixed", [base, exponent, result]) = (name, arguments) {
            self.powers
                .push((line, Power { base: base.int()?, exponent: exponent.int()?, result: result.int()? }));
            return Ok(());
        }
        let half = name.strip_suffix("_imp");
        let stem = half.or(name.strip_suffix("_reif"));
        let has_condition = stem.is_some()
            || matches!((name, arguments.len()), ("bool_and" | "bool_or" | "bool_xor", 3))
            || matches!((name, arguments.len()), ("array_bool_and" | "array_bool_or", 2));
        let meaning = match arguments.split_last().filter(|_| has_condition) {
            Some((last, rest)) => match statement(stem.unwrap_or(name), rest)? {
                Some(constraint) if half.is_some() => Some(constraint.only_if(last.bool()?)),
                // MiniZinc writes most clauses so.
                Some(constraint) if last.bool()?.constant() == Some(1) => Some(constraint),
                Some(constraint) => Some(constraint.iff(last.bool()?)),
                None => None,
            },
            None => match statement(name, arguments)? {
                Some(constraint) => Some(constraint),
                None => function(name, arguments)?.or(self.global(name, arguments, consistency)?),
            },
        };
        let posted = self.model.post(meaning.ok_or_else(|| match name.contains("float") {
            true => NO_FLOATS.into(),
            false => format!(
                "there is no such constraint of arity {}; flatten the model with `minizinc --solver quandary`",
                arguments.len()
            ),
        })?);
        if consistency == Consistency::Domain {
            posted.tabulate();
        }
        Ok(())
    }
}

/// The constraints that can be reified.
fn statement(name: &str, arguments: &[Value]) -> Result<Option<Constraint>, String> {
    let yes = |value: &Value| value.bool().map(Literal::from);
    let no = |value: &Value| value.bool().map(|var| !var);
    Ok(Some(match (name, arguments) {
        ("int_eq", [a, b]) => a.int()?.equals(b.int()?),
        ("int_ne", [a, b]) => a.int()?.differs_from(b.int()?),
        ("int_le", [a, b]) => a.int()?.at_most(b.int()?),
        ("int_lt", [a, b]) => a.int()?.less_than(b.int()?),
        ("int_ge", [a, b]) => a.int()?.at_least(b.int()?),
        ("int_gt", [a, b]) => a.int()?.greater_than(b.int()?),
        ("int_plus", [a, b, c]) => sum([a.int()?, b.int()?]).equals(c.int()?),
        ("int_lin_eq", [a, x, c]) => weighted(a, x.each(Value::int)?)?.equals(c.int()?),
        ("int_lin_ne", [a, x, c]) => weighted(a, x.each(Value::int)?)?.differs_from(c.int()?),
        ("int_lin_le", [a, x, c]) => weighted(a, x.each(Value::int)?)?.at_most(c.int()?),
        ("bool_lin_eq", [a, x, c]) => weighted(a, x.each(Value::bool)?)?.equals(c.int()?),
        ("bool_lin_ne", [a, x, c]) => weighted(a, x.each(Value::bool)?)?.differs_from(c.int()?),
        ("bool_lin_le", [a, x, c]) => weighted(a, x.each(Value::bool)?)?.at_most(c.int()?),
        ("bool2int", [a, b]) => a.bool()?.equals(b.int()?),
        ("set_in", [x, set]) => member(x.int()?, set.set()?),
        ("bool_eq", [a, b]) => odd([yes(a)?, no(b)?]),
        ("bool_ne" | "bool_not" | "bool_xor", [a, b]) => odd([yes(a)?, yes(b)?]),
        ("array_bool_xor", [all]) => odd(all.each(yes)?),
        ("bool_le", [a, b]) => any_of([no(a)?, yes(b)?]),
        ("bool_lt", [a, b]) => all_of([no(a)?, yes(b)?]),
        ("bool_or", [a, b]) => any_of([yes(a)?, yes(b)?]),
        ("bool_and", [a, b]) => all_of([yes(a)?, yes(b)?]),
        ("array_bool_or", [all]) => any_of(all.each(yes)?),
        ("array_bool_and", [all]) => all_of(all.each(yes)?),
        ("bool_clause", [trues, falses]) => any_of([trues.each(yes)?, falses.each(no)?].concat()),
        _ => return Ok(None),
    }))
}

fn function(name: &str, arguments: &[Value]) -> Result<Option<Constraint>, String> {
    Ok(Some(match (name, arguments) {
        ("int_abs", [a, result]) => absolute(a.int()?, result.int()?),
        ("int_times", [a, b, result]) => product(a.int()?, b.int()?, result.int()?),
        ("int_div", [a, b, result]) => quotient(a.int()?, b.int()?, result.int()?),
        ("int_mod", [a, b, result]) => remainder(a.int()?, b.int()?, result.int()?),
        ("int_min", [a, b, result]) => minimum([a.int()?, b.int()?], result.int()?),
        ("int_max", [a, b, result]) => maximum([a.int()?, b.int()?], result.int()?),
        ("array_int_minimum", [least, x]) => minimum(filled(x.each(Value::int)?)?, least.int()?),
        ("array_int_maximum", [most, x]) => maximum(filled(x.each(Value::int)?)?, most.int()?),
        ("array_int_element" | "array_var_int_element", [at, x, item]) => {
            element(view(at.int()?, 1, -1)?, x.each(Value::int)?, item.int()?)
        }
        ("array_bool_element" | "array_var_bool_element", [at, x, item]) => {
            element(view(at.int()?, 1, -1)?, x.each(Value::bool)?, item.bool()?)
        }
        ("quandary_count", [x, value, times]) => count(x.each(Value::int)?, value.int()?, times.int()?),
        _ => return Ok(None),
    }))
}

/// `var * factor + shift`.
pub(super) fn view(var: Var, factor: i64, shift: i64) -> Result<Var, String> {
    let overflow = || "its arithmetic overflows 64 bits; use smaller domains or coefficients".into();
    var.checked_view(factor, shift).ok_or_else(overflow)
}

fn weighted(weights: &Value, mut vars: Vec<Var>) -> Result<Linear, String> {
    let weights = weights.items()?;
    if weights.len() != vars.len() {
        return Err(format!("it has {} coefficients for {} variables", weights.len(), vars.len()));
    }
    for (var, weight) in vars.iter_mut().zip(weights) {
        *var = view(*var, weight.constant()?, 0)?;
    }
    Ok(sum(vars))
}

pub(super) fn filled(vars: Vec<Var>) -> Result<Vec<Var>, String> {
    if vars.is_empty() { Err("its array is empty".into()) } else { Ok(vars) }
}
