//! What each output form prints for each outcome.

pub(crate) mod counters;
pub(crate) mod figure;
mod gantt;
mod graph;
pub(crate) mod grid;
mod json;
pub(crate) mod pretty;
mod reply;
mod sentence;
mod strokes;
mod subject;
mod table;

use std::io::Write;
use std::sync::Arc;

use quandary_engine::StopCause;

pub(crate) use subject::Subject;

use crate::error::stop_words;
use crate::puzzle::format::{Layout, Outputs};
use crate::puzzle::parts::HasParts;
pub(crate) use crate::sketch::Picture;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::text::listed;
use crate::{CustomVerb, Error, Export, Extra, Format, Puzzle, Status, Task};

/// Prints the outcomes of one file.
pub(crate) struct Printer {
    pub(crate) format: Format,
    pub(crate) layout: Layout,
    verb: Verb,
    custom: Option<Arc<dyn CustomVerb>>,
    source: String,
    kind: Option<&'static str>,
    pub(crate) colour: bool,
    /// Puzzles go to the sink as sheets, whatever the format is called.
    has_sheets: bool,
    is_report: bool,
    /// Whether an earlier file's outcomes had empty lines between them; `None` if there was no such file.
    pub(crate) earlier: Option<bool>,
}

impl Printer {
    /// A printer for a kind of puzzle, or for text that is of no kind.
    pub(crate) fn new(format: Format, verb: Verb, source: &str, kind: Option<&Outputs>) -> Self {
        let exports =
            kind.filter(|_| grid::is_exported(format, verb.solves())).map_or(&[][..], |kind| kind.exports);
        let export = exports.iter().find(|export| export.name() == format.name());
        let layout = match (format, export) {
            (_, Some(export)) => export.layout,
            (Format::Line | Format::Json | Format::Judge | Format::Table, _) => Layout::Lines,
            (Format::Pretty | Format::Plain | Format::Csv, _) => Layout::Blocks,
            (Format::Svg | Format::Own(_), _) => Layout::Document,
        };
        let (source, kind) = (source.to_owned(), kind.map(|kind| kind.name));
        Self {
            format,
            layout,
            verb,
            custom: None,
            source,
            kind,
            colour: false,
            has_sheets: false,
            is_report: export.is_some_and(|export| export.is_report),
            earlier: None,
        }
    }

    /// Prints the replies of a task's custom verb too, or leaves its sheets to the sink.
    pub(crate) fn for_task(self, task: &Task) -> Self {
        let (custom, has_sheets) = (task.custom.clone(), task.sheets.is_some());
        let forms = custom.iter().filter(|_| self.verb.solves()).flat_map(|own| own.forms());
        let own = forms.into_iter().find(|form| form.name() == self.format.name()).map(|form| form.layout);
        Self {
            layout: own.or(has_sheets.then_some(Layout::Lines)).unwrap_or(self.layout),
            custom,
            has_sheets,
            ..self
        }
    }

    /// Refuses a format that the verb or the kind of puzzle has no use for.
    pub(crate) fn check(&self, kind: &Outputs) -> Result<(), Error> {
        let (format, name) = (self.format, kind.name);
        if self.has_sheets {
            return Ok(());
        }
        if let Some(custom) = self.custom.as_ref().filter(|_| self.verb.solves()) {
            let forms: Vec<&str> = custom.forms().iter().map(Export::name).collect();
            if forms.contains(&format.name()) {
                return self.check_room(1);
            }
            return Err(Error::Usage(format!(
                "--to {format}: {} writes: {}",
                custom.name(),
                forms.join(", ")
            )));
        }
        let serves = |format: &Format| match (format, self.verb) {
            (Format::Judge, verb) => verb == Verb::Check && kind.is_numeric,
            (Format::Svg | Format::Own(_), Verb::Count(_)) | (Format::Own(_), Verb::Answer) => false,
            (Format::Table, verb) => !matches!(verb, Verb::List(_)),
            (Format::Pretty | Format::Svg, _) => true,
            (Format::Line | Format::Plain | Format::Json | Format::Csv, verb) if verb.solves() => true,
            _ => kind.exports.iter().any(|export| export.name() == format.name()),
        };
        if !serves(&format) {
            let forms: Vec<&str> = kind.formats().filter(serves).map(Format::name).collect();
            let (verb, forms) = (self.verb.name(), forms.join(", "));
            return Err(Error::Usage(format!("--to {format}: for a {name}, {verb} writes: {forms}")));
        }
        match self.verb {
            Verb::List(2..) | Verb::Generate(Some(2..)) => self.check_room(2),
            _ => self.check_room(1),
        }
    }

    /// Refuses the puzzle that is number `index` of its file, if the output can hold no more.
    pub(crate) fn check_room(&self, index: u64) -> Result<(), Error> {
        if self.layout == Layout::Document && (index > 1 || self.earlier.is_some()) {
            return Err(Error::Usage(format!(
                "--to {}: a file of this form holds only one grid",
                self.format
            )));
        }
        Ok(())
    }

    /// Whether outcomes are JSON objects of ours. A converted puzzle may be JSON too.
    pub(crate) fn is_json(&self) -> bool {
        self.format == Format::Json && self.verb.solves()
    }

    /// Whether outcomes name their puzzles.
    pub(crate) fn names_puzzles(&self) -> bool {
        self.is_json() || self.format == Format::Table
    }

    /// Whether an empty line stands between puzzles.
    pub(crate) fn parts_puzzles(&self) -> bool {
        match (self.layout, self.verb) {
            (Layout::Document, _) | (_, Verb::Count(_)) => false,
            (Layout::Lines, verb) => matches!(verb, Verb::List(_)) && !self.is_json(),
            (Layout::Blocks, _) => true,
        }
    }

    /// An answer, or with `None` the puzzle itself, as this format shows it. Only a document has its final
    /// line end.
    pub(crate) fn grid(&self, puzzle: &impl Puzzle, answer: Option<&[i64]>) -> Result<Vec<u8>, Error> {
        let mut grid = Vec::with_capacity(128);
        grid::write(puzzle, answer, (self.format, self.colour), &mut grid)?;
        Ok(self.trimmed(grid))
    }

    fn trimmed(&self, mut grid: Vec<u8>) -> Vec<u8> {
        grid.pop_if(|last| *last == b'\n' && self.layout != Layout::Document);
        grid
    }

    /// The grids that stand for an outcome with these answers.
    pub(crate) fn grids(
        &self,
        puzzle: &impl Puzzle,
        verdict: &Verdict,
        answers: &[Vec<i64>],
    ) -> Result<Vec<Vec<u8>>, Error> {
        let is_drawing = matches!(self.format, Format::Pretty | Format::Svg);
        if let Some(diagnosis) = verdict.diagnosis.as_ref().filter(|_| is_drawing) {
            let (flagged, style) = (Vec::from_iter(diagnosis.cells()), (self.format, self.colour));
            let shown = answers.iter().take(if self.layout == Layout::Document { 1 } else { 2 });
            let mut drawn =
                Vec::from_iter(shown.map(|answer| grid::draw(puzzle, Some(answer), &flagged, style)));
            if drawn.is_empty() && diagnosis.entries.iter().all(Option::is_none) {
                drawn.push(grid::draw(puzzle, None, &flagged, style));
            } else if drawn.is_empty() {
                let picture = Picture::partial(puzzle, diagnosis.entries.iter().copied());
                drawn.push(grid::draw_board(picture, &flagged, style));
            }
            return Ok(drawn.into_iter().map(|text| self.trimmed(text.into_bytes())).collect());
        }
        match verdict.status {
            Status::Written => Ok(vec![self.grid(puzzle, None)?]),
            // For `check`, a bare grid means "unique".
            Status::Multiple | Status::Unknown
                if self.verb == Verb::Check && self.format != Format::Pretty && !self.is_json() =>
            {
                Ok(Vec::new())
            }
            _ => answers.iter().map(|answer| self.grid(puzzle, Some(answer))).collect(),
        }
    }

    /// Prints the whole outcome of a puzzle.
    pub(crate) fn outcome(&self, out: &mut Vec<u8>, subject: &Subject, verdict: &Verdict, grids: &[Vec<u8>]) {
        if self.names_puzzles() {
            self.announce(out, subject, verdict, grids);
            return self.explain(out, verdict, grids);
        }
        self.open(out, subject);
        for (before, grid) in (0..).zip(grids) {
            self.answer(out, before, grid);
        }
        self.close(out, grids.len() as u64, verdict);
    }

    /// Prints all of an outcome that needs no diagnosis, so that the verdict does not wait for one.
    pub(crate) fn announce(
        &self,
        out: &mut Vec<u8>,
        subject: &Subject,
        verdict: &Verdict,
        grids: &[Vec<u8>],
    ) {
        self.part(out, subject.index);
        match self.format {
            _ if self.is_json() => json::announce(out, &self.origin(subject), verdict, grids),
            Format::Table => self.row(out, subject, verdict, grids, &[]),
            // Its sentence stands under the grids, whose marks wait for the diagnosis.
            Format::Pretty => drop(writeln!(out, "verdict: {}", verdict.status)),
            _ => self.close(out, 0, verdict),
        }
    }

    /// Prints the rest of an outcome that was announced.
    pub(crate) fn explain(&self, out: &mut Vec<u8>, verdict: &Verdict, grids: &[Vec<u8>]) {
        if self.is_json() {
            return json::end(out, verdict);
        } else if self.format == Format::Table {
            return;
        }
        (0..).zip(grids).for_each(|(before, grid)| self.answer(out, before, grid));
        if self.format == Format::Pretty {
            self.close(out, grids.len() as u64, verdict);
        }
    }

    fn origin<'a>(&'a self, subject: &'a Subject) -> json::Origin<'a> {
        let (puzzle, title) = (subject.puzzle.as_deref(), subject.title.as_deref());
        json::Origin { source: &self.source, index: subject.index, kind: self.kind, puzzle, title }
    }

    fn part(&self, out: &mut Vec<u8>, index: u64) {
        let parts = self.parts_puzzles();
        if if index == 1 { self.earlier.is_some_and(|parted| parted || parts) } else { parts } {
            out.push(b'\n');
        }
    }

    /// Starts an outcome whose answers are printed as they are found.
    pub(crate) fn open(&self, out: &mut Vec<u8>, subject: &Subject) {
        self.part(out, subject.index);
        if self.is_json() {
            json::open(out, &self.origin(subject));
        }
    }

    /// Prints a grid that has `before` others before it.
    pub(crate) fn answer(&self, out: &mut Vec<u8>, before: u64, grid: &[u8]) {
        if self.is_json() {
            return json::answer(out, before, grid);
        }
        if self.layout == Layout::Blocks && before > 0 {
            out.push(b'\n');
        }
        out.extend_from_slice(grid);
        if self.layout != Layout::Document {
            out.push(b'\n');
        }
    }

    /// Ends an outcome, after `shown` grids.
    pub(crate) fn close(&self, out: &mut Vec<u8>, shown: u64, verdict: &Verdict) {
        match (self.format, verdict.status) {
            _ if self.is_json() => json::close(out, verdict),
            (Format::Pretty, _) => out.extend(sentence::sentence(self.verb, verdict, self.colour).bytes()),
            (_, Status::Solved | Status::Unique | Status::Written) => {}
            // A word would pass for a document. It goes with the messages.
            _ if self.layout == Layout::Document => {}
            (Format::Judge, Status::None) => out.extend(b"0\n"),
            (Format::Judge, Status::Multiple) => out.extend(b"2\n"),
            (_, status) => {
                if self.layout == Layout::Blocks && shown > 0 {
                    out.push(b'\n');
                }
                write_word(out, status, verdict.count, verdict.complete);
            }
        }
    }

    /// What there is to say about a verdict that the results themselves leave out.
    pub(crate) fn remarks(&self, verdict: &Verdict) -> Vec<String> {
        let word = match (verdict.status, &verdict.reason) {
            _ if self.format == Format::Pretty => None,
            (Status::None, Some(reason)) => Some(format!("no solution: {reason}")),
            (Status::Solved | Status::Unique | Status::Written, _) => None,
            (status, _) => (self.layout == Layout::Document || self.has_sheets)
                .then(|| format!("the verdict is `{status}`")),
        };
        let bound = verdict.stopped.and_then(|cause| self.lower_bound(verdict.count, cause));
        word.into_iter().chain(bound).chain(verdict.note.clone()).collect()
    }

    /// The lines of a verdict's diagnosis, if the results have no place for them.
    pub(crate) fn reasons(&self, verdict: &Verdict) -> Vec<String> {
        if self.is_json() || self.format == Format::Pretty { Vec::new() } else { sentence::reasons(verdict) }
    }

    /// How far a count had come when it was stopped, if the results do not say. A cancelled one has no result.
    pub(crate) fn lower_bound(&self, count: u64, cause: StopCause) -> Option<String> {
        let is_shown = (self.is_json() || self.format == Format::Pretty) && cause != StopCause::Cancelled;
        (matches!(self.verb, Verb::Count(_)) && count > 0 && !is_shown).then(|| {
            format!("at least {count} solution{}: {}", if count == 1 { "" } else { "s" }, stop_words(cause))
        })
    }

    /// What writing the puzzle in this format leaves out, in a sentence. Of solutions, that concerns only a kind's
    /// own forms, which stand for the whole file.
    ///
    /// # Errors
    /// If that may be a rule.
    pub(crate) fn omission(
        &self,
        puzzle: &impl Puzzle,
        ignores_unread: bool,
    ) -> Result<Option<String>, Error> {
        let is_solved = self.verb.solves();
        if self.is_report || is_solved && (self.has_sheets || !matches!(self.format, Format::Own(_))) {
            return Ok(None);
        }
        let (form, mut extras) = (self.format.name(), puzzle.notes().extras);
        // A sheet shows what an SVG does, and is no copy of the file.
        let is_kept = |extra: &Extra| {
            if self.has_sheets {
                extra.is_kept_by("svg") || !extra.is_unread()
            } else if self.format == Format::Table {
                // A row has the record's own text, unless a line holds all its rules.
                extra.is_unread() || Subject::of(puzzle, 0).puzzle.is_none()
            } else {
                extra.is_kept_by(form)
            }
        };
        extras.retain(|extra| !(is_kept(extra) || is_solved && extra.is_answer));
        let unread: Vec<&str> = extras.iter().filter(|extra| extra.is_unread()).map(Extra::name).collect();
        if !unread.is_empty() && !ignores_unread && !is_solved {
            let lost = format!("what may be a rule: {}. --ignore-unread drops it", listed(unread.iter()));
            return Err(Error::Loss { form, lost });
        }
        Ok((!extras.is_empty())
            .then(|| format!("`{form}` leaves out {}", listed(extras.iter().map(Extra::name)))))
    }
}

/// Prints the line that stands for an outcome with no grid: the count, or the status.
#[inline]
pub(crate) fn write_word(out: &mut Vec<u8>, status: Status, count: u64, complete: bool) {
    match (status, u8::try_from(count)) {
        (Status::Counted, Ok(digit @ 0..10)) => out.push(b'0' + digit),
        (Status::Counted, _) => drop(write!(out, "{count}")),
        _ => out.extend_from_slice(status.word().as_bytes()),
    }
    if status == Status::Counted && !complete {
        out.push(b'+');
    }
    out.push(b'\n');
}
