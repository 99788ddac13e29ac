//! What must hold of any puzzle that is read: it can be searched, drawn, and written so that it reads back.

use quandary::Limits;
use quandary::crossword::Crossword;
use quandary::puzzle::{Error, Format, Input, Options, Puzzle, Task};
use quandary::sudoku::Sudoku;

/// Larger puzzles are only read, since the rest would take the fuzzer's time.
const MOST_CELLS: usize = 256;

/// Enough to solve easy puzzles.
pub fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.decisions = Some(10);
    limits
}

/// Checks the first Sudoku of a file.
pub fn sudokus(file: &[u8], options: &Options) {
    let Some(puzzle) = first::<Sudoku>(file, options) else { return };
    let symbols: Vec<String> = (1..=puzzle.side() as i64).map(|value| puzzle.symbol(value)).collect();
    let is_numbered = symbols.iter().zip(1..).all(|(symbol, value)| *symbol == value.to_string());
    exercise(&puzzle, file.len(), |form, text| {
        let options = match form {
            "plain" | "csv" | "json" if !is_numbered => {
                Options::new().with_value("symbols", &symbols.join(","))
            }
            _ => Options::new(),
        };
        let copy: &Sudoku = &read_back(text, &options);
        let (mut before, after) = (givens(&puzzle, false), givens(copy, false));
        if form == "line"
            && puzzle.side() == 9
            && text.iter().take_while(|byte| byte.is_ascii_graphic()).count() == 729
        {
            // Among 729 marks, a cell with one candidate is a given.
            for (given, marks) in before.iter_mut().zip(text.chunks(9)).filter(|(given, _)| given.is_empty())
            {
                let digits = String::from_utf8_lossy(marks).replace('.', "");
                *given = if digits.len() == 1 { digits } else { String::new() };
            }
        }
        assert_eq!(after, before, "{form}");
        assert!(form != "variant" || *copy == puzzle, "{copy:?}\n{puzzle:?}");
    });
}

/// Checks the first crossword of a file.
pub fn crosswords(file: &[u8], options: &Options) {
    let Some(puzzle) = first::<Crossword>(file, options) else { return };
    exercise(&puzzle, file.len(), |form, text| {
        if form == "report" {
            return assert_is_text(str::from_utf8(text).unwrap());
        }
        let read_as = if form == "plain" { "drawn" } else { form };
        let copy: &Crossword = &read_back(text, &Options::new().for_conversion().with_form(read_as));
        assert_eq!(copy.slots(), puzzle.slots(), "{form}");
        // A grid with no words is written with its stored solution, and one that is full is read as one.
        let (before, after) = (givens(&puzzle, true), givens(copy, true));
        let agree = |(a, b): (&String, &String)| a.is_empty() || b.is_empty() || a == b;
        assert!(before.len() == after.len() && before.iter().zip(&after).all(agree), "{form}");
    });
}

/// Reads every record, and returns the first puzzle if it is small.
fn first<P: Puzzle>(file: &[u8], options: &Options) -> Option<P> {
    let puzzles = Input::new("file", file).puzzles::<P>(options).map_err(check_message).ok()?;
    let puzzle = puzzles.filter_map(|puzzle| puzzle.map_err(check_message).ok()).reduce(|first, _| first)?;
    let board = puzzle.board();
    (board.rows() * board.columns() <= MOST_CELLS).then_some(puzzle)
}

fn read_back<P: Puzzle>(text: &[u8], options: &Options) -> P {
    P::read_with(text, options).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(text)))
}

fn check_message(error: Error) {
    let excerpt = if let Error::Input(error) = &error { error.excerpt() } else { String::new() };
    assert_is_text(&format!("{error}\n{excerpt}"));
}

fn assert_is_text(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

/// Each open cell's given as a symbol or a value, or nothing.
fn givens<P: Puzzle>(puzzle: &P, as_symbols: bool) -> Vec<String> {
    let board = puzzle.board();
    let show = |value: i64| {
        if as_symbols { (P::PARTS.symbol)(puzzle, value).to_uppercase() } else { value.to_string() }
    };
    board.open_cells().map(|cell| board.given(cell).map(show).unwrap_or_default()).collect()
}

/// Does one of the things that can be done with a puzzle, picked by `turn`. `compare` gets the form and what was
/// written in it.
fn exercise<P: Puzzle>(puzzle: &P, turn: usize, compare: impl Fn(&str, &[u8])) {
    let mut text = Vec::new();
    match P::EXPORTS.get(turn % (P::EXPORTS.len() + 2)) {
        Some(export) => match puzzle.write(&mut text, Format::named(export.name())) {
            Ok(()) => compare(export.name(), &text),
            Err(error) => assert!(matches!(error, Error::Loss { .. }), "{error}"),
        },
        None => {
            let outcome = match puzzle.run(&Task::solve().with_limits(limits())) {
                Ok(outcome) => outcome,
                Err(error) => panic!("{error}"),
            };
            outcome.answers().iter().for_each(|answer| puzzle.verify(answer).unwrap());
            let format = [Format::Pretty, Format::Svg, Format::Json, Format::Csv][turn / 16 % 4];
            outcome.write(&mut text, format).unwrap();
            assert_is_text(str::from_utf8(&text).unwrap());
        }
    }
}
