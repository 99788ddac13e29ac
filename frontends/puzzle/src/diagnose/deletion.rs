//! Makes a core minimal by leaving out one clue or rule at a time.

use indexmap::IndexSet;
use quandary_engine::{Literal, Solution};

use super::effort::Effort;

/// Assumptions that cannot hold together.
pub(super) type Core = IndexSet<Literal>;

/// Whether some assumptions can hold.
pub(super) enum Reply {
    Solved(Solution),
    Impossible(Core),
    /// The effort did not settle it.
    Open,
}

impl Reply {
    /// Asks in another way, if this left it open.
    pub(super) fn or_else(self, ask: impl FnOnce() -> Reply) -> Reply {
        if matches!(self, Reply::Open) { ask() } else { self }
    }
}

/// Deletion-based minimisation of some `items` that cannot hold together, in which each smaller core takes the place of
/// the last. The last item is tried first. Returns whether each one that is left is needed.
pub(super) fn shrink<T: Assumed>(
    items: &mut Vec<T>,
    effort: &Effort<'_>,
    rounds: impl Iterator<Item = u64>,
    mut ask: impl FnMut(&[T], u64) -> Reply,
) -> bool {
    let mut needed = IndexSet::new();
    for decisions in rounds {
        for candidate in items.clone().iter().rev().take_while(|_| !effort.is_spent()) {
            let position = items.iter().rposition(|item| item.literals() == candidate.literals());
            let Some(position) = position.filter(|_| !needed.contains(candidate.literals())) else {
                continue;
            };
            let rest = [&items[..position], &items[position + 1..]].concat();
            match ask(&rest, decisions) {
                Reply::Solved(_) => _ = needed.insert(candidate.literals().to_vec()),
                Reply::Impossible(core) => *items = within(rest, &core),
                Reply::Open => {}
            }
        }
        if items.iter().all(|item| needed.contains(item.literals())) {
            return true;
        }
    }
    items.is_empty()
}

/// Something that is assumed or left out as a whole.
pub(super) trait Assumed: Copy {
    fn literals(&self) -> &[Literal];
}

impl Assumed for &crate::Clue {
    fn literals(&self) -> &[Literal] {
        crate::Clue::literals(self)
    }
}

impl Assumed for Literal {
    fn literals(&self) -> &[Literal] {
        std::slice::from_ref(self)
    }
}

/// The items that take part in a core.
pub(super) fn within<T: Assumed>(items: impl IntoIterator<Item = T>, core: &Core) -> Vec<T> {
    items.into_iter().filter(|item| item.literals().iter().any(|literal| core.contains(literal))).collect()
}
