//! Parses a command line, whose words may be the names of any files.

use std::ffi::OsString;

use clap::{ArgMatches, Command, Error};
use quandary_puzzle::text::printable;

/// The flags of this process. An error quotes no argument in a way that a terminal would obey.
pub fn parse(parser: &Command, arguments: &[OsString]) -> Result<ArgMatches, Error> {
    parser.clone().try_get_matches_from(arguments).map_err(|error| {
        let shown = arguments.iter().map(|argument| printable(&argument.to_string_lossy()));
        parser.clone().try_get_matches_from(shown).err().unwrap_or(error)
    })
}
