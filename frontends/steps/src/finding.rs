//! What a technique finds, and how it hands that over. Words are made only when they are wanted.

use std::fmt;
use std::ops::ControlFlow;

use quandary_puzzle::Budget;
use smallvec::SmallVec;

use crate::candidate::{Candidate, Set};
use crate::position::Position;
use crate::rating::Rating;

/// It breaks off a search that has found enough.
pub(crate) type Flow = ControlFlow<()>;
pub(crate) const GO_ON: Flow = ControlFlow::Continue(());

pub(crate) type Find = fn(&Position, &mut Finds<'_>) -> Flow;

/// A named way of reasoning.
pub struct Technique {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// It may find other techniques' steps too.
    pub(crate) find: Find,
}

impl Technique {
    /// The name in `--technique`, such as `naked-pair`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What to look for, in a sentence.
    pub fn about(&self) -> &'static str {
        self.about
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl PartialEq for Technique {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A step, as the techniques know it.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub technique: &'static Technique,
    pub rating: Rating,
    pub place: SmallVec<[Candidate; 1]>,
    pub remove: SmallVec<[Candidate; 2]>,
    /// The sets that must each have a true candidate, for the step to follow.
    pub bases: SmallVec<[Set; 2]>,
    /// The sets within which the bases' candidates lie, if that is the argument.
    pub covers: SmallVec<[Set; 2]>,
    /// The candidates of a chain, and how many statements it has.
    pub chain: Vec<Candidate>,
    pub length: usize,
    pub reason: Option<Box<Reason>>,
}

impl Finding {
    pub fn removing(
        technique: &'static Technique,
        rating: Rating,
        candidates: impl IntoIterator<Item = Candidate>,
    ) -> Self {
        let (place, bases, covers) = Default::default();
        let remove = candidates.into_iter().collect();
        Finding {
            technique,
            rating,
            place,
            remove,
            bases,
            covers,
            chain: Vec::new(),
            length: 0,
            reason: None,
        }
    }

    pub fn placing(technique: &'static Technique, rating: Rating, candidate: Candidate) -> Self {
        Finding { place: [candidate].into(), ..Finding::removing(technique, rating, []) }
    }

    pub fn between(
        self,
        bases: impl IntoIterator<Item = Set>,
        covers: impl IntoIterator<Item = Set>,
    ) -> Self {
        Finding { bases: bases.into_iter().collect(), covers: covers.into_iter().collect(), ..self }
    }

    /// Whether all the candidates that a chain speaks of are still there.
    pub fn stands_in(&self, position: &Position) -> bool {
        self.chain.iter().chain(&self.place).chain(&self.remove).all(|&candidate| position.has(candidate))
    }

    pub fn apply(&self, position: &mut Position) {
        self.remove.iter().for_each(|&candidate| position.remove(candidate));
        self.place.iter().for_each(|&candidate| position.place(candidate));
    }
}

/// What a candidate is to an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// One of a pattern, or one that a chain makes true.
    Pattern,
    /// One that spoils the pattern, as a fin does, or that a chain makes false.
    Exception,
}

/// From one candidate to the next. If it is strong they are not both false, and otherwise not both true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub from: Candidate,
    pub to: Candidate,
    pub is_strong: bool,
}

/// Why a step holds, for a sentence and a picture.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reason {
    /// A sentence up to its conclusion, such as "In box 1, 7 can only be in row 3". Then comes ", so r3c4 is not 7."
    pub text: String,
    /// What comes after "so", where a list of the changes would say it badly.
    pub conclusion: Option<String>,
    /// The labels of the rules that it uses. The first is where to look.
    pub rules: Vec<String>,
    /// The cells of those rules, or else the cells to look at.
    pub cells: Vec<usize>,
    pub marks: Vec<(Candidate, Role)>,
    pub links: Vec<Link>,
}

impl Reason {
    pub fn new(text: String) -> Self {
        Reason { text, ..Reason::default() }
    }

    pub fn in_groups(mut self, position: &Position, groups: impl IntoIterator<Item = usize>) -> Self {
        for group in groups.into_iter().map(|group| &position.structure.groups[group]) {
            if !self.rules.contains(&group.label) {
                self.rules.push(group.label.clone());
                self.cells.extend(&group.cells);
            }
        }
        self
    }

    pub fn at(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        self.cells.extend(cells);
        self
    }

    pub fn marking(mut self, role: Role, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        self.marks.extend(candidates.into_iter().map(|candidate| (candidate, role)));
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The easiest step. A costly search may add others that are no harder than it, or than this.
    Easiest(Rating),
    All,
}

/// What a search for steps is told, and what it has found.
pub(crate) struct Finds<'a> {
    pub wanted: Wanted,
    pub explains: bool,
    /// The value of each cell, if the puzzle is known to have just one solution.
    pub solution: Option<&'a [usize]>,
    pub budget: &'a Budget,
    pub found: Vec<Finding>,
}

impl<'a> Finds<'a> {
    /// A search for all steps, with no words, under an assumption that may leave no solution.
    pub fn nested(&self) -> Finds<'a> {
        Finds { wanted: Wanted::All, explains: false, solution: None, budget: self.budget, found: Vec::new() }
    }

    /// Takes a step, unless it changes nothing.
    #[inline]
    pub fn add(&mut self, mut finding: Finding, reason: impl FnOnce() -> Reason) -> Flow {
        if finding.place.is_empty() && finding.remove.is_empty() {
            return GO_ON;
        }
        finding.reason = self.explains.then(|| Box::new(reason()));
        self.found.push(finding);
        if self.wanted == Wanted::All { GO_ON } else { ControlFlow::Break(()) }
    }

    /// Takes the easiest of all the steps that `find` comes across, or else all in their order of ease.
    pub fn easiest_of(&mut self, find: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (wanted, known) = (std::mem::replace(&mut self.wanted, Wanted::All), self.found.len());
        _ = find(self);
        self.wanted = wanted;
        self.found[known..].sort_by_key(|finding| finding.rating);
        if wanted == Wanted::All || self.found.len() == known {
            return GO_ON;
        }
        self.found.truncate(known + 1);
        ControlFlow::Break(())
    }

    pub fn is_stopped(&self) -> bool {
        self.budget.left(None).is_err()
    }
}
