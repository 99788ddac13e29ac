//! How likely a word is, by which letters follow which: in the puzzle's own list and, where that is short, in English.

use std::collections::HashMap;

use crate::alphabet::Alphabet;
use crate::words::Words;

/// For each letter from `a`, and then for a word's start, those that often come next in English. `$` is the word's end.
const USUAL_NEXT: [&str; 27] = [
    "nrtlscdmbgpivykuw$",
    "eaolirubys",
    "oaehtkirlucy",
    "e$iaorusldgy",
    "rnsd$altcempexvfgwyi",
    "oieaflurt$",
    "e$arihoulngs",
    "eaoi$tuyr",
    "nstcloedargmvpfzbk",
    "uoae",
    "e$isnya",
    "eilayo$udstfk",
    "eaoip$mbusy",
    "g$etdsicaonkfuvy",
    "nruloswmptcdvagbfik$",
    "erao$lihpuste",
    "u",
    "eaio$stydrmunkcglbpv",
    "$tesihpuocalkmwyn",
    "eia$ohrstuylcw",
    "rnsltmcepdbiga",
    "eiao",
    "aeiohn$rs",
    "$ptice",
    "$seaoimlp",
    "eiazo$",
    "scpabtdmrfhelgiwonuv",
];
/// How many times as likely those are as others, and how many of the list's own pairs that knowledge is worth.
const USUAL_ODDS: f64 = 25.0;
const WORTH: f64 = 30.0;
/// Stands for a word's start and for its end.
const EDGE: i64 = -1;

pub(super) struct Spelling<'a> {
    pairs: HashMap<(i64, i64), usize>,
    letters: HashMap<i64, usize>,
    alphabet: &'a Alphabet,
}

fn pairs(word: &[i64]) -> impl Iterator<Item = (i64, i64)> {
    let letters = || word.iter().copied();
    std::iter::once(EDGE).chain(letters()).zip(letters().chain([EDGE]))
}

impl<'a> Spelling<'a> {
    pub(super) fn of(words: &Words, alphabet: &'a Alphabet) -> Self {
        let mut spelling = Self { pairs: HashMap::new(), letters: HashMap::new(), alphabet };
        for pair in words.iter().flat_map(|(word, _)| pairs(word)) {
            *spelling.pairs.entry(pair).or_default() += 1;
            *spelling.letters.entry(pair.0).or_default() += 1;
        }
        spelling
    }

    /// The chance of a letter after another, before the list has been seen. The usual ones are listed commonest first.
    fn expected(&self, (first, next): (i64, i64)) -> f64 {
        let latin = |letter| self.alphabet.folded(letter).parse().ok().filter(char::is_ascii_lowercase);
        let usual =
            if first == EDGE { Some(26) } else { latin(first).map(|own| own as usize - 'a' as usize) };
        let usual = usual.map_or("", |at| USUAL_NEXT[at]);
        let odds = |rank: usize| 1.0 + USUAL_ODDS * 4.0 / (rank + 4) as f64;
        let rank = if next == EDGE { Some('$') } else { latin(next) }.and_then(|own| usual.find(own));
        rank.map_or(1.0, odds) / ((0..usual.len()).map(odds).sum::<f64>() + (27 - usual.len()) as f64)
    }

    /// How much likelier it is that a listed word was meant to be another than that it is right, as a logarithm. A wrong
    /// letter could have been any, but two that changed places could not.
    pub(super) fn merit(&self, meant: &[i64], typed: &[i64]) -> i64 {
        let is_swapped =
            meant.len() == typed.len() && meant.iter().zip(typed).filter(|(a, b)| a != b).count() == 2;
        self.ease(meant, typed) - self.ease(typed, typed) + if is_swapped { 200 } else { 0 }
    }

    /// In hundredths, the logarithm of a word's likelihood by all the words but one.
    pub(super) fn ease(&self, word: &[i64], left_out: &[i64]) -> i64 {
        let chance = |pair: (i64, i64)| {
            let together =
                self.pairs.get(&pair).unwrap_or(&0) - pairs(left_out).filter(|&own| own == pair).count();
            let uses = self.letters.get(&pair.0).unwrap_or(&0)
                - pairs(left_out).filter(|own| own.0 == pair.0).count();
            (together as f64 + WORTH * self.expected(pair)) / (uses as f64 + WORTH)
        };
        pairs(word).map(|pair| (100.0 * chance(pair).ln()) as i64).sum()
    }
}
