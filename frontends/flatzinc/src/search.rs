//! Turns the annotations of the `solve` item into phases and restarts, and warns of those it cannot obey.

use indexmap::IndexSet;
use quandary_engine::{Restarts, ValueOrder, Var, VarOrder};

use crate::value::Value;

/// How fast the engine's geometric restarts grow.
const GROWTH: f64 = 1.2;

#[derive(Default)]
pub(crate) struct Plan {
    pub phases: Vec<(Vec<Var>, VarOrder, ValueOrder)>,
    /// With the failures before the first.
    pub restarts: Option<(Restarts, Option<u64>)>,
    pub warnings: IndexSet<String>,
}

impl Plan {
    pub fn follow(&mut self, annotation: &Value) -> Result<(), String> {
        let Value::Annotation(name, arguments) = annotation else {
            return Err("expected a search annotation, found a value".into());
        };
        match (*name, &arguments[..]) {
            ("seq_search", [parts]) => parts.items()?.iter().try_for_each(|part| self.follow(part))?,
            ("int_search" | "bool_search", [vars, var_order, value_order, rest @ ..]) => {
                let vars = vars.each(|var| var.bool().or_else(|_| var.int()))?;
                let phase = (vars, self.var_order(word(var_order)?), self.value_order(word(value_order)?));
                self.phases.push(phase);
                if let Some(other) = rest.first().map(word).transpose()?.filter(|&way| way != "complete") {
                    self.replace(other, "complete", ());
                }
            }
            ("restart_none", []) => self.restarts = Some((Restarts::None, None)),
            ("restart_luby", [scale]) => self.restart(Restarts::Luby, scale)?,
            ("restart_constant" | "restart_linear", [scale]) => {
                let restarts = self.replace(name, "restart_luby", Restarts::Luby);
                self.restart(restarts, scale)?;
            }
            ("restart_geometric", [base, scale]) => {
                if !matches!(base, Value::Float(GROWTH)) {
                    self.warnings.insert(format!("`{name}` grows by {GROWTH}, whatever its base"));
                }
                self.restart(Restarts::Geometric, scale)?;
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
            "occurrence" => VarOrder::Degree,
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
