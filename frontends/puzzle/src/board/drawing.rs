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
    /// Vertices and edges.
    Graph(Graph),
    /// Lines of text.
    Lines(Vec<String>),
}

/// A graph whose vertices have their places.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// Each edge's ends, by their positions among the vertices.
    pub edges: Vec<[usize; 2]>,
}

/// A vertex of a [`Graph`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vertex {
    /// Its name.
    pub name: String,
    /// What stands beside the name, such as its value.
    pub note: String,
    /// To the right and down, in any unit.
    pub place: [i32; 2],
    /// The number of its colour, if it has one.
    pub colour: Option<usize>,
    /// Whether it should catch the eye.
    pub is_flagged: bool,
}

impl Graph {
    /// Where the places start on an axis, and how far they reach from there.
    pub(crate) fn span(&self, axis: usize) -> (f64, f64) {
        let all = self.vertices.iter().map(|vertex| vertex.place[axis]);
        let (low, high) = (all.clone().min().unwrap_or(0), all.max().unwrap_or(0));
        (low.into(), high.abs_diff(low).max(1).into())
    }

    /// Each vertex's place on a grid of so many columns and rows, which has room for all: the nearest that is free.
    pub(crate) fn on_grid(&self, size: [usize; 2]) -> Vec<[usize; 2]> {
        let span = [0, 1].map(|axis| self.span(axis));
        let ideal = |vertex: &Vertex| {
            [0, 1].map(|axis| {
                (f64::from(vertex.place[axis]) - span[axis].0) / span[axis].1 * (size[axis] - 1) as f64
            })
        };
        let ideals = Vec::from_iter(self.vertices.iter().map(ideal));
        let mut spots = Vec::from_iter((0..size[0] * size[1]).map(|spot| [spot % size[0], spot / size[0]]));
        let strain = |vertex: usize, spot: [usize; 2]| {
            ideals
                .get(vertex)
                .map_or(0.0, |ideal| (0..2).map(|axis| (ideal[axis] - spot[axis] as f64).powi(2)).sum())
        };
        // The spots beyond the last vertex are the free ones. Each exchange lowers the strain, so this ends.
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (a, b) in (0..ideals.len()).flat_map(|a| (a + 1..size[0] * size[1]).map(move |b| (a, b))) {
                if strain(a, spots[b]) + strain(b, spots[a]) + 1e-9
                    < strain(a, spots[a]) + strain(b, spots[b])
                {
                    spots.swap(a, b);
                    has_moved = true;
                }
            }
        }
        spots.truncate(ideals.len());
        spots
    }

    /// The edges whose ends exist.
    pub(crate) fn sound_edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.edges.iter().copied().filter(|ends| ends.iter().all(|&end| end < self.vertices.len()))
    }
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
