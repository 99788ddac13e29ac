//! Cuts the text of an expression into tokens, each a slice of it.

use crate::text::Fault;

/// The longer ones first.
const SIGNS: [&str; 26] = [
    "<=", ">=", "!=", "==", "<>", "&&", "||", "->", "≤", "≥", "≠", "×", "−", "<", ">", "=", "!", "+", "-",
    "*", "/", "%", "(", ")", ",", "{",
];
/// Other ways to write a sign or a word.
const SPELLINGS: [(&str, &str); 11] = [
    ("==", "="),
    ("<>", "!="),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("×", "*"),
    ("−", "-"),
    ("&&", "and"),
    ("||", "or"),
    ("!", "not"),
    ("mod", "%"),
];

pub(super) struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The next token, which is empty at the end. It is a word, a number, a sign, or a mark in square brackets.
    pub(super) fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..].trim_start();
        }
        let is_in_a_word = |c: char| c.is_alphanumeric() || c == '.' || c == '_';
        let length = match self.rest.chars().next() {
            None => 0,
            Some('[') => {
                let mut depth = 0;
                let closes = |c: char| {
                    depth += isize::from(c == '[') - isize::from(c == ']');
                    depth == 0
                };
                self.rest.find(closes).map_or(1, |end| end + 1)
            }
            Some(first) if is_in_a_word(first) => {
                self.rest.find(|c| !is_in_a_word(c)).unwrap_or(self.rest.len())
            }
            Some(first) => SIGNS
                .iter()
                .find(|sign| self.rest.starts_with(**sign))
                .map_or(first.len_utf8(), |sign| sign.len()),
        };
        &self.rest[..length]
    }

    pub(super) fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    /// Takes the next token if it is this one, in any spelling or case.
    pub(super) fn takes(&mut self, wanted: &str) -> bool {
        let token = self.peek();
        let is_it = token.eq_ignore_ascii_case(wanted) || SPELLINGS.contains(&(token, wanted));
        is_it && !self.take().is_empty()
    }

    pub(super) fn expect(&mut self, wanted: &str) -> Result<(), Fault<'a>> {
        if self.takes(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    pub(super) fn expect_end(&mut self) -> Result<(), Fault<'a>> {
        if self.peek().is_empty() { Ok(()) } else { Err(self.expected("an operator, or the end")) }
    }

    pub(super) fn number(&mut self) -> Result<i64, Fault<'a>> {
        let number = self
            .peek()
            .parse::<u32>()
            .map_err(|_| self.expected("a whole number, of at most nine digits"))?;
        self.take();
        Ok(number.into())
    }

    pub(super) fn expected(&mut self, what: &str) -> Fault<'a> {
        match self.peek() {
            end @ "" => (end, format!("expected {what}, found the end of the rule")),
            token => (token, format!("expected {what}, found `{token}`")),
        }
    }
}

/// The text on one line, without its comments.
pub(super) fn tidied(text: &str) -> String {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line));
    Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
}
