//! Writes ipuz, which holds regions, extra groups and cages.

use serde_json::{Value, json};

use crate::Sudoku;
use crate::details::JsonFormat;
use crate::formats::common::writing::{Part, add_fields, has_usual_boxes, json_rows, refuse_loss, stored};
use crate::geometry::Geometry;
use crate::rules::{cage, diagonal, extra_region, windoku};
use crate::symbols::Symbols;

pub(crate) fn write(puzzle: &Sudoku, answer: Option<&[i64]>) -> Result<String, String> {
    // A `charset` has one character for each value, so longer symbols become numbers.
    if puzzle.symbols != Symbols::Numbers && !puzzle.symbols.can_be_packed(puzzle.side()) {
        return write(&Sudoku { symbols: Symbols::Numbers, ..puzzle.clone() }, answer);
    }
    let (geometry, side) = (&puzzle.geometry, puzzle.side());
    let covers_the_grid = !matches!(geometry, Geometry::Jigsaw(regions) if regions.contains(&None));
    refuse_loss(puzzle, |part| match part {
        Part::UnusualBoxes => true,
        Part::Regions => covers_the_grid,
        Part::Rule(rule) => rule.is_only_groups(),
        Part::Marks(kind) => kind == &cage::KIND || kind == &extra_region::KIND,
        Part::Candidates | Part::Layout => false,
    })?;
    if geometry.is_blocked() {
        return Err("the blocked boxes".to_owned());
    }
    let place = |&index: &usize| [index % side + 1, index / side + 1];
    let places = |cells: &[usize]| cells.iter().map(place).collect::<Vec<_>>();
    let regions = geometry.regions().into_iter().filter(|_| !has_usual_boxes(puzzle));
    let mut zones: Vec<Value> =
        regions.map(|region| json!({"cells": places(&region.cells), "style": {"border": 2}})).collect();
    let groups = puzzle.rules.iter().flat_map(|rule| (rule.groups)(geometry)).map(|group| group.cells);
    let extra = puzzle.marks_of(&extra_region::KIND).map(|mark| mark.cells.clone());
    zones.extend(
        groups.chain(extra).map(|cells| json!({"cells": places(&cells), "style": {"highlight": true}})),
    );
    let cages = puzzle.marks_of(&cage::KIND).map(|cage| match cage.number() {
        Some(sum) => json!({"cells": places(&cage.cells), "value": sum, "operator": "+"}),
        None => json!({"cells": places(&cage.cells)}),
    });
    let cages: Vec<Value> = cages.collect();

    let kinds = [
        ("", true),
        ("/latinsquare", geometry.is_latin()),
        ("/jigsawsudoku", puzzle.box_shape().is_none()),
        ("/diagonalsudoku", diagonal::BOTH.iter().all(|rule| puzzle.rules.contains(rule))),
        ("/hypersudoku", puzzle.rules.contains(&windoku::RULE)),
        ("/killersudoku", !cages.is_empty()),
    ];
    let kinds = kinds
        .iter()
        .filter(|(_, applies)| *applies)
        .map(|(name, _)| format!("http://ipuz.org/sudoku{name}#1"));
    let details = &puzzle.details;
    let html =
        |text: &str| (!text.is_empty()).then(|| html_escape::encode_text(text).replace('\n', "<br>").into());
    let solution = answer.map(Vec::from).or_else(|| stored(puzzle, details.solution_to_write()));
    let fields = [
        ("version", Some(json!("http://ipuz.org/v2"))),
        ("kind", Some(kinds.collect())),
        ("title", html(&details.title)),
        ("author", html(&details.author)),
        ("intro", html(&details.prose)),
        ("charset", puzzle.symbols.can_be_packed(side).then(|| puzzle.symbols.list(side).concat().into())),
        ("boxes", Some(has_usual_boxes(puzzle).into())),
        ("puzzle", Some(json_rows(puzzle, &puzzle.given_values()))),
        ("saved", stored(puzzle, &details.entries).map(|entries| json_rows(puzzle, &entries))),
        ("solution", solution.map(|solution| json_rows(puzzle, &solution))),
        ("zones", (!zones.is_empty()).then(|| zones.into())),
        ("cages", (!cages.is_empty()).then(|| cages.into())),
    ];
    let mut document: Value = fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    add_fields(puzzle, JsonFormat::Ipuz, "puzzle", &mut document);
    Ok(format!("{document}\n"))
}
