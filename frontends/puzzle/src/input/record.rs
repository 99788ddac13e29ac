//! The text of one puzzle, which knows its place in its file.

use std::borrow::Cow;

use crate::text::encoding::decode;
use crate::{InputError, Options};

/// The text of one puzzle, as handed to [`Puzzle::parse`](crate::Puzzle::parse).
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub(crate) source: &'a str,
    pub(crate) line: u64,
    /// How many characters of that line come before the text.
    pub(crate) indent: usize,
    pub(crate) text: &'a str,
    pub(crate) bytes: &'a [u8],
    /// The lines that were skipped: at the top of the file, above the text, and below it.
    pub(crate) skipped: [&'a [u8]; 3],
    pub(crate) form: &'static str,
    pub(crate) options: &'a Options,
}

impl<'a> Record<'a> {
    /// The puzzle's lines, split by `\n` alone, with no byte-order mark and no final line end.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The whole file, untouched, if the form is [binary](crate::Form::binary). The text is then empty.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The lines that were [skipped](crate::Form::skipping) before the file's first puzzle. Of very many, here and
    /// below, only the first and the last few thousand bytes are kept.
    pub fn file_heading(&self) -> Cow<'a, str> {
        decode(self.skipped[0])
    }

    /// The lines that were skipped just before this puzzle, such as its title. There are none if each line of the
    /// file is a puzzle.
    pub fn heading(&self) -> Cow<'a, str> {
        decode(self.skipped[1])
    }

    /// The lines that were skipped after this puzzle, if it is the file's last and not one of a puzzle a line.
    pub fn footer(&self) -> Cow<'a, str> {
        decode(self.skipped[2])
    }

    /// The name of the [`Form`](crate::Form) that the text is in.
    pub fn form(&self) -> &'static str {
        self.form
    }

    /// The values and files given to the puzzle's flags.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    /// An error that points at `piece`, a slice of [`text`](Self::text) or of a file in the
    /// [`options`](Self::options). An empty slice points between characters, and any other string at the
    /// start of the record.
    ///
    /// The message should say what was expected and what was found.
    pub fn error(&self, piece: &str, message: impl Into<String>) -> InputError {
        let files = self.options.files.iter().map(|(_, file)| (file.name(), 1, file.text()));
        let (source, line, text, span) = std::iter::once((self.source, self.line, self.text))
            .chain(files)
            .find_map(|(source, line, text)| {
                let start = piece.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
                let span = start..start.checked_add(piece.len())?;
                text.get(span.clone()).map(|_| (source, line, text, span))
            })
            .unwrap_or((self.source, self.line, self.text, 0..0));
        let is_indented = std::ptr::eq(text, self.text) && !text[..span.start].contains('\n');
        InputError::new(source, line, text, span, message.into()).indented(if is_indented {
            self.indent
        } else {
            0
        })
    }
}
