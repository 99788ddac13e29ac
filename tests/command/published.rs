//! The shared cases of past faults, and setters' puzzles beside their stored solutions.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{command, feed};

fn data(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(folder)
}

#[test]
#[ignore = "needs ../shared/data"]
fn each_case_of_a_fault_gives_its_right_result() {
    let cases = fs::read_to_string(data("faults/cases.tsv")).unwrap();
    let cases: Vec<Vec<&str>> = cases.lines().skip(1).map(|case| case.split('\t').collect()).collect();
    assert!(cases.len() > 30);
    for case in cases.iter().filter(|case| !case[0].starts_with("minizinc")) {
        let ran = feed(command(case[0]).current_dir(data("faults")), "");
        let holds = ran.out.to_lowercase().contains(&case[2].to_lowercase());
        assert!(holds && ran.code.to_string() == case[1], "{case:?}\n{}{}", ran.out, ran.err);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn no_published_puzzle_gets_a_verdict_against_its_stored_solution() {
    let mut solved = 0;
    let folders =
        ["fpuzzles", "prose"].map(|folder| fs::read_dir(data("sudoku/published").join(folder)).unwrap());
    for file in folders.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let Ok(document) = serde_json::from_slice::<serde_json::Value>(&fs::read(&file).unwrap()) else {
            continue;
        };
        let Some(stored) = fs::read_to_string(file.with_extension("expected")).ok().or_else(|| {
            Some(document["solution"].as_array()?.iter().map(ToString::to_string).collect::<String>() + "\n")
        }) else {
            continue;
        };
        for verb in ["check", "solve"].into_iter().filter(|_| document.is_object()) {
            let ran = feed(command(&format!("{verb} --to line")).arg(&file), "");
            let is_declined = ran.result() == ("unknown\n", 3) || ran.err.contains("is not supported");
            assert!(is_declined || ran.out == stored, "{verb} {}: {}{}", file.display(), ran.out, ran.err);
            solved += usize::from(ran.out == stored);
        }
    }
    assert!(solved >= 20, "{solved}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_examples_of_interactive_sudoku_solver_have_its_answers() {
    let files = fs::read_dir(data("sudoku/published/iss")).unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(files.filter(|file| file.extension().is_some_and(|own| own == "iss")));
    let mut solved = 0;
    for file in &files {
        let ran = feed(command("check --to json --max-decisions 20000").arg(file), "");
        let (record, stored) = (&ran.json()[0], fs::read_to_string(file.with_extension("expected")).unwrap());
        // Where a digit takes two characters, the stored solution has letters from A.
        let spelled = |own: &serde_json::Value| match own.as_str().unwrap() {
            line if line.contains(',') => {
                line.split(',').map(|digit| char::from(b'@' + digit.parse::<u8>().unwrap())).collect()
            }
            line => line.to_owned(),
        };
        // ISS overlooks sandwiches of five cells once the digits start at 0, but accepts such a grid as givens.
        if file.ends_with("0-indexed-sums-and-indexing.iss") {
            let all = feed(command("solve --all --to line").arg(file), "").out;
            assert!(all.lines().count() == 201 && all.contains(stored.trim()));
        } else if record["status"] != "unknown" {
            assert!(
                record["status"] == "unique" && spelled(&record["solutions"][0]) == stored.trim(),
                "{record}"
            );
            solved += 1;
        }
    }
    assert!(10 * solved >= 9 * files.len(), "{solved} of {}", files.len());
}
