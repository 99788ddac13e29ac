//! The effort counters behind the speed figures. A change that moves one should be measured with the benchmark.

use crate::support::{command, feed, run};

/// The decisions and propagations of a whole run.
fn effort(arguments: &str, input: &str) -> (u64, u64) {
    counters(&run(&format!("{arguments} --threads 1 --stats"), input).err)
}

fn counters(stats: &str) -> (u64, u64) {
    let counter = |name: &str| stats.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok());
    counter("decisions").zip(counter("propagations")).unwrap_or_else(|| panic!("no counters in: {stats}"))
}

#[test]
fn minimal_sudokus_need_few_guesses_and_rounds() {
    let puzzles = run("generate sudoku --count 300 --seed 1 --to line", "").out;
    assert_eq!(effort("check", &puzzles), (294, 5014));
    assert_eq!(effort("check --strategy general", &puzzles), (578, 85362));
}

/// The count is tdoku's. A shared search's effort depends on the number of lanes, which is why the path is named.
#[test]
#[ignore = "needs a release build"]
fn a_large_count_guesses_before_its_fixpoints_and_is_exact() {
    let puzzle = ".7...9...82......4...4.5..9....7..6.6........5............2.......8...9......7..1";
    let ran = feed(command("count --threads 1 --stats").env("QUANDARY_SIMD", "portable"), puzzle);
    assert_eq!((ran.out.as_str(), counters(&ran.err)), ("961565\n", (998893, 3912985)));
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_hard_sets_keep_their_effort() {
    for (arguments, expected) in [
        ("check DATA/sudoku/sets/hardest1106.txt", (57782, 386332)),
        ("check DATA/sudoku/sets/top1465.txt --strategy general", (38529, 2323152)),
        ("solve DATA/sudoku/big/25-40.txt", (16611, 388070)),
        ("check DATA/sudoku/variants/hard-killers.jsonl", (80088, 424211)),
        (
            "solve DATA/crossword/hard/23.01-base2.txt --words DATA/crossword/hard/23.01-base2.words",
            (464, 4424),
        ),
        ("solve DATA/crossword/grids/23.06.txt --dictionary DATA/crossword/words/large.txt", (12658, 667116)),
    ] {
        assert_eq!(effort(&arguments.replace("DATA", "../shared/data"), ""), expected, "{arguments}");
    }
}
