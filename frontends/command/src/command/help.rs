//! The end of each verb's `--help`: its examples, and the exit codes that it can give.

/// The verb, a command line in which `NAME` is the program and `VERB` the verb's words, and what it does.
const EXAMPLES: &[(&str, &str, &str)] = &[
    ("solve", "NAME VERB puzzle.txt", "Show the solution"),
    ("solve", "NAME VERB puzzles.txt -o answers.txt", "Solve a whole file, on every core"),
    ("solve", "NAME VERB puzzle.txt --limit 10", "List up to ten solutions"),
    ("solve", "NAME VERB puzzle.txt -o solved.svg", "Draw the solution for printing"),
    ("check", "NAME VERB puzzles.txt", "Prove each solution unique"),
    ("check", "NAME VERB puzzle.txt --why", "Say why there is none, or several"),
    ("check", "NAME VERB puzzle.txt --answer mine.txt", "Mark a full or partial answer"),
    ("count", "NAME VERB puzzle.txt --limit 1000", "Count, but stop at 1000"),
    ("count", "NAME VERB puzzle.txt --shard 3/8", "Count the third of eight parts"),
    ("hint", "NAME VERB puzzle.txt", "Show the easiest next step"),
    (
        "hint",
        "NAME VERB puzzle.txt --answer mine.txt --stage where",
        "Say only where to look next in your grid",
    ),
    ("hint", "NAME VERB puzzle.txt --technique pointing,x-wing --all", "List all steps of these kinds"),
    ("steps", "NAME VERB puzzle.txt", "Show the way to the solution"),
    ("steps", "NAME VERB puzzle.txt -o walk.html", "Write it as a page with pictures"),
    ("rate", "NAME VERB puzzle.txt", "Say how hard it is"),
    ("rate", "NAME VERB puzzles.txt -o ratings.csv", "Make a table of ratings, grades and efforts"),
    ("candidates", "NAME VERB draft.txt", "Show what each cell can still be"),
    ("candidates", "NAME VERB puzzle.txt --redundant", "List the clues that could go"),
    ("compare", "NAME VERB puzzles.txt", "Compare the presets"),
    ("compare", "NAME VERB puzzles.txt --var-order dom,dom-wdeg --restarts none,luby", "Four combinations"),
    ("compare", "NAME VERB puzzles.txt --seeds 5 -o runs.csv --plot runs.svg", "Each run, and a plot"),
    ("compare", "NAME VERB puzzles.txt --seeds 5 -o report.html", "A report with tables and plots"),
    ("compare", "NAME VERB puzzle.txt --preset mrv,mac --tree trees.svg", "Two search trees, side by side"),
    ("watch", "NAME VERB puzzle.txt --preset backtracking --speed 100", "See the textbook backtracker"),
    ("watch", "NAME VERB puzzle.txt --preset mrv --paused", "Step through a better one"),
    ("convert", "NAME VERB puzzle.txt --to pretty", "Show the puzzle as it was read"),
    ("convert", "NAME VERB puzzle.txt -o puzzle.svg", "Draw it for printing"),
    ("convert", "NAME VERB puzzles.txt -o book.pdf --per-page 4 --solutions", "Make a booklet"),
    ("convert", "NAME VERB draft.txt --add-suggested --to variant", "Add the clues that make it unique"),
    ("generate", "NAME VERB --count 100 --seed 1", "The same hundred puzzles each time"),
    ("generate", "NAME VERB -o puzzle.svg", "A new puzzle to print"),
    ("generate sudoku", "NAME VERB --count 100 --seed 1", "The same hundred puzzles each time"),
    ("generate sudoku", "NAME VERB --size 6 --symmetry rotate180 -o puzzle.svg", "A small one to print"),
    (
        "generate sudoku",
        "NAME VERB --with killer --count 12 -o killers.pdf --solutions",
        "A booklet of killers",
    ),
    ("generate crossword", "NAME VERB --words words.txt", "Lay a list out as a fill-in"),
    ("generate crossword", "NAME VERB --grid grid.txt --dictionary words.txt", "Make one from a filled grid"),
    ("generate colouring", "NAME VERB --vertices 12 --edges 20 -o graph.svg", "A random graph, drawn"),
    ("generate colouring", "NAME VERB --vertices 40 --edges 90 --count 100", "A hundred, to compare on"),
    ("completions", "source <(NAME VERB bash)", "For bash, in ~/.bashrc"),
    ("completions", "NAME VERB zsh > ~/.zfunc/_NAME", "For zsh, with ~/.zfunc in $fpath"),
    ("completions", "NAME VERB fish > ~/.config/fish/completions/NAME.fish", "For fish"),
    ("man", "NAME VERB | man -l -", "Read it"),
    ("man", "NAME VERB > ~/.local/share/man/man1/NAME.1", "Install it, for `man NAME`"),
];

/// Each exit code, its meaning, and the verbs that give it.
pub(super) const EXIT_CODES: [(&str, &str, &[&str]); 6] = [
    ("0", "All went well", ON_PUZZLES),
    (
        "1",
        "A puzzle has no solution or, where it matters, several; or an answer is wrong",
        &["solve", "check", "hint", "steps", "rate", "candidates", "watch"],
    ),
    ("2", "Bad input, bad usage or a failed write", ON_PUZZLES),
    (
        "3",
        "A puzzle hit a limit, or has a rule that was not read",
        &["solve", "check", "count", "hint", "steps", "rate", "candidates", "watch", "generate"],
    ),
    ("4", "In compare, two configurations disagreed", &["compare"]),
    ("130", "Ctrl-C (143 for SIGTERM); the results so far are kept", ON_PUZZLES),
];
const ON_PUZZLES: &[&str] = &[
    "solve",
    "check",
    "count",
    "hint",
    "steps",
    "rate",
    "candidates",
    "compare",
    "watch",
    "generate",
    "convert",
];

/// The lines of the examples for a verb, such as `solve` or `generate sudoku`: a comment above each command.
pub(super) fn examples(name: &str, words: &str) -> Vec<String> {
    let has_its_own = EXAMPLES.iter().any(|example| example.0 == words);
    let key = if has_its_own { words } else { words.split(' ').next().unwrap_or_default() };
    let lines = EXAMPLES.iter().filter(|example| example.0 == key);
    let lines = lines.flat_map(|(_, command, what)| [format!("# {what}"), command.replace("VERB", words)]);
    lines.map(|line| line.replace("NAME", name)).collect()
}

/// Ends each verb's help. A verb that takes a kind shows the examples of every kind.
pub(super) fn with_endings(parser: clap::Command) -> clap::Command {
    let name = parser.get_name().to_owned();
    parser.mut_subcommands(|verb| {
        let key = verb.get_name().to_owned();
        let of_kind = |kind: &clap::Command| examples(&name, &format!("{key} {}", kind.get_name()));
        let own = match verb.has_subcommands() {
            true => verb.get_subcommands().flat_map(of_kind).collect(),
            false => examples(&name, &key),
        };
        verb.after_help(ending(&key, &own)).mut_subcommands(|kind| {
            let text = ending(&key, &of_kind(&kind));
            kind.after_help(text)
        })
    })
}

fn ending(verb: &str, examples: &[String]) -> String {
    let mut text = format!("Examples:\n  {}", examples.join("\n  "));
    if ON_PUZZLES.contains(&verb) {
        text += "\n\nExit codes:";
    }
    for (code, meaning, _) in EXIT_CODES.iter().filter(|code| code.2.contains(&verb)) {
        text += &format!("\n  {code:<4} {meaning}");
    }
    text
}
