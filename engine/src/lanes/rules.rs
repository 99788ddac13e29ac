//! Reads a model's constraints and search as the kernel's own, or says why it cannot.

use super::plan::members;
use crate::compile::Phase;
use crate::consistency::Consistency;
use crate::constraints::{Kind, sets_with_sum};
use crate::model::{Model, Posted};
use crate::orders::{ValueOrder, VarOrder};
use crate::variable::{Relation, Var};

/// With more combinations than this, a cage is only a group and a sum.
const MOST_COMBINATIONS: usize = 16;

/// Variables that differ.
pub(super) struct Group {
    pub vars: Box<[u8]>,
    /// The values that the group must use, or 0 if it has more values than variables.
    pub required: u16,
    /// The sets of values that it may take. With none, it may take any.
    pub combinations: Box<[u16]>,
}

/// The positions of the `added` variables' values, less those of the `taken` ones, make `total`.
pub(super) struct Sum {
    pub added: Box<[u8]>,
    pub taken: Box<[u8]>,
    pub total: i16,
}

/// Variables that the model guesses first: in order, or the first of those with the fewest values.
pub(super) struct Order {
    pub vars: Box<[u8]>,
    pub is_by_size: bool,
}

pub(super) struct Rules {
    pub groups: Vec<Group>,
    pub sums: Vec<Sum>,
}

const OTHER_KIND: &str = "it has a constraint that is not all-different, or a sum, over plain variables";

impl Rules {
    /// `masks` are the variables' domains, in which bit 0 is the value `origin`.
    pub fn new(model: &Model, masks: &[u16], origin: i64) -> Result<Self, &'static str> {
        let mut rules = Rules { groups: Vec::new(), sums: Vec::new() };
        for constraint in model.constraints.iter().map(Posted::constraint) {
            match (&constraint.kind, &constraint.vars[..]) {
                (Kind::AllDifferent(Consistency::Checking | Consistency::Forward), vars) => {
                    rules.groups.push(group(vars, masks)?);
                }
                (&Kind::Linear { added, relation: Relation::Is, constant }, vars) => {
                    rules.sums.push(sum(&vars[..added], &vars[added..], constant, origin)?);
                }
                (Kind::DistinctSum, [vars @ .., total]) => {
                    let (mut group, sum) = (group(vars, masks)?, sum(vars, &[*total], 0, origin)?);
                    if total.constant().is_some() {
                        group.combinations = combinations(&group, masks, sum.total);
                    }
                    rules.sums.push(sum);
                    rules.groups.push(group);
                }
                _ => return Err(OTHER_KIND),
            }
        }
        rules.groups.retain(|group| group.vars.len() > 1);
        // Sums alone prune too little for a search that does not learn.
        let grouped = members(&Vec::from_iter(rules.groups.iter().flat_map(|group| &group.vars).copied()));
        if rules
            .sums
            .iter()
            .flat_map(|sum| sum.added.iter().chain(&sum.taken))
            .any(|&var| !grouped[var as usize])
        {
            return Err("it has a sum of a variable that is in no all-different group");
        }
        Ok(rules)
    }
}

fn positions(vars: &[Var]) -> Option<Box<[u8]>> {
    let own: Option<Box<[u8]>> =
        vars.iter().map(|var| var.is_plain().then(|| (var.index - 1) as u8)).collect();
    own.filter(|own| members(own).count_ones() == own.len())
}

fn values(vars: &[u8], masks: &[u16]) -> u16 {
    vars.iter().fold(0, |values, &var| values | masks[usize::from(var)])
}

fn group(vars: &[Var], masks: &[u16]) -> Result<Group, &'static str> {
    let vars = positions(vars).ok_or(OTHER_KIND)?;
    let values = values(&vars, masks);
    let spare =
        (values.count_ones() as usize).checked_sub(vars.len()).ok_or("it has a group with too few values")?;
    Ok(Group { vars, required: if spare == 0 { values } else { 0 }, combinations: Box::default() })
}

fn combinations(group: &Group, masks: &[u16], total: i16) -> Box<[u16]> {
    let sets = sets_with_sum(values(&group.vars, masks).into(), group.vars.len(), total.max(0) as usize);
    let is_worth_listing = total >= 0 && sets.len() <= MOST_COMBINATIONS;
    sets.into_iter().filter(|_| is_worth_listing).map(|set| set as u16).collect()
}

fn sum(added: &[Var], taken: &[Var], constant: i64, origin: i64) -> Result<Sum, &'static str> {
    let (mut sides, mut total) = ([Vec::new(), Vec::new()], i128::from(constant));
    for (view, sign) in added.iter().map(|view| (view, 1)).chain(taken.iter().map(|view| (view, -1))) {
        let (var, scale, offset) = view.parts();
        total -= sign * i128::from(offset);
        match (var, sign * i128::from(scale)) {
            (None, _) => {}
            (Some(var), scale @ (1 | -1)) => {
                total -= scale * i128::from(origin);
                sides[usize::from(scale < 0)].push(var);
            }
            _ => return Err("it has a sum with weights"),
        }
    }
    let vars = positions(&sides.concat()).ok_or("it has a sum that repeats a variable")?;
    let (added, taken) = vars.split_at(sides[0].len());
    // 256 positions come to less than this, so a greater total is no more out of reach.
    let beyond = 256 * 16;
    Ok(Sum { added: added.into(), taken: taken.into(), total: total.clamp(-beyond, beyond) as i16 })
}

/// The kernel always guesses the least value.
pub(super) fn order(phase: &Phase<Var>) -> Result<Order, &'static str> {
    let open = Vec::from_iter(phase.vars.iter().copied().filter(|var| var.constant().is_none()));
    match (positions(&open), phase.var_order, phase.value_order) {
        (Some(vars), order @ (VarOrder::Input | VarOrder::Dom), ValueOrder::Min) => {
            Ok(Order { vars, is_by_size: order == VarOrder::Dom })
        }
        _ => Err("it has a search order of its own that is not by position or size, least value first"),
    }
}
