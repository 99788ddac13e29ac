//! The summary, with a row for each file and configuration: aligned for a terminal, or in Markdown.

use comfy_table::{CellAlignment, Table, presets};
use indicatif::HumanCount;
use quandary_puzzle::Status;
use quandary_puzzle::text::printable;

use super::figures::{Figure, Measure};
use super::runs::{Row, Section};

/// A column's two headings, and its cells, which are empty where it does not apply.
struct Column {
    headings: [&'static str; 2],
    cells: Vec<String>,
}

/// The columns after the input's. Each row's ratios are to its file's first row; with one row a file, to the first
/// of all.
fn columns(sections: &[Section]) -> Vec<Column> {
    let sections = || sections.iter().filter(|section| !section.rows.is_empty());
    let first = sections().next().filter(|_| sections().all(|section| section.rows.len() == 1));
    let rows = sections()
        .flat_map(|section| section.rows.iter().map(move |row| (row, &first.unwrap_or(section).rows[0])));
    let rows: Vec<(&Row, &Row)> = rows.collect();
    let column = |headings, cell: &dyn Fn(&Row, &Row) -> Option<String>| Column {
        headings,
        cells: rows.iter().map(|(row, first)| cell(row, first).unwrap_or_default()).collect(),
    };
    let mut columns = vec![column(["", "configuration"], &|row, _| Some(row.configuration.clone()))];
    for (status, heading) in
        [(Status::Solved, "solved"), (Status::None, "none"), (Status::Unknown, "unknown")]
    {
        columns.push(column(["", heading], &|row, _| Some(row.count(status).to_string())));
    }
    columns.push(column(["", "invalid"], &|row, _| {
        Some(row.count(Status::Invalid)).filter(|&n| n > 0).map(|n| n.to_string())
    }));
    for measure in Measure::ALL {
        let name = measure.title();
        for (percent, heading) in [(50, "median"), (90, "90%")] {
            columns.push(column([name, heading], &|row, _| {
                Some(figure(row.percentile(measure, percent)?, measure))
            }));
        }
        if matches!(measure, Measure::Decisions | Measure::Seconds) {
            let median = |row: &Row| row.percentile(measure, 50);
            columns.push(column([name, "ratio"], &|row, first| {
                if std::ptr::eq(row, first) {
                    median(row).map(|_| "1".to_owned())
                } else {
                    ratio(median(row)?, median(first)?)
                }
            }));
        }
    }
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns
        .iter_mut()
        .flat_map(|column| &mut column.cells)
        .filter(|cell| cell.is_empty())
        .for_each(|cell| cell.push('-'));
    columns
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

/// The limits, and what the marks mean.
fn footnote(columns: &[Column], limits: &str) -> String {
    let has_bounds = columns.iter().flat_map(|column| &column.cells).any(|cell| cell.starts_with('>'));
    let marks = if has_bounds { "A > marks a lower bound: some runs are `unknown`.\n" } else { "" };
    format!("Limit per run: {limits}.\nRatios are of medians, to the first row.\n{marks}")
}

/// Measures that do not fit in `room` characters go in further tables, each with the configurations again.
pub(super) fn aligned(sections: &[Section], limits: &str, room: usize, colour: bool) -> String {
    let columns = columns(sections);
    let (names, rest) = columns.split_at(1);
    let fits = |groups: &[&[Column]]| grid(groups).lines().all(|line| line.chars().count() <= room);
    let mut tables: Vec<Vec<&[Column]>> = Vec::new();
    for group in rest.chunk_by(|a, b| a.headings[0] == b.headings[0]) {
        match tables.last_mut() {
            Some(table) if fits(&[&table[..], &[group]].concat()) => table.push(group),
            _ => tables.push(vec![names, group]),
        }
    }
    tables.iter().map(|groups| by_file(sections, &grid(groups), colour) + "\n").collect::<String>()
        + &footnote(&columns, limits)
}

/// Two lines of headings and then the rows. A group is one measure's columns, the first of which bears its name.
fn grid(groups: &[&[Column]]) -> String {
    let (columns, mut table) = (|| groups.iter().flat_map(|group| group.iter().enumerate()), Table::new());
    table.load_style(presets::NOTHING);
    table.add_row(columns().map(|(index, column)| if index == 0 { column.headings[0] } else { "" }));
    table.add_row(columns().map(|(_, column)| column.headings[1]));
    table.add_rows(
        (0..groups[0][0].cells.len()).map(|row| columns().map(move |(_, column)| &column.cells[row])),
    );
    for (number, (laid_out, (index, _))) in table.column_iter_mut().zip(columns()).enumerate() {
        laid_out.set_padding((if number == 0 { 0 } else { 2 + u16::from(index == 0) }, 0));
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

pub(super) fn markdown(sections: &[Section], limits: &str) -> String {
    let columns = columns(sections);
    let line = |first: &str, text: &dyn Fn(&Column) -> String| {
        format!("| {first} | {} |\n", columns.iter().map(text).collect::<Vec<_>>().join(" | "))
    };
    let mut out = line("input", &|column| column.headings.join(" ").trim().to_owned());
    out +=
        &line("---", &|column| if column.headings[1] == "configuration" { "---" } else { "--:" }.to_owned());
    let inputs = sections.iter().flat_map(|section| section.rows.iter().map(|_| &section.input));
    for (number, input) in inputs.enumerate() {
        let input = printable(input);
        let escaped = input.chars().map(|c| match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => format!("\\{c}"),

            _ => c.to_string(),
        });
        out += &line(&escaped.collect::<String>(), &|column| column.cells[number].clone());
    }
    out + "\n" + &footnote(&columns, limits)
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
