//! Groups of cells whose values differ, and where they cross.

use indexmap::IndexMap;
use quandary_engine::{Kind, Posted};

use super::{Membership, Structure};
use crate::bits::{ones, size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// Any group that is not in one line: a box, a cage, a diagonal.
    Block,
    Column,
    Row,
}

pub(crate) struct Group {
    pub label: String,
    /// In reading order. A mask of *places* has a bit for each.
    pub cells: Vec<usize>,
    pub shape: Shape,
    /// The values that its cells were declared with.
    pub values: u64,
    /// Whether each of those must occur.
    pub is_full: bool,
}

impl Group {
    pub fn cells_at(&self, places: u64) -> impl Iterator<Item = usize> + Clone {
        ones(places).map(|at| self.cells[at])
    }
}

/// Two or more cells that a full group shares with another group, as places in each.
pub(crate) struct Crossing {
    pub base: usize,
    pub cover: usize,
    pub in_base: u64,
    pub in_cover: u64,
}

impl Structure {
    pub(super) fn read_groups(&mut self) {
        let mut groups = IndexMap::new();
        for (position, posted) in self.model.constraints().iter().enumerate() {
            let group = self.group_of(posted);
            if group.is_none() || !matches!(posted.constraint().kind(), Kind::AllDifferent(_)) {
                self.rules.push(position);
                let bases = posted.constraint().vars().iter().filter_map(|var| var.parts().0);
                let cells = bases.filter_map(|var| self.cell_of.get(&var));
                cells.filter(|_| !posted.is_implied()).for_each(|&cell| self.is_plain[cell] = false);
            }
            group.into_iter().for_each(|group| _ = groups.entry(group.cells.clone()).or_insert(group));
        }
        // A view is tied to its variable, and so are two cells that share one.
        let are_apart = self.cell_of.len() == self.vars.len();
        let are_plain =
            are_apart && self.vars.iter().all(|&var| var.parts().0.is_none_or(|base| base == var));
        self.is_plain.iter_mut().for_each(|is_plain| *is_plain &= are_plain);

        self.groups = groups.into_values().collect();
        self.groups.sort_by_key(|group| group.shape);
        for shape in [Shape::Block, Shape::Row, Shape::Column] {
            for (group, own) in self.groups.iter().enumerate().filter(|(_, own)| own.shape == shape) {
                for (at, &cell) in own.cells.iter().enumerate() {
                    self.groups_of[cell].push(Membership { group, at });
                }
            }
        }
    }

    fn group_of(&self, posted: &Posted) -> Option<Group> {
        let vars = match (posted.constraint().kind(), posted.constraint().vars()) {
            (Kind::AllDifferent(_), vars) | (Kind::DistinctSum, [vars @ .., _]) => vars,
            _ => return None,
        };
        let mut cells: Vec<usize> =
            vars.iter().map(|var| self.cell_of.get(var).copied()).collect::<Option<_>>()?;
        cells.sort_unstable();
        cells.dedup();
        (self.values.len() <= 64 && (2..=64).contains(&cells.len()) && cells.len() == vars.len())
            .then_some(())?;
        let declared = cells.iter().flat_map(|&cell| self.domains[cell].values());
        let values =
            declared.filter_map(|value| self.index_of(value)).fold(0, |mask, value| mask | 1 << value);
        let (first, mut all) = (self.cells[cells[0]], cells.iter().map(|&cell| self.cells[cell]));
        let shape = if all.clone().all(|cell| cell.row() == first.row()) {
            Shape::Row
        } else if all.all(|cell| cell.column() == first.column()) {
            Shape::Column
        } else {
            Shape::Block
        };
        let unlabelled = || format!("the group of {}", self.cell_names(cells.iter().copied()));
        let label = posted.get_label().map_or_else(unlabelled, str::to_owned);
        Some(Group { label, is_full: size(values) == cells.len(), cells, shape, values })
    }

    pub(super) fn find_crossings(&mut self) {
        for (base, group) in self.groups.iter().enumerate().filter(|(_, group)| group.is_full) {
            let mut shared = IndexMap::<usize, (u64, u64)>::new();
            for (at, &cell) in group.cells.iter().enumerate() {
                for other in self.groups_of[cell].iter().filter(|other| other.group != base) {
                    let (in_base, in_cover) = shared.entry(other.group).or_default();
                    (*in_base, *in_cover) = (*in_base | 1 << at, *in_cover | 1 << other.at);
                }
            }
            let is_round_corner = |groups: &[Membership]| {
                let seen = groups.iter().filter_map(|own| Some(shared.get(&own.group)?.0));
                let all = seen.clone().fold(0, |all, places| all | places);
                all != 0 && seen.clone().all(|places| places != all)
            };
            let mut outside =
                self.groups_of.iter().filter(|groups| groups.iter().all(|own| own.group != base));
            self.has_corners = self.has_corners || outside.any(|groups| is_round_corner(groups));
            shared.retain(|&cover, &mut (places, _)| {
                (2..self.groups[cover].cells.len()).contains(&size(places))
            });
            let crossing = |(cover, (in_base, in_cover))| Crossing { base, cover, in_base, in_cover };
            self.crossings.extend(shared.into_iter().map(crossing));
        }
        let shape = |group: usize| self.groups[group].shape;
        self.crossings.sort_by_key(|own| (shape(own.base), shape(own.cover), own.base, own.cover));
    }
}
