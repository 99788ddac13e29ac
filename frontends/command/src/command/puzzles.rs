//! Reads a file's puzzles into memory, for the verbs that come back to each of them.

use std::ops::Range;

use quandary_engine::Cancel;
use quandary_puzzle::AnyPuzzle;
use quandary_puzzle::{Error, Input, Kinds, Options, Replay, Sink};

use super::console::{Console, Delivery};
use super::destination::Destination;
use super::source::Origin;

/// What a puzzle's file holds that may be a rule and was not read, in a sentence.
pub(super) fn unread_note(replay: &Replay) -> Option<String> {
    let unread = Some(replay.unread()).filter(|unread| !unread.is_empty())?;
    Some(format!("not read: {}. --ignore-unread goes by the rules that were read", unread.join(", ")))
}

/// The `wanted` puzzles of a file, counted from 0. A bad record is reported, and is `None`. If the file
/// cannot be read at all, that is reported and is its only record.
pub(super) fn read(
    origin: &Origin,
    (kinds, options): (&Kinds, &Options),
    wanted: Range<usize>,
    console: &Console,
) -> Vec<Option<AnyPuzzle>> {
    let name = origin.name();
    let mut messages = Delivery { console, destination: &mut Destination::Stdout, cancel: &Cancel::new() };
    let report = |error, messages: &mut Delivery<'_>| match error {
        Error::Input(error) => messages.error(&error),
        error => console.error(&error.to_string()),
    };
    let Ok(reader) = origin.open().map_err(|message| console.error(&message)) else {
        return vec![None];
    };
    let read = kinds.puzzles(Input::new(&name, reader), options);
    let Ok((kind, form, puzzles)) = read.map_err(|error| report(error, &mut messages)) else {
        return vec![None];
    };
    messages.detected(&name, kind.name(), form.name());
    let keep = |(before, puzzle): (usize, Result<AnyPuzzle, Error>)| {
        let puzzle = puzzle.map_err(|error| report(error, &mut messages)).ok()?;
        for warning in puzzle.warnings() {
            messages.warning(&format!("{name}: puzzle {}: {warning}", before + 1));
        }
        Some(puzzle)
    };
    puzzles.enumerate().take(wanted.end).skip(wanted.start).map(keep).collect()
}
