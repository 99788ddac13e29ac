//! A dictionary's words of one length, and the table that slots of that length share.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use quandary_engine::Table;

use super::{Letter, USUAL_SCORE};

/// Once [tidied](Self::tidy), the words are distinct and in alphabetical order.
#[derive(Debug)]
pub(crate) struct Shelf {
    length: usize,
    /// The words, end to end.
    pub(super) letters: Vec<Letter>,
    pub(super) scores: Vec<i32>,
    table: OnceLock<Table>,
    /// The word of each row of the table, unless the scores are in order already.
    order: OnceLock<Option<Vec<u32>>>,
}

impl Shelf {
    pub(super) fn new(length: usize) -> Self {
        Self {
            length,
            letters: Vec::new(),
            scores: Vec::new(),
            table: OnceLock::new(),
            order: OnceLock::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.scores.len()
    }

    pub(crate) fn scores(&self) -> &[i32] {
        &self.scores
    }

    pub(crate) fn has_letter(&self, value: i64) -> bool {
        self.letters.iter().any(|&letter| i64::from(letter) == value)
    }

    fn word(&self, index: usize) -> &[Letter] {
        &self.letters[index * self.length..][..self.length]
    }

    fn words(&self) -> impl Iterator<Item = &[Letter]> {
        self.letters.chunks_exact(self.length)
    }

    /// Sorts the words, and of duplicates keeps the best score. Most lists need neither.
    pub(super) fn tidy(&mut self) {
        if !self.is_tidy() {
            let mut order: Vec<usize> = (0..self.len()).collect();
            order.sort_by_key(|&index| (self.word(index), Reverse(self.scores[index])));
            order.dedup_by(|a, b| self.word(*a) == self.word(*b));
            self.keep(&order);
        }
    }

    fn is_tidy(&self) -> bool {
        // Four letters are compared at a time, as one number.
        let number =
            |four: &[Letter]| four.iter().fold(0, |number, &letter| number << 16 | u64::from(letter));
        let precedes = |a: &&[Letter], b: &&[Letter]| match a.first_chunk::<4>().zip(b.first_chunk::<4>()) {
            Some((own, next)) if own != next => number(own) < number(next),
            _ => a < b,
        };
        self.words().is_sorted_by(precedes)
    }

    /// A tidy copy, with other numbers for its letters.
    pub(super) fn renumbered(&self, numbers: &BTreeMap<Letter, Letter>) -> Self {
        let mut lookup = vec![0; usize::from(Letter::MAX) + 1];
        numbers.iter().for_each(|(&old, &new)| lookup[usize::from(old)] = new);
        self.of_words(self.letters.iter().map(|&letter| lookup[usize::from(letter)]).collect())
    }

    /// A tidy copy with more words, which are end to end.
    pub(super) fn with(&self, more: &[Letter]) -> Self {
        self.of_words([&self.letters, more].concat())
    }

    /// A tidy shelf of words that have this one's scores, as far as those go.
    fn of_words(&self, letters: Vec<Letter>) -> Self {
        let mut shelf = Self { letters, scores: self.scores.clone(), ..Self::new(self.length) };
        shelf.scores.resize(shelf.letters.len() / self.length, USUAL_SCORE);
        shelf.tidy();
        shelf
    }

    /// A tidy copy of the words whose scores are wanted.
    pub(super) fn selection(&self, is_wanted: impl Fn(i32) -> bool) -> Self {
        let mut shelf =
            Self { letters: self.letters.clone(), scores: self.scores.clone(), ..Self::new(self.length) };
        shelf.retain(is_wanted);
        shelf.tidy();
        shelf
    }

    /// Empties another shelf, and keeps those of its words that score enough.
    pub(super) fn take_from(&mut self, other: &mut Self, min_score: i32) {
        other.retain(|score| score >= min_score);
        if self.len() == 0 {
            std::mem::swap(self, other);
        }
        self.letters.append(&mut other.letters);
        self.scores.append(&mut other.scores);
    }

    fn retain(&mut self, is_wanted: impl Fn(i32) -> bool) {
        if !self.scores.iter().all(|&score| is_wanted(score)) {
            self.keep(&(0..self.len()).filter(|&index| is_wanted(self.scores[index])).collect::<Vec<_>>());
        }
    }

    /// Drops the words that are on another, tidy shelf.
    pub(super) fn remove(&mut self, unwanted: &Self) {
        if unwanted.len() > 0 {
            let is_wanted = |&index: &usize| unwanted.find(self.word(index)).is_none();
            self.keep(&(0..self.len()).filter(is_wanted).collect::<Vec<_>>());
        }
    }

    fn keep(&mut self, indices: &[usize]) {
        let mut letters = Vec::with_capacity(indices.len() * self.length);
        indices.iter().for_each(|&index| letters.extend_from_slice(self.word(index)));
        self.letters = letters;
        self.scores = indices.iter().map(|&index| self.scores[index]).collect();
    }

    pub(super) fn find(&self, word: &[Letter]) -> Option<usize> {
        let mut range = 0..self.len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.word(middle).cmp(word) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => range.end = middle,
            }
        }
        None
    }

    /// The scores of the words that have all the letters that the pattern has.
    pub(crate) fn matches<'a>(&'a self, pattern: &'a [Option<i64>]) -> impl Iterator<Item = i32> + 'a {
        let whole: Option<Vec<Letter>> = pattern.iter().map(|&letter| letter?.try_into().ok()).collect();
        let range = whole.map_or(0..self.len(), |word| self.find(&word).map_or(0..0, |at| at..at + 1));
        let agrees =
            |(&letter, wanted): (&Letter, &Option<i64>)| wanted.is_none_or(|w| w == i64::from(letter));
        range.filter(move |&at| self.word(at).iter().zip(pattern).all(agrees)).map(|at| self.scores[at])
    }

    pub(crate) fn has_match(&self, pattern: &[Option<i64>]) -> bool {
        self.matches(pattern).next().is_some()
    }

    /// The word and the score of one of the table's rows.
    pub(crate) fn row(&self, row: usize) -> Option<(&[Letter], i32)> {
        let order = self.order.get_or_init(|| {
            (!self.scores.is_sorted_by(|a, b| a >= b)).then(|| {
                let mut order: Vec<u32> = (0..self.len() as u32).collect();
                order.sort_by_key(|&index| Reverse(self.scores[index as usize]));
                order
            })
        });
        let index = order.as_ref().map_or(Some(row), |order| Some(*order.get(row)? as usize))?;
        self.scores.get(index).map(|&score| (self.word(index), score))
    }

    /// The words as rows, the best first, each followed by its score if `with_scores`. It is built once.
    pub(crate) fn table(&self, with_scores: bool) -> &Table {
        self.table.get_or_init(|| {
            let rows = || (0..self.len()).filter_map(|row| self.row(row));
            let table = if with_scores || self.letters.iter().fold(0, |bits, letter| bits | letter) > 255 {
                let row = |(word, score): (&[Letter], i32)| {
                    Vec::from_iter(
                        word.iter().map(|&own| own.into()).chain(with_scores.then_some(score.into())),
                    )
                };
                Table::new(self.length + usize::from(with_scores), rows().map::<Vec<i64>, _>(row))
            } else if self.scores.is_sorted_by(|a, b| a >= b) {
                let bytes = self.letters.iter().map(|&letter| letter as u8);
                return Table::from_bytes(self.length, bytes.collect()).scored(&self.scores);
            } else {
                let mut bytes = Vec::with_capacity(self.letters.len());
                rows().for_each(|(word, _)| bytes.extend(word.iter().map(|&letter| letter as u8)));
                Table::from_bytes(self.length, bytes)
            };
            table.scored(&Vec::from_iter(rows().map(|(_, score)| score)))
        })
    }
}
