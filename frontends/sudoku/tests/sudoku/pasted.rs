//! Grids as they come from source code, other keyboards, links and saved games.

use super::*;

fn listed(line: &str, blank: &str, between: &str, [open, close]: [&str; 2]) -> Vec<String> {
    rows(line, |cells| format!("{open}{}{close}", cells.join(between).replace('.', blank)))
}

fn triples(line: &str, origin: usize, write: fn([usize; 3]) -> String) -> Vec<String> {
    let givens = line.chars().enumerate().filter_map(|(at, cell)| Some((at, cell.to_digit(10)? as usize)));
    givens.map(|(at, value)| write([at / 9 + origin, at % 9 + origin, value])).collect()
}

#[track_caller]
fn assert_all_are_the_puzzle(texts: impl IntoIterator<Item = String>) {
    texts.into_iter().for_each(|text| assert_eq!(read(&text), read(PUZZLE), "{text}"));
}

#[test]
fn source_code_is_read() {
    let square = listed(PUZZLE, "0", ", ", ["[", "]"]);
    let quoted = rows(PUZZLE, |cells| format!("['{}']", cells.join("', '")));
    let solution = listed(ANSWER, "", ",", ["[", "]"]).join(",");
    assert_all_are_the_puzzle([
        format!("[\n{},\n]", square.join(",\n")),
        format!(
            "# today's\nboard = [{}]  # 9×9\nsolution = [{solution}]\nsolve(board)",
            square.join(",  # a row\n")
        ),
        format!("const grid = [{}];", square.join(",")),
        format!("const board = [\n{},\n];", quoted.join(",\n").replace('\'', "\"")),
        format!("puzzle = np.array([{}], dtype=int)", square.join(",\n")),
        format!("[{}]", listed(PUZZLE, "0", " ", ["[", "]"]).join("\n ")),
        format!("[{}]", listed(&PUZZLE.replace('.', "0"), ".", ". ", ["[", ".]"]).join("\n ")),
        format!(
            "int[][] board = new int[][] {{\n{} // end\n}};",
            listed(PUZZLE, "0", ",", ["{", "}"]).join(",\n")
        ),
        format!("int b[9][9] = {{{}}};", listed(PUZZLE, "0", ", ", ["{ ", " }"]).join(",")),
        format!("({})", listed(PUZZLE, "None", ", ", ["(", ")"]).join(",\n")),
        format!("[{}]", quoted.join(", ")),
        format!("rows = ['{}']", rows(PUZZLE, |cells| cells.concat()).join("',\n'")),
        format!("A = [{}];", listed(PUZZLE, "0", " ", ["", ""]).join(";\n")),
        format!("let cells = vec![{}];", listed(PUZZLE, "0", ",", ["", ""]).join(",")),
        format!("{{\n // mine\n \"grid\": [{},],\n}}", square.join(",\n")),
    ]);
    let two = format!("boards = [[{0}],\n[{0}]]", square.join(",\n"));
    assert_eq!(
        read_all(two, "").into_iter().map(Result::unwrap).collect::<Vec<_>>(),
        [read(PUZZLE), read(PUZZLE)]
    );
}

#[test]
fn source_code_with_further_rules_is_refused() {
    let grid = listed(PUZZLE, "0", ", ", ["[", "]"]).join(",\n");
    for text in
        [format!("board = [{grid}]\ncages = [(1, 2)]"), format!("p = {{'grid': [{grid}], 'x': True}}")]
    {
        assert!(read_all(&text, "").iter().all(Result::is_err), "{text}");
    }
}

#[test]
fn other_keyboards_digits_are_read() {
    let shifted = |text: &str, zero: u32| -> String {
        text.chars()
            .map(|c| c.to_digit(10).map_or(c, |digit| char::from_u32(zero + digit).unwrap()))
            .collect()
    };
    let (zeros, lines) =
        (PUZZLE.replace('.', "0"), |between: &str| rows(PUZZLE, |cells| cells.join(between)).join("\n"));
    assert_all_are_the_puzzle([
        shifted(&zeros, 0xff10),
        shifted(&lines(""), 0xff10).replace('.', "．"),
        shifted(&lines("，"), 0xff10).replace('.', "０"),
        shifted(&lines("\u{3000}"), 0xff10).replace('.', "・"),
        shifted(&lines(" "), 0x660),
        lines("\u{200b}"),
    ]);
    let error = Sudoku::read(shifted(&lines(""), 0xff10).replacen('８', "％", 1).as_bytes()).unwrap_err();
    assert!(error.to_string().contains(":2:3: "), "{error}");
}

#[test]
fn triples_are_read() {
    let packed = triples(PUZZLE, 1, |[row, column, value]| format!("{row}{column}{value}"));
    assert_all_are_the_puzzle([
        packed.join(" "),
        packed.chunks(18).map(|line| line.join(", ")).collect::<Vec<_>>().join("\n"),
        format!("row,col,value\n{}", triples(PUZZLE, 1, |[r, c, v]| format!("{r},{c},{v}")).join("\n")),
        format!("{}\n{}", packed.len(), triples(PUZZLE, 0, |[r, c, v]| format!("{r} {c} {v}")).join("\n")),
        triples(PUZZLE, 1, |[r, c, v]| format!("({r}, {c}, {v})")).join(" "),
        format!("[\n{}\n]", triples(PUZZLE, 1, |[r, c, v]| format!("({r}, {c}, {v}),")).join("\n")),
        format!("[{}]", triples(PUZZLE, 1, |[r, c, v]| format!("[{r}, {c}, {v}]")).join(", ")),
        format!("givens = [{}]", triples(PUZZLE, 0, |[r, c, v]| format!("({r}, {c}, {v})")).join(", ")),
        format!("{}\n,,\n", triples(PUZZLE, 1, |[r, c, v]| format!("{r},{c},{v}")).join("\n")),
    ]);
    assert_eq!(read_all(format!("{0}\n{0}\n", packed.join(" ")), "").iter().flatten().count(), 2);
    for line in [ANSWER, &PUZZLE.replace('.', "0")] {
        let in_threes: Vec<&str> = (0..27).map(|at| &line[3 * at..][..3]).collect();
        assert_eq!(
            read(&in_threes.chunks(3).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")),
            read(line)
        );
    }
}

#[test]
fn links_that_spell_out_a_grid_are_read() {
    let zeros = PUZZLE.replace('.', "0");
    let mut exchange = String::new();
    for digit in zeros.bytes().map(|digit| digit - b'0') {
        let alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
        match exchange
            .chars()
            .last()
            .and_then(|last| alphabet.find(last))
            .filter(|&last| digit == 0 && last < 50)
        {
            Some(last) => exchange.replace_range(exchange.len() - 1.., &alphabet[last + 10..][..1]),
            None => exchange.push(char::from(b'0' + digit)),
        }
    }
    // The first blank holds a player's wrong 9, and the others every candidate.
    let wiki = zeros.chars().map(|digit| if digit == '0' { "ep".to_owned() } else { format!("0{digit}") });
    let wiki = wiki.collect::<String>().replacen("ep", "0i", 1);
    assert_all_are_the_puzzle([
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={zeros}"),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd=S9B{wiki}"),
        format!("https://sudokuexchange.com/play/?s={zeros}&d=2"),
        format!("https://sudokuexchange.com/play/?s={exchange}"),
        format!("https://example.org/quandary/#solve={PUZZLE}"),
    ]);
    let with_diagonals = read(&format!("{PUZZLE} rules=diagonal"));
    assert_eq!(read(&format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={zeros}")), with_diagonals);
    assert!(
        Sudoku::read(format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=1&bd={zeros}").as_bytes())
            .is_err()
    );
}

#[test]
fn a_player_s_digits_and_marks_are_no_part_of_the_puzzle() {
    let lines = |line: &str| rows(line, |cells| cells.concat()).join("\n");
    let sdx = rows(PUZZLE, |cells| cells.join(" ").replace('.', "12")).join("\n").replacen("12", "u9", 1);
    let saved = |version: u8, marks: &str| {
        let cell = |cell| if cell == '.' { format!("0|{marks}|1|") } else { format!("{cell}|{marks}|0|") };
        let cells =
            PUZZLE.chars().map(cell).collect::<String>().replacen(&cell('.'), &format!("9|{marks}|1|"), 1);
        format!(r#"<opensudoku version="2"><game data="version: {version}&#10;{cells}"/></opensudoku>"#)
    };
    for text in [
        format!(
            "[Puzzle]\n{}\n[State]\n{}\n[PencilMarks]\n12,3,,",
            lines(PUZZLE),
            lines(&PUZZLE.replacen('.', "9", 1))
        ),
        sdx,
        saved(1, "1,2,"),
        saved(4, "3|0"),
        format!(":0000:1:{}:515::", PUZZLE.replacen('.', "+9", 1)),
        PUZZLE.replacen('.', "+9", 1),
    ] {
        let puzzle = read(&text);
        assert_eq!((&puzzle, &*puzzle.notes().answer.unwrap()[3]), (&read(PUZZLE), "9"), "{text}");
    }
}
