//! Puts a puzzle that has been checked to a custom verb.

use crate::output::Printer;
use crate::task::verdict::Verdict;
use crate::{Budget, Checked, Error, PuzzleRef, Reply, Responder, Status};

/// Prints a part of a reply at once, and says whether more is wanted.
type Stream<'a> = &'a dyn Fn(&str) -> bool;

/// The verb's reply, if the puzzle has a solution and the verb has one, which then settles the verdict.
pub(super) fn consult(
    responder: &mut Responder<'_>,
    (puzzle, index, solutions): (PuzzleRef<'_>, u64, &[Vec<i64>]),
    (printer, budget, stream): (&Printer, &Budget, Stream<'_>),
    verdict: &mut Verdict,
) -> Result<Option<Reply>, Error> {
    if !matches!(verdict.status, Status::Unique | Status::Multiple) {
        return Ok(None);
    }
    let (format, colour) = (printer.format, printer.colour);
    let reply = match responder(&Checked { puzzle, index, solutions, format, colour, budget, stream }) {
        Err(Error::Stopped(cause)) => Some(Reply { stopped: Some(cause), ..Reply::default() }),
        reply => reply?,
    };
    if let Some(reply) = &reply {
        verdict.stopped = reply.stopped;
        verdict.status = reply.stopped.map(|_| Status::Unknown).or(reply.status).unwrap_or(verdict.status);
        verdict.note = verdict.note.take().or(reply.note.clone());
    }
    Ok(reply)
}
