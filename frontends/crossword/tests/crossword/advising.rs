//! What is suggested for a crossword with no solution.

use quandary_puzzle::{Options, Puzzle, Status, Task};

use crate::generating::generate;
use crate::{dictionary, read, read_with, text, words};

fn advice(file: &str) -> String {
    read(file).solve().unwrap().advice().lines.join("\n")
}

#[test]
fn a_typo_is_named_with_the_word_that_was_meant() {
    let with = |word: &str| advice(&format!("_____\n#_##_\n#_##_\n\n{word}, OAK, EAT"));
    let mended = "with HOUSE the puzzle has one solution";
    assert_eq!(with("HOUSF"), format!("no place for HOUSF; {mended} (FAT for EAT would do too)"));
    assert!(with("HOUES").starts_with(&format!("no place for HOUES; {mended}")), "{}", with("HOUES"));
    assert!(with("HOUS").starts_with(&format!("no place for HOUS; {mended}")), "{}", with("HOUS"));
    assert!(with("HOUSXE").starts_with(&format!("no place for HOUSXE; {mended}")), "{}", with("HOUSXE"));
    assert_eq!(with("ZZZZZ"), "");
}

#[test]
fn a_suggested_word_mends_the_puzzle() {
    let list = "garden marble silver window pencil basket candle forest planet river stone cloud bread tiger";
    let mut found = 0;
    for (seed, word) in (0..).zip(list.split(' ')) {
        let file = text(&generate(&words(list), seed).unwrap(), "drawn");
        let typed = format!("{}q{}", &word[..2], &word[3..]);
        let damaged = file.replace(word, &typed);
        if let Some((fault, rest)) =
            advice(&damaged).strip_prefix("no place for ").and_then(|own| own.split_once("; with "))
        {
            let meant = rest.split(' ').next().unwrap();
            assert_eq!(read(&damaged.replace(fault, meant)).solve().unwrap().status(), Status::Solved);
            assert_eq!((fault, meant), (&*typed, word));
            found += 1;
        } else {
            assert_eq!(read(&damaged).solve().unwrap().status(), Status::Solved, "{damaged}");
        }
    }
    assert!(found >= 3);
}

#[test]
fn an_unfillable_grid_gets_its_region_and_moves_that_work() {
    let list =
        dictionary("abcd\nefgh\nijkl\nmnop\naeim\nbfjn\ncgko\ndhlp\nbcd\neim\nijk\nabc\nmno\ndhl\nqfgh");
    let explained = |grid: &str, options: &Options| {
        read_with(grid, options).run(&Task::check().explained()).unwrap().advice().lines.to_vec()
    };
    let said = explained("____/qfgh/____/____", &list);
    assert_eq!(
        said[..2],
        [
            "the region at fault is from r1c1 to r4c1",
            "move qfgh from 5 across: without it the grid can be filled"
        ]
    );
    let said = explained("____/____/____/____", &list.with_value("exclude", "aeim"));
    assert_eq!(said.last().unwrap(), "with blocks in r1c1, r4c4 the grid can be filled");
}
