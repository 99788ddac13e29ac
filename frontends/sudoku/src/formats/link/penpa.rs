//! Penpa+'s links, where they hold a Sudoku: deflated lines, of which the fourth has what the setter drew.
//!
//! Its points are numbered on a grid with two more cells on each side: first the cells' centres, and then their bottom
//! right corners, their bottom edges, their right edges, and four small corners inside each.

use std::collections::{BTreeMap, BTreeSet};

use miniz_oxide::inflate::TINFLStatus;
use quandary_puzzle::Colour;
use serde_json::Value;

use super::drawn::{Drawn, Figure, MOST_DRAWINGS, Place, Point, Stroke};
use super::{LONGEST_TREE, items, text, tree};
use crate::Sudoku;
use crate::geometry::{Geometry, MAX_SIDE, Plan, Subgrids};
use crate::rules::common::iss::from_base_64;

/// After `z`, each of these characters stands for a key. No other key matters.
const KEYS: &str = "9:qa Q:pu_q A:pu_a G:grid M:edit_mode S:surface L:line E:lineE W:wall C:cage N:number Y:symbol P:special \
    B:board R:command_redo U:command_undo 8:command_replay 1:numberS F:freeline 2:freelineE T:thermo 3:arrows D:direction \
    0:squareframe 5:polygon 4:deletelineE 6:killercages 7:nobulbthermo _:__a";
const GREY: Colour = [0xcc; 3];
/// The styles of line that have a colour.
const COLOURS: [(u64, Colour); 3] = [(3, [0, 0x80, 0]), (8, [0xff, 0, 0]), (9, [0, 0, 0xff])];

struct Sheet {
    /// With the margins.
    height: usize,
    width: usize,
}

pub(super) fn read(payload: &[u8]) -> Result<Sudoku, String> {
    let damaged = "expected a whole Penpa+ link, found one that is damaged or cut short";
    let too_long = "expected at most 8 MiB";
    if payload.len() > LONGEST_TREE {
        return Err(too_long.to_owned());
    }
    let bits = from_base_64(&String::from_utf8_lossy(payload).replace(['+', ' '], "-").replace('/', "_"))
        .ok_or(damaged)?;
    let bytes = Vec::from_iter(
        bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit))),
    );
    let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&bytes, LONGEST_TREE)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_long } else { damaged })?;
    let whole = expanded(&String::from_utf8_lossy(&bytes));
    let lines = Vec::from_iter(whole.lines().take(4));
    let head = Vec::from_iter(lines.first().ok_or(damaged)?.split(',').take(19));
    let side = |at: usize| head.get(at)?.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let (width, height) = side(1)
        .zip(side(2))
        .filter(|_| ["square", "sudoku"].contains(&head[0]))
        .ok_or("expected a grid of squares, with sides of at most 100")?;
    let (sheet, drawing) =
        (Sheet { height: height + 4, width: width + 4 }, tree(lines.get(3).ok_or(damaged)?)?);

    let note = |at: usize, label: &str| {
        head.get(at)
            .map_or("", |note| note.trim_start_matches(label))
            .replace("%2C", ",")
            .replace("%2D", "\n")
            .replace("%2E", "&")
            .replace("%2F", "=")
    };
    let mut drawn = Drawn {
        height,
        width,
        notes: [note(15, "Title: "), note(16, "Author: "), note(18, "")],
        ..Drawn::default()
    };
    let (borders, across): (Vec<_>, Vec<_>) =
        sheet.segments(&drawing["lineE"]).into_iter().partition(|&(a, b, _)| {
            let (a, b) = (sheet.point(a), sheet.point(b));
            a.0 == b.0 || a.1 == b.1
        });
    drawn.regions = sheet.regions(&borders, &tree(lines[1])?)?;
    drawn.strokes = [across, sheet.segments(&drawing["line"])]
        .iter()
        .flat_map(|segments| sheet.strokes(segments))
        .collect();
    sheet.add_lines(&drawing, &mut drawn);
    sheet.add_cages(&drawing, &mut drawn);
    sheet.add_figures(&drawing, &mut drawn);
    for key in [
        "surface",
        "freeline",
        "freelineE",
        "direction",
        "squareframe",
        "polygon",
        "wall",
        "deletelineE",
        "nobulbthermo",
    ] {
        let is_used = items(&drawing[key]).iter().any(|own| !items(own).is_empty())
            || entries(&drawing[key]).next().is_some();
        drawn.unread.extend(is_used.then(|| format!("the drawings (`{key}`)")));
    }
    drawn.into_puzzle()
}

fn expanded(short: &str) -> String {
    let mut parts = short.split('z');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| {
        let (code, rest) = part.split_at_checked(1).unwrap_or(("", part));
        match KEYS.split_whitespace().find_map(|own| own.strip_prefix(code)?.strip_prefix(':')) {
            Some(key) => whole + "\"" + key + "\"" + rest,
            None if code == "O" => whole + "null" + rest,
            None => whole + "z" + if code == "Z" { rest } else { part },
        }
    })
}

/// The fields of an object, but no more than a puzzle may have.
fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten().take(10 * MOST_DRAWINGS)
}

impl Sheet {
    fn point(&self, number: usize) -> Point {
        let places = self.height * self.width;
        let (place, (down, right)) = match number / places {
            kind @ 0..4 => (number % places, [(0.5, 0.5), (1.0, 1.0), (1.0, 0.5), (0.5, 1.0)][kind]),
            _ => (number / 4 % places, (0.25, 0.25)),
        };
        ((place / self.width) as f64 - 2.0 + down, (place % self.width) as f64 - 2.0 + right)
    }

    fn place(&self, number: usize) -> Place {
        let (y, x) = self.point(number);
        (y.floor() as i64, x.floor() as i64)
    }

    fn numbers(list: &Value) -> impl Iterator<Item = usize> {
        items(list).iter().filter_map(Value::as_u64).map(|number| number as usize)
    }

    /// Each with its two points and its style.
    fn segments(&self, lines: &Value) -> Vec<(usize, usize, u64)> {
        let segment = |(key, style): (&String, &Value)| {
            key.split_once(',').and_then(|(a, b)| Some((a.parse().ok()?, b.parse().ok()?, style.as_u64()?)))
        };
        entries(lines).filter_map(segment).collect()
    }

    /// The areas between the borders, inside the rows and columns that are kept free at the top, bottom, left and right.
    fn regions(&self, borders: &[(usize, usize, u64)], margins: &Value) -> Result<Vec<Vec<Place>>, String> {
        let margin = |at: usize| margins[at].as_u64().unwrap_or(0).min(MAX_SIDE as u64) as usize;
        let (height, width) = (
            self.height.saturating_sub(4 + margin(0) + margin(1)),
            self.width.saturating_sub(4 + margin(2) + margin(3)),
        );
        let grid =
            Geometry::of_plan(Plan { subgrids: Subgrids::None, digits: 1..=2, ..Plan::new(height, width) })?;
        let place = |index: usize| {
            ((grid.cell(index).row() + margin(0)) as i64, (grid.cell(index).column() + margin(2)) as i64)
        };
        let middle = |&(a, b, _): &(usize, usize, u64)| {
            ((self.point(a).0 + self.point(b).0) as i64, (self.point(a).1 + self.point(b).1) as i64)
        };
        let walls = crate::set_of(borders.iter().map(middle));
        let are_joined =
            |a: usize, b: usize| !walls.contains(&(place(a).0 + place(b).0 + 1, place(a).1 + place(b).1 + 1));
        Ok(grid
            .areas_where(0..grid.size(), &are_joined)
            .into_iter()
            .map(|area| area.into_iter().map(place).collect())
            .collect())
    }

    /// Joins segments of one style into lines. Where a line forks or crosses another, each segment stays alone and has no colour.
    fn strokes(&self, segments: &[(usize, usize, u64)]) -> Vec<Stroke> {
        let mut next: BTreeMap<(u64, usize), Vec<usize>> = BTreeMap::new();
        for &(a, b, style) in segments {
            [(a, b), (b, a)]
                .into_iter()
                .for_each(|(from, to)| next.entry((style, from)).or_default().push(to));
        }
        let forked =
            crate::set_of(next.iter().filter(|(_, others)| others.len() > 2).map(|(&(style, _), _)| style));
        let mut starts = Vec::from_iter(next.keys().copied());
        starts.sort_by_cached_key(|start| next[start].len() != 1);
        let mut strokes = Vec::new();
        for (style, start) in starts {
            let mut points = vec![start];
            while let Some(&last) = points.last()
                && let Some(others) = next.get_mut(&(style, last)).filter(|others| !others.is_empty())
            {
                // At a crossing a line goes straight on.
                let ahead = points.iter().rev().nth(1).map(|&before| (2 * last).wrapping_sub(before));
                let to = others.remove(others.iter().position(|&other| Some(other) == ahead).unwrap_or(0));
                next.entry((style, to)).or_default().retain(|&other| other != last);
                points.push(to);
            }
            let colour = (!forked.contains(&style))
                .then(|| COLOURS.iter().find(|own| own.0 == style).map_or(GREY, |own| own.1));
            strokes.extend((points.len() > 1).then(|| Stroke {
                points: points.iter().map(|&number| self.point(number)).collect(),
                colour,
                is_arrow: false,
            }));
        }
        strokes
    }

    /// Thermometers and arrows, each with its round start.
    fn add_lines(&self, drawing: &Value, drawn: &mut Drawn) {
        for (key, is_arrow) in [("thermo", false), ("arrows", true)] {
            let mut starts = BTreeSet::new();
            for line in items(&drawing[key]).iter().filter(|line| items(line).len() > 1).take(MOST_DRAWINGS) {
                let (points, fill) = (
                    Self::numbers(line).map(|number| self.point(number)).collect(),
                    (!is_arrow).then_some(GREY),
                );
                let ring = |start| Figure {
                    centre: self.point(start),
                    size: (0.8, 0.8),
                    is_round: true,
                    fill,
                    text: String::new(),
                };
                drawn
                    .figures
                    .extend(Self::numbers(line).next().filter(|&start| starts.insert(start)).map(ring));
                drawn.strokes.push(Stroke { points, colour: Some(GREY), is_arrow });
            }
        }
    }

    /// A cage's total is a small number in one of its cells.
    fn add_cages(&self, drawing: &Value, drawn: &mut Drawn) {
        let label = |(key, value): (&String, &Value)| {
            Some((self.place(key.parse().ok()?), text(&value[0]))).filter(|own| !own.1.is_empty())
        };
        let mut labels = BTreeMap::from_iter(entries(&drawing["numberS"]).filter_map(label));
        for cage in
            items(&drawing["killercages"]).iter().filter(|cage| !items(cage).is_empty()).take(MOST_DRAWINGS)
        {
            let places = Vec::from_iter(Self::numbers(cage).map(|number| self.place(number)));
            let total = places.iter().find_map(|place| labels.remove(place)).unwrap_or_default();
            drawn.cages.push((places, total));
        }
        let are_bare_lines = drawn.cages.is_empty() && entries(&drawing["cage"]).next().is_some();
        drawn.unread.extend(
            (are_bare_lines || !labels.is_empty()).then(|| "the drawn cages or small numbers".to_owned()),
        );
    }

    fn add_figures(&self, drawing: &Value, drawn: &mut Drawn) {
        for (number, value) in
            entries(&drawing["number"]).filter_map(|(key, value)| Some((key.parse::<usize>().ok()?, value)))
        {
            match text(&value[0]) {
                words if words.is_empty() => {}
                words if number < self.height * self.width && value[2] == "1" => {
                    drawn.givens.push((self.place(number), words))
                }
                text => drawn.figures.push(Figure { centre: self.point(number), text, ..Figure::default() }),
            }
        }
        for (number, value) in
            entries(&drawing["symbol"]).filter_map(|(key, value)| Some((key.parse().ok()?, value)))
        {
            let (name, style) = (text(&value[1]), value[0].as_u64());
            let size = if name.ends_with('S') { 0.3 } else { 0.8 };
            let fill = [(1, [0xff; 3]), (8, [0xff; 3]), (2, [0; 3]), (3, GREY), (5, GREY)]
                .into_iter()
                .find(|own| Some(own.0) == style)
                .map(|own| own.1);
            let is_plain = fill.is_some() && (name.starts_with("circle_") || name.starts_with("square_"));
            let (is_round, text) = (name.starts_with("circle"), if is_plain { String::new() } else { name });
            drawn.figures.push(Figure {
                centre: self.point(number),
                size: (size, size),
                is_round,
                fill,
                text,
            });
        }
    }
}
