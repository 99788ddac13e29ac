//! The lines that stand around a grid: titles, comments and prose, any of which may state a rule.

use std::cell::RefCell;

use quandary_puzzle::Record;

use super::common::titles::{is_empty_or_comment, is_title};
use super::{column, line, rows, sdk, spaces, triples};
use crate::details::Details;
use crate::prose::{Title, sounds_like_a_rule};

thread_local! {
    /// The latest file's heading and its notes. Each of the file's puzzles needs them, and they are slow to find.
    static FILE_NOTES: RefCell<(String, Vec<Note>)> = const { RefCell::new((String::new(), Vec::new())) };
}

/// A line that says something.
struct Note {
    text: String,
    is_comment: bool,
    may_state_a_rule: bool,
}

impl Note {
    /// A comment counts only if it is the bare name of a rule. A border or a number says nothing.
    fn of(line: &str) -> Option<Self> {
        let is_comment = is_empty_or_comment(line.as_bytes());
        let text = line.trim_matches(|c: char| c.is_whitespace() || "#/\",;".contains(c));
        if !text.contains(char::is_alphabetic) && !is_title(line.as_bytes())
            || sdk::heads(line.as_bytes(), Some(sdk::PUZZLE))
        {
            return None;
        }
        let title = Title::new(text);
        let may_state_a_rule = title.names_a_rule() || sounds_like_a_rule(text);
        (!is_comment || title.is_a_bare_name()).then(|| Self {
            text: text.to_owned(),
            is_comment,
            may_state_a_rule,
        })
    }

    /// Whether it names a table's columns, as `puzzle,solution` does.
    fn is_a_header_row(&self) -> bool {
        let mut names = self.text.split([',', ';', '\t']);
        !self.may_state_a_rule
            && names.clone().count() > 1
            && names.all(|name| name.split_whitespace().count() <= 2)
    }

    fn add_to(&self, details: &mut Details) {
        if self.is_comment { details.comments.push(self.text.clone()) } else { details.add_line(&self.text) }
    }
}

fn notes(text: &str) -> Vec<Note> {
    text.lines().filter_map(Note::of).collect()
}

/// Keeps what a record's heading and footer say, and what its file's heading says of all puzzles.
pub(super) fn read(record: &Record<'_>, details: &mut Details) {
    let (file_heading, heading) = (record.file_heading(), record.heading());
    let own = notes(&heading);
    own.iter().for_each(|note| note.add_to(details));
    if file_heading != heading && !file_heading.is_empty() {
        FILE_NOTES.with_borrow_mut(|(known, shared)| {
            if *known != file_heading {
                (*shared, *known) = (notes(&file_heading), file_heading.into_owned());
            }
            let is_a_list = record.form() == line::LINE.name();
            let counts = |note: &&Note| note.may_state_a_rule || is_a_list && !note.is_a_header_row();
            for_later_puzzle(shared, &own).iter().filter(counts).for_each(|note| note.add_to(details));
        });
    }
    let is_words = |line: &[u8]| is_empty_or_comment(line) || is_title(line);
    let inner =
        inner_lines(record).filter(|line| line.contains(char::is_alphabetic) && is_words(line.as_bytes()));
    inner.chain(record.footer().lines()).filter_map(Note::of).for_each(|note| note.add_to(details));
}

/// The notes of a file's heading that bear on a puzzle with these notes of its own. Where titles say what variant
/// each puzzle is, the heading's last such title is the first puzzle's, and not the file's.
fn for_later_puzzle<'a>(shared: &'a [Note], own: &[Note]) -> &'a [Note] {
    let names_a_variant = |note: &Note| Title::new(&note.text).names_a_variant();
    match shared.split_last() {
        Some((last, earlier))
            if last.may_state_a_rule && own.iter().any(names_a_variant) && names_a_variant(last) =>
        {
            earlier
        }
        _ => shared,
    }
}

/// The lines of a record among which its form's reader passes over titles.
fn inner_lines<'a>(record: &Record<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let forms = [rows::ROWS, spaces::SPACES, column::COLUMN, triples::TRIPLES, sdk::SDK];
    let text = if forms.iter().any(|form| form.name() == record.form()) { record.text() } else { "" };
    // A saved game's other sections have their own meaning.
    text.lines().take_while(|line| {
        !sdk::heads(line.as_bytes(), None) || sdk::heads(line.as_bytes(), Some(sdk::PUZZLE))
    })
}
