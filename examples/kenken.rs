//! KenKen: a Latin square cut into cages, each with an operation and its result.
//!
//! `sgt-keen --generate 1 6 | cargo run --example kenken -- solve`

#[path = "tatham/id.rs"]
mod id;
#[cfg(test)]
#[path = "tatham/known.rs"]
mod known;
#[path = "tatham/latin.rs"]
mod latin;
#[path = "tatham/runs.rs"]
mod runs;
mod tatham;

use id::pick;
use quandary::puzzle::{Board, InputError, Puzzle, Record, Violation};
use quandary::{Model, Var, predicate, product, sum};
use tatham::cell;

struct KenKen {
    side: usize,
    cages: Vec<Cage>,
}

struct Cage {
    positions: Vec<usize>,
    operation: char,
    result: i64,
}

impl Cage {
    fn label(&self, side: usize) -> String {
        format!("{}{} at {}", self.result, self.operation, cell(self.positions[0], side))
    }
}

/// The positions in each cage, the cages being in the order of their first cells.
fn read_walls(record: &Record<'_>, text: &str, side: usize) -> Result<Vec<Vec<usize>>, InputError> {
    let mut is_wall = Vec::new();
    for token in runs::tokens(text) {
        let open = runs::run(record, token)?;
        let repeats =
            if token.len() > 1 { tatham::number(record, &token[1..], 1, 2 * side * side)? } else { 1 };
        for _ in 0..repeats {
            is_wall.extend(std::iter::repeat_n(false, open).chain((open != 25).then_some(true)));
        }
        if is_wall.len() > 4 * side * side {
            return Err(record.error(token, "the walls run past the grid"));
        }
    }
    let is_wall = tatham::exactly(record, text, 2 * side * (side - 1) + 1, "edges", is_wall)?;
    let edges = (0..side).flat_map(|line| (0..side - 1).map(move |step| (line, step)));
    let across = edges.clone().map(|(row, column)| (row * side + column, 1));
    let down = edges.map(|(column, row)| (row * side + column, side));

    // Each cell is named after the first cell of its cage.
    let mut first: Vec<usize> = (0..side * side).collect();
    for ((position, step), _) in across.chain(down).zip(is_wall).filter(|&(_, is_wall)| !is_wall) {
        let (a, b) = (first[position], first[position + step]);
        first.iter_mut().filter(|name| **name == a.max(b)).for_each(|name| *name = a.min(b));
    }
    let cage = |name| (0..first.len()).filter(|&position| first[position] == name).collect();
    Ok((0..first.len()).filter(|&position| first[position] == position).map(cage).collect())
}

impl Puzzle for KenKen {
    const KIND: &'static str = "kenken";

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let (side, text) = latin::split_square(record)?;
        let (walls, clues) =
            text.split_once(',').ok_or_else(|| record.error(text, "expected `WALLS,CLUES`"))?;
        let cages = read_walls(record, walls, side)?;
        let clues = tatham::exactly(record, clues, cages.len(), "clues", runs::tokens(clues))?;
        let cages = cages.into_iter().zip(clues).map(|(positions, clue)| {
            let operation = match (clue.as_bytes()[0], positions.len()) {
                (b'a', _) => '+',
                (b'm', _) => '×',
                (b's', 2) => '−',
                (b'd', 2) => '÷',
                _ => return Err(record.error(clue, "expected `a` or `m`, or for two cells `s` or `d`")),
            };
            Ok(Cage { positions, operation, result: tatham::number(record, &clue[1..], 1, 1_000_000_000)? })
        });
        Ok(Self { side, cages: cages.collect::<Result<_, _>>()? })
    }

    fn board(&self) -> Board {
        let mut board = Board::new(self.side, self.side);
        for (region, cage) in self.cages.iter().enumerate() {
            cage.positions.iter().for_each(|&position| board.set_region(cell(position, self.side), region));
            board.set_corner_text(
                cell(cage.positions[0], self.side),
                format!("{}{}", cage.result, cage.operation),
            );
        }
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = latin::square(model, self.side);
        for cage in &self.cages {
            let (vars, result, label) = (pick(&cells, &cage.positions), cage.result, cage.label(self.side));
            let constraint = match cage.operation {
                '+' => sum(vars).equals(result),
                '−' => predicate(vars, move |v| (v[0] - v[1]).abs() == result),
                '÷' => predicate(vars, move |v| v[0] == v[1] * result || v[1] == v[0] * result),
                // Constraints with the same label are one rule in a diagnosis.
                _ => {
                    let running_product = vars.into_iter().fold(Var::from(1), |so_far, var| {
                        let next = model.var(1..=result);
                        model.post(product(so_far, var, next)).label(&label);
                        next
                    });
                    running_product.equals(result)
                }
            };
            model.post(constraint).label(label);
        }
        cells
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        latin::verify(answer, self.side, &[])?;
        for cage in &self.cages {
            let mut values = pick(answer, &cage.positions);
            values.sort_unstable();
            let result = match cage.operation {
                '+' => Some(values.iter().sum()),
                '−' => Some(values[1] - values[0]),
                '÷' => (values[1] % values[0] == 0).then(|| values[1] / values[0]),
                _ => values.iter().try_fold(1, |so_far: i64, &value| so_far.checked_mul(value)),
            };
            if result != Some(cage.result) {
                let cells = cage.positions.iter().map(|&position| cell(position, self.side));
                return Err(Violation::new(cage.label(self.side), "the cage gives another result").at(cells));
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    quandary::command::main::<KenKen>()
}

#[cfg(test)]
known::tests!(KenKen, "3:aa_a_3a_,s1d2m3a2a4" => "3 2 1/1 3 2/2 1 3", 1..=3, "keen" => ["6dx"]);
