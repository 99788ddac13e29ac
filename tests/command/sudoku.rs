//! Sudoku's forms, sizes and symbols, against a backtracker that shares no code with the product.

use crate::support::*;

/// Counts the completions of a grid whose boxes are `height` by `width`, where 0 is a blank.
fn brute_force(grid: &mut [u8], (height, width): (usize, usize)) -> usize {
    let side = height * width;
    let units = |cell: usize| [cell / side, cell % side, cell / side / height * side + cell % side / width];
    let sees = |a: usize, b: usize| a != b && units(a).iter().zip(units(b)).any(|(&a, b)| a == b);
    let Some(blank) = grid.iter().position(|&value| value == 0) else {
        return usize::from((0..grid.len()).all(|a| (0..a).all(|b| grid[a] != grid[b] || !sees(a, b))));
    };
    let mut count = 0;
    for value in 1..=side as u8 {
        if (0..grid.len()).all(|other| grid[other] != value || !sees(blank, other)) {
            grid[blank] = value;
            count += brute_force(grid, (height, width));
        }
    }
    grid[blank] = 0;
    count
}

/// A full, valid grid.
fn pattern((height, width): (usize, usize)) -> Vec<u8> {
    let side = height * width;
    (0..side * side)
        .map(|cell| ((cell / side % height * width + cell / side / height + cell) % side + 1) as u8)
        .collect()
}

#[test]
fn counts_match_brute_force_for_each_box_shape_and_strategy() {
    let mut below = random(2);
    for (shape, blanks) in
        [((2, 2), 20), ((2, 3), 34), ((3, 2), 34), ((1, 5), 26), ((2, 4), 40), ((3, 3), 50)]
    {
        let (mut input, mut counts) = (String::new(), String::new());
        for round in 0..25 {
            let mut grid = pattern(shape);
            let cells = grid.len();
            (0..blanks).for_each(|_| grid[below(cells)] = 0);
            if round % 4 == 0 {
                grid[below(cells)] = 1;
            }
            input.extend(grid.iter().map(|&value| char::from(b'0' + value)).chain(['\n']));
            counts += &format!("{}\n", brute_force(&mut grid, shape));
        }
        for flags in ["", "--strategy general", "--strategy lanes"] {
            let arguments = format!("count --box {}x{} {flags}", shape.0, shape.1);
            assert_eq!(run(&arguments, &input).out, counts, "{arguments}");
        }
    }
}

#[test]
fn large_grids_are_answered_in_their_own_symbols() {
    let characters = |alphabet: &str| alphabet.chars().map(String::from).collect::<Vec<_>>();
    let numbers = |side: usize| (1..=side).map(|n| n.to_string()).collect::<Vec<_>>();
    let cases = [
        ((3, 4), characters("123456789ABC"), ""),
        ((4, 4), characters("123456789ABCDEFG"), ""),
        ((4, 4), characters("123456789abcdefg"), ""),
        ((4, 4), characters("0123456789ABCDEF"), ""),
        ((5, 5), characters("123456789ABCDEFGHIJKLMNOP"), ""),
        ((4, 4), numbers(16), ","),
        ((6, 6), numbers(36), ","),
        ((10, 10), numbers(100), ","),
    ];
    for (shape, alphabet, between) in cases {
        let side = alphabet.len();
        let answer: Vec<&str> =
            pattern(shape).iter().map(|&value| &*alphabet[usize::from(value) - 1]).collect();
        let mut cells = answer.clone();
        (0..side).for_each(|row| cells[row * side + row] = ".");
        let as_rows = |between| cells.chunks(side).map(|row| row.join(between) + "\n").collect::<String>();
        for input in [cells.join(between), as_rows(between), as_rows(" ")] {
            assert_eq!(run("check --to line", &input).out, lines(&[&answer.join(between)]), "{input}");
        }
    }
}

#[test]
fn a_puzzle_reads_the_same_however_it_is_written() {
    let (packed, spaced) = (rows(UNIQUE, ""), rows(UNIQUE, " "));
    let mut texts = vec![
        format!("puzzle,solution\n{UNIQUE},{ANSWER}\n"),
        format!("# a comment\n\n  {UNIQUE}  # rated 4.5\n,,\n"),
        format!("\"{UNIQUE}\";\"café\""),
        format!("Grid 01\n{packed}\n\n"),
        packed.replace('\n', "\n\n"),
        format!("{}\n{}\n{}", &packed[..30], &packed[30..60], &packed[60..]),
        spaced.replace(' ', "   ").replace('\n', " \n  "),
        spaced.replace('\n', "\n\t"),
        rows(UNIQUE, ",").replace('.', ""),
        rows(UNIQUE, ";").replace('\n', ";\n"),
        rows(UNIQUE, "\t").replace('.', ""),
    ];
    texts.extend(["0", "_", "-", "*", "?", "x", "X"].map(|blank| UNIQUE.replace('.', blank)));
    for text in texts {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let encodings = [
            text.clone().into_bytes(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
            text.chars().map(|c| c as u8).collect(),
        ];
        for (encoding, bytes) in encodings.iter().enumerate() {
            let ran = run("check --to line", bytes);
            assert_eq!(ran.out, lines(&[ANSWER]), "encoding {encoding} of {text:?}: {}", ran.err);
        }
    }
}

#[test]
fn grids_are_split_by_titles_or_by_their_height() {
    let (first, second) = (rows(UNIQUE, ""), rows(CLASH, ""));
    for input in [format!("Grid 01\n{first}Grid 02\n{second}"), format!("{first}{second}")] {
        assert_eq!(run("check --to line", input).out, lines(&[ANSWER, "none"]));
    }
}

#[test]
fn sixteen_small_puzzles_are_not_one_large_one() {
    assert_eq!(run("check", "1..4..1..1..4.3.\n".repeat(16)).out, "1324241331424231\n".repeat(16));
}

/// Random, damaged and unsolvable grids in each form, after enough plain ones for the form to be plain to see.
#[test]
fn the_bulk_path_reads_rows_and_lists_as_the_parser_does() {
    let grids =
        lines(&[UNIQUE; 4]) + &run("generate sudoku --scatter 24 --count 150 --seed 1 --to line", "").out;
    for (form, from) in [("plain", "rows"), ("csv", "rows"), ("json", "jsonl")] {
        let clean = run(&format!("convert --to {form}"), &grids).out;
        for text in [
            clean.replace(',', ", "),
            clean.replace(' ', "").replace('.', "0"),
            clean.replace('\n', "\r\n"),
            clean,
        ] {
            let mut input = text.into_bytes();
            for (at, byte) in (2000..input.len()).step_by(331).zip(b"0.,x #]7\n-".iter().cycle()) {
                input[at] = *byte;
            }
            let [bulk, parsed] =
                ["line", "pretty"].map(|to| run(&format!("count --limit 9 --from {from} --to {to}"), &input));
            let expected = parsed
                .out
                .replace(" solutions", "")
                .replace(" solution", "")
                .replace("9, and perhaps more: --limit was reached", "9+");
            assert_eq!((bulk.out, bulk.err), (expected, parsed.err), "{form}");
        }
    }
}

#[test]
fn the_bulk_path_writes_each_form_as_the_ordinary_one_does() {
    let grids = [UNIQUE, CLASH, ELEVEN_SOLUTIONS, UNIQUE];
    let titled = String::from_iter(grids.map(|grid| format!("# a comment\n{}\n", rows(grid, " "))));
    for verb in ["solve", "check", "count"] {
        for form in ["plain", "csv", "table"] {
            let [bulk, parsed] =
                [lines(&grids), titled.clone()].map(|text| run(&format!("{verb} --to {form}"), text));
            assert_eq!(bulk.result(), parsed.result(), "{verb} {form}");
        }
    }
}

#[test]
fn the_bulk_path_reads_every_byte_as_the_parser_does() {
    let mut input = lines(&[UNIQUE]).into_bytes();
    for byte in (0..=255).filter(|&byte| byte != b'\n') {
        for position in [3, 80, 81] {
            let mut line = format!("{UNIQUE} \n").into_bytes();
            line[position] = byte;
            input.extend(line);
        }
    }
    let bulk = run("count --to line", &input);
    // `pretty` parses every line, and says "1 solution" where `line` says "1".
    let parsed = run("count --to pretty", &input);
    assert_eq!(bulk.out, parsed.out.replace(" solutions", "").replace(" solution", ""));
    assert_eq!(bulk.err, parsed.err);
}

#[test]
fn the_puzzle_that_stalls_simple_solvers_takes_few_guesses() {
    let stalling = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    for verb in ["solve", "check", "solve --to plain"] {
        assert_eq!(run(&format!("{verb} --max-decisions 50000"), stalling).out, "none\n");
    }
}

#[test]
fn lines_of_one_batch_keep_their_own_rules() {
    let ran =
        run("count", lines(&["2x2x:p", EMPTY_4X4, "................ rules=anti-knight", "4x1:p", EMPTY_4X4]));
    assert_eq!(ran.out, lines(&["48", "288", "24", "576", "288"]));
    let ran = run(
        "count --to line",
        lines(&[UNIQUE, &format!("{UNIQUE} rules=diagonal"), &format!("{CLASH:.16},{UNIQUE}")]),
    );
    assert_eq!(ran.out, lines(&["1", "0", "1"]));
    assert_eq!(run("count --rules diagonal", lines(&[EMPTY_4X4; 3])).out, lines(&["48"; 3]));
}

#[test]
fn the_judge_form_has_the_blocked_grid_as_integers() {
    let puzzle = run("generate sudoku --blocked --seed 1 --to plain", "").out;
    let judged = run("check --to judge", &puzzle).out;
    let (givens, answer) =
        (puzzle.split_whitespace(), judged.strip_prefix("1\n").unwrap().split_whitespace());
    assert_eq!((givens.clone().count(), answer.clone().filter(|&cell| cell == "-1").count()), (144, 36));
    assert!(givens.zip(answer).all(|(given, cell)| cell != "0" && [cell, "0"].contains(&given)));
    assert_eq!(run("check --to judge", &judged).out, judged);
    let empty: Vec<&str> =
        puzzle.split_whitespace().map(|cell| if cell == "-1" { cell } else { "0" }).collect();
    assert_eq!(run("check --to judge", empty.join(" ")).out, "2\n");
    assert_eq!(run("check --to judge", empty.concat().replace("-1", "#").replace('0', ".")).out, "2\n");
    assert_eq!(run("check --to judge", empty.join(" ").replace('0', "1")).out, "0\n");
}

#[test]
fn a_seed_gives_the_same_puzzles_on_one_thread_and_two() {
    for flags in [
        "--count 40",
        "--count 9 --size 6 --clues 9",
        "--count 5 --size 6 --rules anti-king",
        "--count 9 --scatter 20",
    ] {
        let generate = |more: &str| run(&format!("generate sudoku {flags} {more}"), "");
        let alone = generate("--seed 5 --threads 1");
        assert_eq!(alone.code, 0, "{}", alone.err);
        assert_eq!(alone.out, generate("--seed 5 --threads 2").out, "{flags}");
        assert_ne!(alone.out, generate("--seed 6 --threads 2").out, "{flags}");
    }
}

#[test]
fn a_rule_in_prose_leaves_a_count_unknown() {
    let row = "[{},{},{},{}]";
    let ran = run("count", format!(r#"{{"grid":[{row},{row},{row},{row}],"ruleset":"Corners are odd."}}"#));
    assert_eq!(ran.result(), ("unknown\n", 3));
    assert!(ran.err.contains("the prose “Corners are odd”"), "{}", ran.err);
}
