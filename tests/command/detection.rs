//! Texts that could be taken for something else: no rule is dropped, and no title is a puzzle.

use crate::support::*;

#[test]
fn an_unknown_rule_is_refused_by_name() {
    let (grid, empty) = (rows(UNIQUE, ""), rows(EMPTY_4X4, ""));
    for (text, name) in [
        (format!("puzzle: x\ngrid:\n{grid}thermo: r1c4 r1c3\n"), "thermo"),
        (format!("grid:\n{grid}fog: everywhere\n"), "fog"),
        (format!("{empty}portal: r1c4 r1c3\n"), "portal"),
        (format!("{empty}portal:\nr1c4 r1c3\n"), "portal"),
        (format!("{empty}rule: diagonal\n"), "rule"),
        (format!("{empty}anti-king: yes\n"), "anti-king"),
        (format!("{EMPTY_4X4} rules=diagonal, anti-queen\n"), "anti-queen"),
    ] {
        let ran = run("count", &text);
        assert_eq!(ran.result(), ("invalid\n", 2), "{text}");
        assert!(ran.err.contains(&format!("the rule `{name}` is not supported")), "{}", ran.err);
    }
    for rule in ["thermometer r1c4 r1c5", "rules=diagonal"] {
        assert_eq!(run("count", format!("{grid}{rule}\n")).code, 2, "{rule}");
    }
    assert_eq!(run("count", format!("Grid:\n{grid}\nGrid:\n{grid}")).result(), ("1\n1\n", 0));
    assert_eq!(run("count", format!("comment: start at r1c4\n{grid}")).result(), ("1\n", 0));
}

#[test]
fn rules_after_the_cells_count_however_they_are_parted() {
    for (settings, count) in [
        (" rules=diagonal, anti-king", "0\n"),
        (" rules=diagonal anti-king", "0\n"),
        (" rule=diagonal", "48\n"),
        ("\tRules=diagonal", "48\n"),
        (",rules= diagonal 3.5 # hard", "48\n"),
        (" rules = diagonal", "invalid\n"),
        (" diagonal=true", "invalid\n"),
        (" rating=3", "288\n"),
    ] {
        assert_eq!(run("count", format!("{EMPTY_4X4}{settings}\n")).out, count, "{settings}");
    }
}

#[test]
fn a_sparse_grid_is_not_a_batch_of_small_ones() {
    for line in [".".repeat(256), format!("{:.<256}", "12"), format!("{:.<256}", "1.G")] {
        for form in ["plain", "csv"] {
            let written = run(&format!("convert --to {form}"), lines(&[&line, &line])).out;
            let cells = |text: &str| run("convert --to json", text).out.replace('"', "");
            assert_eq!(cells(&written), cells(&lines(&[&line, &line])), "{form}");
        }
    }
    let small = "1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,0\n";
    assert_eq!(run("count", small.repeat(16)).out, "1\n".repeat(16));
}

#[test]
fn a_date_is_a_title() {
    for date in ["2024-01-05", "2024-01-05 12:30", "05.01.2024", "1/5/2024", "2024-01-05T10:00:00Z"] {
        for puzzle in [rows(UNIQUE, ""), lines(&[UNIQUE])] {
            assert_eq!(
                run("check --to line", format!("{date}\n{puzzle}")).result(),
                (&*lines(&[ANSWER]), 0),
                "{date}"
            );
        }
    }
    assert_eq!(run("count", format!("2024-01-05 {EMPTY_4X4}\n{UNIQUE}\n")).out, "288\n1\n");
}

#[test]
fn a_puzzle_is_kept_when_binary_data_follows_it() {
    let ran = run("check --to line", format!("2x2:1_2_3_4_3_4_1_2_2_1_4_3_4_3_2a\n{}\n", "\x01".repeat(20)));
    assert_eq!(ran.result(), ("1234341221434321\ninvalid\n", 2));
}

#[test]
fn a_binary_file_is_refused_once() {
    let mut next = random(1);
    let noise = (0..100_000).map(|_| next(256) as u8);
    let archive: Vec<u8> = b"\x1f\x8b\x08\0\0\0\0\0\0\x03".iter().copied().chain(noise).collect();
    for verb in ["solve", "solve --kind sudoku"] {
        let ran = run(verb, &archive);
        assert_eq!(ran.result(), ("invalid\n", 2));
        assert!(ran.err.contains("found binary data"), "{}", ran.err);
    }
    let wide: Vec<u8> = UNIQUE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("count", wide).out, "1\n");
}

#[test]
fn symbols_that_a_form_does_not_name_are_read_back_with_the_flag() {
    let generate = |form| run(&format!("generate sudoku --symbols WORDPLAYS --seed 1 --to {form}"), "").out;
    for form in ["plain", "csv", "json", "pretty"] {
        assert_eq!(
            run("convert --symbols WORDPLAYS --to line", generate(form)).out,
            generate("line"),
            "{form}"
        );
    }
}

#[test]
fn a_long_bad_line_does_not_decide_the_form_of_a_batch() {
    let (batch, answers) = (lines(&[UNIQUE; 162]), lines(&[ANSWER; 162]));
    for length in [65_500, 70_000, 600_000] {
        for title in ["", "Puzzles\n"] {
            let ran = run("check --to line", format!("{title}{}\n{batch}", "1.".repeat(length / 2)));
            assert_eq!(ran.result(), (&*format!("invalid\n{answers}"), 2), "{length}");
        }
    }
}

#[test]
fn a_long_comment_does_not_decide_the_kind() {
    let fill_in = "____\n_##_\n____\n\nfrog, fan, gem, norm\n";
    let remarks = ["# one of many remarks\n".repeat(20_000), format!("# {}\n", "a remark ".repeat(40_000))];
    for puzzles in [&*lines(&[UNIQUE; 3]), &rows(UNIQUE, " "), &lines(&["1..4..1..1..4.3."; 3]), fill_in] {
        for comment in &remarks {
            let (plain, commented) = (run("count", puzzles), run("count", format!("{comment}{puzzles}")));
            assert_eq!(commented.result(), (&*plain.out, 0), "{puzzles}");
        }
    }
    assert_eq!(run("count", format!("#{UNIQUE}\n").repeat(1_500) + UNIQUE).result(), ("1\n", 0));
}
