//! A board for another crate to draw on, as a hint's picture does.

use super::{Picture, pretty};
use crate::sketch::svg;
use crate::{Board, Cell, Place, Sketch};

/// A board with its givens, regions and marks, but with no title, lists or candidates.
pub struct Figure<'a>(Picture<'a>);

impl<'a> Figure<'a> {
    /// The side of a cell in SVG. The grid's top left corner is the origin.
    pub const SIDE: f64 = Sketch::CELL;

    /// Takes a board, and how its puzzle writes a value.
    pub fn new(mut board: Board, symbol: impl Fn(i64) -> String + 'a) -> Self {
        board.marks.candidates.clear();
        Self(Picture::bare(board, Box::new(symbol), true))
    }

    /// How a value is drawn, with nothing in it that a terminal would obey.
    pub fn glyph(&self, value: i64) -> String {
        self.0.glyph(value)
    }

    /// The cells in which the board has a text in place of a value.
    pub fn written_cells(&self) -> impl Iterator<Item = Cell> {
        self.0.board.marks.texts.iter().filter_map(|(place, _)| self.0.cell_at(place.y, place.x))
    }

    /// Whether some cell has a small text in its corner.
    pub fn has_corner_text(&self) -> bool {
        !self.0.corners().is_empty()
    }

    /// SVG elements with no background, for centred text, and their left, top, right and bottom.
    pub fn to_svg(&self) -> (String, [f64; 4]) {
        let sketch = Sketch::of_picture(&self.0);
        (svg::elements(&sketch), sketch.bounds)
    }

    /// The board for a terminal, with its rows and columns named. Each of the `faces` is what to show in a cell, which
    /// may have escape sequences, and how wide that is.
    pub fn to_text(&self, faces: impl IntoIterator<Item = (Cell, (String, usize))>, colour: bool) -> String {
        let (mut board, (near, _)) = (self.0.board.clone(), self.0.extent());
        let outside = |edge: isize| (edge - 1 - (edge & 1)).min(-1);
        for row in 0..board.rows() as isize {
            board.add_text(Place { x: outside(near.x), ..Place::at(row, 0) }, format!("r{}", row + 1));
        }
        for column in 0..board.columns() as isize {
            board.add_text(Place { y: outside(near.y), ..Place::at(0, column) }, format!("c{}", column + 1));
        }
        let mut picture = Picture::bare(board, Box::new(|value| self.0.glyph(value)), true);
        picture.board.marks.glyphs.clear();
        picture.faces = faces.into_iter().collect();
        pretty::draw(&picture, colour)
    }
}
