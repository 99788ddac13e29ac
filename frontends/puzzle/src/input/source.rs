//! A file that is read whole, beside the puzzles.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use crate::text::decode;
use crate::{Error, Input};

/// A side file, such as a word list: its name, and its text with `\n` for every line end.
#[derive(Clone, Debug)]
pub struct Source {
    name: Arc<str>,
    text: Arc<String>,
    /// Kept only where the text is not the same bytes.
    bytes: Option<Arc<[u8]>>,
}

impl Source {
    /// Reads a file in any of the encodings that [`Input`] accepts. `name` is for messages.
    ///
    /// # Errors
    /// If reading fails, or the file is over 64 MiB.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, Error> {
        let bytes = Input::new(name, reader).into_bytes()?;
        let other = Some(decode(&bytes))
            .filter(|text| !std::ptr::eq(text.as_bytes(), &bytes[..]))
            .map(Cow::into_owned);
        // A long list is not copied if it is its own text.
        let (text, bytes) = match other {
            Some(text) => (text, Some(bytes.into())),
            None => (String::from_utf8(bytes).expect("it was decoded as it is"), None),
        };
        Ok(Self { name: name.into(), text: text.into(), bytes })
    }

    /// The file's name in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file as it was, to be read as puzzles through an [`Input`].
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(self.text.as_bytes())
    }
}
