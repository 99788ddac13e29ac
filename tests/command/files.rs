//! `-o` writes whole files, and spares inputs.

use std::fs::{self, File};
use std::path::Path;

use crate::support::*;

fn run_in(folder: &Path, arguments: &str) -> Ran {
    feed(command(arguments).current_dir(folder), "")
}

fn folder_with_a_puzzle() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.txt"), UNIQUE).unwrap();
    folder
}

#[test]
fn a_whole_file_replaces_the_old_one_and_leaves_no_other() {
    let folder = folder_with_a_puzzle();
    fs::write(folder.path().join("out.txt"), "old").unwrap();
    assert_eq!(run_in(folder.path(), "solve in.txt -o out.txt").result(), ("", 0));
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), lines(&[ANSWER]));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_stays_and_its_target_is_written() {
    let folder = folder_with_a_puzzle();
    std::os::unix::fs::symlink("target", folder.path().join("link")).unwrap();
    for (verb, result) in [("solve", ANSWER), ("count", "1")] {
        assert_eq!(run_in(folder.path(), &format!("{verb} in.txt -o link")).code, 0);
        assert_eq!(fs::read_to_string(folder.path().join("target")).unwrap(), lines(&[result]));
    }
}

#[test]
fn an_input_is_not_overwritten_under_any_name() {
    let folder = folder_with_a_puzzle();
    let input = folder.path().join("in.txt");
    fs::hard_link(&input, folder.path().join("link.txt")).unwrap();
    let redirected =
        command("solve -o in.txt").current_dir(&folder).stdin(File::open(&input).unwrap()).spawn();
    let runs =
        ["solve in.txt -o ./in.txt", "solve in.txt -o link.txt"].map(|line| run_in(folder.path(), line));
    for ran in runs.into_iter().chain([finish(redirected.unwrap())]) {
        assert!(ran.code == 2 && ran.err.contains("would overwrite an input"), "{}", ran.err);
    }
    assert_eq!(fs::read_to_string(input).unwrap(), UNIQUE);
}

#[test]
fn an_unfinished_run_leaves_the_old_file_and_says_where_its_results_are() {
    let folder = folder_with_a_puzzle();
    fs::write(folder.path().join("out.txt"), "old").unwrap();
    let ran = run_in(folder.path(), "solve in.txt missing.txt -o out.txt");
    assert_eq!((ran.code, &*fs::read_to_string(folder.path().join("out.txt")).unwrap()), (2, "old"));
    let (_, kept) = ran.err.trim_end().split_once("so far are in ").unwrap();
    assert_eq!(fs::read_to_string(kept).unwrap(), lines(&[ANSWER]));
}

#[test]
fn grids_of_two_files_are_parted() {
    let folder = folder_with_a_puzzle();
    assert_eq!(
        run_in(folder.path(), "solve in.txt in.txt --to plain").out,
        [ANSWER; 2].map(|a| rows(a, " ")).join("\n")
    );
    assert_eq!(run_in(folder.path(), "solve in.txt in.txt").out, lines(&[ANSWER; 2]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let ran = feed(command("solve").stdout(full), UNIQUE);
    assert!(ran.code == 2 && ran.err.contains("cannot write the results"), "{}", ran.err);
}

#[test]
fn a_drawing_is_not_replaced_when_there_is_nothing_to_draw() {
    let folder = folder_with_a_puzzle();
    assert_eq!(run_in(folder.path(), "solve in.txt -o out.svg").result(), ("", 0));
    fs::write(folder.path().join("in.txt"), CLASH).unwrap();
    assert_eq!(run_in(folder.path(), "solve in.txt -o out.svg").result(), ("", 1));
    assert_eq!(fs::read_to_string(folder.path().join("out.svg")).unwrap().matches("</text>").count(), 81);
}

#[test]
fn an_empty_shard_replaces_an_earlier_result() {
    let folder = folder_with_a_puzzle();
    fs::write(folder.path().join("in.txt"), CLASH).unwrap();
    fs::write(folder.path().join("out.txt"), "old").unwrap();
    assert_eq!(run_in(folder.path(), "solve in.txt --all --shard 2/3 -o out.txt").result(), ("", 0));
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), "");
}

#[test]
#[cfg(unix)]
fn a_file_size_limit_is_an_error_that_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.txt"), "old").unwrap();
    let ran = feed(limited("-f 1", "solve -o out.txt").current_dir(&folder), lines(&[UNIQUE; 100]));
    assert!(ran.code == 2 && ran.err.contains("cannot write out.txt"), "{}", ran.err);
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn naming_standard_output_keeps_what_its_file_holds() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "old\n").unwrap();
    let appended = File::options().append(true).open(&log).unwrap();
    assert_eq!(feed(command("solve -o /dev/stdout").stdout(appended), UNIQUE).code, 0);
    assert_eq!(fs::read_to_string(&log).unwrap(), lines(&["old", ANSWER]));
}

#[test]
#[cfg(unix)]
fn results_are_not_appended_to_their_own_input() {
    let folder = folder_with_a_puzzle();
    let input = folder.path().join("in.txt");
    let appended = File::options().append(true).open(&input).unwrap();
    let ran = feed(limited("-f 100", "solve in.txt").current_dir(&folder).stdout(appended), "");
    assert!(ran.code == 2 && ran.err.contains("also the standard output"), "{}", ran.err);
    assert_eq!(fs::read_to_string(input).unwrap(), UNIQUE);
}
