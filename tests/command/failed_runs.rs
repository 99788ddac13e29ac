//! What a run that fails, or is stopped, does to the files that it was to write.

use std::collections::BTreeMap;
use std::fs;

use tempfile::TempDir;

use crate::support::*;

const OLD: &str = "old\n";

fn folder_with(old_files: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    old_files.iter().for_each(|name| fs::write(folder.path().join(name), OLD).unwrap());
    folder
}

fn files(folder: &TempDir) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()))
        .collect()
}

#[track_caller]
fn assert_holds(folder: &TempDir, expected: &[(&str, &str)]) {
    assert_eq!(files(folder), expected.iter().map(|&(name, text)| (name.into(), text.into())).collect());
}

fn run_in(folder: &TempDir, arguments: &str, input: &str) -> Ran {
    feed(command(arguments).current_dir(folder), input)
}

#[test]
fn a_run_with_no_answer_changes_no_file_and_makes_none() {
    let killer = "grid:\n....\n....\n....\n....\ncage 3: r1c1 r1c2\n";
    assert_eq!(run("solve", killer).code, 0);
    for (arguments, name, input, code) in [
        ("solve -o", "out.txt", "Dear diary", 2),
        ("solve -o", "out.txt", "", 2),
        ("check -o", "out.json", "Dear diary", 2),
        ("solve --to pretty -o", "out.txt", &UNIQUE[1..], 2),
        ("solve missing.txt -o", "out.txt", "", 2),
        ("solve --max-decisions 1 -o", "out.txt", EMPTY, 3),
        ("check --max-decisions 1 -o", "out.svg", EMPTY, 3),
        ("convert -o", "out.csv", killer, 2),
        ("solve -o", "out.puz", UNIQUE, 2),
        ("generate sudoku --max-decisions 1 --seed 1 -o", "out.txt", "", 3),
        ("compare -o", "out.csv", "Dear diary", 2),
        ("compare --plot", "out.svg", "Dear diary", 2),
        ("solve --trace", "out.jsonl", "Dear diary", 2),
        ("solve --tree", "out.dot", "Dear diary", 2),
    ] {
        for old_files in [&[][..], &[name]] {
            let folder = folder_with(old_files);
            let before = files(&folder);
            let ran = run_in(&folder, &format!("{arguments} {name}"), input);
            assert_eq!((ran.code, files(&folder)), (code, before), "{arguments} {name}: {}", ran.err);
        }
    }
}

#[test]
fn a_batch_with_a_bad_record_takes_its_name_and_keeps_the_earlier_file() {
    let (folder, answers) = (folder_with(&["out", "out.old"]), lines(&[ANSWER, "invalid", ANSWER]));
    // The second run finds its own results, which need no copy.
    for is_first in [true, false] {
        let ran = run_in(&folder, "solve -o out", &lines(&[UNIQUE, "12", UNIQUE]));
        assert_eq!((ran.code, ran.err.contains("the earlier out is now")), (2, is_first));
        assert_holds(&folder, &[("out", &answers), ("out.old", OLD), ("out.2.old", OLD)]);
    }
}

#[test]
fn a_verdict_is_a_result_but_alone_it_costs_no_earlier_file() {
    for (puzzle, word) in [(CLASH, "none\n"), (ELEVEN_SOLUTIONS, "multiple\n")] {
        let folder = folder_with(&["out"]);
        assert_eq!(run_in(&folder, "check -o out", puzzle).code, 1);
        assert_holds(&folder, &[("out", word), ("out.old", OLD)]);
    }
    let folder = folder_with(&["out"]);
    assert_eq!(run_in(&folder, "check -o out", &lines(&[UNIQUE, CLASH])).code, 1);
    assert_holds(&folder, &[("out", &lines(&[ANSWER, "none"]))]);
}

#[test]
fn a_batch_that_hit_a_limit_or_is_mostly_bad_takes_only_a_name_that_is_free() {
    for (puzzles, answers, code) in [
        (lines(&[UNIQUE, EMPTY]), lines(&[ANSWER, "unknown"]), 3),
        (lines(&[UNIQUE, "12", "12"]), lines(&[ANSWER, "invalid", "invalid"]), 2),
    ] {
        let folder = folder_with(&["out"]);
        for name in ["out", "out", "new"] {
            let arguments = format!("solve --from line --max-decisions 9 -o {name}");
            assert_eq!(run_in(&folder, &arguments, &puzzles).code, code);
        }
        let kept = [("out", OLD), ("out.partial", &answers), ("out.2.partial", &answers), ("new", &answers)];
        assert_holds(&folder, &kept);
    }
}

#[test]
fn a_run_that_stops_short_is_partial_even_if_the_name_is_free() {
    for (arguments, puzzles) in
        [("solve - missing.txt", lines(&[UNIQUE])), ("convert --to line", lines(&[ANSWER, "12"]))]
    {
        let folder = folder_with(&[]);
        let ran = run_in(&folder, &format!("{arguments} -o out"), &puzzles);
        assert!(ran.code == 2 && ran.err.contains("out.partial"), "{}", ran.err);
        assert!(
            files(&folder).keys().eq(["out.partial"]) && files(&folder)["out.partial"].starts_with(ANSWER)
        );
    }
}

#[test]
fn traces_trees_and_plots_of_a_failed_run_replace_nothing() {
    for (arguments, input) in [
        ("solve --max-decisions 5 --trace a --tree b", EMPTY),
        ("compare - missing.txt --preset mrv -o a --plot b", UNIQUE),
    ] {
        let folder = folder_with(&["a", "b"]);
        assert!(run_in(&folder, arguments, input).code >= 2);
        let files = files(&folder);
        assert!(files.keys().eq(["a", "a.partial", "b", "b.partial"]), "{arguments}: {files:?}");
        assert_eq!([&files["a"], &files["b"]], [OLD; 2]);
    }
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Child, Command};

    use super::*;

    /// Twice, as `timeout` does.
    fn stop(child: Child, signal: &str) -> Ran {
        let script = format!("kill -{signal} {0}; kill -{signal} {0}", child.id());
        Command::new("sh").args(["-c", &script]).output().unwrap();
        finish(child)
    }

    fn wait_for_a_draft(folder: &TempDir, text: &str) {
        let is_it = |file: fs::DirEntry| fs::read_to_string(file.path()).is_ok_and(|own| own == text);
        while !fs::read_dir(folder).unwrap().flatten().any(is_it) {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }

    #[test]
    fn a_stopped_batch_keeps_its_answers_under_a_partial_name() {
        for (signal, code, old_files) in
            [("INT", 130, &["out.partial"][..]), ("TERM", 143, &["out.partial", "out"])]
        {
            let folder = folder_with(old_files);
            let mut expected = files(&folder);
            let mut child = command("count -o out").current_dir(&folder).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            input.write_all(lines(&[UNIQUE, EMPTY]).as_bytes()).unwrap();
            wait_for_a_draft(&folder, "1\n");
            let ran = stop(child, signal);
            expected.insert("out.2.partial".into(), "1\n".into());
            assert_eq!((ran.code, files(&folder)), (code, expected));
            assert!(ran.err.contains("out.2.partial"), "{}", ran.err);
        }
    }

    /// Opening a named pipe that nobody writes to stands for any work that cannot be cancelled.
    #[test]
    fn a_signal_ends_work_that_does_not_look_for_it() {
        for (arguments, partial) in [("solve - pipe", Some(lines(&[ANSWER]))), ("compare - pipe", None)] {
            let folder = folder_with(&["out"]);
            assert!(Command::new("mkfifo").arg("pipe").current_dir(&folder).status().unwrap().success());
            let mut child = command(&format!("{arguments} -v -o out")).current_dir(&folder).spawn().unwrap();
            child.stdin.take().unwrap().write_all(lines(&[UNIQUE]).as_bytes()).unwrap();
            BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
            let is_written = |file: fs::DirEntry| file.metadata().is_ok_and(|file| file.len() > 81);
            while partial.is_some() && !fs::read_dir(&folder).unwrap().flatten().any(is_written) {
                std::thread::yield_now();
            }
            assert_eq!(stop(child, "INT").code, 130);
            fs::remove_file(folder.path().join("pipe")).unwrap();
            let mut expected = vec![("out", OLD)];
            expected.extend(partial.as_deref().map(|text| ("out.partial", text)));
            assert_holds(&folder, &expected);
        }
    }
}
