//! What techniques need to know of a model: its cells and values, and which of them exclude each other.

mod book;
mod excerpt;
mod exclusions;
mod groups;
mod lattice;
mod names;

use bitvec::vec::BitVec;
pub(crate) use book::{Book, Form, Look, Memory, Rule, Supply};
pub(crate) use excerpt::Excerpt;
pub(crate) use groups::{Crossing, Group, Shape};
use indexmap::{IndexMap, IndexSet};
pub(crate) use lattice::Lattice;
use quandary_engine::{Domain, Model, Var};
use quandary_puzzle::{Cell, Error};
use smallvec::SmallVec;

use crate::candidate::{Candidate, Set};

/// The most values that all the cells may have between them.
const MOST_VALUES: u64 = 4096;

/// A cell's place in a group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Membership {
    pub group: usize,
    pub at: usize,
}

/// It is the same for all puzzles with one model and one set of symbols.
pub(crate) struct Structure {
    pub model: Model,
    /// The board's open cells, each with its variable and the values that this was declared with.
    pub cells: Vec<Cell>,
    pub vars: Vec<Var>,
    pub domains: Vec<Domain>,
    /// The cell of each variable that is one.
    pub cell_of: IndexMap<Var, usize>,
    /// For each cell its number, if cells are named so.
    numbers: Vec<String>,
    /// The cells that are each variable, or a view of it.
    pub cells_over: IndexMap<Var, SmallVec<[usize; 1]>>,
    /// Every value that some cell may have, from the least, and how each is written.
    pub values: Vec<i64>,
    symbols: Vec<String>,
    /// Blocks, then columns, then rows. There are none if there are over 64 values.
    pub groups: Vec<Group>,
    /// For each cell: its blocks, then its rows, then its columns.
    pub groups_of: Vec<SmallVec<[Membership; 4]>>,
    pub crossings: Vec<Crossing>,
    /// Whether some cell sees more of a full group than any one of its own groups holds, as in a jigsaw.
    pub has_corners: bool,
    pub lattices: Vec<Lattice>,
    /// For each cell, the others in its groups.
    pub peers: Vec<Vec<usize>>,
    sees: BitVec,
    /// The positions in the model of the constraints that are more than a group.
    pub rules: Vec<usize>,
    pub book: Book,
    /// For each cell, whether its groups are all that constrains it, so that values may be swapped.
    pub is_plain: Vec<bool>,
    /// For a candidate, those in other cells that a rule about just the two cells excludes.
    pub exclusions: IndexMap<Candidate, Vec<Candidate>>,
}

impl Structure {
    pub fn read(
        model: Model,
        (cells, vars): (Vec<Cell>, Vec<Var>),
        symbol: impl Fn(i64) -> String,
    ) -> Result<Self, Error> {
        let domains = vars.iter().map(|&var| declared(&model, var)).collect::<Option<Vec<Domain>>>();
        let all = |domains: &Vec<Domain>| Domain::from_iter(domains.iter().flat_map(Domain::ranges));
        let Some(domains) = domains.filter(|domains| all(domains).size() <= MOST_VALUES) else {
            return Err(Error::Usage(format!("steps need cells with at most {MOST_VALUES} values in all")));
        };
        let values = Vec::from_iter(all(&domains).values());
        let mut cells_over = IndexMap::<Var, SmallVec<_>>::new();
        for (cell, base) in vars.iter().enumerate().filter_map(|(cell, var)| Some((cell, var.parts().0?))) {
            cells_over.entry(base).or_default().push(cell);
        }
        let mut structure = Structure {
            cell_of: vars.iter().enumerate().map(|(cell, &var)| (var, cell)).collect(),
            symbols: values.iter().map(|&value| symbol(value)).collect(),
            groups_of: vec![SmallVec::new(); cells.len()],
            is_plain: vec![true; cells.len()],
            groups: Vec::new(),
            crossings: Vec::new(),
            has_corners: false,
            lattices: Vec::new(),
            peers: Vec::new(),
            sees: BitVec::new(),
            rules: Vec::new(),
            book: Book::default(),
            cells_over,
            numbers: Vec::new(),
            exclusions: IndexMap::new(),
            model,
            cells,
            vars,
            domains,
            values,
        };
        structure.read_groups();
        structure.find_peers();
        structure.find_crossings();
        structure.find_lattices();
        structure.read_book();
        structure.find_exclusions();
        Ok(structure)
    }

    fn find_peers(&mut self) {
        let count = self.cells.len();
        self.sees = BitVec::repeat(false, if self.groups.is_empty() { 0 } else { count * count });
        for (cell, memberships) in self.groups_of.iter().enumerate() {
            let others = memberships.iter().flat_map(|own| &self.groups[own.group].cells);
            let peers = IndexSet::<usize>::from_iter(others.copied().filter(|&other| other != cell));
            peers.iter().for_each(|peer| self.sees.set(cell * count + peer, true));
            self.peers.push(peers.into_iter().collect());
        }
    }

    /// Whether two cells share a group. A cell does not see itself.
    pub fn sees(&self, a: usize, b: usize) -> bool {
        self.sees.get(a * self.cells.len() + b).is_some_and(|bit| *bit)
    }

    /// The groups that hold all of these cells.
    pub fn groups_with<'a>(&'a self, cells: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let has_all = |&group: &usize| cells.iter().all(|&cell| self.place_in(group, cell).is_some());
        self.groups_of[cells[0]].iter().map(|own| own.group).filter(has_all)
    }

    pub fn place_in(&self, group: usize, cell: usize) -> Option<usize> {
        self.groups_of[cell].iter().find(|own| own.group == group).map(|own| own.at)
    }

    pub fn is_in(&self, set: Set, candidate: Candidate) -> bool {
        match set {
            Set::Cell(cell) => cell == candidate.cell,
            Set::Places { group, value } => {
                value == candidate.value && self.place_in(group, candidate.cell).is_some()
            }
        }
    }

    pub fn excluded_by(&self, candidate: Candidate) -> &[Candidate] {
        self.exclusions.get(&candidate).map_or(&[], Vec::as_slice)
    }

    pub fn index_of(&self, value: i64) -> Option<usize> {
        self.values.binary_search(&value).ok()
    }
}

/// The values of a variable, a view or a constant, unless there are too many.
fn declared(model: &Model, var: Var) -> Option<Domain> {
    let (Some(base), scale, offset) = var.parts() else { return Some(Domain::from([var.constant()?])) };
    let domain = model.domain(base).filter(|domain| domain.size() <= MOST_VALUES)?;
    domain.values().map(|value| value.checked_mul(scale)?.checked_add(offset)).collect()
}
