//! What setters write of a rule: its names, and the usual ways to state it.

/// What some words say of a puzzle. Rules and marks go by their names.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Claim {
    /// Nothing beyond what holds for any Sudoku.
    Nothing,
    /// The puzzle has all of these rules of the whole grid.
    All(&'static [&'static str]),
    /// It has at least one of them; all, if only the words tell.
    AnyOf(&'static [&'static str]),
    NoneOf(&'static [&'static str]),
    /// It has no negative constraint.
    NoNegative,
    /// It has marks of one of these kinds.
    Marks(&'static [&'static str]),
    /// It has marks of this kind, and all have this number.
    Numbered(&'static str, i64),
    Boxes,
    Regions,
    Jigsaw,
    Latin,
    UnknownRegions,
    Overlapping,
    /// It has a rule that Quandary lacks.
    Unsupported,
}

/// The words for one claim. Each list of words is split by spaces.
pub(crate) struct Wording {
    pub(crate) claim: Claim,
    pub(crate) names: &'static str,
    pub(crate) everyday_names: &'static str,
    pub(crate) statements: &'static [&'static str],
    pub(crate) terms: &'static [(&'static str, &'static str)],
}

impl Wording {
    pub(crate) const fn of(claim: Claim) -> Self {
        Self { claim, names: "", everyday_names: "", statements: &[], terms: &[] }
    }

    /// Names that can mean nothing else, written without spaces or hyphens. A name may end in a further `s`.
    pub(crate) const fn named(self, names: &'static str) -> Self {
        Self { names, ..self }
    }

    /// Names that are everyday words too.
    pub(crate) const fn loosely_named(self, everyday_names: &'static str) -> Self {
        Self { everyday_names, ..self }
    }

    /// Patterns for whole sentences, once `prose::words` has dropped their stop words and made the others terms.
    /// `a|b` is either term, `?` after it makes it optional, and `*` lets it come any number of times. `N` is the
    /// greatest value.
    pub(crate) const fn stated(self, statements: &'static [&'static str]) -> Self {
        Self { statements, ..self }
    }

    /// Further terms, each with the words that mean it. Any other word stands for itself.
    pub(crate) const fn with_terms(self, terms: &'static [(&'static str, &'static str)]) -> Self {
        Self { terms, ..self }
    }
}
