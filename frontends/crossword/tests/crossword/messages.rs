//! What is wrong is said in a setter's terms, at the place where it is.

use quandary_puzzle::Options;

use crate::{block, check, read, refusal, refusal_with, words};

#[test]
fn unequal_counts_are_the_reason_for_no_solution() {
    assert_eq!(
        check("_____\n_###_\n_###_\n_###_\n_____\n\nabcde abcde abcde abc"),
        "none: no slots of three letters but 1 such word; 4 slots of five letters but 3 such words"
    );
    assert_eq!(
        check("3 1 1\n0 0 3 h\nox"),
        "none: no slots of two letters but 1 such word; 1 slot of three letters but no such words"
    );
}

#[test]
fn the_slot_that_no_word_fits_is_named() {
    assert_eq!(check("___\n##_\n##z\n\ncat toe"), "none: no word fits 2 down (__z)");
    assert_eq!(check("c_e\n##_\n##_\n\ncat toe"), "none: no word fits 1 across (c_e)");
}

#[test]
fn a_bad_slot_list_is_refused_at_the_fault() {
    for (text, expected) in [
        ("3 3 1\n0 0 3 g\ncat", "2:7: expected the direction `h` or `v`, found `g`"),
        ("3 3 1\n1 0 3 h\ncat", "2:5: this slot leaves the grid on the right: there is room for 2 letters"),
        ("3 3 1\n0 0 3 v\ncat", "2:5: this slot leaves the grid at the bottom"),
        ("3 3 1\n0 0 99999999999999999999999 h\ncat", "2:5: this slot leaves the grid"),
        ("3 3 1\n0 3 3 h\ncat", "2:3: this slot starts outside the grid, whose rows are 0 to 2"),
        ("3 3 1\n-1 0 3 h\ncat", "2:1: expected the slot's column, a whole number, found `-1`"),
        ("3 3 1\n0 0 0 h\ncat", "2:5: a slot needs at least one letter"),
        ("4 1 2\n0 0 3 h\n2 0 2 h\ncat to", "3:1: this slot overlaps `0 0 3 h` at column 2, row 0"),
        ("3 3 2\n0 0 3 h\ncat\ndog", "1:5: the header promises 2 slots, but the file has 1"),
        ("3 3 1\n0 0 3 h\n0 2 3 h\ncat", "3:1: the header promises 1 slot, but the file has 2"),
        ("3 3 2\n0 0 3 h\n0 2 3 h\ncat", "4:4: the header promises 2 words, but the file has 1"),
        ("3 3 1\n0 0 3 h\ncat\ndog", "4:1: the header promises 1 word, but the file has 2"),
        ("3 3 2\n0 0 3\n0 2 3 h\ncat dog", "2:1: expected a slot as `column row length h|v`, found `0 0 3`"),
        ("3 3 2\noops\n0 2 3 h\ncat dog", "2:1: expected a slot as"),
        ("3 3\n0 0 3 h\ncat", "1:1: expected `columns rows slots`, found `3 3`"),
        ("3 x 1\n0 0 3 h\ncat", "1:3: expected the number of rows, a whole number, found `x`"),
        ("0 0 3 h\n0 2 3 h\ncat dog", "1:1: expected `columns rows slots`"),
        ("3 3 0", "1:5: a crossword needs at least one slot"),
        ("3 3 4000000000\n0 0 3 h\ncat", "1:5: a 3 × 3 grid cannot hold so many slots"),
    ] {
        let said = refusal(text);
        assert!(said.starts_with(expected), "{text}\n{said}");
    }
}

#[test]
fn a_bad_drawing_is_refused_at_the_fault() {
    for (text, expected) in [
        ("___#\n__#\n___#\n\ncat", "2:4: expected a row of 4 cells, found 3"),
        ("...#\n...#\n....#\n\ncat", "3:5: expected a row of 4 cells, found 5"),
        ("ab_\n___#\n___#\n\ncat", "1:4: expected a row of 4 cells, found 3"),
        ("___#\n_$_#\n\ncat", "2:2: expected a block, an open cell, a letter or a digit, found `$`"),
        (
            "___#\n_\u{1b}_#\n\ncat",
            "2:2: expected a block, an open cell, a letter or a digit, found `\\u{1b}`",
        ),
        ("___#\n_+_#\n\ncat", "2:2: found `+` in a grid whose blocks are `#`"),
        ("__ß#\n\nfuß", "1:3: a cell holds one letter, but `ß` counts as `ss`"),
        ("___#\n\nca$h", "3:3: expected a letter or digit in the word `ca$h`, found `$`"),
        ("___#\n___#\n", "2:5: expected a list of words"),
        ("_#\n#_\n\ncat", "1:1: the grid has no slot"),
        ("___#\n\ncat\n\n___#\n\ndog", "5:1: expected words, found a row of a grid"),
        (
            "## \n  #\n\nab",
            "1:1: two readings of the grid suit the words equally well; choose --block '#' or",
        ),
    ] {
        let said = refusal(text);
        assert!(said.starts_with(expected), "{text}\n{said}");
    }
}

#[test]
fn a_fault_in_a_separate_list_names_that_file() {
    assert!(refusal_with("___#", &words("cat\nd?g")).starts_with("list:2:2: expected a letter or digit"));
    assert!(refusal_with("___#", &words("\n")).starts_with("list:1:1: expected a list of words, found none"));
}

#[test]
fn the_block_flag_is_not_ignored_for_a_slot_list() {
    assert!(refusal_with("3 1 1\n0 0 3 h\ncat", &block("#")).contains("--block is for drawn grids"));
}

#[test]
fn each_limit_is_named_and_the_largest_grid_is_read() {
    let grid = |rows: usize, columns: usize| ("_".repeat(columns - 1) + "#\n").repeat(rows) + "\nox";
    assert_eq!(read(&grid(1_000, 1_000)).slots().len(), 1_999);
    assert_eq!(refusal(&grid(1_001, 3)), "1001:1: the grid is over the limit of 1,000 rows");
    assert_eq!(refusal(&grid(3, 1_001)), "1:1001: the grid is over the limit of 1,000 columns");
    assert_eq!(refusal("1001 3 1\n0 0 2 h\nox"), "1:1: the grid is over the limit of 1,000 columns");
}

#[test]
fn the_limit_on_words_is_named() {
    let text = format!("__#\n\n{}", "a,".repeat(5_000_001));
    let said = refusal_with(&text, &Options::new().with_form("drawn"));
    assert_eq!(said, "3:10000001: the list is over the limit of 5 million words");
}
