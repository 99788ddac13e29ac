//! The named techniques, a family to a file.

pub(crate) mod fish;
pub(crate) mod intersections;
pub(crate) mod singles;
pub(crate) mod subsets;
pub(crate) mod wings;

use crate::finding::Technique;

impl Technique {
    /// Every technique, roughly from the easiest.
    pub fn all() -> impl Iterator<Item = &'static Technique> {
        [&singles::HIDDEN, &singles::NAKED, &intersections::POINTING, &intersections::CLAIMING]
            .into_iter()
            .chain(&subsets::NAKED)
            .chain(&subsets::HIDDEN)
            .chain(&fish::FISH)
            .chain(&wings::WINGS)
    }

    /// The technique of this name.
    pub fn named(name: &str) -> Option<&'static Technique> {
        Technique::all().find(|technique| technique.name == name)
    }
}
