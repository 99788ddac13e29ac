//! One thing that a search did, in the puzzle's own terms.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use crate::text::{printable, printable_json};
use crate::{Board, Cell, Status};

/// The kind of an [`Event`]. It displays as its word in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A puzzle's search begins, with the givens filled in.
    Start,
    /// A guess is made.
    Guess,
    /// Values follow from the givens and the guesses.
    Force,
    /// A value is tested against those placed, and is illegal.
    Reject,
    /// A dead end is met.
    Fail,
    /// Guesses are taken back, with all that followed from them.
    Undo,
    /// Min-conflicts gives a variable that is in conflict a value anew.
    Repair,
    /// The search starts again from the top.
    Restart,
    /// The grid is a solution.
    Solve,
    /// The puzzle's search is over.
    End,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Guess => "guess",
            Self::Force => "force",
            Self::Reject => "reject",
            Self::Fail => "fail",
            Self::Undo => "undo",
            Self::Repair => "repair",
            Self::Restart => "restart",
            Self::Solve => "solve",
            Self::End => "end",
        })
    }
}

/// One step of a search. Emptying each event's [`cleared`](Self::cleared) cells, and then writing its
/// [`filled`](Self::filled) ones, gives the grid as the search has it.
///
/// It displays as a short phrase, such as `guess r1c3=4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub(super) action: Action,
    pub(super) depth: usize,
    pub(super) subject: String,
    pub(super) filled: Vec<(Cell, String)>,
    pub(super) cleared: Vec<Cell>,
    /// Present if its cells have names.
    pub(super) board: Option<Arc<Board>>,
}

impl Event {
    pub(crate) fn new(action: Action, depth: usize, subject: String) -> Self {
        Self { action, depth, subject, filled: Vec::new(), cleared: Vec::new(), board: None }
    }

    fn name(&self, cell: Cell) -> String {
        self.board.as_ref().map_or_else(|| cell.to_string(), |board| board.name(cell))
    }

    /// The start of puzzle number `index`.
    pub(crate) fn start(index: u64, board: &Board, symbol: impl Fn(i64) -> String) -> Self {
        let filled = board.open_cells().filter_map(|cell| Some((cell, symbol(board.given(cell)?)))).collect();
        Self { filled, ..Self::new(Action::Start, 0, index.to_string()) }
    }

    pub(crate) fn end(status: Status) -> Self {
        Self::new(Action::End, 0, status.to_string())
    }

    /// Whether there is anything to see of it on the board.
    pub(crate) fn shows(&self) -> bool {
        self.action != Action::Force || !self.filled.is_empty() || !self.cleared.is_empty()
    }

    /// What happened.
    pub fn action(&self) -> Action {
        self.action
    }

    /// How many guesses are in force after it. It is 0 at the start and the end.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// What was guessed or rejected, or the oldest guess undone: `r1c3=4`, or for a word `r1c1..r1c3=CAT`.
    /// At the start it is the puzzle's number in its file, at the end its status, and otherwise empty.
    pub fn subject(&self) -> &str {
        &self.subject
    }

    /// The cells that got a value, each with its symbol.
    pub fn filled(&self) -> &[(Cell, String)] {
        &self.filled
    }

    /// The cells that lost their value.
    pub fn cleared(&self) -> &[Cell] {
        &self.cleared
    }

    /// The event as one JSON object, with no line end.
    pub fn to_json(&self) -> String {
        let subject = |is_meant: bool| Some(&*self.subject).filter(|subject| is_meant && !subject.is_empty());
        let object = Object {
            event: self.action.to_string(),
            depth: self.depth,
            index: subject(self.action == Action::Start).and_then(|index| index.parse().ok()),
            status: subject(self.action == Action::End),
            choice: subject(!matches!(self.action, Action::Start | Action::End)),
            cleared: self.cleared.iter().map(|&cell| self.name(cell)).collect(),
            filled: self.filled.iter().map(|(cell, symbol)| (self.name(*cell), &**symbol)).collect(),
        };
        printable_json(&serde_json::to_string(&object).expect("every key is a string")).into_owned()
    }
}

/// An event as JSON has it.
#[derive(Serialize)]
struct Object<'a> {
    event: String,
    depth: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cleared: Vec<String>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    filled: IndexMap<String, &'a str>,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { action, subject, .. } = self;
        f.pad(&printable(&match (action, &self.filled[..]) {
            (Action::Force, [(cell, symbol)]) => format!("force {}={symbol}", self.name(*cell)),
            (Action::Force, []) => "propagate".to_owned(),
            (Action::Force, cells) => format!("force {} cells", cells.len()),
            (Action::Fail, _) => "dead end".to_owned(),
            (Action::Solve, _) => "solved".to_owned(),
            (Action::Start | Action::Restart, _) => action.to_string(),
            _ => format!("{action} {subject}"),
        }))
    }
}
