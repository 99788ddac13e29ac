//! The globals on intervals, bins, values and graphs, against MiniZinc's own decompositions run by Gecode.

use std::collections::BTreeSet;

use crate::{COMPLETE, FOUND, Home, run};

/// MiniZinc has no reified form of these.
const ONLY_REQUIRED: [&str; 7] =
    ["subcircuit", "value_precede", "seq_precede_chain", "connected", "reachable", "tree", "path"];

/// Each call, on the variables that are declared, has the same solutions for both solvers, reified or not. If it
/// comes with the name of one of our predicates, it reaches that.
fn agree(declarations: &str, calls: &[(&str, &str)]) {
    let home = Home::new();
    let minizinc = |arguments: &str, constraint: &str| {
        let model = format!("include \"globals.mzn\"; {declarations} {constraint};");
        let ran = run(&mut home.minizinc(&format!("{arguments} -")), &model);
        assert_eq!(ran.code, Some(0), "{arguments}: {constraint}: {}", ran.err);
        ran.out
    };
    let solutions = |solver: &str, constraint: &str| {
        let out = minizinc(&format!("--solver {solver} -a"), constraint);
        assert!(out.ends_with(COMPLETE) || out.contains("UNSATISFIABLE"), "{solver}: {constraint}: {out}");
        BTreeSet::from_iter(out.split(FOUND).map(str::to_owned))
    };
    for (call, native) in calls {
        let required = format!("constraint {call}");
        let mut constraints = vec![required.clone()];
        if !native.is_empty() {
            let flat = minizinc("--solver quandary -c --output-fzn-to-stdout --no-output-ozn", &required);
            assert!(flat.contains(&format!("constraint quandary_{native}(")), "{call}: {flat}");
            if !ONLY_REQUIRED.iter().any(|name| call.starts_with(name)) {
                constraints.push(format!("var bool: holds; constraint holds <-> {call}"));
            }
        }
        for constraint in constraints {
            let [ours, theirs] = ["quandary", "gecode -G std"].map(|solver| solutions(solver, &constraint));
            assert!(native.is_empty() || theirs.len() > 1, "{constraint} has no solution");
            let (extra, lost) = (ours.difference(&theirs).next(), theirs.difference(&ours).next());
            assert_eq!((extra, lost), (None, None), "{constraint}");
        }
    }
}

#[test]
#[ignore = "needs minizinc"]
fn tasks_on_a_machine_may_last_no_time() {
    agree(
        "array[-1..1] of var -1..2: s; var -1..2: d; var 0..2: e; array[-1..1] of var int: ds = array1d(-1..1, [d, 2, e]);",
        &[
            ("disjunctive(s, ds)", "disjunctive"),
            ("disjunctive_strict(s, ds)", "disjunctive"),
            ("disjunctive(array1d(s), [0, 2, 1])", "disjunctive"),
            ("disjunctive_strict(array1d(s), [0, 2, 0])", "disjunctive"),
            ("disjunctive([s[0], s[0], s[1]], [e, 1, 1])", "disjunctive"),
            ("disjunctive([s[0]], [d])", ""),
            ("disjunctive_strict([s[i] | i in 1..0], [d | i in 1..0])", ""),
        ],
    );
}

#[test]
#[ignore = "needs minizinc"]
fn tasks_may_be_absent() {
    agree(
        "array[0..2] of var opt 1..3: s; var 0..2: d; var -1..2: e;",
        &[
            ("disjunctive(s, array1d(0..2, [d, 2, e]))", "disjunctive"),
            ("disjunctive_strict(s, array1d(0..2, [d, 2, e]))", "disjunctive"),
            ("disjunctive([s[0], <>, 2, s[1]], [1, 2, 1, 1])", "disjunctive"),
            ("disjunctive_strict([s[0], <>, 2], [d, 0, 2])", "disjunctive"),
            ("disjunctive([s[0], <>, 2], [d, 0, 2])", "disjunctive"),
            ("cumulative(s, array1d(0..2, [d, 2, 1]), array1d(0..2, [1, d, 3]), e)", "cumulative"),
            ("cumulative([s[0], <>, 2], [2, 2, d], [1, 9, 1], e)", "cumulative"),
        ],
    );
}

#[test]
#[ignore = "needs minizinc"]
fn tasks_share_a_resource() {
    agree(
        "array[3..5] of var -1..1: s; var 0..2: d; var 0..2: r; var -1..3: b;",
        &[
            ("cumulative(s, array1d(3..5, [d, 2, 1]), array1d(3..5, [2, r, 1]), b)", "cumulative"),
            ("cumulative(array1d(s), [0, d, 2], [9, r, 0], b)", "cumulative"),
            ("cumulative(array1d(s), [0, 0, 0], [r, r, r], b)", "cumulative"),
            ("cumulative([s[3], s[3], s[4]], [d, 1, d], [1, 1, 1], 2)", "cumulative"),
            ("cumulative([], [], [], b)", ""),
        ],
    );
}

#[test]
#[ignore = "needs minizinc"]
fn boxes_may_be_flat() {
    agree(
        "array[0..2] of var 0..2: x; array[0..1] of var -1..0: y; var 0..2: w; var -1..1: h;",
        &[
            (
                "diffn(x, array1d(0..2, [y[0], y[1], 0]), array1d(0..2, [2, w, 1]), array1d(0..2, [2, 1, 1]))",
                "diffn",
            ),
            ("diffn(array1d(x), [y[0], y[1], 0], [2, 1, w], [2, 1, h])", "diffn"),
            ("diffn_nonstrict(array1d(x), [y[0], y[1], 0], [2, w, 1], [2, 1, h])", "diffn"),
            ("diffn_nonstrict(array1d(x), [y[0], y[1], 0], [2, w, 0], [2, w, 2])", "diffn"),
            ("diffn([], [], [], [])", ""),
            ("diffn_nonstrict([x[0]], [y[0]], [h], [w])", ""),
        ],
    );
}

#[test]
#[ignore = "needs minizinc"]
fn bins_may_count_from_anywhere() {
    agree(
        "array[2..4] of var -2..1: bin; array[2..4] of int: w = array1d(2..4, [2, 0, 1]); var -1..3: a; var 0..3: b;",
        &[
            ("bin_packing(2, bin, w)", "bin_packing"),
            ("bin_packing_capa(array1d(-1..1, [2, 0, 9]), bin, w)", "bin_packing"),
            ("bin_packing_load(array1d(-1..0, [a, b]), bin, w)", "bin_packing"),
            ("bin_packing_load(array1d(-1..1, [a, a, b]), [bin[2], bin[2], 0], [1, 0, 1])", "bin_packing"),
            ("bin_packing(1, bin, w)", ""),
        ],
    );
}

#[test]
#[ignore = "needs minizinc"]
fn values_are_counted_and_ordered() {
    agree(
        "array[-1..2] of var -1..2: x; var -1..3: n;",
        &[
            ("alldifferent_except_0(x)", "all_different_except"),
            ("alldifferent_except(x, {-1, 2, 7})", "all_different_except"),
            ("alldifferent_except([x[0], x[0], 1, n], {2})", "all_different_except"),
            ("alldifferent_except(x, {})", "all_different_except"),
            ("alldifferent_except_0([x[i] | i in 1..0])", ""),
            ("nvalue(n, x)", "nvalue"),
            ("nvalue(x[0], [x[0], x[1], 5, x[1]])", "nvalue"),
            ("value_precede(2, -1, x)", "value_precede_chain"),
            ("value_precede(1, 1, x)", "value_precede_chain"),
            ("value_precede(7, 0, x)", "value_precede_chain"),
            ("value_precede_chain(array1d(0..2, [2, -1, 1]), x)", "value_precede_chain"),
            ("value_precede_chain([1, 2], x)", "value_precede_chain"),
            ("value_precede_chain([0, 9, 1], x)", "value_precede_chain"),
            ("seq_precede_chain(x)", "value_precede_chain"),
            ("seq_precede_chain([x[0], n])", "value_precede_chain"),
            ("subcircuit(x)", "subcircuit"),
            ("subcircuit([n])", ""),
            ("subcircuit([x[0], n, 3])", "subcircuit"),
        ],
    );
}

#[test]
#[ignore = "needs minizinc"]
fn diagrams_may_have_dead_ends() {
    agree(
        "array[1..3] of var -1..2: x; array[1..6] of int: level = [1, 2, 2, 3, 3, 2];
         array[1..8] of int: from = [1, 1, 1, 2, 3, 3, 4, 5]; array[1..8] of int: to = [2, 3, 6, 4, 4, 5, 0, 0];",
        &[
            ("mdd(x, 6, level, 8, from, [{-1}, {0, 9}, {2}, 0..1, {1}, {-1, 2}, {0}, 1..2], to)", "mdd"),
            ("mdd([x[1], x[1], x[2]], 6, level, 8, from, [{1}, {2}, {}, 0..1, {}, {2}, {0}, 1..2], to)", "mdd"),
            ("mdd_nondet(x, 6, level, 8, from, [0..1, 1..2, 0..2, 0..1, 1..2, 0..2, 0..1, 1..2], to)", "mdd"),
        ],
    );
}

#[test]
#[ignore = "needs minizinc"]
fn graphs_may_have_loops_and_parallel_edges() {
    let edges = "array[1..6] of var bool: es; var 0..4: s; var 1..5: t;";
    agree(
        &format!(
            "{edges} array[1..4] of var bool: ns; array[1..6] of int: a = [1, 2, 3, 3, 2, 4]; array[1..6] of int: b = [2, 3, 1, 4, 1, 4];"
        ),
        &[
            ("connected(a, b, ns, es) /\\ s = t", "connected"),
            ("reachable(4, 6, a, b, s, ns, es) /\\ t = 1", "connected"),
            ("tree(4, 6, a, b, s, ns, es) /\\ t = 1", "tree"),
            ("path(4, 6, a, b, s, t, ns, es)", "path"),
        ],
    );
}

#[test]
#[ignore = "needs minizinc"]
fn nodes_may_count_from_anywhere() {
    agree(
        "array[-1..2] of var bool: ns; array[1..3] of var bool: es; var -2..2: s; var -1..2: t;",
        &[
            ("connected([-1, 0, 1], [0, 1, -1], ns, es)", "connected"),
            ("reachable([-1, 0, 1], [0, 1, -1], s, ns, es)", "connected"),
            ("tree([-1, 0, 1], [0, 1, -1], s, ns, es)", "tree"),
            ("path([-1, 0, 1], [0, 1, -1], s, t, ns, es)", "path"),
        ],
    );
}

/// MiniZinc's own decompositions fail on most of these, so the solutions are counted from the definitions.
#[test]
#[ignore = "needs minizinc"]
fn arrays_may_be_empty_and_nodes_may_be_named() {
    let triangle = "enum N = {A, B, C}; array[N] of var bool: ns; array[0..2] of var bool: es;
                    array[0..2] of N: a = array1d(0..2, [A, B, C]); array[0..2] of N: b = array1d(0..2, [B, C, A]);";
    let bare = "array[1..2] of var bool: ns; array[1..0] of var bool: es; array[1..0] of int: a = [];";
    let none = "array[1..0] of var 0..3: x; array[1..0] of int: w = []; var 0..2: n;";
    let cases = [
        (triangle, "connected(a, b, ns, es)", 3 + 3 + 4),
        (triangle, "reachable(a, b, A, ns, es)", 1 + 2 + 4),
        (triangle, "tree(a, b, A, ns, es)", 1 + 2 + 3),
        (triangle, "path(a, b, A, C, ns, es)", 2),
        (bare, "connected(a, a, ns, es)", 2),
        (bare, "connected(a, a, es, es)", 0),
        (bare, "tree(2, 0, a, a, 2, ns, es)", 1),
        (bare, "path(2, 0, a, a, 1, 2, ns, es)", 0),
        (none, "nvalue(n, x)", 1),
        (none, "subcircuit(x)", 3),
        (none, "value_precede(1, 2, x)", 3),
        (none, "value_precede_chain(w, [n])", 3),
        (none, "seq_precede_chain(x)", 3),
    ];
    let (home, mut wrong) = (Home::new(), Vec::new());
    for (declarations, call, count) in cases {
        let model = format!("include \"globals.mzn\"; {declarations} constraint {call};");
        let ran = run(&mut home.minizinc("--solver quandary -a -"), &model);
        if (ran.code, ran.out.matches(FOUND).count()) != (Some(0), count) {
            wrong.push(format!("{call}: {}{}", ran.out, ran.err));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
