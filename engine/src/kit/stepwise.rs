//! Prunes and backtracks at random, and after each step checks the domains and every explanation.

use super::case::{Case, combinations};
use super::{Checked, TestKit};
use crate::bits::ones;
use crate::compile::Space;
use crate::consistency::Consistency;
use crate::program::Program;
use crate::random::Random;
use crate::store::{Cause, Handle, Lit, Op, locate};
use crate::variable::{Literal, Relation, Var};

const STEPS: usize = 14;
/// Bounds consistency is checked when the ranges make at most this many assignments.
const MOST_ASSIGNMENTS: u64 = 20_000;

struct Walk<'a> {
    kit: &'a TestKit<'a>,
    case: &'a Case,
    space: Space,
    /// The case's variables, whose internal numbers are their positions plus 1.
    views: Vec<Handle>,
    scope: Vec<Handle>,
    solutions: &'a [Vec<i64>],
    /// The steps in force, each with its variable's position.
    steps: Vec<(usize, Literal)>,
}

pub(super) fn check(
    kit: &TestKit,
    case: &Case,
    (program, vars): (&Program, &[Var]),
    solutions: &[Vec<i64>],
    random: &mut Random,
) -> Checked {
    let (mut space, variables) = (Space::new(program.usual().clone()), &program.usual().variables);
    let lit = |literal: Literal| variables.expect_lit(literal);
    let views = |vars: &[Var]| vars.iter().map(|&var| variables.expect(var)).collect();
    space.reset();
    case.narrowing(vars).into_iter().for_each(|literal| space.store.assert(lit(literal), Cause::Fact));
    space.store.start_log();
    let mut walk = Walk {
        kit,
        case,
        space,
        views: views(vars),
        scope: views(&case.scope(vars)),
        solutions,
        steps: Vec::new(),
    };
    for _ in 0..STEPS {
        let is_alive = walk.space.settle().is_ok();
        let checked = walk.check_domains(is_alive).and_then(|()| walk.check_explanations(random));
        checked.map_err(|flaw| {
            format!("{flaw}, after {:?}", walk.steps.iter().map(|step| step.1).collect::<Vec<_>>())
        })?;
        let store = &mut walk.space.store;
        let open = |store: &crate::store::Store| {
            (0..vars.len()).filter(|&at| !store.is_fixed(walk.views[at])).collect::<Vec<_>>()
        };
        if !is_alive || open(store).is_empty() {
            if walk.steps.is_empty() {
                break;
            }
            walk.steps.truncate(random.below_u64(walk.steps.len() as u64) as usize);
            store.undo_to(walk.steps.len());
        }
        store.push_level();
        let open = open(store);
        let at = open[random.below_u64(open.len() as u64) as usize];
        let values: Vec<i64> = store.values(walk.views[at]).collect();
        let relation = [Relation::Is, Relation::IsNot, Relation::AtMost, Relation::AtLeast]
            [random.below_u64(4) as usize];
        let literal = vars[at].compare(relation, values[random.below_u64(values.len() as u64) as usize]);
        store.assert(lit(literal), Cause::Decision);
        walk.steps.push((at, literal));
    }
    Ok(())
}

impl Walk<'_> {
    fn check_domains(&self, is_alive: bool) -> Checked {
        let store = &self.space.store;
        let obeys = |values: &&Vec<i64>| self.steps.iter().all(|&(at, step)| step.accepts(values[at]));
        let left: Vec<&Vec<i64>> = self.solutions.iter().filter(obeys).collect();
        let is_kept = |values: &&Vec<i64>| {
            is_alive && self.views.iter().zip(*values).all(|(&view, &value)| store.contains(view, value))
        };
        if let Some(lost) = left.iter().find(|values| !is_kept(values)) {
            return Err(format!("it is unsound: it loses the solution {:?}", self.case.shown(lost)));
        }
        let open = self.views.iter().filter(|&&view| !store.is_fixed(view)).count();
        let claim = if self.case.is_simple() { self.kit.consistency } else { Consistency::Checking };
        if !is_alive {
            Ok(())
        } else if open == 0 && left.is_empty() {
            let values: Vec<i64> = self.scope.iter().map(|&view| store.min(view)).collect();
            Err(format!("it accepts {values:?}, which the predicate rejects"))
        } else if claim == Consistency::Domain || claim == Consistency::Forward && open == 1 {
            let mut values = self
                .views
                .iter()
                .enumerate()
                .flat_map(|(at, &view)| store.values(view).map(move |value| (at, value)));
            let idle = values.find(|&(at, value)| !left.iter().any(|solution| solution[at] == value));
            idle.map_or(Ok(()), |(at, value)| {
                Err(format!("it is weaker than it claims: x{at} = {value} is in no solution"))
            })
        } else if claim == Consistency::Bounds {
            self.check_bounds()
        } else {
            Ok(())
        }
    }

    fn check_bounds(&self) -> Checked {
        let store = &self.space.store;
        let ranges: Vec<Vec<i64>> =
            self.scope.iter().map(|&view| (store.min(view)..=store.max(view)).collect()).collect();
        if ranges.iter().fold(1_u64, |count, range| count.saturating_mul(range.len() as u64))
            > MOST_ASSIGNMENTS
        {
            return Ok(());
        }
        let mut relaxed = combinations(&ranges);
        relaxed.retain(|values| (self.kit.accepts)(values));
        let mut bounds = self
            .scope
            .iter()
            .enumerate()
            .flat_map(|(at, &view)| [(at, store.min(view)), (at, store.max(view))]);
        let idle = bounds.find(|&(at, bound)| !relaxed.iter().any(|values| values[at] == bound));
        idle.map_or(Ok(()), |(at, bound)| {
            Err(format!("it is weaker than it claims: the bound {bound} of member {at} is in no solution"))
        })
    }

    fn check_explanations(&mut self, random: &mut Random) -> Checked {
        let mut reason = Vec::new();
        for time in 0..self.space.store.log.changes.len() {
            let change = self.space.store.log.changes[time];
            if change.cause == Cause::Decision || change.lit.var as usize > self.views.len() {
                continue;
            }
            // Analysis may ask for any part of a change.
            let needs = match (change.cause, change.lit.op) {
                (Cause::Rows(_), _) => ones(change.lit.data)
                    .map(|at| Lit::compare(change.lit.var, Op::IsNot, (change.old * 64) as i64 + at as i64))
                    .collect(),
                (_, Op::In) => {
                    let gone = self.space.store.log.root.word(change.lit.var) & !change.lit.data;
                    [gone, gone & random.below_u64(u64::MAX)]
                        .into_iter()
                        .filter(|&gone| gone != 0)
                        .map(|gone| Lit::within(change.lit.var, !gone))
                        .collect()
                }
                _ => vec![change.lit],
            };
            for need in needs {
                self.space.explain(time, need, &mut reason);
                self.check_reason(std::mem::take(&mut reason), time, need)?;
            }
        }
        if self.space.store.failure.is_some() && self.space.store.is_logging() {
            self.space.explain_failure(&mut reason);
            self.check_reason(reason, self.space.store.log.changes.len(), Lit::FALSE)?;
        }
        Ok(())
    }

    fn check_reason(&mut self, reason: Vec<Lit>, time: usize, implied: Lit) -> Checked {
        let mut facts = Vec::new();
        self.resolve(reason, time, &mut facts)?;
        let satisfies = |values: &[i64], lit: Lit| match (lit.var as usize).checked_sub(1) {
            Some(at) => self.views[at].internal(values[at]).is_some_and(|internal| lit.accepts(internal)),
            None => lit.accepts(0),
        };
        match self
            .solutions
            .iter()
            .find(|values| facts.iter().all(|&fact| satisfies(values, fact)) && !satisfies(values, implied))
        {
            Some(values) => Err(format!(
                "an explanation is unsound: it would rule out the solution {:?}",
                self.case.shown(values)
            )),
            None => Ok(()),
        }
    }

    /// Goes through hidden variables and dropped rows to facts about the case's variables, as analysis would.
    fn resolve(&mut self, reason: Vec<Lit>, time: usize, facts: &mut Vec<Lit>) -> Checked {
        let mut needs = Vec::new();
        for lit in reason {
            if !self.space.store.past(time).holds(lit) {
                return Err("an explanation cites what was not true at the time".into());
            }
            locate(&self.space.store, lit, &mut needs);
        }
        for need in needs {
            let is_rows = matches!(self.space.store.log.changes[need.time].cause, Cause::Rows(_));
            if is_rows || need.lit.var as usize > self.views.len() {
                let mut reason = Vec::new();
                self.space.explain(need.time, need.lit, &mut reason);
                self.resolve(reason, need.time, facts)?;
            } else {
                facts.push(need.lit);
            }
        }
        Ok(())
    }
}
