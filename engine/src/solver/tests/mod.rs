//! Every way to search gives brute force's solutions, on seeded random models.
//!
//! These tests live inside the crate so that they can make the budgets tiny: restarts, forgetting, hand-overs and
//! threads then really happen on small models.

mod incremental;
mod long_lists;
mod models;
mod optimisation;
mod presolve;
mod repair;
mod scheduling;

use std::ops::ControlFlow;

use models::Sample;

use crate::processor::InstructionSet;
use crate::random::Random;
use crate::search::{Budgets, Policy};
use crate::*;

const INSTRUCTION_SETS: [InstructionSet; 3] =
    [InstructionSet::Portable, InstructionSet::Avx2, InstructionSet::Avx512];

fn seeds(count: u64) -> std::ops::Range<u64> {
    let start = std::env::var("KIT_SEED").map_or(0, |seed| seed.parse::<u64>().unwrap() * count);
    start..start + count
}

fn with_tiny_budgets(program: &Program, settings: &Settings, instruction_set: InstructionSet) -> Solver {
    Solver::new(program, settings, tiny_budget_policy(program, settings, instruction_set))
}

fn tiny_budget_policy(program: &Program, settings: &Settings, instruction_set: InstructionSet) -> Policy {
    let mut policy = Policy::new(program, settings, instruction_set).unwrap();
    let small = 1 + settings.seed % 4;
    policy.budgets = Budgets {
        lane_guesses: 2 * small,
        lane_solutions: small,
        plain_failures: small,
        failures_before_beliefs: small - 1,
        belief_failures: small,
        clauses: 2,
        lone_decisions: 2,
        lone_work: 20 * small,
        #[cfg(feature = "optimisation")]
        unrelaxed_work: if settings.seed.is_multiple_of(3) { small } else { 1000 },
    };
    policy.first_restart = 1;
    policy
}

fn settings(strategy: Strategy, seed: u64) -> Settings {
    Settings { strategy, seed, free_search: seed.is_multiple_of(2), ..Settings::default() }
}

/// Asks in each way, and returns the effort of the plain listing.
fn assert_exact(sample: &Sample, solver: &mut Solver, context: &str) -> Stats {
    let sorted = |mut found: Vec<Vec<i64>>| {
        found.sort();
        found
    };
    solver.assume(&sample.assumptions);
    let listed = solver.solutions().map(|solution| sample.verified(&solution)).collect();
    assert_eq!(sorted(listed), sample.solutions, "listing, {context}");
    let stats = solver.stats();
    assert_eq!(stats.decisions, stats.undos, "{context}");
    assert_eq!(solver.count(), sample.solutions.len() as u64, "count, {context}");
    assert_eq!(
        solver.search().count_up_to(3).unwrap(),
        sample.solutions.len().min(3) as u64,
        "limit, {context}"
    );
    let mut visited = Vec::new();
    for index in 0..3 {
        let visit = |solution| {
            visited.push(sample.verified(&solution));
            ControlFlow::Continue(())
        };
        solver.search().shard(index, 3).threads(1 + index).for_each(visit).unwrap();
    }
    assert_eq!(sorted(visited), sample.solutions, "shards and threads, {context}");
    assert_eq!(
        (solver.solutions().count(), solver.stats()),
        (sample.solutions.len(), stats),
        "repeat, {context}"
    );
    stats
}

#[test]
fn each_strategy_enumerates_models_of_all_constraints_exactly() {
    let (mut effort, mut escalated) = (Stats::default(), 0);
    for seed in seeds(1000) {
        let sample = Sample::mixed(seed);
        let program = sample.model.compile().unwrap();
        for strategy in [Strategy::Auto, Strategy::General, Strategy::Learning] {
            let mut solver = with_tiny_budgets(&program, &settings(strategy, seed), InstructionSet::Avx512);
            let stats = assert_exact(&sample, &mut solver, &format!("seed {seed}, {strategy}"));
            escalated += u32::from(strategy == Strategy::Auto && stats.strategy == Strategy::Learning);
            effort += stats;
        }
    }
    assert!(
        effort.restarts > 2500 && escalated > 100,
        "the models are too easy: {escalated} escalated, {effort:?}"
    );
}

#[test]
fn fill_ins_with_many_rows_are_enumerated_exactly() {
    for seed in seeds(40) {
        let sample = Sample::word_square(seed);
        let program = sample.model.compile().unwrap();
        for strategy in [Strategy::Auto, Strategy::General, Strategy::Learning] {
            assert_exact(
                &sample,
                &mut with_tiny_budgets(&program, &settings(strategy, seed), InstructionSet::Avx512),
                &format!("seed {seed}, {strategy}"),
            );
        }
    }
}

#[test]
fn following_beliefs_changes_no_solution_set() {
    let mut restarts = 0;
    for seed in seeds(300) {
        let sample = if seed % 3 == 0 { Sample::groups(seed / 3) } else { Sample::fill_in(seed) };
        let program = sample.model.compile().unwrap();
        let mut policy =
            tiny_budget_policy(&program, &settings(Strategy::Auto, seed), InstructionSet::Avx512);
        assert!(policy.follows_beliefs, "seed {seed}");
        (policy.plan, policy.budgets.failures_before_beliefs) = (None, 0);
        restarts += assert_exact(
            &sample,
            &mut Solver::new(&program, &Settings::default(), policy),
            &format!("seed {seed}"),
        )
        .restarts;
    }
    assert!(restarts > 400, "the models are too easy: {restarts} restarts");
}

#[test]
fn following_every_list_changes_no_solution_set() {
    for seed in seeds(600) {
        let mut sample = match seed % 50 {
            0 => Sample::word_square(seed),
            1..5 => Sample::fill_in(seed),
            _ => Sample::mixed(seed),
        };
        sample.model.longest_reread = [0, 4][seed as usize / 7 % 2];
        let settings = Settings {
            var_order: VarOrder::ALL.get(seed as usize % 17).copied(),
            learning: [None, Some(true), Some(false)][seed as usize / 3 % 3],
            propagation: (seed % 9 == 8).then_some(Propagation::Forward),
            ..settings(Strategy::Auto, seed)
        };
        let mut solver =
            with_tiny_budgets(&sample.model.compile().unwrap(), &settings, InstructionSet::Avx512);
        assert_exact(&sample, &mut solver, &format!("seed {seed}"));
    }
}

#[test]
fn random_heuristics_change_no_solution_set() {
    for seed in seeds(1000) {
        let (sample, mut random) = (
            if seed % 25 == 0 { Sample::word_square(seed) } else { Sample::mixed(seed) },
            Random::seeded(!seed),
        );
        let program = sample.model.compile().unwrap();
        fn any<T: Copy>(random: &mut Random, all: &[T]) -> Option<T> {
            all.get(random.below_u64(all.len() as u64 + 1) as usize).copied()
        }
        let settings = Settings {
            var_order: any(&mut random, VarOrder::ALL),
            value_order: any(&mut random, ValueOrder::ALL),
            propagation: any(&mut random, Propagation::ALL),
            algorithm: any(&mut Random::seeded(seed + 1), Algorithm::ALL).filter(|_| seed % 3 == 1),
            restarts: any(&mut random, Restarts::ALL),
            learning: any(&mut random, &[true, false]),
            branch: any(&mut random, Branch::ALL).filter(|_| seed % 5 == 0),
            ..settings(Strategy::Auto, seed)
        };
        if program.solver_with(&settings).is_ok() {
            assert_exact(
                &sample,
                &mut with_tiny_budgets(&program, &settings, InstructionSet::Avx512),
                &format!("seed {seed}, {settings:?}"),
            );
        }
    }
}

#[test]
fn the_lanes_enumerate_exactly_with_the_same_effort_on_each_instruction_set() {
    for seed in seeds(200) {
        let sample = Sample::groups(seed);
        let program = sample.model.compile().unwrap();
        for strategy in [Strategy::Auto, Strategy::Lanes] {
            let [first, second, third] = INSTRUCTION_SETS.map(|set| {
                assert_exact(
                    &sample,
                    &mut with_tiny_budgets(&program, &settings(strategy, seed), set),
                    &format!("seed {seed}, {strategy}, {set:?}"),
                )
            });
            assert!(first == second && second == third, "seed {seed}, {strategy}");
        }
    }
}

#[test]
fn a_batch_gives_each_row_what_a_solver_would() {
    for seed in seeds(40) {
        let (sample, mut random) = (Sample::groups(seed), Random::seeded(seed));
        let (program, cells) = (sample.model.compile().unwrap(), &sample.shown);
        let Some(solution) = sample.solutions.first() else { continue };
        let mut given = |at: usize| match random.below_u64(400) {
            0 => random.below_u64(256) as u8,
            1..250 => solution[at % cells.len()] as u8,
            _ => 0,
        };
        let givens: Vec<u8> = (0..70 * cells.len()).map(&mut given).collect();
        let avoided: Vec<(usize, u8)> = (0..40).map(|row| (row % cells.len(), given(row))).collect();
        let (settings, set) = (settings(Strategy::Auto, seed), INSTRUCTION_SETS[seed as usize % 3]);
        let mut batch =
            Batch::with_solver(with_tiny_budgets(&program, &settings, set), cells.clone()).unwrap();
        let mut solver = with_tiny_budgets(&program, &settings, InstructionSet::Portable);
        batch.solve_avoiding(&givens, &avoided, 6, 6, &Limits::default());
        for (row, (givens, outcome)) in givens.chunks(cells.len()).zip(batch.outcomes()).enumerate() {
            let clues = cells
                .iter()
                .zip(givens)
                .filter(|(_, given)| **given != 0)
                .map(|(cell, &given)| cell.is(given.into()));
            solver
                .assume(clues.chain(avoided.get(row).map(|&(cell, value)| cells[cell].is_not(value.into()))));
            let alone: Vec<Vec<i64>> =
                solver.solutions().take(6).map(|solution| solution.values(cells)).collect();
            let together = (0..6)
                .filter_map(|index| outcome.solution(index))
                .map(|row| row.iter().map(|&value| value.into()).collect());
            assert_eq!(together.collect::<Vec<Vec<i64>>>(), alone, "seed {seed}, row {row}");
            assert_eq!(
                (outcome.stats(), outcome.is_complete()),
                (solver.stats(), alone.len() < 6),
                "seed {seed}, row {row}"
            );
        }
    }
}

#[test]
fn the_textbook_algorithms_enumerate_any_model_exactly() {
    let (limits, mut too_long) = (Limits { decisions: Some(3_000), ..Limits::default() }, 0);
    for seed in seeds(120) {
        let (sample, turn) =
            (if seed % 4 == 0 { Sample::groups(seed) } else { Sample::mixed(seed) }, seed as usize / 4);
        let settings = Settings {
            algorithm: Some(Algorithm::ALL[usize::from(seed % 5 != 0)]),
            propagation: Some(Propagation::ALL[turn % 4]),
            var_order: Some([VarOrder::Input, VarOrder::MrvDegree, VarOrder::Random][turn % 3]),
            ..settings(Strategy::Auto, seed)
        };
        let mut solver =
            with_tiny_budgets(&sample.model.compile().unwrap(), &settings, InstructionSet::Portable);
        // Without looking ahead, a few searches are vast.
        match solver.assume(&sample.assumptions).search().limits(&limits).count() {
            Ok(_) => _ = assert_exact(&sample, &mut solver, &format!("seed {seed}, {settings:?}")),
            Err(_) => too_long += 1,
        }
    }
    assert!(too_long < 8, "{too_long}");
}
