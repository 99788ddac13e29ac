//! Crosswords in ipuz, the open JSON format for puzzle programs.

mod clues;
mod read;
mod size;
mod write;

pub(crate) use read::{fit, read};
use serde_json::Value;
pub(crate) use write::write;

use crate::details::text_of;

/// A value that may stand bare, or under `key` in an object.
fn inner<'a>(value: &'a Value, key: &str) -> &'a Value {
    if value.is_object() { &value[key] } else { value }
}
