//! The reasons for a verdict, as the library hands them over.

use crate::{Cell, Clue, Violation};

/// Why a puzzle has no solution or several, or why an answer is wrong.
///
/// [`Task::explained`](crate::Task::explained) and [`Task::check_answer`](crate::Task::check_answer) ask
/// for one. The parts that do not bear on the verdict are empty.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    pub(crate) clash: Vec<Clue>,
    pub(crate) rules: Vec<String>,
    pub(crate) rule_clues: Vec<Clue>,
    pub(crate) culprit: Option<String>,
    pub(crate) differ: Vec<Cell>,
    pub(crate) suggest: Vec<Clue>,
    pub(crate) mistakes: Vec<Clue>,
    pub(crate) violation: Option<Violation>,
    pub(crate) is_cut_short: bool,
    /// The answer that was checked.
    pub(crate) entries: Vec<Option<i64>>,
}

impl Diagnosis {
    /// For no solution: assumed clues that cannot hold together, though they can with any one left out. There are
    /// none if the rules alone have no solution.
    pub fn clash(&self) -> &[Clue] {
        &self.clash
    }

    /// The labels of rules that, with the unlabelled ones, forbid the [`clash`](Self::clash); none can be
    /// left out. For a partial answer, a rule that it breaks outright, if there is one.
    pub fn rules(&self) -> &[String] {
        &self.rules
    }

    /// For no solution: the puzzle's clues that are among those [`rules`](Self::rules), such as cages.
    pub fn rule_clues(&self) -> &[Clue] {
        &self.rule_clues
    }

    /// For no solution, where many [`rules`](Self::rules) take part: one without which the whole puzzle has a
    /// solution, if a short search finds one.
    pub fn culprit(&self) -> Option<&str> {
        self.culprit.as_deref()
    }

    /// For several solutions: the cells that are not the same in all of them.
    pub fn differ(&self) -> &[Cell] {
        &self.differ
    }

    /// For several solutions: extra clues that leave only the first solution; none can be left out.
    pub fn suggest(&self) -> &[Clue] {
        &self.suggest
    }

    /// For a partial answer: the entries that lead to no solution. Without them it can be finished.
    pub fn mistakes(&self) -> &[Clue] {
        &self.mistakes
    }

    /// For a full answer: the rule that it breaks, and where.
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_ref()
    }

    /// Whether all that the other methods promise was proved within the limits.
    ///
    /// If not, the rules still forbid the clash and the suggestion still leaves one solution, but each may be
    /// larger than it need be, and cells may be missing from `differ` and entries from `mistakes`.
    pub fn is_minimal(&self) -> bool {
        !self.is_cut_short
    }

    /// The cells to mark on the grid.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let of_clues = self.clash.iter().chain(&self.rule_clues).chain(&self.mistakes).flat_map(Clue::cells);
        of_clues.chain(&self.differ).chain(self.violation.iter().flat_map(Violation::cells)).copied()
    }
}
