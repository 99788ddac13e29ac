//! Every code block of every page. A block that no rule here covers fails the test.
//!
//! | Block | Is |
//! |---|---|
//! | `sh` | Run line by line. A line that builds or tests must stand in a CI script instead |
//! | `sh`, and then a table of configurations | A comparison, whose output must have the table's figures |
//! | `console` | Run, and must print what it shows |
//! | `rust` | A doctest of the library |
//! | `pycon` | A doctest of the Python package |
//! | `text`, `json` | Data, with no command in it |

use std::fs;
use std::path::Path;

use super::shell::{ROOT, blocks};
use super::{Desk, without_comment};

/// How the lines start that build or test the project, and so cannot run inside a test.
const BUILDS: [&str; 3] = ["cargo ", "rustup ", "frontends/web/"];
/// What shows that a block needs more than Rust and a shell, or an optimised build.
const DEMANDS: [&str; 9] = [
    "words.dict",
    "--effort checks",
    "minizinc ",
    "parallel ",
    "#SBATCH",
    "| bc",
    "dot -T",
    "benches/",
    "--seed 1",
];

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// Each page's path and text.
fn pages() -> Vec<(String, String)> {
    let in_folder = |folder: &'static str| {
        let files = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
        files.map(move |file| format!("{folder}{}", file.unwrap().file_name().display()))
    };
    let paths = in_folder("").chain(in_folder("docs/")).filter(|path| path.ends_with(".md"));
    paths.map(|path| (path.clone(), read(&path))).collect()
}

fn is_demanding(&(language, text, _): &(&str, &str, &str)) -> bool {
    language == "python" || DEMANDS.iter().any(|sign| text.contains(sign))
}

fn follow(desk: &Desk, path: &str, (language, text, after): (&str, &str, &str)) {
    match language {
        "rust" | "rust,no_run" => {
            assert!(read("frontends/command/src/lib.rs").contains(path), "{path} is not among the doctests");
        }
        // Its commands have a test of their own.
        _ if path == "docs/tutorial.md" => assert!(matches!(language, "sh" | "console")),
        "pycon" => assert!(path == "docs/python.md", "{path}: the Python package's tests run no such page"),
        "text" | "json" => {
            let is_command =
                |line: &str| ["$ ", "quandary ", "cargo "].iter().any(|start| line.starts_with(start));
            assert!(!text.lines().any(is_command), "{path}: commands belong in `sh` or `console`:\n{text}");
        }
        "console" => desk.play(text, ""),
        "sh" if text.contains("#SBATCH") => as_job_array(desk, text),
        "sh" if after.trim_start().lines().next().is_some_and(|line| line.contains("| configuration |")) => {
            let found = desk.run(&format!("{} --to markdown", without_comment(text)));
            assert!(has_columns(&table(&found), &table(after)), "{path}: the table is now from\n{found}");
        }
        "sh" => text.replace("\\\n", "").lines().for_each(|line| follow_line(desk, line)),
        "python" => {
            drop(desk.run(&format!("PYTHONPATH='{ROOT}/benches' python3 <<'.'\nfrom rows import *\n{text}.")))
        }
        _ => panic!("{path}: nothing runs a block of `{language}`"),
    }
}

fn follow_line(desk: &Desk, line: &str) {
    let command = without_comment(line);
    if BUILDS.iter().any(|start| command.starts_with(start)) {
        // A packaged crate has no CI scripts.
        if Path::new(ROOT).join(".ci").exists() {
            assert!(
                (read(".ci/run") + &read("frontends/web/check")).contains(command),
                "CI never runs `{command}`"
            );
        }
    } else if command.starts_with("benches/") {
        // A benchmark takes hours and needs its peers, so only its arguments are tried.
        desk.write("results.json", "[]");
        assert!(!desk.run(&format!("'{ROOT}'/{command} --list")).is_empty());
    } else if command != ".ci/run" {
        desk.type_in(command);
    }
}

/// Runs a Slurm script once for each task of its array, with the variables that the scheduler would set.
fn as_job_array(desk: &Desk, script: &str) {
    let setting = |name| script.lines().find_map(|line| line.strip_prefix("#SBATCH --")?.strip_prefix(name));
    let (tasks, cores) = (setting("array=1-").unwrap(), setting("cpus-per-task=").unwrap());
    desk.write("job.sh", script);
    desk.run(&format!(
        "export SLURM_ARRAY_TASK_COUNT={tasks} SLURM_CPUS_PER_TASK={cores}
         for task in {{1..{tasks}}}; do SLURM_ARRAY_TASK_ID=$task sh job.sh; done"
    ));
}

/// The columns of the Markdown table at the start of a text, each as its heading and then its cells.
fn table(text: &str) -> Vec<Vec<&str>> {
    let lines = text.trim_start().lines().take_while(|line| line.starts_with('|'));
    let rows: Vec<Vec<&str>> = lines
        .filter(|line| !line.contains("--"))
        .map(|line| line.trim_matches('|').split('|').map(str::trim).collect())
        .collect();
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

fn has_columns(table: &[Vec<&str>], wanted: &[Vec<&str>]) -> bool {
    wanted.iter().all(|column| table.contains(column))
}

#[test]
fn each_block_that_needs_only_rust_and_a_shell_works() {
    for (path, page) in pages() {
        let desk = Desk::new();
        blocks(&page)
            .into_iter()
            .take_while(|block| !is_demanding(block))
            .for_each(|block| follow(&desk, &path, block));
    }
}

#[test]
#[ignore = "needs MiniZinc, GNU parallel, bc, Graphviz, Python, ../shared/data and a release build"]
fn each_page_with_other_blocks_works_from_top_to_bottom() {
    for (path, page) in pages().into_iter().filter(|(_, page)| blocks(page).iter().any(is_demanding)) {
        let desk = Desk::new();
        desk.write("words.dict", &fs::read_to_string(crate::crossword::data("words/large.txt")).unwrap());
        blocks(&page).into_iter().for_each(|block| follow(&desk, &path, block));
    }
}

#[test]
fn the_players_guide_pictures_the_samples_solved() {
    let drawn = Desk::new().run("cd examples/puzzles; quandary solve sudoku.txt crossword.txt --to pretty");
    let page = read("docs/playing.md");
    assert!(drawn.lines().count() > 20 && drawn.lines().all(|line| page.contains(line)), "{drawn}");
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let text = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        text.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    // A packaged crate lacks the other crates' folders.
    for (path, page) in pages().into_iter().filter(|_| Path::new(ROOT).join("engine").exists()) {
        let links = page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let own = Path::new(ROOT).join(&path);
            let target = if file.is_empty() { own } else { own.with_file_name(file) };
            assert!(target.exists(), "{path}: {link}");
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            assert!(heading.is_empty() || has_heading(fs::read_to_string(target).unwrap()), "{path}: {link}");
        }
    }
}
