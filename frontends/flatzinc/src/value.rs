//! Expressions with their names looked up, and their conversion to the types that arguments have.

use std::rc::Rc;

use quandary_engine::{Domain, Var};

pub(crate) const NO_FLOATS: &str = "floats are not supported: Quandary solves integer and Boolean models";
pub(crate) const NO_SET_VARIABLES: &str =
    "set variables are not supported; `minizinc --solver quandary` turns them into Booleans";

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Int(Var),
    Bool(Var),
    Float(f64),
    Text,
    /// A range as it was written, which an empty set would forget.
    Range(i64, i64),
    Set(Rc<Domain>),
    /// Shared as it was read, since a copy of the longest would take a gigabyte.
    Array(Rc<Vec<Value<'a>>>),
    Annotation(&'a str, Box<[Value<'a>]>),
}

impl<'a> Value<'a> {
    pub fn int(&self) -> Result<Var, String> {
        if let Value::Int(var) = *self { Ok(var) } else { Err(self.is_not("an integer")) }
    }

    pub fn bool(&self) -> Result<Var, String> {
        if let Value::Bool(var) = *self { Ok(var) } else { Err(self.is_not("a Boolean")) }
    }

    pub fn constant(&self) -> Result<i64, String> {
        self.int()?.constant().ok_or_else(|| self.is_not("a constant"))
    }

    pub fn set(&self) -> Result<Domain, String> {
        match self {
            Value::Range(low, high) => Ok((*low..=*high).into()),
            Value::Set(set) => Ok(Domain::clone(set)),
            _ => Err(self.is_not("a set")),
        }
    }

    pub fn items(&self) -> Result<&[Value<'a>], String> {
        if let Value::Array(items) = self { Ok(items) } else { Err(self.is_not("an array")) }
    }

    /// An array, with each item converted.
    pub fn each<T>(&self, convert: impl Fn(&Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        let items = self.items()?;
        let mut converted = Vec::with_capacity(items.len());
        for item in items {
            converted.push(convert(item)?);
        }
        Ok(converted)
    }

    #[cold]
    fn is_not(&self, wanted: &str) -> String {
        let found = match self {
            Value::Int(var) if var.constant().is_none() => "an integer variable",
            Value::Int(_) => "an integer",
            Value::Bool(_) => "a Boolean",
            Value::Float(_) => return NO_FLOATS.into(),
            Value::Text => "a string",
            Value::Range(..) | Value::Set(_) => "a set",
            Value::Array(_) => "an array",
            Value::Annotation(name, _) => return format!("`{name}` is not declared"),
        };
        format!("expected {wanted}, found {found}")
    }
}
