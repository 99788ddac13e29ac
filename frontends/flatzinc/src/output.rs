//! Prints solutions as FlatZinc assignments.

use quandary_engine::Var;

use crate::value::Value;

/// A variable or an array that solutions show.
#[derive(Clone)]
pub(crate) struct Output {
    opening: String,
    pub vars: Vec<Var>,
    is_boolean: bool,
    closing: &'static str,
}

impl Output {
    /// `shape` is the argument of `output_array`.
    pub fn new(name: &str, value: &Value, shape: Option<&Value>) -> Result<Output, String> {
        let (values, opening, closing) = match shape {
            None => (std::slice::from_ref(value), format!("{name} = "), ";\n"),
            Some(shape) => {
                let ranges = shape.each(|range| match range {
                    Value::Range(low, high) => Ok(format!("{low}..{high}, ")),
                    other if other.set()?.bounds().is_none() => Ok("1..0, ".into()),
                    _ => Err("`output_array` takes ranges".into()),
                })?;
                (value.items()?, format!("{name} = array{}d({}[", ranges.len(), ranges.concat()), "]);\n")
            }
        };
        let is_boolean = matches!(values.first(), Some(Value::Bool(_)));
        let vars = values.iter().map(if is_boolean { Value::bool } else { Value::int });
        Ok(Output { opening, vars: vars.collect::<Result<_, _>>()?, is_boolean, closing })
    }

    /// The name of each of its variables.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let (name, is_array) =
            (self.opening.split(' ').next().unwrap_or_default(), self.closing.starts_with(']'));
        (1..=self.vars.len()).map(move |at| if is_array { format!("{name}[{at}]") } else { name.to_owned() })
    }

    /// Takes a value for each of its variables.
    pub fn print(&self, values: impl Iterator<Item = i64>, text: &mut String) {
        text.push_str(&self.opening);
        let mut digits = itoa::Buffer::new();
        for (at, value) in values.take(self.vars.len()).enumerate() {
            text.push_str(if at == 0 { "" } else { ", " });
            text.push_str(match (self.is_boolean, value) {
                (true, 0) => "false",
                (true, _) => "true",
                _ => digits.format(value),
            });
        }
        text.push_str(self.closing);
    }
}
