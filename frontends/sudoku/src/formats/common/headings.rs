//! Headings such as `cage 12:`. The `variant` form is made of them, and no other form may skip one as a title.

use crate::details::JsonFormat;
use crate::geometry::row_and_column;
use crate::rule_set::RuleSet;
use crate::rules::common::MarkKind;
use crate::rules::kind_named;

/// The heading that starts each puzzle of a file that has several.
pub(crate) const PUZZLE: &str = "puzzle";

pub(crate) const GRID: &str = "grid";

/// The headings that tell this form from any other, beside the names of marks.
pub(crate) const RULE_HEADINGS: [&str; 7] =
    ["rules", "regions", "cages", "sums", "candidates", "box", "symbols"];

/// The headings of a grid's layout and of machines.
pub(crate) const FURTHER_HEADINGS: [&str; 5] = ["size", "digits", "subgrids", "variables", "machine"];

/// Names of marks that a title or a remark may start with too. They head a rule only where a cell follows.
const EVERYDAY_HEADINGS: &str = "sum sequence pattern minimum maximum between contains connected among clone parity follows \
    require neighbours modular";

/// Headings that this form lacks, but that are surely meant as rules.
const STRAY_HEADINGS: [&str; 5] = ["rule", "constraint", "constraints", "thermo", "killer"];

pub(crate) const PROSE: &str = "prose";

pub(crate) const TITLES: [&str; 2] = [PUZZLE, "title"];

const COMMENTS: [&str; 3] = ["date", "source", "comment"];

/// What another program's file had, and was not read.
pub(crate) const UNREAD: &str = "unread";

/// A heading such as `cage 12:`, and the text up to the next one.
pub(crate) struct Section<'a> {
    pub(crate) name: &'a str,
    pub(crate) number: &'a str,
    pub(crate) body: &'a str,
}

/// The name and the number of a line's heading, and the rest of the line.
pub(crate) fn heading(line: &str) -> Option<Section<'_>> {
    let (head, body) = line.split_once(':')?;
    let (name, number) = head.trim().split_once(' ').unwrap_or((head.trim(), ""));
    let is_a_name =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || c == '-');
    // A colon in square brackets is that of a mark inside a requirement.
    let is_outside = head.matches('[').count() <= head.matches(']').count();
    (is_a_name && is_outside).then_some(Section { name, number: number.trim(), body })
}

impl Section<'_> {
    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(crate) fn kind(&self) -> Option<&'static MarkKind> {
        kind_named(self.name).map(|(kind, _)| kind)
    }
}

/// Whether a heading's text is the rest of its line, and is not split into words.
pub(crate) fn is_a_note(section: &Section<'_>) -> bool {
    let formats = JsonFormat::ALL.map(JsonFormat::name);
    TITLES
        .iter()
        .chain(&COMMENTS)
        .chain(&formats)
        .chain(&["author", PROSE, UNREAD])
        .any(|name| section.is(name))
}

/// Whether `name=` is meant to give rules.
pub(crate) fn names_rules(name: &str) -> bool {
    ["rules", "rule"].iter().any(|known| name.eq_ignore_ascii_case(known))
        || RuleSet::parse(name).is_ok_and(|rules| !rules.is_empty())
}

/// Whether a line is meant as a rule, known or not, and so must never be skipped as a title.
pub(crate) fn states_a_rule(line: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&line[..line.len().min(60)]);
    if !start.trim_start().starts_with(char::is_alphabetic) {
        return false;
    }
    let section = heading(&start);
    if let Some(section) = section.as_ref().filter(|section| is_a_note(section)) {
        return section.is(UNREAD);
    }
    let is_named_as_one = section.is_some_and(|section| {
        let is_listed = RULE_HEADINGS.iter().chain(&STRAY_HEADINGS).any(|name| section.is(name));
        if FURTHER_HEADINGS.iter().any(|name| section.is(name)) {
            return states_a_layout(&section);
        }
        let first = section.body.split_whitespace().next().unwrap_or_default();
        let is_a_place = first == GRID
            || first.strip_prefix(['r', 'c', 'R', 'C']).is_some_and(|line| line.parse::<u8>().is_ok());
        if EVERYDAY_HEADINGS.split_whitespace().any(|name| section.is(name)) {
            return is_a_place;
        }
        let is_known = is_listed || section.kind().is_some() || RuleSet::parse(section.name).is_ok();
        let takes_several = section.kind().is_some_and(|kind| *kind.numbers.end() > 1);
        is_known
            && section
                .number
                .bytes()
                .all(|byte| byte.is_ascii_digit() || takes_several && b" ,".contains(&byte))
    });
    let is_cell = |word: &str| word.split([',', '-']).next().and_then(row_and_column).is_some();
    let is_setting = start.split_once('=').is_some_and(|(name, _)| names_rules(name.trim()));
    is_named_as_one || is_setting || start.split([' ', '\t', '\r', '\n', ':']).any(is_cell)
}

/// `Size: 9x9` and `Digits: 1-9` over a plain grid are remarks.
fn states_a_layout(section: &Section<'_>) -> bool {
    let numbers = section
        .body
        .trim()
        .split_once(['x', 'X', '×', '-'])
        .map(|(a, b)| (a.trim().parse::<u8>(), b.trim().parse::<u8>()));
    match numbers {
        Some((Ok(rows), Ok(columns))) if section.is("size") => rows != columns,
        Some((Ok(least), Ok(_))) if section.is("digits") => least == 0,
        _ => {
            section.is("subgrids")
                || (section.is("variables") || section.is("machine")) && !section.number.is_empty()
        }
    }
}
