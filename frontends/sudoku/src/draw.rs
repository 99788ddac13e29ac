//! A Sudoku as a board: its givens, its regions, and the usual picture for each rule.

use quandary_puzzle::Board;

use crate::Sudoku;

pub(crate) fn board(puzzle: &Sudoku) -> Board {
    let (geometry, side) = (&puzzle.geometry, puzzle.side());
    let mut board = Board::new(side, side);
    for (cell, index) in board.cells().zip(geometry.places()) {
        let region = geometry.region(cell).filter(|_| !geometry.is_latin());
        board.set_region(cell, region.map_or(0, |region| region + 1));
        match index.map(|index| puzzle.givens[index]) {
            None => board.block(cell),
            Some(0) => {}
            Some(given) => board.give(cell, given.into()),
        }
    }
    for (index, values) in &puzzle.candidates {
        board.add_candidates(geometry.cell(*index), values.iter().map(|&value| value.into()));
    }
    puzzle.rules.iter().for_each(|rule| (rule.draw)(geometry, &mut board));
    puzzle.marks.iter().for_each(|mark| (mark.kind.draw)(mark, geometry, &mut board));
    // Some rules have no picture, and a terminal shows few. With its colon, the list is also a heading of
    // the `variant` form, so that a drawing is never read back as a plain puzzle.
    let mut names = puzzle.rule_names();
    names.extend(geometry.is_latin().then_some("no-boxes"));
    if !names.is_empty() {
        board.add_list("Rules:", names);
    }
    let undrawn = puzzle.marks.iter().filter(|mark| !mark.kind.shows_in_terminal);
    let marks: Vec<String> = undrawn.map(|mark| mark.describe(geometry)).collect();
    let candidates = puzzle.candidates.iter().map(|&(index, _)| puzzle.clue_label(index)).collect();
    for (heading, items) in [("Marks:", marks), ("Candidates:", candidates)] {
        if !items.is_empty() {
            board.add_legend(heading, items);
        }
    }
    board.set_title(&*puzzle.details.title);
    if !puzzle.details.prose.is_empty() {
        board.add_list("Prose:", puzzle.details.prose.lines().flat_map(wrapped));
    }
    board
}

/// A paragraph as lines that a list shows one under the other.
fn wrapped(paragraph: &str) -> Vec<String> {
    const WIDTH: usize = 48;
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
