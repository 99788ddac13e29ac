//! Writes the `variant` form, which holds everything.

use quandary_puzzle::text::{printable, printable_json};

use super::layout;
use crate::Sudoku;
use crate::formats::common::headings::UNREAD;
use crate::formats::common::writing::{stored, symbols_setting, write_cells};
use crate::formats::rows;
use crate::geometry::Regions;

pub(crate) fn write(puzzle: &Sudoku, answer: Option<&[i64]>, out: &mut String) {
    let (geometry, side, givens) = (&puzzle.geometry, puzzle.side(), puzzle.given_values());
    let grid = answer.unwrap_or(&givens);
    *out += format!("puzzle: {}", printable(&puzzle.details.title.replace('\n', " "))).trim_end();
    out.push('\n');
    let plan = geometry.plan();
    plan.iter().filter(|_| geometry.is_free()).for_each(|plan| layout::write(plan, out));
    // A `box:` line also tells a plain puzzle's file from one in another form.
    let boxes = puzzle.box_shape().map(|(height, width)| format!("{height}x{width}"));
    let rules = (!puzzle.rules.is_empty()).then(|| puzzle.rules.names().join(", "));
    let boxes = boxes.filter(|_| !geometry.is_blocked());
    for (name, value) in [("box", boxes), ("symbols", symbols_setting(puzzle, grid, false)), ("rules", rules)]
    {
        out.extend(value.map(|value| format!("{name}: {value}\n")));
    }
    out.push_str("grid:\n");
    rows::write(puzzle, grid, " ", out);
    if let Some(Regions::Map(regions)) = plan.map(|plan| plan.regions) {
        out.push_str("regions:\n");
        let are_few = side <= 26 && regions.iter().flatten().all(|&region| region < 26);
        for row in regions.chunks(side) {
            let name = |region: &Option<u8>| match *region {
                Some(region) if are_few => char::from(b'A' + region).to_string(),
                Some(region) => (usize::from(region) + 1).to_string(),
                None => ".".to_owned(),
            };
            *out += &(row.iter().map(name).collect::<Vec<_>>().join(" ") + "\n");
        }
    }
    for machine in puzzle.machines() {
        *out += &format!("machine {}:\n", machine.name);
        out.extend(machine.source.iter().map(|line| format!("  {line}\n")));
    }
    for mark in &puzzle.marks {
        *out += &format!("{}\n", mark.describe(geometry));
    }
    let open: Vec<usize> =
        puzzle.candidates.iter().map(|&(index, _)| index).filter(|&index| grid[index] == 0).collect();
    for row in open.chunk_by(|a, b| geometry.cell(*a).row() == geometry.cell(*b).row()) {
        let entries: Vec<String> = row.iter().map(|&index| puzzle.clue_label(index)).collect();
        *out += &format!("candidates: {}\n", entries.join(" "));
    }
    for (answer, (_, cells)) in
        answer.into_iter().flat_map(|answer| geometry.layers().iter().map(move |layer| (answer, layer)))
    {
        let entry =
            |index: usize| format!(" {}={{{}}}", geometry.name(index), puzzle.symbols.symbol(answer[index]));
        *out += &format!("candidates:{}\n", String::from_iter(cells.clone().map(entry)));
    }
    write_details(puzzle, answer.is_none(), out);
}

fn write_details(puzzle: &Sudoku, is_unsolved: bool, out: &mut String) {
    let details = &puzzle.details;
    for (name, grid) in [("solution", details.solution_to_write()), ("entries", &details.entries)] {
        if let Some(grid) = stored(puzzle, grid).filter(|_| is_unsolved) {
            *out += &format!("{name}:\n");
            write_cells(puzzle, &grid, [".", "-1", " ", "\n"], out);
            out.push('\n');
        }
    }
    let author = Some(&details.author).filter(|author| !author.is_empty());
    for (name, text) in author
        .map(|author| ("author", author))
        .into_iter()
        .chain(details.comments.iter().chain(&details.columns).map(|text| ("comment", text)))
        .chain(details.unread.iter().map(|text| (UNREAD, text)))
    {
        *out += &format!("{name}: {}\n", printable(&text.replace('\n', " ")));
    }
    for field in &details.fields {
        let json = serde_json::Value::from_iter([(&*field.key, field.value.clone())]).to_string();
        *out += &format!("{}: {}\n", field.format.name(), printable_json(&json));
    }
    if !details.prose.is_empty() {
        out.push_str("prose:\n");
        for line in details.prose.lines() {
            *out += format!("  {}", printable(line)).trim_end();
            out.push('\n');
        }
    }
}
