//! What stands around a plain grid or beside a one-line puzzle: titles, prose and other fields.

use quandary_puzzle::{InputError, Kinds, Run, Sink};

use super::*;

const SMALL: &str = "1..4..........4.";

#[derive(Default)]
struct Output {
    text: Vec<u8>,
    notes: Vec<String>,
}

impl Sink for Output {
    fn results(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        self.text.extend_from_slice(bytes);
        Ok(())
    }

    fn error(&mut self, error: &InputError) {
        panic!("{error}");
    }

    fn note(&mut self, note: &str) {
        self.notes.push(note.to_owned());
    }
}

/// The results and the notes of a batch.
fn run(text: &str, task: Task, form: &'static str) -> (String, Vec<String>) {
    let run = Run::new(Kinds::new().with::<Sudoku>(), Options::new(), task).unwrap();
    let mut output = Output::default();
    run.with_format(Format::named(form)).solve(Input::new("f", text.as_bytes()), &mut output).unwrap();
    (String::from_utf8(output.text).unwrap(), output.notes)
}

fn grid(line: &str) -> String {
    rows(line, |cells| cells.join(" ")).join("\n")
}

fn all(text: &str) -> Vec<Sudoku> {
    read_all(text, "").into_iter().map(Result::unwrap).collect()
}

fn ruled(rules: &str) -> Sudoku {
    read_with(PUZZLE, &format!("rules {rules}"))
}

#[test]
fn a_rule_s_name_above_or_below_a_grid_is_the_rule() {
    let column = PUZZLE.chars().map(String::from).collect::<Vec<_>>().join("\n");
    let spaces = rows(PUZZLE, |cells| cells.concat().replace('.', " ")).join("\n");
    let saved = format!("[Puzzle]\n{}", grid(PUZZLE));
    for body in [grid(PUZZLE), column, spaces, saved] {
        for text in [
            format!("Anti-knight Sudoku\n{body}"),
            format!("Puzzle 7\n\n# anti-knight\n\n{body}\n"),
            format!("{body}\n\nAnti-knight rules apply.\n"),
            format!("Anti-knight Sudoku\n{body}\n").replace('\n', "\r\n"),
        ] {
            assert_eq!(read(&text), ruled("anti-knight"), "{text}");
        }
    }
}

#[test]
fn other_words_around_a_grid_are_unread_only_if_they_may_be_a_rule() {
    let grid = grid(PUZZLE);
    for words in ["Anti-queen Sudoku", "Killer Sudoku", "Digits in shaded cells must add up to ten."] {
        for text in [format!("{words}\n{grid}"), format!("{grid}\n{words}"), format!("{words}\n{PUZZLE}")] {
            assert_eq!(check(&read(&text)), "unknown", "{text}");
        }
    }
    for words in ["Grid 01", "Normal sudoku rules apply.", "# made with my anti-knight program", "2024-01-05"]
    {
        for text in [format!("{words}\n{grid}"), format!("{grid}\n{words}"), format!("{words}\n{PUZZLE}")] {
            assert_eq!(check(&read(&text)), ANSWER, "{text}");
        }
    }
}

#[test]
fn the_top_heading_bears_on_every_puzzle_and_a_later_one_on_its_own() {
    let (grid, plain, x, king) = (grid(PUZZLE), read(PUZZLE), ruled("diagonal"), ruled("anti-king"));
    let titled = |titles: [&str; 3]| all(&titles.map(|title| format!("{title}\n{grid}\n\n")).concat());
    assert_eq!(titled(["Sudoku X\n\nGrid 01", "Grid 02", ""]), [x.clone(), x.clone(), x.clone()]);
    assert_eq!(titled(["Grid 01", "Sudoku X", "Grid 03"]), [plain.clone(), x.clone(), plain.clone()]);
    assert_eq!(titled(["Sudoku X", "Anti-king Sudoku", "Classic Sudoku"]), [x, king, plain]);
}

#[test]
fn headings_reach_their_puzzles_in_a_file_of_many_buffers() {
    let titles = || ["Grid", "Anti-queen Sudoku", "Grid"].into_iter().cycle().take(3000);
    let text: String = titles().map(|title| format!("{title}\n{}\n\n", grid(SMALL))).collect();
    let mut expected: Vec<_> =
        titles().map(|title| if title == "Grid" { "multiple" } else { "unknown" }).collect();
    expected[2999] = "unknown";
    let (verdicts, _) = run(&format!("{text}Killer Sudoku\n"), Task::check(), "line");
    assert_eq!(verdicts.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_batch_of_lines_obeys_its_heading_as_single_puzzles_do() {
    let lines = format!("{SMALL}\n{}\n", ".".repeat(16)).repeat(300);
    for (heading, counts) in
        [("puzzle,rating", "288"), ("Sudoku X", "48"), ("# diagonal", "48"), ("Anti-queen", "unknown")]
    {
        let text = format!("{heading}\n{lines}");
        let (batch, _) = run(&text, Task::count(), "line");
        assert_eq!(batch.lines().last(), Some(counts), "{heading}");
        let single = |puzzle: &Sudoku| {
            let mut text = Vec::new();
            puzzle.run(&Task::count()).unwrap().write(&mut text, Format::Line).unwrap();
            String::from_utf8(text).unwrap()
        };
        assert_eq!(batch, all(&text)[..2].iter().map(single).collect::<String>().repeat(300), "{heading}");
    }
}

#[test]
fn a_player_s_grid_is_never_read_as_a_puzzle() {
    let puzzles = read_all(format!("[Puzzle]\n{}\n[State]\n{}\n", grid(PUZZLE), grid(ANSWER)), "from rows");
    assert_eq!(puzzles[0].as_ref().unwrap(), &read(PUZZLE));
    assert!(puzzles[1].as_ref().unwrap_err().to_string().contains("--from sdk"));
}

#[test]
fn a_line_s_other_fields_are_kept_or_named_once() {
    let text =
        format!("id,puzzle,solution,rating\n{}", format!("a7,{PUZZLE},{ANSWER},very hard\n").repeat(3));
    let (variant, notes) = run(&text, Task::convert(), "variant");
    assert!(notes.is_empty(), "{notes:?}");
    let kept = format!("solution:\n{}\ncomment: a7\ncomment: very hard\n", grid(ANSWER));
    assert_eq!(variant.matches(&kept).count(), 3, "{variant}");
    let (_, notes) = run(&text, Task::convert(), "fpuzzles");
    assert_eq!(notes, ["f:2: `fpuzzles` leaves out the line's other fields"]);
    let (_, notes) = run(&text, Task::convert(), "line");
    assert_eq!(notes, ["f:2: `line` leaves out the solution, the line's other fields"]);
    let settled = written(&read(&format!("{PUZZLE} rules=diagonal 7.2 # from a book")), "variant").unwrap();
    assert!(settled.ends_with("comment: 7.2\ncomment: from a book\n"), "{settled}");
}

#[test]
fn an_answer_beside_a_line_is_no_evidence() {
    assert_eq!(check(&read(&format!("{PUZZLE},{}", ANSWER.replacen("25", "52", 1)))), ANSWER);
    assert_eq!(check(&read(&format!("Anti-queen\n{PUZZLE},{ANSWER}"))), "unknown");
}
