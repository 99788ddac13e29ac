//! The text of Interactive Sudoku Solver means what it does there.

use quandary_puzzle::Status;

use super::*;

#[test]
fn each_item_is_read_as_its_marks() {
    for (items, marks) in [
        (".~R1C1_3~R2C2_1_2 # a comment\n\n.Cage~0~R1C2~R1C3\n.Thermo~R4C1~\n  R4C2.", "3...............\ncage: r1c2 r1c3\nthermometer: r4c1 r4c2\ncandidates: r2c2={1,2}"),
        (".WhiteDot~R1C1~R1C2~R2C2.V~R3C3~R3C4", "difference: r1c1 r1c2\ndifference: r1c2 r2c2\nxv 5: r3c3 r3c4"),
        (".XSum~R2~3~6.Skyscraper~C1~~2.Sandwich~5~C2", "x-sum 3: r2\nx-sum 6: r2c4-r2c1\nskyscraper 2: r4c1-r1c1\nsandwich 5: c2"),
        (".LittleKiller~5~R2C4.Quad~R1C1~1~2.Whisper~R1C1~R2C2", "little-killer 5: r2c4 r1c3\nquadruple 1 2: r1c1 r1c2 r2c1 r2c2\nwhispers 5: r1c1 r2c2"),
        (".Diagonal~1.Windoku.DisjointSets.StrictKropki", "rules: diagonal-up, windoku, disjoint-groups, non-consecutive, negative-ratio"),
        (".Sum~0_=_2_-1~R1C1~R2C3", "require: 2*r1c1 - r2c3 = 0"),
        (".Or.~R1C1_1~R1C2_2.And.Thermo~R1C1~R1C2.End.End", "require: r1c1 in {1} and r1c2 in {2} or [thermometer: r1c1 r1c2]"),
        (".Replicate~BB.Thermo~R1C1~R1C2.End", "thermometer: r1c1 r1c2\nthermometer: r2c3 r2c4"),
        (".Regex~MS4~R1C1~R1C2", "pattern 1.: r1c1 r1c2"),
    ] {
        assert_eq!(read(&format!(".Shape~4x4{items}")), read(&format!("box: 2x2\n{marks}")), "{items}");
    }
}

#[test]
fn a_dot_does_not_lift_anti_consecutive_there() {
    assert_eq!(count(&read(".Shape~1x4.AntiConsecutive.BlackDot~R1C1~R1C2")), 1);
    assert_eq!(count(&read(".Shape~1x4~4.AntiConsecutive.WhiteDot~R1C1~R1C2")), 0);
}

#[test]
fn an_unknown_item_makes_the_verdict_unknown_and_is_kept() {
    let puzzle = read(&format!("{}.Or.Teleport~R1C1.~R1C1_1.End", written(&read(PUZZLE), "iss").unwrap()));
    for puzzle in [&puzzle, &read(&written(&puzzle, "variant").unwrap())] {
        let outcome = puzzle.run(&Task::check()).unwrap();
        assert!(outcome.status() == Status::Unknown && outcome.unread()[0].contains("Teleport"));
        assert!(written(puzzle, "iss").is_err());
    }
}

#[test]
fn a_mistake_has_its_place() {
    for (text, message) in [
        (".Shape~4x4\n.Cage~5~R1C1~R5C1", "2:2: expected a cell of the grid or a variable, found `R5C1`"),
        (".~R1C1_0", "expected a digit from 1 to 9, found 0"),
        (".Shape~9x9~0-3", "expected at least 9 digits"),
        (".NoBoxes.End", "expected `Or`, `And` or `Replicate` before this `End`"),
        (".NFA~w~_~R1C1", "damaged or cut short"),
        (".Replicate~__.Thermo~R1C1~R1C2.End", "a copy of `R1C2` is off the grid"),
    ] {
        let error = read_all(text, "").remove(0).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_line_may_have_a_jigsaws_map_beside_it() {
    assert_eq!(read("1............... AAABCABBCCDBCDDD"), read("1...............\nregions:\nAAAB\nCABB\nCCDB\nCDDD"));
}
