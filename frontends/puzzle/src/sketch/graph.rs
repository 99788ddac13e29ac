//! Draws a graph, and lines of text.

use unicode_width::UnicodeWidthStr;

use super::{BLACK, Element, Label, Nib, Pen, Point, Sketch, WHITE};
use crate::board::axis::COLOURS;
use crate::{Graph, Vertex};

const RADIUS: f64 = 17.0;
const PITCH: f64 = 2.0 * RADIUS + 10.0;
const SIZE: f64 = 13.0;

/// The graph's own places to scale, with vertices that would cover each other pushed apart.
fn centres(graph: &Graph) -> Vec<Point> {
    let span = [0, 1].map(|axis| graph.span(axis));
    let scale = 3.0 * PITCH * (graph.vertices.len() as f64).sqrt() / span[0].1.max(span[1].1);
    let place =
        |vertex: &Vertex| [0, 1].map(|axis| (f64::from(vertex.place[axis]) - span[axis].0) * scale).into();
    let mut centres: Vec<Point> = graph.vertices.iter().map(place).collect();
    for _ in 0..30 {
        for (a, b) in (0..centres.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (x, y) = (centres[a].0 - centres[b].0 + 0.01, centres[a].1 - centres[b].1);
            let push = (PITCH / x.hypot(y) - 1.0).max(0.0) / 2.0;
            centres[a] = (centres[a].0 + push * x, centres[a].1 + push * y);
            centres[b] = (centres[b].0 - push * x, centres[b].1 - push * y);
        }
    }
    centres.into_iter().map(|(x, y)| (x.round(), y.round())).collect()
}

impl Sketch {
    pub(crate) fn of_graph(graph: &Graph) -> Self {
        let centres = centres(graph);
        let runs = graph.sound_edges().map(|ends| ends.map(|end| centres[end]).into()).collect();
        let mut elements =
            vec![Element::Path { runs, pen: Pen::new([0x77; 3], 1.2, Nib::Round), fill: None }];
        for (vertex, &(x, y)) in graph.vertices.iter().zip(&centres) {
            let fill = Some(vertex.colour.map_or(WHITE, |own| COLOURS[own % COLOURS.len()].1));
            elements.push(Element::Circle { centre: (x, y), radius: RADIUS, fill, edge: Some(BLACK) });
            let lines = [
                (&vertex.name, if vertex.note.is_empty() { 4.5 } else { 1.0 }, SIZE),
                (&vertex.note, 12.0, 9.0),
            ];
            for (text, drop, size) in lines.into_iter().filter(|line| !line.0.is_empty()) {
                let size = size.min(3.0 * RADIUS / text.width().max(1) as f64);
                elements
                    .push(Element::Text(Label { is_centred: true, ..Label::new(text, (x, y + drop), size) }));
            }
        }
        let around = |[left, top, right, bottom]: [f64; 4], &(x, y): &Point| {
            [left.min(x - RADIUS), top.min(y - RADIUS), right.max(x + RADIUS), bottom.max(y + RADIUS)]
        };
        Self { elements, bounds: centres.iter().fold([0.0; 4], around), ..Self::default() }
    }

    pub(crate) fn of_lines(lines: &[String]) -> Self {
        let line = |(row, line): (usize, &String)| {
            Element::Text(Label::new(line, (0.0, (row + 1) as f64 * 1.5 * SIZE), SIZE))
        };
        let width = lines.iter().map(|line| line.width()).max().unwrap_or(1) as f64 * 0.65 * SIZE;
        let bounds = [0.0, 0.0, width, (lines.len() + 1) as f64 * 1.5 * SIZE];
        Self { elements: lines.iter().enumerate().map(line).collect(), bounds, ..Self::default() }
    }
}
