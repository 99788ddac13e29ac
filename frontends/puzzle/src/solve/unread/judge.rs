//! Runs a task on a puzzle whose file says more about its solutions than the rules that were read.

use super::Evidence;
use crate::solve::search::{Found, Searcher};
use crate::task::Question;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::{Error, Puzzle, Status, Task};

impl Evidence {
    /// The verdict that holds in the light of this evidence.
    pub(crate) fn judge<P: Puzzle>(
        &self,
        searcher: &mut Searcher,
        question: Question<'_, P>,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        if self.is_whole() {
            self.judge_beside_solution(searcher, question, found)
        } else {
            self.judge_in_doubt(searcher, question, found)
        }
    }

    /// For a file that stores one of its solutions. That is the one to give, and any other is remarked on.
    fn judge_beside_solution<P: Puzzle>(
        &self,
        searcher: &mut Searcher,
        question: Question<'_, P>,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        let (mut has_others, mut first) = (false, None);
        let is_solve = question.task.verb == Verb::Solve;
        let verdict = searcher.judge(question, &mut |answer| {
            has_others |= self.solution.as_ref() != Some(&answer);
            if is_solve { first.replace(answer).is_none() } else { found(answer) }
        })?;
        if let Some(first) = first {
            found(self.solution.clone().filter(|_| !verdict.is_optimised).unwrap_or(first));
        }
        let note = "the file's solution is not the only one that its rules allow";
        Ok(Verdict { note: has_others.then(|| note.to_owned()), ..verdict })
    }

    /// For a file that may have rules which were not read.
    fn judge_in_doubt<P: Puzzle>(
        &self,
        searcher: &mut Searcher,
        question: Question<'_, P>,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        let task = question.task;
        let mut marked = None;
        if task.answer.is_some() {
            let verdict = searcher.judge(question, found)?;
            let entries = verdict.diagnosis.as_ref().map_or(&[][..], |diagnosis| &diagnosis.entries);
            if self.is_safe_mark(entries, verdict.status) {
                return Ok(self.uphold(verdict));
            }
            marked = Some(verdict);
        }
        if !self.is_worth_a_check() {
            return Ok(self.doubt(task.verb, None));
        }
        let plain_check = Task::check().with_settings(task.settings.clone());
        let check = match searcher.judge(Question { task: &plain_check, ..question }, &mut |_| true) {
            // A model with an objective cannot be checked.
            Err(Error::Usage(_)) if task.verb == Verb::Solve => return Ok(self.doubt(task.verb, None)),
            check => check?,
        };
        if !self.is_settled_by(check.status) {
            return Ok(self.doubt(task.verb, Some(&check)));
        }
        let verdict = match (marked, &self.solution) {
            (Some(marked), _) => marked,
            // The check has found all that there is to find.
            (None, Some(solution))
                if check.status == Status::Unique && task.shard.is_none() && task.spectator.is_none() =>
            {
                if !matches!(task.verb, Verb::Count(_)) {
                    found(solution.clone());
                }
                Verdict::new(task.verb, 1, None, check.stats, check.time)
            }
            _ => searcher.judge(question, found)?,
        };
        Ok(self.uphold(verdict))
    }
}
