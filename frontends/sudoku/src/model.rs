//! A Sudoku as variables and constraints: one variable for each open cell, and the helpers that its marks need.

use quandary_engine::{Constraint, Model, Var, all_different, table};

use crate::Sudoku;
use crate::rules::common::{Encoder, Mark, segments};

/// Gives the variables of the cells' values.
pub(crate) fn post(puzzle: &Sudoku, model: &mut Model) -> Vec<Var> {
    let (geometry, marks, groups) = (&puzzle.geometry, &puzzle.marks, puzzle.groups());
    let mut encoder = Encoder::new(model, geometry, &groups);
    for group in &groups {
        let cells = encoder.vars(&group.cells);
        encoder.model.post(all_different(cells)).label(group.label());
    }
    for rule in puzzle.rules.iter() {
        let allowed = rule.negative.is_some().then(|| encoder.pairs_where(&rule.relation(geometry, marks)));
        for pair in rule.pairs(geometry, marks) {
            let constraint = match &allowed {
                Some(allowed) => table(encoder.vars(&pair), allowed),
                None => all_different(encoder.vars(&pair)),
            };
            encoder.model.post(constraint).label(rule.label(&pair, geometry));
        }
        for (windows, cells) in rule.windows(geometry) {
            encoder.label = rule.label(&cells, geometry);
            let constraints = (windows.constraints)(&cells, &encoder.vars(&cells), &mut encoder);
            post_labelled([constraints, Vec::new()], &mut encoder);
        }
    }
    for (mark, label) in marks.iter().zip(puzzle.mark_labels()) {
        encoder.label = label;
        post_labelled(encoder.encode(mark), &mut encoder);
    }
    for kind in puzzle.mark_kinds() {
        let marks: Vec<&Mark> = puzzle.marks_of(kind).collect();
        (kind.post_implied)(&marks, &groups, &mut encoder);
    }
    if has_segments(puzzle) {
        segments::post(&mut encoder);
    }
    encoder.cells.iter().map(|&digit| digit - geometry.digit_offset()).collect()
}

/// Whether the model has [`segments`]. That turns on the givens, and so is part of the puzzle's shape.
pub(crate) fn has_segments(puzzle: &Sudoku) -> bool {
    let is_sparse = || puzzle.givens.iter().filter(|&&given| given != 0).count() < puzzle.geometry.values();
    puzzle.marks.iter().any(|mark| mark.kind.compares)
        && (7..=16).contains(&puzzle.geometry.values())
        && is_sparse()
}

fn post_labelled([own, implied]: [Vec<Constraint>; 2], encoder: &mut Encoder<'_>) {
    own.into_iter().for_each(|constraint| encoder.define(constraint));
    implied
        .into_iter()
        .for_each(|constraint| _ = encoder.model.post(constraint).label(&*encoder.label).implied());
}
