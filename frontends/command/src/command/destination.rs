//! Where results go: a stream, a terminal, or the draft of a file.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use quandary_puzzle::text::printable_json;
use same_file::Handle;

use super::draft::Draft;
use super::signals::survive_the_file_size_limit;

pub(super) enum Destination {
    Stdout,
    /// Standard output, where a person reads it.
    Terminal,
    /// A device, a named pipe or a standard stream, which cannot be replaced.
    Device(File),
    File(Draft),
}

impl Destination {
    pub(super) fn open(path: Option<&Path>) -> io::Result<Self> {
        survive_the_file_size_limit();
        let Some(path) = path else {
            return Ok(if io::stdout().is_terminal() { Self::Terminal } else { Self::Stdout });
        };
        if let Ok(existing) = fs::metadata(path) {
            // This also refuses a file that is read-only, which renaming would not.
            let file = File::options().write(true).open(path)?;
            if !existing.is_file() {
                return Ok(Self::Device(file));
            }
            // Replacing what `/dev/stdout` leads to would lose all that a log already holds.
            let handle = Handle::from_file(file)?;
            for stream in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
                if stream == handle {
                    return stream.as_file().try_clone().map(Self::Device);
                }
            }
        }
        Draft::new(path).map(Self::File)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(bytes).and_then(|()| stdout.flush())
            }
            Self::Terminal => Self::Stdout.write(for_a_terminal(bytes)?.as_bytes()),
            Self::Device(file) if file.is_terminal() => file.write_all(for_a_terminal(bytes)?.as_bytes()),
            Self::Device(file) => file.write_all(bytes),
            Self::File(draft) => draft.write(bytes),
        }
    }
}

/// Refuses a binary form, and escapes the control characters that JSON leaves as they are.
fn for_a_terminal(bytes: &[u8]) -> io::Result<Cow<'_, str>> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.map(printable_json)
        .ok_or_else(|| io::Error::other("this form is binary, so it needs -o FILE or a pipe"))
}
