//! What a mark's constraints are made with: the model, the cells' digits, and tables that marks share.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use quandary_engine::{Constraint, Literal, Model, Table, Var, any_of, table};

use super::diagram::{Diagram, State};
use super::mark::Mark;
use super::unknown_regions::Together;
use crate::geometry::{Geometry, Group};

pub(crate) struct Encoder<'a> {
    pub(crate) model: &'a mut Model,
    pub(crate) geometry: &'a Geometry,
    /// The least and the greatest digit.
    pub(crate) least: i64,
    pub(crate) greatest: i64,
    /// Each cell's digit.
    pub(crate) cells: Vec<Var>,
    /// Redundant constraints that follow from the mark in hand and the grid's groups.
    pub(crate) implied: Vec<Constraint>,
    /// The label of the rule in hand.
    pub(crate) label: String,
    /// For each cell, the groups that it is in.
    memberships: Vec<Vec<usize>>,
    together: Option<Together>,
    tables: HashMap<String, Table>,
    diagrams: HashMap<String, Diagram>,
    /// Functions of single cells, by their names.
    classes: HashMap<(String, Var), Var>,
}

impl<'a> Encoder<'a> {
    /// Makes a variable for each open cell, and posts what unknown regions need.
    pub(crate) fn new(model: &'a mut Model, geometry: &'a Geometry, groups: &[Group]) -> Self {
        let offset = geometry.digit_offset();
        let digit = |index| {
            let digits = geometry.digits_of(index);
            model.var(digits.start() - offset..=digits.end() - offset) + offset
        };
        let cells: Vec<Var> = (0..geometry.size()).map(digit).collect();
        let mut memberships = vec![Vec::new(); cells.len()];
        for (number, group) in groups.iter().enumerate() {
            group.cells.iter().for_each(|&cell| memberships[cell].push(number));
        }
        let together = geometry.unknown_regions().map(|size| Together::post(model, geometry, &cells, size));
        let ((least, greatest), (implied, label, tables, diagrams, classes)) =
            (geometry.digits().into_inner(), Default::default());
        Self {
            model,
            geometry,
            least,
            greatest,
            cells,
            implied,
            label,
            memberships,
            together,
            tables,
            diagrams,
            classes,
        }
    }

    pub(crate) fn digits(&self) -> RangeInclusive<i64> {
        self.least..=self.greatest
    }

    pub(crate) fn vars(&self, indices: &[usize]) -> Vec<Var> {
        indices.iter().map(|&index| self.cells[index]).collect()
    }

    /// A mark's constraints, and then those that are only implied.
    pub(crate) fn encode(&mut self, mark: &Mark) -> [Vec<Constraint>; 2] {
        let outer = std::mem::take(&mut self.implied);
        let own = (mark.kind.constraints)(mark, &self.vars(&mark.cells), self);
        [own, std::mem::replace(&mut self.implied, outer)]
    }

    /// Posts what gives a new variable its meaning, and holds for any digits.
    pub(crate) fn define(&mut self, definition: Constraint) {
        self.model.post(definition).label(&*self.label);
    }

    /// A variable for a function of a cell's digit. Rules that use one name share it.
    pub(crate) fn class_of(&mut self, cell: Var, name: &str, class_of: &dyn Fn(i64) -> i64) -> Var {
        let digits = self.digits();
        let rows = self.shared_table(format!("class {name}"), &|| {
            Table::new(2, digits.clone().map(|digit| [digit, class_of(digit)]))
        });
        *self.classes.entry((name.to_owned(), cell)).or_insert_with(|| {
            let class = self.model.var(Vec::from_iter(digits.map(class_of)));
            // No one rule may take it away, so it has no label.
            self.model.post(table([cell, class], &rows));
            class
        })
    }

    /// For each cell, whether it has one of some digits.
    pub(crate) fn are_among(&mut self, cells: &[Var], digits: &[i64]) -> Vec<Var> {
        let name = format!("among {digits:?}");
        cells
            .iter()
            .map(|&cell| self.class_of(cell, &name, &|digit| digits.contains(&digit).into()))
            .collect()
    }

    /// For each digit, whether some of the cells have it; and the constraints that say so.
    pub(crate) fn used_digits(&mut self, cells: &[Var]) -> (Vec<Var>, Vec<Constraint>) {
        let used = self.model.bools(self.geometry.values());
        let meaning =
            |(digit, &is_used): (i64, &Var)| any_of(cells.iter().map(|cell| cell.is(digit))).iff(is_used);
        let constraints = self.digits().zip(&used).map(meaning).collect();
        (used, constraints)
    }

    /// Whether two cells share a row, a column or another group.
    pub(crate) fn differ(&self, a: usize, b: usize) -> bool {
        a != b && self.memberships[a].iter().any(|group| self.memberships[b].contains(group))
    }

    /// Implies that a digit which some cells have, `unless` a literal holds, is not in a cell that sees all its places.
    pub(crate) fn point(&mut self, cells: &[usize], digit: i64, unless: &[Literal]) {
        for other in
            (0..self.geometry.grid_size()).filter(|other| self.greatest <= 16 && !cells.contains(other))
        {
            let unseen = Vec::from_iter(
                cells
                    .iter()
                    .filter(|&&cell| !self.differ(cell, other))
                    .map(|&cell| self.cells[cell].is(digit)),
            );
            if unseen.len() + 2 <= cells.len() {
                self.implied.push(any_of([&unseen[..], unless, &[self.cells[other].is_not(digit)]].concat()));
            }
        }
    }

    /// That two cells of the grid are in one region.
    pub(crate) fn together(&self, a: usize, b: usize) -> Literal {
        let region = |index| self.geometry.region(self.geometry.cell(index));
        self.together.as_ref().map_or_else(|| (region(a) == region(b)).into(), |together| together.of(a, b))
    }

    /// That two cells have the same digit, which for the numbers of unknown regions is to be together.
    pub(crate) fn equal(&self, a: usize, b: usize) -> Constraint {
        let size = self.geometry.grid_size();
        match self.together.as_ref().filter(|_| [a, b].iter().all(|index| (size..2 * size).contains(index))) {
            Some(together) => together.of(a - size, b - size).into(),
            None => self.cells[a].equals(self.cells[b]),
        }
    }

    /// The table that marks of one key share. It is made only once.
    pub(crate) fn shared_table(&mut self, key: String, make: &dyn Fn() -> Table) -> Table {
        self.tables.entry(key).or_insert_with(make).clone()
    }

    /// The table of the pairs of digits that `allows` takes.
    pub(crate) fn pairs_where(&self, allows: &dyn Fn(i64, i64) -> bool) -> Table {
        let pairs = self.digits().flat_map(|a| self.digits().map(move |b| [a, b]));
        Table::new(2, pairs.filter(|&[a, b]| allows(a, b)))
    }

    /// The shared table of the pairs for which `allows(a, b, number)`.
    pub(crate) fn pairs(&mut self, name: &str, number: i64, allows: fn(i64, i64, i64) -> bool) -> Table {
        // Beyond this, no pair of digits tells one number from another.
        let number = number.min(2 * self.greatest + 1);
        self.shared_pairs(format!("{name} {number}"), &|a, b| allows(a, b, number))
    }

    pub(crate) fn shared_pairs(&mut self, key: String, allows: &dyn Fn(i64, i64) -> bool) -> Table {
        match self.tables.get(&key) {
            Some(known) => known.clone(),
            None => {
                let made = self.pairs_where(allows);
                self.shared_table(key, &|| made.clone())
            }
        }
    }

    /// The shared table of the triples that `allows` takes.
    pub(crate) fn triples(&mut self, name: &str, allows: fn(i64, i64, i64) -> bool) -> Table {
        let digits = self.digits();
        self.shared_table(name.to_owned(), &|| {
            let pairs = digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b)));
            let triples = pairs.flat_map(|(a, b)| digits.clone().map(move |c| [a, b, c]));
            Table::new(3, triples.filter(|&[a, b, c]| allows(a, b, c)))
        })
    }

    /// The diagram that marks of one key share.
    pub(crate) fn shared_diagram(&mut self, key: String, make: &dyn Fn() -> Diagram) -> Diagram {
        self.diagrams.entry(key).or_insert_with(make).clone()
    }

    /// A machine that starts with zeros reads a mark's line, never gets stuck, and ends in a state that it `accepts`.
    pub(crate) fn machine(
        &mut self,
        (mark, line): (&Mark, &[Var]),
        step: &dyn Fn(usize, State, i64) -> Option<State>,
        accepts: &dyn Fn(State) -> bool,
    ) -> Vec<Constraint> {
        let (key, shape) =
            (format!("{} {:?} {}", mark.kind.name, mark.numbers, line.len()), (line.len(), self.digits()));
        let step = |position, state, digit| Vec::from_iter(step(position, state, digit));
        vec![
            self.shared_diagram(key, &|| Diagram::new(shape.clone(), State::default(), &step, accepts))
                .on(line),
        ]
    }
}

/// Each two neighbours on a line are a row of the table.
pub(crate) fn between_neighbours(line: &[Var], allowed: &Table) -> Vec<Constraint> {
    line.windows(2).map(|pair| table(pair, allowed)).collect()
}

/// Each cell and each later one are a row of the table.
pub(crate) fn between_all(cells: &[Var], allowed: &Table) -> Vec<Constraint> {
    (0..cells.len()).flat_map(|b| (0..b).map(move |a| table([cells[a], cells[b]], allowed))).collect()
}

/// Each cell has one of these digits.
pub(crate) fn each_among(cells: &[Var], digits: &mut dyn Iterator<Item = i64>) -> Vec<Constraint> {
    let allowed = Table::new(1, digits.map(|digit| [digit]));
    cells.iter().map(|&cell| table([cell], &allowed)).collect()
}
