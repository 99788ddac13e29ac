//! Clues that are rules of the model can be blamed and dropped, as givens can.

use quandary::puzzle::{
    Board, Cell, Clue, Error, InputError, Puzzle, Random, Record, Task, Thinner, Violation,
};
use quandary::{Model, Var, all_different, sum};

const CELLS: usize = 5;

/// A row of 1 to 5 in some order, with cages: two cells and their sum. The first cell may be given.
struct Cages(Vec<(usize, usize, i64)>, Option<i64>);

fn label(&(a, b, total): &(usize, usize, i64)) -> String {
    format!("{a}+{b}={total}")
}

impl Puzzle for Cages {
    const KIND: &'static str = "cages";

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        Err(record.error("", "it has no text"))
    }

    fn board(&self) -> Board {
        Board::new(1, CELLS)
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = model.vars(CELLS, 1..=CELLS as i64);
        model.post(all_different(&cells)).label("the row");
        for cage @ &(a, b, total) in &self.0 {
            let rest = (0..CELLS).filter(|&cell| cell != a && cell != b).map(|cell| cells[cell]);
            model.post(sum(rest).equals(15 - total)).label(format!("beside {}", label(cage))).implied();
            model.post((cells[a] + cells[b]).equals(total)).label(label(cage));
        }
        cells
    }

    fn clues(&self, cells: &[Var]) -> Vec<Clue> {
        let cage = |cage: &_| Clue::rule(label(cage)).at([Cell::new(0, cage.0), Cell::new(0, cage.1)]);
        let bounds = |value| [cells[0].is_at_least(value), cells[0].is_at_most(value)];
        self.0.iter().map(cage).chain(self.1.map(|value| Clue::new("first", bounds(value)))).collect()
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let holds = (1..=CELLS as i64).all(|value| answer.contains(&value))
            && self.0.iter().all(|&(a, b, total)| answer[a] + answer[b] == total)
            && self.1.is_none_or(|value| answer[0] == value);
        if holds { Ok(()) } else { Err(Violation::new("the row", "it is wrong")) }
    }
}

impl Cages {
    /// Every clue that fits a random row.
    fn full(random: &mut Random) -> Self {
        let mut row = [1, 2, 3, 4, 5];
        random.shuffle(&mut row);
        let pairs = (0..CELLS).flat_map(|b| (0..b).map(move |a| (a, b, row[a] + row[b])));
        Self(pairs.collect(), Some(row[0]))
    }

    /// The number of solutions with only these clues, but for one, by brute force.
    fn count(&self, clues: &[Clue], skipped: &str) -> usize {
        let has = |name: &str| name != skipped && clues.iter().any(|clue| clue.label() == name);
        let cages = self.0.iter().copied().filter(|cage| has(&label(cage))).collect();
        let puzzle = Self(cages, self.1.filter(|_| has("first")));
        let row = |code: i64| [1, 5, 25, 125, 625].map(|place| code / place % 5 + 1);
        (0..3125).filter(|&code| puzzle.verify(&row(code)).is_ok()).count()
    }
}

#[test]
fn thinning_leaves_cages_that_keep_the_solution_unique_with_none_to_spare() {
    let mut with_the_given = 0;
    for mut random in (0..30).map(|seed| Random::new(seed, 0)) {
        let puzzle = Cages::full(&mut random);
        let kept = Thinner::needed_clues(&puzzle, &Task::check(), &mut random).unwrap();
        assert_eq!(puzzle.count(&kept, ""), 1);
        assert!(kept.iter().all(|clue| puzzle.count(&kept, clue.label()) > 1));
        with_the_given += usize::from(!kept.iter().all(Clue::is_rule));
    }
    assert!((1..30).contains(&with_the_given), "{with_the_given}");
}

#[test]
fn only_a_puzzle_with_one_solution_is_thinned() {
    for cages in [vec![(0, 1, 3)], vec![(0, 1, 2)]] {
        let kept = Thinner::needed_clues(&Cages(cages, None), &Task::check(), &mut Random::new(0, 0));
        assert!(matches!(kept, Err(Error::Usage(_))));
    }
}

#[test]
fn a_wrong_cage_is_blamed_and_marked_and_no_implied_rule_is() {
    for mut random in (0..30).map(|seed| Random::new(seed, 1)) {
        let mut puzzle = Cages(Cages::full(&mut random).0, None);
        let wrong = random.below(puzzle.0.len());
        puzzle.0[wrong].2 += 1;
        let outcome = puzzle.run(&Task::check().explained()).unwrap();
        let diagnosis = outcome.diagnosis().unwrap();
        assert!(diagnosis.is_minimal() && diagnosis.clash().is_empty());
        assert_eq!(puzzle.count(diagnosis.rule_clues(), ""), 0);
        assert!(diagnosis.rules().contains(&label(&puzzle.0[wrong])));
        assert!(diagnosis.rules().iter().all(|rule| !rule.starts_with("beside")), "{diagnosis:?}");
        assert!(diagnosis.cells().any(|cell| cell == Cell::new(0, puzzle.0[wrong].0)));
    }
}
