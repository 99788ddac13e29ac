//! All that is known about one kind of mark. Each rule's file fills one of these in.

use std::fmt;
use std::ops::RangeInclusive;

use quandary_engine::{Constraint, Var};
use quandary_puzzle::Board;
use serde_json::Value;

use super::encoder::Encoder;
use super::iss::Iss;
use super::mark::{Draft, Mark};
use super::wording::Wording;
use crate::geometry::{Geometry, Group};
use crate::text::Fault;
use crate::text::json::Json;

/// The most numbers or groups of a kind that takes any count of them.
pub(crate) const MANY: usize = 1000;

/// The constraints of a mark, given the digits of its cells.
type Constraints = fn(&Mark, &[Var], &mut Encoder<'_>) -> Vec<Constraint>;
/// Says how the digits in a mark's cells break it. It uses plain arithmetic, and shares nothing with the constraints.
type Verify = fn(&Mark, &[i64], &Filled<'_>) -> Result<(), String>;
type Draw = fn(&Mark, &Geometry, &mut Board);

/// A full grid, for a verifier.
pub(crate) struct Filled<'a> {
    pub(crate) geometry: &'a Geometry,
    /// One for each cell.
    pub(crate) digits: &'a [i64],
}

/// [`MarkKind::new`] gives the defaults.
pub(crate) struct MarkKind {
    /// Its heading in the `variant` form, and its name in messages.
    pub(crate) name: &'static str,
    /// Other headings, each of which stands for the name and a number.
    pub(crate) shorthands: &'static [(&'static str, i64)],
    /// The rule in words, to be printed beside the grid. Marks that look alike and mean the same have the same words.
    pub(crate) about: fn(&Mark, &Geometry) -> String,
    /// How many numbers it has, such as a sum or a quadruple's digits. By default none.
    pub(crate) numbers: RangeInclusive<usize>,
    /// The number of a mark that states none, given how many digits there are.
    pub(crate) usual_number: fn(usize) -> Option<i64>,
    /// How many groups its cells come in. By default one.
    pub(crate) groups: RangeInclusive<usize>,
    /// The order of its cells means nothing, so they are kept sorted.
    pub(crate) is_unordered: bool,
    /// A cell may come twice in a row.
    pub(crate) may_repeat: bool,
    /// Such marks that touch are one.
    pub(crate) merges: bool,
    /// Says what a malformed mark needs, as in "two cells side by side".
    pub(crate) check: fn(&Mark, &Geometry) -> Result<(), &'static str>,
    /// About how many rows or terms its model has for each cell, given how many digits there are.
    pub(crate) weight: fn(&Mark, usize) -> usize,
    pub(crate) constraints: Constraints,
    /// Posts redundant constraints that follow from all such marks together with the grid's groups.
    pub(crate) post_implied: fn(&[&Mark], &[Group], &mut Encoder<'_>),
    /// A puzzle with such marks and few givens gains from [`segments`](super::segments).
    pub(crate) compares: bool,
    pub(crate) verify: Verify,
    pub(crate) draw: Draw,
    /// A terminal shows all of its drawing. By default it does not, and the mark is listed under the grid.
    pub(crate) shows_in_terminal: bool,
    /// Whether it means the same once the grid is mirrored or turned. By default it does.
    pub(crate) survives_mirroring: fn(&Mark) -> bool,
    /// Whether it means the same once the values are permuted. By default it does not.
    pub(crate) survives_relabelling: fn(&Mark) -> bool,
    /// Where the generator may put one. Without this it cannot.
    pub(crate) site: Option<Site>,
    /// Without this, conversion to f-puzzles is refused.
    pub(crate) fpuzzles: Option<Fpuzzles>,
    pub(crate) iss: Iss,
    pub(crate) wording: &'static [Wording],
}

/// Where setters put a kind of mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    /// Connected cells.
    Cage,
    /// A line, with the fewest and the most cells that look right on a grid of 9.
    Line(usize, usize),
    Cell,
    Edge,
    /// The four cells round a corner.
    Corner,
    /// A row or a column, from either end.
    Outside,
    Diagonal,
}

/// How f-puzzles holds a kind of mark. [`fpuzzles`](super::fpuzzles) has the usual layouts.
pub(crate) struct Fpuzzles {
    /// The key of the list of entries.
    pub(crate) key: &'static str,
    /// Further keys, each of which stands for that one and a number.
    pub(crate) numbered_keys: &'static [(&'static str, i64)],
    /// The marks of one entry.
    pub(crate) read: for<'a> fn(Json<'a>, &Geometry) -> Result<Vec<Draft>, Fault<'a>>,
    /// The entries of one mark, or the part of it that would be lost.
    pub(crate) write: fn(&Mark, &Geometry) -> Result<Vec<Value>, String>,
    /// For a line that SudokuPad does not know, and shows only as a drawing.
    pub(crate) stroke: Option<Stroke>,
}

pub(crate) struct Stroke {
    /// The name by which the editor's scripts know the line for their own.
    pub(crate) name: &'static str,
    pub(crate) colour: &'static str,
    pub(crate) width: f64,
}

impl MarkKind {
    pub(crate) const fn new(
        name: &'static str,
        constraints: Constraints,
        verify: Verify,
        draw: Draw,
    ) -> Self {
        Self {
            name,
            shorthands: &[],
            about: |mark, geometry| mark.describe(geometry),
            numbers: 0..=0,
            usual_number: |_| None,
            groups: 1..=1,
            is_unordered: false,
            may_repeat: false,
            merges: false,
            check: |_, _| Ok(()),
            weight: |_, _| 1,
            constraints,
            post_implied: |_, _, _| {},
            compares: false,
            verify,
            draw,
            shows_in_terminal: false,
            survives_mirroring: |_| true,
            survives_relabelling: |_| false,
            site: None,
            fpuzzles: None,
            iss: Iss::NONE,
            wording: &[],
        }
    }
}

impl PartialEq for MarkKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for MarkKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Filled<'_> {
    /// Checks a mark.
    pub(crate) fn verify(&self, mark: &Mark) -> Result<(), String> {
        (mark.kind.verify)(mark, &Vec::from_iter(mark.cells.iter().map(|&index| self.digits[index])), self)
    }

    /// A cell's region, whether that is drawn or was to be found.
    pub(crate) fn region(&self, index: usize) -> Option<i64> {
        match self.geometry.unknown_regions() {
            Some(_) => self.digits.get(self.geometry.grid_size() + index).copied(),
            None => self.geometry.region(self.geometry.cell(index)).map(|region| region as i64),
        }
    }
}
