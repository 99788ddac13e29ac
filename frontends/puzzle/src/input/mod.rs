//! A named stream of text, read a buffer at a time.
//!
//! UTF-16 and lone `\r` are converted as the bytes arrive, since lines cannot be found otherwise. The rest waits
//! until a record is parsed, so that a plain batch is never validated or copied for its sake.

pub(crate) mod flag;
pub(crate) mod form;
mod head;
mod memo;
pub(crate) mod options;
pub(crate) mod record;
mod records;
pub(crate) mod source;

use std::io::{Cursor, ErrorKind, Read};

use encoding_rs::{Decoder, Encoding};

use head::HEAD;
pub(crate) use records::{Chunk, Records, Span};

use crate::text::encoding::{self, BYTE_ORDER_MARK, END_OF_FILE, decode};
use crate::{Error, InputError};

/// How much is read at once: some thousands of short puzzles, and still within a core's cache.
pub(crate) const BUFFER: usize = 256 << 10;
/// The most that one puzzle or one side file may take.
const LIMIT: usize = 64 << 20;

/// Asked when the reader has nothing yet: whether to go on waiting.
pub(crate) type KeepWaiting<'a> = &'a dyn Fn() -> bool;

/// A file or stream of puzzles, read in constant memory.
///
/// It may be UTF-8, UTF-16 or a Windows code page, with or without a byte-order mark, and with any line ends.
/// A reader that waits for its data can fail with [`ErrorKind::Interrupted`] now and then: it is asked
/// again, unless the run has been cancelled.
pub struct Input<R> {
    reader: R,
    buffer: Buffer,
}

#[derive(Default)]
struct Buffer {
    name: String,
    bytes: Vec<u8>,
    /// How much is read at once.
    room: usize,
    /// `bytes[start..end]` is read and not yet consumed.
    start: usize,
    end: usize,
    at_end: bool,
    /// The last read left room in the buffer, so there may be no more to come.
    ran_short: bool,
    /// The bytes are not taken for text.
    is_raw: bool,
    /// All that was read, unconverted, for as long as the input may turn out to be binary.
    original: Option<Vec<u8>>,
    encoding_is_known: bool,
    utf16: Option<Decoder>,
    lone_cr: Option<bool>,
}

impl<R: Read> Input<R> {
    /// Wraps a reader, which needs no buffer of its own. `name` is for messages.
    pub fn new(name: &str, reader: R) -> Self {
        Self { reader, buffer: Buffer { name: name.to_owned(), room: BUFFER, ..Buffer::default() } }
    }

    /// Waits for a buffer's worth or the end, so that a short input gets a short buffer. Call it before reading.
    pub(crate) fn fitted(self) -> Result<Input<impl Read>, Error> {
        let (Self { mut reader, buffer }, mut start) = (self, Vec::new());
        let read = reader.by_ref().take(BUFFER as u64).read_to_end(&mut start);
        let length = read.map_err(|cause| Error::Read { file: buffer.name.clone(), cause })?;
        let rest = reader.take(if length < BUFFER { 0 } else { u64::MAX });
        let room = BUFFER.min(2 * length + 2);
        Ok(Input { reader: Cursor::new(start).chain(rest), buffer: Buffer { room, ..buffer } })
    }

    /// The input's name in messages.
    pub fn name(&self) -> &str {
        &self.buffer.name
    }

    pub(crate) fn boxed<'a>(self) -> Input<Box<dyn Read + Send + 'a>>
    where
        R: Send + 'a,
    {
        Input { reader: Box::new(self.reader), buffer: self.buffer }
    }

    /// Keeps the bytes as they come, until [`settle`](Self::settle). Call it before reading.
    pub(crate) fn keep_original(&mut self) {
        self.buffer.original = Some(Vec::new());
    }

    /// Whether what has been read has `magic` at `offset`, or at that offset past a preamble.
    pub(crate) fn has_magic(&self, offset: usize, magic: &[u8]) -> bool {
        let original = self.buffer.original.as_deref().unwrap_or_default();
        let Some(rest) = original[..original.len().min(HEAD)].get(offset..) else { return false };
        // Text may mention the magic, but has no control bytes there.
        let is_header = |at: usize| at == 0 || original[at..].iter().take(offset + 256).any(is_control);
        memchr::memmem::find_iter(rest, magic).any(is_header)
    }

    /// Says whether the input is to be read as it is, or as text.
    pub(crate) fn settle(&mut self, is_binary: bool) {
        let buffer = &mut self.buffer;
        if let Some(bytes) = buffer.original.take().filter(|_| is_binary) {
            (buffer.start, buffer.end, buffer.bytes) = (0, bytes.len(), bytes);
            (buffer.is_raw, buffer.encoding_is_known) = (true, false);
        }
    }

    /// The whole input, as it is.
    pub(crate) fn into_bytes(mut self) -> Result<Vec<u8>, Error> {
        self.buffer.is_raw = true;
        while !self.buffer.at_end {
            self.fill(&|| true)?;
            self.refuse_over_limit(self.pending().len(), 1)?;
        }
        self.buffer.bytes.truncate(self.buffer.end);
        Ok(self.buffer.bytes)
    }

    /// The first whole lines, and whether they are all that detection will get.
    pub(crate) fn head(&self) -> (String, bool) {
        let is_over_limit = self.pending().len() > LIMIT;
        let (head, is_full) = head::of(if is_over_limit { self.pending() } else { self.whole_lines() });
        (decode(&head).into_owned(), is_full || is_over_limit || self.buffer.at_end)
    }

    /// Whether the input starts as programs, archives and pictures do. A stray control byte is not enough.
    pub(crate) fn is_binary(&self) -> bool {
        let controls = |length| self.pending().iter().take(length).filter(|byte| is_control(byte)).count();
        controls(64) > 0 && controls(256) >= 6
    }

    pub(crate) fn is_in_mid_line(&self) -> bool {
        self.whole_lines().len() < self.pending().len()
    }

    fn pending(&self) -> &[u8] {
        &self.buffer.bytes[self.buffer.start..self.buffer.end]
    }

    fn whole_lines(&self) -> &[u8] {
        let pending = self.pending();
        if self.buffer.at_end {
            return pending;
        }
        let last = memchr::memrchr(b'\n', pending).filter(|_| self.buffer.encoding_is_known);
        last.map_or(&[], |last| &pending[..=last])
    }

    /// Refuses the pending bytes, which start at `line`, if their first puzzle has `length` too many.
    fn refuse_over_limit(&self, length: usize, line: u64) -> Result<(), InputError> {
        if length <= LIMIT {
            return Ok(());
        }
        let message = format!("expected at most {} MiB for one puzzle or word list", LIMIT >> 20);
        Err(InputError::new(self.name(), line, &decode(&self.pending()[..200]), 0..0, message))
    }

    /// Reads more, or finds the end. Returns false if it was told to stop waiting.
    pub(crate) fn fill(&mut self, keep_waiting: KeepWaiting<'_>) -> Result<bool, Error> {
        // Callers search all that is pending after each fill. Doubling a large puzzle keeps that linear.
        let held = self.pending().len();
        let goal = if held > BUFFER { (held * 2).min(LIMIT + 1) } else { 0 };
        loop {
            let buffer = &mut self.buffer;
            buffer.make_room();
            match self.reader.read(&mut buffer.bytes[buffer.end..]) {
                Ok(length) => buffer.accept(length),
                Err(error) if error.kind() == ErrorKind::Interrupted && keep_waiting() => continue,
                Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(false),
                Err(cause) => return Err(Error::Read { file: buffer.name.clone(), cause }),
            }
            if buffer.at_end || buffer.end - buffer.start >= goal {
                return Ok(true);
            }
        }
    }
}

/// Whether text has no use for a byte.
fn is_control(byte: &u8) -> bool {
    byte.is_ascii_control() && !b"\t\n\r\x0c\x1b".contains(byte)
}

impl Buffer {
    fn make_room(&mut self) {
        if self.bytes.is_empty() {
            self.bytes = vec![0; self.room];
        }
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.bytes.len() - self.end < self.room / 2 {
            self.bytes.resize(self.end + self.room, 0);
        }
    }

    /// Takes in `length` bytes that were read to the end of the pending ones.
    fn accept(&mut self, length: usize) {
        let fresh = self.end;
        self.end += length;
        self.at_end = length == 0;
        self.ran_short = self.end < self.bytes.len();
        self.original.take_if(|original| original.len() > 2 * HEAD);
        if let Some(original) = &mut self.original {
            original.extend_from_slice(&self.bytes[fresh..self.end]);
        }
        if !self.is_raw {
            self.convert(fresh);
        }
    }

    /// Converts the bytes from `fresh` on, as far as finding lines needs it.
    fn convert(&mut self, mut fresh: usize) {
        if !self.encoding_is_known {
            if self.end < encoding::SIGNATURE && !self.at_end {
                return;
            }
            self.encoding_is_known = true;
            self.utf16 = encoding::utf16(&self.bytes[..self.end]).map(Encoding::new_decoder_with_bom_removal);
            if self.bytes[..self.end].starts_with(BYTE_ORDER_MARK) {
                self.start = BYTE_ORDER_MARK.len();
            }
            fresh = self.start;
        }
        if let Some(decoder) = self.utf16.as_mut().filter(|_| encoding::DECODES) {
            // Two bytes become three at most; the rest is for a character that the decoder holds.
            let mut text = String::with_capacity((self.end - fresh) * 2 + 16);
            let _ = decoder.decode_to_string(&self.bytes[fresh..self.end], &mut text, self.at_end);
            self.end = fresh + text.len();
            self.bytes.resize(self.bytes.len().max(self.end), 0);
            self.bytes[fresh..self.end].copy_from_slice(text.as_bytes());
        }
        if self.lone_cr.is_none() {
            self.lone_cr = encoding::ends_lines_in_cr(&self.bytes[fresh.saturating_sub(1)..self.end]);
            fresh = self.start;
        }
        if self.lone_cr == Some(true) {
            self.bytes[fresh..self.end].iter_mut().filter(|byte| **byte == b'\r').for_each(|cr| *cr = b'\n');
        }
        if self.at_end && self.bytes[self.start..self.end].ends_with(&[END_OF_FILE]) {
            self.end -= 1;
        }
    }
}
