//! Turns a filled grid into a codeword with one solution and few starters.

use std::collections::BTreeMap;

use quandary_puzzle::{Budget, Error, Puzzle, Random, Task, Thinner};

use crate::Crossword;
use crate::read::{self, Draft};
use crate::ties::Ties;
use crate::words::Supply;

/// With fewer starters a person has nowhere to begin, though the solution may be unique.
const FEWEST_STARTERS: usize = 2;
/// How many orders of dropping them are tried for that few.
const ORDERS: usize = 3;

/// `full` has its solution among its details.
pub(super) fn of(
    full: &Crossword,
    (task, budget): (&Task, &Budget),
    random: &mut Random,
) -> Result<Crossword, Error> {
    let Crossword { grid, details, supply: Supply::Dictionary(dictionary), .. } = full else {
        return Err(Error::Usage("--codeword goes with --dictionary".to_owned()));
    };
    if !grid.rebuses.is_empty() || grid.places_in_slots().not_all() {
        return Err(Error::Usage("each square of a codeword holds one letter of a word".to_owned()));
    }
    let mut letters = Vec::from_iter(details.solution.values().collect::<std::collections::BTreeSet<_>>());
    random.shuffle(&mut letters);
    let numbers: BTreeMap<&String, u32> = letters.into_iter().zip(1..).collect();
    if numbers.len() > 99 {
        return Err(Error::Usage("a codeword may have up to 99 different letters".to_owned()));
    }
    let ties = Ties {
        codes: details.solution.iter().map(|(&cell, own)| (cell, numbers[own])).collect(),
        ..Ties::default()
    };
    let draft = Draft {
        rows: grid.rows,
        columns: grid.columns,
        slots: grid.slots.clone(),
        ties,
        details: details.clone(),
        ..Draft::default()
    };
    // It is read anew, since a solver has only the dictionary, and not the entries that the grid was given.
    let mut puzzle =
        read::fill(draft, &dictionary.options).map_err(|fault| fault.among(&dictionary.options))?;
    let unlisted =
        |word: String| Error::Usage(format!("a solver has only the dictionary, which has no {word}"));
    let answer = details
        .solution
        .values()
        .map(|letter| puzzle.alphabet.find(letter).ok_or_else(|| unlisted(letter.clone())));
    let answer: Vec<i64> = answer.collect::<Result<_, _>>()?;
    puzzle
        .verify(&answer)
        .map_err(|broken| Error::Usage(format!("a solver has only the dictionary, and {broken}")))?;

    let mut groups: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
    answer.iter().enumerate().for_each(|(place, &letter)| groups.entry(letter).or_default().push(place));
    let mut thinner = Thinner::new(&puzzle, task)?.with_groups(groups.values().cloned().collect());
    let mut starters = Vec::from_iter(groups.keys().copied());
    for _ in 0..ORDERS {
        if starters.len() > FEWEST_STARTERS {
            let places = thinner
                .thin_within(budget, std::slice::from_ref(&answer), std::slice::from_mut(random))
                .remove(0)?;
            let kept = Vec::from_iter(
                groups.iter().filter(|(_, own)| places.contains(&own[0])).map(|(&letter, _)| letter),
            );
            starters = std::cmp::min_by_key(starters, kept, Vec::len);
        }
    }
    while starters.len() < FEWEST_STARTERS.min(groups.len() / 2) {
        let letter = answer[random.below(answer.len())];
        starters.extend(Some(letter).filter(|letter| !starters.contains(letter)));
    }
    puzzle.grid.givens = answer.iter().map(|letter| starters.contains(letter).then_some(*letter)).collect();
    puzzle.warnings.clone_from(&full.warnings);
    Ok(puzzle)
}
