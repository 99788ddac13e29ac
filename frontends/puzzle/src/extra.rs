//! What a puzzle's file holds beside the rules and clues that were read.

/// How something that was not read as a rule may bear on the solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Bearing {
    /// It states no rule, as an author's name does not.
    Nothing,
    /// It may add a rule, as a drawing may.
    Adds,
    /// It may add a rule or take one away, as prose may.
    Changes,
}

/// A part of a puzzle's file that is neither a rule that was read nor a clue: a title, prose, a drawing, a
/// player's entries.
///
/// A conversion names each one that it leaves out. One that may state a rule is *unread*: it makes a verdict
/// `unknown`, and a conversion that would drop it is refused.
///
/// ```
/// use quandary_puzzle::{Bearing, Extra};
///
/// let author = Extra::new("the author").kept_by(&["ipuz"]);
/// assert!(author.is_kept_by("ipuz") && !author.is_unread());
/// assert!(Extra::new("3 circles").bearing(Bearing::Adds).is_unread());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extra {
    name: String,
    pub(crate) bearing: Bearing,
    forms: &'static [&'static str],
}

impl Extra {
    /// A part that states no rule and that no form keeps. `name` reads well in "this leaves out …".
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), bearing: Bearing::Nothing, forms: &[] }
    }

    /// Names the output forms that keep it.
    #[must_use]
    pub fn kept_by(mut self, forms: &'static [&'static str]) -> Self {
        self.forms = forms;
        self
    }

    /// Says how it may bear on the solutions.
    #[must_use]
    pub fn bearing(mut self, bearing: Bearing) -> Self {
        self.bearing = bearing;
        self
    }

    /// What it is, in words.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it may state a rule.
    pub fn is_unread(&self) -> bool {
        self.bearing != Bearing::Nothing
    }

    /// Whether the output form of this name keeps it.
    pub fn is_kept_by(&self, form: &str) -> bool {
        self.forms.contains(&form)
    }
}
