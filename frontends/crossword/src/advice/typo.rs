//! For a fill-in: the word that one slip of the finger may have spoilt.
//!
//! Each word in turn is replaced by all that differ from it by one slip, of which the engine may place any. A wrong
//! letter at a crossing can be put right in either word, so habits of spelling say which is likelier.

use std::collections::{BTreeSet, HashMap};

use quandary_puzzle::{Advice, Budget, Error};

use super::spelling::Spelling;
use crate::words::{Supply, Words};
use crate::{Crossword, asking};

/// The work grows as the square of the list, so a longer one gets no advice.
const MOST_WORDS: usize = 300;
const MOST_SLIPS: usize = 4_000;
const WAYS_COMPARED: usize = 40;
/// The decisions for one suspect, and for all.
const EFFORT: u64 = 400;
const WHOLE_EFFORT: u64 = 20_000;

pub(super) fn find(crossword: &Crossword, words: &Words, budget: &Budget) -> Result<Advice, Error> {
    let Crossword { grid, alphabet, .. } = crossword;
    let mut surplus: HashMap<usize, isize> = HashMap::new();
    words.iter().for_each(|(word, times)| *surplus.entry(word.len()).or_default() += times as isize);
    grid.slots.iter().for_each(|slot| *surplus.entry(slot.letters()).or_default() -= 1);
    surplus.retain(|_, extra| *extra != 0);
    let with = |extra| surplus.iter().find(|own| *own.1 == extra).map(|own| *own.0);
    let lengths =
        with(1).zip(with(-1)).filter(|(typed, meant)| surplus.len() == 2 && typed.abs_diff(*meant) == 1);
    if grid.slots.len() > MOST_WORDS || !surplus.is_empty() && lengths.is_none() {
        return Ok(Advice::default());
    }
    let (own, mut mendings) =
        (&Budget::start(&budget.left(Some(WHOLE_EFFORT)).map_err(Error::Stopped)?), Vec::new());
    let (spelling, mut suspects) =
        (Spelling::of(words, alphabet), Vec::from_iter(words.iter().map(|own| own.0)));
    suspects.retain(|word| {
        lengths.is_none_or(|own| own.0 == word.len()) && word.len() * alphabet.len() <= MOST_SLIPS
    });
    suspects.sort_by_key(|word| spelling.ease(word, word));
    for typed in suspects {
        let mut others = words.clone();
        others.remove(typed);
        others.spares = slips(typed, lengths.map_or(typed.len(), |own| own.1), alphabet.len());
        let Ok((answers, _)) =
            asking::answers(&with_words(crossword, others.clone()), WAYS_COMPARED, EFFORT, own)
        else {
            break;
        };
        let spare = |answer: &Vec<i64>| {
            let (mut placed, mut unplaced) =
                (grid.slots.iter().map(|&slot| (slot, grid.word(slot, answer))), others.clone());
            placed.find(|(_, word)| !unplaced.remove(word)).map(|(slot, meant)| (typed, meant, slot))
        };
        mendings.extend(answers.iter().filter_map(spare).max_by_key(|own| spelling.merit(&own.1, typed)));
    }
    mendings.sort_by_key(|(typed, meant, _)| -spelling.merit(meant, typed));
    let Some((typed, meant, slot)) = mendings.first() else { return Ok(Advice::default()) };
    let mut mended = words.clone();
    mended.remove(typed);
    mended.add(meant.clone());
    let count = match asking::answers(&with_words(crossword, mended), 2, WHOLE_EFFORT, budget)? {
        (answers, true) if answers.len() == 1 => "one solution",
        (answers, _) if answers.len() == 2 => "several solutions",
        _ => "a solution",
    };
    let spelt = |(typed, meant, slot): &(&[i64], Vec<i64>, crate::Slot)| {
        // A letter that was left out is not known where no other word crosses it.
        let added = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
        let is_crossed =
            |cell| grid.slots.iter().any(|other| other != slot && other.cells().any(|own| own == cell));
        let is_unknown =
            meant.len() > typed.len() && slot.cells().nth(added).is_some_and(|cell| !is_crossed(cell));
        let pattern =
            meant.iter().enumerate().map(|(at, &letter)| (!is_unknown || at != added).then_some(letter));
        alphabet.spell_pattern(&Vec::from_iter(pattern))
    };
    let others =
        mendings[1..].iter().take(2).map(|own| format!("{} for {}", spelt(own), alphabet.spell(own.0)));
    let others = Some(Vec::from_iter(others).join(", or ")).filter(|others| !others.is_empty());
    let others = others.map(|others| format!(" ({others} would do too)")).unwrap_or_default();
    let (typed, meant) = (alphabet.spell(typed), spelt(&mendings[0]));
    let line = format!("no place for {typed}; with {meant} the puzzle has {count}{others}");
    Ok(Advice { lines: vec![line], cells: slot.cells().collect() })
}

fn with_words(crossword: &Crossword, words: Words) -> Crossword {
    Crossword { supply: Supply::Exact(words), ..crossword.clone() }
}

/// The words of this length that a wrong, missing or extra letter, or two that changed places, would turn into this.
fn slips(typed: &[i64], length: usize, letters: usize) -> Vec<Vec<i64>> {
    let mut words = BTreeSet::new();
    for at in 0..=typed.len() {
        let (before, after) = typed.split_at(at);
        let rest = after.get(1..).unwrap_or_default();
        for letter in 0..letters as i64 {
            words.extend([[before, &[letter], after].concat(), [before, &[letter], rest].concat()]);
        }
        words.insert([before, rest].concat());
        words.extend(after.first_chunk().map(|&[a, b]| [before, &[b, a], &after[2..]].concat()));
    }
    words.into_iter().filter(|word| word.len() == length && word != typed).collect()
}
