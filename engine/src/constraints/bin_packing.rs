//! Items of fixed sizes, each in one bin.

use super::constraint::{Constraint, Kind};
use super::{linear, weighted_count};
use crate::compile::Compiler;
use crate::store::Handle;
use crate::variable::{ModelError, Relation, Var};

/// Each item is the number of its bin, counting from 0, and its size. Each load is the total size in that bin, so
/// its domain is the bin's capacity. No size may be negative.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let items = [4, 3, 3, 2].map(|size| (model.var(0..2), size));
/// let loads = model.vars(2, 0..=6);
/// model.post(bin_packing(items, &loads));
/// assert_eq!(model.solver()?.count(), 2);
/// # Ok::<(), ModelError>(())
/// ```
pub fn bin_packing(
    items: impl IntoIterator<Item = (Var, i64)>,
    loads: impl IntoIterator<Item: Into<Var>>,
) -> Constraint {
    let (mut vars, sizes): (Vec<Var>, Vec<i64>) = items.into_iter().unzip();
    vars.extend(loads.into_iter().map(Into::into));
    Constraint::new(Kind::BinPacking(sizes.into()), vars)
}

pub(super) fn post(compiler: &mut Compiler, views: &[Handle], sizes: &[i64]) -> Result<(), ModelError> {
    if let Some(size) = sizes.iter().find(|&&size| size < 0) {
        return Err(ModelError::bad_argument(format!("an item has the size {size}; none may be negative")));
    }
    let total = sizes.iter().fold(0_i64, |total, &size| total.saturating_add(size));
    if total >= 1 << 60 {
        return Err(ModelError::overflow());
    }
    let (bins, loads) = views.split_at(sizes.len());
    bins.iter().for_each(|&bin| compiler.index_into(bin, loads.len()));
    for (number, &load) in (0..).zip(loads) {
        weighted_count::post(
            compiler,
            bins.iter().zip(sizes).map(|(bin, &size)| (bin.is(number), size)),
            load,
        );
    }
    linear::post(compiler, loads, &[], Relation::Is, total)
}
