//! A rule that holds all over a grid: further groups, a relation between pairs of cells, or a test of each window.

use std::fmt;

use quandary_engine::{Constraint, Var};
use quandary_puzzle::Board;

use super::encoder::Encoder;
use super::mark::Mark;
use super::wording::Wording;
use crate::geometry::{Geometry, Group};
use crate::text::Fault;
use crate::text::json::Json;

/// Whether two cells may have these values.
pub(crate) type Relation = Box<dyn Fn(i64, i64) -> bool + Send + Sync>;

/// All that is known about one rule of the whole grid. [`GridRule::new`] gives the defaults.
pub(crate) struct GridRule {
    /// Its name in `--rules` and in messages.
    pub(crate) name: &'static str,
    /// The rule in words, to be printed beside the grid.
    pub(crate) about: &'static str,
    /// A name that stands for this rule and its siblings together.
    pub(crate) family: Option<&'static str>,
    /// Says what a grid needs for the rule to have a meaning, if it lacks that.
    pub(crate) check: fn(&Geometry) -> Result<(), &'static str>,
    /// The groups that it adds, in each of which no digit repeats.
    pub(crate) groups: fn(&Geometry) -> Vec<Group>,
    /// The steps (down, right) between the pairs of cells that it is about. They differ, unless it is `negative`.
    pub(crate) steps: &'static [(isize, isize)],
    pub(crate) negative: Option<Negative>,
    pub(crate) windows: Option<Windows>,
    pub(crate) draw: fn(&Geometry, &mut Board),
    /// The name of the rule that it becomes in a mirror. By default its own.
    pub(crate) mirror_image: Option<&'static str>,
    /// Its switch in f-puzzles. A rule with neither this nor an entry among the negative ones is written as extra
    /// regions, if it can be.
    pub(crate) fpuzzles_key: Option<&'static str>,
    /// Its entry in the list `negative` of f-puzzles.
    pub(crate) fpuzzles_negative: Option<&'static str>,
    /// Refuses an f-puzzles document that has the rule, but leaves its meaning in doubt.
    pub(crate) check_fpuzzles: fn(Json<'_>) -> Result<(), Fault<'_>>,
    /// Its item in the text of Interactive Sudoku Solver, if that means just the same.
    pub(crate) iss: Option<&'static str>,
    pub(crate) wording: &'static [Wording],
}

/// A test of each of some lists of cells.
pub(crate) struct Windows {
    pub(crate) cells: fn(&Geometry) -> Vec<Vec<usize>>,
    /// Those of one window, given its cells and their digits.
    pub(crate) constraints: fn(&[usize], &[Var], &mut Encoder<'_>) -> Vec<Constraint>,
    /// The same by plain arithmetic.
    pub(crate) holds: fn(&[usize], &[i64], &Geometry) -> bool,
}

/// A negative constraint: what holds for the pairs that have no mark between them.
pub(crate) struct Negative {
    /// The names of the marks that exempt a pair.
    pub(crate) suspended_by: &'static [&'static str],
    /// The relation, given the puzzle's marks and its greatest digit.
    pub(crate) relation: fn(&[Mark], i64) -> Relation,
}

impl GridRule {
    pub(crate) const fn new(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            family: None,
            check: |_| Ok(()),
            groups: |_| Vec::new(),
            steps: &[],
            negative: None,
            windows: None,
            draw: |_, _| {},
            mirror_image: Some(name),
            fpuzzles_key: None,
            fpuzzles_negative: None,
            check_fpuzzles: |_| Ok(()),
            iss: None,
            wording: &[],
        }
    }

    /// Says why the rule has no meaning on a grid, if so.
    pub(crate) fn suits(&self, geometry: &Geometry) -> Result<(), String> {
        let checked =
            if geometry.is_blocked() { Err("a grid with no blocked boxes") } else { (self.check)(geometry) };
        checked.map_err(|needs| format!("the rule {} needs {needs}", self.name))
    }

    /// Whether its groups are all there is to it.
    pub(crate) fn is_only_groups(&self) -> bool {
        self.steps.is_empty() && self.windows.is_none()
    }

    /// Whether it means the same once the values are permuted.
    pub(crate) fn survives_relabelling(&self) -> bool {
        self.negative.is_none() && self.windows.is_none()
    }

    /// Whether a mark of this name between two cells exempts them.
    pub(crate) fn is_suspended_by(&self, mark: &str) -> bool {
        self.negative.as_ref().is_some_and(|negative| negative.suspended_by.contains(&mark))
    }

    /// The pairs of cells for which the rule says something new.
    pub(crate) fn pairs(&self, geometry: &Geometry, marks: &[Mark]) -> Vec<[usize; 2]> {
        let mut pairs = geometry.pairs(self.steps);
        if self.negative.is_some() {
            let edges = marks.iter().filter(|mark| self.is_suspended_by(mark.kind.name));
            let marked = crate::set_of(edges.map(Mark::distinct_cells));
            pairs.retain(|pair| !marked.contains(&pair[..]));
        } else {
            let region = |index| geometry.region(geometry.cell(index));
            pairs.retain(|&[a, b]| region(a).is_none() || region(a) != region(b));
        }
        pairs
    }

    /// What holds for each of the [`pairs`](Self::pairs).
    pub(crate) fn relation(&self, geometry: &Geometry, marks: &[Mark]) -> Relation {
        match &self.negative {
            Some(negative) => (negative.relation)(marks, *geometry.digits().end()),
            None => Box::new(|a, b| a != b),
        }
    }

    /// The cells of each window.
    pub(crate) fn windows(&self, geometry: &Geometry) -> impl Iterator<Item = (&Windows, Vec<usize>)> {
        self.windows
            .iter()
            .flat_map(|windows| (windows.cells)(geometry).into_iter().map(move |cells| (windows, cells)))
    }

    /// As in "anti-king at r1c3 and r2c4", for a pair or a window.
    pub(crate) fn label(&self, cells: &[usize], geometry: &Geometry) -> String {
        let (first, last) = (geometry.cell(cells[0]), geometry.cell(cells[cells.len() - 1]));
        format!("{} at {first} {} {last}", self.name, if cells.len() == 2 { "and" } else { "to" })
    }
}

impl PartialEq for GridRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for GridRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
