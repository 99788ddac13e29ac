//! Bad input is refused with its place and its cause.

use super::*;

#[track_caller]
fn assert_refused(text: &str, flags: &str, message: &str) {
    let errors: Vec<String> = read_all(text, flags)
        .into_iter()
        .map(|puzzle| puzzle.err().map_or("read".into(), |e| e.to_string()))
        .collect();
    assert!(
        errors.first().is_some_and(|error| error.starts_with(&format!("f:{message}"))),
        "{errors:?}\n{text}"
    );
}

#[test]
fn a_damaged_grid_is_never_read_as_another() {
    let boxed =
        rows(PUZZLE, |cells| cells.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join("|")).join("\n");
    let full = rows(ANSWER, |cells| cells.join(" ")).join("\n");
    let spaces = rows(&PUZZLE.replace('.', " "), |cells| cells.concat());
    let blocked = rows(BLOCKED, |cells| cells.join(" ").replace('.', "0").replace('#', "-1")).join("\n");
    let cases = [
        (format!("{},{ANSWER}", &PUZZLE[..80]), "1:81: expected 81 cells"),
        (format!("abcdef012345 {PUZZLE}7 1.2"), "1:95: expected 81 cells"),
        (BLOCKED[..143].to_owned(), "1:144: expected 144 cells"),
        (boxed.replacen("..8|..7", "..8|.7", 1), "2:11: expected 9 cells in this row"),
        (boxed.replacen("..8|..7", "..8.|.7", 1), "2:1: expected bars between the same cells"),
        (boxed.replacen('8', "%", 1), "2:3: expected a symbol or a blank"),
        (full.replacen(" 1 2\n", " 1\n", 1), "2:16: expected 9 cells in this row"),
        (spaces[1..].join("\n"), "8:10: expected as many rows as columns"),
        (blocked.replacen("-1 -1", "-1 0", 1), "1:4: expected the blocked cells to be four whole"),
        ("0\n1\n".repeat(40), "80:2: expected 81 lines"),
        ("123456789".repeat(81).replacen('3', "4", 1), "1:3: expected `3` or `.`"),
        (format!(":0000:1:{PUZZLE}:12:"), "1:91: expected a deleted candidate"),
        ("[[1,2,3,4],\n [0,0,0],\n[0,0,0,0],[0,0,0,0]]".to_owned(), "2:2: expected 4 cells in this row"),
        ("[[1,2,3,4],\n [0,0,0,5],\n[0,0,0,0],[0,0,0,0]]".to_owned(), "2:9: expected 1-4 or a blank"),
        (
            "{\"a\":[[1,2,3,4],\n [0,0,0,0]\n[0,0,0,0],[0,0,0,0]]}".to_owned(),
            "3:1: expected well-formed JSON",
        ),
        (format!("{}{}", "[".repeat(129), "]".repeat(129)), "1:129: expected nesting of at most 128"),
        (format!("<opensudoku>{}", "<a>".repeat(128)), "1:394: expected nesting of at most 128"),
        (format!("<opensudoku>\n<game data='{PUZZLE}'/>"), "2:97: expected a closing tag"),
        ("2x2:1n".to_owned(), "1:7: expected 16 cells"),
        ("2x2:5o".to_owned(), "1:5: expected a value from 1 to 4"),
        ("4j:p,x".to_owned(), "1:6: expected 4 cells in the region of r1c1, found 16"),
        ("3x3#12345".to_owned(), "1:1: expected a game ID"),
        ("11x11:a".to_owned(), "1:1: expected a side of at most 100"),
        ("https://f-puzzles.com/?id=y8kh4nmz".to_owned(), "1:1: expected a link that holds"),
        ("https://f-puzzles.com/?load=N4Igzgl".to_owned(), "1:29: expected a whole link"),
    ];
    cases.iter().for_each(|(text, message)| assert_refused(text, "", message));
}

#[test]
fn a_rule_is_obeyed_or_refused_by_name() {
    let four = |fields| fpuzzles("................", fields);
    let ipuz = |kind, rest| {
        format!(
            r#"{{"kind":["http://ipuz.org/{kind}#1"],{rest}"puzzle":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}}"#
        )
    };
    let cases = [
        (four(r#""portal":[{}]"#), "1:85: the rule `portal` is not supported"),
        (four(r#""negative":["clone"]"#), "1:88: the rule `negative clone` is not supported"),
        (four(r#""killercage":[{"cells":["R1C1"],"value":"<9"}]"#), "1:116: expected a whole number"),
        (four(r#""odd":[{"cell":"R5C1"}]"#), "1:92: expected a cell from r1c1 to r4c4"),
        (format!(r#"{{"grid":"{PUZZLE}","cages":[1]}}"#), "1:101: the rule `cages` is not supported"),
        (ipuz("sudoku/calcudoku", ""), "1:10: the ipuz kind"),
        (ipuz("sudoku", r#""cages":[{"rect":[1,1,2,1],"operator":"*"}],"#), "1:76: cages with the operator"),
        (format!("{PUZZLE}\n\nRules: diagonal, anti-queen"), "3:18: the rule `anti-queen` is not supported"),
        (format!("{PUZZLE} rules=anti-queen"), "1:89: the rule `anti-queen` is not supported"),
        ("box: 2x2\nportal 12: r1c1".to_owned(), "2:1: the rule `portal` is not supported"),
        ("2x2q:p".to_owned(), "1:4: the variant `q` is not supported"),
        ("box: 2x2\nratio: r1c1 r2c2".to_owned(), "2:1: `ratio` needs two cells side by side"),
        ("box: 2x2\nlittle-killer 3: r1c1 r2c2".to_owned(), "2:1: `little-killer` needs a whole diagonal"),
        ("cages:\naabb\naabb\n....\n....\nsums: a=10".to_owned(), "2:3: expected `b=12` after `sums:`"),
        (
            "regions:\nAABB\nAABB\nCCDD\nCDDD".to_owned(),
            "4:1: expected 4 cells in the region of r3c1, found 3",
        ),
        (format!("rules: diagonal\n{PUZZLE}\nbox: 3x3\nbox: 3x3"), "4:6: expected one `box:`"),
    ];
    cases.iter().for_each(|(text, message)| assert_refused(text, "", message));
}

#[test]
fn a_flag_that_cannot_apply_is_refused() {
    assert_refused(&".".repeat(36), "rules windoku", "1:1: the rule windoku needs a side of 4, 9, 16");
    assert_refused(
        BLOCKED,
        "rules diagonal",
        "1:1: the rule diagonal-down needs a grid with no blocked boxes",
    );
    assert_refused(
        "2x3:zj",
        "box 3x2",
        "1:1: expected 3×2 boxes to suit --box, but the puzzle has 2×3 boxes",
    );
    assert_refused("2x3:zj", "symbols A-I", "1:1: expected a grid of 9 values");
}

#[test]
fn a_link_cannot_unpack_without_limit() {
    // Each code names the phrase that it is defining, which grows by one character.
    let mut bits = vec![0, 0, 1, 1, 0, 1, 1, 1, 1, 0];
    for code in 4..12_000_u32 {
        bits.extend((0..=code.ilog2()).map(|place| code >> place & 1));
    }
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digit = |bits: &[u32]| char::from(digits[bits.iter().fold(0, |sum, &bit| sum * 2 + bit as usize)]);
    let link = format!("https://f-puzzles.com/?load={}", bits.chunks(6).map(digit).collect::<String>());
    assert_refused(&link, "", "1:29: expected at most 64 MiB");
}

#[test]
fn a_mark_with_other_numbers_or_groups_than_its_kind_has_is_refused() {
    for (mark, cause) in [
        ("cage 3 4: r1c1 r1c2", "`cage` needs at most one number"),
        ("renban 3: r1c1 r1c2", "`renban` needs no number"),
        ("sandwich: r1", "`sandwich` needs a number"),
        ("thermometer: r1c1 r1c2 / r2c1 r2c2", "`thermometer` needs one group of cells"),
    ] {
        let error = Sudoku::read(format!("box: 2x2\n{mark}").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
