//! Bars, rebuses, tied squares and accents: what they mean, and that each form keeps them.

use quandary_puzzle::{Format, Options, Puzzle};
use serde_json::json;

use crate::converting::{as_ipuz, changed, to_convert};
use crate::filling::fills;
use crate::{check, dictionary, read, read_with, refusal, refusal_with, text, verdict, written};

const BARRED: &str = "\
+---+---+---+---+
| _   _   _ | _ |
+   +---+   +   +
| _ | _   _   _ |
+   +   +   +   +
| _   _   _ | _ |
+---+---+---+---+

2 letters: AE
3 letters: ANO, CAT, COW, DOG, TNT, WET
";
const REBUS: &str = "__[HEART]\n_#_\n___\n\n3 letters: SIN, NON\n7 letters: SWHEART, HEARTEN\n";
const TIED: &str = "// Tied squares: r1c1=r3c3\n\n___\n_#_\n___\n\n3 letters: TEA, TOP, PIT, ANT\n";

#[test]
fn a_bar_ends_a_word() {
    assert_eq!(check(BARRED), "CATD/OANO/WETG");
    assert_eq!(check(&BARRED.replacen("| _", "| D", 1)), "none");
}

#[test]
fn a_table_that_is_ruled_everywhere_has_no_bars() {
    assert_eq!(check("+-+-+\n|A| |\n+-+-+\n| |#|\n+-+-+\n\nAB, AC, "), "multiple");
}

#[test]
fn a_damaged_lattice_is_refused_at_its_place() {
    assert!(refusal(&BARRED.replacen("_ | _ |", "_ ! _ |", 1)).starts_with("2:13: expected `|` or a space"));
    assert!(refusal(&BARRED.replacen("| _ |\n", "| _\n", 1)).starts_with("2:1: expected a row with a `|`"));
    assert!(refusal(&BARRED.replacen(" _ ", "AB ", 1)).starts_with("2:2: expected a letter"));
}

#[test]
fn a_rebus_lengthens_both_its_words() {
    assert_eq!(check(REBUS), "SW[HEART]/I#E/NON");
    for (grid, fill) in [("{heart}__/_##", "[heart]en/s##"), ("(Heart)..\n.##", "[heart]en/s##")] {
        assert_eq!(
            fills(grid, &dictionary("hearten\nhearts\nheard\nten").with_switch("allow-similar")),
            [fill]
        );
    }
    assert!(refusal(&format!("[{}]__\n\nab", "a".repeat(31))).starts_with("1:1: this is over the limit"));
}

#[test]
fn tied_squares_hold_one_letter() {
    let list = dictionary("tot\ntea\ntop\ndad");
    assert_eq!(fills("___", &list.clone().with_value("tie", "r1c1 = R1C3")), ["dad", "tot"]);
    assert_eq!(fills("Tied: r1c1=r1c3, r1c2=r1c3\n___", &list), [""; 0]);
    assert!(refusal_with("__#", &list.with_value("tie", "r1c1=r1c3")).contains("r1c3 cannot be tied"));
    assert!(
        read(TIED).verify(&[5, 0, 0, 0, 0, 0, 0, 1]).unwrap_err().to_string().starts_with("tied squares")
    );
}

#[test]
fn each_form_comes_back_whole() {
    for (file, forms) in [
        (BARRED, &["ipuz", "slots"][..]),
        (REBUS, &["ipuz", "puz", "line"]),
        (TIED, &["ipuz", "puz", "slots"]),
    ] {
        assert_eq!(text(&read(file), "drawn"), file);
        for &form in forms {
            let copy = to_convert(written(&read(file), form).unwrap());
            assert_eq!((text(&copy, "drawn"), verdict(&copy)), (file.to_owned(), check(file)), "{form}");
        }
    }
}

#[test]
fn a_solved_rebus_is_in_the_solution_and_not_shown() {
    let puzzle = read_with("__[HEART]/##_", &dictionary("swheart\nhearts"));
    for form in ["ipuz", "puz"] {
        let mut file = Vec::new();
        puzzle.solve().unwrap().write(&mut file, Format::named(form)).unwrap();
        let copy = as_ipuz(&to_convert(&file));
        assert_eq!((&copy["solution"][0], &copy["puzzle"][0][2]), (&json!(["S", "W", "HEART"]), &json!(2)));
        assert!(!text(&to_convert(&file), "svg").contains("HEART"));
    }
}

#[test]
fn an_ipuz_bar_may_be_on_either_side_and_joins_a_style() {
    let mut file = json!({
        "kind": ["http://ipuz.org/crossword#1"], "dimensions": {"width": 4, "height": 1}, "styles": {"ring": {"shapebg": "circle"}},
        "puzzle": [[1, {"cell": 0, "style": {"barred": "RT"}}, {"cell": 2, "style": "ring"}, 0]],
    });
    file = as_ipuz(&to_convert(file.to_string()));
    assert_eq!(
        file["puzzle"][0],
        json!([1, 0, {"cell": 2, "style": {"barred": "L", "shapebg": "circle"}}, 0])
    );
    assert_eq!(to_convert(file.to_string()).slots().len(), 2);
    assert_eq!(to_convert(changed("/solution/0/1", json!("heart"))).special_squares(), Some("a rebus"));
}

#[test]
fn accents_are_kept_unless_they_are_folded() {
    let (grid, folding) =
        ("___\n_##\n_##\n\nÉTÉ, EAU", |options: Options| options.with_switch("fold-accents"));
    assert_eq!(check(grid), "none");
    assert_eq!(fills(grid, &folding(Options::new())), ["EAU/T##/E##", "ETE/A##/U##"]);
    assert_eq!(fills("é__", &dictionary("été\neau\nøre")), ["été"]);
    assert_eq!(fills("é__", &folding(dictionary("été\neau\nøre"))), ["eau", "ete"]);
    assert_eq!(fills("___", &folding(dictionary("мой\nмои"))), ["мои", "мой"]);
}
