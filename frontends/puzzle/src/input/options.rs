//! What a user may say about the input beyond its text: its form, and each kind's own flags.

use std::any::Any;
use std::sync::Arc;

use crate::input::flag::Takes;
use crate::input::memo::Memo;
use crate::{InputError, Record, Source};

/// The choices that override detection, and the values of [`Flag`](crate::Flag)s.
///
/// ```
/// let options = quandary_puzzle::Options::new().with_form("rows").with_value("box", "3x2");
/// assert_eq!(options.value("box"), Some("3x2"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) form: Option<String>,
    is_for_conversion: bool,
    pub(crate) switches: Vec<String>,
    pub(crate) values: Vec<(String, String)>,
    pub(crate) files: Vec<(String, Source)>,
    memo: Memo,
}

impl Options {
    /// No choices: everything is detected.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the input in the [`Form`](crate::Form) of this name.
    #[must_use]
    pub fn with_form(mut self, name: &str) -> Self {
        self.form = Some(name.to_owned());
        self
    }

    /// Says that puzzles are read only to be written again, so a kind may accept one that it could not solve,
    /// such as a grid without its words. A [`Run`](crate::Run) that converts sets this itself.
    #[must_use]
    pub fn for_conversion(mut self) -> Self {
        self.is_for_conversion = true;
        self
    }

    /// Whether [`for_conversion`](Self::for_conversion) was called.
    pub fn is_for_conversion(&self) -> bool {
        self.is_for_conversion
    }

    /// Sets a flag that has no value.
    #[must_use]
    pub fn with_switch(mut self, flag: &str) -> Self {
        self.switches.push(flag.to_owned());
        Self { memo: Memo::default(), ..self }
    }

    /// Gives a value to a flag.
    #[must_use]
    pub fn with_value(mut self, flag: &str, value: &str) -> Self {
        self.values.push((flag.to_owned(), value.to_owned()));
        Self { memo: Memo::default(), ..self }
    }

    /// Gives a file to a flag.
    #[must_use]
    pub fn with_file(mut self, flag: &str, file: Source) -> Self {
        self.files.push((flag.to_owned(), file));
        Self { memo: Memo::default(), ..self }
    }

    /// Whether a flag was given, with or without a value.
    pub fn is_set(&self, flag: &str) -> bool {
        self.given().any(|(name, ..)| name == flag)
    }

    /// The last value given to a flag.
    pub fn value(&self, flag: &str) -> Option<&str> {
        self.values.iter().rfind(|(name, _)| name == flag).map(|(_, value)| value.as_str())
    }

    /// The last file given to a flag.
    pub fn file(&self, flag: &str) -> Option<&Source> {
        self.files.iter().rfind(|(name, _)| name == flag).map(|(_, file)| file)
    }

    /// Every value given to a flag, in order.
    pub fn values(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.values.iter().filter(move |(name, _)| name == flag).map(|(_, value)| value.as_str())
    }

    /// Every file given to a flag, in order.
    pub fn files(&self, flag: &str) -> impl Iterator<Item = &Source> {
        self.files.iter().filter(move |(name, _)| name == flag).map(|(_, file)| file)
    }

    /// The one value of this type that all puzzles read with these flags share, such as a parsed side file.
    pub fn shared<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        self.memo.get()
    }

    /// An error that points at `piece`, a slice of the text of one of the files.
    pub fn error(&self, piece: &str, message: impl Into<String>) -> InputError {
        Record {
            source: "<options>",
            line: 1,
            indent: 0,
            text: "",
            bytes: &[],
            skipped: [&[]; 3],
            form: "",
            options: self,
        }
        .error(piece, message)
    }

    /// Each flag that was given, with what followed it.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&str, Takes, &str)> {
        let switches = self.switches.iter().map(|name| (&**name, Takes::Nothing, ""));
        let values = self.values.iter().map(|(name, value)| (&**name, Takes::Value, &**value));
        switches.chain(values).chain(self.files.iter().map(|(name, _)| (&**name, Takes::File, "")))
    }
}
