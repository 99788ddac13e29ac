//! What the incremental solver and the public propagator trait are worth. docs/performance.md gives the method.
//!
//! `cargo bench --bench library -- [WORD]` runs the rows whose names have the word.

mod clashes;
mod configurator;
#[expect(dead_code, reason = "only the example's propagators are timed")]
#[path = "../../examples/custom_all_different.rs"]
mod custom_all_different;
mod propagators;
mod queries;

use std::time::Instant;

type Failure = Box<dyn std::error::Error>;

/// The seconds of our way and of the one that it is set beside, which gave the same answers.
type Times = Result<(f64, f64), Failure>;

/// A name, a target and the work.
type Row = (&'static str, f64, fn() -> Times);

const ROWS: [Row; 9] = [
    ("queries/16x16-minimal", 5.0, queries::minimal_sixteens),
    ("queries/16x16-40", 5.0, queries::public_sixteens),
    ("queries/killers", 5.0, queries::killers),
    ("configurator/300x8", 20.0, configurator::after_each_choice),
    ("clash/repeat", 10.0, clashes::repeats),
    ("clash/propagation", 10.0, clashes::by_propagation),
    ("clash/search", 10.0, clashes::by_search),
    ("all_different/latin", 0.9, propagators::latin_squares),
    ("all_different/queens", 0.9, propagators::queens),
];

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("| Row | Time | Beside | Ratio | Target |\n|---|--:|--:|--:|--:|");
    for (name, target, run) in ROWS.into_iter().filter(|row| row.0.contains(&wanted)) {
        match run() {
            Ok((ours, theirs)) => {
                println!(
                    "| {name} | {:.0} ms | {:.0} ms | {:.2}× | {target}× |",
                    1e3 * ours,
                    1e3 * theirs,
                    theirs / ours
                );
            }
            Err(error) => println!("| {name} | failed: {error} | | | |"),
        }
    }
}
