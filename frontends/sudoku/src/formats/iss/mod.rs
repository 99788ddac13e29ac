//! The text of Interactive Sudoku Solver (ISS): constraints such as `.Cage~12~R1C1~R1C2`, one after another.

mod grid;
mod grid_rules;
mod own_rules;
mod read;
mod tree;
mod write;

use quandary_puzzle::{Fit, Form, Options};

pub(super) use read::read;
pub(super) use write::write;

use super::common::titles::{is_empty_or_comment, is_title};
use crate::rules::{grid_rules, mark_kinds};
use crate::text::past_filler;

/// Empty lines and comments may stand anywhere in a puzzle, so a file has only one.
pub(super) const ISS: Form =
    Form::split_by("iss", |_, _| None).skipping(is_empty_or_comment).headed_by(is_heading).recognised_by(fit);

/// The items that are no rule's own.
const NAMES: &str = "Shape NoBoxes RegionSize Jigsaw ChaosConstruction Var Doppelganger FullRankTies Windoku DisjointSets \
    AntiConsecutive StrictKropki RegionSameValues Given Pair PairX Binary BinaryX NFA Regex ConnectedValues SearchPriority \
    Or And Replicate";

fn is_heading(line: &[u8]) -> bool {
    !line.trim_ascii().starts_with(b".") && is_title(line)
}

pub(super) fn fit(head: &str, _: &Options) -> Fit {
    let is_filler = |line: &[u8]| is_empty_or_comment(line) || is_heading(line);
    let Some(first) = past_filler(head, is_filler).trim_start().strip_prefix('.') else { return Fit::No };
    let (name, rest) = first.split_at(first.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(first.len()));
    let lists = mark_kinds()
        .map(|kind| kind.iss.names)
        .chain(grid_rules().filter_map(|rule| rule.iss))
        .chain([NAMES]);
    // A grid of letters may start with `.X`, but has no `~`.
    let is_known = name.len() > 1 && lists.flat_map(|list| list.split(' ')).any(|known| known == name);
    if is_known || rest.starts_with('~') { Fit::Certain } else { Fit::No }
}
