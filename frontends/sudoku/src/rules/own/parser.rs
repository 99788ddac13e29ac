//! Reads an expression. From the loosest, the operators are `implies`, `or`, `and`, `not`, the comparisons and `in`,
//! `+` and `-`, and `*`, `/` and `%`.

use super::expression::{Expression, Operator};
use super::lexer::Tokens;
use crate::text::Fault;

/// How deep brackets and operators may nest.
const DEEPEST: usize = 40;

type Parsed<'a> = Result<Expression, Fault<'a>>;
/// Gives the meaning of a name, or of a mark in square brackets.
pub(super) type Resolve<'r, 'a> = &'r mut dyn FnMut(&'a str) -> Parsed<'a>;

/// Reads a text that is one expression.
pub(super) fn parse<'a>(text: &'a str, resolve: Resolve<'_, 'a>) -> Parsed<'a> {
    let mut tokens = Tokens::new(text);
    let expression = parse_next(&mut tokens, resolve)?;
    tokens.expect_end().map(|()| expression)
}

/// Reads an expression for as long as it goes on.
pub(super) fn parse_next<'a>(tokens: &mut Tokens<'a>, resolve: Resolve<'_, 'a>) -> Parsed<'a> {
    Parser { tokens, resolve, depth: 0 }.implication()
}

/// Resolves the names of a list to their places in it.
pub(super) fn among<'a>(names: &[&str]) -> impl FnMut(&'a str) -> Parsed<'a> {
    move |name| match names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
        Some(slot) => Ok(Expression::Name(slot)),
        None if names.is_empty() => Err((name, format!("expected a number, found `{name}`"))),
        None => Err((name, format!("expected a number or one of {}, found `{name}`", names.join(", ")))),
    }
}

struct Parser<'p, 'a> {
    tokens: &'p mut Tokens<'a>,
    resolve: Resolve<'p, 'a>,
    depth: usize,
}

impl<'a> Parser<'_, 'a> {
    fn deeper(&mut self, read: fn(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        let outer = self.depth;
        self.descend()?;
        let inner = read(self);
        self.depth = outer;
        inner
    }

    fn descend(&mut self) -> Result<(), Fault<'a>> {
        self.depth += 1;
        if self.depth > DEEPEST {
            Err(self.tokens.expected(&format!("nesting of at most {DEEPEST} levels")))
        } else {
            Ok(())
        }
    }

    fn implication(&mut self) -> Parsed<'a> {
        let first = self.chain("or", Operator::Or, |own| own.chain("and", Operator::And, Self::negation))?;
        if !self.tokens.takes("implies") {
            return Ok(first);
        }
        Ok(Operator::Or.of([Operator::Not.of([first]), self.deeper(Self::implication)?]))
    }

    fn chain(&mut self, word: &str, operator: Operator, read: fn(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        let mut operands = vec![read(self)?];
        while self.tokens.takes(word) {
            operands.push(read(self)?);
        }
        Ok(joined(operator, operands))
    }

    fn negation(&mut self) -> Parsed<'a> {
        if self.tokens.takes("not") {
            Ok(Operator::Not.of([self.deeper(Self::negation)?]))
        } else {
            self.comparison()
        }
    }

    fn comparison(&mut self) -> Parsed<'a> {
        const SIGNS: [&str; 6] = ["=", "!=", "<", ">", "<=", ">="];
        let left = self.sum()?;
        if self.tokens.takes("in") {
            return self.set(left);
        }
        let Some(sign) = SIGNS.into_iter().find(|sign| self.tokens.takes(sign)) else { return Ok(left) };
        let right = self.sum()?;
        if SIGNS.contains(&self.tokens.peek()) {
            return Err(self.tokens.expected("`and` between two comparisons"));
        }
        Ok(match sign {
            "=" => Operator::Equal.of([left, right]),
            "!=" => Operator::Not.of([Operator::Equal.of([left, right])]),
            "<" => Operator::Less.of([left, right]),
            ">" => Operator::Less.of([right, left]),
            "<=" => Operator::Not.of([Operator::Less.of([right, left])]),
            _ => Operator::Not.of([Operator::Less.of([left, right])]),
        })
    }

    /// As in `{1, 3, 7-9}`.
    fn set(&mut self, subject: Expression) -> Parsed<'a> {
        self.tokens.expect("{")?;
        let mut ranges = Vec::new();
        while !self.tokens.takes("}") {
            let least = self.tokens.number()?;
            ranges.push(least..=if self.tokens.takes("-") { self.tokens.number()? } else { least });
            self.tokens.takes(",");
        }
        Ok(Expression::Among(subject.into(), ranges))
    }

    fn sum(&mut self) -> Parsed<'a> {
        let mut terms = vec![self.product()?];
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.tokens.takes(sign)) {
            let term = self.product()?;
            terms.push(if sign == "-" { Operator::Negate.of([term]) } else { term });
        }
        Ok(joined(Operator::Add, terms))
    }

    fn product(&mut self) -> Parsed<'a> {
        let (outer, mut factors) = (self.depth, vec![self.factor()?]);
        while let Some(sign) = ["*", "/", "%"].into_iter().find(|sign| self.tokens.takes(sign)) {
            if sign == "*" {
                factors.push(self.factor()?);
                continue;
            }
            self.descend()?;
            let operator = if sign == "/" { Operator::Divide } else { Operator::Remainder };
            factors = vec![operator.of([joined(Operator::Multiply, factors), self.factor()?])];
        }
        self.depth = outer;
        Ok(joined(Operator::Multiply, factors))
    }

    fn factor(&mut self) -> Parsed<'a> {
        const FUNCTIONS: [(&str, Operator); 3] =
            [("abs", Operator::Absolute), ("min", Operator::Least), ("max", Operator::Greatest)];
        if self.tokens.takes("-") {
            return Ok(Operator::Negate.of([self.deeper(Self::factor)?]));
        }
        if self.tokens.takes("(") {
            let inner = self.deeper(Self::implication)?;
            return self.tokens.expect(")").map(|()| inner);
        }
        if self.tokens.takes("if") {
            let mut parts = vec![self.deeper(Self::implication)?];
            for word in ["then", "else"] {
                self.tokens.expect(word)?;
                parts.push(self.deeper(Self::implication)?);
            }
            return Ok(Operator::If.of(parts));
        }
        if let Some((_, operator)) = FUNCTIONS.into_iter().find(|(name, _)| self.tokens.takes(name)) {
            self.tokens.expect("(")?;
            let mut operands = vec![self.deeper(Self::implication)?];
            while operator != Operator::Absolute && self.tokens.takes(",") {
                operands.push(self.deeper(Self::implication)?);
            }
            return self.tokens.expect(")").map(|()| operator.of(operands));
        }
        match self.tokens.peek() {
            token if token.starts_with(char::is_numeric) => self.tokens.number().map(Expression::Number),
            "[" => Err((self.tokens.peek(), "expected `]` to close this".to_owned())),
            token if token.starts_with(|c: char| c.is_alphabetic() || c == '[') => {
                (self.resolve)(self.tokens.take())
            }
            _ => Err(self.tokens.expected("a number, a name or `(`")),
        }
    }
}

fn joined(operator: Operator, mut operands: Vec<Expression>) -> Expression {
    if operands.len() == 1 { operands.remove(0) } else { operator.of(operands) }
}
