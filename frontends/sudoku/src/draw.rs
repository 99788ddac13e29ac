//! A Sudoku as a board: its givens, its regions, and the usual picture for each rule.

use quandary_puzzle::{Board, Cell, Ink, Place, Shape};

use crate::Sudoku;
use crate::mark::{Kind, Mark};
use crate::rule::Rule;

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
    let last = side - 1;
    for &rule in &puzzle.rules {
        match rule {
            Rule::DiagonalDown => board.add_line([Cell::new(0, 0), Cell::new(last, last)], Ink::Blue),
            Rule::DiagonalUp => board.add_line([Cell::new(last, 0), Cell::new(0, last)], Ink::Blue),
            Rule::Windoku => {
                let windows = rule.groups(geometry).into_iter().flat_map(|window| window.cells);
                windows.for_each(|index| board.shade(geometry.cell(index)));
            }
            _ => {}
        }
    }
    puzzle.marks.iter().for_each(|mark| add_mark(&mut board, mark, puzzle));
    // Some rules have no picture, and a terminal shows few. With its colon, the list is also a heading of
    // the `variant` form, so that a drawing is never read back as a plain puzzle.
    let mut names = puzzle.rule_names();
    names.extend(geometry.is_latin().then_some("no-boxes"));
    if !names.is_empty() {
        board.add_list("Rules:", names);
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

fn add_mark(board: &mut Board, mark: &Mark, puzzle: &Sudoku) {
    let cells: Vec<Cell> = mark.cells.iter().map(|&index| puzzle.geometry.cell(index)).collect();
    let (first, number) = (cells[0], mark.number.map(|number| number.to_string()).unwrap_or_default());
    let is_usual = mark.number == mark.kind.usual_number(puzzle.side());
    match mark.kind {
        Kind::Cage => board.add_cage(cells, number),
        Kind::ExtraRegion => cells.into_iter().for_each(|cell| board.shade(cell)),
        Kind::Odd => cells.into_iter().for_each(|cell| board.add_shape(cell, Shape::Disc)),
        Kind::Even => cells.into_iter().for_each(|cell| board.add_shape(cell, Shape::Square)),
        Kind::Thermometer => {
            board.add_shape(first, Shape::Disc);
            board.add_line(cells, Ink::Grey);
        }
        Kind::Arrow => {
            let (circle, shaft) = cells.split_at(mark.value() as usize);
            circle.iter().for_each(|&cell| board.add_shape(cell, Shape::Ring));
            if circle.len() > 1 {
                board.add_line(circle.iter().copied(), Ink::Grey);
            }
            let distance = |cell: &&Cell| {
                cell.row().abs_diff(shaft[0].row()) + cell.column().abs_diff(shaft[0].column())
            };
            board.add_arrow(circle.iter().min_by_key(distance).into_iter().chain(shaft).copied());
        }
        Kind::Palindrome => board.add_line(cells, Ink::Orange),
        Kind::Renban => board.add_line(cells, Ink::Purple),
        Kind::Whispers => {
            if !is_usual {
                board.set_corner_text(first, format!("≥{number}"));
            }
            board.add_line(cells, Ink::Green);
        }
        Kind::Difference | Kind::Ratio | Kind::Xv => {
            let edge = Place::between(first, cells[1]);
            match mark.kind {
                Kind::Xv => board.add_text(edge, if mark.value() == 10 { "X" } else { "V" }),
                Kind::Ratio if is_usual => board.add_shape(edge, Shape::BlackDot),
                Kind::Ratio => board.add_text(edge, format!("×{number}")),
                _ if is_usual => board.add_shape(edge, Shape::WhiteDot),
                _ => board.add_text(edge, format!("±{number}")),
            }
        }
        Kind::LittleKiller | Kind::Sandwich => {
            let [(row, column), _] = mark.entrance(&puzzle.geometry);
            let outside = Place::at(row, column);
            board.add_text(outside, number);
            if mark.kind == Kind::LittleKiller {
                board.add_arrow([outside, Place::between(outside, first)]);
            }
        }
    }
}
