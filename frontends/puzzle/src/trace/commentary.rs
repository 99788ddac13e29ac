//! What there is to say of a moment in a search: the values that are left, and why others went.

use indexmap::IndexMap;
use quandary_engine::{Account, Culprit, Domain, Model, Var};

use super::{Entry, Role};
use crate::{Board, Cell};

/// A list in a sentence is cut after this many items.
const MOST_LISTED: usize = 6;

/// How an open cell stands during a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The cell.
    pub cell: Cell,
    /// What it shows.
    pub entry: Option<Entry>,
    /// The values that it has left, up to [`MOST_VALUES`](Self::MOST_VALUES) of them.
    pub values: Vec<i64>,
    /// How many it has left.
    pub size: u64,
    /// Those that constraints took in the latest step.
    pub removed: Vec<i64>,
    /// Whether it has run out of values or, under min-conflicts, breaks a constraint.
    pub is_in_conflict: bool,
}

impl Standing {
    /// How many of a cell's values are looked at.
    pub const MOST_VALUES: usize = 64;

    /// The value that it has been given, and keeps for now.
    pub fn placed(&self) -> Option<i64> {
        self.entry
            .filter(|entry| !matches!(entry.role, Role::Undone | Role::Rejected))
            .map(|entry| entry.value)
    }
}

/// A moment of a search, from [`Replay::next_explained`](crate::Replay::next_explained).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Commentary {
    /// One for each open cell.
    pub standings: Vec<Standing>,
    /// Phrases on the latest step, the weightiest first: a conflict, a jump, a learned clause, and what each rule removed.
    pub remarks: Vec<String>,
}

/// Puts an account into the puzzle's words.
pub(crate) struct Speaker<'a> {
    pub(crate) model: &'a Model,
    pub(crate) board: &'a Board,
    pub(crate) vars: &'a IndexMap<Cell, Var>,
    pub(crate) symbol: &'a dyn Fn(i64) -> String,
}

fn shortened(items: impl Iterator<Item = String>, between: &str) -> String {
    let mut items = Vec::from_iter(items.take(MOST_LISTED + 1));
    items.get_mut(MOST_LISTED).into_iter().for_each(|last| "…".clone_into(last));
    items.join(between)
}

impl Speaker<'_> {
    /// Notes in the standings what the step removed, given the values `before` it, and returns the remarks.
    pub(crate) fn remarks(
        &self,
        account: &Account,
        before: &[Standing],
        standings: &mut [Standing],
    ) -> Vec<String> {
        let (emptied, culprit) = account.conflict();
        let mut losses: IndexMap<_, Vec<String>> = account.culprits().map(|own| (own, Vec::new())).collect();
        for ((standing, old), &var) in standings.iter_mut().zip(before).zip(self.vars.values()) {
            standing.is_in_conflict = emptied == Some(var);
            // The last value of a variable is never really taken.
            standing.values.retain(|_| !standing.is_in_conflict);
            standing.size *= u64::from(!standing.is_in_conflict);
            let mut own = IndexMap::<Culprit, Vec<i64>>::new();
            for &value in old.values.iter().filter(|value| !standing.values.contains(value)) {
                let Some(cause) = account.culprit(var, value).or(culprit.filter(|_| standing.is_in_conflict))
                else {
                    continue;
                };
                standing.removed.push(value);
                own.entry(cause).or_default().push(value);
            }
            for (cause, values) in own {
                let values = shortened(values.into_iter().map(self.symbol), ",");
                losses.entry(cause).or_default().push(format!("{}≠{values}", self.board.name(standing.cell)));
            }
        }
        let mut remarks = Vec::from_iter(match (emptied.and_then(|var| self.name(var)), culprit) {
            (Some(name), _) => Some(format!("{name} has no value left")),
            (None, culprit) => culprit.map(|culprit| format!("{} cannot hold", self.rule(culprit))),
        });
        if account.learned().len() > 0 {
            let part = |part: Option<(Var, Domain)>| {
                part.map_or("a hidden fact".to_owned(), |(var, values)| self.statement(var, &values))
            };
            remarks.push(format!("learned: {}", shortened(account.learned().map(part), " or ")));
        }
        remarks.extend(
            losses
                .into_iter()
                .filter(|(_, losses)| !losses.is_empty())
                .map(|(cause, losses)| format!("by {}: {}", self.rule(cause), losses.join(" "))),
        );
        remarks
    }

    fn name(&self, var: Var) -> Option<String> {
        let base = |var: Var| self.model.resolve(var).parts().0;
        let find = |is_meant: &dyn Fn(Var) -> bool| self.vars.iter().find(|(_, own)| is_meant(**own));
        let found =
            find(&|own| own == var).or_else(|| find(&|own| base(own).is_some() && base(own) == base(var)));
        found.map(|(&cell, _)| self.board.name(cell))
    }

    fn rule(&self, culprit: Culprit) -> String {
        let Culprit::Constraint(index) = culprit else { return "a learned clause".to_owned() };
        let (posted, constraint) =
            (&self.model.constraints()[index], self.model.constraints()[index].constraint());
        posted.get_label().map(str::to_owned).unwrap_or_else(|| {
            let name = |&var| self.name(var).unwrap_or_else(|| self.model.show_var(var));
            format!("{}({})", constraint.kind().name(), shortened(constraint.vars().iter().map(name), ", "))
        })
    }

    /// That a variable has one of some values.
    fn statement(&self, var: Var, values: &Domain) -> String {
        let cell = self.vars.iter().find(|(_, own)| **own == var);
        let name = cell.map_or_else(|| self.model.show_var(var), |(&cell, _)| self.board.name(cell));
        let symbol = |value| if cell.is_some() { (self.symbol)(value) } else { value.to_string() };
        let others =
            self.model.domain(var).map_or(values.complement(), |all| all.intersection(&values.complement()));
        let listed = |values: &Domain| shortened(values.values().map(symbol), ",");
        match values.bounds().unwrap_or_default() {
            _ if values.size() == 1 => format!("{name}={}", listed(values)),
            _ if others.size() <= values.size().min(MOST_LISTED as u64) => {
                format!("{name}≠{}", listed(&others))
            }
            (i64::MIN, most) => format!("{name}≤{most}"),
            (least, i64::MAX) => format!("{name}≥{least}"),
            _ => format!("{name}∈{{{}}}", listed(values)),
        }
    }
}
