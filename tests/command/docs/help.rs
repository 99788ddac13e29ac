//! What the command says about itself: help, completions and the man page.

use super::Desk;
use crate::support::run;

/// The verbs that `--help` lists after these words, each followed by the kinds that it lists in turn.
fn verbs(words: &str) -> Vec<String> {
    let help = run(&format!("{words} --help"), "").out;
    let listed = help.lines().skip_while(|line| !matches!(*line, "Commands:" | "Kinds:")).skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let paths = names.filter(|name| !matches!(*name, "" | "help")).map(|name| format!("{words} {name}"));
    paths.flat_map(|path| [vec![path.trim().to_owned()], verbs(&path)].concat()).collect()
}

fn examples(verb: &str) -> Vec<String> {
    let help = run(&format!("{verb} --help"), "").out;
    let lines =
        help.lines().skip_while(|line| *line != "Examples:").skip(1).take_while(|line| !line.is_empty());
    lines.map(|line| line.trim().to_owned()).filter(|line| !line.starts_with('#')).collect()
}

fn flags(verb: &str) -> Vec<String> {
    let help = run(&format!("{verb} -h"), "").out;
    let lines = help.lines().filter_map(|line| line.get(6..)?.strip_prefix("--")?.split(' ').next());
    lines.filter(|&flag| flag != "help").map(str::to_owned).collect()
}

#[test]
fn each_verb_has_examples_that_work() {
    let desk = Desk::new();
    desk.write("puzzle.txt", "1..4..1..1..4.3.\n");
    desk.write("puzzles.txt", &"1..4..1..1..4.3.\n".repeat(2));
    desk.write("mine.txt", "13.4..1..1..4.3.\n");
    desk.write("draft.txt", "1..4..1.........\n");
    desk.write("grid.txt", "..\n..\n");
    desk.write("words.txt", "at\nno\nan\nto\n");
    desk.run("mkdir -p .zfunc .config/fish/completions .local/share/man/man1");
    let verbs = verbs("");
    assert!(verbs.contains(&"generate crossword".to_owned()));
    for verb in verbs.iter().map(String::as_str).chain([""]) {
        let examples = examples(verb);
        assert!(
            examples.len() >= 2 && examples.iter().all(|line| line.contains(&format!("quandary {verb}"))),
            "{verb}"
        );
        assert!(examples.iter().all(|line| line.len() <= 78), "{verb}: an example would wrap");
        // `man` may not be installed, so that example has a test of its own.
        examples.iter().filter(|line| !line.contains("| man ")).for_each(|line| drop(desk.type_in(line)));
    }
}

#[test]
fn each_flag_is_in_the_man_page_the_completions_and_the_docs() {
    let page = run("man", "").out.replace("\\-", "-");
    let scripts = ["bash", "zsh", "fish"].map(|shell| run(&format!("completions {shell}"), "").out);
    let docs = Desk::new().run(&format!("cat '{}'/docs/*.md", super::ROOT));
    assert!(flags("solve").len() > 30);
    for verb in verbs("") {
        assert!(page.contains(&format!("\\fBquandary {verb}")), "{verb}");
        for flag in flags(&verb) {
            assert!(page.contains(&format!("--{flag}\\fR")), "{verb} --{flag}");
            assert!(scripts.iter().all(|script| script.contains(&flag)), "{verb} --{flag}");
            assert!(docs.contains(&format!("`--{flag}")), "{verb} --{flag}");
        }
    }
}

#[test]
fn bash_completes_verbs_flags_and_values() {
    let complete = |words: &str| {
        Desk::new().run(&format!(
            "eval \"$(quandary completions bash)\"; COMP_WORDS=(quandary {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _quandary quandary \"${{COMP_WORDS[COMP_CWORD]}}\" \"${{COMP_WORDS[COMP_CWORD - 1]}}\"; echo \"${{COMPREPLY[@]}}\""
        ))
    };
    assert_eq!(
        ["ch", "generate sudoku --sc", "solve --preset n"].map(complete),
        ["check\n", "--scatter\n", "naive\n"]
    );
}

#[test]
#[ignore = "needs man"]
fn man_shows_the_page_without_a_warning() {
    let shown = Desk::new().run("quandary man | man --warnings -l - 2> warnings; ! test -s warnings");
    assert!(shown.contains("quandary generate sudoku") && shown.contains("EXIT STATUS"), "{shown}");
}
