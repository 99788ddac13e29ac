//! Tools for text that know nothing of any format or rule.

pub(crate) mod cells;
pub(crate) mod frame;
pub(crate) mod json;
pub(crate) mod json_document;
mod slices;

pub(crate) use slices::{
    Fault, as_ascii, cell_named, counterpart, end_of, first_record, has_digit, past_filler,
};
