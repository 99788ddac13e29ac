//! Draws a board as a printable SVG document, layer by layer from the back.
//!
//! The phone page lays this under its cells. It relies on the classes and on the side of a cell, and tests both.

use std::collections::BTreeSet;
use std::fmt::{Arguments, Write};

use unicode_width::UnicodeWidthStr;

use super::Picture;
use crate::text::escape;
use crate::{Cell, Ink, Place, Ruling, Shape};

/// Half the side of a cell, which is the unit of a [`Place`].
pub(super) const HALF: f64 = 24.0;
const MARGIN: f64 = 16.0;
/// How far inside its cells a cage's outline runs.
const INSET: f64 = 4.0;
const LINE_HEIGHT: f64 = 20.0;
/// The width of a character of a list, whose font has a fixed pitch.
const PITCH: f64 = 8.5;
const FOUND: &str = "#1d5fbf";
const GREY: &str = "#cfcfcf";

type Point = (f64, f64);

fn point(place: impl Into<Place>) -> Point {
    let Place { y, x } = place.into();
    (x as f64 * HALF, y as f64 * HALF)
}

struct Canvas<'a> {
    picture: &'a Picture<'a>,
    out: String,
}

/// The board's elements, and their left, top, right and bottom.
pub(super) fn layers(picture: &Picture<'_>) -> (String, [f64; 4]) {
    let (near, far) = picture.extent();
    let outer = |coordinate: isize| if coordinate % 2 == 0 { 0.0 } else { HALF };
    let (left, top) = (point(near).0 - outer(near.x), point(near).1 - outer(near.y));
    let (right, bottom) = (point(far).0 + outer(far.x), point(far).1 + outer(far.y));

    let mut canvas = Canvas { picture, out: String::new() };
    canvas.backgrounds();
    canvas.lines();
    canvas.grid();
    canvas.cages();
    canvas.values();
    canvas.small_marks();
    (canvas.out, [left, top, right, bottom])
}

pub(super) fn draw(picture: &Picture<'_>) -> String {
    let (out, [left, mut top, mut right, mut bottom]) = layers(picture);
    let mut canvas = Canvas { picture, out };
    let title = &picture.board.marks.title;
    if !title.is_empty() {
        canvas.text((left, top - 14.0), 20.0, r#"text-anchor="start" font-weight="bold""#, title);
        (top, right) = (top - 32.0, right.max(left + title.width() as f64 * 13.0));
    }
    for (heading, lines) in picture.lists(((right - left) / PITCH).max(48.0) as usize, false) {
        bottom += LINE_HEIGHT / 2.0;
        let styled = lines.iter().map(|line| (line, r#"font-family="monospace" xml:space="preserve""#));
        for (line, style) in [(&heading, r#"font-weight="bold""#)].into_iter().chain(styled) {
            (bottom, right) = (bottom + LINE_HEIGHT, right.max(left + line.width() as f64 * PITCH));
            canvas.text(
                (left, bottom - 5.0),
                14.0,
                &format!(r#"class="list" text-anchor="start" {style}"#),
                line,
            );
        }
    }
    let (x, y) = (left - MARGIN, top - MARGIN);
    let size = format!(r#"width="{}" height="{}""#, right + MARGIN - x, bottom + MARGIN - y);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"{x} {y} {} {}\" font-family=\"sans-serif\" \
         text-anchor=\"middle\">\n<rect class=\"paper\" x=\"{x}\" y=\"{y}\" {size} fill=\"#fff\"/>\n{}</svg>",
        right + MARGIN - x,
        bottom + MARGIN - y,
        canvas.out
    )
}

impl Canvas<'_> {
    fn element(&mut self, element: Arguments<'_>) {
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.out, "{element}");
    }

    fn square(&mut self, (x, y): Point, half: f64, fill: &str) {
        let (x, y, side) = (x - half, y - half, 2.0 * half);
        self.element(format_args!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}"/>"#));
    }

    fn circle(&mut self, (x, y): Point, radius: f64, fill: &str, stroke: &str) {
        let paint = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="1.5""#);
        self.element(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#));
    }

    fn path(&mut self, runs: &[Vec<Point>], stroke: &str, width: f64, style: &str) {
        let mut data = String::new();
        for (position, (x, y)) in runs.iter().flat_map(|run| run.iter().enumerate()) {
            let _ = write!(data, "{}{x:.1} {y:.1}", if position == 0 { 'M' } else { 'L' });
        }
        let paint = format!(r#"fill="none" stroke="{stroke}" stroke-width="{width}" {style}"#);
        self.element(format_args!(r#"<path d="{}" {paint}/>"#, data.replace(".0", "")));
    }

    /// Text on a baseline.
    fn text(&mut self, (x, y): Point, size: f64, style: &str, text: &str) {
        let text = escape(text);
        self.element(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" {style}>{text}</text>"#
        ));
    }

    /// Text round a centre, made smaller if it would not fit in a cell.
    fn centred(&mut self, (x, y): Point, size: f64, style: &str, text: &str) {
        let size = size.min(2.6 * HALF / text.width() as f64);
        self.text((x, y + 0.36 * size), size, style, text);
    }

    fn backgrounds(&mut self) {
        let board = &self.picture.board;
        board.marks.shaded.iter().for_each(|&cell| self.square(point(cell), HALF, "#e9e9e9"));
        board.marks.flagged.iter().for_each(|&cell| self.square(point(cell), HALF, "#ffc9c4"));
        for cell in board.cells().filter(|&cell| board.is_blocked(cell)) {
            self.square(point(cell), HALF, "#333");
        }
    }

    fn lines(&mut self) {
        const ROUND: &str = r#"stroke-linecap="round" stroke-linejoin="round""#;
        let marks = &self.picture.board.marks;
        for (places, ink) in &marks.lines {
            let (colour, width) = match ink {
                Ink::Grey => (GREY, 13.0),
                Ink::Blue => ("#9cc9f5", 4.0),
                Ink::Green => ("#8fdf95", 9.0),
                Ink::Purple => ("#e0aef2", 11.0),
                Ink::Orange => ("#ffc285", 7.0),
            };
            self.path(&[places.iter().copied().map(point).collect()], colour, width, ROUND);
        }
        for places in marks.arrows.iter().filter(|places| places.len() > 1) {
            self.path(&arrow(places.iter().copied().map(point).collect()), "#888", 2.0, ROUND);
        }
        for &(first, last, strands) in &marks.links {
            self.path(&link(point(first), point(last), strands), FOUND, 2.5, "");
        }
        for &(place, shape) in &marks.shapes {
            match shape {
                Shape::Disc => self.circle(point(place), 18.0, GREY, GREY),
                Shape::Square => self.square(point(place), 18.0, GREY),
                Shape::Ring => self.circle(point(place), 19.0, "none", "#888"),
                Shape::BlackDot | Shape::WhiteDot => {}
            }
        }
    }

    fn grid(&mut self) {
        let picture = self.picture;
        let (height, width) = (2 * picture.board.rows() as isize, 2 * picture.board.columns() as isize);
        let segment = |(y, x), (to_y, to_x)| vec![point(Place { y, x }), point(Place { y: to_y, x: to_x })];
        let across = (0..=height).step_by(2).map(|y| segment((y, 0), (y, width)));
        let down = (0..=width).step_by(2).map(|x| segment((0, x), (height, x)));
        let places = (0..=height).flat_map(|y| (0..=width).map(move |x| (y, x)));
        match picture.board.marks.ruling {
            Ruling::Lines => self.path(&across.chain(down).collect::<Vec<_>>(), "#777", 1.0, ""),
            Ruling::Dots => {
                let corners = places.clone().filter(|(y, x)| y % 2 == 0 && x % 2 == 0);
                corners.for_each(|(y, x)| self.circle(point(Place { y, x }), 2.0, "#000", "#000"));
            }
            Ruling::Blank => {}
        }
        let borders = places.filter(|&(y, x)| picture.is_border(y, x)).map(|(y, x)| match y % 2 {
            0 => segment((y, x - 1), (y, x + 1)),
            _ => segment((y - 1, x), (y + 1, x)),
        });
        self.path(&borders.collect::<Vec<_>>(), "#000", 3.0, r#"stroke-linecap="square""#);
    }

    fn cages(&mut self) {
        for (cells, _) in &self.picture.board.marks.cages {
            self.path(&outline(cells), "#000", 1.0, r#"stroke-dasharray="4 3""#);
        }
    }

    fn values(&mut self) {
        let picture = self.picture;
        let written: BTreeSet<Place> = picture.board.marks.texts.iter().map(|&(place, _)| place).collect();
        for cell in picture.board.cells().filter(|&cell| !written.contains(&cell.into())) {
            let Some(value) = picture.value(cell) else { continue };
            let is_given = picture.board.given(cell).is_some();
            let style =
                if is_given { r#"font-weight="bold""#.to_owned() } else { format!(r#"fill="{FOUND}""#) };
            self.centred(point(cell), 28.0, &style, &picture.glyph(value));
        }
        for (cell, values) in
            picture.board.marks.candidates.iter().filter(|(cell, _)| picture.value(*cell).is_none())
        {
            let across = (values.len().max(9) - 1).isqrt() + 1;
            let step = 1.7 * HALF / across as f64;
            let offset = |position: usize| (position as f64 - (across - 1) as f64 / 2.0) * step;
            for (position, &value) in values.iter().enumerate() {
                let centre =
                    (point(*cell).0 + offset(position % across), point(*cell).1 + offset(position / across));
                self.centred(
                    centre,
                    0.85 * step,
                    r##"class="candidate" fill="#555""##,
                    &picture.glyph(value),
                );
            }
        }
    }

    fn small_marks(&mut self) {
        const HALO: &str = r##"stroke="#fff" stroke-width="3" paint-order="stroke""##;
        let marks = &self.picture.board.marks;
        for (cell, text) in self.picture.corners() {
            let (x, y) = point(cell);
            self.text(
                (x - HALF + 3.5, y - HALF + 12.5),
                11.0,
                &format!(r#"text-anchor="start" {HALO}"#),
                &text,
            );
        }
        for &(place, shape) in &marks.shapes {
            match shape {
                Shape::BlackDot => self.circle(point(place), 5.5, "#000", "#000"),
                Shape::WhiteDot => self.circle(point(place), 5.5, "#fff", "#000"),
                _ => {}
            }
        }
        for (place, text) in &marks.texts {
            let is_on_an_edge = place.x % 2 == 0 || place.y % 2 == 0;
            if is_on_an_edge {
                self.circle(point(*place), 7.0, "#fff", "none");
            }
            let cell = self.picture.cell_at(place.y, place.x);
            let is_on_a_block = cell.is_some_and(|cell| self.picture.board.is_blocked(cell));
            let style = if is_on_a_block { r##"fill="#fff""## } else { "" };
            self.centred(point(*place), if is_on_an_edge { 16.0 } else { 22.0 }, style, text);
        }
    }
}

/// Parallel lines, to the right or down, from the ring round one point to that round another.
fn link(first: Point, last: Point, strands: usize) -> Vec<Vec<Point>> {
    let (x, y) = if first.0 < last.0 { (1.0, 0.0) } else { (0.0, 1.0) };
    let strand = |strand: usize| {
        let aside = (strand as f64 - (strands - 1) as f64 / 2.0) * 7.0_f64.min(28.0 / strands as f64);
        let clear = (19.0 * 19.0 - aside * aside).sqrt();
        let end =
            |(at_x, at_y): Point, along: f64| (at_x + along * x + aside * y, at_y + along * y + aside * x);
        vec![end(first, clear), end(last, -clear)]
    };
    (0..strands).map(strand).collect()
}

/// The shaft and the head of an arrow through two or more points.
fn arrow(mut shaft: Vec<Point>) -> [Vec<Point>; 2] {
    let direction = |from: Point, to: Point| {
        let (x, y) = (to.0 - from.0, to.1 - from.1);
        let length = (x * x + y * y).sqrt().max(1.0);
        (x / length, y / length)
    };
    let last = shaft.len() - 1;
    let (out, (x, y), tip) =
        (direction(shaft[0], shaft[1]), direction(shaft[last - 1], shaft[last]), shaft[last]);
    shaft[0] = (shaft[0].0 + 19.0 * out.0, shaft[0].1 + 19.0 * out.1);
    let barb = |side: f64| (tip.0 - 7.0 * x + side * y, tip.1 - 7.0 * y - side * x);
    [shaft, vec![barb(5.0), tip, barb(-5.0)]]
}

/// The segments that run just inside the edge of some cells.
fn outline(cells: &[Cell]) -> Vec<Vec<Point>> {
    let inside: BTreeSet<Place> = cells.iter().map(|&cell| cell.into()).collect();
    let mut segments = Vec::new();
    for &centre in &inside {
        let has = |x: isize, y: isize| inside.contains(&Place { x: centre.x + 2 * x, y: centre.y + 2 * y });
        for (x, y) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(x, y)| !has(x, y)) {
            // Each end stops short at an outer corner, and runs past the cell at an inner one.
            let end = |along_x: isize, along_y: isize| {
                let reach = match (has(along_x, along_y), has(along_x + x, along_y + y)) {
                    (false, _) => HALF - INSET,
                    (true, false) => HALF,
                    (true, true) => HALF + INSET,
                };
                let shift = |out: isize, along: isize| out as f64 * (HALF - INSET) + along as f64 * reach;
                (point(centre).0 + shift(x, along_x), point(centre).1 + shift(y, along_y))
            };
            segments.push(vec![end(y, x), end(-y, -x)]);
        }
    }
    segments
}
