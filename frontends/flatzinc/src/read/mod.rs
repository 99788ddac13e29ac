//! Reads the items of a FlatZinc file: declarations, constraints and the goal.

mod builtins;
mod expression;
mod globals;
mod structures;
mod tokens;

use std::rc::Rc;

use quandary_engine::{Consistency, Domain, Literal, Model, Table, Var};
use rustc_hash::FxHashMap;
use tokens::Token::{self, Mark, Name};
use tokens::Tokens;

use crate::bounds::{ENDLESS, is_unbounded};
use crate::error::Error;
use crate::lines::Lines;
use crate::output::Output;
use crate::power::Power;
use crate::value::{NO_FLOATS, NO_SET_VARIABLES, Value};

/// A few bytes can declare any number of variables in an array, so the size of the text is no bound on them.
const MOST_UNNAMED: i64 = 1_000_000;

/// All that a file says.
pub(crate) struct Problem<'a> {
    pub model: Model,
    pub lines: Lines,
    /// These are not yet posted. Each has its line.
    pub powers: Vec<(usize, Power)>,
    /// The variables that were declared without a bound, with their names.
    pub unbounded: Vec<(Var, &'a str)>,
    pub outputs: Vec<Output>,
    pub goal: Goal<'a>,
}

/// The `solve` item.
pub(crate) struct Goal<'a> {
    pub line: usize,
    pub objective: Option<Objective>,
    pub annotations: Vec<Value<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Objective {
    pub var: Var,
    pub is_maximised: bool,
}

enum Type {
    Bool,
    Int(Domain),
    Set,
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    names: FxHashMap<&'a str, Value<'a>>,
    /// By arity and rows, so that equal tables share their supports.
    tables: FxHashMap<(usize, Vec<i64>), Table>,
    model: Model,
    powers: Vec<(usize, Power)>,
    unbounded: Vec<(Var, &'a str)>,
    outputs: Vec<Output>,
    /// The variables so far that only an array names, each counted once for each run of its domain.
    unnamed: i64,
    /// How many more items the uses of arrays by name may stand for.
    items_left: usize,
}

/// `most_items` bounds the items of all arrays that are used by name, counted at each use.
pub(crate) fn read(text: &str, most_items: usize) -> Result<Problem<'_>, Error> {
    let (names, tables, model, powers, unbounded, outputs) = Default::default();
    let mut reader = Reader {
        tokens: Tokens::new(text)?,
        names,
        tables,
        model,
        powers,
        unbounded,
        outputs,
        unnamed: 0,
        items_left: most_items,
    };
    let mut lines = Lines::default();
    loop {
        let (line, before) = (reader.tokens.line, reader.model.constraints().len());
        match reader.tokens.next {
            Name("constraint") => reader.constraint()?,
            Name("predicate") => reader.skip_predicate()?,
            Name("var" | "array" | "int" | "bool" | "set" | "float") => reader.declaration()?,
            Name("solve") => break,
            _ => return Err(reader.tokens.unexpected("a FlatZinc declaration, `constraint` or `solve`")),
        }
        reader.tokens.expect(Mark(b';'))?;
        lines.note(line, before, &reader.model);
    }
    let goal = reader.goal()?;
    reader.tokens.expect(Mark(b';'))?;
    reader.tokens.expect(Token::End)?;
    let Reader { model, powers, unbounded, outputs, .. } = reader;
    Ok(Problem { model, lines, powers, unbounded, outputs, goal })
}

impl<'a> Reader<'a> {
    fn skip_predicate(&mut self) -> Result<(), Error> {
        while !self.tokens.accept(Mark(b')'))? {
            if matches!(self.tokens.next, Mark(b';') | Token::End) {
                return Err(self.tokens.unexpected(Mark(b')')));
            }
            self.tokens.advance()?;
        }
        Ok(())
    }

    fn constraint(&mut self) -> Result<(), Error> {
        let line = self.tokens.line;
        self.tokens.advance()?;
        let name = self.tokens.name()?;
        self.tokens.expect(Mark(b'('))?;
        let arguments = self.list(b')', 0)?;
        let mut consistency = Consistency::Forward;
        self.annotations(|name, _| match name {
            "domain" | "domain_propagation" => consistency = Consistency::Domain,
            "bounds" | "bounds_propagation" | "boundsZ" | "boundsR" | "boundsD" => {
                consistency = Consistency::Bounds
            }
            _ => {}
        })?;
        self.post(line, name, &arguments, consistency)
            .map_err(|cause| Error::at(line, format!("`{name}`: {cause}")))
    }

    fn goal(&mut self) -> Result<Goal<'a>, Error> {
        let (line, mut annotations) = (self.tokens.line, Vec::new());
        self.tokens.advance()?;
        self.annotations(|name, arguments| annotations.push(Value::Annotation(name, arguments.into())))?;
        let is_maximised = self.tokens.accept(Name("maximize"))?;
        let objective = if is_maximised || self.tokens.accept(Name("minimize"))? {
            let value = self.expression(0)?;
            let var = value.bool().or_else(|_| value.int()).map_err(|cause| Error::at(line, cause))?;
            Some(Objective { var, is_maximised })
        } else if self.tokens.accept(Name("satisfy"))? {
            None
        } else {
            return Err(self.tokens.unexpected("`satisfy`, `minimize` or `maximize`"));
        };
        Ok(Goal { line, objective, annotations })
    }

    fn declaration(&mut self) -> Result<(), Error> {
        let line = self.tokens.line;
        let length = if self.tokens.accept(Name("array"))? { Some(self.array_length()?) } else { None };
        let is_variable = self.tokens.accept(Name("var"))?;
        let kind = self.kind(is_variable)?;
        self.tokens.expect(Mark(b':'))?;
        let name = self.tokens.name()?;
        let mut shown = None;
        self.annotations(|name, arguments| {
            if matches!(name, "output_var" | "output_array") {
                shown = Some(arguments);
            }
        })?;
        let here = |cause: String| Error::at(line, format!("`{name}`: {cause}"));
        let value = match (&kind, self.tokens.accept(Mark(b'='))?) {
            (Type::Bool | Type::Int(_), false) if is_variable => {
                self.fresh(name, &kind, length).map_err(here)?
            }
            (_, false) => return Err(self.tokens.unexpected(format!("`=` and the value of `{name}`"))),
            (_, true) => {
                let value = self.expression(0)?;
                self.conform(&value, &kind, length).map_err(here)?;
                value
            }
        };
        if let Some(arguments) = shown {
            self.outputs.push(Output::new(name, &value, arguments.first()).map_err(here)?);
        }
        self.names.insert(name, value).map_or(Ok(()), |_| Err(here("it is declared twice".into())))
    }

    /// A new variable, or an array of them.
    fn fresh(&mut self, name: &'a str, kind: &Type, length: Option<i64>) -> Result<Value<'a>, String> {
        let (runs, count) =
            (if let Type::Int(domain) = kind { domain.ranges().len() } else { 1 }, length.unwrap_or(0));
        self.unnamed = self.unnamed.saturating_add(count.max(0).saturating_mul(runs.max(1) as i64));
        if self.unnamed > MOST_UNNAMED {
            return Err("the arrays that have no `=` are over the limit of 1 million variables".into());
        }
        let mut one = || match kind {
            Type::Int(domain) => Value::Int(self.integer(name, domain)),
            _ => Value::Bool(self.model.bool()),
        };
        Ok(if length.is_some() { Value::Array(Rc::new((0..count).map(|_| one()).collect())) } else { one() })
    }

    fn integer(&mut self, name: &'a str, domain: &Domain) -> Var {
        // An empty domain is no mistake here: it makes the model unsatisfiable.
        let Some(bounds) = domain.bounds() else {
            self.model.post(Literal::from(false));
            return self.model.bool();
        };
        let var = self.model.var(domain);
        self.unbounded.extend(is_unbounded(bounds).then_some((var, name)));
        var
    }

    /// The rest of `array [1..n] of`.
    fn array_length(&mut self) -> Result<i64, Error> {
        [Mark(b'['), Token::Int(1), Token::Dots]
            .into_iter()
            .try_for_each(|token| self.tokens.expect(token))?;
        let length = self.tokens.int()?;
        [Mark(b']'), Name("of")].into_iter().try_for_each(|token| self.tokens.expect(token))?;
        Ok(length)
    }

    fn kind(&mut self, is_variable: bool) -> Result<Type, Error> {
        let line = self.tokens.line;
        let kind = match self.tokens.next {
            Name("bool") => Type::Bool,
            Name("int") => Type::Int((ENDLESS.0..=ENDLESS.1).into()),
            Name("float") => return Err(Error::at(line, NO_FLOATS)),
            Name("set") if is_variable => return Err(Error::at(line, NO_SET_VARIABLES)),
            Name("set") => {
                self.tokens.advance()?;
                self.tokens.expect(Name("of"))?;
                return self.kind(true).map(|_| Type::Set);
            }
            Token::Int(_) | Token::Float(_) | Mark(b'{') => {
                return self.expression(0)?.set().map(Type::Int).map_err(|cause| Error::at(line, cause));
            }
            _ => return Err(self.tokens.unexpected("a type")),
        };
        self.tokens.advance().map(|()| kind)
    }

    /// Holds a given value to its declaration.
    fn conform(&mut self, value: &Value, kind: &Type, length: Option<i64>) -> Result<(), String> {
        let values = if length.is_some() { value.items()? } else { std::slice::from_ref(value) };
        if let Some(length) = length.filter(|&length| length != values.len() as i64) {
            return Err(format!("expected {length} items, found {}", values.len()));
        }
        values.iter().try_for_each(|value| match kind {
            Type::Bool => value.bool().map(drop),
            Type::Set => value.set().map(drop),
            Type::Int(domain) if domain.bounds() == Some(ENDLESS) && domain.ranges().len() == 1 => {
                value.int().map(drop)
            }
            Type::Int(domain) => value.int().map(|var| _ = self.model.restrict(var, domain)),
        })
    }
}
