//! Checks an answer by reading its words off the grid, without the engine.

use std::collections::HashMap;

use quandary_puzzle::Violation;

use crate::Crossword;
use crate::dictionary::{Allowed, Dictionary, Inflections, Letter};
use crate::wording::{NO_INFLECTIONS, OWN_LETTERS, counted, letters, no_repeats, times};
use crate::words::{Supply, Words};

pub(crate) fn answer(crossword: &Crossword, answer: &[i64]) -> Result<(), Violation> {
    check_cells(crossword, answer)?;
    check_ties(crossword, answer)?;
    if let Some(key) = crossword.key() {
        let wrong = crossword.grid.open_cells().find(|&(_, place)| key[place] != answer[place]);
        return wrong.map_or(Ok(()), |(cell, _)| {
            Err(Violation::new("the solution", "it has another letter").at([cell]))
        });
    }
    match &crossword.supply {
        Supply::Exact(words) => check_fill_in(crossword, words, answer),
        supply => supply.dictionary().map_or(Ok(()), |dictionary| check_fill(crossword, dictionary, answer)),
    }
}

fn check_fill(crossword: &Crossword, dictionary: &Dictionary, answer: &[i64]) -> Result<(), Violation> {
    let Crossword { grid, alphabet, .. } = crossword;
    let mut seen = HashMap::new();
    for slot in grid.active_slots() {
        let word = grid.pattern(slot, |place| Some(answer[place]));
        let (spelt, is_whole) = (alphabet.spell_pattern(&word), grid.is_whole(slot));
        if !dictionary.shelf(slot.letters()).has_match(&word) {
            let cause = if is_whole {
                format!("{spelt} is not in the list")
            } else {
                format!("no word fits {spelt}")
            };
            return Err(Violation::new(grid.name(slot), cause).at(slot.cells()));
        }
        if let Some(first) =
            seen.insert(word, slot).filter(|_| is_whole && dictionary.allowed < Allowed::Repeats)
        {
            let cause = format!("{first} and {slot} are both {spelt}");
            return Err(Violation::new(no_repeats(slot.letters()), cause).at(slot.cells()));
        }
    }
    if dictionary.allowed == Allowed::Unlike { check_inflections(crossword, answer) } else { Ok(()) }
}

fn check_inflections(Crossword { grid, alphabet, .. }: &Crossword, answer: &[i64]) -> Result<(), Violation> {
    let given = grid.slots.iter().filter_map(|&slot| grid.given_word(slot));
    let (inflections, mut classes) = (Inflections::new(alphabet, Vec::new(), given), HashMap::new());
    for &slot in grid.slots.iter().filter(|&&slot| grid.is_whole(slot)) {
        let word = Vec::from_iter(grid.word(slot, answer).iter().map(|&letter| letter as Letter));
        let earlier: &mut Vec<(_, Vec<Letter>)> = classes.entry(inflections.class_of(&word)).or_default();
        if let Some(&(first, _)) = earlier.iter().find(|(_, other)| inflections.are_similar(&word, other)) {
            let [one, other] = [first, slot].map(|slot| alphabet.spell(&grid.word(slot, answer)));
            let cause = format!("{first} is {one} and {slot} is {other}");
            return Err(Violation::new(NO_INFLECTIONS, cause).at(slot.cells()));
        }
        earlier.push((slot, word));
    }
    Ok(())
}

fn check_ties(Crossword { grid, alphabet, .. }: &Crossword, answer: &[i64]) -> Result<(), Violation> {
    let (letter, leaders) = (|cell| grid.place(cell).map(|place| answer[place]), grid.ties.leaders());
    for (cell, _) in grid.open_cells() {
        if let Some(&leader) = leaders.get(&cell).filter(|&&leader| letter(leader) != letter(cell)) {
            let rule =
                grid.ties.codes.get(&cell).map_or("tied squares".to_owned(), |code| format!("number {code}"));
            return Err(Violation::new(rule, "two squares have different letters").at([leader, cell]));
        }
    }
    let mut codes = HashMap::new();
    for (code, cell) in grid.ties.first_of_each_code() {
        if let Some(other) = codes.insert(letter(cell), code) {
            let cause = format!("{other} and {code} are both {}", alphabet.show(letter(cell).unwrap_or(-1)));
            return Err(Violation::new(OWN_LETTERS, cause).at([cell]));
        }
    }
    Ok(())
}

fn check_fill_in(crossword: &Crossword, words: &Words, answer: &[i64]) -> Result<(), Violation> {
    let Crossword { grid, alphabet, .. } = crossword;
    let mut uses: HashMap<Vec<i64>, usize> = HashMap::new();
    for &slot in &grid.slots {
        let word = grid.word(slot, answer);
        let listed = words.times_listed(&word);
        let used = uses.get(&word).map_or(1, |before| before + 1);
        if used > listed {
            let word = alphabet.spell(&word);
            let cause = match listed {
                0 => format!("{word} is not in the list"),
                _ => format!("{word} is used {} but listed {}", times(used), times(listed)),
            };
            return Err(Violation::new(grid.name(slot), cause).at(slot.cells()));
        }
        uses.insert(word, used);
    }
    match words.iter().find(|&(word, listed)| uses.get(word) != Some(&listed)) {
        Some((word, _)) => {
            let rule = format!("words of {}", letters(word.len()));
            Err(Violation::new(rule, format!("{} is left over", alphabet.spell(word))))
        }
        None => Ok(()),
    }
}

/// Every open cell must hold a letter, and the given one if it has one.
fn check_cells(crossword: &Crossword, answer: &[i64]) -> Result<(), Violation> {
    let Crossword { grid, alphabet, .. } = crossword;
    if answer.len() != grid.givens.len() {
        let (open, found) = (counted(grid.givens.len(), "open cell"), counted(answer.len(), "letter"));
        return Err(Violation::new("grid", format!("it has {open}, but the answer has {found}")));
    }
    for (cell, place) in grid.open_cells() {
        let may_be_there = answer[place] < alphabet.len() as i64 || grid.rebuses.contains_key(&place);
        let Some(letter) = alphabet.symbol(answer[place]).filter(|_| may_be_there) else {
            let cause = format!("{} stands for no letter of this puzzle", answer[place]);
            return Err(Violation::new("grid", cause).at([cell]));
        };
        if let Some(given) = grid.givens[place].filter(|&given| given != answer[place]) {
            let clue = format!("{cell}={}", alphabet.show(given));
            return Err(Violation::new(clue, format!("the answer has {letter} there")).at([cell]));
        }
    }
    Ok(())
}
