//! What the puzzles that missed a range have been like, and when that is reason to give up.

use std::time::Duration;

use web_time::Instant;

use super::RatingRange;
use crate::rating::Rating;
use crate::structure::Structure;

/// How long to go on after the last progress: if the range looks out of reach, and if it may only be rare.
const HOPELESS: Duration = Duration::from_secs(1);
const RARE: Duration = Duration::from_secs(30);
/// The ratings, in tenths, that no technique over groups has, beside those under 1.0.
const GAPS: [usize; 18] = [11, 13, 14, 16, 18, 21, 22, 24, 27, 31, 33, 35, 37, 39, 41, 43, 63, 64];

pub(super) struct Tally {
    range: RatingRange,
    tries: usize,
    too_hard: usize,
    /// The highest rating under the range, and how many new puzzles, as against variations, have had it.
    nearest: Option<(Rating, usize)>,
    progressed: Instant,
}

impl Tally {
    pub fn new(range: RatingRange) -> Self {
        Self { range, tries: 0, too_hard: 0, nearest: None, progressed: Instant::now() }
    }

    pub fn not_unique(&mut self) {
        self.tries += 1;
    }

    pub fn too_hard(&mut self) {
        (self.tries, self.too_hard) = (self.tries + 1, self.too_hard + 1);
    }

    pub fn too_easy(&mut self, rating: Rating, is_new: bool) {
        self.tries += 1;
        match &mut self.nearest {
            Some((nearest, times)) if rating <= *nearest => {
                *times += usize::from(is_new && rating == *nearest)
            }
            _ => (self.nearest, self.progressed) = (Some((rating, 1)), Instant::now()),
        }
    }

    /// Why to stop, if it is time to. With a timeout of the user's, a rare puzzle is waited for.
    pub fn refusal(&self, has_timeout: bool) -> Option<String> {
        let is_hopeless = match self.nearest {
            None => self.tries >= 2000,
            Some((nearest, times)) => {
                let is_far = nearest.0 + 15 < self.range.least.0;
                self.too_hard == 0 && (times >= 200 || is_far && self.tries >= 100)
            }
        };
        let patience = if is_hopeless { HOPELESS } else { RARE };
        let may_stop = is_hopeless || !has_timeout && self.tries >= 20;
        (may_stop && self.progressed.elapsed() > patience).then(|| {
            let reached = match (self.nearest, self.too_hard) {
                (None, 0) => "none had exactly one solution".to_owned(),
                (None, _) => "all with one solution were harder".to_owned(),
                (Some((nearest, _)), 0) => format!("the hardest was rated {nearest}"),
                (Some((nearest, _)), harder) => {
                    format!("{harder} were harder, and the rest rated up to {nearest}")
                }
            };
            let advice =
                if is_hopeless { "" } else { ". Widen the range, or give a --timeout to search for longer" };
            format!("no such puzzle came of {} tries: {reached}{advice}", self.tries)
        })
    }

    /// Why no puzzle with these rules can be in the range, if the scale itself says so.
    pub fn gap(&self, structure: &Structure) -> Option<String> {
        let is_rating = |tenths: &usize| {
            *tenths >= 10 && !GAPS.contains(tenths) && (*tenths != 29 || structure.has_corners)
        };
        let (least, most) = (self.range.least.0, self.range.most?.0);
        let above = (least..).find(is_rating).filter(|&above| above > most && structure.rules.is_empty())?;
        Some(match (0..least).rfind(is_rating) {
            Some(below) => {
                format!("no step has such a rating; the nearest are {} and {}", Rating(below), Rating(above))
            }
            None => format!("no step is rated under {}", Rating(above)),
        })
    }
}
