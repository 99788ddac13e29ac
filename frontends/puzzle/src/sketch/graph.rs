//! Draws a graph, and lines of text.

use unicode_width::UnicodeWidthStr;

use super::{BLACK, Element, Label, Nib, Pen, Sketch, WHITE};
use crate::Graph;
use crate::board::axis::COLOURS;

const RADIUS: f64 = 17.0;
const PITCH: f64 = 2.0 * RADIUS + 6.0;
const SIZE: f64 = 13.0;

impl Sketch {
    /// The grid is fine enough to keep the graph's shape, and keeps its vertices from covering each other.
    pub(crate) fn of_graph(graph: &Graph) -> Self {
        let span = |axis: usize| {
            let all = graph.vertices.iter().map(|vertex| f64::from(vertex.place[axis]));
            (all.clone().fold(f64::MIN, f64::max) - all.fold(f64::MAX, f64::min)).max(1.0)
        };
        let (side, shape) =
            (2.5 * (graph.vertices.len() as f64).sqrt() + 1.0, (span(0) / span(1)).clamp(0.4, 2.5).sqrt());
        let size = [side * shape, side / shape].map(|own| own.ceil() as usize);
        let centres = Vec::from_iter(
            graph.on_grid(size).into_iter().map(|[x, y]| (x as f64 * PITCH, y as f64 * PITCH)),
        );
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
        let [right, bottom] = size.map(|own| (own - 1) as f64 * PITCH + RADIUS);
        Self { elements, bounds: [-RADIUS, -RADIUS, right, bottom], ..Self::default() }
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
