//! A crossword as a board: the grid, with its words or its numbers and clues.

use quandary_puzzle::{Board, Shape};

use crate::details::circle;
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
    if supply.is_none() || !details.clues.is_empty() {
        grid.slots.iter().for_each(|slot| board.set_corner_text(slot.start(), slot.number().to_string()));
    }
    for (heading, direction) in [("Across", Direction::Across), ("Down", Direction::Down)] {
        let slots = grid
            .slots
            .iter()
            .filter(|&&slot| slot.direction() == direction && !details.clue(slot).is_empty());
        let clue = |&slot: &crate::Slot| format!("{}. {}", slot.number(), details.plain(details.clue(slot)));
        let clues: Vec<String> = slots.map(clue).collect();
        if !clues.is_empty() {
            board.add_list(heading, clues);
        }
    }
    board
}
