//! Reads a list of words as people print it: of the ways to read it, the one that matches the slots.
//!
//! A space may part two words or lie within a phrase, and a number may be a word or a score. So [`scan`] leaves such
//! choices open, and the slots' lengths settle them. Without slots that match, the list's [`looks`] do.

mod aside;
pub(super) mod heading;
pub(super) mod looks;
pub(super) mod notation;
mod scan;
pub(super) mod table;
mod title;
mod token;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use scan::Scan;
pub(super) use title::is_rule;
pub(crate) use token::Word;
use token::{Choices, Token};

use super::{content, is_comment, text_after, text_before, trimmed};
use crate::Slot;
use crate::fault::Fault;
use crate::limits::MAX_WORDS;
use crate::wording::{quoted, some_of};

/// How many tokens are looked at, over all readings. Only a list of many thousands loses its unlikeliest ones.
const MOST_STEPS: usize = 8 * MAX_WORDS;

/// The words that a list was found to hold.
#[derive(Default)]
pub(crate) struct Entries<'a> {
    pub(crate) words: Vec<Word<'a>>,
    /// The list's first line, if that is its title.
    pub(crate) title: &'a str,
    pub(crate) has_comments: bool,
    /// What was passed over or joined though it might have been words.
    pub(crate) warnings: Vec<String>,
}

/// How many words or slots have each length.
type Lengths = BTreeMap<usize, usize>;

#[derive(Clone, Default)]
pub(super) struct List<'a> {
    text: &'a str,
    scan: Scan<'a>,
    /// Every way to read the list, the likeliest by its looks first.
    readings: Vec<(Choices, Lengths)>,
}

impl<'a> List<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self, Fault<'a>> {
        let scan = Scan::of(text)?;
        let open = scan
            .tokens
            .iter()
            .fold(Choices::empty(), |open, token| open | token.joined_by | token.dropped_by);
        let likeliest = looks::choices(text, &scan).0 & open;
        let mut readings = vec![likeliest | Choices::ALWAYS];
        for choice in (open - Choices::ALWAYS).iter() {
            readings.extend(readings.clone().into_iter().map(|choices| choices ^ choice));
        }
        readings.retain(|choices| !choices.contains(Choices::LABELS | Choices::GLOSSES));
        readings.sort_by_cached_key(|&choices| {
            (choices.contains(Choices::DOUBTFUL_ASIDES), (choices ^ likeliest).bits().count_ones())
        });
        readings.truncate(MOST_STEPS / scan.tokens.len().max(1));
        let lengths = |choices| count(token::words(text, &scan.tokens, choices).map(|word| word.length));
        let readings = readings.into_iter().map(|choices| (choices, lengths(choices))).collect();
        Ok(Self { text, scan, readings })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.scan.tokens.is_empty()
    }

    /// How many slots and words have no partner of their length.
    pub(super) fn distance(&self, slots: &[Slot]) -> usize {
        let lengths = count(slots.iter().map(|slot| slot.letters()));
        let sound = self.readings.iter().filter(|(choices, _)| !choices.contains(Choices::DOUBTFUL_ASIDES));
        nearest(sound, &lengths).map_or(slots.len(), |(_, words)| {
            slots.len() + words.values().sum::<usize>() - 2 * partners(words, &lengths)
        })
    }

    /// The words meant for these slots.
    pub(super) fn entries_for(&self, slots: &[Slot]) -> Result<Entries<'a>, Fault<'a>> {
        let slots = count(slots.iter().map(|slot| slot.letters()));
        let Some((choices, lengths)) = nearest(self.readings.iter(), &slots) else {
            return Ok(Entries::default());
        };
        if *lengths != slots {
            return looks::doubtful_pair(&self.scan).map_or_else(|| self.entries(*choices), Err);
        }
        let tokens = &self.scan.tokens;
        let is_guessed = |token: &&Token<'_>| token.dropped_by & *choices == Choices::DOUBTFUL_ASIDES;
        if let Some(token) = tokens.iter().find(is_guessed) {
            return Err(looks::doubtful_aside(self.text, token));
        }
        let entries = self.entries(*choices)?;
        for (rival, _) in
            self.readings.iter().filter(|(rival, lengths)| rival != choices && *lengths == slots)
        {
            let others = token::words(self.text, &self.scan.tokens, *rival);
            if let Some((one, other)) =
                entries.words.iter().zip(others).find(|(a, b)| a.letters() != b.letters())
            {
                let message = format!(
                    "the list suits the slots as well with {} as with {}; list only the words, one a line",
                    quoted(one.text),
                    quoted(other.text)
                );
                return Err(Fault::new(one.text, message));
            }
        }
        Ok(entries)
    }

    /// The words of a list that has no slots to match.
    pub(super) fn entries_by_looks(&self) -> Result<Entries<'a>, Fault<'a>> {
        let (choices, doubt) = looks::choices(self.text, &self.scan);
        let mut entries = doubt.map_or_else(|| self.entries(choices), Err)?;
        if choices.contains(Choices::PHRASES) && !self.scan.has_separators {
            let phrases = entries.words.iter().map(|word| word.text).filter(|text| text.contains(' '));
            entries
                .warnings
                .extend(some_of(phrases).map(|phrases| format!("each line is one entry: {phrases}")));
        }
        Ok(entries)
    }

    fn entries(&self, choices: Choices) -> Result<Entries<'a>, Fault<'a>> {
        let tokens = &self.scan.tokens;
        let spared = tokens.iter().filter(|token| !token.dropped_by.is_empty());
        let mut spared = spared.filter(|token| !token.dropped_by.intersects(choices));
        if let Some(fault) = spared.find_map(|token| scan::flaw(token.text, up_to_a_gap(self.text, token))) {
            return Err(fault);
        }
        let mut entries =
            Entries { words: token::words(self.text, tokens, choices).collect(), ..Entries::default() };
        entries.has_comments = self.text.lines().any(is_comment);
        if choices.contains(Choices::TITLE) {
            entries.title = content(self.text).next().map(trimmed).unwrap_or_default();
            entries
                .warnings
                .push(format!("the list's first line, {}, is taken for its title", quoted(entries.title)));
        }
        let asides = tokens.iter().filter(|token| token.dropped_by.intersects(choices & Choices::ASIDES));
        let mut end = 0;
        let lines = asides.filter_map(|token| {
            let line =
                (text_before(self.text, token.text).len() >= end).then(|| rest_of_line(self.text, token))?;
            end = self.text.len() - text_after(self.text, line).len();
            Some(line)
        });
        entries.warnings.extend(some_of(lines).map(|lines| format!("taken for remarks, not words: {lines}")));
        let remarks = choices & (Choices::HEADINGS | Choices::LABELS | Choices::GLOSSES | Choices::CLUES);
        let is_remark =
            |dropped_by: Choices| dropped_by.intersects(remarks) && !dropped_by.intersects(choices - remarks);
        let runs =
            tokens.chunk_by(|before, token| !token.starts_a_field() && before.dropped_by == token.dropped_by);
        let runs = runs.filter(|run| is_remark(run[0].dropped_by));
        let joints = Choices::PHRASES | Choices::SLASHES | Choices::THOUSANDS;
        let remarks = runs.flat_map(|run| token::words(self.text, run, joints)).map(|word| word.text);
        entries
            .warnings
            .extend(some_of(remarks).map(|remarks| format!("taken for labels, not words: {remarks}")));
        Ok(entries)
    }
}

/// The first reading that has just these lengths, or else the first that has the most of them.
fn nearest<'a>(
    readings: impl Iterator<Item = &'a (Choices, Lengths)>,
    slots: &Lengths,
) -> Option<&'a (Choices, Lengths)> {
    readings.min_by_key(|(_, words)| (words != slots, Reverse(partners(words, slots))))
}

/// A token and any that slashes join to it.
fn up_to_a_gap<'a>(text: &'a str, token: &Token<'a>) -> &'a str {
    let rest = &text[text_before(text, token.text).len()..];
    rest.split(|c: char| c.is_whitespace() || notation::is_separator(c)).next().unwrap_or(token.text)
}

/// A token and all that follows it on its line.
fn rest_of_line<'a>(text: &'a str, token: &Token<'a>) -> &'a str {
    trimmed(text[text_before(text, token.text).len()..].lines().next().unwrap_or(token.text))
}

fn count(lengths: impl Iterator<Item = usize>) -> Lengths {
    let mut counts = Lengths::new();
    lengths.for_each(|length| *counts.entry(length).or_default() += 1);
    counts
}

/// How many words can each have a slot of their length.
fn partners(words: &Lengths, slots: &Lengths) -> usize {
    slots.iter().map(|(length, &slots)| slots.min(words.get(length).copied().unwrap_or(0))).sum()
}
