//! Sudoku and crosswords from a program.

use quandary::crossword::{Crossword, CrosswordGenerator, Direction};
use quandary::puzzle::{Format, Generator, Options, Puzzle, Random, Source, Status, Task};
use quandary::sudoku::{Sudoku, SudokuGenerator};

type Tested = Result<(), Box<dyn std::error::Error>>;

#[test]
fn a_sudoku_is_loaded_solved_and_printed() -> Tested {
    let (puzzle, mut text) = (Sudoku::read("1..4..1..1..4.3.".as_bytes())?, Vec::new());
    puzzle.solve()?.write(&mut text, Format::Line)?;
    assert_eq!(text, b"1324241331424231\n");
    assert_eq!((puzzle.side(), puzzle.box_shape()), (4, Some((2, 2))));
    let options = Options::new().with_form("line").with_value("rules", "diagonal");
    assert_eq!(Sudoku::read_with(&[b'.'; 16][..], &options)?.run(&Task::count())?.count(), 48);
    Ok(())
}

#[test]
fn a_fill_in_gives_the_word_of_each_slot() -> Tested {
    let words = Source::read("words", "frog fan gem norm".as_bytes())?;
    let puzzle =
        Crossword::read_with("____\n_##_\n____".as_bytes(), &Options::new().with_file("words", words))?;
    let outcome = puzzle.solve()?;
    let slot = puzzle.slots()[1];
    assert_eq!((slot.number(), slot.direction(), slot.length()), (1, Direction::Down, 3));
    assert_eq!(puzzle.entry(slot, &outcome.answers()[0]).as_deref(), Some("fan"));
    Ok(())
}

fn verdict_on_a_new<G: Generator>(options: &Options) -> Status {
    let made = G::new(options, &Task::generate(None)).unwrap().generate(&mut [Random::new(7, 0)]).remove(0);
    made.unwrap().run(&Task::check()).unwrap().status()
}

#[test]
fn generated_puzzles_are_unique() -> Tested {
    assert_eq!(verdict_on_a_new::<SudokuGenerator>(&Options::new().with_value("size", "6")), Status::Unique);
    let options = Options::new().with_file("words", Source::read("words", "frog fan gem norm".as_bytes())?);
    assert_eq!(verdict_on_a_new::<CrosswordGenerator>(&options), Status::Unique);
    Ok(())
}
