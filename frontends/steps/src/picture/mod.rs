//! Pictures of a step. This decides what they show, and its modules draw that.

mod html;
mod overlay;
mod svg;
mod terminal;

pub use html::Walkthrough;
use indexmap::IndexMap;
pub use overlay::Overlay;
use quandary_puzzle::{Board, Figure};

use crate::candidate::Candidate;
use crate::finding::{Link, Role};
use crate::hint::Hint;
use crate::position::Position;
use crate::stage::Stage;
use crate::step::Step;
use crate::techniques::singles;

/// With more values than this, a cell has no room for a place for each.
const MOST_SLOTS: usize = 25;
/// The most candidates that are drawn in a cell without such places.
const MOST_PACKED: usize = 9;

/// What a candidate is to a step, from what matters least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// It has no part in it.
    Bystander,
    /// It is in the pattern.
    Pattern,
    /// It is the other case, as a fin is.
    Exception,
    /// The step removes it.
    Removed,
    /// The step places it.
    Placed,
}

/// A grid, and what is pointed out on it.
pub(crate) struct Scene<'a> {
    position: &'a Position,
    board: &'a Board,
    /// For each cell, whether it is one to look at.
    is_tinted: Vec<bool>,
    /// For each cell, the candidates that are drawn, from the least.
    marks: Vec<Vec<(usize, Part)>>,
    links: &'a [Link],
}

impl<'a> Scene<'a> {
    /// The values alone.
    pub fn bare(position: &'a Position, board: &'a Board) -> Self {
        let cells = position.placed.len();
        Scene { position, board, is_tinted: vec![false; cells], marks: vec![Vec::new(); cells], links: &[] }
    }

    /// The grid before some steps, with what they place.
    pub fn of_placements(first: &'a Step, steps: &[Step]) -> Self {
        let mut scene = Scene::bare(&first.position, &first.board);
        let placed = steps.iter().flat_map(|step| &step.finding.place);
        placed.for_each(|own| scene.marks[own.cell] = vec![(own.value, Part::Placed)]);
        scene
    }

    pub fn of(step: &'a Step, stage: Stage) -> Self {
        let Step { finding, reason, position, board } = step;
        let (mut scene, structure) = (Scene::bare(position, board), &*position.structure);
        let tinted = if stage == Stage::Step { reason.cells.clone() } else { step.cells_to_look_at() };
        tinted.into_iter().for_each(|cell| scene.is_tinted[cell] = true);

        let mut parts = IndexMap::<Candidate, Part>::new();
        // Nobody pencils in an alphabet, or both of two values. A value's last place is seen best on its own.
        let values = structure.values.len();
        let is_pencilled = (3..=if structure.groups.is_empty() { 9 } else { MOST_SLOTS }).contains(&values);
        let is_single = step.is_single();
        if is_pencilled && !step.is_mistake() && !(is_single && stage != Stage::Step) {
            let lone = finding.place.first().filter(|_| is_single);
            let is_shown = |own: &Candidate| match lone {
                Some(placed) if finding.technique == &singles::HIDDEN => placed.value == own.value,
                _ => true,
            };
            let all = position
                .empty_cells()
                .flat_map(|cell| position.values(cell).map(move |value| Candidate { cell, value }));
            parts.extend(all.filter(is_shown).map(|own| (own, Part::Bystander)));
        }
        if stage == Stage::Step {
            let part = |role| if role == Role::Pattern { Part::Pattern } else { Part::Exception };
            parts.extend(reason.marks.iter().map(|&(own, role)| (own, part(role))));
            parts.extend(finding.remove.iter().map(|&own| (own, Part::Removed)));
            parts.extend(finding.place.iter().map(|&own| (own, Part::Placed)));
            scene.links = &reason.links;
        }
        parts.sort_unstable_keys();
        parts.into_iter().for_each(|(own, part)| scene.marks[own.cell].push((own.value, part)));
        for (cell, marks) in scene.marks.iter_mut().enumerate() {
            let is_placed = marks.iter().any(|&(_, part)| part == Part::Placed);
            if is_placed && reason.links.is_empty() {
                marks.retain(|&(_, part)| part == Part::Placed);
            } else if !is_pencilled && marks.len() > MOST_PACKED {
                // What is left says more than a crowd of letters that go.
                let is_kept = |&value: &usize| !marks.contains(&(value, Part::Removed));
                let kept =
                    Vec::from_iter(position.values(cell).filter(is_kept).map(|value| (value, Part::Pattern)));
                *marks = if kept.len() > MOST_PACKED { Vec::new() } else { kept };
                scene.is_tinted[cell] = true;
            }
        }
        scene
    }

    fn figure(&self) -> Figure<'a> {
        let structure = &*self.position.structure;
        let symbol = |value| {
            structure
                .index_of(value)
                .map_or_else(|| i64::to_string(&value), |at| structure.symbol(at).to_owned())
        };
        Figure::new(self.board.clone(), symbol)
    }

    /// How each value is drawn.
    fn glyphs(&self, figure: &Figure<'_>) -> Vec<String> {
        self.position.structure.values.iter().map(|&value| figure.glyph(value)).collect()
    }

    fn has(&self, part: Part) -> bool {
        self.marks.iter().flatten().any(|&(_, own)| own == part)
    }
}

impl Step {
    /// The grid before the step, for a terminal, with as much of the step as the stage shows and a key to that.
    pub fn to_terminal(&self, stage: Stage, colour: bool) -> String {
        Scene::of(self, stage).to_terminal(colour)
    }

    /// The grid before the step as an SVG document, with as much of the step as the stage shows and the words for it.
    pub fn to_svg(&self, stage: Stage) -> String {
        Scene::of(self, stage).to_svg(&self.text_at(stage))
    }

    /// What that picture shows on the board.
    pub fn to_overlay(&self, stage: Stage) -> Overlay {
        Scene::of(self, stage).to_overlay()
    }
}

impl Hint {
    /// One picture in SVG, with the words. Of several steps, it shows all that they use and change.
    pub fn to_svg(&self, stage: Stage) -> String {
        Scene::of(&self.as_one_step(stage), stage).to_svg(&self.text(stage))
    }

    /// What that picture shows on the board.
    pub fn to_overlay(&self, stage: Stage) -> Overlay {
        self.as_one_step(stage).to_overlay(stage)
    }

    fn as_one_step(&self, stage: Stage) -> Step {
        let steps = self.shown(stage);
        let mut whole = steps[0].clone();
        for Step { finding, reason, .. } in &steps[1..] {
            whole.finding.place.extend(finding.place.iter().copied());
            whole.finding.remove.extend(finding.remove.iter().copied());
            whole.reason.cells.extend(&reason.cells);
            whole.reason.marks.extend(&reason.marks);
            whole.reason.links.extend(&reason.links);
        }
        whole
    }
}
