//! A Boolean for each way in which two intervals can keep clear of each other. Learned clauses speak of these orders,
//! and the search guesses them, which is far better than guessing times.

use smallvec::SmallVec;

use super::interval::Task;
use crate::compile::Compiler;
use crate::constraints::linear::{self, Inequality};
use crate::store::{Domains, Lit};
use crate::variable::ModelError;

/// Whether the first is sure to end before the second starts, and whether it can.
fn precedes(domains: &Domains, first: Task, second: Task) -> (bool, bool) {
    (
        domains.max(first.start) + domains.max(first.duration) <= domains.min(second.start),
        domains.min(first.start) + domains.min(first.duration) <= domains.max(second.start),
    )
}

/// Requires one of these pairs to be in order, if all of their intervals take room. Each pair's literal implies that
/// it is in order.
fn require_one(compiler: &mut Compiler, pairs: &[(Task, Task)]) -> Result<SmallVec<[Lit; 4]>, ModelError> {
    let mut orders: SmallVec<[Lit; 4]> = pairs.iter().map(|_| Lit::FALSE).collect();
    if let Some(sure) = pairs.iter().position(|&(first, second)| precedes(compiler, first, second).0) {
        orders[sure] = Lit::TRUE;
        return Ok(orders);
    }
    let sides = |at: usize| ([pairs[at].0.start, pairs[at].0.duration], [pairs[at].1.start]);
    let possible: SmallVec<[usize; 4]> =
        (0..pairs.len()).filter(|&at| precedes(compiler, pairs[at].0, pairs[at].1).1).collect();
    let excuses = pairs.iter().flat_map(|pair| pair.0.takes_room()).map(|lit| !lit);
    if let [one, other] = possible[..]
        && excuses.clone().all(|excuse| compiler.fails(excuse))
    {
        let (order, sides) = (compiler.guessable()?, [sides(one), sides(other)]);
        linear::post_either(
            compiler,
            order,
            sides.each_ref().map(|(end, start)| Inequality::at_most(end, start)),
        )?;
        (orders[one], orders[other]) = (order, !order);
        return Ok(orders);
    }
    for at in possible {
        let (end, start) = sides(at);
        orders[at] = compiler.guessable()?;
        compiler.when(orders[at], |compiler| Inequality::at_most(&end, &start).post(compiler))?;
    }
    compiler.clause(orders.iter().copied().chain(excuses));
    Ok(orders)
}

/// Keeps the tasks apart. At `i * n + j` is a literal which implies that task `i` ends before task `j` starts.
pub(super) fn order_tasks(compiler: &mut Compiler, tasks: &[Task]) -> Result<Vec<Lit>, ModelError> {
    let mut matrix = vec![Lit::FALSE; tasks.len() * tasks.len()];
    for (i, &a) in tasks.iter().enumerate() {
        for (j, &b) in tasks.iter().enumerate().skip(i + 1) {
            let orders = require_one(compiler, &[(a, b), (b, a)])?;
            (matrix[i * tasks.len() + j], matrix[j * tasks.len() + i]) = (orders[0], orders[1]);
        }
    }
    Ok(matrix)
}

pub(super) fn order_boxes(compiler: &mut Compiler, boxes: &[[Task; 2]]) -> Result<(), ModelError> {
    for (i, a) in boxes.iter().enumerate() {
        for b in &boxes[i + 1..] {
            require_one(compiler, &[(a[0], b[0]), (b[0], a[0]), (a[1], b[1]), (b[1], a[1])])?;
        }
    }
    Ok(())
}
