//! The `table` form: CSV with a header, and a row for each puzzle.

use super::{Printer, Subject};
use crate::Status;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;

impl Printer {
    /// Prints a puzzle's row, with a custom verb's `fields`, after the header if it is the run's first.
    pub(super) fn row(
        &self,
        out: &mut Vec<u8>,
        subject: &Subject,
        verdict: &Verdict,
        grids: &[Vec<u8>],
        fields: &[String],
    ) {
        let is_count = matches!(self.verb, Verb::Count(_));
        let counted: &[&str] = if is_count { &["count"] } else { &[] };
        let added = self.custom.as_ref().map_or(counted, |own| own.columns());
        if subject.index == 1 && self.earlier.is_none() {
            write_record(out, ["puzzle", "solution", "status", "clues"].iter().chain(added).copied());
        }
        let solution = grids.first().filter(|_| matches!(verdict.status, Status::Solved | Status::Unique));
        let solution = solution.and_then(|grid| str::from_utf8(grid).ok()).unwrap_or_default();
        let clues = subject.givens.map(|givens| givens.to_string()).unwrap_or_default();
        let count = (verdict.status == Status::Counted)
            .then(|| verdict.count.to_string() + if verdict.complete { "" } else { "+" });
        let own = count.iter().chain(fields).map(String::as_str).chain(std::iter::repeat(""));
        let usual = [subject.puzzle.as_deref().unwrap_or_default(), solution, verdict.status.word(), &clues];
        write_record(out, usual.into_iter().chain(own.take(added.len())));
    }
}

fn write_record<'a>(out: &mut Vec<u8>, fields: impl Iterator<Item = &'a str> + Clone) {
    let is_plain = |field: &str| {
        field.bytes().fold(0, |any, byte| any | u8::from(!byte.is_ascii_alphanumeric() & (byte != b'.'))) == 0
    };
    if fields.clone().all(is_plain) {
        for field in fields {
            out.extend_from_slice(field.as_bytes());
            out.push(b',');
        }
        out.pop();
        return out.push(b'\n');
    }
    let shown = |field: &str| Vec::from_iter(field.lines().map(crate::text::printable)).join("\n");
    let fields: Vec<String> = fields.map(|field| super::grid::inert(shown(field))).collect();
    // Memory takes any record.
    let _ = csv::Writer::from_writer(out).write_record(&fields[..]);
}
