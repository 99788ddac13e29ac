//! Sets a puzzle's rules and lists in lines of one width.

use quandary_puzzle::{Label, Sketch};

use crate::Fonts;

/// The height of a line, for a size of 1.
pub(crate) const LEADING: f64 = 1.35;
/// The space between the columns of a list.
const GAP: f64 = 1.3;

/// Texts side by side, each at its place across the line.
pub(crate) type Line = Vec<Label>;

pub(crate) struct Setter<'a> {
    pub(crate) fonts: &'a Fonts<'a>,
    pub(crate) width: f64,
    pub(crate) size: f64,
}

impl Setter<'_> {
    pub(crate) fn lines(&self, sketch: &Sketch) -> Vec<Line> {
        let paragraphs = [&sketch.instruction].into_iter().chain(&sketch.rules);
        let mut lines = Vec::from_iter(
            paragraphs
                .flat_map(|text| self.wrapped(text, self.width))
                .map(|text| vec![self.label(&text, 0.0)]),
        );
        for (heading, items) in &sketch.lists {
            lines.push(vec![Label { is_bold: true, ..self.label(heading, 0.0) }]);
            lines.extend(self.in_columns(items));
        }
        lines
    }

    fn label(&self, text: &str, across: f64) -> Label {
        Label::new(text, (across, 0.0), self.size)
    }

    fn width_of(&self, text: &str) -> f64 {
        self.fonts.width(text, false) * self.size
    }

    /// Short items run across in even columns. Long ones, such as clues, run down two or more, and are wrapped.
    fn in_columns(&self, items: &[String]) -> Vec<Line> {
        let pitch = items.iter().map(|item| self.width_of(item)).fold(0.0, f64::max) + GAP * self.size;
        let columns = ((self.width + GAP * self.size) / pitch) as usize;
        if columns > 1 && !items.iter().any(|item| item.contains(' ')) {
            let line = |items: &[String]| {
                (0..).zip(items).map(|(column, item)| self.label(item, f64::from(column) * pitch)).collect()
            };
            return items.chunks(columns).map(line).collect();
        }
        let columns = columns.max((self.width / (17.0 * self.size)) as usize).max(1);
        let pitch = self.width / columns as f64;
        let texts = Vec::from_iter(items.iter().flat_map(|item| self.wrapped(item, pitch - self.size)));
        let depth = texts.len().div_ceil(columns);
        let line = |row: usize| {
            (0..)
                .zip(texts.iter().skip(row).step_by(depth))
                .map(|(column, text)| self.label(text, f64::from(column) * pitch))
                .collect()
        };
        (0..depth).map(line).collect()
    }

    /// A word that is wider than the line is cut.
    fn wrapped(&self, text: &str, width: f64) -> Vec<String> {
        let (mut lines, mut left) = (Vec::<String>::new(), f64::NEG_INFINITY);
        for word in text.split_whitespace() {
            left -= self.width_of(" ");
            lines
                .last_mut()
                .filter(|_| self.width_of(word) <= left)
                .map(|line| line.push(' '))
                .unwrap_or_else(|| left = f64::NEG_INFINITY);
            for character in word.split_inclusive(|_| true) {
                if self.width_of(character) > left + 1e-6 {
                    lines.push(String::new());
                    left = width;
                }
                left -= self.width_of(character);
                lines.last_mut().into_iter().for_each(|line| *line += character);
            }
        }
        lines
    }
}
