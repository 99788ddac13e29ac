//! How the time to a first solution grows when an easy model has ten times the variables.
//!
//! `cargo bench -p quandary-engine --bench growth -- [SIZE] [WORD]` starts from that size, and runs the rows whose
//! names have the word.

use std::time::{Duration, Instant};

use quandary_engine::*;

const USUAL_SIZE: usize = 10_000;
const RUNS: usize = 5;
const TIMEOUT: Duration = Duration::from_secs(10);

type Rule = fn(&mut Model, &[Var]);

/// Constraints that span all of the variables, whose values are 0 to 2.
const SPANNING: &[(&str, Rule)] = &[
    ("equals", |model, x| _ = model.post(sum(x).equals(x.len() as i64))),
    ("at_most", |model, x| _ = model.post(sum(x).at_most(2))),
    ("differs_from", |model, x| _ = model.post(sum(x).differs_from(0))),
    ("iff", |model, x| _ = model.reify(sum(x).at_least(1))),
    ("any_of", |model, x| _ = model.post(any_of(x.iter().map(|x| x.is(2))))),
    ("count", |model, x| _ = model.post(count(x, 1, x.len() as i64 / 2))),
    ("cardinality", |model, x| {
        model.post(cardinality(x, (0..3).map(|value| (value, x.len() / 4..=x.len() / 2))));
    }),
    ("maximum", |model, x| _ = model.post(maximum(x, 2))),
    ("element", |model, x| {
        let index = model.var(0..x.len() as i64);
        model.post(element(index, x, 2));
    }),
    ("lex_less", |model, x| _ = model.post(lex_less(&x[..x.len() / 2], &x[x.len() / 2..]))),
    ("regular", |model, x| {
        model.post(regular(x, &Automaton::new(0, [(0, 0, 1), (0, 1, 0), (1, 1, 0), (1, 2, 0)], [0])));
    }),
];

/// Constraints on variables that have as many values as there are variables, and so get a tenth of the size.
const WIDE: &[(&str, Rule)] = &[
    ("chain of less_than", |model, x| {
        // The chain is half as long as the domains, so that propagation alone does not solve it.
        x[..x.len() / 2].windows(2).for_each(|x| _ = model.post(x[0].less_than(x[1])));
    }),
    ("circuit", |model, x| _ = model.post(circuit(x))),
];

/// Short chains of variables that differ from their neighbours.
fn chains(model: &mut Model, x: &[Var]) {
    x.chunks(10).flat_map(|chain| chain.windows(2)).for_each(|x| _ = model.post(x[0].differs_from(x[1])));
}

/// The least time of some runs, each from an empty model, unless one is stopped.
fn seconds(rule: Rule, var_order: Option<VarOrder>, size: usize, values: i64) -> Option<f64> {
    let (mut settings, mut limits) = (Settings::default(), Limits::default());
    (settings.var_order, limits.timeout) = (var_order, Some(TIMEOUT));
    (0..RUNS).try_fold(f64::MAX, |least, _| {
        let (start, mut model) = (Instant::now(), Model::new());
        let vars = model.vars(size, 0..values);
        rule(&mut model, &vars);
        let mut solver = model.compile().unwrap().solver_with(&settings).unwrap();
        solver.search().limits(&limits).solve().ok()?.expect("each model has a solution");
        Some(least.min(start.elapsed().as_secs_f64()))
    })
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let size = words.iter().find_map(|word| word.parse().ok()).unwrap_or(USUAL_SIZE);
    let wanted = words.iter().find(|word| word.parse::<usize>().is_err()).map_or("", String::as_str);
    let orders =
        VarOrder::ALL.iter().map(|&order| (format!("order {order}"), chains as Rule, Some(order), false));
    let spanning = SPANNING.iter().map(|&(name, rule)| (name.to_owned(), rule, Some(VarOrder::Input), false));
    let wide = WIDE.iter().map(|&(name, rule)| (format!("{name}, a tenth of the size"), rule, None, true));
    let usual = ("order by default".to_owned(), chains as Rule, None, false);
    let rows = [usual].into_iter().chain(orders).chain(spanning).chain(wide);
    println!("| Model | {size} variables | {} variables | Growth |\n|---|--:|--:|--:|", 10 * size);
    for (name, rule, var_order, is_wide) in rows.filter(|(name, ..)| name.contains(wanted)) {
        let [small, large] = [size, 10 * size].map(|size| match is_wide {
            true => seconds(rule, var_order, size.div_ceil(10), size.div_ceil(10) as i64),
            false => seconds(rule, var_order, size, 3),
        });
        let shown =
            |time: Option<f64>| time.map_or("stopped".to_owned(), |time| format!("{:.1} ms", 1e3 * time));
        let growth =
            small.zip(large).map_or(String::new(), |(small, large)| format!("{:.0}×", large / small));
        println!("| {name} | {} | {} | {growth} |", shown(small), shown(large));
    }
}
