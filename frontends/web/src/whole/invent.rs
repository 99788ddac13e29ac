//! New puzzles to play, and positions to practise on.

use quandary_crossword::CrosswordGenerator;
use quandary_puzzle::{Error, Generator, Options, Puzzle, Random, Source, Task};
use quandary_steps::{Graded, Technique};
use quandary_sudoku::SudokuGenerator;
use serde_json::{Value, json};

use super::coaching::Lesson;
use super::crossword::with_words;
use super::progress;
use crate::reply::{Question, Reply, sentence};
use crate::sheet::Sheet;

/// How many patterns of blocks a fill-in gets. Some allow no fill of the grade.
const PATTERNS: u64 = 8;
/// How many puzzles are searched for an exercise.
const MOST_SEARCHED: u64 = 20_000;

fn made<G: Generator>(options: &Options, seed: u64) -> Result<G::Puzzle, Error> {
    let made = Graded::<G>::new(options, &Task::solve())?.generate(&mut [Random::new(seed, 0)]).pop();
    made.unwrap_or_else(|| Err(Error::Usage("no puzzle was made".to_owned())))
}

/// One with a single solution, of any grade unless the question has one.
pub(super) fn puzzle(question: &Question) -> Reply<Sheet> {
    let (family, side, seed) =
        (question.get::<String>("family")?, question.get::<usize>("side")?, question.get("seed")?);
    let grade = question.get::<Option<String>>("grade")?;
    let graded = |options| {
        grade.iter().fold(options, |options: Options, grade| options.with_value("difficulty", grade))
    };
    let sudoku = Options::new().with_value("size", &side.to_string());
    let pattern = || with_words().with_value("size", &format!("{side}x{side}"));
    let fill_in = |seed| {
        let (mut grid, filled) = (Vec::new(), made::<CrosswordGenerator>(&pattern(), seed)?);
        filled.export("line", None, &mut grid).map_err(Error::Usage)?;
        let blank = String::from_utf8_lossy(&grid).replace(char::is_alphabetic, "_");
        made::<CrosswordGenerator>(
            &graded(with_words().with_file("grid", Source::read("", blank.as_bytes())?)),
            seed,
        )
    };
    let sheet = match &*family {
        "sudoku" => made::<SudokuGenerator>(&graded(sudoku.with_value("symmetry", "rotate180")), seed)
            .map(|own| Sheet::of_sudoku(&own)),
        "killer" | "jigsaw" => made::<SudokuGenerator>(&graded(sudoku.with_value("with", &family)), seed)
            .map(|own| Sheet::of_sudoku(&own)),
        "codeword" => made::<CrosswordGenerator>(&graded(pattern().with_switch("codeword")), seed)
            .map(|own| Sheet::of_crossword(&own)),
        _ => (1..PATTERNS)
            .fold(fill_in(seed), |made, next| made.or_else(|_| fill_in(seed + next)))
            .map(|own| Sheet::of_crossword(&own)),
    };
    Ok(sheet.map_err(sentence)??.0)
}

/// A puzzle, and every step of the technique at a point where nothing easier applies.
pub(super) fn exercise(name: &str, seed: u64) -> Reply<Value> {
    let technique = Technique::named(name).ok_or_else(|| format!("there is no technique called {name}"))?;
    let mut generator = SudokuGenerator::new(&Options::new(), &Task::solve()).map_err(sentence)?;
    let mut coaches = quandary_steps::Coaches::new();
    for tries in (0..MOST_SEARCHED).step_by(16) {
        let mut randoms = Vec::from_iter((tries..tries + 16).map(|index| Random::new(seed, index)));
        for puzzle in generator.generate(&mut randoms) {
            let puzzle = puzzle.map_err(sentence)?;
            let steps = coaches.coach(&puzzle).and_then(|coach| coach.exercise(technique));
            let steps = steps.map_err(|error| error.to_string())?;
            if !steps.is_empty() {
                let lesson = Lesson::of(&puzzle, false)?;
                let scenes = Vec::from_iter(steps.iter().map(|step| lesson.whole_scene(step)));
                return Ok(json!({ "sheet": Sheet::of_sudoku(&puzzle)?.0, "scenes": scenes }));
            }
        }
        progress::report(&json!(tries + 16));
    }
    Err(format!("none of {MOST_SEARCHED} puzzles needs {name}"))
}
