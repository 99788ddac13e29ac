//! Splits FlatZinc text into tokens.

use std::fmt;

use crate::error::Error;

/// Most of a file is names, and looking a byte up takes half the time of comparing it.
const IS_IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Int(i64),
    Float(f64),
    Text,
    /// One character of punctuation.
    Mark(u8),
    /// `..`
    Dots,
    /// `::`
    Colons,
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Token::Name(name) => write!(out, "`{name}`"),
            Token::Int(value) => write!(out, "`{value}`"),
            Token::Float(value) => write!(out, "the float `{value:?}`"),
            Token::Text => write!(out, "a string"),
            Token::Mark(mark) => write!(out, "`{}`", char::from(mark)),
            Token::Dots => write!(out, "`..`"),
            Token::Colons => write!(out, "`::`"),
            Token::End => write!(out, "the end of the file"),
        }
    }
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    pub next: Token<'a>,
    /// The line of `next`, or of the last token once the text has ended.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self, Error> {
        let mut tokens =
            Tokens { text: text.trim_start_matches('\u{feff}'), at: 0, next: Token::End, line: 1 };
        tokens.advance()?;
        Ok(tokens)
    }

    /// Takes the next token if it is `wanted`.
    #[inline]
    pub fn accept(&mut self, wanted: Token) -> Result<bool, Error> {
        if self.next == wanted { self.advance().map(|()| true) } else { Ok(false) }
    }

    #[inline]
    pub fn expect(&mut self, wanted: Token) -> Result<(), Error> {
        if self.accept(wanted)? { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    pub fn name(&mut self) -> Result<&'a str, Error> {
        let Token::Name(name) = self.next else { return Err(self.unexpected("a name")) };
        self.advance().map(|()| name)
    }

    pub fn int(&mut self) -> Result<i64, Error> {
        let Token::Int(value) = self.next else { return Err(self.unexpected("an integer")) };
        self.advance().map(|()| value)
    }

    #[cold]
    pub fn unexpected(&self, wanted: impl fmt::Display) -> Error {
        Error::at(self.line, format!("expected {wanted}, found {}", self.next))
    }

    pub fn advance(&mut self) -> Result<(), Error> {
        let mut line = self.line;
        loop {
            match self.byte(0) {
                b'%' => self.skip(|byte| byte != b'\n'),
                b'\n' => (self.at, line) = (self.at + 1, line + 1),
                b' ' | b'\t' | b'\r' => self.at += 1,
                _ if self.at == self.text.len() => {
                    self.next = Token::End;
                    return Ok(());
                }
                _ => break,
            }
        }
        self.line = line;
        self.next = self.scan().map_err(|cause| Error::at(line, cause))?;
        Ok(())
    }

    fn scan(&mut self) -> Result<Token<'a>, String> {
        let start = self.at;
        let (token, length) = match (self.byte(0), self.byte(1)) {
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => {
                self.skip(|byte| IS_IN_NAME[usize::from(byte)]);
                (Token::Name(&self.text[start..self.at]), 0)
            }
            (b'0'..=b'9', _) | (b'-', b'0'..=b'9') => (self.number()?, 0),
            (b'"', _) => (self.string()?, 1),
            (b'.', b'.') => (Token::Dots, 2),
            (b':', b':') => (Token::Colons, 2),
            (mark @ (b',' | b';' | b':' | b'=' | b'(' | b')' | b'[' | b']' | b'{' | b'}'), _) => {
                (Token::Mark(mark), 1)
            }
            _ => return Err(format!("unexpected {:?}", self.text[start..].chars().next().unwrap_or(' '))),
        };
        self.at += length;
        Ok(token)
    }

    fn number(&mut self) -> Result<Token<'a>, String> {
        let start = self.at;
        self.at += usize::from(self.byte(0) == b'-');
        let radix = match (self.byte(0), self.byte(1)) {
            (b'0', b'x') => 16,
            (b'0', b'o') => 8,
            _ => 10,
        };
        self.at += if radix == 10 { 0 } else { 2 };
        let digits = self.at;
        self.skip(|byte| char::from(byte).is_digit(radix));
        if matches!((self.byte(0), self.byte(1)), (b'.', b'0'..=b'9') | (b'e' | b'E', _)) {
            while matches!(
                (self.byte(0), self.byte(1)),
                (b'0'..=b'9' | b'e' | b'E' | b'+' | b'-', _) | (b'.', b'0'..=b'9')
            ) {
                self.at += 1;
            }
            let word = &self.text[start..self.at];
            return word.parse().map(Token::Float).map_err(|_| format!("`{word}` is not a number"));
        }
        // The greatest value is kept back, to mean that a set has no bound.
        match i64::from_str_radix(&self.text[digits..self.at], radix) {
            Ok(size) if size < i64::MAX => {
                Ok(Token::Int(if self.text.as_bytes()[start] == b'-' { -size } else { size }))
            }
            _ => Err(format!("`{}` is not an integer within ±{}", &self.text[start..self.at], i64::MAX - 1)),
        }
    }

    /// Goes to the closing quote.
    fn string(&mut self) -> Result<Token<'a>, String> {
        self.at += 1;
        while self.byte(0) != b'"' {
            if self.at >= self.text.len() || self.byte(0) == b'\n' {
                return Err("a string has no closing `\"`".into());
            }
            self.at += 1 + usize::from(self.byte(0) == b'\\' && self.byte(1) != b'\n');
        }
        Ok(Token::Text)
    }

    /// The byte so far ahead, or 0 past the end.
    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| is_skipped(byte)).count();
    }
}
