//! Each modern mark, and each rule of a setter's own, leaves exactly the grids that its plain statement leaves.

use std::collections::BTreeSet;

use super::variants::{Grid, SIX};
use super::*;

type Meaning = fn(&Grid<'_>) -> bool;

const ROW_3: [usize; 6] = [31, 32, 33, 34, 35, 36];
const COLUMN_3_UP: [usize; 6] = [63, 53, 43, 33, 23, 13];

impl Grid<'_> {
    fn all(&self, cells: &[usize]) -> Vec<i64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn times(&self, digit: i64, cells: &[usize]) -> usize {
        cells.iter().filter(|&&cell| self.at(cell) == digit).count()
    }

    fn sorted(&self, cells: &[usize]) -> Vec<i64> {
        let mut digits = self.all(cells);
        digits.sort_unstable();
        digits
    }

    /// Each row and column, from both ends.
    fn lines(&self) -> Vec<Vec<i64>> {
        let line = |line: usize, is_row: bool| {
            Vec::from_iter((1..=6).map(|at| self.at(if is_row { 10 * line + at } else { 10 * at + line })))
        };
        let forwards = (1..=6).flat_map(|number| [line(number, true), line(number, false)]);
        forwards.flat_map(|line| [line.iter().rev().copied().collect(), line]).collect()
    }

    fn blocks_have_three(&self, class_of: fn(i64) -> i64) -> bool {
        let classes =
            |first: usize| BTreeSet::from_iter([0, 1, 10, 11].map(|step| class_of(self.at(first + step))));
        (1..6).all(|row| (1..6).all(|column| classes(10 * row + column).len() == 3))
    }
}

const MARKS: &[(&str, Meaning)] = &[
    ("sum 9: r3c3 r4c4 r5c5", |g| g.sum(&[33, 44, 55]) == 9),
    ("sum 22: r3c1 r3c2 r3c3 r3c4 r5c5 r5c6", |g| g.sum(&[31, 32, 33, 34, 55, 56]) == 22),
    ("look-and-say 2 3 0 1: r3c3 r4c4 r5c5 r6c2", |g| {
        g.times(3, &[33, 44, 55, 62]) == 2 && g.times(1, &[33, 44, 55, 62]) == 0
    }),
    ("contains 2 2 5: r3c3 r4c4 r5c5 r6c2", |g| {
        g.times(2, &[33, 44, 55, 62]) >= 2 && g.times(5, &[33, 44, 55, 62]) >= 1
    }),
    ("contains-exactly 2 5: r3c3 r4c4 r5c5 r6c2", |g| {
        g.times(2, &[33, 44, 55, 62]) == 1 && g.times(5, &[33, 44, 55, 62]) == 1
    }),
    ("rellik 6: r3c3 r3c4 r4c4", |g| {
        g.differ(&[33, 44])
            && [&[33][..], &[34], &[44], &[33, 34], &[33, 44], &[34, 44], &[33, 34, 44]]
                .iter()
                .all(|set| g.sum(set) != 6)
    }),
    ("equality-cage: r3c3 r3c4 r4c4 r5c4", |g| {
        let digits = g.all(&[33, 34, 44, 54]);
        g.differ(&[33, 34, 44, 54])
            && digits.iter().filter(|&d| d % 2 == 1).count() == 2
            && digits.iter().filter(|&&d| d < 4).count() == 2
    }),
    ("lunchbox 4: r3c2 r3c3 r3c4 r4c4", |g| {
        let (digits, sorted) = (g.all(&[32, 33, 34, 44]), g.sorted(&[32, 33, 34, 44]));
        let [a, b] = [sorted[0], sorted[3]].map(|crust| digits.iter().position(|&d| d == crust).unwrap());
        g.differ(&[32, 33, 34, 44]) && digits[a.min(b) + 1..a.max(b)].iter().sum::<i64>() == 4
    }),
    ("quadruple 1 1 4: r4c3 r4c4 r5c3 r5c4", |g| {
        g.times(1, &[43, 44, 53, 54]) == 2 && g.times(4, &[43, 44, 53, 54]) > 0
    }),
    ("clone: r3c1 r3c2 / r5c4 r5c5", |g| g.all(&[31, 32]) == g.all(&[54, 55])),
    ("same-digits: r3c1 r3c2 r4c4 / r5c4 r5c5 r6c3", |g| g.sorted(&[31, 32, 44]) == g.sorted(&[54, 55, 63])),
    ("equal-sums: r3c1 r3c2 / r5c4 r5c5 r6c3 / r4c5 r2c4", |g| {
        g.sum(&[31, 32]) == g.sum(&[54, 55, 63]) && g.sum(&[31, 32]) == g.sum(&[45, 24])
    }),
    ("minimum: r4c4\nminimum: r4c5", |g| {
        [34, 43, 54].iter().all(|&c| g.at(44) < g.at(c)) && [35, 46, 55].iter().all(|&c| g.at(45) < g.at(c))
    }),
    ("maximum: r6c1", |g| g.at(61) > g.at(51).max(g.at(62))),
    ("greater-than: r4c3 r3c3", |g| g.at(43) > g.at(33)),
    ("slow-thermometer: r3c3 r4c4 r5c5 r6c5", |g| g.all(&[33, 44, 55, 65]).is_sorted()),
    ("between: r3c2 r4c3 r4c4 r5c5", |g| {
        [43, 44].iter().all(|&c| g.at(32).min(g.at(55)) < g.at(c) && g.at(c) < g.at(32).max(g.at(55)))
    }),
    ("lockout: r3c2 r4c3 r5c4", |g| {
        (g.at(32) - g.at(54)).abs() >= 3
            && !(g.at(32).min(g.at(54))..=g.at(32).max(g.at(54))).contains(&g.at(43))
    }),
    ("region-sum: r3c2 r3c3 r3c4 r4c4 r5c4", |g| {
        g.sum(&[32, 33]) == g.sum(&[34, 44]) && g.at(54) == g.sum(&[32, 33])
    }),
    ("region-sum: r3c3 r3c4 r4c4 r4c3 r3c3", |g| g.sum(&[33, 43]) == g.sum(&[34, 44])),
    ("entropic: r3c2 r4c3 r4c4 r5c5", |g| {
        g.all(&[32, 43, 44, 55])
            .windows(3)
            .all(|w| BTreeSet::from_iter(w.iter().map(|d| (d + 1) / 2)).len() == 3)
    }),
    ("modular: r3c2 r4c3 r4c4 r5c5", |g| {
        g.all(&[32, 43, 44, 55]).windows(3).all(|w| BTreeSet::from_iter(w.iter().map(|d| d % 3)).len() == 3)
    }),
    ("parity: r3c2 r4c3 r4c4", |g| g.sum(&[32, 43]) % 2 == 1 && g.sum(&[43, 44]) % 2 == 1),
    ("dutch-whispers: r3c3 r4c4", |g| (g.at(33) - g.at(44)).abs() >= 4),
    ("nabner: r3c3 r4c4 r5c5", |g| g.sorted(&[33, 44, 55]).windows(2).all(|w| w[1] - w[0] > 1)),
    ("zipper: r3c2 r3c3 r4c4 r5c5 r5c6", |g| g.sum(&[32, 56]) == g.at(44) && g.sum(&[33, 55]) == g.at(44)),
    ("zipper: r3c2 r3c3 r4c4 r5c5", |g| g.sum(&[32, 55]) == g.sum(&[33, 44])),
    ("ten-line: r3c2 r3c3 r4c4 r5c5", |g| {
        g.sum(&[32, 33, 44, 55]) == 10 || g.sum(&[32, 33]) == 10 && g.sum(&[44, 55]) == 10
    }),
    ("ten-line 7: r3c3 r3c4 r4c4 r4c3 r3c3", |g| {
        g.sum(&[33, 34, 44, 43]) == 7
            || g.sum(&[33, 34, 44, 43]) == 14 && [34, 43].iter().any(|&c| g.sum(&[33, c]) == 7)
    }),
    ("double-arrow: r3c2 r4c3 r4c4 r5c5", |g| g.sum(&[32, 55]) == g.sum(&[43, 44])),
    ("pill-arrow: r5c4 r5c5 r4c4 r3c3 r3c2", |g| 10 * g.at(54) + g.at(55) == g.sum(&[44, 33, 32])),
    ("sequence: r3c3 r4c4 r5c5", |g| g.sum(&[33, 55]) == 2 * g.at(44)),
    ("x-sum 10: r3", |g| g.sum(&ROW_3[..g.at(31) as usize]) == 10),
    ("skyscraper 3: r6c3-r1c3", |g| {
        (0..6).filter(|&n| g.all(&COLUMN_3_UP[..=n]).iter().max() == Some(&g.at(COLUMN_3_UP[n]))).count() == 3
    }),
    ("hidden-skyscraper 3: r3", |g| {
        (1..6).find(|&n| g.at(ROW_3[n]) < g.at(ROW_3[n - 1])).is_some_and(|n| g.at(ROW_3[n]) == 3)
    }),
    ("numbered-room 2: r6c3-r1c3", |g| g.at(COLUMN_3_UP[g.at(63) as usize - 1]) == 2),
    ("full-rank 10: r3", |g| {
        g.lines().iter().filter(|&line| *line < g.all(&ROW_3)).count() == 9
            && g.lines().iter().filter(|&line| *line == g.all(&ROW_3)).count() == 1
    }),
    ("shared-rank 10: r3", |g| g.lines().iter().filter(|&line| *line < g.all(&ROW_3)).count() == 9),
    ("rules: distinct-ranks", |g| BTreeSet::from_iter(g.lines()).len() == 24),
    ("column-index: r3c1 r5c2", |g| g.at(30 + g.at(31) as usize) == 1 && g.at(50 + g.at(52) as usize) == 2),
    ("row-index: r3c4", |g| g.at(10 * g.at(34) as usize + 4) == 3),
    ("box-index: r3c5", |g| g.at([34, 35, 36, 44, 45, 46][g.at(35) as usize - 1]) == 2),
    ("value-index: r3c1 r4c2 r5c3 r5c4 r5c5", |g| g.at(42) <= 3 && g.at(52 + g.at(42) as usize) == g.at(31)),
    ("counting-circles: r3c3 r4c4 r5c5", |g| {
        [vec![1, 2, 2], vec![3, 3, 3]].contains(&g.sorted(&[33, 44, 55]))
    }),
    ("count-distinct: r6c1 / r3c3 r4c4 r5c5", |g| {
        BTreeSet::from_iter(g.all(&[33, 44, 55])).len() as i64 == g.at(61)
    }),
    ("among 2 1 6: r3c3 r4c4 r5c5", |g| g.times(1, &[33, 44, 55]) + g.times(6, &[33, 44, 55]) == 2),
    ("connected 1 2 3: r3c3 r3c4 r3c5", |g| {
        g.all(&[33, 34, 35]).iter().any(|&d| d < 4) && !(g.at(33) < 4 && g.at(34) > 3 && g.at(35) < 4)
    }),
    ("rules: global-entropy", |g| g.blocks_have_three(|digit| (digit + 1) / 2)),
    ("rules: global-mod", |g| g.blocks_have_three(|digit| digit % 3)),
    ("rules: anti-taxicab", |g| {
        (0..36).all(|a| {
            (0..a).all(|b: usize| {
                g.0[a] != g.0[b] || g.0[a] as usize != (a / 6).abs_diff(b / 6) + (a % 6).abs_diff(b % 6)
            })
        })
    }),
];

const OWN_RULES: &[(&str, Meaning)] = &[
    ("neighbours a * b % 4 == 0 or a > b + 3: r3c3 r4c4 r5c5", |g| {
        g.all(&[33, 44, 55]).windows(2).all(|w| w[0] * w[1] % 4 == 0 || w[0] > w[1] + 3)
    }),
    ("all-pairs abs(a - b) in {1, 3-4}: r3c3 r4c4 r5c5", |g| {
        [[33, 44], [33, 55], [44, 55]].iter().all(|&[a, b]| [1, 3, 4].contains(&(g.at(a) - g.at(b)).abs()))
    }),
    ("all-pairs a <= b + 1: r3c3 r4c4 r5c5", |g| {
        g.at(33) <= g.at(44).min(g.at(55)) + 1 && g.at(44) <= g.at(55) + 1
    }),
    ("pattern [^1-3]+(1|2.)?: r3c3 r4c4 r5c5", |g| {
        g.at(33) > 3 && (g.at(44) == 2 || g.at(44) > 3 && ![2, 3].contains(&g.at(55)))
    }),
    ("pattern .*(1.{1,2}6).*: r3", |g| {
        (0..6).any(|n| g.at(ROW_3[n]) == 1 && ROW_3.iter().skip(n + 2).take(2).any(|&c| g.at(c) == 6))
    }),
    (
        "machine peaks:\n start last = 0, rises = 0\n next rises = rises + (digit > last), last = digit\n end rises = 4\nfollows peaks: r3",
        |g| g.all(&ROW_3).windows(2).filter(|w| w[1] > w[0]).count() == 3,
    ),
    (
        "machine halves:\n start total = 0, sign = 1\n each digit != 6\n next total = total + sign * digit\n gap sign = -sign\n end total = 1\nfollows halves: r3c3 r3c4 / r5c5",
        |g| g.sum(&[33, 34]) == g.at(55) + 1 && g.times(6, &[33, 34, 55]) == 0,
    ),
    (
        "machine t:\n 0 -> 0 on 1 2 3 4 5 6, 1 on 1\n 1 -> 2 on 3 4\n accept 2\nfollows t: r3c3 r4c4 r5c5",
        |g| g.at(44) == 1 && [3, 4].contains(&g.at(55)),
    ),
    ("require: 2*r3c3 - r4c4 + 3 = r5c5 + r6c1", |g| 2 * g.at(33) - g.at(44) + 3 == g.sum(&[55, 61])),
    ("require: r3c3 * r4c4 + r5c5 / 2 > 12 - max(r6c1, r6c2)", |g| {
        g.at(33) * g.at(44) + g.at(55) / 2 > 12 - g.at(61).max(g.at(62))
    }),
    ("require: (r3c3 > 3) + (r4c4 > 3) + (r5c5 > 3) != 2", |g| {
        g.all(&[33, 44, 55]).iter().filter(|&&d| d > 3).count() != 2
    }),
    ("require: r3c3 + r4c4 + r5c5 in {6, 12-13}", |g| [6, 12, 13].contains(&g.sum(&[33, 44, 55]))),
    ("require: not (r3c3 = 1 or r4c4 < r5c5 and r6c1 = 2)", |g| {
        !(g.at(33) == 1 || g.at(44) < g.at(55) && g.at(61) == 2)
    }),
    ("require: r6c1 = if r3c3 > r4c4 then r5c5 else 2", |g| {
        g.at(61) == if g.at(33) > g.at(44) { g.at(55) } else { 2 }
    }),
    ("require: [arrow: r3c3 r4c4 r5c5]\n  or [thermometer: r3c3 r4c4 r5c5] and r6c1 = 2", |g| {
        g.at(33) == g.sum(&[44, 55]) || g.at(33) < g.at(44) && g.at(44) < g.at(55) && g.at(61) == 2
    }),
    ("require: r6c1 % 2 = 0 implies [renban: r3c3 r4c4 r5c5] or [x-sum 10: r3]", |g| {
        g.at(61) % 2 == 1
            || g.sorted(&[33, 44, 55]).windows(2).all(|w| w[1] == w[0] + 1)
            || g.sum(&ROW_3[..g.at(31) as usize]) == 10
    }),
];

fn agree_with_brute_force(cases: &[(&str, Meaning)]) {
    let mut givens = Vec::from_iter(SIX.chars().map(|cell| cell.to_digit(10).map_or(0, i64::from)));
    let all = completions(&mut givens, 6, &|a, b| a.1 == b.1 && sees((2, 3), 6, a.0, b.0), usize::MAX);
    for &(rule, holds) in cases {
        let puzzle = read(&format!("grid:\n{SIX}\n{rule}\n"));
        let wanted = BTreeSet::from_iter(all.iter().filter(|grid| holds(&Grid(grid))));
        assert!(
            wanted.len() < all.len() && (!wanted.is_empty() || rule.starts_with("rules")),
            "{rule} tests nothing"
        );
        let outcome = puzzle.run(&Task::solve_all()).unwrap();
        assert!(
            outcome.answers().len() == wanted.len()
                && outcome.answers().iter().all(|own| wanted.contains(own)),
            "{rule}"
        );
        assert!(
            all.iter().step_by(7).all(|grid| puzzle.verify(grid).is_ok() == wanted.contains(grid)),
            "the verifier of {rule}"
        );

        for form in ["variant", "link"] {
            assert_eq!(read(&written(&puzzle, form).unwrap()), puzzle, "{rule} as {form}");
        }
        if let Ok(text) = written(&puzzle, "fpuzzles") {
            assert_eq!(read(&text), puzzle, "{rule} as {text}");
        }
        match written(&puzzle, "iss") {
            Ok(text) => assert!(
                read(&text) == puzzle || count(&read(&text)) == wanted.len() as u64,
                "{rule} as {text}"
            ),
            Err(error) => {
                assert!(rule.contains("global") || rule.starts_with("connected"), "{rule}: {error}")
            }
        }
    }
}

#[test]
fn each_modern_rule_agrees_with_brute_force() {
    agree_with_brute_force(MARKS);
}

#[test]
fn each_rule_of_a_setters_own_agrees_with_brute_force() {
    agree_with_brute_force(OWN_RULES);
}

#[test]
fn each_five_has_its_flatmate() {
    let grid = format!("{}{}", ".".repeat(27), &ANSWER[27..]);
    let has_mates = |g: &&Vec<i64>| {
        (0..81).all(|at| g[at] != 5 || at >= 9 && g[at - 9] == 1 || at < 72 && g[at + 9] == 9)
    };
    for mut text in [grid, ".".repeat(81)] {
        let found = read(&format!("{text} rules=dutch-flatmates"))
            .run(&Task::solve_up_to(20))
            .unwrap()
            .answers()
            .to_vec();
        assert!(found.iter().all(|grid| has_mates(&grid)));
        if let Some(first) = found.first() {
            text = first
                .iter()
                .enumerate()
                .map(|(at, digit)| if at < 27 { ".".to_owned() } else { digit.to_string() })
                .collect();
        }
        let plain = read(&text).run(&Task::solve_all()).unwrap().answers().to_vec();
        assert_eq!(
            count(&read(&format!("{text} rules=dutch-flatmates"))),
            plain.iter().filter(has_mates).count() as u64
        );
    }
}

#[test]
fn no_two_marks_have_one_label() {
    let puzzle = read("box: 2x2\ndifference: r1c1 r1c2\ndifference: r1c1 r2c1\ndifference: r1c1 r2c1");
    let cells = puzzle.model(&mut quandary_engine::Model::new());
    assert_eq!(BTreeSet::from_iter(puzzle.clues(&cells).iter().map(|clue| clue.label().to_owned())).len(), 3);
}
