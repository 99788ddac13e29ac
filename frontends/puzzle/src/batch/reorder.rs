//! Puts the results of chunks back in input order, holding only a bounded amount.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Sink, Summary};
use crate::{Error, InputError, Sheet};

/// How much finished work may wait for a slow chunk before its threads wait too.
const PARKED_BYTES: usize = 8 << 20;
/// How many different omissions are remembered, so as not to be repeated.
const REMEMBERED: usize = 1000;

pub(super) enum Message {
    Error(InputError),
    Warning(String),
    Note(String),
    Sheet(Box<Sheet>),
    /// A warning that is given only for the file's first puzzle that has it: its text, and that after its place.
    Omission(String, String),
}

/// Why a file's results end early.
pub(crate) enum Halt {
    Cancelled,
    Failed(Error),
}

/// Results that are not yet written: all or part of one chunk's.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) bytes: Vec<u8>,
    /// Each with the length that `bytes` had when it arose.
    pub(super) messages: Vec<(usize, Message)>,
    pub(super) summary: Summary,
    /// Set if nothing may be written after this piece.
    pub(super) halt: Option<Halt>,
}

impl Piece {
    /// About how much memory the piece holds.
    pub(super) fn weight(&self) -> usize {
        let elements =
            |sheet: &Sheet| sheet.puzzle.iter().chain(&sheet.solution).map(|own| own.elements.len()).sum();
        let drawn: usize = self
            .messages
            .iter()
            .map(|own| if let Message::Sheet(sheet) = &own.1 { elements(sheet) } else { 0 })
            .sum();
        self.bytes.len() + 512 * (self.messages.len() + 1) + 128 * drawn
    }
}

struct Queue<'a> {
    sink: &'a mut (dyn Sink + Send),
    summary: &'a mut Summary,
    /// The chunk whose results are written next.
    turn: u64,
    parked: BTreeMap<u64, Piece>,
    parked_bytes: usize,
    failure: Option<Error>,
    omissions: BTreeSet<String>,
}

/// The way out for a file's results, shared by its threads.
pub(super) struct ReorderBuffer<'a> {
    queue: Mutex<Queue<'a>>,
    moved: Condvar,
    halted: AtomicBool,
}

impl<'a> ReorderBuffer<'a> {
    pub(super) fn new(sink: &'a mut (dyn Sink + Send), summary: &'a mut Summary) -> Self {
        let queue = Queue {
            sink,
            summary,
            turn: 0,
            parked: BTreeMap::new(),
            parked_bytes: 0,
            failure: None,
            omissions: BTreeSet::new(),
        };
        Self { queue: Mutex::new(queue), moved: Condvar::new(), halted: AtomicBool::new(false) }
    }

    pub(super) fn is_halted(&self) -> bool {
        self.halted.load(Ordering::Relaxed)
    }

    /// Lets no thread wait for a turn that will not come.
    pub(super) fn abandon(&self) {
        let _queue = self.wait_while(|_| false);
        self.halted.store(true, Ordering::Relaxed);
        self.moved.notify_all();
    }

    /// Writes part of a chunk's results if it is that chunk's turn, or, with `wait`, when it is.
    pub(super) fn flush(&self, chunk: u64, piece: &mut Piece, wait: bool) {
        let mut queue = self.wait_while(|queue| wait && queue.turn != chunk);
        if queue.turn == chunk {
            self.deliver(&mut queue, piece);
        }
    }

    /// Takes the last of a chunk's results, and leaves `piece` empty.
    pub(super) fn finish(&self, chunk: u64, piece: &mut Piece) {
        let mut queue = self.wait_while(|queue| queue.turn != chunk && queue.parked_bytes > PARKED_BYTES);
        if queue.turn != chunk {
            queue.parked_bytes += piece.weight();
            queue.parked.insert(chunk, mem::take(piece));
            return;
        }
        self.deliver(&mut queue, piece);
        let mut turn = chunk + 1;
        while let Some(mut next) = queue.parked.remove(&turn) {
            queue.parked_bytes -= next.weight();
            self.deliver(&mut queue, &mut next);
            turn += 1;
        }
        queue.turn = turn;
        self.moved.notify_all();
    }

    /// What ended the file early, if it was not a cancellation.
    pub(super) fn into_failure(self) -> Option<Error> {
        self.queue.into_inner().unwrap_or_else(PoisonError::into_inner).failure
    }

    fn wait_while(&self, blocked: impl Fn(&Queue<'a>) -> bool) -> MutexGuard<'_, Queue<'a>> {
        let queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let queue = self.moved.wait_while(queue, |queue| !self.is_halted() && blocked(queue));
        queue.unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver(&self, queue: &mut Queue<'_>, piece: &mut Piece) {
        let (summary, halt) = (mem::take(&mut piece.summary), piece.halt.take());
        if !self.is_halted() {
            let halt = write(queue.sink, piece, &mut queue.omissions)
                .map_or_else(|e| Some(Halt::Failed(Error::Write(e))), |()| halt);
            queue.summary.add(&summary);
            queue.sink.progress(queue.summary);
            if let Some(halt) = halt {
                if let Halt::Failed(error) = halt {
                    queue.failure = Some(error);
                }
                self.halted.store(true, Ordering::Relaxed);
                self.moved.notify_all();
            }
        }
        piece.bytes.clear();
        piece.messages.clear();
    }
}

/// Sends results and messages in the order in which they arose.
fn write(sink: &mut dyn Sink, piece: &mut Piece, omissions: &mut BTreeSet<String>) -> std::io::Result<()> {
    let mut written = 0;
    for (position, message) in &mut piece.messages {
        if matches!(message, Message::Omission(text, _) if omissions.contains(text)) {
            continue;
        }
        sink.results(&piece.bytes[written..*position])?;
        written = *position;
        match message {
            Message::Error(error) => sink.error(error),
            Message::Warning(warning) => sink.warning(warning),
            Message::Note(note) => sink.note(note),
            Message::Sheet(sheet) => sink.sheet(mem::take(sheet))?,
            Message::Omission(text, placed) => {
                omissions.extend((omissions.len() < REMEMBERED).then(|| text.clone()));
                sink.warning(placed);
            }
        }
    }
    sink.results(&piece.bytes[written..])
}
