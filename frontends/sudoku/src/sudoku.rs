//! A Sudoku: its grid, its clues and its rules.

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::details::{Details, JsonFormat, PENCIL_MARKS};
use crate::geometry::{Geometry, Group};
use crate::rule_set::RuleSet;
use crate::rules;
use crate::rules::common::{Draft, Mark, MarkKind};
use crate::rules::own::machine::Machine;
use crate::symbols::Symbols;

/// A Sudoku with a side of up to 100 cells, plain or of any variant. Values run from 1, whatever symbols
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
    pub(crate) rules: RuleSet,
    pub(crate) marks: Vec<Mark>,
    pub(crate) details: Details,
    pub(crate) origin: Origin,
}

/// How a record that has nothing but cells writes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    Packed,
    /// A 9×9 grid in rows.
    Rows,
    /// A 9×9 grid as a JSON list of rows or of cells, on one line.
    List,
}

/// What is known of the text that a puzzle came from. It has no bearing on equality.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// The text had only cells, so that other such texts have the same rules.
    pub(crate) layout: Option<Layout>,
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
        self.geometry.box_shape()
    }

    /// A grid with no clues and no further rules.
    pub(crate) fn empty(geometry: Geometry) -> Self {
        Self {
            givens: vec![0; geometry.size()],
            symbols: Symbols::of_digits(&geometry),
            geometry,
            candidates: Vec::new(),
            rules: RuleSet::default(),
            marks: Vec::new(),
            details: Details::default(),
            origin: Origin::default(),
        }
    }

    /// The givens as a grid of values, in which 0 is a blank.
    pub(crate) fn given_values(&self) -> Vec<i64> {
        self.givens.iter().map(|&given| given.into()).collect()
    }

    pub(crate) fn add_rules(&mut self, rules: &RuleSet) -> Result<(), String> {
        rules.iter().try_for_each(|rule| rule.suits(&self.geometry))?;
        self.rules.extend(rules.iter());
        Ok(())
    }

    /// The values that a cell or a variable can have, whatever its clues.
    pub(crate) fn values_of(&self, index: usize) -> std::ops::RangeInclusive<u8> {
        let ((least, greatest), offset) =
            (self.geometry.digits_of(index).into_inner(), self.geometry.digit_offset());
        (least - offset) as u8..=(greatest - offset) as u8
    }

    /// Limits a blank cell to those of its values that `keep` accepts.
    pub(crate) fn restrict(&mut self, index: usize, keep: impl Fn(u8) -> bool) {
        let all = self.values_of(index);
        match self.candidates.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(known) => self.candidates[known].1.retain(|&value| keep(value)),
            Err(_) if self.givens[index] != 0 || all.clone().all(&keep) => {}
            Err(place) => self.candidates.insert(place, (index, all.filter(|&value| keep(value)).collect())),
        }
    }

    /// Makes a given of each cell of the grid that has one candidate.
    pub(crate) fn promote_single_candidates(&mut self) {
        self.candidates.retain(|(index, values)| match values[..] {
            [value] if *index < self.geometry.grid_size() => {
                std::mem::replace(&mut self.givens[*index], value) != 0
            }
            _ => true,
        });
    }

    /// Makes one mark of those that touch, for the kinds that say so.
    pub(crate) fn merge_marks(&mut self) {
        for kind in Vec::from_iter(self.mark_kinds().filter(|kind| kind.merges)) {
            let areas = self.geometry.areas(self.marks_of(kind).flat_map(|mark| mark.cells.clone()));
            self.marks.retain(|mark| mark.kind != kind);
            self.marks.extend(
                areas.into_iter().flat_map(|cells| Mark::new(kind, Draft::new(None, cells), &self.geometry)),
            );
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
        let (mut label, symbol) =
            (self.geometry.name(index) + "=", |&value: &u8| self.symbols.symbol(value.into()));
        match self.candidates_of(index) {
            Some(values) => {
                label += &format!("{{{}}}", values.iter().map(symbol).collect::<Vec<_>>().join(","))
            }
            None => self.symbols.write(self.givens[index].into(), &mut label),
        }
        label
    }

    /// The groups in which no value repeats: rows, columns, boxes, and those of the rules.
    pub(crate) fn groups(&self) -> Vec<Group> {
        let geometry = &self.geometry;
        let usual = [geometry.rows(), geometry.columns(), geometry.regions()];
        usual.into_iter().chain(self.rules.iter().map(|rule| (rule.groups)(geometry))).flatten().collect()
    }

    pub(crate) fn marks_of(&self, kind: &'static MarkKind) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.kind == kind)
    }

    /// A label for each mark, no two alike.
    pub(crate) fn mark_labels(&self) -> Vec<String> {
        let mut labels = Vec::from_iter(self.marks.iter().map(|mark| mark.label(&self.geometry)));
        let mut uses: HashMap<String, usize> = HashMap::new();
        labels.iter().for_each(|label| *uses.entry(label.clone()).or_default() += 1);
        let mut seen: HashMap<String, usize> = HashMap::new();
        for (label, mark) in labels.iter_mut().zip(&self.marks).filter(|(label, _)| uses[&**label] > 1) {
            *label += &format!(" to {}", self.geometry.name(mark.cells[mark.cells.len() - 1]));
            let times = *seen.entry(label.clone()).and_modify(|times| *times += 1).or_insert(1);
            label.extend((times > 1).then(|| format!(" ({times})")));
        }
        labels
    }

    /// The machines that its marks follow, each once.
    pub(crate) fn machines(&self) -> Vec<&Machine> {
        let all = self.marks.iter().flat_map(|mark| &mark.own).flat_map(|own| &own.machines);
        IndexMap::<&str, &Machine>::from_iter(all.map(|machine| (&*machine.name, &**machine)))
            .into_values()
            .collect()
    }

    /// The kinds of mark that it has, each once.
    pub(crate) fn mark_kinds(&self) -> impl Iterator<Item = &'static MarkKind> {
        rules::mark_kinds().filter(|kind| !self.marks.is_empty() && self.marks_of(kind).next().is_some())
    }

    /// The names of the rules beyond rows, columns and boxes, each once.
    pub(crate) fn rule_names(&self) -> Vec<&'static str> {
        let geometry = &self.geometry;
        let layout = [
            (geometry.is_free(), "layout"),
            (geometry.is_jigsaw() || geometry.unknown_regions().is_some(), "regions"),
        ];
        layout
            .into_iter()
            .filter_map(|(has_it, name)| has_it.then_some(name))
            .chain(self.rules.names())
            .chain(self.mark_kinds().map(|kind| kind.name))
            .collect()
    }

    /// The name of a cell in a [`Field`](crate::details::Field).
    pub(crate) fn cell_key(&self, index: usize) -> String {
        self.geometry.cell(index).to_string().to_uppercase()
    }

    /// Keeps a digit that a player has entered.
    pub(crate) fn enter(&mut self, index: usize, value: i64) {
        self.details.entries.resize(self.givens.len(), 0);
        self.details.entries[index] = value;
    }

    /// Keeps a player's pencil marks, which constrain nothing.
    pub(crate) fn pencil_in(&mut self, index: usize, values: &[u8]) {
        if (1..self.geometry.values()).contains(&values.len()) {
            let cell = self.cell_key(index);
            self.details.set_in_cell(JsonFormat::Fpuzzles, PENCIL_MARKS, cell, values.into());
        }
    }

    /// Whether a grid has a value in some cell that is not given.
    pub(crate) fn is_extended_by(&self, grid: &[i64]) -> bool {
        grid.iter().zip(&self.givens).any(|(&value, &given)| given == 0 && value != 0)
    }
}
