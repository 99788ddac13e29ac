//! Queens, colourings and FlatZinc models through the command, and what `compare` and `--tree` make of them.

use std::fs;

use crate::support::*;

const SAMPLES: &str = "examples/puzzles";
const TRIANGLE: &str = "p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n";
const COMPLETE: [&str; 5] = ["auto", "backtracking", "forward-checking", "mac", "backjumping"];

#[test]
fn every_complete_preset_counts_the_known_numbers() {
    for preset in COMPLETE {
        let count = |input: &str| run(&format!("count {input} --preset {preset}"), "").out;
        assert_eq!(count("--kind queens --size 1-8"), lines(&["1", "0", "0", "2", "10", "4", "40", "92"]));
        assert_eq!(count(&format!("{SAMPLES}/australia.col --colours 3")), "18\n");
        assert_eq!(count(&format!("{SAMPLES}/zebra.fzn")), "1\n");
    }
    let answer = run(&format!("solve {SAMPLES}/zebra.fzn"), "").out;
    assert!(
        ["japanese = 5;", "zebra = 5;", "norwegian = 1;", "water = 1;"]
            .iter()
            .all(|line| answer.contains(line))
    );
    assert_eq!(run(&format!("solve {SAMPLES}/usa.col --colours 3"), "").result(), ("none\n", 1));
}

#[test]
fn backtracking_on_eight_queens_has_the_published_counts() {
    let record = &run("solve --size 8 --preset backtracking --to json", "").json()[0];
    assert_eq!(record["solutions"][0], "1 5 8 6 3 7 2 4");
    assert_eq!(
        ["decisions", "undos", "checks"].map(|key| record["stats"][key].as_u64().unwrap()),
        [113, 105, 2438]
    );
}

#[test]
fn min_conflicts_never_says_none_and_counts_nothing() {
    let ran = |arguments: &str, input| {
        run(&format!("{arguments} --preset min-conflicts --max-decisions 5000"), input)
    };
    for (arguments, input) in [
        ("solve --size 3", ""),
        ("solve --colours 2", TRIANGLE),
        ("solve --colours 2", "p edge 1 1\ne 1 1"),
        ("solve", CLASH),
    ] {
        assert_eq!(ran(arguments, input).result(), ("unknown\n", 3), "{arguments}");
    }
    assert_eq!(ran("solve --size 200", "").out.split_whitespace().count(), 200);
    for arguments in
        ["count --size 6", "check --size 6", "solve --all --size 6", "solve --size 6 --var-order mrv"]
    {
        let ran = ran(arguments, "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("min-conflicts"), "{arguments}");
    }
}

#[test]
fn a_graph_reads_as_it_is_published_and_a_bad_one_is_refused_at_its_place() {
    let both_ways = "c a triangle\r\n\r\np col 3 6\r\ne 1 2\r\ne 2 1\r\ne 2 3\r\ne 3 2\r\ne 1 3\r\ne 3 1\r\n";
    for graph in
        [TRIANGLE, both_ways, &format!("{TRIANGLE}n 1 5\n"), &TRIANGLE.to_uppercase().replace(' ', "\t")]
    {
        assert_eq!(run("count --colours 4", graph).result(), ("24\n", 0), "{graph}");
    }
    assert_eq!(run("count --colours 3", format!("{TRIANGLE}\nc next\np edge 2 0\n")).out, "6\n9\n");
    for (flags, graph, cause) in [
        ("--colours 3", "p edge 3 1\ne 1 4\n", "2:5: expected a vertex from 1 to 3"),
        ("--colours 3", "p edge 3 3\ne 1 2\n", "promises 3 edges, but the file has 1"),
        ("--colours 3", "p edge 9999999999 0\n", "from 1 to 1000000"),
        ("--colours 0", TRIANGLE, "from 1 to 10,000"),
        ("", TRIANGLE, "--colours K"),
        ("", "var int: x :: output_var;\nsolve satisfy;\n", "`x` is unbounded"),
        ("", "var 1..2: x;\nconstraint nonsense(x);\nsolve satisfy;\n", "<stdin>:2:"),
        ("--size 1000001", "", "from 1 to 1,000,000"),
    ] {
        let ran = run(&format!("count {flags}"), graph);
        assert!(ran.code == 2 && ran.err.contains(cause), "{graph}: {}", ran.err);
    }
}

#[test]
fn a_flatzinc_model_with_helpers_or_an_objective_is_solved_and_traced_by_its_names() {
    let model = "var 1..3: a;\nvar 1..3: b;\nvar 2..6: s;\narray [1..2] of var int: q :: output_array([1..2]) = [a, b];\n\
        constraint int_plus(a, b, s);\nconstraint int_ne(s, 6);\nconstraint int_le(a, b);\n";
    for preset in COMPLETE {
        assert_eq!(run(&format!("count --preset {preset}"), format!("{model}solve satisfy;")).out, "5\n");
        assert_eq!(
            run(&format!("solve --preset {preset}"), format!("{model}solve maximize s;")).out,
            "q = array1d(1..2, [2, 3]);\n"
        );
    }
    let folder = tempfile::tempdir().unwrap();
    feed(
        command("solve --preset mac --trace t.jsonl").current_dir(&folder),
        format!("{model}solve satisfy;"),
    );
    assert!(
        fs::read_to_string(folder.path().join("t.jsonl"))
            .unwrap()
            .contains(r#""choice":"q[1]=1","filled":{"q[1]":"1"}"#)
    );
}

#[test]
fn random_graphs_have_the_edges_that_are_asked_for() {
    let graphs = run("generate colouring --vertices 4 --edges 6 --count 3", "").out;
    assert_eq!(run("count --colours 4", graphs).out, "24\n24\n24\n");
    assert_eq!(run("generate colouring --vertices 4 --edges 7", "").code, 2);
}

#[test]
fn a_ranking_fits_100_columns_and_claims_only_differences_beyond_the_seeds() {
    let many = "--preset backtracking,forward-checking,mac --var-order input,mrv-degree,random --value-order min,least-constraining";
    let table = run(&format!("compare --size 6,7 {many} --restarts none,geometric"), "").out;
    assert!(table.lines().count() > 72 && table.lines().all(|line| line.chars().count() <= 100), "{table}");
    let standings = |flags: &str| {
        let rows = run(&format!("compare --size 8 --to json {flags}"), "").json();
        Vec::from_iter(rows.iter().map(|row| format!("{} {}", row["rank"], row["beats"]))).join(" ")
    };
    assert_eq!(standings("--preset backtracking,mac --seeds 5"), "2 [] 1 [2]");
    assert_eq!(standings("--preset backtracking,mac --seeds 5 --effort checks"), "1 [2] 2 []");
    assert_eq!(standings("--preset backtracking,mac"), "2 [] 1 []");
    // One search under two names, and then runs that are all cut short.
    assert_eq!(standings("--var-order dom,mrv --value-order random --seeds 20"), "1 [] 1 []");
    assert_eq!(
        standings("--preset backtracking,mac --seeds 5 --effort checks --max-decisions 5"),
        "null [] null []"
    );
    assert_eq!(
        standings("--preset backtracking,mac --seeds 5 --effort checks --max-decisions 30"),
        "2 [] 1 [2]"
    );
}

#[test]
fn seeds_that_change_nothing_add_no_evidence_where_puzzles_disagree() {
    let graphs = run("generate colouring --vertices 12 --edges 22 --count 6 --seed 2", "").out;
    let rows = run(
        "compare --colours 3 --preset backtracking --var-order input,degree --seeds 30 --to json",
        graphs,
    );
    assert!(rows.json().iter().all(|row| row["beats"] == serde_json::json!([])), "{}", rows.out);
}

#[test]
fn min_conflicts_runs_once_beside_presets_that_take_further_flags() {
    let ran = run("compare --size 8 --preset mac,min-conflicts --var-order input,mrv --to json", "");
    assert_eq!((ran.json().len(), ran.code), (3, 0));
}

#[test]
fn csv_has_a_column_for_each_thing_that_varies() {
    let table = run("compare --size 4 --preset mac --var-order mrv,degree --to csv", "").out;
    let rows = Vec::from_iter(table.lines());
    assert!(
        rows[0].ends_with(",seconds,revisions,size,preset,var-order") && rows[2].ends_with(",4,mac,degree"),
        "{table}"
    );
}

#[test]
fn a_report_and_trees_stand_alone_and_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let graph = "c vertex 1 <b>&\np edge 4 4\ne 1 4\ne 2 3\ne 1 2\ne 2 4\n";
    fs::write(folder.path().join("<i>.col"), graph).unwrap();
    let written = |arguments: &str, name: &str| {
        feed(command(&format!("{arguments} {name}")).current_dir(&folder), "");
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(["<b>", "<i>", "<script", "src="].iter().all(|markup| !text.contains(markup)), "{name}");
        text
    };
    let compare = "compare <i>.col --colours 2 --preset backtracking,backjumping";
    let report = written(&format!("{compare} -o"), "report.html");
    assert!(
        report.contains("quandary compare '&lt;i&gt;.col' --colours 2")
            && report.matches("<svg").count() == 2
    );
    let [left, right] = <[&str; 2]>::try_from(Vec::from_iter(
        written(&format!("{compare} --tree"), "trees.html").leak().split("<section>").skip(1),
    ))
    .unwrap();
    assert!(!left.contains("jumps back") && right.contains("jumps back to &lt;b&gt;&amp;=1"), "{right}");
    assert_eq!(
        written("solve --size 6 --all --preset mac --tree", "tree.svg").matches("<title>solution: ").count(),
        4
    );
    let page = written(
        "solve --size 250 --preset forward-checking --var-order mrv --value-order random --max-decisions 400 --tree",
        "deep.html",
    );
    assert!(
        page.contains("depth 201") && page.matches("<details").count() == page.matches("</details>").count()
    );
}
