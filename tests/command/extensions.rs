//! A file whose name stands for a format gets that format, or is refused.

use std::fs;

use crate::support::*;

/// What the command said, and the file that it wrote, if any.
fn write(arguments: &str) -> (Ran, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let ran = feed(command(arguments).current_dir(&folder), UNIQUE);
    (ran, fs::read_dir(&folder).unwrap().next().map(|file| fs::read_to_string(file.unwrap().path()).unwrap()))
}

#[track_caller]
fn assert_refused(arguments: &str, advice: &str) {
    let (ran, file) = write(arguments);
    assert!(ran.code == 2 && ran.err.contains(advice) && file.is_none(), "{arguments}: {}", ran.err);
}

#[test]
fn a_format_that_cannot_be_written_is_refused_with_those_that_can() {
    for extension in "JPG html docx xlsx jpg json.gz xml tsv zip".split(' ') {
        for verb in ["solve", "count", "check --to line", "convert --to line", "generate sudoku", "compare"] {
            if (verb, extension) == ("compare", "html") {
                continue;
            }
            assert_refused(&format!("{verb} -o x.{extension}"), ".csv");
        }
        assert_refused(&format!("solve --trace x.{extension}"), ".jsonl");
        if extension != "html" {
            assert_refused(&format!("solve --tree x.{extension}"), ".dot");
        }
        assert_refused(&format!("compare --plot x.{extension}"), ".svg");
    }
    for (arguments, advice) in [
        ("solve -o x.md", ".svg"),
        ("solve -o x.puz", "ipuz"),
        ("generate sudoku -o x.puz", ".ipuz"),
        ("count -o x.svg", "csv"),
        ("count -o x.pdf", "csv"),
        ("compare -o x.png", ".csv"),
        ("solve --tree t.json", ".dot"),
        ("solve --trace t.csv", ".jsonl"),
        ("compare -o x.svg", "--plot"),
        ("compare -o x.ipuz --to json", ".md"),
    ] {
        assert_refused(arguments, advice);
    }
}

#[test]
fn a_name_that_contradicts_the_form_is_refused() {
    for arguments in [
        "solve --to line -o x.json",
        "solve --to json -o x.CSV",
        "convert --to ipuz -o x.jsonl",
        "convert --to puz -o x.txt",
        "generate sudoku --to plain -o x.svg",
        "compare --to table -o x.csv",
        "compare --to csv -o x.md",
    ] {
        assert_refused(arguments, "change the name or the form");
    }
}

#[test]
fn a_name_gets_its_format_in_any_case_and_other_names_take_any_form() {
    for (arguments, content) in [
        ("solve -o x.JSON", r#""status":"solved""#),
        ("solve -o x.Svg", "<svg"),
        ("solve --to line -o x.sdm", ANSWER),
        ("solve --to json -o x.txt", r#""status":"solved""#),
        ("solve -o x.2024", ANSWER),
        ("solve --to csv -o x.out", "6,3,9"),
        ("convert --to fpuzzles -o x.json", r#""grid""#),
        ("convert --to ipuz -o x.json", "ipuz.org"),
        ("solve --tree x.GV", "digraph"),
        ("solve --trace x.log", r#""event""#),
        ("compare --preset mrv -o x.CSV", "input,puzzle"),
        ("compare --preset mrv --to markdown -o x.txt", "| mrv |"),
    ] {
        let (ran, file) = write(arguments);
        assert!(ran.code == 0 && file.is_some_and(|text| text.contains(content)), "{arguments}: {}", ran.err);
    }
}
