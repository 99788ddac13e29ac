//! Heuristics of your own, which `solve`, `compare` and `watch` then know by name.
//!
//! `cargo run --example middle_out -- compare --size 20,30 --preset forward-checking --var-order mrv,middle --value-order min,middle`

use std::process::ExitCode;

use quandary::classics::Queens;
use quandary::command::Command;
use quandary::{State, Var};

/// The row with the fewest squares left and, of equals, the one nearest to the middle of 30.
fn middle_row(state: &State, queen: Var) -> f64 {
    state.size(queen) as f64 + (state.position(queen) as f64 - 14.5).abs() / 100.0
}

/// The column nearest to the middle of those that are left.
fn middle_column(state: &State, queen: Var, column: i64) -> f64 {
    (2 * column - state.min(queen) - state.max(queen)).abs() as f64
}

fn main() -> ExitCode {
    Command::new("middle_out")
        .kind::<Queens>()
        .var_order("middle", middle_row)
        .value_order("middle", middle_column)
        .restarts("squares", |round| 10 * (round + 1).pow(2))
        .run()
}

#[test]
fn the_orders_start_in_the_middle_and_lose_no_solution() {
    use quandary::puzzle::{Puzzle, Replay, Task};

    let mut settings = quandary::Settings::from(quandary::Preset::ForwardChecking);
    settings.order_variables_by(middle_row);
    settings.order_values_by(middle_column);
    let first = Replay::new(Queens::read("30".as_bytes()).unwrap(), &settings).unwrap().next().unwrap();
    assert_eq!(first.to_string(), "guess Q15=15");
    settings.restart_after(|round| round + 1);
    let eight = Queens::read("8".as_bytes()).unwrap();
    let outcome = eight.run(&Task::count().with_settings(settings)).unwrap();
    assert!(outcome.count() == 92 && outcome.stats().restarts > 0);
}
