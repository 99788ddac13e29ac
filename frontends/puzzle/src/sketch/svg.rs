//! Writes a sketch as SVG.
//!
//! The phone page lays this under its cells. It relies on the classes and on the side of a cell, and tests both.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{BLACK, Colour, Element, Label, Nib, Pen, Sketch};
use crate::text::{escape, in_lines, wrapped};

const MARGIN: f64 = 16.0;
/// The width of a character of a list, whose font has a fixed pitch, and the height of its lines, for a size of 1.
const PITCH: f64 = 0.607;
const LINE_HEIGHT: f64 = 1.43;

fn paint(colour: Option<Colour>) -> String {
    match colour {
        None => "none".to_owned(),
        Some(parts) if parts.iter().all(|part| part % 17 == 0) => {
            let [red, green, blue] = parts.map(|part| part / 17);
            format!("#{red:x}{green:x}{blue:x}")
        }
        Some([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
    }
}

/// `style` has any further attributes.
fn text(label: &Label, style: &str) -> String {
    let Label { at: (x, y), size, .. } = *label;
    let attributes = [
        (!label.class.is_empty(), &*format!(r#" class="{}""#, label.class)),
        (!label.is_centred, r#" text-anchor="start""#),
        (label.is_bold, r#" font-weight="bold""#),
        (label.colour != BLACK, &format!(r#" fill="{}""#, paint(Some(label.colour)))),
        (label.has_halo, r##" stroke="#fff" stroke-width="3" paint-order="stroke""##),
    ]
    .map(|(is_set, attribute)| if is_set { attribute.to_owned() } else { String::new() });
    let (attributes, text) = (attributes.concat(), escape(&label.text));
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\"{attributes}{style}>{text}</text>\n")
}

fn element(element: &Element) -> String {
    match *element {
        Element::Rectangle { corner: (x, y), size: (width, height), fill } => {
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
                paint(Some(fill))
            )
        }
        Element::Circle { centre: (x, y), radius, fill, edge } => {
            let paints = format!(r#"fill="{}" stroke="{}" stroke-width="1.5""#, paint(fill), paint(edge));
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paints}/>\n")
        }
        Element::Path { ref runs, pen: Pen { colour, width, nib }, fill } => {
            let mut data = String::new();
            for (position, (x, y)) in runs.iter().flat_map(|run| run.iter().enumerate()) {
                // Writing to a `String` cannot fail.
                let _ = write!(data, "{}{x:.1} {y:.1}", if position == 0 { 'M' } else { 'L' });
            }
            let nib = match nib {
                Nib::Flat => "",
                Nib::Square => r#" stroke-linecap="square""#,
                Nib::Round => r#" stroke-linecap="round" stroke-linejoin="round""#,
                Nib::Dashed => r#" stroke-dasharray="4 3""#,
            };
            let paints =
                format!(r#"fill="{}" stroke="{}" stroke-width="{width}""#, paint(fill), paint(Some(colour)));
            format!("<path d=\"{}\" {paints}{nib}/>\n", data.replace(".0", ""))
        }
        Element::Text(ref label) => text(label, ""),
    }
}

/// The elements alone, for a document in which text is centred by default.
pub(crate) fn elements(sketch: &Sketch) -> String {
    sketch.elements.iter().map(element).collect()
}

/// The whole sketch, under its title and over its rules and lists.
pub(crate) fn document(sketch: &Sketch) -> String {
    let (mut out, [left, mut top, mut right, mut bottom]) = (elements(sketch), sketch.bounds);
    // A large grid is printed small, so its words grow with it.
    let size = ((right - left) / 42.0).max(14.0);
    if !sketch.title.is_empty() {
        out +=
            &text(&Label { is_bold: true, ..Label::new(&sketch.title, (left, top - size), size / 0.7) }, "");
        (top, right) = (top - 2.3 * size, right.max(left + sketch.title.width() as f64 * 0.93 * size));
    }
    let width = ((right - left) / (PITCH * size)).max(48.0) as usize;
    let rules = Vec::from_iter(sketch.rules.iter().flat_map(|rule| wrapped(rule, width)));
    let rules = (!rules.is_empty()).then_some(("Rules:", rules));
    let lists = sketch.lists.iter().map(|(heading, items)| (&**heading, in_lines(items, width)));
    for (heading, lines) in rules.into_iter().chain(lists) {
        bottom += LINE_HEIGHT * size / 2.0;
        for (line, is_bold) in [(heading, true)].into_iter().chain(lines.iter().map(|line| (&**line, false)))
        {
            (bottom, right) =
                (bottom + LINE_HEIGHT * size, right.max(left + line.width() as f64 * PITCH * size));
            let label =
                Label { is_bold, class: "list", ..Label::new(line, (left, bottom - 0.36 * size), size) };
            out +=
                &text(&label, if is_bold { "" } else { r#" font-family="monospace" xml:space="preserve""# });
        }
    }
    let (x, y) = ((left - MARGIN).floor(), (top - MARGIN).floor());
    let (width, height) = ((right + MARGIN - x).ceil(), (bottom + MARGIN - y).ceil());
    let size = format!(r#"width="{width}" height="{height}""#);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"{x} {y} {width} {height}\" font-family=\"sans-serif\" \
         text-anchor=\"middle\">\n<rect class=\"paper\" x=\"{x}\" y=\"{y}\" {size} fill=\"#fff\"/>\n{out}</svg>\n"
    )
}
