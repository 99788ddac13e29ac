//! The verb `rate`.

use quandary_puzzle::{Checked, CustomVerb, Export, Format, Reply, Responder};
use serde::Serialize;

use super::{bold, json, reply_of, responder};
use crate::coach::Coach;
use crate::error::Error;
use crate::finding::Technique;

/// Says how hard each puzzle is.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateVerb;

#[derive(Serialize)]
struct Record {
    rating: f64,
    grade: &'static str,
    hardest: Option<&'static str>,
    effort: f64,
}

impl CustomVerb for RateVerb {
    fn name(&self) -> &'static str {
        "rate"
    }

    fn forms(&self) -> &[Export] {
        const FORMS: &[Export] = &[
            Export::line("pretty"),
            Export::line("plain"),
            Export::line("line"),
            Export::line("json"),
            Export::line("table"),
        ];
        FORMS
    }

    fn columns(&self) -> &'static [&'static str] {
        &["rating", "grade", "effort"]
    }

    fn responder(&self) -> Responder<'_> {
        responder(reply)
    }
}

fn reply(coach: &Coach, checked: &Checked<'_>) -> Result<Reply, Error> {
    let difficulty = coach.rate()?;
    if matches!(checked.format, Format::Line | Format::Plain) {
        return Ok(reply_of(format!("{}\n", difficulty.rating)));
    }
    let (rating, grade) = (difficulty.rating, difficulty.rating.grade().name());
    let (hardest, effort) =
        (difficulty.hardest.map(Technique::name), (difficulty.effort * 100.0).round() / 100.0);
    let fields = vec![rating.to_string(), grade.to_owned(), effort.to_string()];
    let mut reply = reply_of(if checked.format == Format::Json {
        json::text(&Record { rating: json::number(rating), grade, hardest, effort })
    } else {
        let by = hardest.map(|name| format!(" for its hardest step, {name}")).unwrap_or_default();
        format!("{}: rated {rating}{by}; effort {effort}\n", bold(grade, checked.colour))
    });
    reply.fields = fields;
    Ok(reply)
}
