//! Where a crossword's words come from, and the exact list of a fill-in.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::dictionary::Dictionary;

#[derive(Clone, Debug)]
pub(crate) enum Supply {
    /// A fill-in, which uses up its list.
    Exact(Words),
    Dictionary(Arc<Dictionary>),
}

impl Supply {
    /// Its dictionary, if it is one.
    pub(crate) fn dictionary(&self) -> Option<&Dictionary> {
        match self {
            Self::Dictionary(dictionary) => Some(dictionary),
            _ => None,
        }
    }

    /// Whether this is a bare grid, read only to be converted.
    pub(crate) fn is_none(&self) -> bool {
        matches!(self, Self::Exact(words) if words.by_length.is_empty())
    }

    /// The word in a row of the model's table for this length, and its score if it has one.
    pub(crate) fn row(&self, length: usize, row: usize) -> Option<(Vec<i64>, Option<i32>)> {
        match self {
            Self::Exact(words) => Some((words.by_length.get(&length)?.get_index(row)?.0.clone(), None)),
            Self::Dictionary(dictionary) => {
                let (word, score) = dictionary.shelf(length).row(row)?;
                Some((word.iter().map(|&letter| letter.into()).collect(), Some(score)))
            }
        }
    }
}

/// The distinct words of one length, in the list's order, and how often each is listed.
pub(crate) type Listed = IndexMap<Vec<i64>, usize>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    pub(crate) by_length: BTreeMap<usize, Listed>,
    /// Words that may take the slots which the others leave, in the search for a typo.
    pub(crate) spares: Vec<Vec<i64>>,
}

impl Words {
    pub(crate) fn add(&mut self, word: Vec<i64>) {
        *self.by_length.entry(word.len()).or_default().entry(word).or_default() += 1;
    }

    /// Takes one copy of a word out, and says whether there was one.
    pub(crate) fn remove(&mut self, word: &[i64]) -> bool {
        let Some(listed) = self.by_length.get_mut(&word.len()) else { return false };
        let times = listed.shift_remove(word).unwrap_or(0);
        listed.extend((times > 1).then(|| (word.to_vec(), times - 1)));
        times > 0
    }

    pub(crate) fn times_listed(&self, word: &[i64]) -> usize {
        self.by_length.get(&word.len()).and_then(|listed| listed.get(word)).copied().unwrap_or(0)
    }

    /// Each distinct word, and how often it is listed.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[i64], usize)> {
        self.by_length.values().flatten().map(|(word, &times)| (word.as_slice(), times))
    }
}
