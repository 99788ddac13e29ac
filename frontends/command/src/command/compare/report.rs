//! A comparison as one page, with the command that repeats it.

use std::error::Error;
use std::ffi::OsString;

use quandary_puzzle::text::escape;

use super::data;
use super::figures::Measure;
use super::plot::{self, Kind};
use super::table::Summary;
use crate::command::html;

const STYLE: &str = "table{border-collapse:collapse}td,th{padding:.15em .6em;text-align:right;font-variant-numeric:tabular-nums}\
    td:first-child,th:first-child{text-align:left}td{border-top:1px solid #e4e4e4}.input{padding-top:.8em}\
    pre{background:#f4f4f4;padding:.7em;white-space:pre-wrap;overflow-wrap:anywhere}";

/// A command line, as a shell would need it.
fn command_line(arguments: &[OsString]) -> String {
    let quoted = |word: String| match !word.is_empty()
        && word.chars().all(|c| c.is_alphanumeric() || "-_.,/=:+@".contains(c))
    {
        true => word,
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    let mut words = Vec::from_iter(arguments.iter().map(|word| word.to_string_lossy().into_owned()));
    words[0] = words[0].rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    Vec::from_iter(words.into_iter().map(quoted)).join(" ")
}

pub(super) fn page(
    summary: Summary<'_>,
    measures: &[Measure],
    arguments: &[OsString],
) -> Result<String, Box<dyn Error>> {
    let (sections, version) = (summary.sections, env!("CARGO_PKG_VERSION"));
    let mut body = format!(
        "<pre>{}</pre>\n<p>With Quandary {version} and the same input, this command repeats every figure but the times, and \
         which runs reach a limit of time.</p>\n",
        escape(&command_line(arguments)),
    );
    let plots = [
        (Kind::Cactus, "Runs finished", true),
        (Kind::Growth, "From input to input", sections.len() > 1),
        (Kind::Scatter, "Run against run", sections.iter().any(|section| section.rows.len() > 1)),
    ];
    for (kind, heading, _) in plots.into_iter().filter(|plot| plot.2) {
        body += &format!("<h2>{heading}</h2>\n{}", plot::svg(sections, Some(kind), measures)?);
    }
    body += &format!("<h2>Ranking</h2>\n{}", summary.html());
    let byte = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b",.-=".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    let runs = String::from_iter(data::csv(sections).bytes().map(byte));
    body += &format!(
        "<h2>Data</h2>\n<p><a download=\"runs.csv\" href=\"data:text/csv,{runs}\">Every run, as CSV</a></p>\n"
    );
    Ok(html::page("Heuristics compared", STYLE, &body))
}
