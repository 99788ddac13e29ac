//! The reasons for having no solution that a setter can see without a search.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::dictionary::{Allowed, Dictionary};
use crate::wording::{counted, letters};
use crate::words::{Supply, Words};
use crate::{Crossword, verify};

pub(crate) fn find(crossword: &Crossword) -> Option<String> {
    match &crossword.supply {
        _ if crossword.has_key() => verify::answer(crossword, &crossword.key()?)
            .err()
            .map(|broken| format!("its own solution breaks a rule, {broken}")),
        supply if supply.is_none() => {
            Some("the grid has no words to draw on; give --dictionary FILE or --words FILE".to_owned())
        }
        Supply::Exact(words) => {
            let counts = words.iter().map(|(word, times)| (word.len(), times));
            unequal_counts(crossword, counts, |slots, words| slots != words)
                .or_else(|| slot_without_a_word(crossword, words))
        }
        supply => match supply.dictionary()? {
            dictionary if dictionary.allowed == Allowed::Repeats => {
                slot_without_a_match(crossword, dictionary)
            }
            dictionary => repeated_entry(crossword)
                .or_else(|| unequal_counts(crossword, dictionary.counts(), |slots, words| slots > words))
                .or_else(|| slot_without_a_match(crossword, dictionary)),
        },
    }
}

/// Names the lengths whose numbers of slots and of words are at odds.
fn unequal_counts(
    crossword: &Crossword,
    words: impl Iterator<Item = (usize, usize)>,
    at_odds: fn(usize, usize) -> bool,
) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let mut counts: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    for slot in crossword.slots().iter().filter(|&&slot| crossword.grid.is_whole(slot)) {
        counts.entry(slot.letters()).or_default().0 += 1;
    }
    for (length, times) in words {
        counts.entry(length).or_default().1 += times;
    }
    counts.retain(|_, (slots, words)| at_odds(*slots, *words));
    let describe = |(&length, &(slots, words)): (&usize, &(usize, usize))| {
        format!("{} of {} but {}", counted(slots, "slot"), letters(length), counted(words, "such word"))
    };
    let mut reasons: Vec<String> = counts.iter().take(MOST_NAMED).map(describe).collect();
    if counts.len() > MOST_NAMED {
        reasons.push(format!("and so on for {}", counted(counts.len() - MOST_NAMED, "more length")));
    }
    (!reasons.is_empty()).then(|| reasons.join("; "))
}

/// Names the first slot whose given letters match no word.
fn slot_without_a_word(crossword: &Crossword, words: &Words) -> Option<String> {
    let Crossword { grid, alphabet, .. } = crossword;
    if grid.givens.iter().all(Option::is_none) {
        return None;
    }
    // By length, position and letter, so that a huge grid does not try every word in every slot.
    let mut index: HashMap<(usize, usize, i64), Vec<&[i64]>> = HashMap::new();
    for (word, _) in words.iter() {
        for (position, &letter) in word.iter().enumerate() {
            index.entry((word.len(), position, letter)).or_default().push(word);
        }
    }
    grid.slots.iter().find_map(|&slot| {
        let pattern = grid.given(slot);
        let givens = || pattern.iter().enumerate().filter_map(|(position, &given)| Some((position, given?)));
        let having =
            |(position, letter)| index.get(&(slot.letters(), position, letter)).map_or(&[][..], |w| w);
        let candidates = givens().map(having).min_by_key(|words| words.len())?;
        let fits = candidates.iter().any(|word| givens().all(|(position, letter)| word[position] == letter));
        (!fits).then(|| format!("no word fits {} ({})", grid.name(slot), alphabet.spell_pattern(&pattern)))
    })
}

/// Names the first slot whose given letters match no word of a dictionary.
fn slot_without_a_match(crossword: &Crossword, dictionary: &Dictionary) -> Option<String> {
    let Crossword { grid, alphabet, .. } = crossword;
    let mut tried = HashSet::new();
    grid.active_slots().find_map(|slot| {
        let pattern = grid.given(slot);
        let fits = !tried.insert(pattern.clone()) || dictionary.shelf(slot.letters()).has_match(&pattern);
        (!fits).then(|| format!("no word fits {} ({})", grid.name(slot), alphabet.spell_pattern(&pattern)))
    })
}

/// Names the first two slots that are given the same word.
fn repeated_entry(Crossword { grid, alphabet, .. }: &Crossword) -> Option<String> {
    let mut seen = HashMap::new();
    grid.slots.iter().find_map(|&slot| {
        let word = grid.given_word(slot)?;
        let first = seen.insert(word.clone(), slot)?;
        Some(format!("{first} and {slot} are both {}", alphabet.spell(&word)))
    })
}
