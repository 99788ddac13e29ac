//! The pictures that a puzzle may have beside its own grid.

use std::ops::Range;

use super::Board;

/// What [`Parts::drawing`](crate::Parts::drawing) gives for a terminal and for SVG.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drawing {
    /// A board that shows its givens and marks, and no other values.
    Board(Box<Board>),
    /// A schedule.
    Gantt(Gantt),
}

impl From<Board> for Drawing {
    fn from(board: Board) -> Self {
        Self::Board(board.into())
    }
}

impl From<Gantt> for Drawing {
    fn from(chart: Gantt) -> Self {
        Self::Gantt(chart)
    }
}

/// A Gantt chart: rows of bars along an axis of time.
///
/// ```
/// use quandary_puzzle::Gantt;
///
/// let mut chart = Gantt::new("done by 7");
/// chart.add_row("oven", [("bread", 0..4), ("cake", 4..7)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gantt {
    pub(crate) title: String,
    pub(crate) rows: Vec<(String, Vec<Bar>)>,
    pub(crate) labels: indexmap::IndexSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bar {
    /// A position in the chart's labels.
    pub(crate) label: usize,
    pub(crate) times: Range<i64>,
}

impl Gantt {
    /// A chart with no rows.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), rows: Vec::new(), labels: indexmap::IndexSet::new() }
    }

    /// Adds a row, with a label and a stretch of time for each bar. Bars with the same label have the same colour.
    pub fn add_row(
        &mut self,
        name: impl Into<String>,
        bars: impl IntoIterator<Item = (impl Into<String>, Range<i64>)>,
    ) {
        let bars = bars.into_iter().filter(|(_, times)| !times.is_empty());
        let bars = bars.map(|(label, times)| Bar { label: self.labels.insert_full(label.into()).0, times });
        let mut bars = Vec::from_iter(bars);
        bars.sort_by_cached_key(|bar| bar.times.start);
        self.rows.push((name.into(), bars));
    }
}
