//! The files that a request reads: that they do not clash, and the reading of those beside the puzzles.

use std::path::{Path, PathBuf};

use quandary_puzzle::{Options, Source};

use super::exit::Failure;
use super::request::Request;
use super::source;

pub(super) fn refuse_clashing_files(request: &Request) -> Result<(), Failure> {
    let inputs =
        || request.files.iter().chain(request.side_files.iter().map(|(_, path)| path)).chain(&request.answer);
    if request.answer.is_some() && request.files.len() > 1 {
        return Err(Failure::Other("--answer goes with one file of puzzles".to_owned()));
    }
    if inputs().filter(|path| source::is_stdin(path)).count() > 1 {
        return Err(Failure::Other("standard input can be read only once".to_owned()));
    }
    match &request.output {
        Some(output) if inputs().any(|input| source::is_same_file(input, output)) => {
            Err(Failure::Other(format!("-o {} would overwrite an input", output.display())))
        }
        _ => Ok(()),
    }
}

pub(super) fn with_side_files(options: Options, files: &[(&str, PathBuf)]) -> Result<Options, Failure> {
    files.iter().try_fold(options, |options, (flag, path)| Ok(options.with_file(flag, read_source(path)?)))
}

pub(super) fn read_source(path: &Path) -> Result<Source, Failure> {
    let reader = source::open(path).map_err(|error| Failure::Other(source::cannot_read(path, &error)))?;
    Ok(Source::read(&source::name(path), reader)?)
}
