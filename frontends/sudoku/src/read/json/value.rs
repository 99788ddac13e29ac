//! JSON values as slices of their document, so that a mistake in any of them has a place.

use indexmap::IndexMap;
use serde_json::value::RawValue;

use crate::geometry::check_side;
use crate::read::Fault;
use crate::read::cells::whole;

/// The text of one well-formed value.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub(super) &'a str);

pub(super) type Object<'a> = IndexMap<String, Json<'a>>;

impl<'a> Json<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Fault<'a>> {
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

    pub(super) fn expected(self, what: &str) -> Fault<'a> {
        let found = match self.0.as_bytes()[0] {
            b'[' => "a list".to_owned(),
            b'{' => "an object".to_owned(),
            _ => format!("`{}`", self.0),
        };
        (self.0, format!("expected {what}, found {found}"))
    }

    pub(super) fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub(super) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(super) fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    /// Whether the value says anything: it is not null, false or empty.
    pub(super) fn is_set(self) -> bool {
        let is_empty = self.0.trim_matches(|c: char| c.is_whitespace() || "[]\"".contains(c)).is_empty();
        !is_empty && !matches!(self.0, "null" | "false")
    }

    pub(super) fn list(self) -> Result<Vec<Self>, Fault<'a>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.0).map_err(|_| self.expected("a list"))?;
        Ok(items.into_iter().map(|item| Self(item.get())).collect())
    }

    pub(super) fn object(self) -> Result<Object<'a>, Fault<'a>> {
        let fields: IndexMap<String, &RawValue> =
            serde_json::from_str(self.0).map_err(|_| self.expected("an object"))?;
        Ok(fields.into_iter().map(|(key, value)| (key, Self(value.get()))).collect())
    }

    /// A field that this object must have.
    pub(super) fn field(self, key: &str) -> Result<Self, Fault<'a>> {
        self.object()?.get(key).copied().ok_or_else(|| (self.0, format!("expected a field `{key}`")))
    }

    /// A number or a string without its quotes, as it is written. Null is empty.
    pub(super) fn text(self) -> &'a str {
        match self.0 {
            "null" => &self.0[..0],
            _ if self.is_string() => self.0[1..self.0.len() - 1].trim(),
            _ => whole(self.0),
        }
    }

    /// A string with its escapes undone.
    pub(super) fn string(self) -> String {
        serde_json::from_str(self.0).unwrap_or_else(|_| self.text().to_owned())
    }

    pub(super) fn number(self) -> Result<i64, Fault<'a>> {
        self.text().parse().map_err(|_| self.expected("a whole number"))
    }

    /// The items of a list of as many rows as each has items.
    pub(super) fn square(self) -> Result<Vec<Self>, Fault<'a>> {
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
