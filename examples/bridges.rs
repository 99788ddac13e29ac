//! Bridges (Hashi): join all the islands by straight bridges that do not cross, so that each has its number of them.
//! An answer has `h1` or `h2` where one or two run across a cell, `v1` or `v2` where they run down, and `~` for water.
//!
//! `cargo run --example bridges -- check examples/puzzles/bridges.txt`
//!
//! `sgt-bridges --generate 1 15x15m2d2 | cargo run --example bridges -- solve`

#[path = "tatham/grid.rs"]
mod grid;
#[cfg(test)]
#[path = "tatham/known.rs"]
mod known;
mod tatham;

use grid::{Grid, cut_off};
use quandary::puzzle::{
    Board, Clue, Drawing, Form, InputError, Parts, Puzzle, Record, Ruling, Shape, Violation,
};
use quandary::{Graph, Model, Var, any_of, connected, sum, tree};

struct Bridges {
    grid: Grid,
    /// How many bridges may join two islands.
    most: i64,
    allows_loops: bool,
}

/// Two islands in sight of each other.
struct Span {
    ends: [usize; 2],
    water: Vec<usize>,
    /// A cell's value is its number of bridges times this: 1 across, and -1 down.
    sign: i64,
}

impl Bridges {
    fn symbol(&self, value: i64) -> String {
        match value {
            0 => "~".to_owned(),
            1.. => format!("h{value}"),
            _ => format!("v{}", -value),
        }
    }

    fn drawing(&self, answer: Option<&[i64]>) -> Option<Drawing> {
        let mut board = Board::new(self.grid.rows, self.grid.columns);
        board.set_ruling(Ruling::Blank);
        for (island, number) in self.grid.clues() {
            board.add_shape(self.grid.cell(island), Shape::Ring);
            board.add_text(self.grid.cell(island), number.to_string());
        }
        let values = self.spread(answer.unwrap_or_default());
        for Span { ends: [a, b], water, sign } in self.spans() {
            board.add_link(self.grid.cell(a), self.grid.cell(b), (sign * values[water[0]]).max(0) as usize);
        }
        Some(board.into())
    }

    fn spans(&self) -> impl Iterator<Item = Span> {
        let span = |island, way, sign| {
            let mut water = Vec::new();
            let mut at = self.grid.step(island, way)?;
            while self.grid.numbers[at].is_none() {
                water.push(at);
                at = self.grid.step(at, way)?;
            }
            Some(Span { ends: [island, at], water, sign })
        };
        self.grid.clues().flat_map(move |(at, _)| [span(at, (0, 1), 1), span(at, (1, 0), -1)]).flatten()
    }

    /// An answer with a value for every cell, which is 0 on an island.
    fn spread(&self, answer: &[i64]) -> Vec<i64> {
        let mut values = answer.iter().copied();
        let value = |number: &Option<i64>| if number.is_some() { 0 } else { values.next().unwrap_or(0) };
        self.grid.numbers.iter().map(value).collect()
    }

    fn label(&self, island: usize, number: i64) -> String {
        format!("the {number} at {}", self.grid.cell(island))
    }
}

impl Puzzle for Bridges {
    const KIND: &'static str = "bridges";
    const FORMS: &'static [Form] = grid::FORMS;
    const PARTS: Parts<Self> = Parts { symbol: Self::symbol, drawing: Self::drawing, ..Parts::DEFAULT };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let (grid, cells, parameters) = Grid::read(record, 1..=16, true)?;
        let most = match parameters.split_once('m') {
            Some((_, rest)) => tatham::number(record, rest.split(['L', 'd']).next().unwrap_or(rest), 1, 4)?,
            None if parameters.is_empty() => 2,
            None => return Err(record.error(parameters, "expected `m2` or the like, as in an ID of Bridges")),
        };
        if let Some([_, at]) = grid.pairs().find(|pair| pair.iter().all(|&at| grid.numbers[at].is_some())) {
            return Err(record.error(cells[at], "this island touches another: put a `.` between them"));
        }
        if grid.clues().count() < 2 {
            return Err(record.error(record.text(), "expected at least two islands"));
        }
        Ok(Self { grid, most, allows_loops: !parameters.contains('L') })
    }

    fn board(&self) -> Board {
        self.grid.board(|board, island, number| {
            board.block(island);
            board.add_text(island, number);
        })
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let islands = Vec::from_iter(self.grid.clues().map(|(island, _)| island));
        let mut graph = Graph::new(vec![true; islands.len()]);
        // The bridges that may end at each island, or pass over each cell of water.
        let mut bridges = vec![Vec::new(); self.grid.numbers.len()];
        for Span { ends, water, sign } in self.spans() {
            let count = model.var(0..=self.most);
            let [a, b] = ends.map(|end| islands.partition_point(|&island| island < end));
            graph.add_edge(a, b, count.is_not(0));
            ends.iter().for_each(|&end| bridges[end].push(count));
            water.iter().for_each(|&at| bridges[at].push(sign * count));
        }
        model.post(if self.allows_loops { connected(&graph) } else { tree(&graph) }).label("one network");
        let mut cells = Vec::new();
        for (at, bridges) in bridges.iter().enumerate() {
            match (self.grid.numbers[at], &bridges[..]) {
                (Some(number), _) => {
                    _ = model.post(sum(bridges).equals(number)).label(self.label(at, number))
                }
                (None, []) => cells.push(Var::from(0)),
                (None, &[only]) => cells.push(only),
                (None, both) => {
                    model.post(any_of(both.iter().map(|count| count.is(0)))).label("bridges do not cross");
                    cells.push(model.define(sum(both)));
                }
            }
        }
        cells
    }

    fn clues(&self, _: &[Var]) -> Vec<Clue> {
        let clue = |(island, number)| Clue::rule(self.label(island, number)).at([self.grid.cell(island)]);
        self.grid.clues().map(clue).collect()
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let fault = |rule: &str, cause: &str, at| Err(Violation::new(rule, cause).at([self.grid.cell(at)]));
        // Whole bridges are taken off the grid, and counted at their ends.
        let (mut values, mut links) = (self.spread(answer), Vec::new());
        let mut counts = vec![0; values.len()];
        for Span { ends, water, sign } in self.spans() {
            let count = sign * values[water[0]];
            if (1..=self.most).contains(&count) && water.iter().all(|&at| values[at] == sign * count) {
                water.iter().for_each(|&at| values[at] = 0);
                ends.iter().for_each(|&end| counts[end] += count);
                links.push(ends);
            }
        }
        if let Some(at) = values.iter().position(|&value| value != 0) {
            return fault("bridges join islands", "this one does not", at);
        }
        if let Some((at, number)) = self.grid.clues().find(|&(at, number)| counts[at] != number) {
            return fault(&self.label(at, number), &format!("it has {}", counts[at]), at);
        }
        let islands = Vec::from_iter(self.grid.clues().map(|(island, _)| island));
        match cut_off(&islands, &links) {
            Some(island) => fault("one network", "this island is cut off from the first", island),
            None if self.allows_loops || links.len() < islands.len() => Ok(()),
            None => Err(Violation::new("one network", "it has a loop")),
        }
    }
}

fn main() -> std::process::ExitCode {
    quandary::command::main::<Bridges>()
}

#[cfg(test)]
mod tests {
    use quandary::puzzle::Format;

    use super::Bridges;
    use crate::known::agrees_with_verifier;
    use crate::tatham::testing::{refuses, solved};

    crate::known::tests!(
        Bridges,
        "4x3m2:4b3d2b1" => "# h2 h2 #/v2 ~ ~ v1/# ~ ~ #", -2..=2, "bridges" => ["15x12m2d2",
        "10x10m4d2",
        "10x10m2Ld2"]
    );

    #[test]
    fn the_solutions_are_those_that_the_verifier_accepts() {
        let count = |id| agrees_with_verifier::<Bridges>(id, &[-2, -1, 0, 1, 2]);
        assert_eq!(count("3x3m2:3a3c3a3"), 2);
        // Two double bridges would leave two networks.
        assert_eq!(count("3x3m2:2a2c2a2"), 1);
        assert_eq!(count("3x3m2L:2a2c2a2"), 0);
        assert_eq!(count("3x3m1:3a3c3a3"), 0);
        assert_eq!(count("3x3m2L:3a2c2a1"), 2);
    }

    #[test]
    fn bridges_do_not_cross() {
        // All would be joined, if the two in the middle could.
        assert_eq!(solved::<Bridges>("2.2..\n.....\n2...1\n.....\n..1..", Format::Line), "none\n");
    }

    #[test]
    fn bridges_are_drawn() {
        assert_eq!(solved::<Bridges>("3 0 0 1\n0 0 0 0\n2 0 0 0", Format::Pretty), " 3 ────── 1\n ║\n 2\n");
        assert_eq!(solved::<Bridges>("4x3m4:7b3d4c", Format::Pretty), " 7 ━━3━━━ 3\n ┃4\n 4\n");
    }

    #[test]
    fn bad_input_is_refused_at_its_place() {
        refuses::<Bridges>("1.2\n..1", "2:3", "touches another");
        refuses::<Bridges>("1.x\n...", "1:3", "from 1 to 16");
        refuses::<Bridges>("3x2m5:1a1c", "1:5", "from 1 to 4");
    }
}
