//! A drawing as a list of shapes and texts, from which SVG, PDF and PNG are all written.

mod board;
mod figures;
mod gantt;
mod graph;
pub(crate) mod picture;
pub(crate) mod svg;

use board::HALF;
pub(crate) use picture::Picture;

use crate::{Drawing, Puzzle};

/// Across and down.
pub type Point = (f64, f64);
/// Red, green and blue.
pub type Colour = [u8; 3];

pub(crate) const BLACK: Colour = [0; 3];
pub(crate) const WHITE: Colour = [255; 3];

/// How a line ends and turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nib {
    /// At its last point.
    Flat,
    /// Half its width further.
    Square,
    /// In a half circle.
    Round,
    /// Flat, and in dashes of 4 with gaps of 3.
    Dashed,
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub nib: Nib,
}

/// A line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// It has no control characters.
    pub text: String,
    /// The start of its baseline, or the middle if it `is_centred`.
    pub at: Point,
    /// The font's size.
    pub size: f64,
    /// That of the letters.
    pub colour: Colour,
    /// Whether `at` is its middle.
    pub is_centred: bool,
    /// Whether the font is bold.
    pub is_bold: bool,
    /// Whether the paper shows round the letters, over what is behind them.
    pub has_halo: bool,
    /// Its class in SVG, if any.
    pub class: &'static str,
}

/// One thing that is drawn.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Element {
    /// A filled rectangle, from its top left corner.
    Rectangle { corner: Point, size: Point, fill: Colour },
    /// A circle with an outline of 1.5, if it has an `edge`.
    Circle { centre: Point, radius: f64, fill: Option<Colour>, edge: Option<Colour> },
    /// Lines through each run of points. With a `fill`, the runs are closed.
    Path { runs: Vec<Vec<Point>>, pen: Pen, fill: Option<Colour> },
    /// A text.
    Text(Label),
}

/// A puzzle or its answer, drawn. On a board, the origin is the top left corner and a cell's side is [`Self::CELL`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sketch {
    /// From the back.
    pub elements: Vec<Element>,
    /// Their left, top, right and bottom.
    pub bounds: [f64; 4],
    /// The heading, which may be empty.
    pub title: String,
    /// What the solver is to do, which goes without saying beside a lone grid.
    pub instruction: String,
    /// The further rules in words, each a paragraph.
    pub rules: Vec<String>,
    /// The lists that a solver needs, each with its heading.
    pub lists: Vec<(String, Vec<String>)>,
}

impl Sketch {
    /// The side of a cell.
    pub const CELL: f64 = 2.0 * HALF;

    /// Draws a puzzle, or an answer to it.
    pub fn of<P: Puzzle>(puzzle: &P, answer: Option<&[i64]>) -> Self {
        match (P::PARTS.drawing)(puzzle, answer) {
            None => Self::of_picture(&Picture::new(puzzle, answer)),
            Some(Drawing::Board(board)) => Self::of_picture(&Picture::own(puzzle, *board, answer.is_some())),
            Some(Drawing::Gantt(chart)) => Self::of_chart(&chart),
            Some(Drawing::Graph(graph)) => Self::of_graph(&graph),
            Some(Drawing::Lines(lines)) => Self::of_lines(&lines),
        }
    }

    /// It as an SVG document.
    pub fn to_svg(&self) -> String {
        svg::document(self)
    }
}

impl Label {
    /// Black and plain, from its start.
    pub fn new(text: &str, at: Point, size: f64) -> Self {
        let text = crate::text::printable(text);
        Self { text, at, size, colour: BLACK, is_centred: false, is_bold: false, has_halo: false, class: "" }
    }
}

impl Pen {
    pub(crate) const fn new(colour: Colour, width: f64, nib: Nib) -> Self {
        Self { colour, width, nib }
    }
}
