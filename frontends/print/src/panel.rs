//! Lays one puzzle out in a rectangle: its heading, its grid, and its words under that.

use quandary_puzzle::{Element, Label, Point, Sketch};

use crate::Fonts;
use crate::words::{LEADING, Line, Setter};

/// The sizes of type that are tried, in points.
const SIZES: [f64; 8] = [12.0, 11.0, 10.0, 9.0, 8.0, 7.0, 6.5, 6.0];
/// Words may take this share of a panel's height before their type gets smaller, and the second at the very most.
const SHARES: [f64; 2] = [0.36, 0.5];
/// A cell is never printed larger than this, in points.
const LARGEST_CELL: f64 = 52.0;
/// Room for the outline, in a sketch's units.
const EDGE: f64 = 2.0;

/// Some elements, scaled and then moved.
pub(crate) struct Layer {
    pub(crate) elements: Vec<Element>,
    pub(crate) scale: f64,
    pub(crate) offset: Point,
}

/// A sketch, and the texts on the left and on the right of its heading.
pub(crate) struct Panel {
    pub(crate) sketch: Sketch,
    pub(crate) heading: [String; 2],
}

pub(crate) struct Laid {
    pub(crate) layers: [Layer; 2],
    /// How much of the rectangle is used.
    pub(crate) height: f64,
    /// The lines that found no room.
    pub(crate) rest: Vec<Line>,
}

impl Layer {
    /// Lines of words, from a top left corner down.
    pub(crate) fn of_lines(lines: impl IntoIterator<Item = Line>, offset: Point) -> Self {
        let lowered = |(row, line): (u32, Line)| {
            line.into_iter().map(move |label| {
                Element::Text(Label {
                    at: (label.at.0, (f64::from(row) * LEADING + 1.0) * label.size),
                    ..label
                })
            })
        };
        Self { elements: (0..).zip(lines).flat_map(lowered).collect(), scale: 1.0, offset }
    }
}

/// A bold text on the left of a line, made smaller if it must be, and a plain one on the right.
pub(crate) fn heading(
    [left, right]: [&str; 2],
    (width, size): (f64, f64),
    baseline: f64,
    fonts: &Fonts<'_>,
) -> [Element; 2] {
    let taken = fonts.width(right, false) * size * 0.85;
    let fitting = size.min((width - taken - size).max(width / 3.0) / fonts.width(left, true));
    let right = Label { colour: [0x44; 3], ..Label::new(right, (width - taken, baseline), size * 0.85) };
    [Label { is_bold: true, ..Label::new(left, (0.0, baseline), fitting) }, right].map(Element::Text)
}

impl Panel {
    /// The width and the height of its grid.
    pub(crate) fn size(&self) -> Point {
        let [left, top, right, bottom] = self.sketch.bounds;
        (right - left + 2.0 * EDGE, bottom - top + 2.0 * EDGE)
    }

    pub(crate) fn lay_out(self, (x, y): Point, (width, height): Point, fonts: &Fonts<'_>) -> Laid {
        let (grid_width, grid_height) = self.size();
        let title_size = (width / 22.0).clamp(7.0, 14.0);
        let top = if self.heading == [""; 2] { 0.0 } else { 1.6 * title_size };
        let fullest = (width / grid_width).min(LARGEST_CELL / Sketch::CELL);
        let room = (SHARES[0] * height).max(height - top - fullest * grid_height);
        let set = |size: f64| (size, Setter { fonts, width, size }.lines(&self.sketch));
        let depth =
            |size: f64, lines: usize| if lines == 0 { 0.0 } else { (lines as f64 + 0.6) * LEADING * size };
        let mut settings = SIZES.into_iter().filter(|&size| size <= (width / 30.0).max(7.0)).map(set);
        // Small type is worse than a small grid.
        let fits = |(size, lines): &(f64, Vec<Line>)| {
            depth(*size, lines.len()) <= if *size > 9.0 { room } else { room.max(SHARES[1] * height) }
        };
        let (size, mut lines) =
            settings.find(fits).unwrap_or_else(|| set(9.0_f64.min((width / 30.0).max(6.0))));
        let most = (room.max(SHARES[1] * height) / (LEADING * size) - 0.59) as usize;
        let rest = lines.split_off(lines.len().min(most));

        let scale = fullest.min((height - top - depth(size, lines.len())) / grid_height);
        let indent = (width - scale * grid_width) / 2.0;
        let words_top = top + scale * grid_height + 0.6 * LEADING * size;
        let used = top + scale * grid_height + depth(size, lines.len());
        // With no words, the heading keeps to the grid's own width.
        let (start, span) = if lines.is_empty() && 2.0 * indent < width / 2.0 {
            (indent, width - 2.0 * indent)
        } else {
            (0.0, width)
        };
        let mut words = Layer::of_lines(lines, (x + start, y + words_top));
        words.elements.extend(heading(
            self.heading.each_ref().map(String::as_str),
            (span, title_size),
            title_size - words_top,
            fonts,
        ));
        let [left, upper, ..] = self.sketch.bounds;
        let offset = (x + indent + scale * (EDGE - left), y + top + scale * (EDGE - upper));
        Laid { layers: [Layer { elements: self.sketch.elements, scale, offset }, words], height: used, rest }
    }
}
