//! A grid's figures, and how it stands to the usual rules.

use std::collections::BTreeMap;

use quandary_puzzle::Cell;
use serde::Serialize;

use super::paragraph;
use crate::blocks::{SHORTEST, most_words};
use crate::grid::Grid;
use crate::wording::counted;
use crate::{Direction, Slot};

#[derive(Serialize)]
pub(super) struct Survey {
    rows: usize,
    columns: usize,
    words: usize,
    /// The most that is usual.
    most_words: usize,
    blocks: usize,
    mean_length: f64,
    /// How many entries have each length.
    lengths: BTreeMap<usize, usize>,
    symmetry: Option<&'static str>,
    pieces: usize,
    short: Vec<String>,
    unchecked: Vec<String>,
}

impl Survey {
    pub(super) fn of(grid: &Grid) -> Self {
        let (outline, mut lengths, mut uses) =
            (grid.outline(), BTreeMap::new(), BTreeMap::<Cell, usize>::new());
        for slot in &grid.slots {
            *lengths.entry(slot.length()).or_default() += 1;
            slot.cells().for_each(|cell| *uses.entry(cell).or_default() += 1);
        }
        let letters: usize = grid.slots.iter().map(|slot| slot.length()).sum();
        Self {
            rows: grid.rows,
            columns: grid.columns,
            words: grid.slots.len(),
            most_words: most_words(grid.rows, grid.columns),
            blocks: outline.open.count_zeros(),
            mean_length: (100.0 * letters as f64 / grid.slots.len().max(1) as f64).round() / 100.0,
            lengths,
            symmetry: symmetry(grid),
            pieces: outline.pieces(),
            short: grid.slots.iter().filter(|slot| slot.length() < SHORTEST).map(Slot::to_string).collect(),
            unchecked: outline
                .open_cells()
                .filter(|cell| uses.get(cell) != Some(&2))
                .map(|cell| cell.to_string())
                .collect(),
        }
    }

    pub(super) fn figures(&self) -> String {
        let Self { rows, columns, blocks, mean_length, .. } = self;
        let (words, share) = (counted(self.words, "word"), 100.0 * *blocks as f64 / (rows * columns) as f64);
        format!(
            "{columns}×{rows}: {words}, {} ({share:.0}%), mean length {mean_length:.2}\n",
            counted(*blocks, "block")
        )
    }

    pub(super) fn lengths(&self) -> String {
        let lengths = self.lengths.iter().map(|(length, count)| format!("{count}~of~{length}"));
        paragraph(&format!("lengths: {}", Vec::from_iter(lengths).join(", ")))
    }

    /// A line for each rule.
    pub(super) fn verdict(&self) -> String {
        let listed = |what: &str, items: &[String]| {
            let more = if items.len() > 12 { ", ..." } else { "" };
            (!items.is_empty()).then(|| {
                format!("{}: {}{more}", counted(items.len(), what), items[..items.len().min(12)].join(", "))
            })
        };
        let rules = [
            (
                format!("{} symmetry", self.symmetry.unwrap_or_default()),
                self.symmetry.is_none().then(|| "no symmetry".to_owned()),
            ),
            (
                "all in one piece".to_owned(),
                (self.pieces > 1).then(|| format!("{} pieces that no word joins", self.pieces)),
            ),
            (format!("no word has fewer than {SHORTEST} letters"), listed("short word", &self.short)),
            ("every square is in two words".to_owned(), listed("unchecked square", &self.unchecked)),
            (
                format!("no more than {} words", self.most_words),
                (self.words > self.most_words)
                    .then(|| format!("{} words, where {} is the usual limit", self.words, self.most_words)),
            ),
        ];
        let line = |(kept, fault): (String, Option<String>)| {
            fault.map_or(format!("ok: {kept}"), |fault| format!("fault: {fault}"))
        };
        rules.into_iter().map(|rule| paragraph(&line(rule))).collect()
    }
}

/// The first symmetry that takes the slots to themselves.
fn symmetry(grid: &Grid) -> Option<&'static str> {
    let (bottom, right) = (grid.rows - 1, grid.columns - 1);
    let ends = |slot: &Slot| {
        let (row, column, more) = (slot.start().row(), slot.start().column(), slot.length() - 1);
        [
            (row, column),
            if slot.direction() == Direction::Across { (row, column + more) } else { (row + more, column) },
        ]
    };
    let images = |[flips_rows, flips_columns, transposes]: [bool; 3]| {
        let image = |(row, column)| {
            let flipped = (
                if flips_rows { bottom - row } else { row },
                if flips_columns { right - column } else { column },
            );
            if transposes { (flipped.1, flipped.0) } else { flipped }
        };
        let images = grid.slots.iter().map(|slot| ends(slot).map(image)).map(|[a, b]| (a.min(b), a.max(b)));
        images.collect::<std::collections::BTreeSet<_>>()
    };
    let kinds = [
        ("rotational", [true, true, false]),
        ("left-right", [false, true, false]),
        ("top-bottom", [true, false, false]),
        ("diagonal", [false, false, true]),
        ("diagonal", [true, true, true]),
    ];
    let own = images([false; 3]);
    kinds
        .into_iter()
        .find(|&(_, kind)| (bottom == right || !kind[2]) && images(kind) == own)
        .map(|(name, _)| name)
}
