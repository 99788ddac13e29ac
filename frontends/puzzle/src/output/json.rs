//! The `json` form. An object is written a group of members at a time, so that a listing streams in constant
//! memory and a verdict need not wait for its diagnosis.

use serde::Serialize;

use super::counters::Counters;
use crate::task::verdict::Verdict;
use crate::text::printable_json;
use crate::{Cell, Clue, Diagnosis, Status};

pub(super) struct Origin<'a> {
    pub(super) source: &'a str,
    pub(super) index: u64,
    pub(super) kind: Option<&'a str>,
    pub(super) puzzle: Option<&'a str>,
    pub(super) title: Option<&'a str>,
}

#[derive(Serialize)]
struct Ending<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    #[serde(flatten)]
    reasons: Option<Reasons<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    advice: &'a [String],
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reasons<'a> {
    Clash {
        clash: Vec<&'a str>,
        rules: &'a [String],
        #[serde(skip_serializing_if = "Option::is_none")]
        culprit: Option<&'a str>,
        minimal: bool,
    },
    Ambiguity {
        differ: Vec<String>,
        suggest: Vec<&'a str>,
        minimal: bool,
    },
    Mistakes {
        mistakes: Vec<&'a str>,
        rules: &'a [String],
        minimal: bool,
    },
    Breach {
        violation: Breach<'a>,
        minimal: bool,
    },
}

#[derive(Serialize)]
struct Breach<'a> {
    rule: &'a str,
    cause: &'a str,
    cells: Vec<String>,
}

/// Writes an object as far as its diagnosis. [`end`] adds the rest.
pub(super) fn announce(out: &mut Vec<u8>, origin: &Origin<'_>, verdict: &Verdict, grids: &[Vec<u8>]) {
    write_origin(out, origin);
    write_tally(out, verdict);
    out.extend_from_slice(SOLUTIONS);
    (0..).zip(grids).for_each(|(before, grid)| answer(out, before, grid));
    out.push(b']');
}

/// Starts an object whose status can only follow its solutions.
pub(super) fn open(out: &mut Vec<u8>, origin: &Origin<'_>) {
    write_origin(out, origin);
    out.extend_from_slice(SOLUTIONS);
}

/// Opens the one list that may be too long to hold.
const SOLUTIONS: &[u8] = br#","solutions":["#;

pub(super) fn answer(out: &mut Vec<u8>, before: u64, grid: &[u8]) {
    out.extend((before > 0).then_some(b','));
    write_text(out, grid);
}

/// Adds the members of an object, which may also be no text at all.
pub(super) fn join(out: &mut Vec<u8>, object: &str) {
    let members = object.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    if let Some(members) = members.filter(|members| !members.is_empty()) {
        out.push(b',');
        out.extend_from_slice(printable_json(members).as_bytes());
    }
}

pub(super) fn close(out: &mut Vec<u8>, verdict: &Verdict) {
    out.push(b']');
    write_tally(out, verdict);
    end(out, verdict);
}

pub(super) fn end(out: &mut Vec<u8>, verdict: &Verdict) {
    let (is_invalid, stats) = (verdict.status == Status::Invalid, verdict.stats);
    let ending = Ending {
        error: verdict.reason.as_deref().filter(|_| is_invalid),
        reason: verdict.reason.as_deref().filter(|_| !is_invalid),
        unread: &verdict.unread,
        note: verdict.note.as_deref(),
        reasons: verdict.diagnosis.as_ref().and_then(|diagnosis| reasons(verdict.status, diagnosis)),
        advice: &verdict.advice.lines,
    };
    join(out, &verdict.assessment);
    let start = out.len();
    write(out, &ending);
    out[start] = b',';
    out.truncate(if out.len() == start + 2 { start } else { out.len() - 1 });
    if !is_invalid {
        let Counters { counts, seconds } = Counters::new(stats, verdict.time);
        out.extend_from_slice(br#","stats":{"strategy":"#);
        write_text(out, stats.strategy.name().as_bytes());
        for (name, count) in counts {
            write_number(key(out, name), count);
        }
        write(key(out, "seconds"), &seconds);
        out.push(b'}');
    }
    out.extend_from_slice(b"}\n");
}

fn reasons(status: Status, diagnosis: &Diagnosis) -> Option<Reasons<'_>> {
    fn labels(clues: &[Clue]) -> Vec<&str> {
        clues.iter().map(Clue::label).collect()
    }
    let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect();
    let (rules, minimal) = (diagnosis.rules(), diagnosis.is_minimal());
    Some(match (status, diagnosis.violation()) {
        (Status::None, _) => {
            Reasons::Clash { clash: labels(diagnosis.clash()), rules, culprit: diagnosis.culprit(), minimal }
        }
        (Status::Multiple, _) => Reasons::Ambiguity {
            differ: names(diagnosis.differ()),
            suggest: labels(diagnosis.suggest()),
            minimal,
        },
        (Status::Wrong, None) => Reasons::Mistakes { mistakes: labels(diagnosis.mistakes()), rules, minimal },
        (Status::Wrong, Some(broken)) => {
            let violation =
                Breach { rule: broken.rule(), cause: broken.cause(), cells: names(broken.cells()) };
            Reasons::Breach { violation, minimal }
        }
        _ => return None,
    })
}

// The members that every record has are written directly, since serde would look for escapes in each key.

fn write_origin(out: &mut Vec<u8>, origin: &Origin<'_>) {
    out.extend_from_slice(br#"{"source":"#);
    write_text(out, origin.source.as_bytes());
    write_number(key(out, "index"), origin.index);
    for (name, text) in [("kind", origin.kind), ("puzzle", origin.puzzle), ("title", origin.title)] {
        match text {
            Some(text) => write_text(key(out, name), text.as_bytes()),
            None => key(out, name).extend_from_slice(b"null"),
        }
    }
}

fn write_tally(out: &mut Vec<u8>, &Verdict { status, count, complete, .. }: &Verdict) {
    write_text(key(out, "status"), status.word().as_bytes());
    write_number(key(out, "count"), count);
    key(out, "complete").extend_from_slice(if complete { b"true" } else { b"false" });
}

#[inline(always)]
fn key<'a>(out: &'a mut Vec<u8>, name: &str) -> &'a mut Vec<u8> {
    out.extend_from_slice(b",\"");
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b"\":");
    out
}

#[inline(always)]
fn write_number(out: &mut Vec<u8>, number: u64) {
    if number < 10 { out.push(b'0' + number as u8) } else { write(out, &number) }
}

fn write_text(out: &mut Vec<u8>, text: &[u8]) {
    let is_odd = |byte: u8| (byte.wrapping_sub(b' ') > b'~' - b' ') | (byte == b'"') | (byte == b'\\');
    if text.iter().fold(0, |any, &byte| any | u8::from(is_odd(byte))) != 0 {
        return write(out, &str::from_utf8(text).unwrap_or_default());
    }
    out.push(b'"');
    out.extend_from_slice(text);
    out.push(b'"');
}

/// Appends a value, with nothing raw in it that a terminal would obey.
fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value).expect("every key is a string");
    if out[start..].iter().copied().fold(0, u8::max) >= 0x7f {
        let raw = out.split_off(start);
        out.extend_from_slice(printable_json(&String::from_utf8_lossy(&raw)).as_bytes());
    }
}
