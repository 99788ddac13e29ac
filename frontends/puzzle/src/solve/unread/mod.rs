//! Which verdicts hold for a puzzle whose file may have rules that were not read.
//!
//! Such a rule can change nearly any verdict. Two things are safe: what has no solution gains none from a
//! further rule, and rules whose only solution is the one stored in the file are taken to be all that matter.

mod judge;

use crate::puzzle::parts::HasParts;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::text::listed;
use crate::{Bearing, Notes, Puzzle, Status};

/// What a puzzle's file says about its solutions, beyond the rules that were read.
pub(crate) struct Evidence {
    pub(crate) unread: Vec<String>,
    bearing: Bearing,
    solution: Option<Vec<i64>>,
    /// How that solution breaks the rules that were read.
    breach: Option<String>,
}

impl Evidence {
    /// `None` if the file says nothing more.
    pub(crate) fn of(puzzle: &impl Puzzle) -> Option<Self> {
        let Notes { mut extras, solution, .. } = puzzle.notes();
        let solution = solution.filter(|solution| solution.len() == puzzle.board().open_cells().count());
        extras.retain(|extra| extra.is_unread());
        if extras.is_empty() && solution.is_none() {
            return None;
        }
        let mut bearing = extras.iter().map(|extra| extra.bearing).max().unwrap_or(Bearing::Nothing);
        let mut unread: Vec<String> = extras.iter().map(|extra| extra.name().to_owned()).collect();
        let breach = solution.as_ref().and_then(|solution| puzzle.verify(solution).err());
        if breach.is_some() {
            bearing = Bearing::Changes;
            unread.extend(unread.is_empty().then(|| "the rules that the file's solution obeys".to_owned()));
        }
        Some(Self { unread, bearing, solution, breach: breach.map(|breach| breach.to_string()) })
    }

    /// Whether the rules that were read are all that there are.
    fn is_whole(&self) -> bool {
        self.bearing == Bearing::Nothing
    }

    /// Whether a check of the rules that were read could make a verdict safe.
    fn is_worth_a_check(&self) -> bool {
        self.bearing == Bearing::Adds || self.solution.is_some() && self.breach.is_none()
    }

    /// Whether every verdict is safe, given the status of that check. If the stored solution obeys those rules,
    /// and they have one solution, it is that one.
    pub(crate) fn is_settled_by(&self, check: Status) -> bool {
        match check {
            _ if self.is_whole() => true,
            Status::Unique => self.solution.is_some() && self.breach.is_none(),
            Status::None => self.bearing == Bearing::Adds,
            _ => false,
        }
    }

    /// Whether an answer with these entries keeps the status that the rules which were read give it.
    fn is_safe_mark(&self, entries: &[Option<i64>], status: Status) -> bool {
        let agrees = |solution: &Vec<i64>| {
            entries.iter().zip(solution).all(|(entry, value)| entry.is_none_or(|entry| entry == *value))
        };
        match status {
            Status::Unknown => false,
            Status::Wrong | Status::None => self.bearing == Bearing::Adds,
            _ => self.breach.is_none() && self.solution.as_ref().is_some_and(agrees),
        }
    }

    /// A verdict that holds whatever the unread rules say.
    fn uphold(&self, verdict: Verdict) -> Verdict {
        let why = match verdict.status {
            Status::Unknown => "",
            _ if self.solution.is_some() => "; the file's own solution bears the verdict out",
            _ => "; a further rule could not change the verdict",
        };
        let note = format!("not read: {}{why}", listed(self.unread.iter()));
        Verdict { unread: self.unread.clone(), note: Some(note), ..verdict }
    }

    /// The verdict `unknown`, after any `check` of the rules that were read.
    fn doubt(&self, verb: Verb, check: Option<&Verdict>) -> Verdict {
        let unread = listed(self.unread.iter());
        let finding = match (&self.breach, &self.solution, check.map(|check| check.status)) {
            (Some(breach), ..) => format!(". The file's solution breaks a rule that was read, {breach}"),
            (_, Some(_), Some(Status::Multiple)) => {
                ". The rules that were read allow other solutions than the file's".to_owned()
            }
            _ => String::new(),
        };
        let note = format!("not read: {unread}{finding}. --ignore-unread goes by the rules that were read");
        let searched = check.cloned().unwrap_or_else(|| Verdict::unsearched(verb));
        Verdict {
            status: Status::Unknown,
            count: 0,
            complete: false,
            reason: None,
            diagnosis: None,
            unread: self.unread.clone(),
            note: Some(note),
            ..searched
        }
    }
}
