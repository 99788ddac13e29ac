//! The named techniques, a family to a file.

pub(crate) mod aligned;
mod almost_locked;
mod alternating;
pub(crate) mod chains;
mod colouring;
pub(crate) mod common_peers;
mod finned_fish;
pub(crate) mod fish;
pub(crate) mod intersections;
mod simplest;
pub(crate) mod singles;
pub(crate) mod subsets;
#[cfg(test)]
mod tests;
mod turbot_fish;
pub(crate) mod uniqueness;
mod w_wing;
pub(crate) mod wings;
mod x_chain;
mod xy_chain;

use crate::finding::Technique;

/// The patterns that players know by name and that are not on the ladder, from the easiest. A hint may give one in
/// place of a forcing chain.
pub(crate) static FRIENDLY: [&Technique; 14] = [
    &turbot_fish::SKYSCRAPER,
    &turbot_fish::KITE,
    &finned_fish::FINNED[0],
    &turbot_fish::TURBOT_FISH,
    &turbot_fish::EMPTY_RECTANGLE,
    &w_wing::W_WING,
    &xy_chain::REMOTE_PAIR,
    &colouring::COLOURING,
    &finned_fish::FINNED[1],
    &finned_fish::FINNED[2],
    &x_chain::X_CHAIN,
    &xy_chain::XY_CHAIN,
    &almost_locked::ALS_XZ,
    &almost_locked::ALS_XY_WING,
];

impl Technique {
    /// Every technique, roughly from the easiest.
    pub fn all() -> impl Iterator<Item = &'static Technique> {
        [&singles::HIDDEN, &singles::NAKED, &intersections::POINTING, &intersections::CLAIMING]
            .into_iter()
            .chain([&common_peers::COMMON_PEER])
            .chain(&subsets::NAKED)
            .chain(&subsets::HIDDEN)
            .chain(&fish::FISH)
            .chain(&wings::WINGS)
            .chain(FRIENDLY)
            .chain(&uniqueness::loops::LOOPS)
            .chain([&uniqueness::grave::GRAVE])
            .chain(&aligned::ALIGNED)
            .chain(&chains::linear::LINEAR)
            .chain(&chains::forcing::FORCING)
            .chain(crate::rules::techniques())
    }

    /// The technique of this name.
    pub fn named(name: &str) -> Option<&'static Technique> {
        Technique::all().find(|technique| technique.name == name)
    }
}
