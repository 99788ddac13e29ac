//! For each digit, whether it is among the cells that a box shares with a row or a column.
//!
//! These variables change no solution. Where few digits are given and the marks only compare them, proofs are about
//! where a digit can go in a box, and learned clauses are many times shorter if they can say so.

use quandary_engine::{Var, any_of};

use super::encoder::Encoder;
use crate::geometry::Group;

pub(crate) fn post(encoder: &mut Encoder<'_>) {
    let geometry = encoder.geometry;
    let full = |mut groups: Vec<Group>| {
        groups.retain(|group| group.cells.len() == geometry.values());
        groups
    };
    let boxes = full(geometry.regions());
    if boxes.len() * geometry.values() != geometry.grid_size() {
        return;
    }
    for (lines, digit) in [full(geometry.rows()), full(geometry.columns())]
        .iter()
        .flat_map(|lines| geometry.digits().map(move |digit| (lines, digit)))
    {
        // The segments of each line, and then those of each box.
        let mut choices: Vec<Vec<Var>> = vec![Vec::new(); lines.len() + boxes.len()];
        for (line, own) in (0..lines.len()).flat_map(|line| (0..boxes.len()).map(move |own| (line, own))) {
            let shared = lines[line].cells.iter().filter(|cell| boxes[own].cells.contains(cell));
            let places = Vec::from_iter(shared.map(|&cell| encoder.cells[cell].is(digit)));
            if !places.is_empty() {
                let has_it = encoder.model.bool();
                encoder.model.post(any_of(places).iff(has_it)).implied();
                [line, lines.len() + own].into_iter().for_each(|group| choices[group].push(has_it));
            }
        }
        for segments in choices.iter().filter(|segments| !segments.is_empty()) {
            encoder.model.post(any_of(segments)).implied();
            for (a, b) in (0..segments.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
                encoder.model.post(any_of([!segments[a], !segments[b]])).implied();
            }
        }
    }
}
