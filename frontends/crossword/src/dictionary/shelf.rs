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
}

impl Shelf {
    pub(super) fn new(length: usize) -> Self {
        Self { length, letters: Vec::new(), scores: Vec::new(), table: OnceLock::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.scores.len()
    }

    pub(crate) fn scores(&self) -> &[i32] {
        &self.scores
    }

    fn word(&self, index: usize) -> &[Letter] {
        &self.letters[index * self.length..][..self.length]
    }

    fn words(&self) -> impl Iterator<Item = &[Letter]> {
        self.letters.chunks_exact(self.length)
    }

    /// Sorts the words, and of duplicates keeps the best score. Most lists need neither.
    pub(super) fn tidy(&mut self) {
        if !self.words().is_sorted_by(|a, b| a < b) {
            let mut order: Vec<usize> = (0..self.len()).collect();
            order.sort_by_key(|&index| (self.word(index), Reverse(self.scores[index])));
            order.dedup_by(|a, b| self.word(*a) == self.word(*b));
            self.keep(&order);
        }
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

    fn find(&self, word: &[Letter]) -> Option<usize> {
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

    /// Whether some word has all the letters that the pattern has.
    pub(crate) fn has_match(&self, pattern: &[Option<i64>]) -> bool {
        let whole: Option<Vec<Letter>> = pattern.iter().map(|&letter| letter?.try_into().ok()).collect();
        let agrees =
            |(&letter, wanted): (&Letter, &Option<i64>)| wanted.is_none_or(|w| w == i64::from(letter));
        match whole {
            Some(word) => self.find(&word).is_some(),
            None => self.words().any(|word| word.iter().zip(pattern).all(agrees)),
        }
    }

    /// The words as rows, the best first, each followed by its score if `with_scores`. It is built once.
    pub(crate) fn table(&self, with_scores: bool) -> &Table {
        self.table.get_or_init(|| {
            let mut order: Vec<usize> = (0..self.len()).collect();
            order.sort_by_key(|&index| Reverse(self.scores[index]));
            let width = self.length + usize::from(with_scores);
            let mut cells = Vec::with_capacity(self.len() * width);
            for &index in &order {
                cells.extend(self.word(index).iter().map(|&letter| i64::from(letter)));
                cells.extend(with_scores.then_some(i64::from(self.scores[index])));
            }
            let table = Table::new(width, cells.chunks_exact(width));
            let ties: Vec<usize> =
                order.chunk_by(|&a, &b| self.scores[a] == self.scores[b]).map(<[usize]>::len).collect();
            if ties.len() > 1 { table.weighted(weights(&ties)) } else { table }
        })
    }
}

/// How much the search should like each word, given how many words have each score, from the best down.
///
/// Lists score on scales of their own, so what counts is the share of the words that a word beats.
fn weights(ties: &[usize]) -> impl Iterator<Item = f64> {
    let total: usize = ties.iter().sum();
    let mut worse = total;
    ties.iter().flat_map(move |&tied| {
        worse -= tied;
        let share = (worse as f64 + tied as f64 / 2.0) / total as f64;
        // The eighth power, by products alone: they come out the same on every machine.
        std::iter::repeat_n((0..3).fold(1.0 + share, |weight, _| weight * weight), tied)
    })
}
