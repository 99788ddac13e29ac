//! Escapes, markup and formulas in titles, words and file names stay text in every output.

#![cfg(unix)]

use std::fs;

use serde_json::json;

use crate::support::*;
use crate::terminal::Terminal;

const HOSTILE: &str = "=1+1,\"<script>&\u{1b}[2J\u{9b}2J\u{7}\u{202e}";

/// A folder with a crossword whose texts are all hostile, as `in`.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let file = json!({
        "kind": ["http://ipuz.org/crossword#1"],
        "title": HOSTILE,
        "notes": "Words to fill in:\nox",
        "dimensions": {"width": 2, "height": 1},
        "puzzle": [[1, 0]],
        "clues": {"Across": [[1, HOSTILE]]},
    });
    fs::write(folder.path().join("in"), file.to_string()).unwrap();
    folder
}

#[track_caller]
fn assert_inert(text: &str) {
    assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{text:?}");
}

#[test]
fn a_title_or_a_word_reaches_no_output_as_an_escape_or_markup() {
    let texts =
        [format!("// {HOSTILE}\n\n__\n\nox"), format!("__\n\no{HOSTILE}x"), format!("{HOSTILE}\n{UNIQUE}")];
    for text in texts {
        for verb in ["solve", "convert"] {
            for form in ["pretty", "plain", "line", "csv", "svg", "slots"] {
                let ran = run(&format!("{verb} --to {form}"), &text);
                assert_inert(&(ran.out.clone() + &ran.err));
                assert!(form != "svg" || !ran.out.contains("<script"), "{}", ran.out);
                assert!(form != "csv" || !ran.out.contains('='), "{}", ran.out);
            }
        }
    }
    let ipuz = run("convert --to ipuz", format!("// {HOSTILE}\n\n__\n\nox")).out;
    assert!(ipuz.contains("&lt;script&gt;&amp;"), "{ipuz}");
}

#[test]
fn a_files_name_reaches_no_output_as_an_escape_markup_or_formula() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(HOSTILE), lines(&[UNIQUE, "12"])).unwrap();
    for arguments in ["solve --verbose", "compare --preset mrv", "compare --preset mrv --to csv"] {
        let ran = feed(command(arguments).arg(HOSTILE).arg(format!("{HOSTILE}x")).current_dir(&folder), "");
        assert!(ran.err.contains("=1+1"), "{}", ran.err);
        assert_inert(&ran.err);
        assert!(!ran.out.contains(['\u{1b}', '\u{9b}']), "{}", ran.out);
        assert!(!arguments.ends_with("csv") || !ran.out.contains("\n\"="), "{}", ran.out);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_files_name_breaks_no_plot_and_is_exact_in_json() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "a\u{ffff}\u{fffe}\u{9b}\u{7f}\u{202e}<");
    fs::write(folder.path().join(name), UNIQUE).unwrap();
    let ran =
        feed(command("compare --preset mrv --to json --plot p.svg").args([name; 2]).current_dir(&folder), "");
    assert_inert(&ran.out);
    assert_eq!(ran.json()[0]["input"], name);
    let plot = fs::read_to_string(folder.path().join("p.svg")).unwrap();
    assert!(plot.contains(&format!("a{}&lt;", "\u{fffd}".repeat(5))), "{plot}");
}

#[test]
fn a_name_that_is_taken_for_a_flag_is_quoted_as_text() {
    let ran = feed(command("solve").arg("--x\u{9b}2J\u{202e}"), "");
    assert!(ran.code == 2 && ran.err.contains("--x\u{fffd}2J"), "{}", ran.err);
    assert_inert(&ran.err);
}

#[test]
fn json_on_a_terminal_has_every_control_character_escaped() {
    let folder = folder();
    let mut terminal = Terminal::start("convert in --to ipuz", folder.path());
    let shown = terminal.expect("\"Down\"");
    assert_inert(&shown);
    assert!(shown.contains(r"\u001b[2J\u009b2J\u0007\u202e"), "{shown}");
}

#[test]
fn a_binary_form_is_not_written_to_a_terminal() {
    let folder = folder();
    let mut terminal = Terminal::start("convert in --to puz", folder.path());
    assert_inert(&terminal.expect("this form is binary"));
    assert_eq!(terminal.exit_code(), 2);
}
