//! The manual page, made from the same definitions as `--help`, with a section for each verb.

use std::io;

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::help::{EXIT_CODES, examples};

const DESCRIPTION: &str = "A file may hold many puzzles, and its kind and form are detected. No file, or -, is \
    standard input. Results go to standard output in input order; messages, progress and statistics go to \
    standard error.";
const ENVIRONMENT: [(&str, &str); 2] = [
    ("NO_COLOR", "Turns colour off, unless --color asks for it"),
    ("QUANDARY_SIMD", "Caps the instruction set: portable, neon, avx2 or avx512"),
];

pub(super) fn page(parser: Command) -> io::Result<Vec<u8>> {
    let mut parser = parser.disable_help_subcommand(true).long_about(DESCRIPTION);
    parser.build();
    let (name, mut page) = (parser.get_name(), Vec::new());
    let man = Man::new(parser.clone()).title(name.to_uppercase()).date("\"\"");
    man.render_title(&mut page)?;
    Roff::new().control("nh", []).control("ad", ["l"]).to_writer(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    verbatim(parser.get_after_help().map(ToString::to_string).unwrap_or_default().lines())
        .to_writer(&mut page)?;
    for verb in parser.get_subcommands() {
        if !verb.has_subcommands() {
            section(name, verb.get_name(), verb, &mut page)?;
        }
        verb.get_subcommands()
            .try_for_each(|kind| section(name, &format!("{verb} {kind}"), kind, &mut page))?;
    }
    terms("EXIT STATUS", EXIT_CODES.map(|(code, meaning, _)| (code, meaning))).to_writer(&mut page)?;
    terms("ENVIRONMENT", ENVIRONMENT).to_writer(&mut page)?;
    Ok(page)
}

/// The page of a verb with these `words`, such as `generate sudoku`, as a section of the whole.
fn section(name: &str, words: &str, verb: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let (man, mut own) = (Man::new(verb.clone()), Vec::new());
    man.render_synopsis_section(&mut own)?;
    man.render_description_section(&mut own)?;
    man.render_options_section(&mut own)?;
    Roff::new().control("SH", ["EXAMPLES"]).to_writer(&mut own)?;
    verbatim(examples(name, words)).to_writer(&mut own)?;
    Roff::new().control("SH", [&*format!("{name} {words}").to_uppercase()]).to_writer(page)?;
    page.extend(String::from_utf8_lossy(&own).replace("\n.SH ", "\n.SS ").bytes());
    Ok(())
}

fn verbatim(lines: impl IntoIterator<Item: Into<String>>) -> Roff {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    lines.into_iter().fold(&mut roff, |roff, line| roff.text([roman(line)])).control("fi", []);
    roff
}

fn terms<'a>(heading: &str, terms: impl IntoIterator<Item = (&'a str, &'a str)>) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", [heading]);
    for (term, meaning) in terms {
        roff.control("TP", []).text([bold(term)]).text([roman(meaning)]);
    }
    roff
}
