//! JSON values as slices of their document, so that a mistake in any of them has a place.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::cells::whole;
use super::slices::Fault;
use crate::geometry::check_side;

const MAX_ITEMS: usize = 5_000_000;
const MAX_FIELDS: usize = 1_000_000;
/// The most bytes of a field that is carried along as a tree of values.
const MAX_CARRIED: usize = 1 << 20;

/// The text of one well-formed value.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a>(pub(crate) &'a str);

pub(crate) type Object<'a> = IndexMap<String, Json<'a>>;

impl<'a> Json<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, Fault<'a>> {
        serde_json::from_str::<&RawValue>(text).map(|raw| Self(raw.get())).map_err(|error| {
            let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
            let place = (0..error.column()).rev().find_map(|column| line.get(column..)).unwrap_or(line);
            let cause = error.to_string();
            let cause = cause.split(" at line").next().unwrap_or_default();
            (
                &place[..place.chars().next().map_or(0, char::len_utf8)],
                format!("expected well-formed JSON: {cause}"),
            )
        })
    }

    pub(crate) fn expected(self, what: &str) -> Fault<'a> {
        let found = match self.0.as_bytes()[0] {
            b'[' => "a list".to_owned(),
            b'{' => "an object".to_owned(),
            _ => format!("`{}`", self.0),
        };
        (self.0, format!("expected {what}, found {found}"))
    }

    pub(crate) fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub(crate) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(crate) fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    /// Whether the value says anything: it is not null, false or empty.
    pub(crate) fn is_set(self) -> bool {
        let is_empty = self.0.trim_matches(|c: char| c.is_whitespace() || "[]\"".contains(c)).is_empty();
        !is_empty && !matches!(self.0, "null" | "false")
    }

    /// Calls `take` on each item of a list, with no key, or on each field of an object.
    pub(crate) fn each(
        self,
        take: &mut dyn FnMut(String, Self) -> Result<(), Fault<'a>>,
    ) -> Result<(), Fault<'a>> {
        let mut walk = Walk { take, fault: None };
        let ending = serde_json::Deserializer::from_str(self.0).deserialize_any(&mut walk);
        ending.map_err(|error| {
            walk.fault.unwrap_or_else(|| (self.0, format!("expected well-formed JSON: {error}")))
        })
    }

    pub(crate) fn list(self) -> Result<Vec<Self>, Fault<'a>> {
        let mut items = Vec::new();
        Some(self).filter(|json| json.is_list()).ok_or_else(|| self.expected("a list"))?.each(
            &mut |_, item| {
                items.push(item);
                Ok(())
            },
        )?;
        Ok(items)
    }

    pub(crate) fn object(self) -> Result<Object<'a>, Fault<'a>> {
        let mut fields = Object::new();
        Some(self).filter(|json| json.is_object()).ok_or_else(|| self.expected("an object"))?.each(
            &mut |key, value| {
                fields.insert(key, value);
                Ok(())
            },
        )?;
        Ok(fields)
    }

    /// The value as a tree, to be written again.
    pub(crate) fn carried(self) -> Result<Value, Fault<'a>> {
        if self.0.len() > MAX_CARRIED {
            return Err((self.0, "expected at most 1 MiB in a field that is no rule".to_owned()));
        }
        serde_json::from_str(self.0).map_err(|error| (self.0, format!("expected well-formed JSON: {error}")))
    }

    /// A field that this object must have.
    pub(crate) fn field(self, key: &str) -> Result<Self, Fault<'a>> {
        self.object()?.get(key).copied().ok_or_else(|| (self.0, format!("expected a field `{key}`")))
    }

    /// A number or a string without its quotes, as it is written. Null is empty.
    pub(crate) fn text(self) -> &'a str {
        match self.0 {
            "null" => &self.0[..0],
            _ if self.is_string() => self.0[1..self.0.len() - 1].trim(),
            _ => whole(self.0),
        }
    }

    /// A string with its escapes undone.
    pub(crate) fn string(self) -> String {
        serde_json::from_str(self.0).unwrap_or_else(|_| self.text().to_owned())
    }

    pub(crate) fn number(self) -> Result<i64, Fault<'a>> {
        self.text().parse().map_err(|_| self.expected("a whole number"))
    }

    /// The items of a list of as many rows as each has items.
    pub(crate) fn square(self) -> Result<Vec<Self>, Fault<'a>> {
        let rows = self.list()?;
        check_side(rows.len()).map_err(|message| (self.0, message))?;
        let mut cells = Vec::new();
        for row in &rows {
            let items = row.list()?;
            if items.len() != rows.len() {
                let (side, found) = (rows.len(), items.len());
                return Err((
                    row.0,
                    format!("expected {side} cells in this row, as there are {side} rows, found {found}"),
                ));
            }
            cells.extend(items);
        }
        Ok(cells)
    }
}

/// Hands the values in a list or an object over as they are parsed.
struct Walk<'t, 'a> {
    take: &'t mut dyn FnMut(String, Json<'a>) -> Result<(), Fault<'a>>,
    fault: Option<Fault<'a>>,
}

impl<'a> Walk<'_, 'a> {
    /// Hands over the value that has `before` others before it, unless that is past the limit.
    fn pass<E: Error>(
        &mut self,
        key: String,
        value: &'a RawValue,
        before: usize,
        (most, what): (usize, &str),
    ) -> Result<(), E> {
        let taken = match before < most {
            true => (self.take)(key, Json(value.get())),
            false => {
                Err((value.get(), format!("expected at most {what}; put each puzzle on a line of its own")))
            }
        };
        self.fault = taken.err();
        if self.fault.is_some() { Err(E::custom("stopped")) } else { Ok(()) }
    }
}

impl<'a> Visitor<'a> for &mut Walk<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        for before in 0.. {
            let Some(item) = items.next_element()? else { break };
            self.pass(String::new(), item, before, (MAX_ITEMS, "5 million values in a JSON list"))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<(), A::Error> {
        for before in 0.. {
            let Some((key, value)) = fields.next_entry()? else { break };
            self.pass(key, value, before, (MAX_FIELDS, "1 million fields in a JSON object"))?;
        }
        Ok(())
    }
}
