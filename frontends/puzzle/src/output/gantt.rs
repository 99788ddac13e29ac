//! Draws a Gantt chart, for a terminal and as SVG.

use unicode_width::UnicodeWidthStr;

use super::pretty::paint;

use crate::Gantt;
use crate::text::{escape, printable};

/// Light colours that black text can be read on: in the 256-colour palette, and for SVG.
const COLOURS: [(u8, &str); 12] = [
    (117, "#87d7ff"),
    (216, "#ffaf87"),
    (114, "#87d787"),
    (183, "#d7afff"),
    (222, "#ffd787"),
    (211, "#ff87af"),
    (80, "#5fd7d7"),
    (250, "#bcbcbc"),
    (149, "#afd75f"),
    (111, "#87afff"),
    (180, "#d7af87"),
    (225, "#ffd7ff"),
];

/// Times, as distances from the start of an axis.
struct Axis {
    start: i64,
    end: i64,
    length: f64,
}

impl Axis {
    fn new(chart: &Gantt, length: f64) -> Self {
        let bars = chart.rows.iter().flat_map(|(_, bars)| bars);
        let (start, end) =
            bars.fold((0, 1), |(start, end), bar| (bar.times.start.min(start), bar.times.end.max(end)));
        Self { start, end, length }
    }

    fn duration(&self) -> f64 {
        self.end.abs_diff(self.start) as f64
    }

    fn at(&self, time: i64) -> f64 {
        time.abs_diff(self.start) as f64 * self.length / self.duration()
    }

    /// Round times, far enough apart to be written in digits of this width.
    fn ticks(&self, digit: f64) -> impl Iterator<Item = i64> {
        let digits = self.start.to_string().len().max(self.end.to_string().len());
        let least = (digits + 3) as f64 * digit * self.duration() / self.length;
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|first| first * 10_i64.pow(power)));
        let step = steps.find(|&step| step as f64 >= least).unwrap_or(i64::MAX);
        (self.start / step..=self.end / step).map(move |multiple| multiple * step)
    }
}

/// Each bar is its label, if there is room, and then a line. All of it fits in 80 columns.
pub(super) fn for_terminal(chart: &Gantt, colour: bool) -> String {
    let margin = chart.rows.iter().map(|(name, _)| printable(name).width()).max().unwrap_or(0);
    let mut axis = Axis::new(chart, (75.0 - margin as f64).max(40.0));
    axis.length = axis.length.min(4.0 * axis.duration());
    let column = |time| axis.at(time).round() as usize;
    let mut out = paint(&printable(&chart.title), "1", colour) + "\n";
    for (name, bars) in &chart.rows {
        let (name, mut filled) = (printable(name), 0);
        out += &format!("{name}{} {}", " ".repeat(margin - name.width()), paint("│", "2", colour));
        for bar in bars {
            let (from, to) = (column(bar.times.start).max(filled), column(bar.times.end).max(filled));
            let label = Some(printable(&chart.labels[bar.label])).filter(|label| label.width() < to - from);
            let label = label.unwrap_or_else(|| "╞".repeat((to - from).min(1)));
            let text = format!("{label}{}", "═".repeat(to - from - label.width()));
            let style = format!("38;5;16;48;5;{}", COLOURS[bar.label % COLOURS.len()].0);
            out += &(" ".repeat(from - filled) + &paint(&text, &style, colour));
            filled = to;
        }
        out = out.trim_end().to_owned() + "\n";
    }
    let (mut line, mut times) = (vec!['─'; column(axis.end) + 1], String::new());
    for tick in axis.ticks(1.0) {
        line[column(tick)] = '┬';
        times = format!("{times:0$}{tick}", column(tick));
    }
    let line = paint(&format!("╰{}", String::from_iter(line)), "2", colour);
    out + &format!("{:margin$} {line}\n{:margin$}  {times}\n", "", "")
}

/// Each bar's tooltip gives its times.
pub(super) fn as_svg(chart: &Gantt) -> String {
    const ROW: f64 = 32.0;
    const TOP: f64 = 48.0;
    /// About the width of a character.
    const PITCH: f64 = 8.0;
    let axis = Axis::new(chart, 960.0);
    let left = 28.0 + PITCH * chart.rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0) as f64;
    let bottom = TOP + ROW * chart.rows.len() as f64;
    let (width, height) = (left + axis.length + 48.0, bottom + 40.0);
    let text = |x: f64, y: f64, style: &str, text: &str| {
        format!(r#"<text x="{x:.1}" y="{y}"{style}>{}</text>"#, escape(text))
    };
    let mut elements = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" text-anchor="middle">"#
        ),
        format!(r##"<rect class="paper" width="{width}" height="{height}" fill="#fff"/>"##),
        text(left, 32.0, r#" font-size="20" font-weight="bold" text-anchor="start""#, &chart.title),
    ];
    for tick in axis.ticks(1.5 * PITCH) {
        let x = left + axis.at(tick);
        elements.push(format!(r##"<path d="M{x:.1} {TOP}V{}" stroke="#ccc"/>"##, bottom + 4.0));
        elements.push(text(x, bottom + 20.0, "", &tick.to_string()));
    }
    for (row, (name, bars)) in chart.rows.iter().enumerate() {
        let y = TOP + ROW * row as f64 + 4.0;
        elements.push(text(left - 10.0, y + 17.0, r#" text-anchor="end""#, name));
        for bar in bars {
            let (label, fill) = (&chart.labels[bar.label], COLOURS[bar.label % COLOURS.len()].1);
            let (x, length) =
                (left + axis.at(bar.times.start), axis.at(bar.times.end) - axis.at(bar.times.start));
            let tip = escape(&format!("{label}: {} to {}", bar.times.start, bar.times.end));
            elements.push(format!(
                r##"<rect x="{x:.1}" y="{y}" width="{length:.1}" height="24" fill="{fill}" stroke="#333"><title>{tip}</title></rect>"##
            ));
            if PITCH * label.width() as f64 <= length {
                elements.push(text(x + length / 2.0, y + 17.0, r#" pointer-events="none""#, label));
            }
        }
    }
    elements.join("\n") + "\n</svg>\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_names_and_times_are_drawn_as_text() {
        let mut chart = Gantt::new("<b>");
        chart.add_row("\x1b[2J&", [("<i>", i64::MIN..0), ("\x07", -5..i64::MAX), ("none", 3..3)]);
        let (svg, text) = (as_svg(&chart), for_terminal(&chart, false));
        assert!(svg.contains("&lt;b&gt;") && svg.contains("&lt;i&gt;") && svg.contains("[2J&amp;"), "{svg}");
        assert!(![svg, text].concat().contains(['\x1b', '\x07']));
    }
}
