//! What the reader accepts, and what it says of the rest.

use crate::generator::{Call, Sample};
use crate::{run, try_run};

const EVERY_FORM: &str = r#"% A comment
predicate mine(array [int] of var int: x, var 1..3: y, set of int: s);
int: n = 0x10; bool: yes = true; set of int: odd = {1, 3, -0o7};
array [1..2] of int: weights = [1, -1];
array [1..2] of set of int: sets = [1..0, {2}];
var -9..9: x :: output_var :: mzn_path("a \"path\"; é") :: tag([inner(1.5e3, 1..2, 0.5..1.5, {1.0, 2.0}), x], "");
var 2..5: same :: output_var = x;
var int: fixed :: output_var = n;
var bool: b :: output_var;
array [1..4] of var 0..16: grid :: output_array([0..1, -1..0]) = [x, 7, same, fixed];
array [1..2] of var bool: flags :: output_array([1..2]) = [yes, b];
array [1..0] of var int: none :: output_array([1..0]) = [];
constraint set_in(grid[1], odd) :: "name" :: domain;
constraint set_in_reif(x, sets[1], b);
constraint int_lin_le(weights, [x, fixed], 0);
solve satisfy;
"#;

#[test]
fn every_form_of_declaration_is_read_and_printed() {
    let expected = "x = 3;\nsame = 3;\nfixed = 16;\nb = false;\ngrid = array2d(0..1, -1..0, [3, 7, 3, 16]);\n\
                    flags = array1d(1..2, [true, false]);\nnone = array1d(1..0, []);\n----------\n==========\n";
    for text in [EVERY_FORM.into(), format!("\u{feff}{}", EVERY_FORM.replace('\n', "\r\n"))] {
        assert_eq!(run(&text, |options| options.all = true), (expected.into(), vec![]));
    }
}

#[test]
fn an_array_with_no_value_is_of_new_variables() {
    let text = "array [1..2] of var 1..2: xs :: output_array([1..2]); constraint int_lt(xs[1], xs[2]); solve satisfy;";
    assert_eq!(
        run(text, |options| options.all = true).0,
        "xs = array1d(1..2, [1, 2]);\n----------\n==========\n"
    );
}

#[test]
fn declarations_that_cannot_hold_are_unsatisfiable() {
    for text in
        ["var 1..0: x;", "var {}: x;", "var 1..3: x = 4;", "var 1..3: x; array [1..1] of var 5..6: a = [x];"]
    {
        assert_eq!(run(&format!("{text} solve satisfy;"), |_| {}).0, "=====UNSATISFIABLE=====\n");
    }
}

#[test]
fn a_malformed_file_gets_its_line_and_cause() {
    let deep = format!("constraint int_eq({}", "[".repeat(100_000));
    for (line, cause) in [
        ("var float: f;", "floats are not supported"),
        ("var 0.0..1.0: f;", "floats are not supported"),
        ("array [1..1] of float: f = [1.0];", "floats are not supported"),
        ("constraint int2float(x, 1.0);", "`int2float`: floats are not supported"),
        ("var set of 1..3: s;", "set variables are not supported"),
        ("var 1..3: x;", "`x`: it is declared twice"),
        ("var 1..3 y;", "expected `:`, found `y`"),
        ("array [1..2000000000] of var bool: a;", "`a`: the arrays that have no `=` are over the limit"),
        ("var {0.5, 1.5}: f;", "floats are not supported"),
        ("int: n;", "expected `=` and the value of `n`, found `;`"),
        ("array [1..3] of int: a = [1];", "`a`: expected 3 items, found 1"),
        ("constraint int_eq(x, y);", "`int_eq`: `y` is not declared"),
        ("constraint int_eq(x, true);", "`int_eq`: expected an integer, found a Boolean"),
        ("constraint int_eq(x 1);", "expected `,` or `)`, found `1`"),
        ("constraint int_eq(x);", "`int_eq`: there is no such constraint of arity 1"),
        ("constraint int_eq(x[1], 1);", "there is no `x[1]`"),
        ("constraint int_eq(x, 99999999999999999999);", "`99999999999999999999` is not an integer"),
        ("constraint int_lin_eq([1, 2], [x], 0);", "`int_lin_eq`: it has 2 coefficients for 1 variables"),
        (
            "constraint int_lin_eq([x], [x], 0);",
            "`int_lin_eq`: expected a constant, found an integer variable",
        ),
        ("constraint int_lin_eq([4611686018427387904], [4], 0);", "`int_lin_eq`: its arithmetic overflows"),
        ("constraint array_int_maximum(x, []);", "`array_int_maximum`: its array is empty"),
        ("constraint quandary_table([x, x], [1]);", "`quandary_table`: 1 values do not make rows of 2"),
        ("constraint quandary_regular([x], 1, [2], 1, {1});", "`quandary_regular`: it has no state 2"),
        ("constraint int_eq(x, 1) :: tag(\"open);", "a string has no closing"),
        ("constraint \u{1b}", "unexpected '\\u{1b}'"),
        (
            "include \"globals.mzn\";",
            "expected a FlatZinc declaration, `constraint` or `solve`, found `include`",
        ),
        ("solve :: int_search(x, input_order, indomain_min) minimise x;", "expected `satisfy`, `minimize`"),
        ("solve satisfy; solve satisfy;", "expected the end of the file, found `solve`"),
        (&deep, "brackets are nested deeper than the limit of 128"),
    ] {
        let error =
            try_run(&format!("var 1..3: x;\n\n{line}\nsolve satisfy;"), |_| {}).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 3: {cause}")), "{error}");
    }
}

#[test]
fn a_sum_that_could_overflow_is_refused_with_its_line() {
    let text = "var 0..4000000000000000000: x; var 0..4000000000000000000: y;\n\
                constraint int_lin_le([3, 5], [x, y], 9);\nsolve satisfy;";
    let error = try_run(text, |_| {}).unwrap_err().to_string();
    assert!(error.contains("line 2") && error.contains("overflow"), "{error}");
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    for (end, _) in EVERY_FORM.trim_end().char_indices() {
        assert!(try_run(&EVERY_FORM[..end], |_| {}).is_err(), "{end}");
    }
}

#[test]
fn extreme_numbers_and_misplaced_words_cause_no_panic() {
    let words =
        ["9223372036854775806", "-9223372036854775806", "4611686018427387904", "-3037000500", "0", "v0", ""];
    let mut outcomes = [0; 2];
    for seed in 0..4000 {
        let text = Sample::new(seed, 4).text(Call::text, "satisfy");
        let numbers =
            text.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '-').enumerate();
        let damaged = numbers.map(|(at, word)| {
            let (hash, digits) = ((at as u64 + 1) * (seed + 7919) % 1009, &word[..word.len() - 1]);
            if hash < 120 && digits.parse::<i64>().is_ok() {
                word.replacen(digits, words[hash as usize % words.len()], 1)
            } else {
                word.into()
            }
        });
        // Bounds may creep across a huge domain for ever, so the search is cancelled before it starts.
        let result = try_run(&damaged.collect::<String>(), |options| {
            options.cancel.insert(quandary_engine::Cancel::new()).cancel();
        });
        outcomes[usize::from(result.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 400), "{outcomes:?}");
}

#[test]
fn a_short_puzzle_cannot_use_a_long_array_without_end() {
    use quandary_puzzle::Puzzle;

    let (array, uses) = ("array [1..100000] of var 1..9: x;", ["x"; 51].join(","));
    let text = format!("{array}\nsolve :: mine([{uses}]) satisfy;\n");
    let Err(error) = quandary_flatzinc::FlatZinc::read(text.as_bytes()) else { panic!("it was read") };
    assert!(error.to_string().contains("`x`: the arrays are used too often"), "{error}");
}
