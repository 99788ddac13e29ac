//! How setters draw each rule: sorts the drawings by what they may stand for.

use quandary_puzzle::Colour;

use super::{Drawn, Figure, Likenesses, Point, Readings, Stroke, cell_at};
use crate::geometry::{Geometry, SIDES};
use crate::rules::common::placement;

const OUTSIDE: Readings = &[
    ("sandwich", "sandwich"),
    ("x-sum", "x-sum"),
    ("skyscraper", "skyscraper"),
    ("numbered-room", "numbered room"),
];
const WITH_TWO_RINGS: Readings = &[("between", "between"), ("double-arrow", "double arrow")];
const GREY_LINE: Readings = &[("palindrome", "palindrom")];
/// Lines of a colour, each from a hue on.
const HUES: [(f64, Readings); 7] = [
    (0.0, &[("parity", "parity")]),
    (15.0, &[("dutch-whispers", "dutch"), ("entropic", "entrop")]),
    (45.0, &[("nabner", "nabner")]),
    (75.0, &[("whispers", "whisper")]),
    (160.0, &[("region-sum", "region sum"), ("modular", "modular")]),
    (245.0, &[("renban", "renban"), ("zipper", "zipper")]),
    (345.0, &[("parity", "parity")]),
];

struct Sorter<'a> {
    geometry: &'a Geometry,
    figures: &'a [Figure],
    /// For each figure, whether it is part of a drawing that has been sorted.
    is_used: Vec<bool>,
    likenesses: Likenesses,
}

/// The drawings that may be marks, and how many others there are. A diagonal joins the rules.
pub(super) fn sort(drawn: &mut Drawn, geometry: &Geometry) -> (Likenesses, usize) {
    let is_used = vec![false; drawn.figures.len()];
    let (mut sorter, mut unknown) =
        (Sorter { geometry, figures: &drawn.figures, is_used, likenesses: Likenesses::new() }, 0);
    for (places, label) in &drawn.cages {
        let cells: Option<Vec<usize>> =
            places.iter().map(|&(row, column)| cell_at((row as f64, column as f64), geometry)).collect();
        let total =
            if label.is_empty() { Some(Vec::new()) } else { label.parse().ok().map(|total| vec![total]) };
        unknown += usize::from(
            total.zip(cells).map(|(total, cells)| sorter.add(&[("cage", "")], None, total, cells)).is_none(),
        );
    }
    for stroke in &drawn.strokes {
        match diagonal(stroke, geometry) {
            Some(rule) => drawn.rules.push(rule),
            None => {
                unknown += usize::from(
                    if stroke.is_arrow { sorter.arrow(stroke) } else { sorter.line(stroke) }.is_none(),
                )
            }
        }
    }
    for (number, figure) in drawn.figures.iter().enumerate() {
        unknown += usize::from(!sorter.is_used[number] && sorter.figure(figure).is_none());
    }
    (sorter.likenesses, unknown)
}

/// In half cells, so that centres are odd and edges even.
fn halves((y, x): Point) -> (i64, i64) {
    ((2.0 * y).round().clamp(-1e3, 1e3) as i64, (2.0 * x).round().clamp(-1e3, 1e3) as i64)
}

fn is_white(colour: Option<Colour>) -> bool {
    colour.is_none_or(|parts| parts.iter().all(|&part| part >= 0xf0))
}

/// In degrees, unless it is grey.
fn hue(colour: Colour) -> Option<f64> {
    let [red, green, blue] = colour.map(f64::from);
    let (across, up) = (red - green.midpoint(blue), (green - blue) * 0.866);
    (across.hypot(up) > 20.0).then(|| up.atan2(across).to_degrees().rem_euclid(360.0))
}

fn diagonal(stroke: &Stroke, geometry: &Geometry) -> Option<&'static str> {
    let (points, far) =
        (Vec::from_iter(stroke.points.iter().copied().map(halves)), 2 * geometry.side() as i64);
    let is_whole = !stroke.is_arrow
        && geometry.height() == geometry.side()
        && (points.first()?.0 - points.last()?.0).abs() == far;
    let falls = points.iter().all(|&(y, x)| y == x && (0..=far).contains(&y));
    let rises = points.iter().all(|&(y, x)| y + x == far && (0..=far).contains(&y));
    (is_whole && (falls || rises)).then_some(if falls { "diagonal-down" } else { "diagonal-up" })
}

impl Sorter<'_> {
    fn add(&mut self, readings: Readings, colour: Option<Colour>, numbers: Vec<i64>, cells: Vec<usize>) {
        self.likenesses.entry((readings, colour)).or_default().push((numbers, cells));
    }

    /// The cells that a stroke runs through, from centre to centre. Its ends may stop short.
    fn cells(&self, stroke: &Stroke) -> Option<Vec<usize>> {
        let is_inside = |&(y, x): &Point| [y, x].iter().all(|own| (0.05..0.95).contains(&own.fract()));
        let mut cells: Vec<usize> = Vec::new();
        for point in stroke.points.iter().take(4 * self.geometry.size()) {
            let next = cell_at(*point, self.geometry).filter(|_| is_inside(point))?;
            let last = *cells.last().unwrap_or(&next);
            let (from, to) = (self.geometry.cell(last), self.geometry.cell(next));
            let ray = self
                .geometry
                .ray(last, (to.row().cmp(&from.row()) as isize, to.column().cmp(&from.column()) as isize));
            cells.pop();
            cells.extend(&ray[..=ray.iter().position(|&cell| cell == next)?]);
        }
        (cells.len() > 1).then_some(cells)
    }

    /// The large round figure over a cell, white or not, and the cells that it covers.
    fn ring_over(&self, cell: usize, is_hollow: bool) -> Option<(usize, Vec<usize>)> {
        let covers = |figure: &Figure, index: usize| {
            let (cell, (y, x)) = (self.geometry.cell(index), figure.centre);
            (cell.row() as f64 + 0.5 - y).abs() < figure.size.0 / 2.0
                && (cell.column() as f64 + 0.5 - x).abs() < figure.size.1 / 2.0
        };
        let is_one = |figure: &Figure| {
            figure.is_round
                && figure.size.0.min(figure.size.1) > 0.55
                && figure.text.is_empty()
                && is_white(figure.fill) == is_hollow
        };
        let number = self.figures.iter().position(|figure| is_one(figure) && covers(figure, cell))?;
        Some((
            number,
            (0..self.geometry.size()).filter(|&index| covers(&self.figures[number], index)).collect(),
        ))
    }

    fn arrow(&mut self, stroke: &Stroke) -> Option<()> {
        let (first, last) = (*stroke.points.first()?, *stroke.points.last()?);
        if cell_at(first, self.geometry).is_none() {
            let (down, right) = ((last.0 - first.0).signum(), (last.1 - first.1).signum());
            let is_beside = |figure: &Figure| {
                (figure.centre.0.floor(), figure.centre.1.floor()) == (first.0.floor(), first.1.floor())
            };
            let number =
                self.figures.iter().position(|figure| is_beside(figure) && !figure.text.is_empty())?;
            let start = cell_at((first.0.floor() + down, first.1.floor() + right), self.geometry)
                .filter(|_| (last.0 - first.0) * (last.1 - first.1) != 0.0)?;
            let diagonal = self.geometry.ray(start, (down as isize, right as isize));
            self.add(&[("little-killer", "")], None, vec![self.figures[number].text.parse().ok()?], diagonal);
            self.is_used[number] = true;
            return Some(());
        }
        let shaft = self.cells(stroke)?;
        let (number, circle) = self.ring_over(shaft[0], true)?;
        self.is_used[number] = true;
        self.add(&[("arrow", "")], None, vec![circle.len() as i64], [&circle, &shaft[1..]].concat());
        Some(())
    }

    fn line(&mut self, stroke: &Stroke) -> Option<()> {
        const THERMOMETER: Readings = &[("thermometer", "")];
        let (mut cells, colour) = (self.cells(stroke)?, stroke.colour);
        let ends = [cells[0], cells[cells.len() - 1]];
        let bulbs = ends
            .map(|end| self.ring_over(end, false).filter(|&(number, _)| self.figures[number].fill == colour));
        let rings = ends.map(|end| self.ring_over(end, true));
        let is_a_branch = self
            .likenesses
            .get(&(THERMOMETER, colour))
            .is_some_and(|all| all.iter().any(|(_, own)| own.contains(&ends[0])));
        let (readings, figures) = match (bulbs, rings) {
            ([Some((bulb, _)), None], _) => (THERMOMETER, vec![bulb]),
            ([None, Some((bulb, _))], _) => {
                cells.reverse();
                (THERMOMETER, vec![bulb])
            }
            (_, [Some((first, _)), Some((last, _))]) => (WITH_TWO_RINGS, vec![first, last]),
            _ if is_a_branch => (THERMOMETER, Vec::new()),
            _ => (
                hue(colour?)
                    .and_then(|hue| HUES.iter().rfind(|own| own.0 <= hue))
                    .map_or(GREY_LINE, |own| own.1),
                Vec::new(),
            ),
        };
        figures.into_iter().for_each(|number| self.is_used[number] = true);
        self.add(readings, colour, Vec::new(), cells);
        Some(())
    }

    fn figure(&mut self, figure: &Figure) -> Option<()> {
        let (geometry, (y, x), text) = (self.geometry, halves(figure.centre), &*figure.text);
        let at = |y: i64, x: i64| cell_at((y as f64 / 2.0, x as f64 / 2.0), geometry);
        let (is_small, is_blank) = (figure.size.0.max(figure.size.1) < 0.45, text.is_empty());
        let is_grey = figure.fill.is_some_and(|fill| hue(fill).is_none() && (0x70..0xf0).contains(&fill[0]));
        let (readings, numbers, cells): (Readings, _, _) = match (y.rem_euclid(2), x.rem_euclid(2)) {
            (1, 1) if at(y, x).is_none() => {
                let enter = |(down, right): (isize, isize)| {
                    Some(geometry.ray(at(y + 2 * down as i64, x + 2 * right as i64)?, (down, right)))
                };
                (OUTSIDE, vec![text.parse().ok()?], SIDES.into_iter().find_map(enter)?)
            }
            (1, 1) if is_grey && is_blank && !is_small && figure.size.0.max(figure.size.1) < 0.9 => {
                (if figure.is_round { &[("odd", "")] } else { &[("even", "")] }, Vec::new(), vec![at(y, x)?])
            }
            (1, 1) => return None,
            (0, 0) if figure.is_round && is_white(figure.fill) => {
                let digits = text
                    .chars()
                    .filter(|c| !c.is_whitespace() && *c != ',')
                    .map(|c| c.to_digit(10).map(i64::from));
                (
                    &[("quadruple", "")],
                    digits.collect::<Option<_>>()?,
                    placement::square_from(at(y - 1, x - 1)?, geometry)?,
                )
            }
            (0, 0) => return None,
            (down, across) => {
                let (readings, numbers): (Readings, _) = match text {
                    "X" | "x" => (&[("xv", "")], vec![10]),
                    "V" | "v" => (&[("xv", "")], vec![5]),
                    _ if !is_blank || !is_small || !figure.is_round => return None,
                    _ if is_white(figure.fill) => (&[("difference", "")], Vec::new()),
                    _ => (
                        figure
                            .fill
                            .filter(|fill| fill.iter().all(|&part| part < 0x40))
                            .map(|_| &[("ratio", "")])?,
                        Vec::new(),
                    ),
                };
                (readings, numbers, vec![at(y - across, x - down)?, at(y + across, x + down)?])
            }
        };
        self.add(readings, None, numbers, cells);
        Some(())
    }
}
