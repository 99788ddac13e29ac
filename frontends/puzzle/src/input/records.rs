//! Cuts an input into records, one for each puzzle, and hands them out in chunks.

use std::io::Read;
use std::ops::Range;

use super::{Input, KeepWaiting};
use crate::input::form::{Framing, Parts};
use crate::text::decode;
use crate::{Error, Form, InputError, Options, Record};

/// Of a long run of skipped lines, about this many bytes are kept from each end.
const KEPT: usize = 4 << 10;

/// Where a record is in its chunk, and the line of the file at which it starts.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub(crate) bytes: Range<usize>,
    pub(crate) line: u64,
    /// How many characters of that line come before it.
    indent: usize,
}

/// A run of records, copied out so that reading can go on while they are solved.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    pub(crate) bytes: Vec<u8>,
    pub(crate) spans: Vec<Span>,
    /// How many records of the file come before this chunk.
    pub(crate) before: u64,
    /// The lines that were skipped at the top of the file.
    file_heading: Vec<u8>,
    /// In a form of several lines: where each record starts, with the lines that were skipped above it.
    headings: Vec<(usize, Vec<u8>)>,
    /// The lines that were skipped after the last record, if the file ends with them.
    footer: Vec<u8>,
}

impl Chunk {
    /// Puts each document's puzzles in its place.
    fn cut_documents(&mut self, parts: Parts) {
        for document in std::mem::take(&mut self.spans) {
            let (start, text) = (document.bytes.start, &self.bytes[document.bytes.clone()]);
            let (before, mut line, mut indent, mut passed) = (self.spans.len(), document.line, 0, 0);
            for part in parts(text).into_iter().filter(|part| text.get(part.clone()).is_some()) {
                for &byte in text.get(passed..part.start).unwrap_or_default() {
                    let starts_a_character = byte & 0xc0 != 0x80;
                    (line, indent) = if byte == b'\n' {
                        (line + 1, 0)
                    } else {
                        (line, indent + usize::from(starts_a_character))
                    };
                }
                passed = part.start;
                self.spans.push(Span { bytes: start + part.start..start + part.end, line, indent });
            }
            if self.spans.len() == before {
                self.spans.push(document);
            }
        }
    }

    /// Whether no heading or footer of its own could say something of the record at this position.
    pub(crate) fn stands_alone(&self, position: usize) -> bool {
        let is_last = position + 1 == self.spans.len();
        self.headings.is_empty()
            || self.headings.len() == self.spans.len()
                && self.headings[position].1.is_empty()
                && (!is_last || self.footer.is_empty())
    }

    /// Calls `parse` on one record, as text.
    pub(crate) fn with_record<T>(
        &self,
        span: &Span,
        (source, form, options): (&str, &Form, &Options),
        parse: impl FnOnce(&Record<'_>) -> T,
    ) -> T {
        let bytes = &self.bytes[span.bytes.clone()];
        let text = if matches!(form.framing, Framing::Binary(..)) { "".into() } else { decode(bytes) };
        let passed = self.headings.partition_point(|&(start, _)| start <= span.bytes.start);
        let heading = self.headings[..passed].last().map_or(&[][..], |(_, heading)| heading);
        let footer = if passed == self.headings.len() { &self.footer[..] } else { &[] };
        parse(&Record {
            source,
            line: span.line,
            indent: span.indent,
            text: &text,
            bytes,
            skipped: [&self.file_heading, heading, footer],
            form: form.name(),
            options,
        })
    }
}

/// An input whose form is known.
pub(crate) struct Records<R> {
    pub(crate) input: Input<R>,
    pub(crate) form: Form,
    /// The line at which the pending bytes start.
    line: u64,
    handed_out: u64,
    file_heading: Vec<u8>,
    /// The lines that have been skipped since the last record.
    heading: Vec<u8>,
}

impl<R: Read> Records<R> {
    pub(crate) fn new(input: Input<R>, form: Form) -> Self {
        Self { input, form, line: 1, handed_out: 0, file_heading: Vec::new(), heading: Vec::new() }
    }

    /// The bytes that are read and waiting.
    pub(crate) fn buffered(&self) -> usize {
        self.input.pending().len()
    }

    /// Whether the waiting bytes may be the last.
    pub(crate) fn may_be_ending(&self) -> bool {
        self.input.buffer.ran_short
    }

    /// The error for an input with no record.
    pub(crate) fn nothing_found(&self) -> InputError {
        InputError::new(self.input.name(), self.line, "", 0..0, "expected a puzzle, found none".into())
    }

    /// Fills `chunk` with at least one record, and then those that are at hand, up to about `wanted` bytes.
    /// Returns false at the end of the input, or if it was told to stop waiting.
    pub(crate) fn next(
        &mut self,
        chunk: &mut Chunk,
        wanted: usize,
        keep_waiting: KeepWaiting<'_>,
    ) -> Result<bool, Error> {
        chunk.spans.clear();
        chunk.headings.clear();
        chunk.footer.clear();
        chunk.before = self.handed_out;
        while self.has_more(keep_waiting)? == Some(true) {
            let lines = self.input.whole_lines();
            let (length, line) = match self.form.framing {
                Framing::Lines => self.cut_lines(lines, wanted, &mut chunk.spans),
                Framing::Binary(..) => {
                    chunk.spans.push(Span { bytes: 0..lines.len(), line: 1, indent: 0 });
                    (lines.len(), 1)
                }
                Framing::Whole => self.cut_blocks(lines, wanted, chunk, |_, _| None),
                Framing::Split(split) => self.cut_blocks(lines, wanted, chunk, split),
            };
            let first = chunk.spans.first().map_or(self.buffered(), |span| span.bytes.len());
            self.input.refuse_over_limit(first, self.line)?;
            if !chunk.spans.is_empty() {
                chunk.bytes.clear();
                chunk.bytes.extend_from_slice(&lines[..length]);
                if self.handed_out == 0 {
                    self.file_heading.clone_from(&self.heading);
                }
                chunk.file_heading.clone_from(&self.file_heading);
                self.heading.clear();
                self.input.buffer.start += length;
                self.line = line;
                if let Some(parts) = self.form.parts {
                    chunk.cut_documents(parts);
                }
                self.handed_out += chunk.spans.len() as u64;
                return Ok(true);
            }
            if !self.input.fill(keep_waiting)? {
                break;
            }
        }
        Ok(false)
    }

    /// Skips to the next record, and says if there is one; `None` if it was told to stop waiting.
    pub(crate) fn has_more(&mut self, keep_waiting: KeepWaiting<'_>) -> Result<Option<bool>, Error> {
        loop {
            let lines = self.input.whole_lines();
            let (length, count) = self.filler(lines, self.handed_out == 0);
            let found = length < lines.len();
            keep(&lines[..length], &mut self.heading);
            self.input.buffer.start += length;
            self.line += count;
            if found || self.input.buffer.at_end {
                return Ok(Some(found));
            }
            self.input.refuse_over_limit(self.buffered(), self.line)?;
            if !self.input.fill(keep_waiting)? {
                return Ok(None);
            }
        }
    }

    /// The bytes and the number of the lines to skip at the start of `lines`.
    fn filler(&self, lines: &[u8], at_top: bool) -> (usize, u64) {
        let skipped = lines.split_inclusive(|&byte| byte == b'\n').take_while(|line| {
            let line = without_line_end(line);
            (self.form.is_filler)(line) || at_top && (self.form.is_heading)(line)
        });
        skipped.fold((0, 0), |(length, count), line| (length + line.len(), count + 1))
    }

    /// Makes each line a record. Returns the bytes used, and the line after them.
    fn cut_lines(&self, lines: &[u8], wanted: usize, spans: &mut Vec<Span>) -> (usize, u64) {
        let (mut start, mut line) = (0, self.line);
        let mut ends = memchr::memchr_iter(b'\n', lines);
        while start < wanted.min(lines.len()) {
            let end = ends.next().unwrap_or(lines.len());
            let text = without_line_end(&lines[start..end]);
            if !(self.form.is_filler)(text) {
                spans.push(Span { bytes: start..start + text.len(), line, indent: 0 });
            }
            (start, line) = (end + 1, line + 1);
        }
        (start.min(lines.len()), line)
    }

    /// Cuts records of several lines. Returns the bytes up to the end of the last, and the line after them.
    fn cut_blocks(
        &self,
        lines: &[u8],
        wanted: usize,
        chunk: &mut Chunk,
        split: fn(&[u8], bool) -> Option<usize>,
    ) -> (usize, u64) {
        let at_end = self.input.buffer.at_end;
        let (mut start, mut line, mut heading) = (0, self.line, self.heading.clone());
        let mut used = (start, line);
        while start < wanted.min(lines.len()) {
            let rest = &lines[start..];
            let Some(length) = split(rest, at_end).or(at_end.then_some(rest.len())) else { break };
            // Whatever `split` says, a record is one or more whole lines.
            let last = length.clamp(1, rest.len()) - 1;
            let record = memchr::memchr(b'\n', &rest[last..]).map_or(rest, |end| &rest[..=last + end]);
            let after = &rest[record.len()..];
            let (filler, filler_lines) = self.filler(after, false);
            let mut skipped = Vec::new();
            keep(&after[..filler], &mut skipped);
            // Words after a record are its footer only if no record follows, which may not be known yet.
            let may_be_a_footer = filler == after.len() && filler < 16 * KEPT;
            let has_words = || decode(&skipped).contains(char::is_alphabetic);
            if may_be_a_footer && !at_end && (!self.may_be_ending() || has_words()) {
                break;
            }
            chunk.spans.push(Span { bytes: start..start + without_line_end(record).len(), line, indent: 0 });
            chunk.headings.push((start, std::mem::replace(&mut heading, skipped)));
            if at_end && filler == after.len() {
                chunk.footer = std::mem::take(&mut heading);
            }
            used = (start + record.len(), line + memchr::memchr_iter(b'\n', record).count() as u64);
            (start, line) = (used.0 + filler, used.1 + filler_lines);
        }
        used
    }
}

/// Adds skipped lines to those that are kept, and drops the middle of a long run.
fn keep(skipped: &[u8], kept: &mut Vec<u8>) {
    for line in skipped.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
        kept.extend_from_slice(&without_line_end(line)[..without_line_end(line).len().min(KEPT)]);
        kept.push(b'\n');
        if kept.len() > 4 * KEPT {
            let line_end = |from: usize| from + memchr::memchr(b'\n', &kept[from..]).unwrap_or_default();
            let middle = line_end(KEPT)..line_end(kept.len() - 2 * KEPT - 1);
            kept.drain(middle);
        }
    }
}

#[inline]
fn without_line_end(line: &[u8]) -> &[u8] {
    let mut line = line.strip_suffix(b"\n").unwrap_or(line);
    while let [rest @ .., b'\r'] = line {
        line = rest;
    }
    line
}
