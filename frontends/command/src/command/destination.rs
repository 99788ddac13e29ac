//! Where results go. A file is written under another name, and takes its own only when it is whole.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

pub(super) enum Destination {
    Stdout,
    /// Standard output, where a person reads it.
    Terminal,
    /// A device, a named pipe or a standard stream, which cannot be replaced.
    Device(File),
    File {
        draft: NamedTempFile,
        path: PathBuf,
    },
}

impl Destination {
    pub(super) fn open(path: Option<&Path>) -> io::Result<Self> {
        survive_the_file_size_limit();
        let Some(path) = path else {
            return Ok(if io::stdout().is_terminal() { Self::Terminal } else { Self::Stdout });
        };
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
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
        // Through a symbolic link, it is the link's target that is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::InvalidFilename.into());
        };
        let prefix = format!("{:.50}.", name.to_string_lossy());
        // Created as any new file is, so that it gets the usual permissions.
        let create = |draft: &Path| File::create_new(draft);
        let draft = tempfile::Builder::new().prefix(&prefix).suffix(".partial").make_in(folder, create)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::File { draft, path })
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(bytes).and_then(|()| stdout.flush())
            }
            Self::Terminal => Self::Stdout.write(&for_a_terminal(bytes)?),
            Self::Device(file) => file.write_all(bytes),
            Self::File { draft, .. } => draft.as_file_mut().write_all(bytes),
        }
    }

    /// Whether this is a file to which nothing has been written.
    pub(super) fn is_empty_file(&self) -> bool {
        matches!(self, Self::File { draft, .. } if draft.as_file().metadata().is_ok_and(|file| file.len() == 0))
    }

    /// Puts whole results in their place.
    pub(super) fn commit(self) -> io::Result<()> {
        if let Self::File { draft, path } = self {
            // The old file must not be gone before the new one is on the disk.
            if path.exists() {
                draft.as_file().sync_data()?;
            }
            draft.persist(path)?;
        }
        Ok(())
    }

    /// Keeps results that are not whole, but replaces no file with them. Returns their name, if it had to
    /// be another.
    pub(super) fn salvage(self) -> io::Result<Option<PathBuf>> {
        match self {
            Self::File { draft, path } if draft.as_file().metadata()?.len() > 0 => {
                match draft.persist_noclobber(path) {
                    Ok(_) => Ok(None),
                    Err(refused) => Ok(Some(refused.file.keep()?.1)),
                }
            }
            _ => Ok(None),
        }
    }
}

/// Makes a write past `ulimit -f` fail as one to a full disk does, instead of ending the process.
fn survive_the_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

/// Refuses a binary form, and escapes the control characters that JSON leaves as they are.
fn for_a_terminal(bytes: &[u8]) -> io::Result<Cow<'_, [u8]>> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| io::Error::other("this form is binary, so it needs -o FILE or a pipe"))?;
    let is_obeyed =
        |c: char| matches!(c, '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_obeyed) {
        return Ok(bytes.into());
    }
    let escaped = |c: char| if is_obeyed(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Ok(text.chars().map(escaped).collect::<String>().into_bytes().into())
}
