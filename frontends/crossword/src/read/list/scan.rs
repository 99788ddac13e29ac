//! Cuts a list into tokens, and marks each with the choices that would join or drop it.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::aside::{self, Aside, Manner};
use super::notation::{
    after_numbering, bracketed, enumeration, has_thousands, is_dash, is_number, is_punctuation, is_score,
    is_separator, pair, spelling_entries, without_emphasis, without_flags, without_marker,
};
use super::title::{Title, is_rule};
use super::token::{Choices, Token};
use super::{heading, table};
use crate::alphabet::{graphemes, is_letter};
use crate::fault::Fault;
use crate::limits::MAX_WORDS;
use crate::read::{content, marks, text_after, trimmed};
use crate::wording::quoted;

const NONE: Choices = Choices::empty();

/// A list's tokens, and what its lines have shown.
#[derive(Clone, Default)]
pub(super) struct Scan<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) title: Title,
    /// The kinds of remark that lines may be.
    pub(super) asides: BTreeSet<Aside>,
    /// How many lines have tokens.
    pub(super) lines: usize,
    /// How many lines are like `1 CAT`.
    pub(super) numbered: usize,
    /// How many lines are like `CAT 50`.
    pub(super) spaced_scores: usize,
    /// The lines like `perro: dog`.
    pub(super) pairs: Vec<&'a str>,
    /// Whether anything but spaces and line ends parts the entries, or they have bullets or numbers.
    pub(super) has_separators: bool,
    /// How many lines are like `CAT,a pet`.
    clued: usize,
    /// How many lines are like `1234;50`.
    scored_numbers: usize,
    /// The lengths that the last heading named.
    lengths: Vec<usize>,
    /// The choices that drop all of the current line.
    line_dropped_by: Choices,
}

impl<'a> Scan<'a> {
    pub(super) fn of(text: &'a str) -> Result<Self, Fault<'a>> {
        let mut scan = Self::default();
        if let Some(rows) = table::rows(text) {
            rows.into_iter().try_for_each(|(entry, _)| scan.add_entry(entry))?;
        } else if let Some(entries) = spelling_entries(text) {
            entries.into_iter().try_for_each(|entry| scan.add_entry(entry))?;
        } else {
            scan.title = Title::of(text);
            scan.add_lines(text)?;
        }
        Ok(scan)
    }

    /// Adds text that is known to be one entry.
    fn add_entry(&mut self, entry: &'a str) -> Result<(), Fault<'a>> {
        let entry = trimmed(entry.split_once(" (").map_or(entry, |(entry, _)| entry));
        self.push(Token::new(entry, NONE, NONE))
    }

    fn add_lines(&mut self, text: &'a str) -> Result<(), Fault<'a>> {
        let mut lines = content(text).flat_map(aside::cut_before_close).peekable();
        let manner = Manner::of(text);
        let has_directions = LazyCell::new(|| heading::has_directions(text));
        let (mut is_first, mut may_be_underlined) = (true, false);
        while let Some(line) = lines.next() {
            if !line.contains(char::is_alphanumeric) {
                if marks::is_surely_a_row(line, None) && !(may_be_underlined && is_rule(line)) {
                    let message =
                        "expected words, found a row of a grid; a file holds one grid, with no gaps in it";
                    return Err(Fault::new(line.trim(), message));
                } else if is_rule(line) {
                    continue;
                }
            }
            self.line_dropped_by = NONE;
            self.line_dropped_by.set(Choices::TITLE, is_first && self.title != Title::None);
            let (start, item) = (self.tokens.len(), without_marker(line));
            let is_marked = item.len() < trimmed(line).len();
            let next = lines.peek().copied().unwrap_or_default();
            let may_be_a_heading =
                !is_marked && (heading::may_be_a_length(item, next) || heading::is_initial(item, next));
            if may_be_a_heading || heading::is_direction(line) && *has_directions {
                self.line_dropped_by |= Choices::HEADINGS;
            }
            self.has_separators |= is_marked;
            let may_be_aside = self.line_dropped_by.is_empty() && !(is_first && next.is_empty());
            let aside = if may_be_aside { manner.judge(line, next.is_empty()) } else { Aside::None };
            self.line_dropped_by.set(Choices::ASIDES, aside == Aside::Likely);
            self.add_line(item)?;
            self.mark_aside(start, aside);
            if (self.line_dropped_by - Choices::TITLE).is_empty()
                && let Some(at) = aside::conjunction(item, &self.tokens[start..], self.lines == 0)
            {
                self.tokens[start + at].dropped_by |= Choices::CONJUNCTIONS;
            }
            let is_heading = self.tokens.len() == start || !self.line_dropped_by.is_empty();
            self.lines += usize::from(!is_heading);
            (may_be_underlined, is_first) = (is_heading || is_first, false);
        }
        if self.clued > 0 && self.clued < self.lines.max(2) {
            self.tokens.iter_mut().for_each(|token| token.dropped_by -= Choices::CLUES);
        }
        if self.scored_numbers > 0 && self.scored_numbers < self.lines.max(2) {
            // Among numbers, only a whole column of them can be scores.
            for at in 1..self.tokens.len() {
                if !self.tokens[at - 1].has_letters() && !self.tokens[at].has_letters() {
                    self.tokens[at].dropped_by -= Choices::SCORES;
                }
            }
        }
        Ok(())
    }

    fn add_line(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        if line.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return self.push(Token::new(line, NONE, self.line_dropped_by));
        }
        if line.matches(':').count() < 2 {
            return self.add_column(line);
        }
        // Labels stand side by side, and the words of each may be a gap away from it.
        let mut rest = line;
        while let Some(colon) = rest.find(':') {
            let Some(next) = rest[colon + 1..].find(':').map(|next| colon + 1 + next) else { break };
            let between = &rest[colon + 1..next];
            let Some(gap) = between.rfind(['\t', '|']).max(between.rfind("  ")).or(between.rfind([',', ';']))
            else {
                break;
            };
            let (column, others) = rest.split_at(colon + 1 + gap);
            self.add_column(column)?;
            rest = &others[1..];
        }
        self.add_column(rest)
    }

    /// Adds text that has one label at most.
    fn add_column(&mut self, text: &'a str) -> Result<(), Fault<'a>> {
        if let Some(lengths) = heading::lengths(text).filter(|_| !text.contains([',', ';', ':'])) {
            self.lengths = lengths;
            return Ok(());
        }
        // A colon after a list is a mistake, to be pointed out.
        let Some((left, right)) = pair(text).filter(|(left, _)| !left.contains([',', ';'])) else {
            return self.add_entries(text);
        };
        let lengths = heading::lengths(left);
        let is_colon = text_after(text, left).trim_start().starts_with(':');
        if lengths.is_some() || right.is_empty() || is_number(left) || is_colon && heading::is_label(left) {
            self.lengths = lengths.unwrap_or_default();
            return self.add_entries(right);
        }
        let is_scored = is_score(right) && !left.starts_with(|c: char| c.is_ascii_digit());
        if is_scored {
            let start = self.tokens.len();
            self.add_fields(left, NONE)?;
            self.join_from(start, Choices::SCORES);
            return self.add_fields(right, Choices::SCORES);
        }
        if !self.line_dropped_by.intersects(Choices::TITLE | Choices::ASIDES) {
            self.pairs.push(trimmed(text));
        }
        self.add_fields(left, Choices::LABELS)?;
        self.add_fields(right, Choices::GLOSSES)
    }

    /// Adds entries that may have numbers before them or scores after them.
    fn add_entries(&mut self, text: &'a str) -> Result<(), Fault<'a>> {
        let mut fields = text.splitn(4, ';');
        if let [Some(entry), Some(score), Some(remark), None] = std::array::from_fn(|_| fields.next())
            && entry.contains(char::is_alphabetic)
            && is_score(score.trim())
        {
            self.add_entries(&text[..entry.len() + 1 + score.len()])?;
            return self.add_fields(remark, Choices::SCORES);
        }
        let start = self.tokens.len();
        self.add_fields(text, NONE)?;
        match &mut self.tokens[start..] {
            _ if !self.line_dropped_by.is_empty() => {}
            [first, second] if !first.has_letters() && !second.has_letters() => {
                if first.text.parse() == Ok(self.lines + 1) && !second.joined_by.contains(Choices::THOUSANDS)
                {
                    first.dropped_by |= Choices::NUMBERING;
                    self.numbered += 1;
                } else if text.contains(';') && second.text.parse().is_ok_and(|score: u8| score <= 100) {
                    second.dropped_by |= Choices::SCORES;
                    self.scored_numbers += 1;
                }
            }
            [_, _, ..] => {
                self.mark_numbering(start);
                self.mark_scores(start);
                self.mark_clue(start, text);
            }
            _ => {}
        }
        Ok(())
    }

    /// Marks the tokens of a line that may be a remark.
    fn mark_aside(&mut self, start: usize, aside: Aside) {
        let choice = match aside {
            Aside::None => return,
            Aside::Doubtful => Choices::DOUBTFUL_ASIDES,
            Aside::Possible | Aside::Likely => Choices::ASIDES,
        };
        for token in &mut self.tokens[start..] {
            token.dropped_by |= choice;
            self.asides.insert(aside);
        }
    }

    /// Marks the numbers that stand before the entries of a line, if it starts with one.
    fn mark_numbering(&mut self, start: usize) {
        let tokens = &mut self.tokens[start..];
        let is_numbering = |pair: &[Token<'_>]| {
            let is_initial = pair[0].length == 1 && pair[0].text.ends_with('.');
            pair[0].starts_a_field() && (is_number(pair[0].text) || is_initial) && pair[1].has_letters()
        };
        if is_numbering(tokens) {
            self.numbered += 1;
            for at in 0..tokens.len() - 1 {
                let is_one = is_numbering(&tokens[at..]);
                tokens[at].dropped_by.set(Choices::NUMBERING, is_one);
            }
        }
    }

    /// Marks the numbers that follow the entries of a line, if every entry has one.
    fn mark_scores(&mut self, start: usize) {
        let tokens = &mut self.tokens[start..];
        let Some(last) = tokens.last().copied().filter(|last| is_score(last.text)) else { return };
        let is_unscored =
            |pair: &[Token<'_>]| pair[1].starts_a_field() && pair.iter().all(Token::has_letters);
        if !tokens.iter().any(Token::has_letters) || tokens.windows(2).any(is_unscored) {
            return;
        }
        let choice = if last.starts_a_field() { Choices::SCORES } else { Choices::SPACED_SCORES };
        self.spaced_scores += usize::from(choice == Choices::SPACED_SCORES);
        for at in 1..tokens.len() {
            let ends_entry =
                tokens.get(at + 1).is_none_or(|next| next.has_letters() || next.starts_a_field());
            let token = &mut tokens[at];
            if is_score(token.text) && token.starts_a_field() == last.starts_a_field() && ends_entry {
                token.dropped_by |= choice;
            }
        }
        self.join_from(start, choice);
    }

    /// Marks the second column of a line that has two. It counts only if every line has.
    fn mark_clue(&mut self, start: usize, line: &str) {
        let tokens = &mut self.tokens[start..];
        let Some(second) = (1..tokens.len()).find(|&at| tokens[at].starts_a_field()) else { return };
        let is_one_field = !tokens[second + 1..].iter().any(Token::starts_a_field)
            && line.contains([',', ';', '\t'])
            || line.matches('\t').count() == 1
                && line.split('\t').next().is_some_and(|first| !first.contains(is_separator));
        if is_one_field && tokens[0].has_letters() && tokens[second..].iter().any(Token::has_letters) {
            tokens[second..].iter_mut().for_each(|token| token.dropped_by |= Choices::CLUES);
            self.clued += 1;
        }
    }

    /// Lets a choice make a phrase of each field from this token on.
    fn join_from(&mut self, start: usize, choice: Choices) {
        let tokens = self.tokens[start..].iter_mut();
        tokens.filter(|token| !token.starts_a_field()).for_each(|token| token.joined_by |= choice);
    }

    /// Adds text in which separators, wide gaps and brackets part the entries.
    fn add_fields(&mut self, text: &'a str, dropped_by: Choices) -> Result<(), Fault<'a>> {
        let mut rest = trimmed(text);
        while !rest.is_empty() {
            let (field, after) = rest.split_at(field_length(rest));
            let start = self.tokens.len();
            self.add_field(field, dropped_by, !after.is_empty())?;
            rest = after.trim_start();
            // Square brackets round quotes are a program's list.
            let is_code =
                rest.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['"', '\'']));
            if let Some((inside, after)) = bracketed(rest).filter(|_| !is_code) {
                match enumeration(inside) {
                    Some(length) => self.settle(start, &[length]),
                    None if self.tokens.len() > start => {
                        self.add_fields(inside, dropped_by | Choices::GLOSSES)?
                    }
                    None => self.add_field(&rest[..rest.len() - after.len()], dropped_by, false)?,
                }
                rest = after;
            } else if let Some(after) = rest.strip_prefix(|c| is_separator(c) || c == '[' || c == ']') {
                rest = after;
            }
            rest = rest.trim_start();
            self.has_separators |= !rest.is_empty() && self.line_dropped_by.is_empty();
        }
        Ok(())
    }

    /// Adds words that have single spaces between them.
    fn add_field(&mut self, field: &'a str, dropped_by: Choices, has_more: bool) -> Result<(), Fault<'a>> {
        if field.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return self.push(Token::new(field, NONE, dropped_by | self.line_dropped_by));
        }
        if let Some(lengths) = heading::lengths(field).filter(|_| after_numbering(field).is_none()) {
            self.lengths = lengths;
            return Ok(());
        }
        let mut field = trimmed(field);
        if let Some((length, words)) = heading::leading(field) {
            (self.lengths, field) = (vec![length], words);
        }
        let (start, dropped_by) = (self.tokens.len(), dropped_by | self.line_dropped_by);
        let mut gap = NONE;
        for mut word in field.split_whitespace() {
            let is_followed = has_more || !text_after(field, word).is_empty();
            if let Some(rest) = after_numbering(word).filter(|rest| is_followed || !rest.is_empty()) {
                (word, gap, self.has_separators) = (rest, NONE, true);
            }
            if word.chars().all(|c| is_dash(c) || "*+/·>".contains(c)) {
                gap = NONE;
                continue;
            }
            let before = self.tokens.len();
            self.add_word(word, gap, dropped_by)?;
            gap = if self.tokens.len() > before { Choices::PHRASES } else { gap };
        }
        let lengths = std::mem::take(&mut self.lengths);
        self.settle(start, &lengths);
        self.lengths = lengths;
        Ok(())
    }

    fn add_word(&mut self, word: &'a str, mut gap: Choices, dropped_by: Choices) -> Result<(), Fault<'a>> {
        let joint = if word.contains(',') { Choices::THOUSANDS } else { Choices::SLASHES };
        for part in without_flags(word).split([',', '/']) {
            let token = Token::new(part, gap, dropped_by);
            // Whether a token that may be dropped is a word does not matter until it is kept.
            if let Some(fault) = flaw(part, word).filter(|_| dropped_by.is_empty()) {
                return Err(fault);
            } else if token.length > 0 {
                self.push(token)?;
                gap = joint;
            }
        }
        Ok(())
    }

    /// Settles whether the last tokens, from `start` on, are one entry or several, if only one way has these lengths.
    fn settle(&mut self, start: usize, lengths: &[usize]) {
        let [first, others @ ..] = &mut self.tokens[start..] else { return };
        let each = || others.iter().chain([&*first]).map(|token| token.length as usize);
        let joined_by =
            match (lengths.contains(&each().sum()), each().all(|length| lengths.contains(&length))) {
                (true, false) => Choices::ALWAYS,
                (false, true) => NONE,
                _ => return,
            };
        others
            .iter_mut()
            .filter(|token| !token.starts_a_field())
            .for_each(|token| token.joined_by = joined_by);
    }

    fn push(&mut self, token: Token<'a>) -> Result<(), Fault<'a>> {
        if self.tokens.len() == MAX_WORDS {
            return Err(Fault::new(token.text, "the list is over the limit of 5 million words"));
        }
        self.tokens.extend((token.length > 0).then_some(token));
        Ok(())
    }
}

/// How far it is to the next separator, wide gap or bracket. The commas of `1,234` do not count.
fn field_length(text: &str) -> usize {
    let mut number_ends = 0;
    let mut before = ' ';
    for (at, character) in text.char_indices() {
        if character.is_ascii_digit() && at >= number_ends && !before.is_alphanumeric() && before != ',' {
            // No number in a grid is longer than this.
            let digits =
                text[at..].bytes().take(40).take_while(|&byte| byte.is_ascii_digit() || byte == b',');
            let (number, after) = text[at..].split_at(digits.count());
            let number = number.trim_end_matches(',');
            if has_thousands(number) && !after.starts_with(char::is_alphanumeric) {
                number_ends = at + number.len();
            }
        }
        let is_wide_gap = at > 0 && character.is_whitespace() && before.is_whitespace();
        let is_bracket = matches!(character, '[' | ']') || bracketed(&text[at..]).is_some();
        if at >= number_ends && (is_separator(character) || is_wide_gap || is_bracket) {
            return at;
        }
        before = character;
    }
    text.len()
}

/// Why a token, which is part of `whole`, is no word, if it is none.
pub(super) fn flaw<'a>(text: &'a str, whole: &str) -> Option<Fault<'a>> {
    let word = without_emphasis(text);
    let is_stray = |grapheme: &&str| !is_letter(grapheme) && !grapheme.chars().all(is_punctuation);
    // Open cells among letters are a row that has come adrift from its grid.
    let open_cells = || ["..", "--"].iter().find_map(|marks| word.matches(marks).next());
    let stray = graphemes(word).find(is_stray).or_else(open_cells)?;
    let (word, found) = (quoted(whole), quoted(stray));
    Some(Fault::new(stray, format!("expected a letter or digit in the word {word}, found {found}")))
}
