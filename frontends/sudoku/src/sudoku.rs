//! A Sudoku: its grid, its clues and its rules.

use std::collections::BTreeSet;

use crate::details::Details;
use crate::geometry::{Geometry, Group};
use crate::mark::{Kind, Mark};
use crate::rule::{Rule, Rules};
use crate::symbols::Symbols;

/// A Sudoku with a side of 4 to 100 cells, plain or of any variant. Values run from 1, whatever symbols
/// show them.
///
/// Two are equal if they have the same grid, symbols, clues and rules, in whatever form they were read.
#[derive(Clone, Debug)]
pub struct Sudoku {
    pub(crate) geometry: Geometry,
    pub(crate) symbols: Symbols,
    /// One for each open cell; 0 is a blank.
    pub(crate) givens: Vec<u8>,
    /// The blank cells that may not have every value, in order, each with the values that it may have.
    pub(crate) candidates: Vec<(usize, Vec<u8>)>,
    pub(crate) rules: Rules,
    pub(crate) marks: Vec<Mark>,
    pub(crate) details: Details,
    pub(crate) origin: Origin,
}

/// What is known of the text that a puzzle came from. It has no bearing on equality.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// The text was a line of cells, so that other such lines have the same rules.
    pub(crate) is_bare_line: bool,
    pub(crate) warnings: Vec<String>,
}

impl PartialEq for Sudoku {
    fn eq(&self, other: &Self) -> bool {
        let Self { geometry, symbols, givens, candidates, rules, marks, details: _, origin: _ } = self;
        // One alphabet is held in two ways, as it was stated or detected.
        (geometry, givens, candidates, rules, marks)
            == (&other.geometry, &other.givens, &other.candidates, &other.rules, &other.marks)
            && symbols.list(geometry.values()) == other.symbols.list(geometry.values())
    }
}

impl Eq for Sudoku {}

impl Sudoku {
    /// The number of cells in a row, blocked ones included.
    pub fn side(&self) -> usize {
        self.geometry.side()
    }

    /// The height and the width of a box. A jigsaw has none.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        match self.geometry {
            Geometry::Boxes { height, width } => Some((height, width)),
            Geometry::Blocked(_) => Some((3, 3)),
            Geometry::Jigsaw(_) => None,
        }
    }

    /// A grid with no clues and no further rules.
    pub(crate) fn empty(geometry: Geometry) -> Self {
        Self {
            givens: vec![0; geometry.size()],
            geometry,
            symbols: Symbols::Numbers,
            candidates: Vec::new(),
            rules: Rules::new(),
            marks: Vec::new(),
            details: Details::default(),
            origin: Origin::default(),
        }
    }

    /// The givens as a grid of values, in which 0 is a blank.
    pub(crate) fn given_values(&self) -> Vec<i64> {
        self.givens.iter().map(|&given| given.into()).collect()
    }

    pub(crate) fn add_rules(&mut self, rules: Rules) -> Result<(), String> {
        rules.iter().try_for_each(|rule| rule.suits(&self.geometry))?;
        self.rules.extend(rules);
        Ok(())
    }

    /// Limits a blank cell to those of its values that `keep` accepts.
    pub(crate) fn restrict(&mut self, index: usize, keep: impl Fn(u8) -> bool) {
        let all = 1..=self.geometry.values() as u8;
        match self.candidates.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(known) => self.candidates[known].1.retain(|&value| keep(value)),
            Err(_) if self.givens[index] != 0 || all.clone().all(&keep) => {}
            Err(place) => self.candidates.insert(place, (index, all.filter(|&value| keep(value)).collect())),
        }
    }

    pub(crate) fn candidates_of(&self, index: usize) -> Option<&[u8]> {
        let place = self.candidates.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(&self.candidates[place].1)
    }

    /// Whether a cell's given or candidates let it have a value.
    pub(crate) fn admits(&self, index: usize, value: i64) -> bool {
        match self.givens[index] {
            0 => self.candidates_of(index).is_none_or(|values| values.iter().any(|&v| i64::from(v) == value)),
            given => i64::from(given) == value,
        }
    }

    /// A cell's given or candidates, as in `r1c2=5` or `r1c2={4,5}`.
    pub(crate) fn clue_label(&self, index: usize) -> String {
        let (cell, symbol) = (self.geometry.cell(index), |&value: &u8| self.symbols.symbol(value.into()));
        match self.candidates_of(index) {
            Some(values) => format!("{cell}={{{}}}", values.iter().map(symbol).collect::<Vec<_>>().join(",")),
            None => format!("{cell}={}", symbol(&self.givens[index])),
        }
    }

    /// The groups that hold every value once: rows, columns, boxes, and those of the rules.
    pub(crate) fn groups(&self) -> Vec<Group> {
        let geometry = &self.geometry;
        let usual = [geometry.rows(), geometry.columns(), geometry.regions()];
        usual.into_iter().chain(self.rules.iter().map(|rule| rule.groups(geometry))).flatten().collect()
    }

    /// The pairs of cells for which a rule says something new.
    pub(crate) fn pairs(&self, rule: Rule) -> Vec<[usize; 2]> {
        let mut pairs = self.geometry.pairs(rule.steps());
        if rule.is_negative() {
            let edges = self.marks.iter().filter(|mark| rule.is_suspended_by(mark.kind));
            let marked: BTreeSet<Vec<usize>> = edges.map(Mark::distinct_cells).collect();
            pairs.retain(|pair| !marked.contains(&pair[..]));
        } else {
            let region = |index| self.geometry.region(self.geometry.cell(index));
            pairs.retain(|&[a, b]| region(a).is_none() || region(a) != region(b));
        }
        pairs
    }

    /// The ratios that the negative rule forbids: those of the black dots, or else 2.
    pub(crate) fn ratios(&self) -> Vec<i64> {
        let dots = self.marks.iter().filter(|mark| mark.kind == Kind::Ratio);
        // No two values are in a greater ratio, so those all forbid the same: nothing.
        let ratios: BTreeSet<i64> =
            dots.map(|dot| dot.value().min(self.geometry.values() as i64 + 1)).collect();
        if ratios.is_empty() { vec![2] } else { ratios.into_iter().collect() }
    }

    /// The names of the rules beyond rows, columns and boxes, each once.
    pub(crate) fn rule_names(&self) -> Vec<&'static str> {
        let kinds: BTreeSet<Kind> = self.marks.iter().map(|mark| mark.kind).collect();
        let jigsaw = matches!(self.geometry, Geometry::Jigsaw(_)).then_some("regions");
        jigsaw.into_iter().chain(Rule::names(&self.rules)).chain(kinds.into_iter().map(Kind::name)).collect()
    }
}
