//! A search that the page moves a few steps at a time.

use quandary_engine::Preset;
use quandary_puzzle::{Action, Event, Replay, Role};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::sheet::{BLOCK, Kind, Sheet};
use crate::{Reply, sentence};

/// A search under one preset.
#[wasm_bindgen]
pub struct Watch {
    replay: Replay,
    latest: Option<Event>,
}

#[wasm_bindgen]
impl Watch {
    /// A search that has not begun.
    #[wasm_bindgen(constructor)]
    pub fn new(sheet: &str, preset: &str) -> Result<Watch, String> {
        let sheet = Sheet::parse(sheet)?;
        let settings = match preset {
            "crossing" => quandary_crossword::crossing(),
            _ => preset.parse::<Preset>().map_err(|refusal| refusal.to_string())?.into(),
        };
        let replay = match sheet.kind {
            Kind::Sudoku => Replay::new(sheet.sudoku()?, &settings),
            Kind::Crossword => Replay::new(sheet.crossword()?, &settings),
        };
        let replay = replay.map_err(sentence)?;
        Ok(Self {
            replay: if sheet.ignores_unread { replay.ignoring_unread() } else { replay },
            latest: None,
        })
    }

    /// Takes this many steps, or fewer if one finds a solution, and describes the board.
    pub fn advance(&mut self, steps: usize) -> Reply {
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
        let frame = json!({
            "cells": cells,
            "roles": roles,
            "action": latest.map(|event| event.action().to_string()),
            "phrase": latest.map(Event::to_string),
            "guesses": replay.stats().decisions,
            "undos": replay.stats().undos,
            "solutions": replay.solutions(),
            "reason": replay.obstacle(),
        });
        Ok(frame.to_string())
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
