//! The heuristic flags: all their combinations find the same solutions, and one seed gives one search.

use std::collections::BTreeSet;

use quandary::crossword::Crossword;
use quandary::puzzle::{Options, Puzzle, Source};
use quandary::sudoku::Sudoku;
use quandary::{Branch, Model, Propagation, Restarts, Settings, ValueOrder, VarOrder};

use crate::support::*;

pub const TEXTBOOK: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Every combination of the values that the flags offer, and of leaving each flag out.
fn combinations() -> Vec<Settings> {
    fn vary<T: Copy>(
        all: Vec<Settings>,
        values: &[T],
        field: fn(&mut Settings) -> &mut Option<T>,
    ) -> Vec<Settings> {
        let with = |mut settings: Settings, value| {
            *field(&mut settings) = value;
            settings
        };
        let values = || values.iter().copied().map(Some).chain([None]);
        all.iter().flat_map(|settings| values().map(|value| with(settings.clone(), value))).collect()
    }
    let all = vary(vec![Settings::default()], &VarOrder::ALL[..10], |settings| &mut settings.var_order);
    let all = vary(all, &ValueOrder::ALL[..5], |settings| &mut settings.value_order);
    let all = vary(all, Propagation::ALL, |settings| &mut settings.propagation);
    let all = vary(all, Restarts::ALL, |settings| &mut settings.restarts);
    let all = vary(all, &[true, false], |settings| &mut settings.learning);
    vary(all, Branch::ALL, |settings| &mut settings.branch)
}

/// Solutions that are all verified and all different, and as many as are known to exist, are the whole set.
fn every_combination_finds(puzzle: &impl Puzzle, count: usize, has_words: bool) {
    each_finds(combinations(), puzzle, count, has_words);
}

fn each_finds(all: impl IntoIterator<Item = Settings>, puzzle: &impl Puzzle, count: usize, has_words: bool) {
    let mut model = Model::new();
    let cells = puzzle.model(&mut model);
    model.distinguish(&cells);
    let (program, clues, mut verified) = (model.compile().unwrap(), puzzle.clues(&cells), BTreeSet::new());
    for (seed, mut settings) in (0..).zip(all) {
        settings.seed = seed;
        // Puzzles this small would otherwise never restart.
        settings.first_restart = settings.restarts.filter(|&restarts| restarts != Restarts::None).map(|_| 1);
        let cannot_learn = settings.branch == Some(Branch::Rows)
            || settings.propagation.is_some_and(|level| level < Propagation::Arc);
        let is_senseless = (settings.learning == Some(true) || settings.restarts == Some(Restarts::Lbd))
            && cannot_learn
            || settings.learning == Some(false) && settings.restarts == Some(Restarts::Lbd)
            || settings.branch.is_some() && !has_words;
        let Ok(mut solver) = program.solver_with(&settings).inspect_err(|why| assert!(is_senseless, "{why}"))
        else {
            continue;
        };
        assert!(!is_senseless, "{settings:?}");
        solver.assume(clues.iter().flat_map(|clue| clue.literals()));
        let answers: Vec<Vec<i64>> = solver.solutions().map(|solution| solution.values(&cells)).collect();
        assert_eq!(
            [answers.len(), answers.iter().collect::<BTreeSet<_>>().len()],
            [count; 2],
            "{settings:?}"
        );
        for answer in answers.into_iter().filter(|answer| verified.insert(answer.clone())) {
            assert_eq!(puzzle.verify(&answer), Ok(()), "{settings:?}");
        }
    }
    assert_eq!(verified.len(), count);
}

fn sudoku(line: &str, rules: &str) -> Sudoku {
    Sudoku::read_with(line.as_bytes(), &Options::new().with_value("rules", rules)).unwrap()
}

fn crossword(grid: &str, flag: &str, words: &str) -> Crossword {
    let words = Source::read("words", words.replace(' ', "\n").as_bytes()).unwrap();
    Crossword::read_with(grid.as_bytes(), &Options::new().with_file(flag, words)).unwrap()
}

#[test]
fn every_combination_finds_the_solutions_of_a_diagonal_sudoku() {
    // There are 48 such grids, and renaming the digits spreads them evenly over the 12 choices of two givens.
    every_combination_finds(&sudoku("12..............", "diagonal"), 4, false);
}

#[test]
fn a_spread_of_combinations_refutes_a_sudoku_whose_rules_are_tables() {
    // 2413 and 3142 are the only rows without consecutive neighbours, and a column needs four beginnings.
    each_finds(
        combinations().into_iter().step_by(13),
        &sudoku("2...............", "non-consecutive"),
        0,
        false,
    );
}

#[test]
fn every_combination_finds_the_solutions_of_a_fill_in() {
    // The one filling and its mirror image along the diagonal. One word is used twice.
    every_combination_finds(&crossword("...\n.#.\n...\n", "words", "TOT TOT TAP TIP"), 2, true);
}

#[test]
fn every_combination_finds_the_fills_from_a_dictionary() {
    // AB over CD, and its mirror image; the other squares would repeat a word.
    every_combination_finds(&crossword("..\n..\n", "dictionary", "AB CD AC BD BB DA"), 2, true);
}

#[test]
fn naive_makes_the_documented_guesses_and_a_flag_overrides_its_preset() {
    let stats = |flags: &str| run(&format!("solve --to json {flags}"), TEXTBOOK).json()[0]["stats"].take();
    let naive = stats("--preset naive");
    assert_eq!([&naive["decisions"], &naive["undos"]], [4208, 4157]);
    assert_eq!(stats("--propagation root --preset naive")["checks"], stats("--preset candidates")["checks"]);
    assert_eq!(
        [&stats("--preset auto")["strategy"], &stats("--learning off")["strategy"]],
        ["lanes", "general"]
    );
}

#[test]
fn one_seed_gives_one_search_whatever_the_threads_and_the_neighbours() {
    let counters = |seed: u64, threads: usize| -> Vec<String> {
        let flags = "--var-order random,activity --value-order random,saved --propagation forward,arc --restarts luby";
        let arguments =
            format!("compare {flags} --max-decisions 300 --to csv --seed {seed} --threads {threads}");
        let ran = run(&arguments, lines(&[ELEVEN_SOLUTIONS, UNIQUE, ELEVEN_SOLUTIONS]));
        ran.out
            .lines()
            .skip(1)
            .map(|row| row.split(',').skip(4).take(7).collect::<Vec<_>>().join(","))
            .collect()
    };
    let first = counters(5, 1);
    assert_eq!(first.len(), 24);
    assert!(first.chunks(3).all(|puzzles| puzzles[0] == puzzles[2]));
    assert_eq!(first, counters(5, 3));
    assert_ne!(first, counters(6, 1));
}

#[test]
fn flags_that_cannot_be_obeyed_are_refused_with_the_reason() {
    for (flags, reason) in [
        ("solve --preset naive --learning on", "learning needs arc"),
        ("count --branch words", "no tables whose rows"),
        ("check --strategy lanes --var-order dom", "takes no others"),
        ("solve --var-order dom,input", "invalid value"),
        ("solve --value-order split", "invalid value"),
        ("solve --strategy lanes --trace /dev/null", "no single steps"),
        ("solve --tree-size 5", "--tree"),
        ("watch --strategy lanes", "no single steps"),
        ("watch", "needs a terminal"),
    ] {
        let ran = run(flags, UNIQUE);
        assert_eq!(ran.result(), ("", 2), "{flags}");
        assert!(ran.err.contains(reason), "{flags}: {}", ran.err);
    }
}
