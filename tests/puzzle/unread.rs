//! Only verdicts that an unread rule cannot change are given, whatever the verb.

use quandary::puzzle::{
    Action, Bearing, Board, Cell, Export, Extra, Format, Input, InputError, Kinds, Notes, Options, Parts,
    Puzzle, Record, Replay, Run, Status, Task, Violation,
};
use quandary::{Model, Settings, Var, all_different};

use crate::latin::Transcript;

/// A row of 1, 2 and 3, such as `1.. prose =123`: its givens, what else its file has, and its stored solution.
#[derive(Clone)]
struct Row(String);

impl Row {
    fn notes(&self) -> Notes {
        let all = [("author", Bearing::Nothing), ("drawing", Bearing::Adds), ("prose", Bearing::Changes)];
        let own = all.into_iter().filter(|(name, _)| self.0.contains(name));
        let extra = |(name, bearing)| Extra::new(format!("the {name}")).bearing(bearing).kept_by(&["whole"]);
        let mut notes = Notes::default();
        notes.extras = own.map(extra).collect();
        notes.solution = self.0.split_once('=').and_then(|(_, stored)| digits(stored).collect());
        notes
    }

    fn new(text: &str) -> Self {
        Self(text.to_owned())
    }

    fn givens(&self) -> impl Iterator<Item = Option<i64>> {
        digits(&self.0[..3])
    }
}

fn digits(text: &str) -> impl Iterator<Item = Option<i64>> {
    text.chars().map(|cell| cell.to_digit(10).map(i64::from))
}

impl Puzzle for Row {
    const KIND: &'static str = "row";
    const EXPORTS: &'static [Export] = &[Export::line("line"), Export::line("whole")];
    const PARTS: Parts<Self> = Parts { notes: Self::notes, ..Parts::DEFAULT };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        Ok(Self::new(record.text()))
    }

    fn board(&self) -> Board {
        let mut board = Board::new(1, 3);
        for (column, given) in self.givens().enumerate() {
            given.inspect(|&value| board.give(Cell::new(0, column), value));
        }
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = model.vars(3, 1..=3);
        model.post(all_different(&cells)).label("the row");
        if self.0.contains("best") {
            model.maximise(cells[0] * 10 + cells[1]);
        }
        cells
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let keeps_givens =
            self.givens().enumerate().all(|(at, given)| given.is_none_or(|given| given == answer[at]));
        let is_full = (1..=3).all(|value| answer.contains(&value));
        if keeps_givens && is_full { Ok(()) } else { Err(Violation::new("the row", "it is not 1 to 3")) }
    }

    fn export(&self, form: &str, _: Option<&[i64]>, out: &mut Vec<u8>) -> Result<(), String> {
        out.extend(if form == "whole" { self.0.bytes() } else { self.0[..3].bytes() });
        Ok(())
    }
}

/// Each of these keeps the verdicts of its givens alone.
const SAFE: [&str; 6] =
    ["12. author", "1.. author", "12. prose =123", "12. drawing =123", "11. drawing", "12. =123"];
const IN_DOUBT: [&str; 9] = [
    "12. prose",
    "12. drawing",
    "1.. drawing",
    "11. prose",
    "1.. prose =123",
    "1.. drawing =132",
    "11. drawing =112",
    "12. =122",
    "12. prose =12",
];

fn tasks() -> [Task; 9] {
    [
        Task::solve(),
        Task::solve_all(),
        Task::solve_up_to(1),
        Task::check(),
        Task::check().explained(),
        Task::count(),
        Task::count_up_to(1),
        Task::count().with_shard(0, 2),
        Task::solve_all().with_shard(1, 2),
    ]
}

fn result(text: &str, task: &Task) -> (Status, u64, bool, Vec<Vec<i64>>, bool) {
    let row = Row::new(text);
    let outcome = row.run(task).unwrap();
    (
        outcome.status(),
        outcome.count(),
        outcome.is_complete(),
        outcome.answers().to_vec(),
        outcome.diagnosis().is_some(),
    )
}

fn printed(text: &str, task: Task, format: Format) -> (String, String) {
    let mut sink = Transcript::default();
    let mut run = Run::new(Kinds::new().with::<Row>(), Options::new(), task).unwrap().with_format(format);
    run.solve(Input::new("test", text.as_bytes()), &mut sink).unwrap();
    (String::from_utf8(sink.0).unwrap(), sink.1.join("\n"))
}

#[test]
fn a_verdict_that_no_unread_rule_could_change_stands() {
    for (text, task) in SAFE.into_iter().flat_map(|text| tasks().map(|task| (text, task))) {
        assert_eq!(result(text, &task), result(&text[..3], &task), "{text}");
    }
}

#[test]
fn any_other_is_unknown_with_no_solution_until_the_unread_is_ignored() {
    for (text, task) in IN_DOUBT.into_iter().flat_map(|text| tasks().map(|task| (text, task))) {
        assert_eq!(result(text, &task), (Status::Unknown, 0, false, Vec::new(), false), "{text}");
        assert_eq!(Row::new(text).run(&task).unwrap().unread().len(), 1, "{text}");
        assert_eq!(result(text, &task.clone().ignoring_unread()), result(&text[..3], &task), "{text}");
    }
}

#[test]
fn solving_gives_the_stored_one_of_several_solutions_unless_another_is_better() {
    for (text, answer) in [("1.. =123", [1, 2, 3]), ("1.. =132", [1, 3, 2]), ("... best =123", [3, 2, 1])] {
        assert_eq!(result(text, &Task::solve()).3, [answer], "{text}");
    }
    assert_eq!(result("... best prose =123", &Task::solve()).0, Status::Unknown);
    let (out, notes) = printed("1.. =123", Task::check(), Format::Line);
    assert!(out == "multiple\n" && notes.contains("not the only one"), "{out}{notes}");
}

#[test]
fn an_answer_is_marked_only_as_far_as_is_safe() {
    use Status::{Correct, Incomplete, Unknown, Wrong};
    for (text, answer, status) in [
        ("1.. prose", "123", Unknown),
        ("1.. prose", "122", Unknown),
        ("1.. drawing", "123", Unknown),
        ("1.. drawing", "12.", Unknown),
        ("1.. drawing", "122", Wrong),
        ("1.. drawing", "11.", Wrong),
        ("11. drawing", "...", Status::None),
        ("1.. prose =123", "123", Correct),
        ("1.. prose =123", "..3", Incomplete),
        ("1.. prose =123", "132", Unknown),
        ("12. prose =123", "122", Wrong),
        ("12. prose =122", "122", Unknown),
        ("12. prose =122", "123", Unknown),
        ("1.. =123", "132", Correct),
    ] {
        let task = Task::check_answer(digits(answer));
        assert_eq!(result(text, &task).0, status, "{text}, {answer}");
        assert_eq!(
            result(text, &task.clone().ignoring_unread()),
            result(&text[..3], &task),
            "{text}, {answer}"
        );
    }
}

#[test]
fn what_was_not_read_is_named_with_what_the_stored_solution_shows() {
    for (text, finding) in [
        ("12. prose =123", "bears the verdict out"),
        ("1.. prose =123", "allow other solutions"),
        ("12. prose =122", "breaks a rule that was read"),
    ] {
        let (out, notes) = printed(text, Task::check(), Format::Json);
        assert!(out.contains(r#""unread":["the prose"]"#) && out.contains(finding), "{out}");
        assert!(notes.contains("not read: the prose") && notes.contains(finding), "{notes}");
    }
}

#[test]
fn a_conversion_refuses_to_drop_what_may_be_a_rule_and_names_any_other_loss() {
    let (out, error) = printed("1.. prose", Task::convert(), Format::Line);
    assert!(out == "invalid\n" && error.contains("would lose what may be a rule: the prose"), "{out}{error}");
    for (text, task) in [("1.. prose", Task::convert().ignoring_unread()), ("1.. author", Task::convert())] {
        let note = format!("test:1: `line` leaves out the {}", &text[4..]);
        assert_eq!(printed(text, task, Format::Line), ("1..\n".to_owned(), note));
    }
    let whole = printed("1.. prose", Task::convert(), Format::named("whole"));
    assert_eq!(whole, ("1.. prose\n".to_owned(), String::new()));
}

#[test]
fn a_replay_ends_as_solving_does() {
    let ending = |replay: Replay| {
        replay.last().filter(|end| end.action() == Action::End).unwrap().subject().to_owned()
    };
    for text in SAFE.into_iter().chain(IN_DOUBT) {
        let (row, replay) = (Row::new(text), || Replay::new(Row::new(text), &Settings::default()).unwrap());
        let outcome = row.solve().unwrap();
        assert_eq!(
            (replay().unread(), ending(replay())),
            (outcome.unread(), outcome.status().to_string()),
            "{text}"
        );
        assert!(replay().ignoring_unread().unread().is_empty());
        assert_eq!(ending(replay().ignoring_unread()), result(&text[..3], &Task::solve()).0.to_string());
    }
}
