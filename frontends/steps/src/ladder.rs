//! The order in which techniques are tried, which is Sudoku Explainer's. It decides the way to the solution, and so
//! the rating.

use quandary_engine::StopCause;
use quandary_puzzle::Budget;

use crate::finding::{Find, Finding, Finds, Wanted};
use crate::position::Position;
use crate::rating::Rating;
use crate::rules::Climb;
use crate::techniques::chains::{forcing, linear};
use crate::techniques::uniqueness::{grave, loops};
use crate::techniques::{aligned, common_peers, fish, intersections, singles, subsets, wings};

/// Each rung has the least rating that it gives.
const PATTERNS: &[(usize, Find)] = &[
    (10, singles::hidden),
    (17, intersections::direct),
    (20, subsets::direct::<2>),
    (23, singles::naked),
    (25, subsets::direct::<3>),
    (26, intersections::find),
    (29, common_peers::find),
    (30, subsets::naked::<2>),
    (32, fish::find::<2>),
    (34, subsets::hidden::<2>),
    (36, subsets::naked::<3>),
    (38, fish::find::<3>),
    (40, subsets::hidden::<3>),
    (42, wings::find::<2>),
    (44, wings::find::<3>),
    (45, loops::find),
    (50, subsets::naked::<4>),
    (52, fish::find::<4>),
    (54, subsets::hidden::<4>),
    (56, grave::find),
    (62, aligned::find::<2>),
];

/// These are costly, so the other chains that one search finds are kept for the next steps.
const CHAINS: &[(usize, Find)] = &[
    (65, linear::find),
    (75, aligned::find::<3>),
    (75, forcing::nishio),
    (80, forcing::multiple),
    (85, forcing::dynamic::<0>),
    (90, forcing::dynamic::<1>),
    (95, forcing::dynamic::<2>),
    (100, forcing::dynamic::<3>),
    (105, forcing::dynamic::<4>),
    (110, forcing::dynamic::<5>),
];

/// One way from a position to the solution. It is the same whether or not its steps are explained.
pub(crate) struct Ladder {
    pub position: Position,
    /// The value of each cell, if the puzzle has just one solution.
    pub solution: Option<Vec<usize>>,
    pub explains: bool,
    /// No rung that starts above this is tried.
    pub ceiling: Rating,
    /// That of the hardest step so far.
    pub hardest: Rating,
    /// Chains that were found beside an earlier one, with the easiest last.
    spare: Vec<Finding>,
}

impl Ladder {
    pub fn new(position: Position, solution: Option<Vec<usize>>) -> Self {
        Ladder {
            position,
            solution,
            explains: false,
            ceiling: Rating(usize::MAX),
            hardest: Rating(0),
            spare: Vec::new(),
        }
    }

    /// The next step, for [`take`](Self::take), unless the grid is full or no rung finds one.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Finding>, StopCause> {
        let (wanted, solution) = (Wanted::Easiest(self.hardest), self.solution.as_deref());
        let mut finds = Finds { wanted, explains: self.explains, solution, budget, found: Vec::new() };
        let (position, mut rules) = (&self.position, Climb::default());
        let mut climb = |rungs: &[(usize, Find)]| {
            rungs.iter().take_while(|rung| rung.0 <= self.ceiling.0).any(|&(least, find)| {
                rules.before(least, position, &mut finds).is_break() || find(position, &mut finds).is_break()
            })
        };
        if !climb(PATTERNS) {
            self.spare.retain(|chain| chain.stands_in(&self.position));
            if self.spare.is_empty() {
                if !climb(CHAINS) && rules.finish(self.ceiling.0, position, &mut finds).is_continue() {
                    budget.spend(0).then_some(()).ok_or(StopCause::Decisions)?;
                }
                budget.left(None)?;
                self.spare.extend(finds.found.drain(..).rev());
            }
        }
        budget.left(None)?;
        Ok(finds.found.pop().or_else(|| self.spare.pop()))
    }

    pub fn take(&mut self, finding: &Finding) {
        self.hardest = self.hardest.max(finding.rating);
        finding.apply(&mut self.position);
    }
}
