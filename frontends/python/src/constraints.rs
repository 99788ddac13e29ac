//! Makes a global constraint from its name and its lists.

use pyo3::prelude::*;
use quandary::*;

use crate::errors::usage;

/// Its lists of variables, of literals and of constants, in the order in which `quandary.constraints` gives them.
pub(crate) fn named(
    name: &str,
    vars: &[Vec<Var>],
    literals: &[Literal],
    numbers: &[Vec<i64>],
) -> PyResult<Constraint> {
    let intervals = |starts: &[Var], durations: &[Var]| {
        let interval = |at: usize| {
            Interval::new(starts[at], durations[at]).only_if(literals.get(at).copied().unwrap_or(true.into()))
        };
        Vec::from_iter((0..starts.len().min(durations.len())).map(interval))
    };
    let steps =
        |rows: &[Vec<i64>]| Vec::from_iter(rows.iter().map(|row| (row[0] as usize, row[1], row[2] as usize)));
    let graph = |nodes: &[i64], edges: &[Vec<i64>]| {
        let (nodes, chosen) = literals.split_at(nodes[0] as usize);
        let mut graph = Graph::new(nodes);
        edges
            .iter()
            .zip(chosen)
            .for_each(|(ends, chosen)| _ = graph.add_edge(ends[0] as usize, ends[1] as usize, chosen));
        graph
    };
    Ok(match (name, vars, numbers) {
        ("any_of", [], []) => any_of(literals),
        ("all_of", [], []) => all_of(literals),
        ("odd", [], []) => odd(literals),
        ("all_different", [xs], []) => all_different(xs),
        ("all_different", [xs], [exempt]) => all_different_except(xs, exempt),
        ("member", [x], [values]) => member(x[0], values),
        ("table", [xs], rows) => table(xs, &Table::new(xs.len(), rows)),
        ("forbidden", [xs], rows) => forbidden(xs, &Table::new(xs.len(), rows)),
        ("regular", [xs], [accepting, rows @ ..]) => {
            regular(xs, &Automaton::new(0, steps(rows), accepting.iter().map(|&state| state as usize)))
        }
        ("cardinality", [xs], rows) => {
            cardinality(xs, rows.iter().map(|row| (row[0], row[1] as usize..=row[2] as usize)))
        }
        ("inverse", [xs, ys], []) => inverse(xs, ys),
        ("lex_less", [xs, ys], []) => lex_less(xs, ys),
        ("lex_at_most", [xs, ys], []) => lex_at_most(xs, ys),
        ("circuit", [xs], []) => circuit(xs),
        ("subcircuit", [xs], []) => subcircuit(xs),
        ("value_precede_chain", [xs], [values]) => value_precede_chain(values.iter().copied(), xs),
        ("bin_packing", [bins, loads], [sizes]) => {
            bin_packing(bins.iter().copied().zip(sizes.iter().copied()), loads)
        }
        ("disjunctive", [starts, durations], []) => disjunctive(intervals(starts, durations)),
        ("cumulative", [starts, durations, demands, capacity], []) => {
            cumulative(intervals(starts, durations).into_iter().zip(demands), capacity[0])
        }
        ("diffn", [xs, widths, ys, heights], []) => {
            diffn(intervals(xs, widths).into_iter().zip(intervals(ys, heights)).map(<[Interval; 2]>::from))
        }
        ("connected", [], [nodes, edges @ ..]) => connected(&graph(nodes, edges)),
        ("tree", [], [nodes, edges @ ..]) => tree(&graph(nodes, edges)),
        ("path", [ends], [nodes, edges @ ..]) => path(&graph(nodes, edges), ends[0], ends[1]),
        ("minimum", [xs, result], []) => minimum(xs, result[0]),
        ("maximum", [xs, result], []) => maximum(xs, result[0]),
        ("absolute", [x, result], []) => absolute(x[0], result[0]),
        ("product", [xs, result], []) => product(xs[0], xs[1], result[0]),
        ("quotient", [xs, result], []) => quotient(xs[0], xs[1], result[0]),
        ("remainder", [xs, result], []) => remainder(xs[0], xs[1], result[0]),
        ("element", [xs, result], []) => element(xs[0], &xs[1..], result[0]),
        ("count", [xs, result], []) => count(&xs[1..], xs[0], result[0]),
        ("nvalue", [xs, result], []) => nvalue(xs, result[0]),
        _ => return Err(usage(format!("`{name}` is no constraint of these arguments"))),
    })
}
