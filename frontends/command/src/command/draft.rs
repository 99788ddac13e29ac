//! A file that is being written. It has another name until its run is over, so that no cut file passes for a
//! whole one, and no failure costs the file that was there.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use quandary_puzzle::Status;
use tempfile::NamedTempFile;

use super::finish::Finish;

/// What is left of a name's 255 bytes once there is room for a number and a suffix.
const LONGEST_STEM: usize = 230;
/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// Every draft of the process, where [`rescue`] can reach it. One that is closed leaves a gap.
static DRAFTS: Mutex<Vec<Option<Pages>>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<Option<Pages>>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps what each draft holds as a partial file, and lets no thread write again: the process is about to end.
/// Returns what there is to say of them.
pub(super) fn rescue() -> Vec<String> {
    let mut drafts = drafts();
    let open = drafts.iter_mut().filter_map(Option::take);
    let notes = open.filter_map(|pages| pages.close(Finish::Cut).ok().flatten()).collect();
    std::mem::forget(drafts);
    notes
}

/// A file to be. If it is dropped before it is closed, nothing of it stays.
pub struct Draft(usize);

impl Draft {
    /// Finds out at once whether the folder can be written to, so that a bad name wastes no work.
    pub fn new(path: &Path) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let pages =
            Pages { name: path.display().to_string(), path: target(path)?, file: None, has_answers: false };
        let mut drafts = drafts();
        drop(pages.create()?);
        drafts.push(Some(pages));
        Ok(Self(drafts.len() - 1))
    }

    /// Adds whole lines, or a whole document.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        drafts()[self.0].as_mut().expect("a draft is open until it is closed").write(bytes)
    }

    /// Puts a whole file in its place.
    pub fn commit(self) -> io::Result<()> {
        self.close(Finish::Whole).map(drop)
    }

    /// Gives the file the name that it has earned. Returns a note, unless it simply took its place.
    pub(super) fn close(self, finish: Finish) -> io::Result<Option<String>> {
        // The lock is held throughout, so that a signal finds the files either before or after.
        let mut drafts = drafts();
        drafts[self.0].take().expect("a draft is closed once").close(finish)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        drafts()[self.0] = None;
    }
}

struct Pages {
    /// As the user gave it.
    name: String,
    path: PathBuf,
    /// Made by the first write, so that a process that is killed before then leaves nothing.
    file: Option<NamedTempFile>,
    /// Whether it holds more than the words for no answer.
    has_answers: bool,
}

impl Pages {
    fn create(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().ok_or(ErrorKind::InvalidFilename)?;
        // Created as any new file is, so that it gets the usual permissions.
        let file = tempfile::Builder::new()
            .prefix(&format!("{}.", self.stem()))
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(existing) = self.path.metadata() {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(file)
    }

    fn take_file(&mut self) -> io::Result<NamedTempFile> {
        self.file.take().map_or_else(|| self.create(), Ok)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let is_answer = |line: &[u8]| {
            let words = [Status::Unknown, Status::Invalid].map(|status| status.to_string());
            !line.is_empty() && words.iter().all(|word| line != word.as_bytes())
        };
        self.has_answers = self.has_answers || bytes.split(|&byte| byte == b'\n').any(is_answer);
        let file = self.take_file()?;
        self.file.insert(file).as_file_mut().write_all(bytes)
    }

    fn close(mut self, finish: Finish) -> io::Result<Option<String>> {
        let (name, exists) = (self.name.clone(), self.path.exists());
        let fate = if exists { "unchanged" } else { "not written" };
        if finish == Finish::Void || finish != Finish::Whole && !self.has_answers {
            return Ok(Some(format!("{name} is {fate}, as there is nothing to put in it")));
        }
        let file = self.take_file()?;
        let is_partial = finish == Finish::Cut || finish == Finish::Undecided && exists;
        if exists && !is_partial {
            // The old file must not be gone before the new one is on the disk.
            file.as_file().sync_data()?;
        }
        // Whatever fails from here on, the results stay under the draft's name.
        let (_, draft) = file.keep()?;
        if is_partial {
            let kept = self.move_aside(&draft, "partial").unwrap_or(draft);
            return Ok(Some(format!("{name} is {fate}; the results so far are in {}", kept.display())));
        }
        let stranded = |error| io::Error::other(format!("{error}; the results are in {}", draft.display()));
        let mut note = None;
        if exists && finish == Finish::Flawed && !have_the_same_bytes(&self.path, &draft).unwrap_or(false) {
            let kept = self.move_aside(&self.path, "old").map_err(stranded)?;
            note = Some(format!("the earlier {name} is now {}", kept.display()));
        }
        fs::rename(&draft, &self.path).map_err(stranded)?;
        Ok(note)
    }

    /// Renames a file to `NAME.suffix`, or else to `NAME.2.suffix` and so on. It replaces nothing.
    fn move_aside(&self, file: &Path, suffix: &str) -> io::Result<PathBuf> {
        let (stem, mut number) = (self.stem(), 1_u64);
        loop {
            let infix = if number == 1 { String::new() } else { format!(".{number}") };
            let free = self.path.with_file_name(format!("{stem}{infix}.{suffix}"));
            match File::create_new(&free).map(drop) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(error),
                Ok(()) => {
                    let moved = fs::rename(file, &free).inspect_err(|_| drop(fs::remove_file(&free)));
                    return moved.map(|()| free);
                }
            }
        }
    }

    fn stem(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.char_indices().take_while(|&(at, _)| at < LONGEST_STEM).map(|(_, c)| c).collect()
    }
}

/// The file that a path leads to, even through a symbolic link to one that does not exist yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path = path.parent().unwrap_or(&path).join(next);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn have_the_same_bytes(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (BufReader::new(File::open(a)?), BufReader::new(File::open(b)?));
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left == right);
        }
        a.consume(length);
        b.consume(length);
    }
}
