//! A state machine: what `machine NAME:` says, in formulas or as a table, and the moves that come of it.

use std::ops::RangeInclusive;

use indexmap::IndexSet;

use super::expression::Expression;
use super::lexer::{self, Tokens};
use super::parser::{among, parse_next};
use crate::text::Fault;

pub(super) const MOST_STATES: usize = 20_000;
const MOST_VARIABLES: usize = 16;
/// Every term of its formulas may be worked out for each state and digit.
const MOST_TERMS: usize = 1000;

/// A digit, or `None` for the gap between two groups of cells.
pub(crate) type Symbol = Option<i64>;

/// A machine that starts in state 0, and may have several moves on one symbol.
#[derive(Clone, Default)]
pub(crate) struct Moves {
    /// For each state, each symbol and a state that it leads to.
    pub(crate) from: Vec<Vec<(Symbol, usize)>>,
    pub(crate) accepting: IndexSet<usize>,
}

pub(crate) struct Machine {
    pub(crate) name: String,
    /// Its lines, without comments.
    pub(crate) source: Vec<String>,
    table: Moves,
    /// If it has these, it has no table.
    formulas: Option<Formulas>,
}

/// In each expression `digit` comes first, and then the variables.
#[derive(Default)]
struct Formulas {
    start: Vec<i64>,
    each: Vec<Expression>,
    next: Vec<(usize, Expression)>,
    gap: Vec<(usize, Expression)>,
    end: Vec<Expression>,
}

/// Gives the state after one and a symbol, if there is any.
type Step<'a> = &'a dyn Fn(&[i64], Symbol) -> Option<Vec<i64>>;

impl Moves {
    /// The states that up to `length` symbols lead to.
    pub(super) fn explore(
        start: Vec<i64>,
        (length, digits): (usize, RangeInclusive<i64>),
        step: Step<'_>,
        accepts: &dyn Fn(&[i64]) -> bool,
    ) -> Result<Self, String> {
        let (mut states, mut from) = (IndexSet::from([start]), Vec::new());
        for _ in 0..length {
            for number in from.len()..states.len() {
                let symbols = digits.clone().map(Some).chain([None]);
                let moves = Vec::from_iter(
                    symbols.filter_map(|symbol| Some((symbol, step(&states[number], symbol)?))),
                );
                from.push(
                    moves.into_iter().map(|(symbol, next)| (symbol, states.insert_full(next).0)).collect(),
                );
                if states.len() > MOST_STATES {
                    return Err(format!("expected a machine of at most {MOST_STATES} states"));
                }
            }
        }
        from.resize(states.len(), Vec::new());
        Ok(Self { from, accepting: (0..states.len()).filter(|&number| accepts(&states[number])).collect() })
    }

    pub(super) fn count(&self) -> usize {
        self.from.iter().map(Vec::len).sum()
    }

    /// The lines of a machine with this table.
    pub(crate) fn source(&self) -> String {
        let mut text = String::new();
        for (state, moves) in self.from.iter().enumerate().filter(|(_, moves)| !moves.is_empty()) {
            let targets = IndexSet::<usize>::from_iter(moves.iter().map(|&(_, to)| to));
            let way_to = |&target: &usize| {
                let symbols = moves.iter().filter(|&&(_, to)| to == target);
                symbols.fold(format!("{target} on"), |way, (symbol, _)| {
                    symbol.map_or_else(|| format!("{way} /"), |digit| format!("{way} {digit}"))
                })
            };
            text += &format!("{state} -> {}\n", Vec::from_iter(targets.iter().map(way_to)).join(", "));
        }
        self.accepting.iter().fold(text + "accept", |text, state| format!("{text} {state}"))
    }
}

impl Machine {
    pub(crate) fn parse<'a>(name: &str, body: &'a str) -> Result<Self, Fault<'a>> {
        let lines = Vec::from_iter(body.lines().filter(|line| !Tokens::new(line).peek().is_empty()));
        let source = lines.iter().map(|line| lexer::tidied(line)).collect();
        let mut machine = Self { name: name.to_lowercase(), source, table: Moves::default(), formulas: None };
        let first = Tokens::new(body).peek();
        if first.starts_with(char::is_numeric) || first.eq_ignore_ascii_case("accept") {
            machine.table.from.push(Vec::new());
            lines.into_iter().try_for_each(|line| read_moves(&mut Tokens::new(line), &mut machine.table))?;
        } else {
            let (mut formulas, mut names) = (Formulas::default(), vec!["digit"]);
            lines.into_iter().try_for_each(|line| formulas.read(&mut Tokens::new(line), &mut names))?;
            machine.formulas = Some(formulas);
        }
        Ok(machine)
    }

    /// How many states its table has.
    pub(super) fn states(&self) -> usize {
        self.table.from.len()
    }

    /// Its moves along up to `length` symbols. `spend` is told of the work, and may refuse it.
    pub(super) fn moves(
        &self,
        length: usize,
        digits: RangeInclusive<i64>,
        spend: &mut dyn FnMut(usize) -> Result<(), String>,
    ) -> Result<Moves, String> {
        let Some(Formulas { start, each, next, gap, end }) = &self.formulas else {
            return spend(self.table.count() + self.states()).map(|()| self.table.clone());
        };
        let step = |state: &[i64], symbol: Symbol| {
            let (variables, mut after) = ([&[symbol.unwrap_or(0)], state].concat(), state.to_vec());
            let changes = if symbol.is_some() { next } else { gap };
            changes.iter().for_each(|(slot, formula)| after[slot - 1] = formula.at(&variables));
            (symbol.is_none() || each.iter().all(|test| test.at(&variables) != 0)).then_some(after)
        };
        let accepts = |state: &[i64]| end.iter().all(|test| test.at(&[&[0], state].concat()) != 0);
        let changes = next.iter().chain(gap).map(|change| &change.1);
        let size: usize = each.iter().chain(end).chain(changes).map(Expression::size).sum();
        if size > MOST_TERMS {
            return Err(format!("expected a machine of at most {MOST_TERMS} terms, found {size}"));
        }
        let symbols = digits.clone().count();
        let moves = Moves::explore(start.clone(), (length, digits), &step, &accepts)?;
        spend(moves.count() + size * moves.from.len() * symbols / 16).map(|()| moves)
    }
}

/// Reads `accept 1 2`, or `0 -> 1 on 1 2 3, 2 on 4 /`.
fn read_moves<'a>(tokens: &mut Tokens<'a>, table: &mut Moves) -> Result<(), Fault<'a>> {
    let state = |tokens: &mut Tokens<'a>, table: &mut Moves| {
        if tokens.peek().parse().is_ok_and(|number: usize| number >= MOST_STATES) {
            return Err(tokens.expected(&format!("a state below {MOST_STATES}")));
        }
        let number = tokens.number()? as usize;
        table.from.resize(table.from.len().max(number + 1), Vec::new());
        Ok(number)
    };
    if tokens.takes("accept") {
        while !tokens.peek().is_empty() {
            let number = state(tokens, table)?;
            table.accepting.insert(number);
            tokens.takes(",");
        }
        return Ok(());
    }
    let from = state(tokens, table)?;
    tokens.expect("->")?;
    while !tokens.peek().is_empty() {
        let to = state(tokens, table)?;
        tokens.expect("on")?;
        while !tokens.takes(",") && !tokens.peek().is_empty() {
            table.from[from].push((if tokens.takes("/") { None } else { Some(tokens.number()?) }, to));
        }
    }
    Ok(())
}

impl Formulas {
    /// Reads one line. `names` are `digit` and the variables so far.
    fn read<'a>(&mut self, tokens: &mut Tokens<'a>, names: &mut Vec<&'a str>) -> Result<(), Fault<'a>> {
        let Some(word) = ["start", "each", "next", "gap", "end"].into_iter().find(|word| tokens.takes(word))
        else {
            return Err(tokens.expected("`start`, `each`, `next`, `gap` or `end`"));
        };
        loop {
            match word {
                "each" => self.each.push(parse_next(tokens, &mut among(names))?),
                "end" => self.end.push(parse_next(tokens, &mut among(names))?),
                "start" => {
                    let is_new = |name: &str| {
                        name.starts_with(char::is_alphabetic)
                            && !names.iter().any(|known| known.eq_ignore_ascii_case(name))
                    };
                    if !is_new(tokens.peek()) || names.len() > MOST_VARIABLES {
                        return Err(tokens.expected(&format!("a new name, of at most {MOST_VARIABLES}")));
                    }
                    names.push(tokens.take());
                    tokens.expect("=")?;
                    self.start.push(parse_next(tokens, &mut among(&[]))?.at(&[]));
                }
                _ => {
                    let slot = names.iter().skip(1).position(|known| tokens.takes(known));
                    let slot = slot.ok_or_else(|| tokens.expected("a name that `start` has given"))? + 1;
                    tokens.expect("=")?;
                    let changes = if word == "next" { &mut self.next } else { &mut self.gap };
                    changes.push((slot, parse_next(tokens, &mut among(names))?));
                }
            }
            if !tokens.takes(",") {
                return tokens.expect_end();
            }
        }
    }
}
