//! Runs every configuration on every puzzle of a file, with every seed, on many threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use quandary_engine::{Cancel, Limits};
use quandary_puzzle::{AnyPuzzle, Attempt, Benchmark};
use quandary_puzzle::{Error, Status, Task};

use crate::command::heuristics::Configuration;
use crate::command::source::Origin;
use crate::command::tree::Tree;

/// What is to be run on each file.
pub(super) struct Plan {
    pub(super) configurations: Vec<Configuration>,
    pub(super) first_seed: u64,
    pub(super) seeds: usize,
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) ignores_unread: bool,
}

/// One search. It has no attempt if its record was no puzzle.
pub(super) struct Run {
    /// From 1.
    pub(super) puzzle: usize,
    pub(super) seed: u64,
    pub(super) attempt: Option<Attempt>,
}

impl Run {
    pub(super) fn status(&self) -> Status {
        self.attempt.map_or(Status::Invalid, |attempt| attempt.status)
    }
}

/// One configuration's runs on one file, by puzzle and then by seed.
pub(super) struct Row {
    pub(super) configuration: String,
    /// Its flags, with their values.
    pub(super) choices: Vec<(&'static str, String)>,
    pub(super) runs: Vec<Run>,
}

/// All that came of one file. Its rows have the same puzzles and seeds.
pub(super) struct Section {
    pub(super) input: String,
    /// Present if `--size` gave the input.
    pub(super) size: Option<u64>,
    pub(super) rows: Vec<Row>,
    /// The configurations that have no row, each with the puzzle that it failed on, and why.
    pub(super) errors: Vec<(String, usize, Error)>,
}

impl Plan {
    /// A round is every configuration on one puzzle with one seed. They take turns, so that a busy moment of the
    /// machine slows them alike, and an interruption leaves whole rounds.
    pub(super) fn run(
        &self,
        origin: &Origin,
        puzzles: &[Option<AnyPuzzle>],
        on_run: &(dyn Fn() + Sync),
    ) -> Section {
        let width = self.configurations.len();
        let jobs = puzzles.len().saturating_mul(self.seeds).saturating_mul(width);
        let place = |job: usize| {
            (
                job % width,
                job / width % puzzles.len(),
                self.first_seed.wrapping_add((job / width / puzzles.len()) as u64),
            )
        };
        let errors: Vec<OnceLock<(usize, Error)>> =
            self.configurations.iter().map(|_| OnceLock::new()).collect();
        let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let is_cancelled = || self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        let work = || {
            let (mut benchmarks, mut own_seed) = (Vec::new(), None);
            while let Some(job) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs) {
                let (configuration, puzzle, seed) = place(job);
                if own_seed.replace(seed) != Some(seed) {
                    benchmarks =
                        self.configurations.iter().map(|own| Benchmark::new(self.task(own, seed))).collect();
                }
                let wanted = puzzles[puzzle].as_ref().filter(|_| errors[configuration].get().is_none());
                let attempt = wanted.and_then(|wanted| {
                    let attempt = benchmarks[configuration].attempt(wanted);
                    attempt.map_err(|error| drop(errors[configuration].set((puzzle + 1, error)))).ok()
                });
                if is_cancelled() {
                    break;
                }
                done.lock().unwrap_or_else(PoisonError::into_inner).push((job, attempt));
                on_run();
            }
        };
        thread::scope(|scope| {
            // If the system has no thread to spare, those that run do the work.
            (1..self.threads.min(jobs)).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });

        let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
        done.sort_unstable_by_key(|&(job, _)| job);
        let unbroken = done.iter().enumerate().take_while(|&(position, &(job, _))| position == job).count();
        let size = if let Origin::Size(size) = origin { Some(*size) } else { None };
        let mut section = Section { input: origin.name(), size, rows: Vec::new(), errors: Vec::new() };
        for (index, (configuration, error)) in self.configurations.iter().zip(errors).enumerate() {
            let (configuration, choices) = (configuration.label(), configuration.choices.clone());
            if let Some((puzzle, error)) = error.into_inner() {
                section.errors.push((configuration, puzzle, error));
                continue;
            }
            let own = done[..unbroken].chunks_exact(width).map(|round| round[index]);
            let mut runs: Vec<Run> = own
                .map(|(job, attempt)| Run { puzzle: place(job).1 + 1, seed: place(job).2, attempt })
                .collect();
            runs.sort_by_key(|run| run.puzzle);
            section.rows.push(Row { configuration, choices, runs });
        }
        section
    }

    fn task(&self, configuration: &Configuration, seed: u64) -> Task {
        let task = configuration.applied_to(Task::solve(), seed).with_limits(self.limits.clone());
        if self.ignores_unread { task.ignoring_unread() } else { task }
    }

    /// The search tree of each configuration that has one, on a puzzle with the first seed.
    pub(super) fn trees(&self, puzzle: &AnyPuzzle, size: usize) -> Vec<(String, Tree)> {
        let tree = |configuration: &Configuration| {
            let tree = Arc::new(Mutex::new(Tree::new(size)));
            let grown = tree.clone();
            let task = self.task(configuration, self.first_seed);
            let task = task.with_spectator(move |event| {
                grown.lock().unwrap_or_else(PoisonError::into_inner).follow(event)
            });
            Benchmark::new(task).attempt(puzzle).ok()?;
            Some((configuration.label(), Arc::into_inner(tree)?.into_inner().ok()?))
        };
        self.configurations.iter().filter_map(tree).collect()
    }
}

impl Section {
    /// For each puzzle, its number, a configuration that solved it and one that found it to have no solution.
    pub(super) fn verdicts(&self) -> Vec<(usize, [Option<&str>; 2])> {
        let mut verdicts = std::collections::BTreeMap::new();
        for Row { configuration, runs, .. } in &self.rows {
            for run in runs.iter().filter(|run| run.attempt.is_some()) {
                let [solved, none]: &mut [Option<&str>; 2] = verdicts.entry(run.puzzle).or_default();
                match run.status() {
                    Status::Solved => _ = solved.get_or_insert(configuration),
                    Status::None => _ = none.get_or_insert(configuration),
                    _ => {}
                }
            }
        }
        verdicts.into_iter().collect()
    }
}
