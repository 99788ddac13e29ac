//! Questions as they come from the page, and replies as they go back.

use quandary_puzzle::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) type Reply<T = String> = Result<T, String>;

/// The named parts of a call.
pub(crate) struct Question(Value);

impl Question {
    pub(crate) fn parse(text: &str) -> Reply<Self> {
        serde_json::from_str(text).map(Self).map_err(|error| error.to_string())
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, part: &str) -> Reply<T> {
        T::deserialize(&self.0[part]).map_err(|_| format!("the stored {part} is damaged"))
    }
}

pub(crate) fn json(reply: &impl Serialize) -> Reply<Vec<u8>> {
    serde_json::to_vec(reply).map_err(|error| error.to_string())
}

/// An error without the file's name, and without advice on the command's flags.
pub(crate) fn sentence(error: Error) -> String {
    match &error {
        Error::Input(input) => format!("line {}, column {}: {}", input.line(), input.column(), cause(error)),
        _ => cause(error),
    }
}

/// Likewise, for a text that the user has never seen, so that its place means nothing.
pub(crate) fn cause(error: Error) -> String {
    let Error::Input(error) = error else { return error.to_string() };
    Vec::from_iter(error.message().split("; ").filter(|part| !part.starts_with("--"))).join("; ")
}
