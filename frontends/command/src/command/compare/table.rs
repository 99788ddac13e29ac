//! The summary, with a row for each file and configuration: ranked for a terminal or a page, or whole in Markdown.

use comfy_table::{CellAlignment, Table, presets};
use indicatif::HumanCount;
use quandary_puzzle::Status;
use quandary_puzzle::text::{escape, printable, wrapped};

use super::figures::{Figure, Measure};
use super::ranking::{Standing, standings};
use super::runs::{Row, Section};

const BEATS: &str = "A row beats the ranks beside it by more than the noise from seeds (rank-sum test, 1%).";
const NONE_BEATS: &str = "Each run's counts are exact, but no difference is shown to be larger than the noise \
                          from seeds and puzzles. More of either may show one.";

/// A ranked table names its configurations by their values alone if a name is longer than this.
const LONGEST_NAME: usize = 28;

/// A comparison, and what its tables must say of it.
#[derive(Clone, Copy)]
pub(super) struct Summary<'a> {
    pub(super) sections: &'a [Section],
    /// What the rows are ranked by.
    pub(super) measure: Measure,
    pub(super) limits: &'a str,
}

/// A column's two headings, and its cells, which are empty where it does not apply.
struct Column {
    headings: [String; 2],
    cells: Vec<String>,
}

/// One row of a table, and the row that its ratios are to.
struct Line<'a> {
    row: &'a Row,
    first: &'a Row,
    standing: Standing,
}

impl<'a> Summary<'a> {
    fn filled(self) -> impl Iterator<Item = &'a Section> {
        self.sections.iter().filter(|section| !section.rows.is_empty())
    }

    /// Each row's ratios are to its file's first row; with one row a file, to the first of all.
    fn lines(self, is_ranked: bool) -> Vec<Line<'a>> {
        let only = self.filled().next().filter(|_| self.filled().all(|section| section.rows.len() == 1));
        let of_section = |section: &'a Section| {
            let mut standings = standings(section, self.measure);
            standings.sort_by_key(|own| if is_ranked { 0 } else { own.row });
            let first = only.map_or(&section.rows[standings[0].row], |only| &only.rows[0]);
            standings.into_iter().map(move |standing| Line {
                row: &section.rows[standing.row],
                first,
                standing,
            })
        };
        self.filled().flat_map(of_section).collect()
    }

    /// The columns after the input's. A ranked table has only the medians of the measures that it is not ranked by.
    fn columns(self, is_ranked: bool) -> Vec<Column> {
        let lines = self.lines(is_ranked);
        let column = |headings: [&str; 2], cell: &dyn Fn(&Line) -> Option<String>| Column {
            headings: headings.map(str::to_owned),
            cells: lines.iter().map(|line| cell(line).unwrap_or_default()).collect(),
        };
        let is_short = is_ranked && lines.iter().any(|line| line.row.configuration.len() > LONGEST_NAME);
        let choices = |row: &Row, part: fn(&(&str, String)) -> String| {
            Vec::from_iter(row.choices.iter().map(part)).join(" ")
        };
        let heading = lines
            .first()
            .filter(|_| is_short)
            .map_or("configuration".to_owned(), |line| choices(line.row, |own| own.0.to_owned()));
        let name = |line: &Line| {
            Some(if is_short {
                choices(line.row, |own| own.1.clone())
            } else {
                line.row.configuration.clone()
            })
        };
        let mut columns = vec![column(["", &heading], &name)];
        for status in [Status::Solved, Status::None, Status::Unknown, Status::Invalid] {
            let is_needed = status == Status::Solved
                || !is_ranked && status != Status::Invalid
                || lines.iter().any(|line| line.row.count(status) > 0);
            columns.push(column(["", &status.to_string()], &|line| {
                is_needed.then(|| line.row.count(status).to_string())
            }));
        }
        let mut measures = Measure::ALL;
        measures.sort_by_key(|&measure| is_ranked && measure != self.measure);
        for measure in measures {
            let (name, is_whole) = (measure.title(), !is_ranked || measure == self.measure);
            for (percent, heading) in
                [(50, "median"), (90, "90%")].into_iter().take(1 + usize::from(is_whole))
            {
                columns.push(column([name, heading], &|line| {
                    Some(figure(line.row.percentile(measure, percent)?, measure))
                }));
            }
            if is_whole && (is_ranked || matches!(measure, Measure::Decisions | Measure::Seconds)) {
                let median = |row: &Row| row.percentile(measure, 50);
                columns.push(column([name, "ratio"], &|&Line { row, first, .. }| match std::ptr::eq(
                    row, first,
                ) {
                    true => median(row).filter(|own| !own.is_bound).map(|_| "1".to_owned()),
                    false => ratio(median(row)?, median(first)?),
                }));
            }
        }
        let rank = column(["", "rank"], &|line| {
            line.standing.rank.filter(|_| lines.len() > self.filled().count()).map(|rank| rank.to_string())
        });
        let beats = column(["", "beats"], &|line| Some(ranges(&line.standing.beats)));
        let at = if is_ranked { 1 } else { columns.len() };
        columns.splice(at..at, [rank, beats]);
        columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
        columns
            .iter_mut()
            .flat_map(|column| &mut column.cells)
            .filter(|cell| cell.is_empty())
            .for_each(|cell| cell.push('-'));
        columns
    }

    /// The limits, and what the ranks and the marks mean.
    fn footnotes(self, columns: &[Column]) -> Vec<String> {
        let (limits, measure) = (self.limits, self.measure.title());
        let mut notes = vec![format!("Limit per run: {limits}. Ratios are of medians, to the first row.")];
        if self.filled().any(|section| section.rows.len() > 1) {
            notes.push(format!("Ranks go by the runs that hit the limit, and then by {measure}."));
            notes.push(match columns.iter().any(|column| column.headings[1] == "beats") {
                true => BEATS.to_owned(),
                false => NONE_BEATS.to_owned(),
            });
        }
        let has_bounds = columns.iter().flat_map(|column| &column.cells).any(|cell| cell.starts_with('>'));
        notes.extend(has_bounds.then(|| "A > marks a lower bound: some runs are `unknown`.".to_owned()));
        notes
    }

    /// Measures that do not fit in `room` characters go in further tables, each with the configurations again.
    pub(super) fn aligned(self, room: usize, colour: bool) -> String {
        let columns = self.columns(true);
        let (names, rest) = columns.split_at(1);
        let fits = |groups: &[&[Column]]| grid(groups).lines().all(|line| line.chars().count() <= room);
        let mut tables: Vec<Vec<&[Column]>> = Vec::new();
        for group in rest.chunk_by(|a, b| a.headings[0] == b.headings[0]) {
            match tables.last_mut() {
                Some(table) if fits(&[&table[..], &[group]].concat()) => table.push(group),
                _ => tables.push(vec![names, group]),
            }
        }
        let notes = self.footnotes(&columns).into_iter().flat_map(|note| wrapped(&note, room));
        tables
            .iter()
            .map(|groups| by_file(self.sections, &grid(groups), colour))
            .chain(notes)
            .map(|text| text + "\n")
            .collect()
    }

    pub(super) fn markdown(self) -> String {
        let columns = self.columns(false);
        let line = |first: &str, text: &dyn Fn(&Column) -> String| {
            format!("| {first} | {} |\n", columns.iter().map(text).collect::<Vec<_>>().join(" | "))
        };
        let mut out = line("input", &|column| column.headings.join(" ").trim().to_owned());
        out += &line("---", &|column| {
            if column.headings[1] == "configuration" { "---" } else { "--:" }.to_owned()
        });
        let inputs = self.sections.iter().flat_map(|section| section.rows.iter().map(|_| &section.input));
        for (number, input) in inputs.enumerate() {
            let escaped =
                |c: char| if r"\`*_[]<>|&~$".contains(c) { format!("\\{c}") } else { c.to_string() };
            out += &line(&String::from_iter(printable(input).chars().map(escaped)), &|column| {
                column.cells[number].clone()
            });
        }
        format!("{out}\n{}\n", self.footnotes(&columns).join("\n"))
    }

    pub(super) fn html(self) -> String {
        let (columns, mut rows) = (self.columns(true), 0..);
        let line = |cell: &dyn Fn(&Column) -> String| {
            format!("<tr>{}\n", String::from_iter(columns.iter().map(cell)))
        };
        let mut out =
            line(&|column| format!("<th>{}<br>{}", column.headings[0], escape(&column.headings[1])));
        for section in self.filled() {
            out += &format!(
                "<tr><th class=\"input\" colspan=\"{}\">{}\n",
                columns.len(),
                escape(&section.input)
            );
            out.extend(
                rows.by_ref()
                    .take(section.rows.len())
                    .map(|row| line(&|column| format!("<td>{}", escape(&column.cells[row])))),
            );
        }
        format!("<table>\n{out}</table>\n<p>{}</p>\n", escape(&self.footnotes(&columns).join(" ")))
    }
}

/// As in `2,5-9`. Of many runs, the last few are enough to read.
fn ranges(ranks: &[usize]) -> String {
    let run = |run: &[usize]| {
        if let [first, .., last] = run { format!("{first}-{last}") } else { run[0].to_string() }
    };
    let runs = Vec::from_iter(ranks.chunk_by(|a, b| a + 1 == *b).map(run));
    if let [first, _, _, .., last] = &runs[..] { format!("{first},…,{last}") } else { runs.join(",") }
}

fn figure(Figure { value, is_bound }: Figure, measure: Measure) -> String {
    let text = if measure == Measure::Seconds { time(value) } else { count(value) };
    if is_bound { format!(">{text}") } else { text }
}

/// Exact below a million.
fn count(value: f64) -> String {
    match value {
        ..1e6 => HumanCount(value as u64).to_string(),
        ..1e9 => rounded(value / 1e6) + "M",
        _ => rounded(value / 1e9) + "G",
    }
}

pub(super) fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => rounded(seconds * 1e6) + "µs",
        ..1.0 => rounded(seconds * 1e3) + "ms",
        _ => rounded(seconds) + "s",
    }
}

/// At least two significant digits, and no zeros after the last of them.
fn rounded(value: f64) -> String {
    if value == 0.0 || value >= 10.0 {
        return HumanCount(value.round() as u64).to_string();
    }
    let decimals = (1.0 - value.log10().floor()) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `None` if nothing is known of it.
fn ratio(own: Figure, first: Figure) -> Option<String> {
    let sign = match (own.is_bound, first.is_bound) {
        _ if first.value == 0.0 => return None,
        (true, true) => return None,
        (true, false) => ">",
        (false, true) if own.value > 0.0 => "<",
        _ => "",
    };
    Some(format!("{sign}{}", rounded(own.value / first.value)))
}

/// Two lines of headings and then the rows. A group is one measure's columns, the first of which bears its name.
fn grid(groups: &[&[Column]]) -> String {
    let (columns, mut table) = (|| groups.iter().flat_map(|group| group.iter().enumerate()), Table::new());
    table.load_style(presets::NOTHING);
    table.add_row(columns().map(|(index, column)| if index == 0 { &column.headings[0] } else { "" }));
    table.add_row(columns().map(|(_, column)| &column.headings[1]));
    table.add_rows(
        (0..groups[0][0].cells.len()).map(|row| columns().map(move |(_, column)| &column.cells[row])),
    );
    for (number, laid_out) in table.column_iter_mut().enumerate() {
        laid_out.set_padding((if number == 0 { 0 } else { 2 }, 0));
        laid_out.set_cell_alignment(if number == 0 { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}

/// A grid with each file's name above its rows.
fn by_file(sections: &[Section], grid: &str, colour: bool) -> String {
    let styled = |text: &str, style| {
        if colour { format!("\x1b[{style}m{text}\x1b[0m\n") } else { format!("{text}\n") }
    };
    let mut lines = grid.lines();
    let mut out: String = lines.by_ref().take(2).map(|heading| styled(heading, "1")).collect();
    for section in sections.iter().filter(|section| !section.rows.is_empty()) {
        out += &styled(&format!("{}:", printable(&section.input)), "36");
        out.extend(lines.by_ref().take(section.rows.len()).flat_map(|line| [line, "\n"]));
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_two_significant_digits() {
        assert_eq!(
            [0.0, 0.000_123, 0.5, 1.0, 9.96, 1234.5].map(rounded),
            ["0", "0.00012", "0.5", "1", "10", "1,235"]
        );
        assert_eq!([999_999.0, 1_250_001.0].map(count), ["999,999", "1.3M"]);
        assert_eq!([0.000_004_2, 0.0421, 12.0].map(time), ["4.2µs", "42ms", "12s"]);
    }

    #[test]
    fn a_ratio_with_a_bound_is_a_bound() {
        let (exact, bound) =
            (|value| Figure { value, is_bound: false }, |value| Figure { value, is_bound: true });
        assert_eq!(ratio(exact(1.0), exact(4.0)).unwrap(), "0.25");
        assert_eq!(ratio(bound(8.0), exact(4.0)).unwrap(), ">2");
        assert_eq!(ratio(exact(1.0), bound(4.0)).unwrap(), "<0.25");
        assert_eq!([ratio(bound(1.0), bound(4.0)), ratio(exact(1.0), exact(0.0))], [None, None]);
    }
}
