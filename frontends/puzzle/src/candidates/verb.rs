//! The verb `candidates`.

use quandary_engine::Settings;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::Candidates;
use crate::output::pretty::{self, paint};
use crate::sketch::{Picture, svg};
use crate::text::{in_lines, printable};
use crate::{Checked, Clue, CustomVerb, Error, Export, Format, PuzzleRef, Reply, Responder, Sketch, Status};

/// The width of a terminal's list.
const WIDTH: usize = 76;

/// Gives each puzzle's [`Candidates`].
#[derive(Clone, Debug, Default)]
pub struct CandidatesVerb {
    settings: Settings,
    lists_redundant: bool,
}

impl CandidatesVerb {
    /// Searches with these settings, and lists the redundant clues too or not.
    pub fn new(settings: Settings, lists_redundant: bool) -> Self {
        Self { settings, lists_redundant }
    }

    fn reply(&self, checked: &Checked<'_>) -> Result<Reply, Error> {
        let (puzzle, format) = (checked.puzzle, checked.format);
        let candidates = match checked.solutions {
            [only] => Candidates(only.iter().map(|&value| vec![value]).collect()),
            _ => Candidates::within(puzzle, &self.settings, checked.budget)?,
        };
        let redundant =
            self.lists_redundant.then(|| candidates.redundant_within(puzzle, checked.budget)).transpose()?;
        let labels =
            redundant.as_ref().map(|clues| Vec::from_iter(clues.iter().map(Clue::label).map(printable)));
        let symbols = Vec::from_iter(
            candidates
                .0
                .iter()
                .map(|values| Vec::from_iter(values.iter().map(|&value| puzzle.symbol(value)))),
        );
        let between =
            if symbols.iter().flatten().all(|symbol| symbol.chars().count() == 1) { "" } else { " " };
        let cells = Vec::from_iter(symbols.iter().map(|own| printable(&own.join(between))));
        let sentence = labels.as_ref().map(|labels| {
            format!("redundant: {}", if labels.is_empty() { "none".to_owned() } else { labels.join(", ") })
        });
        let text = match format {
            Format::Json => {
                let mut record = json!({"candidates": symbols});
                labels.iter().for_each(|labels| record["redundant"] = json!(labels));
                record.to_string()
            }
            Format::Line => cells.join(",") + "\n",
            Format::Plain => in_rows(puzzle, &cells, between),
            _ => drawn(checked, &candidates, &cells, redundant.as_deref()),
        };
        let note = sentence.filter(|_| matches!(format, Format::Line | Format::Plain));
        Ok(Reply { status: Some(Status::Solved), text, note, ..Reply::default() })
    }
}

impl CustomVerb for CandidatesVerb {
    fn name(&self) -> &'static str {
        "candidates"
    }

    fn forms(&self) -> &[Export] {
        const FORMS: &[Export] = &[
            Export::block("pretty"),
            Export::block("plain"),
            Export::line("line"),
            Export::line("json"),
            Export::document("svg"),
        ];
        FORMS
    }

    fn responder(&self) -> Responder<'_> {
        Box::new(|checked| self.reply(checked).map(Some))
    }
}

/// A grid of pencil marks, in even columns. Where a cell's symbols have spaces between them, cells have commas.
fn in_rows(puzzle: PuzzleRef<'_>, cells: &[String], between: &str) -> String {
    let (board, mut cells) = (puzzle.board(), cells.iter());
    let all = Vec::from_iter(
        board
            .cells()
            .map(|cell| if board.is_blocked(cell) { "#" } else { cells.next().map_or("", |own| own) }),
    );
    let (width, gap) =
        (all.iter().map(|text| text.width()).max().unwrap_or(0), if between.is_empty() { " " } else { ", " });
    let row = |texts: &[&str]| {
        Vec::from_iter(texts.iter().map(|text| format!("{text}{}", " ".repeat(width - text.width()))))
            .join(gap)
    };
    all.chunks(board.columns().max(1)).map(|texts| row(texts).trim_end().to_owned() + "\n").collect()
}

/// The board with its pencil marks, and any redundant clues marked and listed.
fn drawn(
    checked: &Checked<'_>,
    candidates: &Candidates,
    cells: &[String],
    redundant: Option<&[Clue]>,
) -> String {
    let (puzzle, mut board) = (checked.puzzle, checked.puzzle.board());
    let open =
        Vec::from_iter(board.open_cells().enumerate().filter(|&(_, cell)| board.given(cell).is_none()));
    board.marks.candidates = open.iter().map(|&(at, cell)| (cell, candidates.0[at].clone())).collect();
    board.marks.flagged.extend(redundant.into_iter().flatten().flat_map(Clue::cells));
    board.marks.legends.clear();
    let labels = redundant.map(|clues| Vec::from_iter(clues.iter().map(|clue| printable(clue.label()))));
    let labels = labels.map(|labels| if labels.is_empty() { vec!["none".to_owned()] } else { labels });
    let mut picture = Picture::bare(board, Box::new(|value| puzzle.symbol(value)), true);
    if checked.format == Format::Svg {
        let lists = Vec::from_iter(labels.map(|labels| ("Redundant:".to_owned(), labels)));
        return svg::document(&Sketch { lists, ..Sketch::of_picture(&picture) });
    }
    let is_settled = |at: usize| candidates.0[at].len() == 1;
    let face = |at: usize| {
        (paint(&cells[at], if is_settled(at) { "1;38;5;33" } else { "2" }, checked.colour), cells[at].width())
    };
    picture.faces = open.iter().map(|&(at, cell)| (cell, face(at))).collect();
    let summary = match open.iter().filter(|&&(at, _)| !is_settled(at)).count() {
        0 => "there is one solution".to_owned(),
        count => format!("{count} of {} empty cells can still have several values", open.len()),
    };
    let list = labels.map(|labels| {
        in_lines(&labels, WIDTH)
            .iter()
            .fold("redundant:\n".to_owned(), |text, line| format!("{text}  {line}\n"))
    });
    format!("{}{summary}\n{}", pretty::draw(&picture, checked.colour), list.unwrap_or_default())
}
