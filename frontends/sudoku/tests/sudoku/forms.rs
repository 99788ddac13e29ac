//! One puzzle reads the same in every form, however the file was saved.

use super::*;

fn lines(rows: Vec<String>) -> String {
    rows.join("\n") + "\n"
}

/// Rows in three bands, with `rule` between them and `frame` around them.
fn banded(rows: Vec<String>, frame: &str, rule: &str) -> String {
    let bands: Vec<String> = rows.chunks(3).map(|band| lines(band.to_vec())).collect();
    format!("{frame}{}{frame}", bands.join(rule))
}

fn boxed(line: &str, between: &str, bar: &str) -> Vec<String> {
    rows(line, |cells| cells.chunks(3).map(|cells| cells.join(between)).collect::<Vec<_>>().join(bar))
}

fn framed(rows: Vec<String>, left: &str, right: &str) -> Vec<String> {
    rows.into_iter().map(|row| format!("{left}{row}{right}")).collect()
}

fn trimmed(rows: Vec<String>) -> Vec<String> {
    rows.into_iter().map(|row| row.trim_end().to_owned()).collect()
}

fn tatham(line: &str) -> String {
    line.chars().map(|cell| if cell == '.' { "a".to_owned() } else { format!("{cell}_") }).collect()
}

/// A puzzle in each form that can hold several. `answer` is stored beside it where the form allows.
pub(super) fn texts(line: &str, answer: &str) -> Vec<String> {
    let (zeros, spaces) = (line.replace('.', "0"), line.replace('.', " "));
    let nested = |line: &str, blank: &str, quote: &str| {
        let cell =
            |cell: &String| if cell == "." { blank.to_owned() } else { format!("{quote}{cell}{quote}") };
        format!(
            "[[{}]]",
            rows(line, |cells| cells.iter().map(cell).collect::<Vec<_>>().join(", ")).join("],\n [")
        )
    };
    let link = lz_str::compress_to_base64(&fpuzzles(line, r#""title":"Größe ☃""#));
    let sha = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    vec![
        format!("{line}\n"),
        format!("0000183b305c {zeros}  1.2\n"),
        format!("{sha},20240131235959123,{zeros},{answer}\n"),
        format!("{answer};{line};easy\n"),
        format!("{}\n", zeros.chars().map(String::from).collect::<Vec<_>>().join(",")),
        format!(":0100:5:{}:::\n", line.replacen('.', "+6", 1)),
        format!("3x3:{}\n", tatham(line)),
        format!("https://www.f-puzzles.com/?load={link}\n"),
        format!(
            "https://sudokupad.app/fpuzzles{}?setting-nogrid=1\n",
            link.replace('+', "%2B").replace('/', "%2F")
        ),
        lines(rows(line, |cells| cells.concat())),
        lines(rows(&line.replace('.', "-"), |cells| cells.concat())),
        lines(rows(line, |cells| cells.join(" ").replace('.', "-1"))),
        lines(rows(line, |cells| cells.join(";").replace('.', ""))),
        lines(rows(&zeros, |cells| format!("\"{}\",,", cells.join("\",\"")))),
        lines(boxed(line, "", " ")),
        lines(rows(&zeros, |cells| cells.join(".0,") + ".0")),
        lines(rows(&zeros, |cells| cells.join(".000e+00 ") + ".000e+00")),
        lines(rows(&zeros, |cells| cells.join(".00E+00;") + ".00E+00")),
        lines(rows(&zeros, |cells| cells.join("E+00,") + "E+00")),
        lines(rows(line, |cells| cells.join(",").replace('.', ""))).replacen('\n', "\n \n", 4),
        banded(boxed(line, "", "|"), "", "-----------\n"),
        banded(boxed(&line.replace('.', "-"), "", "|"), "", "---+---+---\n"),
        banded(rows(line, |cells| cells.concat()), "", "---------\n"),
        banded(boxed(line, " ", " | "), "", "------|-------|------\n"),
        banded(framed(boxed(line, "", "|"), " |", "|"), " *-----------*\n", " |---+---+---|\n"),
        banded(
            framed(boxed(line, " ", " │ "), "│ ", " │"),
            "┌───────┬───────┬───────┐\n",
            "├───────┼───────┼───────┤\n",
        ),
        lines(rows(&spaces, |cells| cells.concat())),
        lines(trimmed(rows(&spaces, |cells| cells.concat()))),
        lines(trimmed(rows(&spaces, |cells| format!("  {}", cells.join(" "))))),
        banded(trimmed(boxed(&spaces, "", " | ")), "", "---------------\n"),
        banded(framed(boxed(&spaces, " ", "|"), "|", "|"), "+-----+-----+-----+\n", "+-----+-----+-----+\n"),
        lines(framed(rows(&spaces, |cells| cells.join(" | ")), "| ", " |")),
        lines(zeros.chars().map(String::from).collect()),
        format!("{}\n", nested(line, "0", "")),
        format!("{}\n", nested(line, "null", "").replace('\n', "")),
        format!(
            "{{\"id\": 7, \"solution\": {},\n\"board\": {}}}\n",
            nested(answer, "", ""),
            nested(line, "\"\"", "\"")
        ),
        format!("{{\"puzzle\": \"{line}\", \"answer\": \"{answer}\"}}\n"),
        format!("[\"{}\"]\n", rows(line, |cells| cells.concat()).join("\", \"")),
        format!(
            "{{\"version\": \"http://ipuz.org/v2\", \"kind\": [\"http://ipuz.org/sudoku#1\"],\n\"puzzle\": {}}}\n",
            nested(line, "0", "")
        ),
        format!("{}\n", fpuzzles(line, "").replacen("{}", r#"{"value":9,"centerPencilMarks":[1]}"#, 1)),
        format!("puzzle: One\nbox: 3x3\n{}", lines(rows(line, |cells| cells.concat()))),
    ]
}

#[test]
fn every_form_reads_the_same_however_it_is_saved() {
    let expected = read(PUZZLE);
    for text in texts(PUZZLE, ANSWER) {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved = [
            text.trim_end_matches('\n').into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into_bytes(),
            format!("\n\n{text}\n\n").into_bytes(),
            format!("```text\n{text}```\n").into_bytes(),
            text.replace('\n', "  \n").into_bytes(),
            format!("# rated 9.5 on 2024-01-31\n{text}").into_bytes(),
            [
                b"Caf\xe9 Sudoku 12\n",
                text.replace(|c: char| !c.is_ascii(), "|").replace("||||", "----").as_bytes(),
            ]
            .concat(),
        ];
        for (way, bytes) in saved.iter().enumerate() {
            let puzzles: Vec<_> =
                read_all(bytes, "").into_iter().map(|puzzle| puzzle.map_err(|e| e.to_string())).collect();
            assert_eq!(puzzles, [Ok(expected.clone())], "way {way} of\n{text}");
        }
    }
}

#[test]
fn every_form_holds_several_puzzles() {
    let [other, its_answer] = [PUZZLE, ANSWER].map(|line| line.chars().rev().collect::<String>());
    for (first, second) in texts(PUZZLE, ANSWER).into_iter().zip(texts(&other, &its_answer)) {
        let text = format!("{first}\n{second}\n{first}");
        let puzzles: Vec<_> =
            read_all(&text, "").into_iter().map(|puzzle| puzzle.map_err(|e| e.to_string())).collect();
        assert_eq!(puzzles, [PUZZLE, &other, PUZZLE].map(|line| Ok(read(line))), "{text}");
    }
}

#[test]
fn a_document_holds_many_puzzles_and_a_bad_one_costs_only_itself() {
    let bad = PUZZLE.replacen('9', "k", 1);
    let game = |line| format!("<game data=\"{line}\"/>");
    let documents = [
        (format!("{{\"a\": \"{PUZZLE}\", \"é\": [\"{bad}\",\n\"{ANSWER}\"]}}"), "f:1:101:"),
        (
            format!(
                "<opensudoku><!-- {} -->\n{}{}\n{}</opensudoku>",
                game(ANSWER),
                game(PUZZLE),
                game(&bad),
                game(ANSWER)
            ),
            "f:2:111:",
        ),
    ];
    for (text, place) in documents {
        let [Ok(first), Err(error), Ok(last)] = &read_all(&text, "")[..] else { panic!("{text}") };
        assert_eq!([first, last], [&read(PUZZLE), &read(ANSWER)]);
        assert!(error.to_string().starts_with(place), "{error}");
    }
}

#[test]
fn a_row_of_blanks_is_no_gap_between_grids() {
    for row in [0, 4, 8] {
        let line = format!("{}.........{}", &PUZZLE[..9 * row], &PUZZLE[9 * row + 9..]);
        let mut texts = vec![
            rows(&line.replace('.', "-"), |cells| cells.concat()),
            rows(&line.replace('.', "_"), |cells| cells.join(" ")),
            rows(&line, |cells| cells.join(",").replace('.', "")),
            rows(&line, |cells| cells.join("\t").replace('.', "")),
            rows(&line.replace('.', " "), |cells| cells.concat()),
        ];
        texts.extend((row == 4).then(|| trimmed(texts[4].clone())));
        for text in texts.into_iter().map(lines) {
            assert_eq!(read(&text), read(&line), "{text}");
        }
    }
}

#[test]
fn a_spreadsheets_empty_rows_are_no_rows_of_blanks() {
    for blank in ["0", ""] {
        let grid = lines(rows(PUZZLE, |cells| cells.join(",").replace('.', blank)));
        let puzzles =
            read_all(format!("Title,,,,,,,,\n,,,,,,,,\n{grid},,,,,,,,\n{grid},,,,,,,,\n,,,,,,,,\n"), "");
        assert_eq!(puzzles.into_iter().map(Result::unwrap).collect::<Vec<_>>(), [read(PUZZLE), read(PUZZLE)]);
    }
}

#[test]
fn answers_keep_the_puzzles_symbols() {
    let cases = [
        ("ABCDEFGHI", ""),
        ("abcdefghi", ""),
        ("WORDPLAYS", "symbols WORDPLAYS"),
        ("012345678", "symbols 0-8"),
        ("一二三四五六七八九", "symbols 一二三四五六七八九"),
    ];
    for (alphabet, flags) in cases {
        let spell = |line: &str| -> String {
            line.chars()
                .map(|c| c.to_digit(10).map_or(c, |n| alphabet.chars().nth(n as usize - 1).unwrap()))
                .collect()
        };
        for line in [spell(PUZZLE), spell(ANSWER)] {
            for text in [
                line.clone(),
                lines(rows(&line, |cells| cells.concat())),
                lines(rows(&line, |cells| cells.join(" "))),
            ] {
                assert_eq!(check(&read_with(&text, flags)), spell(ANSWER), "{text}");
            }
        }
    }
}

#[test]
fn bars_give_the_shape_of_the_boxes() {
    let tall = "12|..|..\n..|..|..\n..|..|.3\n--+--+--\n..|4.|..\n..|.5|..\n..|..|6.\n";
    assert_eq!(read(tall).box_shape(), Some((3, 2)));
    assert_eq!(read(&tall.replace('.', " ")), read(tall));
    assert_eq!(read_with(tall, "box 2x3").box_shape(), Some((2, 3)));
}

#[test]
fn the_blocked_grid_is_read_from_blocks_or_minus_ones() {
    let numbers = rows(BLOCKED, |cells| cells.join(" ").replace('.', "0").replace('#', "-1"));
    let expected = read(BLOCKED);
    for text in [
        numbers.join("\n"),
        numbers.join(" "),
        numbers.join(" ").replace(' ', "\n"),
        lines(rows(BLOCKED, |cells| cells.concat())),
    ] {
        assert_eq!(read(&text), expected, "{text}");
    }
    let mut grid: Vec<i64> =
        BLOCKED.chars().map(|c| c.to_digit(10).map_or(-i64::from(c == '#'), i64::from)).collect();
    let solutions = completions(&mut grid, 9, &|(a, x), (b, y)| x == y && sees((3, 3), 12, a, b), usize::MAX);
    assert_eq!(count(&expected), solutions.len() as u64);
    assert!(!solutions.is_empty());
}

#[test]
fn candidates_decide_the_verdict_in_each_pencil_mark_form() {
    // The 1s and 3s of r4c6, r4c9, r5c6 and r5c9 can be swapped.
    let answer = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let open = [32, 35, 41, 44];
    let line: String =
        answer.chars().enumerate().map(|(cell, c)| if open.contains(&cell) { '.' } else { c }).collect();
    assert_eq!(check(&read(&line)), "multiple");
    for (first, verdict) in [("13", "multiple"), ("12", answer), ("25", "none")] {
        let marks = |cell: usize| {
            if cell == open[0] {
                first
            } else if open.contains(&cell) {
                "139"
            } else {
                &answer[cell..=cell]
            }
        };
        let cells: Vec<&str> = (0..81).map(marks).collect();
        let grid = |row: &dyn Fn(&[&str]) -> String| cells.chunks(9).map(row).collect::<Vec<_>>();
        let padded = |cells: &[&str]| cells.iter().map(|cell| format!("{cell:5}")).collect::<String>();
        let long: String = cells
            .iter()
            .flat_map(|cell| ('1'..='9').map(|d| if cell.contains(d) { d } else { '.' }))
            .collect();
        let deleted: Vec<String> =
            ('1'..='9').filter(|&d| !first.contains(d)).map(|d| format!("{d}46")).collect();
        let list = first.chars().map(String::from).collect::<Vec<_>>().join(",");
        let texts = [
            lines(grid(&|row| row.join(" "))),
            banded(
                grid(&|row| format!("| {} |", row.chunks(3).map(padded).collect::<Vec<_>>().join(" | "))),
                ".-----.\n",
                ":--+--:\n",
            ),
            long,
            format!(":0000:x:{line}:{}:146:", deleted.join(" ")),
            fpuzzles(&line, "").replacen("{}", &format!(r#"{{"givenPencilMarks":[{list}]}}"#), 1),
            format!("{line}\ncandidates: r4c6={{{list}}}"),
        ];
        for text in texts {
            assert_eq!(check(&read(&text)), verdict, "{text}");
        }
    }
}

#[test]
fn solo_ids_hold_regions_diagonals_and_cages() {
    let cases = [
        ("3x2:1_2zg3", "box: 3x2\ngrid: 12.................................3"),
        ("2x2xdb:1o", "rules: diagonal\ngrid: 1..............."),
        ("4j:p,b__b__bc___c_", "regions:\nAAAB\nCABB\nCCDB\nCDDD"),
        ("2x2k:p,mbbba,20g20g", "box: 2x2\ncage 20: r1 r2\ncage 20: r3 r4"),
    ];
    for (id, text) in cases {
        assert_eq!(read(id), read(text), "{id}");
    }
}

#[test]
fn a_map_of_cages_is_its_cages() {
    let map = "Monday's killer\ncages:\na a b b\nc . b dd\nc . . dd\n. . . .\n\nsums: a=3, b=8  # checked\n c=? dd=4\n";
    assert_eq!(
        read(map),
        read("box: 2x2\ncage 3: r1c1 r1c2\ncage 8: r1c3 r1c4 r2c3\ncage: r2c1 r3c1\ncage 4: r2c4 r3c4")
    );
}
