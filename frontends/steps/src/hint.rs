//! The next thing for a player to do.

use std::fmt;
use std::sync::Arc;

use quandary_puzzle::{Board, Budget, Cell, Written};

use crate::error::Error;
use crate::finding::Finding;
use crate::friendly;
use crate::ladder::Ladder;
use crate::stage::Stage;
use crate::step::Step;

/// A mistake to put right, or the next step. It displays as its whole [`text`](Self::text).
///
/// A player who keeps no pencil marks cannot write a removal down, so such a hint goes on to a placement.
#[derive(Clone, Debug)]
pub struct Hint {
    pub(crate) steps: Vec<Step>,
    pub(crate) mistakes: Vec<Cell>,
}

impl Hint {
    /// The steps, of which there is at least one. All but the last are removals that it needs.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The cells in which the player has gone wrong. If there are any, the only step points one of them out, and its
    /// technique is `mistake`.
    pub fn mistakes(&self) -> &[Cell] {
        &self.mistakes
    }

    /// The hint in words, on one line. The first two stages are those of the first step.
    pub fn text(&self, stage: Stage) -> String {
        Vec::from_iter(self.shown(stage).iter().map(|step| step.text_at(stage))).join(" ")
    }

    pub(crate) fn shown(&self, stage: Stage) -> &[Step] {
        if stage == Stage::Step { &self.steps } else { &self.steps[..1] }
    }

    /// Goes on until a step changes what the player has written.
    pub(crate) fn for_player(
        mut ladder: Ladder,
        grid: Option<&[Written]>,
        board: &Arc<Board>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (mut position, mut path) = (ladder.position.clone(), Vec::new());
        let is_marked = |cell: usize| {
            grid.is_none_or(|grid| matches!(&grid[cell], Written::Marks(marks) if !marks.is_empty()))
        };
        loop {
            let finding = friendly::easiest(&mut ladder, budget)?.ok_or_else(|| Error::stuck(&ladder))?;
            let is_last = !finding.place.is_empty() || finding.remove.iter().any(|own| is_marked(own.cell));
            finding.apply(&mut ladder.position);
            path.push(finding);
            if is_last {
                break;
            }
        }
        let mut needed: Vec<Finding> = Vec::new();
        for finding in path.into_iter().rev() {
            if needed.is_empty() || needed.iter().any(|later| rests_on(later, &finding, &ladder)) {
                needed.push(finding);
            }
        }
        let step = |finding| {
            let step = Step::new(finding, &position, board);
            step.finding.apply(&mut position);
            step
        };
        Ok(Self { steps: needed.into_iter().rev().map(step).collect(), mistakes: Vec::new() })
    }
}

/// Whether a step may need the removals of an earlier one. Only one that names its bases is known not to.
fn rests_on(later: &Finding, earlier: &Finding, ladder: &Ladder) -> bool {
    let is_in_a_base = |&own| later.bases.iter().any(|&base| ladder.position.structure.is_in(base, own));
    later.bases.is_empty() || earlier.remove.iter().any(is_in_a_base)
}

impl fmt::Display for Hint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text(Stage::Step))
    }
}
