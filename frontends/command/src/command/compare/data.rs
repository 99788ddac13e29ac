//! The results for other programs: each run in CSV, or each row with its runs in JSON.

use quandary_engine::Stats;
use quandary_puzzle::text::{printable, printable_json};
use quandary_puzzle::{Counters, Status};
use serde::Serialize;
use serde_json::{Value, json};

use super::figures::{Figure, Measure};
use super::runs::{Row, Run, Section};

const COLUMNS: &str =
    "input,puzzle,configuration,seed,status,decisions,undos,failures,checks,propagations,restarts,seconds";

pub(super) fn csv(sections: &[Section]) -> String {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(COLUMNS.split(',')).expect("memory takes any record");
    for section in sections {
        let input = inert(&section.input);
        for Row { configuration, runs } in &section.rows {
            for run @ Run { puzzle, seed, attempt } in runs {
                let counters = attempt.map_or([None; 6], |attempt| {
                    let Stats { decisions, undos, failures, checks, propagations, restarts, .. } =
                        attempt.stats;
                    [decisions, undos, failures, checks, propagations, restarts].map(Some)
                });
                let seconds = attempt.map(|attempt| format!("{:.9}", attempt.time.as_secs_f64()));
                let record =
                    (&input, puzzle, configuration, seed, run.status().to_string(), counters, seconds);
                table.serialize(record).expect("each record has all the columns");
            }
        }
    }
    table.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).expect("the fields are text")
}

/// A file's name that a spreadsheet takes as it is, never as a formula, and that no terminal obeys.
fn inert(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "./" } else { "" };
    printable(&format!("{guard}{name}"))
}

#[derive(Serialize)]
struct RowRecord<'a> {
    input: &'a str,
    configuration: &'a str,
    solved: usize,
    none: usize,
    unknown: usize,
    invalid: usize,
    undos: Value,
    decisions: Value,
    checks: Value,
    seconds: Value,
    runs: Vec<RunRecord>,
}

#[derive(Serialize)]
struct RunRecord {
    puzzle: usize,
    seed: u64,
    status: String,
    #[serde(flatten)]
    counters: Option<Counters>,
}

pub(super) fn json(sections: &[Section]) -> String {
    let rows = sections.iter().flat_map(|section| section.rows.iter().map(|row| record(&section.input, row)));
    let lines = rows.map(|row| serde_json::to_string(&row).expect("the keys are text") + "\n");
    printable_json(&lines.collect::<String>()).into_owned()
}

fn record<'a>(input: &'a str, row: &'a Row) -> RowRecord<'a> {
    let [solved, none, unknown, invalid] =
        [Status::Solved, Status::None, Status::Unknown, Status::Invalid].map(|status| row.count(status));
    let [undos, decisions, checks, seconds] = Measure::ALL.map(|measure| {
        let figure = |Figure { value, is_bound }| {
            let value = if measure == Measure::Seconds { json!(value) } else { json!(value as u64) };
            json!({"value": value, "exact": !is_bound})
        };
        json!({"median": row.percentile(measure, 50).map(figure), "p90": row.percentile(measure, 90).map(figure)})
    });
    let run = |run @ &Run { puzzle, seed, attempt }: &Run| RunRecord {
        puzzle,
        seed,
        status: run.status().to_string(),
        counters: attempt.map(|attempt| Counters::new(attempt.stats, attempt.time)),
    };
    let (configuration, runs) = (&row.configuration, row.runs.iter().map(run).collect());
    RowRecord {
        input,
        configuration,
        solved,
        none,
        unknown,
        invalid,
        undos,
        decisions,
        checks,
        seconds,
        runs,
    }
}
