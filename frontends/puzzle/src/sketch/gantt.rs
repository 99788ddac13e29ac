//! Draws a Gantt chart.

use unicode_width::UnicodeWidthStr;

use super::{Element, Label, Nib, Pen, Sketch};
use crate::Gantt;
use crate::board::axis::{Axis, COLOURS};
use crate::text::printable;

const ROW: f64 = 32.0;
const SIZE: f64 = 13.0;
/// About the width of a character.
const PITCH: f64 = 8.0;

impl Sketch {
    pub(crate) fn of_chart(chart: &Gantt) -> Self {
        let (axis, bottom, mut elements) =
            (Axis::new(chart, 960.0), ROW * chart.rows.len() as f64, Vec::new());
        let left = -12.0 - PITCH * chart.rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0) as f64;
        let centred =
            |text: &str, at| Element::Text(Label { is_centred: true, ..Label::new(text, at, SIZE) });
        for tick in axis.ticks(1.5 * PITCH) {
            let (x, pen) = (axis.at(tick), Pen::new([0xcc; 3], 1.0, Nib::Flat));
            elements.push(Element::Path { runs: vec![vec![(x, 0.0), (x, bottom + 4.0)]], pen, fill: None });
            elements.push(centred(&tick.to_string(), (x, bottom + 20.0)));
        }
        for (row, (name, bars)) in chart.rows.iter().enumerate() {
            let y = ROW * row as f64 + 4.0;
            elements.push(Element::Text(Label::new(name, (left, y + 17.0), SIZE)));
            for bar in bars {
                let (label, from, to) =
                    (&chart.labels[bar.label], axis.at(bar.times.start), axis.at(bar.times.end));
                let runs = vec![vec![(from, y), (to, y), (to, y + 24.0), (from, y + 24.0), (from, y)]];
                elements.push(Element::Path {
                    runs,
                    pen: Pen::new([0x33; 3], 1.0, Nib::Square),
                    fill: Some(COLOURS[bar.label % COLOURS.len()].1),
                });
                elements.extend(
                    (PITCH * label.width() as f64 <= to - from)
                        .then(|| centred(label, (from.midpoint(to), y + 17.0))),
                );
            }
        }
        Self {
            elements,
            bounds: [left, 0.0, axis.length + 32.0, bottom + 24.0],
            title: printable(&chart.title),
            ..Self::default()
        }
    }
}
