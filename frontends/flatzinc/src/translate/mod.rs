//! Builds the engine's model. A Boolean that only says how a variable compares with a constant stays a literal,
//! and gets a variable of its own only if something needs it as a number.

mod functions;
mod globals;
mod statements;

use std::rc::Rc;

use quandary_engine::{Constraint, Domain, Literal, Model, Table, Var};
use rustc_hash::FxHashMap;

use crate::rule::{Guard, Item, Rule};
use crate::set::Set;
use crate::term::Term;
use crate::variables::Variables;

pub(crate) struct Translator<'a> {
    pub model: Model,
    variables: &'a Variables<'a>,
    vars: Vec<Option<Var>>,
    /// For a variable of two values, a literal of another variable which says that it has the greater.
    literals: Vec<Option<Literal>>,
    /// By arity and rows, so that equal tables share their supports.
    tables: FxHashMap<(usize, Rc<[i64]>), Table>,
    /// The line to label constraints with, if they are to be labelled.
    line: Option<usize>,
}

impl<'a> Translator<'a> {
    /// The items' terms are resolved, and the domains are finite. Labels take time, and serve only an error.
    pub fn new(variables: &'a Variables<'a>, items: &[Item], is_labelled: bool) -> Self {
        let count = variables.names.len();
        let (model, vars, literals) = (Model::new(), vec![None; count], vec![None; count]);
        let mut translator =
            Translator { model, variables, vars, literals, tables: FxHashMap::default(), line: None };
        if variables.is_failed {
            translator.vars.fill(Some(0.into()));
            translator.post(Literal::from(false));
            return translator;
        }
        translator.vars[0] = Some(0.into());
        // Variables are made in the file's order, which is the order that the search falls back on.
        let mut is_literal = vec![false; count];
        let mut claim = |item| {
            definition(variables, item)
                .filter(|(truth, ..)| !std::mem::replace(&mut is_literal[truth.var], true))
        };
        let definitions: Vec<_> = items.iter().map(&mut claim).collect();
        for var in (0..count).filter(|&var| variables.is_open(var) && !is_literal[var]) {
            translator.vars[var] =
                Some(translator.model.var(variables.domains[var].runs().collect::<Domain>()));
        }
        for &(truth, subject, compare, value) in definitions.iter().flatten() {
            let literal = compare(translator.var(subject), value);
            translator.literals[truth.var] = Some(if truth.scale > 0 { literal } else { !literal });
        }
        for (item, _) in items.iter().zip(&definitions).filter(|(_, definition)| definition.is_none()) {
            translator.line = is_labelled.then_some(item.line);
            match &item.rule {
                Rule::Function(function, terms) => translator.function(*function, terms),
                Rule::Global(global, terms) => translator.global(global, terms, item.consistency),
                _ => translator.statement(item),
            }
        }
        translator
    }

    /// A resolved term as a number.
    pub fn var(&mut self, term: Term) -> Var {
        let var = self.vars[term.var].unwrap_or_else(|| {
            let literal = self.literals[term.var].expect("an open variable is made unless it is a literal");
            let var = self.model.reify(literal) + self.variables.bounds(term.var).0;
            *self.vars[term.var].insert(var)
        });
        var * term.scale + term.offset
    }

    pub fn vars(&mut self, terms: &[Term]) -> Vec<Var> {
        terms.iter().map(|&term| self.var(term)).collect()
    }

    /// A resolved Boolean as a truth.
    fn literal(&mut self, term: Term) -> Literal {
        match self.literals[term.var] {
            Some(literal) if term.scale > 0 => literal,
            Some(literal) => !literal,
            None => self.var(term).into(),
        }
    }

    fn post(&mut self, constraint: impl Into<Constraint>) {
        let posted = self.model.post(constraint);
        if let Some(line) = self.line {
            posted.label(format!("line {line}"));
        }
    }
}

type Comparison = fn(Var, i64) -> Literal;

/// The Boolean, and what it says, if the item defines one as a literal.
fn definition(variables: &Variables, item: &Item) -> Option<(Term, Term, Comparison, i64)> {
    let (&Rule::Member(subject, ref set), Guard::Iff(truth), false) =
        (&item.rule, item.guard, item.is_negated)
    else {
        return None;
    };
    // A subject of more than two values cannot be a literal itself, so no definition waits on another.
    let domain = &variables.domains[subject.var];
    if subject != Term::variable(subject.var)
        || domain.size() <= 2
        || variables.domains[truth.var].size() != 2
    {
        return None;
    }
    comparison(set, domain).map(|(compare, value)| (truth, subject, compare, value))
}

/// One comparison that tells the members of `set` from the rest of `domain`, if there is one.
fn comparison(set: &Set, domain: &Set) -> Option<(Comparison, i64)> {
    let inside = set.intersection(domain).bounds()?;
    let outside = set.complement().intersection(domain).bounds()?;
    match () {
        () if inside.0 == inside.1 => Some((Var::is, inside.0)),
        () if outside.0 == outside.1 => Some((Var::is_not, outside.0)),
        () if inside.1 < outside.0 => Some((Var::is_at_most, inside.1)),
        () if inside.0 > outside.1 => Some((Var::is_at_least, inside.0)),
        () => None,
    }
}
