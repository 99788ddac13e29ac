//! Reads expressions and annotations.

use std::rc::Rc;

use super::Reader;
use super::tokens::Token::{self, Mark};
use crate::error::Error;
use crate::value::Value;

const DEEPEST: usize = 128;

impl<'a> Reader<'a> {
    /// A name that is not declared is taken for an annotation.
    pub(super) fn expression(&mut self, depth: usize) -> Result<Value<'a>, Error> {
        let (token, line) = (self.tokens.next, self.tokens.line);
        if depth > DEEPEST {
            return Err(Error::at(line, format!("brackets are nested deeper than the limit of {DEEPEST}")));
        } else if matches!(token, Token::Dots | Token::Colons | Token::End)
            || matches!(token, Mark(mark) if mark != b'[' && mark != b'{')
        {
            return Err(self.tokens.unexpected("a value"));
        }
        self.tokens.advance()?;
        let here = |cause: String| Error::at(line, cause);
        Ok(match token {
            Token::Int(low) if self.tokens.accept(Token::Dots)? => Value::Range(low, self.tokens.int()?),
            Token::Int(value) => Value::Int(value.into()),
            // Floats, and sets of them, are refused only where they are used: an annotation may hold any.
            Token::Float(low) if self.tokens.accept(Token::Dots)? => {
                self.expression(depth + 1)?;
                Value::Float(low)
            }
            Token::Float(value) => Value::Float(value),
            Token::Name("true") => Value::Bool(1.into()),
            Token::Name("false") => Value::Bool(0.into()),
            Token::Name(name) if self.tokens.accept(Mark(b'('))? => {
                Value::Annotation(name, self.list(b')', depth)?.into())
            }
            Token::Name(name) if self.tokens.accept(Mark(b'['))? => self.item_of(name)?,
            Token::Name(name) => self.value_of(name).map_err(here)?,
            Mark(b'[') => Value::Array(self.list(b']', depth)?.into()),
            Mark(_) => {
                let members = self.list(b'}', depth)?;
                if let Some(float @ Value::Float(_)) = members.first() {
                    return Ok(float.clone());
                }
                Value::Set(Rc::new(
                    members.iter().map(Value::constant).collect::<Result<_, _>>().map_err(here)?,
                ))
            }
            _ => Value::Text,
        })
    }

    fn value_of(&mut self, name: &'a str) -> Result<Value<'a>, String> {
        let Some(value) = self.names.get(name) else { return Ok(Value::Annotation(name, Box::default())) };
        let items = if let Value::Array(items) = value { items.len() } else { 0 };
        self.items_left = self.items_left.checked_sub(items).ok_or_else(|| {
            format!("`{name}`: the arrays are used too often for a puzzle; fzn-quandary has no such limit")
        })?;
        Ok(value.clone())
    }

    /// Expressions with commas between them, up to the mark `close`.
    pub(super) fn list(&mut self, close: u8, depth: usize) -> Result<Vec<Value<'a>>, Error> {
        let mut values = Vec::new();
        while !self.tokens.accept(Mark(close))? {
            values.push(self.expression(depth + 1)?);
            if !self.tokens.accept(Mark(b','))? && self.tokens.next != Mark(close) {
                return Err(self.tokens.unexpected(format!("`,` or {}", Mark(close))));
            }
        }
        Ok(values)
    }

    /// The rest of `name[index]`.
    fn item_of(&mut self, name: &str) -> Result<Value<'a>, Error> {
        let (line, index) = (self.tokens.line, self.tokens.int()?);
        self.tokens.expect(Mark(b']'))?;
        let items = self.names.get(name).and_then(|array| array.items().ok());
        let item = items.zip(usize::try_from(index - 1).ok()).and_then(|(items, at)| items.get(at));
        item.cloned().ok_or_else(|| Error::at(line, format!("there is no `{name}[{index}]`")))
    }

    /// Hands each annotation's name and arguments to `take`.
    pub(super) fn annotations(&mut self, mut take: impl FnMut(&'a str, Vec<Value<'a>>)) -> Result<(), Error> {
        while self.tokens.accept(Token::Colons)? {
            if !self.tokens.accept(Token::Text)? {
                let name = self.tokens.name()?;
                take(name, if self.tokens.accept(Mark(b'('))? { self.list(b')', 0)? } else { Vec::new() });
            }
        }
        Ok(())
    }
}
