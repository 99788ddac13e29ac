//! Puts puzzles on pages as they come, and their solutions at the back.

use quandary_puzzle::{Sheet, Sketch};

use crate::panel::{Layer, Panel, heading};
use crate::pdf::{Document, Page};
use crate::words::LEADING;
use crate::{Error, Fonts};

/// In points, which are a 72nd of an inch.
const MARGIN: f64 = 45.0;
const GUTTER: f64 = 22.0;
/// Under a page's own title.
const HEADER: f64 = 34.0;

/// The size of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// A PDF in the making. Only its finished pages are kept, compressed, so it may have thousands.
pub struct Booklet<'a> {
    document: Document<'a>,
    title: String,
    paper: Paper,
    per_page: usize,
    count: usize,
    puzzles: Section,
    solutions: Section,
}

#[derive(Default)]
struct Section {
    /// How many panels the page in hand takes.
    room: usize,
    waiting: Vec<Panel>,
    pages: Vec<Page>,
}

impl Paper {
    fn size(self) -> (f64, f64) {
        if self == Self::A4 { (595.276, 841.89) } else { (612.0, 792.0) }
    }
}

impl<'a> Booklet<'a> {
    /// The most puzzles on a page.
    pub const MOST_PER_PAGE: usize = 24;

    /// An empty one, with a puzzle on each page of A4.
    pub fn new(fonts: Fonts<'a>) -> Self {
        let (title, paper, puzzles, solutions) = Default::default();
        Self { document: Document::new(fonts), title, paper, per_page: 1, count: 0, puzzles, solutions }
    }

    /// Sets the text at the head of each page.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: quandary_puzzle::text::printable(title), ..self }
    }

    /// Sets the size of the pages.
    #[must_use]
    pub fn on(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets how many puzzles share a page, up to [`MOST_PER_PAGE`](Self::MOST_PER_PAGE).
    #[must_use]
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: puzzles.clamp(1, Self::MOST_PER_PAGE), ..self }
    }

    /// How many sheets it has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Adds a puzzle under the next number. Its solution goes to the back, unless that is all there is to the sheet.
    ///
    /// # Errors
    /// If no font has one of its characters.
    pub fn add(&mut self, sheet: Sheet) -> Result<(), Error> {
        self.count += 1;
        let number = self.count;
        let panel = |sketch: Sketch, remark: &str| {
            let name = if sketch.title.is_empty() {
                format!("No. {number}")
            } else {
                format!("No. {number}: {}", sketch.title)
            };
            Panel { sketch, heading: [name, remark.to_owned()] }
        };
        let (front, back) =
            if sheet.puzzle.is_some() { (sheet.puzzle, sheet.solution) } else { (sheet.solution, None) };
        if let Some(sketch) = front {
            self.puzzles.room = self.per_page;
            self.puzzles.waiting.push(panel(sketch, &sheet.remark));
        }
        if let Some(solution) = back.map(|sketch| panel(sketch, "")) {
            // Solutions are smaller than puzzles, but a cell stays large enough to be read.
            let room = match solution.size().0.max(solution.size().1) / Sketch::CELL {
                ..=12.5 => 6,
                ..=25.5 => 2,
                _ => 1,
            };
            let section = &mut self.solutions;
            section.room =
                if section.waiting.is_empty() { room } else { room.min(section.room) }.max(self.per_page);
            section.waiting.push(solution);
        }
        self.turn_pages(false)
    }

    /// The bytes of the PDF.
    ///
    /// # Errors
    /// If no font has some character, or a font cannot be embedded.
    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        self.turn_pages(true)?;
        let pages = self.puzzles.pages.into_iter().chain(self.solutions.pages).collect();
        self.document.finish(pages, self.paper.size(), &self.title)
    }

    /// Draws each page that is full, or at the end each that is begun.
    fn turn_pages(&mut self, is_the_end: bool) -> Result<(), Error> {
        let (width, height) = self.paper.size();
        let (inner, back) = (
            width - 2.0 * MARGIN,
            if self.title.is_empty() { ["Solutions", ""] } else { [&*self.title, "Solutions"] },
        );
        for (section, header) in [(&mut self.puzzles, [&*self.title, ""]), (&mut self.solutions, back)] {
            while section.waiting.len() >= section.room.max(1) || is_the_end && !section.waiting.is_empty() {
                let (fonts, top) =
                    (&self.document.fonts, MARGIN + if header == [""; 2] { 0.0 } else { HEADER });
                let title = || Layer {
                    elements: heading(header, (inner, 18.0), 18.0, fonts).into(),
                    scale: 1.0,
                    offset: (MARGIN, MARGIN),
                };
                let (columns, slot) = slots(section.room, (inner, height - top - MARGIN));
                let (mut pages, mut rests) = (vec![vec![title()]], Vec::new());
                for (number, panel) in
                    section.waiting.drain(..section.room.min(section.waiting.len())).enumerate()
                {
                    let corner = (
                        MARGIN + (number % columns) as f64 * (slot.0 + GUTTER),
                        top + (number / columns) as f64 * (slot.1 + GUTTER),
                    );
                    let (name, laid) =
                        (format!("{}, continued", panel.heading[0]), panel.lay_out(corner, slot, fonts));
                    pages[0].extend(laid.layers);
                    rests.push((name, laid.rest));
                }
                for (name, rest) in rests.iter().filter(|(_, rest)| !rest.is_empty()) {
                    let size = rest[0].first().map_or(9.0, |label| label.size);
                    for lines in rest.chunks(((height - top - MARGIN - HEADER) / (LEADING * size)) as usize) {
                        let name = Layer {
                            elements: heading([name, ""], (inner, 12.0), 12.0, fonts).into(),
                            scale: 1.0,
                            offset: (MARGIN, top),
                        };
                        pages.push(vec![
                            title(),
                            name,
                            Layer::of_lines(lines.iter().cloned(), (MARGIN, top + 20.0)),
                        ]);
                    }
                }
                for layers in pages {
                    section.pages.push(self.document.page(&layers, height)?);
                }
            }
        }
        Ok(())
    }
}

/// The number of columns that gives so many panels the largest grids, and the size of a panel then.
fn slots(count: usize, (width, height): (f64, f64)) -> (usize, (f64, f64)) {
    let share = |whole: f64, parts: usize| (whole + GUTTER) / parts as f64 - GUTTER;
    let with = |columns: usize| (columns, (share(width, columns), share(height, count.div_ceil(columns))));
    let side = |(_, (width, height)): &(usize, (f64, f64))| width.min(0.85 * height);
    (1..=count).rev().map(with).max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(with(1))
}
