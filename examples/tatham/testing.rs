//! The checks that each puzzle example goes through.

use std::collections::BTreeSet;
use std::process::Command;
use std::{fs, io};

use quandary::puzzle::{Format, Input, InputError, Kinds, Options, Puzzle, Run, Sink, Status, Task};

struct Results(Vec<u8>);

impl Sink for Results {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend(bytes);
        Ok(())
    }

    fn error(&mut self, error: &InputError) {
        panic!("{error}");
    }
}

/// What `check --to line` prints, and how many puzzles are unique.
fn check<P: Puzzle>(text: &[u8]) -> (String, u64) {
    let mut run =
        Run::new(Kinds::new().with::<P>(), Options::new(), Task::check()).unwrap().with_format(Format::Line);
    let mut results = Results(Vec::new());
    run.solve(Input::new(P::KIND, text), &mut results).unwrap();
    (String::from_utf8(results.0).unwrap(), run.summary().count(Status::Unique))
}

/// The ID has this one solution, the verifier rejects each change to it, and damage causes no panic.
pub fn solves<P: Puzzle>(id: &str, solution: &str) {
    assert_eq!(check::<P>(id.as_bytes()).0.trim_end(), solution);
    let puzzle = P::read(id.as_bytes()).unwrap();
    let answer = puzzle.solve().unwrap().answers()[0].clone();
    for position in 0..answer.len() {
        let mut changed = answer.clone();
        changed[position] = i64::from(answer[position] != 1);
        assert!(puzzle.verify(&changed).is_err(), "{changed:?}");
    }
    for (position, piece) in (0..id.len())
        .flat_map(|position| ["", "0", "3", "99", "z", "é", ",", "/", "U"].map(|piece| (position, piece)))
    {
        let damaged = format!("{}{piece}{}", &id[..position], &id[position + 1..]);
        if let Ok(puzzle) = P::read(damaged.as_bytes()) {
            puzzle.run(&Task::check()).expect(&damaged).write(io::sink(), Format::Pretty).unwrap();
        }
    }
}

/// The model's solutions are those that the verifier accepts, of all the ways to give the cells these values.
/// Returns their number.
pub fn agrees_with_verifier<P: Puzzle>(text: &str, values: &[i64]) -> u64 {
    let puzzle = P::read(text.as_bytes()).unwrap();
    let (cells, base) = (puzzle.board().open_cells().count() as u32, values.len());
    let answer = |code: usize| Vec::from_iter((0..cells).map(|cell| values[code / base.pow(cell) % base]));
    let accepted = Vec::from_iter((0..base.pow(cells)).map(answer).filter(|it| puzzle.verify(it).is_ok()));
    let outcome = puzzle.run(&Task::solve_all()).unwrap();
    assert_eq!(BTreeSet::from_iter(outcome.answers()), BTreeSet::from_iter(&accepted), "{text}");
    assert_eq!(outcome.answers().len(), accepted.len(), "{text}");
    accepted.len() as u64
}

/// What `solve` prints for one puzzle.
pub fn solved<P: Puzzle>(text: &str, format: Format) -> String {
    let mut out = Vec::new();
    P::read(text.as_bytes()).unwrap().solve().unwrap().write(&mut out, format).unwrap();
    String::from_utf8(out).unwrap()
}

/// The text is refused at this `LINE:COLUMN`, in these words.
pub fn refuses<P: Puzzle>(text: &str, place: &str, words: &str) {
    let error = P::read(text.as_bytes()).err().expect(text).to_string();
    assert!(error.contains(&format!(":{place}")) && error.contains(words), "{error}");
}

/// The reference set of a game is reproduced, and 50 puzzles from its own generator are unique.
pub fn agrees_with_tatham<P: Puzzle>(game: &str, parameters: &str) {
    let data = format!("{}/../shared/data/logic/{game}", env!("CARGO_MANIFEST_DIR"));
    let expected = fs::read_to_string(format!("{data}.expected")).unwrap();
    assert_eq!(check::<P>(&fs::read(format!("{data}.txt")).unwrap()).0, expected);
    generated_are_unique::<P>(game, parameters);
}

/// Fifty puzzles from a game's own generator have one solution each, which the verifier accepts.
pub fn generated_are_unique<P: Puzzle>(game: &str, parameters: &str) {
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let arguments = ["300", &format!("sgt-{game}"), "--generate", "50", &format!("{parameters}#quandary")];
    let fresh = Command::new("timeout").args(arguments).env("PATH", path).output().unwrap();
    assert_eq!(check::<P>(&fresh.stdout).1, 50);
}
