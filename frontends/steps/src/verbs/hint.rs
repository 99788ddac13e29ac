//! The verb `hint`.

use quandary_puzzle::{
    Checked, CustomVerb, Export, Format, PlayerFile, Reply, Responder, Source, Status, Written,
};

use super::json::{self, Listing, Record};
use super::{line, paragraph, reply_of, responder, titled};
use crate::coach::Coach;
use crate::error::Error;
use crate::finding::Technique;
use crate::hint::Hint;
use crate::picture::{Scene, Walkthrough};
use crate::stage::Stage;

const ONE: &[Export] = &[
    Export::block("pretty"),
    Export::line("plain"),
    Export::line("line"),
    Export::line("json"),
    Export::line("table"),
    Export::document("svg"),
    Export::document("html"),
];

/// Gives each puzzle's next step. Without a player's grid, it goes on from any entries that the puzzle's file holds.
#[derive(Debug, Default)]
pub struct HintVerb {
    grids: Option<PlayerFile>,
    techniques: Vec<&'static Technique>,
    lists_all: bool,
    stage: Stage,
}

impl HintVerb {
    /// The easiest step, in full.
    pub fn new() -> Self {
        Self::default()
    }

    /// Goes on from the player's grids in this file, one for each puzzle.
    #[must_use]
    pub fn with_grids(self, file: Source) -> Self {
        Self { grids: Some(PlayerFile::new(file)), ..self }
    }

    /// Gives the easiest step of these techniques or, if `lists_all`, every one.
    #[must_use]
    pub fn with_techniques(self, techniques: Vec<&'static Technique>, lists_all: bool) -> Self {
        Self { techniques, lists_all, ..self }
    }

    /// Sets how much is given away.
    #[must_use]
    pub fn with_stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// One hint, unless the grid is full or techniques are named.
    fn hints(&self, coach: &Coach, grid: Option<&[Written]>) -> Result<(Vec<Hint>, Status), Error> {
        let hints = if self.techniques.is_empty() {
            Vec::from_iter(coach.lead_on(grid)?)
        } else {
            let mut steps = coach.find_all(&self.techniques)?;
            steps.sort_by_key(|step| step.rating());
            steps.truncate(if self.lists_all { usize::MAX } else { 1 });
            steps.into_iter().map(|step| Hint { steps: vec![step], mistakes: Vec::new() }).collect()
        };
        Ok((hints, if coach.start.is_solved() { Status::Correct } else { Status::Incomplete }))
    }

    fn reply(&self, coach: &Coach, checked: &Checked<'_>) -> Result<Reply, Error> {
        let grid = match &self.grids {
            Some(file) => Some(file.grid(checked.puzzle, checked.index)?),
            None => Written::saved_in(checked.puzzle)?,
        };
        let after = grid.as_deref().map(|grid| coach.after(grid)).transpose()?;
        let (coach, stage) = (after.as_ref().map_or(coach, |own| &own.0), self.stage);
        let (hints, status) = match after.as_ref().and_then(|own| own.1.clone()) {
            Some(mistake) => (vec![mistake], Status::Wrong),
            None => match self.hints(coach, grid.as_deref()) {
                Err(Error::SeveralSolutions) => (Vec::new(), Status::Multiple),
                hints => hints?,
            },
        };
        let nothing = match status {
            Status::Correct => "The puzzle is solved.",
            Status::Multiple => "multiple",
            _ => "The grid offers no such step.",
        };
        let mut reply = reply_of(match checked.format {
            Format::Json => {
                let steps = hints.iter().map(|hint| Record::of(hint.shown(stage), stage)).collect();
                let wrong = hints.iter().filter(|_| stage == Stage::Step).flat_map(Hint::mistakes);
                let name = |cell| mistake(coach, grid.as_deref().unwrap_or_default(), cell, checked);
                json::text(&Listing { steps, mistakes: wrong.map(name).collect() })
            }
            Format::Svg => match hints.first() {
                Some(hint) => hint.to_svg(stage),
                None => Scene::bare(&coach.start, &coach.board).to_svg(nothing),
            },
            Format::Own { .. } => {
                let steps = Vec::from_iter(hints.iter().flat_map(|hint| hint.shown(stage)).cloned());
                Walkthrough::new(&steps).at(stage).to_html()
            }
            Format::Pretty if !hints.is_empty() => {
                Vec::from_iter(hints.iter().map(|hint| self.drawn(hint, checked.colour))).join("\n")
            }
            format if hints.is_empty() && (!self.lists_all || format == Format::Pretty) => line(nothing),
            _ => hints.iter().map(|hint| line(&hint.text(stage))).collect(),
        });
        reply.status = Some(status);
        reply.fields = hints.iter().take(1).map(|hint| hint.text(stage)).collect();
        reply.note = (!coach.is_unique()).then(|| Error::SeveralSolutions.to_string());
        Ok(reply)
    }

    fn drawn(&self, hint: &Hint, colour: bool) -> String {
        let steps = hint.shown(self.stage);
        let numbered = steps.iter().zip(1..).map(|(step, number)| {
            let words = match self.stage {
                Stage::Step => titled(step, (steps.len() > 1).then_some(number), colour),
                stage => paragraph(&step.text_at(stage), ""),
            };
            step.to_terminal(self.stage, colour) + &words
        });
        Vec::from_iter(numbered).join("\n")
    }
}

/// A wrong entry as `r3c4=7`, and other mistakes by their cells.
fn mistake(coach: &Coach, grid: &[Written], cell: &quandary_puzzle::Cell, checked: &Checked<'_>) -> String {
    match coach.start.structure.cells.binary_search(cell).map(|at| &grid[at]) {
        Ok(&Written::Entry(value)) => format!("{cell}={}", checked.puzzle.symbol(value)),
        Ok(Written::Other(text)) => format!("{cell}={text}"),
        _ => cell.to_string(),
    }
}

impl CustomVerb for HintVerb {
    fn name(&self) -> &'static str {
        if self.lists_all { "hint --all" } else { "hint" }
    }

    fn forms(&self) -> &[Export] {
        const MANY: &[Export] = &[
            Export::block("pretty"),
            Export::block("plain"),
            Export::block("line"),
            Export::line("json"),
            Export::document("html"),
        ];
        if self.lists_all { MANY } else { ONE }
    }

    fn columns(&self) -> &'static [&'static str] {
        &["hint"]
    }

    fn shows_solutions(&self) -> bool {
        false
    }

    fn responder(&self) -> Responder<'_> {
        responder(|coach, checked| self.reply(coach, checked))
    }
}
