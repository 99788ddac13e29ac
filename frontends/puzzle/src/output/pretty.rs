//! Draws a board for a terminal: a table with a column for each column of cells and each line between them.

use std::collections::{BTreeMap, BTreeSet};

use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::strokes::Strokes;
use crate::text::{in_lines, printable};
use crate::{Cell, Place, Role, Ruling, Shape};

/// Colours of the 256-colour palette that can be read on both light and dark backgrounds.
const PALETTE: [u8; 9] = [167, 172, 142, 71, 37, 33, 99, 170, 132];
/// The character where borders meet, indexed by up + 2 × down + 4 × left + 8 × right.
const JOINTS: [&str; 16] = [" ", "╵", "╷", "│", "╴", "╯", "╮", "┤", "╶", "╰", "╭", "├", "─", "┴", "┬", "┼"];
const DIM: &str = "2";
pub(super) const FLAGGED: &str = "1;97;41";
const LIST_WIDTH: usize = 76;

pub(crate) fn paint(text: &str, style: &str, colour: bool) -> String {
    if colour && !text.trim().is_empty() { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
}

struct Drawing<'a> {
    picture: &'a Picture<'a>,
    corners: BTreeMap<Cell, String>,
    texts: BTreeMap<Place, String>,
    /// Where a link passes: whether it runs across, its strands, and whether this is its middle.
    links: BTreeMap<Place, (bool, usize, bool)>,
    strokes: Strokes,
    flagged: BTreeSet<Cell>,
    corner_width: usize,
    glyph_width: usize,
    colour: bool,
}

/// Givens are bold and underlined, or in brackets without colour. Flagged cells are red, or between stars.
pub(crate) fn draw(picture: &Picture<'_>, colour: bool) -> String {
    let drawing = Drawing::new(picture, colour);
    let (near, far) = picture.extent();
    let is_dotted = picture.board.marks.ruling == Ruling::Dots;
    let is_used = |y, x| {
        let is_marked = drawing.texts.contains_key(&Place { y, x })
            || drawing.strokes.between.contains_key(&Place { y, x });
        is_dotted || is_marked || picture.is_border(y, x) || drawing.strokes.is_caged(y, x)
    };
    let text_width = |y, x| drawing.texts.get(&Place { y, x }).map_or(0, |text| text.width());
    let face_width = |y, x| Some(picture.faces.get(&picture.cell_at(y, x)?)?.1);
    let width = |x: isize| match (near.y..=far.y).map(|y| text_width(y, x)).max().unwrap_or(0) {
        _ if picture.cell_at(1, x).is_some() => {
            let faces = (near.y..=far.y).filter_map(|y| face_width(y, x));
            drawing.corner_width + faces.fold(drawing.glyph_width + 2, usize::max)
        }
        widest if x % 2 != 0 => widest + 1,
        widest => widest.max((near.y..=far.y).any(|y| is_used(y, x)).into()),
    };
    let widths: Vec<usize> = (near.x..=far.x).map(width).collect();

    let mut out = String::new();
    for y in (near.y..=far.y).filter(|&y| y % 2 != 0 || (near.x..=far.x).any(|x| is_used(y, x))) {
        let columns = (near.x..).zip(&widths).filter(|&(_, &width)| width > 0);
        let line: String = columns.map(|(x, &width)| drawing.entry(Place { y, x }, width)).collect();
        out += line.replace(&format!("\x1b[0m\x1b[{DIM}m─"), "─").trim_end();
        out.push('\n');
    }
    let marks = &picture.board.marks;
    for (heading, items) in marks.lists.iter().chain(&marks.legends).filter(|_| !picture.is_solved) {
        out += &format!(
            "{}\n  {}\n",
            paint(&printable(heading), "1", colour),
            in_lines(items, LIST_WIDTH).join("\n  ")
        );
    }
    out
}

impl<'a> Drawing<'a> {
    fn new(picture: &'a Picture<'a>, colour: bool) -> Self {
        let (marks, corners) = (&picture.board.marks, picture.corners());
        let dots = marks.shapes.iter().filter_map(|&(place, shape)| match shape {
            Shape::BlackDot => Some((place, "●".to_owned())),
            Shape::WhiteDot => Some((place, "○".to_owned())),
            _ => None,
        });
        let shown = |&(place, ref text): &(Place, String)| match (place.y % 2, place.x % 2) {
            (0, 0) if text.split(' ').all(|word| word.len() == 1) => {
                (place, printable(&text.replace(' ', "")))
            }
            _ => (place, printable(text)),
        };
        let texts: BTreeMap<Place, String> = dots.chain(marks.texts.iter().map(shown)).collect();
        let in_line = texts.iter().filter(|(place, _)| picture.cell_at(1, place.x).is_some());
        let glyphs =
            picture.board.cells().filter_map(|cell| Some(picture.glyph(picture.value(cell)?).width()));
        let mut links = BTreeMap::new();
        for &(first, last, strands) in &marks.links {
            let (from, to) = (Place::from(first), Place::from(last));
            let middle = Cell::new(first.row().midpoint(last.row()), first.column().midpoint(last.column()));
            let places = (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Place { y, x }));
            let between = places.filter(|&place| place != from && place != to);
            links.extend(between.map(|place| (place, (from.y == to.y, strands, place == middle.into()))));
        }
        Self {
            picture,
            links,
            strokes: Strokes::of(&picture.board, |place| picture.cell_at(place.y, place.x)),
            corner_width: corners.values().map(|text| text.width()).max().unwrap_or(0),
            glyph_width: glyphs
                .chain(in_line.map(|(_, text)| text.width() - 1.min(text.width())))
                .fold(1, usize::max),
            flagged: marks.flagged.iter().copied().collect(),
            corners,
            texts,
            colour,
        }
    }

    /// What stands at a place, padded to its column's width.
    fn entry(&self, place: Place, width: usize) -> String {
        let (Place { y, x }, picture) = (place, self.picture);
        let is_border = |y, x| picture.is_border(y, x);
        // An edge is nothing, a cage's outline, a region's border, or both.
        let edge = |y, x| usize::from(self.strokes.is_caged(y, x)) + 2 * usize::from(is_border(y, x));
        let across = |x| [" ", "┄", "─", "━"][edge(y, x)];
        let fill = if y % 2 == 0 { across(x) } else { " " };
        let pad = |width: usize| paint(&fill.repeat(width), DIM, self.colour);
        let is_flagged = picture.cell_at(y, x).is_some_and(|cell| self.flagged.contains(&cell));
        if let Some(text) = self.texts.get(&place) {
            let spare = width.saturating_sub(text.width());
            return match (is_flagged, self.colour) {
                (true, true) => paint(&format!("{:1$}{text} ", "", spare.saturating_sub(1)), FLAGGED, true),
                (true, false) => format!("{:*>1$}{text}*", "", spare.saturating_sub(1)),
                (false, _) => format!("{}{text}{}", pad(spare - spare.min(1)), pad(spare.min(1))),
            };
        }
        if let Some(&(stroke, style)) = self.strokes.between.get(&place) {
            let spare = width - 1;
            return match stroke {
                "═" => paint(&stroke.repeat(width), style, self.colour),
                _ => pad(spare - spare.min(1)) + &paint(stroke, style, self.colour) + &pad(spare.min(1)),
            };
        }
        if let Some(&(is_across, strands, is_middle)) = self.links.get(&place) {
            let stroke = [["│", "║", "┃"], ["─", "═", "━"]][usize::from(is_across)][strands.min(3) - 1];
            // More than two strands are one heavy line, with their number.
            let side = if is_across { stroke } else { " " };
            let last = if (3..10).contains(&strands) && is_middle { &strands.to_string() } else { side };
            let line = format!(
                "{}{stroke}{}",
                side.repeat(width.saturating_sub(2)),
                if width > 1 { last } else { "" }
            );
            return paint(&line, FLAGGED, self.colour && is_flagged);
        }
        if let Some((cell, (face, own))) =
            picture.cell_at(y, x).and_then(|cell| picture.faces.get_key_value(&cell))
        {
            let corner = self.corners.get(cell).map_or("", String::as_str);
            return paint(corner, DIM, self.colour) + &pad(width - corner.width() - own) + face;
        }
        let ruling = picture.board.marks.ruling;
        let line = match picture.cell_at(y, x) {
            Some(cell) if picture.board.is_omitted(cell) => " ".repeat(width),
            Some(cell) if picture.board.is_blocked(cell) => "░".repeat(width),
            Some(cell) if ruling != Ruling::Lines && !is_flagged && self.is_empty(cell) => " ".repeat(width),
            Some(cell) => return self.face(cell, width),
            None if x % 2 != 0 => fill.repeat(width),
            None if y % 2 != 0 => format!("{:width$}", ["", "┆", "│", "┃"][edge(y, x)]),
            None => {
                let arms = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)].map(|(y, x)| edge(y, x));
                let joint = match arms {
                    [3, 3, 0 | 1, 0 | 1] => "┃",
                    [0 | 1, 0 | 1, 3, 3] => "━",
                    [1, 1, 0, 0] => "┆",
                    [0, 0, 1, 1] => "┄",
                    [0, 0, 0, 0] if ruling != Ruling::Dots => " ",
                    [0 | 1, 0 | 1, 0 | 1, 0 | 1] => "·",
                    _ => JOINTS[arms.iter().rev().fold(0, |index, &arm| index * 2 + arm / 2)],
                };
                joint.to_owned() + &across(x + 1).repeat(width - 1)
            }
        };
        paint(&line, DIM, self.colour)
    }

    fn is_empty(&self, cell: Cell) -> bool {
        self.picture.value(cell).is_none() && !self.corners.contains_key(&cell)
    }

    fn face(&self, cell: Cell, width: usize) -> String {
        let (value, is_given) = (self.picture.value(cell), self.picture.board.given(cell).is_some());
        let glyph = value.map_or_else(|| "·".to_owned(), |value| self.picture.glyph(value));
        let corner = self.corners.get(&cell).map_or("", String::as_str);
        let gap = " ".repeat(width - corner.width() - glyph.width() - 2);
        let style = value.map_or(DIM.to_owned(), |value| {
            let hue = PALETTE[value.wrapping_sub(1).rem_euclid(PALETTE.len() as i64) as usize];
            format!("{}38;5;{hue}", if is_given { "1;4;" } else { "" })
        });
        let (role, brackets) = (self.picture.role(cell), self.strokes.brackets.get(&cell));
        let tint = self.strokes.tints.get(&cell);
        let face = match (self.flagged.contains(&cell) || role == Some(Role::Undone), self.colour) {
            (false, true) if role == Some(Role::Guessed) => {
                paint(&format!(" {glyph} "), &format!("1;7;{style}"), true)
            }
            (false, true) if role == Some(Role::Rejected) => format!(" {} ", paint(&glyph, "2;9", true)),
            (false, false) if role == Some(Role::Guessed) => format!("({glyph})"),
            (false, false) if role == Some(Role::Rejected) => format!("-{glyph}-"),
            (true, true) => paint(&format!(" {glyph} "), FLAGGED, true),
            (true, false) => format!("*{glyph}*"),
            (false, false) if is_given && brackets.is_none() => format!("[{glyph}]"),
            (false, false) if tint.is_some() && brackets.is_none() => format!("▒{glyph}▒"),
            (false, _) => {
                let [left, right] = brackets.unwrap_or(&[" "; 2]);
                match tint.filter(|_| self.colour) {
                    Some(tint) => format!(
                        "\x1b[30;{tint}m{left}{}\x1b[30;{tint}m{right}\x1b[0m",
                        paint(&glyph, &style, true)
                    ),
                    None => format!("{left}{}{right}", paint(&glyph, &style, self.colour)),
                }
            }
        };
        format!("{}{gap}{face}", paint(corner, DIM, self.colour))
    }
}
