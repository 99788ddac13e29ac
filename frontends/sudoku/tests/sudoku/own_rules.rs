//! The language of a setter's own rules names the place and the cause of each mistake, and bounds all work.

use super::*;

#[test]
fn a_mistake_in_a_rule_has_its_place_and_its_cause() {
    let (deep, wide) = (
        format!("require: {}r1c1{}", "(".repeat(99), ")".repeat(99)),
        format!("require: {} = 1", ["r1c1"; 30].join("*")),
    );
    for (rule, message) in [
        ("neighbours a < c: r1c1 r1c2", "2:16: expected a number or one of a, b, found `c`"),
        ("neighbours a < b < 3: r1c1 r1c2", "expected `and` between two comparisons"),
        ("require: r1c1 +", "expected a number, a name or `(`, found the end of the rule"),
        ("require: r1c1 = r0c1", "2:17: expected a cell from r1c1 to r9c9"),
        ("require: system(1)", "found `system`"),
        ("require: not [odd: r1c1]", "expected marks only under `and` and `or`"),
        ("require: [odd: r1c1", "expected `]`"),
        ("require: [require: r1c1 = 1]", "no `require`, inside a requirement"),
        (
            "require: r1c1*r1c2*r1c3*r1c4*r1c5*r1c6 = 720",
            "expected at most 5 cells in a part that is no plain sum, found 6",
        ),
        ("require: 1 = 1", "`require` needs at least one cell"),
        (&deep, "nesting of at most 40 levels"),
        (&wide, "expected values of at most a million million"),
        ("pattern (1: r1", "expected `)`, found the end of the pattern"),
        ("pattern 0: r1", "expected a digit of the grid in the pattern, found `0`"),
        ("pattern ((.{99}){99}){99}: r1", "at most 1000 digits"),
        ("pattern (){999999999}: r1", "at most 1000 digits"),
        ("follows nothing: r1", "expected the name of a `machine`, found `nothing`"),
        ("machine m:\n next x = 1\nfollows m: r1", "3:7: expected a name that `start` has given"),
        ("machine m:\n start x = 0\n next x = 10*x + digit\nfollows m: r1", "at most 20000 states"),
        (&format!("machine m:\n{}follows m: r1", " end 1 > 0\n".repeat(1001)), "at most 1000 terms"),
        ("machine m:\n 0 -> 99999 on 1", "expected a state below 20000"),
        ("variables s: 9x9 0-1", "values among the grid's digits, 1 to 9"),
        ("variables s: 3\nodd: s.4", "expected a variable from s.1 to s.3"),
        ("odd: r1c1-r2c3", "two cells in one row, column or diagonal"),
    ] {
        let error = read_all(format!("box: 3x3\n{rule}\n"), "").remove(0).unwrap_err().to_string();
        assert!(error.contains(message), "{rule}: {error}");
    }
}

#[test]
fn machines_of_one_name_in_two_puzzles_are_not_confused() {
    let puzzle = |digit| read(&format!("box: 2x2\nmachine m:\n each digit <= {digit}\nfollows m: r1c1"));
    let mut session = quandary_puzzle::Session::new(Task::count());
    assert_eq!([1, 3].map(|digit| session.run(&puzzle(digit)).unwrap().count()), [72, 216]);
}

#[test]
fn a_title_that_starts_like_a_mark_stays_a_title() {
    for title in ["Pattern: diamond", "Minimum: 17 clues", "Size: 9x9", "Sequence: 4"] {
        assert_eq!(
            check(&read(&format!("{title}\n{}", rows(PUZZLE, |cells| cells.concat()).join("\n")))),
            ANSWER,
            "{title}"
        );
    }
}
