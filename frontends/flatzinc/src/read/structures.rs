//! The library's predicates on intervals, bins and graphs.

use quandary_engine::{
    Constraint, Graph, Interval, Var, bin_packing, connected, cumulative, diffn, disjunctive, mdd, path, tree,
};

use super::globals::{counted_from, same_length};
use crate::value::Value;

pub(super) fn structure(name: &str, arguments: &[Value]) -> Result<Option<Constraint>, String> {
    Ok(Some(match (name, arguments) {
        ("quandary_disjunctive", [starts, durations, present]) => {
            disjunctive(optional(starts, durations, present)?)
        }
        ("quandary_cumulative", [starts, durations, present, demands, capacity]) => {
            same_length(starts, demands)?;
            let tasks = optional(starts, durations, present)?.into_iter().zip(demands.each(Value::int)?);
            cumulative(tasks, capacity.int()?)
        }
        ("quandary_diffn", [x, widths, y, heights]) => {
            same_length(x, y)?;
            diffn(intervals(x, widths)?.zip(intervals(y, heights)?).map(<[Interval; 2]>::from))
        }
        ("quandary_bin_packing", [bins, sizes, loads, first]) => {
            same_length(bins, sizes)?;
            let items = counted_from(bins, first)?.into_iter().zip(sizes.each(Value::constant)?);
            bin_packing(items, loads.each(Value::int)?)
        }
        ("quandary_mdd", [x, edges]) => {
            let edge = |[from, value, to]: &[Value; 3]| Ok((node(from)?, value.constant()?, node(to)?));
            mdd(x.each(Value::int)?, groups(edges)?.iter().map(edge).collect::<Result<Vec<_>, String>>()?)
        }
        ("quandary_connected", [nodes, edges, ends]) => connected(&graph(nodes, edges, ends)?),
        ("quandary_tree", [nodes, edges, ends]) => tree(&graph(nodes, edges, ends)?),
        ("quandary_path", [nodes, edges, ends, from, to]) => {
            path(&graph(nodes, edges, ends)?, from.int()?, to.int()?)
        }
        _ => return Ok(None),
    }))
}

fn intervals(starts: &Value, durations: &Value) -> Result<impl Iterator<Item = Interval> + use<>, String> {
    same_length(starts, durations)?;
    let pairs = starts.each(Value::int)?.into_iter().zip(durations.each(Value::int)?);
    Ok(pairs.map(|(start, duration): (Var, Var)| Interval::new(start, duration)))
}

fn optional(starts: &Value, durations: &Value, present: &Value) -> Result<Vec<Interval>, String> {
    same_length(starts, present)?;
    Ok(intervals(starts, durations)?
        .zip(present.each(Value::bool)?)
        .map(|(own, is)| own.only_if(is))
        .collect())
}

fn groups<'a, 'b, const N: usize>(list: &'a Value<'b>) -> Result<&'a [[Value<'b>; N]], String> {
    match list.items()?.as_chunks() {
        (groups, []) => Ok(groups),
        _ => Err(format!("{} values do not make groups of {N}", list.items()?.len())),
    }
}

fn node(number: &Value) -> Result<usize, String> {
    let number = number.constant()?;
    usize::try_from(number).map_err(|_| format!("it has no node {number}"))
}

fn graph(nodes: &Value, edges: &Value, ends: &Value) -> Result<Graph, String> {
    let (mut graph, edges, ends) =
        (Graph::new(nodes.each(Value::bool)?), edges.each(Value::bool)?, groups(ends)?);
    if ends.len() != edges.len() {
        return Err(format!("it has {} edges, and ends for {}", edges.len(), ends.len()));
    }
    for ([a, b], edge) in ends.iter().zip(edges) {
        graph.add_edge(node(a)?, node(b)?, edge);
    }
    Ok(graph)
}
