//! What is said around a list's entries and is none of them: a closing line, a credit, or the `and` before the last.

use super::heading;
use super::notation::{is_separator, without_marker};
use super::title::{has_heading, has_marker};
use super::token::Token;
use crate::read::{content, is_blank, text_after, text_before, trimmed};

/// How many lines show how a list is written.
const SAMPLE: usize = 1_000;
/// No remark is longer, and this much of a line shows how it is written.
const LONGEST: usize = 1_000;
/// No more lines than these make a preface or a close.
const MOST_SET_APART: usize = 3;
const CONJUNCTIONS: [&str; 12] = ["and", "und", "et", "y", "e", "en", "og", "och", "i", "ja", "ve", "и"];

/// How much a line looks like a remark.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aside {
    #[default]
    None,
    /// It may as well be an entry too many, so it is never passed over.
    Doubtful,
    /// It is a remark only if the slots have no room for it.
    Possible,
    /// It is a remark unless the slots need it.
    Likely,
}

/// How a list writes its entries.
pub(super) struct Manner<'a> {
    text: &'a str,
    is_in_capitals: bool,
    is_in_small_letters: bool,
    has_phrases: bool,
    /// The short paragraphs at either end of a list that has several.
    ends: [&'a str; 2],
}

impl<'a> Manner<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let sample = || content(text).take(SAMPLE).map(start_of).filter(|line| !is_sentence(line));
        let capital_words = sample().flat_map(words).filter(|word| is_in_capitals(word)).take(SAMPLE).count();
        let entries = || sample().filter(|line| !has_heading(line));
        let mixed = entries().filter(|line| line.contains(char::is_uppercase)).count();
        let mut manner = Self {
            text,
            is_in_capitals: capital_words > entries().filter(|line| lacks_capital_words(line)).count(),
            is_in_small_letters: mixed <= 2 && mixed * 2 <= entries().count(),
            has_phrases: false,
            ends: [paragraph(text, text.lines()), paragraph(text, text.lines().rev())],
        };
        let mut phrases =
            entries().filter(|line| is_phrase(line) && !manner.has_own_case(line) && !manner.is_apart(line));
        manner.has_phrases = phrases.nth(1).is_some();
        manner
    }

    pub(super) fn judge(&self, line: &'a str, is_last: bool) -> Aside {
        if line.len() > LONGEST {
            return Aside::None;
        }
        let has_own_case = self.has_own_case(line);
        if !has_own_case && !is_last && line.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Aside::None;
        } else if line.contains('©') || line.contains("://") || trimmed(line).starts_with("www.") {
            return Aside::Likely;
        } else if has_marker(line) || heading::lengths(line).is_some() {
            return Aside::None;
        }
        let (is_sentence, is_apart) = (is_sentence(line), self.is_apart(line));
        let is_a_lone_phrase = is_phrase(line) && !self.has_phrases;
        // Entries such as `ice cream` and `New York` keep to one case for their initials.
        let has_initial = |case: fn(char) -> bool| line.split(' ').any(|word| word.starts_with(case));
        let has_both_initials =
            has_initial(char::is_uppercase) && has_initial(|c| c.is_lowercase() || c.is_numeric());
        let is_worded = is_sentence || is_phrase(line) && has_both_initials;
        let signs = [has_own_case, is_sentence, is_apart, is_a_lone_phrase].into_iter().filter(|&sign| sign);
        match signs.count() {
            count if is_worded && (count > 2 || has_own_case && is_apart) => Aside::Likely,
            2 if is_worded && (has_own_case || is_sentence) => Aside::Possible,
            _ if has_own_case || is_sentence || is_a_lone_phrase && (is_last || is_apart) => Aside::Doubtful,
            _ if is_last && self.is_unlike_the_rest(line) => Aside::Doubtful,
            _ => Aside::None,
        }
    }

    /// Whether a line alone has an exclamation mark, or capitals, or letters at all.
    fn is_unlike_the_rest(&self, line: &'a str) -> bool {
        let others = || {
            content(text_before(self.text, line)).take(SAMPLE).map(start_of).filter(|line| !has_heading(line))
        };
        let kinds: [fn(char) -> bool; 3] = [|c| c == '!', char::is_uppercase, char::is_alphabetic];
        kinds.into_iter().any(|kind| line.contains(kind) && !others().any(|other| other.contains(kind)))
    }

    /// Among small letters, `New York` is a name and `Have fun` is not.
    fn has_own_case(&self, line: &str) -> bool {
        if self.is_in_capitals {
            return lacks_capital_words(line);
        }
        self.is_in_small_letters
            && trimmed(line).starts_with(char::is_uppercase)
            && (is_phrase(line) || is_sentence(line))
            && words(line).skip(1).any(|word| word.starts_with(char::is_lowercase))
    }

    fn is_apart(&self, line: &'a str) -> bool {
        let start = |piece| text_before(self.text, piece).len();
        self.ends.iter().any(|end| (start(end)..start(end) + end.len()).contains(&start(line)))
    }
}

/// The first paragraph of some lines, if it is short, has more after it, and is written in words and not as a list.
fn paragraph<'a>(text: &'a str, lines: impl Iterator<Item = &'a str>) -> &'a str {
    let mut lines = lines.skip_while(|line| is_blank(line));
    let own: Vec<&str> = lines.by_ref().take_while(|line| !is_blank(line)).take(MOST_SET_APART + 1).collect();
    let is_in_words = own.len() == 1 || own.iter().all(|line| trimmed(line).contains(' '));
    if own.len() > MOST_SET_APART || !is_in_words || lines.all(is_blank) {
        return &text[..0];
    }
    let start = own.iter().map(|line| text_before(text, line).len()).min().unwrap_or_default();
    let after = own.iter().map(|line| text_after(text, line).len()).min().unwrap_or_default();
    &text[start..text.len() - after]
}

fn start_of(line: &str) -> &str {
    line.char_indices().nth(LONGEST).map_or(line, |(end, _)| &line[..end])
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_in_capitals(word: &str) -> bool {
    word.chars().nth(1).is_some() && word.chars().all(char::is_uppercase)
}

fn lacks_capital_words(line: &str) -> bool {
    line.contains(char::is_lowercase) && !words(line).any(is_in_capitals)
}

fn is_phrase(line: &str) -> bool {
    let item = without_marker(line);
    item.contains(' ') && !item.contains(is_separator)
}

/// A list may end in a full stop too, but has more commas.
fn is_sentence(line: &str) -> bool {
    let line = trimmed(line);
    line.ends_with(['!', '.', '?'])
        && line.starts_with(char::is_uppercase)
        && lacks_capital_words(line)
        && (line.ends_with('!') || words(line).count() > 2 * line.matches(is_separator).count() + 1)
}

/// A line, cut before any sentence that follows its entries, as in `CAT, DOG. Have fun!`.
pub(super) fn cut_before_close(line: &str) -> impl Iterator<Item = &str> {
    let is_a_close = |rest: &str| {
        is_sentence(rest)
            || is_phrase(rest)
                && rest.contains(char::is_lowercase)
                && trimmed(rest).starts_with(char::is_uppercase)
    };
    let ends_a_list = |start: &str| {
        start.contains(',')
            && words(start).last().is_some_and(|last| last.len() > 2)
            && start.ends_with(char::is_alphabetic)
    };
    let cut = line.find(". ").filter(|&at| ends_a_list(&line[..at]) && is_a_close(&line[at + 1..]));
    let (entries, close) = line.split_at(cut.map_or(line.len(), |at| at + 1));
    std::iter::once(entries).chain(cut.map(|_| close))
}

/// Which of a line's tokens may be the `and` before its last entry.
pub(super) fn conjunction(line: &str, tokens: &[Token<'_>], is_alone: bool) -> Option<usize> {
    let last_field = tokens.iter().rposition(Token::starts_a_field)?;
    let is_one = |&at: &usize| CONJUNCTIONS.iter().any(|word| tokens[at].text.eq_ignore_ascii_case(word));
    let at = (last_field..tokens.len()).rfind(is_one)?;
    if at == 0 || at == tokens.len() - 1 {
        // The list runs over several lines.
        let is_among_capitals = tokens.len() > last_field + 1 && words(line).any(is_in_capitals);
        return (is_among_capitals && tokens[at].text.contains(char::is_lowercase)).then_some(at);
    }
    let is_a_list =
        line.contains([',', ';', ':']) || is_alone && tokens[at].text.contains(char::is_lowercase);
    (is_a_list || is_plain_conjunction(&tokens[at..])).then_some(at)
}

/// Whether a comma before it, or its letter case, shows that a conjunction is no part of the entry that follows.
pub(super) fn is_plain_conjunction(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [word, next, ..]
        if word.starts_a_field() || word.text.contains(char::is_lowercase) && words(next.text).any(is_in_capitals))
}
