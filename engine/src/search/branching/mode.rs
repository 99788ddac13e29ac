//! The ways in which a search that learns chooses its guesses. Each is many times better than the others on some
//! models, so a free search gives them turns.

/// A turn ends at the first restart after this many conflicts, and some more for each turn before it.
const FIRST_TURN: u64 = 150;
const TURN_GROWTH: u64 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The model's own order, and then as in `Steady`.
    Model,
    /// Activity for each value left, holding on to the furthest assignment.
    Steady,
    /// The activity of single literals alone, as in a SAT solver.
    Literals,
}

#[derive(Clone)]
pub(super) struct Turns {
    pub mode: Mode,
    length: u64,
    conflicts: u64,
}

impl Turns {
    pub fn new(mode: Mode) -> Self {
        Turns { mode, length: FIRST_TURN, conflicts: 0 }
    }

    pub fn on_conflict(&mut self) {
        self.conflicts += 1;
    }

    pub fn on_restart(&mut self, has_model_order: bool) {
        if self.conflicts < self.length {
            return;
        }
        (self.length, self.conflicts) = (self.length + TURN_GROWTH, 0);
        self.mode = match (self.mode, has_model_order) {
            (Mode::Literals, true) => Mode::Model,
            (Mode::Literals, false) | (Mode::Model, true) => Mode::Steady,
            (Mode::Model, false) | (Mode::Steady, _) => Mode::Literals,
        };
    }
}
