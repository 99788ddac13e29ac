//! A run that is stopped by a signal, by its time limit or by a lack of memory.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::{FOUND, run, solver};

fn start(flags: &str) -> Child {
    let mut solver = solver();
    solver.args(flags.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    solver.spawn().unwrap()
}

/// Twice, as `timeout` does.
fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {0}; kill -{name} {0}", child.id());
    Command::new("sh").args(["-c", &script]).output().unwrap();
}

fn ending(child: Child) -> (String, Option<i32>) {
    let output = child.wait_with_output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code())
}

#[test]
fn a_signal_prints_the_best_solution_so_far() {
    // Thirty pigeons fit in thirty holes at once, and it takes for ever to prove that they need them all.
    let mut model: String = (0..30).map(|n| format!("var 1..100: p{n};\n")).collect();
    model += "var 1..100: holes :: output_var;\n";
    for n in 0..30 {
        model += &format!("constraint int_le(p{n}, holes);\n");
        model.extend((0..n).map(|other| format!("constraint int_ne(p{n}, p{other});\n")));
    }
    for name in ["INT", "TERM"] {
        let mut child = start("-v --learning off -");
        writeln!(
            child.stdin.take().unwrap(),
            "{model}solve :: int_search([holes], input_order, indomain_max) minimize holes;"
        )
        .unwrap();
        let mut stages = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(stages.any(|stage| stage.unwrap().contains("objective 30")));
        signal(&child, name);
        assert_eq!(ending(child), (format!("holes = 30;\n{FOUND}"), Some(0)));
    }
}

#[test]
fn the_time_limit_and_a_signal_end_a_model_that_is_still_being_read() {
    for (flags, name) in [("-t 50 -", None), ("-", Some("INT")), ("-", Some("TERM"))] {
        let mut child = start(flags);
        let mut input = child.stdin.take().unwrap();
        // More than a pipe holds, so the program is reading by the time that this returns.
        input.write_all("% and so on\n".repeat(20_000).as_bytes()).ok();
        name.iter().for_each(|name| signal(&child, name));
        assert_eq!(ending(child), ("=====UNKNOWN=====\n".to_owned(), Some(0)), "{flags} {name:?}");
    }
}

fn within(kibibytes: u32, model: &str) -> crate::Ran {
    let script = format!(r#"ulimit -v {kibibytes}; exec "$0" -"#);
    run(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_fzn-quandary")]), model)
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_file_that_needs_too_much_memory_is_an_error() {
    let mut model = format!("var 1..9: x; array [1..100000] of int: a = [{}1];\n", "1,".repeat(99_999));
    model += &"constraint array_int_element(x, a, x);\n".repeat(1000);
    let ran = within(300_000, &(model + "solve satisfy;"));
    assert!(ran.code == Some(2) && ran.err.starts_with("error: out of memory"), "{}", ran.err);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow without optimisation"]
fn an_array_just_under_the_line_limit_is_read_within_two_gigabytes() {
    let length = (32 << 20) - 40;
    let array = format!("array [1..{length}] of int: a = [{}7];", "1,".repeat(length - 1));
    let ran = within(2_000_000, &format!("{array}\nvar int: x :: output_var = a[{length}]; solve satisfy;"));
    assert_eq!((ran.out, ran.code), (format!("x = 7;\n{FOUND}"), Some(0)), "{}", ran.err);
}
