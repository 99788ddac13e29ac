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
                self.end_reply(out, verdict, reply);
            }
        }
    }

    /// Prints what is left of a reply that is the verb's own text.
    pub(crate) fn end_reply(&self, out: &mut Vec<u8>, verdict: &Verdict, reply: &Reply) {
        out.extend_from_slice(reply.text.as_bytes());
        if verdict.stopped.is_some() {
            self.close(out, 0, verdict);
        }
    }
}
