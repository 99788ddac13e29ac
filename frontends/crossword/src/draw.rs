//! A crossword as a board: the grid, with its words or its numbers and clues.

use quandary_puzzle::{Board, Cell, Ink, Shape};

use crate::details::{circle, text_of};
use crate::outline::next;
use crate::words::Supply;
use crate::{Crossword, Direction, listing};

const TIE_INKS: [Ink; 6] = [Ink::Blue, Ink::Yellow, Ink::Green, Ink::Peach, Ink::Purple, Ink::Teal];

pub(crate) fn board(crossword: &Crossword) -> Board {
    let Crossword { grid, alphabet, details, supply, .. } = crossword;
    let (is_clued, bars) = (crossword.has_key(), grid.outline().bars);
    let mut board = Board::new(grid.rows, grid.columns);
    board.set_title(details.plain(&details.title));
    for (cell, place) in grid.cells() {
        match place.map(|place| grid.givens[place]) {
            None => board.block(cell),
            // A solver is not shown the rebus of a crossword with clues.
            Some(Some(letter))
                if letter >= alphabet.len() as i64 && is_clued && !details.shown.contains(&cell) => {}
            Some(Some(letter)) => board.give(cell, letter),
            Some(None) => {}
        }
    }
    bars.iter().for_each(|&(cell, direction)| board.add_bar(cell, next(cell, direction)));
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
    if 4 * board.open_cells().count() < 3 * grid.rows * grid.columns
        && bars.is_empty()
        && !grid.ties.is_codeword()
    {
        board.leave_blocks_white();
    }
    if matches!(supply, Supply::Exact(_)) && details.clues.is_empty() && !crossword.words().is_empty() {
        board.set_instruction("Fit each word into the grid, across or down.");
    }
    for (group, ink) in grid.ties.groups.iter().zip(TIE_INKS.into_iter().cycle()) {
        group.iter().for_each(|&cell| board.tint(cell, ink));
    }
    if !grid.ties.groups.is_empty() {
        board.add_list("Squares that hold the same letter", grid.ties.names());
    }
    if grid.ties.is_codeword() {
        add_codes(&mut board, crossword);
        return board;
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

fn add_codes(board: &mut Board, Crossword { grid, alphabet, .. }: &Crossword) {
    grid.ties.codes.iter().for_each(|(&cell, code)| board.set_corner_text(cell, code.to_string()));
    board.set_instruction(
        "Each number stands for a different letter. Find them, so that all the entries are words.",
    );
    let entry = |(code, cell)| {
        let letter = grid.place(cell).and_then(|place| grid.givens[place]);
        format!("{code}={}", letter.map_or("_", |letter| alphabet.show(letter)))
    };
    board.add_list("Key", grid.ties.first_of_each_code().into_iter().map(entry));
}
