//! A Sudoku as variables and constraints: one variable for each open cell, and a few helpers on large grids.

use quandary_engine::{Model, Var, all_different, table};

use crate::Sudoku;
use crate::rules::common::{Encoder, Mark, pairs_where};

pub(crate) fn post(puzzle: &Sudoku, model: &mut Model) -> Vec<Var> {
    let (geometry, marks, groups) = (&puzzle.geometry, &puzzle.marks, puzzle.groups());
    let mut encoder = Encoder::new(model, geometry);
    for group in &groups {
        let cells = encoder.vars(&group.cells);
        encoder.model.post(all_different(cells)).label(&*group.label);
    }
    for rule in puzzle.rules.iter() {
        let allowed =
            rule.negative.is_some().then(|| pairs_where(encoder.values, &rule.relation(geometry, marks)));
        for pair in rule.pairs(geometry, marks) {
            let constraint = match &allowed {
                Some(allowed) => table(encoder.vars(&pair), allowed),
                None => all_different(encoder.vars(&pair)),
            };
            encoder.model.post(constraint).label(rule.label(pair, geometry));
        }
    }
    for mark in marks {
        let label = mark.label(geometry);
        for constraint in (mark.kind.constraints)(mark, &encoder.vars(&mark.cells), &mut encoder) {
            encoder.model.post(constraint).label(&*label);
        }
    }
    for kind in puzzle.mark_kinds() {
        let marks: Vec<&Mark> = puzzle.marks_of(kind).collect();
        (kind.post_implied)(&marks, &groups, &mut encoder);
    }
    encoder.cells
}
