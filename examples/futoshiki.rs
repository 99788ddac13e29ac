//! Futoshiki: a Latin square with signs between some neighbours. It has a generator too.
//!
//! `cargo run --example futoshiki -- generate futoshiki | cargo run --example futoshiki -- solve`

#[path = "tatham/id.rs"]
mod id;
#[cfg(test)]
#[path = "tatham/known.rs"]
mod known;
#[path = "tatham/latin.rs"]
mod latin;
mod tatham;

use quandary::command::Command;
use quandary::puzzle::{
    Board, Error, Export, Flag, Generator, InputError, Options, Place, Puzzle, Random, Record, Task, Thinner,
    Violation,
};
use quandary::{Model, Var};
use tatham::cell;

/// Each direction's letter in an ID, its step in rows and columns, and its sign.
const DIRECTIONS: [(char, isize, isize, &str); 4] =
    [('U', -1, 0, "∧"), ('R', 0, 1, ">"), ('D', 1, 0, "∨"), ('L', 0, -1, "<")];

struct Futoshiki {
    side: usize,
    givens: Vec<Option<i64>>,
    /// The greater cell, the lesser one, and the direction from the first to the second.
    signs: Vec<(usize, usize, usize)>,
}

fn sign(side: usize, from: usize, direction: usize) -> Option<(usize, usize, usize)> {
    let (_, down, right, _) = DIRECTIONS[direction];
    let step = |start: usize, step| start.checked_add_signed(step).filter(|&end| end < side);
    Some((from, step(from / side, down)? * side + step(from % side, right)?, direction))
}

impl Puzzle for Futoshiki {
    const KIND: &'static str = "futoshiki";
    const EXPORTS: &'static [Export] = &[Export::line("line")];

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let (side, text) = latin::split_square(record)?;
        let items = tatham::exactly(record, text, side * side, "cells", text.split_terminator(','))?;
        let (mut givens, mut signs) = (Vec::new(), Vec::new());
        for (position, item) in items.into_iter().enumerate() {
            let digits = item.trim_end_matches(DIRECTIONS.map(|(letter, ..)| letter));
            givens.push(Some(tatham::number(record, digits, 0, side)?).filter(|&value| value > 0));
            for direction in (0..4).filter(|&direction| item.contains(DIRECTIONS[direction].0)) {
                signs.push(
                    sign(side, position, direction)
                        .ok_or_else(|| record.error(item, "a sign points off the grid"))?,
                );
            }
        }
        Ok(Self { side, givens, signs })
    }

    fn board(&self) -> Board {
        let mut board = Board::new(self.side, self.side);
        for (cell, given) in board.cells().zip(&self.givens) {
            given.inspect(|&value| board.give(cell, value));
        }
        for &(greater, lesser, direction) in &self.signs {
            board.add_text(
                Place::between(cell(greater, self.side), cell(lesser, self.side)),
                DIRECTIONS[direction].3,
            );
        }
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = latin::square(model, self.side);
        for &(greater, lesser, _) in &self.signs {
            let label = format!("{}>{}", cell(greater, self.side), cell(lesser, self.side));
            model.post(cells[greater].at_least(cells[lesser] + 1)).label(label);
        }
        cells
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        latin::verify(answer, self.side, &self.givens)?;
        let Some(&(a, b, _)) = self.signs.iter().find(|&&(a, b, _)| answer[a] <= answer[b]) else {
            return Ok(());
        };
        let [a, b] = [a, b].map(|position| cell(position, self.side));
        Err(Violation::new(format!("{a}>{b}"), "the sign points the other way").at([a, b]))
    }

    fn export(&self, _form: &str, _answer: Option<&[i64]>, out: &mut Vec<u8>) -> Result<(), String> {
        out.extend(format!("{}:", self.side).bytes());
        for (position, given) in self.givens.iter().enumerate() {
            let signs = self.signs.iter().filter(|sign| sign.0 == position);
            let letters: String = signs.map(|sign| DIRECTIONS[sign.2].0).collect();
            out.extend(format!("{}{letters},", given.unwrap_or(0)).bytes());
        }
        Ok(())
    }
}

/// Shuffles a Latin square, draws some of its signs, and keeps only the givens that are needed.
struct Setter {
    side: usize,
    task: Task,
}

impl Generator for Setter {
    type Puzzle = Futoshiki;
    const FLAGS: &'static [Flag] = &[Flag::value("size", "N", "The side of the grid [default: 5]")];

    fn new(options: &Options, task: &Task) -> Result<Self, Error> {
        let side = options.value("size").unwrap_or("5").parse().ok().filter(|side| (2..=12).contains(side));
        Ok(Self { side: side.ok_or(Error::Usage("--size: expected 2 to 12".into()))?, task: task.clone() })
    }

    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<Futoshiki, Error>> {
        let side = self.side;
        let make = |random: &mut Random| {
            let mut orders = [(); 3].map(|()| Vec::from_iter(0..side));
            orders.iter_mut().for_each(|order| random.shuffle(order));
            let value =
                |at: usize| orders[0][(orders[1][at / side] + orders[2][at % side]) % side] as i64 + 1;
            let signs = (0..4 * side * side).filter_map(|number| sign(side, number / 4, number % 4));
            let signs = signs.filter(|&(a, b, _)| value(a) > value(b) && random.below(3) == 0).collect();
            let mut puzzle = Futoshiki { side, givens: vec![None; side * side], signs };
            let answers = [(0..side * side).map(value).collect()];
            for position in
                Thinner::new(&puzzle, &self.task)?.thin(&answers, std::slice::from_mut(random)).remove(0)?
            {
                puzzle.givens[position] = Some(value(position));
            }
            Ok(puzzle)
        };
        randoms.iter_mut().map(make).collect()
    }

    /// With this, `--difficulty` can ease a puzzle that is too hard.
    fn with_given(&self, puzzle: &Futoshiki, answer: &[i64], cell: usize) -> Option<Futoshiki> {
        let mut givens = puzzle.givens.clone();
        givens[cell] = Some(answer[cell]);
        Some(Futoshiki { side: puzzle.side, givens, signs: puzzle.signs.clone() })
    }
}

fn main() -> std::process::ExitCode {
    Command::new("futoshiki").about("Solve, check, count and make futoshiki").generator::<Setter>().run()
}

#[test]
fn a_generated_puzzle_is_read_back_and_unique() {
    let mut setter = Setter::new(&Options::new(), &Task::check()).unwrap();
    for puzzle in setter.generate(&mut [1, 2, 3].map(|seed| Random::new(seed, 0))) {
        let mut id = Vec::new();
        puzzle.unwrap().write(&mut id, quandary::puzzle::Format::Line).unwrap();
        assert_eq!(Futoshiki::read(&id[..]).unwrap().run(&Task::count()).unwrap().count(), 1);
    }
}

#[cfg(test)]
known::tests!(Futoshiki, "3:0R,0R,0,0,3,0,0,0,0," => "3 2 1/1 3 2/2 1 3", 1..=3, "unequal" => ["6dx"]);
