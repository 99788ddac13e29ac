//! Random models have the solutions that brute force and Gecode find, however they are searched.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::builtins::{BUILTINS, power};
use crate::generator::{Call, Sample};
use crate::run;

type Solutions = BTreeSet<Vec<i64>>;

/// The values of each solution, in the order of the variables, and the marker after them.
fn parse(answer: &str) -> (Vec<Vec<i64>>, &str) {
    let assignment = |line: &str| {
        let (name, value) = line.trim_end_matches(';').split_once(" = ").unwrap();
        (name[1..].parse::<usize>().unwrap(), value.parse().unwrap_or(i64::from(value == "true")))
    };
    let values = |block: &str| {
        block.lines().map(assignment).collect::<BTreeSet<_>>().iter().map(|pair| pair.1).collect()
    };
    let mut blocks: Vec<&str> = answer.split("----------\n").collect();
    let end = blocks.pop().unwrap();
    (blocks.into_iter().map(values).collect(), end.trim())
}

/// Lists, finds and optimises, with learning on, off and left to the engine.
fn check(seed: u64, sample: &Sample, expected: &Solutions) {
    let marker = if expected.is_empty() { "=====UNSATISFIABLE=====" } else { "==========" };
    for learning in [Some(true), Some(false), None] {
        let answer = |goal: &str, all: bool| {
            let text = sample.text(Call::text, goal);
            let (answer, _) = run(&text, |options| {
                (options.all, options.learning, options.seed) = (all, learning, seed);
                (options.free_search, options.threads) = (seed.is_multiple_of(3), 1 + seed as usize % 2);
            });
            let (found, end) = parse(&answer);
            let context = format!("seed {seed}, learning {learning:?}\n{text}");
            assert_eq!(found.iter().find(|solution| !expected.contains(*solution)), None, "{context}");
            assert_eq!(
                end,
                if goal == "satisfy" && !all && !expected.is_empty() { "" } else { marker },
                "{context}"
            );
            (found, context)
        };
        let (mut found, context) = answer("satisfy", true);
        found.sort();
        assert!(found.iter().eq(expected), "{} solutions, not {}: {context}", found.len(), expected.len());
        let (found, context) = answer("satisfy", false);
        assert_eq!(found.len(), expected.len().min(1), "{context}");
        for (goal, best) in [("minimize v0", expected.first()), ("maximize v0", expected.last())] {
            let (found, context) = answer(goal, false);
            assert!(found.iter().map(|solution| solution[0]).eq(best.map(|best| best[0])), "{context}");
        }
    }
}

fn brute_force(sample: &Sample, values: &mut Vec<i64>, solutions: &mut Solutions) {
    let depth = values.len();
    let Some(domain) = sample.domains.get(depth) else {
        solutions.insert(sample.shown.iter().map(|&at| values[at]).collect());
        return;
    };
    for &value in domain {
        values.push(value);
        if sample.calls.iter().all(|call| call.variables().max().unwrap_or(0) != depth || call.holds(values))
        {
            brute_force(sample, values, solutions);
        }
        values.pop();
    }
}

#[test]
fn random_models_have_the_solutions_of_brute_force() {
    let (mut satisfied, mut impossible) = (BTreeSet::new(), 0);
    for seed in 0..2000 {
        let (sample, mut expected) = (Sample::new(seed, 4), Solutions::new());
        if sample.domains.iter().map(Vec::len).product::<usize>() > 12_000 {
            continue;
        }
        brute_force(&sample, &mut Vec::new(), &mut expected);
        if expected.len() > 400 {
            continue;
        }
        check(seed, &sample, &expected);
        impossible += usize::from(expected.is_empty());
        let forms = sample.calls.iter().map(|call| (call.builtin.name, call.builtin.signature, call.suffix));
        satisfied.extend(forms.filter(|_| !expected.is_empty()));
    }
    assert_eq!(
        satisfied.len(),
        BUILTINS.iter().map(|builtin| if builtin.is_reifiable { 3 } else { 1 }).sum::<usize>()
    );
    assert!(impossible > 20);
}

/// The same constraint under Gecode's name for it. What Gecode 6.2 lacks is spelled out.
fn for_gecode(sample: &Sample, call: &Call) -> String {
    let a = call.words();
    let values = |word: &str| match word.strip_prefix('v') {
        Some(at) => sample.domains[at.parse::<usize>().unwrap()].clone(),
        None => vec![word.parse().unwrap()],
    };
    let call = match (call.builtin.name, &a[..]) {
        ("quandary_all_different", [x]) => format!("all_different_int({x})"),
        ("quandary_count", [x, value, times]) => format!("count({x}, {value}, {times})"),
        ("quandary_table", [x, rows]) => format!("gecode_table_int({x}, {rows})"),
        ("quandary_lex_less", [x, y]) => format!("array_int_lt({x}, {y})"),
        ("quandary_lex_lesseq", [x, y]) => format!("array_int_lq({x}, {y})"),
        ("quandary_circuit", [x, _]) => format!("gecode_circuit(1, {x})"),
        ("quandary_inverse", [f, _, g, _]) => format!("inverse_offsets({f}, 1, {g}, 1)"),
        ("quandary_regular", [x, _, next, _, accepting]) => {
            let states: Vec<_> =
                accepting.split(['{', ',', '}']).filter(|word| ["1", "2", "3"].contains(word)).collect();
            match states[..] {
                [] => "bool_eq(true, false)".into(),
                _ => format!("gecode_regular({x}, 3, 2, {next}, 1, {{{}}})", states.join(",")),
            }
        }
        ("quandary_cardinality", [x, lists @ ..]) => {
            let lists: Vec<Vec<_>> =
                lists.iter().map(|list| list[1..list.len() - 1].split(',').collect()).collect();
            let limits = |at: usize| {
                let (value, least, most) = (lists[0][at], lists[1][at], lists[2][at]);
                format!(
                    "constraint at_least_int({least}, {x}, {value});\nconstraint at_most_int({most}, {x}, {value});\n"
                )
            };
            return (0..lists[0].len()).map(limits).collect();
        }
        ("int_pow", [x, y, z]) => {
            let pairs = values(x).into_iter().flat_map(|x| values(y).into_iter().map(move |y| (x, y)));
            let rows =
                pairs.filter_map(|(x, y)| Some([x, y, power(x, y).filter(|z| z.unsigned_abs() < 1 << 20)?]));
            format!("gecode_table_int([{x}, {y}, {z}], {:?})", rows.flatten().collect::<Vec<_>>())
        }
        // Gecode's own loses solutions.
        ("bool_clause", [yes, no, condition]) if call.suffix == "_imp" => {
            format!("bool_clause({yes}, {})", no.replace(']', &format!(",{condition}]")).replace("[,", "["))
        }
        ("bool_xor", [a, b]) => format!("bool_xor({a}, {b}, true)"),
        (name, _) => format!("{name}{}({})", call.suffix, a.join(", ")),
    };
    format!("constraint {call};\n")
}

/// Gecode's solutions, unless they are too many.
fn gecode(text: &str) -> Option<Solutions> {
    let mut command = Command::new("fzn-gecode");
    let mut child =
        command.args(["-n", "1000", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "Gecode failed on\n{text}");
    let answer = String::from_utf8(output.stdout).unwrap();
    let (found, end) = parse(&answer);
    (!end.is_empty()).then(|| found.into_iter().collect())
}

#[test]
#[ignore = "needs fzn-gecode"]
fn random_models_have_the_solutions_of_gecode() {
    let mut compared = 0;
    for seed in 0..1500 {
        let mut sample = Sample::new(seed, 4 + seed as i64 % 5);
        // Gecode's table admits false solutions when a variable is in it twice. Brute force covers that case.
        let repeats =
            |call: &Call| call.variables().collect::<BTreeSet<_>>().len() < call.variables().count();
        sample
            .calls
            .retain(|call| !(["quandary_table", "int_pow"].contains(&call.builtin.name) && repeats(call)));
        if let Some(expected) = gecode(&sample.text(|call| for_gecode(&sample, call), "satisfy")) {
            check(seed, &sample, &expected);
            compared += 1;
        }
    }
    assert!(compared > 750, "only {compared} models were small enough");
}
