//! The verb `steps`.

use quandary_puzzle::{Checked, CustomVerb, Export, Format, Reply, Responder};

use super::json::{self, Record};
use super::{bold, line, paragraph, reply_of, responder, titled};
use crate::coach::Coach;
use crate::error::Error;
use crate::picture::{Scene, Walkthrough};
use crate::stage::Stage;
use crate::step::Step;

/// In a terminal, up to so many singles in a row share a picture.
const SINGLES_DRAWN: usize = 12;

/// Gives each puzzle's whole way to the solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepsVerb;

impl CustomVerb for StepsVerb {
    fn name(&self) -> &'static str {
        "steps"
    }

    fn forms(&self) -> &[Export] {
        const FORMS: &[Export] = &[
            Export::block("pretty"),
            Export::block("plain"),
            Export::block("line"),
            Export::line("json"),
            Export::line("table"),
            Export::document("html"),
        ];
        FORMS
    }

    fn columns(&self) -> &'static [&'static str] {
        &["steps"]
    }

    fn responder(&self) -> Responder<'_> {
        responder(reply)
    }
}

/// If a limit is reached, it has the steps so far.
fn reply(coach: &Coach, checked: &Checked<'_>) -> Result<Reply, Error> {
    let (format, mut stopped) = (checked.format, None);
    let (mut steps, mut text, mut count) = (Vec::new(), String::new(), 0);
    for step in coach.steps()? {
        match (step, format) {
            (Err(Error::Puzzle(quandary_puzzle::Error::Stopped(cause))), _) => stopped = Some(cause),
            // A step holds its whole grid, so only those that are to be drawn are kept.
            (step, Format::Pretty | Format::Own { .. }) => steps.push(step?),
            (step, Format::Json) => {
                text += if text.is_empty() { "" } else { "," };
                text += &json::text(&Record::of(&[step?], Stage::Step));
            }
            (step, _) => (text, count) = (text + &line(&step?.text()), count + 1),
        }
    }
    let mut reply = reply_of(match format {
        Format::Json => format!("{{\"steps\":[{text}]}}"),
        Format::Own { .. } if stopped.is_some() => String::new(),
        Format::Own { .. } => Walkthrough::new(&steps).to_html(),
        Format::Pretty => drawn(coach, &steps, checked.colour),
        _ => text,
    });
    reply.stopped = stopped;
    reply.fields.extend(stopped.is_none().then(|| usize::to_string(&count)));
    Ok(reply)
}

fn drawn(coach: &Coach, steps: &[Step], colour: bool) -> String {
    let (mut out, mut numbers, mut end) = (String::new(), 1.., coach.start.clone());
    let together = SINGLES_DRAWN.max(coach.board.rows());
    for run in steps.chunk_by(|a, b| a.is_single() && b.is_single()).flat_map(|run| run.chunks(together)) {
        if let [step] = run {
            out += &(step.to_terminal(Stage::Step, colour) + &titled(step, numbers.next(), colour));
        } else {
            out += &Scene::of_placements(&run[0], run).to_terminal(colour);
            for (step, number) in run.iter().zip(&mut numbers) {
                out += &paragraph(&format!("{number}. {step}"), "");
            }
        }
        out.push('\n');
        run.iter().for_each(|step| step.finding.apply(&mut end));
    }
    if end.is_solved() {
        let hardest = steps.iter().map(Step::rating).max().unwrap_or_default();
        let (count, plural) = (steps.len(), if steps.len() == 1 { "" } else { "s" });
        out += &Scene::bare(&end, &coach.board).to_terminal(colour);
        out += &(bold(
            &format!("solved in {count} step{plural}, of which the hardest is rated {hardest}"),
            colour,
        ) + "\n");
    }
    out
}
