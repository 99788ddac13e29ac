//! The grade alone, for the heading of a printed puzzle.

use quandary_puzzle::{CustomVerb, Export, Responder};

use super::{reply_of, responder};
use crate::rating::Rating;

/// No puzzle above this is anything but extreme, so the slow steps need not be found.
const CEILING: Rating = Rating(74);

/// Replies with one word, such as `hard`.
#[derive(Clone, Copy, Debug, Default)]
pub struct GradeVerb;

impl CustomVerb for GradeVerb {
    fn name(&self) -> &'static str {
        "grade"
    }

    fn forms(&self) -> &[Export] {
        &[]
    }

    fn responder(&self) -> Responder<'_> {
        responder(|coach, _| {
            // The solution is then only a key that came with the puzzle, as in a crossword with clues.
            if coach.start.structure.domains.iter().all(|domain| domain.size() == 1) {
                return Ok(reply_of(String::new()));
            }
            let rating =
                coach.rate_up_to(CEILING)?.map_or(Rating(CEILING.0 + 1), |difficulty| difficulty.rating);
            Ok(reply_of(rating.grade().name().to_owned()))
        })
    }
}
