//! What a puzzle's file holds beside the rules and clues that were read.

use crate::Cell;

/// What a puzzle's file holds beside its rules and clues, and what reading it brought to light.
///
/// Start from the default, which is nothing, and set what applies.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Notes {
    /// What the user should know about how the puzzle was read or made, such as a word that found no place.
    pub warnings: Vec<String>,
    /// The parts that a form may leave out, and those that may state a rule.
    pub extras: Vec<Extra>,
    /// The stored solution, as a full answer. It is evidence of what the rules are.
    pub solution: Option<Vec<i64>>,
    /// The answer for [`Task::check_answer_file`](crate::Task::check_answer_file): a player's entries if there are
    /// any, and else the solution. It has a symbol for each open cell, which is empty for a blank.
    pub answer: Option<Vec<String>>,
    /// Whether that answer is a player's entries, from which a hint goes on.
    pub has_entries: bool,
    /// A player's pencil marks: for some cells, all the values that are still thought possible.
    pub pencil_marks: Vec<(Cell, Vec<i64>)>,
}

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
    pub(crate) is_answer: bool,
}

impl Extra {
    /// A part that states no rule and that no form keeps. `name` reads well in "this leaves out …".
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), bearing: Bearing::Nothing, forms: &[], is_answer: false }
    }

    /// The stored solution, which is not missed where a puzzle is written solved.
    pub fn solution() -> Self {
        Self { is_answer: true, ..Self::new("the solution") }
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
