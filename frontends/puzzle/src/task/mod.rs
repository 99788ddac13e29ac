//! The question that is put to a puzzle, and the means allowed for answering it.

pub(crate) mod answer_file;
pub(crate) mod budget;
pub(crate) mod compile;
pub(crate) mod custom;
pub(crate) mod diagnosis;
mod local;
pub(crate) mod player;
pub(crate) mod verb;
pub(crate) mod verdict;

use std::sync::Arc;

use quandary_engine::{Limits, Settings};

use crate::task::answer_file::AnswerFile;
use crate::task::verb::Verb;
use crate::trace::{Spectator, refuse_lanes};
use crate::{Budget, CustomVerb, Error, Event, Source, Status};

/// A person's answer, or one for each puzzle of a file.
#[derive(Clone)]
pub(crate) enum Answer {
    Entries(Arc<[Option<i64>]>),
    File(Arc<AnswerFile>),
}

/// What to find out about each puzzle, with which settings, and within which limits.
#[derive(Clone)]
pub struct Task {
    pub(crate) verb: Verb,
    pub(crate) settings: Settings,
    pub(crate) limits: Limits,
    pub(crate) is_explained: bool,
    pub(crate) ignores_unread: bool,
    pub(crate) answer: Option<Answer>,
    pub(crate) custom: Option<Arc<dyn CustomVerb>>,
    /// If sheets are wanted, whether they have the solutions.
    pub(crate) sheets: Option<bool>,
    pub(crate) adds_suggested: bool,
    pub(crate) shard: Option<(usize, usize)>,
    pub(crate) threads: usize,
    pub(crate) spectator: Option<Spectator>,
    pub(crate) local: Option<local::Local>,
}

impl Task {
    fn new(verb: Verb) -> Self {
        Self {
            verb,
            settings: Settings::default(),
            limits: Limits::default(),
            is_explained: false,
            ignores_unread: false,
            answer: None,
            custom: None,
            sheets: None,
            adds_suggested: false,
            shard: None,
            threads: 1,
            spectator: None,
            local: None,
        }
    }

    /// Find a first solution.
    pub fn solve() -> Self {
        Self::new(Verb::Solve)
    }

    /// Find every solution.
    pub fn solve_all() -> Self {
        Self::solve_up_to(u64::MAX)
    }

    /// Find up to `limit` solutions. A limit of 0 is taken as 1.
    pub fn solve_up_to(limit: u64) -> Self {
        Self::new(Verb::List(limit.max(1)))
    }

    /// Decide whether there is exactly one solution.
    pub fn check() -> Self {
        Self::new(Verb::Check)
    }

    /// Decide whether an answer is correct, can still be finished, or is wrong, and why. It has an entry, or
    /// `None`, for each open cell.
    pub fn check_answer(entries: impl IntoIterator<Item = Option<i64>>) -> Self {
        Self { answer: Some(Answer::Entries(entries.into_iter().collect())), ..Self::new(Verb::Answer) }
    }

    /// Like [`check_answer`](Self::check_answer), for a file with a written answer to each puzzle: rows of
    /// symbols and blanks, a line of them, or any form of the puzzle itself.
    pub fn check_answer_file(file: Source) -> Self {
        Self { answer: Some(Answer::File(AnswerFile::new(file).into())), ..Self::new(Verb::Answer) }
    }

    /// Count the solutions.
    pub fn count() -> Self {
        Self::count_up_to(u64::MAX)
    }

    /// Count the solutions, and stop at `limit`. A limit of 0 is taken as 1.
    pub fn count_up_to(limit: u64) -> Self {
        Self::new(Verb::Count(limit.max(1)))
    }

    /// Write each puzzle as it is, in the [`Run`](crate::Run)'s format.
    pub fn convert() -> Self {
        Self::new(Verb::Convert)
    }

    /// Make puzzles through [`Run::generate`](crate::Run::generate): `count` of them, or with `None` as many
    /// as the generator likes.
    pub fn generate(count: Option<u64>) -> Self {
        Self::new(Verb::Generate(count))
    }

    /// Check each puzzle of a [`Run`](crate::Run), and print what this verb says about it.
    pub fn custom(verb: impl CustomVerb + 'static) -> Self {
        Self { custom: Some(Arc::new(verb)), ..Self::check() }
    }

    /// Make puzzles as [`generate`](Self::generate) does, and give [`Format::Table`](crate::Format::Table) this verb's
    /// columns too.
    pub fn generate_with(count: Option<u64>, verb: impl CustomVerb + 'static) -> Self {
        Self { custom: Some(Arc::new(verb)), ..Self::generate(count) }
    }

    /// Makes a [`Run`](crate::Run) that solves, converts or generates give its sink a [`Sheet`](crate::Sheet) for each
    /// puzzle. With `solutions`, each has both the puzzle and its solution.
    #[must_use]
    pub fn in_sheets(self, solutions: bool) -> Self {
        Self { sheets: Some(solutions), custom: None, ..self }
    }

    /// Gives each sheet of a puzzle with one solution this verb's reply as its remark.
    #[must_use]
    pub fn graded_by(self, verb: impl CustomVerb + 'static) -> Self {
        Self { custom: Some(Arc::new(verb)), ..self }
    }

    /// Makes a conversion give a puzzle with several solutions the [suggested](crate::Diagnosis::suggest) clues.
    #[must_use]
    pub fn adding_suggested(self) -> Self {
        Self { adds_suggested: true, ..self }
    }

    /// Sets the strategy and the seed.
    #[must_use]
    pub fn with_settings(mut self, settings: Settings) -> Self {
        self.settings = settings;
        self
    }

    /// Searches by [`MinConflicts`](quandary_engine::MinConflicts), whose verdict is `solved` or `unknown`. With no
    /// limit it gives up after a million repairs. Running the task is an error unless it is a plain solve, with no
    /// setting but a seed.
    #[must_use]
    pub fn by_min_conflicts(self) -> Self {
        Self { local: Some(local::MIN_CONFLICTS), ..self }
    }

    /// Sets the limits, which hold for each puzzle. The time includes building its model.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Adds a [`Diagnosis`](crate::Diagnosis) to the verdicts `none` and `multiple`.
    ///
    /// It gets what the search has left of the limits. Without a timeout, its effort has a ceiling of its own.
    #[must_use]
    pub fn explained(mut self) -> Self {
        self.is_explained = true;
        self
    }

    /// Affirms that the rules which were read are all that there are. Without this, a verdict that an unread
    /// [`Extra`](crate::Extra) could change is `unknown`, and a conversion that would drop one is refused.
    #[must_use]
    pub fn ignoring_unread(mut self) -> Self {
        self.ignores_unread = true;
        self
    }

    /// Searches only part `index`, from 0, of `parts` disjoint parts that together hold every solution.
    /// Running the task is an error unless it counts or finds all solutions.
    #[must_use]
    pub fn with_shard(mut self, index: usize, parts: usize) -> Self {
        self.shard = Some((index, parts));
        self
    }

    /// Lets one puzzle's count, or list of all solutions, use this many threads.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Tells `spectator` of each step of each search. The searches then run one at a time, and not in the
    /// lane kernel. Running the task is an error if it checks an answer.
    #[must_use]
    pub fn with_spectator(mut self, spectator: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        self.spectator = Some(Arc::new(spectator));
        self
    }

    /// The strategy and the seed.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The limits for each puzzle.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Refuses the choices that do not go together.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let has_heuristics = || {
            let mut usual = Settings::default();
            usual.seed = self.settings.seed;
            self.settings != usual
        };
        let cause = match self.shard {
            _ if self.local.is_some() && !matches!(self.verb, Verb::Solve | Verb::List(1)) => {
                "min-conflicts finds one solution and proves nothing, so it goes only with a plain solve"
            }
            _ if self.local.is_some() && has_heuristics() => {
                "min-conflicts has its own heuristics, and takes no others"
            }
            _ if self.local.is_some() && self.spectator.is_some() => {
                "min-conflicts has no trace or tree; `watch` shows its steps"
            }
            Some(_) if !self.verb.is_divisible() => {
                "a shard goes only with counting or finding all solutions"
            }
            Some((index, parts)) if index >= parts => "a shard's index must be less than the number of parts",
            _ if self.spectator.is_some() && self.answer.is_some() => {
                "checking an answer has no steps to show"
            }
            _ if self.spectator.is_some() => return refuse_lanes(&self.settings),
            _ => return Ok(()),
        };
        Err(Error::Usage(cause.to_owned()))
    }

    /// Whether a verdict of this status is followed by a diagnosis. Checking an answer makes its own.
    #[inline]
    pub(crate) fn explains(&self, status: Status) -> bool {
        match status {
            Status::None if self.custom.as_ref().is_some_and(|verb| verb.explains_none()) => true,
            Status::None | Status::Multiple => self.is_explained && self.answer.is_none(),
            _ => false,
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.limits.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled())
    }
}

/// A task for one puzzle.
pub(crate) struct Question<'a, P> {
    pub(crate) puzzle: &'a P,
    /// The puzzle's number in its file, from 1.
    pub(crate) index: u64,
    pub(crate) task: &'a Task,
    /// What is left of the limits, for building the model and for every search.
    pub(crate) budget: &'a Budget,
}

impl<P> Copy for Question<'_, P> {}

impl<P> Clone for Question<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}
