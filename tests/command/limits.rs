//! Limits on the size of a document, and on the work for one puzzle.

use crate::support::*;

#[test]
#[ignore = "slow without optimisation"]
fn json_with_too_many_values_is_refused_naming_the_limit() {
    let ipuz = |items: String| format!(r#"{{"kind":["http://ipuz.org/crossword#1"],"x":[{items}0]}}"#);
    for (text, limit) in [
        (ipuz(r#"{"a":0},"#.repeat(250_001)), "250,000 objects"),
        (ipuz("[],".repeat(1_000_001)), "1 million lists"),
        (format!("[{}0]", "0,".repeat(5_000_000)), "5 million values"),
        (format!(r#"{{{}"":0}}"#, r#""":0,"#.repeat(1_000_000)), "1 million fields"),
    ] {
        let ran = run("solve", text);
        assert_eq!(ran.result(), ("invalid\n", 2));
        assert!(ran.err.contains(limit), "{}", ran.err);
    }
}

#[test]
fn all_the_grids_that_are_tried_for_a_puzzle_share_its_limits() {
    for flags in ["--clues 17 --timeout 0.05", "--clues 17 --max-decisions 2000", "--size 49 --timeout 0.05"]
    {
        assert_eq!(run(&format!("generate sudoku --seed 1 {flags}"), "").result(), ("", 3), "{flags}");
    }
}

#[test]
fn a_short_text_that_names_too_many_marks_is_refused() {
    let row = format!("[{}0]", "0,".repeat(99));
    let (grid, zones) = ([&*row; 100].join(","), [r#"{"rect":[1,1,100,100]}"#; 21].join(","));
    for text in [
        format!("box: 10x10\n{}", "odd: r1 r2 r3 r4 r5\n".repeat(401)),
        format!(r#"{{"kind":["http://ipuz.org/sudoku#1"],"puzzle":[{grid}],"zones":[{zones}]}}"#),
    ] {
        let ran = run("solve", text);
        assert!(ran.code == 2 && ran.err.contains("at most 200,000 cells"), "{}", ran.err);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow without optimisation"]
fn huge_input_is_refused_within_a_gigabyte() {
    let huge = |head: &str, piece: &str| head.to_owned() + &piece.repeat((60 << 20) / piece.len());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sudoku"), UNIQUE).unwrap();
    for (arguments, text, cause) in [
        ("solve", "5 5 2000000000\n0 0 5 h\nabcde".to_owned(), "cannot hold so many slots"),
        ("solve", "1".repeat(65 << 20), "at most 64 MiB"),
        ("solve", huge(&"[".repeat(120), " ") + &"]".repeat(120), "found none"),
        ("solve", huge("__\n__\n\n", "a\n"), "5 million words"),
        ("solve", huge("__\n__\n\n", "a,"), "5 million words"),
        ("solve", huge("__\n__\n", "\n"), "10 million lines"),
        ("solve --kind crossword --from line", huge("", "/_"), "1,000 rows"),
        ("solve", huge("box: 2x2\n", "a:\n"), "200,000 headings"),
        ("check sudoku --answer -", huge("1\n", "\n") + "1", "81 cells"),
        ("check sudoku --answer -", huge("", "1\n"), "found millions"),
        ("check sudoku --answer -", huge("", ","), "found millions"),
    ] {
        let ran = feed(limited("-v 1000000", &format!("{arguments} --threads 1")).current_dir(&folder), text);
        assert!(ran.code == 2 && ran.err.contains(cause), "{cause}: {}", ran.err);
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn a_thousand_words_are_made_into_a_fill_in_that_needs_no_guess() {
    let mut below = random(1);
    let word =
        |_| (0..4 + below(6)).map(|_| char::from(b"eeaariotnslcudpmhg"[below(18)])).collect::<String>();
    let words: Vec<String> = (0..1_000).map(word).collect();
    let made = run("generate crossword --words - --seed 1 --max-decisions 2000", words.join("\n"));
    assert_eq!((made.code, made.err.as_str()), (0, ""));
    assert_eq!(run("count --limit 2 --max-decisions 0", made.out).out, "1\n");
    let refused = run("generate crossword --words - --strategy lanes", words.join("\n"));
    assert!(refused.code == 2 && refused.err.contains("lane"), "{}", refused.err);
}

#[test]
fn a_count_that_reaches_a_limit_shows_how_far_it_came() {
    let (puzzles, count) = (lines(&[EMPTY, EMPTY]), "count --max-decisions 500 --to");
    let reached = run(&format!("{count} json"), &puzzles).json()[1]["count"].as_u64().unwrap();
    assert!(reached > 1);
    assert!(run(&format!("{count} pretty"), &puzzles).out.contains(&format!("after {reached} solutions")));
    for form in ["line", "plain", "csv"] {
        let ran = run(&format!("{count} {form}"), &puzzles);
        assert_eq!(ran.result(), ("unknown\nunknown\n", 3));
        assert!(ran.err.contains(&format!("<stdin>:2: at least {reached} solutions")), "{form}: {}", ran.err);
    }
}
