//! The `json` form. Objects are written piece by piece, so that a listing streams in constant memory.

use std::io::Write;

use quandary_engine::Stats;
use serde_json::{Value, json};

use crate::verdict::Verdict;
use crate::{Cell, Clue, Diagnosis, Status};

/// A puzzle's source, its number there, and its kind (empty if that is not known).
type Origin<'a> = (&'a str, u64, &'a str);

/// Writes an object as far as its diagnosis. [`write_ending`] adds the rest.
pub(super) fn announce(out: &mut Vec<u8>, origin: Origin<'_>, verdict: &Verdict, grids: &[Vec<u8>]) {
    write_origin(out, origin);
    write_status(out, verdict);
    out.extend_from_slice(br#","solutions":["#);
    for (before, grid) in (0..).zip(grids) {
        answer(out, before, grid);
    }
    out.push(b']');
}

/// Starts an object whose status can only follow its solutions.
pub(super) fn open(out: &mut Vec<u8>, origin: Origin<'_>) {
    write_origin(out, origin);
    out.extend_from_slice(br#","solutions":["#);
}

pub(super) fn answer(out: &mut Vec<u8>, before: u64, grid: &[u8]) {
    write_string(out, if before > 0 { "," } else { "" }, &String::from_utf8_lossy(grid));
}

pub(super) fn close(out: &mut Vec<u8>, verdict: &Verdict) {
    out.push(b']');
    write_status(out, verdict);
    write_ending(out, verdict);
}

// Results are dropped below because writing to a `Vec` cannot fail.

fn write_string(out: &mut Vec<u8>, prefix: &str, text: &str) {
    out.extend_from_slice(prefix.as_bytes());
    let _ = serde_json::to_writer(out, text);
}

fn write_origin(out: &mut Vec<u8>, (source, index, kind): Origin<'_>) {
    write_string(out, r#"{"source":"#, source);
    let _ = write!(out, r#","index":{index},"kind":"#);
    let _ = serde_json::to_writer(out, &Some(kind).filter(|kind| !kind.is_empty()));
}

fn write_status(out: &mut Vec<u8>, Verdict { status, count, complete, .. }: &Verdict) {
    let _ = write!(out, r#","status":"{status}","count":{count},"complete":{complete}"#);
}

fn write_diagnosis(out: &mut Vec<u8>, status: Status, diagnosis: &Diagnosis) {
    let labels = |clues: &[Clue]| clues.iter().map(Clue::label).collect();
    let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Value>();
    let rules = ("rules", diagnosis.rules().into());
    let parts: Vec<(&str, Value)> = match (status, diagnosis.violation()) {
        (Status::None, _) => vec![("clash", labels(diagnosis.clash())), rules],
        (Status::Multiple, _) => {
            vec![("differ", names(diagnosis.differ())), ("suggest", labels(diagnosis.suggest()))]
        }
        (Status::Wrong, None) => vec![("mistakes", labels(diagnosis.mistakes())), rules],
        (Status::Wrong, Some(broken)) => {
            vec![(
                "violation",
                json!({"rule": broken.rule(), "cause": broken.cause(), "cells": names(broken.cells())}),
            )]
        }
        _ => return,
    };
    for (key, value) in parts.into_iter().chain([("minimal", diagnosis.is_minimal().into())]) {
        let _ = write!(out, r#","{key}":{value}"#);
    }
}

pub(super) fn write_ending(out: &mut Vec<u8>, verdict: &Verdict) {
    let is_invalid = verdict.status == Status::Invalid;
    if let Some(reason) = &verdict.reason {
        write_string(out, if is_invalid { r#","error":"# } else { r#","reason":"# }, reason);
    }
    if !verdict.unread.is_empty() {
        let _ = write!(out, r#","unread":{}"#, Value::from(&verdict.unread[..]));
    }
    if let Some(note) = &verdict.note {
        write_string(out, r#","note":"#, note);
    }
    if let Some(diagnosis) = &verdict.diagnosis {
        write_diagnosis(out, verdict.status, diagnosis);
    }
    if !is_invalid {
        let Stats { strategy, decisions, undos, failures, checks, propagations, restarts, .. } =
            verdict.stats;
        let (seconds, nanos) = (verdict.time.as_secs(), verdict.time.subsec_nanos());
        let _ = write!(out, r#","stats":{{"strategy":"{strategy}","decisions":{decisions},"undos":{undos},"#);
        let _ = write!(out, r#""failures":{failures},"checks":{checks},"propagations":{propagations},"#);
        let _ = write!(out, r#""restarts":{restarts},"seconds":{seconds}.{nanos:09}}}"#);
    }
    out.extend_from_slice(b"}\n");
}
