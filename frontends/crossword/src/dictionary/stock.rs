//! The words that have been loaded so far, which all the grids of a batch share, tables included.
//!
//! A grid's dictionary is the same whichever grids came before it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bitvec::bitvec;
use indexmap::IndexSet;

use super::load::{LATIN, number_of};
use super::{Letter, Loader, Shelf, Shelves};
use crate::alphabet::{Alphabet, Case, graphemes};
use crate::fault::Fault;

pub(crate) struct Stock {
    /// The folded letters, by their numbers as loaded.
    letters: IndexSet<String>,
    case: Case,
    racks: BTreeMap<usize, Rack>,
}

/// The words of one length.
struct Rack {
    loaded: Arc<Shelf>,
    /// The letters that those words use, once asked for.
    used: Option<Vec<Letter>>,
    /// The words as the latest grid numbered their letters.
    latest: Option<(Numbering, Arc<Shelf>)>,
}

/// A grid's number for each letter as loaded, or `None` if the letters are Latin and keep theirs.
type Numbering = Option<Arc<BTreeMap<Letter, Letter>>>;

impl Default for Stock {
    fn default() -> Self {
        Self {
            letters: graphemes(LATIN).map(str::to_owned).collect(),
            case: Case::Lower,
            racks: BTreeMap::new(),
        }
    }
}

impl Stock {
    /// Has `fill` load the words of those of these lengths that are not here yet, if there are any.
    pub(crate) fn load<'a>(
        &mut self,
        lengths: &BTreeSet<usize>,
        min_score: i32,
        fill: impl FnOnce(&mut Loader) -> Result<(), Fault<'a>>,
    ) -> Result<(), Fault<'a>> {
        let missing = || lengths.iter().copied().filter(|length| !self.racks.contains_key(length));
        if missing().next().is_some() {
            let mut loader = Loader::new(missing(), min_score, self.letters.clone());
            fill(&mut loader)?;
            let shelves;
            (self.letters, self.case, shelves) = loader.finish();
            let rack = |shelf| Rack { loaded: Arc::new(shelf), used: None, latest: None };
            self.racks.extend(shelves.map(|(length, shelf)| (length, rack(shelf))));
        }
        Ok(())
    }

    /// The words for a grid whose lengths are loaded, and its letters together with the grid's `own`, which
    /// are folded. The entries that the grid already holds are `kept`, whatever the list says.
    pub(crate) fn shelves<'a>(
        &mut self,
        lengths: &BTreeSet<usize>,
        own: impl Iterator<Item = impl AsRef<str>>,
        kept: &[Vec<&str>],
    ) -> Result<(Shelves, Alphabet), Fault<'a>> {
        let own = own.map(|letter| number_of(&mut self.letters, letter.as_ref())).collect::<Result<_, _>>();
        let (alphabet, numbering) = self.alphabet(lengths, own.map_err(|cause| Fault::new("", cause))?);
        let mut shelves = BTreeMap::new();
        for (&length, rack) in self.racks.iter_mut().filter(|(length, _)| lengths.contains(length)) {
            let entries = kept.iter().filter(|entry| entry.len() == length);
            let shelf = rack.shelf(&numbering);
            let words =
                entries.map(|entry| Vec::from_iter(entry.iter().map(|own| alphabet.value(own) as Letter)));
            let more = Vec::from_iter(words.filter(|word| shelf.find(word).is_none()).flatten());
            shelves.insert(length, if more.is_empty() { shelf } else { Arc::new(shelf.with(&more)) });
        }
        Ok((shelves, alphabet))
    }

    /// Numbers the letters that are in use in order and without gaps, so that most scripts fit one machine word.
    fn alphabet(&mut self, lengths: &BTreeSet<usize>, mut used: BTreeSet<Letter>) -> (Alphabet, Numbering) {
        let count = self.letters.len();
        if count > LATIN.len() {
            for (_, rack) in self.racks.iter_mut().filter(|(length, _)| lengths.contains(length)) {
                used.extend(rack.used(count));
            }
        }
        if used.last().is_none_or(|&last| usize::from(last) < LATIN.len()) {
            return (Alphabet::of([LATIN].into_iter(), self.case), None);
        }
        let spelling = |letter: &Letter| self.letters[usize::from(*letter)].as_str();
        let alphabet = Alphabet::of(used.iter().map(spelling), self.case);
        let numbers =
            used.iter().map(|letter| (*letter, alphabet.value(spelling(letter)) as Letter)).collect();
        (alphabet, Some(Arc::new(numbers)))
    }
}

impl Rack {
    /// Which of `count` letters the words use.
    fn used(&mut self, count: usize) -> &[Letter] {
        self.used.get_or_insert_with(|| {
            let mut is_used = bitvec![0; count];
            self.loaded.letters.iter().for_each(|&letter| is_used.set(letter.into(), true));
            is_used.iter_ones().map(|letter| letter as Letter).collect()
        })
    }

    fn shelf(&mut self, numbering: &Numbering) -> Arc<Shelf> {
        self.latest.take_if(|(latest, _)| latest != numbering);
        let (_, shelf) = self.latest.get_or_insert_with(|| match numbering {
            Some(numbers) => (numbering.clone(), Arc::new(self.loaded.renumbered(numbers))),
            None => {
                // It is shared only once it is tidy.
                Arc::get_mut(&mut self.loaded).into_iter().for_each(Shelf::tidy);
                (None, Arc::clone(&self.loaded))
            }
        });
        Arc::clone(shelf)
    }
}
