//! A scene in SVG: tints under the board, and values, candidates and links over it.

use quandary_puzzle::text::escape;
use quandary_puzzle::{Cell, Figure};
use unicode_width::UnicodeWidthStr;

use super::{MOST_SLOTS, Part, Scene};
use crate::candidate::Candidate;

const SIDE: f64 = Figure::SIDE;
/// Room for the names of the rows and columns.
const MARGIN: f64 = 24.0;
const LINE_HEIGHT: f64 = 20.0;
/// A generous width for a character of the caption.
const PITCH: f64 = 7.9;
pub(super) const TINT: &str = "#fff4c2";
/// Each part's colour, and its name in the key.
pub(super) const PARTS: [(Part, &str, &str); 4] = [
    (Part::Pattern, "#9cc9f5", "in the pattern"),
    (Part::Exception, "#ffc46b", "the other case"),
    (Part::Removed, "#ffa59e", "removed"),
    (Part::Placed, "#8fdf95", "placed"),
];
pub(super) const LINK: &str = "#6b2fb3";
pub(super) const LINKS: [&str; 2] = ["not both true", "not both false"];

type Point = (f64, f64);

fn centre(cell: Cell) -> Point {
    ((cell.column() as f64 + 0.5) * SIDE, (cell.row() as f64 + 0.5) * SIDE)
}

fn stroke(data: &str, is_strong: bool) -> String {
    let dashes = if is_strong { "" } else { r#" stroke-dasharray="4 3""# };
    format!(r#"<path d="{data}" fill="none" stroke="{LINK}" stroke-width="1.5"{dashes}/>"#)
}

/// What is the same in all pictures of a puzzle.
pub(super) struct Backdrop {
    /// The board, and the names of its rows and columns.
    pub elements: String,
    /// Left, top, right and bottom.
    bounds: [f64; 4],
    glyphs: Vec<String>,
    written: Vec<Cell>,
    /// How much of the top of a cell is kept for the text in its corner.
    headroom: f64,
}

impl Backdrop {
    pub fn view_box(&self) -> String {
        let [left, top, right, bottom] = self.bounds;
        format!("{left} {top} {} {}", right - left, bottom - top)
    }
}

/// Texts of one style, each with its centre and size.
#[derive(Default)]
struct Lettering<'a>(Vec<(Point, f64, &'a str)>);

impl Lettering<'_> {
    /// If `is_compact`, single characters on one line share an element, which not every program can draw.
    fn write(mut self, style: &str, is_compact: bool, out: &mut String) {
        if self.0.is_empty() {
            return;
        }
        self.0.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
        let is_plain = |text: &str| text.len() == 1 && text != " ";
        let share = |a: &(Point, f64, &str), b: &(Point, f64, &str)| {
            is_compact && (a.0.1, a.1) == (b.0.1, b.1) && is_plain(a.2) && is_plain(b.2)
        };
        *out += &format!("<g {style}>");
        for line in self.0.chunk_by(share) {
            let ((_, y), size, _) = line[0];
            let xs = Vec::from_iter(line.iter().map(|own| format!("{:.0}", own.0.0))).join(" ");
            let text = escape(&String::from_iter(line.iter().map(|own| own.2)));
            *out +=
                &format!(r#"<text x="{xs}" y="{:.0}" font-size="{size:.0}">{text}</text>"#, y + 0.36 * size);
        }
        *out += "</g>\n";
    }
}

impl Scene<'_> {
    pub(super) fn backdrop(&self) -> Backdrop {
        let figure = self.figure();
        let (mut elements, [left, top, right, bottom]) = figure.to_svg();
        let rows = (0..self.board.rows())
            .map(|at| ((left - 13.0, centre(Cell::new(at, 0)).1), format!("r{}", at + 1)));
        let columns = (0..self.board.columns())
            .map(|at| ((centre(Cell::new(0, at)).0, top - 11.0), format!("c{}", at + 1)));
        let names = Vec::from_iter(rows.chain(columns));
        Lettering(names.iter().map(|(at, name)| (*at, 11.0, &**name)).collect()).write(
            r##"fill="#777""##,
            false,
            &mut elements,
        );
        Backdrop {
            elements,
            bounds: [left - MARGIN, top - MARGIN, right + 4.0, bottom + 4.0],
            glyphs: self.glyphs(&figure),
            written: figure.written_cells().collect(),
            headroom: if figure.has_corner_text() { 11.0 } else { 0.0 },
        }
    }

    /// The centre of a candidate and the room that it has, if it is drawn.
    fn spot(&self, Candidate { cell, value }: Candidate, backdrop: &Backdrop) -> Option<(Point, f64)> {
        let (marks, values) = (&self.marks[cell], backdrop.glyphs.len());
        let (x, y) = centre(self.position.structure.cells[cell]);
        let rank = marks.iter().position(|own| own.0 == value)?;
        if let [(_, Part::Placed)] = marks[..] {
            return Some(((x, y + backdrop.headroom / 4.0), 34.0));
        }
        let has_slots = values <= 9 || values <= MOST_SLOTS && !self.position.structure.groups.is_empty();
        let (slot, slots) = if has_slots { (value, values) } else { (rank, marks.len()) };
        let across = (slots.max(4) - 1).isqrt() + 1;
        let down = slots.div_ceil(across);
        let (width, height) = ((SIDE - 6.0) / across as f64, (SIDE - 6.0 - backdrop.headroom) / down as f64);
        let shift = |at: usize, count: usize| at as f64 - (count - 1) as f64 / 2.0;
        let x = x + shift(slot % across, across.min(slots)) * width;
        Some(((x, y + backdrop.headroom / 2.0 + shift(slot / across, down) * height), width.min(height)))
    }

    /// All the elements, with `board` in the place of the backdrop's.
    pub(super) fn elements(&self, backdrop: &Backdrop, board: &str, is_compact: bool) -> String {
        let structure = &*self.position.structure;
        let tinted =
            structure.cells.iter().zip(&self.is_tinted).filter(|own| *own.1).map(|own| centre(*own.0));
        let squares =
            tinted.map(|(x, y)| format!("M{} {}h{SIDE}v{SIDE}h-{SIDE}z", x - SIDE / 2.0, y - SIDE / 2.0));
        let mut out = format!("<path d=\"{}\" fill=\"{TINT}\"/>\n{board}", String::from_iter(squares));
        out += &self.arrows(backdrop);

        let [mut filled, mut plain, mut active] = <[Lettering<'_>; 3]>::default();
        let sized = |at, size: f64, value: usize| {
            let glyph = &*backdrop.glyphs[value];
            (at, size.min(1.5 * size / glyph.width().max(1) as f64), glyph)
        };
        let mut strikes = String::new();
        for (cell, &place) in structure.cells.iter().enumerate() {
            let is_drawn = self.board.given(place).is_some() || backdrop.written.contains(&place);
            filled.0.extend(self.position.placed[cell].filter(|_| !is_drawn).map(|value| {
                let glyph = &*backdrop.glyphs[value];
                (centre(place), (1.3 * SIDE / glyph.width().max(1) as f64).min(28.0), glyph)
            }));
            for &(value, part) in &self.marks[cell] {
                let Some(((x, y), room)) = self.spot(Candidate { cell, value }, backdrop) else { continue };
                let Some((_, fill, _)) = PARTS.iter().find(|own| own.0 == part) else {
                    plain.0.push(sized((x, y), 0.85 * room, value));
                    continue;
                };
                let radius = room / 2.0;
                out += &format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="{radius:.1}" fill="{fill}"/>"#);
                active.0.push(sized((x, y), 0.85 * room, value));
                if part == Part::Removed {
                    let reach = 0.7 * radius;
                    strikes += &format!("M{:.0} {:.0}l{2:.0} -{2:.0}", x - reach, y + reach, 2.0 * reach);
                }
            }
        }
        filled.write(r##"fill="#1d5fbf""##, is_compact, &mut out);
        plain.write(r##"fill="#666""##, is_compact, &mut out);
        active.write(r##"fill="#000""##, is_compact, &mut out);
        out.extend((!strikes.is_empty()).then(|| format!(r##"<path d="{strikes}" stroke="#c00"/>"##)));
        out
    }

    /// Each link as a slight curve, so that those along one line stay apart.
    fn arrows(&self, backdrop: &Backdrop) -> String {
        let (mut shafts, mut heads) = ([String::new(), String::new()], String::new());
        for link in self.links.iter().filter(|link| link.from.cell != link.to.cell) {
            let Some(((from, room), (to, _))) =
                self.spot(link.from, backdrop).zip(self.spot(link.to, backdrop))
            else {
                continue;
            };
            let length = (to.0 - from.0).hypot(to.1 - from.1);
            let bow = (0.15 * length).min(18.0) / length;
            let bend = (
                from.0.midpoint(to.0) + bow * (to.1 - from.1),
                from.1.midpoint(to.1) - bow * (to.0 - from.0),
            );
            let clear_of = |end: Point| {
                let far = (bend.0 - end.0).hypot(bend.1 - end.1);
                let (x, y) = ((bend.0 - end.0) / far, (bend.1 - end.1) / far);
                ((end.0 + x * room / 2.0, end.1 + y * room / 2.0), (x, y))
            };
            let ((start, _), (tip, (x, y))) = (clear_of(from), clear_of(to));
            let text = |(x, y): Point| format!("{x:.0} {y:.0}");
            shafts[usize::from(link.is_strong)] += &format!("M{}Q{} {}", text(start), text(bend), text(tip));
            let barb = |side: f64| text((tip.0 + 7.0 * x + side * y, tip.1 + 7.0 * y - side * x));
            heads += &format!("M{}L{}L{}z", text(tip), barb(3.0), barb(-3.0));
        }
        if heads.is_empty() {
            return heads;
        }
        let [weak, strong] = [0, 1].map(|at| stroke(&shafts[at], at == 1));
        format!("<g opacity=\".75\">{weak}{strong}<path d=\"{heads}\" fill=\"{LINK}\"/></g>\n")
    }

    /// A whole document, with a key and a caption under the grid.
    pub fn to_svg(&self, caption: &str) -> String {
        let backdrop = self.backdrop();
        let [left, top, right, mut bottom] = backdrop.bounds;
        let (start, right) = (left + MARGIN, right.max(left + 400.0) + 12.0);
        let mut out = self.elements(&backdrop, &backdrop.elements, false);
        out += r#"<g text-anchor="start" font-size="14">"#;

        let parts = PARTS.iter().filter(|own| self.has(own.0)).map(|&(_, fill, name)| (Ok(fill), name));
        let links =
            [true, false].into_iter().filter(|&own| self.links.iter().any(|link| link.is_strong == own));
        let mut x = right;
        for (sample, name) in
            parts.chain(links.map(|is_strong| (Err(is_strong), LINKS[usize::from(is_strong)])))
        {
            let width = 34.0 + 6.4 * name.len() as f64;
            if x + width > right {
                (x, bottom) = (start, bottom + LINE_HEIGHT);
            }
            out += &match sample {
                Ok(fill) => {
                    format!(r#"<circle cx="{}" cy="{}" r="7" fill="{fill}"/>"#, x + 9.0, bottom - 7.0)
                }
                Err(is_strong) => stroke(&format!("M{x} {}h18", bottom - 7.0), is_strong),
            };
            out += &format!(
                r##"<text x="{}" y="{}" font-size="12" fill="#555">{name}</text>"##,
                x + 22.0,
                bottom - 3.0
            );
            x += width.round();
        }
        bottom += 6.0;
        for line in quandary_puzzle::text::wrapped(caption, ((right - start) / PITCH) as usize) {
            bottom += LINE_HEIGHT;
            out += &format!("\n<text x=\"{start}\" y=\"{}\">{}</text>", bottom - 4.0, escape(&line));
        }
        let (width, height) = (right - left, bottom + 10.0 - top);
        let size = format!(r#"width="{width}" height="{height}""#);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"{left} {top} {width} {height}\" \
             font-family=\"sans-serif\" text-anchor=\"middle\">\n<rect x=\"{left}\" y=\"{top}\" {size} fill=\"#fff\"/>\n\
             {out}</g>\n</svg>\n"
        )
    }
}
