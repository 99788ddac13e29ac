//! Latin squares of side 4 as a puzzle type that uses every hook, and a backtracker to judge it by.

use std::io;

use quandary::puzzle::{
    Board, Cell, Export, Flag, Form, Ink, InputError, Notes, Parts, Place, Puzzle, Record, Shape, Sink,
    Violation,
};
use quandary::{Model, Var, all_different};

pub type Grid = [Option<i64>; 16];

/// A square of the values from `LEAST` up. With 0 among them, it cannot go through a batch.
#[derive(Clone, Debug, Default)]
pub struct Latin<const LEAST: i64 = 1> {
    pub givens: Grid,
    pub titles: Vec<String>,
    pub optimises: bool,
}

/// Each rule's label, and its cells.
pub fn rules() -> Vec<(String, [usize; 4])> {
    let rows = (0..4).map(|row| (format!("row {row}"), [0, 1, 2, 3].map(|i| 4 * row + i)));
    rows.chain((0..4).map(|column| (format!("column {column}"), [0, 4, 8, 12].map(|i| column + i)))).collect()
}

/// Up to `most` ways to fill a grid with 1 to 4 under some rules.
pub fn brute_force(grid: Grid, rules: &[(String, [usize; 4])], most: usize) -> Vec<[i64; 16]> {
    let repeats = |cells: &[usize; 4]| {
        (1..=4).any(|value| cells.iter().filter(|&&cell| grid[cell] == Some(value)).count() > 1)
    };
    if rules.iter().any(|(_, cells)| repeats(cells)) {
        return Vec::new();
    }
    // Cells that a rule speaks of go first, so that free ones do not multiply a failure.
    let ruled = rules.iter().flat_map(|(_, cells)| *cells);
    let Some(blank) = ruled.chain(0..16).find(|&cell| grid[cell].is_none()) else {
        return vec![grid.map(Option::unwrap)];
    };
    let fill = |value| {
        let mut filled = grid;
        filled[blank] = Some(value);
        brute_force(filled, rules, most)
    };
    (1..=4).flat_map(fill).take(most).collect()
}

impl<const LEAST: i64> Latin<LEAST> {
    fn notes(&self) -> Notes {
        let mut notes = Notes::default();
        notes.warnings = self.titles.iter().map(|title| format!("titled {title}")).collect();
        notes
    }

    pub fn new(givens: Grid) -> Self {
        Self { givens, ..Self::default() }
    }
}

impl<const LEAST: i64> Puzzle for Latin<LEAST> {
    const KIND: &'static str = "latin";
    const FORMS: &'static [Form] = &[Form::lines("line"), Form::binary("bin", 2, b"LATIN\r")];
    const FLAGS: &'static [Flag] =
        &[Flag::value("title", "TEXT", "").repeatable(), Flag::switch("optimise", "")];
    const EXPORTS: &'static [Export] = &[Export::line("line"), Export::document("bin")];
    const PARTS: Parts<Self> = Parts { notes: Self::notes, ..Parts::DEFAULT };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let cells: Vec<Option<i64>> = match record.bytes().get(8..).filter(|_| record.form() == "bin") {
            Some(bytes) => bytes.iter().map(|&byte| (byte != 0x1a).then_some(byte.into())).collect(),
            None => record.text().chars().map(|cell| cell.to_digit(10).map(i64::from)).collect(),
        };
        let givens = cells.try_into().map_err(|_| record.error(record.text(), "expected 16 cells"))?;
        let titles = record.options().values("title").map(str::to_owned).collect();
        Ok(Self { givens, titles, optimises: record.options().is_set("optimise") })
    }

    fn board(&self) -> Board {
        let mut board = Board::new(4, 4);
        for (cell, given) in board.cells().zip(self.givens) {
            given.inspect(|&value| board.give(cell, value));
        }
        for title in &self.titles {
            let [a, b, c] = [0, 1, 2].map(|column| Cell::new(0, column));
            board.set_title(title);
            board.add_list(title, [title]);
            board.add_cage([b, a], "3");
            board.add_text(Place::at(1, -1), "12");
            board.add_text(Place::between(b, Cell::new(1, 1)), "∨");
            board.add_shape(Place::between(b, c), Shape::BlackDot);
            board.add_line([a, b, c], Ink::Green);
        }
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = model.vars(16, LEAST..LEAST + 4);
        for (label, line) in rules() {
            model.post(all_different(line.map(|cell| cells[cell]))).label(label);
        }
        if self.optimises {
            model.maximise(cells[0] + cells[5] + cells[10] + cells[15]);
        }
        cells
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        if self.givens.iter().zip(answer).any(|(given, &value)| given.is_some_and(|given| given != value)) {
            return Err(Violation::new("the givens", "one was changed"));
        }
        let is_full = |line: &[usize; 4]| {
            (LEAST..LEAST + 4).all(|value| line.iter().any(|&cell| answer[cell] == value))
        };
        rules()
            .into_iter()
            .find(|(_, line)| !is_full(line))
            .map_or(Ok(()), |(label, _)| Err(Violation::new(label, "a repeat")))
    }

    fn export(&self, form: &str, answer: Option<&[i64]>, out: &mut Vec<u8>) -> Result<(), String> {
        if !self.titles.is_empty() {
            return Err("the title".to_owned());
        }
        // The binary form starts as UTF-16 would, and has bytes that text would lose.
        let (start, blank, zero) =
            if form == "bin" { (&b"\xff\xfeLATIN\r"[..], 0x1a, 0) } else { (&b""[..], b'.', b'0') };
        let value = |cell: usize| answer.map(|answer| answer[cell]).or(self.givens[cell]);
        out.extend(
            start
                .iter()
                .copied()
                .chain((0..16).map(|cell| value(cell).map_or(blank, |value| zero + value as u8))),
        );
        Ok(())
    }
}

/// A run's results, and its messages.
#[derive(Default)]
pub struct Transcript(pub Vec<u8>, pub Vec<String>);

impl Sink for Transcript {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend(bytes);
        Ok(())
    }

    fn error(&mut self, error: &InputError) {
        self.1.push(error.to_string());
    }

    fn note(&mut self, note: &str) {
        self.1.push(note.to_owned());
    }
}
