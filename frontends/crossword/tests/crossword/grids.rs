//! No row of a grid is lost or invented, and text that has no grid is no crossword.

use quandary_crossword::Crossword;
use quandary_puzzle::{Options, Puzzle};

use crate::{block, check, dictionary, read_with, refusal, refusal_with, text, words};

fn ways() -> [Options; 3] {
    [dictionary("cat\ncow\nare"), words("cat cow are toe"), Options::new().for_conversion()]
}

#[test]
fn a_rebus_is_refused_by_name_in_any_row() {
    for (grid, place) in [
        ("[HEART]__\n___\n___", "1:1"),
        ("[HEART]..\n...\n...", "1:1"),
        ("[HEART]AB\n...\n...", "1:1"),
        ("Love\n\n.{HEART}.\n.#.\n...", "3:2"),
        ("___\n_(HEART)_\n___", "2:2"),
        ("...\n...\n..[HEART]", "3:3"),
        ("[HEART]__/___/___", "1:1"),
    ] {
        for options in ways() {
            let said = refusal_with(grid, &options);
            assert!(said.starts_with(&format!("{place}: this crossword has a rebus")), "{grid}\n{said}");
        }
    }
}

#[test]
fn a_first_row_with_a_mistake_is_no_title() {
    for grid in ["A$_\n___\n___", "A$.\n...\n...", "A@BC_\n___\n___"] {
        for options in ways() {
            assert!(refusal_with(grid, &options).starts_with("1:2: expected a block"), "{grid}");
        }
    }
    assert!(refusal_with("CA.\n....\n.#..\n....", &dictionary("cat")).starts_with("1:"));
}

#[test]
fn a_short_row_is_refused_and_not_filled_out() {
    for grid in ["....\n...\n....", "  ....\n  ...\n  ....", ". . . .\n. . .\n. . . .", "CAT#\nO#A\nWARE"] {
        for options in ways() {
            let said = refusal_with(grid, &options);
            assert!(said.starts_with("2:") && said.contains("a row of 4 cells, found 3"), "{grid}\n{said}");
        }
    }
}

#[test]
fn ragged_rows_are_read_where_the_words_the_spaces_or_the_flag_show_them() {
    assert_eq!(check("...\n..\n\ncat ox co ax"), "cat/ox#");
    let outline = |grid, options: Options| text(&read_with(grid, &options.for_conversion()), "line");
    assert_eq!(outline("...\n..", block("space")), "___/__#\n");
    assert_eq!(outline("...\n.\n.", Options::new()), "___/_##/_##\n");
    assert_eq!(outline("....\n. .\n....", Options::new()), "____/_#_#/____\n");
}

#[test]
fn a_codeword_is_refused_by_name() {
    for grid in [
        "123\n4#5\n672",
        "1 2 3\n4 # 5\n6 7 2",
        "C 12 3\n4 # 15\n# 7 2",
        "1,12,3\n4,.,15\n6,7,2",
        "123/4#5/672",
    ] {
        for options in &ways()[..2] {
            assert!(refusal_with(grid, options).contains("(a codeword)"), "{grid}");
        }
    }
    assert_eq!(check("123\n4##\n\n123 14"), "123/4##");
}

#[test]
fn text_with_no_grid_is_no_crossword() {
    for text in [
        "#hello",
        "n/a",
        "and/or",
        "e-mail",
        "what?",
        "-----\nmilk\neggs\nbread",
        "Shopping\n--------\nmilk, eggs, bread",
        "To buy\n------\nmilk\n------\neggs",
        "- milk\n- eggs",
    ] {
        refusal(text);
        assert!(Crossword::read_with(text.as_bytes(), &Options::new().for_conversion()).is_err(), "{text}");
    }
    assert_eq!(check("-----\n\nbread"), "bread");
}
