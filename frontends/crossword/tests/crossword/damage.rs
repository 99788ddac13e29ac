//! Damaged files are read or refused, and never cause a panic or a wrong answer.

use quandary_crossword::Crossword;
use quandary_puzzle::{Options, Puzzle};
use rand_core::SeedableRng;
use rand_pcg::Pcg32;

use crate::brute_force::below;
use crate::{block, dictionary, words};

const SOUND: [&str; 8] = [
    "Title\n__o_#\n_##_#\n_____\n###_#\n\n3 letters: fan\nfrog, game, norms",
    "FROG\nFAN\nGAME\nNORMS\n\n....\n.  .\n.....\n   .",
    "----X\n-XX-X\n-----\nXXX-X\nFROG;FAN;GAME;NORMS",
    "    \n ** \n    \n\nfrog fan gém norm",
    "5 4 4\n0 3 4 h\n0 3 3 v\n3 3 4 v\n0 1 5 h\nfrog\nfan\ngame\nnorms",
    "____\n_##_\n____\n\nPond life\n3 letters   4 letters\n1. F-AN (3)   2) FR OG [4]\n• GEM;50\nnorma: NORM",
    "___\n##_\n\nword,score\n\"1,23\",5\n34,6",
    "___/##_ 2\ncat/SM\nto/S",
];
const STRAYS: &str = "\n\n\n\r\t  #_.-+*X019hv:;,()[]\"'/=|•–（ßé\u{301}\u{a0}\u{600}\u{200d}\0█";

#[test]
fn any_damage_gives_a_refusal_or_a_verified_answer() {
    let strays: Vec<char> = STRAYS.chars().collect();
    let forms = ["drawn", "slots"].map(|form| Options::new().with_form(form));
    let options = [Options::new(), Options::new(), block("space"), block("0"), words("frog fan game norms")];
    let options = [&options[..], &forms].concat();
    let (mut refused, mut solved) = (0, 0);
    for seed in 0..6_000 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let mut text: Vec<char> = SOUND[below(rng, SOUND.len())].chars().collect();
        for _ in 0..=below(rng, 4) {
            let at = below(rng, text.len() + 1);
            let cut = (at + [0, 0, 1, 1, 5, 40][below(rng, 6)]).min(text.len());
            text.splice(at..cut, vec![strays[below(rng, strays.len())]; below(rng, 3)]);
        }
        let text: String = text.into_iter().collect();
        // The same text is no less safe as a dictionary.
        if let Ok(crossword) = Crossword::read_with("___".as_bytes(), &dictionary(&text)) {
            crossword.solve().unwrap().answers().iter().for_each(|answer| crossword.verify(answer).unwrap());
        }
        let Ok(crossword) = Crossword::read_with(text.as_bytes(), &options[below(rng, options.len())]) else {
            refused += 1;
            continue;
        };
        for answer in crossword.solve().unwrap().answers() {
            assert_eq!(crossword.verify(answer), Ok(()), "{text:?}");
            solved += 1;
        }
    }
    assert!(refused > 1_000 && solved > 100, "{refused} refused, {solved} solved");
}
