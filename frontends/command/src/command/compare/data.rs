//! The results for other programs: each run in CSV, or each row with its runs in JSON.

use quandary_engine::Stats;
use quandary_puzzle::text::{printable, printable_json};
use quandary_puzzle::{Counters, Status};
use serde::Serialize;
use serde_json::{Value, json};

use super::figures::{Figure, Measure};
use super::ranking::{Standing, standings};
use super::runs::{Row, Run, Section};

const COLUMNS: &str =
    "input,puzzle,configuration,seed,status,decisions,undos,failures,checks,propagations,restarts,seconds";

/// After the usual columns come those that this comparison has use for: revisions, the size, and each of several flags.
pub(super) fn csv(sections: &[Section]) -> String {
    let rows = || sections.iter().flat_map(|section| &section.rows);
    let has_revisions = rows().any(|row| row.percentile(Measure::Revisions, 50).is_some());
    let has_sizes = sections.iter().any(|section| section.size.is_some());
    let flags =
        rows().next().map(|row| &row.choices[..]).filter(|choices| choices.len() > 1).unwrap_or_default();
    let more = [has_revisions.then_some("revisions"), has_sizes.then_some("size")].into_iter().flatten();
    let mut table = csv::Writer::from_writer(Vec::new());
    table
        .write_record(COLUMNS.split(',').chain(more).chain(flags.iter().map(|own| own.0)))
        .expect("memory takes any record");
    for section in sections {
        let input = inert(&section.input);
        for Row { configuration, choices, runs } in &section.rows {
            let values = Vec::from_iter(choices.iter().take(flags.len()).map(|own| &own.1));
            for run @ Run { puzzle, seed, attempt } in runs {
                let counters = attempt.map_or([None; 6], |attempt| {
                    let Stats { decisions, undos, failures, checks, propagations, restarts, .. } =
                        attempt.stats;
                    [decisions, undos, failures, checks, propagations, restarts].map(Some)
                });
                let seconds = attempt.map(|attempt| format!("{:.9}", attempt.time.as_secs_f64()));
                let revisions = has_revisions.then(|| attempt.map(|attempt| attempt.stats.revisions));
                let more = Vec::from_iter(revisions.into_iter().chain(has_sizes.then_some(section.size)));
                let record = (
                    &input,
                    puzzle,
                    configuration,
                    seed,
                    run.status().to_string(),
                    counters,
                    seconds,
                    more,
                    &values,
                );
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
    revisions: Value,
    seconds: Value,
    rank: Option<usize>,
    beats: &'a [usize],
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

pub(super) fn json(sections: &[Section], measure: Measure) -> String {
    let lines = sections.iter().flat_map(|section| {
        let mut standings = standings(section, measure);
        standings.sort_unstable_by_key(|standing| standing.row);
        standings
            .into_iter()
            .map(|own| serde_json::to_string(&record(section, &own)).expect("the keys are text") + "\n")
    });
    printable_json(&lines.collect::<String>()).into_owned()
}

fn record<'a>(section: &'a Section, standing: &'a Standing) -> RowRecord<'a> {
    let (input, row) = (&section.input, &section.rows[standing.row]);
    let [solved, none, unknown, invalid] =
        [Status::Solved, Status::None, Status::Unknown, Status::Invalid].map(|status| row.count(status));
    let [undos, decisions, checks, revisions, seconds] = Measure::ALL.map(|measure| {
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
        revisions,
        seconds,
        rank: standing.rank,
        beats: &standing.beats,
        runs,
    }
}
