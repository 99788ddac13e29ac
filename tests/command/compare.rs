//! `compare`: its configurations, its forms and its exit codes.

use std::fs;

use crate::heuristics::TEXTBOOK;
use crate::support::*;

fn configurations(arguments: &str, input: &str) -> Vec<String> {
    let ran = run(&format!("compare --to json --max-decisions 10 {arguments}"), input);
    assert_eq!((&*ran.err, ran.code), ("", 0));
    ran.json().iter().map(|row| row["configuration"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn with_no_flags_it_compares_the_presets_that_apply() {
    assert_eq!(configurations("", UNIQUE), ["naive", "candidates", "shuffled", "mrv", "auto"]);
    let fill_in = configurations("examples/puzzles/crossword.txt", "");
    assert_eq!(fill_in, ["naive", "candidates", "shuffled", "mrv", "crossing", "auto"]);
}

#[test]
fn lists_give_every_combination_once() {
    let expected =
        ["naive", "mrv"].map(|preset| ["min", "max"].map(|order| format!("{preset} value-order={order}")));
    assert_eq!(
        configurations("--value-order min,max,min --preset naive --preset mrv", UNIQUE),
        expected.concat()
    );
    assert_eq!(configurations("--strategy lanes,learning", UNIQUE), ["strategy=lanes", "strategy=learning"]);
}

#[test]
fn csv_has_a_row_for_each_run_with_the_counters_of_solve() {
    let ran = run("compare --preset naive,auto --seeds 2 --seed 7 --to csv", lines(&[TEXTBOOK, CLASH]));
    let rows: Vec<&str> = ran.out.lines().collect();
    let header = "input,puzzle,configuration,seed,status,decisions,undos,failures,checks,propagations,restarts,seconds";
    assert_eq!((rows[0], rows.len(), ran.code), (header, 9, 0));
    let starts = [
        "1,naive,7,solved,4208,4157,4157,37652,",
        "1,naive,8,solved,4208,",
        "2,naive,7,none,0,",
        "2,naive,8,none",
        "1,auto,7,solved,0,",
    ];
    for (row, start) in rows[1..].iter().zip(starts) {
        assert!(row.starts_with(&format!("<stdin>,{start}")), "{row}");
    }
}

#[test]
fn runs_that_hit_the_limit_are_results_and_show_as_bounds() {
    let ran = run("compare --preset candidates,naive,mrv --max-decisions 1000 --to markdown", TEXTBOOK);
    let cells =
        |row: usize| ran.out.lines().nth(row).unwrap().split(" | ").skip(1).take(9).collect::<Vec<_>>();
    assert_eq!(cells(3)[..4], ["naive", "0", "0", "1"]);
    assert_eq!(cells(3)[6..], [">1,000", ">1,000", "-"]);
    assert_eq!(cells(4), ["mrv", "1", "0", "0", "0", "0", "0", "0", "0"]);
    assert!(ran.out.contains("Limit per run: 1,000 decisions.") && ran.code == 0);
    let row = &run("compare --preset naive --max-decisions 1000 --to json", TEXTBOOK).json()[0];
    assert_eq!(row["decisions"]["median"], serde_json::json!({"value": 1000, "exact": false}));
    assert_eq!(row["runs"][0]["status"], "unknown");
}

#[test]
fn the_table_gives_medians_and_their_ratio_to_the_first_row() {
    let ran = run("compare --preset naive,candidates --first 3", lines(&[TEXTBOOK, ANSWER, TEXTBOOK, CLASH]));
    let cells = |row: usize| {
        ran.out.lines().nth(row).unwrap().split_whitespace().take(8).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(cells(3), "naive 1 3 4,208 4,208 1 4,157 37,652");
    assert_eq!(cells(4), "candidates 1 3 4,208 4,208 1 4,157 13,085");
    assert!(ran.out.contains("1,000,000 decisions or 10 s"));
}

#[test]
fn a_refused_combination_or_a_bad_record_is_named_and_the_rest_goes_on() {
    let ran = run("compare --propagation check,arc --learning on --to json", UNIQUE);
    assert!(ran.err.contains("`propagation=check learning=on` is refused: learning needs"), "{}", ran.err);
    assert_eq!((ran.json().len(), ran.code), (1, 2));
    let ran = run("compare --preset auto --to csv", lines(&[UNIQUE, &UNIQUE[1..], UNIQUE]));
    assert!(ran.err.contains("<stdin>:2:") && ran.code == 2, "{}", ran.err);
    assert_eq!(
        (ran.out.lines().nth(2), ran.out.lines().count()),
        (Some("<stdin>,2,auto,0,invalid,,,,,,,"), 4)
    );
    assert_eq!(run("compare no-such-file", "").result(), ("", 2));
}

#[test]
fn a_rule_that_was_not_read_is_named_and_leaves_runs_unknown_unless_it_is_ignored() {
    for (flag, status) in [("", "unknown"), ("--ignore-unread", "none")] {
        let ran = run(&format!("compare --preset mrv --to json {flag}"), with_prose(CLASH));
        assert_eq!((&ran.json()[0][status], ran.err.contains("grey line")), (&1.into(), flag.is_empty()));
    }
}

#[test]
fn file_names_stay_text_in_plots_and_tables_and_no_input_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let compare = |arguments: &str| {
        feed(command(&format!("compare --preset mrv,auto {arguments}")).current_dir(&folder), "")
    };
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("=a&b,c.txt"), lines(&[UNIQUE, CLASH])).unwrap();
    fs::write(folder.path().join("in.svg"), UNIQUE).unwrap();

    assert_eq!(compare("=a&b,c.txt in.svg --plot files.svg -o runs.csv").result(), ("", 0));
    assert!(read("runs.csv").contains("\n\"./=a&b,c.txt\",2,auto,0,none,"));
    assert!(read("files.svg").contains("=a&amp;b,c") && read("files.svg").contains("Solvable share"));
    assert_eq!(compare("=a&b,c.txt --plot one.svg --effort undos,checks,time -o table.md").code, 0);
    assert!(read("table.md").contains("| =a\\&b,c.txt | mrv | 1 | 1 | 0 |"));
    assert_eq!(read("one.svg").matches("Runs finished").count(), 3);
    for arguments in
        ["in.svg --plot in.svg", "in.svg --plot x.svg -o ./x.svg --to csv", "in.svg --plot x.png"]
    {
        assert_eq!(compare(arguments).result(), ("", 2), "{arguments}");
    }
    assert_eq!(read("in.svg"), UNIQUE);
}

#[cfg(unix)]
#[test]
fn a_file_name_brings_no_terminal_escape_into_csv() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "a\x1b[31m.txt");
    std::fs::write(folder.path().join(name), UNIQUE).unwrap();
    let ran = feed(command("compare --preset mrv --to csv").arg(name).current_dir(&folder), "");
    assert!(ran.out.contains("\na\u{fffd}[31m.txt,1,"), "{}", ran.out);
}
