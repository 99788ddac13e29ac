//! The program alone: its flags, errors, signals and registration.

use std::fs;

use crate::{COMPLETE, FOUND, run, solver};

const DIGIT: &str =
    "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete)";

#[test]
fn the_standard_flags_are_obeyed() {
    for (flags, goal, solutions, is_complete) in [
        ("", "satisfy", 1, false),
        ("-a -p 2 -r -5 -t 600000", "satisfy", 3, true),
        ("-n 0 -f --learning on", "satisfy", 3, true),
        ("-a -n 2 --learning off", "satisfy", 2, false),
        ("", "maximize x", 1, true),
        ("-i", "maximize x", 3, true),
    ] {
        let ran = run(solver().args(flags.split_whitespace()).arg("-"), &format!("{DIGIT} {goal};"));
        assert_eq!(
            (ran.out.matches(FOUND).count(), ran.out.ends_with(COMPLETE)),
            (solutions, is_complete),
            "{flags}"
        );
        assert_eq!((ran.err.as_str(), ran.code), ("", Some(0)));
    }
}

#[test]
fn verbose_reports_each_stage_apart_from_the_answer() {
    let ran = run(solver().args(["-v", "-"]), &format!("{DIGIT} maximize x;"));
    assert_eq!(ran.out, format!("x = 3;\n{FOUND}{COMPLETE}"));
    assert!(ran.err.contains("read 1 variables") && ran.err.contains("objective 2"), "{}", ran.err);
}

#[test]
#[cfg(unix)]
fn a_failed_registration_leaves_the_earlier_one_whole() {
    let scratch = tempfile::tempdir().unwrap();
    let library = scratch.path().join("quandary-library");
    fs::create_dir(&library).unwrap();
    fs::write(library.join("fzn_all_different_int.mzn"), "old").unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -f 1; exec "$0" --register ."#, env!("CARGO_BIN_EXE_fzn-quandary")]);
    let ran = run(shell.current_dir(&scratch), "");
    assert!(ran.code == Some(2) && ran.err.contains("cannot write"), "{}", ran.err);
    assert_eq!(fs::read_to_string(library.join("fzn_all_different_int.mzn")).unwrap(), "old");
    assert_eq!([scratch.path(), &library].map(|folder| fs::read_dir(folder).unwrap().count()), [1, 1]);
}

#[test]
fn errors_name_the_place_and_exit_with_2() {
    for (arguments, message) in [
        ("-", "error: standard input: line 2: floats are not supported"),
        ("absent.fzn", "error: cannot read absent.fzn"),
        ("-n many -", "error: invalid value 'many'"),
        ("--register Cargo.toml", "error: cannot create Cargo.toml"),
    ] {
        let ran = run(solver().args(arguments.split(' ')), "\nvar float: x;");
        assert!(ran.err.starts_with(message), "{}", ran.err);
        assert_eq!((ran.out.as_str(), ran.code), ("", Some(2)));
    }
}

#[test]
fn binary_data_and_an_endless_line_are_refused() {
    let scratch = tempfile::tempdir().unwrap();
    for (text, message) in [
        ("var bool: x;\n\x1f\0\x08".to_owned(), "line 2: expected FlatZinc as UTF-8 text"),
        ("x".repeat(65 << 20), "line 1: expected at most 64 MiB"),
    ] {
        let file = scratch.path().join("model.fzn");
        fs::write(&file, text).unwrap();
        let ran = run(solver().arg(file), "");
        assert!(ran.code == Some(2) && ran.err.contains(message), "{}", ran.err);
    }
}

#[test]
#[cfg(unix)]
fn a_file_size_limit_is_a_failed_write() {
    let scratch = tempfile::tempdir().unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -f 1; exec "$0" -a - >solutions"#, env!("CARGO_BIN_EXE_fzn-quandary")]);
    let ran = run(shell.current_dir(&scratch), "var 1..9999: x :: output_var; solve satisfy;");
    assert!(ran.code == Some(2) && ran.err.contains("cannot write"), "{}", ran.err);
}

#[test]
fn registering_writes_the_configuration_and_the_whole_library() {
    let scratch = tempfile::tempdir().unwrap();
    let directory = scratch.path().join("new/solvers");
    assert_eq!(run(solver().arg("--register").arg(&directory), "").code, Some(0));
    let configuration: serde_json::Value =
        serde_json::from_slice(&fs::read(directory.join("quandary.msc")).unwrap()).unwrap();
    assert!(fs::metadata(configuration["executable"].as_str().unwrap()).unwrap().is_file());
    let library = directory.join(configuration["mznlib"].as_str().unwrap());
    for file in fs::read_dir("frontends/flatzinc/library").unwrap().map(Result::unwrap) {
        assert_eq!(fs::read(library.join(file.file_name())).unwrap(), fs::read(file.path()).unwrap());
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_a_closed_pipe_end_the_search_cleanly() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    for is_interrupted in [true, false] {
        let mut child =
            solver().args(["-a", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(b"var 1..999999999999: x :: output_var; solve satisfy;")
            .unwrap();
        let (mut out, mut rest) = (child.stdout.take().unwrap(), String::new());
        out.read_exact(&mut [0]).unwrap();
        if is_interrupted {
            assert!(
                Command::new("sh")
                    .args(["-c", &format!("kill -INT {}", child.id())])
                    .status()
                    .unwrap()
                    .success()
            );
            out.read_to_string(&mut rest).unwrap();
            assert!(rest.ends_with(FOUND));
        }
        drop(out);
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}
