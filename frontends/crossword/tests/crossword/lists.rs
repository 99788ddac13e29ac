//! A list as people print or save it gives the same words as a clean one, in every reader, or is refused by name.

use quandary_crossword::{Crossword, CrosswordGenerator};
use quandary_puzzle::{Generator, Options, Puzzle, Random, Source, Task};

use crate::{check, dictionary, line, read, read_with, refusal, refusal_with, text, verdict, words};

const GRID: &str = "______\n_####_\n_####_\n_####_\n_####_\n_#####\n";
const SOLVED: &str = "TSHIRT/E####I/A####G/B####E/A####R/G#####";
const ENTRIES: [&str; 3] = ["TEABAG", "TIGER", "TSHIRT"];

/// Lists whose looks alone show what their words are.
const PLAIN: &[&str] = &[
    "T-SHIRT\nTIGER\nTEA BAG",
    "T‑SHIRT, TEA\u{a0}BAG, TIGER.",
    "T'SHIRT\nTI\u{200b}G\u{200d}ER\u{200b}\n\u{200b}\nTEA\u{ad}BAG!",
    "1. TSHIRT\n2. TEA BAG\n3. TIGER",
    "1)TSHIRT\n2)TEABAG\n10)TIGER",
    "1.\tTSHIRT\t3.\tTIGER\n2.\tTEA BAG",
    "1 TSHIRT\n2 TEABAG\n3 TIGER",
    "1,TSHIRT\n2,TEABAG\n3,TIGER",
    "(1) TSHIRT\n(2) TEABAG\n(3) TIGER",
    "1- TSHIRT\n2- TEABAG\n3- TIGER",
    "① TSHIRT\n② TEABAG\n③ TIGER",
    "tshirt/SM\nteabag\ntiger",
    "TSHIRT/SM\nTEABAG/S\nTIGER/M",
    "a) TSHIRT\nb) TEABAG\nc) TIGER",
    "• TSHIRT (6)\n• TEA BAG (3,3)\n• TIGER (5 letters)",
    "- TSHIRT\n- TEA BAG\n- TIGER",
    "* **TSHIRT**\n* TEABAG\n* TIGER",
    "- [ ] TSHIRT\n- [x] TEABAG\n- [ ] TIGER",
    "5 letters    6 letters\nTIGER        T-SHIRT\n             TEA BAG",
    "5 letters,6 letters\nTIGER,TSHIRT\n,TEABAG",
    "5 letters: TIGER    6 letters: TSHIRT, TEA BAG",
    "Mots de 5 lettres\nTIGER\n\nMots de 6 lettres\nTSHIRT\nTEABAG",
    "5 БУКВ\nTIGER\n6 БУКВ\nTSHIRT\nTEABAG",
    "5文字\nTIGER\n6文字\nTSHIRT\nTEABAG",
    "Across:\nTSHIRT\nDown:\nTEABAG\nTIGER",
    "TSHIRT;50\nTEA BAG;60\nTIGER;7",
    "TSHIRT;50;to wear\nTEABAG;60\nTIGER",
    "TSHIRT 50\nTEA BAG 60\nTIGER 100",
    "TSHIRT,50\nTEABAG, 60\nTIGER,100",
    "TSHIRT:50\nTEA BAG: 60\nTIGER:100",
    "TSHIRT\t50\nTEABAG\t60\nTIGER\t100",
    "TSHIRT|50\nTEABAG | 60\nTIGER = 100",
    "\"TSHIRT\",\"50\"\n\"TEA BAG\",\"60.0\"\n\"TIGER\",\"100\"",
    "Word;Score\nTSHIRT;5.00E+01\nTEABAG;60\nTIGER;100",
    "Mine\n\nclue,word\n\"Top, of a kind\",TSHIRT\nIt brews,TEA BAG\n\"A \"\"cat\"\"\",TIGER\n,",
    "3\ntshirt/SM\nteabag/S\tpo:noun\ntiger",
    "tshirt/SM\nteabag/S\ntiger",
    "TSHIRT TEABAG TIGER",
    "TSHIRT, TEA BAG and TIGER",
    "tshirt, teabag, and tiger.",
    "TSHIRT, TEABAG und TIGER. Viel Spaß!",
    "i. TSHIRT\nii. TEABAG\niii. TIGER",
    "[\"TSHIRT\", \"TEA BAG\", \"TIGER\"]",
];

/// Lists with a closing line, which in a dictionary is one more phrase.
const CLOSED: &[&str] = &[
    "TSHIRT\nTEABAG\nTIGER\nHave fun!",
    "tshirt\nteabag\ntiger\n\nGood luck, and have fun!",
    "TSHIRT\nTEABAG\nTIGER\n\n© 2024 Puzzle Co.\nhttps://example.org/1",
];

/// Lists that need the slots to say what they hold.
const DOUBTFUL: &[&str] = &[
    "T-SHIRT\nTEA BAG\nTIGER",
    "TEA BAG\nT SHIRT\nTIGER",
    "TSHIRT TEABAG\nTIGER",
    "tshirt, tea bag and tiger",
    "TSHIRT, TEABAG and\nTIGER",
    "TSHIRT\nTEABAG\nand TIGER",
    "TSHIRT, TEABAG, TIGER. Have fun",
    "5 letters: tiger\n6 letters: tshirt and teabag",
    "TSHIRT\nPage 1 of 2\nTEABAG\nTIGER",
    "| Word |\n|---|\n| TSHIRT |\n| TEABAG |\n| TIGER |",
    "My puzzle\nby Ann Lee\n\nTSHIRT\nTEABAG\nTIGER",
    "T\nTSHIRT\nTEABAG\nTIGER",
    "TSHIRT/TEABAG/TIGER",
    "T/SHIRT\nTEABAG\nTIGER",
    "1. TSHIRT 2. TEABAG 3. TIGER",
    "A. TSHIRT\nB. TEABAG\nC. TIGER",
    "TSHIRT 50 TEABAG 60 TIGER 70",
    "ACROSS\n1. TSHIRT\nDOWN\n1. TEABAG\n2. TIGER",
    "FÜNF BUCHSTABEN\nTIGER\nSECHS BUCHSTABEN\nTSHIRT\nTEABAG",
    "5\nTIGER\n6\nTSHIRT\nTEABAG",
    "TSHIRT\ta top\nTEABAG\tit brews, slowly\nTIGER\ta cat",
    "TSHIRT,a top\nTEA BAG,it brews\nTIGER,a cat",
    "5 llythyren\nTIGER\n6 llythyren\nTSHIRT\nTEABAG",
    "5 letters\n---------\nTIGER\n\n6 letters\n---------\nTSHIRT\nTEABAG",
    "Odds & ends, mostly T!\n\nT-SHIRT\nTEA BAG\nTIGER",
    "Things\nTSHIRT\nTEABAG\nTIGER",
    "camiseta: TSHIRT\nbolsita: TEA BAG\ntigre: TIGER",
    "TSHIRT: a top (50% cotton)\nTEABAG: it brews\nTIGER: a cat, striped",
    "TSHIRT - top\nTEA BAG - sachet\nTIGER - cat",
    "TSHIRT (a top)\nTEABAG\nTIGER (cat)",
];

fn file(text: &str) -> Source {
    Source::read("list", text.as_bytes()).unwrap()
}

fn generated(list: &str) -> Result<Crossword, String> {
    let generator = CrosswordGenerator::new(&words(list), &Task::generate(None));
    Ok(generator.map_err(|error| error.to_string())?.generate(&mut [Random::new(1, 0)]).remove(0).unwrap())
}

fn laid_out(list: &str) -> Vec<String> {
    let line =
        text(&generated(list).unwrap_or_else(|error| panic!("{error}\n{list}")), "line").to_uppercase();
    let mut words: Vec<String> = line.trim().split([' ', ',']).skip(1).map(str::to_owned).collect();
    words.sort();
    words
}

/// Every word of up to 12 letters that the options offer.
fn offered(options: &Options) -> Vec<String> {
    let of_length = |length| {
        let crossword = read_with(&"_".repeat(length), options);
        let outcome = crossword.run(&Task::solve_all()).unwrap();
        outcome.answers().iter().map(|answer| line(&crossword, answer).to_uppercase()).collect::<Vec<_>>()
    };
    let mut words: Vec<String> = (2..=12).flat_map(of_length).collect();
    words.sort();
    words
}

#[test]
fn a_fill_in_reads_its_list_as_printed() {
    for list in PLAIN.iter().chain(CLOSED).chain(DOUBTFUL) {
        assert_eq!(verdict(&read_with(GRID, &words(list))).to_uppercase(), SOLVED, "{list}");
        assert_eq!(check(&format!("{GRID}\n{list}")).to_uppercase(), SOLVED, "{list}");
        assert_eq!(check(&format!("{list}\n\n{GRID}")).to_uppercase(), SOLVED, "{list}");
    }
}

#[test]
fn the_generator_reads_its_list_as_printed() {
    for list in PLAIN.iter().chain(CLOSED).chain(&DOUBTFUL[..1]).filter(|list| !list.contains("clue,word")) {
        assert_eq!(laid_out(list), ENTRIES, "{list}");
    }
}

#[test]
fn a_dictionary_and_a_file_of_exclusions_read_as_printed() {
    for list in PLAIN {
        assert_eq!(offered(&dictionary(list)), ENTRIES, "{list}");
        let options = dictionary("TSHIRT\nTEABAG\nTIGER\nTAPIR").with_file("exclude-file", file(list));
        assert_eq!(offered(&options), ["TAPIR"], "{list}");
    }
}

#[test]
fn a_score_counts_after_any_separator() {
    for between in [";", " ", ",", ", ", ":", ": ", "\t", "|", "=", "   ", "/"] {
        // The padding lets the lines take the quick way.
        let list = format!("CAT{between}50\nCOW{between}49\nEMU{between}100\n{}", "#\n".repeat(20));
        assert_eq!(offered(&dictionary(&list).with_value("min-score", "50")), ["CAT", "EMU"], "{list}");
    }
    assert_eq!(offered(&dictionary("60 CAT\n20 COW").with_value("min-score", "50")), ["CAT"]);
}

#[test]
fn numbers_and_punctuation_that_few_entries_have_are_their_own() {
    let common = "CAT\n".repeat(100);
    let list = format!("CATCH 22\nAC/DC\nYES, SIR\nALIEN: III\n7 UP\n{common}");
    assert_eq!(offered(&dictionary(&list)), ["7UP", "ACDC", "ALIENIII", "CAT", "CATCH22", "YESSIR"]);
    assert_eq!(offered(&dictionary("CATCH 22;50\n1,234;50")), ["1234", "CATCH22"]);
    assert_eq!(offered(&dictionary("1234,5678,90")), ["1234", "5678", "90"]);
    assert_eq!(check("_______#___\n\nCATCH 22\nCAT"), "CATCH22#CAT");
}

#[test]
fn a_word_scored_zero_is_banned_unless_it_is_asked_for() {
    let options = dictionary("CAT;1\nCOW;0\nEMU;-5");
    assert_eq!(offered(&options), ["CAT"]);
    assert_eq!(offered(&options.with_value("min-score", "0")), ["CAT", "COW"]);
}

#[test]
fn a_later_list_replaces_a_score_that_it_states() {
    let lists = |later| {
        dictionary("ANT;80\nCAT;80\nCOW;80\nEMU;0")
            .with_file("dictionary", file(later))
            .with_value("min-score", "60")
    };
    assert_eq!(offered(&lists("COW;10\nEMU;70\nCAT")), ["ANT", "CAT", "EMU"]);
    assert_eq!(offered(&lists("COW;10").with_file("dictionary", file("cow;61\nant;0"))), ["CAT", "COW"]);
}

#[test]
fn a_comma_among_digits_parts_thousands_or_numbers_as_the_slots_require() {
    assert_eq!(check("____\n_###\n_###\n_###\n_###\n\n1,234\n15,678"), "1234/5###/6###/7###/8###");
    assert_eq!(check("____\n_###\n_###\n_###\n_###\n\n1 234, 15.678."), "1234/5###/6###/7###/8###");
    assert_eq!(check("___\n_##\n_#9\n\n123,145 "), "multiple");
    assert_eq!(check("______\n\n123,145"), "123145");
    assert_eq!(check("___\n##_\n\n1. 123\n2. 34"), "123/##4");
    assert_eq!(check("___\n##_\n\n1 123\n2 34"), "123/##4");
    assert_eq!(check("___\n##_\n\n123;50\n34;60"), "123/##4");
    assert_eq!(laid_out("1,234\n15,678"), ["1234", "15678"]);
    assert_eq!(laid_out("123,145"), ["123", "145"]);
}

#[test]
fn an_entry_too_many_is_not_explained_away() {
    for list in ["CAT TOE 50", "CAT, TOE, 50", "123 345 50", "123\n345;50", "CAT\nTOE\nDOWN", "CAT, TOE\nOX"]
    {
        assert!(check(&format!("___\n##_\n##_\n\n{list}")).starts_with("none: no slots of"), "{list}");
    }
}

#[test]
fn a_first_line_that_may_be_words_is_kept_or_named() {
    let square = "___\n___\n___\n\nERE S'OS TEN\nEST\nROE\nESN";
    assert_eq!(check(square), "multiple");
    assert!(read(square).notes().warnings.is_empty());
    let titled = read("___\n##_\n##_\n\nOX EMU\nCAT\nTOE");
    assert_eq!(titled.notes().warnings, ["the list's first line, `OX EMU`, is taken for its title"]);
    assert!(text(&titled, "drawn").starts_with("// OX EMU\n"));
    assert!(refusal("___\n___\n___\n\nERE S$S TEN\nEST\nROE\nESN").starts_with("5:6: expected a letter"));
    assert_eq!(laid_out("ICE CREAM\nCAKE\nTRIFLE"), ["CAKE", "ICECREAM", "TRIFLE"]);
    assert_eq!(laid_out("Sweet things\n\nCAKE\nTRIFLE"), ["CAKE", "TRIFLE"]);
}

#[test]
fn a_closing_line_is_named_or_kept_or_refused() {
    let closed = read("___\n##_\n##_\n\nCAT\nTOE\nHave fun!");
    assert_eq!(closed.notes().warnings, ["taken for remarks, not words: `Have fun!`"]);
    assert_eq!(check("___#________\n\nCAT\nMamma mia!").to_uppercase(), "CAT#MAMMAMIA");
    assert!(refusal("___\n##_\n##_\n\nCAT\nTOE\nTHE END").starts_with("7:1: `THE END` may be a remark"));
    for list in ["CAT\nTOE\nENJOY!", "cat, toe\nThanks, Ann", "123\n345\nEnjoy"] {
        assert!(refusal(&format!("___\n##_\n##_\n\n{list}")).contains("may be a remark"), "{list}");
    }
    assert_eq!(laid_out("cat\ntoe\nNew York"), ["CAT", "NEWYORK", "TOE"]);
    assert_eq!(laid_out("CAT\nTOE\n\nice cream"), ["CAT", "ICECREAM", "TOE"]);
}

#[test]
fn a_conjunction_may_be_part_of_an_entry() {
    assert_eq!(check("___#____________\n\ntea, fish and chips"), "tea#fishandchips");
    assert!(
        generated("tea, fish and chips").unwrap_err().contains("`fish and chips` may be one entry or two")
    );
}

#[test]
fn a_word_that_is_refused_is_quoted_whole() {
    for list in ["<b>FAN</b>", "<b>FAN</b>\nFROG\nGAME"] {
        assert!(refusal(&format!("___\n\n{list}")).contains("the word `<b>FAN</b>`"), "{list}");
    }
}

#[test]
fn the_side_of_a_pair_that_is_left_out_is_named() {
    let crossword = read("___\n##_\n##_\n\ngato: cat\ndedo: toe");
    assert_eq!(crossword.notes().warnings, ["taken for labels, not words: `gato`, `dedo`"]);
    assert_eq!(verdict(&crossword), "cat/##o/##e");
}

#[test]
fn what_nothing_settles_is_refused_with_its_cause() {
    assert!(refusal("___#___\n\nsol: sun\nmar: sea").starts_with("3:6: the list suits the slots as well"));
    assert!(refusal("______\n\nperro: dog").starts_with("3:1: either side of `perro: dog` may be the word"));
    for (list, cause) in [
        ("perro: dog\ngato: cat", "list:1:1: either side"),
        ("CAT,a pet\nCOW,it moos", "list:1:5: the second column may be clues"),
        ("CAT = a pet\nCOW = it moos", "list:1:1: either side"),
        ("CAT\nCATCH 22\nCOW", "list:2:7: `22` may be a score or part of the entry"),
    ] {
        assert!(refusal_with("___", &dictionary(list)).starts_with(cause), "{list}");
    }
    assert!(generated("CAT\nCATCH 22\nCOW").unwrap_err().contains("`22` may be a score"));
    for (list, cause) in [("ICE CREAM\nHOT DOG", "one entry or several"), ("12,345\n67,890", "one number or")]
    {
        assert!(generated(list).unwrap_err().contains(cause), "{list}");
    }
}
