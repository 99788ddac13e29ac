//! Clues and broken rules, named in a puzzle's own terms.

use std::fmt;

use quandary_engine::Literal;

use crate::Cell;

/// One thing that a puzzle gives away, and could do without: a given such as `r3c4=7`, a cage, a line.
///
/// A [`Diagnosis`](crate::Diagnosis) marks the cells of the clues that it blames, and a [`Thinner`](crate::Thinner)
/// drops those that are not needed.
#[derive(Clone, Debug)]
pub struct Clue {
    label: String,
    /// `None` for a rule.
    literals: Option<Vec<Literal>>,
    cells: Vec<Cell>,
}

impl Clue {
    /// A clue that assumes all these literals. It is not in the model, so puzzles that differ only in such clues
    /// can share a [`shape`](crate::Puzzle::shape).
    pub fn new(label: impl Into<String>, literals: impl IntoIterator<Item = Literal>) -> Self {
        Self { label: label.into(), literals: Some(literals.into_iter().collect()), cells: Vec::new() }
    }

    /// A clue that stands for the model's constraints with this label. If the model also posts something that
    /// follows from it, mark that as [`implied`](quandary_engine::Posted::implied).
    pub fn rule(label: impl Into<String>) -> Self {
        Self { label: label.into(), literals: None, cells: Vec::new() }
    }

    /// The clue that a cell has the value which is written as `symbol`.
    pub(crate) fn given(cell: Cell, symbol: &str, literal: Literal) -> Self {
        Self::new(format!("{cell}={symbol}"), [literal]).at([cell])
    }

    /// Says where on the board the clue stands.
    #[must_use]
    pub fn at(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.cells.extend(cells);
        self
    }

    /// The clue in the puzzle's terms.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Whether it stands for a [`rule`](Self::rule) of the model.
    pub fn is_rule(&self) -> bool {
        self.literals.is_none()
    }

    /// What the clue assumes on top of the model, which for a rule is nothing.
    pub fn literals(&self) -> &[Literal] {
        self.literals.as_deref().unwrap_or_default()
    }

    /// Where the clue stands.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// A rule that an answer breaks, and where.
///
/// ```
/// use quandary_puzzle::{Cell, Violation};
///
/// let broken = Violation::new("row 1", "5 appears twice").at([Cell::new(0, 0), Cell::new(0, 4)]);
/// assert_eq!(broken.to_string(), "row 1: 5 appears twice (r1c1, r1c5)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    rule: String,
    cause: String,
    cells: Vec<Cell>,
}

impl Violation {
    /// A breach of `rule`, which is named as in the model's labels.
    pub fn new(rule: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { rule: rule.into(), cause: cause.into(), cells: Vec::new() }
    }

    /// Names the cells at fault.
    #[must_use]
    pub fn at(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.cells.extend(cells);
        self
    }

    /// The rule that is broken.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// How it is broken.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The cells at fault.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, self.cause)?;
        if !self.cells.is_empty() {
            let cells: Vec<String> = self.cells.iter().map(Cell::to_string).collect();
            write!(f, " ({})", cells.join(", "))?;
        }
        Ok(())
    }
}

impl std::error::Error for Violation {}
