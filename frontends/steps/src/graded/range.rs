//! The ratings that are asked for.

use std::fmt;
use std::str::FromStr;

use crate::grade::Grade;
use crate::rating::Rating;

/// The ratings from one to another, or from one upwards. It is read from `hard`, `4.2`, `3.0-4.5`, `easy-hard` or `9+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingRange {
    pub(super) least: Rating,
    pub(super) most: Option<Rating>,
}

impl RatingRange {
    /// Whether the rating is one of them.
    pub fn contains(self, rating: Rating) -> bool {
        self.least <= rating && self.most.is_none_or(|most| rating <= most)
    }
}

impl From<Grade> for RatingRange {
    fn from(grade: Grade) -> Self {
        let harder = Grade::ALL.into_iter().find(|&other| other > grade);
        Self { least: grade.least(), most: harder.map(|other| Rating(other.least().0 - 1)) }
    }
}

impl FromStr for RatingRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().replace("..", "-");
        let (from, to) = text.split_once(['-', '–', '+']).unwrap_or((&text, &text));
        let most = if to.is_empty() { None } else { part(to)?.most };
        let least = part(from)?.least;
        if most.is_some_and(|most| most < least) {
            return Err("expected the easier end of the range first".to_owned());
        }
        Ok(Self { least, most })
    }
}

/// A grade, or one rating.
fn part(text: &str) -> Result<RatingRange, String> {
    let text = text.trim();
    if let Some(grade) = Grade::ALL.into_iter().find(|grade| grade.name().eq_ignore_ascii_case(text)) {
        return Ok(grade.into());
    }
    let (whole, tenths) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let tenths = match tenths.trim_end_matches('0').as_bytes() {
        [] => Some(0),
        &[digit @ b'1'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => None,
    };
    let rating = whole.parse::<u8>().ok().zip(tenths).map(|(whole, tenths)| usize::from(whole) * 10 + tenths);
    rating.map(|tenths| RatingRange { least: Rating(tenths), most: Some(Rating(tenths)) }).ok_or_else(|| {
        let grades = Grade::ALL.map(Grade::name).join(", ");
        format!("expected {grades}, a rating in tenths such as 4.2, or a range such as 3.0-4.5")
    })
}

impl fmt::Display for RatingRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (Grade::ALL.into_iter().find(|&grade| *self == grade.into()), self.most) {
            (Some(grade), _) => out.write_str(grade.name()),
            (_, None) => write!(out, "{}+", self.least),
            (_, Some(most)) if most == self.least => write!(out, "{most}"),
            (_, Some(most)) => write!(out, "{}-{most}", self.least),
        }
    }
}
