//! The points of the figures that are more than a circle or a square.

use std::collections::BTreeSet;

use super::Point;
use super::board::{HALF, point};
use crate::{Cell, Place};

/// How far inside its cells a cage's outline runs.
const INSET: f64 = 4.0;

/// Parallel lines, to the right or down, from the ring round one point to that round another.
pub(super) fn link(first: Point, last: Point, strands: usize) -> Vec<Vec<Point>> {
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
pub(super) fn arrow(mut shaft: Vec<Point>) -> [Vec<Point>; 2] {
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
pub(super) fn outline(cells: &[Cell]) -> Vec<Vec<Point>> {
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

/// A square round a centre, as one closed run: upright, or standing on a corner.
pub(super) fn square((x, y): Point, reach: f64, is_upright: bool) -> Vec<Vec<Point>> {
    let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
    let turned = |(a, b): Point| if is_upright { (a - b, a + b) } else { (a, b) };
    vec![corners.map(turned).map(|(a, b)| (x + reach * a, y + reach * b)).into()]
}

/// An angle at each side of a cell, which points out of it or into it.
pub(super) fn chevrons((x, y): Point, point_out: bool) -> Vec<Vec<Point>> {
    let (tip, tail) = if point_out { (21.0, 16.5) } else { (16.5, 21.0) };
    let chevron = |(a, b): Point| {
        [(tail, -5.0), (tip, 0.0), (tail, 5.0)]
            .map(|(out, aside)| (x + out * a + aside * b, y + out * b + aside * a))
    };
    [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|side| chevron(side).into()).into()
}

/// The sign on the edge between two points, open towards the first.
pub(super) fn sign(greater: Point, less: Point) -> Vec<Vec<Point>> {
    let length = (less.0 - greater.0).hypot(less.1 - greater.1).max(1.0);
    let (a, b) = ((less.0 - greater.0) / length, (less.1 - greater.1) / length);
    let (x, y) = (greater.0.midpoint(less.0), greater.1.midpoint(less.1));
    vec![
        [(-4.0, -6.0), (4.0, 0.0), (-4.0, 6.0)]
            .map(|(on, aside)| (x + on * a + aside * b, y + on * b + aside * a))
            .into(),
    ]
}
