//! Opens inputs. A pipe is read so that a fast one fills whole chunks, and a slow one holds nothing up.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Where some puzzles come from.
pub(super) enum Origin {
    File(PathBuf),
    Size(u64),
}

impl Origin {
    pub(super) fn name(&self) -> String {
        match self {
            Self::File(path) => name(path),
            Self::Size(size) => format!("size {size}"),
        }
    }

    pub(super) fn is_typed(&self) -> bool {
        matches!(self, Self::File(path) if is_stdin(path)) && io::stdin().is_terminal()
    }

    /// The error is a whole message.
    pub(super) fn open(&self) -> Result<Box<dyn Read + Send>, String> {
        match self {
            Self::File(path) => open(path).map_err(|error| cannot_read(path, &error)),
            Self::Size(size) => Ok(Box::new(io::Cursor::new(format!("{size}\n")))),
        }
    }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The input's name in messages and in JSON.
pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(super) fn cannot_read(path: &Path, error: &io::Error) -> String {
    let name = name(path);
    let is_a_puzzle = name.len() >= 16 && name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let hint = if is_a_puzzle { "; to give a puzzle itself, pipe it in with `echo`" } else { "" };
    format!("cannot read {name}: {error}{hint}")
}

/// Whether writing `output` would replace `input`, under whatever name.
pub(super) fn is_same_file(input: &Path, output: &Path) -> bool {
    // Only regular files are opened for this, as opening a named pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if is_stdin(input) { Handle::stdin().ok() } else { handle(input) };
    input.is_some() && input == handle(output)
}

#[cfg(not(unix))]
pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

#[cfg(unix)]
pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    use std::os::fd::AsFd;

    // A copy of the descriptor, since the buffer of `Stdin` would hide data from `poll`.
    let file =
        if is_stdin(path) { io::stdin().as_fd().try_clone_to_owned()?.into() } else { File::open(path)? };
    if !file.metadata()?.is_file() {
        return Ok(Box::new(stream::Stream::new(file)));
    }
    // After `>>`, each result would be read as one more puzzle, until the disk is full.
    if Handle::stdout().ok() == Some(Handle::from_file(file.try_clone()?)?) {
        return Err(io::Error::other("it is also the standard output"));
    }
    Ok(Box::new(file))
}

#[cfg(unix)]
mod stream {
    use super::{File, Read, io};
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// How long a read waits before it lets its caller look for Ctrl-C.
    const PAUSE: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    const NO_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 0 };

    /// A pipe or a terminal, each read of which takes all that has arrived.
    pub(super) struct Stream {
        file: File,
        /// A terminal reports its end only once.
        has_ended: bool,
    }

    impl Stream {
        pub(super) fn new(file: File) -> Self {
            // A larger pipe lets the writer get a whole chunk ahead. Any size works.
            #[cfg(target_os = "linux")]
            let _ = rustix::pipe::fcntl_setpipe_size(&file, 512 << 10);
            Self { file, has_ended: false }
        }

        fn is_ready(&self, wait: &Timespec) -> io::Result<bool> {
            Ok(poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(wait))? > 0)
        }
    }

    impl Read for Stream {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.has_ended {
                return Ok(0);
            }
            if !self.is_ready(&PAUSE)? {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let mut filled = 0;
            loop {
                let length = match self.file.read(&mut buffer[filled..]) {
                    Err(_) if filled > 0 => return Ok(filled),
                    length => length?,
                };
                self.has_ended = length == 0;
                filled += length;
                if self.has_ended || filled == buffer.len() || !self.is_ready(&NO_WAIT).unwrap_or(false) {
                    return Ok(filled);
                }
            }
        }
    }
}
