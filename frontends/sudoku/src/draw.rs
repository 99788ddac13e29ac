//! A Sudoku as a board: its givens, its regions, the usual picture for each rule, and the rules in words.

use indexmap::IndexSet;
use quandary_puzzle::text::wrapped;
use quandary_puzzle::{Board, Cell};

use crate::Sudoku;
use crate::geometry::{Geometry, REGION_LAYER};
use crate::rules::common::Mark;

/// The width of the prose in a terminal.
const WIDTH: usize = 48;

/// With the extra variables under the grid.
pub(crate) fn board(puzzle: &Sudoku) -> Board {
    drawn(puzzle, puzzle.geometry.extent())
}

pub(crate) fn grid_alone(puzzle: &Sudoku) -> Board {
    drawn(puzzle, (puzzle.geometry.height(), puzzle.side()))
}

/// Where only the regions are unknown, their numbers are left out, and an answer shows them by their borders.
pub(crate) fn without_numbering(puzzle: &Sudoku, answer: Option<&[i64]>) -> Option<Board> {
    let geometry = &puzzle.geometry;
    geometry.unknown_regions().filter(|_| geometry.layers().len() == 1)?;
    let mut board = grid_alone(puzzle);
    if let Some((digits, regions)) = answer.map(|answer| answer.split_at(geometry.grid_size())) {
        for (index, (&digit, &region)) in digits.iter().zip(regions).enumerate() {
            board.give(geometry.cell(index), digit);
            board.set_region(geometry.cell(index), region as usize);
        }
    }
    Some(board)
}

fn drawn(puzzle: &Sudoku, (rows, columns): (usize, usize)) -> Board {
    let (geometry, mut board) = (&puzzle.geometry, Board::new(rows, columns));
    for cell in board.cells() {
        let region = geometry.region(cell).filter(|_| !geometry.is_latin());
        board.set_region(cell, region.map_or(0, |region| region + 1));
        match geometry.index(cell.row(), cell.column()).map(|index| puzzle.givens[index]) {
            None if geometry.is_blocked() => board.block(cell),
            None => board.omit(cell),
            Some(0) => {}
            Some(given) => board.give(cell, given.into()),
        }
    }
    let is_shown = |cell: Cell| cell.row() < rows;
    for (layer, cells) in geometry.layers().iter().filter(|(_, cells)| is_shown(geometry.cell(cells.start))) {
        board.set_corner_text(geometry.cell(cells.start), &*layer.name);
    }
    for (index, values) in puzzle.candidates.iter().filter(|own| is_shown(geometry.cell(own.0))) {
        board.add_candidates(geometry.cell(*index), values.iter().map(|&value| value.into()));
    }
    puzzle.rules.iter().for_each(|rule| (rule.draw)(geometry, &mut board));
    let marks =
        puzzle.marks.iter().filter(|mark| is_drawn(mark, geometry) && is_shown(geometry.cell(mark.cells[0])));
    marks.for_each(|mark| (mark.kind.draw)(mark, geometry, &mut board));
    add_words(puzzle, &mut board);
    board
}

/// A mark that joins the grid to extra variables has no picture.
fn is_drawn(mark: &Mark, geometry: &Geometry) -> bool {
    geometry.layers().is_empty()
        || mark.cells.iter().all(|&index| geometry.layer_of(index) == geometry.layer_of(mark.cells[0]))
}

fn add_words(puzzle: &Sudoku, board: &mut Board) {
    let geometry = &puzzle.geometry;
    board.set_title(&*puzzle.details.title);
    board.set_instruction(instruction(puzzle));
    rules_in_words(puzzle).into_iter().for_each(|rule| board.add_rule(rule));
    // With its colon, the first list is also a heading of the `variant` form, so that a terminal's drawing is never
    // read back as a plain puzzle.
    let mut names = Vec::from_iter(puzzle.rule_names().into_iter().map(str::to_owned));
    names.extend(geometry.is_latin().then(|| "no-boxes".to_owned()));
    let undrawn =
        puzzle.marks.iter().filter(|mark| !mark.kind.shows_in_terminal || !is_drawn(mark, geometry));
    let marks = undrawn.map(|mark| mark.describe(geometry)).collect();
    let candidates = puzzle.candidates.iter().map(|&(index, _)| puzzle.clue_label(index)).collect();
    let prose = puzzle.details.prose.lines().flat_map(|line| wrapped(line, WIDTH)).collect();
    for (heading, items) in
        [("Rules:", names), ("Marks:", marks), ("Candidates:", candidates), ("Prose:", prose)]
    {
        if !items.is_empty() {
            board.add_legend(heading, items);
        }
    }
}

/// What holds for any Sudoku of this layout.
pub(crate) fn instruction(puzzle: &Sudoku) -> String {
    let (geometry, values) = (&puzzle.geometry, puzzle.geometry.values() as i64);
    let symbols = format!("{} to {}", puzzle.symbols.symbol(1), puzzle.symbols.symbol(values));
    let symbols = if puzzle.symbols.count().is_some() && geometry.digit_offset() == 0 {
        puzzle.symbols.list(values as usize).join(" ")
    } else {
        symbols
    };
    let regions =
        (!geometry.is_latin()).then_some(if geometry.box_shape().is_some() { "box" } else { "region" });
    let groups = match (geometry.rows().is_empty(), regions) {
        (true, None) => return format!("Fill each cell with one of {symbols}."),
        (true, Some(regions)) => regions.to_owned(),
        (false, None) => "row or column".to_owned(),
        (false, Some(regions)) => format!("row, column or {regions}"),
    };
    let within = if geometry.has_whole_lines() || geometry.rows().is_empty() {
        ""
    } else {
        " of any of the overlapping grids"
    };
    format!("Fill each cell with one of {symbols}, so that none repeats in a {groups}{within}.")
}

/// Each further rule once, and then the setter's prose.
pub(crate) fn rules_in_words(puzzle: &Sudoku) -> Vec<String> {
    let geometry = &puzzle.geometry;
    let regions = geometry
        .unknown_regions()
        .map(|size| format!("Find the regions too: each is {size} cells that are joined along edges."));
    let layers = geometry.layers().iter().map(|(layer, _)| layer).filter(|layer| layer.name != REGION_LAYER);
    let layers = layers.map(|layer| {
        format!(
            "Each cell of “{}” has one of {} to {}.",
            layer.name,
            layer.digits.start(),
            layer.digits.end()
        )
    });
    let about = |mark: &Mark| {
        if is_drawn(mark, geometry) || mark.own.is_some() {
            (mark.kind.about)(mark, geometry)
        } else {
            mark.describe(geometry)
        }
    };
    let marks = puzzle.mark_kinds().flat_map(|kind| puzzle.marks_of(kind).map(about));
    let machines = puzzle
        .machines()
        .into_iter()
        .map(|machine| format!("The rule “{}”: {}", machine.name, machine.source.join("; ")));
    let rules = puzzle.rules.iter().map(|rule| rule.about.to_owned());
    let stated: IndexSet<String> =
        regions.into_iter().chain(layers).chain(rules).chain(marks).chain(machines).collect();
    stated
        .into_iter()
        .chain(puzzle.details.prose.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned))
        .collect()
}
