//! Turns the annotations of the `solve` item into phases, restarts and a warm start, and warns of those it cannot obey.

use indexmap::IndexSet;
use quandary_engine::{Restarts, ValueOrder, Var, VarOrder};

use crate::error::Error;
use crate::read::Goal;
use crate::value::Value;

#[derive(Default)]
pub(crate) struct Plan {
    pub phases: Vec<(Vec<Var>, VarOrder, ValueOrder)>,
    /// With the failures before the first.
    pub restarts: Option<(Restarts, Option<u64>)>,
    /// That of geometric restarts.
    pub growth: Option<f64>,
    pub warm_start: Vec<(Var, i64)>,
    pub warnings: IndexSet<String>,
}

impl Plan {
    pub fn follow_goal(&mut self, goal: &Goal) -> Result<(), Error> {
        goal.annotations
            .iter()
            .try_for_each(|part| self.follow(part))
            .map_err(|cause| Error::at(goal.line, cause))
    }

    fn follow(&mut self, annotation: &Value) -> Result<(), String> {
        let Value::Annotation(name, arguments) = annotation else {
            return Err("expected a search annotation, found a value".into());
        };
        match (*name, &arguments[..]) {
            ("seq_search" | "warm_start_array", [parts]) => {
                parts.items()?.iter().try_for_each(|part| self.follow(part))?
            }
            ("int_search" | "bool_search", [vars, var_order, value_order, rest @ ..]) => {
                let vars = vars.each(|var| var.bool().or_else(|_| var.int()))?;
                let phase = (vars, self.var_order(word(var_order)?), self.value_order(word(value_order)?));
                self.phases.push(phase);
                if let Some(other) = rest.first().map(word).transpose()?.filter(|&way| way != "complete") {
                    self.replace(other, "complete", ());
                }
            }
            ("warm_start", [vars, values]) => {
                let number = |value: &Value| value.bool().or_else(|_| value.int());
                let values = values.each(|value| {
                    number(value)?.constant().ok_or("a warm start's values are constants".into())
                });
                match vars.each(number) {
                    Ok(vars) => self.warm_start.extend(vars.into_iter().zip(values?)),
                    Err(_) => self.warnings.extend(["a `warm_start` of sets or floats is ignored".into()]),
                }
            }
            ("restart_none", []) => self.restarts = Some((Restarts::None, None)),
            ("restart_luby", [scale]) => self.restart(Restarts::Luby, scale)?,
            ("restart_linear", [scale]) => self.restart(Restarts::Linear, scale)?,
            ("restart_geometric", [Value::Float(base), scale]) if *base > 1.0 => {
                self.restart(Restarts::Geometric, scale)?;
                self.growth = Some(*base);
            }
            // A cutoff that never grows could keep a proof from ending.
            ("restart_constant", [scale]) | ("restart_geometric", [_, scale]) => {
                let restarts = self.replace(name, "restart_luby", Restarts::Luby);
                self.restart(restarts, scale)?;
            }
            _ => drop(self.warnings.insert(format!("the annotation `{name}` is ignored"))),
        }
        Ok(())
    }

    fn restart(&mut self, restarts: Restarts, scale: &Value) -> Result<(), String> {
        self.restarts = Some((restarts, Some(scale.constant()?.max(1) as u64)));
        Ok(())
    }

    fn var_order(&mut self, name: &str) -> VarOrder {
        match name {
            "input_order" => VarOrder::Input,
            "first_fail" => VarOrder::Dom,
            "anti_first_fail" => VarOrder::LargestDom,
            "smallest" => VarOrder::Smallest,
            "largest" => VarOrder::Largest,
            "occurrence" => VarOrder::Occurrence,
            "max_regret" => VarOrder::Regret,
            "dom_w_deg" => VarOrder::DomWdeg,
            "random_order" => VarOrder::Random,
            "most_constrained" => self.replace(name, "first_fail", VarOrder::Dom),
            _ => self.replace(name, "dom_w_deg", VarOrder::DomWdeg),
        }
    }

    fn value_order(&mut self, name: &str) -> ValueOrder {
        match name {
            "indomain" | "indomain_min" => ValueOrder::Min,
            "indomain_max" => ValueOrder::Max,
            "indomain_median" => ValueOrder::Median,
            "indomain_random" => ValueOrder::Random,
            "indomain_split" => ValueOrder::Split,
            "indomain_reverse_split" => ValueOrder::ReverseSplit,
            "indomain_middle" => self.replace(name, "indomain_median", ValueOrder::Median),
            "indomain_interval" | "indomain_split_random" => {
                self.replace(name, "indomain_split", ValueOrder::Split)
            }
            "outdomain_min" => self.replace(name, "indomain_max", ValueOrder::Max),
            "outdomain_median" | "outdomain_random" => {
                self.replace(name, "indomain_random", ValueOrder::Random)
            }
            _ => self.replace(name, "indomain_min", ValueOrder::Min),
        }
    }

    fn replace<T>(&mut self, name: &str, substitute: &str, meaning: T) -> T {
        self.warnings.insert(format!("`{name}` is not supported, so the search uses `{substitute}`"));
        meaning
    }
}

fn word<'a>(value: &Value<'a>) -> Result<&'a str, String> {
    match value {
        Value::Annotation(name, _) => Ok(name),
        _ => Err("expected the name of a search strategy, found a value".into()),
    }
}
