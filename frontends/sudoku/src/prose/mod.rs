//! Reads the words that come with a puzzle, to tell whether they state a rule that its data lacks.
//!
//! It errs on one side. A sentence is understood only if every word of it is accounted for: as a courtesy, as the
//! name of a rule, or as the usual statement of a rule that the puzzle has. All else is unread.

mod clauses;
mod facts;
mod names;
mod statements;
mod wordings;
mod words;

pub(crate) use clauses::{is_a_clause, sounds_like_a_rule};
pub(crate) use names::Title;

use crate::Sudoku;
use crate::rules::common::Claim;
use facts::{Facts, missing_rules};
use words::Sentence;

/// The first sentence of some prose that is not known to hold for the puzzle as it was read.
pub(crate) fn first_unread<'a>(prose: &'a str, puzzle: &Sudoku) -> Option<&'a str> {
    let facts = (!prose.is_empty()).then(|| Facts::of(puzzle))?;
    words::sentences(prose).find(|text| !is_understood(&Sentence::new(text), &facts))
}

/// Gives a puzzle the rules that its title, its comments or its prose name outright.
pub(crate) fn add_named_rules(puzzle: &mut Sudoku) {
    let details = &puzzle.details;
    let labels = details.comments.iter().chain([&details.title]).filter(|label| !label.is_empty());
    let mut named: Vec<Claim> = labels.flat_map(|label| Title::new(label).explicit_claims()).collect();
    let facts = (!details.prose.is_empty()).then(|| Facts::of(puzzle));
    for (sentence, facts) in words::sentences(&details.prose).map(Sentence::new).zip(facts.iter().cycle()) {
        let claims: Vec<Claim> = sentence.phrases().flat_map(names::listed).flatten().collect();
        if !claims.is_empty() && is_understood(&sentence, &facts.assuming(&claims)) {
            named.extend(claims);
        }
    }
    for claim in named {
        // A rule that does not suit the grid stays unread.
        let _ = puzzle.add_rules(&missing_rules(claim, &puzzle.rules));
    }
}

/// Whether the sentence can be cut, at commas and the like, into parts that all hold.
fn is_understood(sentence: &Sentence, facts: &Facts) -> bool {
    let Some(phrases) = sentence.phrase_count() else { return false };
    let mut is_reached = vec![false; phrases + 1];
    is_reached[0] = true;
    for start in 0..phrases {
        if !is_reached[start] {
            continue;
        }
        let phrase = sentence.phrase(start);
        is_reached[start + 1] |= words::is_courtesy(phrase)
            || names::listed(phrase).is_some_and(|claims| claims.iter().all(|&claim| facts.satisfy(claim)));
        for (end, is_reached) in is_reached.iter_mut().enumerate().skip(start + 1) {
            *is_reached = *is_reached || statements::is_true(&sentence.terms(start..end), facts);
        }
    }
    is_reached[phrases]
}
