//! Solves a file, and prints what the FlatZinc specification asks of a solver.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use quandary_engine::{Cancel, Limits, Progress, Restarts, Settings, Solution, Solver, Var};

use crate::answer::Answer;
use crate::bounds::{Assumption, bound};
use crate::error::Error;
use crate::read::{Problem, read};
use crate::search::Plan;

/// The standard flags of a FlatZinc solver. By default, one solution is printed: the first, or the best.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// `-a`: prints every solution or, with an objective, every improvement.
    pub all: bool,
    /// `-n`: prints the solutions as they come, and stops after this many.
    pub limit: Option<NonZeroU64>,
    /// `-i`: with an objective, prints every improvement.
    pub intermediate: bool,
    /// `-f`: takes search annotations as hints.
    pub free_search: bool,
    /// `-s`: prints statistics.
    pub statistics: bool,
    /// `-p`: how many threads may search.
    pub threads: usize,
    /// `-r`: the source of every random choice.
    pub seed: u64,
    /// `-t`: the time after which the search stops. Reading the text counts towards it.
    pub timeout: Option<Duration>,
    /// Whether to learn clauses from the start, or never. By default, learning starts once the search proves hard.
    pub learning: Option<bool>,
    /// A switch that stops the search as a timeout does.
    pub cancel: Option<Cancel>,
}

/// Solves a FlatZinc model and writes the answer to `out`. `warn` is told of each thing that is not done as asked.
///
/// # Errors
/// If the text is malformed, uses floats or set variables, or has sums that could overflow; or if `out` fails.
pub fn solve(
    text: &str,
    options: &Options,
    out: impl Write + Send,
    mut warn: impl FnMut(&str) + Send,
) -> Result<(), Error> {
    solve_into(text, options, &Answer::new(out), &mut |remark| match remark {
        Remark::Warning(warning) => warn(warning),
        Remark::Progress(_) => {}
    })
}

/// What a run has to say beside its answer.
#[derive(Clone, Copy, Debug)]
pub enum Remark<'a> {
    /// Something is not done as asked.
    Warning(&'a str),
    /// A stage of the work is over, or the objective or its bound has moved.
    Progress(std::fmt::Arguments<'a>),
}

/// Like [`solve`], with an answer that another thread can cut short.
///
/// # Errors
/// As for [`solve`].
pub fn solve_into(
    text: &str,
    options: &Options,
    answer: &Answer<impl Write + Send>,
    tell: &mut (dyn FnMut(Remark<'_>) + Send),
) -> Result<(), Error> {
    // Some targets have no clock, so it is read only when it is needed.
    let start = (options.statistics || options.timeout.is_some()).then(Instant::now);
    let elapsed = || start.map_or(Duration::ZERO, |start| start.elapsed());
    let (mut problem, mut plan) = (read(text, usize::MAX)?, Plan::default());
    let variables = problem.model.variables().len();
    let constraints = problem.model.constraints().len() + problem.powers.len();
    tell(Remark::Progress(format_args!("read {variables} variables and {constraints} constraints")));
    plan.follow_goal(&problem.goal)?;
    plan.warnings.iter().filter(|_| !options.free_search).for_each(|warning| tell(Remark::Warning(warning)));
    let assumption = prepare(&mut problem, &plan, true);
    problem
        .outputs
        .iter_mut()
        .flat_map(|output| &mut output.vars)
        .for_each(|var| *var = problem.model.resolve(*var));
    let mut job = Job::new(&problem, &plan, options)?;
    let constraints = problem.model.constraints().len();
    tell(Remark::Progress(format_args!("built the model, with {constraints} constraints left")));
    answer.lock().outputs = std::mem::take(&mut problem.outputs);

    let (mut limits, prepared) = (Limits::default(), elapsed());
    limits.timeout = options.timeout.map(|timeout| timeout.saturating_sub(prepared));
    limits.cancel = options.cancel.clone();
    let Findings { count, best, bound, mut is_complete } = job.search(options, &limits, answer, tell)?;
    let stats = job.solver.stats();
    tell(Remark::Progress(format_args!("found {count} solutions in {} decisions", stats.decisions)));
    let is_bounded = assumption.is_none();
    if let Some(assumption) = assumption.filter(|_| is_complete)
        && let Some((name, (min, max))) = assumption.doubt(&problem, problem.goal.objective.zip(best))
    {
        let doubt =
            format!("`{name}` is unbounded and was searched only in {min}..{max}, so nothing is proved");
        tell(Remark::Warning(&format!("{doubt}; give it bounds")));
        is_complete = false;
    }
    let [init_time, solve_time] =
        [prepared, elapsed() - prepared].map(|time| format!("{:.6}", time.as_secs_f64()));
    let strategy = format!("\"{}\"", stats.strategy);
    let mut statistics: Vec<(&str, &dyn Display)> =
        vec![("initTime", &init_time), ("solveTime", &solve_time), ("solutions", &count)];
    statistics.extend(best.as_ref().map(|best| ("objective", best as &dyn Display)));
    statistics
        .extend(bound.as_ref().filter(|_| is_bounded).map(|bound| ("objectiveBound", bound as &dyn Display)));
    statistics.extend([
        ("nodes", &stats.decisions as &dyn Display),
        ("failures", &stats.failures),
        ("restarts", &stats.restarts),
        ("propagations", &stats.propagations),
        ("strategy", &strategy),
    ]);
    Ok(answer.lock().end(is_complete, if options.statistics { &statistics } else { &[] })?)
}

/// Tells the model what is shown, searched and optimised, may make it smaller, and makes it finite and whole.
pub(crate) fn prepare(problem: &mut Problem, plan: &Plan, presolves: bool) -> Option<Assumption> {
    let Problem { model, powers, outputs, goal, .. } = problem;
    model.distinguish(outputs.iter().flat_map(|output| &output.vars));
    for (vars, var_order, value_order) in &plan.phases {
        model.branch_on(vars, *var_order, *value_order);
    }
    model.warm_start(plan.warm_start.iter().copied());
    match goal.objective {
        Some(objective) if objective.is_maximised => model.maximise(objective.var),
        Some(objective) => model.minimise(objective.var),
        None => {}
    }
    if presolves {
        *model = std::mem::take(model).presolved_for(powers.iter().flat_map(|(_, power)| power.vars()));
    }
    let assumption = bound(problem);
    for &(line, power) in &problem.powers {
        let before = problem.model.constraints().len();
        power.post(&mut problem.model);
        problem.lines.note(line, before, &problem.model);
    }
    assumption
}

/// A problem that is ready to be searched.
struct Job {
    solver: Solver,
    objective: Option<Var>,
}

struct Findings {
    count: u64,
    /// The objective of the last solution.
    best: Option<i64>,
    /// The best that any solution can have.
    bound: Option<i64>,
    is_complete: bool,
}

impl Job {
    fn new(problem: &Problem, plan: &Plan, options: &Options) -> Result<Job, Error> {
        let mut settings = Settings::default();
        (settings.seed, settings.learning, settings.free_search) =
            (options.seed, options.learning, options.free_search);
        if let Some((restarts, first)) = plan.restarts.filter(|_| !options.free_search) {
            (settings.restarts, settings.first_restart) = (Some(restarts), first);
            settings.restart_growth = plan.growth.filter(|_| restarts == Restarts::Geometric);
        }
        let program = problem.model.compile().map_err(|error| problem.lines.place(&error))?;
        let solver = program.solver_with(&settings).map_err(|refusal| Error::Refused(refusal.to_string()))?;
        Ok(Job { solver, objective: problem.goal.objective.map(|objective| objective.var) })
    }

    fn search(
        &mut self,
        options: &Options,
        limits: &Limits,
        answer: &Answer<impl Write + Send>,
        tell: &mut (dyn FnMut(Remark<'_>) + Send),
    ) -> io::Result<Findings> {
        let Job { solver, objective } = self;
        let wanted =
            options.limit.map_or(if options.all || objective.is_some() { u64::MAX } else { 1 }, u64::from);
        let prints_each =
            objective.is_none() || options.all || options.intermediate || options.limit.is_some();
        let (mut count, mut best, mut written) = (0, None, Ok(()));
        let mut visit = |solution: Solution| {
            count += 1;
            best = objective.map(|objective| solution.value(objective));
            written = answer.lock().take(solution, prints_each);
            if count < wanted && written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let mut bound = None;
        let mut report = |progress: Progress| {
            let limit = *bound.insert(progress.bound);
            match progress.best.zip(progress.gap()) {
                Some((best, gap)) => {
                    tell(Remark::Progress(format_args!(
                        "objective {best}, bound {limit}, gap {:.2}%",
                        100.0 * gap
                    )));
                }
                None => tell(Remark::Progress(format_args!("bound {limit}"))),
            }
        };
        let search = solver.search().limits(limits).threads(options.threads.max(1)).on_progress(&mut report);
        let was_stopped = match wanted {
            1 => search.solve().map(|first| first.map(&mut visit)).is_err(),
            _ => search.for_each(visit).is_err(),
        };
        written?;
        Ok(Findings { count, best, bound, is_complete: !was_stopped && count < wanted })
    }
}
