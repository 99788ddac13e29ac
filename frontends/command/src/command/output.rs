//! What a verb writes, with a name for messages: its results, and any trace, tree or plot.

use std::io;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::destination::Destination;
use super::exit::Failure;
use super::finish::Finish;
use super::request::{Request, get};
use super::source;

/// A destination with its name for messages. It is opened before the work, so that a bad name wastes none.
pub(super) struct Output {
    name: String,
    pub(super) destination: Destination,
}

impl Output {
    /// No path, or `-`, is standard output.
    pub(super) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let name = path.map_or("the results".to_owned(), |path| path.display().to_string());
        match Destination::open(path) {
            Ok(destination) => Ok(Self { name, destination }),
            Err(error) => Err(Failure::Write(name, error)),
        }
    }

    pub(super) fn failure(&self, error: io::Error) -> Failure {
        Failure::Write(self.name.clone(), error)
    }

    pub(super) fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.destination.write(bytes.as_ref()).map_err(|error| self.failure(error))
    }

    /// Gives a file the name that the run has earned it.
    pub(super) fn close(self, finish: Finish, console: &Console) -> Result<(), Failure> {
        let Destination::File(draft) = self.destination else { return Ok(()) };
        let note = draft.close(finish).map_err(|error| Failure::Write(self.name, error))?;
        note.iter().for_each(|note| console.note(note));
        Ok(())
    }

    /// Writes the last of the text, and closes.
    pub(super) fn end_with(
        mut self,
        text: impl AsRef<[u8]>,
        finish: Finish,
        console: &Console,
    ) -> Result<(), Failure> {
        self.write(text)?;
        self.close(finish, console)
    }
}

/// Refuses the files of these flags if one is an input, the results' file, or another's.
pub(super) fn refuse_clashes(request: &Request, flags: &[&str]) -> Result<(), Failure> {
    let inputs = || request.files.iter().chain(request.side_files.iter().map(|(_, path)| path));
    let mut taken = vec![("the results".to_owned(), request.output.clone().unwrap_or("-".into()))];
    for (flag, path) in flags.iter().filter_map(|flag| Some((flag, get::<PathBuf>(&request.flags, flag)?))) {
        let is_same = |other: &Path| place(other) == place(&path) && (path.is_file() || !path.exists());
        let own = format!("--{flag} {}", path.display());
        if inputs().any(|input| source::is_same_file(input, &path)) {
            return Err(Failure::Other(format!("{own} would overwrite an input")));
        } else if let Some((other, _)) = taken.iter().find(|(_, other)| is_same(other)) {
            return Err(Failure::Other(format!("{own} would go to the same place as {other}")));
        }
        taken.push((format!("--{flag}"), path));
    }
    Ok(())
}

/// One name for a file, even if it does not exist yet.
fn place(path: &Path) -> PathBuf {
    let in_its_folder =
        || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}
