//! A type of puzzle of one's own, with a form, a flag, an export and a generator.

use std::io;

use quandary::command::Command;
use quandary::puzzle::{
    Action, Board, Budget, Cell, Clue, Error, Export, Fit, Flag, Form, Format, Generator, Input, InputError,
    Kinds, LineCodec, Options, Parts, Place, Puzzle, Random, Record, Replay, Role, Run, Sink, Status, Task,
    Thinner, Violation,
};
use quandary::sudoku::Sudoku;
use quandary::{Model, Preset, Var, all_different};

/// Four cells, such as `row 2.1.`, that hold 1 to 4. With `--rising`, the first is less than the last.
#[derive(Clone, Debug, Default)]
struct Row {
    givens: [Option<i64>; 4],
    is_rising: bool,
}

impl Puzzle for Row {
    const KIND: &'static str = "row";
    const FORMS: &'static [Form] = &[Form::lines("tagged")
        .recognised_by(|head, _| if head.starts_with("row ") { Fit::Certain } else { Fit::No })];
    const FLAGS: &'static [Flag] = &[Flag::switch("rising", "The first cell is less than the last")];
    const EXPORTS: &'static [Export] = &[Export::line("tagged")];
    const PARTS: Parts<Self> = Parts { write_line: Self::write_line, ..Parts::DEFAULT };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let cells = record.text().trim_start_matches("row ");
        let givens: Vec<_> = cells.chars().map(|cell| cell.to_digit(10).map(i64::from)).collect();
        let givens = givens.try_into().map_err(|_| record.error(cells, "expected four cells"))?;
        Ok(Self { givens, is_rising: record.options().is_set("rising") })
    }

    fn board(&self) -> Board {
        let mut board = Board::new(1, 4);
        for (cell, given) in board.cells().zip(self.givens) {
            given.inspect(|&value| board.give(cell, value));
        }
        board.set_corner_text(Cell::new(0, 0), "first");
        board.add_text(Place::at(-1, 3), "last");
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = model.vars(4, 1..=4);
        model.post(all_different(&cells)).label("the row");
        if self.is_rising {
            model.post(cells[0].less_than(cells[3])).label("rising");
        }
        cells
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let is_changed = |&cell: &usize| self.givens[cell].is_some_and(|given| given != answer[cell]);
        if let Some(cell) = (0..4).find(is_changed) {
            Err(Violation::new("the givens", "one was changed").at([Cell::new(0, cell)]))
        } else if !(1..=4).all(|value| answer.contains(&value)) {
            Err(Violation::new("the row", "a value is missing"))
        } else if self.is_rising && answer[0] > answer[3] {
            Err(Violation::new("rising", "it falls"))
        } else {
            Ok(())
        }
    }

    fn shape(&self) -> Option<String> {
        Some(self.is_rising.to_string())
    }

    fn line_codec(&self) -> Option<Box<dyn LineCodec>> {
        Some(Box::new(Digits))
    }

    fn export(&self, _form: &str, _answer: Option<&[i64]>, out: &mut Vec<u8>) -> Result<(), String> {
        if self.is_rising {
            return Err("the rising rule".to_owned());
        }
        out.extend(b"row ");
        out.extend(self.givens.map(|given| given.map_or(b'.', |value| b'0' + value as u8)));
        Ok(())
    }
}

impl Row {
    fn write_line(&self, answer: &[i64], out: &mut String) {
        out.extend(answer.iter().map(i64::to_string));
    }
}

struct Digits;

impl LineCodec for Digits {
    fn decode(&self, line: &[u8], row: &mut [u8]) -> bool {
        let Some(cells) = line.strip_prefix(b"row ").filter(|cells| cells.len() == 4) else { return false };
        row.iter_mut().zip(cells).for_each(|(value, cell)| *value = cell.saturating_sub(b'0'));
        cells.iter().all(|cell| b".1234".contains(cell))
    }

    fn encode(&self, row: &[u8], out: &mut Vec<u8>) {
        out.extend(row.iter().map(|value| b'0' + value));
    }
}

struct Setter(Thinner, Task);

impl Generator for Setter {
    type Puzzle = Row;

    fn new(_: &Options, task: &Task) -> Result<Self, Error> {
        Ok(Self(Thinner::new(&Row::default(), task)?, task.clone()))
    }

    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<Row, Error>> {
        let make = |random: &mut Random| {
            let (mut answers, mut row) = ([vec![1, 2, 3, 4]], Row::default());
            random.shuffle(&mut answers[0]);
            let budget = Budget::start(self.1.limits());
            for cell in self.0.thin_within(&budget, &answers, std::slice::from_mut(random)).remove(0)? {
                row.givens[cell] = Some(answers[0][cell]);
            }
            Ok(row)
        };
        randoms.iter_mut().map(make).collect()
    }
}

#[derive(Default)]
struct Collected {
    results: Vec<u8>,
    places: Vec<(u64, usize)>,
}

impl Sink for Collected {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.results.extend(bytes);
        Ok(())
    }

    fn error(&mut self, error: &InputError) {
        self.places.push((error.line(), error.column()));
    }
}

fn row(cells: &str) -> Row {
    Row::read(format!("row {cells}").as_bytes()).unwrap()
}

#[test]
fn it_is_solved_counted_and_written() -> Result<(), Box<dyn std::error::Error>> {
    let (puzzle, mut text) = (row("2.13"), Vec::new());
    let outcome = puzzle.solve()?;
    assert_eq!((outcome.status(), outcome.answers()), (Status::Solved, &[vec![2, 4, 1, 3]][..]));
    outcome.write(&mut text, Format::Plain)?;
    puzzle.write(&mut text, Format::named("tagged"))?;
    assert_eq!(text, b"2 4 1 3\nrow 2.13\n");
    let rising = Row::read_with("row ....".as_bytes(), &Options::new().with_switch("rising"))?;
    assert_eq!(rising.run(&Task::count().with_threads(2))?.count(), 12);
    assert!(matches!(rising.write(io::sink(), Format::named("tagged")), Err(Error::Loss { .. })));
    assert!(matches!(Row::read("row 1".as_bytes()), Err(Error::Input(_))));
    Ok(())
}

#[test]
fn it_is_diagnosed_and_its_answers_are_marked() -> Result<(), Error> {
    let clashing = row("1.31");
    let outcome = clashing.run(&Task::check().explained())?;
    let diagnosis = outcome.diagnosis().unwrap();
    let mut clash: Vec<&str> = diagnosis.clash().iter().map(Clue::label).collect();
    clash.sort_unstable();
    assert_eq!((clash, diagnosis.rules()), (vec!["r1c1=1", "r1c4=1"], &["the row".to_owned()][..]));
    let loose = row("1.3.");
    let outcome = loose.run(&Task::check().explained())?;
    let diagnosis = outcome.diagnosis().unwrap();
    assert_eq!(
        (outcome.status(), diagnosis.differ().len(), diagnosis.suggest().len()),
        (Status::Multiple, 2, 1)
    );
    let mark = |second, last| loose.run(&Task::check_answer([None, second, None, last])).unwrap().status();
    assert_eq!(
        [mark(Some(2), Some(4)), mark(Some(2), None), mark(Some(3), None)],
        [Status::Correct, Status::Incomplete, Status::Wrong]
    );
    Ok(())
}

#[test]
fn it_is_detected_among_other_kinds_and_solved_in_a_batch() -> Result<(), Error> {
    let (kinds, mut sink) = (Kinds::new().with::<Sudoku>().with::<Row>(), Collected::default());
    let mut run = Run::new(kinds, Options::new(), Task::check())?.with_threads(2).with_format(Format::Line);
    run.solve(Input::new("rows", "row 2.13\nrow 12\nrow 11..\nrow ....\n".as_bytes()), &mut sink)?;
    assert_eq!(
        (&sink.results[..], &sink.places[..]),
        (&b"2413\ninvalid\nnone\nmultiple\n"[..], &[(2, 5)][..])
    );
    assert_eq!((run.summary().puzzles(), run.summary().count(Status::Unique)), (4, 1));
    Ok(())
}

#[test]
fn it_is_generated_with_one_solution_and_no_spare_given() -> Result<(), Error> {
    let (kinds, mut sink) = (Kinds::new().with_generator::<Setter>(), Collected::default());
    Run::new(kinds, Options::new(), Task::generate(Some(5)))?.generate(&mut sink)?;
    let made: Vec<Row> =
        Input::new("made", &sink.results[..]).puzzles(&Options::new())?.collect::<Result<_, _>>()?;
    assert_eq!(made.iter().map(|row| row.givens.iter().flatten().count()).collect::<Vec<_>>(), [3; 5]);
    assert!(made.iter().all(|row| row.run(&Task::check()).unwrap().status() == Status::Unique));
    Ok(())
}

#[test]
fn its_search_is_replayed() -> Result<(), Error> {
    let mut replay = Replay::new(row("2.1."), &Preset::Naive.into())?;
    let steps = replay.by_ref().take_while(|event| event.action() != Action::Solve);
    let guesses =
        steps.filter(|event| event.action() == Action::Guess).map(|event| event.subject().to_owned());
    assert_eq!(guesses.collect::<Vec<_>>(), ["r1c2=3", "r1c4=4"]);
    assert_eq!(
        replay.entry(Cell::new(0, 1)).map(|entry| (entry.value, entry.role)),
        Some((3, Role::Guessed))
    );
    Ok(())
}

/// These need only compile, as running them would read the test's own arguments.
const _: [fn() -> std::process::ExitCode; 2] = [quandary::command::main::<Row>, || {
    Command::new("rows")
        .about("Rows")
        .version("1")
        .after_help("")
        .kind::<Sudoku>()
        .generator::<Setter>()
        .run()
}];
