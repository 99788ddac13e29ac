//! Sudoku from outside, against a backtracker and rules that share no code with the product.

mod damage;
mod forms;
mod generating;
mod inventing;
mod json;
mod keeping;
mod layouts;
mod links;
mod messages;
mod modern_rules;
mod own_rules;
mod pasted;
mod surroundings;
mod unread;
mod variants;
mod writing;

use quandary_puzzle::{Error, Format, Input, Options, Puzzle, Task};
use quandary_sudoku::Sudoku;

const PUZZLE: &str = "639..1.....8..7.1....8.....5.3.....72...3...67.....4.3.....5....2.9..6.....6..524";
const ANSWER: &str = "639251748458367912172849365583416297294738156761592483346125879825974631917683524";
const BLOCKED: &str = "###...9..325###.91.28476###..2.361..561###3..8929..###6..734.3.###89..51\
                       3..2..###548......###.1.21.584###.63.5......9###...8..76.###.739..185###";

/// Options from text such as `box 2x2 blocked`.
fn options(flags: &str) -> Options {
    let (mut options, mut words) = (Options::new(), flags.split_whitespace());
    while let Some(flag) = words.next() {
        options = match flag {
            "blocked" => options.with_switch(flag),
            "from" => options.with_form(words.next().unwrap()),
            _ => options.with_value(flag, words.next().unwrap()),
        };
    }
    options
}

fn read_all(text: impl AsRef<[u8]>, flags: &str) -> Vec<Result<Sudoku, Error>> {
    Input::new("f", text.as_ref())
        .puzzles(&options(flags))
        .map_or_else(|error| vec![Err(error)], Iterator::collect)
}

#[track_caller]
fn read(text: &str) -> Sudoku {
    read_with(text, "")
}

#[track_caller]
fn read_with(text: &str, flags: &str) -> Sudoku {
    Sudoku::read_with(text.as_bytes(), &options(flags)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn count(puzzle: &Sudoku) -> u64 {
    puzzle.run(&Task::count()).unwrap().count()
}

/// What `check --to line` prints.
fn check(puzzle: &Sudoku) -> String {
    let mut text = Vec::new();
    puzzle.run(&Task::check()).unwrap().write(&mut text, Format::Line).unwrap();
    String::from_utf8(text).unwrap().trim_end().to_owned()
}

fn written(puzzle: &Sudoku, form: &'static str) -> Result<String, Error> {
    let mut text = Vec::new();
    puzzle.write(&mut text, Format::named(form))?;
    Ok(String::from_utf8(text).unwrap())
}

/// A packed line as rows, each of which `row` writes from its cells.
fn rows(line: &str, row: impl Fn(Vec<String>) -> String) -> Vec<String> {
    let cells: Vec<String> = line.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|cells| row(cells.to_vec())).collect()
}

/// Whether two cells, each with its value, cannot stand together.
type Clash<'a> = &'a dyn Fn((usize, i64), (usize, i64)) -> bool;

/// Up to `most` ways to fill the zeros of a grid with 1 to `greatest` without a clash.
fn completions(grid: &mut [i64], greatest: i64, clashes: Clash<'_>, most: usize) -> Vec<Vec<i64>> {
    let fits =
        |cell, value| (0..grid.len()).all(|at| grid[at] <= 0 || !clashes((cell, value), (at, grid[at])));
    let choices = |cell| (cell, (1..=greatest).filter(|&value| fits(cell, value)).collect());
    let (blanks, mut found) =
        ((0..grid.len()).filter(|&cell| grid[cell] == 0).map(choices).collect(), Vec::new());
    backtrack(grid, blanks, clashes, most, &mut found);
    found
}

fn backtrack(
    grid: &mut [i64],
    mut blanks: Vec<(usize, Vec<i64>)>,
    clashes: Clash<'_>,
    most: usize,
    found: &mut Vec<Vec<i64>>,
) {
    let Some(tightest) = (0..blanks.len()).min_by_key(|&blank| blanks[blank].1.len()) else {
        return found.push(grid.to_vec());
    };
    let (cell, values) = blanks.swap_remove(tightest);
    for value in values {
        if found.len() < most {
            let mut rest = blanks.clone();
            rest.iter_mut()
                .for_each(|(other, left)| left.retain(|&own| !clashes((cell, value), (*other, own))));
            grid[cell] = value;
            backtrack(grid, rest, clashes, most, found);
        }
    }
}

/// Whether two cells share a row, a column or a box.
fn sees((height, width): (usize, usize), side: usize, a: usize, b: usize) -> bool {
    let (a, b) = ((a / side, a % side), (b / side, b % side));
    a.0 == b.0 || a.1 == b.1 || (a.0 / height, a.1 / width) == (b.0 / height, b.1 / width)
}

/// An f-puzzles document with a line's givens and these further fields.
fn fpuzzles(line: &str, fields: &str) -> String {
    let cell = |cell: &String| match &**cell {
        "." => "{}".to_owned(),
        value => format!(r#"{{"value":{value},"given":true}}"#),
    };
    let rows = rows(line, |cells| format!("[{}]", cells.iter().map(cell).collect::<Vec<_>>().join(",")));
    format!(
        r#"{{"size":{},"grid":[{}]{}{fields}}}"#,
        rows.len(),
        rows.join(","),
        if fields.is_empty() { "" } else { "," }
    )
}
