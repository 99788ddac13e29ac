//! A puzzle as the page edits and stores it, and its translation to and from a Sudoku.

use quandary_puzzle::{Board, Cell, Options, Puzzle, Task};
use quandary_sudoku::Sudoku;
use serde::{Deserialize, Serialize};

use crate::reply::{Reply, cause};

pub(crate) const BLOCK: &str = "#";
/// The headings that end the `variant` form, after the rules.
const DETAILS: [&str; 8] =
    ["solution:", "entries:", "author:", "comment:", "fpuzzles:", "ipuz:", "unread:", "prose:"];

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Sudoku,
    /// A fill-in.
    Crossword,
    Codeword,
    /// A constructor's grid, which is filled from a dictionary.
    Fill,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sheet {
    pub(crate) kind: Kind,
    pub(crate) columns: usize,
    /// In reading order: a symbol, [`BLOCK`], or nothing.
    pub(crate) cells: Vec<String>,
    /// What cells cannot say. For a Sudoku, its `variant` form without the grid. For a crossword that has no
    /// `line` form, all of it, in another form.
    pub(crate) rules: String,
    /// A fill-in's words, or a fill's lines of `ENTRY: clue`.
    pub(crate) words: String,
    pub(crate) title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) author: String,
    /// Whether the user has changed a cell.
    pub(crate) is_edited: bool,
    /// Whether the user has affirmed that what was not read adds no rule.
    pub(crate) ignores_unread: bool,
}

impl Sheet {
    pub(crate) fn new(kind: Kind, puzzle: &impl Puzzle, rules: String, words: String, title: String) -> Self {
        let board = puzzle.board();
        let cells = texts(puzzle, &board, |cell| board.given(cell));
        Self {
            kind,
            columns: board.columns(),
            cells,
            rules,
            words,
            title,
            author: String::new(),
            is_edited: false,
            ignores_unread: false,
        }
    }

    /// The sheet, and the form in which it holds the puzzle.
    pub(crate) fn of_sudoku(puzzle: &Sudoku) -> Reply<(Self, &'static str)> {
        let text = exported(puzzle, "variant")?;
        let title = text.lines().next().and_then(|line| line.strip_prefix("puzzle:")).unwrap_or_default();
        let mut lines: Vec<String> = text.lines().skip(1).map(str::to_owned).collect();
        let grid = lines.iter().position(|line| line == "grid:").ok_or("the puzzle has no grid")?;
        lines.drain(grid..=grid + puzzle.side());
        // Unless they are stated, symbols are told from the givens, which the user may erase.
        let symbols = symbols(puzzle);
        let are_numbers = symbols.iter().zip(1..).all(|(symbol, number)| symbol.parse() == Ok(number));
        if !are_numbers && !lines.iter().any(|line| line.starts_with("symbols:")) {
            lines.insert(0, format!("symbols: {}", symbols.join(",")));
        }
        Ok((
            Self::new(Kind::Sudoku, puzzle, lines.join("\n"), String::new(), title.trim().to_owned()),
            "variant",
        ))
    }

    /// The task as the user means it.
    pub(crate) fn task(&self, task: Task) -> Task {
        if self.ignores_unread { task.ignoring_unread() } else { task }
    }

    /// Whether a Sudoku has more rules than rows, columns and boxes.
    pub(crate) fn is_variant(&self) -> bool {
        !self.lines_of_rules().all(|line| line.starts_with("box:") || line.starts_with("symbols:"))
    }

    pub(crate) fn lines_of_rules(&self) -> impl Iterator<Item = &str> {
        self.rules.lines().take_while(|line| !DETAILS.iter().any(|heading| line.starts_with(heading)))
    }

    /// A Sudoku's rules alone, with no givens, title or other details.
    pub(crate) fn bare(&self) -> Self {
        let cells = self.cells.iter().map(|cell| if cell == BLOCK { BLOCK } else { "" }.to_owned()).collect();
        let rules = self.lines_of_rules().collect::<Vec<_>>().join("\n");
        Self { cells, rules, title: String::new(), is_edited: false, ..self.clone() }
    }

    pub(crate) fn prose(&self) -> String {
        let lines = self.rules.lines().skip_while(|line| *line != "prose:").skip(1);
        lines.map(str::trim).collect::<Vec<_>>().join("\n")
    }

    /// A stored solution that only the user's own digits contradict is that of another puzzle, and is left out.
    pub(crate) fn sudoku(&self) -> Reply<Sudoku> {
        let puzzle = self.sudoku_with(&self.rules)?;
        match puzzle.notes().solution.filter(|solution| self.is_edited && puzzle.verify(solution).is_err()) {
            Some(solution) if self.bare().sudoku()?.verify(&solution).is_ok() => {
                self.sudoku_with(&self.rules_without_solution())
            }
            _ => Ok(puzzle),
        }
    }

    pub(crate) fn rules_without_solution(&self) -> String {
        let (before, solution) = self.rules.split_once("solution:\n").unwrap_or((&self.rules, ""));
        let after = solution.splitn(self.columns + 1, '\n').nth(self.columns).unwrap_or_default();
        format!("{before}{after}")
    }

    /// A line of the rules, without the candidates of cells that have been filled since.
    fn without_filled(&self, line: &str) -> Reply {
        let Some(entries) = line.strip_prefix("candidates:") else { return Ok(line.to_owned()) };
        let symbol_in = |name: &str| {
            let (row, column) = name.strip_prefix('r')?.split_once('c')?;
            let [row, column] = [row, column].map(|number| number.parse::<usize>().ok()?.checked_sub(1));
            self.cells.chunks(self.columns.max(1)).nth(row?)?.get(column?).filter(|symbol| !symbol.is_empty())
        };
        let mut open = "candidates:".to_owned();
        for (name, list) in entries.split_whitespace().filter_map(|entry| entry.split_once('=')) {
            match symbol_in(name) {
                None => open += &format!(" {name}={list}"),
                Some(symbol) if list.split(['{', ',', '}']).any(|listed| listed == symbol) => {}
                Some(symbol) => return Err(format!("the puzzle allows only {list} in {name}, not {symbol}")),
            }
        }
        Ok(open)
    }

    fn sudoku_with(&self, rules: &str) -> Reply<Sudoku> {
        let rules =
            rules.lines().map(|line| self.without_filled(line)).collect::<Reply<Vec<_>>>()?.join("\n");
        let has_blocks = self.cells.iter().any(|cell| cell == BLOCK);
        let blank =
            if has_blocks && !rules.lines().any(|line| line.starts_with("symbols:")) { "0" } else { "." };
        let text =
            format!("puzzle: {}\ngrid:\n{}\n{}\n", self.title, self.rows(blank, "-1", " ").join("\n"), rules);
        Sudoku::read_with(text.as_bytes(), &Options::new().with_form("variant")).map_err(cause)
    }

    pub(crate) fn rows(&self, blank: &str, block: &str, between: &str) -> Vec<String> {
        let row = |cells: &[String]| {
            let marks = cells.iter().map(|cell| match &**cell {
                "" => blank,
                BLOCK => block,
                symbol => symbol,
            });
            marks.collect::<Vec<_>>().join(between)
        };
        self.cells.chunks(self.columns.max(1)).map(row).collect()
    }
}

pub(crate) fn exported(puzzle: &impl Puzzle, form: &str) -> Reply {
    let mut out = Vec::new();
    puzzle.export(form, None, &mut out).map_err(|lost| format!("the page cannot hold {lost}"))?;
    Ok(String::from_utf8_lossy(&out).into_owned())
}

/// The keys of a Sudoku's pad: as many as a row has open cells.
pub(crate) fn symbols(puzzle: &Sudoku) -> Vec<String> {
    let board = puzzle.board();
    board
        .open_cells()
        .filter(|cell| cell.row() == 0)
        .zip(1..)
        .map(|(_, value)| puzzle.symbol(value))
        .collect()
}

/// Every cell as a sheet writes it. `value` is asked about the open ones, in reading order.
pub(crate) fn texts<P: Puzzle>(
    puzzle: &P,
    board: &Board,
    mut value: impl FnMut(Cell) -> Option<i64>,
) -> Vec<String> {
    let text = |cell| match board.is_blocked(cell) {
        true => BLOCK.to_owned(),
        false => value(cell).map(|value| (P::PARTS.symbol)(puzzle, value)).unwrap_or_default(),
    };
    board.cells().map(text).collect()
}

/// A cell's place in reading order.
pub(crate) fn place(board: &Board, cell: Cell) -> usize {
    cell.row() * board.columns() + cell.column()
}
