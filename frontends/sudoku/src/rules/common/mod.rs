//! What a rule's file is written with: the two kinds of description, and the parts that several rules share.

pub(super) mod checks;
mod encoder;
pub(crate) mod fpuzzles;
mod grid_rule;
pub(super) mod innies;
mod mark;
pub(super) mod placement;
mod wording;

pub(crate) use encoder::{Encoder, between_neighbours, each_among, pairs_where};
pub(crate) use grid_rule::{GridRule, Negative, Relation};
pub(crate) use mark::{Draft, Fpuzzles, Mark, MarkKind, Stroke};
pub(crate) use wording::{Claim, Wording};
