//! What is left of a model of tables, as relations over its open variables.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::symmetry::{Layout, Mirror};
use super::trie::Relation;
use crate::bits::ones;
use crate::compile::{Compiled, ConstraintInfo, Likeness, Space};
use crate::solution::Solution;
use crate::store::{Domains, Handle};
use crate::table::PostedTable;

/// With more open variables, the tree's stronger pruning wins.
const MOST_VARS: usize = 127;
const MOST_SLOTS: usize = 64;

/// A table that has open variables.
pub(super) struct Slot {
    pub relation: usize,
    pub vars: Vec<u8>,
    table: usize,
    /// The `all_different` groups that its row is in, and its family in `all_unlike`.
    groups: SmallVec<[usize; 2]>,
    family: Option<usize>,
}

impl Slot {
    fn has_rivals(&self) -> bool {
        self.family.is_some() || !self.groups.is_empty()
    }
}

pub(super) struct Query {
    compiled: Arc<Compiled>,
    /// The internal value of each variable of the model, where that is fixed.
    values: Vec<i64>,
    /// The open variables that tell solutions apart, and their domains.
    pub vars: Vec<u32>,
    domains: Vec<u32>,
    /// For each of those, its two slots and its column in each. One that has a single slot has it twice.
    pub columns: Vec<[(u8, u8); 2]>,
    pub slots: Vec<Slot>,
    pub relations: Vec<Relation>,
    /// For each relation, the table's number for each of its rows.
    origins: Vec<Vec<u32>>,
    pub mirror: Option<Mirror>,
}

impl Query {
    pub fn new(Space { compiled, store, .. }: &Space) -> Option<Self> {
        let is_open = |&var: &u32| store.count(var) > 1;
        let vars = Vec::from_iter(compiled.vars().filter(is_open).filter(|&var| compiled.distinguishes(var)));
        if !(1..=MOST_VARS).contains(&vars.len()) || !accepts(compiled) {
            return None;
        }
        let domain = |&var: &u32| u32::try_from(store.word(var)).ok().filter(|_| store.plain(var).is_small());
        let (columns, slots, relations, origins, mirror) = Default::default();
        let mut query = Query {
            compiled: compiled.clone(),
            values: (0..compiled.vars().end).map(|var| store.internal_min(store.plain(var))).collect(),
            domains: vars.iter().map(domain).collect::<Option<_>>()?,
            vars,
            columns,
            slots,
            relations,
            origins,
            mirror,
        };
        query.add_slots(store)?;
        query.add_relations(store)?;
        let slots = &query.slots;
        query.mirror = Mirror::find(&Layout {
            slots: slots.iter().map(|slot| &slot.vars[..]).collect(),
            are_twins: &|a, b| slots[a].relation == slots[b].relation,
            columns: &query.columns,
            domains: &query.domains,
        });
        Some(query)
    }

    fn table(&self, slot: &Slot) -> &PostedTable {
        &self.compiled.network.tables[slot.table]
    }

    fn likeness(&self) -> Option<&dyn Likeness> {
        self.compiled.network.unlike.first().map(|(_, own)| &*own.likeness)
    }

    fn add_slots(&mut self, store: &Domains) -> Option<()> {
        let (network, mut columns) = (&self.compiled.network, vec![Vec::new(); self.vars.len()]);
        for (index, table) in network.tables.iter().enumerate() {
            let is_row = |view: &Handle| view.var == table.row.var;
            let groups = (0..network.groups.len()).filter(|&at| network.groups[at].views.iter().any(is_row));
            let family = network
                .unlike
                .iter()
                .find_map(|(views, own)| Some(own.families[views.iter().position(is_row)?]));
            let vars =
                table.vars.iter().filter_map(|view| Some(self.vars.binary_search(&view.var).ok()? as u8));
            let slot =
                Slot { relation: 0, vars: vars.collect(), table: index, groups: groups.collect(), family };
            if slot.vars.is_empty() && (store.is_fixed(table.row) || !slot.has_rivals()) {
                spell(table, store.min(table.row) as usize, &mut self.values);
                continue;
            } else if slot.vars.is_empty() || self.slots.len() == MOST_SLOTS {
                return None;
            }
            for (column, &var) in slot.vars.iter().enumerate() {
                columns[usize::from(var)].push((self.slots.len() as u8, u8::try_from(column).ok()?));
            }
            self.slots.push(slot);
        }
        let two = |own: &Vec<(u8, u8)>| match own[..] {
            [only] => Some([only; 2]),
            [one, other] if one.0 != other.0 => Some([one, other]),
            _ => None,
        };
        self.columns = columns.iter().map(two).collect::<Option<_>>()?;
        // Rows clash only within a class, so those that must differ need the same kind of class.
        let is_mixed =
            |a: &Slot, b: &Slot| a.family != b.family && a.groups.iter().any(|own| b.groups.contains(own));
        (!self.slots.iter().any(|a| self.slots.iter().any(|b| is_mixed(a, b)))).then_some(())
    }

    /// Slots share a relation if they can, since the search is as quick as its tries are small.
    fn add_relations(&mut self, store: &Domains) -> Option<()> {
        let network = &self.compiled.network;
        let members = network.unlike.iter().flat_map(|(views, own)| views.iter().zip(&*own.families));
        let fixed = members.filter_map(|(&view, &family)| Some((family, store.value(view)?)));
        let fixed = Vec::from_iter(fixed.filter_map(|own| Some((self.likeness()?.class(own), own))));
        let mut shared: Vec<usize> = Vec::new();
        for at in 0..self.slots.len() {
            let (slot, table) = (&self.slots[at], self.table(&self.slots[at]));
            let kind = |slot: &Slot| {
                let table = self.table(slot);
                let offsets = Vec::from_iter(table.vars.iter().map(|view| view.offset));
                (Arc::as_ptr(&table.rows), offsets, slot.groups.clone(), slot.family)
            };
            // The tries rule out by themselves all the rows that a variable's domain does.
            let is_allowed = |&row: &usize| {
                table
                    .vars
                    .iter()
                    .enumerate()
                    .all(|(column, &view)| store.contains(view, table.rows.cell(row, column)))
            };
            let is_whole = slot.vars.len() == table.vars.len()
                && (0..table.rows.count).filter(is_allowed).count() as u64 == store.size(table.row);
            if let Some(&twin) =
                shared.iter().find(|&&twin| is_whole && kind(&self.slots[twin]) == kind(slot))
            {
                self.slots[at].relation = self.slots[twin].relation;
                continue;
            }
            let rows = (0..table.rows.count).filter(|&row| is_whole || store.contains(table.row, row as i64));
            let (relation, origins) = self.relation(slot, rows, &fixed)?;
            shared.extend(is_whole.then_some(at));
            self.slots[at].relation = self.relations.len();
            self.relations.push(relation);
            self.origins.push(origins);
        }
        Some(())
    }

    /// Those of a slot's rows that are unlike the `fixed` values, cut down to its open variables.
    fn relation(
        &self,
        slot: &Slot,
        rows: impl Iterator<Item = usize>,
        fixed: &[(u32, (usize, i64))],
    ) -> Option<(Relation, Vec<u32>)> {
        let table = self.table(slot);
        let open =
            table.vars.iter().enumerate().filter(|(_, view)| self.vars.binary_search(&view.var).is_ok());
        let (open, has_rivals) = (Vec::from_iter(open), slot.has_rivals());
        let mut relation = Relation { arity: open.len(), ..Relation::default() };
        let (mut origins, mut seen) = (Vec::new(), FxHashSet::default());
        for row in rows {
            let mut class = row as u32;
            if let (Some(family), Some(likeness)) = (slot.family, self.likeness()) {
                let own = (family, row as i64);
                class = likeness.class(own);
                if fixed.iter().any(|&(theirs, other)| theirs == class && likeness.are_alike(own, other)) {
                    continue;
                }
            }
            let value = |&(column, view): &(usize, &Handle)| {
                u8::try_from(view.internal(table.rows.cell(row, column))?).ok().filter(|&value| value < 32)
            };
            let Some(values) = open.iter().map(value).collect::<Option<SmallVec<[u8; 16]>>>() else {
                continue;
            };
            if seen.insert(values.clone()) {
                relation.cells.extend(values);
                relation.classes.push(if has_rivals { class.saturating_add(1) } else { 0 });
                origins.push(row as u32);
            } else if has_rivals {
                // The variables would not settle the row.
                return None;
            }
        }
        Some((relation, origins))
    }

    /// The domains of some parts that together are the whole search.
    pub fn parts(&self) -> impl Iterator<Item = Vec<u32>> {
        let halves = self.mirror.iter().flat_map(move |&Mirror { pair: (less, greater), .. }| {
            ones(self.domains[less].into()).map(move |value| {
                let mut domains = self.domains.clone();
                (domains[less], domains[greater]) = (1 << value, domains[greater] & !0 << value);
                domains
            })
        });
        halves.chain(self.mirror.is_none().then(|| self.domains.clone()))
    }

    /// Whether two slots cannot have these rows of their relations, which are of one class.
    pub fn clash(&self, one: (usize, usize), other: (usize, usize)) -> bool {
        let [(a, a_row), (b, b_row)] = [one, other].map(|(slot, row)| {
            let slot = &self.slots[slot];
            (slot, i64::from(self.origins[slot.relation][row]))
        });
        let are_alike = |(a, b)| {
            let (a, b) = ((a, a_row), (b, b_row));
            self.likeness().is_some_and(|own| own.class(a) == own.class(b) && own.are_alike(a, b))
        };
        a_row == b_row && a.groups.iter().any(|group| b.groups.contains(group))
            || a.family.zip(b.family).is_some_and(are_alike)
    }

    /// A variable's value, where the slots have these rows.
    pub fn value(&self, var: usize, rows: &[usize]) -> u8 {
        let (slot, column) = self.columns[var][0];
        let relation = &self.relations[self.slots[usize::from(slot)].relation];
        relation.cells[rows[usize::from(slot)] * relation.arity + usize::from(column)]
    }

    pub fn solution(&self, rows: &[usize]) -> Solution {
        let mut values = self.values.clone();
        for (slot, &row) in self.slots.iter().zip(rows) {
            spell(self.table(slot), self.origins[slot.relation][row] as usize, &mut values);
        }
        Solution::new(&self.compiled, values.into_iter().skip(1))
    }
}

/// Gives a table's variables the internal values of one of its live rows.
fn spell(table: &PostedTable, row: usize, values: &mut [i64]) {
    let cells = table.vars.iter().enumerate().map(|(column, view)| (view, table.rows.cell(row, column)));
    for (view, value) in cells.chain([(&table.row, row as i64)]) {
        if let (Some(own), Some(internal)) = (values.get_mut(view.var as usize), view.internal(value)) {
            *own = internal;
        }
    }
}

/// Whether each constraint is a table, or says that the rows of tables differ. A variable that does not tell solutions
/// apart must be a table's own.
fn accepts(compiled: &Compiled) -> bool {
    let network = &compiled.network;
    let rows: FxHashSet<u32> = network.tables.iter().map(|table| table.row.var).collect();
    let are_rows = |views: &[Handle]| {
        let is_row = |view: &&Handle| (view.scale, view.offset) == (1, 0) && rows.contains(&view.var);
        views.iter().filter(is_row).map(|view| view.var).collect::<FxHashSet<u32>>().len() == views.len()
    };
    let is_shared_well = |view: &Handle| {
        let is_constant = compiled.declared.is_fixed(*view);
        let is_own = network.columns(view.var).len() == 1 && !compiled.is_hidden(view.var);
        is_constant
            || view.scale == 1 && !rows.contains(&view.var) && (compiled.distinguishes(view.var) || is_own)
    };
    // A table whose row is tied to a hidden one has a second propagator.
    let is_plain_table = |constraint: &&ConstraintInfo| {
        constraint.is_announced
            && constraint.propagators.len() == 1
            && constraint.clauses.is_empty()
            && constraint.scope.iter().any(|var| !rows.contains(var))
    };
    let tables = network.constraints.iter().filter(is_plain_table).count();
    let is_understood = tables == network.tables.len()
        && network.constraints.len() == tables + network.groups.len() + network.unlike.len();
    is_understood
        && compiled.objective.is_none()
        && compiled.phases.is_empty()
        && rows.len() == network.tables.len()
        && rows.iter().all(|&row| !compiled.distinguishes(row))
        && network.tables.iter().all(|table| table.vars.iter().all(is_shared_well))
        && network.groups.iter().all(|group| group.limits.is_none() && are_rows(&group.views))
        && network.unlike.len() <= 1
        && network.unlike.iter().all(|(views, _)| are_rows(views))
}
