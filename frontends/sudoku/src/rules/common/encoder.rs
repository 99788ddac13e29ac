//! What a mark's constraints are made with: the model, the cells' variables, and tables that marks share.

use std::collections::HashMap;

use quandary_engine::{Constraint, Model, Table, Var, table};

use crate::geometry::Geometry;

pub(crate) struct Encoder<'a> {
    pub(crate) model: &'a mut Model,
    pub(crate) geometry: &'a Geometry,
    /// The greatest value.
    pub(crate) values: i64,
    pub(crate) cells: Vec<Var>,
    tables: HashMap<(&'static str, i64), Table>,
}

impl<'a> Encoder<'a> {
    /// Makes a variable for each open cell.
    pub(crate) fn new(model: &'a mut Model, geometry: &'a Geometry) -> Self {
        let values = geometry.values() as i64;
        let cells = model.vars(geometry.size(), 1..=values);
        Self { model, geometry, values, cells, tables: HashMap::new() }
    }

    pub(crate) fn vars(&self, indices: &[usize]) -> Vec<Var> {
        indices.iter().map(|&index| self.cells[index]).collect()
    }

    /// The table that marks of one name and number share. It is made only once.
    pub(crate) fn shared_table(
        &mut self,
        name: &'static str,
        number: i64,
        make: &dyn Fn() -> Table,
    ) -> Table {
        self.tables.entry((name, number)).or_insert_with(make).clone()
    }

    /// The shared table of the pairs for which `allows(a, b, number)`.
    pub(crate) fn pairs(
        &mut self,
        name: &'static str,
        number: i64,
        allows: fn(i64, i64, i64) -> bool,
    ) -> Table {
        // Beyond this, no pair of values tells one number from another.
        let (values, number) = (self.values, number.min(2 * self.values + 1));
        self.shared_table(name, number, &|| pairs_where(values, &|a, b| allows(a, b, number)))
    }
}

/// Each two neighbours on a line are a row of the table.
pub(crate) fn between_neighbours(line: &[Var], allowed: &Table) -> Vec<Constraint> {
    line.windows(2).map(|pair| table(pair, allowed)).collect()
}

/// Each cell has one of these values.
pub(crate) fn each_among(cells: &[Var], values: &mut dyn Iterator<Item = i64>) -> Vec<Constraint> {
    let allowed = Table::new(1, values.map(|value| [value]));
    cells.iter().map(|&cell| table([cell], &allowed)).collect()
}

pub(crate) fn pairs_where(values: i64, allows: &dyn Fn(i64, i64) -> bool) -> Table {
    let pairs = (1..=values).flat_map(|a| (1..=values).map(move |b| [a, b]));
    Table::new(2, pairs.filter(|&[a, b]| allows(a, b)))
}
