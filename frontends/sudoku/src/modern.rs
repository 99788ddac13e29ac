//! The feature `modern`. Code that it guards is always compiled, and is left out of a program that cannot reach it.

pub(crate) const IS_ON: bool = cfg!(feature = "modern");

/// The message for something that needs the feature.
pub(crate) fn refusal(what: &str) -> String {
    format!("{what} is not supported here, but the `quandary` command has it")
}
