//! `watch`, in a real terminal.

use std::io::Write;
use std::process::Command;

use rustix::termios::{LocalModes, tcgetattr};
use tempfile::TempDir;

use crate::heuristics::TEXTBOOK;
use crate::support::*;
use crate::terminal::Terminal;

/// Shows the cursor, wraps lines again and leaves the alternate screen.
const RESTORED: &str = "\x1b[?25h\x1b[?7h\x1b[?1049l";

fn watch(flags: &str, puzzles: &str) -> (Terminal, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in"), puzzles).unwrap();
    let mut terminal = Terminal::start(&format!("watch in --paused {flags}"), folder.path());
    terminal.expect("q quit");
    assert!(!is_cooked(&terminal));
    (terminal, folder)
}

fn is_cooked(terminal: &Terminal) -> bool {
    tcgetattr(&terminal.keyboard).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
}

#[track_caller]
fn press(terminal: &mut Terminal, keys: &str, awaited: &str) -> String {
    terminal.keyboard.write_all(keys.as_bytes()).unwrap();
    terminal.expect(awaited)
}

#[test]
fn keys_step_speed_up_play_and_rewind() {
    let (mut terminal, _folder) = watch("--preset naive", TEXTBOOK);
    assert!(press(&mut terminal, "n", "guess r1c3=1").contains("[5][3](1)"));
    assert!(press(&mut terminal, "n", "reject r1c4=1").contains("(1)│-1-[7]"));
    assert!(press(&mut terminal, &"n".repeat(33), "undo r1c8=9").contains("(8)*9*"));
    press(&mut terminal, "+++++++-+", "paused, 100,000 steps/s");
    press(&mut terminal, " ", "decisions 4,208  undos 4,157  depth 51");
    press(&mut terminal, "r", "decisions 0  undos 0");
    press(&mut terminal, "q", RESTORED);
    terminal.expect("decisions 0");
    assert!(is_cooked(&terminal));
    assert_eq!(terminal.exit_code(), 0);
}

#[test]
fn a_fill_in_shows_whole_words_and_a_hopeless_puzzle_ends_with_1() {
    let (mut terminal, _folder) =
        watch("--branch words --value-order min", "...\n.#.\n...\n\nTAP\nTIP\nTOT\nTOT\n");
    press(&mut terminal, "nn", "guess r1c3..r3c3=TAP");
    press(&mut terminal, "q", RESTORED);
    assert_eq!(terminal.exit_code(), 0);

    let (mut terminal, _folder) = watch("--puzzle 2", &lines(&[UNIQUE, CLASH]));
    press(&mut terminal, " ", "no solution");
    press(&mut terminal, "q", RESTORED);
    assert_eq!(terminal.exit_code(), 1);
}

#[test]
fn a_rule_that_was_not_read_leaves_the_verdict_unknown_unless_it_is_ignored() {
    for (puzzle, flags, news, code) in [
        (CLASH, "", "unknown: ", 3),
        (UNIQUE, "", "unknown: ", 3),
        (CLASH, "--ignore-unread", "no solution", 1),
        (UNIQUE, "--ignore-unread", "space looks for another", 0),
    ] {
        let (mut terminal, _folder) = watch(&format!("--speed 1000 {flags}"), &with_prose(puzzle));
        press(&mut terminal, "r ", news);
        let shown = press(&mut terminal, "q", RESTORED) + &terminal.expect("decisions");
        assert!(code != 3 || !shown.contains("no solution"), "{shown}");
        if code == 3 {
            terminal.expect("grey line");
        }
        assert_eq!(terminal.exit_code(), code);
    }
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_signals() {
    for (signal, code) in [("", 130), ("TERM", 143), ("HUP", 129), ("QUIT", 131)] {
        let (mut terminal, _folder) = watch("--preset shuffled --speed 1000000", TEXTBOOK);
        press(&mut terminal, " ", "checks");
        if signal.is_empty() {
            terminal.keyboard.write_all(b"\x03").unwrap();
        } else {
            let kill = format!("kill -s {signal} {}", terminal.child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        terminal.expect(RESTORED);
        assert_eq!(terminal.child.wait().unwrap().code(), Some(code));
        assert!(is_cooked(&terminal), "{signal}");
    }
}

#[test]
fn each_step_says_what_it_removed_and_can_be_taken_back() {
    let (mut terminal, _folder) = watch("--kind queens --preset forward-checking", "4");
    assert!(press(&mut terminal, "nn", "by columns: Q2≠1 Q3≠1 Q4≠1").contains("×  ×  ·  ·"));
    press(&mut terminal, "f", "Q3 has no value left");
    press(&mut terminal, "b", "guess Q2=3");
    press(&mut terminal, "n", "Q3 has no value left");

    // Played this fast, the steps are not kept.
    let (mut terminal, _folder) = watch("--kind queens --preset backtracking --speed 1000000", "8");
    press(&mut terminal, " ", "solved");
    press(&mut terminal, "b", "guess Q8=4");
    press(&mut terminal, "b", "reject Q8=3");
}

#[test]
fn learned_clauses_and_backjumps_are_shown_as_they_happen() {
    let (mut terminal, _folder) = watch("--kind queens --learning on", "8");
    press(&mut terminal, "f", "dead end");
    press(&mut terminal, "n", "learned: Q");
    let (mut terminal, _folder) =
        watch("--colours 2 --preset backjumping", "p edge 4 3\ne 1 2\ne 1 4\ne 2 4\n");
    assert!(press(&mut terminal, "f", "v4 has no value left").contains("v3=1"));
    press(&mut terminal, "n", "backjump from depth 3 to 1");
}
