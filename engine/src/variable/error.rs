//! Modelling mistakes, reported when a model is compiled.

/// The kind of mistake behind a [`ModelError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A variable was declared with no values.
    EmptyDomain,
    /// A value or a sum could leave the range of 64-bit integers.
    Overflow,
    /// A variable belongs to another model.
    ForeignVariable,
    /// A constraint's arguments do not fit together.
    BadArgument,
    /// A constraint would need an unreasonable amount of memory.
    TooLarge,
}

/// A mistake in a model. Its message says where it is and what to do.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// model.var(5..5);
/// assert_eq!(model.compile().unwrap_err().mistake(), Mistake::EmptyDomain);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", .0.place, .0.advice)]
pub struct ModelError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    mistake: Mistake,
    place: String,
    constraint: Option<usize>,
    advice: String,
}

impl ModelError {
    /// What kind of mistake this is.
    pub fn mistake(&self) -> Mistake {
        self.0.mistake
    }

    /// How many constraints were posted before the one that has the mistake, if one has.
    pub fn constraint(&self) -> Option<usize> {
        self.0.constraint
    }

    /// The message without its place.
    pub fn advice(&self) -> &str {
        &self.0.advice
    }

    pub(crate) fn new(mistake: Mistake, advice: impl Into<String>) -> Self {
        ModelError(Box::new(Details {
            mistake,
            place: String::new(),
            constraint: None,
            advice: advice.into(),
        }))
    }

    pub(crate) fn bad_argument(advice: impl Into<String>) -> Self {
        Self::new(Mistake::BadArgument, advice)
    }

    pub(crate) fn overflow() -> Self {
        Self::new(
            Mistake::Overflow,
            "its arithmetic could overflow 64 bits; use smaller domains or coefficients",
        )
    }

    pub(crate) fn foreign() -> Self {
        let advice = "it uses a variable of another model; create the variable with this model's `var`";
        Self::new(Mistake::ForeignVariable, advice)
    }

    pub(crate) fn at(mut self, place: impl Into<String>) -> Self {
        self.0.place = place.into();
        self
    }

    /// `number` counts from 0.
    pub(crate) fn in_constraint(mut self, number: u32, title: &str) -> Self {
        self.0.constraint = Some(number as usize);
        self.at(format!("constraint {} ({title})", number + 1))
    }
}
