//! What a rule's file is written with: the two kinds of description, and the parts that several rules share.

pub(super) mod checks;
mod diagram;
mod encoder;
pub(crate) mod fpuzzles;
mod grid_rule;
pub(super) mod innies;
pub(crate) mod iss;
mod kind;
mod limit;
mod mark;
pub(crate) mod placement;
pub(crate) mod segments;
mod sums;
mod unknown_regions;
mod wording;

pub(crate) use diagram::{Diagram, State};
pub(crate) use encoder::{Encoder, between_all, between_neighbours, each_among};
pub(crate) use grid_rule::{GridRule, Negative, Relation, Windows};
pub(crate) use iss::Iss;
pub(crate) use kind::{Filled, Fpuzzles, MANY, MarkKind, Site, Stroke};
pub(crate) use limit::{MAX_MARKED, MarkLimit};
pub(crate) use mark::{Draft, Mark};
pub(crate) use wording::{Claim, Wording};
