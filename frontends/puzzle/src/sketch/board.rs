//! Draws a board, layer by layer from the back.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::{BLACK, Colour, Element, Label, Nib, Pen, Picture, Point, Sketch, WHITE, figures};
use crate::text::printable;
use crate::{Board, Cell, Ink, Place, Ruling, Shape};

/// Half the side of a cell, which is the unit of a [`Place`].
pub(crate) const HALF: f64 = 24.0;
const FOUND: Colour = [0x1d, 0x5f, 0xbf];
const GREY: Colour = [0xcf; 3];
const OUTLINE: Colour = [0x88; 3];
const THIN: Pen = Pen::new(OUTLINE, 2.0, Nib::Round);

pub(super) fn point(place: impl Into<Place>) -> Point {
    let Place { y, x } = place.into();
    (x as f64 * HALF, y as f64 * HALF)
}

impl Ink {
    /// Lines differ in width too, so that they can be told apart in black and white.
    fn pen(self) -> Pen {
        let (colour, width) = match self {
            Ink::Grey => (GREY, 13.0),
            Ink::Blue => ([0x9c, 0xc9, 0xf5], 4.0),
            Ink::Green => ([0x8f, 0xdf, 0x95], 9.0),
            Ink::Purple => ([0xe0, 0xae, 0xf2], 11.0),
            Ink::Orange => ([0xff, 0xc2, 0x85], 7.0),
            Ink::Azure => ([0x6f, 0xcf, 0xf7], 8.0),
            Ink::Teal => ([0x6c, 0xd0, 0xc8], 6.0),
            Ink::Yellow => ([0xf0, 0xd8, 0x5a], 12.0),
            Ink::Peach => ([0xff, 0xcc, 0xb8], 10.0),
            Ink::Red => ([0xf5, 0x8f, 0x8f], 5.0),
            Ink::Lavender => ([0xbf, 0xb4, 0xf2], 7.0),
            Ink::Brown => ([0xc9, 0xa9, 0x8a], 9.0),
            Ink::Silver => ([0xa8; 3], 3.0),
        };
        Pen::new(colour, width, Nib::Round)
    }
}

impl Sketch {
    pub(crate) fn of_picture(picture: &Picture<'_>) -> Self {
        let (near, far) = picture.extent();
        let outer = |coordinate: isize| if coordinate % 2 == 0 { 0.0 } else { HALF };
        let (left, top) = (point(near).0 - outer(near.x), point(near).1 - outer(near.y));
        let (right, bottom) = (point(far).0 + outer(far.x), point(far).1 + outer(far.y));

        let mut canvas = Canvas { picture, out: Vec::new() };
        canvas.under_the_grid();
        canvas.grid();
        canvas.cages();
        canvas.values();
        canvas.over_the_grid();
        let (marks, is_to_solve) = (&picture.board.marks, !picture.is_solved);
        let texts =
            |texts: &[String]| texts.iter().filter(|_| is_to_solve).map(|own| printable(own)).collect();
        let lists = marks.lists.iter().filter(|_| is_to_solve);
        Self {
            elements: canvas.out,
            bounds: [left, top, right, bottom],
            title: printable(&marks.title),
            instruction: if is_to_solve { printable(&marks.instruction) } else { String::new() },
            rules: texts(&marks.rules),
            lists: lists.map(|(heading, items)| (printable(heading), texts(items))).collect(),
        }
    }

    /// What a board shows under its grid, and over it, apart from values and cages: for a program that draws those.
    pub fn marks_of(board: &Board) -> [Vec<Element>; 2] {
        let mut picture = Picture::bare(board.clone(), Box::new(|_| String::new()), false);
        picture.board.marks.cages.clear();
        [Canvas::under_the_grid, Canvas::over_the_grid].map(|draw| {
            let mut canvas = Canvas { picture: &picture, out: Vec::new() };
            draw(&mut canvas);
            canvas.out
        })
    }
}

struct Canvas<'a> {
    picture: &'a Picture<'a>,
    out: Vec<Element>,
}

impl Canvas<'_> {
    fn square(&mut self, (x, y): Point, half: f64, fill: Colour) {
        self.out.push(Element::Rectangle {
            corner: (x - half, y - half),
            size: (2.0 * half, 2.0 * half),
            fill,
        });
    }

    fn circle(&mut self, centre: Point, radius: f64, fill: Option<Colour>, edge: Option<Colour>) {
        self.out.push(Element::Circle { centre, radius, fill, edge });
    }

    fn path(&mut self, runs: Vec<Vec<Point>>, pen: Pen) {
        self.out.push(Element::Path { runs, pen, fill: None });
    }

    /// Text round a centre, made smaller if it would not fit in a cell.
    fn centred(&mut self, (x, y): Point, size: f64, text: &str, style: impl FnOnce(&mut Label)) {
        let size = size.min(2.6 * HALF / text.width() as f64);
        let mut label = Label { is_centred: true, ..Label::new(text, (x, y + 0.36 * size), size) };
        style(&mut label);
        self.out.push(Element::Text(label));
    }

    fn under_the_grid(&mut self) {
        let (picture, marks) = (self.picture, &self.picture.board.marks);
        for &(cell, ink) in &marks.shaded {
            self.square(
                point(cell),
                HALF,
                ink.pen().colour.map(|part| 255 - ((255 - part) as f64 * 0.46) as u8),
            );
        }
        marks.flagged.iter().for_each(|&cell| self.square(point(cell), HALF, [0xff, 0xc9, 0xc4]));
        let dark = picture.board.cells().filter(|&cell| picture.is_dark(cell));
        dark.for_each(|cell| self.square(point(cell), HALF, [0x33; 3]));
        picture.holes().into_iter().for_each(|cell| self.square(point(cell), HALF, GREY));

        let points = |places: &[Place]| vec![places.iter().copied().map(point).collect()];
        marks.lines.iter().for_each(|(places, ink)| self.path(points(places), ink.pen()));
        for places in &marks.pills {
            self.path(points(places), Pen::new(OUTLINE, 39.5, Nib::Round));
            self.path(points(places), Pen::new(WHITE, 36.5, Nib::Round));
        }
        for places in marks.arrows.iter().filter(|places| places.len() > 1) {
            self.path(figures::arrow(places.iter().copied().map(point).collect()).into(), THIN);
        }
        for &(first, last, strands) in &marks.links {
            self.path(figures::link(point(first), point(last), strands), Pen::new(FOUND, 2.5, Nib::Flat));
        }
        marks.shapes.iter().for_each(|&(place, shape)| self.large_shape(point(place), shape));
    }

    fn large_shape(&mut self, centre: Point, shape: Shape) {
        let pen = Pen::new(OUTLINE, 1.5, Nib::Round);
        let framed = |reach, is_upright| Element::Path {
            runs: figures::square(centre, reach, is_upright),
            pen,
            fill: Some(WHITE),
        };
        match shape {
            Shape::Disc => self.circle(centre, 18.0, Some(GREY), Some(GREY)),
            Shape::Bulb(ink) => self.circle(centre, 18.0, Some(ink.pen().colour), None),
            Shape::Square => self.square(centre, 18.0, GREY),
            Shape::Ring => self.circle(centre, 19.0, None, Some(OUTLINE)),
            Shape::Bead => self.circle(centre, 19.0, Some(WHITE), Some(OUTLINE)),
            Shape::Diamond => self.out.push(framed(22.0, false)),
            Shape::Frame => self.out.push(framed(16.0, true)),
            Shape::Peak | Shape::Pit => self.path(figures::chevrons(centre, shape == Shape::Peak), pen),
            Shape::BlackDot | Shape::WhiteDot => {}
        }
    }

    fn grid(&mut self) {
        let picture = self.picture;
        let (height, width) = (2 * picture.board.rows() as isize, 2 * picture.board.columns() as isize);
        // Edges in a row are joined, which keeps a booklet small.
        let runs = |is_drawn: &dyn Fn(isize, isize) -> bool| {
            let across = (0..=height).step_by(2).flat_map(|y| (1..width).step_by(2).map(move |x| (y, x)));
            let down = (0..=width).step_by(2).flat_map(|x| (1..height).step_by(2).map(move |y| (y, x)));
            let mut runs: Vec<Vec<Point>> = Vec::new();
            for (y, x) in across.chain(down).filter(|&(y, x)| is_drawn(y, x)) {
                let [from, to] =
                    [-1, 1].map(|way| point(Place { y: y + way * (y % 2), x: x + way * (x % 2) }));
                match runs.last_mut() {
                    Some(run) if run[1] == from && (run[0].0 == to.0 || run[0].1 == to.1) => run[1] = to,
                    _ => runs.push(vec![from, to]),
                }
            }
            runs
        };
        let ruled =
            |y, x| [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)].map(|(y, x)| picture.is_ruled(y, x));
        match picture.board.marks.ruling {
            Ruling::Lines => {
                self.path(runs(&|y, x| ruled(y, x) != [false; 4]), Pen::new([0x77; 3], 1.0, Nib::Flat))
            }
            Ruling::Dots => {
                let corners =
                    (0..=height).step_by(2).flat_map(|y| (0..=width).step_by(2).map(move |x| (y, x)));
                corners.for_each(|(y, x)| self.circle(point(Place { y, x }), 2.0, Some(BLACK), Some(BLACK)));
            }
            Ruling::Blank => {}
        }
        let is_border = |y, x| match picture.board.marks.has_white_blocks {
            true => ruled(y, x).into_iter().filter(|&own| own).count() == 1,
            false => picture.is_border(y, x),
        };
        self.path(runs(&is_border), Pen::new(BLACK, 3.0, Nib::Square));
    }

    fn cages(&mut self) {
        for (cells, _) in &self.picture.board.marks.cages {
            self.path(figures::outline(cells), Pen::new(BLACK, 1.0, Nib::Dashed));
        }
    }

    fn values(&mut self) {
        let (picture, marks) = (self.picture, &self.picture.board.marks);
        let written: BTreeSet<Place> = marks.texts.iter().map(|&(place, _)| place).collect();
        for cell in picture.board.cells().filter(|&cell| !written.contains(&cell.into())) {
            let Some(value) = picture.value(cell) else { continue };
            self.centred(point(cell), 28.0, &picture.glyph(value), |label| match picture.board.given(cell) {
                Some(_) => label.is_bold = true,
                None => label.colour = FOUND,
            });
        }
        for (cell, values) in marks.candidates.iter().filter(|(cell, _)| picture.value(*cell).is_none()) {
            let across = (values.len().max(9) - 1).isqrt() + 1;
            let (step, (x, y)) = (1.7 * HALF / across as f64, point(*cell));
            let offset = |position: usize| (position as f64 - (across - 1) as f64 / 2.0) * step;
            for (position, &value) in values.iter().enumerate() {
                let centre = (x + offset(position % across), y + offset(position / across));
                self.centred(centre, 0.85 * step, &picture.glyph(value), |label| {
                    (label.colour, label.class) = ([0x55; 3], "candidate");
                });
            }
        }
    }

    fn over_the_grid(&mut self) {
        let (picture, marks) = (self.picture, &self.picture.board.marks);
        let on =
            |cell: Option<Cell>| if cell.is_some_and(|cell| picture.is_dark(cell)) { WHITE } else { BLACK };
        for (cell, text) in picture.corners() {
            let (colour, (x, y)) = (on(Some(cell)), point(cell));
            let label = Label::new(&text, (x - HALF + 3.5, y - HALF + 12.5), 11.0);
            self.out.push(Element::Text(Label { colour, has_halo: colour == BLACK, ..label }));
        }
        for &(place, shape) in
            marks.shapes.iter().filter(|own| matches!(own.1, Shape::BlackDot | Shape::WhiteDot))
        {
            self.circle(
                point(place),
                5.5,
                Some(if shape == Shape::BlackDot { BLACK } else { WHITE }),
                Some(BLACK),
            );
        }
        for &(greater, less) in &marks.signs {
            self.circle(point(Place::between(greater, less)), 7.0, Some(WHITE), None);
            self.path(figures::sign(point(greater), point(less)), Pen::new(BLACK, 1.8, Nib::Round));
        }
        for (place, text) in &marks.texts {
            match (place.x % 2 == 0, place.y % 2 == 0) {
                (true, true) => self.at_a_corner(point(*place), text),
                (false, false) => {
                    let colour = on(picture.cell_at(place.y, place.x));
                    self.centred(point(*place), 22.0, text, |label| label.colour = colour);
                }
                _ => {
                    self.circle(point(*place), 7.0, Some(WHITE), None);
                    self.centred(point(*place), 16.0, text, |_| {});
                }
            }
        }
    }

    /// A circle with the words of a text in it, two to a line.
    fn at_a_corner(&mut self, (x, y): Point, text: &str) {
        let words = Vec::from_iter(text.split(' '));
        let lines = Vec::from_iter(words.chunks(2).map(|words| words.join(" ")));
        self.circle((x, y), 15.0, Some(WHITE), Some(BLACK));
        for (number, line) in lines.iter().enumerate() {
            let down = 11.0 * (number as f64 - (lines.len() - 1) as f64 / 2.0);
            self.centred((x, y + down), 11.0_f64.min(44.0 / line.width() as f64), line, |_| {});
        }
    }
}
