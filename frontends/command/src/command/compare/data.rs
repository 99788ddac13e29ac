//! The results for other programs: each run in CSV, or each row with its runs in JSON.

use quandary_engine::Stats;
use quandary_puzzle::Status;
use quandary_puzzle::internal::Attempt;
use quandary_puzzle::text::printable;
use serde_json::Value;

use super::figures::Measure;
use super::runs::{Row, Run, Section};

const COLUMNS: [&str; 7] =
    ["decisions", "undos", "failures", "checks", "propagations", "restarts", "seconds"];

fn numbers(attempt: Attempt) -> impl Iterator<Item = String> {
    let Stats { decisions, undos, failures, checks, propagations, restarts, .. } = attempt.stats;
    let counters =
        [decisions, undos, failures, checks, propagations, restarts].map(|count| count.to_string());
    counters.into_iter().chain([format!("{:.9}", attempt.time.as_secs_f64())])
}

pub(super) fn csv(sections: &[Section]) -> String {
    let mut out = format!("input,puzzle,configuration,seed,status,{}\n", COLUMNS.join(","));
    for section in sections {
        let input = field(&section.input);
        for Row { configuration, runs } in &section.rows {
            for run @ Run { puzzle, seed, attempt } in runs {
                let numbers: Vec<String> =
                    attempt.map_or(vec![String::new(); COLUMNS.len()], |own| numbers(own).collect());
                out += &format!(
                    "{input},{puzzle},{configuration},{seed},{},{}\n",
                    run.status(),
                    numbers.join(",")
                );
            }
        }
    }
    out
}

/// A file's name that a spreadsheet takes as it is, never as a formula, and that no terminal obeys.
fn field(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@']) { "./" } else { "" };
    let name = printable(&format!("{guard}{name}"));
    if name.contains([',', '"']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}

pub(super) fn json(sections: &[Section]) -> String {
    let rows = sections.iter().flat_map(|section| section.rows.iter().map(|row| object(&section.input, row)));
    rows.collect()
}

fn object(input: &str, row: &Row) -> String {
    let mut out = format!(r#"{{"input":{},"configuration":"{}""#, Value::from(input), row.configuration);
    for status in [Status::Solved, Status::None, Status::Unknown, Status::Invalid] {
        out += &format!(r#","{status}":{}"#, row.count(status));
    }
    for measure in Measure::ALL {
        let [median, p90] = [50, 90].map(|percent| match row.percentile(measure, percent) {
            Some(figure) => format!(r#"{{"value":{},"exact":{}}}"#, figure.value, !figure.is_bound),
            None => "null".to_owned(),
        });
        out += &format!(r#","{}":{{"median":{median},"p90":{p90}}}"#, measure.name());
    }
    let run = |run @ Run { puzzle, seed, attempt }: &Run| {
        let numbers = COLUMNS.iter().zip(attempt.iter().copied().flat_map(numbers));
        let numbers: String = numbers.map(|(name, number)| format!(r#","{name}":{number}"#)).collect();
        format!(r#"{{"puzzle":{puzzle},"seed":{seed},"status":"{}"{numbers}}}"#, run.status())
    };
    out + &format!(",\"runs\":[{}]}}\n", row.runs.iter().map(run).collect::<Vec<_>>().join(","))
}
