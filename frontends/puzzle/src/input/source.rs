//! A file that is read whole, beside the puzzles.

use std::io::Read;
use std::sync::Arc;

use crate::text::decode;
use crate::{Error, Input};

/// A side file, such as a word list: its name, and its text with `\n` for every line end.
#[derive(Clone, Debug)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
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
        let text: Arc<str> = decode(&bytes).into();
        let bytes = (text.as_bytes() != bytes).then(|| bytes.into());
        Ok(Self { name: name.into(), text, bytes })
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
