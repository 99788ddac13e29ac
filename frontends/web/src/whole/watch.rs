//! A search that the page moves a few steps at a time.

use quandary_engine::Preset;
use quandary_puzzle::{Action, Event, Replay, Role};
use serde_json::{Value, json};

use crate::reply::{Reply, sentence};
use crate::sheet::{BLOCK, Kind, Sheet};

/// A search under one preset.
pub(super) struct Watch {
    replay: Replay,
    latest: Option<Event>,
}

impl Watch {
    /// A search that has not begun.
    pub(super) fn new(sheet: &Sheet, preset: &str) -> Reply<Self> {
        let settings = match preset {
            "crossing" => quandary_crossword::crossing(),
            _ => preset.parse::<Preset>().map_err(|refusal| refusal.to_string())?.into(),
        };
        let replay = match sheet.kind {
            Kind::Sudoku => Replay::new(sheet.sudoku()?, &settings),
            _ => Replay::new(sheet.crossword()?, &settings),
        };
        let replay = replay.map_err(sentence)?;
        Ok(Self {
            replay: if sheet.ignores_unread { replay.ignoring_unread() } else { replay },
            latest: None,
        })
    }

    /// Takes this many steps, or fewer if one finds a solution, and describes the board.
    pub(super) fn advance(&mut self, steps: usize) -> Value {
        for event in self.replay.by_ref().take(steps) {
            if self.latest.insert(event).action() == Action::Solve {
                break;
            }
        }
        let (replay, latest) = (&self.replay, self.latest.as_ref());
        let show = |cell| match replay.entry(cell) {
            Some(entry) => (replay.symbol(entry.value), name(entry.role)),
            None => (if replay.board().is_blocked(cell) { BLOCK } else { "" }.to_owned(), ""),
        };
        let (cells, roles): (Vec<_>, Vec<_>) = replay.board().cells().map(show).unzip();
        json!({
            "cells": cells,
            "roles": roles,
            "action": latest.map(|event| event.action().to_string()),
            "phrase": latest.map(Event::to_string),
            "guesses": replay.stats().decisions,
            "undos": replay.stats().undos,
            "solutions": replay.solutions(),
            "reason": replay.obstacle(),
        })
    }
}

fn name(role: Role) -> &'static str {
    match role {
        Role::Given => "given",
        Role::Guessed => "guessed",
        Role::Undone | Role::Rejected => "undone",
        _ => "forced",
    }
}
