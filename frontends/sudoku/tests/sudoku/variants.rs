//! Each rule leaves exactly the grids that its plain statement leaves.

use quandary_puzzle::Random;

use super::*;

pub(super) const SIX: &str = "135246.6............................";
const FOUR: &str = "................";

/// A full grid, whose cells are named by two digits: 23 is r2c3.
pub(super) struct Grid<'a>(pub(super) &'a [i64]);

impl Grid<'_> {
    pub(super) fn at(&self, cell: usize) -> i64 {
        self.0[(cell / 10 - 1) * self.0.len().isqrt() + cell % 10 - 1]
    }

    pub(super) fn sum(&self, cells: &[usize]) -> i64 {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    pub(super) fn differ(&self, cells: &[usize]) -> bool {
        cells.iter().all(|&a| cells.iter().all(|&b| a == b || self.at(a) != self.at(b)))
    }

    /// Whether a test holds for the values of all cells that are so many rows and columns apart.
    pub(super) fn all_pairs(
        &self,
        apart: &[(usize, usize)],
        except: &[usize],
        holds: fn(i64, i64) -> bool,
    ) -> bool {
        let side = self.0.len().isqrt();
        let cells = || (1..=side).flat_map(|row| (1..=side).map(move |column| row * 10 + column));
        let is_meant = |a: usize, b: usize| {
            apart.contains(&((a / 10).abs_diff(b / 10), (a % 10).abs_diff(b % 10))) && except != [a, b]
        };
        cells().all(|a| cells().all(|b| a >= b || !is_meant(a, b) || holds(self.at(a), self.at(b))))
    }

    fn between_crusts(&self, cells: [usize; 6]) -> i64 {
        let place = |value| cells.iter().position(|&cell| self.at(cell) == value).unwrap();
        self.sum(&cells[place(1).min(place(6)) + 1..place(1).max(place(6))])
    }
}

const BESIDE: &[(usize, usize)] = &[(0, 1), (1, 0)];

/// The givens, the rule as text and in f-puzzles, and what it means.
type Case = (&'static str, &'static str, &'static str, fn(&Grid<'_>) -> bool);

const CASES: &[Case] = &[
    (FOUR, "rules: diagonal", r#""diagonal+":true,"diagonal-":true"#, |g| {
        g.differ(&[11, 22, 33, 44]) && g.differ(&[14, 23, 32, 41])
    }),
    (SIX, "rules: diagonal-down", r#""diagonal-":true"#, |g| g.differ(&[11, 22, 33, 44, 55, 66])),
    (SIX, "rules: diagonal-up", r#""diagonal+":true"#, |g| g.differ(&[61, 52, 43, 34, 25, 16])),
    (FOUR, "rules: windoku", r#""extraregion":[{"cells":["R2C2","R2C3","R3C2","R3C3"]}]"#, |g| {
        g.differ(&[22, 23, 32, 33])
    }),
    (SIX, "rules: disjoint-groups", r#""disjointgroups":true"#, |g| {
        g.all_pairs(&[(2, 3), (4, 3)], &[], |a, b| a != b)
    }),
    (FOUR, "rules: anti-knight", r#""antiknight":true"#, |g| {
        g.all_pairs(&[(1, 2), (2, 1)], &[], |a, b| a != b)
    }),
    (SIX, "rules: anti-king", r#""antiking":true"#, |g| g.all_pairs(&[(1, 1)], &[], |a, b| a != b)),
    ("135246462...........................", "rules: non-consecutive", r#""nonconsecutive":true"#, |g| {
        g.all_pairs(BESIDE, &[], |a, b| (a - b).abs() != 1)
    }),
    (
        SIX,
        "cage 11: r2c3 r3c3 r3c4",
        r#""killercage":[{"cells":["R2C3","R3C3","R3C4"],"value":"11"}]"#,
        |g| g.sum(&[23, 33, 34]) == 11 && g.differ(&[23, 34]),
    ),
    (SIX, "cage: r2c3 r3c3 r3c4", r#""killercage":[{"cells":["R2C3","R3C3","R3C4"],"value":""}]"#, |g| {
        g.differ(&[23, 34])
    }),
    (
        SIX,
        "extra-region: r2c3 r3c4 r4c1 r5c5 r6c2 r2c6",
        r#""extraregion":[{"cells":["R2C3","R3C4","R4C1","R5C5","R6C2","R2C6"]}]"#,
        |g| g.differ(&[23, 34, 41, 55, 62, 26]),
    ),
    (SIX, "odd: r3c1 r4c5", r#""odd":[{"cell":"R3C1"},{"cell":"R4C5"}]"#, |g| {
        g.at(31) % 2 == 1 && g.at(45) % 2 == 1
    }),
    (SIX, "even: r3c1", r#""even":[{"cell":"R3C1"}]"#, |g| g.at(31) % 2 == 0),
    (SIX, "thermometer: r5c2 r4c3 r3c4", r#""thermometer":[{"lines":[["R5C2","R4C3","R3C4"]]}]"#, |g| {
        g.at(52) < g.at(43) && g.at(43) < g.at(34)
    }),
    (
        SIX,
        "arrow: r3c2 r4c3 r5c4\narrow: r3c2 r2c3",
        r#""arrow":[{"cells":["R3C2"],"lines":[["R3C2","R4C3","R5C4"],["R3C2","R2C3"]]}]"#,
        |g| g.at(32) == g.sum(&[43, 54]) && g.at(32) == g.at(23),
    ),
    (
        SIX,
        "arrow 2: r3c2 r3c3 r4c4 r5c5 r6c5",
        r#""arrow":[{"cells":["R3C3","R3C2"],"lines":[["R3C3","R4C4","R5C5","R6C5"]]}]"#,
        |g| 10 * g.at(32) + g.at(33) == g.sum(&[44, 55, 65]),
    ),
    (
        SIX,
        "palindrome: r3c1 r3c2 r4c3 r5c4 r6c5",
        r#""palindrome":[{"lines":[["R3C1","R3C2","R4C3","R5C4","R6C5"]]}]"#,
        |g| g.at(31) == g.at(65) && g.at(32) == g.at(54),
    ),
    (SIX, "renban: r4c3 r4c4 r5c4 r4c3", r#""renban":[{"lines":[["R4C3","R4C4","R5C4","R4C3"]]}]"#, |g| {
        (1..=4).any(|low| (low..low + 3).all(|v| [43, 44, 54].iter().any(|&c| g.at(c) == v)))
    }),
    (SIX, "whispers: r3c2 r4c3 r5c4", r#""whispers":[{"lines":[["R3C2","R4C3","R5C4"]]}]"#, |g| {
        (g.at(32) - g.at(43)).abs() >= 3 && (g.at(43) - g.at(54)).abs() >= 3
    }),
    (SIX, "whispers 4: r3c2 r4c3", r#""whispers":[{"lines":[["R3C2","R4C3"]],"value":"4"}]"#, |g| {
        (g.at(32) - g.at(43)).abs() >= 4
    }),
    (SIX, "difference: r3c3 r3c4", r#""difference":[{"cells":["R3C3","R3C4"]}]"#, |g| {
        (g.at(33) - g.at(34)).abs() == 1
    }),
    (SIX, "difference 3: r3c3 r3c4", r#""difference":[{"cells":["R3C3","R3C4"],"value":"3"}]"#, |g| {
        (g.at(33) - g.at(34)).abs() == 3
    }),
    (SIX, "ratio: r3c3 r4c3", r#""ratio":[{"cells":["R3C3","R4C3"]}]"#, |g| {
        g.at(33) == 2 * g.at(43) || g.at(43) == 2 * g.at(33)
    }),
    (SIX, "ratio 3: r3c3 r4c3", r#""ratio":[{"cells":["R3C3","R4C3"],"value":"3"}]"#, |g| {
        g.at(33) == 3 * g.at(43) || g.at(43) == 3 * g.at(33)
    }),
    (
        SIX,
        "xv 10: r3c4 r3c5\nxv 5: r5c1 r6c1",
        r#""xv":[{"cells":["R3C4","R3C5"],"value":"X"},{"cells":["R5C1","R6C1"],"value":"V"}]"#,
        |g| g.sum(&[34, 35]) == 10 && g.sum(&[51, 61]) == 5,
    ),
    (
        "315426264...........................",
        "rules: negative-ratio\nratio: r1c5 r1c4",
        r#""negative":["ratio"],"ratio":[{"cells":["R1C5","R1C4"]}]"#,
        |g| g.all_pairs(BESIDE, &[14, 15], |a, b| a != 2 * b && b != 2 * a),
    ),
    (
        "215346436...........................",
        "rules: negative-xv\nxv 10: r1c5 r1c6",
        r#""negative":["xv"],"xv":[{"cells":["R1C5","R1C6"],"value":"X"}]"#,
        |g| g.all_pairs(BESIDE, &[15, 16], |a, b| a + b != 5 && a + b != 10),
    ),
    (
        SIX,
        "little-killer 12: r3c1 r4c2 r5c3 r6c4",
        r#""littlekillersum":[{"cell":"R2C0","direction":"DR","value":"12"}]"#,
        |g| g.sum(&[31, 42, 53, 64]) == 12,
    ),
    (
        SIX,
        "little-killer 9: r6c4 r5c5 r4c6",
        r#""littlekillersum":[{"cell":"R7C3","direction":"UR","value":"9"}]"#,
        |g| g.sum(&[64, 55, 46]) == 9,
    ),
    (SIX, "sandwich 7: r4", r#""sandwichsum":[{"cell":"R4C0","value":"7"}]"#, |g| {
        g.between_crusts([41, 42, 43, 44, 45, 46]) == 7
    }),
    (SIX, "sandwich 0: c4", r#""sandwichsum":[{"cell":"R0C4","value":"0"}]"#, |g| {
        g.between_crusts([14, 24, 34, 44, 54, 64]) == 0
    }),
];

/// Every rule's text, each with its givens.
pub(super) fn texts() -> impl Iterator<Item = String> {
    CASES.iter().map(|(givens, rule, ..)| format!("grid: {givens}\n{rule}\n"))
}

fn all_grids(givens: &str) -> Vec<Vec<i64>> {
    let mut grid: Vec<i64> = givens.chars().map(|c| c.to_digit(10).unwrap_or(0).into()).collect();
    let side = grid.len().isqrt();
    let clashes = |(a, x), (b, y)| x == y && sees((2, side / 2), side, a, b);
    completions(&mut grid, side as i64, &clashes, usize::MAX)
}

#[test]
fn each_rule_counts_and_verifies_as_brute_force_does() {
    let mut known = std::collections::HashMap::new();
    for (&(givens, rule, fields, holds), text) in CASES.iter().zip(texts()) {
        let grids = known.entry(givens).or_insert_with(|| all_grids(givens));
        let (good, bad): (Vec<_>, Vec<_>) = grids.iter().partition(|grid| holds(&Grid(grid)));
        assert!(!good.is_empty() && !bad.is_empty(), "{rule} leaves {} grids", good.len());
        for puzzle in [read(&text), read(&fpuzzles(givens, fields))] {
            assert_eq!(count(&puzzle), good.len() as u64, "{rule}");
            assert!(
                good.iter().step_by(good.len().div_ceil(50)).all(|grid| puzzle.verify(grid).is_ok()),
                "{rule}"
            );
            assert!(
                bad.iter().step_by(bad.len().div_ceil(200)).all(|grid| puzzle.verify(grid).is_err()),
                "{rule}"
            );
        }
    }
}

#[test]
fn windows_stand_one_cell_in_from_each_corner() {
    let grid = |a: usize, b: usize| -> String {
        (0..81).map(|cell| if cell == a || cell == b { '1' } else { '.' }).collect()
    };
    for (a, b, expected) in
        [(10, 30, "none"), (14, 34, "none"), (46, 66, "none"), (50, 70, "none"), (20, 40, "multiple")]
    {
        assert_eq!(check(&read_with(&grid(a, b), "rules windoku")), expected);
    }
}

#[test]
fn jigsaw_regions_take_the_place_of_boxes() {
    let regions = b"AAABCABBCCDBCDDD";
    let clashes =
        |(a, x): (usize, i64), (b, y)| x == y && (sees((1, 4), 4, a, b) || regions[a] == regions[b]);
    let expected = completions(&mut [0; 16], 4, &clashes, usize::MAX).len() as u64;
    let cell = |region: &u8| format!(r#"{{"region":{}}}"#, region - b'A');
    let grid: Vec<String> =
        regions.chunks(4).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(",")).collect();
    assert!(0 < expected && expected < 288);
    for text in
        ["regions:\nAAAB\nCABB\nCCDB\nCDDD".to_owned(), format!(r#"{{"grid":[[{}]]}}"#, grid.join("],["))]
    {
        assert_eq!(count(&read(&text)), expected);
    }
}

#[test]
fn implied_sums_lose_no_solution_of_random_killers() {
    let grids = all_grids(SIX);
    for seed in 0..60 {
        let mut random = Random::new(seed, 0);
        let answer = &grids[random.below(grids.len())];
        let mut cage_of: Vec<usize> = (0..36).collect();
        for _ in 0..45 {
            let (a, step) = (random.below(30), [1, 6][random.below(2)]);
            let merged = (0..36).filter(|&cell| [cage_of[a], cage_of[a + step]].contains(&cage_of[cell]));
            let merged: Vec<usize> = merged.collect();
            if merged.iter().all(|&a| merged.iter().all(|&b| a == b || answer[a] != answer[b])) {
                merged.iter().for_each(|&cell| cage_of[cell] = merged[0]);
            }
        }
        // Some cells have no cage, and one cage overlaps others.
        let cage = |first| (0..36).filter(|&cell| cage_of[cell] == first).collect::<Vec<usize>>();
        let mut cages: Vec<_> =
            (0..36).map(cage).filter(|cage| !cage.is_empty() && random.below(4) > 0).collect();
        cages.insert(random.below(cages.len()), vec![20, 21]);
        let sum = |grid: &[i64], cage: &[usize]| cage.iter().map(|&cell| grid[cell]).sum::<i64>();
        let mut text = format!("grid: {SIX}\n");
        for cage in &cages {
            let cells: Vec<String> =
                cage.iter().map(|cell| format!("r{}c{}", cell / 6 + 1, cell % 6 + 1)).collect();
            text += &format!("cage {}: {}\n", sum(answer, cage), cells.join(" "));
        }
        let obeys = |grid: &[i64], cage: &[usize]| {
            sum(grid, cage) == sum(answer, cage)
                && cage.iter().all(|&a| cage.iter().all(|&b| a == b || grid[a] != grid[b]))
        };
        let expected = grids.iter().filter(|grid| cages.iter().all(|cage| obeys(grid, cage))).count();
        assert_eq!(count(&read(&text)), expected as u64, "{text}");
    }
}

#[test]
fn marks_that_cannot_be_met_leave_no_solution() {
    let rules = [
        "cage 0: r1c1",
        "cage 999999: r1",
        "cage: r1 r2c1",
        "thermometer: r1c1 r1c2 r1c1",
        "sandwich 999999: r1",
        "renban: r1 r2c1",
        "ratio 0: r1c1 r1c2",
        "difference 0: r1c1 r1c2",
        "whispers 9: r1c1 r2c2",
        "arrow: r1c1 r1c2 r1c1",
        "candidates: r1c1={}",
    ];
    for rule in rules {
        assert_eq!(check(&read(&format!("box: 2x2\n{rule}"))), "none", "{rule}");
    }
}

#[test]
fn only_puzzles_with_the_same_rules_share_a_model() {
    let shapes: Vec<_> = texts().map(|text| read(&text).shape().unwrap()).collect();
    assert!((0..shapes.len()).all(|position| !shapes[..position].contains(&shapes[position])));
    assert_eq!(read(PUZZLE).shape(), read(ANSWER).shape());
}

#[test]
fn a_broken_rule_is_named() {
    let answer: Vec<i64> = ANSWER.bytes().map(|digit| (digit - b'0').into()).collect();
    let broken = |rule: &str| read(&format!("box: 3x3\n{rule}")).verify(&answer).unwrap_err().to_string();
    assert_eq!(broken("cage 10: r1c1 r1c2"), "cage 10 at r1c1: the sum is 9, not 10 (r1c1, r1c2)");
    assert_eq!(broken("rules: diagonal"), "diagonal-down: 2 appears twice (r3c3, r6c6)");
    assert_eq!(broken("candidates: r1c1={1,2}"), "r1c1={1,2}: the answer has 6 (r1c1)");
}

#[test]
fn marks_on_a_large_grid_leave_the_grids_that_their_statements_do() {
    const SIDE: usize = 18;
    let value = |cell: usize| (cell / SIDE % 3 * 6 + cell / SIDE / 3 + cell % SIDE) % SIDE + 1;
    // The first three rows may change places within each column that is left blank.
    let is_blank = |cell: usize| cell < 3 * SIDE && [0, 5].contains(&(cell % 6));
    let cells =
        (0..SIDE * SIDE).map(|cell| if is_blank(cell) { ".".to_owned() } else { value(cell).to_string() });
    let grid = format!("grid: {}\n", cells.collect::<Vec<_>>().join(","));
    let all = read(&grid).run(&Task::solve_all()).unwrap().answers().to_vec();

    fn between_crusts(row: &[i64]) -> i64 {
        let place = |crust| row.iter().position(|&value| value == crust).unwrap();
        row[place(1).min(place(18)) + 1..place(1).max(place(18))].iter().sum()
    }
    let seventeen: String = (1..=17).map(|column| format!(" r1c{column}")).collect();
    type Holds = fn(&[i64]) -> bool;
    let cases: [(String, Holds); 3] = [
        ("sandwich 152: r1".to_owned(), |grid| between_crusts(&grid[..SIDE]) == 152),
        (format!("renban:{seventeen}"), |grid| [1, 18].contains(&grid[17])),
        // The circle spells 1 and then 14, and the shaft adds up to that.
        ("arrow 2: r1c1 r1c14 r4c17 r4c16 r4c15 r4c14 r4c13 r4c12 r4c11 r4c8".to_owned(), |grid| {
            let shaft: i64 =
                [17, 16, 15, 14, 13, 12, 11, 8].iter().map(|column| grid[3 * SIDE + column - 1]).sum();
            format!("{}{}", grid[0], grid[13]) == shaft.to_string()
        }),
    ];
    for (mark, holds) in cases {
        let (puzzle, expected) =
            (read(&format!("{grid}{mark}")), all.iter().filter(|grid| holds(grid)).count());
        assert!((1..all.len()).contains(&expected), "{mark}: {expected}");
        assert_eq!(count(&puzzle), expected as u64, "{mark}");
        assert!(all.iter().all(|grid| puzzle.verify(grid).is_ok() == holds(grid)), "{mark}");
    }
}
