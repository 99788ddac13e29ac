//! The rules of the whole grid that one puzzle has, and their lists of names.

use crate::rules::common::GridRule;
use crate::rules::grid_rules;

/// Each rule once, in the order of [`grid_rules`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RuleSet(Vec<&'static GridRule>);

impl RuleSet {
    /// The rules that have any of these names.
    pub(crate) fn named(names: &[&str]) -> Self {
        grid_rules().filter(|rule| names.contains(&rule.name)).collect()
    }

    /// Reads names that are split by commas or spaces. The error has the name at fault.
    pub(crate) fn parse(text: &str) -> Result<Self, (&str, String)> {
        let mut rules = Self::default();
        for name in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty()) {
            let is_meant = |rule: &&GridRule| spellings(rule).any(|own| name.eq_ignore_ascii_case(own));
            let meant: Self = grid_rules().filter(is_meant).collect();
            if meant.is_empty() {
                let known: indexmap::IndexSet<&str> = grid_rules().flat_map(spellings).collect();
                let known = Vec::from_iter(known).join(", ");
                return Err((name, format!("the rule `{name}` is not supported; expected {known}")));
            }
            rules.extend(meant.iter());
        }
        Ok(rules)
    }

    /// The names that [`parse`](Self::parse) reads as these rules.
    pub(crate) fn names(&self) -> Vec<&'static str> {
        let is_whole =
            |&family: &&str| grid_rules().all(|rule| rule.family != Some(family) || self.contains(rule));
        let mut names: Vec<_> =
            self.iter().map(|rule| rule.family.filter(is_whole).unwrap_or(rule.name)).collect();
        names.dedup();
        names
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn contains(&self, rule: &GridRule) -> bool {
        self.0.contains(&rule)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &'static GridRule> {
        self.0.iter().copied()
    }

    pub(crate) fn extend(&mut self, rules: impl IntoIterator<Item = &'static GridRule>) {
        rules.into_iter().for_each(|rule| self.insert(rule));
    }

    pub(crate) fn insert(&mut self, rule: &'static GridRule) {
        self.0 = grid_rules().filter(|&other| other == rule || self.contains(other)).collect();
    }
}

/// The names that stand for a rule: its family's, and its own.
fn spellings(rule: &GridRule) -> impl Iterator<Item = &'static str> + use<> {
    rule.family.into_iter().chain([rule.name])
}

impl FromIterator<&'static GridRule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = &'static GridRule>>(rules: I) -> Self {
        let mut set = Self::default();
        set.extend(rules);
        set
    }
}
