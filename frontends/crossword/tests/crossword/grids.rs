//! No row of a grid is lost or invented, and text that has no grid is no crossword.

use quandary_crossword::Crossword;
use quandary_puzzle::{Options, Puzzle};

use crate::{block, check, dictionary, read_with, refusal, refusal_with, text, words};

fn ways() -> [Options; 3] {
    [dictionary("cat\ncow\nare"), words("cat cow are toe"), Options::new().for_conversion()]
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
