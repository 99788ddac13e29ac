//! Prints what a custom verb says about a puzzle.

use super::{Printer, Subject, json};
use crate::task::verdict::Verdict;
use crate::{Format, Reply};

impl Printer {
    /// Prints the whole outcome of a puzzle that has a reply.
    pub(crate) fn reply(
        &self,
        out: &mut Vec<u8>,
        subject: &Subject,
        verdict: &Verdict,
        grids: &[Vec<u8>],
        reply: &Reply,
    ) {
        match self.format {
            Format::Table => self.row(out, subject, verdict, grids, &reply.fields),
            Format::Json => {
                self.announce(out, subject, verdict, grids);
                json::join(out, &reply.text);
                json::end(out, verdict);
            }
            _ => {
                self.part(out, subject.index);
                out.extend_from_slice(reply.text.as_bytes());
                if verdict.stopped.is_some() {
                    self.close(out, 0, verdict);
                }
            }
        }
    }
}
