//! A type's own forms, flags and warnings, and the drawing of marks.

use std::io::Read;

use quandary::puzzle::{Error, Format, Input, Kinds, Options, Puzzle, Run, Status, Task};

use crate::latin::{Latin, Transcript};

const PUZZLE: &str = "12..2......3....";

fn run(
    task: Task,
    options: Options,
    form: &'static str,
    input: impl Read + Send,
) -> Result<Transcript, Error> {
    let mut transcript = Transcript::default();
    let mut run = Run::new(Kinds::new().with::<Latin>(), options, task)?.with_format(Format::named(form));
    run.solve(Input::new("in", input), &mut transcript).map(|()| transcript)
}

fn drawn(title: &str, format: Format) -> String {
    let mut out = Vec::new();
    let puzzle =
        Latin::<1>::read_with(PUZZLE.as_bytes(), &Options::new().with_value("title", title)).unwrap();
    puzzle.write(&mut out, format).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn a_binary_form_is_written_and_read_back_untouched_however_it_arrives() {
    let binary = run(Task::convert(), Options::new(), "bin", PUZZLE.as_bytes()).unwrap().0;
    assert_eq!(binary.len(), 24);
    for cut in 0..binary.len() {
        let line =
            run(Task::convert(), Options::new(), "line", binary[..cut].chain(&binary[cut..])).unwrap().0;
        assert_eq!(line, format!("{PUZZLE}\n").as_bytes());
    }
}

#[test]
fn a_document_holds_one_puzzle() {
    let error =
        run(Task::convert(), Options::new(), "bin", format!("{PUZZLE}\n{PUZZLE}").as_bytes()).err().unwrap();
    assert_eq!(error.to_string(), "--to bin: a file of this form holds only one grid");
}

#[test]
fn warnings_are_passed_on_and_a_loss_is_refused_by_name() {
    let options = Options::new().with_value("title", "A").with_value("title", "B\x1b");
    let Transcript(results, messages) = run(Task::convert(), options, "line", PUZZLE.as_bytes()).unwrap();
    assert_eq!(results, b"invalid\n");
    assert_eq!(
        messages,
        ["in:1: titled A", "in:1: titled B\u{fffd}", "in:1:1: writing this as `line` would lose the title"]
    );
}

#[test]
fn optimising_gives_the_best_solution_and_refuses_other_tasks() {
    let puzzle = Latin::<1> { optimises: true, ..Latin::default() };
    let outcome = puzzle.solve().unwrap();
    assert_eq!((outcome.status(), outcome.is_complete(), outcome.answers().len()), (Status::Solved, true, 1));
    assert_eq!(outcome.answers()[0].iter().step_by(5).sum::<i64>(), 16);
    let options = Options::new().with_switch("optimise");
    for task in [Task::count(), Task::check(), Task::solve_all(), Task::check_answer([None; 16])] {
        assert!(matches!(run(task, options.clone(), "line", PUZZLE.as_bytes()), Err(Error::Usage(_))));
    }
    assert!(matches!(quandary::puzzle::Thinner::new(&puzzle, &Task::solve()), Err(Error::Usage(_))));
}

#[test]
fn a_terminal_shows_text_around_and_between_cells() {
    let expected = "
   ╭━━━━━━━━━─────────╮
   ┃3[1]═ [2]●  ·   · │
   │┄┄┄┄┄┄┄∨┄·        │
12 │ [2]   ·    ·   · │
   │  ·    ·    ·  [3]│
";
    assert!(drawn("Words", Format::Pretty).starts_with(&expected[1..]), "{}", drawn("Words", Format::Pretty));
}

#[test]
fn text_stays_text_in_svg() {
    let svg = drawn("<b>&\x01", Format::Svg);
    assert_eq!((svg.matches(">&lt;b&gt;&amp;\u{fffd}</text>").count(), svg.contains("<b>")), (3, false));
}
