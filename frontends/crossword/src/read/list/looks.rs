//! The reading that a list's looks suggest, for when no slots settle it.

use super::aside::{Aside, is_plain_conjunction};
use super::notation::{Share, is_separator, pair};
use super::rest_of_line;
use super::scan::Scan;
use super::title::Title;
use super::token::{Choices, Token, words};
use crate::fault::Fault;
use crate::wording::quoted;

/// The likeliest choices, and why they are no better than a guess, if that is so.
pub(super) fn choices<'a>(text: &'a str, scan: &Scan<'a>) -> (Choices, Option<Fault<'a>>) {
    let mut looks = Looks { text, scan, choices: Choices::ALWAYS, doubt: None };
    looks.choices.set(Choices::TITLE, scan.title == Title::Likely);
    looks.choices.set(Choices::NUMBERING, scan.lines > 1 && scan.numbered * 2 > scan.lines);
    looks.weigh_headings();
    looks.weigh_pairs();
    looks.weigh_asides();
    looks.weigh_conjunctions();
    looks.weigh_clues();
    looks.weigh_scores();
    looks.weigh_thousands();
    looks.weigh_slashes();
    looks.weigh_phrases();
    (looks.choices, looks.doubt)
}

/// Points at a line whose label may be the word itself.
pub(super) fn doubtful_pair<'a>(scan: &Scan<'a>) -> Option<Fault<'a>> {
    let is_doubtful = |(_, right): (&str, &str)| {
        !right.contains(is_separator) && (scan.pairs.len() > 1 || !right.contains(' '))
    };
    let line = scan.pairs.iter().find(|line| pair(line).is_some_and(is_doubtful))?;
    let message =
        format!("either side of {} may be the word; list only the side that is meant", quoted(line));
    Some(Fault::new(line, message))
}

/// The fault of the line that starts with this token.
pub(super) fn doubtful_aside<'a>(text: &'a str, token: &Token<'a>) -> Fault<'a> {
    let line = rest_of_line(text, token);
    let message = format!(
        "{} may be a remark or an entry too many; put `#` before a remark, or write an entry like the others",
        quoted(line)
    );
    Fault::new(line, message)
}

struct Looks<'a, 'b> {
    text: &'a str,
    scan: &'b Scan<'a>,
    choices: Choices,
    doubt: Option<Fault<'a>>,
}

impl<'a, 'b> Looks<'a, 'b> {
    fn dropped_by(&self, choice: Choices) -> impl Iterator<Item = &'b Token<'a>> + use<'a, 'b> {
        self.scan.tokens.iter().filter(move |token| token.dropped_by.contains(choice))
    }

    /// The runs of kept tokens that one more choice would join.
    fn runs(&self, choice: Choices) -> impl Iterator<Item = &'b [Token<'a>]> + use<'a, 'b> {
        let choices = self.choices;
        let is_kept = move |token: &Token<'_>| !token.dropped_by.intersects(choices);
        let runs = self.scan.tokens.chunk_by(move |before, token| {
            token.joined_by.contains(choice)
                && !token.joined_by.intersects(choices)
                && is_kept(before)
                && is_kept(token)
        });
        runs.filter(move |run| is_kept(&run[0]))
    }

    fn doubt(&mut self, run: &[Token<'a>], choice: Choices, cause: &str) {
        if let Some(word) = words(self.text, run, choice).next() {
            self.doubt.get_or_insert_with(|| Fault::new(word.text, format!("{} {cause}", quoted(word.text))));
        }
    }

    /// `ACROSS` alone is a word, but with `DOWN` further on it is a heading.
    fn weigh_headings(&mut self) {
        let count = self.dropped_by(Choices::HEADINGS).count();
        let starts = self.scan.tokens.iter().find(|token| !token.dropped_by.intersects(self.choices));
        let is_headed = starts.is_some_and(|first| first.dropped_by.contains(Choices::HEADINGS));
        self.choices.set(Choices::HEADINGS, count > 1 && is_headed);
    }

    fn weigh_pairs(&mut self) {
        self.doubt = doubtful_pair(self.scan);
        // With no labels, the glosses are remarks in brackets.
        self.choices.set(Choices::GLOSSES, self.scan.pairs.is_empty());
        self.choices.set(Choices::LABELS, !self.scan.pairs.is_empty());
    }

    fn weigh_asides(&mut self) {
        let Some(first) = self.dropped_by(Choices::ASIDES).next() else { return };
        let has = |aside| self.scan.asides.contains(&aside);
        self.choices.set(Choices::ASIDES, has(Aside::Likely));
        if has(Aside::Likely) && has(Aside::Possible) {
            self.doubt.get_or_insert_with(|| doubtful_aside(self.text, first));
        }
    }

    fn weigh_conjunctions(&mut self) {
        let (tokens, choices) = (&self.scan.tokens, self.choices);
        let places = || {
            (0..tokens.len()).filter(|&at| {
                tokens[at].dropped_by & (choices | Choices::CONJUNCTIONS) == Choices::CONJUNCTIONS
            })
        };
        if Share::of(places().count(), self.scan.lines) == Share::Few {
            return;
        }
        self.choices |= Choices::CONJUNCTIONS;
        if let Some(at) = places().find(|&at| !is_plain_conjunction(&tokens[at..])) {
            let cause = "may be one entry or two; put a comma between entries, or hyphens within one";
            self.doubt(&tokens[at - 1..], Choices::PHRASES, cause);
        }
    }

    /// A second column is more words, unless it is written unlike the first.
    fn weigh_clues(&mut self) {
        let Some(first) = self.dropped_by(Choices::CLUES).next() else { return };
        let column = |is_second| {
            self.scan
                .tokens
                .iter()
                .filter(move |token| token.dropped_by.contains(Choices::CLUES) == is_second)
        };
        let has =
            |is_second, case: fn(char) -> bool| column(is_second).any(|token| token.text.contains(case));
        let differs = [char::is_lowercase, char::is_uppercase]
            .into_iter()
            .any(|case| has(true, case) && !has(false, case));
        if differs || column(true).count() >= column(false).count() + self.scan.lines {
            let message = "the second column may be clues or more words; put a header such as `word,clue` above the \
                           columns, or list one word a line";
            self.doubt.get_or_insert_with(|| Fault::new(first.text, message));
        }
    }

    fn weigh_scores(&mut self) {
        self.choices |= Choices::SCORES;
        let share = Share::of(self.scan.spaced_scores, self.scan.lines);
        self.choices.set(Choices::SPACED_SCORES, share == Share::Most);
        if let Some(number) = self.dropped_by(Choices::SPACED_SCORES).next().filter(|_| share == Share::Some)
        {
            self.doubt.get_or_insert_with(|| doubtful_score(number.text));
        }
    }

    fn weigh_thousands(&mut self) {
        let numbers = || self.runs(Choices::THOUSANDS);
        let Some(first) = numbers().find(|run| run.len() > 1) else { return };
        // A single digit is no entry, and a list whose numbers are parted in another way has no use for such commas.
        let is_plain = numbers().any(|run| run.len() > 1 && run[0].length == 1);
        let count = numbers().count();
        if is_plain || count > self.scan.lines {
            self.choices |= Choices::THOUSANDS;
        } else if count > 1 {
            let cause = "may be one number or several; take the comma out, or put a space after it";
            self.doubt(first, Choices::THOUSANDS, cause);
        }
    }

    fn weigh_slashes(&mut self) {
        let slashed = || self.runs(Choices::SLASHES).filter(|run| run.len() > 1);
        let (count, all) = (slashed().count(), self.runs(Choices::SLASHES).count());
        match slashed().next() {
            Some(run) if run.len() > 2 => {}
            Some(run) if count * 2 > all => self.doubt(
                run,
                Choices::SLASHES,
                "may be one entry or two; take the slash out, or use a comma",
            ),
            _ => self.choices |= Choices::SLASHES,
        }
    }

    fn weigh_phrases(&mut self) {
        let runs = || self.runs(Choices::PHRASES);
        let Some(first) = runs().find(|run| run.len() > 1) else { return };
        let count = runs().count();
        let (phrases, tokens) = runs()
            .filter(|run| run.len() > 1)
            .fold((0, 0), |(runs, tokens), run| (runs + 1, tokens + run.len()));
        let are_long = tokens >= 3 * phrases;
        // Words that are parted by spaces can leave one over, but only on the last line.
        let has_lone_words = runs().take(count - 1).any(|run| run.len() == 1) || count > 2 * phrases;
        if count == 1 || are_long && phrases * 2 >= count && !self.scan.has_separators {
            return;
        }
        let has_commas = self.text.contains([',', ';']);
        if self.scan.has_separators || has_commas || has_lone_words {
            self.choices |= Choices::PHRASES;
        } else {
            let cause = "may be one entry or several; put a comma after each entry";
            self.doubt(first, Choices::PHRASES, cause);
        }
    }
}

/// The fault of a number that follows an entry after a space, as only some of the list's do.
pub(in crate::read) fn doubtful_score(number: &str) -> Fault<'_> {
    let message = format!(
        "{} may be a score or part of the entry; put `;` before a score, or take the space out",
        quoted(number)
    );
    Fault::new(number, message)
}
