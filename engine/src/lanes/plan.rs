//! Decides whether the kernel can run a model, and lays its groups out as index tables.

use bitvec::BitArr;

use super::blocks::Blocks;
use super::rules::{self, Group, Order, Rules, Sum};
use crate::model::Model;
use crate::store::{Cube, Lit};

/// The domains of eight variables in one lane. A *row* is the chunks of all variables.
pub(crate) type Chunk = [u16; 8];

/// Variables are indexed by a byte, which spares the bounds checks.
pub(super) const MOST_VARS: usize = 256;

pub(super) type Members = BitArr!(for MOST_VARS);

pub(crate) struct Plan {
    pub(super) vars: usize,
    /// The value of bit 0.
    pub origin: i64,
    /// Padded with fixed variables to a whole number of pairs of chunks.
    pub declared: Vec<Chunk>,
    /// For each variable, the bit of its least value.
    shifts: Vec<u32>,
    /// All values of the model.
    pub(super) values: u16,
    pub(super) blocks_of_3: Blocks<3>,
    pub(super) blocks_of_4: Blocks<4>,
    /// Whether each group must use all of its values, and there is no other rule.
    pub(super) is_tight: bool,
    /// The groups that no block covers.
    pub(super) groups: Vec<Group>,
    pub(super) sums: Vec<Sum>,
    pub(super) phases: Vec<Order>,
    /// The groups whose open variables guide the choice of a guess.
    pub(super) scored: Vec<Box<[u8]>>,
    /// For each variable, three of the scored groups that it is in; 255 stands for none.
    pub(super) scored_of: Vec<[u8; 3]>,
}

impl Plan {
    pub fn new(model: &Model) -> Result<Self, &'static str> {
        let domains: Vec<_> = model.variables[1..].iter().map(|variable| &variable.1).collect();
        let bounds = || domains.iter().filter_map(|domain| domain.bounds());
        let origin = bounds().map(|bounds| bounds.0).min().ok_or("it has no variables")?;
        let told_apart = model
            .goal
            .distinguishing
            .as_ref()
            .map(|vars| vars.iter().map(|var| var.index).collect::<indexmap::IndexSet<_>>());
        if domains.len() > MOST_VARS {
            return Err("it has more than 256 variables");
        } else if bounds().any(|(_, max)| max.abs_diff(origin) >= 16) {
            return Err("its values span more than 16");
        } else if model.goal.objective.is_some() {
            return Err("it has an objective");
        } else if told_apart.is_some_and(|set| !(1..=domains.len() as u32).all(|var| set.contains(&var))) {
            return Err("it has helper variables");
        }
        let masks: Vec<u16> = domains.iter().map(|domain| domain.window(origin) as u16).collect();
        let values = masks.iter().fold(0, |values, mask| values | mask);
        let Rules { mut groups, sums } = Rules::new(model, &masks, origin)?;
        let phases = model.goal.phases.iter().map(rules::order).collect::<Result<_, _>>()?;
        groups.sort_by_cached_key(|group| group.required == 0);
        let (scored, scored_of) = scoring(&groups, masks.len());
        let is_tight = sums.is_empty() && groups.iter().all(|group| group.required != 0);
        let mut is_covered = vec![false; groups.len()];
        let (blocks_of_3, blocks_of_4) =
            (Blocks::new(&groups, values, &mut is_covered), Blocks::new(&groups, values, &mut is_covered));
        let mut is_covered = is_covered.into_iter();
        groups.retain(|_| is_covered.next() == Some(false));
        let mut declared = vec![[1; 8]; masks.len().div_ceil(16) * 2];
        declared.as_flattened_mut()[..masks.len()].copy_from_slice(&masks);
        let shifts = masks.iter().map(|mask| mask.trailing_zeros()).collect();
        Ok(Plan {
            vars: masks.len(),
            origin,
            declared,
            shifts,
            values,
            blocks_of_3,
            blocks_of_4,
            is_tight,
            groups,
            sums,
            phases,
            scored,
            scored_of,
        })
    }

    pub fn has_sums(&self) -> bool {
        !self.sums.is_empty()
    }

    /// The chunks of a row that hold variables.
    pub(super) fn chunks(&self) -> usize {
        self.vars.div_ceil(8)
    }

    /// Writes the declared domains, narrowed by `lits`.
    pub fn fill<'a>(&self, lits: impl Iterator<Item = &'a Lit>, row: &mut [Chunk]) {
        row.copy_from_slice(&self.declared);
        let masks = row.as_flattened_mut();
        for lit in lits {
            match (lit.var as usize).checked_sub(1) {
                Some(var) => masks[var] &= (lit.data << self.shifts[var]) as u16,
                None if lit.accepts(0) => {}
                None => masks[0] = 0,
            }
        }
    }

    /// The literals that narrow the declared domains to a row's.
    pub fn cube(&self, row: &[Chunk]) -> Cube {
        let masks = (1..).zip(row.as_flattened().iter().zip(&self.shifts));
        masks.map(|(var, (&mask, shift))| Lit::within(var, u64::from(mask) >> shift)).collect()
    }

    pub fn internal_values<'a>(&'a self, row: &'a [Chunk]) -> impl Iterator<Item = i64> + 'a {
        row.as_flattened()
            .iter()
            .zip(&self.shifts)
            .map(|(mask, shift)| (mask.trailing_zeros() - shift).into())
    }
}

pub(super) fn members(vars: &[u8]) -> Members {
    let mut members = Members::ZERO;
    vars.iter().for_each(|&var| members.set(var.into(), true));
    members
}

fn scoring(groups: &[Group], vars: usize) -> (Vec<Box<[u8]>>, Vec<[u8; 3]>) {
    let (mut scored, mut scored_of) = (Vec::new(), vec![[u8::MAX; 3]; vars]);
    for group in groups {
        let mut is_used = false;
        for &var in group.vars.iter().filter(|_| scored.len() < 255) {
            if let Some(free) = scored_of[usize::from(var)].iter_mut().find(|group| **group == u8::MAX) {
                (*free, is_used) = (scored.len() as u8, true);
            }
        }
        scored.extend(is_used.then(|| group.vars.clone()));
    }
    (scored, scored_of)
}
