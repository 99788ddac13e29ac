//! `--to pdf` and `--to png`: their flags, and the sheets of a run on their way to one document.

use std::io;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, value_parser};
use quandary_print::{Booklet, Fonts, Paper, picture};
use quandary_puzzle::{Format, Kind, Kinds, Sheet, Task};
use quandary_steps::GradeVerb;

use super::exit::Failure;
use super::flags::{option, switch};
use super::inputs::read_source;
use super::request::{Request, get};

pub(super) const VERBS: [&str; 3] = ["solve", "convert", "generate"];
const FORMS: [&str; 2] = ["pdf", "png"];
/// The flags that only a booklet takes.
const BOOKLET_FLAGS: [&str; 4] = ["per-page", "paper", "solutions", "title"];

pub(super) fn formats() -> [Format; 2] {
    FORMS.map(Format::named)
}

pub(super) fn flags(kinds_own: &[&str]) -> Vec<Arg> {
    let papers = PossibleValuesParser::new(["a4", "letter"])
        .map(|name| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter });
    let flags = [
        option("per-page", "N", "How many puzzles share a page of a PDF [default: 1]")
            .value_parser(value_parser!(u8).range(1..=Booklet::MOST_PER_PAGE as i64)),
        option("paper", "SIZE", "The size of its pages [default: a4]").ignore_case(true).value_parser(papers),
        switch("solutions", "Put the solutions at its back"),
        option("title", "TEXT", "The heading of each of its pages"),
        option("font", "FILE", "A TrueType or OpenType font for a PDF or a PNG [default: DejaVu Sans]")
            .value_parser(value_parser!(PathBuf)),
    ];
    flags
        .into_iter()
        .filter(|flag| !kinds_own.contains(&flag.get_id().as_str()))
        .map(|flag| flag.help_heading("Print"))
        .collect()
}

/// Whether a format is one of these, and no kind writes it for itself.
pub(super) fn is_printed(format: Format, kinds: &Kinds) -> bool {
    FORMS.contains(&format.name())
        && kinds.iter().flat_map(Kind::exports).all(|export| export.name() != format.name())
}

/// Takes the sheets of a run.
pub(super) enum Press {
    Pdf(Box<Booklet<'static>>),
    Png(Fonts<'static>, Vec<u8>),
}

impl Press {
    /// The press that a request needs, if any.
    pub(super) fn of(request: &Request, format: Option<Format>) -> Result<Option<Self>, Failure> {
        let form = format.filter(|&format| is_printed(format, &request.kinds)).map(Format::name);
        let is_the_kinds = |name: &str| {
            request
                .kinds
                .iter()
                .flat_map(|kind| kind.flags().iter().chain(kind.generator_flags().unwrap_or_default()))
                .any(|flag| flag.name() == name)
        };
        let is_given = |name: &&str| {
            request.flags.ids().any(|id| id == *name)
                && request.flags.value_source(name) == Some(clap::parser::ValueSource::CommandLine)
                && !is_the_kinds(name)
        };
        if let Some(flag) = BOOKLET_FLAGS
            .into_iter()
            .filter(|_| form != Some("pdf"))
            .chain(form.is_none().then_some("font"))
            .find(is_given)
        {
            return Err(Failure::Other(format!(
                "--{flag} goes only with --to pdf, or -o with a name that ends in .pdf"
            )));
        }
        let Some(form) = form else { return Ok(None) };
        if !VERBS.contains(&&*request.verb) || request.limit.is_some() || is_given(&"all") {
            return Err(Failure::Other(format!(
                "--to {form} goes only with convert, generate, or solve for one solution"
            )));
        }
        let mut fonts = Fonts::default();
        if let Some(path) = get::<PathBuf>(&request.flags, "font") {
            // The font is needed until the process ends.
            let file = read_source(&path)?.bytes().to_vec().leak();
            fonts = fonts
                .with_font(file)
                .map_err(|error| Failure::Other(format!("--font {}: {error}", path.display())))?;
        }
        if form == "png" {
            return Ok(Some(Self::Png(fonts, Vec::new())));
        }
        let booklet = Booklet::new(fonts).on(get(&request.flags, "paper").unwrap_or_default());
        let booklet = booklet.per_page(get::<u8>(&request.flags, "per-page").map_or(1, usize::from));
        Ok(Some(Self::Pdf(
            booklet.with_title(&get::<String>(&request.flags, "title").unwrap_or_default()).into(),
        )))
    }

    pub(super) fn prepare(&self, task: Task, flags: &clap::ArgMatches) -> Task {
        match self {
            Self::Pdf(_) => task.in_sheets(get(flags, "solutions") == Some(true)).graded_by(GradeVerb),
            Self::Png(..) => task.in_sheets(false),
        }
    }

    pub(super) fn take(&mut self, sheet: Sheet) -> io::Result<()> {
        match (self, sheet) {
            (Self::Pdf(booklet), sheet) => booklet.add(sheet).map_err(io::Error::other),
            (Self::Png(_, bytes), _) if !bytes.is_empty() => {
                Err(io::Error::other("a PNG holds only one grid; a PDF holds any number"))
            }
            (
                Self::Png(fonts, bytes),
                Sheet { puzzle: Some(sketch), .. } | Sheet { solution: Some(sketch), .. },
            ) => picture(sketch, fonts).map(|png| *bytes = png).map_err(io::Error::other),
            _ => Ok(()),
        }
    }

    /// The document, which is empty if no puzzle came.
    pub(super) fn finish(self) -> io::Result<Vec<u8>> {
        match self {
            Self::Pdf(booklet) if booklet.count() == 0 => Ok(Vec::new()),
            Self::Pdf(booklet) => booklet.finish().map_err(io::Error::other),
            Self::Png(_, bytes) => Ok(bytes),
        }
    }
}

/// Gives a run's sheets to a press, and all else but its results to another sink.
pub(super) struct Pressing<'a, S> {
    pub(super) press: Option<&'a mut Press>,
    pub(super) sink: S,
}

impl<S: quandary_puzzle::Sink> quandary_puzzle::Sink for Pressing<'_, S> {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.press.is_some() { Ok(()) } else { self.sink.results(bytes) }
    }

    fn sheet(&mut self, sheet: Sheet) -> io::Result<()> {
        self.press.as_mut().map_or(Ok(()), |press| press.take(sheet))
    }

    fn error(&mut self, error: &quandary_puzzle::InputError) {
        self.sink.error(error);
    }

    fn note(&mut self, note: &str) {
        self.sink.note(note);
    }

    fn warning(&mut self, warning: &str) {
        self.sink.warning(warning);
    }

    fn detected(&mut self, input: &str, kind: &str, form: &str) {
        self.sink.detected(input, kind, form);
    }

    fn progress(&mut self, summary: &quandary_puzzle::Summary) {
        self.sink.progress(summary);
    }
}
