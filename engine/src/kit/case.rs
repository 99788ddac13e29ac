//! One random case: a few variables with few values each, and a scope of views of them.

use std::fmt;

use super::TestKit;
use crate::model::Model;
use crate::random::Random;
use crate::variable::{Domain, Literal, Var};

/// The values of all variables together make at most this many assignments.
const MOST_ASSIGNMENTS: usize = 1500;

pub(super) struct Case {
    /// Each variable's values, ascending.
    pub values: Vec<Vec<i64>>,
    /// How much wider than its values each variable is declared. Assumptions narrow it after posting.
    margins: Vec<i64>,
    /// Each member of the scope: a variable or none, a scale and an offset.
    scope: Vec<(Option<usize>, i64, i64)>,
    pub is_extreme: bool,
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below_u64(items.len() as u64) as usize]
}

fn between(random: &mut Random, low: i64, high: i64) -> i64 {
    low.wrapping_add_unsigned(random.below_u64(high.abs_diff(low).saturating_add(1)))
}

impl Case {
    pub fn draw(kit: &TestKit, random: &mut Random) -> Self {
        let arity = between(random, *kit.arity.start() as i64, *kit.arity.end() as i64) as usize;
        let is_extreme = kit.has_extremes && random.below_u64(10) == 0;
        let (is_plain, is_wide) =
            (is_extreme || random.below_u64(3) == 0, !is_extreme && random.below_u64(3) == 0);
        let mut case = Case { values: Vec::new(), margins: Vec::new(), scope: Vec::new(), is_extreme };
        let most_values =
            (2..=8_usize).rfind(|size| size.saturating_pow(arity as u32) <= MOST_ASSIGNMENTS).unwrap_or(2);
        let usual = |random: &mut Random| between(random, *kit.values.start(), *kit.values.end());
        for _ in 0..arity {
            let (scale, offset) = if is_plain {
                (1, 0)
            } else {
                (pick(random, &[1, 1, 1, 1, -1, 2, -3]), pick(random, &[0, 0, 1, -2]))
            };
            let is_full = case.values.iter().map(Vec::len).product::<usize>() > MOST_ASSIGNMENTS;
            let member = match random.below_u64(10) {
                0 if !case.values.is_empty() => {
                    (Some(random.below_u64(case.values.len() as u64) as usize), scale, offset)
                }
                kind if kind == 1 || is_full => (None, 1, usual(random)),
                _ => {
                    let far = match random.below_u64(4) {
                        0 | 1 if is_extreme => {
                            pick(random, &[i64::MAX - 2, i64::MIN, i64::MAX / 2, -(1 << 32)])
                        }
                        0 if is_wide => pick(random, &[61, -100, 40_000]),
                        _ => 0,
                    };
                    let is_all_far = is_extreme && random.below_u64(2) == 0;
                    let mut values: Vec<i64> = (0..=random.below_u64(2 * most_values as u64))
                        .map(|_| match far != 0 && (is_all_far || random.below_u64(3) == 0) {
                            true => far + between(random, 0, 2),
                            false => usual(random).saturating_sub(offset) / scale,
                        })
                        .collect::<indexmap::IndexSet<_>>()
                        .into_iter()
                        .take(most_values)
                        .collect();
                    values.sort_unstable();
                    let is_compact = values[values.len() - 1].abs_diff(values[0]) < 200;
                    case.margins.push(if is_wide && is_compact {
                        pick(random, &[0, 20, 70, 5000])
                    } else {
                        0
                    });
                    case.values.push(values);
                    (Some(case.values.len() - 1), scale, offset)
                }
            };
            case.scope.push(member);
        }
        case
    }

    /// Whether a claim of consistency applies.
    pub fn is_simple(&self) -> bool {
        let members = self.scope.iter().filter(|member| member.0.is_some()).count();
        let is_small = |values: &Vec<i64>| values[values.len() - 1].abs_diff(values[0]) < 32;
        members == self.values.len()
            && self.values.iter().all(is_small)
            && self.margins.iter().all(|&margin| margin == 0)
    }

    pub fn model(&self) -> (Model, Vec<Var>) {
        let mut model = Model::new();
        let domains = self.values.iter().zip(&self.margins).map(|(values, &margin)| match margin {
            0 => Domain::from(values),
            _ => (values[0].saturating_sub(margin)..=values[values.len() - 1].saturating_add(margin)).into(),
        });
        let vars = domains.map(|domain| model.var(domain)).collect();
        (model, vars)
    }

    /// The assumptions that leave each variable only its values.
    pub fn narrowing(&self, vars: &[Var]) -> Vec<Literal> {
        let mut literals = Vec::new();
        for ((values, var), _) in
            self.values.iter().zip(vars).zip(&self.margins).filter(|(_, margin)| **margin > 0)
        {
            let (min, max) = (values[0], values[values.len() - 1]);
            literals.extend([var.is_at_least(min), var.is_at_most(max)]);
            literals
                .extend((min..max).filter(|value| !values.contains(value)).map(|value| var.is_not(value)));
        }
        literals
    }

    pub fn scope(&self, vars: &[Var]) -> Vec<Var> {
        self.scope
            .iter()
            .map(|&(var, scale, offset)| var.map_or(offset.into(), |var| vars[var] * scale + offset))
            .collect()
    }

    /// The values of the scope, given those of the variables.
    pub fn shown(&self, values: &[i64]) -> Vec<i64> {
        self.scope
            .iter()
            .map(|&(var, scale, offset)| var.map_or(0, |var| values[var] * scale) + offset)
            .collect()
    }

    pub fn assignments(&self) -> Vec<Vec<i64>> {
        combinations(&self.values)
    }
}

/// Each way to take one value from each list, in dictionary order.
pub(super) fn combinations(lists: &[Vec<i64>]) -> Vec<Vec<i64>> {
    lists.iter().fold(vec![Vec::new()], |starts, list| {
        starts
            .iter()
            .flat_map(|start| list.iter().map(move |&value| [&start[..], &[value]].concat()))
            .collect()
    })
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "scope {:?}", self.scope(&self.model().1))?;
        for (index, (values, margin)) in self.values.iter().zip(&self.margins).enumerate() {
            write!(out, ", x{index} in {values:?}")?;
            if *margin > 0 {
                write!(out, " (declared {margin} wider)")?;
            }
        }
        Ok(())
    }
}
