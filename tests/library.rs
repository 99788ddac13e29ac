//! The library, used as an outsider would: the built-in Sudoku, and a puzzle type of the test's own.

use std::io::{self, Read};

use quandary::crossword::Crossword;
use quandary::puzzle::{
    Board, Cell, Error, Format, Input, InputError, Kinds, Options, Puzzle, Record, Run, Sink, Status, Task,
    Violation,
};
use quandary::sudoku::Sudoku;
use quandary::{Limits, Model, Var, all_different};

const SMALL: &str = "1..4..1..1..4.3.";

#[test]
fn four_calls_load_solve_print_and_count_the_undos() -> Result<(), Box<dyn std::error::Error>> {
    let mut text = Vec::new();
    let puzzle = Sudoku::read(SMALL.as_bytes())?;
    let outcome = puzzle.solve()?;
    outcome.write(&mut text, Format::Plain)?;
    assert_eq!(outcome.stats().undos, 0);
    assert_eq!(text, b"1 3 2 4\n2 4 1 3\n3 1 4 2\n4 2 3 1\n");
    Ok(())
}

#[test]
fn a_search_that_hit_a_limit_is_unknown() {
    let mut limits = Limits::default();
    limits.decisions = Some(3);
    let puzzle = Sudoku::read(&[b'.'; 16][..]).unwrap();
    let outcome = puzzle.run(&Task::count().with_limits(limits)).unwrap();
    assert_eq!((outcome.status(), outcome.is_complete()), (Status::Unknown, false));
}

#[test]
fn read_refuses_a_second_puzzle_and_an_option_of_another_kind() {
    let error = Sudoku::read(format!("{SMALL}\n\n{SMALL}").as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "<input>:3:1: expected one puzzle, found a second");
    let error = Sudoku::read_with(SMALL.as_bytes(), &Options::new().with_value("block", "x")).unwrap_err();
    assert_eq!(error.to_string(), "--block does not apply to a sudoku");
}

#[test]
fn verify_names_the_broken_rule_and_its_cells() {
    let broken = |puzzle: &str, answer: &str| {
        let answer: Vec<i64> = answer.bytes().map(|digit| i64::from(digit - b'0')).collect();
        Sudoku::read(puzzle.as_bytes()).unwrap().verify(&answer).err().map(|violation| violation.to_string())
    };
    let empty = "................";
    assert_eq!(broken(SMALL, "1324241331424231"), None);
    assert_eq!(broken(SMALL, "2314142332414132").unwrap(), "r1c1=1: the answer has 2 (r1c1)");
    assert_eq!(broken(empty, "1324241331424233").unwrap(), "row 4: 3 appears twice (r4c3, r4c4)");
    assert_eq!(broken(empty, "1324241331424213").unwrap(), "column 3: 1 appears twice (r2c3, r4c3)");
    assert_eq!(broken(empty, "1234234134124123").unwrap(), "box 1: 2 appears twice (r1c2, r2c1)");
    assert_eq!(broken(empty, "1324241331424235").unwrap(), "the grid: 5 is not from 1 to 4 (r4c4)");
    assert_eq!(broken(empty, "1").unwrap(), "the grid: expected 16 cells, found 1");
}

/// Hands its bytes over a few at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

fn read_all(reader: impl Read) -> Vec<Result<Sudoku, String>> {
    match Input::new("text", reader).puzzles(&Options::new()) {
        Ok(puzzles) => puzzles.map(|puzzle| puzzle.map_err(|error| error.to_string())).collect(),
        Err(error) => vec![Err(error.to_string())],
    }
}

#[test]
fn damaged_text_never_panics_and_reads_the_same_however_it_arrives() {
    let samples = [
        include_str!("../examples/puzzles/sudoku-batch.txt")[..164].to_owned(),
        format!("Grid 01\r\n{}", include_str!("../examples/puzzles/sudoku.txt").replace('\n', "\r\n")),
        include_str!("../examples/puzzles/sudoku-6x6.txt").repeat(2),
    ];
    let mut random = quandary::Random::new(1, 0);
    let mut below = |bound| random.below(bound);
    let pieces =
        ["\n", "\n\n", "\r", " ", ",", "\t", "#", "0", "7", "é", "\u{a0}", "𝟙", "\"", "Title", "\0", ""];
    for round in 0..300 {
        let mut characters: Vec<String> = samples[round % 3].chars().map(String::from).collect();
        for _ in 0..below(4) {
            let position = below(characters.len());
            characters[position] = pieces[below(pieces.len())].to_owned();
        }
        let text = characters.concat();
        let whole = read_all(text.as_bytes());
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read_all(Trickle(text.as_bytes(), 1 + round % 7)), whole, "{text:?}");
        assert_eq!(read_all(Trickle(&utf16, 11)), whole, "{text:?}");
    }
}

/// Two rows of two cells, the last one blocked, that hold 1 to 3. The text is the first cell's value.
/// Its model is wrong on purpose unless `SOUND`.
#[derive(Debug)]
struct Corner<const SOUND: bool>(i64);

impl<const SOUND: bool> Puzzle for Corner<SOUND> {
    const KIND: &'static str = "corner";

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let text = record.text().trim();
        text.parse().map(Self).map_err(|_| record.error(text, "expected a number"))
    }

    fn board(&self) -> Board {
        let mut board = Board::new(2, 2);
        board.give(Cell::new(0, 0), self.0);
        board.block(Cell::new(1, 1));
        board.set_region(Cell::new(1, 1), 1);
        board.set_corner_text(Cell::new(0, 0), "6+");
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = model.vars(3, 1..=3);
        // A free helper variable must not multiply the count.
        model.vars(1, 1..=5);
        if SOUND {
            model.post(all_different(&cells));
        }
        cells
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let is_right = answer[0] == self.0 && (1..=3).all(|value| answer.contains(&value));
        if is_right { Ok(()) } else { Err(Violation::new("the corner", "a value is missing")) }
    }
}

#[derive(Default)]
struct Transcript(String);

impl Sink for Transcript {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0 += std::str::from_utf8(bytes).unwrap();
        Ok(())
    }

    fn error(&mut self, error: &InputError) {
        self.0 += &format!("({error})");
    }
}

#[test]
fn four_methods_give_a_new_puzzle_batches_and_messages() {
    let mut transcript = Transcript::default();
    let kinds = Kinds::new().with::<Sudoku>().with::<Corner<true>>();
    let mut run = Run::new(kinds, Options::new(), Task::count()).unwrap().with_threads(2);
    run.solve(Input::new("corners", "1\n  one\n4\n".as_bytes()), &mut transcript).unwrap();
    assert_eq!(transcript.0, "2\n(corners:2:3: expected a number)invalid\n0\n");
    assert_eq!((run.summary().puzzles(), run.summary().count(Status::Invalid)), (3, 1));
}

#[test]
fn a_start_that_is_a_whole_crossword_does_not_decide_the_kind() {
    let file = b"0471\n09.6\n2058\n7354\n";
    for cut in 0..file.len() {
        let (mut transcript, kinds) =
            (Transcript::default(), Kinds::new().with::<Sudoku>().with::<Crossword>());
        let mut run = Run::new(kinds, Options::new(), Task::count()).unwrap();
        run.solve(Input::new("pipe", file[..cut].chain(&file[cut..])), &mut transcript).unwrap();
        assert!(transcript.0.contains("in a 4×4 grid, found `7`"), "cut at {cut}: {}", transcript.0);
    }
}

#[test]
fn a_board_is_drawn_with_its_blocks_borders_and_marks() {
    let mut text = Vec::new();
    Corner::<true>(1).run(&Task::solve_all()).unwrap().write(&mut text, Format::Pretty).unwrap();
    let expected = "\
╭───────────╮
│6+[1]    2 │
│     ╭─────┤
│   3 │░░░░░│
╰─────┴─────╯
";
    assert!(String::from_utf8(text).unwrap().contains(expected));
    let mut line = String::new();
    (Corner::PARTS.write_line)(&Corner::<true>(1), &[1, 2, 3], &mut line);
    assert_eq!(line, "1 2/3 #");
}

#[test]
fn an_answer_that_the_verifier_rejects_is_never_returned() {
    assert!(matches!(Corner::<false>(1).run(&Task::solve_all()), Err(Error::Unsound(_))));
}
