//! Flags, markers and search annotations.

use std::num::NonZeroU64;
use std::time::Duration;

use quandary_engine::Cancel;
use quandary_flatzinc::{Options, solve};

use crate::run;

const DIGIT: &str =
    "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete)";

fn digits(goal: &str, choose: impl FnOnce(&mut Options)) -> String {
    run(&format!("{DIGIT} {goal};"), choose).0.replace(";\n----------\n", " ").replace("x = ", "")
}

#[test]
fn flags_choose_which_solutions_are_printed() {
    assert_eq!(digits("satisfy", |_| {}), "1 ");
    assert_eq!(digits("satisfy", |options| options.intermediate = true), "1 ");
    assert_eq!(digits("satisfy", |options| options.all = true), "1 2 3 ==========\n");
    assert_eq!(digits("satisfy", |options| options.limit = NonZeroU64::new(2)), "1 2 ");
    assert_eq!(digits("satisfy", |options| options.limit = NonZeroU64::new(4)), "1 2 3 ==========\n");
    assert_eq!(digits("maximize x", |_| {}), "3 ==========\n");
    assert_eq!(digits("maximize x", |options| options.all = true), "1 2 3 ==========\n");
    assert_eq!(digits("maximize x", |options| options.intermediate = true), "1 2 3 ==========\n");
    assert_eq!(digits("maximize x", |options| options.limit = NonZeroU64::new(2)), "1 2 ");
    assert_eq!(digits("satisfy", |options| options.timeout = Some(Duration::ZERO)), "=====UNKNOWN=====\n");
}

#[test]
fn statistics_follow_the_answer() {
    let answer = digits("maximize x", |options| options.statistics = true);
    let lines: Vec<&str> = answer.lines().collect();
    assert_eq!((lines[0], lines[lines.len() - 1]), ("3 ==========", "%%%mzn-stat-end"));
    assert!(
        lines.contains(&"%%%mzn-stat: objective=3") && lines.contains(&"%%%mzn-stat: solutions=3"),
        "{answer}"
    );
}

#[test]
fn a_cancelled_search_claims_nothing() {
    struct Cancelling(Cancel, Vec<u8>);
    impl std::io::Write for Cancelling {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.cancel();
            self.1.write(bytes)
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let (mut options, mut out) = (Options::default(), Cancelling(Cancel::new(), Vec::new()));
    (options.all, options.cancel) = (true, Some(out.0.clone()));
    solve(&format!("{} maximize x;", DIGIT.replace("1..3", "1..999999")), &options, &mut out, |_| {})
        .unwrap();
    assert!(out.1.starts_with(b"x = 1;\n") && out.1.ends_with(b"----------\n"));
}

#[test]
fn each_variable_selector_picks_its_own_variable() {
    // The variable that is picked first stays at its least value longest.
    let domains = ["{3,4,5}", "{3,4}", "{2,3,4,5,6}", "{0,1,2}", "{7,8,20}", "{3,9,10}"];
    let declarations: String =
        (0..).zip(domains).map(|(at, set)| format!("var {set}: v{at} :: output_var;")).collect();
    let selectors = ["input_order", "first_fail", "anti_first_fail", "smallest", "largest", "max_regret"];
    for (at, selector) in selectors.into_iter().enumerate() {
        let search = format!("int_search([v0, v1, v2, v3, v4, v5], {selector}, indomain_min, complete)");
        let (answer, warnings) =
            run(&format!("{declarations} solve :: {search} satisfy;"), |options| options.all = true);
        let values: Vec<&str> = answer.lines().skip(at).step_by(7).collect();
        let block = 3 * 2 * 5 * 3 * 3 * 3 / domains[at].split(',').count();
        assert!(values[..block].iter().all(|&value| value == values[0]) && warnings.is_empty(), "{selector}");
    }
}

#[test]
fn value_selectors_and_sequences_are_obeyed_through_aliases() {
    for (choice, x) in [("min", 1), ("max", 5), ("median", 3), ("split", 1), ("reverse_split", 5)] {
        let text = format!(
            "var 0..9: y; var 1..5: x :: output_var; var bool: b :: output_var; var bool: c :: output_var;
             constraint int_lin_eq([1, 1], [x, y], 6); constraint bool_not(b, c);
             solve :: restart_luby(10) :: seq_search([int_search([x], input_order, indomain_{choice}, complete),
                 bool_search([c, b], input_order, indomain_max, complete)]) satisfy;"
        );
        assert_eq!(run(&text, |_| {}), (format!("x = {x};\nb = false;\nc = true;\n----------\n"), vec![]));
    }
}

#[test]
fn restart_annotations_are_obeyed() {
    let wheel: String = (0..8).map(|at| format!("var 1..3: p{at};")).collect();
    let pairs = (1..8).flat_map(|a| [0, a % 7 + 1].map(|b| format!("constraint int_ne(p{a}, p{b});")));
    let model = wheel + &pairs.collect::<String>();
    for (annotation, restarts) in [
        ("restart_none", false),
        ("restart_luby(2)", true),
        ("restart_linear(2)", true),
        ("restart_geometric(1.5, 2)", true),
    ] {
        let (answer, warnings) =
            run(&format!("{model} solve :: {annotation} satisfy;"), |options| options.statistics = true);
        assert!(answer.starts_with("=====UNSAT") && warnings.is_empty());
        assert_eq!(!answer.contains("restarts=0"), restarts, "{annotation}");
    }
}

#[test]
fn a_warm_start_is_tried_first() {
    let text = "var 1..9: x :: output_var; var bool: b :: output_var;
                solve :: warm_start_array([warm_start([x], [7]), warm_start([b], [true])]) satisfy;";
    let (answer, warnings) = run(text, |_| {});
    assert!(answer.contains("x = 7;") && answer.contains("b = true;") && warnings.is_empty(), "{answer}");
}

#[test]
fn annotations_that_are_not_obeyed_are_named() {
    let text =
        "var 1..3: x; solve :: int_search([x], impact, outdomain_min, lds) :: relax_and_reconstruct([x], 2)
                :: restart_constant(5) :: restart_geometric(0.5, 5) satisfy;";
    let names: Vec<String> =
        run(text, |_| {}).1.iter().map(|text| text.split('`').nth(1).unwrap().into()).collect();
    assert_eq!(
        names,
        ["impact", "outdomain_min", "lds", "relax_and_reconstruct", "restart_constant", "restart_geometric"]
    );
    assert!(run(text, |options| options.free_search = true).1.is_empty());
}

#[test]
fn annotations_choose_how_strongly_all_different_propagates() {
    // Four variables share three values. Bounds show that only if the values have no gaps between them.
    let is_refuted_at_once = |values: &str, annotation: &str| {
        let crowd: String = (0..4).map(|at| format!("var {values}: x{at};")).collect();
        let text = format!(
            "{crowd} var 1..9: y; constraint quandary_all_different([x0, x1, x2, x3, y]) :: {annotation};
             solve :: int_search([x0, x1, x2, x3], input_order, indomain_min, complete) satisfy;"
        );
        let answer = run(&text, |options| options.statistics = true).0;
        assert!(answer.starts_with("=====UNSAT"), "{answer}");
        answer.contains("nodes=0\n")
    };
    for (annotations, expected) in [
        (&["value_propagation"][..], [false, false]),
        (&["bounds", "bounds_propagation", "boundsZ", "boundsR", "boundsD"], [true, false]),
        (&["domain", "domain_propagation"], [true, true]),
    ] {
        for annotation in annotations {
            let found = ["1..3", "{1, 3, 5}"].map(|values| is_refuted_at_once(values, annotation));
            assert_eq!(found, expected, "{annotation}");
        }
    }
}
