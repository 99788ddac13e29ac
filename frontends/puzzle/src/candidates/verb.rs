//! The verb `candidates`.

use quandary_engine::Settings;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::Candidates;
use super::slots::Slots;
use crate::output::pretty::{self, paint};
use crate::sketch::Picture;
use crate::text::{in_lines, printable};
use crate::{Checked, Clue, CustomVerb, Error, Export, Format, PuzzleRef, Reply, Responder, Sketch, Status};

/// The width of a terminal's list.
const WIDTH: usize = 76;
const MOST_LETTERS_SHOWN: usize = 4;
const TIGHTEST_SHOWN: usize = 8;
const UNPROVED: &str = "these letters agree with the words of their slots, but are not all proved to lead to a fill; \
    --to plain proves each, which may take long";

/// Gives each puzzle's [`Candidates`].
#[derive(Clone, Debug, Default)]
pub struct CandidatesVerb {
    settings: Settings,
    lists_redundant: bool,
    /// The slot whose words are wanted, and how many at most.
    slot: Option<(String, u64)>,
}

impl CandidatesVerb {
    /// Searches with these settings, and lists the redundant clues too or not.
    pub fn new(settings: Settings, lists_redundant: bool) -> Self {
        Self { settings, lists_redundant, slot: None }
    }

    /// Gives up to `limit` of the words that this [slot](crate::Parts::slots) has in some solution, the best first.
    #[must_use]
    pub fn of_slot(self, name: &str, limit: u64) -> Self {
        Self { slot: Some((name.to_owned(), limit)), ..self }
    }

    fn reply(&self, checked: &Checked<'_>) -> Result<Reply, Error> {
        let (puzzle, format) = (checked.puzzle, checked.format);
        let mut slots = Slots::of(puzzle, &self.settings, checked.budget)?;
        if let Some((name, limit)) = &self.slot {
            return match slots {
                Some(_) if format == Format::Svg => {
                    Err(Error::Usage("--slot lists words, and draws nothing".to_owned()))
                }
                Some(slots) => slots.words(name, *limit, checked),
                None => {
                    Err(Error::Usage("--slot goes with a puzzle of words, such as a crossword".to_owned()))
                }
            };
        }
        let (tightest, allowed) = slots.as_mut().map(Slots::by_propagation).unzip();
        let is_drawn = matches!(format, Format::Pretty | Format::Svg) && !self.lists_redundant;
        let proved = match (checked.solutions, &mut slots) {
            ([only], _) => Some(Candidates(only.iter().map(|&value| vec![value]).collect())),
            (_, Some(slots)) if is_drawn => slots.proved_soon(checked)?,
            _ => Some(Candidates::within(puzzle, &self.settings, checked.budget)?),
        };
        let caveat = proved.is_none().then(|| UNPROVED.to_owned());
        let candidates = proved.or(allowed).unwrap_or(Candidates(Vec::new()));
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
                if let Some(tightest) = &tightest {
                    record["slots"] =
                        tightest.iter().map(|(slot, words)| json!({"slot": slot, "words": words})).collect();
                }
                record.to_string()
            }
            Format::Line => cells.join(",") + "\n",
            Format::Plain => in_rows(puzzle, &cells, between),
            Format::Svg => drawn(checked, &candidates, &cells, (redundant.as_deref(), labels)),
            _ => {
                let cells = if tightest.is_some() {
                    Vec::from_iter(symbols.iter().zip(cells).map(briefly))
                } else {
                    cells
                };
                drawn(checked, &candidates, &cells, (redundant.as_deref(), labels))
                    + &in_words(tightest.unwrap_or_default())
            }
        };
        let note = sentence.filter(|_| matches!(format, Format::Line | Format::Plain)).or(caveat);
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

    fn explains_none(&self) -> bool {
        true
    }

    fn responder(&self) -> Responder<'_> {
        Box::new(|checked| self.reply(checked).map(Some))
    }
}

/// A cell's letters, or their number if they are too many for a terminal.
fn briefly((symbols, text): (&Vec<String>, String)) -> String {
    if symbols.len() > MOST_LETTERS_SHOWN { format!("({})", symbols.len()) } else { text }
}

fn in_words(tightest: Vec<(String, u64)>) -> String {
    let slots =
        Vec::from_iter(tightest.iter().take(TIGHTEST_SHOWN).map(|(slot, words)| format!("{slot} ({words})")));
    let heading = if slots.is_empty() { "" } else { "the slots with fewest words:\n" };
    in_lines(&slots, WIDTH).iter().fold(heading.to_owned(), |text, line| format!("{text}  {line}\n"))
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
    (redundant, labels): (Option<&[Clue]>, Option<Vec<String>>),
) -> String {
    let (puzzle, mut board) = (checked.puzzle, checked.puzzle.board());
    let open =
        Vec::from_iter(board.open_cells().enumerate().filter(|&(_, cell)| board.given(cell).is_none()));
    board.marks.candidates = open.iter().map(|&(at, cell)| (cell, candidates.0[at].clone())).collect();
    board.marks.flagged.extend(redundant.into_iter().flatten().flat_map(Clue::cells));
    board.marks.legends.clear();
    let labels = labels.map(|labels| if labels.is_empty() { vec!["none".to_owned()] } else { labels });
    let mut picture = Picture::bare(board, Box::new(|value| puzzle.symbol(value)), true);
    if checked.format == Format::Svg {
        let lists = Vec::from_iter(labels.map(|labels| ("Redundant:".to_owned(), labels)));
        return Sketch { lists, ..Sketch::of_picture(&picture) }.to_svg();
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
