//! The manual page, made from the same definitions as `--help`. A flag that verbs share is described once.

use clap::builder::PossibleValue;
use clap::{Arg, Command};
use roff::{Roff, bold, italic, line_break, roman};

use super::flags::distinct;
use super::help::{EXIT_CODES, examples};

const DESCRIPTION: &str = "A file may hold many puzzles, and its kind and form are detected. No file, or -, is \
    standard input. Results go to standard output in input order; messages, progress and statistics go to \
    standard error.";
const ENVIRONMENT: [(&str, &str); 2] = [
    ("NO_COLOR", "Turns colour off, unless --color asks for it"),
    ("QUANDARY_SIMD", "Caps the instruction set: portable, avx2 or avx512"),
];

/// A verb's words, such as `generate sudoku`, and its definition.
type Verb<'a> = (String, &'a Command);

pub(super) fn page(parser: Command) -> String {
    let mut parser = parser.disable_help_subcommand(true);
    parser.build();
    let (name, verbs, mut page) = (parser.get_name(), verbs(&parser), Roff::new());
    let source = format!("{name} {}", parser.get_version().unwrap_or_default());
    page.control("TH", [&*name.to_uppercase(), "1", "\"\"", source.trim_end()]);
    page.control("nh", []).control("ad", ["l"]);
    page.control("SH", ["NAME"]).text([roman(format!("{name} - {}", about(&parser)))]);
    page.control("SH", ["SYNOPSIS"]);
    for (words, verb) in &verbs {
        let flags = if flags_of(verb).is_empty() { "" } else { " [FLAG]..." };
        let operands: String = verb.get_positionals().map(|operand| format!(" {operand}")).collect();
        page.text([bold(format!("{name} {words}")), roman(format!("{flags}{operands}"))]);
        page.control("br", []);
    }
    page.control("SH", ["DESCRIPTION"]).text([roman(DESCRIPTION)]);
    verbatim(&mut page, parser.get_after_help().map(ToString::to_string).unwrap_or_default().lines());
    page.control("SH", ["VERBS"]);
    for (words, verb) in &verbs {
        page.control("SS", [&**words]).text([roman(about(verb))]);
        let own = flags_of(verb).into_iter().filter(|flag| takers(flag, &verbs).len() == 1);
        own.for_each(|flag| describe(&mut page, flag));
        verbatim(&mut page, examples(name, words));
    }
    shared_flags(&mut page, &verbs);
    terms(&mut page, "EXIT STATUS", EXIT_CODES.map(|(code, meaning, _)| (code, meaning)));
    terms(&mut page, "ENVIRONMENT", ENVIRONMENT);
    page.render()
}

fn verbs(parser: &Command) -> Vec<Verb<'_>> {
    let mut verbs = Vec::new();
    for verb in parser.get_subcommands() {
        verbs.extend((!verb.has_subcommands()).then(|| (verb.get_name().to_owned(), verb)));
        verbs.extend(verb.get_subcommands().map(|kind| (format!("{verb} {kind}"), kind)));
    }
    verbs
}

fn about(verb: &Command) -> String {
    verb.get_long_about().or(verb.get_about()).map(ToString::to_string).unwrap_or_default()
}

fn flags_of(verb: &Command) -> Vec<&Arg> {
    let flags = verb.get_arguments().filter(|flag| !flag.is_positional() && flag.get_id() != "help");
    let mut flags: Vec<&Arg> = flags.collect();
    flags.sort_by_key(|flag| flag.get_display_order());
    flags
}

/// Whether two flags have the same name, meaning and values.
fn is_same(a: &Arg, b: &Arg) -> bool {
    a.get_id() == b.get_id() && a.get_help() == b.get_help() && values(a) == values(b)
}

fn values(flag: &Arg) -> Vec<PossibleValue> {
    if flag.get_action().takes_values() { flag.get_possible_values() } else { Vec::new() }
}

/// The verbs that take this flag.
fn takers<'a>(flag: &Arg, verbs: &'a [Verb<'_>]) -> Vec<&'a str> {
    let takers = verbs.iter().filter(|(_, verb)| verb.get_arguments().any(|other| is_same(flag, other)));
    takers.map(|(words, _)| &**words).collect()
}

fn shared_flags(page: &mut Roff, verbs: &[Verb<'_>]) {
    let mut shared: Vec<&Arg> = Vec::new();
    for flag in verbs.iter().flat_map(|(_, verb)| flags_of(verb)) {
        if takers(flag, verbs).len() > 1 && !shared.iter().any(|other| is_same(flag, other)) {
            shared.push(flag);
        }
    }
    page.control("SH", ["SHARED FLAGS"]);
    for heading in
        distinct(shared.iter().map(|flag| flag.get_help_heading()), |name| name.unwrap_or_default())
    {
        page.control("SS", [heading.unwrap_or("General")]);
        for flag in shared.iter().filter(|flag| flag.get_help_heading() == heading) {
            describe(page, flag);
            page.text([line_break(), roman(format!("For: {}", takers(flag, verbs).join(", ")))]);
        }
    }
}

fn describe(page: &mut Roff, flag: &Arg) {
    let short = flag.get_short().map(|short| format!("-{short}, ")).unwrap_or_default();
    let mut name = vec![bold(format!("{short}--{}", flag.get_long().unwrap_or_default()))];
    let mut help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    if flag.get_action().takes_values() {
        name.extend(
            flag.get_value_names().unwrap_or_default().iter().map(|value| italic(format!(" {value}"))),
        );
        help.extend(flag.get_default_values().iter().map(|value| format!(" [default: {}]", value.display())));
    }
    page.control("TP", []).text(name).text([roman(help)]);
    let (explained, bare): (Vec<_>, Vec<_>) =
        values(flag).into_iter().partition(|value| value.get_help().is_some());
    if !bare.is_empty() {
        let names: Vec<&str> = bare.iter().map(PossibleValue::get_name).collect();
        page.text([line_break(), roman(format!("One of: {}", names.join(", ")))]);
    }
    for (value, meaning) in explained.iter().filter_map(|value| Some((value.get_name(), value.get_help()?))) {
        page.text([line_break(), bold(value), roman(format!(": {meaning}"))]);
    }
}

fn verbatim(page: &mut Roff, lines: impl IntoIterator<Item: Into<String>>) {
    page.control("PP", []).control("nf", []);
    for line in lines {
        page.text([roman(line)]);
    }
    page.control("fi", []);
}

fn terms<'a>(page: &mut Roff, heading: &str, terms: impl IntoIterator<Item = (&'a str, &'a str)>) {
    page.control("SH", [heading]);
    for (term, meaning) in terms {
        page.control("TP", []).text([bold(term)]).text([roman(meaning)]);
    }
}
