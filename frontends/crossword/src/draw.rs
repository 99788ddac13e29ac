//! A crossword as a board: the grid, with its words or its numbers and clues.

use quandary_puzzle::{Board, Cell, Shape};

use crate::details::{circle, text_of};
use crate::words::Supply;
use crate::{Crossword, Direction, listing};

pub(crate) fn board(crossword: &Crossword) -> Board {
    let Crossword { grid, details, supply, .. } = crossword;
    let mut board = Board::new(grid.rows, grid.columns);
    board.set_title(details.plain(&details.title));
    for (cell, place) in grid.cells() {
        match place.map(|place| grid.givens[place]) {
            None => board.block(cell),
            Some(Some(letter)) => board.give(cell, letter),
            Some(None) => {}
        }
    }
    grid.left_out.iter().for_each(|&cell| board.add_text(cell, "?"));
    for (&cell, style) in &details.styles {
        if style["shapebg"] == circle()["shapebg"] {
            board.add_shape(cell, Shape::Ring);
        } else if style["highlight"] == true || !style["color"].is_null() {
            board.shade(cell);
        }
    }
    for (length, mut words) in listing::words_by_length(crossword) {
        words.sort_unstable();
        board.add_list(listing::heading(length, &words), words);
    }
    // Among few blocks the grid is a crossword's. Among many it is a lattice, and dark ones would cover the page.
    if 4 * board.open_cells().count() < 3 * grid.rows * grid.columns {
        board.leave_blocks_white();
    }
    if matches!(supply, Supply::Exact(_)) && details.clues.is_empty() {
        board.set_instruction("Fit each word into the grid, across or down.");
    }
    let numbers = details.numbers(&grid.slots);
    if supply.is_none() || !details.clues.is_empty() {
        let open = numbers.iter().filter(|&(&cell, _)| grid.place(cell).is_some() || grid.is_left_out(cell));
        open.for_each(|(&cell, number)| board.set_corner_text(cell, text_of(number)));
    }
    for (heading, direction) in [("Across", Direction::Across), ("Down", Direction::Down)] {
        let own = details.clues.iter().filter(|((_, own), _)| *own == direction);
        let clue = |((cell, _), clue): (&(Cell, Direction), &String)| match numbers.get(cell) {
            Some(number) => format!("{}. {}", text_of(number), details.plain(clue)),
            None => format!("{cell}. {}", details.plain(clue)),
        };
        let clues: Vec<String> = own.map(clue).collect();
        if !clues.is_empty() {
            board.add_list(heading, clues);
        }
    }
    board
}
