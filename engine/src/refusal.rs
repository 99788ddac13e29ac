//! The error of settings.

/// Why some settings cannot serve a model, or why a name is no setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub(crate) String);
