use quandary_puzzle::{Generator, Options, Puzzle, Random, Task};
use quandary_sudoku::{Sudoku, SudokuGenerator};

use super::{Graded, RatingRange};
use crate::coach::Coach;
use crate::rating::Rating;

fn options(flags: &str) -> Options {
    let flags = flags.split(' ').filter_map(|flag| flag.split_once('='));
    flags.fold(Options::new(), |options, (flag, value)| options.with_value(flag, value))
}

fn made(flags: &str, numbers: std::ops::Range<u64>) -> Result<Vec<Sudoku>, String> {
    let mut generator = Graded::<SudokuGenerator>::new(&options(flags), &Task::generate(None)).unwrap();
    let puzzles = generator.generate(&mut Vec::from_iter(numbers.map(|number| Random::new(5, number))));
    puzzles.into_iter().collect::<Result<_, _>>().map_err(|error| error.to_string())
}

fn rating(puzzle: &Sudoku) -> usize {
    Coach::new(puzzle).unwrap().rate().unwrap().rating.tenths()
}

#[test]
fn a_range_is_read_as_people_write_it() {
    let ranges = [
        ("Easy", 0, Some(19)),
        ("hard", 30, Some(49)),
        ("extreme", 75, None),
        ("medium-expert", 20, Some(74)),
        ("3.0-4.5", 30, Some(45)),
        (" 3 – 4,50", 30, Some(45)),
        ("3..4", 30, Some(40)),
        ("4.2", 42, Some(42)),
        ("9+", 90, None),
    ];
    for (text, least, most) in ranges {
        let range = RatingRange { least: Rating(least), most: most.map(Rating) };
        assert_eq!((text.parse(), range.to_string().parse()), (Ok(range), Ok(range)), "{text}");
    }
    for text in ["", "-", "-3", "4.25", "5-3", "extreme-easy", "tough", "1e9", "3-4-5", "9999"] {
        assert!(text.parse::<RatingRange>().is_err(), "{text}");
    }
}

#[test]
fn each_puzzle_has_a_rating_in_the_range() {
    let ranges =
        [("easy", 10..20), ("medium", 20..30), ("hard", 30..50), ("expert", 50..75), ("extreme", 75..120)];
    for (range, ratings) in ranges.into_iter().chain([("4.2", 42..43), ("easy size=12", 10..20)]) {
        let puzzles = made(&format!("difficulty={range}"), 0..2).unwrap();
        assert!(puzzles.len() == 2 && puzzles.iter().all(|own| ratings.contains(&rating(own))), "{range}");
    }
}

#[test]
fn a_puzzle_does_not_depend_on_those_made_with_it() {
    let flags = "difficulty=3.0-4.4 size=6";
    assert_eq!(made(flags, 0..4).unwrap(), [made(flags, 0..1).unwrap(), made(flags, 1..4).unwrap()].concat());
}

#[test]
fn an_eased_or_varied_puzzle_keeps_its_symmetry_and_its_one_solution() {
    let mut generator = SudokuGenerator::new(&options("symmetry=rotate180"), &Task::generate(None)).unwrap();
    let puzzle = generator.generate(&mut [Random::new(1, 0)]).remove(0).unwrap();
    let answer = puzzle.solve().unwrap().answers()[0].clone();
    let pattern = |puzzle: &Sudoku| {
        let board = puzzle.board();
        Vec::from_iter(board.cells().map(|cell| board.given(cell).is_some()))
    };
    let blank = pattern(&puzzle).iter().position(|&is_given| !is_given).unwrap();
    let eased = generator.with_given(&puzzle, &answer, blank).unwrap();
    let varied = generator.variations(&puzzle, &answer, &mut [2, 3, 4].map(|seed| Random::new(seed, 0)));
    let varied = Vec::from_iter(varied.into_iter().map(Result::unwrap));
    assert!(pattern(&eased)[blank] && varied.iter().any(|own| *own != puzzle));
    for own in varied.iter().chain([&eased]) {
        assert!(pattern(own).iter().eq(pattern(own).iter().rev()));
        assert_eq!(own.run(&Task::check()).unwrap().answers(), std::slice::from_ref(&answer));
    }
}

#[test]
fn a_range_out_of_reach_is_refused_with_what_was_reached() {
    let refusal = made("difficulty=9 size=4", 0..3).unwrap_err();
    assert!(
        refusal.starts_with("--difficulty 9.0: no such puzzle")
            && refusal.contains("the hardest was rated 1.")
    );
    let gap = "--difficulty 3.1: no step has such a rating; the nearest are 3.0 and 3.2";
    assert_eq!(made("difficulty=3.1", 0..1).unwrap_err(), gap);
}

#[test]
fn effort_grows_with_the_rating() {
    let efforts = ["easy", "hard", "extreme"].map(|grade| {
        let puzzles = made(&format!("difficulty={grade}"), 0..2).unwrap();
        puzzles.iter().map(|puzzle| Coach::new(puzzle).unwrap().rate().unwrap().effort).sum::<f64>()
    });
    assert!(efforts[0] > 0.0 && efforts.is_sorted_by(|a, b| a < b), "{efforts:?}");
}
