//! What lists write around a word: separators, bullets, numbering, lengths, scores and spelling flags.

use super::heading;
use crate::alphabet::is_invisible;
use crate::read::{content, trimmed};

const BULLETS: &str = "•◦‣⁃∙●○▪▫■□☐☑☒✓✔✗➢➤►▶▸→★☆◆◇♦❖※\u{f0b7}\u{f0a7}";
const DASHES: &str = "-‐‑‒–—―−";
/// What may stand in a word, beside dashes.
const PUNCTUATION: &str = "'’‘`´′.·・&!…。．";

/// Whether a character ends an entry wherever it stands.
pub(in crate::read) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '\t' | '|' | '"')
        || !character.is_ascii() && ("，；、،؛│“”„«»".contains(character) || BULLETS.contains(character))
}

pub(super) fn is_dash(character: char) -> bool {
    DASHES.contains(character)
}

/// Whether a character may stand in a word, where it takes no cell.
pub(super) fn is_punctuation(character: char) -> bool {
    is_dash(character) || PUNCTUATION.contains(character) || is_invisible(character)
}

/// A word without the marks of emphasis or of a question that only its ends may have.
pub(super) fn without_emphasis(word: &str) -> &str {
    word.trim_start_matches(['*', '+', '>', '¿', '¡']).trim_end_matches(['*', '?', '.', '!'])
}

pub(in crate::read) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `50`, `-3` or `50.0`.
pub(in crate::read) fn is_score(text: &str) -> bool {
    text.strip_prefix(['-', '+']).unwrap_or(text).splitn(2, '.').all(is_number)
}

/// Whether digits and commas are one number by their looks, as `15,678` is.
pub(in crate::read) fn has_thousands(text: &str) -> bool {
    text.split_once(',').is_some_and(|(first, rest)| {
        let is_group = |group: &str| group.len() == 3 && is_number(group);
        is_number(first) && first.len() <= 3 && !first.starts_with('0') && rest.split(',').all(is_group)
    })
}

/// What follows an item's number, as in `12. CAT`, `3)CAT`, `14A. CAT`, `iv. CAT` or `b) CAT`. That may be nothing.
pub(in crate::read) fn after_numbering(text: &str) -> Option<&str> {
    let after_dash = text.split_once('-').filter(|(label, rest)| is_number(label) && rest.starts_with(' '));
    if let Some(rest) = text.strip_prefix(|c| matches!(c, '①'..='⒛')).or(after_dash.map(|(_, rest)| rest))
    {
        return Some(rest);
    }
    let end = text.bytes().take(7).position(|byte| byte == b'.' || byte == b')')?;
    let (label, rest) = (&text[..end], &text[end + 1..]);
    let is_bracketed = text[end..].starts_with(')');
    let is_label = is_number(label.strip_suffix(['A', 'D', 'a', 'd']).unwrap_or(label))
        || is_bracketed && label.len() == 1 && label.starts_with(char::is_alphabetic)
        || !label.is_empty() && label.chars().all(|c| "ivx".contains(c)) && rest.starts_with([' ', '\t']);
    let is_decimal = !is_bracketed && rest.starts_with(|next: char| next.is_ascii_digit());
    (is_label && !is_decimal).then(|| rest.trim_start_matches([')', '-']))
}

/// A line without the bullet or the number that it starts with.
pub(in crate::read) fn without_marker(line: &str) -> &str {
    let is_bullet = |c: char| c.is_whitespace() || !c.is_ascii() && BULLETS.contains(c);
    let line = trimmed(line).trim_start_matches(is_bullet);
    let line = line.strip_prefix(is_dash).filter(|rest| rest.starts_with(' ')).unwrap_or(line).trim_start();
    let in_brackets =
        bracketed(line).filter(|(inside, _)| enumeration(inside).is_some()).map(|(_, rest)| rest);
    after_numbering(line)
        .or(in_brackets)
        .map(trimmed)
        .filter(|rest| rest.contains(char::is_alphanumeric))
        .unwrap_or(line)
}

/// The text in the brackets that `text` starts with, and what follows them.
pub(in crate::read) fn bracketed(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 200;
    let mut characters = text.char_indices();
    let (open, close) = match characters.next()?.1 {
        '(' => ('(', ')'),
        '[' => ('[', ']'),
        '（' => ('（', '）'),
        _ => return None,
    };
    let (end, _) = characters.take(LONGEST).find(|&(_, c)| c == close || c == open)?;
    Some((&text[open.len_utf8()..end], text[end..].strip_prefix(close)?))
}

/// The number of letters that brackets hold, as `(3,5)` and `(8 letters)` do, or 0 for a box to tick.
pub(super) fn enumeration(inside: &str) -> Option<usize> {
    let parts = || inside.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    let is_remark = |part: &str| heading::is_unit(part) || heading::is_filler(part) || part == "wds";
    let total = parts().filter_map(|part| part.parse::<u16>().ok()).map(usize::from).sum();
    let is_box = matches!(inside.trim(), "" | "x" | "X");
    (is_box || total > 0 && parts().all(|part| is_number(part) || is_remark(part))).then_some(total)
}

/// The sides of `perro: dog`, `perro = dog` or `perro - dog`.
pub(in crate::read) fn pair(line: &str) -> Option<(&str, &str)> {
    let sign = line.find([':', '：', '=']).or_else(|| {
        let is_spaced = |&(at, dash): &(usize, &str)| {
            line[..at].ends_with(' ') && line[at + dash.len()..].starts_with([' ', '>'])
        };
        let mut dashes = line.match_indices(is_dash).filter(is_spaced);
        dashes.next().filter(|_| dashes.next().is_none()).map(|(at, _)| at)
    })?;
    let mut rest = line[sign..].chars();
    rest.next();
    let left = trimmed(&line[..sign]);
    left.contains(char::is_alphanumeric).then(|| (left, trimmed(rest.as_str().trim_start_matches('>'))))
}

fn is_stem(text: &str) -> bool {
    text.ends_with(char::is_lowercase)
}

fn are_flags(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// A word without the flags of a spelling dictionary, if its case shows them to be that, as in `cat/SM`.
pub(in crate::read) fn without_flags(word: &str) -> &str {
    word.split_once('/')
        .filter(|(stem, flags)| is_stem(stem) && are_flags(flags))
        .map_or(word, |(stem, _)| stem)
}

/// The entries of a spelling dictionary in Hunspell's form, which is a count and then lines of `word/FLAGS`.
pub(in crate::read) fn spelling_entries(text: &str) -> Option<impl Iterator<Item = &str>> {
    let count = content(text).next().map(trimmed).filter(|first| is_number(first));
    // Lines that start with a tab are remarks.
    let lines = move || content(text).skip(count.iter().len()).filter(|line| !line.starts_with('\t'));
    let sample = || lines().take(50);
    let has_flags = |line: &str| {
        let is_short = |(stem, flags): (&str, &str)| flags.len() < stem.len() && are_flags(flags);
        let has_mixed_flags = |(stem, flags): (&str, &str)| {
            is_stem(stem) && flags.contains(char::is_uppercase) && flags.chars().all(char::is_alphanumeric)
        };
        trimmed(line).split_once('/').is_some_and(|parts| is_short(parts) || has_mixed_flags(parts))
    };
    let is_one = match count {
        Some(count) => {
            sample().any(|line| line.contains(char::is_alphabetic))
                && (text.contains('/') || count.parse() == Ok(lines().count()))
        }
        None => sample().filter(|line| has_flags(line)).count() * 3 > sample().count().max(3),
    };
    is_one.then(|| lines().filter_map(|line| line.split(['/', '\t']).next()))
}

/// How many of a list's lines are written in some way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Share {
    /// So few that it is how those entries are spelt.
    Few,
    /// Too many to be chance, and too few to be the rule.
    Some,
    /// So many that it is how the list is laid out.
    Most,
}

impl Share {
    pub(in crate::read) fn of(count: usize, lines: usize) -> Self {
        match count {
            _ if count * 20 <= lines => Self::Few,
            _ if count * 2 < lines => Self::Some,
            _ => Self::Most,
        }
    }
}
