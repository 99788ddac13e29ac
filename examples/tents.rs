//! Tents: pitch a tent beside each tree, so that no two touch and each row and column has its count.
//!
//! `sgt-tents --generate 1 10x10 | cargo run --example tents -- solve`

#[path = "tatham/id.rs"]
mod id;
#[cfg(test)]
#[path = "tatham/known.rs"]
mod known;
#[path = "tatham/runs.rs"]
mod runs;
mod tatham;

use id::{lines, pick};
use quandary::puzzle::{Board, InputError, Place, Puzzle, Record, Violation};
use quandary::{Model, Var, all_different, any_of, sum};
use tatham::cell;

struct Tents {
    rows: usize,
    columns: usize,
    trees: Vec<usize>,
    /// The tents in each column, and then in each row.
    counts: Vec<i64>,
}

impl Tents {
    /// The cells that share a side with this one.
    fn beside(&self, position: usize) -> Vec<usize> {
        let (row, column) = (position / self.columns, position % self.columns);
        let around = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ];
        around
            .iter()
            .filter(|&&(r, c)| r < self.rows && c < self.columns)
            .map(|(r, c)| r * self.columns + c)
            .collect()
    }

    /// Each square of four cells, which has room for only one tent.
    fn squares(&self) -> impl Iterator<Item = [usize; 4]> {
        let corners =
            (0..(self.rows - 1) * self.columns).filter(|position| (position + 1) % self.columns > 0);
        corners.map(|at| [at, at + 1, at + self.columns, at + self.columns + 1])
    }

    /// Finds a tree a tent among those that are `free` to be asked for, moving other trees if need be.
    fn pair(&self, tree: usize, free: &mut [bool], owners: &mut [Option<usize>]) -> bool {
        self.beside(tree).into_iter().any(|tent| {
            let is_found = std::mem::take(&mut free[tent])
                && owners[tent].is_none_or(|owner| self.pair(owner, free, owners));
            if is_found {
                owners[tent] = Some(tree);
            }
            is_found
        })
    }
}

impl Puzzle for Tents {
    const KIND: &'static str = "tents";

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let (rows, columns, text) = id::split(record)?;
        let (grid, counts) =
            text.split_once(',').ok_or_else(|| record.error(text, "expected `TREES,COUNTS`"))?;
        let (mut trees, mut position) = (Vec::new(), 0);
        for token in runs::tokens(grid) {
            if token.len() > 1 {
                return Err(record.error(token, "expected `_` or a small letter, with no number"));
            }
            let blanks = runs::run(record, token)?;
            trees.extend((blanks < 26).then_some(position + blanks));
            position += if blanks < 26 { blanks + 1 } else { 25 };
        }
        // The last tree only marks the end.
        if trees.pop() != Some(rows * columns) {
            return Err(record.error(grid, format!("expected {} cells", rows * columns)));
        }
        let counts = tatham::exactly(record, counts, columns + rows, "counts", counts.split(','))?;
        let counts = counts.into_iter().map(|count| tatham::number(record, count, 0, rows.max(columns)));
        Ok(Self { rows, columns, trees, counts: counts.collect::<Result<_, _>>()? })
    }

    fn board(&self) -> Board {
        let mut board = Board::new(self.rows, self.columns);
        board.set_glyph(0, "·");
        board.set_glyph(1, "▲");
        self.trees.iter().for_each(|&tree| board.add_text(cell(tree, self.columns), "♣"));
        for (line, count) in (0..).zip(&self.counts) {
            let row = line - self.columns as isize;
            board.add_text(if row < 0 { Place::at(-1, line) } else { Place::at(row, -1) }, count.to_string());
        }
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let tents = model.bools(self.rows * self.columns);
        // Where each tree's tent is. These are not returned, so another pairing is not another solution.
        let mut pitches = Vec::new();
        let mut claims = vec![Vec::new(); tents.len()];
        for &tree in &self.trees {
            let (places, label) = (self.beside(tree), format!("the tree at {}", cell(tree, self.columns)));
            let pitch = model.var(Vec::from_iter(places.iter().map(|&place| place as i64)));
            model.post(tents[tree].is(0)).label(&label);
            for place in places {
                model.post(any_of([pitch.is_not(place as i64), tents[place].is(1)])).label(&label);
                claims[place].push(pitch.is(place as i64));
            }
            pitches.push(pitch);
        }
        model.post(all_different(pitches)).label("each tree has its own tent");
        for (tent, claims) in tents.iter().zip(claims) {
            model.post(any_of(claims).only_if(tent)).label("each tent has a tree");
        }
        for square in self.squares() {
            model.post(sum(pick(&tents, &square)).at_most(1)).label("tents do not touch");
        }
        for ((name, line), &count) in lines(self.rows, self.columns).zip(&self.counts) {
            model.post(sum(pick(&tents, &line)).equals(count)).label(name);
        }
        tents
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let tents = |positions: &[usize]| pick(answer, positions).iter().sum::<i64>();
        let fault = |rule: &str, cause: &str, positions: &[usize]| {
            Err(Violation::new(rule, cause).at(positions.iter().map(|&at| cell(at, self.columns))))
        };
        for ((name, line), &count) in lines(self.rows, self.columns).zip(&self.counts) {
            if tents(&line) != count {
                return fault(&name, &format!("there are {} tents, not {count}", tents(&line)), &line);
            }
        }
        if let Some(square) = self.squares().find(|square| tents(square) > 1) {
            return fault("tents do not touch", "two do", &square);
        }
        let mut owners = vec![None; answer.len()];
        for &tree in &self.trees {
            let mut free: Vec<bool> = answer.iter().map(|&value| value == 1).collect();
            if answer[tree] == 1 || !self.pair(tree, &mut free, &mut owners) {
                return fault("each tree has its own tent", "this one has none beside it", &[tree]);
            }
        }
        match (0..answer.len()).find(|&position| answer[position] == 1 && owners[position].is_none()) {
            Some(tent) => fault("each tent has a tree", "this one has none", &[tent]),
            None => Ok(()),
        }
    }
}

fn main() -> std::process::ExitCode {
    quandary::command::main::<Tents>()
}

#[cfg(test)]
known::tests!(Tents, "3x3:acc,1,0,1,1,0,1" => "1 0 0/0 0 0/0 0 1", 0..=1, "tents" => ["10x10dt"]);
