//! `hint`, `steps` and `rate` for whole files: each is a [`CustomVerb`](quandary_puzzle::CustomVerb) of a
//! [`Run`](quandary_puzzle::Run).

mod grade;
mod hint;
mod json;
mod rate;
mod steps;

pub use grade::GradeVerb;
pub use hint::HintVerb;
use quandary_puzzle::text::printable;
use quandary_puzzle::{Checked, Reply, Responder};
pub use rate::RateVerb;
pub use steps::StepsVerb;

use crate::coach::Coach;
use crate::error::Error;
use crate::shapes::Shapes;
use crate::step::Step;
use quandary_puzzle::text::wrapped;

/// How wide a terminal's text is.
const WIDTH: usize = 79;

/// Gives each puzzle a coach. A puzzle with several solutions and no reply keeps its verdict.
fn responder<'a>(reply: impl Fn(&Coach, &Checked<'_>) -> Result<Reply, Error> + 'a) -> Responder<'a> {
    let mut shapes = Shapes::default();
    Box::new(move |checked| {
        let limits = checked.budget.left(None).map_err(quandary_puzzle::Error::Stopped)?;
        let coach = Coach::checked(checked.puzzle, checked.solutions, &mut shapes, limits)?;
        match reply(&coach, checked) {
            Ok(reply) => Ok(Some(reply)),
            Err(Error::SeveralSolutions) => Ok(None),
            Err(Error::Puzzle(error)) => Err(error),
            Err(error) => {
                let mut reply = Reply::default();
                (reply.status, reply.note) =
                    (Some(quandary_puzzle::Status::Unknown), Some(error.to_string()));
                Ok(Some(reply))
            }
        }
    })
}

fn reply_of(text: String) -> Reply {
    let mut reply = Reply::default();
    reply.text = text;
    reply
}

fn line(text: &str) -> String {
    printable(text) + "\n"
}

fn bold(text: &str, colour: bool) -> String {
    if colour { format!("\x1b[1m{text}\x1b[0m") } else { text.to_owned() }
}

/// A text for a terminal, in lines that start with `indent`.
fn paragraph(text: &str, indent: &str) -> String {
    wrapped(&printable(text), WIDTH - indent.len()).iter().map(|line| format!("{indent}{line}\n")).collect()
}

/// A step's technique and rating, and under them its sentence.
fn titled(step: &Step, number: Option<usize>, colour: bool) -> String {
    let number = number.map(|number| format!("{number}. ")).unwrap_or_default();
    let heading = bold(&format!("{number}{}", step.technique().name()), colour);
    let rating = if step.is_mistake() { String::new() } else { format!(" ({})", step.rating()) };
    format!("{heading}{rating}\n{}", paragraph(&step.text(), "   "))
}
