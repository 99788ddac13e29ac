//! When one entry is another's inflection, by the regular endings of English: -s, -es, -ed and -ing.
//!
//! A stemmer would also join words that only share a root, such as UNIVERSE and UNIVERSITY, and it leaves plurals such
//! as EMUS whole. So each word has a few bases that it may come from, and two are similar if they share one.

use std::collections::HashSet;
use std::sync::Arc;

use quandary_engine::Likeness;

use super::{Letter, Shelf};
use crate::alphabet::Alphabet;

/// The test for one puzzle, whose families are shelves.
pub(crate) struct Inflections {
    /// Each letter by its number. One that is not Latin stands as a character that no ending has.
    letters: Vec<char>,
    shelves: Vec<Arc<Shelf>>,
    /// The entries that the setter gave, which may be as similar as they like.
    given: HashSet<Vec<Letter>>,
}

impl Inflections {
    pub(crate) fn new(
        alphabet: &Alphabet,
        shelves: Vec<Arc<Shelf>>,
        given: impl Iterator<Item = Vec<i64>>,
    ) -> Self {
        let character = |value: usize| {
            let latin = alphabet.folded(value as i64).parse().ok().filter(char::is_ascii);
            latin.or(char::from_u32(0x10000 + value as u32)).unwrap_or_default()
        };
        let given = given.map(|word| word.iter().map(|&letter| letter as Letter).collect()).collect();
        Self { letters: (0..alphabet.len()).map(character).collect(), shelves, given }
    }

    /// What a word shares with its inflections: two letters, and a third that no ending could have changed.
    pub(crate) fn class_of(&self, word: &[Letter]) -> u32 {
        let letter = |at: usize| word.get(at).map_or('s', |&letter| self.letters[usize::from(letter)]);
        let third =
            Some(letter(2)).filter(|third| !matches!(third, 's' | 'e' | 'i' | 'y')).unwrap_or_default();
        (letter(0) as u32) << 14 ^ (letter(1) as u32) << 7 ^ third as u32
    }

    pub(crate) fn are_similar(&self, one: &[Letter], other: &[Letter]) -> bool {
        if one == other || self.given.contains(one) && self.given.contains(other) {
            return one == other;
        }
        let spelt =
            |word: &[Letter]| String::from_iter(word.iter().map(|&own| self.letters[usize::from(own)]));
        let (one, other) = (spelt(one), spelt(other));
        let theirs = bases(&other);
        bases(&one).iter().any(|(stem, end)| {
            theirs.iter().any(|(own, own_end)| stem.chars().chain(*end).eq(own.chars().chain(*own_end)))
        })
    }

    fn word(&self, (shelf, row): (usize, i64)) -> &[Letter] {
        self.shelves[shelf].row(row as usize).map_or(&[], |(word, _)| word)
    }
}

impl Likeness for Inflections {
    fn class(&self, value: (usize, i64)) -> u32 {
        self.class_of(self.word(value))
    }

    fn are_alike(&self, one: (usize, i64), other: (usize, i64)) -> bool {
        self.are_similar(self.word(one), self.word(other))
    }
}

fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter)
}

/// A word itself and all that it may be an inflection of, each as a stem and perhaps one more letter.
fn bases(word: &str) -> Vec<(&str, Option<char>)> {
    let mut bases = vec![(word, None)];
    let mut add = |stem, end: Option<char>, is_right: bool| {
        let length = str::chars(stem).chain(end).count();
        bases.extend((is_right && length >= 3).then_some((stem, end)));
    };
    if let Some(stem) = word.strip_suffix("ies").or(word.strip_suffix("ied")) {
        add(stem, Some('y'), true);
    }
    if let Some(stem) = word.strip_suffix("es") {
        add(stem, None, ["s", "x", "z", "ch", "sh", "o"].iter().any(|end| stem.ends_with(end)));
    }
    let stem = word.strip_suffix("ed").or(word.strip_suffix("ing"));
    if let Some(stem) = stem.filter(|stem| stem.contains(|letter| is_vowel(letter) || letter == 'y')) {
        let (mut backwards, is_past) = (stem.chars().rev(), word.ends_with('d'));
        let [last, before] = [(); 2].map(|()| backwards.next().unwrap_or(' '));
        // CAR would double its R, so CARED can only be from CARE.
        let would_double =
            !is_vowel(last) && !"wxy".contains(last) && is_vowel(before) && !backwards.clone().any(is_vowel);
        add(stem, None, !(would_double || is_past && last == 'e'));
        add(stem, Some('e'), is_past || !"aeio".contains(last));
        let is_doubled =
            last == before && ("bdgkmnprtv".contains(last) || last == 'l' && backwards.count() > 3);
        add(stem.strip_suffix(last).unwrap_or(stem), None, is_doubled);
    }
    let singular = word.strip_suffix('s').filter(|stem| !stem.ends_with('s') && stem.chars().count() > 1);
    bases.extend(singular.map(|stem| (stem, None)));
    bases
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Case;

    fn are_similar(pair: &str) -> bool {
        let alphabet = Alphabet::of([pair].into_iter(), Case::Lower);
        let inflections = Inflections::new(&alphabet, Vec::new(), std::iter::empty());
        let words =
            pair.split('/').map(|word| alphabet.values(word).iter().map(|&own| own as Letter).collect());
        let [one, other]: [Vec<Letter>; 2] = Vec::from_iter(words).try_into().unwrap();
        assert_eq!(inflections.are_similar(&one, &other), inflections.are_similar(&other, &one));
        inflections.are_similar(&one, &other) && inflections.class_of(&one) == inflections.class_of(&other)
    }

    #[test]
    fn regular_inflections_are_similar() {
        let pairs = "cat/cats emu/emus ad/ads bus/buses box/boxes hero/heroes try/tries try/tried tie/tied use/using \
                     care/cared cared/cares stop/stopped stops/stopping add/added paste/pasted see/seeing sue/suing \
                     travel/travelled eat/eating rain/rained café/cafés";
        assert_eq!(Vec::from_iter(pairs.split(' ').filter(|pair| !are_similar(pair))), [""; 0]);
    }

    #[test]
    fn words_that_only_look_related_are_not() {
        let pairs = "car/cared hat/hated past/paste pas/pass the/thing she/shed corn/corner universe/university \
                     doe/doing bee/being pal/palled cat/cot star/staring";
        assert_eq!(Vec::from_iter(pairs.split(' ').filter(|pair| are_similar(pair))), [""; 0]);
    }
}
