//! Draws a Gantt chart for a terminal.

use unicode_width::UnicodeWidthStr;

use super::pretty::paint;

use crate::Gantt;
use crate::board::axis::{Axis, COLOURS};
use crate::text::printable;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_names_and_times_are_drawn_as_text() {
        let mut chart = Gantt::new("<b>");
        chart.add_row("\x1b[2J&", [("<i>", i64::MIN..0), ("\x07", -5..i64::MAX), ("none", 3..3)]);
        let (svg, text) =
            (crate::sketch::svg::document(&crate::Sketch::of_chart(&chart)), for_terminal(&chart, false));
        assert!(svg.contains("&lt;b&gt;") && svg.contains("&lt;i&gt;") && svg.contains("[2J&amp;"), "{svg}");
        assert!(![svg, text].concat().contains(['\x1b', '\x07']));
    }
}
