//! The real `minizinc`, on small models of our own.

use std::collections::BTreeSet;

use crate::{COMPLETE, FOUND, Home, run};

#[test]
#[ignore = "needs minizinc"]
fn globals_arrive_whole_and_mean_what_their_decompositions_do() {
    let home = Home::new();
    let natives = "all_different table regular circuit inverse count count count cardinality count cardinality \
                   lex_less lex_lesseq array_int_maximum array_int_maximum array_int_minimum bool_clause_reif table";
    for (case, native) in (1..).zip(natives.split(' ')) {
        let call = |arguments: &str, context: u8| {
            let ran = run(
                &mut home
                    .minizinc(&format!("{arguments} each_global.mzn -D choice={case};context={context}")),
                "",
            );
            assert_eq!(ran.code, Some(0), "case {case}: {}", ran.err);
            ran.out
        };
        let flat = call("--solver quandary -c --output-fzn-to-stdout --no-output-ozn", 1);
        assert!(
            flat.lines().any(|line| line.starts_with("constraint") && line.contains(&format!("{native}("))),
            "{flat}"
        );
        // The values of x for which `holds` is false, and those for which it is true.
        let solutions = |solver, context| {
            let out = call(solver, context);
            assert!(out.ends_with(COMPLETE), "case {case}, context {context}");
            ["holds = false;\n", "holds = true;\n"].map(|truth| {
                let own = out.split(FOUND).filter(|solution| solution.contains(truth));
                own.map(|solution| solution.replace(truth, "")).collect::<BTreeSet<_>>()
            })
        };
        // The standard library cannot reify every global, so the other contexts follow from this one.
        let [none, yes] = solutions("--solver gecode -G std -a", 1);
        let ours = |context| solutions("--solver quandary -a", context);
        let [all, implied] = ours(4);
        let no = &all - &yes;
        assert!(all.len() == 256 && implied == yes && !yes.is_empty(), "case {case}");
        assert_eq!(
            [1, 2, 3].map(ours),
            [[none.clone(), yes.clone()], [no.clone(), yes], [no, none]],
            "case {case}"
        );
    }
}

#[test]
#[ignore = "needs minizinc"]
fn set_variables_become_booleans() {
    let out = run(&mut Home::new().minizinc("--solver quandary -a -p 2 --non-unique teams.mzn"), "").out;
    assert_eq!((out.matches(FOUND).count(), out.ends_with(COMPLETE)), (30, true), "{out}");
}

#[test]
#[ignore = "needs minizinc"]
fn flags_pass_through_minizinc() {
    let home = Home::new();
    let out = |flags| run(&mut home.minizinc(&format!("--solver quandary {flags} rucksack.mzn")), "").out;
    let best = format!("total 90\n{FOUND}{COMPLETE}");
    assert_eq!(out(""), best);
    assert_eq!(out("-f -v -r 7 --learning on"), best);
    assert_eq!(out("-i"), format!("total 0\n{FOUND}total 50\n{FOUND}total 80\n{FOUND}{best}"));
    assert!(out("-s").contains("%%%mzn-stat: objective=90\n"));
}

#[test]
#[ignore = "needs minizinc"]
fn a_timeout_keeps_the_best_solution_so_far() {
    let ran = run(&mut Home::new().minizinc("--solver quandary --solver-time-limit 2000 ruler.mzn"), "");
    assert!(ran.out.starts_with("mark = [0, ") && ran.out.ends_with(FOUND), "{}{}", ran.out, ran.err);
}

#[test]
#[ignore = "needs minizinc"]
fn floats_are_refused_by_name() {
    let ran =
        run(&mut Home::new().minizinc("--solver quandary -"), "var 0.0..1.0: x; constraint x * x > 0.5;");
    assert!(ran.err.contains("floats are not supported") && ran.code != Some(0), "{}", ran.err);
}

#[test]
#[ignore = "needs minizinc and ../shared/data"]
fn each_model_of_a_fault_gives_its_right_result() {
    let (home, faults) = (Home::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/faults"));
    let cases = std::fs::read_to_string(format!("{faults}/cases.tsv")).unwrap();
    let cases = Vec::from_iter(cases.lines().filter_map(|case| case.strip_prefix("minizinc ")));
    assert!(cases.len() >= 5);
    for case in cases.into_iter().map(|case| Vec::from_iter(case.split('\t'))) {
        let ran = run(home.minizinc("--solver quandary").arg(format!("{faults}/{}", case[0])), "");
        assert!(ran.out.contains(case[2]) && ran.code == Some(0), "{case:?}\n{}{}", ran.out, ran.err);
    }
}
