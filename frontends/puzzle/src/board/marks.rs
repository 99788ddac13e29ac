//! What a board shows beside its cells and values: cages, lines, shapes, text and lists.

use super::{Board, Cell};

/// A point on or around a [`Board`]: the centre of a cell, a point between cells, or one outside the grid.
///
/// ```
/// use quandary_puzzle::{Board, Cell, Place};
///
/// let mut board = Board::new(4, 4);
/// board.add_text(Place::between(Cell::new(0, 0), Cell::new(0, 1)), "<");
/// board.add_text(Place::at(-1, 2), "3"); // above the third column
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// In half cells from the top left corner, so that centres are odd and edges even.
    pub(crate) y: isize,
    pub(crate) x: isize,
}

impl Place {
    /// The place that is so many half cells further down and across.
    #[must_use]
    pub fn toward(self, down: isize, across: isize) -> Self {
        Self { y: self.y + down, x: self.x + across }
    }

    /// The centre of the cell in this row and column, which may be outside the grid: -1 is just above
    /// it, or just to its left.
    pub const fn at(row: isize, column: isize) -> Self {
        Self { y: 2 * row + 1, x: 2 * column + 1 }
    }

    /// Half way between two centres: the edge or the corner that two neighbours share.
    pub fn between(a: impl Into<Self>, b: impl Into<Self>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { y: a.y.midpoint(b.y), x: a.x.midpoint(b.x) }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::at(cell.row as isize, cell.column as isize)
    }
}

/// A small figure on a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A grey disc behind a value: a thermometer's bulb, or an odd cell.
    Disc,
    /// A grey square behind a value: an even cell.
    Square,
    /// A circle round a value: the start of an arrow.
    Ring,
    /// A black dot, for an edge.
    BlackDot,
    /// A white dot, for an edge.
    WhiteDot,
    /// A coloured disc behind a value.
    Bulb(Ink),
    /// A ring that hides the lines under it: the end of a line.
    Bead,
    /// The same, as a square on its corner.
    Diamond,
    /// A small square round a text.
    Frame,
    /// Angles that point out of a cell: it is greater than its neighbours.
    Peak,
    /// Angles that point into it.
    Pit,
}

/// The colour of a line on a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// The grey of [`Shape::Disc`].
    Grey,
    /// Light blue.
    Blue,
    /// Light green.
    Green,
    /// Light purple.
    Purple,
    /// Light orange.
    Orange,
    /// A deeper blue.
    Azure,
    /// Between blue and green.
    Teal,
    /// Yellow.
    Yellow,
    /// Between orange and pink.
    Peach,
    /// Light red.
    Red,
    /// Between purple and blue.
    Lavender,
    /// Light brown.
    Brown,
    /// A darker grey, for a thin line.
    Silver,
}

/// What shows where the cells of a [`Board`] are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// Lines, with a border round the whole grid.
    #[default]
    Lines,
    /// A dot at each corner. What is round the grid counts as region 0, so a border can be a loop.
    Dots,
    /// Nothing but the borders, as with dots.
    Blank,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub(crate) ruling: Ruling,
    /// The first and the last cell in reading order, and the number of strands.
    pub(crate) links: Vec<(Cell, Cell, usize)>,
    /// The middles of the edges that are borders, whatever the regions.
    pub(crate) bars: std::collections::BTreeSet<Place>,
    pub(crate) title: String,
    pub(crate) instruction: String,
    pub(crate) rules: Vec<String>,
    pub(crate) has_white_blocks: bool,
    pub(crate) shaded: Vec<(Cell, Ink)>,
    pub(crate) cages: Vec<(Vec<Cell>, String)>,
    pub(crate) lines: Vec<(Vec<Place>, Ink)>,
    pub(crate) arrows: Vec<Vec<Place>>,
    pub(crate) pills: Vec<Vec<Place>>,
    /// The greater cell, and the lesser.
    pub(crate) signs: Vec<(Cell, Cell)>,
    pub(crate) shapes: Vec<(Place, Shape)>,
    pub(crate) texts: Vec<(Place, String)>,
    outside_clues: std::collections::BTreeSet<Place>,
    pub(crate) candidates: Vec<(Cell, Vec<i64>)>,
    pub(crate) lists: Vec<(String, Vec<String>)>,
    /// Lists that only a terminal shows.
    pub(crate) legends: Vec<(String, Vec<String>)>,
    pub(crate) glyphs: Vec<(i64, String)>,
    /// The cells that a diagnosis points at.
    pub(crate) flagged: Vec<Cell>,
}

/// Marks are only drawn: the rules that they stand for belong in the model. A terminal shows them as well as
/// its characters can.
impl Board {
    /// Sets a heading for the printed page.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.marks.title = title.into();
    }

    /// The heading, which may be empty.
    pub fn title(&self) -> &str {
        &self.marks.title
    }

    /// Says what the solver is to do, for a booklet.
    pub fn set_instruction(&mut self, text: impl Into<String>) {
        self.marks.instruction = text.into();
    }

    /// Adds a further rule in words, which is printed with the unsolved grid.
    pub fn add_rule(&mut self, text: impl Into<String>) {
        self.marks.rules.push(text.into());
    }

    /// Prints the blocks as bare paper, where they are so many that dark ones would fill the page.
    pub fn leave_blocks_white(&mut self) {
        self.marks.has_white_blocks = true;
    }

    /// Each cage's cells, in reading order, and its label.
    pub fn cages(&self) -> impl Iterator<Item = (&[Cell], &str)> {
        self.marks.cages.iter().map(|(cells, label)| (&cells[..], &**label))
    }

    /// Sets how the grid itself is drawn.
    pub fn set_ruling(&mut self, ruling: Ruling) {
        self.marks.ruling = ruling;
    }

    /// Joins two cells by so many thin, parallel lines, which stop short of both.
    ///
    /// # Panics
    /// If the cells share neither a row nor a column.
    pub fn add_link(&mut self, a: Cell, b: Cell, strands: usize) {
        assert!(a.row == b.row || a.column == b.column, "{a} and {b} are not in line");
        let (first, last) = if self.index(a) < self.index(b) { (a, b) } else { (b, a) };
        self.marks.links.extend((strands > 0).then_some((first, last, strands)));
    }

    /// Draws the edge between two neighbours as a border.
    pub fn add_bar(&mut self, a: Cell, b: Cell) {
        self.marks.bars.insert(Place::between(a, b));
    }

    /// Tints a cell, as for an extra region.
    pub fn shade(&mut self, cell: Cell) {
        self.tint(cell, Ink::Grey);
    }

    /// Tints a cell in a colour.
    pub fn tint(&mut self, cell: Cell, ink: Ink) {
        self.index(cell);
        self.marks.shaded.push((cell, ink));
    }

    /// Outlines some cells with dashes. The label, which may be empty, goes in the first of them.
    pub fn add_cage(&mut self, cells: impl IntoIterator<Item = Cell>, label: impl Into<String>) {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_by_cached_key(|&cell| self.index(cell));
        self.marks.cages.push((cells, label.into()));
    }

    /// Draws a broad line through some places.
    pub fn add_line(&mut self, places: impl IntoIterator<Item = impl Into<Place>>, ink: Ink) {
        self.marks.lines.push((places.into_iter().map(Into::into).collect(), ink));
    }

    /// Draws a thin arrow through some places. It starts clear of a ring or a text at the first.
    pub fn add_arrow(&mut self, places: impl IntoIterator<Item = impl Into<Place>>) {
        self.marks.arrows.push(places.into_iter().map(Into::into).collect());
    }

    /// Draws one long ring round some cells.
    pub fn add_pill(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.marks.pills.push(cells.into_iter().map(Into::into).collect());
    }

    /// Draws the sign that one of two neighbours is the greater.
    pub fn add_sign(&mut self, greater: Cell, less: Cell) {
        self.marks.signs.push((greater, less));
    }

    /// Draws a shape.
    pub fn add_shape(&mut self, place: impl Into<Place>, shape: Shape) {
        self.marks.shapes.push((place.into(), shape));
    }

    /// Writes a short text between cells or outside the grid. In a cell, it takes the value's place, and at
    /// a corner it stands in a circle.
    pub fn add_text(&mut self, place: impl Into<Place>, text: impl Into<String>) {
        self.marks.texts.push((place.into(), text.into()));
    }

    /// Writes a clue outside the grid, and returns where. If another is there, it moves on by `outwards`, in cells
    /// down and across.
    pub fn add_outside_clue(
        &mut self,
        mut place: Place,
        outwards: (isize, isize),
        text: impl Into<String>,
    ) -> Place {
        const DEEPEST: usize = 8;
        for _ in 0..DEEPEST {
            if self.marks.outside_clues.insert(place) {
                break;
            }
            place = place.toward(2 * outwards.0, 2 * outwards.1);
        }
        self.add_text(place, text);
        place
    }

    /// Pencils values into a cell, to be shown while it is empty.
    pub fn add_candidates(&mut self, cell: Cell, values: impl IntoIterator<Item = i64>) {
        self.index(cell);
        self.marks.candidates.push((cell, values.into_iter().collect()));
    }

    /// Adds a list under the unsolved grid, such as the words of one length.
    pub fn add_list(
        &mut self,
        heading: impl Into<String>,
        items: impl IntoIterator<Item = impl Into<String>>,
    ) {
        self.marks.lists.push((heading.into(), items.into_iter().map(Into::into).collect()));
    }

    /// Like [`add_list`](Self::add_list), but only for a terminal: words for the marks that it cannot draw.
    pub fn add_legend(&mut self, heading: impl Into<String>, items: Vec<String>) {
        self.marks.legends.push((heading.into(), items));
    }

    /// Draws a value as this text, in place of its [symbol](crate::Parts::symbol).
    pub fn set_glyph(&mut self, value: i64, text: impl Into<String>) {
        self.marks.glyphs.push((value, text.into()));
    }
}
