//! Steps in JSON.

use indexmap::IndexSet;
use serde::Serialize;

use crate::rating::Rating;
use crate::stage::Stage;
use crate::step::{Mark, Step};

/// What a stage does not show is left out.
#[derive(Serialize)]
pub(super) struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    technique: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remove: Option<Vec<String>>,
    rules: IndexSet<&'a str>,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Record<'a>>,
}

impl<'a> Record<'a> {
    /// One step, or several as the parts of one, which has the technique of the hardest.
    pub fn of(steps: &'a [Step], stage: Stage) -> Self {
        let hardest =
            steps.iter().rev().max_by_key(|step| step.rating()).filter(|_| stage >= Stage::Technique);
        let names = |marks: fn(&Step) -> Vec<Mark>| {
            (stage == Stage::Step)
                .then(|| steps.iter().flat_map(marks).map(|mark| mark.to_string()).collect())
        };
        let rules =
            steps.iter().filter(|step| stage == Stage::Step || !step.is_mistake()).flat_map(Step::rules);
        let parts = steps.chunks(1).filter(|_| steps.len() > 1);
        Record {
            technique: hardest.map(|step| step.technique().name()),
            rating: hardest.map(|step| number(step.rating())),
            place: names(Step::place),
            remove: names(Step::remove),
            rules: rules
                .take(if stage == Stage::Step { usize::MAX } else { 1 })
                .map(String::as_str)
                .collect(),
            text: Vec::from_iter(steps.iter().map(|step| step.text_at(stage))).join(" "),
            parts: parts.map(|part| Record::of(part, stage)).collect(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Listing<'a> {
    pub steps: Vec<Record<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<String>,
}

pub(super) fn number(rating: Rating) -> f64 {
    rating.tenths() as f64 / 10.0
}

pub(super) fn text(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("every key is a string")
}
