//! What `--with` asks for.

use crate::rule_set::RuleSet;
use crate::rules::common::{MarkKind, Site};
use crate::rules::{kind_named, mark_kinds};

const JIGSAW: &str = "jigsaw";
/// The usual words for some kinds.
const SYNONYMS: [(&str, &str); 5] = [
    ("killer", "cage"),
    ("thermo", "thermometer"),
    ("kropki", "difference ratio"),
    ("odd-even", "odd even"),
    ("german-whispers", "whispers"),
];
/// `kropki` is the classic puzzle, in which all dots are given.
const KROPKI_RULES: [&str; 2] = ["non-consecutive", "negative-ratio"];

#[derive(Default)]
pub(crate) struct Wishes {
    pub(crate) jigsaw: bool,
    pub(super) kinds: Vec<&'static MarkKind>,
    /// For each kind, the number that a shorthand such as `parity` gives its marks.
    pub(super) numbers: Vec<Option<i64>>,
    pub(crate) rules: RuleSet,
}

impl Wishes {
    pub(crate) fn parse(list: &str) -> Result<Self, String> {
        let mut wishes = Self::default();
        for word in list.to_lowercase().split([',', ' ', '+']).filter(|word| !word.is_empty()) {
            let is_known = |word: &&str| {
                *word == JIGSAW || kind_named(word).is_some() || SYNONYMS.iter().any(|own| own.0 == *word)
            };
            let word = word.strip_suffix('s').filter(is_known).unwrap_or(word);
            wishes.rules.extend(RuleSet::named(&KROPKI_RULES).iter().filter(|_| word == "kropki"));
            for name in SYNONYMS.iter().find(|own| own.0 == word).map_or(word, |own| own.1).split(' ') {
                match kind_named(name).filter(|(kind, _)| kind.site.is_some()) {
                    Some((kind, _)) if wishes.kinds.contains(&kind) => {}
                    Some((kind, number)) => {
                        wishes.kinds.push(kind);
                        wishes.numbers.push(number);
                    }
                    None if name == JIGSAW => wishes.jigsaw = true,
                    None => {
                        let names = Vec::from_iter(
                            mark_kinds().filter(|kind| kind.site.is_some()).map(|kind| kind.name),
                        );
                        return Err(format!(
                            "cannot invent `{name}`; expected {JIGSAW}, killer, kropki, {}",
                            names.join(", ")
                        ));
                    }
                }
            }
        }
        if wishes.is_empty() { Err(format!("expected {JIGSAW} or some marks")) } else { Ok(wishes) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.jigsaw && self.kinds.is_empty()
    }

    pub(super) fn has_cages(&self) -> bool {
        self.kinds.iter().any(|kind| kind.site == Some(Site::Cage))
    }

    /// The number that a kind's marks are to have, if it is not their usual one.
    pub(super) fn number_of(&self, kind: &MarkKind) -> Option<i64> {
        self.numbers[self.kinds.iter().position(|&own| own == kind)?]
    }
}
